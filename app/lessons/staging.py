"""Runs a lesson's slides in order: fills their placeholders and tries their claims."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

from backprop_lab.engine import Experiment, ExperimentError, Lab, activation_curve, edit
from backprop_lab.engine.comparing import COMPARISONS, Comparison
from backprop_lab.engine.examples import EXAMPLES
from backprop_lab.engine.experiment.display import View
from backprop_lab.engine.graph import Setup
from backprop_lab.engine.graph.examples import GRAPH_EXAMPLES
from backprop_lab.engine.network.activations import ACTIVATIONS

from .crowd_questions import crowd_question
from .errors import Faults, LessonError
from .expressions import evaluate, holds
from .fields import Click, Function, given
from .graphs import GraphRehearsal
from .prose import Placeholder, title_nodes
from .questions import choice_question, number_question
from .reading import WrittenLesson, WrittenSlide
from .rehearsal import Clock, RaceRehearsal, Rehearsal
from .slides import Lesson, Plotted, Section, Slide, Value
from .tasks import judge

SECONDS = 10
MOST_CLICKS = 200
MOST_IN_A_LIST = 20
_A_DELTA = re.compile(r"\w+(\.\w+|\[-?\d+\])*\.(deltas|blames)(\[-?\d+\])?")
"""A placeholder that is a δ and nothing more. One with arithmetic has chosen its own sign."""
_NETS = np.linspace(-4, 4, 401)

Named = TypeVar("Named")
Run = Rehearsal | RaceRehearsal | GraphRehearsal


def stage(slug: str, written: WrittenLesson) -> tuple[Lesson | None, list[LessonError]]:
    """The lesson, unless a fault closes it, and all of its faults in the order of their lines."""
    faults, clock = Faults(written.faults), Clock(SECONDS)
    stager = _Stager(given(written.heading.notation), clock, faults)
    slides: list[Slide] = []
    # A slide that carries on from a broken one would only repeat its fault.
    broken = False
    for slide in written.slides:
        broken = not slide.readable or (broken and slide.fields.experiment is None)
        if broken and not (slide.fields.compare or slide.fields.graph):
            continue
        count = len(slides)
        with faults.noting():
            slides.append(stager.slide(slide))
        if len(slides) == count:
            broken = True
            if clock.is_spent():
                break
    faults.sort(key=lambda fault: fault.line)
    if any(fault.closes for fault in faults):
        return None, faults
    title = written.heading.title
    return Lesson(slug=slug, title=title, heading=title_nodes(title), slides=slides), faults


class _Stager:
    def __init__(self, notation: dict[str, Any], clock: Clock, faults: Faults) -> None:
        self._notation, self._clock, self._faults = notation, clock, faults
        self._carried: Rehearsal | None = None

    def slide(self, written: WrittenSlide) -> Slide:
        fields, places = written.fields, written.places
        slide = Slide(
            title=written.title,
            heading=title_nodes(written.title),
            sections=[
                Section(name=name, nodes=nodes)
                for name, nodes in written.sections.items()
                if nodes and name != "Notes"
            ],
            notes=written.sections.get("Notes", []),
            values={},
            show=_shown(
                written, has_experiment=bool(self._carried or fields.experiment or fields.graph)
            ),
            image=written.aside.images[0] if written.aside.images else None,
            functions=[_plotted(function) for function in fields.functions],
            clicks=[],
            controls=list(fields.controls),
            notation=self._notation | given(fields.notation),
            task=fields.task,
            optional=fields.optional,
        )
        begin = self._graph if fields.graph else self._race if fields.compare else self._experiment
        run = begin(written, slide)
        names: dict[str, Any] = {"functions": slide.functions}
        if run:
            names |= self._click_through(run, written, slide)
        elif set(slide.show) - {"image"} or fields.clicks or fields.task or fields.changes:
            raise LessonError(places.line_of(""), "This slide needs an `experiment`. Give it one.")

        for number, placeholder in written.placeholders.items():
            with places.blaming():
                self._clock.left_ms()
            with self._faults.noting():
                slide.values[str(number)] = _filled(placeholder, names)
        with self._faults.noting():
            if "Choices" in written.sections:
                slide.question = choice_question(written)
            elif fields.ask.model_fields_set & {"wants", "ranges", "target"}:
                slide.question = crowd_question(written, slide)
            elif fields.ask.number is not None:
                truth = _filled(Placeholder(fields.ask.number, places.line_of("ask.number")), names)
                slide.question = number_question(written, truth, slide.experiment)
        for index, claim in enumerate(fields.claims):
            with places.blaming():
                self._clock.left_ms()
            with self._faults.noting(), places.blaming(f"claims.{index}"):
                if not holds(claim, names):
                    line = places.line_of(f"claims.{index}")
                    self._faults.warn(line, f"This claim is false: {claim}")
        return slide

    def _graph(self, written: WrittenSlide, slide: Slide) -> GraphRehearsal:
        fields = written.fields
        with written.places.blaming("show"):
            if set(slide.show) - {"arithmetic"} != {"diagram"}:
                raise ExperimentError("", "A graph shows its diagram, and perhaps its arithmetic.")
        with written.places.blaming("graph"):
            if fields.experiment or fields.changes or fields.task or fields.compare:
                raise ExperimentError("", "Leave out experiment, changes, compare and task here.")
            setup = (
                _named(GRAPH_EXAMPLES, fields.graph).graph
                if isinstance(fields.graph, str)
                else Setup.model_validate(fields.graph)
            )
            run = GraphRehearsal(setup, self._clock)
        _start(run, written)
        slide.graph, slide.place = run.setup, run.place
        return run

    def _race(self, written: WrittenSlide, slide: Slide) -> RaceRehearsal:
        fields = written.fields
        with written.places.blaming("compare"):
            if fields.experiment or fields.changes or fields.task or fields.show:
                raise ExperimentError("", "Leave out experiment, changes, show and task here.")
            own = fields.compare if isinstance(fields.compare, dict) else {"name": fields.compare}
            parts: dict[str, Any] = {**own}
            if "name" in parts:
                parts = dict(_named(COMPARISONS, parts.pop("name"))) | parts
            if isinstance(parts.get("experiment"), str):
                parts["experiment"] = _named(EXAMPLES, parts["experiment"]).experiment
            slide.comparison = Comparison.model_validate(parts)
            race = RaceRehearsal(slide.comparison, self._clock)
        _start(race, written)
        slide.epoch = race.epoch
        return race

    def _experiment(self, written: WrittenSlide, slide: Slide) -> Rehearsal | None:
        fields = written.fields
        if fields.experiment is not None:
            with written.places.blaming("experiment"):
                document = (
                    _named(EXAMPLES, fields.experiment).experiment
                    if isinstance(fields.experiment, str)
                    else Experiment.model_validate(fields.experiment)
                )
                self._carried = Rehearsal(Lab(document), self._clock)
        if not (run := self._carried):
            return None
        run.in_matrices = slide.notation.get("form") == "matrix"
        if fields.changes:
            with written.places.blaming("changes"):
                run.do(Click(change=fields.changes))
        _start(run, written)
        panels = [name for name in slide.show if name not in ("diagram", "arithmetic", "image")]
        view = View(panels=panels, settings=fields.settings, units=fields.units)
        parts = {"view": view, "data": run.lab.dataset.source}
        slide.experiment = run.lab.experiment.model_copy(update=parts)
        slide.history, slide.place = run.history(), run.place
        if fields.task:
            self._try_task(written, slide.experiment)
        return run

    def _try_task(self, written: WrittenSlide, posed: Experiment) -> None:
        task = written.fields.task
        assert task
        with written.places.blaming("task.solution"):
            solved = edit(posed, task.solution)
        with written.places.blaming("task"):
            if judge(task, posed, posed, self._clock).passed:
                raise ExperimentError("", "The slide passes as it starts. Start it unsolved.")
            if not judge(task, posed, solved, self._clock).passed:
                raise ExperimentError("solution", "This does not pass the task. Fix either.")

    def _click_through(self, run: Run, written: WrittenSlide, slide: Slide) -> dict[str, Any]:
        fields = written.fields
        clicks = [(f"clicks.{index}", click) for index, click in enumerate(fields.clicks)]
        if fields.task:
            clicks.insert(0, ("task.solution", Click(change=fields.task.solution)))
        with written.places.blaming():
            if sum(click.times for _, click in clicks) > MOST_CLICKS:
                raise ExperimentError("clicks", f"A slide has at most {MOST_CLICKS}. Split it.")
            after = [run.facts(fields.probes)]
        for path, click in clicks:
            with written.places.blaming(path):
                for _ in range(click.times):
                    slide.clicks.append(run.do(click))
                    after.append(run.facts(fields.probes))
        return {"start": after[0], "end": after[-1], "after": after}


def _start(run: Run, written: WrittenSlide) -> None:
    for index, click in enumerate(written.fields.start):
        with written.places.blaming(f"start.{index}"):
            if click.focus or click.settings:
                field = "focus" if click.focus else "settings"
                raise ExperimentError(field, "This is a click. Move it to `clicks`.")
            for _ in range(click.times):
                run.do(click)


def _shown(written: WrittenSlide, has_experiment: bool) -> list[str]:
    fields, line = written.fields, written.places.line_of("show")
    if len(written.aside.images) > 1:
        raise LessonError(
            written.aside.images[1].line, "A slide has one image. Begin another slide."
        )
    if fields.show is None:
        if fields.compare or fields.functions:
            return []
        return (
            ["image"]
            if written.aside.images
            else ["diagram", "arithmetic"]
            if has_experiment
            else []
        )
    show: list[str] = list(dict.fromkeys(fields.show))
    if ("image" in show) != bool(written.aside.images):
        raise LessonError(line, "show: List `image` when the slide has one, and only then.")
    if len(set(show) - {"diagram", "arithmetic", "image"}) > 2:
        raise LessonError(line, "show: A slide has room for two panels. Remove one.")
    return show


def _named(choices: Mapping[str, Named], name: object) -> Named:
    if not isinstance(name, str) or name not in choices:
        raise ExperimentError("", f"There is none of that name. Use one of: {', '.join(choices)}.")
    return choices[name]


def _plotted(function: Function) -> Plotted:
    outputs, derivatives = activation_curve(function.activation, function.slope, _NETS)
    return Plotted(
        title=function.title or ACTIVATIONS[function.activation].label,
        nets=_NETS,
        outputs=outputs,
        derivatives=derivatives if function.derivative else None,
    )


def _filled(placeholder: Placeholder, names: Mapping[str, Any]) -> Value:
    source, _, style = (part.strip() for part in placeholder.source.partition("|"))
    try:
        found = evaluate(source, names)
        if isinstance(found, str) and found.isprintable():
            return Value(value=found)
        numbers = np.asarray(found)
    except ExperimentError as error:
        raise LessonError(placeholder.line, str(error)) from None
    except ValueError:  # Lists of unequal lengths, such as every layer's weights.
        numbers = np.empty(0)
    fits = numbers.dtype.kind in "iuf" and 0 < numbers.size <= MOST_IN_A_LIST
    if not fits or not np.isfinite(numbers).all():
        raise LessonError(
            placeholder.line, f"`{source}` is not a number, nor a short list of them."
        )
    value = Value(value=numbers.ravel().tolist() if numbers.ndim else float(numbers))
    value.is_delta = bool(_A_DELTA.fullmatch(source)) or None
    if style in ("fixed", "percent"):
        value.style = "fixed" if style == "fixed" else "percent"
    elif style in tuple("0123456789"):
        value.style, value.decimals = "fixed", int(style)
    elif style:
        raise LessonError(
            placeholder.line, "After | write fixed, percent, or a number of decimals."
        )
    return value
