"""Standard errors, tests and intervals for a fit."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import scipy

from regression_core.arrays import Floats
from regression_core.errors import DataError
from regression_core.fitting.fits import Fit
from regression_core.fitting.weights import weighted

Alternative = Literal["two-sided", "less", "greater"]
Interval = tuple[float, float]

# A point with this leverage fixes the line by itself, and 1 − leverage is only rounding error.
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True)
class TTest:
    t: float
    p: float


@dataclass(frozen=True)
class Estimate:
    """A coefficient. Without a standard error it has no interval, and with one of 0 it has no test."""

    value: float
    standard_error: float | None = None
    degrees_of_freedom: float = 0
    level: float = 0.95

    @property
    def half_width(self) -> float | None:
        if self.standard_error is None:
            return None
        return t_critical(self.level, self.degrees_of_freedom) * self.standard_error

    @property
    def interval(self) -> Interval | None:
        reach = self.half_width
        return None if reach is None else (self.value - reach, self.value + reach)

    def test(self, against: float = 0.0, alternative: Alternative = "two-sided") -> TTest | None:
        if not self.standard_error:
            return None
        t = (self.value - against) / self.standard_error
        below, above = (float(scipy.special.stdtr(self.degrees_of_freedom, side)) for side in (t, -t))
        return TTest(t, p_of_tails(below, above, alternative))

    @property
    def t(self) -> float | None:
        return test.t if (test := self.test()) else None

    @property
    def p(self) -> float | None:
        return test.p if (test := self.test()) else None


@dataclass(frozen=True)
class Source:
    """A row of the analysis of variance."""

    sum_of_squares: float
    degrees_of_freedom: int

    @property
    def mean_square(self) -> float | None:
        return self.sum_of_squares / self.degrees_of_freedom if self.degrees_of_freedom else None


@dataclass(frozen=True)
class Anova:
    regression: Source
    residual: Source
    total: Source

    @property
    def f(self) -> float | None:
        explained, left = self.regression.mean_square, self.residual.mean_square
        return explained / left if left and explained is not None else None

    @property
    def p(self) -> float | None:
        if self.f is None:
            return None
        return float(
            scipy.special.fdtrc(self.regression.degrees_of_freedom, self.residual.degrees_of_freedom, self.f)
        )


@dataclass(frozen=True, eq=False)
class Bands:
    """Half-widths about the prediction: for the mean of y, and for one new observation."""

    mean: Floats
    observation: Floats


def require_alternative(alternative: str) -> None:
    if alternative not in get_args(Alternative):
        raise DataError(f'alternative must be "two-sided", "less" or "greater", not {alternative!r}.')


def p_of_tails(below: float, above: float, alternative: Alternative) -> float:
    """A two-sided p is twice the smaller tail."""
    return {"less": below, "greater": above, "two-sided": min(1.0, 2 * min(below, above))}[alternative]


def t_critical(level: float, degrees_of_freedom: float) -> float:
    return float(scipy.special.stdtrit(degrees_of_freedom, (1 + level) / 2))


def leverage(fit: Fit, x: Floats) -> Floats:
    """Of each of the fit's own rows."""
    values = weighted(_squared_distance(fit, x), fit.weights)
    return np.where(values >= FULL_LEVERAGE, 1.0, values)


def hc3_errors(fit: Fit, x: Floats) -> Floats | None:
    """The standard errors if the spread may change. Undefined at a leverage of 1."""
    slack = 1 - leverage(fit, x)
    if not slack.all():
        return None
    pulls = fit.covariance_root() @ fit.orthonormal_design(x).T
    pulls *= weighted(fit.residuals, fit.weights) / slack
    return np.asarray(np.linalg.norm(pulls, axis=1))


def estimates(fit: Fit, errors: Floats | None, level: float = 0.95) -> list[Estimate]:
    """Each coefficient with the given standard error."""
    if errors is None:
        return [Estimate(float(value), level=level) for value in fit.coefficients]
    return [
        Estimate(float(value), float(error), fit.noise_degrees_of_freedom, level)
        for value, error in zip(fit.coefficients, errors, strict=True)
    ]


def anova(fit: Fit) -> Anova:
    terms = fit.basis.size - fit.basis.intercept
    # The first orthonormal column is the constant. Adding up the rest avoids cancelling in TSS − SSR.
    parts = np.linalg.solve(fit.r_inverse, fit.basis_coefficients)[-terms:]
    return Anova(
        Source(math.fsum(parts**2), terms),
        Source(fit.ssr, fit.degrees_of_freedom),
        Source(fit.tss, fit.degrees_of_freedom + terms),
    )


def bands(fit: Fit, new_x: Floats, level: float = 0.95) -> Bands | None:
    """In a weighted fit, the new observation is one of average weight."""
    if fit.noise_sd is None:
        return None
    reach = t_critical(level, fit.noise_degrees_of_freedom) * fit.noise_sd
    distance = _squared_distance(fit, new_x)
    return Bands(reach * np.sqrt(distance), reach * np.sqrt(1 + distance))


def _squared_distance(fit: Fit, x: Floats) -> Floats:
    design = fit.orthonormal_design(x)
    return np.asarray(np.einsum("ij,ij->i", design, design))
