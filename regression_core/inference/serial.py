"""Residuals that follow their neighbours, as in a time series."""

from dataclasses import dataclass

import numpy as np
import scipy

from regression_core.arrays import Floats, Indices
from regression_core.fitting.fits import Fit, LineFit
from regression_core.fitting.lines import dot
from regression_core.inference.intervals import Estimate, estimates

_FEWEST_STEPS = 6
# Series that are stacked in one table step back in x where each begins.
_MOST_STEPS_BACK = 0.1
_ROUNDING_SHARE = 1e-20

Order = Indices | slice


@dataclass(frozen=True)
class SerialTest:
    """`correlation` is that of each residual with the next. A small `p` says that it is above 0.

    The series has `n` steps, one for each different x, and `ssr` is its sum of squares.
    """

    correlation: float
    durbin_watson: float
    p: float
    n: int
    ssr: float

    @property
    def effective_n(self) -> float:
        return float(effective_n(np.asarray(self.correlation), self.n))

    def estimates(self, fit: LineFit, level: float) -> list[Estimate]:
        """The intercept and the slope, with no standard errors where too few steps are independent."""
        factor = float(widening(np.asarray(self.effective_n), self.n))
        if np.isnan(factor):
            return estimates(fit, None, level)
        errors = factor * np.sqrt(self.ssr / (self.n - 2)) * np.hypot.reduce(fit.covariance_root(), axis=1)
        return [
            Estimate(float(value), float(error), self.effective_n - 2, level)
            for value, error in zip(fit.coefficients, errors, strict=True)
        ]


def order_of(x: Floats, sort: bool = False) -> Order | None:
    """The rows in order of x, if x rises or falls nearly throughout, or if `sort`."""
    steps = np.diff(x)
    back = min(np.count_nonzero(steps < 0), np.count_nonzero(steps > 0))
    if not back:
        return slice(None)
    return np.argsort(x, kind="stable") if sort or back <= _MOST_STEPS_BACK * len(steps) else None


def serial_test(fit: Fit, x: Floats, order: Order | None) -> SerialTest | None:
    """Durbin and Watson's test, by the beta distribution that has the statistic's exact mean and variance.

    Rows that share an x have no order of their own, and are often sorted by y, so their mean is one step.
    """
    if order is None:
        return None
    x, weights = x[order], np.ones(fit.n) if fit.weights is None else fit.weights[order]
    starts, roots, residuals = series_steps(x, fit.residuals[order], weights)
    n, df, ssr = len(starts), len(starts) - fit.basis.size, dot(residuals, residuals)
    if n < _FEWEST_STEPS or ssr <= _ROUNDING_SHARE * fit.ssr:
        return None
    jumps = np.diff(residuals)
    statistic = dot(jumps, jumps) / ssr
    # The statistic is eᵀAe / eᵀe with A = DᵀD, where D takes differences. Q spans the design.
    dq = np.diff(roots * fit.orthonormal_design(x[starts]).T, axis=1)
    qaq, aq = dq @ dq.T, np.diff(dq, axis=1, prepend=0, append=0)
    trace = 2 * (n - 1) - np.trace(qaq)
    trace_of_square = 2 * (3 * n - 4) - 2 * np.vdot(aq, aq) + np.vdot(qaq, qaq)
    mean = trace / df
    variance = 2 * (trace_of_square - trace * mean) / (df * (df + 2))
    size = mean * (4 - mean) / variance - 1
    p = float(scipy.special.betainc(size * mean / 4, size * (1 - mean / 4), statistic / 4))
    return SerialTest(dot(residuals[1:], residuals[:-1]) / ssr, statistic, p, n, ssr)


# The script that users take home prints the next three as they stand, so they use nothing but numpy.


def series_steps(x: Floats, residuals: Floats, weights: Floats) -> tuple[Indices, Floats, Floats]:
    """For rows in order of x, each different x: its first row, the root of its weight, and its residual."""
    starts = np.flatnonzero(np.diff(x, prepend=np.nan))
    # Scaled by these, the steps of independent noise are all of one size.
    roots = np.sqrt(np.add.reduceat(weights, starts))
    return starts, roots, np.add.reduceat(weights * residuals, starts) / roots


def effective_n(correlation: Floats, n: int) -> Floats:
    """How many independent rows n correlated ones are worth.

    Residuals understate the correlation of the noise, the more so in a short series, so it is raised first.
    """
    raised = np.clip(correlation + (2 + 5 * correlation) / n, 0, 1)
    return np.asarray(n * (1 - raised) / (1 + raised))


def widening(effective: Floats, n: int, too_few: int = 5) -> Floats:
    """The factor on a line's classical standard errors, or NaN where too few rows are independent."""
    return np.sqrt((n - 2) / np.where(effective > too_few, effective - 2, np.nan))
