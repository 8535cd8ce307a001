"""The presenter's window, and a lesson on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.keeping import button
from tests.browser.lecturer import Lecturer
from tests.support.server import running_server

LESSON = r"""---
version: 1
title: Mine
---
## First
```yaml
experiment: worked-example
clicks: [{jump: backward}]
```
The error is $\loss$.
### Predict
Which way?
### Choices
- [ ] Down
- [x] Up
### Answer
It is {{ end.trace.layers[1].deltas[0] }}.
### Notes
A secret.

## Second
```yaml
show: []
notation: {symbols: modern, delta_sign: plus}
```
Now $\loss$ and {{ start.trace.layers[1].deltas[0] }}.
"""
COLOURS = """(canvas) => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""


def open_window(page):
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    return opened.value


def drawn(page):
    expect(button(page, "Print")).to_be_enabled(timeout=120_000)  # A site loads its engine first.
    return page.get_by_role("article")


def count_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@pytest.mark.also_site
def test_the_window_leads_its_own_tab_through_reloads_until_that_is_closed(open_page):
    page = open_page(new_tab=True, reduced_motion="reduce")
    lecturer = Lecturer(page).open("worked-example", 5)
    other = Lecturer(page.context.new_page()).open("neuron")
    window = open_window(page)
    press = window.get_by_test_id("next-press")
    expect(press).to_have_text("Shows the update for unit 6.")
    expect(window.get_by_role("region", name="This slide")).to_contain_text("If your handout")
    expect(window.get_by_role("region", name="This slide")).to_contain_text("gives 0.0738")
    expect(window.get_by_role("region", name="Next slide")).to_contain_text("with momentum")
    expect(page.locator("body")).not_to_contain_text("If your handout")
    assert violations(window) == []

    window.keyboard.press("ArrowDown")
    expect(page.locator(".arithmetic h2")).to_contain_text("Unit 6 moves")
    page.reload()
    lecturer.settle()
    button(window, "Next").click()
    expect(press).to_have_text("Shows the update for unit 5.")
    window.reload()
    button(window, "Back").click()
    expect(press).to_have_text("Shows the update for unit 4.")
    window.keyboard.press("b")
    expect(press).to_contain_text("Brings the slide back")
    assert other.place() == "neuron#1"
    expect(other.page.locator(".cover")).to_have_count(0)

    page.close()
    expect(window.get_by_role("status")).to_contain_text("has been closed")
    expect(button(window, "Next")).to_be_disabled()


def test_present_outlasts_the_window_which_then_passes_optional_slides(open_page):
    page = open_page(new_tab=True, reduced_motion="reduce")
    Lecturer(page).open("momentum", 3).press("p")
    page.wait_for_function("() => document.fullscreenElement")
    window = open_window(page)
    upcoming = window.get_by_role("region", name="Next slide")
    expect(upcoming).to_contain_text("Next lesson")
    page.wait_for_function("() => !document.fullscreenElement")
    page.keyboard.press("F5")
    page.wait_for_function("() => document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")  # As Esc does.
    expect(upcoming).to_contain_text("A rate for each weight (optional)")

    page.evaluate("window.open = () => null")
    button(page, "Notes").click()
    expect(page.get_by_role("alert")).to_contain_text("Allow pop-ups")


@pytest.mark.also_site
def test_a_handout_has_each_picture_as_it_starts_or_as_it_ends(open_page):
    page = open_page(new_tab=True, viewport={"width": 390, "height": 720})
    Lecturer(page).open("gradient-descent", 2).press("t")
    kept = page.evaluate("JSON.stringify(localStorage)")
    button(page, "Slides").click()
    with page.context.expect_page() as opened:
        button(page, "Print as a handout…").click()
    paper = opened.value
    slides = drawn(paper)
    expect(slides).to_have_count(5)
    expect(paper.locator(".handout")).not_to_contain_text(re.compile("Answer:|Solution:|diverged"))
    assert paper.evaluate("document.documentElement.scrollWidth") == 390

    paper.get_by_label("With answers").check()
    expect(paper).to_have_url(re.compile(r"\?lesson=gradient-descent&answers=true$"))
    # Compared runs are there only after several requests.
    expect(drawn(paper).nth(3).get_by_role("heading")).to_contain_text("after 20 epochs")
    expect(slides.nth(4)).to_contain_text("Solution:")
    assert max(canvas.evaluate(COLOURS) for canvas in slides.locator("canvas").all()) > 2
    expect(paper.locator("html")).to_have_attribute("data-theme", "light")
    assert violations(paper) == []
    assert 2 <= count_pages(paper, "Letter") <= 3
    assert page.evaluate("JSON.stringify(localStorage)") == kept


def test_a_lecturers_own_question_in_the_window_and_on_paper(open_page, faults, tmp_path):
    (tmp_path / "mine.md").write_text(LESSON)
    page = open_page(new_tab=True, reduced_motion="reduce")
    with running_server("--lessons", str(tmp_path), "--rooms", str(tmp_path / "rooms")) as site:
        faults.allow_server(site)
        Lecturer(page).open("mine", site=site)
        window = open_window(page)
        expect(window.locator(".right")).to_have_text("✓Up")
        # Each slide is in its own notation, which turns the sign of δ.
        expect(window.get_by_role("region", name="This slide")).to_contain_text("It is 0.0476")
        expect(window.get_by_role("region", name="Next slide")).to_contain_text("L and −0.0476")
        window.keyboard.press("j")
        expect(page.get_by_test_id("room-code")).to_be_visible()
        button(window, "Next").click()
        expect(window.get_by_role("status")).to_contain_text(re.compile("Closes the.*Answers: 0"))
        window.close()

        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        expect(page.get_by_role("heading")).to_have_text(["Mine", "1. First", "2. Second"])
        page.emulate_media(media="screen")

        page.goto(f"{site}/handout?lesson=mine")
        expect(drawn(page).first.get_by_role("listitem")).to_have_text(["Down", "Up"])
        assert not re.search("0.0476|secret", drawn(page).first.inner_html())
        page.get_by_label("With answers").check()
        expect(drawn(page).first.get_by_role("listitem")).to_have_text(["Down", "✓Up"])
        expect(drawn(page).first.locator("svg.network")).to_contain_text("δ 0.0476")
        expect(page.locator(".handout")).not_to_contain_text("secret")
        page.goto(f"{site}/handout?lesson=nothing")
        expect(page.get_by_role("status")).to_contain_text("no lesson “nothing”")
        page.close()
