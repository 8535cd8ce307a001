"""What can be asked of `views.look`, and what it answers.

A big grid travels as base64 of a little-endian array. Its cells are sampled at their centres, and
its rows run upward: row 0 is at y0.
"""

from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, SkipValidation, WithJsonSchema, model_validator

from ..experiment import limits
from ..experiment.schema import Index, Part, State, Weight
from ..results import Counts, Matrix, Result, Vector

Flags = Annotated[
    SkipValidation[NDArray[np.bool_]],
    WithJsonSchema({"type": "array", "items": {"type": "boolean"}}),
]
Coordinate = Annotated[float, Field(ge=-1e150, le=1e150)]
Bounds = tuple[float, float, float, float]


class PlaneRequest(Part):
    axes: tuple[Index, Index] = (0, 1)
    """The input columns along x and y. The others are held at their training mean."""
    bounds: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    """x0, x1, y0, y1. Left out: the data's range, padded to round numbers."""
    wide: bool = False
    """Pad by more than the data's range on each side, to show lines that miss the data."""

    @model_validator(mode="after")
    def _bounds_rise(self) -> Self:
        if self.bounds and (self.bounds[0] >= self.bounds[1] or self.bounds[2] >= self.bounds[3]):
            raise ValueError("Give bounds as [x0, x1, y0, y1], with x0 < x1 and y0 < y1.")
        return self


class MapRequest(PlaneRequest):
    points: int = Field(64, ge=2, le=256)
    """Cells along each side. A large network gets fewer."""
    cycle: bool = False
    """Whether to look for a perceptron's cycle."""


class UnitMapsRequest(PlaneRequest):
    points: int = Field(24, ge=2, le=128)
    most: int = Field(8, ge=1, le=64)
    """How many of each layer's first units get a map."""


class CurveRequest(Part):
    points: int = Field(200, ge=2, le=1_000)
    bounds: tuple[Coordinate, Coordinate] | None = None


class PatternsRequest(Part):
    most: int = Field(200, ge=1, le=5_000)
    """A longer table gives this many rows, evenly spread."""
    first: Index | None = None
    """When given, the rows follow each other from this one on."""


class SamplesRequest(Part):
    most: int = Field(12, ge=1, le=200)


class RowRequest(Part):
    inputs: list[float] = Field(max_length=limits.INPUTS, fail_fast=True)
    """In original units."""


class HiddenRequest(Part):
    layer: Index = 0
    units: tuple[Index, Index] = (0, 1)
    most: int = Field(500, ge=1, le=5_000)


class ActivationRequest(Part):
    layer: Index = 0
    reach: float = Field(6, gt=0, le=1e6)
    """The net input runs from −reach to reach."""
    steps: int = Field(120, ge=1, le=120)
    """Points on each side of 0."""


class BoundRequest(Part):
    since: State | None = None
    """Where the count of mistakes begins, such as the last edit. Left out: at the run's start."""


class WarpRequest(Part):
    units: tuple[Index, Index] = (0, 1)
    """Of the first hidden layer."""


class ViewRequest(Part):
    """The views that are wanted. One that does not apply to the experiment is left out."""

    map: MapRequest | None = None
    unit_maps: UnitMapsRequest | None = None
    curve: CurveRequest | None = None
    patterns: PatternsRequest | None = None
    samples: SamplesRequest | None = None
    typed: RowRequest | None = None
    drawn: RowRequest | None = None
    test_rows: bool | None = None
    metrics: bool | None = None
    """False says that they are not drawn, so a step may measure only a sample of many rows."""
    hidden: HiddenRequest | None = None
    next_pattern: bool | None = None
    confusion: bool | None = None
    mistakes: bool | None = None
    delta_sizes: bool | None = None
    activation: ActivationRequest | None = None
    unit_curves: list[ActivationRequest] = Field([], max_length=limits.LAYERS)
    terms: CurveRequest | None = None
    bound: BoundRequest | None = None
    nudges: Weight | None = None
    warp: WarpRequest | None = None


class Cycle(Result):
    """The weights that a perceptron goes round for ever, from the present ones on."""

    weights: Matrix
    """[update][weight], the bias last."""
    lines: Matrix | None = None


class Map(Result):
    """The network's answer over a plane of two inputs."""

    axes: tuple[int, int]
    points: int
    bounds: Bounds
    outputs: str
    """float32 [output][y][x], in the targets' original units."""
    classes: str | None = None
    """uint8 [y][x], when the targets are classes and there are at most 256."""
    lines: Matrix | None = None
    """(a, b, c) for each first-layer unit with a straight boundary: "yes" where ax + by + c > 0."""
    means: tuple[float, float] = (0, 0)
    """The network gets each axis less its mean, over its deviation."""
    deviations: tuple[float, float] = (1, 1)
    cycle: Cycle | None = None
    pocket_lines: Matrix | None = None
    """Like `lines`, for the weights in the pocket."""


class UnitMaps(Result):
    points: int
    bounds: Bounds
    layers: list[str]
    """int8 [unit][y][x] for the prepared inputs, then for each layer: from −127 to 127, with the
    middle of the activation's range at 0."""


class Curve(Result):
    """The fitted curve of a network with one input, in original units."""

    inputs: Vector
    outputs: Matrix
    """[point][output]."""
    boundary: float | None = None
    """The input at which a network of one unit changes its class."""


class Patterns(Result):
    rows: Counts
    test: Flags
    outputs: Matrix
    """In original units, like `targets`."""
    targets: Matrix
    hidden: Matrix | None = None
    """The outputs of the last hidden layer, when it has at most 8 units."""
    differences: Matrix
    """t − o, in original units."""
    squares: Vector
    """Σ(t − o)² over the outputs, in the network's units, like `errors`."""
    errors: Vector
    """Eₚ under the experiment's loss."""
    predicted: Counts | None = None
    actual: Counts | None = None


class Answer(Result):
    """What the network makes of one new row."""

    inputs: Vector
    outputs: Vector
    """In original units, like `inputs`."""
    predicted: int | None = None


class Hidden(Result):
    """The patterns in the space of two hidden units."""

    rows: Counts
    test: Flags
    points: Matrix
    classes: Counts | None = None
    lines: Matrix | None = None
    """The output unit's line, as in a map, when these two units are all that it sees."""


class Pattern(Result):
    """A row as the network gets it."""

    inputs: Vector
    targets: Vector


class Confusion(Result):
    """How many rows there are of each [actual][predicted] class."""

    training: Matrix
    test: Matrix | None = None
    sampled: bool = False
    """True when counting every row would take too long, and an even spread was counted."""


class Mistakes(Result):
    """The test rows that get a wrong class; training rows, when there are no test rows."""

    rows: Counts
    predicted: Counts
    actual: Counts
    among: int
    """How many rows were tried: an even spread, when all would take too long."""


class ActivationCurve(Result):
    nets: Vector
    outputs: Vector
    derivatives: Vector | None = None


class Terms(Result):
    """A linear output as the sum of what its units send it, in the target's original units."""

    inputs: Vector
    terms: Matrix
    """[unit][point]: w·o."""
    sums: Matrix
    """[n][point]: the bias and the first n terms. The last is the fitted curve."""


class Margin(Result):
    """The widest margin, and the bound on a perceptron's mistakes that follows from it."""

    line: Vector
    """(a, b, c), of length 1: ax + by + c is at least `margin` in size on every training row."""
    margin: float
    """γ."""
    from_zero: float
    """(R/γ)², the bound for weights that start at 0."""
    most: float
    """The most mistakes that can be made from this run's start: a whole number."""
    mistakes: int | None = None
    """Made so far. Absent if training alone does not lead from that start to these weights."""


class Bound(Result):
    """A perceptron's training rows as it gets them. A bias that learns is a third input."""

    rows: Counts
    points: Matrix
    radius: float
    """R, the length of the longest row."""
    reach: float
    """How far the furthest of `points` is from the origin: R without that third input."""
    widest: Margin | None = None
    """Absent when no separating line was found."""


class Link(Result):
    """One step of the chain rule, for each nudge: a quantity, against the one before it."""

    values: Vector
    changes: Vector
    ratios: list[float | None]
    """Its change over that of the one before; null where that one did not change."""
    derivative: float


class Nudges(Result):
    """The next pattern's pass with one weight changed by each of many amounts, 0 in the middle."""

    row: int
    weights: Vector
    changes: Vector
    links: list[Link]
    """u against w, o against u, Eₚ against o; and then Eₚ against w."""


class Warp(Result):
    """A square grid over the inputs, and the patterns, on their way through two hidden units."""

    side: int
    """Points along each side of the grid."""
    rows: Counts
    test: Flags
    places: str
    """float32 [stage][point][2]: the inputs, u, and o. The grid's points come before the rows'."""
    outputs: str
    """float32 [point]: the first output over the grid, in original units."""
    lines: Matrix | None = None
    """As in `Hidden`."""


class Views(Result):
    map: Map | None = None
    unit_maps: UnitMaps | None = None
    curve: Curve | None = None
    patterns: Patterns | None = None
    samples: Patterns | None = None
    """Some test rows, or training rows when there are none."""
    typed: Answer | None = None
    drawn: Answer | None = None
    test_rows: Counts | None = None
    hidden: Hidden | None = None
    next_pattern: Pattern | None = None
    confusion: Confusion | None = None
    mistakes: Mistakes | None = None
    delta_sizes: Vector | None = None
    """The typical size of δ in each layer."""
    activation: ActivationCurve | None = None
    unit_curves: list[ActivationCurve | None] | None = None
    terms: Terms | None = None
    bound: Bound | None = None
    nudges: Nudges | None = None
    warp: Warp | None = None
