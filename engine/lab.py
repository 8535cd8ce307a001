"""The Lab: an experiment that can be stepped, trained and questioned."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .data import Dataset, prepare
from .data.split import spread
from .experiment.errors import ExperimentError
from .experiment.schema import Experiment, Network, State, Weight
from .native.random_numbers import permutation
from .native.structs import Indices
from .network.activations import TIE
from .network.optimizers import OPTIMIZERS
from .network.training import DIVERGED, should_stop
from .printing import Paragraph, Printable, Table, number
from .results import History, Metrics, Pocket, Status, Trace, WeightCheck
from .running import probes, remembering
from .running.assembly import Assembly
from .running.checks import parse
from .running.layout import Array
from .running.pacing import OPEN_ENDED_STRIDE, Pacer, Recorder
from .running.state import load_state, save_state
from .running.tracing import take_step, try_alone, try_step

_START = State()
_ESTIMATING_NS = 4e6


class Lab(Printable):
    """Raises ExperimentError, naming the field and the fix, if the experiment cannot be used.

    Arrays that a Lab hands out are copies. To change an experiment, use `edit`.
    """

    def __init__(
        self,
        experiment: Experiment | Mapping[str, Any],
        *,
        dataset: Dataset | None = None,
        as_arrays: bool = False,
    ) -> None:
        """`dataset` saves preparing it again, when another Lab has the same data and seed.

        With `as_arrays`, the matrices of `experiment.state` only read like lists, which is quicker.
        """
        given = parse(Experiment, experiment)
        training = given.training
        if (
            OPTIMIZERS[training.optimizer].whole_batch
            and "batch_size" not in training.model_fields_set
        ):
            training = training.model_copy(update={"batch_size": "all"})
            given = given.model_copy(update={"training": training})
        self.dataset = dataset or prepare(given.data, given.seed)
        self._assembly = Assembly(given, self.dataset)
        self._model = self._assembly.model
        self._pacer = Pacer(self._assembly)
        load_state(self._assembly, given.state or _START)
        self._diverged, self._as_arrays = False, as_arrays

    def paragraphs(self) -> Iterator[Paragraph]:
        given, outline = self._assembly.experiment, self.dataset.outline
        layers, training = given.network.layers, given.training
        sizes = "-".join(map(str, [len(outline.input_names), *(layer.size for layer in layers)]))
        if title := given.title or self.dataset.source.title:
            yield title
        yield (
            f"A {sizes} network ({', '.join(layer.activation for layer in layers)}) at epoch "
            f"{self.epoch:,}, pattern {self.pattern:,}. Status: {self.status}."
        )
        yield (
            f"Rule: {training.rule}. Loss: {training.loss}. Optimiser: {training.optimizer}. "
            f"Rate: {training.rate:g}. Batch size: {training.batch_size}."
        )
        measured = [
            (f"{outline.training_rows:,} training", self.metrics),
            (f"{outline.test_rows:,} test", self.test_metrics),
        ]
        rows = [
            [
                name,
                number(m.error),
                number(m.rms),
                "" if m.accuracy is None else f"{m.accuracy:.1%}",
            ]
            for name, m in measured
            if m
        ]
        yield Table(["rows", "error", "rms", "" if outline.task == "numbers" else "accuracy"], rows)

    # Where training stands

    @property
    def epoch(self) -> int:
        """Finished epochs."""
        return int(self._model.progress["epoch"])

    @property
    def pattern(self) -> int:
        """The next pattern's place in the epoch."""
        return int(self._model.progress["pattern"])

    @property
    def next_row(self) -> int:
        """The row of the data that the next step presents."""
        return int(self._assembly.schedule.order[self.pattern])

    @cached_property
    def status(self) -> Status:
        """`diverged` if the last call did; `stopped` if a stopping rule is met."""
        if self._diverged:
            return "diverged"
        return "stopped" if should_stop(self._model, self._assembly.schedule) else "ok"

    @property
    def flat_weights(self) -> Array:
        """Every weight, layer by layer and unit by unit, each unit's bias last."""
        return np.asarray(self._model.weights[self._assembly.layout.places])

    @property
    def weights(self) -> list[Array]:
        """A [to][from] matrix for each layer."""
        return [w[:, :-1].copy() for w in self._assembly.layout.split(self.flat_weights)]

    @property
    def biases(self) -> list[Array]:
        return [w[:, -1].copy() for w in self._assembly.layout.split(self.flat_weights)]

    @property
    def pocket(self) -> Pocket | None:
        """The best weights so far, under the pocket algorithm."""
        if not self._assembly.rule.has_pocket:
            return None
        kept = self._model.pocket[self._assembly.layout.places]
        mistakes = int(self._model.progress["pocket_mistakes"])
        return Pocket(weights=kept[:-1], bias=kept[-1], mistakes=mistakes)

    @property
    def row_ns(self) -> float:
        """Roughly how many nanoseconds one row's forward pass takes on a laptop."""
        return self._assembly.row_ns

    def index_of(self, weight: Weight | Mapping[str, int]) -> int:
        """A weight's place in `flat_weights`."""
        return self._assembly.layout.index(parse(Weight, weight))

    @cached_property
    def experiment(self) -> Experiment:
        """The complete document as it stands now: rows, starting weights and state."""
        state = save_state(self._assembly, self._as_arrays)
        parts = {"data": self.dataset.data, "network": self._network, "state": state}
        return self._assembly.experiment.model_copy(update=parts | {"past": None})

    @cached_property
    def _network(self) -> Network:
        network = self._assembly.experiment.network
        starts = self._assembly.layout.split(self._assembly.start_weights)
        layers = [
            layer.model_copy(update={"weights": w[:, :-1].tolist(), "biases": w[:, -1].tolist()})
            if layer.weights is None or layer.biases is None
            else layer
            for layer, w in zip(network.layers, starts, strict=True)
        ]
        return network.model_copy(update={"layers": layers})

    @cached_property
    def metrics(self) -> Metrics:
        """How well the present weights do on the training rows."""
        return self._measure(self._assembly.schedule.measured_rows, self.dataset.training_rows)

    @cached_property
    def test_metrics(self) -> Metrics | None:
        rows = self._assembly.schedule.measured_test_rows
        return self._measure(rows, self.dataset.test_rows) if len(rows) else None

    @contextmanager
    def estimating(self) -> Iterator[None]:
        """Meanwhile the metrics are of a small sample, if all the rows would take long."""
        most, data = max(int(_ESTIMATING_NS / self.row_ns), 1), self.dataset
        self.metrics = self._measure(spread(data.training_rows, most), data.training_rows)
        if len(data.test_rows):
            self.test_metrics = self._measure(spread(data.test_rows, most), data.test_rows)
        try:
            yield
        finally:
            self._moved(self._diverged)

    def _measure(self, rows: Indices, out_of: Indices) -> Metrics:
        error, squares, mistakes = remembering.totals(self._assembly, rows)
        count, classes = len(rows), self.dataset.outline.task != "numbers"
        return Metrics(
            error=error / count,
            rms=math.sqrt(squares / (count * self.dataset.targets.shape[1])),
            sum_squares=squares,
            accuracy=(count - mistakes) / count if classes else None,
            mistakes=mistakes if classes else None,
            sampled_rows=count if count < len(out_of) else None,
        )

    def _moved(self, diverged: bool) -> None:
        self._diverged = diverged
        for name in ("status", "experiment", "metrics", "test_metrics"):
            self.__dict__.pop(name, None)

    # Learning

    def reset(self) -> None:
        """Go back to the starting weights."""
        load_state(self._assembly, _START)
        self._moved(False)

    def step(self, count: int = 1, budget_ms: float | None = None) -> Trace | None:
        """Present patterns, whatever the stopping rule says, and return the last one's trace.

        Returns None if training diverged. When the budget runs out, fewer are presented.
        """
        _at_least(1, count, "count")
        self._moved(False)  # also when Ctrl-C ends the steps early
        sound = self._pacer.advance(count - 1, budget_ms) != DIVERGED
        trace = take_step(self._assembly) if sound else None
        self._moved(trace is None)
        return trace

    def train(
        self,
        epochs: int = 1,
        budget_ms: float | None = None,
        history: int = 200,
        path: bool = False,
    ) -> History:
        """Train until the epochs or the budget run out, a stopping rule is met, or it diverges.

        Finishing a half-done epoch counts as one. The history has at most `history` entries, and
        with `path` it holds the weights at each.
        """
        _at_least(0, epochs, "epochs")
        _at_least(0, history, "history")
        stride = max(-(-epochs // max(history, 1)), 1)
        if budget_ms is not None:
            stride = min(stride, OPEN_ENDED_STRIDE)
        elif self._pacer.has_stopping_rule:
            stride = 1
        recorder = Recorder(self._assembly, min(history, epochs), stride, path)
        if self._diverged:
            self._moved(False)
        if epochs and self.status != "stopped":
            self._moved(False)
            count = epochs * len(self.dataset.training_rows) - self.pattern
            self._diverged = self._pacer.advance(count, budget_ms, recorder) == DIVERGED
            if self.pattern == 0:
                recorder.add_last()
        return recorder.history()

    # Questions that change nothing

    def forward(self, inputs: ArrayLike) -> list[Array]:
        """Each layer's outputs for one row or many, given as the network gets them."""
        return probes.forward(self._assembly, inputs)

    def predict(self, raw_inputs: ArrayLike) -> Array:
        """The outputs for one row or many, both in the table's original units."""
        return self.dataset.decode(self.forward(self.dataset.encode(raw_inputs))[-1])

    def classify(self, outputs: Array) -> Indices | None:
        """The class that each row of the last layer's outputs stands for, if they stand for one."""
        if self._assembly.rule.classes == "many":  # A tie on paper is a tie here, as in the rule.
            outputs = 1.0 * (outputs >= outputs.max(axis=-1, keepdims=True) - TIE)
        return self.dataset.classify(outputs)

    def next_trace(self) -> Trace:
        """The trace of the next step, without taking it."""
        row, dataset = self.next_row, self.dataset
        return try_step(self._assembly, dataset.inputs[row], dataset.targets[row], row)

    def trace_of(self, inputs: ArrayLike, targets: ArrayLike, alone: bool = False) -> Trace:
        """The trace that this prepared row would leave if it came in place of the next one.

        `alone` makes it a batch of its own, so that the trace has an update.
        """
        x = probes.as_rows(inputs, self.dataset.inputs.shape[1], "inputs")
        t = probes.as_rows(targets, self.dataset.targets.shape[1], "targets")
        if len(x) != 1 or len(t) != 1:
            raise ExperimentError("inputs", "Give one row of inputs and one row of targets.")
        with np.errstate(all="ignore"):
            found = (try_alone if alone else try_step)(self._assembly, x[0], t[0], self.next_row)
        parts = [part for layer in found.layers for part in (layer.nets, layer.update.gradients)]
        if not all(np.isfinite(part).all() for part in (np.array(found.error + found.rms), *parts)):
            raise probes.too_large("inputs")
        return found

    def check(self, weight: Weight | Mapping[str, int], trace: Trace | None = None) -> WeightCheck:
        """One weight's gradient, by the chain rule and by nudging it.

        It is on the next pattern, or on the row of a trace from `trace_of`.
        """
        return probes.check(self._assembly, parse(Weight, weight), trace or self.next_trace())

    def outputs(self, rows: ArrayLike) -> Array:
        """The last layer's outputs for these rows of the data."""
        return remembering.outputs(self._assembly, probes.as_indices(self._assembly, rows))

    def errors(self, rows: ArrayLike) -> Array:
        """Eₚ for each of these rows of the data."""
        return probes.errors(self._assembly, rows)

    def errors_at(self, flat_weights: ArrayLike, rows: ArrayLike | None = None) -> Array:
        """E at each of many vectors like `flat_weights`, over `rows` or else the training rows."""
        return probes.errors_at(self._assembly, flat_weights, rows)

    def gradient(self) -> Array:
        """∂E/∂w in the order of `flat_weights`, frozen weights included and penalties not.

        It is the whole network's, with no dropout. A rule that follows no gradient gives the mean
        of its −δx, and threshold units under backpropagation give zeros.
        """
        return probes.gradient(self._assembly)

    def delta_sizes(self) -> Array:
        """Each layer's RMS delta over the training rows, or over a sample of many."""
        return probes.delta_sizes(self._assembly)


def _at_least(least: int, value: int, field: str) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ExperimentError(field, f"Give a whole number, {least} or more.")


def warm_up() -> None:
    """Compile every loop, or load it from the cache, so that no later call has to wait."""
    lab = Lab(
        {
            "data": {"inputs": [[0], [1]], "targets": [[0], [1]]},
            "network": {"layers": [{"size": 1}]},
            "training": {"shuffle": True},
        }
    )
    lab.train()
    lab.check({"layer": 0, "to": 0})
    lab.predict([0])
    lab.errors([0])
    lab.errors_at(lab.flat_weights)
    lab.gradient()
    lab.metrics  # noqa: B018
    permutation(0, 0, 1)
