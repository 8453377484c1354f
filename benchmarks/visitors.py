"""A hundred visitors at a human pace, each on a small upload of their own, against one visitor alone."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks import harness
from benchmarks.client import Visitor, visiting
from benchmarks.measure import clean_csv, slower

VISITORS, ROWS, LONE_VISITS = 100, 50, 20
_ARRIVAL_SECONDS = 30
_PAUSE_SECONDS = (4, 12)
_LONE_PAUSE_SECONDS = (0.05, 0.1)


def run() -> None:
    with harness.lab() as server:
        # The first visit loads the libraries.
        alone = [_visit(server.url, seed, 0, _LONE_PAUSE_SECONDS) for seed in range(LONE_VISITS + 1)][1:]
        with ThreadPoolExecutor(VISITORS) as pool:
            seeds = range(1_000, 1_000 + VISITORS)
            crowd = list(
                pool.map(lambda seed: _visit(server.url, seed, _ARRIVAL_SECONDS, _PAUSE_SECONDS), seeds)
            )
    for action in alone[0]:
        ours, lone = (float(np.percentile([visit[action] for visit in many], 95)) for many in (crowd, alone))
        slower(f"{action}: 95th percentile of {VISITORS} visitors against one", ours, lone)


def _visit(url: str, seed: int, arrives_within: float, pauses: tuple[float, float]) -> dict[str, float]:
    """The seconds that each action took."""
    chance, content = random.Random(seed), clean_csv(ROWS, seed)
    time.sleep(chance.uniform(0, arrives_within))
    with visiting(url, "/data") as visitor:
        times = {"Opening Data": visitor.first_reply}
        for name, action in _actions(visitor, content).items():
            time.sleep(chance.uniform(*pauses))
            times[name] = action()
    return times


def _actions(visitor: Visitor, content: bytes) -> dict[str, Callable[[], float]]:
    return {
        "Uploading": lambda: visitor.upload("mine.csv", content),
        "Opening Fit by hand": lambda: visitor.go_to(""),
        "Letting go of the line": lambda: visitor.drag(20, 1),
        "Showing least squares": lambda: visitor.switch_on("Show least squares"),
        "Opening Error surfaces": lambda: visitor.go_to("surfaces"),
        "Opening Solution": lambda: visitor.go_to("solution"),
        "Opening Residuals": lambda: visitor.go_to("residuals"),
        "Opening Sampling": lambda: visitor.go_to("sampling"),
        "10,000 draws": lambda: visitor.press("Up to 10,000"),
    }
