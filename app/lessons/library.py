"""The lessons on offer: the built-in ones, and those in the lecturer's own folder.

A file is read again when it changes, so a lecturer edits, reloads the page, and sees the result.
"""

import re
import sys
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock

from backprop_lab.engine.results import Result

from .. import settings
from .errors import LessonError
from .prose import IMAGE_NAME, Image
from .reading import MOST_BYTES, WrittenLesson, read_lesson
from .slides import Lesson
from .staging import stage

BUILT_IN = Path(__file__).parent / "built_in"
STAGED = Path(__file__).parent / "staged"
"""Only in a static site: the lessons whose answers the engine checks, as its build staged them."""
MOST_FILES = 200
MOST_FAULTS = 50
"""Of one file."""

_READING = Lock()
"""Requests that come together must get the same Entry, or each would run its slides."""


class Fault(Result):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}"


@dataclass
class Entry:
    slug: str
    path: Path
    written: WrittenLesson | None = None
    """None when the file could not be split into slides."""
    faults: list[Fault] = field(default_factory=list)
    _staged: bool = False
    _lesson: Lesson | None = None
    _staging: Lock = field(default_factory=Lock)

    def lesson(self) -> Lesson | None:
        """Runs the slides once, while any others who ask wait. None when a fault closes it."""
        with self._staging:
            if self.written and not self._staged:
                lesson, errors = stage(self.slug, self.written)
                missing = [
                    LessonError(image.line, f"Put {image.name} beside the lesson file.")
                    for image in self._images()
                    if not self.image(image.name)
                ]
                self.report(errors + missing)
                self._staged, self._lesson = True, None if missing else lesson
        return self._lesson

    def opens(self) -> bool:
        """A built-in lesson is taken on trust, and run only when it is asked for."""
        return bool(self.written if self.path.parent == BUILT_IN else self.lesson())

    def image(self, name: str) -> Path | None:
        """Only an image that a slide shows, and only from the lesson's own folder."""
        if all(image.name != name for image in self._images()):
            return None
        path = (self.path.parent / name).resolve()
        return path if path.is_relative_to(self.path.parent.resolve()) and path.is_file() else None

    def images(self) -> dict[str, Path]:
        return {each.name: path for each in self._images() if (path := self.image(each.name))}

    def _images(self) -> list[Image]:
        slides = self.written.slides if self.written else []
        return [image for slide in slides for image in slide.aside.images]

    def report(self, errors: list[LessonError]) -> None:
        first = sorted(errors, key=lambda error: error.line)[:MOST_FAULTS]
        self.faults = [Fault(file=self.path.name, line=e.line, message=e.message) for e in first]
        for fault in self.faults:
            print(f"Fault in the lesson {fault}", file=sys.stderr, flush=True)


def slug_of(path: Path) -> str:
    """A number at the front of the name sets the order, and is not part of the address."""
    words = re.findall(r"[^\W_]+", re.sub(r"^[0-9]+[-_. ]+(?=.)", "", path.stem).lower())
    return "-".join(words) or "lesson"


def entries(slug: str | None = None) -> list[Entry]:
    """In order. A lecturer's lesson takes the place of the built-in one with its slug."""
    found = {entry.slug: entry for entry in _entries_in(BUILT_IN, slug)}
    twins = []
    own = settings.lessons_folder()
    for entry in _entries_in(own, slug) if own else []:
        earlier = found.get(entry.slug)
        if earlier and earlier.path.parent == own:
            message = f"{earlier.path.name} has the address “{entry.slug}” too. Rename either."
            fault = Fault(file=entry.path.name, line=1, message=message)
            twins.append(Entry(entry.slug, entry.path, faults=[fault]))
        elif entry.lesson() or not earlier:
            found[entry.slug] = entry
        else:
            twins.append(entry)
    return [*found.values(), *twins]


def entry_for(slug: str) -> Entry | None:
    return next(iter(entries(slug)), None)


def _entries_in(folder: Path, slug: str | None) -> list[Entry]:
    def in_order(path: Path) -> list[str]:
        return [part.zfill(12) for part in re.split("([0-9]+)", path.name.lower())]

    files = sorted(folder.glob("*.[mM][dD]"), key=in_order)
    lessons = [f for f in files if f.is_file() and not re.match(r"\.|readme\.", f.name.lower())]
    # Putting an image in the folder may fix a lesson. An editor's swap file changes nothing.
    images = frozenset(path for path in folder.glob("*") if IMAGE_NAME.fullmatch(path.name))
    wanted = [path for path in lessons[:MOST_FILES] if slug in (None, slug_of(path))]
    return [_entry(path, images) for path in wanted]


def _entry(path: Path, images: frozenset[Path]) -> Entry:
    try:
        with _READING:
            return _read(path, path.stat().st_mtime_ns, images)
    except OSError as error:  # Not kept: a busy server may only have run out of open files.
        entry = Entry(slug_of(path), path)
        entry.report([LessonError(1, f"This file cannot be read: {error.strerror}.")])
        return entry


@lru_cache(maxsize=2 * MOST_FILES)
def _read(path: Path, *_version: object) -> Entry:
    entry = Entry(slug_of(path), path)
    try:
        with path.open("rb") as file:
            entry.written = read_lesson(file.read(MOST_BYTES + 1))
    except LessonError as error:
        entry.report([error])
    return entry
