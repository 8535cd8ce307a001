"""A class's networks, starts and rates, against exact fractions and one Lab for each answer."""

import base64
from fractions import Fraction

import numpy as np
import pytest

from backprop_lab.app.lessons.crowd import work_out
from backprop_lab.app.lessons.reading import read_lesson
from backprop_lab.app.lessons.rehearsal import Clock
from backprop_lab.app.lessons.staging import stage
from backprop_lab.app.service.lessons import MOST_ANSWERS, lesson
from backprop_lab.engine import Lab, edit

LINE = ("linear-classifier", "Drag the line")
XOR = ("xor", "One or the other, but not both")
WIRED = ("xor", "Wire XOR by hand")
RATE = ("gradient-descent", "Find a rate that diverges")
VALLEY = ("momentum", "A narrow valley")
START = ("backpropagation", "Pick your own start")


def find(slug, title):
    slides = lesson(slug).slides
    return next((index, slide) for index, slide in enumerate(slides) if slide.title == title)


@pytest.fixture
def ask(client):
    def post(place, answers):
        body = {"slug": place[0], "slide": find(*place)[0], "answers": answers}
        reply = client.post("/api/lesson-crowd", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return post


def fates(reply):
    return [outcome["fate"] for outcome in reply["outcomes"]]


def path_of(outcome):
    return np.frombuffer(base64.b64decode(outcome["path"]), "<f4").reshape(-1, 2)


@pytest.mark.parametrize("place", [LINE, XOR])
def test_lines_are_judged_as_exact_fractions_judge_them(ask, place):
    data = Lab(find(*place)[1].experiment).dataset
    tenths = np.random.default_rng(1).integers([-9, 0, -9], [3, 12, 3], (80, 3)).tolist()
    reply = ask(place, (np.array(tenths) / 10).tolist())
    for (a, b, c), outcome in zip(tenths, reply["outcomes"], strict=True):
        wrong = sum(
            (a * Fraction(x) + b * Fraction(y) + c >= 0) != bool(target)
            for (x, y), (target,) in zip(data.raw_inputs, data.raw_targets, strict=True)
        )
        assert outcome["lines"] == [[a / 10, b / 10, c / 10]]
        assert outcome.get("mistakes", 0) == wrong
        assert outcome["fate"] == ("wrong" if wrong else "solved")
    assert ("solved" in fates(reply)) == (place == LINE)


def test_a_network_with_no_line_to_draw_is_judged_too(ask):
    either_alone = [1, -1, -1, -1, 1, -1, 1, 1, -1]
    assert ask(WIRED, [either_alone, [0] * 9])["outcomes"] == [
        {"fate": "solved"},
        {"fate": "wrong", "mistakes": 2},
    ]


def test_each_rate_follows_the_closed_form(ask):
    """With x = t = 2, each epoch multiplies the distance to w = 1 by 1 − 4η."""
    rates = [0.001, 0.02, 0.1, 0.25, 0.4, 0.48, 0.5, 0.501, 0.7]
    reply = ask(RATE, [[rate] for rate in rates])
    assert fates(reply) == ["slow"] * 2 + ["arrived"] * 3 + ["swinging"] * 2 + ["climbed"] * 2
    for rate, outcome in zip([*rates, 0.55], [*reply["outcomes"], reply["own"]], strict=True):
        distances = (1 - 4 * rate) ** np.arange(13)
        expected = np.column_stack([1 - distances, 2 * distances**2])
        np.testing.assert_allclose(path_of(outcome), expected, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize(
    ("place", "paths", "drawn", "low", "high"),
    [
        (START, ["weights.0.0.0", "weights.1.0.0"], [0, 2], -3, 3),
        (VALLEY, ["training.rate"], [0, 1], 0.01, 1.1),
    ],
)
def test_each_ball_goes_where_a_lab_of_its_own_does(ask, place, paths, drawn, low, high):
    slide = find(*place)[1]
    answers = np.random.default_rng(2).uniform(low, high, (12, len(paths))).tolist()
    for answer, outcome in zip(answers, ask(place, answers)["outcomes"], strict=True):
        lab = Lab(edit(slide.experiment, dict(zip(paths, answer, strict=True))))
        way, first = [lab.flat_weights[drawn]], lab.metrics.error
        for _ in range(slide.question.crowd.epochs):
            lab.step(len(lab.dataset.training_rows))
            way.append(lab.flat_weights[drawn])
        assert np.array_equal(path_of(outcome), np.float32(way))
        assert (outcome["fate"] == "arrived") == (lab.metrics.error <= 0.01)
        assert (outcome["fate"] == "climbed") == (lab.metrics.error > first)


def test_the_start_decides_the_valley(ask):
    assert fates(ask(START, [[1, 1], [-1, -1], [2.9, 1]])) == ["arrived", "stopped", "slow"]


@pytest.mark.parametrize(
    ("place", "sound", "odd"),
    [
        (LINE, [-0.5, 1, -0.5], {0: "wrong", 5e-324: "wrong", 1e100: "wrong", 1e300: "refused"}),
        (RATE, [0.2], {0: "refused", -1: "refused", 5e-324: "slow", 1.7e308: "climbed"}),
        (VALLEY, [0.5], {-1e300: "refused", 1e5: "climbed", 1e300: "climbed"}),
        (START, [1, 1], {3.01: "refused", -1e300: "refused", -3: "stopped"}),
    ],
)
def test_odd_answers_are_counted_and_change_nothing_for_the_others(ask, place, sound, odd):
    alone = ask(place, [sound])
    among = ask(place, [*([value] * len(sound) for value in odd), [], [*sound, 1], sound])
    assert fates(among)[:-1] == [*odd.values(), "refused", "refused"]
    assert among | {"outcomes": among["outcomes"][-1:]} == alone
    assert all(np.isfinite(path_of(each)).all() for each in among["outcomes"] if "path" in each)


def test_answers_that_time_does_not_reach_are_said_to_be_late():
    slide = find(*START)[1]
    answers = np.random.default_rng(3).uniform(-3, 3, (MOST_ANSWERS, 2)).tolist()
    crowd = work_out(slide, slide.question.crowd, answers, Clock(0.03))
    assert crowd.outcomes[0].path
    assert crowd.outcomes[-1].fate == "late"


def test_too_many_answers_and_a_slide_that_does_not_ask_are_refused(client):
    body = {"slug": "xor", "slide": 0, "answers": [[0, 0, 0]] * (MOST_ANSWERS + 1)}
    assert client.post("/api/lesson-crowd", json=body).json()["field"] == "answers"
    for slide in (1, 99):
        reply = client.post("/api/lesson-crowd", json=body | {"slide": slide, "answers": []})
        assert reply.status_code == 404


BOWL = """experiment:
  data: {inputs: [[1]], targets: [[1]]}
  network: {layers: [{size: 1, activation: linear, weights: [[-1]], biases: [0]}]}
  training: {train_biases: false}
"""
ROLLS = BOWL + "show: [slice]\nclicks: [{play: 9}]\n"


def staged(block, ask, heading="Predict"):
    text = f"---\nversion: 1\ntitle: T\n---\n## S\n```yaml\nask: {ask}\n{block}\n```\n"
    return stage("own", read_lesson(f"{text}### {heading}\nWhich?".encode()))


@pytest.mark.parametrize(
    ("block", "ask", "said"),
    [
        ("", "{for: network}", "needs a slide that has an `experiment`"),
        ("experiment: xor", "{for: line}", "ask.for"),
        ("experiment: xor", "{for: network, number: 1}", "one question"),
        ("experiment: xor", "{for: network, target: 1}", "ask.target: This goes with"),
        ("experiment: xor\nshow: [map]", "{for: network}", "cannot change this network"),
        ("experiment: xor\ncontrols: []", "{for: network}", "cannot change this network"),
        ("experiment: xor\nchanges: {network.layers.0.size: 16}", "{for: network}", "65 weights"),
        (BOWL + "changes: {data.targets: [[0.3]]}", "{for: network}", "not classes"),
        ("experiment: xor\nshow: [surface]", "{for: start}", "one or two weights learn"),
        (BOWL + "show: [surface]", "{for: start}", "panel `slice`"),
        (BOWL + "show: [slice]", "{for: start}", "1 to 200 epochs"),
        (BOWL + "show: [slice]\nclicks: [{play: 201}]", "{for: start}", "1 to 200 epochs"),
        (BOWL + "show: [slice]\nclicks: [{patterns: 2}]", "{for: start}", "only `epochs`"),
        (ROLLS, "{for: rate}", "Add `rate` to `controls`"),
        (ROLLS, "{target: 1}", "Add `for"),
        (ROLLS + "start: [{jump: forward}]", "{for: start}", "inside an epoch"),
        (ROLLS, "{for: start, ranges: [[1, 0]]}", "ask.ranges: Give [low, high]"),
        (ROLLS, "{for: start, ranges: [[0, 1], [0, 1]]}", "ask.ranges: Give [low, high]"),
        (ROLLS, "{for: start, ranges: [[0, 1.0e+145]]}", "ask.ranges"),
    ],
)
def test_a_slide_that_cannot_show_its_question_is_a_fault_at_its_line(block, ask, said):
    opened, (fault,) = staged(block, ask)
    assert opened is None
    assert fault.line == 7
    assert said in fault.message


def test_a_question_needs_words():
    assert "### Predict" in staged(ROLLS, "{for: start}", "Then")[1][0].message


@pytest.mark.parametrize("epochs", [1, 9])
def test_a_fitted_range_holds_the_start_and_the_bottom(epochs):
    (slide,) = staged(ROLLS.replace("9", str(epochs)), "{for: start}")[0].slides
    ((low, high),) = slide.question.crowd.ranges
    assert low < -1 < 1 < high
    (outcome,) = work_out(slide, slide.question.crowd, [[0]], Clock(1)).outcomes
    np.testing.assert_allclose(path_of(dict(outcome))[:, 0], 1 - 0.9 ** np.arange(epochs + 1), 1e-6)


def test_a_task_that_trains_takes_the_answer_as_its_start():
    task = "task: {epochs: 1, goal: end.error < 0.5, solution: {weights.0.0.0: 1}}"
    (slide,) = staged(BOWL + task, "{for: network}", "Task")[0].slides
    # E = (0.9 (1 − w))² / 2 after the epoch, so w = −0.1 passes only by training.
    crowd = work_out(slide, slide.question.crowd, [[-0.1, 0], [-0.2, 0]], Clock(1))
    assert [outcome.fate for outcome in crowd.outcomes] == ["solved", "wrong"]


def test_the_narrow_valley_gets_lowest_a_little_under_the_rate_that_flies_off():
    slide = find(*VALLEY)[1]

    def error_at(rate):
        lab = Lab(edit(slide.experiment, {"training.rate": rate}))
        lab.step(slide.question.crowd.epochs * len(lab.dataset.training_rows))
        return lab.metrics.error

    rates = [hundredths / 100 for hundredths in range(1, 111)]
    best, start = min(rates, key=error_at), Lab(slide.experiment).metrics.error
    flies_off = min(rate for rate in rates if error_at(rate) > start)
    assert 0.9 * flies_off < best < flies_off
    assert error_at(best) > slide.question.crowd.target
