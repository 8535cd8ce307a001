"""A slide's question, where it takes a network, a starting point or a rate."""

from typing import Any

from backprop_lab.engine import ExperimentError, Lab
from backprop_lab.engine.comparing.runs import learners_of
from backprop_lab.engine.surface import surface

from .crowd import ground_of, own_run, path_of
from .reading import WrittenSlide
from .slides import CrowdQuestion, Slide, SlideQuestion

MOST_WEIGHTS = 64
MOST_EPOCHS = 200
MOST_PATTERNS = 5_000
"""That one answer may cost: rows × epochs."""
RUNAWAY = 2
"""The fitted ground need not hold the places where the error has grown this many times."""


def crowd_question(written: WrittenSlide, slide: Slide) -> SlideQuestion:
    ask = written.fields.ask
    with written.places.blaming("ask"):
        if ask.number is not None or ask.within is not None:
            raise ExperimentError("", "A slide asks one question. Give either `for` or `number`.")
        if not ask.wants:
            raise ExperimentError("", "Add `for: start` or `for: rate`.")
        if not slide.experiment:
            raise ExperimentError("for", "This needs a slide that has an `experiment`.")
        if not (written.sections.get("Predict") or written.sections.get("Task")):
            raise ExperimentError("", "Write the question under ### Predict or ### Task.")
        lab = Lab(slide.experiment)
        if (weights := len(lab.flat_weights)) > MOST_WEIGHTS:
            raise ExperimentError(
                "for",
                f"This network has {weights:,} weights and biases, and a question may have "
                f"{MOST_WEIGHTS}. Use fewer units.",
            )
        if ask.wants == "network":
            crowd = _for_a_network(written, slide, lab)
            return SlideQuestion(takes="weights", weights=weights, crowd=crowd)
        crowd = _for_a_ball(written, slide, lab)
    if ask.wants == "rate":
        return SlideQuestion(takes="number", crowd=crowd)
    return SlideQuestion(takes="weights", weights=len(crowd.axes), crowd=crowd)


def _for_a_network(written: WrittenSlide, slide: Slide, lab: Lab) -> CrowdQuestion:
    if extra := sorted(written.fields.ask.model_fields_set & {"ranges", "target"}):
        raise ExperimentError(extra[0], "This goes with `for: start` or `for: rate`.")
    lone = len(lab.biases) == 1 and lab.dataset.outline.task != "one_of_many"
    if "weights" not in slide.controls or not (
        "diagram" in slide.show or (lone and "map" in slide.show)
    ):
        raise ExperimentError(
            "for",
            "Students cannot change this network. Keep `weights` among the controls, and show the "
            "diagram, or the map of a network with one layer.",
        )
    if not slide.task and lab.dataset.outline.task == "numbers":
        raise ExperimentError("for", "These targets are not classes. Give a task with a goal.")
    _check_cost(lab, slide.task.epochs if slide.task else 0)
    columns = range(lab.dataset.raw_inputs.shape[1])
    inputs: Any = written.fields.settings.get("map", {}).get("axes")
    if inputs not in [[x, y] for x in columns for y in columns if x != y]:
        inputs = [0, 1]
    drawn = "map" in slide.show and len(columns) > 1
    return CrowdQuestion(wants="network", inputs=tuple(inputs) if drawn else None)


def _for_a_ball(written: WrittenSlide, slide: Slide, lab: Lab) -> CrowdQuestion:
    fields, ask = written.fields, written.fields.ask
    assert ask.wants
    if not (weights := learners_of(lab, [lab])):
        raise ExperimentError(
            "for",
            "Balls share one surface only when just one or two weights learn. Name those in "
            "`training.only`.",
        )
    if (panel := "slice" if len(weights) == 1 else "surface") not in slide.show:
        raise ExperimentError("for", f"The balls roll in the panel `{panel}`. Add it to `show`.")
    if ask.wants == "rate" and "rate" not in slide.controls:
        raise ExperimentError("for", "Students cannot set the rate. Add `rate` to `controls`.")
    if slide.task and (ask.wants == "start" or set(slide.task.solution) != {"training.rate"}):
        raise ExperimentError(
            "for", "With balls, a task needs `for: rate`, and a solution of `training.rate` alone."
        )
    if slide.place or lab.pattern:
        raise ExperimentError("for", "The slide starts inside an epoch. Start it between two.")
    epochs = sum(planned.epochs for planned in slide.clicks)
    if not all(c.epochs or c.play for c in fields.clicks) or not 0 < epochs <= MOST_EPOCHS:
        raise ExperimentError(
            "for",
            "The slide's clicks roll the balls. Give it only `epochs` and `play`, which train for "
            f"1 to {MOST_EPOCHS} epochs in all.",
        )
    _check_cost(lab, epochs)

    ranges = ask.ranges
    if ranges is None:
        path = path_of(own_run(slide), [lab.index_of(weight) for weight in weights], epochs)
        sound = path[path[:, -1] <= RUNAWAY * path[0, -1], :-1]
        axes = [
            weight.model_dump() | {"cover": [along.min(), along.max(), along[0]]}
            for weight, along in zip(weights, sound.T, strict=True)
        ]
        ranges = surface(lab, axes).ranges
    elif len(ranges) != len(weights) or any(low >= high for low, high in ranges):
        raise ExperimentError(
            "ranges", f"Give [low, high] for each weight that learns: {len(weights)} in all."
        )
    asked = CrowdQuestion(
        wants=ask.wants, axes=tuple(weights), ranges=tuple(ranges), epochs=epochs, target=ask.target
    )
    try:
        ground_of(lab, asked)
    except ExperimentError as error:
        raise error.at("ranges") from None
    return asked


def _check_cost(lab: Lab, epochs: int) -> None:
    if (patterns := len(lab.dataset.inputs) * max(epochs, 1)) > MOST_PATTERNS:
        raise ExperimentError(
            "for",
            f"Each answer would take {patterns:,} patterns (rows × epochs), and it may take "
            f"{MOST_PATTERNS:,}. Use fewer rows or epochs.",
        )
