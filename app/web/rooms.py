"""The routes of rooms."""

import asyncio
import hashlib
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPBearer

from .. import settings
from ..rooms import limits, store
from ..rooms.codes import read_code
from ..rooms.keeper import Keeper
from ..rooms.models import NewRoom, RoomAnswer, RoomReceipt, RoomScreen, RoomTally
from ..service.refusals import Problem
from .queues import is_lecturer
from .replies import reply
from .room_requests import AnswerRoute, ScreenRoute, key_of

_FRESH = {"Cache-Control": "no-store"}
_WITH_KEY: dict[str, Any] = {
    "dependencies": [Depends(HTTPBearer(auto_error=False))],  # Only describes; `key_of` reads it.
    "responses": {401: {"model": Problem}, 403: {"model": Problem}},
}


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
    lifespan=_lifespan,
)


@router.post("", response_model=NewRoom)
async def open_room(request: Request) -> Response:
    """Opens a room. Its key is given only this once."""
    most = limits.ROOMS + (limits.SPARE_ROOMS if is_lecturer(request) else 0)
    room = await keeper().lecturers.run(store.open_room, most, settings.room_letter())
    return reply(room, headers=_FRESH)


@router.get("/{code}", response_model=RoomScreen, responses={304: {"description": "No change"}})
async def follow_room(
    request: Request, code: str, wait: Annotated[float, Query(ge=0, le=limits.WAIT_S)] = 0
) -> Response:
    """What the lecturer last put. If that matches If-None-Match, it waits up to `wait` seconds."""
    code, watcher = read_code(code), keeper().watcher
    screen = await watcher.screen(code)
    # A proxy that compresses puts W/ before the tag.
    if _tag(screen) not in request.headers.get("if-none-match", ""):
        return _shown(screen)
    if wait:
        with watcher.next_screen(code, screen) as changed:
            gone = asyncio.create_task(_hung_up(request))
            either: list[asyncio.Future[Any]] = [changed, gone]
            await asyncio.wait(either, timeout=wait, return_when=asyncio.FIRST_COMPLETED)
            gone.cancel()
            if changed.done():
                return _shown(changed.result())
    return Response(None, 304, _FRESH | {"ETag": _tag(screen)})


async def lead_room(request: Request, code: str, body: RoomScreen) -> Response:
    """Says what the lecturer is showing, and what the room is asked."""
    return _shown(await keeper().lecturers.run(store.show, read_code(code), key_of(request), body))


router.add_api_route(
    "/{code}",
    lead_room,
    methods=["PUT"],
    response_model=RoomScreen,
    route_class_override=ScreenRoute,
    **_WITH_KEY,
)


@router.delete("/{code}", status_code=204, **_WITH_KEY)
async def end_room(request: Request, code: str) -> None:
    """Deletes the room and its answers."""
    await keeper().lecturers.run(store.end, read_code(code), key_of(request))


async def answer_room(request: Request, code: str, body: RoomAnswer) -> Response:
    """Answers the open question. A voter's last answer counts."""
    return reply(await keeper().answers.run(store.record, read_code(code), body))


router.add_api_route(
    "/{code}/answers",
    answer_room,
    methods=["POST"],
    response_model=RoomReceipt,
    responses={409: {"model": Problem, "description": "The question is closed"}},
    route_class_override=AnswerRoute,
)


@router.get("/{code}/answers", response_model=RoomTally, **_WITH_KEY)
async def room_answers(request: Request, code: str) -> Response:
    """The answers to the present question."""
    tally = await keeper().lecturers.run(store.tally, read_code(code), key_of(request))
    return reply(tally, headers=_FRESH, omit_defaults=True)


def _tag(screen: str) -> str:
    """From the content, so that it means the same in every worker and after a restart."""
    return f'"{hashlib.sha256(screen.encode()).hexdigest()[:24]}"'


def _shown(screen: str) -> Response:
    return Response(screen, 200, _FRESH | {"ETag": _tag(screen)}, "application/json")


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
