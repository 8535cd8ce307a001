"""A class of phones follows a lecture and answers, on loopback, while the lecturer steps.

Run: uv run python -m benchmarks.rooms [--phones 500] [--presses 12] [--classroom]

Every third press opens a slide with a question. Each phone answers it, changes its mind, and then
repeats its first answer, as a delayed retry would. Phones that compute also fetch the lesson and a
view on each slide, and make a step or train on each other press, all at the same instant.
"""

import argparse
import asyncio
import gc
import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import orjson
import psutil

from tests.support.server import server_process

PRESS_S = 2.0
STEP_S = 0.05
RETRY_S = 0.7
LESSON = "xor"
STRAYS = 20
"""One phone in so many has changed its experiment, so that no other asks the same."""
KINDS = {"follow": "follow and answer", "compute": "also compute", "restart": "across kill -9"}
HEADING = (
    "| phones | press reaches 95%, ms | its numbers reach 95%, ms | step p95, ms | worst step "
    "| answers | wrong | retries | server CPU, s |\n" + "| --- " * 9 + "|"
)


@dataclass
class Client:
    """One connection. Like the page, it tries again while the server is away or busy."""

    port: int
    source: str = "127.0.0.1"
    retries: int = 0
    streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    tag: str = '""'

    async def ask(self, call: str, body: object = None, header: str = "Accept: */*") -> bytes:
        content = b"" if body is None else orjson.dumps(body)
        head = f"{call} HTTP/1.1\r\nHost: lab\r\n{header}\r\nContent-Length: {len(content)}\r\n\r\n"
        while True:
            try:
                status, reply = await self._exchange(head.encode() + content)
            except (OSError, EOFError):
                self.close()
                await asyncio.sleep(RETRY_S)
            else:
                if status != 503:
                    assert status < 400 or status == 409, reply  # A retry may come too late.
                    return reply
                await asyncio.sleep(1 + random.random())
            self.retries += 1

    async def _exchange(self, request: bytes) -> tuple[int, bytes]:
        self.streams = self.streams or await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(self.source, 0)
        )
        reader, writer = self.streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        self.tag = headers.get("etag", self.tag)
        return int(first.split()[1]), await reader.readexactly(
            int(headers.get("content-length", 0))
        )

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


@dataclass
class Room:
    port: int
    path: str
    key: str
    run: dict[str, Any]
    """The body of a call about the slide's experiment."""

    def lead(self, client: Client, method: str, end: str = "", body: object = None) -> Any:
        return client.ask(f"{method} {self.path}{end}", body, f"Authorization: Bearer {self.key}")


def screen_at(press: int) -> dict[str, Any]:
    slide = f"{LESSON}#{press // 3}"
    return {"slide": slide, "press": press, "question": {"id": slide, "weights": 9}}


def last_answer(phone: int, press: int) -> list[float]:
    """No two are alike, so one that is lost cannot hide one that is counted twice."""
    return [phone, press // 3, *(phone / divisor for divisor in range(7, 14))]


@dataclass
class Phone:
    number: int
    room: Room
    clients: list[Client]
    saw: dict[int, float] = field(default_factory=dict)
    drew: dict[int, float] = field(default_factory=dict)

    async def follow(self, presses: int, computes: bool) -> None:
        polls, press, turn = self.clients[0], -1, asyncio.Lock()
        async with asyncio.TaskGroup() as tasks:
            while press < presses - 1:
                call = f"GET {self.room.path}?wait=25"
                reply = await polls.ask(call, header=f"If-None-Match: {polls.tag}")
                if not reply or not (screen := orjson.loads(reply))["slide"]:
                    continue
                missed, press = range(press + 1, screen["press"] + 1), screen["press"]
                for each in missed:
                    self.saw[each] = time.time()
                    tasks.create_task(self._react(each, computes, turn))

    async def _react(self, press: int, computes: bool, turn: asyncio.Lock) -> None:
        client, run = self.clients[1], self.room.run
        if self.number % STRAYS == 0:
            run = run | {"experiment": run["experiment"] | {"seed": self.number}}
        async with turn:
            if computes:
                if press % 3 == 0:
                    await client.ask(f"GET /api/lessons/{LESSON}")
                name, count = [("view", {}), ("step", {}), ("epoch", {"count": 100})][press % 3]
                # No press asks what an earlier one did.
                await client.ask(f"POST /api/{name}", run | count | {"held": [str(press)]})
                self.drew[press] = time.time()
            if press % 3 == 0:
                await self._answer(client, press)

    async def _answer(self, client: Client, press: int) -> None:
        who = {"voter": f"phone {self.number}", "question": screen_at(press)["slide"]}
        first = who | {"weights": [-1] * 9, "turn": 1}
        for answer in (first, who | {"weights": last_answer(self.number, press), "turn": 2}, first):
            await asyncio.sleep(random.uniform(0, PRESS_S / 2))
            await client.ask(f"POST {self.room.path}/answers", answer)


def lecture(room: Room, presses: int, phones: int) -> tuple[list[float], list[float]]:
    """When each press was made, and each step's time. A process apart, as a projector is."""
    pressed: list[float] = []
    steps_ms: list[float] = []

    async def step(client: Client) -> None:
        run = room.run
        while True:
            start = time.perf_counter()
            reply = await client.ask("POST /api/step", run)
            taken = time.perf_counter() - start
            # The run goes on, so the server must work out every step.
            state = orjson.loads(reply)["experiment"]["state"]
            run = run | {"experiment": run["experiment"] | {"state": state}}
            # A slow step also holds up those that were due meanwhile.
            steps_ms.extend(1000 * np.arange(taken, 0, -STEP_S))
            await asyncio.sleep(STEP_S - taken % STEP_S)

    async def lead(client: Client) -> None:
        stepping = asyncio.create_task(step(Client(room.port)))
        for press in range(presses):
            pressed.append(time.time())
            await room.lead(client, "PUT", body=screen_at(press))
            # A lecturer leaves a question open until the class has answered.
            answered, asked = 0, pressed[-1]
            while time.time() < asked + (60 if press % 3 == 2 and answered < phones else PRESS_S):
                await asyncio.sleep(0.5)
                tally = orjson.loads(await room.lead(client, "GET", "/answers"))
                answered = sum(weights[0] >= 0 for weights in tally["weights"])
        stepping.cancel()

    asyncio.run(lead(Client(room.port)))
    return pressed, steps_ms


class Server:
    def __init__(self, stack: ExitStack, arguments: list[str]) -> None:
        self.stack, self.port = stack, 0
        folder = stack.enter_context(TemporaryDirectory())
        self.arguments = [*arguments, "--rooms", f"{folder}/rooms.sqlite"]
        self.start()
        time.sleep(8)  # The server is ready as soon as its first worker is; wait for the others.

    def start(self) -> None:
        started = server_process(*self.arguments, "--port", str(self.port))
        url, process = self.stack.enter_context(started)
        self.port, self.parent = urlsplit(url).port or 0, psutil.Process(process.pid)

    def processes(self) -> list[psutil.Process]:
        return [self.parent, *self.parent.children()]

    def cpu_s(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())

    def kill_and_start(self) -> None:
        for each in (processes := self.processes()):
            each.kill()
        psutil.wait_procs(processes, timeout=1)
        self.start()


async def new_room(client: Client) -> Room:
    made = orjson.loads(await client.ask("POST /api/rooms"))
    slide = orjson.loads(await client.ask(f"GET /api/lessons/{LESSON}"))["slides"][-1]
    run = {"experiment": slide["experiment"], "views": {"map": {}}, "rows": False}
    return Room(client.port, f"/api/rooms/{made['code']}", made["key"], run)


async def count_wrong(client: Client, room: Room, presses: int, phones: int) -> int:
    """Goes back to every question. Counts the answers that are lost, and those that are extra."""
    wrong = 0
    for press in range(0, presses, 3):
        await room.lead(client, "PUT", body=screen_at(press))
        found = orjson.loads(await room.lead(client, "GET", "/answers"))["weights"]
        right = sum(last_answer(phone, press) in found for phone in range(phones))
        wrong += (phones - right) + (len(found) - right)
    return wrong


async def measure(server: Server, options: argparse.Namespace, kind: str) -> str:
    client = Client(server.port)
    room, presses = await new_room(client), options.presses
    # The server knows the lecturer by the address, so the phones take another one of loopback's.
    source = "127.0.0.2" if options.classroom else "127.0.0.1"
    phones = [
        Phone(number, room, [Client(server.port, source) for _ in range(2)])
        for number in range(options.phones)
    ]
    killed = kind == "restart"
    with ProcessPoolExecutor(1, get_context("spawn")) as projector:
        async with asyncio.timeout(120 + 30 * presses), asyncio.TaskGroup() as tasks:
            for phone in phones:
                tasks.create_task(phone.follow(presses, kind == "compute"))
            await asyncio.wrap_future(projector.submit(screen_at, 0))  # Its process has started.
            await asyncio.sleep(1)
            cpu_s = server.cpu_s()
            lecturing = asyncio.wrap_future(projector.submit(lecture, room, presses, len(phones)))
            if killed:
                await asyncio.sleep(PRESS_S / 2)  # The first answers are pouring in.
                await asyncio.to_thread(server.kill_and_start)
            pressed, steps_ms = await lecturing
    cpu_s = server.cpu_s() - cpu_s
    wrong = await count_wrong(client, room, presses, len(phones))
    clients = [each for phone in phones for each in phone.clients]
    for each in (client, *clients):
        each.close()

    def slowest(times: list[dict[int, float]]) -> float | None:
        """Of all presses, the longest that one took to reach 95% of the phones."""
        if not times[0]:
            return None
        reached = np.percentile([[each[n] for n in range(presses)] for each in times], 95, axis=0)
        return float(1000 * max(reached - pressed))

    saw, drew = slowest([each.saw for each in phones]), slowest([each.drew for each in phones])
    timings = [None] * 4 if killed else [saw, drew, np.percentile(steps_ms, 95), max(steps_ms)]
    counts = [len(phones) * len(range(0, presses, 3)), wrong, sum(c.retries for c in clients)]
    figures = [*timings, *counts, None if killed else cpu_s]
    cells = " | ".join("–" if figure is None else f"{figure:,.0f}" for figure in figures)
    return f"| {len(phones)} {KINDS[kind]} | {cells} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=500)
    parser.add_argument("--presses", type=int, default=12)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--classroom", action="store_true", help="needs 127.0.0.2, as on Linux")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    options = parser.parse_args()
    gc.disable()  # A pause here would count against the server.
    arguments = ["--workers", options.workers, "--host", "127.0.0.1"]
    with ExitStack() as stack:
        server = Server(stack, arguments + ["--classroom"] * options.classroom)
        print(HEADING)
        for kind in options.kinds:
            print(asyncio.run(measure(server, options, kind)), flush=True)


if __name__ == "__main__":
    main()
