"""The trace: the model's own tables after one pattern, with the terms that it added up."""

import math

import numpy as np

from ..network.activations import ACTIVATIONS, TIE, winner
from ..network.losses import LOSSES, CrossEntropy
from ..network.measuring import measure
from ..network.model import Schedule
from ..network.pocket import has_changed
from ..network.training import DIVERGED, left_in_batch, train
from ..results import LayerTrace, PocketCheck, Trace, Update
from .assembly import Assembly, patterns_of
from .layout import Array
from .pacing import NO_LOG
from .state import memory_tables

_LARGEST_EXPONENT = 690.0


def take_step(assembly: Assembly) -> Trace | None:
    """Present the next pattern. Returns None, and changes nothing, if its update diverges."""
    schedule, dataset = assembly.schedule, assembly.dataset
    row = int(schedule.order[assembly.model.progress["pattern"]])
    step = _Step(assembly, dataset.inputs[row], dataset.targets[row])
    if not step.take(schedule):
        return None
    trace = step.trace(row)
    train(assembly.model, schedule, 0, False, NO_LOG, 0)  # ends the epoch, if it is over
    return trace


def try_step(assembly: Assembly, inputs: Array, targets: Array, row: int) -> Trace:
    """What presenting this pattern next would do. An update that would diverge is left out."""
    order = np.zeros(len(assembly.schedule.order), np.int64)
    step = _Step(assembly, inputs, targets)
    try:
        step.take(assembly.schedule._replace(patterns=patterns_of(inputs, targets), order=order))
        return step.trace(row)
    finally:
        assembly.restore(step.before)


def try_alone(assembly: Assembly, inputs: Array, targets: Array, row: int) -> Trace:
    """The same, as a batch of its own: the last of the epoch, with nothing added up before it."""
    before, progress = assembly.snapshot(), assembly.model.progress
    try:
        progress["pattern"] = len(assembly.schedule.order) - 1
        progress["accumulated"] = progress["piled_error"] = 0
        assembly.model.gradients[:] = 0
        return try_step(assembly, inputs, targets, row)
    finally:
        assembly.restore(before)


class _Step:
    """Notes how things stand, presents one pattern, and then reads what that did."""

    def __init__(self, assembly: Assembly, inputs: Array, targets: Array) -> None:
        self.assembly, self.inputs, self.targets = assembly, inputs, targets
        self.model, self.read = model, read = assembly.model, assembly.layout.read
        self.training = assembly.experiment.training
        self.learns = bool(model.settings["learns"])
        self.before = assembly.snapshot()
        self.progress = model.progress.copy()
        self.left = int(left_in_batch(model, assembly.schedule))
        self.weights, self.changes = read(model.weights), read(model.changes)
        self.accumulated = read(model.gradients)
        self.memory = {name: read(table) for name, table in memory_tables(assembly).items()}
        self.updated = False

    def take(self, schedule: Schedule) -> bool:
        """Returns False if the update diverged, and has then put the state back."""
        self.model.settings["tracing"] = True
        try:
            sound = train(self.model, schedule, 1, False, NO_LOG, 0)[0] != DIVERGED
        finally:
            self.model.settings["tracing"] = False
        if not sound:
            self.assembly.restore(self.before)
        self.updated = sound and self.learns and self.left == 1
        return sound

    def trace(self, row: int) -> Trace:
        model, earlier = self.model, int(self.progress["accumulated"])
        differences = self.targets - model.outputs[self.assembly.layout.units[-1]]
        trace = Trace(
            pattern=row,
            place=int(self.progress["pattern"]),
            inputs=self.inputs.copy(),
            targets=self.targets.copy(),
            differences=differences,
            error_terms=model.error_terms.copy(),
            error=0.0 + model.error_terms.cumsum()[-1],
            rms=math.sqrt(differences @ differences / len(differences)),
            learns=self.learns,
            updated=self.updated,
            piled=earlier + 1,
            batch_size=earlier + self.left if self.learns else 1,
            scalars=self._scalars(),
            layers=self._layers(self.learns and (model.settings["batch_size"] > 1 or earlier > 0)),
        )
        if self.learns and self.assembly.rule.follows_gradient:
            first = trace.layers[0]
            trace.input_gradients = 0.0 - (first.weights.T * first.deltas).sum(axis=1)
        self._explain_rule(trace)
        return trace

    def _explain_rule(self, trace: Trace) -> None:
        """What the rule decided by. It comes last, because measuring overwrites the tables."""
        rule, last, schedule = self.assembly.rule, trace.layers[-1], self.assembly.schedule
        if not rule.follows_gradient:
            last.blames = last.deltas.copy()
        if rule.name == "signed":
            net = float(last.nets[0])
            trace.agreement = float(trace.targets[0]) * net if abs(net) > TIE else 0.0
        if rule.classes == "many":
            trace.predicted = winner(last.nets[:, None], len(last.nets), 0)
            trace.actual = winner(trace.targets[:, None], len(last.nets), 0)
        model = self.model
        may_keep = rule.has_pocket and self.updated
        if may_keep and has_changed(model.changes, model.weight_strips):
            trace.pocket = PocketCheck(
                mistakes=measure(model, schedule.patterns, schedule.measured_rows)[2],
                pocket_mistakes=int(self.progress["pocket_mistakes"]),
            )

    def _scalars(self) -> dict[str, float]:
        optimizer, progress = self.assembly.optimizer, self.model.progress
        scalars = {
            **optimizer.constants,
            **{name: x * self.training.rate for name, x in optimizer.shares_of_rate.items()},
            **{name: float(progress[name]) for name in ("updates", *optimizer.scalars)},
        }
        if optimizer.follows_error:
            scalars["rate_before"] = float(self.progress["rate"])
            if math.isfinite(self.progress["error_before"]):
                scalars["error_before"] = float(self.progress["error_before"])
            if self.updated:
                scalars["error_now"] = float(progress["error_before"])
        return scalars

    def _layers(self, batched: bool) -> list[LayerTrace]:
        model, layers, learns = self.model, self.assembly.experiment.network.layers, self.learns
        factors, memory = self._factors(batched), self._memory()
        new, changes = self.read(model.weights), self.read(model.changes)
        traces, x = [], self.inputs.copy()
        for index, units in enumerate(self.assembly.layout.units):
            w, activation = self.weights[index], ACTIVATIONS[layers[index].activation]
            nets, outputs = model.nets[units].copy(), model.outputs[units].copy()
            deltas = model.deltas[units].copy() if learns else np.zeros_like(nets)
            blames = model.blames[units].copy() if learns else np.zeros_like(nets)
            change = changes[index] if self.updated else np.zeros_like(w)
            products = w[:, :-1] * x
            gradients = 0.0 - np.outer(deltas, np.append(x, 1.0))
            update = Update(
                gradients=gradients,
                pile_before=self.accumulated[index] if batched else None,
                pile=self.accumulated[index] + gradients if batched else None,
                memory_before={name: tables[index] for name, tables in self.memory.items()},
                memory={name: tables[index] for name, tables in memory.items()},
                **{name: tables[index] for name, tables in factors.items()},
            )
            traces.append(
                LayerTrace(
                    inputs=x,
                    weights=w[:, :-1].copy(),
                    biases=w[:, -1].copy(),
                    products=products,
                    sums=products.cumsum(axis=1)[:, -1].copy(),
                    nets=nets,
                    outputs=outputs,
                    derivatives=model.derivatives[units].copy()
                    if learns and not activation.threshold
                    else None,
                    blames=blames,
                    deltas=deltas,
                    blames_sent=w[:, :-1] * deltas[:, None] if index else None,
                    weight_changes=change[:, :-1].copy(),
                    bias_changes=change[:, -1].copy(),
                    new_weights=new[index][:, :-1].copy(),
                    new_biases=new[index][:, -1].copy(),
                    update=update,
                )
            )
            if model.layers[index]["dropout"]:
                own = traces[-1]
                own.mask, own.undropped = model.masks[units].copy(), outputs
                own.outputs = model.sent[units] + 0.0
            x = traces[-1].outputs
        self._explain_output(traces[-1])
        return traces

    def _explain_output(self, last: LayerTrace) -> None:
        """Factors that the loops never need, because they cancel or are never used."""
        layer, t = self.assembly.experiment.network.layers[-1], self.targets
        if not self.learns:
            last.blames = t - last.outputs
        elif not isinstance(LOSSES[self.training.loss], CrossEntropy):
            if layer.activation == "softmax":
                last.mean_blame = float(last.outputs @ last.blames)
        elif layer.activation == "softmax":
            last.blames = t / np.maximum(last.outputs, math.exp(-_LARGEST_EXPONENT))
        else:  # t/o − (1 − t)/(1 − o), without dividing by an output that rounded to 0 or 1
            z = np.clip(layer.slope * last.nets, -_LARGEST_EXPONENT, _LARGEST_EXPONENT)
            last.blames = t * (1 + np.exp(-z)) - (1 - t) * (1 + np.exp(z))

    def _factors(self, batched: bool) -> dict[str, list[Array]]:
        model, training, read = self.model, self.training, self.read
        factors = {"learns": read(model.learns)}
        if not self.updated:
            return factors
        factors["total_gradients"] = read(model.total_gradients)
        factors["previous_changes"] = self.changes
        if batched:
            factors["batch_gradients"] = read(model.batch_gradients)
        if training.l1 or training.l2:
            factors["penalties"] = read(model.penalties)
        if self.assembly.optimizer.uses_momentum:
            factors["gradient_parts"] = read(model.first_factor * model.learns + 0.0)
            factors["momentum_parts"] = read(model.second_factor * model.learns + 0.0)
        return factors

    def _memory(self) -> dict[str, list[Array]]:
        tables = memory_tables(self.assembly)
        if self.updated:
            both = (self.model.first_factor, self.model.second_factor)
            tables |= zip(self.assembly.optimizer.factors, both, strict=False)
        return {name: self.read(table) for name, table in tables.items()}
