"""The matrix products of a large layer, by way of tiles.py. They give the bits of products.py.

Where most inputs are 0, as in a picture, their terms are left out. Such a term is ±0 if its other
factor is finite, and then all that it can do is turn a sum of −0 into 0. A sum that does not start
as −0 never becomes it. So zeros are skipped only where the factors are finite and no −0 can show.
"""

import numpy as np

from .jit import called, inlined
from .shapes import Bias, Columns, Matrix
from .simd import (
    LANES,
    Strips,
    across,
    as_float,
    bits_of,
    everywhere,
    gather,
    has_minus_zero,
    how_many,
    keep_out_of_line,
    rest_of,
    spread,
    strips_for,
    where,
)
from .tiles import MARKS, TILE, Grid, Sums, add_marked_terms, add_terms

_NOTHING = -0.0
"""−0 + y is y, even if y is 0 or −0."""


def room_strips(widest: int, patterns: int) -> int:
    """The room that the products need, if no layer has more units or inputs than `widest`.

    The first strip is set by `note_gradients`.
    """
    return 1 + max(widest, (patterns + 1) * strips_for(widest)) + patterns


def note_gradients(room: Strips, gradients: Strips) -> None:
    """Call it on loading gradients. Training leaves no −0 among them, but a file can."""
    room[0] = np.signbit(gradients[gradients == 0]).any()


@inlined
def _is_sparse(x: Columns, width: int) -> bool:
    """Whether skipping zeros pays, judged by the first pattern. A wrong guess costs only time.

    A marked term takes about twice as long. But few patterns can fill only that kind of tile.
    """
    nonzero = 1
    for k in range(x.strips):
        nonzero += how_many(x.table[x.first + k] != 0.0)
    return x.patterns < TILE or 2 * (width + width % 2) * nonzero < width * x.units


@called
def multiply_add(W: Matrix, x: Columns, b: Bias, out: Columns) -> None:
    """out = W x + b

    Weights are always finite, and the sign of a zero sum shows only after a bias of −0.
    """
    keep_out_of_line()
    biases, row = rest_of(b.of.table, b.of.first + W.inputs), W.inputs + 1
    if W.units == 1:
        _multiply_for_one_unit(W, x, biases[0, 0], out)
        return
    skip_zeros = _is_sparse(x, out.strips)
    for k in range(out.strips):
        skip_zeros &= not has_minus_zero(biases[k * row])
    if not skip_zeros:
        inputs = Grid(rest_of(x.table, x.first), x.stride * LANES, 1)
        for k in range(out.strips):
            table = rest_of(out.table, out.first + k)
            nets = Sums(table, out.stride, spread(_NOTHING), biases[k * row], False)
            add_terms(nets, inputs, rest_of(W.table, W.first + k * row), out.patterns, W.inputs)
        return

    sums, marks = Grid(rest_of(out.table, out.first), out.stride, 1), rest_of(W.room, 1)
    for k in range(out.strips):
        for p in range(out.patterns):
            sums.table[p * out.stride + k] = spread(_NOTHING)
    for i in range(0, W.inputs, MARKS):
        terms = min(MARKS, W.inputs - i)
        inputs = Grid(rest_of(x.table, x.first + i // LANES), x.stride * LANES, 1)
        for p in range(out.patterns):
            mark = 0
            for k in range(strips_for(terms)):
                mark |= bits_of(inputs.table[p * x.stride + k] != 0.0) << (k * LANES)
            marks[0, p] = as_float(mark & ((2 << (terms - 1)) - 1))  # less the spare lanes
        weights = rest_of(W.table, W.first + i)
        add_marked_terms(sums, inputs, weights, row, out.patterns, out.strips, marks)
    for k in range(out.strips):
        for p in range(out.patterns):
            sums.table[p * out.stride + k] += biases[k * row]


@inlined
def _multiply_for_one_unit(W: Matrix, x: Columns, bias: float, out: Columns) -> None:
    """One unit would leave seven lanes idle, so here the lanes are eight patterns."""
    for first in range(0, out.patterns, LANES):
        total, columns = spread(_NOTHING), rest_of(x.table, x.first + first * x.stride)
        for i in range(W.inputs):
            total += W.table[W.first + i, 0] * gather(columns, i, x.stride)
        W.room[1] = total + bias
        for p in range(first, min(first + LANES, out.patterns)):
            out.table[out.first + p * out.stride] = spread(W.room[1, p - first])


@called
def multiply_transposed(W: Matrix, d: Columns, out: Columns) -> None:
    """out = Wᵀ d"""
    keep_out_of_line()
    deltas, weights = Grid(rest_of(d.table, d.first), d.stride * LANES, 1), rest_of(W.room, 1)
    for k in range(out.strips):
        for j in range(W.units):
            weights[j] = across(W.table, W.first + (j >> 3) * (W.inputs + 1) + k * LANES, j & 7)
        table = rest_of(out.table, out.first + k)
        sums = Sums(table, out.stride, spread(0.0), spread(_NOTHING), False)
        add_terms(sums, deltas, weights, out.patterns, W.units)


@called
def subtract_product(d: Columns, x: Columns, out: Matrix) -> None:
    """out = out − d xᵀ. Adding (−d) xᵀ gives the same bits."""
    keep_out_of_line()
    if out.units == 1:
        _subtract_for_one_unit(d, x, out)
        return
    sums = Grid(rest_of(out.table, out.first), 1, out.inputs + 1)
    inputs, deltas = Grid(rest_of(x.table, x.first), 1, x.stride * LANES), rest_of(out.room, 1)
    skip_zeros = _is_sparse(x, d.strips) and not out.room[0, 0] and d.patterns <= MARKS
    if skip_zeros:
        for k in range(d.strips):
            for p in range(d.patterns):
                delta = d.table[d.first + p * d.stride + k]
                deltas[k * d.patterns + p] = -delta
                skip_zeros &= everywhere(abs(delta) < np.inf)
    if not skip_zeros:
        nothing = spread(_NOTHING)
        for k in range(d.strips):
            for p in range(d.patterns):  # One strip at a time, to stay in the nearest cache.
                deltas[p] = -d.table[d.first + p * d.stride + k]
            row = Sums(rest_of(sums.table, k * sums.right), 1, nothing, nothing, True)
            add_terms(row, inputs, deltas, out.inputs, d.patterns)
        return

    marks = rest_of(deltas, d.strips * d.patterns)
    for k in range(x.strips):
        mark = spread(0.0)
        for p in range(d.patterns):
            mark = mark | where(inputs.table[p * x.stride + k] != 0.0, as_float(1 << p), 0.0)
        marks[k] = mark
    add_marked_terms(sums, inputs, deltas, d.patterns, out.inputs, d.strips, marks)


@inlined
def _subtract_for_one_unit(d: Columns, x: Columns, out: Matrix) -> None:
    """Here the lanes are eight inputs."""
    for k in range(x.strips):
        first = out.first + k * LANES
        total = across(out.table, first, 0)
        for p in range(d.patterns):
            total -= d.table[d.first + p * d.stride, 0] * x.table[x.first + p * x.stride + k]
        out.room[1] = total
        for lane in range(min(LANES, out.inputs - k * LANES)):
            out.table[first + lane, 0] = out.room[1, lane]
