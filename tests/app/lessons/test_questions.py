"""Slides that ask for a choice or a number."""

import math
from collections import Counter

import pytest

from backprop_lab.app.lessons.library import BUILT_IN
from backprop_lab.app.lessons.reading import read_lesson
from backprop_lab.app.lessons.staging import stage

HEAD = "---\nversion: 1\ntitle: T\n---\n## One\n"
PREDICT, ANSWER = "### Predict\nWhich?\n", "### Answer\nThis.\n"
TWO = "### Choices\n- [x] Yes\n- No\n"
NETWORK = """experiment:
  data: {inputs: [[1]], targets: [[1]]}
  network:
    layers: [{size: 1, weights: [[0.6]], biases: [0]}, {size: 1, weights: [[-0.5]], biases: [0]}]
  training: {rate: 2}
"""


def staged(text):
    return stage("t", read_lesson((HEAD + text).encode()))


def slide_of(text):
    lesson, faults = staged(text)
    assert [fault.message for fault in faults] == []
    return lesson.slides[0]


def asking(number, more=""):
    return f"```yaml\nask:\n  number: {number}\n{more}```\n{PREDICT}{ANSWER}"


def test_choices_keep_their_tex_and_placeholders_and_lose_their_boxes():
    choices = "### Choices\n- [ ] $x$\n- [X] {{ 1 + 2 }} m\n\n* [x] **b** [x]\n* [1, 2]\n"
    slide = slide_of(PREDICT + choices + ANSWER)
    first, second, third, fourth = slide.question.choices
    assert slide.question.right == [1, 2]
    assert [(node.tag, node.text) for node in first] == [("math", "x")]
    assert (second[0].text, slide.values["0"].value) == ("\ue0000\ue001 m", 3)
    assert [(node.tag, node.text) for node in third] == [("strong", None), ("text", " [x]")]
    assert fourth[0].text == "[1, 2]"
    assert [section.name for section in slide.sections] == ["Predict", "Answer"]


def test_a_poll_needs_no_answer_and_a_bare_prediction_asks_nothing():
    poll = slide_of(PREDICT + "### Choices\n1. Slow\n2. Fast\n").question
    assert (len(poll.choices), poll.right) == (2, None)
    assert slide_of(PREDICT + ANSWER).question is None


@pytest.mark.parametrize(
    ("number", "more", "truth", "within"),
    [("-40", "", -40, 2), ("1 / 4 | 1", "  within: 0\n", 0.25, 0), ("0", "", 0, 0)],
)
def test_a_number_has_its_truth(number, more, truth, within):
    question = slide_of(asking(number, more)).question
    assert (question.takes, question.truth.value, question.within) == ("number", truth, within)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (PREDICT + "### Choices\n- [x] Yes\n" + ANSWER, 8, "2 to 6 choices, and this one has 1"),
        (PREDICT + "### Choices\n" + "- a\n" * 7, 8, "this one has 7"),
        (PREDICT + "### Choices\nPick:\n- a\n- b\n", 9, "Only a list"),
        (PREDICT + "### Choices\n- a\n- [x]\n" + ANSWER, 10, "one line of text"),
        (PREDICT + "### Choices\n- a\n- b\n  - c\n", 10, "one line of text"),
        (PREDICT + "### Choices\n- a\n- {{ nothing }}\n", 10, "no `nothing`"),
        (TWO + ANSWER, 6, "under ### Predict"),
        (PREDICT + TWO, 8, "Add a ### Answer"),
        (asking("1") + TWO, 14, "asks one question"),
        (asking("'[1, 2]'"), 8, "must be one number"),
        (asking("1 / 0"), 8, "is not a number"),
        (asking("0.5 | percent"), 8, "multiply the share by 100"),
        (asking("1", "  within: -1\n"), 9, "ask.within"),
        (asking("1", "  for: rate\n"), 7, "either `number` or `for`"),
        ("```yaml\nask: {within: 1}\n```\n", 7, "goes with `number`"),
    ],
)
def test_a_fault_is_told_once_with_its_line(text, line, words):
    lesson, faults = staged(text)
    assert lesson is None
    assert [(fault.line, words in fault.message) for fault in faults] == [(line, True)]


def mistakes_in(number, clicks="[{jump: backward}]", more=""):
    question = slide_of(asking(number, f"{NETWORK}clicks: {clicks}\n{more}")).question
    return {each.mistake: each.value for each in question.mistakes}


def test_the_known_mistakes_are_what_a_pencil_gets():
    hidden = 1 / (1 + math.exp(-0.6))
    out = 1 / (1 + math.exp(0.5 * hidden))
    delta, slope = (1 - out) * out * (1 - out), hidden * (1 - hidden)
    assert mistakes_in("end.trace.layers[-1].deltas[0]") == pytest.approx(
        {"difference_reversed": -delta, "derivative_left_out": 1 - out}
    )
    assert mistakes_in("start.next.layers[0].deltas[0]") == pytest.approx(
        {
            "difference_reversed": 0.5 * delta * slope,
            "derivative_left_out": -0.5 * delta,
            "updated_weight_used": (-0.5 + 2 * delta * hidden) * delta * slope,
        }
    )


def test_no_mistake_is_marked_that_would_mislead():
    hidden = "end.trace.layers[0].deltas[0]"
    assert mistakes_in(hidden, clicks="[{patterns: 2}]") == {}
    assert "updated_weight_used" not in mistakes_in(hidden, more="changes: {training.rate: 0.01}\n")


def test_every_built_in_prediction_can_be_answered_and_no_place_is_a_safe_bet():
    places = Counter()
    for path in BUILT_IN.glob("*.md"):
        for slide in read_lesson(path.read_bytes()).slides:
            asks = slide.choices or slide.fields.ask.model_fields_set
            assert asks or "Predict" not in slide.sections, slide.title
            places.update(n for n, choice in enumerate(slide.choices) if choice.is_right)
    assert max(places.values()) < 0.4 * places.total()
