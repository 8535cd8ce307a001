"""Passes over many rows, once for each set of weights: inside a batch, no step changes them."""

import hashlib
from collections.abc import Callable
from typing import TypeVar, cast

from ..native.structs import Indices
from ..network.measuring import measure
from .assembly import Assembly
from .layout import Array
from .probes import outputs_on

_LEAST_NS = 1e6
"""A quicker pass is not worth looking up."""

Found = TypeVar("Found")


def totals(assembly: Assembly, rows: Indices) -> tuple[float, float, int]:
    """What `measure` gives at the present weights."""
    model, patterns = assembly.model, assembly.schedule.patterns
    return _once(assembly, "totals", rows, lambda: measure(model, patterns, rows), 0)


def outputs(assembly: Assembly, rows: Indices) -> Array:
    """The last layer's outputs for these rows of the data."""
    patterns, size = assembly.schedule.patterns, len(rows) * assembly.dataset.targets[0].nbytes
    return _once(
        assembly, "outputs", rows, lambda: outputs_on(assembly, patterns, rows)[-1].copy(), size
    ).copy()


def _once(
    assembly: Assembly, name: str, rows: Indices, work: Callable[[], Found], size: int
) -> Found:
    if len(rows) * assembly.row_ns < _LEAST_NS:
        return work()
    model, known = assembly.model, assembly.dataset.measured
    digest = hashlib.sha256(repr((name, model.settings.item(), model.layers.tolist())).encode())
    for numbers in (rows, model.weights):
        digest.update(numbers.tobytes())
    found = known.get(key := digest.digest())
    return cast(Found, known.keep(key, work(), 1_000 + size) if found is None else found)
