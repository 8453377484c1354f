"""The bytes that one click sends in Chromium, both ways, with many tables in the browser and with one."""

import statistics

import numpy as np
from playwright.sync_api import Browser, WebSocket

from benchmarks import harness
from benchmarks.browser import SCREEN
from benchmarks.measure import clean_csv, report
from regression_core.fitting.lines import Line
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_TABLES, MOST_TRIES, MOST_VERSIONS, Tries
from regression_ui.model.storage import lab_file

_CLICKS = 7


def run() -> None:
    with harness.lab() as server, harness.chromium() as browser:
        many, one = (_bytes_per_click(browser, server.url, tables) for tables in (MOST_TABLES, 1))
    work = f"Bytes per click with {MOST_TABLES} well-used tables, against one"
    report(work, f"{many / one:.2f}× ({many / 1000:.1f} kB against {one / 1000:.1f} kB)")


def _well_used(tables: int) -> bytes:
    """A lab file whose tables each have as many versions and tried lines as are kept."""
    scene = Scene()
    for seed in range(tables):
        scene.add_table(f"table {seed}.csv", clean_csv(100, seed))
        for row in scene.data.points.row[:MOST_VERSIONS].tolist():
            scene.leave_out(row)
        lines = np.random.default_rng(seed).normal((20, 1), 1, (MOST_TRIES, 2)).tolist()
        scene.set_tries(Tries(tuple(Line(*line) for line in lines)))
    return lab_file.write(scene.saved(), scene.contents)


def _bytes_per_click(browser: Browser, url: str, tables: int) -> float:
    sizes: list[int] = []

    def listen(socket: WebSocket) -> None:
        socket.on("framereceived", lambda frame: sizes.append(len(frame)))
        socket.on("framesent", lambda frame: sizes.append(len(frame)))

    with browser.new_page(viewport=SCREEN) as page:
        page.on("websocket", listen)
        page.goto(f"{url}/data")
        page.locator("input[type=file]").set_input_files(
            {"name": "week.rlab", "mimeType": "application/octet-stream", "buffer": _well_used(tables)}
        )
        page.get_by_role("heading", name=f"table {tables - 1}.csv").wait_for()
        harness.settle(page)
        page.get_by_role("link", name="Fit by hand", exact=True).click()
        totals = []
        for _ in range(_CLICKS):
            sizes.clear()
            page.get_by_text("Squares", exact=True).click()
            harness.settle(page)
            totals.append(sum(sizes))
    return statistics.median(totals)
