"""What a user does on a page."""

import contextlib
import re
from pathlib import Path

import numpy as np
from playwright.sync_api import TimeoutError, expect

from benchmarks.harness import settle, wait_until_drawn

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}


def frames(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def value(page, name):
    frames(page)
    return float(page.get_by_test_id(name).get_attribute("data-value"))


def line(page):
    return value(page, "alpha"), value(page, "beta")


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag(page, name, by, release=True):
    start = centre(page.get_by_test_id(name))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(start + by), steps=4)
    if release:
        page.mouse.up()


def swipe(page, start, by):
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)]:
        x, y = start + share * np.array(by)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pixel(page, x, y):
    """Where a point of the data lies on the screen, by Plotly's own reckoning."""
    return np.array(
        page.evaluate(
            """([x, y]) => {
              const graph = document.querySelector(".lab-graph");
              const [{ xaxis, yaxis }, box] = [graph._fullLayout, graph.getBoundingClientRect()];
              return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
            }""",
            [float(x), float(y)],
        )
    )


def enter(page, **numbers):
    for name, number in numbers.items():
        field = page.get_by_test_id(name.replace("_", "-"))
        field.fill(str(number))
        field.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def switch(page, label):
    page.get_by_text(label, exact=True).click()


def open_menu(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).click()


def pick(page, label, option):
    """A list closes when the page moves under it, as while a section unfolds, so it is opened again."""
    entry = page.get_by_role("option", name=option, exact=True)
    for patience in (2, 5, 30):
        if not entry.is_visible():
            page.get_by_role("combobox", name=label).last.click()
        with contextlib.suppress(TimeoutError):
            entry.wait_for(timeout=patience * 1000)
            return entry.click(timeout=15_000)
    raise AssertionError(f"{label} does not offer {option}")


def choose(page, label, option):
    """Like `pick`, for a long list."""
    box = page.get_by_role("combobox", name=label).first
    if box.input_value() != option:
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option, exact=True).click()


def unfold(page, label):
    if page.locator("details", has_text=label).get_attribute("open") is None:
        switch(page, label)


def rescale(page, axis, scale):
    """On the Data page."""
    unfold(page, "Change scales or units")
    pick(page, f"Scale of {axis}", scale)


def keep_only(page, column, *values):
    unfold(page, "Keep only some rows")
    pick(page, re.compile("Keep rows by|And by"), column)
    for one in values:
        settle(page)
        page.get_by_role("combobox", name="Keep only").last.fill(one)
        pick(page, "Keep only", one)
    page.keyboard.press("Escape")


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(f"{title} · Regression Lab")
    wait_until_drawn(page)


def upload(page, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    wait_until_drawn(page)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return Path(started.value.path()).read_bytes()


def expect_rows(page, used, total=None):
    expect(page.get_by_test_id("rows-used")).to_have_text(f"{used:,} of {total or used:,} rows used")


def open_settings(page):
    """The reader's."""
    settle(page)
    unfold(page, "How the file was read")


def calculate(page, formula):
    page.get_by_label("Formula", exact=True).fill(formula)
    page.keyboard.press("Enter")
    settle(page)
