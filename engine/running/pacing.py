"""Runs the training loop in short stretches, within a time budget, keeping a history."""

import math
import time

import numpy as np

from ..experiment.schema import Stop
from ..network.model import LOG_COLUMNS, Log
from ..network.training import DIVERGED, DONE, LOG_FULL, train, write_entry
from ..results import History
from .assembly import Assembly
from .state import put_in_order

STRETCH_SECONDS = 0.05
"""Between stretches, Python gets to see Ctrl-C."""
SHORTEST_STRETCH_SECONDS = 0.0005
OPEN_ENDED_STRIDE = 8
"""Measuring costs about a third of an epoch, so a run of unknown length measures few of them."""

MOST_LOGGED_NUMBERS = 2_000_000

_NO_STOP = Stop()
NO_PLACES = np.empty(0, np.int64)
NO_LOG = Log(np.empty((0, LOG_COLUMNS)), np.empty((0, 0)), NO_PLACES, 0)


class Recorder:
    """Keeps evenly spaced epochs and the last one. When it is full, it drops every other."""

    def __init__(self, assembly: Assembly, most: int, stride: int, path: bool) -> None:
        self.assembly = assembly
        places = assembly.layout.places if path else NO_PLACES
        self.most = min(most, MOST_LOGGED_NUMBERS // max(len(places), LOG_COLUMNS))
        # With room for one more, an entry is dropped only when there really are too many.
        room = self.most + 1
        stride = stride if self.most > 1 else 0
        self.log = Log(np.empty((room, LOG_COLUMNS)), np.empty((room, len(places))), places, stride)
        self.count = 0
        self.first_epoch = int(assembly.model.progress["epoch"])

    def thin(self) -> None:
        log = self.log
        while self.count > self.most:
            log = self.log = log._replace(stride=2 * log.stride)
            kept = np.flatnonzero(log.entries[: self.count, 0] % log.stride == 0)
            self.count = len(kept)
            log.entries[: self.count] = log.entries[kept]
            log.weights[: self.count] = log.weights[kept]

    def add_last(self) -> None:
        """Call it between epochs."""
        model = self.assembly.model
        logged = self.log.entries[self.count - 1, 0] if self.count else self.first_epoch
        if self.most and model.progress["epoch"] > logged:
            self.count = min(self.count + 1, self.most)
            write_entry(model, self.assembly.schedule, self.log, self.count - 1)

    def history(self) -> History:
        schedule, dataset = self.assembly.schedule, self.assembly.dataset
        epochs, *totals = self.log.entries[: self.count].T
        columns = {}
        for prefix, rows, (error, squares, mistakes) in (
            ("", len(schedule.measured_rows), totals[:3]),
            ("test_", len(schedule.measured_test_rows), totals[3:]),
        ):
            if rows:
                columns[f"{prefix}error"] = error / rows
                columns[f"{prefix}rms"] = np.sqrt(squares / (rows * dataset.targets.shape[1]))
                if dataset.outline.task != "numbers":
                    columns[f"{prefix}accuracy"] = (rows - mistakes) / rows
        if len(self.log.places):
            columns["weights"] = self.log.weights[: self.count].copy()
        return History(epoch=epochs.astype(np.int64), **columns)


class Pacer:
    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self.rows = len(assembly.schedule.order)
        self.has_stopping_rule = assembly.experiment.training.stop != _NO_STOP
        self.pattern_seconds = 4e-9 * assembly.row_ns * assembly.rule.passes(self.rows)
        """A cautious guess at first, and then what the last stretch took."""

    def advance(self, count: int, budget_ms: float | None, recorder: Recorder | None = None) -> int:
        """Present up to `count` patterns and say why that ended. A recorder means whole epochs."""
        progress = self.assembly.model.progress
        first_epoch, batch = progress["epoch"], int(self.assembly.model.settings["batch_size"])
        deadline = math.inf if budget_ms is None else time.perf_counter() + budget_ms / 1000
        left = deadline - time.perf_counter()
        last = left / 3  # Each stretch copies the weights first, so the halving ends here.
        while count > 0:
            seconds = left if left < last else left / 2
            seconds = max(min(seconds, STRETCH_SECONDS), SHORTEST_STRETCH_SECONDS)
            stretch = max(int(seconds / self.pattern_seconds), 1)
            to_epoch_end = self.rows - int(progress["pattern"])
            if recorder and stretch >= to_epoch_end:
                stretch -= (stretch - to_epoch_end) % self.rows
            elif stretch > batch:  # A state between batches has no summed gradient to send.
                stretch -= (int(progress["accumulated"]) + stretch) % batch

            started = time.perf_counter()
            outcome, done = self._run(min(stretch, count), recorder)
            now = time.perf_counter()
            if outcome not in (DONE, LOG_FULL):
                return outcome
            if 2 * done >= stretch:
                self.pattern_seconds = max(now - started, 1e-6) / done
            count, left = count - done, deadline - now

            if not recorder or progress["epoch"] == first_epoch:
                if left <= 0:
                    break
            elif progress["pattern"] == 0 and left < self.rows * self.pattern_seconds:
                break
        return DONE

    def _run(self, count: int, recorder: Recorder | None) -> tuple[int, int]:
        assembly = self.assembly
        model, schedule = assembly.model, assembly.schedule
        log, entries = (recorder.log, recorder.count) if recorder else (NO_LOG, 0)
        may_stop = recorder is not None and self.has_stopping_rule
        before = assembly.snapshot()
        outcome, done, logged = train(model, schedule, count, may_stop, log, entries)
        if outcome == DIVERGED:
            assembly.restore(before)
            put_in_order(assembly)
            self._replay(done, recorder)
        elif recorder:
            recorder.count = logged
            recorder.thin()
        return outcome, done

    def _replay(self, count: int, recorder: Recorder | None) -> None:
        """Go over the sound patterns again. Their number is known now, so log them closely."""
        model, schedule = self.assembly.model, self.assembly.schedule
        epochs, rest = divmod(int(model.progress["pattern"]) + count, self.rows)
        if recorder and epochs:
            if recorder.log.stride:
                stride = -(-epochs // max(recorder.most - recorder.count, 1))
                recorder.log = recorder.log._replace(stride=min(stride, recorder.log.stride))
            whole = count - rest
            while whole:
                whole -= self._run(whole, recorder)[1]
            count = rest
        if recorder and model.progress["pattern"] == 0:
            recorder.add_last()
        train(model, schedule, count, False, NO_LOG, 0)
