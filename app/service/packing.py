"""A matrix as text that is short, exact, and quick to read."""

import base64
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from backprop_lab.engine.experiment.errors import ExperimentError
from backprop_lab.engine.experiment.schema import Part
from backprop_lab.engine.running.layout import Array

LEAST_CELLS = 4_096
"""A smaller matrix stays in its place."""

Length = Annotated[int, Field(ge=1)]
Mask = NDArray[np.bool_]


class Cells(Part):
    """Some of a matrix's cells."""

    shape: tuple[Length, Length]
    mask: str
    """Base64. A bit for each cell, row by row, lowest bit first: 1 where the cell is given."""
    others: str
    """Base64. The given cells, as little-endian 64-bit floats."""


class Packed(Cells):
    """Most pixels are 0, and most of a trace's matrices have one number many times over."""

    usual: float
    """Every cell that is not given."""


def cells_of(matrix: Array, given: Mask) -> Cells:
    return Cells.model_construct(
        shape=matrix.shape,
        mask=base64.b64encode(np.packbits(given, bitorder="little").data).decode(),
        others=base64.b64encode(matrix.compress(given.ravel()).data).decode(),
    )


def pack(matrix: Array) -> Packed:
    bits = matrix.ravel().view(np.int64)  # Unlike numbers, these tell −0 from 0.
    seen, counts = np.unique(bits[:: 1 + len(bits) // 101], return_counts=True)
    usual = seen[counts.argmax()]
    cells = cells_of(matrix, bits != usual)
    return Packed.model_construct(**vars(cells), usual=float(usual.view(np.float64)))


def unpack(packed: Packed, field: str) -> Array:
    """The caller has checked its size."""
    damaged = ExperimentError(field, "These packed numbers are damaged. Send them again.")
    matrix = np.full(packed.shape, packed.usual)
    try:
        mask = np.frombuffer(base64.b64decode(packed.mask, validate=True), np.uint8)
        others = np.frombuffer(base64.b64decode(packed.others, validate=True), "<f8")
    except ValueError:
        raise damaged from None
    if len(mask) != -(-matrix.size // 8):
        raise damaged
    differs = np.unpackbits(mask, count=matrix.size, bitorder="little").view(bool)
    if np.count_nonzero(differs) != len(others) or not np.isfinite(others).all():
        raise damaged
    np.place(matrix, differs, others)
    return matrix
