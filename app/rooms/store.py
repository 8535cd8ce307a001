"""What can be done to a room, as plain functions of a connection. The caller commits."""

import hashlib
import hmac
import json
import secrets
import time
from array import array
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from backprop_lab.engine.experiment.errors import ExperimentError, TooLarge

from ..service.refusals import NotFound
from . import limits
from .codes import new_code
from .models import NewRoom, RoomAnswer, RoomQuestion, RoomReceipt, RoomScreen, RoomTally
from .refusals import Closed, WrongKey

_WRITE = "BEGIN IMMEDIATE"
"""Takes the lock before reading, so that no other worker acts between a check and its change."""

_BEFORE_ANSWER = """
SELECT id, turn, answered, (SELECT sum(answered) FROM questions WHERE room = asked.room)
FROM questions AS asked LEFT JOIN answers ON question = id AND voter_hash = ?
WHERE room = ? AND identity = ?
"""
_WITH_ID = (
    "SELECT id, identity FROM questions WHERE room = ? AND json_extract(identity, '$.id') = ?"
)
_STORED = "SELECT turn, numbers FROM answers WHERE question = ? AND voter_hash = ?"
_ANSWER = """
INSERT INTO answers SELECT ?, ?, ?, ? FROM rooms WHERE code = ? AND screen = ?
ON CONFLICT (question, voter_hash)
DO UPDATE SET turn = excluded.turn, numbers = excluded.numbers WHERE excluded.turn >= turn
"""


class Room(NamedTuple):
    key_hash: bytes
    screen: str
    """A `RoomScreen`, as the JSON that phones get."""


def open_room(db: Connection, most: int, start: str) -> NewRoom:
    """`start` is what its code must begin with."""
    db.execute(_WRITE)
    _delete_expired(db)
    taken = {code for (code,) in db.execute("SELECT code FROM rooms")}
    if len(taken) >= most:
        raise TooLarge(
            "",
            f"This server has {most} rooms, the limit. End one, or wait: "
            f"each ends {limits.HOURS} hours after it was opened.",
        )
    while (code := new_code(start)) in taken:
        pass
    key = secrets.token_urlsafe(24)
    row = (code, _hash(key), time.time() + limits.HOURS * 3600, _json(RoomScreen(slide=None)))
    db.execute("INSERT INTO rooms VALUES (?, ?, ?, ?)", row)
    return NewRoom(code=code, key=key)


def screens(db: Connection, codes: Iterable[str]) -> dict[str, str]:
    """Of those rooms that exist."""
    return {code: room.screen for code in codes if (room := _find(db, code))}


def show(db: Connection, code: str, key: str, screen: RoomScreen) -> str:
    db.execute(_WRITE)
    _led_room(db, code, key)
    if screen.question:
        row = (code, screen.question.identity)
        db.execute("INSERT OR IGNORE INTO questions (room, identity) VALUES (?, ?)", row)
        (count,) = db.execute("SELECT count(*) FROM questions WHERE room = ?", [code]).fetchone()
        if count > limits.QUESTIONS:
            message = f"A room can ask {limits.QUESTIONS} questions at most. Open a new room."
            raise TooLarge("question", message)
    shown = _json(screen)
    db.execute("UPDATE rooms SET screen = ? WHERE code = ?", (shown, code))
    return shown


def record(db: Connection, code: str, answer: RoomAnswer) -> RoomReceipt:
    """Checks without the lock, and writes in one statement, which holds only if nothing changed.

    A thread that waited for Python's lock while it held SQLite's would hold up every press.
    """
    room = _room(db, code)
    question = _question_on(room.screen)
    if not question or question.id != answer.question or question.closed:
        if _is_stored(db, code, room, answer):  # Its first receipt was lost on the way.
            return RoomReceipt(counted=True)
        raise Closed("question", "This question is closed, so it takes no more answers.")
    numbers = array("d", _numbers_in(answer, question)).tobytes()
    identity = question.identity
    voter = _voter_hash(room, identity, answer.voter)
    found = db.execute(_BEFORE_ANSWER, (voter, code, identity)).fetchone()
    if not found:
        raise no_such_room()
    asked, last_turn, voters, answers = found
    turn = (last_turn or 0) if answer.turn is None else answer.turn
    if last_turn is None:
        _check_space(voters, answers)
    elif turn < last_turn:
        return RoomReceipt(counted=False)
    if db.execute(_ANSWER, (asked, voter, turn, numbers, code, room.screen)).rowcount:
        return RoomReceipt(counted=True)
    return record(db, code, answer)


def tally(db: Connection, code: str, key: str) -> RoomTally:
    question = _question_on(_led_room(db, code, key).screen)
    if not question:
        return RoomTally(question=None, answered=0)
    rows = db.execute(
        "SELECT numbers FROM answers JOIN questions ON question = id"
        " WHERE room = ? AND identity = ?",
        (code, question.identity),
    )
    answers = sorted(array("d", numbers).tolist() for (numbers,) in rows)
    result = RoomTally(question=question.id, answered=len(answers))
    if question.choices:
        counts = Counter(choice for (choice,) in answers)
        result.counts = [counts[choice] for choice in range(len(question.choices))]
    elif question.number:
        result.numbers = [number for (number,) in answers]
    else:
        result.weights = answers
    return result


def end(db: Connection, code: str, key: str) -> None:
    db.execute(_WRITE)
    _led_room(db, code, key)
    db.execute("DELETE FROM rooms WHERE code = ?", [code])
    db.commit()
    forget_expired(db)


def forget_expired(db: Connection) -> None:
    _delete_expired(db)
    # SQLite overwrites what is deleted, but its log holds older copies until it is emptied.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def no_such_room() -> NotFound:
    return NotFound("", "There is no room with this code. Check the code: the room may have ended.")


def _delete_expired(db: Connection) -> None:
    db.execute("DELETE FROM rooms WHERE expires <= ?", [time.time()])


def _find(db: Connection, code: str) -> Room | None:
    query = "SELECT key_hash, screen FROM rooms WHERE code = ? AND expires > ?"
    row = db.execute(query, (code, time.time())).fetchone()
    return Room(*row) if row else None


def _room(db: Connection, code: str) -> Room:
    if room := _find(db, code):
        return room
    raise no_such_room()


def _led_room(db: Connection, code: str, key: str) -> Room:
    room = _room(db, code)
    if not hmac.compare_digest(room.key_hash, _hash(key)):
        raise WrongKey("", "This is not the room's key. Only the lecturer who opened it has that.")
    return room


def _voter_hash(room: Room, identity: str, voter: str) -> bytes:
    """It differs for each question, so that the file does not even link one phone's answers."""
    return _hash(f"{room.key_hash.hex()}{identity}{voter}")[:16]


def _is_stored(db: Connection, code: str, room: Room, answer: RoomAnswer) -> bool:
    """Whether the room has this very answer, from this turn of this voter's."""
    given = [n for n in (answer.choice, answer.number, *(answer.weights or [])) if n is not None]
    numbers = array("d", given).tobytes()
    for asked, identity in db.execute(_WITH_ID, (code, answer.question)).fetchall():
        voter = _voter_hash(room, identity, answer.voter)
        if db.execute(_STORED, (asked, voter)).fetchone() == (answer.turn, numbers):
            return True
    return False


def _hash(key: str) -> bytes:
    """A key is long and random, so a quick hash is enough."""
    return hashlib.sha256(key.encode()).digest()


def _json(screen: RoomScreen) -> str:
    # `slide` and `press` are always there; the rest is as it was given.
    given = screen.model_dump(exclude_unset=True, exclude_none=True)
    return json.dumps({"slide": screen.slide, "press": screen.press} | given)


@lru_cache(maxsize=limits.ROOMS)
def _question_on(screen: str) -> RoomQuestion | None:
    return RoomScreen.model_validate_json(screen).question


def _numbers_in(answer: RoomAnswer, question: RoomQuestion) -> list[float]:
    match answer.choice, answer.number, answer.weights:
        case int(choice), None, None if choice < len(question.choices or []):
            return [choice]
        case None, float(number), None if question.number:
            return [number]
        case None, None, list(weights) if len(weights) == question.weights:
            return weights
    if question.choices:
        field, message = "choice", f"Give only a choice, from 0 to {len(question.choices) - 1}."
    elif question.number:
        field, message = "number", "Give only a number."
    else:
        field, message = "weights", f"Give only a list of {question.weights} weights."
    raise ExperimentError(field, message, "wrong_value")


def _check_space(voters: int, answers: int) -> None:
    if voters >= limits.VOTERS:
        raise TooLarge("voter", f"This question has {limits.VOTERS:,} answers, the limit.")
    if answers >= limits.ANSWERS:
        message = f"This room has {limits.ANSWERS:,} answers, the limit. Ask for a new room."
        raise TooLarge("voter", message)
