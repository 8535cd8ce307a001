"""Writes columns as an experiment's `data`: no gaps, and one-hot columns in place of text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.dataset import with_rows
from ..data.presets.preset import Array
from ..data.split import first_alike
from ..experiment import limits
from ..experiment.errors import ExperimentError, TooLarge
from ..experiment.schema import Data
from .columns import Values
from .report import Counts, Remarks, Task, counted, listed, quoted

Mask = NDArray[np.bool_]

_FEWEST_ROWS_TO_SPLIT = 40
_FEWEST_DIFFERENT_ROWS = 20
_TEST_SHARE = 0.2
_LARGEST = 1e100


def choose_rows(
    inputs: list[Values], targets: list[Values], fill: bool, lines: Sequence[int], remarks: Remarks
) -> tuple[Mask, Counts]:
    for column in inputs + targets:
        if not len(column.present):
            raise ExperimentError("roles", f"{quoted(column.name)} has no values. Ignore it.")
        if (sizes := np.fmax(np.abs(column.numbers), 0)).max() > _LARGEST:
            raise ExperimentError(
                "",
                f"Line {lines[int(sizes.argmax())]:,} has a number past {_LARGEST:g} in "
                f"{quoted(column.name)}, too large to work with. Fix it, or ignore that column.",
            )
    lacks_input, lacks_target = (
        np.any([np.isnan(column.numbers) for column in group], axis=0)
        for group in (inputs, targets)
    )
    dropped = lacks_target if fill else lacks_input | lacks_target
    filled = lacks_input & ~dropped
    if dropped.all():
        raise ExperimentError(
            "missing", "Every row has a missing cell. Fill them in, or ignore some columns."
        )
    for code, rows, sentence in (
        ("dropped", dropped, "Dropped {} with missing cells"),
        (
            "filled",
            filled,
            "Filled gaps in {}: a number with the training rows' median, a text with “missing”",
        ),
    ):
        if count := int(rows.sum()):
            where = listed([lines[n] for n in np.flatnonzero(rows)])
            tell = remarks.warn if 5 * count > len(lines) else remarks.say
            tell(code, f"{sentence.format(counted(count, 'row'))} (line {where}).")
    return ~dropped, Counts(
        rows=len(lines),
        with_missing=int((lacks_input | lacks_target).sum()),
        dropped=int(dropped.sum()),
        filled=int(filled.sum()),
        used=int((~dropped).sum()),
    )


def make_data(
    inputs: list[Values], targets: list[Values], kept: Mask, task: Task, remarks: Remarks
) -> Data:
    coded = [column.labels is not None or column.nominal for column in inputs]
    input_rows, input_names = _spread(inputs, coded, kept, limits.INPUTS, "inputs")
    target_rows, target_names, class_names = _targets(targets, kept, task)
    if input_rows.size + target_rows.size > limits.CELLS:
        raise _too_wide(inputs + targets, f"{limits.CELLS:,} cells")
    if any(coded):
        names = [quoted(column.name) for column, text in zip(inputs, coded, strict=True) if text]
        remarks.say("one_hot", f"Each value of {listed(names)} became a 0/1 input of its own.")

    gaps = np.isnan(input_rows)
    are_bits = bool(((input_rows == 0) | (input_rows == 1) | (input_rows == -1) | gaps).all())
    data = Data.model_construct(
        gaps=[np.flatnonzero(column).tolist() for column in gaps.T] if gaps.any() else None,
        input_names=input_names,
        target_names=target_names,
        class_names=class_names,
        task=task,
        test_share=_test_share(input_rows, are_bits, remarks),
        keep_repeats_together=True,
        standardize_inputs=not are_bits and len(input_rows) > 1,
        standardize_targets=task == "numbers" and len(input_rows) > 1,
    )
    if data.standardize_inputs:
        remarks.say("standardized", "Inputs are standardised, from the training rows alone.")
    input_rows[gaps] = 0
    return with_rows(data, input_rows, target_rows)


def _test_share(inputs: Array, are_bits: bool, remarks: Remarks) -> float:
    if len(inputs) < _FEWEST_ROWS_TO_SPLIT:
        return 0
    different = len(np.unique(first_alike(inputs)))
    if are_bits and different == 2 ** inputs.shape[1]:  # A truth table needs every row.
        return 0
    if different < _FEWEST_DIFFERENT_ROWS:
        remarks.say(
            "repeats", f"No rows are held out for testing: only {different} have different inputs."
        )
        return 0
    if repeats := len(inputs) - different:
        remarks.say(
            "repeats",
            f"Rows that repeat an earlier row's inputs: {repeats:,}. "
            "Copies stay on one side of the test split.",
        )
    about = "About " if repeats else ""
    remarks.say("test_share", f"{about}{_TEST_SHARE:.0%} of the rows are held out for testing.")
    return _TEST_SHARE


def _targets(
    targets: list[Values], kept: Mask, task: Task
) -> tuple[Array, list[str], list[str] | None]:
    """The target rows, their columns' names, and the classes' names."""
    text = [column for column in targets if column.labels is not None]
    if task == "numbers" and text:
        raise ExperimentError(
            "task", f"{quoted(text[0].name)} holds text. Treat the targets as classes."
        )
    if task == "numbers" or len(targets) > 1:
        coded = [task == "classes" and not column.is_binary for column in targets]
        rows, names = _spread(targets, coded, kept, limits.UNITS, "targets")
        if task == "classes" and rows.min() < 0:
            rows = np.where(rows == 1, 1.0, -1.0)
        return rows, names, None

    (column,) = targets
    values = column.numbers[kept]
    levels = np.unique(values)
    if column.is_binary and len(levels) == 1:
        return values[:, None], [column.name], None
    if len(levels) == 1:
        raise ExperimentError(
            "roles", f"{quoted(column.name)} has one class only. Choose another target."
        )
    if len(levels) == 2:
        rows = values if column.is_binary else (values == levels[1]).astype(np.float64)
        return rows[:, None], [column.name], [column.label(level) for level in levels]
    rows, _ = _spread(targets, [True], kept, limits.UNITS, "classes")
    classes = [column.label(level) for level in levels]
    return rows, classes, classes


def _spread(
    columns: list[Values], coded: list[bool], kept: Mask, limit: int, what: str
) -> tuple[Array, list[str]]:
    """The kept rows side by side. A `coded` column is one-hot, and a gap is one of its values."""
    parts: list[NDArray[Any]] = []
    names: list[str] = []
    for column, is_coded in zip(columns, coded, strict=True):
        values = column.numbers if kept.all() else column.numbers[kept]
        if is_coded:
            values = np.where(np.isnan(values), np.inf, values)
        levels = np.unique(values) if is_coded else values[:1]
        if len(names) + len(levels) > limit:
            raise _too_wide(columns, f"{limit:,} {what}")
        if (len(names) + len(levels)) * len(values) > limits.CELLS:
            raise _too_wide(columns, f"{limits.CELLS:,} cells")
        if is_coded:
            parts.append(levels[:, None] == values)
            names += [f"{column.name} = {column.label(level)}" for level in levels]
        else:
            parts.append(values)
            names.append(column.name)
    rows = np.empty((int(kept.sum()), len(names)))
    np.concatenate([np.atleast_2d(part) for part in parts], out=rows.T)
    return rows, names


def _too_wide(columns: list[Values], limit: str) -> TooLarge:
    widest = max(columns, key=lambda column: (column.labels is not None, len(column.levels)))
    return TooLarge(
        "roles",
        f"These columns make more than {limit}, the limit ({quoted(widest.name)} has "
        f"{len(widest.levels):,} different values). Ignore some, or treat targets as numbers.",
    )
