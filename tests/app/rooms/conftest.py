import pytest

from backprop_lab.app import settings
from backprop_lab.app.web.rooms import keeper
from tests.support.rooms import Room


@pytest.fixture
def file(tmp_path, monkeypatch, client):
    """Gives the application an empty place for its rooms."""
    path = tmp_path / "private" / "rooms.sqlite"
    monkeypatch.setenv(settings.ROOMS, str(path))
    keeper.cache_clear()
    yield path
    keeper.cache_clear()


@pytest.fixture
def room(client, file):
    return Room(client)
