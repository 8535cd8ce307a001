"""The experiment: one document that holds everything needed to take the next step."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..network.activations import ACTIVATIONS
from ..network.initialisation import INITIALISATIONS
from ..network.losses import LOSSES
from ..network.optimizers import OPTIMIZERS
from ..network.rules import RULES
from . import limits
from .array_rows import OR_ARRAY_ROWS
from .display import View

Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]
Index = Annotated[int, Field(ge=0, le=2**53)]
Count = Annotated[int, Field(ge=1, le=2**53)]
Name = Annotated[str, Field(max_length=200)]


def _few_names(named: object) -> object:
    if isinstance(named, dict) and len(named) > 20:
        raise ValueError("Training remembers only a few things. Leave out `state` to start afresh.")
    return named


# These give up early: recording millions of errors would take gigabytes.
Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
ByName = Annotated[dict[str, Item], BeforeValidator(_few_names)]

Row = Many[float]
Rows = Many[Row]
LargeRows = Annotated[Rows, OR_ARRAY_ROWS]

if TYPE_CHECKING:  # A type checker cannot read names from the records.
    Activation = str
    Loss = str
    Optimizer = str
    Rule = str
    Initialisation = str
else:
    Activation, Loss, Optimizer, Rule, Initialisation = (
        Literal[*records] for records in (ACTIVATIONS, LOSSES, OPTIMIZERS, RULES, INITIALISATIONS)
    )
Feature = Literal["squares", "product", "sines"]


class Part(BaseModel):
    """A part of the document. A misspelt field, NaN or Infinity is an error."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
    )


class Weight(Part):
    """The address of one weight or, without `from`, of one bias."""

    layer: Index
    to: Index
    source: Index | None = Field(None, alias="from")


class Data(Part):
    """The table of patterns, in its original units, and how it is prepared."""

    preset: Name | None = None
    """Makes the rows when they are absent. A reply keeps it only while the rows are its own."""
    count: int | None = Field(None, ge=1, le=limits.ROWS)
    """How many rows a preset makes."""
    noise: float | None = Field(None, ge=0, le=1)
    bipolar: bool = False
    """A preset writes −1 where it would write 0."""
    inputs: LargeRows | None = None
    targets: LargeRows | None = None
    title: Name | None = None
    input_names: Many[Name] | None = None
    target_names: Many[Name] | None = None
    class_names: Many[Name] | None = None
    task: Literal["classes", "numbers"] | None = None
    """Left out: classes when every target is 0/1 or −1/1."""
    picture: tuple[int, int] | None = None
    """Width and height, when a row's inputs are the pixels of a picture."""
    gaps: Many[Many[Index]] | None = None
    """For each input, the rows that lacked it. They hold the median of the training rows."""
    test_share: float = Field(0, ge=0, le=0.9)
    keep_repeats_together: bool = False
    """Rows with the same inputs stay on one side of the test split."""
    features: Many[Feature] = []
    """Extra inputs made from the table's own."""
    standardize_inputs: bool = False
    standardize_targets: bool = False


class Layer(Part):
    size: int = Field(ge=1, le=limits.UNITS)
    activation: Activation = "sigmoid"
    slope: float = Field(1, gt=0, le=1e6)
    """The a in f(a·u), for sigmoid and tanh."""
    dropout: float = Field(0, ge=0, lt=1)
    """The share of a hidden layer's outputs that training drops."""
    weights: LargeRows | None = None
    """Starting values, one row per receiving unit; initialised when absent."""
    biases: Row | None = None
    previous_weight_changes: LargeRows | None = None
    """The Δw that momentum starts from, when an exercise gives one; left out, zeros."""
    previous_bias_changes: Row | None = None


class Network(Part):
    layers: list[Layer] = Field(min_length=1, max_length=limits.LAYERS)
    fires_at_threshold: bool = True
    draw: Initialisation = "uniform"
    """How absent weights are initialised."""
    seed: Seed | None = None
    """Decides the initialisation alone; left out, the experiment's seed does."""
    frozen: Many[Weight] = []
    """Weights that keep their value."""
    cut: Many[Weight] = []
    """Weights held at zero."""


class Stop(Part):
    """When training stops by itself. Checked at the end of each epoch; any one is enough."""

    error: float | None = Field(None, ge=0)
    no_mistakes: bool = False
    epoch: Count | None = None
    test_error_rises: Count | None = None
    """Stop when the test error has stood above its best for this many epochs."""


class Training(Part):
    rule: Rule = "backprop"
    loss: Loss = "half_squared"
    rate: float = Field(0.1, ge=0)
    momentum: float = Field(0, ge=0, lt=1)
    optimizer: Optimizer = "sgd"
    batch_size: Count | Literal["all"] = 1
    batch_reduction: Literal["mean", "sum"] = "mean"
    train_biases: bool = True
    shuffle: bool = False
    l1: float = Field(0, ge=0, le=1e12)
    l2: float = Field(0, ge=0, le=1e12)
    only: Many[Weight] = []
    """When not empty, just these weights learn."""
    stop: Stop = Stop()


class State(Part):
    """Where training stands. Whatever is left out has its starting value."""

    epoch: Index = 0
    """Finished epochs."""
    pattern: Index = 0
    """The next pattern's place in the epoch."""
    weights: Many[LargeRows] | None = None
    biases: Rows | None = None
    previous_weight_changes: Many[LargeRows] | None = None
    previous_bias_changes: Rows | None = None
    updates: Index = 0
    """Updates made by the present optimiser."""
    piled: Index = 0
    """Patterns in the half-finished batch."""
    memory: ByName[Many[LargeRows]] = {}
    """The summed gradient (`pile`), the `pocket` and the optimiser's memory: [layer][to][from],
    the bias last."""
    scalars: ByName[float] = {}
    """Single numbers that an optimiser or a stopping rule remembers."""


class Experiment(Part):
    version: Literal[1] = 1
    title: Name | None = None
    seed: Seed = 0
    """Decides the initialisation, generated data, the test split, shuffling and dropout."""
    data: Data
    network: Network
    training: Training = Training()
    state: State | None = None
    view: View | None = None
    """How the page shows it. Changes no result."""
    past: dict[str, object] | None = None
    """How the run came here. Only the page reads it; training would make it untrue."""
