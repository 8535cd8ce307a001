"""Reads the key and the body of a room's request. The bodies are small, so they join no queue."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from backprop_lab.engine.experiment.errors import ExperimentError, TooLarge

from ..rooms import limits
from ..rooms.models import RoomAnswer, RoomScreen
from ..rooms.refusals import NoKey
from ..service.bodies import Body, read_body


def key_of(request: Request) -> str:
    match request.headers.get("authorization", "").split():
        case [scheme, key] if scheme.lower() == "bearer":
            return key
    raise NoKey("", "Only the lecturer may do this. Send the key as `Authorization: Bearer KEY`.")


class _RouteWithBody(APIRoute):
    async def read(self, request: Request) -> Body:
        raise NotImplementedError

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            body = await self.read(request)
            response: Response = await self.endpoint(request, request.path_params["code"], body)
            return response

        return handle


class ScreenRoute(_RouteWithBody):
    async def read(self, request: Request) -> RoomScreen:
        key_of(request)
        return read_body(RoomScreen, await _content(request, limits.SCREEN_BYTES))


class AnswerRoute(_RouteWithBody):
    async def read(self, request: Request) -> RoomAnswer:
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
