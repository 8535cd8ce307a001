"""The fields of a lesson file's YAML blocks. docs/lesson-files.md explains each."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from backprop_lab.engine.comparing.models import Changes
from backprop_lab.engine.experiment.display import Notation, Slug
from backprop_lab.engine.experiment.plain_json import PlainJson
from backprop_lab.engine.experiment.schema import Activation, Index, Name, Part, Rows, Weight
from backprop_lab.engine.surface.models import Value

MOST_EPOCHS = 1_000_000

Phase = Literal["input", "forward", "error", "backward", "update"]
GraphPhase = Literal["check"]
"""Only a graph has it."""
Wanted = Literal["network", "start", "rate"]
Epochs = Annotated[int, Field(ge=1, le=MOST_EPOCHS)]
Expression = Annotated[str, Field(max_length=400)]
Settings = dict[Slug, dict[Slug, PlainJson]]
Shown = Literal[
    "diagram", "arithmetic", "image", "pattern", "map", "error", "patterns", "confusion", "hidden",
    "deltas", "activation", "picture", "try", "slice", "surface", "vectors", "bound", "terms",
    "nudge", "algorithm", "warp", "mistakes",
]  # fmt: skip
Control = Literal[
    "weights", "data", "network", "rule", "rate", "momentum", "notes", "panel-options", "reset",
    "step", "epoch", "play", "speed", "timeline",
]  # fmt: skip
_ANY: tuple[str, ...] = ()
PANEL_SETTINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "map": {"axes": _ANY, "hard": _ANY, "wide": _ANY, "output": _ANY},
    "error": {"measure": ("error", "rms", "sum_squares", "accuracy"), "log": _ANY},
    "patterns": {"hidden": _ANY, "errors": _ANY},
    "confusion": {"set": ("test", "training")},
    "hidden": {"layer": _ANY, "units": _ANY},
    "deltas": {"log": _ANY},
    "activation": {"layer": _ANY},
    "picture": {"drawn": _ANY, "meant": _ANY},
    "try": {"inputs": _ANY, "meant": _ANY},
    "terms": {"added": _ANY},
    "nudge": {"weight": _ANY, "by": _ANY},
    "warp": {"stage": _ANY, "units": _ANY},
    "slice": {"weight": _ANY},
    "surface": {
        "weights": _ANY, "plane": ("weights", "principal"), "view": ("contours", "3d"),
        "turn": _ANY, "tilt": _ANY,
    },
}  # fmt: skip
"""Each panel's settings, with their choices where those are words."""
_ACTIONS = ("moments", "jump", "patterns", "epochs", "play", "change", "focus", "settings")


class Heading(Part):
    """The block at the top of the file."""

    version: Literal[1]
    title: Name
    summary: Name = ""
    lecture: Name = "Your lessons"
    notation: Notation = Notation()


class Click(Part):
    """What the clicker does. Exactly one of the first eight fields is given."""

    moments: Phase | GraphPhase | None = None
    """A click for each moment, to the end of this phase."""
    jump: Phase | GraphPhase | None = None
    """One click, to the end of this phase."""
    patterns: int | None = Field(None, ge=1, le=1_000)
    """One click presents this many patterns."""
    epochs: Epochs | None = None
    play: Epochs | None = None
    """Like `epochs`, at a pace that the eye can follow."""
    change: Changes | None = None
    focus: Weight | None = None
    settings: Settings | None = None
    """Changes these of the panels' settings."""
    layer: Index | None = None
    """With `moments` or `jump`: stop when the phase has dealt with this layer."""
    seconds: float = Field(4, gt=0, le=120)
    times: int = Field(1, ge=1, le=100)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(getattr(self, action) is not None for action in _ACTIONS) != 1:
            raise ValueError(f"Give exactly one of: {', '.join(_ACTIONS)}.")
        if self.layer is not None and (self.moments or self.jump) in (None, "input", "error"):
            raise ValueError("`layer` goes with the phases forward, backward and update.")
        return self


class Function(Part):
    """An activation function to plot."""

    activation: Activation
    slope: float = Field(1, gt=0, le=1e6)
    title: Name = ""
    derivative: bool = False


class Task(Part):
    solution: Changes
    goal: Expression | None = None
    """Left out: every row must be right."""
    epochs: int = Field(0, ge=0, le=MOST_EPOCHS)
    """How long an answer is trained, from its starting weights, before it is judged."""
    hint: Name = ""


class Ask(Part):
    """What a slide asks for, where that is not one of its `### Choices`."""

    number: Expression | None = Field(None, coerce_numbers_to_str=True)
    """Its value is the truth."""
    within: float | None = Field(None, ge=0)
    """How far from the truth a number may be, and still be right."""
    wants: Wanted | None = Field(None, alias="for")
    ranges: list[tuple[Value, Value]] | None = Field(None, max_length=2)
    """Of the weights under the balls. Left out, they are fitted."""
    target: float = Field(0.01, ge=0)
    """The error at which a ball has arrived."""

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if self.number is None and self.within is not None:
            raise ValueError("`within` goes with `number`. Add that, or leave this out.")
        if self.number is not None and self.wants:
            raise ValueError("A slide asks one question. Remove either `number` or `for`.")
        return self


class SlideFields(Part):
    experiment: PlainJson = None
    """An example's name, or a document. Left out: as the slide before leaves it."""
    changes: Changes = Field(default_factory=dict)
    compare: PlainJson = None
    graph: PlainJson = None
    """An example's name, or a formula with its values."""
    functions: list[Function] = Field([], max_length=4)
    start: list[Click] = Field([], max_length=20)
    clicks: list[Click] = Field([], max_length=40)
    show: list[Shown] | None = Field(None, max_length=3)
    settings: Settings = Field(default_factory=dict)
    units: Literal["numbers", "maps"] = "numbers"
    controls: list[Control] = Field(["weights"], max_length=20)
    notation: Notation = Notation()
    task: Task | None = None
    ask: Ask = Ask()
    optional: bool = False
    """In Present, the clicker passes it."""
    probes: Rows = Field([], max_length=100)
    """Rows of inputs that are not in the data, whose outputs the text may ask for."""
    claims: list[Expression] = Field([], max_length=40)


def misspelt_settings(fields: SlideFields) -> Iterator[tuple[str, str]]:
    """The path of each setting that the page would pass over, and what to tell the lecturer."""
    yield from _misspelt(fields.settings, "settings")
    for index, click in enumerate(fields.clicks):
        yield from _misspelt(click.settings or {}, f"clicks.{index}.settings")


def _misspelt(panels: Settings, place: str) -> Iterator[tuple[str, str]]:
    for panel, settings in panels.items():
        path = f"{place}.{panel}"
        if not (known := PANEL_SETTINGS.get(panel)):
            yield path, f"Only these panels have settings: {', '.join(PANEL_SETTINGS)}."
            continue
        for name, value in settings.items():
            if name not in known:
                yield f"{path}.{name}", f"There is no such setting. Use: {', '.join(known)}."
            elif known[name] and value not in known[name]:
                yield f"{path}.{name}", f"Use one of: {', '.join(known[name])}."


def given(notation: Notation) -> dict[str, Any]:
    """Only the settings that the file names; the reader keeps their own for the rest."""
    return notation.model_dump(exclude_unset=True)
