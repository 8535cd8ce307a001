"""Checks that the parts of an experiment fit each other. Compiled code relies on them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from ..data import Dataset
from ..experiment.array_rows import ArrayRows
from ..experiment.errors import ExperimentError
from ..experiment.schema import Experiment, Layer, Rows
from ..experiment.validation import explain
from ..network.activations import ACTIVATIONS
from ..network.losses import LOSSES, CrossEntropy
from ..network.optimizers import OPTIMIZERS
from ..network.rules import RULES
from .layout import Array, Layout

Model = TypeVar("Model", bound=BaseModel)

LARGEST_VALUE = 1e140
"""While nets and targets stay below this, their squares and sums are finite."""


def parse(model: type[Model], value: Model | Mapping[str, Any], field: str = "") -> Model:
    """Like `model_validate`, but the most telling fault is raised as an ExperimentError."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = explain(error)
        path = ".".join(part for part in (field, fault.field) if part)
        raise fault.at(path) from None


def loss_fault(loss: str, last: Layer, dataset: Dataset) -> str | None:
    """Why this loss cannot be used here, if it cannot."""
    record = LOSSES[loss]
    if not isinstance(record, CrossEntropy):
        return None
    if last.activation not in record.activations:
        return (
            f"Cross-entropy needs a sigmoid or softmax output, not {last.activation}. "
            "Change the output's activation, or use a squared error."
        )
    if dataset.targets.min() < 0 or dataset.targets.max() > 1:
        return "Cross-entropy needs targets from 0 to 1. Change them, or use a squared error."
    return None


def rule_fault(name: str, layers: Sequence[Layer], dataset: Dataset) -> str | None:
    """Why this rule cannot be used here, if it cannot."""
    rule, activation = RULES[name], ACTIVATIONS[layers[-1].activation]
    if rule.follows_gradient:
        return None
    who, task = rule.phrase[0].upper() + rule.phrase[1:], dataset.outline.task
    if rule.classes == "many" and task != "one_of_many":
        return (
            f"{who} needs a target column for each class, with a 1 in exactly one of them in "
            "every row. Change the targets, or choose another rule."
        )
    if rule.classes == "two" and task != "two_classes":
        values = "−1 or 1" if rule.likes_signs else "0 or 1"
        return (
            f"{who} trains one unit on two classes, so it needs one target column that holds "
            f"{values}. Change the targets, or choose another rule."
        )
    if len(layers) > 1 or activation.name not in (rule.activations or ACTIVATIONS):
        units = " or ".join(rule.activations) + " units" if rule.activations else "units"
        return f"{who} trains one layer of {units}. Use such a layer, or backpropagation."
    if rule.classes == "two" and not np.isin(dataset.targets, (activation.low or 0, 1)).all():
        return (
            f"{who} on a {activation.label} unit needs targets of "
            f"{'−1' if activation.low else '0'} and 1. Change the targets, or choose another rule."
        )
    return None


def check_settings(experiment: Experiment, dataset: Dataset) -> None:
    layers, training = experiment.network.layers, experiment.training
    for index, layer in enumerate(layers[:-1]):
        if ACTIVATIONS[layer.activation].output_only:
            raise ExperimentError(
                f"network.layers.{index}.activation",
                f"Only the output layer can be {layer.activation}. Choose another activation.",
            )
    outputs = dataset.targets.shape[1]
    if layers[-1].size != outputs:
        raise ExperimentError(
            f"network.layers.{len(layers) - 1}.size",
            f"The last layer needs one unit for each target column: {outputs}, not "
            f"{layers[-1].size}. Change its size or the targets.",
        )
    if layers[-1].dropout:
        raise ExperimentError(
            f"network.layers.{len(layers) - 1}.dropout",
            "Only a hidden layer can have dropout. Set the output layer's to 0.",
        )
    if fault := rule_fault(training.rule, layers, dataset):
        raise ExperimentError("training.rule", fault)
    if fault := loss_fault(training.loss, layers[-1], dataset):
        raise ExperimentError("training.loss", fault)
    optimizer, batch = OPTIMIZERS[training.optimizer], training.batch_size
    if optimizer.whole_batch and batch != "all" and batch < len(dataset.training_rows):
        raise ExperimentError(
            "training.batch_size",
            f"The optimiser {optimizer.label} needs the whole batch. Set the batch size to 'all'.",
        )
    if training.stop.no_mistakes and dataset.outline.task == "numbers":
        raise ExperimentError(
            "training.stop.no_mistakes",
            "These targets are numbers, so no row counts as right or wrong. Stop at an error.",
        )
    if training.stop.test_error_rises and not len(dataset.test_rows):
        raise ExperimentError(
            "training.stop.test_error_rises",
            "There are no test rows to watch. Give the data a test share, or remove this rule.",
        )


def safe_weight(layers: Sequence[Layer], layout: Layout, dataset: Dataset) -> float:
    """How large the weights may be with no risk that a net, an error or a gradient overflows.

    A layer makes the largest value at most (inputs + 1) · slope · weight times larger, and
    dropout 1 / (1 − p) times more.
    """
    growth = math.prod(
        columns * max(1.0, layer.slope) / (1 - layer.dropout)
        for layer, (_, columns) in zip(layers, layout.shapes, strict=True)
    )
    safe = float((LARGEST_VALUE / growth / max(dataset.largest_input, 1.0)) ** (1 / len(layers)))
    if safe < 100 or largest(dataset.targets) > LARGEST_VALUE:
        raise ExperimentError(
            "data.inputs" if safe < 100 else "data.targets",
            "Some numbers are too large to work with. Standardise them, or use larger units.",
        )
    return safe


def largest(numbers: Array, at_least: float = 0.0) -> float:
    return max(float(numbers.max()), -float(numbers.min()), at_least)


def fill_row(target: Array, numbers: Sequence[float], field: str) -> None:
    """Copy one number for each unit, if that is what was given."""
    if len(numbers) != len(target):
        raise ExperimentError(
            field, f"Give one number for each unit: {len(target)}, not {len(numbers)}."
        )
    target[:] = numbers


def fill_matrix(target: Array, rows: Rows, field: str) -> None:
    size, columns = target.shape
    widths = {rows.array.shape[1]} if isinstance(rows, ArrayRows) else set(map(len, rows))
    if len(rows) != size or widths != {columns}:
        raise ExperimentError(
            field,
            f"Give a {size} × {columns} matrix: one row for each receiving unit, "
            "with one number for each of its inputs.",
        )
    target[:] = rows


def by_layer(items: Sequence[Any] | None, layers: int, field: str) -> Sequence[Any]:
    """One item for each layer; None for each when there are none."""
    if items is None:
        return [None] * layers
    if len(items) != layers:
        raise ExperimentError(
            field,
            f"Give one entry for each layer: {layers}, not {len(items)}. "
            "Or leave out `state` to start afresh.",
        )
    return items
