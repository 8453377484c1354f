"""Timing, and the rows of the printed table."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from regression_core.arrays import Floats

MILLION = 1_000_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """Median times, taken in turns so that each piece of work meets the same conditions."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def report(work: str, measured: str) -> None:
    print(f"| {work} | {measured} |", flush=True)


def faster(work: str, ours: float, theirs: float) -> None:
    report(work, f"{theirs / ours:.1f}× ({ours * 1000:,.0f} ms against {theirs * 1000:,.0f} ms)")


def slower(work: str, ours: float, theirs: float) -> None:
    report(work, f"{ours / theirs:.1f}× ({ours * 1000:,.0f} ms against {theirs * 1000:,.0f} ms)")


def points(n: int, seed: int = 0) -> tuple[Floats, Floats]:
    random = np.random.default_rng(seed)
    x = random.uniform(1, 11, n)
    return x, 20 + x + random.standard_normal(n)


def clean_csv(n: int, seed: int = 0) -> bytes:
    x, y = points(n, seed)
    return pd.DataFrame({"x": x, "y": y}).round(6).to_csv(index=False).encode()
