"""Large bodies take turns to be read."""

import asyncio

from fastapi import Request

from backprop_lab.app.web import queues


def test_a_large_body_waits_its_turn_but_not_for_stalled_ones(monkeypatch):
    monkeypatch.setattr(queues, "_READING", asyncio.Semaphore(2))
    scope = {"type": "http", "headers": [(b"content-length", b"9000000")]}

    async def arriving():
        return {"type": "http.request", "body": b"all"}

    async def run():
        stalled = [Request(scope, asyncio.Event().wait) for _ in range(2)]
        *others, last = (
            asyncio.create_task(queues.body_of(request))
            for request in (*stalled, Request(scope, arriving))
        )
        for _ in range(20):
            await asyncio.sleep(0)
        assert not last.done()
        assert await asyncio.wait_for(last, 10) == b"all"
        assert not any(task.done() for task in others)

    asyncio.run(run())
