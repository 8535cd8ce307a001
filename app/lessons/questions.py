"""A slide's question, where it takes a choice or a number."""

import math
import re

from backprop_lab.engine import Experiment, ExperimentError
from backprop_lab.engine.practice import Solution, mistaken_values

from .errors import LessonError
from .reading import WrittenSlide
from .slides import KnownMistake, SlideQuestion, Value

FEWEST_CHOICES, MOST_CHOICES = 2, 6
USUAL_SHARE = 0.05
"""A number that is rounded to two significant digits is at most this far out."""
_PLACE_OF_A_DELTA = re.compile(r"\.layers\[(-?\d+)\]\.(deltas|blames)\[(-?\d+)\]")


def choice_question(written: WrittenSlide) -> SlideQuestion:
    line, choices = written.section_lines["Choices"], written.choices
    if written.fields.ask.model_fields_set:
        raise LessonError(line, "A slide asks one question. Remove either ### Choices or `ask`.")
    if not FEWEST_CHOICES <= len(choices) <= MOST_CHOICES:
        raise LessonError(
            line,
            f"A question has {FEWEST_CHOICES} to {MOST_CHOICES} choices, and this one has "
            f"{len(choices)}. Write each on a line of its own, such as `- [x] Yes` or `- [ ] No`.",
        )
    right = [index for index, choice in enumerate(choices) if choice.is_right]
    _check_sections(written, line, has_truth=bool(right))
    return SlideQuestion(takes="choice", choices=[c.nodes for c in choices], right=right or None)


def number_question(written: WrittenSlide, truth: Value, start: Experiment | None) -> SlideQuestion:
    ask, line = written.fields.ask, written.places.line_of("ask.number")
    if not isinstance(truth.value, float):
        raise LessonError(line, "ask.number: This must be one number. From a list, pick one: [0].")
    if truth.style == "percent":
        raise LessonError(line, "ask.number: To ask for a percentage, multiply the share by 100.")
    _check_sections(written, line, has_truth=True)
    within = USUAL_SHARE * abs(truth.value) if ask.within is None else ask.within
    question = SlideQuestion(takes="number", truth=truth, within=within)
    if truth.is_delta and start:
        question.mistakes = _known_mistakes(start, ask.number or "", truth.value, within)
    return question


def _check_sections(written: WrittenSlide, line: int, has_truth: bool) -> None:
    if not written.sections.get("Predict"):
        raise LessonError(line, "This question has no words. Write them under ### Predict.")
    if has_truth and not written.sections.get("Answer"):
        raise LessonError(line, "Add a ### Answer. The right answer is marked when that appears.")


def _known_mistakes(
    start: Experiment, source: str, truth: float, within: float
) -> list[KnownMistake]:
    """For a δ of the pattern that the slide starts on. Each can be told from the truth."""
    if not (place := _PLACE_OF_A_DELTA.search(source)):
        return []
    try:
        solution = Solution(start)
        layer = range(len(start.network.layers))[int(place[1])]
        unit = range(start.network.layers[layer].size)[int(place[3])]
    except (ExperimentError, IndexError):  # It cannot be marked, or a click changes the network.
        return []
    path = f"layers.{layer}.{place[2]}.{unit}"
    if not truth or not math.isclose(solution.numbers.get(path, math.nan), truth):
        return []
    return [
        KnownMistake(mistake=name, value=value, within=within * max(1, abs(value / truth)))
        for name, value in mistaken_values(solution, path).items()
        if math.isfinite(value) and not math.isclose(value, truth, abs_tol=within)
    ]
