"""One visit in Chromium at three sizes: the time from each action until the page has drawn its answer."""

import functools
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import features, harness
from benchmarks.browser import SCREEN
from benchmarks.measure import seconds


def run() -> None:
    with harness.lab() as server, harness.chromium() as browser, tempfile.TemporaryDirectory() as folder:
        features.report_by_size(functools.partial(_visit, browser, server.url, Path(folder) / "table.csv"))


def _visit(browser: Browser, url: str, path: Path, n: int) -> dict[str, float]:
    path.write_bytes(features.table(n))
    times = {}
    with browser.new_page(viewport=SCREEN) as page:
        page.set_default_timeout(120_000)
        page.goto(f"{url}/data")
        for name, action in _actions(page, path):
            harness.settle(page)
            taken = seconds(action) + seconds(lambda: harness.settle(page)) - harness.STILL_SECONDS
            if name:
                times[name] = taken
    return times


def _actions(page: Page, path: Path) -> list[tuple[str, Callable[[], object]]]:
    """One with no name only leads to the next."""

    def upload() -> None:
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_role("heading", name=path.name).wait_for()

    def type_in(label: str, text: str) -> None:
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")

    def go_to(title: str) -> None:
        page.get_by_role("link", name=title, exact=True).click()

    def press(label: str) -> None:
        page.get_by_role("button", name=re.compile(f"^{label}")).click()

    def switch(label: str) -> None:
        page.get_by_text(label, exact=True).click()

    def pick(label: str, option: str) -> None:
        box = page.get_by_role("combobox", name=label)
        box.click()
        # The list closes if the page scrolls to the box, and typing opens it again.
        box.fill(option)
        page.get_by_role("option", name=option, exact=True).click()

    return [
        ("Uploading five columns", upload),
        ("Editing a cell", lambda: type_in("Row 3, column 1", "5.5")),
        ("Calculating a column", lambda: type_in("Formula", "ratio = y / x")),
        ("Undo", lambda: press("Undo")),
        *((f"Opening {title}", functools.partial(go_to, title)) for title in _PAGES),
        ("", lambda: pick("Model", "Power")),
        ("Fitting a power", lambda: switch("Show least squares")),
        ("", lambda: go_to("Sampling")),
        ("100 new samples", lambda: press("Draw 100")),
        ("", lambda: switch("Shuffle")),
        ("100 shuffles", lambda: press("Draw 100")),
        ("", lambda: go_to("Class")),
        ("Starting a round", lambda: press("Start a round")),
        ("", lambda: go_to("Data")),
        ("", lambda: switch("Colours, names and error bars")),
        ("Error bars on y", lambda: pick("uncertainty of y", "dy")),
        ("Error bars on x too", lambda: pick("uncertainty of x", "dx")),
        ("", lambda: go_to("Fit by hand")),
        ("York's line", lambda: switch("Show least squares")),
        ("", lambda: press("Lessons")),
        ("Adding a lesson's step", lambda: press("Add this step")),
    ]


_PAGES = ("Fit by hand", "Error surfaces", "R²", "Solution", "Residuals", "Curves")
