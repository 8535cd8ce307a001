"""One worker's way to the rooms."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from backprop_lab.engine.experiment.errors import ExperimentError

from . import store
from .database import Connection
from .watching import Watcher

SWEEP_S = 60


class Keeper:
    def __init__(self, path: Path) -> None:
        # Three lines, so that neither a press nor a poll waits behind the whole class's answers.
        self.lecturers = Connection(path)
        self.answers = Connection(path)
        self.watcher = Watcher(Connection(path))

    async def sweep(self) -> None:
        """Deletes rooms as they expire, until cancelled. It makes no file where there is none."""
        while True:
            if await asyncio.to_thread(os.path.exists, self.answers.path):
                with suppress(ExperimentError):
                    await self.answers.run(store.forget_expired)
            await asyncio.sleep(SWEEP_S)
