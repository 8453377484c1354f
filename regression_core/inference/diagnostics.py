"""What the residuals of a straight-line fit say about its assumptions.

In a weighted fit they are first put on one scale, as if every row had the same weight.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from regression_core.arrays import Floats
from regression_core.errors import DataError
from regression_core.fitting.fits import Fit, LineFit
from regression_core.fitting.lines import centred_sums
from regression_core.fitting.ols import fit_ols, fit_with_weights
from regression_core.inference.intervals import estimates, hc3_errors, leverage

# Keeps one point from taking all the weight where the fitted spread falls towards 0.
_LEAST_SPREAD_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Influence:
    """Per point. Where leverage is 1, the last two are undefined and hold NaN."""

    leverage: Floats
    standardised: Floats
    cooks_distance: Floats


@dataclass(frozen=True)
class ChiSquaredTest:
    statistic: float
    p: float


@dataclass(frozen=True)
class BendTest:
    """`p` uses HC3 errors, and `usual_p` classical ones. `share` is the part of the SSR that x² removes."""

    p: float
    usual_p: float | None
    share: float
    curve: Fit


def influence(fit: Fit, x: Floats) -> Influence | None:
    """None where the residuals have no spread to measure against."""
    if not fit.residual_sd:
        return None
    hat = leverage(fit, x)
    slack = np.where(hat == 1, np.nan, 1 - hat)
    standardised = fit.comparable_residuals / (fit.residual_sd * np.sqrt(slack))
    return Influence(hat, standardised, standardised**2 * hat / (fit.basis.size * slack))


def outlier_p(standardised: Floats) -> float | None:
    """The p-value of the largest studentised residual, with Bonferroni's allowance for picking it."""
    n, largest = len(standardised), float(np.nanmax(standardised**2))
    if n < 4:
        return None
    t = np.sqrt(largest * (n - 3) / (n - 2 - largest)) if largest < n - 2 else np.inf
    return min(1.0, 2 * n * float(scipy.special.stdtr(n - 3, -t)))


def breusch_pagan(fit: Fit, x: Floats) -> ChiSquaredTest | None:
    """Koenker's form: n times the R² of the squared residuals on x."""
    if not fit.residual_sd or fit.degrees_of_freedom < 2:
        return None
    sums = centred_sums(x, (fit.comparable_residuals / fit.residual_sd) ** 2)
    equal_squares = sums.y_sd < 1e-12
    statistic = 0.0 if equal_squares else sums.n * sums.sxy * sums.slope / sums.tss
    return ChiSquaredTest(statistic, float(scipy.special.chdtrc(1, statistic)))


def bend_test(fit: LineFit, x: Floats, y: Floats) -> BendTest | None:
    """The test of an added x² term. With classical errors, a changing spread would pass for a bend."""
    if fit.ssr == 0 or fit.degrees_of_freedom < 2:
        return None
    try:
        # Standardised, so that the coefficient of x² cannot overflow.
        z = (x - fit.sums.x_mean) / fit.sums.x_sd
        curve = fit_with_weights(z, y, fit.weights, degree=2)
    except DataError:
        return None
    if curve.ssr == 0:
        return BendTest(0.0, 0.0, 1.0, curve)
    p = estimates(curve, hc3_errors(curve, z))[2].p
    usual_p = estimates(curve, curve.standard_errors)[2].p
    return None if p is None else BendTest(p, usual_p, 1 - curve.ssr / fit.ssr, curve)


def relative_spread(fit: Fit, x: Floats) -> Floats:
    """The spread at each x over its mean, read off a line through the sizes of the residuals."""
    sizes = np.abs(fit.comparable_residuals)
    return np.maximum(fit_ols(x, sizes / sizes.mean()).predict(x), _LEAST_SPREAD_SHARE)
