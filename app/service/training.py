"""Stepping, training, editing and looking at an experiment."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np
from pydantic import Field, JsonValue

from backprop_lab.engine import Lab, edit
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.experiment.schema import Experiment, State, Weight
from backprop_lab.engine.notes import notes_for
from backprop_lab.engine.plots.payload import packed
from backprop_lab.engine.plots.views import ViewRequest, Views, look
from backprop_lab.engine.results import (
    History,
    Metrics,
    Note,
    Outline,
    Pocket,
    Result,
    Status,
    Trace,
    WeightCheck,
)

from .bodies import Budgeted, ExperimentBody
from .matrices import Carrier

MOST_FRAMES = 16
MOST_GLIMPSES = 40
BYTES_A_MS = 22_400
"""So many bytes of glimpses or sketches wait for a millisecond of training, to bound the reply."""


class LabRequest(ExperimentBody):
    views: ViewRequest = Field(default_factory=ViewRequest)
    """What to draw, at the weights that the reply holds."""
    rows: bool = True
    """False leaves `data.inputs` and `data.targets` out of the reply."""


class StepRequest(LabRequest, Budgeted):
    count: int = Field(1, ge=1, le=limits.EPOCHS)
    """How many patterns to present, if the budget is enough."""

    often_short = True

    def is_short(self) -> bool:
        return self.count <= 1_000


class EpochRequest(LabRequest, Budgeted):
    count: int = Field(1, ge=1, le=limits.EPOCHS)
    """How many epochs to finish, if the budget is enough."""
    history: int = Field(200, ge=1, le=2_000)
    """The most entries in the history."""
    path: bool = False
    """Whether the history holds the weights too."""
    frame_ms: float | None = Field(None, ge=1, le=limits.BUDGET_MS)
    """Also report after about each such spell of training, for smooth play."""
    glimpses: bool = False
    """Report only the state on the way, and keep no history: for rows that are slow to measure."""
    sketches: bool = False
    """The same, but with only enough to draw the first layer's weights as pictures."""


class EditRequest(LabRequest):
    changes: dict[str, JsonValue] = Field(max_length=1_000)


class WeightRequest(ExperimentBody):
    weight: Weight


class Sketch(Result):
    """A place in training, and roughly how the first layer's weights stood there."""

    epoch: int
    pattern: int
    weights: str
    """Base64 of int8 [to][from]. Each unit has its own scale, with its largest weight at ±127."""


class Reply(Carrier):
    experiment: Experiment
    status: Status
    metrics: Metrics
    test_metrics: Metrics | None = None
    pocket: Pocket | None = None
    notes: list[Note]
    outline: Outline
    views: Views
    trace: Trace | None = None
    history: History | None = None
    earlier: "list[Reply] | None" = None
    """With `frame_ms`: the replies on the way, each with its own part of the history."""
    glimpses: list[State] | None = None
    """With `frame_ms` and `glimpses`: the states on the way."""
    sketches: list[Sketch] | None = None
    """With `frame_ms` and `sketches`."""


def reset(body: LabRequest) -> Reply:
    """Go back to the starting weights."""
    lab = body.lab()
    lab.reset()
    return _reply(lab, body)


def step(body: StepRequest) -> Reply:
    """Present patterns, and trace the last one."""
    lab = body.lab()
    trace = lab.step(body.count, body.budget_ms)
    # An epoch's end goes on the error curve, and a stopping rule or a pocket quotes the metrics.
    if body.views.metrics is False and lab.pattern and lab.status == "ok" and not lab.pocket:
        with lab.estimating():
            reply = _report(lab, body, trace)
        if not (reply.notes and reply.metrics.sampled_rows):  # So may a note.
            return body.as_asked(reply, lab)
    return _reply(lab, body, trace)


def epoch(body: EpochRequest) -> Reply:
    """Train until the count or the budget runs out."""
    lab = body.lab()
    if body.sketches:
        sketches = [_sketch(lab) for _ in _spells(lab, body, bytes_a_weight=1)]
        reply = _report(lab, body).model_copy(update={"sketches": sketches})
    elif body.glimpses:
        states = [lab.experiment.state for _ in _spells(lab, body, bytes_a_weight=16)]
        reply = _report(lab, body).model_copy(update={"glimpses": states})
    else:
        reply = _in_frames(lab, body)
    return body.as_asked(reply, lab)


def _spells(lab: Lab, body: EpochRequest, bytes_a_weight: int) -> Iterator[None]:
    """Trains, and pauses between one spell and the next."""
    goal, end = lab.epoch + body.count, _now() + body.budget_ms
    spell = max(body.frame_ms or body.budget_ms, body.budget_ms / MOST_GLIMPSES)
    spell = min(max(spell, bytes_a_weight * len(lab.flat_weights) / BYTES_A_MS), body.budget_ms)
    due = _now() + spell
    while True:
        lab.train(goal - lab.epoch, max(due - _now(), spell / 4), history=0)
        if lab.status != "ok" or lab.epoch >= goal or _now() + spell / 2 > end:
            return
        if _now() + spell / 4 > due:  # Else an epoch's end has cut the spell short.
            due = max(due, _now()) + spell
            yield


def _sketch(lab: Lab) -> Sketch:
    weights = lab.weights[0]
    largest = np.abs(weights).max(axis=1, keepdims=True, initial=1e-300)
    weights *= 127 / largest
    shades = np.rint(weights, out=weights).astype(np.int8)
    return Sketch(epoch=lab.epoch, pattern=lab.pattern, weights=packed(shades))


def _in_frames(lab: Lab, body: EpochRequest) -> Reply:
    goal, end = lab.epoch + body.count, _now() + body.budget_ms
    spell = body.frame_ms or body.budget_ms
    earlier: list[Reply] = []
    while True:
        left = max(end - _now(), min(spell, 1)) if earlier else body.budget_ms
        last = left < 1.5 * spell or len(earlier) == MOST_FRAMES - 1
        history = lab.train(goal - lab.epoch, left if last else spell, body.history, body.path)
        trained = _now()
        frame = _report(lab, body, history=history)
        # However large the network, reporting takes no more than a third of the time.
        spell = max(spell, 2 * (_now() - trained))
        if last or lab.status != "ok" or lab.epoch >= goal or _now() + spell / 2 > end:
            frame.earlier = earlier or None
            return frame
        frame.experiment = _without_rows(frame.experiment)
        earlier.append(frame)


def view(body: LabRequest) -> Reply:
    """Measure and draw, changing nothing."""
    return _reply(body.lab(), body)


def change(body: EditRequest) -> Reply:
    """Change the experiment, keeping as much of its training as still fits."""
    return _reply(Lab(edit(body.experiment, body.changes)), body)


def check_weight(body: WeightRequest) -> WeightCheck:
    """One weight's gradient on the next pattern, by the chain rule and by finite differences."""
    return body.lab().check(body.weight)


def _now() -> float:
    return perf_counter() * 1000


def _without_rows(experiment: Experiment) -> Experiment:
    data = experiment.data.model_copy(update={"inputs": None, "targets": None})
    return experiment.model_copy(update={"data": data})


def _reply(lab: Lab, body: LabRequest, trace: Trace | None = None) -> Reply:
    return body.as_asked(_report(lab, body, trace), lab)


def _report(
    lab: Lab, body: LabRequest, trace: Trace | None = None, history: History | None = None
) -> Reply:
    return Reply(
        experiment=lab.experiment if body.rows else _without_rows(lab.experiment),
        status=lab.status,
        metrics=lab.metrics,
        test_metrics=lab.test_metrics,
        pocket=lab.pocket,
        notes=notes_for(lab),
        outline=lab.dataset.outline,
        views=look(lab, body.views),
        trace=trace,
        history=history,
    )
