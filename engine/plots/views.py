"""The numbers behind each panel's picture, at a lab's present weights."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..data.split import spread
from ..experiment.errors import ExperimentError
from ..lab import Lab
from ..network.activations import ACTIVATIONS
from ..results import Counts, Matrix, Vector
from ..running.curves import activation_curve
from .boundaries import cycle_of, lines_of, output_line
from .margin import mistake_bound
from .models import (
    ActivationCurve,
    ActivationRequest,
    Answer,
    Bounds,
    Confusion,
    Curve,
    CurveRequest,
    Hidden,
    HiddenRequest,
    Map,
    MapRequest,
    Mistakes,
    Pattern,
    Patterns,
    PatternsRequest,
    PlaneRequest,
    RowRequest,
    SamplesRequest,
    Terms,
    UnitMaps,
    UnitMapsRequest,
    ViewRequest,
    Views,
)
from .nudging import nudges
from .payload import finite, most_rows, packed
from .warping import warp

__all__ = ["ViewRequest", "Views", "answer_to", "look"]

Request = TypeVar("Request")
View = TypeVar("View")

MOST_TERMS = 16
FEW_ROWS = 16
"""So few are drawn large, and lines pass close by them, so they get more room around them."""


def look(lab: Lab, request: ViewRequest) -> Views:
    """Each view that is asked for and that applies to this experiment."""

    def view(make: Callable[[Lab, Request], View], wanted: Request | None) -> View | None:
        try:
            return make(lab, wanted) if wanted else None
        except ExperimentError:  # The grid reaches numbers that are too large to work with.
            return None

    with np.errstate(all="ignore"):
        return Views(
            map=view(_map, request.map),
            unit_maps=view(_unit_maps, request.unit_maps),
            curve=view(_curve, request.curve),
            patterns=view(_patterns, request.patterns),
            samples=view(_samples, request.samples),
            typed=view(answer_to, request.typed),
            drawn=view(answer_to, request.drawn),
            test_rows=lab.dataset.test_rows if request.test_rows else None,
            hidden=view(_hidden, request.hidden),
            next_pattern=_next_pattern(lab) if request.next_pattern else None,
            confusion=_confusion(lab) if request.confusion else None,
            mistakes=_mistakes(lab) if request.mistakes else None,
            delta_sizes=finite(lab.delta_sizes()) if request.delta_sizes else None,
            activation=view(_activation, request.activation),
            unit_curves=[_activation(lab, each) for each in request.unit_curves] or None,
            terms=view(_terms, request.terms),
            bound=view(mistake_bound, request.bound),
            nudges=view(nudges, request.nudges),
            warp=view(warp, request.warp),
        )


def _map(lab: Lab, request: MapRequest) -> Map | None:
    plane = _plane(lab, request, request.points, values_a_point=len(lab.biases[-1]))
    if plane is None:
        return None
    inputs, points, bounds = plane
    outputs = lab.forward(inputs)[-1]
    classes = lab.classify(outputs) if outputs.shape[1] <= 256 else None
    scale, (x, y) = lab.dataset.input_scale, request.axes
    pocket = None if lab.pocket is None else np.append(lab.pocket.weights, lab.pocket.bias)[None]
    return Map(
        axes=request.axes,
        points=points,
        bounds=bounds,
        outputs=packed(finite(lab.dataset.decode(outputs).T.astype("<f4"))),
        classes=None if classes is None else packed(classes.astype(np.uint8)),
        lines=lines_of(lab, request.axes),
        means=(scale.means[x], scale.means[y]) if scale else (0, 0),
        deviations=(scale.deviations[x], scale.deviations[y]) if scale else (1, 1),
        cycle=cycle_of(lab, request.axes) if request.cycle else None,
        pocket_lines=None if pocket is None else lines_of(lab, request.axes, pocket),
    )


def _unit_maps(lab: Lab, request: UnitMapsRequest) -> UnitMaps | None:
    sizes = [lab.dataset.inputs.shape[1], *map(len, lab.biases)]
    units = sum(min(size, request.most) for size in sizes)
    plane = _plane(lab, request, request.points, values_a_point=units)
    if plane is None:
        return None
    inputs, points, bounds = plane
    activations = ["linear", *(layer.activation for layer in lab.experiment.network.layers)]
    layers = [
        packed(_shades(outputs[:, : request.most].T, activation))
        for outputs, activation in zip([inputs, *lab.forward(inputs)], activations, strict=True)
    ]
    return UnitMaps(points=points, bounds=bounds, layers=layers)


def _shades(outputs: Matrix, activation: str) -> NDArray[np.int8]:
    """Each unit's outputs (a row) from −127 to 127."""
    low, high = ACTIVATIONS[activation].low, ACTIVATIONS[activation].high
    if low is not None and high is not None:
        scaled = (2 * outputs - (high + low)) / (high - low)
    else:
        scaled = outputs / np.abs(outputs).max(axis=1, keepdims=True)
    return np.asarray(np.rint(127 * finite(scaled)), np.int8)


def _plane(
    lab: Lab, request: PlaneRequest, points: int, values_a_point: int
) -> tuple[Matrix, int, Bounds] | None:
    """The prepared inputs of a grid's cells, row by row; its side; and its bounds."""
    raw = lab.dataset.raw_inputs
    x, y = request.axes
    if x == y or max(x, y) >= raw.shape[1]:
        return None
    points = max(2, min(points, math.isqrt(most_rows(lab, values_a_point))))
    x0, x1, y0, y1 = request.bounds or (
        *_padded(raw[:, x], request.wide),
        *_padded(raw[:, y], request.wide),
    )
    centres = (np.arange(points) + 0.5) / points
    grid = np.empty((points, points, raw.shape[1]))
    if raw.shape[1] > 2:
        grid[:] = lab.dataset.mean_row
    grid[:, :, x] = x0 + (x1 - x0) * centres
    grid[:, :, y] = y0 + (y1 - y0) * centres[:, None]
    return lab.dataset.encode(grid.reshape(points * points, -1)), points, (x0, x1, y0, y1)


def _padded(column: Vector, wide: bool = False) -> tuple[float, float]:
    """A range with round ends that holds the column, with a little room on each side."""
    low, high = (float(np.clip(end, -1e150, 1e150)) for end in (column.min(), column.max()))
    span = high - low
    if span <= max(1e-100, 1e-12 * abs(high)):
        span = max(1.0, abs(high))
    power = math.floor(math.log10(span / 8))
    step = next(n * 10.0**power for n in (1, 2, 5, 10, 20) if n * 10.0**power >= span / 8)
    room = span * (1.1 if wide else 1 / 3 if len(column) <= FEW_ROWS else 1 / 25)
    first, last = math.floor((low - room) / step), math.ceil((high + room) / step)
    return round(first * step, -power), round(last * step, -power)


def _curve(lab: Lab, request: CurveRequest) -> Curve | None:
    raw = lab.dataset.raw_inputs
    if raw.shape[1] != 1:
        return None
    points = min(request.points, most_rows(lab, len(lab.biases[-1])))
    low, high = request.bounds or _padded(raw[:, 0])
    inputs = np.linspace(low, high, points)
    outputs = lab.forward(lab.dataset.encode(inputs[:, None]))[-1]
    lines = lines_of(lab, (0,)) if len(lab.biases) == len(lab.biases[0]) == 1 else None
    boundary = math.inf if lines is None else float(-lines[0, 1] / lines[0, 0])
    return Curve(
        inputs=inputs,
        outputs=finite(lab.dataset.decode(outputs)),
        boundary=boundary if math.isfinite(boundary) else None,
    )


def _terms(lab: Lab, request: CurveRequest) -> Terms | None:
    data, layers = lab.dataset, lab.experiment.network.layers
    adds_up = len(layers) > 1 and layers[-1].size == 1 and layers[-1].activation == "linear"
    if not adds_up or layers[-2].size > MOST_TERMS or not (curve := _curve(lab, request)):
        return None
    hidden = lab.forward(data.encode(curve.inputs[:, None]))[-2]
    scale = data.target_scale.deviations if data.target_scale else 1
    terms = (hidden * lab.weights[-1][0] * scale).T
    bias = np.full_like(curve.inputs, data.decode(lab.biases[-1])[0])
    sums = np.vstack([bias, terms]).cumsum(axis=0)
    return Terms(inputs=curve.inputs, terms=finite(terms), sums=finite(sums))


def _patterns(lab: Lab, request: PatternsRequest) -> Patterns:
    rows = np.arange(len(lab.dataset.inputs))
    most = min(request.most, most_rows(lab, 3 * len(lab.biases[-1])))
    if request.first is None:
        return _patterns_at(lab, spread(rows, most))
    return _patterns_at(lab, rows[min(request.first, len(rows) - 1) :][:most])


def _to_judge_by(lab: Lab, most: int) -> Counts:
    data = lab.dataset
    return spread(data.test_rows if len(data.test_rows) else data.training_rows, most)


def _samples(lab: Lab, request: SamplesRequest) -> Patterns:
    return _patterns_at(lab, _to_judge_by(lab, min(request.most, most_rows(lab))))


def _mistakes(lab: Lab) -> Mistakes | None:
    data, rows = lab.dataset, _to_judge_by(lab, most_rows(lab, 3))
    actual = data.classify(data.targets[rows])
    predicted = _predicted(lab, rows, lab.outputs(rows))
    if actual is None or predicted is None:
        return None
    wrong = predicted != actual
    return Mistakes(
        rows=rows[wrong], predicted=predicted[wrong], actual=actual[wrong], among=len(rows)
    )


def answer_to(lab: Lab, request: RowRequest) -> Answer:
    """The outputs for a row that is not in the data."""
    outputs = lab.forward(lab.dataset.encode([request.inputs]))[-1]
    classes = lab.classify(outputs)
    return Answer(
        inputs=np.array(request.inputs),
        outputs=finite(lab.dataset.decode(outputs))[0],
        predicted=None if classes is None else int(classes[0]),
    )


def _patterns_at(lab: Lab, rows: Counts) -> Patterns:
    data = lab.dataset
    *hidden, outputs = lab.forward(data.inputs[rows])
    return Patterns(
        rows=rows,
        test=np.isin(rows, data.test_rows),
        outputs=finite(data.decode(outputs)),
        targets=data.raw_targets[rows],
        hidden=finite(hidden[-1]) if hidden and hidden[-1].shape[1] <= 8 else None,
        differences=finite(data.raw_targets[rows] - data.decode(outputs)),
        squares=finite(((data.targets[rows] - outputs) ** 2).sum(axis=1)),
        errors=finite(lab.errors(rows)),
        predicted=_predicted(lab, rows, outputs),
        actual=data.classify(data.targets[rows]),
    )


def _predicted(lab: Lab, rows: Counts, outputs: Matrix) -> Counts | None:
    """The signed rule takes a row on the line for a mistake, whichever class it is."""
    if lab.experiment.training.rule == "signed":
        return np.asarray((lab.dataset.targets[rows, 0] > 0) != lab.errors(rows), np.int64)
    return lab.classify(outputs)


def _hidden(lab: Lab, request: HiddenRequest) -> Hidden | None:
    data, hidden = lab.dataset, lab.biases[:-1]
    if request.layer >= len(hidden) or max(request.units) >= len(hidden[request.layer]):
        return None
    rows = spread(np.arange(len(data.inputs)), min(request.most, most_rows(lab)))
    points = lab.forward(data.inputs[rows])[request.layer][:, list(request.units)]
    return Hidden(
        rows=rows,
        test=np.isin(rows, data.test_rows),
        points=finite(points),
        classes=data.classify(data.targets[rows]),
        lines=output_line(lab, request.layer, request.units),
    )


def _next_pattern(lab: Lab) -> Pattern:
    data, row = lab.dataset, lab.next_row
    return Pattern(inputs=data.inputs[row], targets=data.targets[row])


def _confusion(lab: Lab) -> Confusion | None:
    data, most = lab.dataset, most_rows(lab)
    size = len(data.outline.class_names or [])

    def count(rows: Counts) -> Any:
        rows = spread(rows, most)
        actual = data.classify(data.targets[rows])
        predicted = _predicted(lab, rows, lab.outputs(rows))
        if actual is None or predicted is None:
            return None
        return np.bincount(actual * size + predicted, minlength=size * size).reshape(size, size)

    training = count(data.training_rows)
    if training is None:
        return None
    return Confusion(
        training=training,
        test=count(data.test_rows) if len(data.test_rows) else None,
        sampled=max(len(data.training_rows), len(data.test_rows)) > most,
    )


def _activation(lab: Lab, request: ActivationRequest) -> ActivationCurve | None:
    network = lab.experiment.network
    if request.layer >= len(network.layers):
        return None
    layer = network.layers[request.layer]
    if layer.activation == "softmax":  # Its output depends on the whole layer's net inputs.
        return None
    nets = np.arange(-request.steps, request.steps + 1) * request.reach / request.steps
    outputs, derivatives = activation_curve(
        layer.activation, layer.slope, nets, network.fires_at_threshold
    )
    return ActivationCurve(
        nets=nets,
        outputs=outputs,
        derivatives=None if ACTIVATIONS[layer.activation].threshold else derivatives,
    )
