"""How long a class's lines and balls take: in Python, over HTTP, and on the page.

Run: uv run python -m benchmarks.crowd [--answers 500] [--seed 0]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import httpx2
import numpy as np

from backprop_lab.app.lessons.slides import SlideQuestion
from backprop_lab.app.service.lessons import ClassAnswers, lesson, listing, work_out_answers
from tests.support.chromium import running_browser
from tests.support.server import running_server

CLOSE_AND_ROLL = """async (tally) => {
    const from = (name) => import(`/static/js/pages/lessons/${name}.js`);
    const [asking, player] = [await from("asking"), await from("player")];
    const { outcomes, asked } = await from("crowd/outcomes");
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    asking.leading.value = true;
    asking.gathered.value = tally;
    await painted();
    const start = performance.now();
    player.next();
    while (!outcomes.value.length) await painted();
    await painted();
    const shown = performance.now() - start;
    const frames = [];
    while (asked.value.epochs && !player.revealed.value) {
        player.next();
        for (let last = await new Promise(requestAnimationFrame); player.moving.value; ) {
            const now = await new Promise(requestAnimationFrame);
            frames.push(now - last);
            last = now;
        }
    }
    return [shown, frames];
}"""


def random_answers(question: SlideQuestion, count: int, seed: int) -> list[list[float]]:
    """No two are alike, so none is worked out for another."""
    assert question.crowd
    random, size = np.random.default_rng(seed), (count, question.weights or 1)
    if question.crowd.wants == "start":
        lows, highs = np.transpose(question.crowd.ranges)
        values = random.uniform(lows, highs, size)
    elif question.crowd.wants == "rate":
        values = 10 ** random.uniform(-2, 0.5, size)
    else:
        values = random.normal(size=size)
    return [list(map(float, row)) for row in values]


def best_ms(work: Callable[[], object], now: Callable[[], float]) -> float:
    times = []
    for _ in range(3):
        start = now()
        work()
        times.append(1000 * (now() - start))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    asking = [
        (listed.slug, index, slide.question)
        for listed in listing()
        for index, slide in enumerate(lesson(listed.slug).slides)
        if slide.question and slide.question.crowd
    ]
    print(f"{options.answers} answers, in ms")
    print(f"{'Python (CPU)':>39}   HTTP  shown  frame: median  95%   CPU")
    with running_server() as url, running_browser() as browser:
        for slug, index, question in asking:
            answers = random_answers(question, options.answers, options.seed)
            body = ClassAnswers(slug=slug, slide=index, answers=answers)
            in_python = best_ms(partial(work_out_answers, body), time.process_time)
            post = partial(httpx2.post, f"{url}/api/lesson-crowd", json=body.model_dump())
            post(timeout=60).raise_for_status()
            over_http = best_ms(post, time.perf_counter)

            page = browser.new_page(base_url=url, viewport={"width": 1280, "height": 720})
            page.goto(f"/lessons/{slug}#{index + 1}")
            page.wait_for_selector(".slide[aria-busy=false]")
            tally = (
                {"weights": answers} if question.weights else {"numbers": [a[0] for a in answers]}
            )
            meter = page.context.new_cdp_session(page)
            meter.send("Performance.enable", {"timeDomain": "threadTicks"})
            shown, frames = page.evaluate(CLOSE_AND_ROLL, {"answered": len(answers), **tally})
            metrics = meter.send("Performance.getMetrics")["metrics"]
            busy_ms = 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")
            page.close()
            rolling = ""
            if frames:
                median, most = np.percentile(frames, [50, 95])
                rolling = f"{median:15.1f}{most:5.0f}{busy_ms / len(frames):6.1f}"
            place = f"{slug}#{index + 1}"
            print(f"{place:32}{in_python:7.0f}{over_http:7.0f}{shown:7.0f}{rolling}")


if __name__ == "__main__":
    main()
