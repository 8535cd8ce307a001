"""Runs schemathesis against a server of our own, on loopback.

Run: uv run --group checks python -m scripts.fuzz_api [options of `schemathesis run`]

Random experiments, formulas and homeworks hardly ever fit together, and no random code names a
room, so two in three are swapped for real ones. The other options of those requests then reach the
engine, and real replies meet their description.
"""

import os
import subprocess
import sys
import tempfile
import zlib
from functools import cache
from pathlib import Path

import httpx2
import schemathesis

from backprop_lab.engine.examples import EXAMPLES
from backprop_lab.engine.graph.examples import GRAPH_EXAMPLES
from backprop_lab.engine.practice.kinds import KINDS
from tests.support.rooms import CHOICE, Room
from tests.support.server import running_server

REAL = {
    "experiment": [
        each.experiment.model_dump(mode="json", exclude_none=True) for each in EXAMPLES.values()
    ],
    "formula": [each.graph.formula for each in GRAPH_EXAMPLES.values()],
    "homework": [{"exercises": [{"kind": kind}]} for kind in KINDS],
    "voter": ["a", "b"],
}
QUESTIONS = [CHOICE, {"id": "q", "number": True}, {"id": "q", "weights": 1}]


@cache
def client() -> httpx2.Client:
    return httpx2.Client(base_url=os.environ["FUZZED_URL"], trust_env=False, timeout=60)


@cache
def lasting_room() -> Room:
    return Room(client())


@schemathesis.hook
def before_call(context, case, **_) -> None:
    lot, swapped = divmod(zlib.crc32(ascii([case.body, case.path_parameters]).encode()), 3)
    if not swapped:
        return
    if isinstance(case.body, dict):
        real = {name: each[lot % len(each)] for name, each in REAL.items() if name in case.body}
        case.body = case.body | real
    if "code" in (case.path_parameters or {}):
        room = Room(client()) if case.method == "DELETE" else lasting_room()
        room.put(QUESTIONS[lot % len(QUESTIONS)])
        case.path_parameters["code"] = room.code
        if "Authorization" in (case.headers or {}):
            case.headers.update(room.lecturer)
        if isinstance(case.body, dict) and "voter" in case.body:
            case.body["question"] = "q"


if __name__ == "__main__":
    with running_server() as url, tempfile.TemporaryDirectory() as scratch:
        command = [
            *("schemathesis", "run", f"{url}/openapi.json", "--phases", "coverage,fuzzing"),
            # A schema cannot say whether shapes fit, and a swap may mend a request, or its key.
            *("--exclude-checks", "positive_data_acceptance,negative_data_rejection,ignored_auth"),
        ]
        hooks = {"SCHEMATHESIS_HOOKS": "scripts.fuzz_api", "PYTHONPATH": str(Path.cwd())}
        env = os.environ | hooks | {"FUZZED_URL": url}
        sys.exit(subprocess.call([*command, *sys.argv[1:]], env=env, cwd=scratch))
