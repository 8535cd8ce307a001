import os
from pathlib import Path

import pytest

from tests.support.server import running_server
from tests.support.site import build_site

# Compiled code does not check its indices unless told to, before Numba is imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="build a static site, and test that")
    parser.addoption("--built", type=Path, metavar="DIR", help="with --site: use this site")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        only, also = map(item.get_closest_marker, ("only_site", "also_site"))
        return only or also if config.option.site else not only

    items[:] = filter(is_wanted, items)


def pytest_xdist_auto_num_workers(config):
    """The whole suite uses every core. Named files run in this process, where a debugger works."""
    whole = config.args_source == config.ArgsSource.TESTPATHS and not config.option.site
    return None if whole else 0


@pytest.fixture(scope="session", autouse=True)
def _temporary_rooms(tmp_path_factory):
    """No test touches the user's own rooms."""
    os.environ["BACKPROP_LAB_ROOMS"] = str(tmp_path_factory.mktemp("rooms") / "rooms.sqlite")


@pytest.fixture(scope="session")
def site(pytestconfig, tmp_path_factory):
    """The folder of a static site."""
    if pytestconfig.option.built:
        return pytestconfig.option.built.resolve()
    build_site(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def client():
    """The application, called without a socket."""
    from fastapi.testclient import TestClient

    from backprop_lab.app.main import app

    with TestClient(app) as client:
        yield client


@pytest.fixture(scope="session")
def server():
    """The URL of a real server, with no final slash."""
    with running_server() as url:
        yield url
