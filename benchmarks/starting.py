"""From the command to a line that can be dragged, against a one-line Streamlit app's first text."""

import statistics
import time
from contextlib import AbstractContextManager

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.browser import SCREEN
from benchmarks.loading import GREETING, LINE
from benchmarks.measure import slower

_ROUNDS = 7


def run() -> None:
    with harness.chromium() as browser:
        rounds = [
            (
                _seconds_until(browser, harness.lab(), LINE),
                _seconds_until(browser, harness.plain_app("one_line_app.py"), GREETING),
            )
            for _ in range(_ROUNDS + 1)
        ]
    ours, theirs = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    slower("From the command to a draggable line, against a one-line app's first text", ours, theirs)


def _seconds_until(browser: Browser, command: AbstractContextManager[harness.Server], selector: str) -> float:
    """The browser is open already, with an empty cache, and asks as soon as the server listens."""
    with browser.new_page(viewport=SCREEN) as page:
        start = time.perf_counter()
        with command as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
            return time.perf_counter() - start
