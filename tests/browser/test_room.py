"""A lecturer's screen and the phones that follow it."""

from urllib.parse import urlsplit

import httpx2
import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.keeping import button
from tests.browser.lecturer import Lecturer
from tests.support.server import running_server, server_process

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
MOMENT = """async () => {
    const { walk, experiment } = await import("/static/js/store/state.js");
    return [walk.value?.index, experiment.value.state];
}"""
LESSON = """---
version: 1
title: Asking
---
## First
```yaml
experiment: xor
clicks: [{patterns: 1, times: 3}]
show: [diagram, pattern]
```
### Predict
Which?
### Choices
- [ ] Up
- [x] Down
### Answer
It goes down.

## Second
Words alone.
"""


def open_room(lecturer):
    lecturer.page.keyboard.press("j")
    code = lecturer.page.get_by_test_id("room-code").inner_text()
    lecturer.press("x")
    return code


def status(phone):
    return phone.locator(".follower")


def expect_in_step(phone, lecturer):
    expect(phone).to_have_url(lecturer.page.url)
    moment = lecturer.page.evaluate(MOMENT)
    for _ in range(200):
        if Lecturer(phone).settle().page.evaluate(MOMENT) == moment:
            return
    assert phone.evaluate(MOMENT) == moment


@pytest.fixture
def lessons(tmp_path):
    (tmp_path / "asking.md").write_text(LESSON)
    return "--lessons", str(tmp_path), "--rooms", str(tmp_path / "rooms.sqlite")


def test_a_phone_follows_each_press_and_can_leave_and_come_back(open_page, faults):
    faults.allow("404")
    lecturer = Lecturer(open_page(reduced_motion="reduce")).open("worked-example", 2)
    code = open_room(lecturer)
    phone = open_page(**PHONE)
    phone.add_init_script("""localStorage["backprop-lab.notation"] = '{"form": "matrix"}'""")
    phone.goto("/join")
    phone.get_by_label("The code").fill("aaaaaa")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("no room with this code")
    assert violations(phone) == []
    phone.get_by_label("The code").fill(f" {code[:3]}-{code[3:]}".lower())
    phone.keyboard.press("Enter")
    for key, times in [("PageDown", 1), ("PageDown", 2), ("PageUp", 1), ("]", 1), ("PageUp", 1)]:
        expect_in_step(phone, lecturer.press(key, times))
    assert violations(phone) == []

    button(phone, "Explore").tap()
    left_at = phone.url
    lecturer.press("]")
    phone.reload()
    expect(status(phone)).to_contain_text("Back to the lecture")
    assert phone.url == left_at
    button(phone, "Open in the Lab").tap()
    phone.wait_for_url(lambda url: "lessons" not in url)
    button(phone, "Back to the lecture").tap()
    expect_in_step(phone, lecturer)

    button(lecturer.page, "Room").first.click()
    button(lecturer.page, "End the room…").click()
    lecturer.page.get_by_role("button", name="Yes, end it").click()
    expect(phone.get_by_role("alert")).to_contain_text("has ended")
    expect(button(phone, "Next")).to_be_visible()


def test_answers_count_once_across_tabs_reloads_and_a_restart(open_page, faults, lessons):
    faults.allow("net::ERR_", "503")
    with server_process(*lessons) as (url, process):
        faults.allow_server(url)
        projector = open_page(base_url=url, reduced_motion="reduce")
        lecturer = Lecturer(projector).open("asking")
        code = open_room(lecturer)
        one, other = (open_page(base_url=url, **PHONE) for _ in range(2))
        for phone in (one, other):
            phone.goto(f"/join/{code}")
            expect(status(phone)).to_contain_text("Give your answer")
        one.get_by_text("Up", exact=True).tap()
        expect(status(one)).to_contain_text("Sent")
        again = one.context.new_page()
        again.goto(f"/join/{code}")
        expect(status(again)).to_contain_text("Sent")
        process.kill()

    again.get_by_text("Down", exact=True).tap()
    other.get_by_text("Down", exact=True).tap()
    expect(status(other)).to_contain_text("Sending")
    with running_server("--port", str(urlsplit(url).port), *lessons):
        for phone in (again, other):
            expect(status(phone)).to_contain_text("Sent")
        projector.reload()
        expect(lecturer.text).to_contain_text("2 have answered")
        lecturer.press()
        expect(status(other)).to_contain_text("Your answer was counted")
        expect(projector.get_by_text("It goes down.")).to_be_hidden()
        key = projector.evaluate("JSON.parse(sessionStorage['backprop-lab.leads']).key")
        headers = {"Authorization": f"Bearer {key}"}
        tally = httpx2.get(f"{url}/api/rooms/{code}/answers", headers=headers).json()
        assert tally["counts"] == [0, 2]
        assert key not in projector.url + projector.content()

        lecturer.press("PageUp")
        expect(status(other)).to_contain_text("You may still change it")
        other.context.set_offline(True)
        lecturer.press(times=4)
        expect(projector.get_by_text("It goes down.")).to_be_visible()
        other.context.set_offline(False)
        expect(other.get_by_text("It goes down.")).to_be_visible()
        for page in (projector, one, again, other):
            page.close()


def test_a_phone_keeps_its_work_and_knows_which_answer_counted(open_page, faults):
    faults.allow("net::ERR_", "409")
    lecturer = Lecturer(open_page(new_tab=True, reduced_motion="reduce")).open("xor", 4)
    phone = open_page(**PHONE)
    phone.goto(f"/join/{(code := open_room(lecturer))}")
    expect(status(phone)).to_contain_text("Give your answer")
    phone.evaluate("import('/static/js/store/edits.js').then(m => m.edit({'weights.1.0.0': 7}))")
    built = phone.evaluate(MOMENT)
    button(phone, "Send").tap()
    expect(status(phone)).to_contain_text("✓ Sent")
    expect_in_step(phone, lecturer.press("PageUp"))
    lecturer.press("]")
    expect(status(phone)).to_contain_text("✓ Sent")
    assert phone.evaluate(MOMENT) == built

    lecturer.open("worked-example", 3)
    button(lecturer.page, "View").click()
    lecturer.page.get_by_label("Delta δ").select_option("plus")
    lecturer.page.keyboard.press("Escape")
    expect(phone.locator(".slide-words .formula")).to_contain_text("=−(")
    phone.get_by_label("Your answer").fill("-0.048")
    expect(status(phone)).to_contain_text("✓ Sent")
    phone.context.set_offline(True)
    phone.get_by_label("Your answer").fill("0.5")
    lecturer.press().finish_slide()
    expect(lecturer.text).to_contain_text("1 of 1 got it right")
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("Your earlier answer stands")
    expect(phone.locator(".standing")).to_contain_text("✓ Your −0.048")

    again = lecturer.page.context.new_page()
    lecturer.page.close()
    again.goto("/lessons")
    button(again, "Room").click()
    button(again, f"Lead room {code} again").click()
    expect(Lecturer(again).text).to_contain_text("1 of 1 got it right")
    expect(status(phone)).to_contain_text("Your answer was counted")


def test_a_program_can_lead_a_room_and_ask_what_is_on_no_slide(open_page, server):
    room = httpx2.post(f"{server}/api/rooms").json()
    address = f"{server}/api/rooms/{room['code']}"
    headers = {"Authorization": f"Bearer {room['key']}"}
    phone = open_page(**PHONE)
    phone.goto(f"/join/{room['code']}")
    expect(status(phone)).to_contain_text("Waiting for the lecturer")
    question = {"id": "q1", "choices": ["<b>Yes</b>", "No"]}
    httpx2.put(address, headers=headers, json={"slide": "xor#3", "press": 0, "question": question})
    phone.get_by_text("<b>Yes</b>").tap()
    expect(status(phone)).to_contain_text("Sent")
    assert httpx2.get(f"{address}/answers", headers=headers).json()["counts"] == [1, 0]
