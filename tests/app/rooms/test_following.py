"""Held polls, shared replies, and real servers that stop."""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx2
import pytest

from backprop_lab.app import cli
from backprop_lab.app.rooms import limits
from backprop_lab.app.web import computing, sharing
from backprop_lab.app.web.rooms import keeper
from tests.support.rooms import CHOICE
from tests.support.samples import WORKED_EXAMPLE
from tests.support.server import PROGRAM, server_process


@pytest.fixture
def held(room):
    """A poll that the application is holding."""
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(room.poll, room.get().headers["etag"])
        while not keeper().watcher.is_watching():
            time.sleep(0.005)
        yield poll
        room.end()


def test_ending_a_room_wakes_its_phones(room, held):
    assert not held.done()
    room.end()
    assert held.result(5).json()["code"] == "not_found"


def test_a_poll_that_cannot_be_held_still_learns_the_slide(room, held, monkeypatch):
    monkeypatch.setattr(limits, "HELD_POLLS", 1)
    turned_away = room.poll(room.get().headers["etag"])
    assert (turned_away.status_code, turned_away.headers["retry-after"]) == (503, "1")
    assert room.poll('"older"').status_code == 200


def test_a_class_shares_one_reply_only_while_it_follows(room, held, client, monkeypatch):
    def step(count):
        return client.post("/api/step", json={"experiment": WORKED_EXAMPLE, "count": count})

    worked_out, read = [], computing.read_body
    monkeypatch.setattr(computing, "read_body", lambda *ask: worked_out.append(ask) or read(*ask))
    monkeypatch.setattr(sharing, "KEPT_S", 1)
    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(step, [1, 2] * 4))
    assert len(worked_out) == 2
    time.sleep(1.1)
    step(1)
    assert len(worked_out) == 3

    assert [step(0).status_code for _ in range(2)] == [422, 422]
    assert len(worked_out) == 5

    room.end()
    while keeper().watcher.is_watching():
        time.sleep(0.005)
    alone = [step(1), step(2)] * 4
    assert len(worked_out) == 7
    assert [(r.headers, r.content) for r in replies] == [(r.headers, r.content) for r in alone]


def hold(stack, url, room, phones):
    tag, connections = room.get().headers["etag"], []
    for _ in range(phones):
        connection = stack.enter_context(closing(HTTPConnection(urlsplit(url).netloc, timeout=20)))
        connection.request("GET", f"{room.path}?wait=25", headers={"If-None-Match": tag})
        connections.append(connection)
    return connections


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals, and no such limit")
def test_a_room_outlives_a_kill_and_does_not_hold_up_ctrl_c(room, file, capfd):
    """The application in this process is a second worker, on the same file."""
    cli._allow_many_connections()
    program = ["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *PROGRAM]
    here = room.client
    tag = room.put(CHOICE).headers["etag"]
    with server_process("--rooms", str(file)) as (url, process):
        with httpx2.Client(base_url=url, trust_env=False) as room.client:
            assert all(room.answer(str(n), choice=n % 3).is_success for n in range(10))
        process.kill()

    with (
        server_process("--rooms", str(file), program=program) as (url, process),
        ExitStack() as stack,
    ):
        room.client = stack.enter_context(httpx2.Client(base_url=url, trust_env=False))
        assert room.tally()["counts"] == [4, 3, 3]
        assert room.poll(tag, wait=0).status_code == 304

        polls = hold(stack, url, room, 500)
        here.put(room.path, json={"slide": "xor#4"}, headers=room.lecturer)
        assert {json.load(poll.getresponse())["slide"] for poll in polls} == {"xor#4"}

        polls = hold(stack, url, room, 20)
        room.get()  # By now the server has read them all.
        process.send_signal(signal.SIGINT)
        assert {poll.getresponse().status for poll in polls} == {503}
        assert process.wait(20) == 0
    assert capfd.readouterr().err == ""


def test_a_phone_that_hangs_up_frees_its_place(room, client):
    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    sent, tag = [], room.get().headers["etag"]
    scope = {"type": "http", "method": "GET", "path": room.path, "query_string": b"wait=25"}
    scope["headers"] = [(b"if-none-match", tag.encode())]
    client.portal.start_task_soon(client.app, scope, receive, send).result(5)
    assert sent[0]["status"] == 304
