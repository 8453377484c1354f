"""What the residuals of a straight-line fit say about its assumptions."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from regression_core.arrays import Floats
from regression_core.inference import Estimate, estimate, leverage
from regression_core.lines import Line, centred_sums, dot
from regression_core.ols import Fit, fit_ols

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
class WeightedFit:
    line: Line
    slope: Estimate


def influence(fit: Fit, x: Floats) -> Influence | None:
    """None where the residuals have no spread to measure against."""
    if not fit.residual_sd:
        return None
    hat = leverage(fit, x)
    slack = np.where(hat == 1, np.nan, 1 - hat)
    standardised = fit.residuals / (fit.residual_sd * np.sqrt(slack))
    return Influence(hat, standardised, standardised**2 * hat / (fit.basis.size * slack))


def outlier_p(standardised: Floats) -> float | None:
    """The p-value of the largest studentised residual, with Bonferroni's allowance for picking it."""
    n, largest = len(standardised), float(np.nanmax(standardised**2))
    if n < 4:
        return None
    t = np.sqrt(largest * (n - 3) / (n - 2 - largest)) if largest < n - 2 else np.inf
    return min(1.0, 2 * n * float(special.stdtr(n - 3, -t)))


def normal_quantiles(standardised: Floats) -> tuple[Floats, Floats]:
    """The two axes of a Q-Q plot, at the plotting positions of R's `qqnorm`."""
    observed = np.sort(standardised[~np.isnan(standardised)])
    n = len(observed)
    offset = 3 / 8 if n <= 10 else 1 / 2
    return special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)), observed


def breusch_pagan(fit: Fit, x: Floats) -> ChiSquaredTest | None:
    """Koenker's form: n times the R² of the squared residuals on x."""
    if not fit.residual_sd:
        return None
    sums = centred_sums(x, (fit.residuals / fit.residual_sd) ** 2)
    equal_squares = sums.y_sd < 1e-12
    statistic = 0.0 if equal_squares else sums.n * sums.sxy * sums.slope / sums.tss
    return ChiSquaredTest(statistic, float(special.chdtrc(1, statistic)))


def bend(fit: Fit, x: Floats, y: Floats) -> float | None:
    """The p-value of an added x² term: small where the residuals follow a curve."""
    curve = fit_ols(x, y, degree=2)
    if curve.standard_errors is None or fit.ssr == 0:
        return None
    square = estimate(curve.coefficients[2], curve.standard_errors[2], curve.degrees_of_freedom)
    return square.p or 0.0


def spread_weights(fit: Fit, x: Floats) -> Floats:
    """1 / spread², with the spread read off a line through the sizes of the residuals."""
    sizes = np.abs(fit.residuals) / np.abs(fit.residuals).mean()
    return np.asarray(np.maximum(fit_ols(x, sizes).predict(x), _LEAST_SPREAD_SHARE) ** -2.0)


def fit_weighted(x: Floats, y: Floats, weights: Floats) -> WeightedFit:
    x_mean, y_mean = (float(np.average(values, weights=weights)) for values in (x, y))
    dx, dy = x - x_mean, y - y_mean
    sxx = dot(weights * dx, dx)
    slope = dot(weights * dx, dy) / sxx
    variance = dot(weights, (dy - slope * dx) ** 2) / (len(x) - 2)
    return WeightedFit(
        Line(y_mean - slope * x_mean, slope), estimate(slope, (variance / sxx) ** 0.5, len(x) - 2)
    )
