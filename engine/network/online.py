"""A shortcut for plain online gradient descent on a wide network. You can skip this file.

It gives the bits of `accumulate_gradients` and then `update`, which uncompiled code always runs.
But it stores no gradient, because storing a number takes longer than working it out.

Without momentum it seldom stores Δw either. The previous Δw is then multiplied by 0, so it can only
decide the sign of a Δw that is 0. A layer keeps its last δ and x, and *owes* its Δw until the next
may hold a 0, or until somebody may look.
"""

from ..native.jit import called, inlined
from ..native.shapes import Columns
from ..native.simd import LANES, Lanes, bits_of, everywhere, keep_out_of_line, where
from .backprop import gradient_descent
from .model import Layer, Model, layer_of

_NOW, _KEPT = range(2)
"""The columns of δ and x."""
_SMALL = 1e-100
"""A product of three larger numbers cannot round to 0."""


@called
def descend_at_once(model: Model, may_be_seen: bool) -> bool:
    """Returns False if that diverged, which spoils the state."""
    keep_out_of_line()
    settings, progress = model.settings, model.progress
    progress.updates += 1
    may_owe = settings.momentum == 0.0 and settings.rate > _SMALL and not may_be_seen
    for n in range(len(model.layers)):
        layer, bit = layer_of(model, n, 2), 1 << n
        if may_owe and _has_none_small(layer.x) and _has_none_small(layer.delta):
            _keep(layer.x)
            _keep(layer.delta)
            progress.owing |= bit
            sound = _sweep(model, layer, _NOW, moves=True, stores=False)
        else:
            if progress.owing & bit:
                _sweep(model, layer, _KEPT, moves=False, stores=True)
                progress.owing ^= bit
            sound = _sweep(model, layer, _NOW, moves=True, stores=True)
        if not sound:
            return False
    return True


@inlined
def _has_none_small(x: Columns) -> bool:
    for k in range(x.strips):
        used_lanes = (1 << min(x.units - k * LANES, LANES)) - 1
        if used_lanes & ~bits_of(abs(x.table[x.first + k]) > _SMALL):
            return False
    return True


@inlined
def _keep(x: Columns) -> None:
    for k in range(x.strips):
        x.table[x.first + _KEPT * x.stride + k] = x.table[x.first + k]


@inlined
def _sweep(model: Model, layer: Layer, p: int, moves: bool, stores: bool) -> bool:
    """Work out a layer's Δw from column p. It `moves` the weights, or `stores` Δw, or both."""
    W, x, d, settings = layer.W, layer.x, layer.delta, model.settings
    rate, momentum, largest = settings.rate, settings.momentum, settings.largest_weight
    for k in range(d.strips):
        first = W.first + k * (W.inputs + 1)
        delta = where(model.learns[first] > 0.0, d.table[d.first + p * d.stride + k], 0.0)
        size = abs(_move(model, first + W.inputs, delta, rate, momentum, moves, stores))  # biases
        for i in range(W.inputs):
            size += abs(_move(model, first + i, delta * x[i, p], rate, momentum, moves, stores))
        if moves and not everywhere(size <= largest):  # Only then can one weight be too large.
            for i in range(W.inputs + 1):
                if not everywhere(abs(model.weights[first + i]) <= largest):
                    return False
    return True


@inlined
def _move(
    model: Model, k: int, delta_x: Lanes, rate: float, momentum: float, moves: bool, stores: bool
) -> Lanes:
    change = rate * delta_x
    if stores:
        change = gradient_descent(0.0 - delta_x, model.changes[k], rate, momentum)[0]
        model.changes[k] = change
    w = model.weights[k] + change
    if moves:
        model.weights[k] = w
    return w
