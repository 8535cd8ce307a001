"""The lessons, as a lecturer with a clicker and a student with a mouse meet them."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import needs_axe, violations
from tests.browser.driver import Driver
from tests.browser.lecturer import Lecturer
from tests.support.server import running_server

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]


@pytest.fixture
def lecturer(open_page):
    return Lecturer(open_page(reduced_motion="reduce"))


@pytest.mark.parametrize("lecture", ["Lecture 1", "Lecture 2", "Lecture 3"])
def test_a_clicker_goes_through_every_slide_and_each_fits(lecturer, lecture):
    """Each slide is checked at its start and its end. The sizes take turns, two to a slide."""
    page, flaws = lecturer.page, {}
    listed = page.request.get("/api/lessons").json()
    lessons = [each for each in listed if each["lecture"].startswith(lecture)]
    places = [f"{each['slug']}#{n + 1}" for each in lessons for n in range(each["slides"])]
    lecturer.open(lessons[0]["slug"])
    for turn, place in enumerate(places):
        assert lecturer.place() == place
        found = lecturer.flaws() + lecturer.finish_slide().flaws()
        width, height = SIZES[turn % 3]
        page.set_viewport_size({"width": width, "height": height})
        found += lecturer.settle().flaws()
        if found:
            flaws[place] = set(found)
        expect(page.locator(".section.waits")).to_have_count(0)
        if place != places[-1]:
            lecturer.press()
    assert flaws == {}


@pytest.mark.also_site
def test_back_retraces_next_across_slides_and_lessons(lecturer):
    def seen():
        texts = lecturer.page.locator(".slide").inner_text()
        return lecturer.place(), texts

    lecturer.open("neuron", 6)
    forward = [seen()]
    for _ in range(9):
        lecturer.press("PageDown")
        forward.append(seen())
    assert forward[-1][0] == "logic-gates#2"
    for expected in reversed(forward[:-1]):
        lecturer.press("PageUp")
        assert seen() == expected


def test_quick_presses_are_all_counted(lecturer):
    lecturer.open("worked-example").press(times=9)
    assert lecturer.place() == "worked-example#4"
    expect(lecturer.page.locator("svg.network")).to_contain_text("δ 0.0476")


@pytest.mark.parametrize(
    ("slug", "slide", "epoch", "said"),
    [("backpropagation", 8, "133", "at epoch 133"), ("generalisation", 4, "444", "at epoch 444")],
)
def test_the_page_ends_where_the_text_says(lecturer, slug, slide, epoch, said):
    lecturer.open(slug, slide)
    expect(lecturer.text.get_by_text(said)).to_be_hidden()
    lecturer.finish_slide()
    shown = lecturer.page.get_by_test_id("epoch").inner_text()
    expect(lecturer.text.get_by_text(said.replace(epoch, shown))).to_be_visible()


def test_the_text_takes_the_readers_sign_of_delta(lecturer):
    page = lecturer.open("worked-example", 3).finish_slide().page
    expect(lecturer.text).to_contain_text("It is 0.0476")
    page.get_by_role("button", name="View").click()
    page.get_by_label("Delta δ").select_option("plus")
    expect(lecturer.text).to_contain_text("It is −0.0476")
    expect(lecturer.text.locator(".formula .katex-html")).to_contain_text("=−(t−o")


def set_weight(page, address, text):
    Driver(page).weight(address).click()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


@pytest.mark.also_site
def test_a_task_lists_its_wrong_rows_and_passes_an_answer_of_ones_own(lecturer):
    page = lecturer.open("logic-gates", 6).page
    verdict = page.locator(".verdict")
    set_weight(page, "0.0.0", "-2")
    set_weight(page, "0.0", "-1")
    page.get_by_role("button", name="Check").click()
    expect(verdict).to_contain_text("1 row wrong")
    expect(verdict).to_contain_text("(0, 1) gives 1, not 0")
    set_weight(page, "0.0.1", "-3")
    page.get_by_role("button", name="Check").click()
    expect(verdict).to_contain_text("That works")
    page.reload()
    expect(verdict).to_contain_text("That works")
    lecturer.settle()
    set_weight(page, "0.0.1", "-4")
    expect(verdict).to_contain_text("Next goes on")
    assert lecturer.press().place() == "linear-classifier#1"
    page.goto("/lessons")
    expect(page.get_by_role("link", name="Logic gates")).to_contain_text("1 of 6 seen, solved")


def test_a_changed_slide_says_so_and_starts_again(lecturer):
    page = lecturer.open("worked-example", 2).page
    set_weight(page, "1.0.1", "2")
    expect(page.get_by_text("Changed:")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    expect(Driver(page).weight("1.0.1")).to_contain_text("−3.8")
    expect(page.get_by_text("Changed:")).to_be_hidden()


@pytest.mark.also_site
def test_one_click_goes_to_the_lab_and_one_returns(open_page):
    page = open_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
    lecturer, way_back = Lecturer(page), page.get_by_role("button", name="Back to the lesson")
    before = lecturer.open("worked-example", 4).press().page.locator(".slide").inner_text()
    page.get_by_role("button", name="Open in the Lab").click()
    expect(page.locator(".lab svg.network")).to_contain_text("δ −0.0006")
    expect(page.locator(".lab svg.network")).not_to_contain_text("−0.0447")
    assert page.evaluate("document.documentElement.scrollWidth") == 1024
    way_back.click()
    page.wait_for_url("**/worked-example#4")
    assert lecturer.settle().page.locator(".slide").inner_text() == before
    Driver(page).open()
    expect(way_back).to_have_count(0)


def test_compared_runs_open_in_compare_at_their_epoch(lecturer):
    page = lecturer.open("gradient-descent", 4).press(times=2).page
    page.get_by_role("button", name="Open in Compare").click()
    expect(page.locator(".compare").get_by_test_id("epoch")).to_have_text("2")
    expect(page.get_by_role("rowheader", name="η = 2.1")).to_be_visible()
    page.get_by_role("button", name="Back to the lesson").click()
    expect(page.locator(".slide").get_by_test_id("epoch")).to_have_text("2")


def test_compared_runs_with_one_input_show_their_curves_as_maps(page, faults, tmp_path):
    compare = """{experiment: {data: {preset: sine}, network: {layers: [{size: 1}]}}, show: [maps],
      runs: [{label: slow, changes: {training.rate: 0.01}}, {label: fast, changes: {}}]}"""
    text = f"---\nversion: 1\ntitle: T\n---\n## One\n```yaml\ncompare: {compare}\n```\n"
    (tmp_path / "one.md").write_text(text)
    with running_server("--lessons", str(tmp_path)) as site:
        faults.allow_server(site)
        page.goto(f"{site}/lessons/one")
        expect(page.locator(".maps .curve.fitted")).to_have_count(2)
        page.close()


def test_a_lecturers_folder_shows_its_mistakes_and_runs_no_script(page, faults, tmp_path):
    head = "---\nversion: 1\ntitle: <i>Mine</i>\n---\n## <b>One</b>\n"
    (tmp_path / "bad.md").write_text(head + "\n{{ <u>x }}\n")
    (tmp_path / "mine.md").write_text(head + "<img src=x onerror=alert(1)> $\\href{/x}{y}$\n")
    (tmp_path / "tex.md").write_text("---\nversion: 1\ntitle: T\n---\n## $x$\n$\\frc{1}{2}$\n")
    with running_server("--lessons", str(tmp_path)) as site:
        faults.allow_server(site)
        page.goto(f"{site}/lessons")
        expect(page.locator(".file-errors")).to_contain_text("bad.md, line 7: `<u>x`")
        expect(page.locator(".file-errors")).to_contain_text("tex.md, line 6: KaTeX")
        page.get_by_role("link", name="<i>Mine</i>").click()
        expect(Lecturer(page).text).to_contain_text("<b>One</b><img src=x onerror=alert(1)>")
        expect(page.locator(".slide :is(img, a, i)")).to_have_count(0)
        page.close()


@needs_axe
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_and_a_phone_does_not_scroll_sideways(open_page, theme, width):
    page = open_page(viewport={"width": width, "height": 720}, reduced_motion="reduce")
    page.add_init_script(f"localStorage.setItem('backprop-lab.theme', '\"{theme}\"')")
    for place in ("", "/neuron#2", "/xor#4", "/error#3", "/momentum#3"):
        page.goto(f"/lessons{place}")
        page.wait_for_selector(".lessons, .slide")
        if place:
            Lecturer(page).settle()
        assert violations(page) == [], place
        assert page.evaluate("document.documentElement.scrollWidth") == width, place
