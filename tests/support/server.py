"""Starts a real server on loopback, for benchmarks and tests."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

PROGRAM = (sys.executable, "-m", "backprop_lab.app.cli")


@contextmanager
def server_process(
    *arguments: str, env: Mapping[str, str] | None = None, program: Sequence[str] = PROGRAM
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Run `backprop-lab` on a free port; yield its URL, with no final slash, and its process.

    Its rooms are in a temporary file, unless `--rooms` names another.
    """
    command = [*program, "--no-browser", "--port", "0", *arguments]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env={**(env or os.environ), "BACKPROP_LAB_ROOMS": f"{folder}/rooms.sqlite"},
        ) as process,
    ):
        try:
            for line in process.stdout or []:
                if ready := re.search(r"ready at (\S+)/ ", line):
                    break
            else:
                raise RuntimeError("The server ended before it was ready.")
            yield ready[1], process
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


@contextmanager
def running_server(*arguments: str, program: Sequence[str] = PROGRAM) -> Iterator[str]:
    """Run `backprop-lab` with these arguments; yield its URL, with no final slash."""
    with server_process(*arguments, program=program) as (url, _):
        yield url
