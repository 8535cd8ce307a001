"""Questions about a network that leave its training as it is."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from ..experiment.errors import ExperimentError
from ..experiment.schema import Weight
from ..native.structs import Indices
from ..network.activations import ACTIVATIONS
from ..network.measuring import collect_errors, collect_outputs, measure_each, sum_gradients
from ..network.model import Patterns
from ..results import Trace, WeightCheck
from .assembly import Assembly, patterns_of, sample
from .checks import LARGEST_VALUE, largest
from .layout import Array
from .tracing import try_step

NUDGE = 1e-4
"""Large enough that both errors can be told apart on screen, and small enough to be exact there."""
DELTA_ROWS = 512


@contextmanager
def _borrowed(assembly: Assembly) -> Iterator[None]:
    before = assembly.snapshot()
    try:
        yield
    finally:
        assembly.restore(before)


def as_rows(numbers: ArrayLike, columns: int, field: str) -> Array:
    """A table of that width, from one row or many."""
    try:
        rows = np.array(numbers, dtype=np.float64, order="C", ndmin=2, copy=None)
    except (TypeError, ValueError):
        rows = np.empty((0, 0))
    if rows.ndim != 2 or rows.shape[1] != columns:
        raise ExperimentError(field, f"Give rows of {columns} numbers each.")
    if rows.size and not largest(rows) <= LARGEST_VALUE:
        raise too_large(field)
    return rows


def too_large(field: str) -> ExperimentError:
    return ExperimentError(field, "Some numbers are too large to work with. Use smaller ones.")


def forward(assembly: Assembly, inputs: ArrayLike) -> list[Array]:
    rows = as_rows(inputs, assembly.dataset.inputs.shape[1], "inputs")
    tables = outputs_on(assembly, patterns_of(rows), np.arange(len(rows), dtype=np.int64))
    return [table.ravel() for table in tables] if np.ndim(inputs) == 1 else tables


def outputs_on(assembly: Assembly, patterns: Patterns, rows: Indices) -> list[Array]:
    """A table of rows × units for each layer."""
    sizes = [size for size, _ in assembly.layout.shapes]
    outputs = np.empty(len(rows) * sum(sizes))
    collect_outputs(assembly.model, patterns, rows, outputs)
    if not np.isfinite(outputs).all():
        raise too_large("inputs")
    tables = np.split(outputs, len(rows) * np.cumsum(sizes[:-1], dtype=np.int64))
    return [table.reshape(len(rows), size) for table, size in zip(tables, sizes, strict=True)]


def as_indices(assembly: Assembly, rows: ArrayLike) -> Indices:
    chosen, count = np.array(rows, dtype=np.int64).ravel(), len(assembly.dataset.inputs)
    if chosen.size and not 0 <= chosen.min() <= chosen.max() < count:
        raise ExperimentError("rows", f"The data have {count} rows. Use 0 to {count - 1}.")
    return chosen


def errors(assembly: Assembly, rows: ArrayLike) -> Array:
    chosen = as_indices(assembly, rows)
    found = np.empty(len(chosen))
    collect_errors(assembly.model, assembly.schedule.patterns, chosen, found)
    return found


def errors_at(assembly: Assembly, flat_weights: ArrayLike, rows: ArrayLike | None) -> Array:
    chosen = assembly.schedule.measured_rows if rows is None else as_indices(assembly, rows)
    if not chosen.size:
        raise ExperimentError("rows", "Give at least one row.")
    model, places = assembly.model, assembly.layout.places
    candidates = as_rows(flat_weights, len(places), "weights")
    assembly.check_size(candidates, "weights")
    found = np.empty(len(candidates))
    with _borrowed(assembly):
        measure_each(
            model, assembly.schedule.patterns, chosen, model.weights, places, candidates, found
        )
    return found


def _sweep(assembly: Assembly, rows: Indices) -> tuple[Array, Array]:
    """The mean gradient over the rows, and each layer's RMS delta."""
    model, layout = assembly.model, assembly.layout
    squares = np.zeros(len(layout.shapes))
    if not model.settings["learns"]:
        return np.zeros(len(layout.places)), squares
    with _borrowed(assembly):
        model.gradients[:] = 0
        sum_gradients(model, assembly.schedule.patterns, rows, squares)
        gradient = model.gradients[layout.places] / len(rows)
    squares = np.minimum(squares, np.finfo(np.float64).max)
    return gradient, np.sqrt(squares / (len(rows) * model.layers["units"]))


def gradient(assembly: Assembly) -> Array:
    return _sweep(assembly, assembly.schedule.measured_rows)[0]


def delta_sizes(assembly: Assembly) -> Array:
    most = min(DELTA_ROWS, assembly.measurable // 20 + 1)
    return _sweep(assembly, sample(assembly.schedule.training_rows, most))[1]


def check(assembly: Assembly, weight: Weight, trace: Trace) -> WeightCheck:
    layers, layout = assembly.experiment.network.layers, assembly.layout
    index = layout.index(weight)
    if any(ACTIVATIONS[layer.activation].threshold for layer in layers):
        raise ExperimentError(
            "network.layers",
            "Step and sign units have no gradient to check. Give them a smooth activation.",
        )
    if not assembly.rule.follows_gradient:
        raise ExperimentError(
            "training.rule",
            f"There is no gradient to check, because {assembly.rule.phrase} does not follow one.",
        )
    weights, place = assembly.model.weights, layout.places[index]
    value = float(weights[place])

    def error_at(nudged: float) -> float:
        """By a step, so that dropout leaves out the same units as in the trace."""
        with _borrowed(assembly):
            weights[place] = nudged
            return try_step(assembly, trace.inputs, trace.targets, trace.pattern).error

    above, below = error_at(value + NUDGE), error_at(value - NUDGE)

    layer, to = trace.layers[weight.layer], weight.to
    x = 1.0 if weight.source is None else float(layer.inputs[weight.source])
    alone = layers[weight.layer].activation != "softmax"
    kept = 1.0 if layer.mask is None else layer.mask[to]
    slope = None if layer.derivatives is None else layer.derivatives[to] * kept
    return WeightCheck(
        weight=value,
        input=x,
        output_slope=slope if alone else None,
        error_by_output=0.0 - layer.blames[to] if alone else None,
        error_by_net=0.0 - layer.deltas[to],
        gradient=0.0 - layer.deltas[to] * x,
        nudge=NUDGE,
        error_above=above,
        error_below=below,
        estimate=(above - below) / (2 * NUDGE),
    )
