"""The lessons: their list, their slides and images, and the checking of their tasks."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from backprop_lab.engine import ExperimentError
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.experiment.schema import Index, Name
from backprop_lab.engine.native.toolchain import IN_BROWSER
from backprop_lab.engine.results import Result

from ..lessons.copying import slide_text
from ..lessons.crowd import Crowd, work_out
from ..lessons.crowd_questions import MOST_WEIGHTS
from ..lessons.fields import Click
from ..lessons.library import BUILT_IN, STAGED, Fault, entries, entry_for
from ..lessons.prose import Node, title_nodes
from ..lessons.rehearsal import Clock
from ..lessons.slides import Lesson, Slide
from ..lessons.tasks import Verdict, judge
from .bodies import Body, ExperimentBody
from .refusals import NotFound

TASK_SECONDS = limits.BUDGET_MS / 1000 * (20 if IN_BROWSER else 1)
"""A phone is slower than a server, and keeps nobody else waiting."""
MOST_ANSWERS = 2_000
CROWD_SECONDS = 2 * TASK_SECONDS


class Listed(Result):
    slug: str
    title: str
    heading: list[Node]
    """The title, with its TeX apart."""
    slides: int
    summary: str
    lecture: str
    tasks: int


class Formula(Result):
    file: str
    line: int
    tex: str


class TaskAnswer(ExperimentBody):
    slug: Name
    slide: Index
    """From 0."""


class ClassAnswers(Body):
    slug: Name
    slide: Index
    """From 0."""
    answers: list[Annotated[list[float], Field(max_length=MOST_WEIGHTS)]] = Field(
        max_length=MOST_ANSWERS
    )
    """Each is a network's flat weights, a starting point, or one rate."""


class SlideRequest(ExperimentBody):
    place: Click | None = None
    """How far the pattern under way has got, as a `jump`."""


class SlideText(Result):
    text: str


def listing() -> list[Listed]:
    """The lessons that can be opened, in order."""
    return [
        Listed(
            slug=entry.slug,
            heading=title_nodes(written.heading.title),
            slides=len(written.slides),
            tasks=sum(slide.fields.task is not None for slide in written.slides),
            **written.heading.model_dump(include={"title", "summary", "lecture"}),
        )
        for entry in entries()
        if entry.opens() and (written := entry.written)
    ]


def faults() -> list[Fault]:
    """What is wrong in the lesson files, with file and line."""
    return [fault for entry in entries() for fault in entry.faults]


def formulas() -> list[Formula]:
    """The TeX in the lecturer's own files. The page checks it, since only the page has KaTeX."""
    return [
        Formula(file=entry.path.name, line=line, tex=tex)
        for entry in entries()
        if entry.written and entry.path.parent != BUILT_IN
        for line, tex in entry.written.formulas()
    ]


def lesson(slug: str) -> Lesson:
    """Every slide, with its numbers worked out."""
    return _opened(slug)


def image_path(slug: str, name: str) -> Path:
    entry = entry_for(slug)
    if not entry or not (path := entry.image(name)):
        raise NotFound("", "This lesson shows no image of that name.")
    return path


def check_task(body: TaskAnswer) -> Verdict:
    """Whether an experiment solves a slide's task, and the rows that it gets wrong."""
    slide = _slide(body.slug, body.slide)
    if not slide or not slide.task or not slide.experiment:
        raise NotFound("", "This slide has no task. Reload the lesson.")
    return judge(slide.task, slide.experiment, body.experiment, Clock(TASK_SECONDS))


def work_out_answers(body: ClassAnswers) -> Crowd:
    """Every answer's verdict and lines, or its path, where a slide asks for a network or a ball."""
    slide = _slide(body.slug, body.slide)
    if not slide or not slide.question or not slide.question.crowd:
        raise NotFound("", "This slide asks for no network, start or rate. Reload the lesson.")
    return work_out(slide, slide.question.crowd, body.answers, Clock(CROWD_SECONDS))


def write_slide(body: SlideRequest) -> SlideText:
    """An experiment and its view as a slide of a lesson file."""
    return SlideText(text=slide_text(body.experiment, body.place))


def _slide(slug: str, index: int) -> Slide | None:
    slides = _opened(slug).slides
    return slides[index] if index < len(slides) else None


def _opened(slug: str) -> Lesson:
    if staged := {path.stem: path for path in STAGED.glob("*.json")}.get(slug):
        return Lesson.model_validate_json(staged.read_bytes())
    entry = entry_for(slug)
    if not entry:
        raise NotFound("", "There is no lesson of that name: /api/lessons lists them.")
    if not (found := entry.lesson()):
        raise ExperimentError("", str(entry.faults[0]), "faulty_lesson")
    return found
