"""The routes of rooms."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response

from .. import settings
from ..rooms import limits, store
from ..rooms.keeper import Keeper
from ..rooms.models import NewRoom, RoomAnswer, RoomReceipt, RoomScreen, RoomTally
from ..rooms.watching import is_among, tag_of
from ..service.refusals import Busy, Problem
from .problems import Responses
from .queues import is_lecturer
from .replies import reply
from .room_requests import Key, RoomRoute, Wait

_FRESH = {"Cache-Control": "no-store"}
_NOT_LECTURER: Responses = {401: {"model": Problem}, 403: {"model": Problem}}
_CLOSED: Responses = {409: {"model": Problem, "description": "The question is closed"}}


@cache
def keeper() -> Keeper:
    return Keeper(settings.rooms_file())


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    if threading.current_thread() is threading.main_thread():
        _when_told_to_stop(keeper().watcher.stop)
    sweeping = asyncio.create_task(keeper().sweep())
    yield
    sweeping.cancel()


def _when_told_to_stop(action: Callable[[], None]) -> None:
    """Uvicorn tells the application only after waiting for every request, held polls included."""
    loop = asyncio.get_running_loop()
    uvicorns: dict[int, Any] = {}

    def handle(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(action)
        uvicorns[number](number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        uvicorns[number] = signal.signal(number, handle)


router = APIRouter(
    prefix="/api/rooms",
    responses={404: {"model": Problem}, 507: {"model": Problem}},
    route_class=RoomRoute,
    lifespan=_lifespan,
)


@router.post("", response_model=NewRoom)
async def open_room(request: Request) -> Response:
    """Opens a room. Its key is given only this once."""
    most = limits.ROOMS + (limits.SPARE_ROOMS if is_lecturer(request) else 0)
    room = await keeper().lecturers.run(store.open_room, most, settings.room_letter())
    return reply(room, headers=_FRESH)


@router.get("/{code}", response_model=RoomScreen, responses={304: {"description": "No change"}})
async def follow_room(request: Request, code: str, wait: Wait = 0) -> Response:
    """What the lecturer last put. If that matches If-None-Match, it waits up to `wait` seconds."""
    tags, watcher = request.headers.get("if-none-match", ""), keeper().watcher
    if wait and tags and watcher.can_hold():
        with watcher.next_screen(code, tags) as changed:
            gone = asyncio.create_task(_hung_up(request))
            either: list[asyncio.Future[Any]] = [changed, gone]
            await asyncio.wait(either, timeout=wait, return_when=asyncio.FIRST_COMPLETED)
            gone.cancel()
            if changed.done() and (screen := changed.result()):
                return _shown(screen)
    screen = await watcher.screen(code)
    if not is_among(screen, tags):
        return _shown(screen)
    if wait and not watcher.can_hold():
        # After a 304, the phone would ask again at once.
        raise Busy("", "The server cannot wait for the next slide now. Try again in a moment.")
    return Response(None, 304, _FRESH | {"ETag": tag_of(screen)})


@router.put("/{code}", response_model=RoomScreen, responses=_NOT_LECTURER)
async def lead_room(code: str, key: Key, screen: RoomScreen) -> Response:
    """Says what the lecturer is showing, and what the room is asked."""
    return _shown(await keeper().lecturers.run(store.show, code, key, screen))


@router.delete("/{code}", status_code=204, responses=_NOT_LECTURER)
async def end_room(code: str, key: Key) -> Response:
    """Deletes the room and its answers."""
    await keeper().lecturers.run(store.end, code, key)
    return Response(None, 204)


@router.post("/{code}/answers", response_model=RoomReceipt, responses=_CLOSED)
async def answer_room(code: str, answer: RoomAnswer) -> Response:
    """Answers the open question. A voter's last answer counts."""
    return reply(await keeper().answers.run(store.record, code, answer))


@router.get("/{code}/answers", response_model=RoomTally, responses=_NOT_LECTURER)
async def room_answers(code: str, key: Key) -> Response:
    """The answers to the present question."""
    tally = await keeper().lecturers.run(store.tally, code, key)
    return reply(tally, headers=_FRESH, omit_defaults=True)


def _shown(screen: str) -> Response:
    return Response(screen, 200, _FRESH | {"ETag": tag_of(screen)}, "application/json")


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
