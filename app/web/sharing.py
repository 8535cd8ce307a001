"""Works out once what a whole class asks at once.

After each press, every phone that follows a room sends the same request, byte for byte. These calls
depend on nothing else, so the reply to the first serves all. With no room, nothing is shared.
"""

import asyncio
import re
from typing import NamedTuple

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .queues import is_lecturer
from .rooms import keeper

KEPT_S = 2.0
MOST_KEPT = 256
MOST_BYTES = 256 * 1024
"""Of a request, and of a reply that is kept."""

_CALLS = re.compile(r"/api/(view|step|epoch|edit|weight|surface|compare|graph|lessons/[^/]+)")


class _Asked(NamedTuple):
    by_lecturer: bool
    """The lecturer never waits for a request in the students' queues."""
    method: str
    path: str
    body: bytes


class SharedReplies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._replies: dict[_Asked, asyncio.Task[list[Message]]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _may_share(request := Request(scope, receive)):
            await self.app(scope, receive, send)
            return
        try:
            body = await request.body()
        except ClientDisconnect:
            return
        asked = _Asked(is_lecturer(request), scope["method"], scope["path"], body)
        if not (reply := self._replies.get(asked)):
            reply = asyncio.create_task(self._work_out(scope, asked))
            if len(self._replies) < MOST_KEPT:
                self._replies[asked] = reply
                reply.add_done_callback(lambda done: self._forget_soon(asked, done))
        for message in await reply:
            await send(dict(message))  # The guard adds its headers to the message that it gets.

    async def _work_out(self, scope: Scope, asked: _Asked) -> list[Message]:
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": asked.body}

        async def send(message: Message) -> None:
            messages.append(message)

        await self.app(scope, receive, send)
        return messages

    def _forget_soon(self, asked: _Asked, reply: asyncio.Task[list[Message]]) -> None:
        if not reply.cancelled() and not reply.exception():
            start, end = reply.result()
            if start["status"] == 200 and len(end["body"]) <= MOST_BYTES:
                reply.get_loop().call_later(KEPT_S, self._replies.pop, asked)
                return
        del self._replies[asked]


def _may_share(request: Request) -> bool:
    return (
        keeper().watcher.is_watching()
        and _CALLS.fullmatch(request.scope["path"]) is not None
        and "transfer-encoding" not in request.headers
        and int(request.headers.get("content-length", 0)) <= MOST_BYTES
    )
