"""The server's address."""

from backprop_lab.engine.results import Result

from .. import settings


class Address(Result):
    classroom_url: str | None = None
    """Where the class reaches this server, when it was started with `--classroom`."""
    public_url: str | None = None
    """Where links and QR codes should point, when it was started with `--public-url`."""


def address() -> Address:
    return Address(classroom_url=settings.classroom_url(), public_url=settings.public_url())
