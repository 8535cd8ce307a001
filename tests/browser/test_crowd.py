"""Answers that are networks, starts and rates: alone, and from a phone to the projector."""

import httpx2
import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.keeping import button
from tests.browser.lecturer import Lecturer
from tests.browser.test_room import PHONE, open_room, status

# The middle of all that is painted on the canvas of the balls, as shares of its size.
BALLS_AT = """() => {
    const canvas = [...document.querySelectorAll(".balls > .plot canvas")].at(-1);
    const { data, width, height } = canvas.getContext("2d").getImageData(
        0, 0, canvas.width, canvas.height);
    let [x, y, count] = [0, 0, 0];
    for (let i = 0; i < width * height; i++)
        if (data[4 * i + 3]) [x, y, count] = [x + (i % width), y + i / width, count + 1];
    return count ? [x / count / width, y / count / height] : null;
}"""


@pytest.mark.also_site
def test_alone_a_start_is_chosen_by_keys_and_rolls_and_back_takes_it_back(open_page):
    reader = Lecturer(open_page(reduced_motion="reduce")).open("backpropagation", 11)
    page = reader.page
    page.get_by_role("application").focus()
    for key in ["ArrowRight"] * 4 + ["ArrowDown"] * 2 + ["Enter"]:  # (1, −0.5)
        page.keyboard.press(key)
    expect(reader.text).to_contain_text("That is your start")
    assert violations(page) == []
    reader.finish_slide()
    expect(page.locator(".fates")).to_have_text("After 200 epochs:Your ball arrives (E ≤ 0.01).")
    assert page.evaluate(BALLS_AT)[1] < 0.45, "its trail leads up to the lower valley"
    assert reader.flaws() + violations(page) == []
    reader.press("PageUp", 2)
    expect(reader.text).to_contain_text("That is your start")
    assert page.evaluate(BALLS_AT) is None


def test_a_phones_line_and_rate_reach_the_projector_among_odd_answers(open_page):
    lecturer = Lecturer(open_page(reduced_motion="reduce")).open("linear-classifier", 4)
    projector, code = lecturer.page, open_room(lecturer)
    phone = open_page(**PHONE)
    phone.goto(f"/join/{code}")

    def others_send(name, answers):
        for index, given in enumerate(answers):
            body = {"voter": f"{index:016}", "question": lecturer.place(), name: given}
            address = f"{projector.url.partition('/lessons')[0]}/api/rooms/{code}/answers"
            httpx2.post(address, json=body).raise_for_status()
        expect(projector.get_by_test_id("answered")).to_have_text(str(len(answers) + 1))

    phone.get_by_role("slider", name="Turn the line").press("ArrowUp")
    button(phone, "Check").tap()
    expect(status(phone)).to_contain_text("Sent")
    others_send("weights", [[-0.5, 1, -0.5], [0, 0, 0], [1e300, 1, 1]])
    lecturer.press()
    expect(projector.locator(".fates p")).to_have_text(
        ["1 of 4 solves it.", "1 has numbers too large to use."]
    )
    expect(projector.get_by_text("1 has no line in view.")).to_be_visible()
    expect(phone.locator(".fates")).to_contain_text("Your network gets")
    assert lecturer.flaws() + violations(projector) + violations(phone) == []

    lecturer.open("momentum")
    phone.get_by_label("Rate η").fill("1,2345")
    button(phone, "Send").tap()
    expect(status(phone)).to_contain_text("Sent")
    others_send("number", [0.1, 0.2, -1, 1e300])
    lecturer.press().finish_slide()
    expect(projector.locator(".fates p")).to_have_text(
        ["After 30 epochs:", "2 crawl.", "2 climb or fly off.", "1 has a rate of 0 or less."]
    )
    expect(phone.locator(".fates")).to_contain_text("Your ball climbs")
    assert "2345" not in projector.content()
    assert lecturer.flaws() + violations(projector) == []


def test_a_start_is_where_a_drag_ends(open_page):
    reader = Lecturer(open_page(reduced_motion="reduce")).open("backpropagation", 11)
    page = reader.page
    page.get_by_role("application").hover()
    box = page.get_by_role("application").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 0.65 * box["width"], box["y"] + 0.35 * box["height"], steps=3)
    page.mouse.up()
    expect(page.locator(".balls")).not_to_contain_text("slide's")
    expect(reader.finish_slide().text).to_contain_text("Your ball arrives")


def test_a_solution_waits_for_the_balls(open_page):
    reader = Lecturer(open_page(reduced_motion="reduce")).open("gradient-descent", 5).press(times=2)
    solution = reader.page.get_by_text("Any rate above")
    expect(solution).to_be_hidden()
    reader.finish_slide()
    expect(solution).to_be_visible()
