"""Many visitors to a server on loopback: a class opening one page, and one large link opened again."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from benchmarks import harness
from benchmarks.client import visiting
from benchmarks.measure import MILLION, report, slower
from benchmarks.reruns import query_for

STUDENTS, REOPENINGS = 40, 10
_SWEEP_WAIT_SECONDS = 22


def run() -> None:
    with harness.lab() as server:
        for example in ("ice-cream", "co2"):
            _class_opens(server.url, f"/surfaces?v=2&data={example}")
        _reopen(server)


def _class_opens(url: str, view: str) -> None:
    def reply(delay: float) -> float:
        time.sleep(delay)
        with visiting(url, view) as visitor:
            return visitor.first_reply

    alone = statistics.median([reply(0.1) for _ in range(10)][1:])
    with ThreadPoolExecutor(STUDENTS) as pool:
        rounds = [list(pool.map(reply, np.linspace(0, 1, STUDENTS))) for _ in range(3)]
    work = f"{STUDENTS} students opening `{view}` in one second: 95th percentile against one"
    slower(work, float(np.percentile(rounds, 95)), alone)


def _reopen(server: harness.Server) -> None:
    process = psutil.Process(server.process.pid)
    before, peak = process.memory_info().rss, 0
    for _ in range(REOPENINGS):
        with visiting(server.url, f"/?{query_for(MILLION)}&answer=1"):
            peak = max(peak, process.memory_info().rss - before)
        time.sleep(1)
    time.sleep(_SWEEP_WAIT_SECONDS)
    left = max(0, process.memory_info().rss - before)
    report(
        f"Memory added by {REOPENINGS} reopenings of a million-row link, a second apart",
        f"{peak / 2**20:.0f} MB at most, and {left / 2**20:.0f} MB {_SWEEP_WAIT_SECONDS} s later",
    )
