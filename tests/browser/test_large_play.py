"""28×28 pictures, where most frames of play are only sketches, and a step leaves some work out."""

import pytest
from playwright.sync_api import expect

from backprop_lab.engine import Lab
from tests.browser.driver import Driver

# Acts at the first sketch past epoch 1. Gives that sketch's place, and the state that follows.
_AT_A_SKETCH = """async (action) => {
    const store = (name) => import(`/static/js/store/${name}.js`);
    const [{ sketch }, { present }, { next }, { edit }] = await Promise.all(
        ["sketches", "state", "stepping", "edits"].map(store),
    );
    while (!(sketch.value?.epoch >= 1)) await new Promise(requestAnimationFrame);
    const { epoch, pattern } = sketch.value;
    await (action === "next" ? next() : edit({ "training.rate": 0.01 }));
    const { state } = present.value.experiment;
    return [[epoch, pattern], [state.epoch, state.pattern], state.biases];
}"""


@pytest.mark.parametrize("action", [pytest.param("next", marks=pytest.mark.also_site), "edit"])
def test_an_action_goes_on_from_exact_weights_that_are_not_behind_the_sketch(page, action):
    lab = Driver(page).example("mnist")
    engine = Lab(page.request.get("/api/examples/mnist").json())
    lab.speed("flat out")
    lab.click("Play")
    seen, (epoch, pattern), biases = page.evaluate(_AT_A_SKETCH, action)
    assert [epoch, pattern] >= seen
    engine.step(epoch * len(engine.dataset.training_rows) + pattern)
    assert biases == [each.tolist() for each in engine.biases]


def test_what_a_step_leaves_out_comes_when_it_is_wanted(page):
    lab = Driver(page).example("mnist")
    lab.store("display", 'm.showView({ panels: ["picture", "confusion"] })')
    lab.settle()
    lab.click("Step")
    assert lab.store("state", "m.shown.value.metrics.sampled_rows") < 4_000

    lab.store("display", 'm.showView({ panels: ["picture", "error"] })')
    engine = Lab(page.request.get("/api/examples/mnist").json())
    engine.step()
    expect(page.locator('[data-panel="error"]')).to_contain_text(f"{engine.metrics.error:.4f}")
    assert lab.store("state", "m.shown.value.metrics.sampled_rows") is None

    weights = page.get_by_label("Which weight")
    weights.focus()
    expect(weights.locator("option")).to_have_count(785)
