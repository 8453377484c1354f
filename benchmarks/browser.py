"""What a user feels in Chromium: the drag, and the wait for the first chart."""

import math
import time
from collections.abc import Callable
from urllib.parse import quote

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks import harness
from benchmarks.measure import MILLION, faster, report, side_by_side
from benchmarks.reruns import query_for

SCREEN: ViewportSize = {"width": 1366, "height": 768}
_FORMULA = "a + b*x + c*sin(d*x + f) + g*exp(-((x - m)/s)^2) + h*x^p"
DRAGGED = {
    "Fit by hand": "/?squares=1&answer=1&lad=1&map=1&contours=1&gauges=1",
    "both 3D surfaces": "/surfaces?both=1",
    "both contour maps": "/surfaces?both=1&surface=contours",
    "all four slices": "/surfaces?both=1&surface=slices",
    "R²": "/r-squared?about=yours",
    "a logistic curve": "/curves?model=logistic&curve_answer=1&curve_map=1&squares=1",
    "a formula of ten parameters": f"/curves?model=own&formula={quote(_FORMULA)}&curve_map=1&squares=1",
}
_MOVES = 240
_COUNT_FRAMES = "window.drawn = 0; (function count() { window.drawn++; requestAnimationFrame(count); })()"


def run() -> None:
    with harness.lab() as lab, harness.chromium() as browser:
        for n in (10, MILLION):
            for name, view in DRAGGED.items():
                _drag(browser, f"{lab.url}{view}&{query_for(n)}", f"{name} at {n:,} rows")
        with harness.plain_app("sliders_app.py") as sliders:
            ours = _opener(
                browser, f"{lab.url}/?{query_for(100_000)}", "[data-ready] [data-testid=handle-right]"
            )
            theirs = _opener(browser, sliders.url, ".js-plotly-plot .scatterlayer .js-line")
            times = side_by_side(ours, theirs, repeats=3)
    faster("Opening to a usable chart, 100,000 rows, against sliders and a chart", times[0], times[1])


def _drag(browser: Browser, url: str, name: str) -> None:
    with browser.new_page(viewport=SCREEN) as page:
        empty = _frame_rate(page, 600, 400)
        page.set_default_timeout(300_000)
        page.goto(url)
        harness.wait_until_drawn(page)
        # A screenshot waits for the first frame of WebGL, which is no part of a drag.
        page.screenshot()
        box = page.get_by_test_id("map-dot" if "/curves" in url else "handle-right").bounding_box()
        assert box
        before = page.get_by_test_id("ssr").inner_text()
        ours = _frame_rate(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert page.get_by_test_id("ssr").inner_text() != before
    measured = f"{ours / empty:.2f}× ({ours:.0f} frames a second against {empty:.0f})"
    report(f"Dragging on {name}, against an empty page", measured)


def _frame_rate(page: Page, x: float, y: float) -> float:
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(_COUNT_FRAMES)
    start = time.perf_counter()
    for move in range(_MOVES):
        page.mouse.move(x, y - 100 * (1 - math.cos(move / 10)))
    rate: float = page.evaluate("window.drawn") / (time.perf_counter() - start)
    page.mouse.up()
    return rate


def _opener(browser: Browser, url: str, chart: str) -> Callable[[], None]:
    """Opens the page with an empty cache, and waits until its chart is on the screen."""

    def open_page() -> None:
        with browser.new_page(viewport=SCREEN) as page:
            page.goto(url)
            page.wait_for_selector(chart, state="attached", timeout=300_000)
            page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1}, timeout=300_000)

    return open_page
