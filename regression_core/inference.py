"""Standard errors, tests and intervals for a fit."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from regression_core.arrays import Floats
from regression_core.ols import Fit

# A point with this leverage fixes the line by itself, and 1 − leverage is only rounding error.
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float | None = None
    t: float | None = None
    p: float | None = None
    interval: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Bands:
    """Half-widths about the prediction: for the mean of y, and for one new observation."""

    mean: Floats
    observation: Floats


def t_critical(level: float, degrees_of_freedom: int) -> float:
    return float(special.stdtrit(degrees_of_freedom, (1 + level) / 2))


def leverage(fit: Fit, x: Floats) -> Floats:
    values = np.square(fit.orthonormal_design(x)).sum(axis=1)
    return np.where(values >= FULL_LEVERAGE, 1.0, values)


def hc3_errors(fit: Fit, x: Floats) -> Floats | None:
    """Standard errors that allow the spread to change; undefined where a point has leverage 1."""
    slack = 1 - leverage(fit, x)
    if not slack.all():
        return None
    pulls = fit.orthonormal_design(x) @ fit.covariance_root().T
    return np.asarray(np.linalg.norm(pulls * (fit.residuals / slack)[:, None], axis=0))


def estimates(fit: Fit, errors: Floats | None, level: float = 0.95) -> list[Estimate]:
    """Each coefficient with its test against 0 and its interval, from the given standard errors."""
    if errors is None:
        return [Estimate(float(value)) for value in fit.coefficients]
    return [
        estimate(float(value), float(error), fit.degrees_of_freedom, level)
        for value, error in zip(fit.coefficients, errors, strict=True)
    ]


def estimate(value: float, error: float, degrees_of_freedom: int, level: float = 0.95) -> Estimate:
    reach = t_critical(level, degrees_of_freedom) * error
    t = value / error if error > 0 else None
    p = None if t is None else 2 * float(special.stdtr(degrees_of_freedom, -abs(t)))
    return Estimate(value, error, t, p, (value - reach, value + reach))


def bands(fit: Fit, new_x: Floats, level: float = 0.95) -> Bands | None:
    if fit.residual_sd is None:
        return None
    reach = t_critical(level, fit.degrees_of_freedom) * fit.residual_sd
    distance = np.square(fit.orthonormal_design(new_x)).sum(axis=1)
    return Bands(reach * np.sqrt(distance), reach * np.sqrt(1 + distance))
