import asyncio
import os
import random
import re
import sqlite3
import struct
import time
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from backprop_lab.app import settings
from backprop_lab.app.main import app
from backprop_lab.app.rooms import database, limits, store
from backprop_lab.app.web.rooms import keeper
from tests.support.rooms import CHOICE, Room
from tests.support.samples import WORKED_EXAMPLE

NUMBER = {"id": "q", "number": True}
WEIGHTS = {"id": "q", "weights": 2}


def refusal(response):
    return response.status_code, response.json()["code"]


def on_disk(file):
    """Opening the database here would drop the server's locks, so this is a test's last step."""
    return b"".join(path.read_bytes() for path in file.parent.iterdir())


def test_a_code_is_found_however_it_is_typed(room, client):
    assert re.fullmatch("[^AEIOUYLSZBG0-9]{6}", room.code)
    typed = f" {room.code[:3].lower()} - {room.code[3:]}"
    assert client.get(f"/api/rooms/{typed}").json() == {"slide": None, "press": 0}
    assert refusal(client.get("/api/rooms/nothing")) == (404, "not_found")


def test_only_the_key_leads_and_reads(room, client):
    other = Room(client)
    for method, end in (("PUT", ""), ("DELETE", ""), ("GET", "/answers")):
        path = room.path + end
        assert refusal(client.request(method, f"{path}?key={room.key}", json={})) == (401, "no_key")
        assert client.request(method, path, headers={"Authorization": room.key}).status_code == 401
        wrong = client.request(method, path, json={}, headers=other.lecturer)
        assert refusal(wrong) == (403, "wrong_key")
    assert room.tally() == {"question": None, "answered": 0}


def test_a_wrong_method_is_told_all_the_right_ones(room, client):
    assert client.patch(room.path).headers["allow"] == "DELETE, GET, HEAD, PUT"
    assert client.get("/api/step").headers["allow"] == "POST"
    assert client.put("/static/css/theme.css").headers["allow"] == "GET, HEAD"


def test_phones_see_what_was_put_and_nothing_of_the_answers(room):
    tag = room.put(CHOICE, press=2).headers["etag"]
    room.answer("a", choice=1)
    assert room.get().json() == {"slide": "xor#3", "press": 2, "question": CHOICE}
    for known in (tag, f"W/{tag}", f'"other", {tag}'):
        assert room.poll(known, wait=0).status_code == 304
    assert room.poll(tag, wait=0.05).status_code == 304
    assert room.put(None, press=3).json() == {"slide": "xor#3", "press": 3}
    for wait in (0, 1e-9, 25):
        assert room.poll(tag, wait).json()["press"] == 3
    for wait in (26, -1, "nan", "soon"):
        assert refusal(room.poll(tag, wait)) == (422, "wrong_value")


def test_a_random_lecture_is_counted_as_a_pencil_would(room):
    chance, kept = random.Random(18), {}
    for _ in range(25):
        question = CHOICE | {"id": chance.choice("ab"), "closed": chance.random() < 0.3}
        room.put(question)
        for _ in range(8):
            voter, asked = chance.choice("uvwxyz"), chance.choice("ab")
            choice, turn = chance.randrange(3), chance.randrange(9)
            reply = room.answer(voter, asked, choice=choice, turn=turn)
            if asked != question["id"] or question["closed"]:
                if kept.get((asked, voter)) != (turn, choice):
                    assert refusal(reply) == (409, "closed")
                continue
            counted = turn >= kept.get((asked, voter), (0,))[0]
            assert reply.json() == {"counted": counted}
            if counted:
                kept[asked, voter] = turn, choice
        counts = Counter(each[1] for (asked, _), each in kept.items() if asked == question["id"])
        assert room.tally() == {
            "question": question["id"],
            "answered": counts.total(),
            "counts": [counts[0], counts[1], counts[2]],
        }


def test_a_retry_learns_that_it_was_counted_even_after_the_close(room):
    room.put(CHOICE)
    room.answer("a", choice=1, turn=3)
    for later in (CHOICE | {"closed": True}, None):
        room.put(later)
        assert room.answer("a", choice=1, turn=3).json() == {"counted": True}
        for voter, choice, turn in [("b", 1, 3), ("a", 0, 3), ("a", 1, 4)]:
            assert refusal(room.answer(voter, choice=choice, turn=turn)) == (409, "closed")


def test_an_answer_with_no_turn_counts_and_leaves_the_turn(room):
    room.put(NUMBER)
    for answer in ({"number": 1, "turn": 5}, {"number": 2}, {"number": 3, "turn": 4}):
        room.answer("a", **answer)
    assert room.tally()["numbers"] == [2]


def test_a_question_that_closes_during_an_answer_refuses_it(room, file, monkeypatch):
    def close(*_):
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("""UPDATE rooms SET screen = '{"slide": null}'""")

    room.put(CHOICE)
    monkeypatch.setattr(store, "_check_space", close)
    assert refusal(room.answer("a", choice=0)) == (409, "closed")
    room.put(CHOICE)
    assert room.tally()["answered"] == 0


def test_another_shape_under_the_same_id_starts_afresh(room):
    room.put(CHOICE)
    room.answer("a", choice=0)
    for other in (NUMBER, WEIGHTS, {"id": "q", "choices": CHOICE["choices"][::-1]}):
        room.put(other)
        assert room.tally()["answered"] == 0
    room.put(CHOICE)
    assert room.tally()["counts"] == [1, 0, 0]


def test_numbers_come_back_exactly_and_in_order_of_size(room):
    numbers = [0.1, -1e308, 7, 5e-324]
    room.put(NUMBER)
    for number in numbers:
        room.answer(str(number), number=number)
    assert room.tally() == {"question": "q", "answered": 4, "numbers": sorted(numbers)}
    room.put(WEIGHTS)
    for number in numbers:
        room.answer(str(number), weights=[number, 1])
    assert room.tally()["weights"] == [[number, 1] for number in sorted(numbers)]


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        (CHOICE, ['"choice": 3', '"choice": -1', '"choice": true', '"choice": "1"', '"number": 1']),
        (CHOICE, ['"choice": 1.5', '"turn": 1', '"choice": 1, "number": 1', '"rude": 1', "rude"]),
        (NUMBER, ['"number": NaN', '"number": 1e999', f'"number": {10**400}', '"number": "rude"']),
        (NUMBER, ['"number": true', '"choice": 0', '"number": 1, "turn": "rude"']),
        (WEIGHTS, ['"weights": [1]', '"weights": [1, Infinity]', '"weights": [1, "rude"]']),
    ],
)
def test_a_bad_answer_is_refused_and_not_quoted(room, client, question, answers):
    room.put(question)
    for answer in answers:
        content = f'{{"voter": "rude", "question": "q", {answer}}}'
        reply = client.post(f"{room.path}/answers", content=content)
        assert reply.status_code == 422, answer
        assert "rude" not in reply.text
    assert "rude" not in room.answer("a", "rude", choice=0).text
    assert room.tally()["answered"] == 0


@pytest.mark.parametrize(
    "question",
    [
        {"id": "q"},
        CHOICE | NUMBER,
        {"id": "q", "choices": []},
        {"id": "q", "choices": ["a"] * (limits.CHOICES + 1)},
        {"id": "q", "weights": limits.WEIGHTS + 1},
        NUMBER | {"text": "Why?"},
    ],
)
def test_a_bad_question_changes_nothing(room, question):
    assert room.put(question).status_code == 422
    assert room.get().json()["slide"] is None


def test_the_largest_question_and_answer_fit_and_larger_bodies_do_not(room, client):
    choices = ["𝛿" * limits.CHOICE_LETTERS] * limits.CHOICES
    assert room.put({"id": "q", "choices": choices}).is_success
    room.put({"id": "q", "weights": limits.WEIGHTS})
    assert room.answer("v" * 200, weights=[-1.2345678901234567e-100] * limits.WEIGHTS).is_success
    for content in (b" " * 4097, iter([b" " * 4097])):
        assert refusal(client.post(f"{room.path}/answers", content=content)) == (413, "too_large")
    assert client.put(room.path, content=b" " * 32769, headers=room.lecturer).status_code == 413


def test_a_full_room_keeps_what_it_has(room, monkeypatch):
    for name, most in {"QUESTIONS": 2, "VOTERS": 2, "ANSWERS": 3}.items():
        monkeypatch.setattr(limits, name, most)
    room.put(CHOICE)
    assert [room.answer(voter, choice=0).status_code for voter in "abca"] == [200, 200, 413, 200]
    room.put(NUMBER)
    assert [room.answer(voter, number=0).status_code for voter in "aba"] == [200, 413, 200]
    assert refusal(room.put(WEIGHTS)) == (413, "too_large")
    assert room.get().json()["question"] == NUMBER
    assert room.put(CHOICE).is_success


def test_students_cannot_use_up_the_lecturers_rooms(file, monkeypatch):
    monkeypatch.setenv(settings.CLASSROOM_URL, "http://testserver/")
    monkeypatch.setattr(limits, "ROOMS", 2)
    monkeypatch.setattr(limits, "SPARE_ROOMS", 1)
    student, lecturer = TestClient(app), TestClient(app, client=("testserver", 1))
    assert [student.post("/api/rooms").status_code for _ in range(3)] == [200, 200, 413]
    assert [lecturer.post("/api/rooms").status_code for _ in range(2)] == [200, 413]


def test_the_file_is_private_and_holds_no_key_and_no_voter(room, file):
    room.put(CHOICE)
    room.answer("a voter's own id", choice=1)
    if os.name != "nt":
        modes = {path.stat().st_mode & 0o77 for path in (file.parent, *file.parent.iterdir())}
        assert modes == {0}
    stored = on_disk(file)
    assert room.code.encode() in stored
    assert room.key.encode() not in stored
    assert b"voter's own" not in stored


@pytest.mark.parametrize("expires", [True, False])
def test_an_ended_or_expired_room_leaves_the_disk(room, client, file, monkeypatch, expires):
    def after(hours):
        monkeypatch.setattr(store, "time", SimpleNamespace(time=lambda: time.time() + hours * 3600))

    room.put({"id": "telltale", "number": True})
    room.answer("a", "telltale", number=0.123456789)
    after(11.99)
    other = Room(client)
    assert room.tally()["answered"] == 1
    if expires:
        after(12)
        assert room.get().status_code == 404
        with pytest.raises(TimeoutError):
            asyncio.run(asyncio.wait_for(keeper().sweep(), 0.3))
    else:
        assert room.end().status_code == 204
    for reply in (room.get(), room.put(), room.answer("a", number=1), room.end()):
        assert refusal(reply) == (404, "not_found")
    assert other.get().is_success
    stored = on_disk(file)
    for trace in (room.code.encode(), b"telltale", struct.pack("d", 0.123456789)):
        assert trace not in stored


@pytest.mark.parametrize("in_the_way", ["private", "private/rooms.sqlite"])
def test_without_its_file_the_server_says_why_and_does_the_rest(client, file, caplog, in_the_way):
    other = file.parents[1] / in_the_way
    other.parent.mkdir(exist_ok=True)
    other.write_text("Someone's notes. " * 100)
    reply = client.post("/api/rooms")
    assert refusal(reply) == (507, "cannot_store")
    assert "--rooms" in reply.text
    assert str(file) in caplog.text
    assert client.post("/api/step", json={"experiment": WORKED_EXAMPLE}).is_success
    assert other.read_text() == "Someone's notes. " * 100
    other.unlink()
    assert client.post("/api/rooms").is_success


def test_a_locked_file_is_busy_and_can_still_be_read(client, file, monkeypatch):
    monkeypatch.setattr(database, "LOCKED_S", 0.05)
    room = Room(client)
    room.put(CHOICE)
    with closing(sqlite3.connect(file)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert refusal(room.answer("a", choice=0)) == (503, "busy")
        assert room.get().is_success
    assert room.answer("a", choice=0).is_success
