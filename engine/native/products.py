"""The matrix products, eight numbers at a time.

Every sum runs in the order of its indices, whatever the processor, so the bits are the same
everywhere. The plain loops here serve small layers. Large ones go to large_products.py.
"""

from . import large_products
from .jit import inlined
from .shapes import Bias, Columns, Matrix
from .simd import LANES, across, rest_of, same_place, spread, strips_for
from .tiles import TILE

_LEAST_PRODUCTS = 400
"""With fewer products of a strip and a number, tiles take longer to set up than they save."""


@inlined
def _is_large(W: Matrix, patterns: int) -> bool:
    products = patterns * strips_for(W.units) * W.inputs
    return patterns >= TILE and products >= _LEAST_PRODUCTS


@inlined
def multiply_add(W: Matrix, x: Columns, b: Bias, out: Columns) -> None:
    """out = W x + b"""
    is_large_alone = out.strips > 1 and 2 * out.strips * W.inputs >= _LEAST_PRODUCTS
    if _is_large(W, out.patterns) or is_large_alone:
        large_products.multiply_add(W, x, b, out)
        return
    for k in range(out.strips):
        row = k * (W.inputs + 1)
        for p in range(out.patterns):
            column = x.first + p * x.stride
            total = W.table[W.first + row] * x.table[column, 0]
            for i in range(1, W.inputs):
                total += W.table[W.first + row + i] * x.table[column, i]
            total += b.of.table[b.of.first + row + W.inputs]
            out.table[out.first + p * out.stride + k] = total


@inlined
def multiply_transposed(W: Matrix, d: Columns, out: Columns) -> None:
    """out = Wᵀ d. It may read up to a strip's worth of strips past the end of W."""
    if _is_large(W, out.patterns):
        large_products.multiply_transposed(W, d, out)
        return
    for k in range(out.strips):
        first = W.first + k * LANES
        if out.patterns == 1:  # A lone sum can stay in a register.
            total = spread(0.0)
            for j in range(W.units):
                w = across(W.table, first + (j >> 3) * (W.inputs + 1), j & 7)
                total += d.table[d.first, j] * w
            out.table[out.first + k] = total
            continue
        for j in range(W.units):
            w = across(W.table, first + (j >> 3) * (W.inputs + 1), j & 7)
            for p in range(out.patterns):
                place = out.first + p * out.stride + k
                total = out.table[place] if j else spread(0.0)
                out.table[place] = total + d.table[d.first + p * d.stride, j] * w


@inlined
def subtract_product(start: Matrix, d: Columns, x: Columns, out: Matrix) -> None:
    """out = start − d xᵀ"""
    in_place = same_place(rest_of(start.table, start.first), rest_of(out.table, out.first))
    if _is_large(out, d.patterns) and in_place:
        large_products.subtract_product(d, x, out)
        return
    for k in range(d.strips):
        row = k * (out.inputs + 1)
        for i in range(out.inputs):
            total = start.table[start.first + row + i]
            for p in range(d.patterns):
                total -= d.table[d.first + p * d.stride + k] * x.table[x.first + p * x.stride, i]
            out.table[out.first + row + i] = total


@inlined
def subtract_sums(start: Bias, d: Columns, out: Bias) -> None:
    """out = start − (the sum of d's columns)"""
    for k in range(d.strips):
        place = k * (out.of.inputs + 1) + out.of.inputs
        total = start.of.table[start.of.first + place]
        for p in range(d.patterns):
            total -= d.table[d.first + p * d.stride + k]
        out.of.table[out.of.first + place] = total
