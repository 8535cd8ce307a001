"""The changes that remedies are made of. Each carries the words that name it in a label."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ..data.split import spread
from ..network.activations import ACTIVATIONS
from ..network.losses import LOSSES
from ..network.optimizers import OPTIMIZERS
from ..results import Remedy
from ..running.checks import loss_fault
from .evidence import Evidence
from .trying import Changes


@dataclass(frozen=True)
class Change:
    """Adding two gives both. With no words it is a plain restart."""

    words: tuple[str, ...] = ()
    paths: Changes = field(default_factory=dict)

    def __add__(self, other: "Change") -> "Change":
        return Change(self.words + other.words, self.paths | other.paths)

    def remedy(self) -> Remedy:
        listed = " and ".join(filter(None, (", ".join(self.words[:-1]), *self.words[-1:])))
        label = f"Restart with {listed}" if listed else "Restart"
        return Remedy(label=label, changes={**self.paths, "state": None})


def change(words: str, paths: Changes) -> Change:
    return Change((words,), paths)


def plain(number: float, digits: int = 6) -> str:
    """As a student would write it: 0.00001 for 1e-05, and a real minus sign."""
    if 1e-7 <= abs(number) < 1e9:
        text = np.format_float_positional(number, precision=digits, fractional=False, trim="-")
    else:
        text = f"{number:.3g}"
    return text.replace("-", "−")


def round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = math.floor(math.log10(min(max(value, 1e-300), 1e300)) + 1e-9)
    digit = next((d for d in (5, 2) if value >= d * 10.0**power * (1 - 1e-9)), 1)
    return float(f"{digit}e{power}")


def safe_rate(e: Evidence) -> float:
    """A rate at which even a linear output does not overshoot.

    A linear unit diverges once η·(1 + Σx²) passes 2. Behind hidden layers its x are their
    outputs, and large targets make its weights, and so the steps of the layers below, large too.
    """
    if not e.plain_descent:
        return OPTIMIZERS[e.training.optimizer].usual_rate
    inputs = e.dataset.inputs[spread(e.dataset.training_rows, 500)]
    with np.errstate(over="ignore"):
        reach = 1 + float(np.square(inputs).sum(axis=1).max())
    if len(e.layers) > 1:
        reach = (reach + e.layers[-2].size) * max(1, float(np.abs(e.targets).max()))
    if e.training.loss == "squared":
        reach *= 2
    return round_down(1 / (reach * e.step_per_rate))


def lower_rates(e: Evidence) -> list[Change]:
    """The nearest first. Where nothing can be tried, they start from the safe rate."""
    highest = min(e.training.rate / 4, safe_rate(e) * (25 if e.tries.affordable else 1))
    return [with_rate(highest / 4**n) for n in range(5)] if e.training.rate else []


def higher_rates(e: Evidence) -> list[Change]:
    lowest = max(e.training.rate * 10, safe_rate(e) / 4)
    return [with_rate(lowest * 4**n) for n in range(4)] if e.training.rate else []


def with_rate(about: float) -> Change:
    rate = round_down(about)
    return change(f"η = {plain(rate)}", {"training.rate": rate})


def lower_penalties(e: Evidence) -> list[Change]:
    """For the stronger of the two penalties. The last takes both away."""
    name = "l1" if e.training.l1 > e.training.l2 else "l2"
    lower = [
        change(f"{name.upper()} = {plain(strength)}", {f"training.{name}": strength})
        for strength in (0.01, 0.001, 0.0001)
        if strength < getattr(e.training, name)
    ]
    return [*lower, change("no penalty", {"training.l1": 0, "training.l2": 0})]


def new_weights(e: Evidence, count: int) -> list[Change]:
    """Tiny networks often end in a local minimum, so several seeds are worth trying."""
    seed = e.lab.experiment.seed if e.network.seed is None else e.network.seed
    random: Changes = {"network.draw": "uniform"} if e.network.draw == "zeros" else {}
    return [
        change("new random weights", {**random, "network.seed": next_seed % 2**32, "weights": None})
        for next_seed in range(seed + 1, seed + 1 + count)
    ]


def standardised_inputs() -> Change:
    return change("standardised inputs", {"data.standardize_inputs": True})


def standardised(e: Evidence, above: float = 3) -> list[Change]:
    """Nothing unless an input, or a target that is a number, is larger than `above`."""
    found = []
    if not e.dataset.input_scale and e.largest_input > above:
        found.append(standardised_inputs())
    if not e.dataset.target_scale and float(np.abs(e.targets).max()) > above:
        found.append(change("standardised targets", {"data.standardize_targets": True}))
    return [*found, found[0] + found[1]] if len(found) == 2 else found


def hidden_activation(layers: Iterable[int], name: str) -> Change:
    paths: Changes = {f"network.layers.{n}.activation": name for n in layers}
    return change(f"{ACTIVATIONS[name].label} hidden units", paths)


def output_activation(e: Evidence, name: str) -> Change:
    path = f"network.layers.{len(e.layers) - 1}.activation"
    found = change(f"a {ACTIVATIONS[name].label} output", {path: name})
    if loss_fault(e.training.loss, e.layers[-1].model_copy(update={"activation": name}), e.dataset):
        found += change(LOSSES["half_squared"].label, {"training.loss": "half_squared"})
    if e.rule.activations and name not in e.rule.activations:
        found += change("backpropagation", {"training.rule": "backprop"})
    return found


def more_units(e: Evidence) -> list[Change]:
    """A wider narrowest layer, or a hidden layer where there is none."""
    if len(e.layers) > 1:
        size, n = min((layer.size, n) for n, layer in enumerate(e.layers[:-1]))
        place = "hidden units" if len(e.layers) == 2 else f"units in hidden layer {n + 1}"
        wider = (max(2 * size, 4), max(4 * size, 8))
        return [change(f"{to} {place}", {f"network.layers.{n}.size": to}) for to in wider]

    smooth = Change()
    # A threshold would let no delta through.
    if ACTIVATIONS[e.layers[0].activation].threshold or not e.rule.follows_gradient:
        smooth = output_activation(e, "tanh" if e.dataset.outline.low < 0 else "sigmoid")
    found = []
    for size in (4, 8) if len(e.dataset.training_rows) <= 8 else (8, 16):
        layer: Changes = {"network.layers.+0": {"size": size, "activation": "tanh"}}
        # The output's own path counts layers as they were, so it is set first.
        found.append(Change((f"{size} tanh hidden units", *smooth.words), smooth.paths | layer))
    return found
