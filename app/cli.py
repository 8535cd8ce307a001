"""The `backprop-lab` command."""

import argparse
import contextlib
import errno
import gc
import os
import re
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from importlib import import_module
from pathlib import Path

from . import settings
from .rooms.codes import LETTERS

OPEN_FILES = 10_240
"""The most that every macOS allows."""

_URL = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?")
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that mean "every network", and how this computer reaches itself on each."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["site"]:
        _build_site(arguments[1:])
    elif arguments[:1] == ["grade"]:
        gc.disable()  # As in `_serve`.
        from . import grading

        gc.freeze()
        gc.enable()
        grading.main(arguments[1:])
    else:
        _run_server(_parse(arguments))


def _build_site(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="backprop-lab site", description="Write the Lab as files that need no server."
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or an earlier site")
    options = _parse_with_lessons(parser, arguments)
    # A site is an address of its own, whatever this computer's server is told.
    for name in (settings.CLASSROOM_URL, settings.PUBLIC_URL):
        os.environ.pop(name, None)

    from .site.building import build_site
    from .site.tools import SiteError

    try:
        build_site(options.folder)
    except SiteError as error:
        sys.exit(str(error))
    print(f"The site is in {options.folder}. Put it on GitHub Pages or any file server.")


def _parse_with_lessons(
    parser: argparse.ArgumentParser, arguments: list[str]
) -> argparse.Namespace:
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="a folder of your own lessons")
    options = parser.parse_args(arguments)
    if options.lessons:
        if not options.lessons.is_dir():
            parser.error(f"--lessons must name a folder, and {options.lessons} is not one")
        os.environ[settings.LESSONS] = str(options.lessons.resolve())
    return options


def _run_server(options: argparse.Namespace) -> None:
    host = options.host or ("0.0.0.0" if options.classroom else "127.0.0.1")
    port = _free_port(host, options.port)
    class_urls = _class_urls(host, port, options.classroom_url) if options.classroom else []
    workers = _usable_workers(options.workers)
    _allow_many_connections()

    os.environ[settings.WORKERS] = str(workers)
    if class_urls:
        os.environ[settings.CLASSROOM_URL] = class_urls[0]
    if options.public_url:
        os.environ[settings.PUBLIC_URL] = options.public_url.rstrip("/") + "/"
    if options.rooms:
        os.environ[settings.ROOMS] = str(options.rooms.resolve())
    os.environ[settings.ROOM_LETTER] = options.room_letter or ""
    # The matrices are small, and the cores are for serving the class. numpy reads these on import.
    for library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ[f"{library}_THREADS"] = "1"

    announcement = (_LOOPBACK_OF.get(host, host), port, class_urls, not options.no_browser)
    threading.Thread(target=_announce, args=announcement, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        _serve(host, port, workers)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="backprop-lab",
        description="Watch a neural network learn, number by number.",
        epilog="backprop-lab site DIR writes the Lab as files that need no server. "
        "backprop-lab grade HOMEWORK PATH... grades homework.",
    )
    add = parser.add_argument
    add("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    add("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    add("--workers", type=int, default=1, help="processes; for a class, one a core (default: 1)")
    add("--no-browser", action="store_true", help="do not open the browser")
    add("--classroom", action="store_true", help="let the local network in, and show a QR code")
    add("--classroom-url", metavar="URL", help="the same, with the address that the class must use")
    add("--public-url", metavar="URL", help="a site that links and QR codes should point at")
    add("--rooms", type=Path, metavar="FILE", help="where to keep rooms (default: a private file)")
    add("--room-letter", metavar="LETTER", help="for a replica: what its rooms' codes start with")
    options = _parse_with_lessons(parser, arguments)
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if options.workers < 1:
        parser.error("--workers must be at least 1")
    if options.classroom_url is not None:
        options.classroom = True
        if not _URL.fullmatch(options.classroom_url):
            parser.error("--classroom-url must be an address such as http://192.168.1.20:8000")
    if options.public_url is not None and not _URL.fullmatch(options.public_url):
        parser.error("--public-url must be an address such as https://example.edu/backprop-lab")
    if options.rooms and options.rooms.is_dir():
        parser.error(f"--rooms must name a file, such as {options.rooms / 'rooms.sqlite'}")
    if options.room_letter not in (None, *LETTERS):
        parser.error(f"--room-letter must be one of {', '.join(LETTERS)}")
    return options


def _free_port(host: str, port: int) -> int:
    """Try the port now, so that nobody waits for the engine only to hear that it is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is in use, perhaps by another Backprop Lab: "
                f"stop that, or add --port {port % 65535 + 1}."
            )
        sys.exit(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        )


def _usable_workers(wanted: int) -> int:
    # Several workers there wait on their sockets with select(), which dies past 512 of them.
    if sys.platform == "win32" and wanted > 1:
        print("On Windows the Lab uses one worker, which trains on several cores.")
        return 1
    return wanted


def _allow_many_connections() -> None:
    """Each connection is an open file. A browser opens six, and macOS starts with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _class_urls(host: str, port: int, given: str | None) -> list[str]:
    if given:
        return [given.rstrip("/") + "/"]
    if settings.in_container():
        sys.exit(
            "A container cannot see the address at which the class reaches it. In place of "
            "--classroom, give this computer's: --classroom-url http://192.168.1.20:8000"
        )

    from .web.classroom import local_addresses

    addresses = local_addresses() if host in _LOOPBACK_OF else [host]
    if not addresses:
        sys.exit("This computer is on no network: join the class's, or leave out --classroom.")
    return [_url(address, port) for address in addresses]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _announce(host: str, port: int, class_urls: list[str], open_browser: bool) -> None:
    """Wait until the server answers, then say where it is."""
    while True:
        with contextlib.suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.03)
    if class_urls:
        import segno

        print(f"Anyone on the local network can open it. The address: {class_urls[0]}")
        # Half blocks make a smaller code, but only a Unicode terminal has them.
        segno.make_qr(class_urls[0]).terminal(
            compact=sys.stdout.encoding.lower() == "utf-8", border=2
        )
        if class_urls[1:]:
            print(f"If the class cannot reach that, try {' or '.join(class_urls[1:])}")
    print(f"Backprop Lab is ready at {_url(host, port)} (Ctrl-C stops it)", flush=True)
    if open_browser:
        webbrowser.open(_url(host, port))


def _compile_apart() -> None:
    """Compiling leaves 120 MB that cannot be freed, so another process fills an empty cache."""
    from backprop_lab.engine.native.jit import CACHE_FOLDER

    if CACHE_FOLDER and not any(CACHE_FOLDER.rglob("*.nbc")):
        code = "from backprop_lab.engine import warm_up; warm_up()"
        # If it fails, the server's own compiling says why.
        subprocess.run([sys.executable, "-P", "-c", code], stderr=subprocess.DEVNULL, check=False)


def _serve(host: str, port: int, workers: int) -> None:
    print("Loading the engine. The first start compiles it, which takes longer...", flush=True)
    # Importing makes many objects and no garbage, so looking for some would only slow the start.
    gc.disable()
    import uvicorn

    from backprop_lab.engine import warm_up

    if workers == 1:
        import_module("backprop_lab.app.main")
    gc.freeze()
    gc.enable()

    # Compiled here once, and not by each worker.
    _compile_apart()
    warm_up()
    uvicorn.run(
        "backprop_lab.app.main:app",
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_keep_alive=75,  # Longer than a proxy's own, so that the proxy hangs up first.
        timeout_graceful_shutdown=2,
        timeout_worker_healthcheck=30,  # On a crowded laptop a worker may be slow, but not hung.
    )


if __name__ == "__main__":
    main()
