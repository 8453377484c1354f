"""Whether residuals look normal, and how they differ where they do not."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from regression_core.arrays import Floats

Departure = Literal["outlier", "right skew", "left skew", "heavy tails", "light tails", "other"]

_FEWEST_ROWS = 5
# Above this, scipy does not vouch for Shapiro and Wilk's p-value.
_MOST_ROWS_SHAPIRO = 5_000
# The L-kurtosis of a normal distribution, and √n times the standard errors of L-skewness and L-kurtosis.
_NORMAL_L_KURTOSIS = 0.1226
_SKEW_ERROR, _TAILS_ERROR = 0.432, 0.297
_SLIGHT = 0.08


@dataclass(frozen=True)
class NormalityTest:
    """`departure` is the largest one, and means something only where `p` is small."""

    name: str
    p: float
    departure: Departure
    is_slight: bool


def normal_quantiles(standardised: Floats) -> tuple[Floats, Floats]:
    """The two axes of a Q-Q plot, at the plotting positions of R's `qqnorm`."""
    observed = np.sort(standardised[~np.isnan(standardised)])
    n = len(observed)
    offset = 3 / 8 if n <= 10 else 1 / 2
    return scipy.special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)), observed


def normality_test(standardised: Floats, has_outlier: bool) -> NormalityTest | None:
    values = np.sort(standardised[~np.isnan(standardised)])
    if len(values) < _FEWEST_ROWS or np.ptp(values) < 1e-9:
        return None
    name, p = _test(values)
    if has_outlier:
        rest = values[1:] if -values[0] > values[-1] else values[:-1]
        if np.ptp(rest) < 1e-9 or _test(rest)[1] >= 0.05:
            return NormalityTest(name, p, "outlier", is_slight=False)
    # L-moments, because one far point in a heavy tail passes for skew in the ordinary moments.
    spread, third, fourth = _l_moments(values)
    skew, tails = third / spread / _SKEW_ERROR, (fourth / spread - _NORMAL_L_KURTOSIS) / _TAILS_ERROR
    size = max(abs(skew), abs(tails))
    departure: Departure
    if size * len(values) ** 0.5 < 1.5:
        departure = "other"
    elif abs(skew) > abs(tails):
        departure = "right skew" if skew > 0 else "left skew"
    else:
        departure = "heavy tails" if tails > 0 else "light tails"
    return NormalityTest(name, p, departure, is_slight=size < _SLIGHT and not has_outlier)


def _test(values: Floats) -> tuple[str, float]:
    if len(values) <= _MOST_ROWS_SHAPIRO:
        return "Shapiro-Wilk", float(scipy.stats.shapiro(values).pvalue)
    return "D’Agostino-Pearson", float(scipy.stats.normaltest(values).pvalue)


def _l_moments(ordered: Floats) -> Floats:
    """The second to the fourth."""
    return np.asarray(scipy.stats.lmoment(ordered, [2, 3, 4], sorted=True, standardize=False))
