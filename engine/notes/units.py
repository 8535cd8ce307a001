"""Notes on units that cannot do their share: twins, dead ones and saturated ones."""

from itertools import pairwise

import numpy as np

from ..data.presets.preset import Array
from ..results import Note
from .blame import blame
from .changes import (
    Change,
    change,
    hidden_activation,
    more_units,
    new_weights,
    output_activation,
    standardised,
)
from .evidence import Evidence
from .remedies import cure, cure_or_guess, needed, remedy_of, with_support

_SAME = 1e-9


def twin_units(e: Evidence) -> Note | None:
    """Units with the same weights in and out get the same delta, and so stay the same for ever."""
    held_apart = e.network.frozen or e.network.cut or e.training.only
    masked_apart = any(layer.dropout for layer in e.layers)
    if len(e.layers) == 1 or held_apart or masked_apart or not e.failing:
        return None
    weights = e.lab.weights
    twins: list[tuple[int, int]] = []
    for layer, biases in enumerate(e.lab.biases[:-1]):
        incoming, outgoing = weights[layer], weights[layer + 1]
        keys = (biases + incoming[:, :4].sum(axis=1)).tolist()
        alike: set[int] = set()
        for a, b in pairwise(sorted(range(len(keys)), key=keys.__getitem__)):
            if keys[b] - keys[a] <= _SAME:
                first, second = (
                    np.hstack([biases[n], incoming[n], outgoing[:, n]]) for n in (a, b)
                )
                if np.abs(first - second).max() <= _SAME:
                    alike |= {a, b}
        twins += [(layer, unit) for unit in sorted(alike)]
    # Units that training made alike, by a penalty or by huge steps, are a symptom and no cause.
    if not twins or not (_born_alike(e) or _typed_in(e, twins)):
        return None
    return Note(
        code="twin_units",
        message=f"{len(twins)} hidden units have a twin with the same weights, so they get the "
        "same deltas and can never learn different things.",
        remedy=needed(e, *new_weights(e, 3)),
        units=twins,
    )


def _born_alike(e: Evidence) -> bool:
    starts = [layer.weights or [] for layer in e.layers[:-1]]
    return any(len(set(map(tuple, rows))) < len(rows) for rows in starts)


def _typed_in(e: Evidence, units: list[tuple[int, int]]) -> bool:
    """Whether a person chose the weights of one of these units. Random ones have many decimals."""
    weights = e.lab.weights
    rows = (weights[layer][unit] for layer, unit in units)
    return any(0 < np.abs(row).max() < 1e6 and (row.round(4) == row).all() for row in rows)


def dead_units(e: Evidence) -> Note | None:
    """A wide layer can spare a few units, so it takes a fifth of a layer to be worth a word."""
    rectified = [n for n, layer in enumerate(e.layers) if layer.activation == "relu"]
    if not rectified or not e.failing:
        return None

    def silent(outputs: list[Array]) -> list[tuple[int, int]]:
        found = {n: np.flatnonzero(~outputs[n].any(axis=0)).tolist() for n in rectified}
        return [(n, u) for n, us in found.items() if 5 * len(us) >= e.layers[n].size for u in us]

    if not silent(e.outputs) or not e.all_outputs or not (dead := silent(e.all_outputs)):
        return None
    # Most random starts have a few dead units, and learn all the same.
    plain_to_see = _typed_in(e, dead) or any(not e.all_outputs[n].any() for n in rectified)
    if not plain_to_see and (not e.struggling or e.settings_work):
        return None

    subject = "One ReLU unit is" if len(dead) == 1 else f"{len(dead)} ReLU units are"
    found: Change | None
    leaky = _leaky(e, rectified)
    why = "f′ is 0 there, so no delta gets through to change the weights"
    if blamed := blame(e):
        why, found = blamed
    elif plain_to_see:
        found = _way_out(e, [*with_support(e, [leaky, *new_weights(e, 2)]), *more_units(e)])
    elif not (e.overdue and (found := cure(e, [leaky]))):
        return None
    message = f"{subject} off for every pattern: {why}."
    return Note(code="dead_units", message=message, remedy=remedy_of(found), units=dead)


def _leaky(e: Evidence, layers: list[int]) -> Change:
    hidden = [n for n in layers if n < len(e.layers) - 1]
    found = hidden_activation(hidden, "leaky_relu") if hidden else Change()
    return found if hidden == layers else found + output_activation(e, "leaky_relu")


def saturated(e: Evidence) -> Note | None:
    if not e.failing:
        return None
    if units := _pinned_hidden_units(e):
        state = "The hidden units are saturated"
        why = "their net inputs are so large that f′ is nearly 0, and hardly any delta gets through"
    elif units := _pinned_outputs(e):
        state = "The output is saturated at the wrong answer"
        why = "its net input is so large that a change of weight hardly moves it"
    else:
        return None

    found: Change | None
    if blamed := blame(e):
        why, found = blamed
    else:
        fixes = [*standardised(e), *new_weights(e, 2)]
        if steep := [n for n, layer in enumerate(e.layers) if layer.slope > 4]:
            fixes.insert(0, change("slope 1", {f"network.layers.{n}.slope": 1 for n in steep}))
        found = _way_out(e, with_support(e, fixes))
    return Note(code="saturated", message=f"{state}: {why}.", remedy=remedy_of(found), units=units)


def _way_out(e: Evidence, options: list[Change]) -> Change | None:
    """If the settings work, the harm came from an edit on the way, and a restart undoes it."""
    restart = e.has_moved and e.settings_work and not e.on_its_way
    return Change() if restart else cure_or_guess(e, options)


def _flatness(activation: str, outputs: Array) -> Array | None:
    """f′ as a share of its greatest value, for the activations that level off."""
    if activation in ("sigmoid", "softmax"):
        return 4 * outputs * (1 - outputs)
    return 1 - outputs * outputs if activation == "tanh" else None


def _pinned_hidden_units(e: Evidence) -> list[tuple[int, int]]:
    """A layer in which nearly every unit is flat on nearly every pattern."""
    if e.unexplained < 0.8:
        return []  # Training that has got somewhere often ends with sharp units.
    for n, layer in enumerate(e.layers[:-1]):
        slopes = _flatness(layer.activation, e.outputs[n])
        if slopes is not None and np.count_nonzero(flat := slopes < 0.01) >= 0.9 * flat.size:
            return [(n, unit) for unit in np.flatnonzero(flat.mean(axis=0) >= 0.75).tolist()]
    return []


def _pinned_outputs(e: Evidence) -> list[tuple[int, int]]:
    """Output units, when most of the error lies where they are flat."""
    outputs = e.outputs[-1]
    slopes = _flatness(e.layers[-1].activation, outputs)
    if slopes is None:
        return []
    squares = np.square(e.targets - outputs)
    # Cross-entropy cancels f′ in the delta, so it copes with much larger net inputs.
    flat = 1e-8 if e.training.loss == "cross_entropy" else 0.01
    stuck = (slopes < flat) & (squares > 0.04)
    if stuck.any(axis=1).mean() < 0.1 or squares[stuck].sum() < 0.8 * squares.sum():
        return []
    return [(len(e.layers) - 1, unit) for unit in np.flatnonzero(stuck.any(axis=0)).tolist()]
