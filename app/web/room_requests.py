"""Reads the requests of rooms. They are small, so they join no queue."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from inspect import signature
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from backprop_lab.engine.experiment.errors import ExperimentError, TooLarge

from ..rooms import limits
from ..rooms.codes import read_code
from ..rooms.models import RoomAnswer, RoomScreen
from ..rooms.refusals import NoKey
from ..service.bodies import read_body

Key = Annotated[str, Depends(HTTPBearer())]
Wait = Annotated[float, Query(ge=0, le=limits.WAIT_S)]


class RoomRoute(APIRoute):
    """Gives an endpoint its parameters by their names. Their types only describe the route.

    FastAPI's own reading would double the cost of a poll, and a class sends hundreds at once.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        readers = {name: _READERS[name] for name in signature(self.endpoint).parameters}

        async def handle(request: Request) -> Response:
            arguments = {name: await read(request) for name, read in readers.items()}
            response: Response = await self.endpoint(**arguments)
            return response

        return handle


async def _request(request: Request) -> Request:
    return request


async def _code(request: Request) -> str:
    return read_code(request.path_params["code"])


async def _key(request: Request) -> str:
    match request.headers.get("authorization", "").split():
        case [scheme, key] if scheme.lower() == "bearer":
            return key
    raise NoKey("", "Only the lecturer may do this. Send the key as `Authorization: Bearer KEY`.")


async def _wait(request: Request) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(request.query_params.get("wait", 0))) <= limits.WAIT_S:
            return seconds
    raise ExperimentError("wait", f"Give from 0 to {limits.WAIT_S} seconds.", "wrong_value")


async def _screen(request: Request) -> RoomScreen:
    return read_body(RoomScreen, await _content(request, limits.SCREEN_BYTES))


async def _answer(request: Request) -> RoomAnswer:
    content = await _content(request, limits.ANSWER_BYTES)
    try:
        return read_body(RoomAnswer, content)
    except ExperimentError as error:
        # The usual refusal quotes what was sent, and no reply may hold a student's text.
        field = error.field.partition(".")[0]
        raise ExperimentError(
            field if field in RoomAnswer.model_fields else "",
            "An answer is JSON with the texts `voter` and `question`, and a whole `choice`, a "
            f"finite `number` or up to {limits.WEIGHTS} `weights`. It may have a whole `turn`.",
            error.code,
        ) from None


async def _content(request: Request, most: int) -> bytes:
    def check(size: int) -> None:
        if size > most:
            raise TooLarge("", f"The request is larger than {most // 1024} KB, the limit.")

    check(int(request.headers.get("content-length", 0)))
    content = b""
    async for chunk in request.stream():
        content += chunk
        check(len(content))  # A chunked body announces no length.
    return content


_READERS = {
    "request": _request,
    "code": _code,
    "key": _key,
    "wait": _wait,
    "screen": _screen,
    "answer": _answer,
}
