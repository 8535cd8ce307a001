"""Shares the processor fairly, so that nothing one student asks for holds up the lecture.

Work waits in one of three queues, first come first served, and each queue has threads of its own.
A short request therefore never queues behind training or behind a large upload.
"""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Request

from .. import settings
from ..service.refusals import Busy

T = TypeVar("T")

ROUND_MS = 200
"""Budgets shrink so that everyone who is waiting gets a turn in about this time..."""
LEAST_BUDGET_MS = 6
"""...but no further than this, or reading and writing requests would be all that got done."""
LONGEST_WAIT_S = 3.0
LARGE_BODY_BYTES = 2 * 1024 * 1024
READING_TURN_S = 0.2


class Queue:
    def __init__(self, name: str, threads: int, places: int) -> None:
        self.threads = threads
        self.places = places
        self._pool = ThreadPoolExecutor(threads, name)
        # When each request in the queue arrived. The first `threads` are running; the rest wait.
        self._arrivals: dict[object, float] = {}

    async def run(self, work: Callable[[], T]) -> T:
        """Wait for a turn and do the work, or raise `Busy` at once if the wait would be long."""
        if self._is_full():
            raise Busy("", "The server is busy. Try again in a moment.")
        ticket = object()
        self._arrivals[ticket] = time.monotonic()
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        finally:
            del self._arrivals[ticket]

    def share(self, budget_ms: float) -> float:
        """How much of the budget that it asked for a request may use now."""
        present = len(self._arrivals)
        if present <= self.threads:
            return budget_ms
        return min(budget_ms, max(LEAST_BUDGET_MS, ROUND_MS * self.threads / present))

    def _is_full(self) -> bool:
        arrivals = list(self._arrivals.values())
        if len(arrivals) <= self.threads:
            return False
        longest_wait = time.monotonic() - arrivals[self.threads]
        return len(arrivals) >= self.places or longest_wait > LONGEST_WAIT_S


class Queues:
    def __init__(self) -> None:
        # Past a few threads, the Python between the compiled loops is what limits a process.
        cores = min(4, max(1, (os.cpu_count() or 1) // settings.workers()))
        self.short = Queue("short", threads=6, places=256)
        self.long = Queue("long", threads=cores, places=256)
        self.large = Queue("large", threads=1, places=8)


STUDENTS = Queues()
LECTURER = Queues()
"""With `--classroom`, the computer that runs the server never waits for the class."""


_READING = asyncio.Semaphore(2)


async def body_of(request: Request) -> bytes:
    """Large bodies take turns, or a class's thirty copies of a table would all be held at once.

    A slow one goes on arriving after its turn, so it cannot keep the others waiting.
    """
    if int(request.headers.get("content-length", 0)) <= LARGE_BODY_BYTES:
        return await request.body()
    async with _READING:
        reading = asyncio.ensure_future(request.body())
        await asyncio.wait([reading], timeout=READING_TURN_S)
    return await reading


def is_lecturer(request: Request) -> bool:
    client, server = request.scope.get("client"), request.scope.get("server")
    return bool(client and server and client[0] == server[0] and settings.classroom_url())


def queue_for(body_bytes: int, *, long: bool, request: Request | None = None) -> Queue:
    queues = LECTURER if request and is_lecturer(request) else STUDENTS
    if body_bytes > LARGE_BODY_BYTES:
        return queues.large
    return queues.long if long else queues.short
