"""The SQLite file that the workers share. Only its own threads touch it, never the event loop."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from ..service.refusals import Busy
from .refusals import CannotStore

P = ParamSpec("P")
T = TypeVar("T")

LOCKED_S = 3.0
MOST_WAITING = 4_000

_SETUP = """
PRAGMA journal_mode = WAL;  -- Readers never wait for a writer.
PRAGMA synchronous = NORMAL;  -- A commit outlives the process, without waiting for the disk.
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY,
    key_hash BLOB NOT NULL,
    expires REAL NOT NULL,
    screen TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS questions (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    identity TEXT NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, identity)
);
CREATE TABLE IF NOT EXISTS answers (
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    voter_hash BLOB NOT NULL,
    turn INTEGER NOT NULL,
    numbers BLOB NOT NULL,
    PRIMARY KEY (question, voter_hash)
) WITHOUT ROWID;  -- A rowid would record who answered first.
CREATE TRIGGER IF NOT EXISTS count_voter AFTER INSERT ON answers BEGIN
    UPDATE questions SET answered = answered + 1 WHERE id = new.question;
END;
"""

_opening = threading.Lock()
"""Closing a file drops all of this process's locks on it, so none may connect while one creates."""


class Connection:
    """One connection, opened when it is first needed, and the one thread that uses it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "rooms")
        self._db: sqlite3.Connection | None = None
        self._waiting = 0

    async def run(
        self,
        work: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """What `work` began is committed when this returns, and rolled back when it raises."""
        if self._waiting >= MOST_WAITING:
            raise _busy()
        self._waiting += 1
        try:
            job = self._thread.submit(self._transact, lambda db: work(db, *args, **kwargs))
            return await asyncio.wrap_future(job)
        finally:
            self._waiting -= 1

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            self._db = self._db or _connect(self.path)
            with self._db:
                return work(self._db)
        except OSError as error:
            raise _cannot_store(self.path, str(error.strerror)) from None
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise _busy() from None
            raise _cannot_store(self.path, str(error)) from None


def _connect(path: Path) -> sqlite3.Connection:
    with _opening:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # SQLite gives its other files the same mode.
        db = sqlite3.connect(path, timeout=LOCKED_S, isolation_level=None)
        db.executescript(_SETUP)
        return db


def _busy() -> Busy:
    return Busy("", "The room is busy. Try again in a moment.")


def _cannot_store(path: Path, reason: str) -> CannotStore:
    _tell_once(path, reason)
    return CannotStore(
        "",
        f"Rooms do not work, because the server cannot write their file ({reason}). "
        "Start it with --rooms and a file that it may write.",
    )


@cache
def _tell_once(path: Path, reason: str) -> None:
    """The path is for whoever runs the server, and not for the phones."""
    logging.getLogger(__name__).warning(
        "Rooms cannot be kept in %s (%s). Name another file with --rooms.", path, reason
    )
