"""What becomes of a whole class's networks, starting points or rates.

Each answer is a Lab of its own, so one that the engine refuses costs the others nothing.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from backprop_lab.engine import Experiment, ExperimentError, Lab, edited
from backprop_lab.engine.plots.boundaries import lines_of
from backprop_lab.engine.plots.payload import packed
from backprop_lab.engine.results import Matrix, Result, Vector
from backprop_lab.engine.surface import Surface, surface

from .fields import Task
from .rehearsal import Clock
from .slides import CrowdQuestion, Slide
from .tasks import judge_lab

AT_REST = 2e-4
"""A ball has stopped when an epoch moves it less than this share of the picture's width."""
LARGEST_DRAWN = 1e30
"""Paths travel as 32-bit floats."""

Fate = Literal[
    "solved", "wrong", "arrived", "slow", "swinging", "stopped", "climbed", "refused", "late"
]


class Outcome(Result):
    fate: Fate
    """`refused`: the answer cannot be used. `late`: time ran out before its turn."""
    mistakes: int | None = None
    """A network's wrong rows, where the task goes by those."""
    lines: Matrix | None = None
    """Of its first layer, as on the map."""
    path: str | None = None
    """Base64 of 32-bit floats. For the start and each epoch: two weights, or one and E."""


class Crowd(Result):
    outcomes: list[Outcome]
    """One for each answer, in order."""
    surface: Surface | None = None
    """The ground under the balls. No answer changes it."""
    own: Outcome | None = None
    """The slide's own ball."""


def work_out(
    slide: Slide, asked: CrowdQuestion, answers: Sequence[Sequence[float]], clock: Clock
) -> Crowd:
    """A rate is an answer of one number."""
    assert slide.experiment
    posed = Lab(slide.experiment)

    def outcome_of(answer: Sequence[float]) -> Outcome:
        if clock.is_spent():
            return Outcome(fate="late")
        try:
            if not (experiment := _experiment_of(answer, asked, posed)):
                return Outcome(fate="refused")
            lab = Lab(experiment, dataset=posed.dataset)
            return _rolled(lab, asked) if asked.axes else _judged(lab, asked, slide.task, clock)
        except ExperimentError:
            return Outcome(fate="late" if clock.is_spent() else "refused")

    with np.errstate(all="ignore"):
        known = {answer: outcome_of(answer) for answer in dict.fromkeys(map(tuple, answers))}
    crowd = Crowd(outcomes=[known[tuple(answer)] for answer in answers])
    if asked.axes:
        crowd.surface, crowd.own = ground_of(posed, asked), _rolled(own_run(slide), asked)
    return crowd


def ground_of(lab: Lab, asked: CrowdQuestion) -> Surface:
    pairs = zip(asked.axes, asked.ranges, strict=True)
    return surface(lab, [w.model_dump() | {"low": low, "high": high} for w, (low, high) in pairs])


def own_run(slide: Slide) -> Lab:
    """The run that the slide's clicks train."""
    assert slide.experiment
    return edited(Lab(slide.experiment), slide.task.solution if slide.task else {})


def path_of(lab: Lab, places: list[int], epochs: int) -> Matrix:
    """Trains it. A row for the start and each epoch, until it stops: those weights, and then E."""
    start = [*lab.flat_weights[places], lab.metrics.error]
    history = lab.train(epochs, history=epochs, path=True)
    assert history.weights is not None
    return np.vstack([start, np.column_stack([history.weights[:, places], history.error])])


def _experiment_of(answer: Sequence[float], asked: CrowdQuestion, posed: Lab) -> Experiment | None:
    """The slide's experiment with the answer in it, if that is an answer to the question."""
    flat, experiment = posed.flat_weights, posed.experiment
    if asked.wants == "network":
        return _starting_from(experiment, np.array(answer)) if len(answer) == len(flat) else None
    if asked.wants == "rate":
        if len(answer) != 1 or answer[0] <= 0:
            return None
        training = experiment.training.model_copy(update={"rate": answer[0]})
        return experiment.model_copy(update={"training": training})
    lows, highs = np.transpose(asked.ranges)
    if len(answer) != len(lows) or (answer < lows).any() or (answer > highs).any():
        return None
    flat[[posed.index_of(axis) for axis in asked.axes]] = answer
    return _starting_from(experiment, flat)


def _starting_from(experiment: Experiment, flat: Vector) -> Experiment:
    """A new run of the same experiment, from weights like `Lab.flat_weights`."""
    layers, first = [], 0
    for layer in experiment.network.layers:
        assert layer.weights
        count = layer.size * (len(layer.weights[0]) + 1)
        units = flat[first : first + count].reshape(layer.size, -1)
        values = {"weights": units[:, :-1].tolist(), "biases": units[:, -1].tolist()}
        layers.append(layer.model_copy(update=values))
        first += count
    network = experiment.network.model_copy(update={"layers": layers})
    return experiment.model_copy(update={"network": network, "state": None})


def _judged(lab: Lab, asked: CrowdQuestion, task: Task | None, clock: Clock) -> Outcome:
    lines = lines_of(lab, asked.inputs) if asked.inputs else None
    verdict = judge_lab(task, lab, clock)
    fate: Fate = "solved" if verdict.passed else "wrong"
    return Outcome(fate=fate, mistakes=verdict.mistakes or None, lines=lines)


def _rolled(lab: Lab, asked: CrowdQuestion) -> Outcome:
    path = path_of(lab, [lab.index_of(axis) for axis in asked.axes], asked.epochs)
    fate = "climbed" if lab.status == "diverged" else _fate_of(path, asked)
    drawn = path[:, :2].clip(-LARGEST_DRAWN, LARGEST_DRAWN)
    return Outcome(fate=fate, path=packed(drawn.astype("<f4")))


def _fate_of(path: Matrix, asked: CrowdQuestion) -> Fate:
    first, last = path[[0, -1], -1]
    if last <= asked.target:
        return "arrived"
    if last > first * (1 + 1e-9):
        return "climbed"
    steps = np.diff(path[-3:, :-1], axis=0)
    low, high = asked.ranges[0]
    if not len(steps) or np.linalg.norm(steps[-1]) < AT_REST * (high - low):
        # A tiny rate hardly moves either, but it has met nothing that stops it.
        return "stopped" if asked.wants == "start" else "slow"
    return "swinging" if steps[0] @ steps[-1] < 0 else "slow"
