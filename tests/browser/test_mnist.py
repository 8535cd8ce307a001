"""Pictures of 28×28 in the Lab."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.browser.flaws import FLAWS

# For each unit, blue less red in the middle of each pixel of its picture.
_BLUENESS = """() => {
    const canvas = document.querySelector(".weight-pictures");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...document.querySelectorAll(".unit.weights .body")].map((body) => {
        const box = body.getBBox();
        return Array.from({ length: 784 }, (_, i) => {
            const x = Math.floor(box.x + (box.width * ((i % 28) + 0.5)) / 28);
            const y = Math.floor(box.y + (box.height * (Math.floor(i / 28) + 0.5)) / 28);
            return data[4 * (y * width + x) + 2] - data[4 * (y * width + x)];
        });
    });
}"""


@pytest.mark.also_site
def test_weights_are_pictures_and_digits_can_be_picked_or_drawn(page):
    lab = Driver(page).example("mnist")
    lab.store("stepping", "m.epoch(10)")
    lab.settle()
    weights = np.array(lab.store("state", "m.experiment.value.state.weights[0]"))
    clear = abs(weights) > 0.03
    assert (np.sign(page.evaluate(_BLUENESS)) == np.sign(weights))[clear].all()
    assert page.evaluate(FLAWS) == []

    wrong = page.locator(".mistakes button").first
    answer, target = map(int, wrong.inner_text().split("≠"))
    wrong.click()
    lab.click("Step")
    expect(wrong).to_have_attribute("aria-current", "true")
    expect(page.locator(".pad-side")).to_contain_text(f"target {target}")
    outputs = lab.store("state", "m.walk.value.trace.layers[2].outputs")
    assert np.argmax(outputs) == answer != target
    expect(lab.diagram).to_contain_text("Nothing is learned")
    expect(lab.card).to_contain_text("would change")
    expect(lab.unit(f"2.{target}")).to_have_text(str(target))
    assert lab.store("state", "m.experiment.value.state.weights[0]") == weights.tolist()

    pad = page.locator(".pad").bounding_box()
    page.mouse.move(left := pad["x"] + pad["width"] / 2, top := pad["y"] + 10)
    page.mouse.down()
    for x, y in ((30, 0), (10, 50)):
        page.mouse.move(left + x, top + y)
    page.mouse.up()
    expect(page.locator(".pictures .answer")).to_have_text("7")
    page.get_by_label("Target", exact=True).select_option("1")
    lab.click("Walk it")
    assert lab.store("state", "m.walk.value.trace.targets") == np.eye(10)[1].tolist()

    page.set_viewport_size({"width": 1024, "height": 768})
    page.wait_for_function(
        "[...document.querySelectorAll('.summary')].every((s) => s.scrollWidth <= s.clientWidth)"
    )
