"""What the lecturer and the phones send, and what they get back."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from backprop_lab.engine.experiment.display import Notation
from backprop_lab.engine.experiment.schema import Index
from backprop_lab.engine.results import Result

from ..service.bodies import Body
from . import limits

Id = Annotated[str, Field(min_length=1, max_length=200)]
Choice = Annotated[str, Field(max_length=limits.CHOICE_LETTERS)]


class Strict(Body):
    """Neither "1" nor true counts as 1."""

    model_config = ConfigDict(strict=True)


class RoomQuestion(Strict):
    """It asks for one of its `choices`, for a `number`, or for so many `weights`."""

    id: Id
    choices: list[Choice] | None = Field(None, min_length=1, max_length=limits.CHOICES)
    number: bool = False
    weights: int | None = Field(None, ge=1, le=limits.WEIGHTS)
    closed: bool = False

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if sum(map(bool, (self.choices, self.number, self.weights))) != 1:
            raise ValueError("Give exactly one of `choices`, `number` and `weights`.")
        return self

    @property
    def identity(self) -> str:
        """Answers are kept by this, so that other choices under the same id start afresh."""
        return self.model_dump_json(exclude={"closed"}, exclude_defaults=True)


class RoomScreen(Strict):
    """What the lecturer is showing."""

    # Replies always hold `slide`, so its null means something.
    model_config = ConfigDict(json_schema_extra={"required": ["slide"]})

    slide: Id | None = None
    press: Index = 0
    told: bool = False
    """Whether the slide has come to its end, so that phones skip what is left of its animation."""
    notation: Notation | None = None
    """Phones take it, since the sign of a δ and the count of presses depend on it."""
    question: RoomQuestion | None = None


class RoomAnswer(Strict):
    """It holds a `choice`, a `number` or `weights`, as its question asks."""

    voter: Id
    """Random, and made by the phone."""
    question: Id
    choice: Index | None = None
    number: float | None = None
    weights: list[float] | None = Field(None, max_length=limits.WEIGHTS)
    turn: Index | None = None
    """The phone counts up, so that a delayed answer cannot replace a later one."""


class NewRoom(Result):
    code: str
    key: str
    """The lecturer's secret. The server keeps only its hash."""


class RoomReceipt(Result):
    counted: bool
    """False if this voter's answer from a later turn stays."""


class RoomTally(Result):
    """The answers to the present question. Numbers and weights are sorted by size."""

    question: str | None
    answered: int
    counts: list[int] | None = None
    numbers: list[float] | None = None
    weights: list[list[float]] | None = None
