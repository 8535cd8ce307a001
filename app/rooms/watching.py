"""Holds phones' polls until their room changes, whichever worker changes it.

Processes cannot wake each other through SQLite. So one task reads the watched rooms again and
again, for all the phones of this worker, and only while there are any.
"""

import asyncio
import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from backprop_lab.engine.experiment.errors import ExperimentError

from . import limits, store
from .database import Connection

LOOK_S = 0.04
# Phones ask again as soon as they hear. Told all at once, they would hold up the lecturer's step.
TOLD_TOGETHER = 4
SPREAD_S = 0.6
LONGEST_GAP_S = 0.002
"""From one phone to the next, so that a small class hears sooner."""

Poll = asyncio.Future[str | None]


@lru_cache(maxsize=limits.ROOMS)
def tag_of(screen: str) -> str:
    """An ETag. It comes from the content, so it holds in every worker and after a restart."""
    return f'"{hashlib.sha256(screen.encode()).hexdigest()[:24]}"'


def is_among(screen: str, tags: str) -> bool:
    """`tags` is an If-None-Match header. A proxy that compresses may have put W/ before a tag."""
    return tag_of(screen) in tags


class Watcher:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # Each held poll, with its room's code and the tags that its phone has.
        self._polls: dict[Poll, tuple[str, str]] = {}
        self._task: asyncio.Task[None] | None = None
        self._stopping = False

    def is_watching(self) -> bool:
        return self._task is not None and not self._task.done()

    def can_hold(self) -> bool:
        return not self._stopping and len(self._polls) < limits.HELD_POLLS

    async def screen(self, code: str) -> str:
        if found := await self._connection.run(store.screens, [code]):
            return found[code]
        raise store.no_such_room()

    @contextmanager
    def next_screen(self, code: str, tags: str) -> Iterator[Poll]:
        """A screen that has none of these tags. None means that only `screen` can say more."""
        poll: Poll = asyncio.get_running_loop().create_future()
        self._polls[poll] = code, tags
        if not self.is_watching():
            self._task = asyncio.create_task(self._watch())
        try:
            yield poll
        finally:
            del self._polls[poll]

    def stop(self) -> None:
        """Lets every poll go, so that the server need not wait for them."""
        self._stopping = True
        for poll in self._polls:
            _tell(poll, None)

    async def _watch(self) -> None:
        while self._polls:
            await _tell_in_turn(await self._news())
            await asyncio.sleep(LOOK_S)

    async def _news(self) -> list[tuple[Poll, str | None]]:
        # A poll that comes during the reading may know a newer screen, so it waits for the next.
        polls, screens = dict(self._polls), {}
        with suppress(ExperimentError):  # Each poll will then meet the error for itself.
            screens = await self._connection.run(store.screens, {c for c, _ in polls.values()})
        return [
            (poll, screen)
            for poll, (code, tags) in polls.items()
            if (screen := screens.get(code)) is None or not is_among(screen, tags)
        ]


async def _tell_in_turn(news: list[tuple[Poll, str | None]]) -> None:
    start = time.monotonic()
    for told, (poll, screen) in enumerate(news, 1):
        _tell(poll, screen)
        if told % TOLD_TOGETHER == 0:
            due = start + told * min(LONGEST_GAP_S, SPREAD_S / len(news))
            await asyncio.sleep(due - time.monotonic())


def _tell(poll: Poll, screen: str | None) -> None:
    if not poll.done():
        poll.set_result(screen)
