"""Builds the model for an experiment, checking every shape and index on the way."""

import numpy as np

from ..data import Dataset
from ..experiment.errors import ExperimentError
from ..experiment.schema import Experiment, Network
from ..native.jit import COMPILING
from ..native.large_products import room_strips
from ..native.random_numbers import WEIGHT_STREAMS, permutation
from ..native.simd import LANES, empty_strips
from ..native.structs import Indices
from ..network.activations import ACTIVATIONS, TIE
from ..network.initialisation import initial_weights
from ..network.losses import LOSSES, MISTAKES
from ..network.measuring import TASKS
from ..network.model import BLOCK, PROGRESS, SETTINGS, Model, Patterns, Schedule
from ..network.optimizers import OPTIMIZERS
from ..network.pocket import in_strips
from ..network.records import index_of
from ..network.rules import RULES
from .checks import check_settings, fill_matrix, fill_row, largest, safe_weight
from .layout import Array, Layout, layout_of

DIVERGENCE = 1e6
"""Training has diverged when a weight is this many times the problem's own scale."""
MEASURING_NS = 200e6

_SAMPLE_STREAM = WEIGHT_STREAMS + 1_000
_WEIGHT_TABLES, _UNIT_TABLES = 13, 9

Snapshot = tuple[Array, np.ndarray]


def patterns_of(inputs: Array, targets: Array | None = None) -> Patterns:
    """The caller has checked their widths."""
    flat = [np.ascontiguousarray(x, np.float64).ravel() for x in (inputs, targets) if x is not None]
    return Patterns(flat[0], flat[-1] if targets is not None else np.empty(0), targets is not None)


def sample(rows: Indices, most: int) -> Indices:
    """All the rows if there are few enough, or else the same choice of them every time."""
    if len(rows) <= most:
        return rows
    return rows[np.sort(permutation(0, _SAMPLE_STREAM, len(rows))[:most])]


class Assembly:
    """A model, the schedule that it trains on, and the values that it starts from."""

    def __init__(self, experiment: Experiment, dataset: Dataset) -> None:
        check_settings(experiment, dataset)
        self.experiment, self.dataset = experiment, dataset
        self.optimizer = OPTIMIZERS[experiment.training.optimizer]
        self.rule = RULES[experiment.training.rule]
        network = experiment.network
        sizes = (dataset.inputs.shape[1], *(layer.size for layer in network.layers))
        self.layout = layout = layout_of(sizes)
        self.safe_weight = safe_weight(network.layers, layout, dataset)
        self.start_weights, self.start_changes = self._read_start()
        self.check_size(self.start_weights, "network.layers")
        self.cut = layout.indices(network.cut, "network.cut")

        # `across` may read up to a strip's worth of strips past the last weight.
        self._tables = empty_strips(_WEIGHT_TABLES, layout.weight_strips + LANES)
        # Weights, changes and gradients; then, where they are used, two memories and the pocket.
        self._state = self._tables[: 6 if self.optimizer.memory or self.rule.has_pocket else 3]
        # With an odd stride, the patterns of a block do not compete for one place in the cache.
        unit_strips = layout.unit_strips | 1
        self._progress = np.zeros(1, PROGRESS)
        self.model = model = Model._make(
            (
                _describe_layers(layout, network, can_learn(experiment)),
                self._describe_settings(),
                self._progress[0],
                layout.weight_strips,
                unit_strips,
                max(sizes[1:]) <= LANES and not any(layer.dropout for layer in network.layers),
                *self._tables,
                *empty_strips(_UNIT_TABLES, unit_strips * BLOCK),
                *empty_strips(1, room_strips(max(sizes), BLOCK)),
                np.zeros(sizes[-1]),
            )
        )
        model.is_weight[layout.places] = layout.is_weight
        model.learns[layout.places] = self._find_learners() * model.settings["learns"]
        model.settings["at_once"] = self._descends_at_once(sizes)

        sines = sum(layer.size + LANES for layer in network.layers if layer.activation == "sine")
        self.row_ns = layout.row_ns + 10 * sines
        self.measurable = int(MEASURING_NS / self.row_ns)
        measured = sample(dataset.training_rows, self.measurable)
        pocket_rows = np.empty(0)
        if self.rule.has_pocket:
            pocket_rows = in_strips(dataset.inputs[measured], dataset.targets[measured])
        self.schedule = Schedule(
            patterns_of(dataset.inputs, dataset.targets),
            dataset.training_rows,
            dataset.training_rows.copy(),
            measured,
            sample(dataset.test_rows, self.measurable),
            pocket_rows,
        )

    def snapshot(self) -> Snapshot:
        return self._state.copy(), self._progress.copy()

    def restore(self, snapshot: Snapshot) -> None:
        self._state[:], self._progress[:] = snapshot

    def check_size(self, weights: Array, field: str) -> None:
        if weights.size and not largest(weights) <= self.safe_weight:
            raise ExperimentError(
                field,
                f"A weight or bias above {self.safe_weight:.0e} could overflow this network. "
                "Use smaller ones.",
            )

    def set_divergence_limit(self, weights: Array) -> None:
        """Only a typed-in weight can be past the usual limit, and that is no divergence."""
        limit = DIVERGENCE * largest(self.start_weights, largest(self.dataset.targets, 1.0))
        if largest(weights) > limit:
            limit = DIVERGENCE * largest(weights)
        self.model.settings["largest_weight"] = min(limit, self.safe_weight)

    def _read_start(self) -> tuple[Array, Array]:
        experiment, layout = self.experiment, self.layout
        network = experiment.network
        seed = experiment.seed if network.seed is None else network.seed
        weights, changes = np.zeros((2, len(layout.places)))
        parts = zip(network.layers, layout.split(weights), layout.split(changes), strict=True)
        for index, (layer, w, change) in enumerate(parts):
            field = f"network.layers.{index}"
            if layer.weights is None or layer.biases is None:
                w[:] = initial_weights(network.draw, seed, index, layout.shapes[index])
            fill_layer(w, layer.weights, layer.biases, f"{field}.weights", f"{field}.biases")
            fill_layer(
                change,
                layer.previous_weight_changes,
                layer.previous_bias_changes,
                f"{field}.previous_weight_changes",
                f"{field}.previous_bias_changes",
            )
        return weights, changes

    def _find_learners(self) -> Array:
        layout, training = self.layout, self.experiment.training
        learns = np.ones(len(layout.places))
        if training.only:
            learns[:] = 0
            learns[layout.indices(training.only, "training.only")] = 1
        if not training.train_biases:
            learns *= layout.is_weight
        if held := layout.indices(self.experiment.network.frozen, "network.frozen") + self.cut:
            learns[held] = 0
        return learns

    def _descends_at_once(self, sizes: tuple[int, ...]) -> bool:
        """Whether the shortcut of online.py is right for this training, and saves time."""
        training, model = self.experiment.training, self.model
        is_plain = training.optimizer == "sgd" and not (training.l1 or training.l2)
        is_wide = max(sizes[1:]) > LANES or sizes[0] >= 4 * LANES
        is_online = model.settings["batch_size"] == 1
        all_learn = model.learns[self.layout.places].all()
        return bool(COMPILING and is_plain and is_wide and is_online and all_learn)

    def _describe_settings(self) -> np.void:
        experiment, outline = self.experiment, self.dataset.outline
        training, stop = experiment.training, experiment.training.stop
        rows = outline.training_rows
        values = {
            "rule": index_of(training.rule, RULES),
            "learns": can_learn(experiment),
            "has_pocket": self.rule.has_pocket,
            "has_dropout": any(layer.dropout for layer in experiment.network.layers),
            "loss": MISTAKES if self.rule.judges_nets else index_of(training.loss, LOSSES),
            "optimizer": index_of(training.optimizer, OPTIMIZERS),
            "sums_error": self.optimizer.follows_error and can_learn(experiment),
            "rate": training.rate,
            "momentum": training.momentum,
            "l1": training.l1,
            "l2": training.l2,
            "batch_size": rows if training.batch_size == "all" else training.batch_size,
            "batch_mean": training.batch_reduction == "mean",
            "shuffle": training.shuffle,
            "seed": experiment.seed,
            "task": TASKS.index(outline.task),
            "yes_from": (outline.low + 1) / 2,
            "stop_error": -1 if stop.error is None else stop.error,
            "stop_mistakes": 0 if stop.no_mistakes else -1,
            "stop_epoch": stop.epoch or -1,
            "stop_rises": stop.test_error_rises or -1,
        }
        settings: np.void = np.zeros(1, SETTINGS)[0]
        for name, value in values.items():
            settings[name] = value
        return settings


def can_learn(experiment: Experiment) -> bool:
    """Threshold units give backpropagation no gradient to follow."""
    smooth = not any(ACTIVATIONS[layer.activation].threshold for layer in experiment.network.layers)
    return smooth or not RULES[experiment.training.rule].follows_gradient


def constant_of(activation: str, slope: float, fires_at_threshold: bool) -> float:
    """The a that an activation is given. A threshold unit fires when u is above it."""
    if not ACTIVATIONS[activation].threshold:
        return slope
    return float(np.nextafter(-TIE, -1)) if fires_at_threshold else TIE


def fill_layer(
    matrix: Array,
    weights: list[list[float]] | None,
    biases: list[float] | None,
    weights_field: str,
    biases_field: str,
) -> None:
    """Copy whichever of the two is given into a matrix that has the bias last."""
    if weights is not None:
        fill_matrix(matrix[:, :-1], weights, weights_field)
    if biases is not None:
        fill_row(matrix[:, -1], biases, biases_field)


def _describe_layers(layout: Layout, network: Network, learns: bool) -> np.ndarray:
    described, fires = layout.layers.copy(), network.fires_at_threshold
    described["activation"] = [index_of(layer.activation, ACTIVATIONS) for layer in network.layers]
    described["a"] = [constant_of(layer.activation, layer.slope, fires) for layer in network.layers]
    described["dropout"] = [layer.dropout * learns for layer in network.layers]
    described["follows_dropout"][1:] = described["dropout"][:-1] > 0
    return described
