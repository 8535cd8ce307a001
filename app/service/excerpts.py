"""Cuts a trace down to what a page draws: a few units, and each layer's strongest edges."""

from collections.abc import Iterable

import numpy as np
from pydantic import BaseModel

from backprop_lab.engine.results import LayerTrace, Trace
from backprop_lab.engine.running.layout import Array

from .packing import LEAST_CELLS, Cells, Mask, cells_of

STRONGEST = 100
_WHOLE = {"weights", "new_weights", "weight_changes", "learns"}
"""The first three are the experiment's own matrices, and the last packs to almost nothing."""


def excerpt_of(trace: Trace, units: Iterable[tuple[int, int]]) -> tuple[Trace, dict[str, Cells]]:
    """The trace with `[]` for its large matrices, and by path the cells that stand for those."""
    excerpts: dict[str, Cells] = {}

    chosen = [_notable(layer) for layer in trace.layers]
    for index, unit in units:
        if index < len(chosen) and unit < len(trace.layers[index].nets):
            chosen[index].append(unit)
    layers = [
        _cut(
            layer,
            f"trace.layers.{n}",
            _kept(layer, chosen[n], chosen[n - 1] if n else []),
            excerpts,
        )
        for n, layer in enumerate(trace.layers)
    ]
    return trace.model_copy(update={"layers": layers}), excerpts


def _cut(part: object, path: str, kept: Mask, excerpts: dict[str, Cells]) -> object:
    if isinstance(part, dict):
        return {name: _cut(each, f"{path}.{name}", kept, excerpts) for name, each in part.items()}
    if isinstance(part, BaseModel):
        fields = {name: each for name, each in vars(part).items() if name not in _WHOLE}
        return part.model_copy(
            update={n: _cut(x, f"{path}.{n}", kept, excerpts) for n, x in fields.items()}
        )
    if not isinstance(part, np.ndarray) or part.size < LEAST_CELLS or not part.any():
        return part
    excerpts[path] = cells_of(part, kept[:, : part.shape[1]])
    return []


def _notable(layer: LayerTrace) -> list[int]:
    """The units whose arithmetic is written out until the user picks another."""
    return [int(np.abs(values).argmax()) for values in (layer.outputs, layer.deltas)]


def _kept(layer: LayerTrace, units: list[int], sources: list[int]) -> Mask:
    """[to][from], the bias last."""
    gradients = layer.update.gradients
    kept = np.zeros(gradients.shape, bool)
    kept[units] = kept[:, sources] = True
    for matrix in (layer.weights, layer.products, layer.blames_sent, gradients[:, :-1]):
        if matrix is not None and gradients.size >= LEAST_CELLS:
            kept[_strongest(matrix)] = True
    return kept


def _strongest(matrix: Array) -> tuple[np.ndarray, ...]:
    places = np.argpartition(-np.abs(matrix), STRONGEST, axis=None)[:STRONGEST]
    return np.unravel_index(places, matrix.shape)
