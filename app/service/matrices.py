"""Lets a large matrix travel once: a table, a layer's weights, a part of a trace.

It leaves its place in the JSON, where `[]` stands for it, and goes packed or by name. A name is a
hash that only the service works out, so no caller can change what another's name means. A name
that this process does not know is refused, and the caller sends the numbers again.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel

from backprop_lab.engine.data.cache import Cache
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.experiment.array_rows import ArrayRows
from backprop_lab.engine.experiment.errors import ExperimentError, TooLarge
from backprop_lab.engine.experiment.schema import Experiment
from backprop_lab.engine.results import Result

from .packing import LEAST_CELLS, Cells, Packed, pack, unpack
from .refusals import NotKept

TABLES = Cache[ArrayRows](128 * 2**20)
WEIGHTS = Cache[ArrayRows](32 * 2**20)
"""Apart from the tables, because training makes new weights all the time."""

_PLACE = re.compile(
    r"(data\.(inputs|targets)|network\.layers\.\d+\.(weights|previous_weight_changes)"
    r"|state\.(weights|previous_weight_changes|memory\.\w+)\.\d+)"
)
_MOST_WEIGHT_CELLS = 2 * limits.NUMBERS_A_WEIGHT * limits.WEIGHTS
_WITH_MATRICES = {
    *("earlier", "glimpses", "experiment", "data", "inputs", "targets", "network", "layers"),
    *("state", "weights", "previous_weight_changes", "memory", "trace", "update", "memory_before"),
}


class Matrices(Result):
    """The large matrices of a reply."""

    places: dict[str, str]
    """The name of the matrix that belongs at each dotted path of the reply."""
    packed: dict[str, Packed]
    """By name, those that the caller does not have."""
    received: dict[str, str]
    """The name of each of the request's `matrices`, by its path there."""
    excerpts: dict[str, Cells] | None = None
    """For a request that has `excerpt`: by path, the trace's matrices that come only in part."""


class Carrier(Result):
    """A reply whose large matrices can travel apart."""

    matrices: Matrices | None = None
    """Only for a request that has `held`."""


AnyCarrier = TypeVar("AnyCarrier", bound=Carrier)


def _cache_for(path: str) -> Cache[ArrayRows]:
    return TABLES if path.startswith("data.") else WEIGHTS


def _keep(path: str, rows: ArrayRows) -> ArrayRows:
    return _cache_for(path).keep(rows.name, rows, rows.array.nbytes)


def put_back(experiment: Experiment, matrices: dict[str, str | Packed]) -> dict[str, str]:
    """Puts a request's matrices in their places, and returns their names by path."""
    names, room = {}, {TABLES: limits.CELLS, WEIGHTS: _MOST_WEIGHT_CELLS}
    for path, given in matrices.items():
        cache, (holder, key) = _cache_for(path), _place_of(experiment, path)
        found = cache.get(given) if isinstance(given, str) else given
        if found is None:
            raise NotKept(path, "The server does not have these numbers. Send them again.")
        height, width = found.shape if isinstance(found, Packed) else found.array.shape
        room[cache] -= height * width
        if room[cache] < 0:
            raise TooLarge(
                path,
                f"This is more than an experiment can hold: {limits.CELLS:,} cells and "
                f"{limits.WEIGHTS:,} weights. Use fewer.",
            )
        rows = _keep(path, ArrayRows(unpack(found, path))) if isinstance(found, Packed) else found
        holder[key] = rows
        names[path] = rows.name
    return names


def _place_of(experiment: Experiment, path: str) -> tuple[Any, int | str]:
    """The list or the fields that hold the `[]` at this path, and its key there."""
    wrong = ExperimentError("matrices", "A path must lead to a matrix that is given as [].")
    part: Any = experiment
    try:
        for step in path.split("."):
            holder: Any = vars(part) if isinstance(part, BaseModel) else part
            key = int(step) if isinstance(holder, list) else step
            part = holder[key]
    except (LookupError, TypeError, ValueError):
        raise wrong from None
    if not _PLACE.fullmatch(path) or part:
        raise wrong
    return holder, key


def taken_out(
    reply: AnyCarrier,
    held: Iterable[str],
    received: dict[str, str],
    excerpts: dict[str, Cells] | None = None,
) -> AnyCarrier:
    """A copy of the reply, with its large matrices apart. It keeps those that may be named next."""
    matrices = Matrices(places={}, packed={}, received=received, excerpts=excerpts)
    known = {*held, *received.values()}
    converted: dict[int, ArrayRows] = {}  # Every frame has the same lists of starting weights.

    def take(matrix: Any, path: str) -> Any:
        if len(matrix) * len(matrix[0]) < LEAST_CELLS:
            return matrix
        if id(matrix) not in converted:
            converted[id(matrix)] = matrix if isinstance(matrix, ArrayRows) else ArrayRows(matrix)
        rows = converted[id(matrix)]
        if _PLACE.fullmatch(own := path.removeprefix("experiment.")):
            _keep(own, rows)
        if rows.name not in known:
            known.add(rows.name)
            matrices.packed[rows.name] = pack(rows.array)
        matrices.places[path] = rows.name
        return []

    lighter: AnyCarrier = _without(reply, "", take)
    lighter.matrices = matrices
    return lighter


def _without(part: Any, path: str, take: Callable[[Any, str], Any]) -> Any:
    """A nested function that called itself would hold the matrices until a garbage collection."""
    if _is_matrix(part):
        return take(part, path[1:])
    if isinstance(part, BaseModel):
        inner = {
            name: _without(value, f"{path}.{name}", take)
            for name, value in vars(part).items()
            if name in _WITH_MATRICES or isinstance(value, np.ndarray)
        }
        return part.model_copy(update=inner)
    if isinstance(part, dict):
        return {name: _without(value, f"{path}.{name}", take) for name, value in part.items()}
    if isinstance(part, list):
        return [_without(item, f"{path}.{n}", take) for n, item in enumerate(part)]
    return part


def _is_matrix(part: Any) -> bool:
    if isinstance(part, list):
        return bool(part) and isinstance(part[0], list) and not isinstance(part[0][0], list)
    return isinstance(part, ArrayRows) or (isinstance(part, np.ndarray) and part.ndim == 2)
