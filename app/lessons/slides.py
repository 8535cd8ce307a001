"""A lesson as the page gets it: every slide worked out by the engine."""

from typing import Any, Literal

from backprop_lab.engine import Experiment
from backprop_lab.engine.comparing import Comparison
from backprop_lab.engine.experiment.schema import Weight
from backprop_lab.engine.graph import Setup
from backprop_lab.engine.practice import Mistake
from backprop_lab.engine.results import History, Result, Vector

from .fields import Click, Task, Wanted
from .prose import Image, Node


class Value(Result):
    """What fills a placeholder: one number, a list of them, or words."""

    value: float | list[float] | str
    style: Literal["short", "fixed", "percent"] = "short"
    decimals: int | None = None
    is_delta: bool | None = None
    """True for a δ, given as −∂E/∂u. The page writes it with the sign that the diagram uses."""


class Section(Result):
    name: str
    nodes: list[Node]


class Plotted(Result):
    title: str
    nets: Vector
    outputs: Vector
    derivatives: Vector | None = None


class PlannedClick(Result):
    click: Click
    epochs: int
    """How many it finishes when nothing has been changed. This sets the pace of `play`."""
    finishes_pattern: bool | None = None
    """True when the pattern under way must be finished before the `change` is made."""


class KnownMistake(Result):
    """What a δ comes to with one mistake in its working."""

    mistake: Mistake
    value: float
    within: float


class CrowdQuestion(Result):
    """A question whose answers the engine works out."""

    wants: Wanted
    inputs: tuple[int, int] | None = None
    """The map's two inputs, if it is shown."""
    axes: tuple[Weight, ...] = ()
    """The weights under the balls."""
    ranges: tuple[tuple[float, float], ...] = ()
    epochs: int = 0
    """For how long the balls roll."""
    target: float = 0
    """The error at which one has arrived."""


class SlideQuestion(Result):
    """What a slide asks the class."""

    takes: Literal["choice", "number", "weights"]
    choices: list[list[Node]] | None = None
    right: list[int] | None = None
    """The right choices. An opinion poll has none."""
    truth: Value | None = None
    """The right number."""
    within: float | None = None
    """How far from it a number may be, and still be right."""
    mistakes: list[KnownMistake] | None = None
    weights: int | None = None
    """How many numbers an answer has."""
    crowd: CrowdQuestion | None = None


class Slide(Result):
    title: str
    heading: list[Node]
    """The title, with its TeX apart."""
    sections: list[Section]
    notes: list[Node]
    """For the speaker."""
    values: dict[str, Value]
    """By the number in each placeholder's mark."""
    show: list[str]
    image: Image | None = None
    functions: list[Plotted]
    experiment: Experiment | None = None
    """Where the slide starts, with its view."""
    history: History | None = None
    place: Click | None = None
    """How far the pattern under way has got."""
    comparison: Comparison | None = None
    graph: Setup | None = None
    """Where the slide's graph starts. `place` says how far its passes have got."""
    epoch: int = 0
    """Where compared runs start."""
    clicks: list[PlannedClick]
    controls: list[str]
    notation: dict[str, Any]
    task: Task | None = None
    question: SlideQuestion | None = None
    optional: bool = False


class Lesson(Result):
    slug: str
    title: str
    heading: list[Node]
    slides: list[Slide]
