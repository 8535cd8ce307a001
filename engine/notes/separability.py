"""Notes on networks that can draw too few boundaries: one straight line, or none off the origin."""

from itertools import combinations, islice

import numpy as np
from numpy.typing import NDArray

from ..data.presets.preset import Array
from ..data.split import spread
from ..experiment.schema import Weight
from ..network.activations import ACTIVATIONS
from ..plots.cycles import cycle_length
from ..results import Note
from .changes import Change, change, hidden_activation, more_units, new_weights
from .evidence import Evidence
from .overlap import classes_overlap
from .remedies import cure, needed
from .rows import always_majority
from .scoring import FAILING, shortfall
from .trying import Changes

_MOST_INPUTS, _MOST_OUTPUTS, _MOST_ROWS = 16, 10, 500
"""A proof for some of the rows holds for all. Past these sizes none is looked for."""


def not_separable(e: Evidence) -> Note | None:
    task = e.dataset.outline.task
    if len(e.layers) > 1 or task == "numbers" or not e.lab.epoch or not e.lab.metrics.mistakes:
        return None
    # Gradient descent settles on a good line even where no line is perfect, and with one output
    # a class it only has to rank them.
    is_perceptron = e.rule.corrects_mistakes
    if not is_perceptron and (e.lab.epoch < 20 or task == "one_of_many" or not e.failing):
        return None
    if e.layers[0].activation in ("sine", "softmax") or e.dataset.inputs.shape[1] > _MOST_INPUTS:
        return None

    # Standardising moves no point across a line, and the table's own numbers are the exact ones.
    rows = spread(e.dataset.training_rows, _MOST_ROWS)
    has_features = bool(e.dataset.source.features)
    inputs = (e.dataset.inputs if has_features else e.dataset.raw_inputs)[rows]
    is_yes = e.dataset.targets[rows, :_MOST_OUTPUTS] >= (e.dataset.outline.low + 1) / 2
    if e.rule.classes == "many":
        return _pair_not_separable(e, inputs, is_yes)
    unit = next((n for n, yes in enumerate(is_yes.T) if classes_overlap(inputs, yes)), None)
    if unit is None or not (is_perceptron or _best_line_fails(e)):
        return None

    if not is_perceptron and always_majority(e) and not cure(e, more_units(e)):
        return None  # No boundary would do better, and the score is what misleads.

    classes = "these classes" if task == "two_classes" else f"the classes of output {unit + 1}"
    outcome = "one layer can never get them all right"
    if epochs := cycle_length(e.lab):
        period = "epoch" if epochs == 1 else f"{epochs} epochs"
        outcome = f"the weights go round in a cycle that repeats every {period}"
        outcome += f" ({epochs * len(rows)} patterns)"
    if e.rule.has_pocket:
        outcome = "the weights never settle; the pocket keeps the best"
    return Note(
        code="not_separable",
        message=f"No {_boundary(e)} separates {classes}, so {outcome}.",
        remedy=needed(e, *more_units(e)),
        units=[(0, unit)],
    )


def _pair_not_separable(e: Evidence, inputs: Array, is_yes: NDArray[np.bool_]) -> Note | None:
    """When the largest net input wins, lines part the classes in pairs, not one from the rest."""
    names = e.dataset.outline.class_names or []
    for a, b in islice(combinations(np.flatnonzero(is_yes.any(axis=0)), 2), _MOST_OUTPUTS):
        either = is_yes[:, a] | is_yes[:, b]
        if classes_overlap(inputs[either], is_yes[either, a]):
            return Note(
                code="not_separable",
                message=f"No {_boundary(e)} separates “{names[a]}” from “{names[b]}”, so one layer "
                "can never get them all right.",
                remedy=needed(e, *more_units(e)),
                units=[(0, int(a)), (0, int(b))],
            )
    return None


def linear_hidden(e: Evidence) -> Note | None:
    hidden = e.layers[:-1]
    diverged = e.lab.status == "diverged"
    if {layer.activation for layer in hidden} != {"linear"} or not (diverged or e.struggling):
        return None
    if e.layers[-1].activation == "sine":  # It can bend the line by itself.
        return None
    if e.dataset.inputs.shape[1] > _MOST_INPUTS or not _best_line_fails(e) or e.settings_work:
        return None
    limit = f"draw only a {_boundary(e)} between two classes"
    if e.dataset.outline.task == "numbers":
        limit = "do no more than its output layer could alone"
    message = f"Linear layers add up to one linear layer, so this network can {limit}."
    if diverged:
        message = (
            "The weights grew without bound, and a lower rate would not be enough: linear layers "
            "add up to one linear layer, which cannot fit these rows."
        )
    remedy = needed(e, hidden_activation(range(len(hidden)), "tanh"))
    return Note(code="diverged" if diverged else "linear_hidden", message=message, remedy=remedy)


def _boundary(e: Evidence) -> str:
    names = {1: "single threshold", 2: "straight line"}
    return names.get(e.dataset.inputs.shape[1], "flat boundary")


def _best_line_fails(e: Evidence) -> bool:
    """Whether the least-squares line is failing too. If not, the fault lies elsewhere."""
    rows = spread(e.dataset.training_rows, _MOST_ROWS)
    inputs, targets = (
        x[rows] - x[rows].mean(axis=0) for x in (e.dataset.inputs, e.dataset.targets)
    )
    rest = targets - inputs @ np.linalg.lstsq(inputs, targets)[0]
    answers = e.dataset.classify(e.dataset.targets[rows] - rest)
    accuracy = None if e.dataset.outline.task == "numbers" else 1.0
    if e.dataset.outline.task == "two_classes":
        accuracy = float(np.mean(answers == e.dataset.classify(e.dataset.targets[rows])))
    return bool(shortfall(e.lab, np.square(rest).mean() / e.variance, accuracy) > FAILING)


def no_bias(e: Evidence) -> Note | None:
    if not e.struggling or not (paths := _freeing_biases(e)) or e.settings_work:
        return None
    free = change("biases that learn", paths)
    if not (found := cure(e, [free + more for more in (Change(), *new_weights(e, 2))])):
        return None
    message = "The biases do not learn, so no unit can shift its output to where the rows need it."
    output, outline = ACTIVATIONS[e.layers[-1].activation], e.dataset.outline
    # Only then does the class change where u = 0.
    centred = (output.low, output.high) == (outline.low, 1) and outline.task == "two_classes"
    if len(e.layers) == 1 and centred and not e.lab.biases[0].any():
        origin = "the inputs' mean" if e.dataset.input_scale else "the origin"
        message = (
            f"With no bias, the {_boundary(e)} between the classes must pass through {origin}."
        )
    return Note(code="no_bias", message=message, remedy=found.remedy())


def _freeing_biases(e: Evidence) -> Changes:
    """The changes that let the biases learn; none if any of them learns already."""
    paths: Changes = {} if e.training.train_biases else {"training.train_biases": True}
    held: set[tuple[int, int]] = set()
    for name in ("frozen", "cut"):
        weights: list[Weight] = getattr(e.network, name)
        if biases := {(w.layer, w.to) for w in weights if w.source is None}:
            held |= biases
            paths[f"network.{name}"] = [w.model_dump() for w in weights if w.source is not None]
    all_held = not e.training.train_biases or len(held) == sum(x.size for x in e.layers)
    return paths if all_held else {}
