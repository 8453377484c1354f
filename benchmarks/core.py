"""The core against the usual ways of doing the same work."""

import functools
import tracemalloc
from collections.abc import Callable

import numpy as np
import statsmodels.api as sm
from scipy import stats

from benchmarks.measure import MILLION, clean_csv, faster, points, report, seconds, side_by_side, slower
from regression_core import error_surface, fit_lad, fit_ols, read_table, shuffle_test, simulate_fits

ALPHAS, BETAS = np.linspace(10, 30, 101), np.linspace(0, 2, 101)


def run() -> None:
    x, y = points(MILLION)
    design = sm.add_constant(x)
    times = side_by_side(
        lambda: fit_ols(x, y).standard_errors, lambda: sm.OLS(y, design).fit().bse, repeats=15
    )
    faster("`fit_ols` with standard errors, 1,000,000 rows, against statsmodels", times[0], times[1])
    times = side_by_side(lambda: fit_lad(x, y), lambda: sm.QuantReg(y, design).fit(), repeats=3)
    faster("Exact `fit_lad`, 1,000,000 rows, against `QuantReg`", times[0], times[1])
    ours = side_by_side(lambda: error_surface(x, y, ALPHAS, BETAS, "absolute"), repeats=3)[0]
    theirs = seconds(lambda: [[np.abs(y - a - b * x).sum() for a in ALPHAS] for b in BETAS])
    faster("101×101 absolute-error surface, 1,000,000 rows, against numpy cell by cell", ours, theirs)
    _sampling()
    _shuffling()
    _growth()


def _sampling() -> None:
    x, random = points(100)[0], np.random.default_rng(0)
    design = sm.add_constant(x)

    def loop() -> None:
        for _ in range(10_000):
            fit = sm.OLS(1 + 2 * x + random.standard_normal(100), design).fit()
            fit.conf_int()
            fit.get_robustcov_results("HC3").conf_int()

    ours = side_by_side(lambda: simulate_fits(x, 1, 2, 1, 10_000).coverage)[0]
    faster("`simulate_fits`, 10,000 samples of 100, against a statsmodels loop", ours, seconds(loop))


def _shuffling() -> None:
    x, y = points(100)
    pull = (x - x.mean()) / (len(x) * x.var())
    times = side_by_side(
        lambda: shuffle_test(x, y).p,
        lambda: stats.permutation_test(
            (y,), lambda dealt, axis: dealt @ pull, permutation_type="pairings", n_resamples=10_000
        ),
    )
    faster("`shuffle_test`, 10,000 shuffles of 100, against scipy’s `permutation_test`", times[0], times[1])


def _growth() -> None:
    def lesson(content: bytes) -> None:
        data = read_table(content).select(0, 1)
        fit_ols(data.x, data.y)
        fit_lad(data.x, data.y)
        fit_ols(data.x, data.y, 10)
        error_surface(data.x, data.y, ALPHAS, BETAS, "absolute")

    works = [functools.partial(lesson, clean_csv(n)) for n in (MILLION, MILLION // 10)]
    times, peaks = side_by_side(*works, repeats=3), [_peak_bytes(work) for work in works]
    slower(
        "Time to read and fit (OLS, LAD, degree 10, surface): 1,000,000 rows against 100,000",
        times[0],
        times[1],
    )
    growth = peaks[0] / peaks[1]
    measured = f"{growth:.1f}× ({peaks[0] / 2**20:.0f} MB against {peaks[1] / 2**20:.0f} MB)"
    report("Peak memory of the same, by `tracemalloc`", measured)


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
