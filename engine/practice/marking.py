"""Marks working as a tutor would: rounding passes, a slip costs once, a mistake gets its name."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, get_args

from ..experiment.errors import ExperimentError, TooLarge
from ..experiment.schema import Experiment
from ..graph import work_out
from ..results import Result
from .backward import add_deltas
from .forward import add_error, add_forward, add_metrics
from .gates import steps_of_graph
from .precision import MOST, Answer, read_answers
from .solution import Over, Solution, collect
from .span import Span
from .steps import Mistake, Rule, Steps, Variant, same
from .update import add_update

Verdict = Literal["right", "carried", "wrong"]
LARGEST_ANSWER = 1e150
MOST_NODES = 30
MOST_TRIED = 20_000
"""How many numbers are worked out in search of explanations. Later wrong answers go without."""


class Mark(Result):
    verdict: Verdict
    """`carried`: it follows rightly from an earlier answer that was wrong."""
    mistake: Mistake | None = None
    """A known mistake that gives this very number."""
    rough: bool | None = None
    """True when a wrong answer is the right one, rounded too far."""
    outdated: str | None = None
    """The path of a corrected answer, whose old value this wrong answer still follows from."""


def mark(
    experiment: Experiment | Mapping[str, Any],
    answers: Mapping[str, float],
    *,
    over: Over = "pattern",
    decimals: Mapping[str, int] | None = None,
    earlier: Mapping[str, float] | None = None,
) -> dict[str, Mark]:
    """`answers` go by their paths in the trace; `decimals` tells 0.0700 from 0.07.

    `earlier` holds what some of the answers were before the student corrected them.
    """
    return mark_against(Solution(experiment, over), answers, decimals, earlier)


def mark_against(
    solution: Solution,
    answers: Mapping[str, float],
    decimals: Mapping[str, int] | None = None,
    earlier: Mapping[str, float] | None = None,
) -> dict[str, Mark]:
    _check_numbers(answers, earlier, solution.numbers, f"{solution.prefix(0)}layers.0.outputs.0")
    return _marks(lambda: steps_of(solution), solution.numbers, answers, decimals, earlier)


def mark_graph(
    formula: str,
    values: Mapping[str, float],
    answers: Mapping[str, float],
    *,
    decimals: Mapping[str, int] | None = None,
    earlier: Mapping[str, float] | None = None,
) -> dict[str, Mark]:
    """The same for a graph of gates, whose paths are "nodes.3.value", "nodes.0.gradient"."""
    nodes = work_out(formula, values).nodes
    if len(nodes) > MOST_NODES:
        raise TooLarge(
            "formula",
            f"This is too large to work by hand: {len(nodes)} inputs and gates, and the most is "
            f"{MOST_NODES}. Use a shorter formula.",
        )
    numbers: dict[str, float] = {}
    collect(nodes, "nodes.", numbers)
    _check_numbers(answers, earlier, numbers, "nodes.0.gradient")
    return _marks(lambda: steps_of_graph(nodes), numbers, answers, decimals, earlier)


def mistaken_values(solution: Solution, path: str) -> dict[Mistake, float]:
    """What a δ or a blame comes to with each known mistake, after a right forward pass."""
    forward = {p: n for p, n in solution.numbers.items() if ".nets." in p or ".outputs." in p}
    answers = read_answers(forward, {}, solution.numbers)
    return _Marker(steps_of(solution), solution.numbers, answers, {}).mistaken_values(path)


def _marks(
    steps: Callable[[], Steps],
    numbers: dict[str, float],
    answers: Mapping[str, float],
    decimals: Mapping[str, int] | None,
    earlier: Mapping[str, float] | None,
) -> dict[str, Mark]:
    read = read_answers(answers, decimals or {}, numbers)
    if all(answer.fits(Span.around(numbers[path])) for path, answer in read.items()):
        return {path: Mark(verdict="right") for path in answers}
    marks = _Marker(steps(), numbers, read, earlier or {}).marks()
    return {path: marks[path] for path in answers}


def _check_numbers(
    answers: Mapping[str, float],
    earlier: Mapping[str, float] | None,
    known: Mapping[str, float],
    example: str,
) -> None:
    for field, numbers in (("answers", answers), ("earlier", earlier or {})):
        for path, value in numbers.items():
            if path not in known:
                raise ExperimentError(
                    f"{field}.{path[:100]}",
                    "The trace has no such number. Give a path such as "
                    f"'{example}', with indices from 0.",
                )
            if not abs(value) < LARGEST_ANSWER:
                raise ExperimentError(f"{field}.{path}", "This is too large. Check its exponent.")


def steps_of(solution: Solution) -> Steps:
    steps = Steps()
    for pattern, trace in enumerate(solution.traces):
        add_forward(steps, solution, pattern)
        add_error(steps, solution, pattern)
        if trace.learns:
            # Each layer's update comes before the next deltas, which may have used it by mistake.
            for layer in reversed(range(len(trace.layers))):
                add_deltas(steps, solution, pattern, layer)
                add_update(steps, solution, pattern, layer)
    if solution.over == "table":
        add_metrics(steps, solution)
    return steps


class _Way(NamedTuple):
    """One way of going through the working."""

    decimals: int
    follows_slips: bool
    variant: Variant | None = None
    layer: int | None = None
    """Where the mistake is made; None for wherever it can be."""
    old: frozenset[str] = frozenset()
    """The answers that are taken as they were before their correction."""


class _Marker:
    def __init__(
        self,
        steps: Steps,
        numbers: dict[str, float],
        answers: dict[str, Answer],
        earlier: Mapping[str, float],
    ) -> None:
        self.steps, self.numbers, self.answers, self.earlier = steps, numbers, answers, earlier
        self.verdicts: dict[str, Verdict] = {}
        self._used: dict[tuple[_Way, str], Span] = {}
        self._risks: dict[str, set[tuple[Variant, int]]] = {}
        self._corrected: dict[str, frozenset[str]] = {}
        self._most_used = 0

    def marks(self) -> dict[str, Mark]:
        givens = [path for path in self.answers if path not in self.steps]
        for path in (*givens, *(path for path in self.steps if path in self.answers)):
            self.verdicts[path] = self._verdict(path)
        wrong = [path for path, verdict in self.verdicts.items() if verdict == "wrong"]
        rough = {path for path in wrong if self.answers[path].is_rough(self.numbers[path])}
        self._most_used = len(self._used) + MOST_TRIED
        outdated = {path: source for path in wrong if (source := self._old_source(path))}
        explained = {path: self._explanations(path) for path in wrong if path not in outdated}
        # Of two mistakes that give the same number, the likelier explains more of the others too.
        habits = Counter(name for names in explained.values() for name in names)
        order = get_args(Mistake)
        marks = {
            path: Mark(verdict=verdict, outdated=outdated.get(path))
            for path, verdict in self.verdicts.items()
        }
        for path, misses in explained.items():
            if path in rough:  # only an exact match is more than chance
                misses = {name: miss for name, miss in misses.items() if miss < 1e-6}
            ranks = {
                name: (-habits[name], round(miss), order.index(name))
                for name, miss in misses.items()
            }
            name = min(ranks, key=ranks.__getitem__, default=None)
            is_rough = (path in rough and not name) or None
            marks[path] = Mark(verdict="wrong", mistake=name, rough=is_rough)
        return marks

    def mistaken_values(self, path: str) -> dict[Mistake, float]:
        """A mistake that several layers allow is made in the one that the way back reaches last."""
        found: dict[Mistake, float] = {}
        order = get_args(Mistake)
        for variant, layer in sorted(self._risks_in(path), key=lambda r: (order.index(r[0][0]), r)):
            worked = self._worked(_Way(MOST, False, variant, layer), path)
            found.setdefault(variant[0], worked.value)
        return found

    def _verdict(self, path: str) -> Verdict:
        answer = self.answers[path]
        exact = Span.around(self.numbers[path])
        if answer.fits(exact) or answer.fits(self._worked(_Way(answer.working, False), path)):
            return "right"
        return "carried" if answer.fits(self._worked(_Way(answer.working, True), path)) else "wrong"

    def _has_tried_enough(self) -> bool:
        return len(self._used) > self._most_used

    def _old_source(self, path: str) -> str | None:
        """A corrected answer whose old value gives this one: alone, or with all the others."""
        answer, sources = self.answers[path], self._corrected_behind(path)
        for old in (*(frozenset([source]) for source in sorted(sources)), sources):
            if not old or self._has_tried_enough():
                break
            if answer.fits(self._worked(_Way(answer.working, True, old=old), path)):
                return min(old)
        return None

    def _corrected_behind(self, path: str) -> frozenset[str]:
        """The corrected answers that this step uses, directly or through unseen working."""
        if path not in self._corrected:
            needs = self.steps[path].rule.needs if self.earlier and path in self.steps else ()
            self._corrected[path] = frozenset(n for n in needs if n in self.earlier).union(
                *(self._corrected_behind(n) for n in needs if n not in self.answers)
            )
        return self._corrected[path]

    def _explanations(self, path: str) -> dict[Mistake, float]:
        """The mistakes that give this answer, and by how many of its last digits each misses."""
        answer, risks = self.answers[path], self._risks_in(path)
        layers = Counter(variant for variant, _ in risks)
        everywhere = [(variant, None) for variant, count in layers.items() if count > 1]
        misses: dict[Mistake, float] = {}
        for variant, layer in (*sorted(risks), *sorted(everywhere)):
            if self._has_tried_enough():
                return {}
            span = self._worked(_Way(answer.working, True, variant, layer), path)
            miss = abs(span.value - answer.value) * 10.0**answer.decimals
            if answer.fits(span) and miss < misses.get(variant[0], math.inf):
                misses[variant[0]] = miss
        return misses

    def _risks_in(self, path: str) -> set[tuple[Variant, int]]:
        """The mistakes that could lie in this step, or in unseen working that leads to it."""
        if path not in self._risks:
            risks = self._risks[path] = set()
            if step := self.steps.get(path):
                risks.update((variant, step.layer) for variant in step.mistakes)
                risks.update(*(self._risks_in(n) for n in step.rule.needs if n not in self.answers))
        return self._risks[path]

    def _worked(self, way: _Way, path: str) -> Span:
        """What a step comes to, before it is written down."""
        step = self.steps.get(path)
        if step is None:
            return Span.around(self.numbers[path])
        rule = step.rule
        if way.variant and way.layer in (None, step.layer):
            rule = step.mistakes.get(way.variant, rule)
        span = self._by_rule(way, rule)
        # No order of multiplying excuses rounding a small change away.
        for order in step.orders if abs(span.value) >= 10.0**-way.decimals else ():
            other = self._by_rule(way, order)
            if math.isclose(other.value, span.value):  # else a slip or a penalty lies between
                span = span.including(other.low, other.high)
        return span

    def _by_rule(self, way: _Way, rule: Rule) -> Span:
        return rule.formula(*[self._as_used(way, need) for need in rule.needs])

    def _as_used(self, way: _Way, path: str) -> Span:
        """A number as later steps may have taken it."""
        if path in way.old:
            return Span.around(self.earlier[path], 10.0**-way.decimals / 2)
        if (way.variant or way.old) and not self._is_touched(way, path):
            way = _Way(way.decimals, True)
        span = self._used.get((way, path))
        if span is None:
            span = self._worked(way, path)
            answer, verdict = self.answers.get(path), self.verdicts.get(path)
            if answer and way.follows_slips:
                span = self._as_written(way, path, span)
            elif answer and verdict == "right":
                span = span.including(answer.value)
            else:
                span = self._unseen(way, path, span)
            self._used[way, path] = span
        return span

    def _is_touched(self, way: _Way, path: str) -> bool:
        """Whether a way's mistake or old values reach this number. If not, all ways share it."""
        if path in self.answers:
            return False
        if way.old:
            return not way.old.isdisjoint(self._corrected_behind(path))
        return way.layer is None or (way.variant, way.layer) in self._risks_in(path)

    def _as_written(self, way: _Way, path: str, worked: Span) -> Span:
        answer = self.answers[path]
        if answer.fits(worked):
            near = worked.including(answer.value)
        elif self.verdicts[path] == "right":
            near = self._as_used(_Way(way.decimals, False), path)
        else:  # the calculator may have kept digits that the page does not show
            near = Span.around(answer.value, 10.0 ** -max(answer.decimals, way.decimals) / 2)
        return Span(answer.value, near.low, near.high)

    def _unseen(self, way: _Way, path: str, worked: Span) -> Span:
        """Working that was not handed in may have been rounded, and a factor by one place more."""
        step = self.steps.get(path)
        if step and step.rule.formula is same and not step.is_factor:
            return worked
        span = worked.rounded(way.decimals)
        if way.decimals == MOST and step and step.is_factor:
            span = span.cut(MOST)
            if abs(span.value) >= 10.0 ** (2 - MOST):
                span = span.rounded(MOST - 1)
        return span
