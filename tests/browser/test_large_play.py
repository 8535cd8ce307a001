"""Flat-out play on 28×28 pictures, where most frames are only sketches."""

import pytest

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
