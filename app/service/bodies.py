"""What the bodies of all requests have in common."""

from typing import ClassVar, Self, TypeVar

from pydantic import Field, PrivateAttr, ValidationError, model_validator

from backprop_lab.engine import Lab
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.experiment.errors import TooLarge
from backprop_lab.engine.experiment.schema import Experiment, Index, Name, Part
from backprop_lab.engine.experiment.validation import explain

from .excerpts import excerpt_of
from .matrices import AnyCarrier, put_back, taken_out
from .packing import LEAST_CELLS, Packed

MOST_KEYS = 100_000
"""Each unknown key costs pydantic most of a kilobyte to report."""


class Body(Part):
    """The body of a request. A misspelt field, NaN or Infinity is an error."""

    def is_short(self) -> bool:
        """Whether it may stay in the queue for short work, once it has been read there."""
        return True


class Budgeted(Body):
    """A request for long work, which a server queues with training."""

    budget_ms: float = Field(limits.BUDGET_MS, gt=0, le=limits.BUDGET_MS)
    """The most time to spend. A busy server spends less."""

    often_short: ClassVar[bool] = False
    """Whether to read the request as short work first, and then ask `is_short`."""

    def is_short(self) -> bool:
        return False


class ExperimentBody(Body):
    """A request about an experiment. Once it has been read, its matrices are in their places."""

    experiment: Experiment
    matrices: dict[Name, Name | Packed] = Field({}, max_length=200)
    """Matrices that `experiment` gives as [], by dotted path: packed, or by name."""
    held: list[Name] | None = Field(None, max_length=200)
    """Asks for a reply with its large matrices apart, and names those that the caller has."""
    excerpt: list[tuple[Index, Index]] | None = Field(None, max_length=200)
    """With `held`: asks for only a part of a large trace, with these units as (layer, unit)."""

    _received: dict[str, str] = PrivateAttr()

    @model_validator(mode="after")
    def _put_back(self) -> Self:
        self._received, self.matrices = put_back(self.experiment, self.matrices), {}
        return self

    def lab(self) -> Lab:
        """Weights that came apart stay arrays, since making lists would take most of a step."""
        return Lab(self.experiment, as_arrays=bool(self._received))

    def as_asked(self, reply: AnyCarrier, lab: Lab) -> AnyCarrier:
        """The reply, with its large matrices apart if the request wants that."""
        sizes = (lab.dataset.raw_inputs.size, lab.dataset.raw_targets.size, len(lab.flat_weights))
        if self.held is None or not (self._received or max(sizes) >= LEAST_CELLS):
            return reply
        trace, excerpts = getattr(reply, "trace", None), None
        if trace and self.excerpt is not None:
            trace, excerpts = excerpt_of(trace, self.excerpt)
            reply = reply.model_copy(update={"trace": trace})
        return taken_out(reply, self.held, self._received, excerpts or None)


AnyBody = TypeVar("AnyBody", bound=Body)


def read_body(model: type[AnyBody], content: bytes) -> AnyBody:
    """The request that this JSON holds. Raises ExperimentError."""
    _refuse_excess(content)
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        raise explain(error) from None


def _count_keys(content: bytes) -> int:
    """A weight's address counts for little: there may be one for every weight."""
    in_addresses = sum(map(content.count, (b'"layer":', b'"to":', b'"from":')))
    return content.count(b":") - in_addresses + in_addresses // 10


def _refuse_excess(content: bytes) -> None:
    """Parsing holds the GIL, so count first: a body of "[0]," would stall everyone for seconds."""
    # An edit may carry two tables. A saved file has one, and a past, where "[0]," is four bytes.
    most_values = 2 * limits.CELLS + (limits.NUMBERS_A_WEIGHT + 1) * limits.WEIGHTS
    most_lists = 3 * limits.ROWS + limits.PAST_BYTES // 4
    if len(content) > most_lists and (
        content.count(b",") > most_values
        or content.count(b"[") > most_lists
        or _count_keys(content) > MOST_KEYS
        or content.count(b"{") > 2 * limits.WEIGHTS
    ):
        raise TooLarge(
            "",
            f"The request holds more than an experiment can: {limits.ROWS:,} rows, "
            f"{limits.CELLS:,} cells and {limits.WEIGHTS:,} weights. Use fewer.",
        )
