"""Correct digits on NIST's certified data sets, which REGRESSION_LAB_REFERENCE must hold."""

import json
import math
import os
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from benchmarks.measure import report
from regression_core import fit_ols

_CERTIFIED_DIGITS = 15


def run() -> None:
    if "REGRESSION_LAB_REFERENCE" not in os.environ:
        report("NIST", "not run: REGRESSION_LAB_REFERENCE is not set")
        return
    folder = Path(os.environ["REGRESSION_LAB_REFERENCE"]) / "nist"
    for name, certified in json.loads((folder / "certified.json").read_text()).items():
        data = pd.read_csv(folder / f"{name}.csv")
        fit = fit_ols(data.x, data.y, certified["degree"], certified["intercept"])
        digits = [_digits(getattr(fit, key), certified[key]) for key in ("coefficients", "standard_errors")]
        measured = f"{digits[0]:.1f} in the coefficients, {digits[1]:.1f} in their standard errors"
        report(f"{name}, degree {certified['degree']}", measured)


def _digits(values: Iterable[float], certified: Iterable[str]) -> float:
    pairs = zip(values, map(float, certified), strict=True)
    worst = max(abs(value - true) / (abs(true) or 1) for value, true in pairs)
    return -math.log10(max(worst, 10**-_CERTIFIED_DIGITS))
