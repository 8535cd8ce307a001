"""One number for how far a run is from having learned its training rows."""

import numpy as np
from numpy.typing import ArrayLike

from ..data import Dataset
from ..data.presets.preset import Array
from ..data.split import spread
from ..lab import Lab
from ..network.rules import RULES

FAILING, LEARNED = 1.0, 0.6
"""A shortfall above the first is failing. A remedy aims well clear of that, below the second."""


def target_variance(dataset: Dataset) -> float:
    """The mean squared error of always answering with the targets' mean.

    With a single pattern that would be 0, so the target's own size stands in.
    """
    targets = dataset.targets[spread(dataset.training_rows, 2_000)]
    variance = float(np.square(targets - targets.mean(axis=0)).mean())
    size = float(np.square(targets).mean())
    return variance if variance > 1e-20 * size else 0.05 * max(size, 1)


def shortfall(lab: Lab, unexplained: ArrayLike, accuracy: ArrayLike | None) -> Array:
    """0 for a perfect fit, and 1 where failing begins. For one moment, or for a whole history.

    `unexplained` is the mean squared error as a share of the targets' variance.
    """
    if accuracy is None:
        return np.asarray(np.divide(unexplained, 0.15))
    wrong = np.subtract(1, accuracy)
    if RULES[lab.experiment.training.rule].corrects_mistakes:  # Not done while one row is wrong.
        return np.where(wrong > 0, FAILING + wrong, 0)
    return np.asarray(np.maximum(wrong / 0.15, np.divide(unexplained, 0.5)))
