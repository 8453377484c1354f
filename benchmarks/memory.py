"""The server's memory through a visit with a million-row upload."""

import time
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.browser import SCREEN
from benchmarks.measure import MILLION, clean_csv, report
from regression_ui.navigation import PAGES

_PAGES_WITH_VIEWS = ("surfaces", "solution", "residuals", "sampling")
_SWEEP_WAIT_SECONDS = 25


def run() -> None:
    # A short wait for a visitor's return, in place of the usual ten minutes.
    with harness.lab(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="2") as server, harness.chromium() as browser:
        process = psutil.Process(server.process.pid)
        page = browser.new_page(viewport=SCREEN)
        page.set_default_timeout(120_000)
        page.goto(server.url)
        _tour(page, 1_000)
        before = process.memory_info().rss

        def added() -> float:
            time.sleep(_SWEEP_WAIT_SECONDS)
            return max(0, process.memory_info().rss - before) / 2**20

        _tour(page, MILLION)
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024 - before / 2**20
        report("Peak memory added by a 1,000,000-row upload and every view", f"{peak:.0f} MB")
        _upload(page, 100)
        report("Still held once another table is in use", f"{added():.0f} MB")
        _tour(page, MILLION)
        page.close()
        report("Still held once the visitor has left", f"{added():.0f} MB")


def _upload(page: Page, n: int) -> None:
    _open(page, "Data")
    page.locator("input[type=file]").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": clean_csv(n)}
    )
    page.get_by_text(f"{n:,} of {n:,} rows used").wait_for()


def _tour(page: Page, n: int) -> None:
    _upload(page, n)
    for name, title in PAGES.items():
        _open(page, title)
        views = page.get_by_test_id("stButtonGroup").first.get_by_role("radio")
        for place in range(views.count() if name in _PAGES_WITH_VIEWS else 0):
            views.nth(place).click()
            _settle(page)


def _open(page: Page, title: str) -> None:
    page.get_by_role("link", name=title, exact=True).click()
    _settle(page)


def _settle(page: Page) -> None:
    page.wait_for_timeout(500)
    harness.wait_until_drawn(page)
