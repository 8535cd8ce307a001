"""Settings that travel through the environment, from the command or from the Docker image."""

import os
from pathlib import Path

WORKERS = "BACKPROP_LAB_WORKERS"
CLASSROOM_URL = "BACKPROP_LAB_CLASSROOM_URL"
PUBLIC_URL = "BACKPROP_LAB_PUBLIC_URL"
LESSONS = "BACKPROP_LAB_LESSONS"
ROOMS = "BACKPROP_LAB_ROOMS"
ROOM_LETTER = "BACKPROP_LAB_ROOM_LETTER"
IN_CONTAINER = "BACKPROP_LAB_IN_CONTAINER"


def workers() -> int:
    return int(os.environ.get(WORKERS, "1"))


def classroom_url() -> str | None:
    return os.environ.get(CLASSROOM_URL) or None


def public_url() -> str | None:
    return os.environ.get(PUBLIC_URL) or None


def in_container() -> bool:
    return IN_CONTAINER in os.environ


def lessons_folder() -> Path | None:
    folder = os.environ.get(LESSONS)
    return Path(folder) if folder else None


def rooms_file() -> Path:
    import platformdirs  # The static site has these settings too, but no such library.

    default = platformdirs.user_state_path("backprop-lab") / "rooms.sqlite"
    return Path(os.environ.get(ROOMS) or default)


def room_letter() -> str:
    return os.environ.get(ROOM_LETTER, "")
