"""The loops behind the three products of a large layer:

    out[row, k] += Σ numbers[row, term] · strips[term, k]

An addition must wait for the one before it, so a *tile* of four sums grows side by side, in
registers: half of those that AVX2 or NEON has. Each sum still adds its terms first to last. A last
tile with fewer than four repeats one of its sums, which then gets the same result twice.
"""

from typing import NamedTuple, TypeAlias

from .jit import called, inlined
from .simd import Lanes, Strips, as_integer, keep_out_of_line, lowest_bit, number_at, rest_of

TILE = 4
MARKS = 64
"""The most terms that one integer can mark."""

Tile: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]


class Grid(NamedTuple):
    """Entry [i, j] is at i · down + j · right, counted in strips; for `numbers`, in numbers."""

    table: Strips
    down: int
    right: int


class Sums(NamedTuple):
    """One strip of each row, `down` strips apart. A sum is `start`, the terms, and then `last`."""

    table: Strips
    down: int
    start: Lanes
    last: Lanes
    continued: bool
    """Whether each starts from what the table holds instead."""


@inlined
def add_terms(out: Sums, numbers: Grid, strips: Strips, rows: int, terms: int) -> None:
    """A tile is one strip of four rows."""
    left = rows % TILE
    for row in range(0, rows - left, TILE):
        _add_to_tile(out, numbers, strips, (row, row + 1, row + 2, row + 3), terms)
    if left:
        row = rows - left
        _add_to_tile(out, numbers, strips, (row, row + left // 2, rows - 1, rows - 1), terms)


@inlined
def _add_to_tile(
    out: Sums, numbers: Grid, strips: Strips, rows: tuple[int, ...], terms: int
) -> None:
    a, b, c, d = rows[0] * out.down, rows[1] * out.down, rows[2] * out.down, rows[3] * out.down
    tile = out.start, out.start, out.start, out.start
    if out.continued:
        tile = out.table[a], out.table[b], out.table[c], out.table[d]
    for pair in range(terms >> 1):  # Two at a time, so that less time goes on counting.
        tile = _with_term(tile, numbers, strips, rows, 2 * pair)
        tile = _with_term(tile, numbers, strips, rows, 2 * pair + 1)
    if terms & 1:
        tile = _with_term(tile, numbers, strips, rows, terms - 1)
    out.table[a], out.table[b] = tile[0] + out.last, tile[1] + out.last
    out.table[c], out.table[d] = tile[2] + out.last, tile[3] + out.last


@inlined
def _with_term(tile: Tile, numbers: Grid, strips: Strips, rows: tuple[int, ...], term: int) -> Tile:
    strip, place = strips[term], term * numbers.right
    return (
        tile[0] + number_at(numbers.table, place + rows[0] * numbers.down) * strip,
        tile[1] + number_at(numbers.table, place + rows[1] * numbers.down) * strip,
        tile[2] + number_at(numbers.table, place + rows[2] * numbers.down) * strip,
        tile[3] + number_at(numbers.table, place + rows[3] * numbers.down) * strip,
    )


@called
def add_marked_terms(
    out: Grid, numbers: Grid, strips: Strips, apart: int, rows: int, width: int, marks: Strips
) -> None:
    """Only the terms whose bits are set in their row's mark. A tile is four strips of one row.

    The terms of strip k start at strips[k · apart].
    """
    keep_out_of_line()
    for k0 in range(0, width, TILE):
        k1, k2, k3 = min(k0 + 1, width - 1), min(k0 + 2, width - 1), min(k0 + 3, width - 1)
        s0, s1 = rest_of(strips, k0 * apart), rest_of(strips, k1 * apart)
        s2, s3 = rest_of(strips, k2 * apart), rest_of(strips, k3 * apart)
        for row in range(rows):
            left = as_integer(marks[0, row])
            if not left:
                continue
            sums = rest_of(out.table, row * out.down)
            a, b = sums[k0 * out.right], sums[k1 * out.right]
            c, d = sums[k2 * out.right], sums[k3 * out.right]
            while left:
                term = lowest_bit(left)
                left &= left - 1
                number = numbers.table[0, row * numbers.down + term * numbers.right]
                a += number * s0[term]
                b += number * s1[term]
                if k2 > k1:  # Otherwise b is stored over them.
                    c += number * s2[term]
                    d += number * s3[term]
            sums[k2 * out.right], sums[k3 * out.right] = c, d
            sums[k0 * out.right], sums[k1 * out.right] = a, b
