"""How long each lesson's handout with answers takes, from its address until it can be printed.

Run: uv run python -m benchmarks.handout [--url http://127.0.0.1:8000] [SLUG ...]
"""

import argparse
import time
from contextlib import nullcontext

from tests.support.chromium import running_browser
from tests.support.server import running_server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", help="of a running server (default: start one)")
    parser.add_argument("slugs", nargs="*", help="default: every lesson")
    options = parser.parse_args()
    server = nullcontext(options.url) if options.url else running_server()
    with server as url, running_browser() as browser:
        page = browser.new_page(base_url=url)
        print(f"{'lesson':20}slides seconds")
        for slug in options.slugs or [x["slug"] for x in page.request.get("/api/lessons").json()]:
            start = time.perf_counter()
            page.goto(f"/handout?lesson={slug}&answers=true")
            page.wait_for_selector(".handout-order[aria-busy=false]", timeout=120_000)
            seconds = time.perf_counter() - start
            if page.locator(".missing").count():
                raise SystemExit(f"{slug}: {page.locator('.missing').first.inner_text()}")
            print(f"{slug:20}{page.get_by_role('article').count():6}{seconds:8.1f}")


if __name__ == "__main__":
    main()
