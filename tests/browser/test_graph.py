"""The page of graphs: its flow, its mistakes, and the ways to keep a graph."""

import pytest
from playwright.sync_api import expect

from backprop_lab.engine.graph import GATES
from tests.browser.axe import needs_axe, violations
from tests.browser.driver import Driver
from tests.browser.grapher import Grapher
from tests.browser.lecturer import Lecturer
from tests.browser.test_flow import film
from tests.support.clock import HOLD

# Reads each moment's TeX without drawing it. Throws, or lists what has a hole.
WORKINGS = """async (formula) => {
    const [{ roundOf }, { workingOf }, { katex }] = await Promise.all(
        ["js/store/graph", "js/features/graph/working", "vendor/katex"].map(
            (name) => import(`/static/${name}.js`)));
    const round = await roundOf({ formula });
    const check = round.moments.findIndex(({ phase }) => phase === "check");
    const places = [
        ...round.moments.map((_, index) => ({ index })).slice(1),
        ...round.nodes.map((_, checked) => ({ index: check, checked })),
    ];
    const cells = places.flatMap((place) =>
        workingOf({ ...round, ...place }, round.worked).forms.flatMap(({ rows }) => rows.flat()));
    for (const cell of new Set(cells)) katex.__parse(cell, { trust: true, strict: false });
    return cells.filter((cell) => /NaN|undefined/.test(cell));
}"""


@pytest.fixture
def graph(open_page):
    return Grapher(open_page(reduced_motion="reduce")).open()


def test_numbers_travel_forward_then_backward_and_add_at_a_fork(page):
    page.add_init_script(HOLD)
    graph = Grapher(page).open().enter("q = x + y; f = qx")
    graph.press("ArrowRight")
    assert "q" not in graph.values()
    assert film(graph) == ["−2", "5", "3"]
    graph.press("ArrowRight", 3)
    assert graph.gradients() == {"f": "1"}
    assert film(graph) == ["1", "−2", "3"]
    graph.press("ArrowRight", 2)
    expect(graph.sentence).to_contain_text("x is used twice")
    assert "x" not in graph.gradients()
    assert film(graph) == ["−2", "3", "1"]
    assert "=(−2)⋅1+1⋅3=−2+3=1" in graph.arithmetic()


def test_every_gate_and_every_kind_of_name_can_be_written_out(graph):
    functions = [gate for gate in GATES.values() if gate.spellings]
    calls = [f"{gate.spellings[0]}({', '.join(['x′'] * gate.takes)})" for gate in functions]
    formula = f"h = {' + '.join(calls)}; y_hat = −h/w⁽¹⁾ − θ^w_{{1,2}} + |ж − 1|; g = y_hat; f = 2"
    assert graph.page.evaluate(WORKINGS, formula) == []


def test_steps_go_downhill_and_back_undo_and_reset_return(graph):
    graph.enter("L = (wx − y)²", w="1", x="2", y="3", **{"Rate η": "0,05"})
    graph.click("Step", 2)
    expect(graph.page.get_by_test_id("outputs")).to_have_text("1 → 0.36 → 0.1296")
    graph.type("Rate η", "1")
    expect(graph.sentence).to_contain_text("L rises from 0.36 to 17.64")
    graph.press("Control+z")
    graph.click("Input")
    graph.click("Back")
    expect(graph.sentence).to_contain_text("L falls from 1 to 0.36")
    graph.click("Train w")
    graph.page.get_by_role("checkbox", name="y").check()
    expect(graph.sentence).to_contain_text("L falls from 1 to 0.25")
    graph.click("Step")
    graph.click("Reset")
    assert graph.values() == {"w": "1", "x": "2", "y": "3"}


def test_a_mistake_loses_nothing_and_a_gate_without_a_value_is_marked(graph, faults):
    faults.allow("422")
    graph.enter("f = 1/2x")
    expect(graph.page.locator(".problem")).to_contain_text("(1/2)x or 1/(2x)")
    graph.click("Next")
    expect(graph.formula).to_have_value("f = 1/2x")
    graph.enter("f = 2 log(a − 1)")
    expect(graph.sentence).to_contain_text("log(a − 1) gets 0")
    expect(graph.page.locator(".node.fault")).to_contain_text("log")
    graph.type("a", "3")
    graph.click("Check")
    assert graph.gradients()["a"] == "1"


def test_a_graph_survives_a_reload_a_file_a_link_and_an_embed(graph, open_page, tmp_path):
    page = graph.enter("f = a²b", a="3").page
    graph.click("Step", 2)
    graph.press("ArrowLeft", 2)
    seen = graph.values(), graph.gradients()

    def check(page):
        other = Grapher(page).drawn()
        assert (other.values(), other.gradients()) == seen
        return other

    page.reload()
    check(page)
    with page.expect_download() as saved:
        graph.click("Save")
    saved.value.save_as(tmp_path / "graph.json")
    graph.click("Share")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = page.get_by_role("textbox", name="Link").input_value()

    page.goto(link.replace("/graph#", "/embed#"))
    expect(check(page).formula).to_have_count(0)
    Driver(page).open().click("Open")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file…").click()
    chooser.value.set_files(tmp_path / "graph.json")
    check(page).click("Reset")
    assert graph.values() == {"a": "3", "b": "1"}
    page.goto(link)
    check(graph.settle().page)


def test_the_worked_example_opens_as_a_graph_with_its_published_delta(graph):
    page = Driver(graph.page).open().page
    graph.click("Open")
    page.get_by_role("button", name="Open as a graph").click()
    graph.drawn().click("Check")
    assert graph.gradients().items() >= {"u₆": "−0.0476", "u₅": "0.0447"}.items()


def test_a_large_graph_scrolls_to_the_gate_at_work_and_by_hand(graph):
    graph.enter("; ".join(f"h{n + 1} = tanh(wh{n})" for n in range(60)))
    first, last = (graph.page.locator(f"[data-node={name}]") for name in ("h1", "h60"))
    graph.click("Backward")
    expect(last).to_be_in_viewport()
    expect(first).not_to_be_in_viewport()
    graph.click("Show the whole graph")
    expect(first).to_be_in_viewport()
    expect(last).to_be_in_viewport()
    graph.click("Show the graph at full size")
    graph.click("Forward")
    graph.page.get_by_role("img", name="The graph of").evaluate("box => box.scrollTo(1e5, 0)")
    expect(last).to_have_count(1)


def test_a_slides_graph_ends_where_its_text_says_and_keeps_a_students_change(graph):
    page, lecturer = graph.page, Lecturer(graph.page)
    lecturer.open("graphs", 9).finish_slide()
    expect(lecturer.text).to_contain_text(f"It rises to {graph.values()['L']}")
    lecturer.press("PageUp")
    graph.type("y", "7")
    expect(page.get_by_text("Changed:")).to_be_visible()
    seen = graph.values()
    page.get_by_role("button", name="Open the graph").click()
    page.wait_for_url("**/graph")
    assert graph.drawn().values() == seen
    page.get_by_role("button", name="Back to the lesson").click()
    expect(page.get_by_text("Changed:")).to_be_visible()
    assert graph.drawn().values() == seen


@needs_axe
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_and_a_phone_does_not_scroll_sideways(open_page, theme, width):
    graph = Grapher(open_page(viewport={"width": width, "height": 720}, reduced_motion="reduce"))
    graph.open().store("preferences", f"m.chooseTheme('{theme}')")
    graph.enter("L = ½(σ(w₁x₁ + w₂x₂ + w₃x₃ + w₄x₄) − y)²")
    for phase in ("Backward", "Check", "Update"):
        graph.click(phase)
        assert violations(graph.page) == []
        assert graph.page.evaluate("document.documentElement.scrollWidth") == width
