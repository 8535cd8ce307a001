"""Turns every refusal into an HTTP status and a `Problem`."""

from http import HTTPMethod, HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match, Mount

from backprop_lab.engine.experiment.errors import ExperimentError, TooLarge
from backprop_lab.engine.experiment.validation import explain, explain_listed

from ..rooms.refusals import CannotStore, Closed, NoKey, WrongKey
from ..service.refusals import Busy, NotFound, NotKept, Problem, problem_of
from .replies import reply

_STATUS = {
    NoKey: 401,
    WrongKey: 403,
    NotFound: 404,
    NotKept: 409,
    Closed: 409,
    TooLarge: 413,
    Busy: 503,
    CannotStore: 507,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}

Responses = dict[int | str, dict[str, Any]]

PROBLEMS: Responses = {
    409: {"model": Problem, "description": "A named matrix is not kept: send its numbers"},
    413: {"model": Problem, "description": "Past a limit"},
    422: {"model": Problem, "description": "Bad input"},
    503: {"model": Problem, "description": "Busy: try again after Retry-After seconds"},
}


def answer_problems(app: FastAPI) -> None:
    @app.exception_handler(ExperimentError)
    async def refused(_: Request, error: ExperimentError) -> Response:
        return _refusal(error)

    @app.exception_handler(ValidationError)
    async def malformed(_: Request, error: ValidationError) -> Response:
        return _refusal(explain(error))

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(_: Request, error: RequestValidationError) -> Response:
        return _refusal(explain_listed(error.errors()))

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        code = HTTPStatus(error.status_code).name.lower()
        problem = problem_of(ExperimentError("", error.detail, code))
        headers = dict(error.headers or {})
        if "Allow" in headers:
            # Starlette names only the methods of the first route with this path.
            methods = {*headers["Allow"].split(", "), *_methods_of(request)}
            headers["Allow"] = ", ".join(sorted(methods))
        return reply(problem, error.status_code, headers)

    @app.exception_handler(ClientDisconnect)
    async def gone(_: Request, __: ClientDisconnect) -> Response:
        return Response(status_code=400)


def _methods_of(request: Request) -> set[str]:
    routes = [route for route in request.app.routes if not isinstance(route, Mount)]
    return {
        method
        for method in HTTPMethod
        for route in routes
        if route.matches({**request.scope, "method": method})[0] is Match.FULL
    }


def _refusal(error: ExperimentError) -> Response:
    status = _STATUS.get(type(error), 422)
    return reply(problem_of(error), status, _HEADERS.get(status))
