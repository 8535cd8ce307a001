"""Measures many rows once for each set of weights: inside a batch, no step changes them."""

import hashlib

from ..native.structs import Indices
from ..network.measuring import measure
from .assembly import Assembly

_LEAST_NS = 1e6
"""Quicker measuring is not worth looking up."""


def totals(assembly: Assembly, rows: Indices) -> tuple[float, float, int]:
    """What `measure` gives at the present weights."""
    model, patterns, known = assembly.model, assembly.schedule.patterns, assembly.dataset.measured
    if len(rows) * assembly.row_ns < _LEAST_NS:
        return measure(model, patterns, rows)
    digest = hashlib.sha256(repr((model.settings.item(), model.layers.tolist())).encode())
    for numbers in (rows, model.weights):
        digest.update(numbers.tobytes())
    key = digest.digest()
    return known.get(key) or known.keep(key, measure(model, patterns, rows), 1)
