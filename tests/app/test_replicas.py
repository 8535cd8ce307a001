"""Runs the nginx set-up in docs/deployment.md, as it is written there."""

import json
import re
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import httpx2
import pytest

from tests.support.rooms import CHOICE, Room
from tests.support.server import running_server

NGINX = shutil.which("nginx")
MANUAL = (Path(__file__).parents[2] / "docs/deployment.md").read_text("utf-8")
EXPERIMENT = {
    "data": {"preset": "circle", "count": 30},
    "network": {"layers": [{"size": 3}, {"size": 1}]},
    "training": {"shuffle": True, "momentum": 0.5, "batch_size": 4},
}

pytestmark = pytest.mark.skipif(NGINX is None, reason="nginx is not installed")


@contextmanager
def running_nginx(folder, first, second):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site, top, _ = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    site = site.replace("127.0.0.1:8001", urlsplit(first).netloc)
    site = site.replace("127.0.0.1:8002", urlsplit(second).netloc)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; {top} http {{ "
        + "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        + f"log_format who $upstream_addr; access_log access.log who; {site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            while nginx.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/lab"
        finally:
            nginx.terminate()


def step(url, experiment, count):
    body = json.dumps({"experiment": experiment, "count": count}).encode()
    with urlopen(f"{url}/api/step", body) as response:
        return json.load(response)["experiment"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("replicas")


@pytest.fixture(scope="module")
def replicas(folder):
    """Their URLs, by letter."""
    with ExitStack() as stack:
        yield {
            letter: stack.enter_context(
                running_server("--room-letter", letter, "--rooms", str(folder / file))
            )
            for letter, file in re.findall(r"--room-letter (\w) --rooms (\S+) &", MANUAL)
        }


@pytest.fixture(scope="module")
def site(folder, replicas):
    with running_nginx(folder, *replicas.values()) as url:
        yield url


def test_two_replicas_under_a_prefix_give_the_results_of_one_server(site, replicas, folder):
    experiment = EXPERIMENT
    for _ in range(10):
        experiment = step(site, experiment, 7)
    assert experiment == step(replicas["D"], EXPERIMENT, 70)
    assert len(set((folder / "access.log").read_text().split())) == 2

    with urlopen(site) as page:
        assert page.url == f"{site}/"
        files = re.findall(r'(?:src|href)="([^"]*static/[^"]+)"', page.read().decode())
    assert files
    for file in files:
        with urlopen(urljoin(f"{site}/", file)) as response:
            assert response.url.startswith(f"{site}/static/")


def test_each_room_goes_to_the_one_replica_that_keeps_it(site, replicas):
    with httpx2.Client(base_url=site, trust_env=False) as client, ThreadPoolExecutor() as threads:
        rooms = [Room(client) for _ in range(4)]
        assert {room.code[0] for room in rooms} == {"D", "F"}
        for room in rooms:
            for letter, url in replicas.items():
                found = httpx2.get(url + room.path, trust_env=False).is_success
                assert found == (letter == room.code[0])

            room.path = f"/api/rooms/ {room.code[:3].lower()}-{room.code[3:]}"
            tag = room.get().headers["etag"]
            assert room.poll(tag, wait=0.01).status_code == 304
            held = threads.submit(room.poll, tag)
            room.put(CHOICE)
            assert held.result().json()["question"] == CHOICE
            for voter in "abc":
                room.answer(voter, choice=1)
            assert room.tally()["counts"] == [0, 3, 0]
            assert room.end().status_code == 204
        assert client.get("/api/rooms/XWVTRP").json()["code"] == "not_found"
