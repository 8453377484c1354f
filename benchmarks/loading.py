"""A first visit on school Wi-Fi, until the line can be dragged, against a one-line Streamlit app."""

from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.browser import SCREEN
from benchmarks.measure import report, slower

_WIFI = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
LINE = "[data-testid=handle-right][style*=translate]"
_AXES = "[data-ready] [data-testid=handle-right]"
GREETING = "[data-testid=stMarkdown] p"
_ROUNDS = 5
# Runs in the page from its start, and notes the first frame in which each selector matches.
_WATCH = """window.seconds = Promise.all(%s.map((selector) => new Promise((done) => (function look() {
  if (document.querySelector(selector)) done(performance.now() / 1000);
  else requestAnimationFrame(look);
})())))"""


class Load(NamedTuple):
    seconds_to_use: float
    seconds_to_finish: float
    megabytes: float


def run() -> None:
    with (
        harness.lab() as lab,
        harness.plain_app("one_line_app.py") as peer,
        harness.chromium() as browser,
        browser.new_page(viewport=SCREEN) as teacher,
    ):
        teacher.goto(f"{lab.url}/class")
        teacher.get_by_role("button", name="Start a round").click()
        link = teacher.get_by_test_id("room-link").inner_text()
        teacher.goto("about:blank")
        visits = [(peer.url, GREETING, GREETING), (link, LINE, _AXES), (lab.url, LINE, _AXES)]
        rounds = [[_first_load(browser, *visit) for visit in visits] for _ in range(_ROUNDS + 1)]
    theirs, *loads = (Load(*medians) for medians in np.median(rounds[1:], axis=0))
    for page, ours in zip(("a student's link", "`/`"), loads, strict=True):
        work = f"First load of {page} at 10 Mbit/s and 40 ms to a draggable line, against a one-line app"
        slower(work, ours.seconds_to_use, theirs.seconds_to_use)
        slower("The same, until Plotly has added the axes", ours.seconds_to_finish, theirs.seconds_to_finish)
        ratio = ours.megabytes / theirs.megabytes
        measured = f"{ratio:.2f}× ({ours.megabytes:.2f} MB against {theirs.megabytes:.2f} MB)"
        report("All its bytes", measured)


def _first_load(browser: Browser, url: str, usable: str, finished: str) -> Load:
    sizes: list[float] = []
    with browser.new_page(viewport=SCREEN) as page:
        network = page.context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sizes.append(len(data))))
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _WIFI)
        page.add_init_script(_WATCH % [usable, finished])
        page.goto(url, wait_until="commit")
        page.wait_for_selector(finished, state="attached", timeout=120_000)
        to_use, to_finish = page.evaluate("window.seconds")
        page.wait_for_load_state("networkidle")
    return Load(to_use, to_finish, sum(sizes) / 1e6)
