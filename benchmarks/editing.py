"""The Data page's table at its limits, worked in Chromium. The figures are the server's processor time."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page, expect

from benchmarks import harness
from benchmarks.measure import clean_csv, report


def _wide_csv() -> bytes:
    numbers = np.random.default_rng(0).uniform(1, 9, (200, 2_000)).round(3)
    names = ["x", "y", *(f"gene {column}" for column in range(2, 2_000))]
    return pd.DataFrame(numbers, columns=names).to_csv(index=False).encode()


TABLES: dict[str, Callable[[], bytes]] = {
    "100 rows": lambda: clean_csv(100),
    "1,999,999 rows": lambda: clean_csv(1_999_999),
    "2,000 columns": _wide_csv,
}


def _processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _actions(page: Page) -> dict[str, Callable[[], object]]:
    def edit() -> None:
        page.get_by_label("Row 3, column 1", exact=True).fill("5.5")
        page.keyboard.press("Enter")

    def go_to_the_end() -> None:
        page.keyboard.press("Control+ArrowDown")
        expect(page.locator(".lab-cells :focus")).not_to_have_value("", timeout=60_000)
        expect(page.locator(".lab-cells :focus")).to_be_in_viewport()

    def add_a_row() -> None:
        page.keyboard.press("Enter")
        page.keyboard.type("7\n")

    swap = page.get_by_role("button", name="Swap")
    return {"Swap": swap.click, "a cell": edit, "scrolling to the end": go_to_the_end, "a new row": add_a_row}


def run() -> None:
    with harness.lab() as server, harness.chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name, make in TABLES.items():
            path = Path(folder) / "table.csv"
            path.write_bytes(make())
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}/data")
            page.locator("input[type=file]").set_input_files(path)
            page.get_by_role("heading", name=path.name).wait_for()
            harness.settle(page)
            times = []
            for action, work in _actions(page).items():
                start = _processor_seconds(server.process.pid)
                work()
                harness.settle(page)
                times.append(f"{action} {(_processor_seconds(server.process.pid) - start) * 1000:,.0f} ms")
            report(f"The table, at {name}", ", ".join(times))
            page.close()
