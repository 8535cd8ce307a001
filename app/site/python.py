"""Packs the Python that the browser runs: Pyodide, the libraries and our own code.

Starting must be quick, so modules go as bytecode, and those that a step does not import go in
archives that are fetched when they are needed.
"""

import io
import json
import re
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from backprop_lab import app, engine

from . import tools

Files = dict[str, bytes]
"""By their paths."""

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NOT_FOR_BROWSERS = re.compile(
    r"/tests/|linux-gnu\.so$|\.(pyi|pxd|pyx|h|a|typed)$|\.(dist-info|data)/"
    r"|^numpy/(f2py|_pyinstaller|_core/include|_core/lib|random/_examples)/"
)
_FETCHED_WHEN_CHOSEN = "backprop_lab.engine.data.presets.mnist"
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)[^/]*$")
_PYODIDE_LICENCE = (
    f"===== Pyodide {tools.PYODIDE} =====\n\nMozilla Public License 2.0. It holds CPython, under "
    "the Python Software Foundation License.\nSource and licences: https://pyodide.org\n"
)


def pack_python(own_files: Mapping[str, bytes]) -> tuple[Files, dict[str, Any]]:
    """The files, each named after its content, and the manifest by which the worker finds them.
    `own_files` are put in our package, by their paths in it."""
    with tempfile.TemporaryDirectory() as scratch:
        standard, packages = Path(scratch, "standard"), Path(scratch, "packages")
        shutil.unpack_archive(tools.pyodide() / "python_stdlib.zip", standard)
        licences = _unpack_wheels(packages)
        _copy_own_code(packages / "backprop_lab", own_files)
        script = Path(__file__).with_name("rehearsal.mjs")
        tools.run("node", script, tools.pyodide(), scratch)
        imported = json.loads(Path(scratch, "imported.json").read_bytes())
        archives = _share_out(files_in(standard), files_in(packages), set(imported))

    folder = f"python/pyodide-{tools.PYODIDE}/"
    files = {folder + name: (tools.pyodide() / name).read_bytes() for name in _PYODIDE_FILES}
    files[f"python/licences-{tools.digest(licences)}.txt"] = licences
    paths = {}
    for name, members in archives.items():
        content = _zipped(members)
        paths[name] = f"python/{name}-{tools.digest(content)}.zip"
        files[paths[name]] = content
    lock = json.loads((tools.pyodide() / "pyodide-lock.json").read_bytes())
    return files, {
        "pyodide": folder,
        "lock": {"info": lock["info"], "packages": {}},
        "standard": paths.pop("standard"),
        "first": [paths.pop("libraries"), paths.pop("backprop_lab")],
        "later": {path: _modules_in(archives[name]) for name, path in paths.items()},
    }


def _unpack_wheels(packages: Path) -> bytes:
    """Gives their licences."""
    licences = [_PYODIDE_LICENCE.encode()]
    for path in sorted(tools.wheels().iterdir()):
        with zipfile.ZipFile(path) as wheel:
            names = wheel.namelist()
            wheel.extractall(
                packages, [name for name in names if not _NOT_FOR_BROWSERS.search(name)]
            )
            for name in filter(_LICENCE.search, names):
                licences.append(f"===== {name} =====\n\n".encode() + wheel.read(name))
    return b"\n".join(licences)


def _copy_own_code(package: Path, own_files: Mapping[str, bytes]) -> None:
    left_out = shutil.ignore_patterns("__pycache__", "web", "rooms", "built_in")
    for part in (app, engine):
        folder = Path(part.__path__[0])
        shutil.copytree(folder, package / folder.name, ignore=left_out)
    shutil.copytree(tools.loops(), package / "engine/native", dirs_exist_ok=True)
    for path, content in own_files.items():
        (package / path).parent.mkdir(exist_ok=True)
        (package / path).write_bytes(content)


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _module_of(path: str) -> str:
    """The module that a file is, or else the package that it belongs to."""
    *folders, name = path.split("/")
    is_module = name.endswith((".py", ".pyc", ".so")) and not name.startswith("__init__.")
    return ".".join([*folders, name.split(".")[0]] if is_module else folders)


def _modules_in(paths: Iterable[str]) -> list[str]:
    return sorted(set(map(_module_of, paths)))


def _share_out(standard: Files, packages: Files, first: set[str]) -> dict[str, Files]:
    """The archives, by name. `first` are the modules that a step imports."""
    archives: dict[str, Files] = defaultdict(dict)
    for path, content in standard.items():
        # Pyodide reads this archive in place, so a package cannot be split between it and another.
        used = _module_of(path).split(".")[0] in first
        archives["standard" if used else "more-standard"][path] = content
    for path, content in packages.items():
        module = _module_of(path)
        top = module.split(".")[0]
        name = "libraries" if module in first and top != "backprop_lab" else top
        archives["mnist" if module == _FETCHED_WHEN_CHOSEN else name][path] = content
    return archives


def _zipped(files: Files) -> bytes:
    """With no dates in it, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()
