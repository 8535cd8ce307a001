import threading
from contextlib import contextmanager

import pytest
from fastapi import Request

from backprop_lab.app import settings
from backprop_lab.app.web import queues
from tests.support.samples import WORKED_EXAMPLE

REQUEST = {"experiment": WORKED_EXAMPLE}


@contextmanager
def crowded(client, queue, requests):
    """Hold so many requests in a queue of the running application."""
    release = threading.Event()
    held = [client.portal.start_task_soon(queue.run, release.wait) for _ in range(requests)]
    client.get("/healthz")  # By its answer, the event loop has let them all in.
    try:
        yield
    finally:
        release.set()
        for request in held:
            request.result()


def test_a_step_does_not_wait_for_training_or_uploads(client):
    with crowded(client, queues.STUDENTS.long, 100), crowded(client, queues.STUDENTS.large, 4):
        assert client.post("/api/step", json=REQUEST).status_code == 200


def test_a_full_queue_refuses_at_once_and_recovers(client):
    with crowded(client, queues.STUDENTS.long, queues.STUDENTS.long.places):
        response = client.post("/api/epoch", json=REQUEST)
    assert response.status_code == 503
    assert response.headers["retry-after"] == "1"
    assert "busy" in response.json()["detail"]
    assert client.post("/api/epoch", json=REQUEST).status_code == 200


def test_a_great_many_steps_count_as_training(client):
    many = REQUEST | {"count": 5000}
    assert client.post("/api/step", json=many).json()["experiment"]["state"]["epoch"] == 5000
    with crowded(client, queues.STUDENTS.long, queues.STUDENTS.long.places):
        assert client.post("/api/step", json=many).status_code == 503


def test_in_a_classroom_the_lecturer_has_queues_apart(monkeypatch):
    def queue(sender):
        scope = {"type": "http", "client": (sender, 50000), "server": ("laptop", 8000)}
        return queues.queue_for(100, long=True, request=Request(scope))

    # Behind a proxy, every request comes from the server's own computer.
    assert queue("laptop") is queues.STUDENTS.long
    monkeypatch.setenv(settings.CLASSROOM_URL, "http://laptop:8000/")
    assert queue("laptop") is queues.LECTURER.long
    assert queue("phone") is queues.STUDENTS.long


def test_a_slow_queue_refuses_too(client, monkeypatch):
    monkeypatch.setattr(queues, "LONGEST_WAIT_S", -1)
    assert client.post("/api/epoch", json=REQUEST).status_code == 200
    with crowded(client, queues.STUDENTS.long, queues.STUDENTS.long.threads + 1):
        assert client.post("/api/epoch", json=REQUEST).status_code == 503


@pytest.mark.parametrize(
    ("present", "asked", "given"), [(1, 1000, 1000), (10, 1000, 20), (10, 12, 12), (99, 1000, 6)]
)
def test_budgets_shrink_with_the_crowd(client, present, asked, given):
    queue = queues.Queue("trial", threads=1, places=100)
    with crowded(client, queue, present):
        assert queue.share(asked) == given
    assert queue.share(asked) == asked
