"""The route of a call that computes: reading, working and replying all wait their turn."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute

from ..service.bodies import Body, Budgeted, read_body
from .queues import Queue, body_of, queue_for


class ComputingRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        model: type[Body] = get_type_hints(self.endpoint)["body"]
        starts_long = issubclass(model, Budgeted) and not model.often_short

        def answer(body: Body, queue: Queue) -> Response:
            if isinstance(body, Budgeted):
                body.budget_ms = queue.share(body.budget_ms)
            response: Response = self.endpoint(body)
            return response

        async def handle(request: Request) -> Response:
            content = await body_of(request)
            queue = queue_for(len(content), long=starts_long, request=request)
            long_queue = queue_for(len(content), long=True, request=request)

            def read_and_answer() -> Response | Body:
                body = read_body(model, content)
                if queue is not long_queue and not body.is_short():
                    return body
                return answer(body, queue)

            outcome = await queue.run(read_and_answer)
            if isinstance(outcome, Response):
                return outcome
            return await long_queue.run(lambda: answer(outcome, long_queue))

        return handle
