"""`fit_curve` beside scipy's `curve_fit`: its speed, and how many of NIST's nonlinear minima it reaches."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import curve_fit

from benchmarks.measure import MILLION, report, side_by_side, slower
from regression_core import DataError, fit_curve
from regression_core.arrays import Floats
from regression_core.fitting.curves.models import MODELS
from regression_core.formulas.parsing import parse_curve
from regression_core.formulas.tree import evaluate

# Each model as a user of scipy would write it, and its true parameters.
_CURVES: dict[str, tuple[Callable[..., Floats], list[float]]] = {
    "exponential": (lambda x, a, b: a * np.exp(b * x), [5, -0.3]),
    "exponential with offset": (lambda x, a, b, c: a * np.exp(b * x) + c, [5, -0.3, 1]),
    "power": (lambda x, a, b: a * x**b, [2, 0.6]),
    "logarithm": (lambda x, a, b: a + b * np.log(x), [1, 2]),
    "saturation": (lambda x, v, k: v * x / (k + x), [5, 2]),
    "logistic": (lambda x, top, k, m: top / (1 + np.exp(-k * (x - m))), [5, 1.2, 6]),
    "sine": (lambda x, a, t, phase, c: a * np.sin(2 * np.pi * x / t + phase) + c, [2, 4, 0.5, 1]),
    "peak": (lambda x, a, m, s, c: a * np.exp(-((x - m) ** 2) / (2 * s**2)) + c, [4, 6, 0.8, 1]),
}


def run() -> None:
    _speed()
    if "REGRESSION_LAB_REFERENCE" in os.environ:
        _nist(Path(os.environ["REGRESSION_LAB_REFERENCE"]) / "nist-nonlinear")
    else:
        report("NIST", "not run: REGRESSION_LAB_REFERENCE is not set")


def _speed() -> None:
    random, slowest = np.random.default_rng(0), 0.0
    x = random.uniform(1, 11, MILLION)
    for name, (curve, truth) in _CURVES.items():
        y, formula = curve(x, *truth) + random.normal(0, 0.2, MILLION), MODELS[name].formula(x)
        ours, theirs, small = side_by_side(
            partial(fit_curve, x, y, formula),
            partial(curve_fit, curve, x, y, 1.05 * np.array(truth)),
            partial(fit_curve, x[:100], y[:100], formula),
            repeats=3,
        )
        slower(f"{name}, 1,000,000 rows, against `curve_fit` from 5% off", ours, theirs)
        slowest = max(slowest, small)
    report("The slowest named model on 100 rows", f"{slowest * 1000:.0f} ms")


def _nist(folder: Path) -> None:
    sets = json.loads((folder / "certified.json").read_text())
    for label, is_started in (("no start", False), ("the far start", True)):
        reached: Counter[str] = Counter()
        for name, certified in sets.items():
            x, y = pd.read_csv(folder / f"{name}.csv").to_numpy(float).T
            start = certified["starts"][0] if is_started else dict.fromkeys(certified["parameters"], 1.0)
            # Lanczos1's certified SSR is below what float64 can tell.
            enough = certified["ssr"] * (1 + 1e-6) + 1e-24
            reached["ours"] += _our_ssr(x, y, certified["formula"], start if is_started else None) <= enough
            reached["theirs"] += _their_ssr(x, y, certified["formula"], start) <= enough
        measured = f"{reached['ours']} of {len(sets)}, against `curve_fit`'s {reached['theirs']}"
        report(f"NIST's minima, from {label}", measured)


def _our_ssr(x: Floats, y: Floats, formula: str, start: dict[str, float] | None) -> float:
    try:
        return fit_curve(x, y, formula, start).ssr
    except DataError:
        return np.inf


def _their_ssr(x: Floats, y: Floats, formula: str, start: dict[str, float]) -> float:
    tree = parse_curve(formula)

    def curve(at: Floats, *values: float) -> Floats:
        return evaluate(tree, {"x": at, **dict(zip(start, values, strict=True))})

    with warnings.catch_warnings(action="ignore"):
        try:
            return float(np.sum((y - curve(x, *curve_fit(curve, x, y, list(start.values()))[0])) ** 2))
        except RuntimeError:
            return np.inf
