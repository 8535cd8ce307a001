import json
import os
import signal
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from backprop_lab.app import cli
from backprop_lab.app.cli import main
from backprop_lab.app.web.classroom import local_addresses
from tests.support.samples import WORKED_EXAMPLE
from tests.support.server import PROGRAM, server_process


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"^Port {port} is in use.*--port.*$"):
            main(["--port", str(port)])


@pytest.mark.parametrize(
    "arguments",
    [
        ["--port", "70000"],
        ["--workers", "0"],
        ["--lessons", "no/such/folder"],
        ["--rooms", "."],
        ["--room-letter", "A"],
        ["--classroom-url", "192.168.1.20:8000"],
        ["--public-url", "example.edu/lab"],
    ],
)
def test_a_bad_option_is_named(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert f"error: {arguments[0]} must" in capsys.readouterr().err


def test_a_container_asks_for_the_rooms_address(monkeypatch):
    monkeypatch.setenv("BACKPROP_LAB_IN_CONTAINER", "1")
    with pytest.raises(SystemExit, match="--classroom-url"):
        main(["--classroom", "--host", "127.0.0.1", "--port", "0"])


def test_windows_gets_one_worker(monkeypatch):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32"))
    assert cli._usable_workers(4) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
def test_a_room_fits_where_few_files_may_be_open():
    cli._allow_many_connections()  # The test's own ends of the connections need room too.
    program = ["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *PROGRAM]
    room = ("--host", "127.0.0.1", "--classroom-url", "http://lab.example:8000")
    with server_process(*room, program=program) as (url, _), ExitStack() as stack:
        host = urlsplit(url).netloc
        for _ in range(60 * 6):
            connection = stack.enter_context(closing(HTTPConnection(host, timeout=30)))
            connection.request("GET", "/api/address")
            assert json.load(connection.getresponse()) == {"classroom_url": f"{room[-1]}/"}


def test_the_rooms_network_comes_before_virtual_ones(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "unplugged": "10.0.0.7",
        "Wi-Fi": "192.168.1.20",
    }
    links = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: links)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    assert local_addresses() == ["192.168.1.20", "172.17.0.1", "10.8.0.2"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize(("stop", "workers"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2")])
def test_a_classroom_server_stops_on_a_signal_while_training(stop, workers):
    arguments = ("--classroom", "--host", "127.0.0.1", "--workers", workers)
    with server_process(*arguments) as (url, process):
        connection = HTTPConnection(urlsplit(url).netloc)
        body = json.dumps({"experiment": WORKED_EXAMPLE, "count": 10**9})
        connection.request("POST", "/api/epoch", body)
        with urlopen(f"{url}/api/address") as response:
            assert json.load(response) == {"classroom_url": f"{url}/"}
        process.send_signal(stop)
        assert process.wait(60) == 0
        connection.close()
        with pytest.raises(ConnectionRefusedError):
            connection.connect()
