"""Keeps a view quick to work out, and fit to send as JSON."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..lab import Lab

MOST_WORK = 100_000_000
"""Multiplications that one view may spend. A large network gets fewer rows or grid points."""
MOST_VALUES = 200_000
"""Numbers that one view may hold."""


def most_rows(lab: Lab, values_a_row: int = 1) -> int:
    """How many rows a view may send through this network."""
    # An activation, or preparing an input, costs about as much as thirty multiplications.
    work = sum(weights.size + 30 * sum(weights.shape) for weights in lab.weights)
    return max(1, min(MOST_WORK // work, MOST_VALUES // values_a_row))


def finite(values: NDArray[Any]) -> NDArray[Any]:
    """Far outside the data a sound network can still overflow, and JSON has no word for that."""
    return values if np.isfinite(values).all() else np.nan_to_num(values)


def packed(values: NDArray[Any]) -> str:
    return base64.b64encode(values.tobytes()).decode()
