"""For each preset, a network and settings that learn it at a pace the eye can follow."""

from typing import Any

from ..data import PRESETS
from .example import Example, example, perceptron


def _learner(
    name: str,
    sizes: list[int],
    activations: str,
    training: dict[str, Any],
    data: dict[str, Any] | None = None,
    panels: str = "map error",
    units: str = "maps",
    seed: int = 0,
    axes: list[int] | None = None,
) -> Example:
    """`activations` names that of the hidden layers and that of the output layer."""
    names = activations.split()
    layers = [{"size": size, "activation": names[0]} for size in sizes[:-1]]
    layers.append({"size": sizes[-1], "activation": names[-1]})
    preset = PRESETS[name]
    return example(
        name,
        preset.title,
        preset.group,
        panels,
        units,
        settings={"map": {"axes": axes}} if axes else None,
        data={"preset": name, **(data or {})},
        network={"layers": layers, "draw": "xavier", "seed": seed},
        training=training,
    )


def _gate(name: str) -> Example:
    preset = PRESETS[name]
    return example(name, preset.title, preset.group, "map patterns", "numbers", **perceptron(name))


def _batches(rate: float, **more: Any) -> dict[str, Any]:
    return {"rate": rate, "batch_size": 10, **more}


_HELD_OUT = {"test_share": 0.25}
_POINTS = {"bipolar": True, **_HELD_OUT}
_BIPOLAR = {"bipolar": True}
_MOMENTUM = {"rate": 0.5, "momentum": 0.9}
_CLASSES = {"loss": "cross_entropy"}
_BITS: dict[str, Any] = {"panels": "patterns error", "units": "numbers"}
_THREE_EPOCHS_A_SECOND = 5
_MINOR_GATES = [
    *("implies", "implied-by", "only-first", "only-second"),
    *("first", "second", "not-first", "not-second"),
]

LEARNERS = [
    _gate("nand"),
    _learner("xnor", [2, 1], "sigmoid", _MOMENTUM, seed=4),
    *(_gate(name).model_copy(update={"in_menu": False}) for name in _MINOR_GATES),
    _learner("parity", [4, 1], "tanh", {"rate": 0.02}, _BIPOLAR, **_BITS),
    _learner(
        "parity-4", [6, 1], "tanh", {"rate": 0.05, "shuffle": True}, _BIPOLAR, seed=2, **_BITS
    ),
    _learner(
        "symmetry",
        [2, 1],
        "tanh",
        {"rate": 0.05, "momentum": 0.9, "batch_size": 8, "shuffle": True},
        _BIPOLAR,
        panels="hidden error",
        units="numbers",
        seed=5,
    ),
    _learner("encoder", [3, 8], "sigmoid", _MOMENTUM, panels="hidden error", units="numbers"),
    _learner("blobs", [1], "tanh", _batches(0.002), _POINTS, seed=1),
    _learner("circle", [4, 3, 1], "tanh", _batches(0.03), _POINTS, seed=1),
    _learner("xor-clouds", [4, 2, 1], "tanh", _batches(0.01), _POINTS, seed=1),
    _learner("moons", [5, 1], "tanh", _batches(0.03), _POINTS, seed=3),
    _learner("spirals", [8, 6, 1], "tanh", _batches(0.03), {**_POINTS, "features": ["sines"]}),
    _learner("three-classes", [6, 3], "tanh softmax", _batches(0.05, **_CLASSES), _HELD_OUT),
    _learner("line", [1], "linear", _batches(0.005), _HELD_OUT, units="numbers"),
    _learner("parabola", [3, 1], "tanh linear", {"rate": 0.02}, _HELD_OUT),
    _learner("sine", [5, 1], "tanh linear", _batches(0.1, momentum=0.9), _HELD_OUT),
    _learner("jump", [2, 1], "tanh linear", {"rate": 0.05}, _HELD_OUT),
    _learner("plane", [1], "linear", _batches(0.001), _HELD_OUT, units="numbers"),
    _learner("hill", [5, 1], "tanh linear", _batches(0.05), _HELD_OUT),
    _learner("saddle", [6, 1], "tanh linear", _batches(0.05), _HELD_OUT),
    _learner(
        "iris",
        [4, 3],
        "tanh softmax",
        _batches(0.03, **_CLASSES),
        {**_HELD_OUT, "standardize_inputs": True},
        panels="map confusion",
        axes=[2, 3],
        units="numbers",
    ),
    _learner(
        "digits",
        [32, 10],
        "tanh softmax",
        {"rate": 0.03, "batch_size": 32, "shuffle": True, **_CLASSES},
        _HELD_OUT,
        panels="picture confusion",
        units="numbers",
    ),
    example(
        "mnist",
        PRESETS["mnist"].title,
        PRESETS["mnist"].group,
        "picture mistakes",
        "maps",
        speed=_THREE_EPOCHS_A_SECOND,
        seed=1,
        data={"preset": "mnist", "test_share": 0.2},
        network={
            "layers": [
                *[{"size": 16, "activation": "relu"}] * 2,
                {"size": 10, "activation": "softmax"},
            ],
            "draw": "xavier",
        },
        # The penalty wears the starting weights away, so the weight pictures show what was learned.
        training=_batches(0.03, batch_size=100, momentum=0.9, l2=0.005, shuffle=True, **_CLASSES),
    ),
]
