"""The training loop. A single step and a million epochs both run through it."""

from ..native.jit import compiled, inlined
from ..native.random_numbers import SHUFFLE_STREAMS, shuffle
from ..native.simd import keep_loops_rolled, number_at
from .backprop import accumulate_gradients, backward, forward
from .dropout import drop_units
from .losses import pattern_error
from .measuring import measure, present
from .model import LEARNING_BLOCK, Log, Model, Schedule, last_layer
from .online import descend_at_once
from .pocket import has_changed, keep_if_better
from .updating import update

DONE, STOPPED, DIVERGED, LOG_FULL = range(4)


@compiled
def train(
    model: Model, schedule: Schedule, count: int, may_stop: bool, log: Log, entries: int
) -> tuple[int, int, int]:
    """Present up to `count` patterns.

    Returns why it ended, how many patterns were presented soundly, and the entries now in the log.
    While tracing it returns straight after a pattern, because ending an epoch may measure the
    network and so overwrite what the trace reads. The next call ends that epoch.
    """
    keep_loops_rolled()
    settings, progress = model.settings, model.progress
    rows = len(schedule.order)
    next_entry = (progress.epoch // log.stride + 1) * log.stride if log.stride else -1
    has_shortcut = settings.at_once and not settings.tracing
    done = 0
    while True:
        if progress.pattern == rows:
            _end_epoch(model, schedule)
            if settings.stop_rises >= 0:
                tested = schedule.measured_test_rows
                _watch(model, measure(model, schedule.patterns, tested)[0] / len(tested))
            if progress.epoch == next_entry:
                write_entry(model, schedule, log, entries)
                entries += 1
                next_entry += log.stride
            if may_stop and should_stop(model, schedule):
                return STOPPED, done, entries
            if log.stride and entries == len(log.entries):
                return LOG_FULL, done, entries
        if done == count:
            return DONE, done, entries

        left = left_in_batch(model, schedule)
        patterns = min(left, count - done, LEARNING_BLOCK)
        at_once = has_shortcut and not progress.accumulated
        if settings.has_dropout:
            drop_units(model, patterns)
        # The same calls, three times. Knowing the sizes, the compiler drops most of their loops.
        if patterns == 1 and settings.learns and model.narrow and not at_once:
            present(model, schedule.patterns, schedule.order, progress.pattern, 1)
            forward(model, 1)
            backward(model, 1)
            accumulate_gradients(model, 1)
        elif patterns == 1 and settings.learns:
            present(model, schedule.patterns, schedule.order, progress.pattern, 1)
            forward(model, 1)
            backward(model, 1)
            if not at_once:
                accumulate_gradients(model, 1)
        elif settings.learns or settings.tracing:
            present(model, schedule.patterns, schedule.order, progress.pattern, patterns)
            forward(model, patterns)
            backward(model, patterns)
            accumulate_gradients(model, patterns)
        if settings.sums_error or settings.tracing:
            for p in range(patterns):
                last = last_layer(model, patterns)
                error = pattern_error(last, settings.loss, p, model.error_terms)
                progress.piled_error += error if settings.sums_error else 0.0
        if at_once:  # a shortcut for `accumulate_gradients` and `update`
            may_be_seen = done + 1 == count or progress.pattern + 1 == rows or settings.has_pocket
            if not descend_at_once(model, may_be_seen):
                return DIVERGED, done, entries
        elif settings.learns:
            progress.accumulated += patterns
            if patterns == left and not update(model):
                return DIVERGED, done + patterns - 1, entries
        progress.pattern += patterns
        done += patterns
        may_keep = settings.has_pocket and patterns == left
        if may_keep and has_changed(model.changes, model.weight_strips):
            keep_if_better(model, schedule)
        if settings.tracing:
            return DONE, done, entries


@inlined
def left_in_batch(model: Model, schedule: Schedule) -> int:
    """How many more patterns the next update waits for. An epoch's last batch may be short."""
    wanted = max(model.settings.batch_size - model.progress.accumulated, 1)
    left: int = min(wanted, len(schedule.order) - model.progress.pattern)
    return left


@inlined
def _end_epoch(model: Model, schedule: Schedule) -> None:
    settings, progress = model.settings, model.progress
    progress.epoch += 1
    progress.pattern = 0
    if settings.shuffle:
        arrange(schedule, settings.seed, progress.epoch)


@inlined
def _watch(model: Model, test_error: float) -> None:
    progress = model.progress
    if test_error <= progress.best_test_error:
        progress.best_test_error, progress.epochs_above_best = test_error, 0
    else:
        progress.epochs_above_best += 1


@compiled
def arrange(schedule: Schedule, seed: int, epoch: int) -> None:
    """Put the rows in the order of a shuffled epoch."""
    for place in range(len(schedule.order)):
        schedule.order[place] = schedule.training_rows[place]
    shuffle(seed, SHUFFLE_STREAMS + epoch, schedule.order)


@compiled
def should_stop(model: Model, schedule: Schedule) -> bool:
    settings, progress = model.settings, model.progress
    if 0 <= settings.stop_epoch <= progress.epoch:
        return True
    if progress.pattern > 0:
        return False
    if 0 <= settings.stop_rises <= progress.epochs_above_best:
        return True
    if settings.stop_error < 0 and settings.stop_mistakes < 0:
        return False
    error, _, mistakes = measure(model, schedule.patterns, schedule.measured_rows)
    error /= len(schedule.measured_rows)
    return bool(0 <= error <= settings.stop_error or mistakes <= settings.stop_mistakes)


@compiled
def write_entry(model: Model, schedule: Schedule, log: Log, entry: int) -> None:
    row = log.entries[entry]
    row[0] = model.progress.epoch
    row[1], row[2], row[3] = measure(model, schedule.patterns, schedule.measured_rows)
    row[4], row[5], row[6] = measure(model, schedule.patterns, schedule.measured_test_rows)
    for i in range(len(log.places)):
        log.weights[entry, i] = number_at(model.weights, log.places[i])
