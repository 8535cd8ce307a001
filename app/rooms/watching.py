"""Holds phones' polls until their room changes, whichever worker changes it.

Processes cannot wake each other through SQLite. So one task reads the watched rooms again and
again, for all the phones of this worker, and only while there are any.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from backprop_lab.engine.experiment.errors import ExperimentError

from ..service.refusals import Busy
from . import limits, store
from .database import Connection

LOOK_S = 0.04


class Watcher:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # Each held poll, with its room's code and the screen that its phone has.
        self._polls: dict[asyncio.Future[str], tuple[str, str]] = {}
        self._task: asyncio.Task[None] | None = None
        self._stopping = False

    async def screen(self, code: str) -> str:
        if found := await self._connection.run(store.screens, [code]):
            return found[code]
        raise store.no_such_room()

    @contextmanager
    def next_screen(self, code: str, known: str) -> Iterator[asyncio.Future[str]]:
        """The room's screen, once it differs from `known`."""
        if self._stopping or len(self._polls) >= limits.HELD_POLLS:
            raise _cannot_hold()
        poll = asyncio.get_running_loop().create_future()
        self._polls[poll] = code, known
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            yield poll
        finally:
            del self._polls[poll]

    def stop(self) -> None:
        """Sends every phone away, so that the server need not wait for them."""
        self._stopping = True
        self._refuse_all(_cannot_hold())

    async def _watch(self) -> None:
        while self._polls:
            try:
                await self._look()
            except ExperimentError as error:
                self._refuse_all(error)
            await asyncio.sleep(LOOK_S)

    async def _look(self) -> None:
        # A poll that comes during the reading may know a newer screen, so it waits for the next.
        polls = dict(self._polls)
        screens = await self._connection.run(store.screens, {code for code, _ in polls.values()})
        for poll, (code, known) in polls.items():
            if poll.done() or poll not in self._polls:
                continue
            if code not in screens:
                poll.set_exception(store.no_such_room())
            elif screens[code] != known:
                poll.set_result(screens[code])

    def _refuse_all(self, error: ExperimentError) -> None:
        for poll in self._polls:
            if not poll.done():
                poll.set_exception(error.at(""))  # A copy, since raising adds to its traceback.


def _cannot_hold() -> Busy:
    return Busy("", "The server cannot wait for the next slide now. Try again in a moment.")
