"""What training works on: a network's numbers, its settings and its patterns.

They are kept in a few flat tables, laid out for speed (see native/shapes.py). `layer_of` shows
one layer's part of them as the matrices of the textbook.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ..native.jit import COMPILING, inlined
from ..native.matrices import Array, columns_in, weights_in
from ..native.simd import Strips, strips_for
from ..native.structs import Indices, Numbers, Table, fields, many, one, struct

BLOCK = 32
"""How many patterns can go through a layer together."""
LEARNING_BLOCK = BLOCK if COMPILING else 1
"""Uncompiled, training takes one at a time, so that a breakpoint shows one column."""

LAYER = fields(
    inputs=np.int64,
    units=np.int64,
    first_weight=np.int64,  # where its part starts in a table of weights
    first_input=np.int64,  # where its inputs start in a table of units
    first_unit=np.int64,  # and where its own units do
    activation=np.int64,
    a=np.float64,
    dropout=np.float64,
    follows_dropout=np.bool_,
)

PROGRESS = fields(
    epoch=np.int64,
    pattern=np.int64,
    accumulated=np.int64,  # patterns in the batch so far
    updates=np.int64,
    mean_correction=np.float64,  # Adam's, like the next
    squares_correction=np.float64,
    rate=np.float64,  # the bold driver's, like the next two
    piled_error=np.float64,  # the summed error of the batch so far
    error_before=np.float64,  # infinite until there is one, like the best test error
    best_test_error=np.float64,
    epochs_above_best=np.int64,
    pocket_mistakes=np.int64,
    owing=np.int64,  # a bit for each layer; see online.py
)

SETTINGS = fields(
    rule=np.int64,
    learns=np.bool_,
    has_pocket=np.bool_,
    has_dropout=np.bool_,
    loss=np.int64,
    optimizer=np.int64,
    sums_error=np.bool_,
    at_once=np.bool_,  # whether online.py applies
    rate=np.float64,
    momentum=np.float64,
    l1=np.float64,
    l2=np.float64,
    batch_size=np.int64,
    batch_mean=np.bool_,
    shuffle=np.bool_,
    seed=np.int64,
    largest_weight=np.float64,  # beyond it, training has diverged
    task=np.int64,
    yes_from=np.float64,  # an output from here up means "yes"
    stop_error=np.float64,  # each of these is −1 when it is not a stopping rule
    stop_mistakes=np.int64,
    stop_epoch=np.int64,
    stop_rises=np.int64,
    tracing=np.bool_,
)


@struct
class Model(NamedTuple):
    layers: Annotated[Any, many(LAYER)]
    settings: Annotated[Any, one(SETTINGS)]
    progress: Annotated[Any, one(PROGRESS)]
    weight_strips: int
    unit_strips: int
    narrow: bool
    """Whether every layer fits in one strip, and has no dropout."""

    # One number for each weight. The first six, with `progress`, are the state of training.
    weights: Strips
    changes: Strips
    gradients: Strips
    """Summed over the batch so far."""
    first_memory: Strips
    second_memory: Strips
    pocket: Strips
    learns: Strips
    """1 where the weight may move."""
    is_weight: Strips
    """0 for a bias, which has no penalty."""

    # The factors of an update, kept only while tracing.
    batch_gradients: Strips
    penalties: Strips
    total_gradients: Strips
    first_factor: Strips
    second_factor: Strips

    # One number for each unit, for each pattern of a block. `outputs` start with the inputs.
    nets: Strips
    outputs: Strips
    targets: Strips
    derivatives: Strips
    blames: Strips
    deltas: Strips
    shared: Strips
    masks: Strips
    sent: Strips

    room: Strips
    """For the working of the matrix products."""
    error_terms: Numbers
    """Each output's share of the error that was last worked out."""


class Layer(NamedTuple):
    """Each matrix has a row for each unit. From `x` on, they have a column for each pattern."""

    units: int
    patterns: int
    activation: int
    a: float
    """The activation's constant: its slope, or a threshold unit's threshold."""
    dropout: float
    """The share of its outputs that training drops."""
    W: Array
    b: Array
    dW: Array
    """∂E/∂W, summed over the batch so far."""
    db: Array
    x: Array
    """The inputs, which are the outputs of the layer before, or what dropout left of them."""
    u: Array
    o: Array
    t: Array
    """The targets, in the last layer."""
    blame: Array
    """−∂E/∂o"""
    f_prime: Array
    delta: Array
    """−∂E/∂u"""
    shared: Array
    """Room for a number that all the units share, such as softmax's total."""
    mask: Array
    """With dropout: what each output is multiplied by."""
    sent: Array
    """With dropout: what the next layer gets."""


@inlined
def layer_of(model: Model, n: int, patterns: int) -> Layer:
    """Layer n, counted from 0. Writing to its matrices changes the model."""
    layer, stride = model.layers[n], model.unit_strips
    inputs, units, first = layer.inputs, layer.units, layer.first_unit
    strips = 1 if model.narrow else strips_for(units)
    W, b = weights_in(model.weights, layer.first_weight, units, inputs, model.room)
    dW, db = weights_in(model.gradients, layer.first_weight, units, inputs, model.room)
    before = model.sent if not model.narrow and layer.follows_dropout else model.outputs
    return Layer(
        units,
        patterns,
        layer.activation,
        layer.a,
        0.0 if model.narrow else layer.dropout,
        W,
        b,
        dW,
        db,
        columns_in(before, layer.first_input, stride, inputs, strips_for(inputs), patterns),
        columns_in(model.nets, first, stride, units, strips, patterns),
        columns_in(model.outputs, first, stride, units, strips, patterns),
        columns_in(model.targets, first, stride, units, strips, patterns),
        columns_in(model.blames, first, stride, units, strips, patterns),
        columns_in(model.derivatives, first, stride, units, strips, patterns),
        columns_in(model.deltas, first, stride, units, strips, patterns),
        columns_in(model.shared, first, stride, units, strips, patterns),
        columns_in(model.masks, first, stride, units, strips, patterns),
        columns_in(model.sent, first, stride, units, strips, patterns),
    )


@inlined
def last_layer(model: Model, patterns: int) -> Layer:
    return layer_of(model, len(model.layers) - 1, patterns)


@struct
class Patterns(NamedTuple):
    """A table of rows, flattened. Without targets, `targets` is empty and `has_targets` false."""

    inputs: Strips
    targets: Strips
    has_targets: bool


@struct
class Schedule(NamedTuple):
    """Which rows are trained on and measured."""

    patterns: Patterns
    training_rows: Indices
    order: Indices
    """The training rows as the present epoch presents them."""
    measured_rows: Indices
    measured_test_rows: Indices
    pocket_rows: Strips
    """The measured rows again, laid out for pocket.py; empty without a pocket."""


LOG_COLUMNS = 7


@struct
class Log(NamedTuple):
    """Room for a history."""

    entries: Table
    """The epoch, then the three totals of `measure` for the training rows and the test rows."""
    weights: Table
    places: Indices
    """Which weights to keep with each entry; empty for none."""
    stride: int
    """Only epochs that are multiples of this are logged; 0 for none."""
