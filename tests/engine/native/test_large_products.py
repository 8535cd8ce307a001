"""Tiles and skipped zeros give the bits of numpy adding every term in order."""

import json
from itertools import pairwise

import numpy as np

from backprop_lab.engine import Lab
from tests.engine.native.test_uncompiled import uncompiled

# As text, because 0.0 == -0.0.
NUMBERS = """
def numbers(experiment):
    lab = Lab(experiment)
    found = [x.tolist() for x in lab.forward(lab.dataset.inputs)]
    lab.step(9)
    found.append(lab.experiment.state.model_dump())
    lab.train(2)
    found += [lab.status, lab.experiment.state.model_dump(), lab.metrics.error]
    return [hashlib.sha256(json.dumps(part).encode()).hexdigest() for part in found]
"""
IMPORTS = "import hashlib, json, sys\nfrom backprop_lab.engine import Lab\n"
EACH = "for experiment in json.load(sys.stdin): print(json.dumps(numbers(experiment)))"


def wide(sizes, nonzero, batch, activation="tanh", rows=45, **training):
    random = np.random.default_rng(sizes)
    inputs = random.normal(size=(rows, sizes[0])) * (random.random((rows, sizes[0])) < nonzero)
    layers = [
        {
            "size": units,
            "activation": activation,
            "weights": random.normal(0, 0.2, (units, before)).tolist(),
            "biases": [0.0] * units,
        }
        for before, units in pairwise(sizes)
    ]
    return {
        "data": {"inputs": inputs.tolist(), "targets": random.random((rows, sizes[-1])).tolist()},
        "network": {"layers": layers},
        "training": {"rate": 0.01, "batch_size": batch, **training},
    }


def assert_same_bits(experiments):
    scope = {}
    exec(IMPORTS + NUMBERS, scope)
    compiled = [scope["numbers"](json.loads(json.dumps(each))) for each in experiments]
    assert uncompiled(IMPORTS + NUMBERS + EACH, experiments) == compiled


def with_minus_zero_bias():
    """Every term of a blank row is 0, and so the bias of −0 must not show."""
    experiment = wide([70, 32, 1], 0, 8, "linear")
    experiment["data"]["inputs"] = np.zeros((45, 70)).tolist()
    experiment["network"]["layers"][0]["biases"] = [-0.0] * 32
    return experiment


def with_minus_zero_gradients():
    experiment = wide([70, 32], 0.02, 32)
    pile = [np.full((32, 71), -0.0).tolist()]
    return experiment | {"state": {"pattern": 1, "piled": 1, "memory": {"pile": pile}}}


def test_they_give_the_bits_of_plain_sums():
    dropping = wide([130, 64, 33, 2], 0.1, 32, "relu")
    dropping["network"]["layers"][0]["dropout"] = 0.6
    experiments = [
        wide([65, 41, 19, 3], 1, 7),
        wide([64, 32, 1], 1, 32),
        wide([131, 33, 10], 0.15, 45, momentum=0.5, shuffle=True),
        wide([128, 16, 2], 0.05, 16, optimizer="adam"),
        wide([67, 70, 27], 0.3, 1, "relu"),
        wide([3, 70, 1], 1, 13),
        wide([77, 1], 0.2, 30),
        wide([120, 12, 2], 0.2, 3),
        dropping,
        with_minus_zero_bias(),
        with_minus_zero_gradients(),
        wide([90, 40, 2], 0.1, 6, "linear", rate=3),
    ]
    lab = Lab(experiments[-1])
    lab.train(2)
    assert lab.status == "diverged"

    assert_same_bits(experiments)


def test_an_infinite_delta_times_a_zero_input_is_not_a_number():
    experiment = wide([70, 32, 1], 0.1, 32, "linear")
    for row in experiment["data"]["inputs"]:
        row[5] = 0.0
    lab = Lab(experiment)
    assembly = lab._assembly
    assembly.model.weights[assembly.layout.places[32 * 71 :]] = 1e200
    with np.errstate(all="ignore"):
        assert np.isnan(lab.gradient()[: 32 * 71].reshape(32, 71)[:, 5]).all()
