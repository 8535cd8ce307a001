"""10,000 pictures of 28×28 in the page, and a class that shares one long table.

    uv run --group benchmarks python -m benchmarks.large_tables [--seconds 5]

A frame counts when the counter and the weights' pictures show a later pattern than on the frame
before. The server's memory is the most that it had at any of fifty looks a second.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import numpy as np
import psutil
from playwright.sync_api import Page

from backprop_lab.engine.tables import import_table
from benchmarks import load
from benchmarks.import_page import STEP, table
from benchmarks.play import FLAT_OUT
from tests.support.chromium import running_browser
from tests.support.samples import digit_rows
from tests.support.server import server_process

NETWORKS = ([32], [16, 16], [128])
BATCH = 32
"""As an import proposes."""
EDIT = "c => import('/static/js/store/edits.js').then(m => m.edit(c))"
WATCH = """async (seconds) => {
    const { experiment, outline } = await import("/static/js/store/state.js");
    const { sketch } = await import("/static/js/store/sketches.js");
    const place = ({ epoch, pattern } = sketch.value ?? experiment.value.state) =>
        epoch + pattern / outline.value.training_rows;
    const [start, first] = [performance.now(), place()];
    let [frames, last] = [0, first];
    while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        frames += place() > last;
        last = place();
    }
    return [frames / seconds, (last - first) / seconds];
}"""
ENGINE_RATE = """async () => {
    const { sendExperiment } = await import("/static/js/base/calls.js");
    const { experiment, outline } = await import("/static/js/store/state.js");
    const [from, start] = [experiment.value, performance.now()];
    const reply = await sendExperiment("epoch", from, { count: 1e9, history: 1, rows: false });
    const [to, rows] = [reply.experiment.state, outline.value.training_rows];
    const epochs = to.epoch - from.state.epoch + (to.pattern - from.state.pattern) / rows;
    return (1000 * epochs) / (performance.now() - start);
}"""
LAST_STEP_BYTES = """() => performance.getEntriesByType("resource")
    .findLast(({ name }) => name.endsWith("/step")).decodedBodySize"""


@contextmanager
def most_memory(pid: int) -> Iterator[list[int]]:
    """A list that holds the process's largest size so far, in MB."""
    process, most, done = psutil.Process(pid), [0], Event()

    def look() -> None:
        while not done.wait(0.02):
            most[0] = max(most[0], process.memory_info().rss // 2**20)

    (looking := Thread(target=look)).start()
    try:
        yield most
    finally:
        done.set()
        looking.join()


def click(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def seconds_until(page: Page, act: Callable[[], object], selector: str) -> float:
    start = time.perf_counter()
    act()
    page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
    return time.perf_counter() - start


def time_import(page: Page, file: Path, too_long: bool) -> str:
    click(page, "Open")
    with page.expect_file_chooser() as chooser:
        click(page, "Open a file…")

    def choose() -> None:
        chooser.value.set_files(file)
        if too_long:
            click(page, "Take the first rows that fit")

    preview = seconds_until(page, choose, ".preview")
    use = seconds_until(page, lambda: click(page, "Use this table"), "body:not(:has(dialog))")
    return f"{preview:.1f} s to the preview, {use:.1f} s more to use it"


def time_network(page: Page, hidden: list[int], seconds: float) -> str:
    layers = [{"size": size, "activation": "tanh"} for size in hidden]
    changes = {"network.layers": [*layers, {"size": 10, "activation": "softmax"}], "weights": None}
    page.evaluate(EDIT, changes)
    page.evaluate("performance.clearResourceTimings()")
    step = np.median([page.evaluate(STEP) for _ in range(9)])
    megabytes = page.evaluate(LAST_STEP_BYTES) / 1e6
    page.evaluate(EDIT, {"training.batch_size": 1})
    updating = np.median([page.evaluate(STEP) for _ in range(9)])
    more = page.evaluate(LAST_STEP_BYTES) / 1e6
    page.evaluate(EDIT, {"training.batch_size": BATCH})
    alone = page.evaluate(ENGINE_RATE)
    page.get_by_role("slider", name="Speed").fill(str(FLAT_OUT))
    click(page, "Play")
    page.wait_for_timeout(1500)
    frames, epochs = page.evaluate(WATCH, seconds)
    click(page, "Pause")
    page.wait_for_timeout(1000)  # The last request still trains, and would slow the next network.
    return (
        f"| {'-'.join(map(str, [784, *hidden, 10]))} | {step:.0f} | {megabytes:.1f} "
        f"| {updating:.0f} | {more:.1f} "
        f"| {frames:.0f} | {epochs:.1f} | {alone:.1f} | {epochs / alone:.0%} |"
    )


def in_the_page(url: str, folder: Path, seconds: float, most: list[int]) -> None:
    short, long, rows = folder / "digits.csv", folder / "more digits.csv", digit_rows(10_000)
    short.write_bytes(rows)
    long.write_bytes(rows + digit_rows(10_000, seed=1).partition(b"\n")[2] * 5)
    with running_browser() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        page.goto(url)
        print(f"10,000 rows: {time_import(page, short, too_long=False)}")
        print(f"Reload: {seconds_until(page, page.reload, 'svg.network'):.1f} s\n")
        print(
            "| network | step, ms | its reply, MB | one that updates, ms | its reply, MB ", end=""
        )
        print("| frames a second | epochs a second | /api/epoch alone | share |")
        print("| --- |" + " ---: |" * 8)
        for hidden in NETWORKS:
            print(time_network(page, hidden, seconds), flush=True)
        print(f"\nThe server's memory: {most[0]} MB at most")
        print(f"The first of 60,000 rows: {time_import(page, long, too_long=True)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    seconds = parser.parse_args().seconds
    with (
        server_process() as (url, process),
        most_memory(process.pid) as most,
        tempfile.TemporaryDirectory() as folder,
    ):
        print(
            f"The server starts with {psutil.Process(process.pid).memory_info().rss // 2**20} MB."
        )
        in_the_page(url, Path(folder), seconds, most)
        print(f"\nOn one table of 50,000 rows:\n\n{load.HEADING}")
        data = import_table(table(50_000)).data
        print(asyncio.run(load.measure(url, 30, 3 * seconds, data)))
        print(f"\nThe server's memory: {most[0]} MB at most")


if __name__ == "__main__":
    main()
