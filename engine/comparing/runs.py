"""Trains a few variants of one experiment up to the same epoch."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..editing.edits import edited
from ..experiment.errors import ExperimentError, TooLarge
from ..experiment.schema import State, Stop, Weight
from ..lab import Lab
from ..plots.views import ViewRequest, look
from ..results import History
from ..running.checks import parse
from ..running.layout import Array
from .models import Run, RunReport, Standing

MOST_PATTERNS_ON_A_PATH = 400
"""Up to here a path has a point for each pattern, so that online updates show their zigzag."""
MOST_WEIGHTS_ON_A_PATH = 500
MOST_WEIGHTS = 200_000
"""Shared between the runs. Each weight travels with up to five numbers, there and back."""
MOST_MEASURING_NS = 100e6
"""Shared too: one pass over every row. A run makes a few of them, whatever its budget."""


def start_of(base: Lab, changes: Mapping[str, Any], field: str = "changes") -> Lab:
    """A new Lab with the changes made, at its starting weights. `base` must be at its own."""
    try:
        lab = edited(base, changes)
    except ExperimentError as error:
        raise error.at(f"{field}.{error.field}") from None
    lab.reset()
    return lab


def resumed(lab: Lab, state: State | None, stop: Stop | None = None) -> Lab:
    """A new Lab of the same experiment, at that state and with that stopping rule."""
    experiment = lab.experiment
    training = experiment.training.model_copy(update={"stop": stop or experiment.training.stop})
    parts = {"state": state, "training": training}
    return Lab(experiment.model_copy(update=parts), dataset=lab.dataset)


def compare(
    lab: Lab,
    runs: Sequence[Run | Mapping[str, Any]],
    until: int,
    target: float = 0.01,
    *,
    budget_ms: float | None = None,
    history: int = 200,
    path: bool = False,
    views: ViewRequest | None = None,
) -> Standing:
    """Train each run up to the epoch `until`, from the starting weights of `lab` or from its state.

    A run ends sooner if it diverges, meets its own stopping rule or uses its share of the budget.
    With a budget, runs that are too large to keep to it are refused.
    """

    def checked(each: Lab) -> Lab:
        if budget_ms:
            _check_size(each, len(runs))
        return each

    base = resumed(checked(lab), None)
    given = [parse(Run, run, f"runs.{n}") for n, run in enumerate(runs)]
    starts = [
        checked(start_of(base, run.changes, f"runs.{n}.changes")) for n, run in enumerate(given)
    ]
    same_surface = all(_same_rows(base, start) and _form(base) == _form(start) for start in starts)
    path = path and same_surface and len(base.flat_weights) <= MOST_WEIGHTS_ON_A_PATH
    learners = learners_of(base, starts) if same_surface else None

    reports = []
    for start, run in zip(starts, given, strict=True):
        deadline = time.perf_counter() + (budget_ms or math.inf) / 1000 / len(starts)
        end, reached, pieces = _advance(start, run, until, target, deadline, history, path)
        joined = _joined(pieces)
        way, joined.weights = joined.weights, None
        if path and learners and until * len(base.dataset.training_rows) <= MOST_PATTERNS_ON_A_PATH:
            way = _every_pattern(resumed(start, run.state), end)
        reports.append(
            RunReport(
                state=end.experiment.state,
                status=end.status,
                metrics=end.metrics,
                reached=reached,
                history=joined,
                path=way,
                outline=end.dataset.outline,
                views=look(end, views or ViewRequest()),
            )
        )
    return Standing(runs=reports, same_surface=same_surface, learners=learners)


def _check_size(lab: Lab, runs: int) -> None:
    weights, most = sum(matrix.size for matrix in lab.weights), MOST_WEIGHTS // runs
    if weights > most:
        raise TooLarge(
            "runs",
            f"With {runs} runs side by side, each can have {most:,} weights, and this network has "
            f"{weights:,}. Use fewer runs or smaller layers.",
        )
    rows, most = len(lab.dataset.inputs), int(MOST_MEASURING_NS / runs / lab.row_ns)
    if rows > most:
        raise TooLarge(
            "runs",
            f"With {runs} runs of this network side by side, the data can have {most:,} rows, and "
            f"they have {rows:,}. Use fewer runs, fewer rows or smaller layers.",
        )


def _advance(
    start: Lab, run: Run, until: int, target: float, deadline: float, history: int, path: bool
) -> tuple[Lab, int | None, list[History]]:
    def train(lab: Lab) -> History:
        left_ms = None if deadline == math.inf else max(deadline - time.perf_counter(), 1e-4) * 1000
        return lab.train(max(until - lab.epoch, 0), left_ms, history, path)

    state, reached, pieces = run.state, run.reached, []
    if reached is None:
        # Stopping at the target finds its exact epoch, however thin the history is.
        own = start.experiment.training.stop
        lab = resumed(start, state, own.model_copy(update={"error": max(target, own.error or 0)}))
        pieces.append(train(lab))
        if lab.status != "stopped" or lab.metrics.error > target:
            return lab, None, pieces
        state, reached = lab.experiment.state, lab.epoch
    lab = resumed(start, state)
    return lab, reached, [*pieces, train(lab)]


def _joined(pieces: list[History]) -> History:
    names = [name for name, column in pieces[0] if column is not None]
    return History(**{name: np.concatenate([getattr(p, name) for p in pieces]) for name in names})


def _every_pattern(lab: Lab, end: Lab) -> Array:
    way = []
    while (lab.epoch, lab.pattern) < (end.epoch, end.pattern) and (trace := lab.step()):
        if trace.updated:
            way.append(lab.flat_weights)
    return np.array(way).reshape(len(way), len(lab.flat_weights))


def _same_rows(one: Lab, other: Lab) -> bool:
    return one.dataset is other.dataset or all(
        np.array_equal(getattr(one.dataset, name), getattr(other.dataset, name))
        for name in ("inputs", "targets", "training_rows")
    )


def _form(lab: Lab) -> object:
    """All but the data that decides the error at given weights."""
    network = lab.experiment.network
    layers = [(layer.size, layer.activation, layer.slope) for layer in network.layers]
    return layers, network.fires_at_threshold, lab.experiment.training.loss


def learners_of(base: Lab, starts: list[Lab]) -> list[Weight] | None:
    """The weights that move in any of the runs, if they are only one or two."""
    moves = np.zeros(len(base.flat_weights), bool)
    for start in starts:
        moves |= np.concatenate([x.update.learns.ravel() for x in start.next_trace().layers]) > 0
        moves |= start.flat_weights != base.flat_weights
    if not 1 <= moves.sum() <= 2:
        return None
    found, first = [], 0
    for layer, matrix in enumerate(base.weights):
        size, inputs = matrix.shape
        own = moves[first : first + size * (inputs + 1)].reshape(size, inputs + 1)
        for to, source in np.argwhere(own).tolist():
            address = {"layer": layer, "to": to, "from": source if source < inputs else None}
            found.append(Weight.model_validate(address))
        first += own.size
    return found
