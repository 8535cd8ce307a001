"""One pattern, number by number. The figures are those of the published worked example."""

import pytest
from playwright.sync_api import expect

from backprop_lab.engine import Lab
from tests.browser.driver import Driver

# What each press of Next brings to the diagram.
MOMENTS = [
    ["0.8"],
    ["0.9664"],
    ["0.5523"],
    ["0.0701"],
    ["0.7299"],
    ["δ 0.0476"],
    ["δ −0.0006"],
    ["δ −0.0447"],
    ["−0.3862", "−3.7921", "bias −0.0857"],
    ["1.1999", "−0.8001", "3.9999", "bias 0.1998"],
    ["0.6933", "0.9960", "−0.2094", "bias −0.3134"],
]


@pytest.fixture
def lab(page):
    return Driver(page).open()


@pytest.mark.also_site
def test_each_value_appears_at_its_moment_and_goes_with_back(lab):
    def check(count):
        texts = lab.texts()
        for index, values in enumerate(MOMENTS):
            assert [value in texts for value in values] == [index < count] * len(values)

    expect(lab.card).to_contain_text("Press Next")
    for count in range(1, len(MOMENTS) + 1):
        expect(lab.epoch).to_have_text("0")
        lab.press("PageDown")
        check(count)
        if count > 1:
            expect(lab.card).to_contain_text(MOMENTS[count - 1][0].split()[-1])
    expect(lab.epoch).to_have_text("1")
    for count in reversed(range(len(MOMENTS))):
        lab.press("PageUp")
        check(count)


def test_buttons_and_keys_do_the_same(lab):
    lab.click("Step")
    lab.click("Epoch")
    lab.click("Next", 3)
    lab.click("Back")
    by_mouse = lab.texts()
    lab.click("Reset")
    expect(lab.weight("0.0.0")).to_have_text("1.2")
    for key in ["s", "e", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]:
        lab.press(key)
    assert lab.texts() == by_mouse
    expect(lab.epoch).to_have_text("2")


def test_space_plays_after_a_click_on_another_button(lab):
    lab.click("Next")
    lab.press(" ")
    expect(lab.page.get_by_role("button", name="Pause")).to_be_visible()
    lab.press(" ")
    expect(lab.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_back_crosses_patterns_that_were_never_shown(page):
    lab = Driver(page).example("xor")
    alone = Lab(lab.experiment())
    lab.click("Epoch", 2)
    lab.press("ArrowLeft", 12)
    expect(page.locator(".timeline")).to_contain_text("3 of 4")
    alone.step(7)
    assert lab.state()["weights"] == [layer.tolist() for layer in alone.weights]


@pytest.mark.also_site
def test_a_weight_shows_its_chain_rule_and_the_check(lab):
    lab.weight("1.0.1").click()
    expect(lab.card).to_contain_text("chain rule for the weight from 5 to 6")
    expect(lab.card.locator("[data-result]")).to_have_text(["−0.0263", "−0.0263"])


def test_the_chain_rule_waits_for_its_delta(lab):
    lab.press("ArrowRight", 2)
    lab.weight("1.0.1").click()
    expect(lab.card).to_contain_text("chain rule")
    expect(lab.card).not_to_contain_text("0.0263")
    lab.click("Work it out")
    expect(lab.card).to_contain_text("0.0263")


def test_a_unit_and_a_bare_edge_can_be_clicked(lab):
    lab.unit("0.1").click()
    expect(lab.card).to_contain_text("0.5523")
    lab.card.get_by_label("Which arithmetic").select_option("Delta")
    expect(lab.card).to_contain_text("−0.0447")
    edge = lab.page.locator(".edges line").nth(6).bounding_box()
    lab.page.mouse.click(edge["x"] + edge["width"] * 0.15, edge["y"] + edge["height"] * 0.15)
    expect(lab.card).to_contain_text("weight from 4 to 6")


def test_a_large_network_goes_layer_by_layer(page):
    lab = Driver(page).example("digits")
    expected = Lab(lab.experiment()).step().layers[0].outputs[4]
    lab.press("ArrowRight", 2)
    lab.card.get_by_label("Which unit").select_option("4")
    expect(page.locator(".network .footer")).to_contain_text(f"{expected:.4f}".replace("-", "−"))
    lab.press("ArrowRight", 6)
    expect(page.locator(".phases [aria-current]")).to_have_text("Update")


def test_a_new_row_only_goes_forward(lab):
    lab.store("stepping", "m.tryRow({inputs: [0, 0, 0]})")
    lab.press("ArrowRight", 3)
    assert "0.5498" in lab.texts()  # 1 / (1 + e^−0.2)
    assert "target" not in lab.texts()
    assert lab.state()["epoch"] == 0
