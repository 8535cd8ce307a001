"""What the notes look at. Each thing is worked out once, when first needed, at a bounded cost."""

from functools import cached_property

import numpy as np

from ..data.presets.preset import Array
from ..data.split import Indices, spread
from ..lab import Lab
from ..network.optimizers import OPTIMIZERS
from ..network.rules import RULES
from .scoring import FAILING, shortfall, target_variance
from .trying import Tries

_MOST_ROWS = 128
_MOST_PRODUCTS = 400_000
"""Rows times weights in the sample's forward pass."""
_MOST_PRODUCTS_FOR_ALL_ROWS = 20_000_000
_SETTLING = 20
"""Epochs in which any run may be failing."""
_PATIENCE, _PATIENCE_WITH_MANY_UPDATES = 1_000, 300
"""Epochs before mere slowness is worth a word: XOR starts on a plateau in any run."""


class Evidence:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.dataset = lab.dataset
        self.network = lab.experiment.network
        self.layers = self.network.layers
        self.training = lab.experiment.training
        self.rule = RULES[self.training.rule]

    @cached_property
    def weight_count(self) -> int:
        sizes = [layer.size for layer in self.layers]
        sources = [self.dataset.inputs.shape[1], *sizes]
        return sum((source + 1) * size for source, size in zip(sources, sizes, strict=False))

    @cached_property
    def rows(self) -> Indices:
        most = min(_MOST_ROWS, max(16, _MOST_PRODUCTS // self.weight_count))
        return spread(self.dataset.training_rows, most)

    @cached_property
    def inputs(self) -> Array:
        return self.dataset.inputs[self.rows]

    @cached_property
    def targets(self) -> Array:
        return self.dataset.targets[self.rows]

    @cached_property
    def outputs(self) -> list[Array]:
        """Every layer's outputs on the sample."""
        return self.lab.forward(self.inputs)

    @cached_property
    def all_outputs(self) -> list[Array] | None:
        """The same on every training row, for a sentence that says "every". None if too costly."""
        rows = self.dataset.training_rows
        if len(self.rows) == len(rows):
            return self.outputs
        affordable = len(rows) * self.weight_count <= _MOST_PRODUCTS_FOR_ALL_ROWS
        return self.lab.forward(self.dataset.inputs[rows]) if affordable else None

    @cached_property
    def largest_input(self) -> float:
        return float(np.abs(self.inputs).max())

    @cached_property
    def variance(self) -> float:
        return target_variance(self.dataset)

    @cached_property
    def unexplained(self) -> float:
        """0 for a perfect fit, and 1 for one no better than the targets' mean."""
        return self.lab.metrics.rms**2 / self.variance

    @cached_property
    def shortfall(self) -> float:
        return float(shortfall(self.lab, self.unexplained, self.lab.metrics.accuracy))

    @property
    def failing(self) -> bool:
        """Whether the training rows are still far from learned."""
        return self.shortfall > FAILING

    @property
    def has_moved(self) -> bool:
        return bool(self.lab.epoch or self.lab.pattern)

    @property
    def struggling(self) -> bool:
        """Failing after the first epochs, although it is meant to learn.

        With few weights free, or a rate of 0, the lowest error to be had may well be high.
        """
        meant_to_learn = self.training.rate > 0 and not self.training.only
        going_on = self.lab.epoch >= _SETTLING and self.lab.status != "stopped"
        return meant_to_learn and going_on and self.failing

    @property
    def overdue(self) -> bool:
        """Struggling for so long that slowness is a fault too."""
        many_updates = len(self.dataset.training_rows) >= 10 * self.batch_size
        patience = _PATIENCE_WITH_MANY_UPDATES if many_updates else _PATIENCE
        return self.lab.epoch >= patience and self.struggling

    @cached_property
    def tries(self) -> Tries:
        return Tries(self.lab)

    @property
    def settings_work(self) -> bool:
        """Whether a copy learns from the starting weights with nothing changed."""
        return self.lab.status != "diverged" and self.tries.outcome({}).shortfall <= FAILING

    @property
    def on_its_way(self) -> bool:
        """Whether that copy, too, was still failing at about this epoch."""
        return self.settings_work and self.lab.epoch <= 2 * self.tries.outcome({}).learned_by

    @property
    def plain_descent(self) -> bool:
        """Whether steps are as small as the gradient. The other optimisers scale them up."""
        return OPTIMIZERS[self.training.optimizer].uses_momentum

    @property
    def batch_size(self) -> int:
        rows, size = len(self.dataset.training_rows), self.training.batch_size
        return rows if size == "all" else min(size, rows)

    @property
    def step_per_rate(self) -> float:
        """How many times η one update moves along the mean gradient, once momentum has built up."""
        summed = self.batch_size if self.training.batch_reduction == "sum" else 1
        return summed / (1 - self.training.momentum)
