"""Which rows are held out for testing, and which stand for a long table."""

import hashlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..native.random_numbers import uniforms

Indices = NDArray[np.int64]

_SPLIT_STREAM = 0
_BLOCK, _WIDE = 256, 32


def split(groups: Indices, test_share: float, seed: int) -> tuple[Indices, Indices]:
    """The training rows and the test rows, each in the table's order.

    Every group (a class) gives up the same share and keeps at least one row for training. A row's
    lot depends on its number alone, so moving a point changes nothing, and adding one little.
    """
    count = len(groups)
    queue = np.lexsort((uniforms(seed, _SPLIT_STREAM, count), groups))
    sizes = np.bincount(groups)
    size = np.repeat(sizes, sizes)
    place = np.arange(count) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    can_leave = place < size - 1
    by_turn = np.argsort(((place + 0.5) / size)[can_leave], kind="stable")
    wanted = max(1, int(test_share * count + 0.5))
    held_out = np.zeros(count, dtype=bool)
    held_out[queue[can_leave][by_turn[:wanted]]] = True
    return np.flatnonzero(~held_out).astype(np.int64), np.flatnonzero(held_out).astype(np.int64)


def split_with_repeats(
    inputs: NDArray[np.float64], groups: Indices, test_share: float, seed: int
) -> tuple[Indices, Indices]:
    """Like `split`, but only the first of the rows with the same inputs draws a lot, for all."""
    first = first_alike(inputs)
    different = np.unique(first)
    held_out = np.isin(first, different[split(groups[different], test_share, seed)[1]])
    return np.flatnonzero(~held_out).astype(np.int64), np.flatnonzero(held_out).astype(np.int64)


def first_alike(rows: NDArray[np.float64]) -> Indices:
    """For each row, the number of the first row that is the same."""
    first: dict[bytes, int] = {}
    return np.array([first.setdefault(key, n) for n, key in enumerate(_keys(rows))], np.int64)


def _keys(rows: NDArray[np.float64]) -> Iterator[bytes]:
    """In blocks, and a wide row by its digest, so that a large table is not copied."""
    for start in range(0, len(rows), _BLOCK):
        block = np.add(rows[start : start + _BLOCK], 0.0, order="C")  # −0 becomes 0.
        keys = block.view(f"V{block[0].nbytes}").ravel().tolist()
        yield from (hashlib.sha256(k).digest() for k in keys) if block.shape[1] > _WIDE else keys


def spread(rows: Indices, most: int) -> Indices:
    """At most so many of the rows, from all over the table, which may be sorted by class."""
    if len(rows) <= most:
        return rows
    # One row from each stretch. Its place varies by the golden ratio, as the first of each stretch
    # would all be of one class in a table whose classes take turns.
    stretches = np.arange(most)
    starts, ends = stretches * len(rows) // most, (stretches + 1) * len(rows) // most
    places: Indices = starts + (stretches * 0.6180339887 % 1 * (ends - starts)).astype(np.int64)
    return rows[places]
