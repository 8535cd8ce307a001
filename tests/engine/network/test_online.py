"""The shortcut for online training gives the bits of uncompiled code, which never takes it."""

import numpy as np

from backprop_lab.engine import Lab
from tests.engine.native.test_large_products import assert_same_bits, wide


def online(sizes, nonzero=1, activation="tanh", **training):
    return wide(sizes, nonzero, 1, activation, rows=12, **training)


def with_late_zeros(small):
    """A Δw of 0 takes its sign from the one before, which was owed."""
    experiment = online([11, 13, 3])
    for row in experiment["data"]["inputs"][-2:]:
        row[10] = small
    return experiment


def near_the_limit():
    """A unit's weights add up to more than the limit for divergence, but each is within it."""
    experiment = online([40, 1], activation="linear", rate=0.01)
    weights = [[9e5] * 40]
    return experiment | {"state": {"weights": [weights], "biases": [[0.0]]}}


def one_unit(rule):
    experiment = online([40, 1], activation="step", rule=rule)
    experiment["data"]["targets"] = [[n % 2] for n in range(12)]
    return experiment


def test_it_gives_the_bits_of_the_plain_update():
    dropping = online([9, 12, 10, 2])
    dropping["network"]["layers"][0]["dropout"] = 0.1
    half_a_batch = {"pattern": 1, "piled": 1, "memory": {"pile": [np.ones((9, 4)).tolist()]}}
    experiments = [
        online([21, 19, 9, 2], activation="sigmoid", shuffle=True),
        online([40, 3, 1], 0.99),
        online([5, 20, 2], activation="relu"),
        online([5, 20, 2], momentum=0.5),
        online([5, 20, 2], rate=0),
        with_late_zeros(0.0),
        with_late_zeros(5e-324),
        near_the_limit(),
        one_unit("perceptron"),
        one_unit("pocket"),
        dropping,
        online([3, 9]) | {"state": half_a_batch},
        online([30, 12, 2], activation="linear", rate=0.3),
    ]
    assert all(Lab(each)._assembly.model.settings["at_once"] for each in experiments)
    lab = Lab(experiments[-1])
    lab.train(2)
    assert lab.status == "diverged"
    assert_same_bits(experiments)


def test_held_weights_and_penalties_take_the_plain_update():
    others = [{"train_biases": False}, {"l1": 0.01}, {"l2": 0.01}, {"optimizer": "nesterov"}]
    assert_same_bits([online([5, 20, 2], **training) for training in others])
