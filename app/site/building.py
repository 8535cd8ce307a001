"""Writes the site.

Every file but the pages and offline.js has a name that changes with its content. So a page of one
build can never get a file of another, whatever a browser or a proxy has kept.
"""

import json
import os
import re
import subprocess
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from backprop_lab.engine import warm_up

from ..lessons.library import STAGED, entries
from . import tools
from .pages import write_pages
from .python import Files, files_in, pack_python
from .stored import stored_replies
from .tools import SiteError

LISTING = ".backprop-lab-site"
"""Lists what a build wrote, so that the next one removes that and nothing else."""


def build_site(folder: Path) -> None:
    """Raises SiteError."""
    tools.check_tools()
    try:
        earlier = _earlier_files(folder)
        _write(folder, _make_files(), earlier)
    except subprocess.CalledProcessError as error:
        said = error.stderr.strip().splitlines()[-8:]
        raise SiteError("\n".join([f"{Path(error.cmd[0]).name} failed:", *said])) from None
    except OSError as error:
        raise SiteError(f"Cannot use {error.filename}: {error.strerror}.") from None


def _make_files() -> Files:
    print("Working out the lessons...", flush=True)
    warm_up()
    lessons = {entry.slug: entry.lesson() for entry in entries()}
    if any(entry.faults for entry in entries()):
        raise SiteError("Fix these faults in the lessons, and build again.")
    own = files_in(Path(import_module("backprop_lab.static").__path__[0]))
    static = {path: own[path] for path in own if not path.endswith((".py", ".pyc", ".d.ts"))}
    static |= stored_replies()

    staged = {
        f"app/lessons/{STAGED.name}/{slug}.json": json.dumps(
            json.loads(static[f"api/lessons/{slug}.json"])["reply"]
        ).encode()
        for slug, lesson in lessons.items()
        if lesson and any(s.task or (s.question and s.question.crowd) for s in lesson.slides)
    }
    python, manifest = pack_python(staged)
    manifest["stored"] = re.findall(r"(?m)^api/(.+)\.json$", "\n".join(static))
    static["site.json"] = json.dumps(manifest).encode()

    folder = f"static-{tools.digest(*(path.encode() + static[path] for path in static))}"
    files = python | {f"{folder}/{path}": content for path, content in static.items()}
    files |= write_pages(static, folder, lessons)
    build = json.dumps(
        {"folder": folder, "files": list(files), "digest": tools.digest(*files.values())}
    )
    script = Path(__file__).with_name("offline.js").read_bytes()
    # Without .nojekyll, GitHub Pages would treat a branch's files as the source of a blog.
    return files | {"offline.js": f"const BUILD = {build};\n".encode() + script, ".nojekyll": b""}


def _earlier_files(folder: Path) -> set[str]:
    if (folder / LISTING).exists():
        listed = set((folder / LISTING).read_text("utf-8").splitlines())
        return listed & {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    # A repository made for the site may come with these.
    if any(path.name != "CNAME" for path in folder.glob("[!.]*")):
        raise SiteError(
            f"{folder} holds files, and they are not a site. Name a new or empty folder."
        )
    return set()


def _write(folder: Path, files: Files, earlier: set[str]) -> None:
    """The folder may be in use: pages come after what they need, and old files go last."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LISTING).write_text("\n".join(sorted(earlier | set(files))), "utf-8")
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for path in earlier - set(files):
        (folder / path).unlink()
        with suppress(OSError):  # It stops at the first folder that is not empty.
            os.removedirs((folder / path).parent)
    (folder / LISTING).write_text("\n".join(sorted(files)), "utf-8")
