"""The end of a batch: from its accumulated gradients, through the optimiser, to new weights."""

from ..native.jit import called, inlined, one_of
from ..native.simd import (
    divided,
    everywhere,
    groups,
    keep_loops_rolled,
    keep_out_of_line,
    spread,
    where,
)
from .model import Model
from .optimizers import OPTIMIZERS, Given
from .optimizers.optimizer import sign
from .records import index_of

LARGEST_MEMORY = 1e290

_SGD = index_of("sgd", OPTIMIZERS)
_before_update = one_of(optimizer.before_update for optimizer in OPTIMIZERS.values())
_change = one_of(optimizer.change for optimizer in OPTIMIZERS.values())


@inlined
def update(model: Model) -> bool:
    """w ← w + Δw. Returns False if that diverged, which spoils the state."""
    keep_loops_rolled()
    settings, progress = model.settings, model.progress
    divisor = float(progress.accumulated) if settings.batch_mean else 1.0
    penalised = settings.l1 > 0.0 or settings.l2 > 0.0
    progress.updates += 1
    if settings.optimizer == _SGD and not (penalised or settings.tracing):
        # The same call as below with constants, from which the compiler makes plain loops.
        if divisor == 1.0:
            return _change_weights(model, _SGD, 1.0, False, False)
        return _descend(model, divisor)
    _before_update(settings.optimizer, model)
    if settings.sums_error and not max(progress.rate, progress.error_before) <= LARGEST_MEMORY:
        return False
    return _change_weights(model, settings.optimizer, divisor, penalised, settings.tracing)


@called
def _descend(model: Model, divisor: float) -> bool:
    """Apart from the training loop, this has all the registers to itself."""
    keep_out_of_line()
    return _change_weights(model, _SGD, divisor, False, False)


@inlined
def _change_weights(
    model: Model, optimizer: int, divisor: float, penalised: bool, tracing: bool
) -> bool:
    settings = model.settings
    rate, momentum, largest = settings.rate, settings.momentum, settings.largest_weight
    model.progress.accumulated = 0
    for k in groups(model.weight_strips):
        w, learns = model.weights[k], model.learns[k] > 0.0
        g = batch_gradient = divided(model.gradients[k], divisor)
        penalty = spread(0.0)
        if penalised:
            penalty = (settings.l1 * sign(w) + settings.l2 * w) * model.is_weight[k]
            g = g + penalty
        if tracing or optimizer != _SGD:  # else nothing keeps g, and holding the change is enough
            g = where(learns, g, 0.0)

        memory = model.first_memory[k], model.second_memory[k]
        given = Given(g, model.changes[k], memory, rate, momentum, model.progress)
        change, memory, factors = _change(optimizer, given)
        change = where(learns, change, 0.0)
        w = w + change

        model.weights[k], model.changes[k], model.gradients[k] = w, change, spread(0.0)
        if not everywhere(abs(w) <= largest):  # NaN fails this test too
            return False
        if optimizer != _SGD:
            model.first_memory[k], model.second_memory[k] = memory
            if not everywhere(abs(memory[0]) + abs(memory[1]) <= LARGEST_MEMORY):
                return False
        if tracing:
            model.batch_gradients[k], model.penalties[k] = batch_gradient, penalty
            model.total_gradients[k] = g
            model.first_factor[k], model.second_factor[k] = factors
    return True
