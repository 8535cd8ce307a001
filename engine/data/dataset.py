"""Prepares a table for a network: extra features, the test split, scaling, and what a class is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..experiment.array_rows import MOST_CELLS_IN_LISTS, ArrayRows, rows_of
from ..experiment.errors import ExperimentError
from ..experiment.schema import Data, Row
from ..results import Outline
from .cache import Cache
from .features import add_features, names_with, numbered
from .gaps import fill, with_gaps
from .presets.preset import Array
from .rows import find_rows
from .scale import Scale
from .split import Indices, split, split_with_repeats

_ROWS = {"inputs", "targets"}

Task = Literal["numbers", "two_classes", "one_of_many", "bits"]


@dataclass(frozen=True, eq=False)
class Dataset:
    source: Data
    """Like `data`, but a preset's rows are there only if they were given: cheaper to get."""
    raw_inputs: Array
    """Every row in its original units, like `raw_targets`."""
    raw_targets: Array
    inputs: Array
    """Every row as the network gets it, like `targets`."""
    targets: Array
    training_rows: Indices
    test_rows: Indices
    input_scale: Scale | None
    target_scale: Scale | None
    outline: Outline

    @cached_property
    def measured(self) -> Cache[object]:
        """The latest results of networks on these rows."""
        return Cache(2**19)

    @cached_property
    def data(self) -> Data:
        """The experiment's `data`, with its rows filled in."""
        if self.source.inputs is not None:
            return self.source
        return with_rows(self.source, self.raw_inputs, self.raw_targets)

    @cached_property
    def largest_input(self) -> float:
        return max(float(self.inputs.max()), -float(self.inputs.min()))

    @cached_property
    def mean_row(self) -> Array:
        """Of the training rows, in their original units."""
        return np.asarray(self.raw_inputs[self.training_rows].mean(axis=0))

    def encode(self, raw_inputs: ArrayLike) -> Array:
        """One row or many, from the table's own units to what the network gets."""
        columns = self.raw_inputs.shape[1]
        try:
            rows = np.array(raw_inputs, dtype=np.float64, order="C")
        except ValueError:
            rows = np.empty(0)
        if rows.shape[-1:] != (columns,):
            raise ExperimentError("inputs", f"Give {columns} numbers a row, one for each input.")
        with np.errstate(all="ignore"):
            rows = add_features(self.source.features, rows)
            rows = self.input_scale.apply(rows) if self.input_scale else rows
        return _sound(rows, "inputs")

    def decode(self, outputs: ArrayLike) -> Array:
        """Outputs of the network, in the targets' original units."""
        rows = np.asarray(outputs, dtype=np.float64)
        return self.target_scale.undo(rows) if self.target_scale else rows

    def classify(self, outputs: ArrayLike) -> Indices | None:
        """Each row's place in `outline.class_names`; None when a row has no single class."""
        return _classify(np.asarray(outputs), self.outline.task, self.outline.low)


PREPARED = Cache[Dataset](192 * 2**20)
"""Large tables, so that a step does not split and standardise their rows again."""


def with_rows(data: Data, inputs: Array, targets: Array) -> Data:
    large = inputs.size + targets.size > MOST_CELLS_IN_LISTS
    rows = {"inputs": rows_of(inputs, large), "targets": rows_of(targets, large)}
    return data.model_copy(update=rows)


def prepare(data: Data, seed: int = 0) -> Dataset:
    """Raises ExperimentError when the table cannot be used."""
    inputs: Sequence[Row] | None = data.inputs
    if isinstance(inputs, list):  # Telling lists apart would take as long as preparing them.
        return _prepare(data, seed)
    key = (_name_of(inputs), _name_of(data.targets), seed, data.model_dump_json(exclude=_ROWS))
    if known := PREPARED.get(key):
        return known
    if isinstance(inputs, ArrayRows):
        PREPARED.make_room((1 + data.standardize_inputs) * inputs.array.nbytes)
    dataset = _prepare(data, seed)
    if data.inputs is None and dataset.inputs.size <= MOST_CELLS_IN_LISTS:
        return dataset
    arrays = {id(x): x for x in vars(dataset).values() if isinstance(x, np.ndarray)}
    labels = 200 * len(dataset.outline.input_names) + 10 * len(repr(key))
    return PREPARED.keep(key, dataset, labels + sum(x.nbytes for x in arrays.values()))


def _name_of(rows: Sequence[Row] | None) -> str:
    """Beside large inputs, the targets may be few enough to be lists."""
    return rows.name if isinstance(rows, ArrayRows) else repr(rows)


def _prepare(data: Data, seed: int) -> Dataset:
    data, raw_inputs, raw_targets = find_rows(data, seed)
    task, low = _find_task(data, raw_targets)

    known = with_gaps(raw_inputs, data.gaps)
    classes = _classify(raw_targets, task, low)
    training_rows, test_rows = _split(data, known, classes, seed)
    if data.gaps and not np.array_equal(filled := fill(known, training_rows), raw_inputs):
        raw_inputs = _sound(filled, "data.inputs")
        data = with_rows(data.model_copy(update={"preset": None}), raw_inputs, raw_targets)

    inputs, targets, input_scale, target_scale = raw_inputs, raw_targets, None, None
    with np.errstate(all="ignore"):
        if data.features:
            inputs = _sound(add_features(data.features, inputs), "data.inputs")
        if data.standardize_inputs:
            inputs, input_scale = _standardize(inputs, training_rows, "data.inputs")
        if data.standardize_targets and task == "numbers":
            targets, target_scale = _standardize(targets, training_rows, "data.targets")

    columns, outputs = raw_inputs.shape[1], targets.shape[1]
    _check_labels(data, columns, outputs)
    output_names, class_names = _name_outputs(data, task, low, outputs)
    outline = Outline(
        input_names=names_with(data.features, data.input_names or numbered("x", columns)),
        output_names=output_names,
        class_names=class_names,
        task=task,
        low=low,
        training_rows=len(training_rows),
        test_rows=len(test_rows),
        baseline=_baseline(classes, training_rows, training_rows),
        test_baseline=_baseline(classes, training_rows, test_rows),
    )
    return Dataset(
        source=data,
        raw_inputs=raw_inputs,
        raw_targets=raw_targets,
        inputs=inputs,
        targets=targets,
        training_rows=training_rows,
        test_rows=test_rows,
        input_scale=input_scale,
        target_scale=target_scale,
        outline=outline,
    )


def _split(
    data: Data, inputs: Array, classes: Indices | None, seed: int
) -> tuple[Indices, Indices]:
    rows = np.arange(len(inputs), dtype=np.int64)
    if data.test_share == 0:
        return rows, rows[:0]
    groups = np.zeros_like(rows) if classes is None else classes
    if data.keep_repeats_together:
        return split_with_repeats(inputs, groups, data.test_share, seed)
    return split(groups, data.test_share, seed)


def _find_task(data: Data, targets: Array) -> tuple[Task, float]:
    """The kind of task, and the target that means "no"."""
    least = targets.min()
    low = -1.0 if least < 0 else 0.0
    if data.task == "numbers" or (not data.task and not ((targets == 1) | (targets == low)).all()):
        return "numbers", 0.0
    if least < -1 or targets.max() > 1:
        raise ExperimentError(
            "data.task",
            "The targets of classes lie between 0 and 1, or −1 and 1. "
            "Give each class a column of its own, or set the task to 'numbers'.",
        )
    if targets.shape[1] == 1:
        return "two_classes", low
    one_each = ((targets >= (low + 1) / 2).sum(axis=1) == 1).all()
    return ("one_of_many" if one_each else "bits"), low


def _classify(outputs: Array, task: Task, low: float) -> Indices | None:
    if task == "two_classes":
        return (outputs[..., 0] >= (low + 1) / 2).astype(np.int64)
    if task == "one_of_many":
        return np.asarray(outputs.argmax(axis=-1), dtype=np.int64)
    return None


def _baseline(classes: Indices | None, training_rows: Indices, rows: Indices) -> float | None:
    if classes is None or not len(rows):
        return None
    return float(np.mean(classes[rows] == np.bincount(classes[training_rows]).argmax()))


def _standardize(rows: Array, training_rows: Indices, field: str) -> tuple[Array, Scale]:
    scale = Scale.of(rows[training_rows])
    _sound(scale.deviations, field)
    return _sound(scale.apply(rows), field), scale


def _sound(rows: Array, field: str) -> Array:
    if not np.isfinite(rows).all():
        raise ExperimentError(field, "Some numbers are too large to work with. Use larger units.")
    return np.ascontiguousarray(rows)


def _check_labels(data: Data, columns: int, outputs: int) -> None:
    for kind, names, count in (
        ("input", data.input_names, columns),
        ("target", data.target_names, outputs),
    ):
        if names is not None and len(names) != count:
            raise ExperimentError(
                f"data.{kind}_names",
                f"The table has {count} {kind} columns but {len(names)} names for them. "
                "Give one name a column, or none.",
            )
    if data.picture and (min(data.picture) < 1 or data.picture[0] * data.picture[1] != columns):
        raise ExperimentError(
            "data.picture",
            f"Width times height must be the number of inputs, {columns}. Change or remove it.",
        )


def _name_outputs(
    data: Data, task: Task, low: float, outputs: int
) -> tuple[list[str], list[str] | None]:
    """Editing one target can change the task, so class names that no longer fit are passed over."""
    names = data.target_names or (["y"] if outputs == 1 else numbered("y", outputs))
    given = data.class_names or []
    if task == "numbers":
        return names, None
    if task == "one_of_many":
        classes = given if len(given) == outputs else names
        return data.target_names or classes, classes
    return names, given if len(given) == 2 else ["−1" if low else "0", "1"]
