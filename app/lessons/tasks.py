"""Judges an answer to a task by what the network does, so that any right answer passes."""

import numpy as np

from backprop_lab.engine import Experiment, ExperimentError, Lab
from backprop_lab.engine.results import Result, Vector

from .expressions import holds
from .facts import Facts
from .fields import Task
from .rehearsal import Clock

MOST_ROWS_SHOWN = 8


class WrongRow(Result):
    inputs: Vector
    targets: Vector
    outputs: Vector


class Verdict(Result):
    passed: bool
    mistakes: int = 0
    rows: list[WrongRow]
    """The first of the rows that fail."""


def judge(task: Task, posed: Experiment, answer: Experiment, clock: Clock) -> Verdict:
    """The rows are those of `posed`, whatever the answer has made of its own."""
    lab = Lab(answer.model_copy(update={"data": posed.data, "seed": posed.seed}))
    return judge_lab(task, lab, clock)


def judge_lab(task: Task | None, lab: Lab, clock: Clock) -> Verdict:
    """It may train the lab. Without a task or its goal, every row must be right."""
    goal, epochs = (task.goal, task.epochs) if task else (None, 0)
    if epochs:
        lab.reset()
    start = None if goal is None else Facts(lab)
    if epochs:
        clock.train(lab, epochs)
    if goal is not None:
        end = Facts(lab) if epochs else start
        return Verdict(passed=holds(goal, {"start": start, "end": end}), rows=[])

    data = lab.dataset
    if data.outline.task == "numbers":
        raise ExperimentError("goal", "These targets are numbers, not classes. Give a goal.")
    outputs = lab.forward(data.inputs)[-1]
    if data.outline.task == "one_of_many":
        right = outputs.argmax(axis=1) == data.targets.argmax(axis=1)
    else:
        middle = (data.outline.low + 1) / 2
        right = ((outputs >= middle) == (data.targets >= middle)).all(axis=1)
    wrong = [row for row in np.sort(data.training_rows) if not right[row]]
    rows = [
        WrongRow(inputs=data.raw_inputs[row], targets=data.raw_targets[row], outputs=outputs[row])
        for row in wrong[:MOST_ROWS_SHOWN]
    ]
    return Verdict(passed=not wrong, mistakes=len(wrong), rows=rows)
