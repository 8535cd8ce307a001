"""A route for each of the service's calls, and the health check."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Query, Request, Response

from backprop_lab.engine.experiment import limits
from backprop_lab.engine.results import Result
from backprop_lab.engine.tables import is_workbook

from ..service.calls import CALLS, Call
from ..service.refusals import Problem
from ..service.tables import ImportOptions
from .computing import ComputingRoute
from .queues import body_of, queue_for
from .replies import reply

router = APIRouter()

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Health(Result):
    status: str


@router.get("/healthz")
async def health() -> Health:
    return Health(status="ok")


def _add_route(call: Call) -> None:
    function = call.function
    options: dict[str, Any] = {
        "methods": [call.method],
        "name": function.__name__,
        "description": function.__doc__,
        "response_model": get_type_hints(function)["return"],
        "responses": {404: {"model": Problem}} if call.may_not_find else {},
    }
    if call.media_type:
        options |= {"response_class": Response, "response_model": None}
        options["responses"][200] = {"content": {call.media_type: {}}}
    if call.takes_file:
        options["openapi_extra"] = {"requestBody": {"required": True, "content": _FILE}}
    elif call.method == "POST":
        options["route_class_override"] = ComputingRoute
    router.add_api_route(call.path, _endpoint(call), **options)


def _endpoint(call: Call) -> Callable[..., Any]:
    function = call.function

    @wraps(function)  # FastAPI reads the parameters from the function's own signature.
    def answer(*body: object, **path: str) -> Response:
        result = function(*body, **path)
        if call.media_type:
            return Response(result, media_type=call.media_type)
        return reply(result, omit_defaults=call.omits_defaults)

    async def upload(request: Request, options: Annotated[ImportOptions, Query()]) -> Response:
        content = await body_of(request)
        # However small its file, a workbook may unpack to something large.
        size = limits.TABLE_BYTES if is_workbook(content) else len(content)
        queue = queue_for(size, long=True, request=request)
        return await queue.run(lambda: answer(content, options))

    return upload if call.takes_file else answer


for _call in CALLS:
    _add_route(_call)
