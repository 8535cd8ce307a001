"""A slide's choices and numbers, on a screen of one's own and on the projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import needs_axe, violations
from tests.browser.lecturer import Lecturer


@pytest.fixture
def lecturer(open_page):
    return Lecturer(open_page(reduced_motion="reduce"))


def asking(page, script):
    module = 'await import("/static/js/pages/lessons/asking.js")'
    return page.evaluate(f"async () => {{ const asking = {module}; {script} }}")


def lead(page, gathered):
    asking(page, f"asking.leading.value = true; asking.gathered.value = {gathered}")


@pytest.mark.also_site
def test_a_choice_can_be_changed_until_the_first_press_and_is_then_judged(lecturer):
    page = lecturer.open("logic-gates", 2).page
    standing = page.locator(".standing")
    page.get_by_role("button", name="C OR").click()
    expect(standing).to_contain_text("You chose C")
    lecturer.press("b")
    expect(page.locator(".poll [aria-pressed=true]")).to_contain_text("NAND")
    lecturer.press().press("4")
    expect(standing).to_have_text("You chose B.")
    expect(page.locator(".poll")).not_to_contain_text("✓")
    lecturer.press(times=3)
    expect(standing).to_have_text("✗ You chose B, but C is right.")
    lecturer.press("PageUp", 4).press("3").press(times=4)
    expect(standing).to_have_text("✓ You chose C, which is right.")


def test_a_delta_is_typed_in_ones_own_sign_and_its_mistake_is_named(lecturer):
    page = lecturer.open("delta-rule", 5).page
    box, standing = page.get_by_label("Your answer"), page.locator(".standing")
    page.get_by_role("button", name="View").click()
    page.get_by_label("Delta δ").select_option("plus")
    page.keyboard.press("Escape")
    box.fill("a bit")
    box.press("Enter")
    expect(standing).to_contain_text("“a bit” is not a number")
    box.fill(" 0,067")
    box.press("Enter")
    assert asking(page, "return asking.mine.value") == {"number": -0.067}
    lecturer.press("ArrowRight").finish_slide()
    expect(standing).to_have_text("✗ Your 0.067 fits a mistake: f′ left out.")
    expect(page.locator(".number-line .truth")).to_have_text("✓ 0.0167")
    dot = page.locator(".stack").bounding_box()
    expect(page.locator(".known-mistakes li").last).to_have_text("Cf′ left out: 0.0674")
    letter = page.locator(".ticks .letter", has_text="C").bounding_box()
    assert letter["x"] < dot["x"] < letter["x"] + letter["width"]
    expect(page.locator(".stack")).to_contain_class("hollow")


@needs_axe
@pytest.mark.parametrize(
    ("place", "gathered", "result", "truth"),
    [
        (("gradient-descent", 4), "counts: [0, 380, 120, 0]", "120 of 500", ".tick span"),
        (("delta-rule", 5), "numbers: [...Array(499).fill(-0.017), 80085]", "499 of 500", ".truth"),
    ],
)
def test_the_projector_shows_the_count_then_the_answers_then_the_truth(
    lecturer, place, gathered, result, truth
):
    page = lecturer.open(*place).page
    poll = page.locator(".poll")
    lead(page, f"{{answered: 500, {gathered}}}")
    expect(page.get_by_test_id("answered")).to_have_text("500")
    drawn = poll.locator(".stack:visible, .count:text('380')")
    expect(drawn).to_have_count(0)
    assert lecturer.flaws() == []
    lecturer.press()
    expect(drawn).to_have_count(1)
    expect(poll.locator(truth)).to_be_hidden()
    assert lecturer.flaws() + lecturer.finish_slide().flaws() == []
    expect(poll.locator(truth)).to_be_visible()
    expect(poll).to_contain_text(f"{result} got it right")
    expect(poll).not_to_contain_text("80085")
    assert violations(page) == []


@needs_axe
def test_a_phone_takes_a_question_that_is_on_no_slide(lecturer):
    lecturer.page.set_viewport_size({"width": 390, "height": 844})
    page = lecturer.open("worked-example").page
    choices = '["<b>Tea</b>", "Coffee"].map((text) => [{tag: "text", text}])'
    asking(page, f'asking.pose("break", {{takes: "choice", choices: {choices}}})')
    tea = page.get_by_role("button", name="A <b>Tea</b>")
    expect(tea).to_be_in_viewport(ratio=1)
    assert tea.bounding_box()["height"] >= 44
    tea.click()
    assert violations(page) == []
    lecturer.finish_slide()
    expect(page.locator(".standing")).to_have_text("You chose A.")
