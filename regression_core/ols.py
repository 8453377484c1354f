"""Ordinary least squares."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regression_core import polynomial
from regression_core.arrays import EPSILON, Floats, as_pairs, require_count, require_line
from regression_core.basis import Basis
from regression_core.errors import DataError
from regression_core.lines import Line, centre, dot, sums_and_residuals

MOST_DEGREE = 10


@dataclass(frozen=True, eq=False)
class Fit:
    """A least-squares fit. Without an intercept, `tss` and both R² are uncentred."""

    coefficients: Floats
    ssr: float
    tss: float
    residuals: Floats = field(repr=False)
    basis: Basis = field(repr=False)
    weights: Floats = field(repr=False)
    r_inverse: Floats = field(repr=False)

    @property
    def n(self) -> int:
        return len(self.residuals)

    @property
    def degrees_of_freedom(self) -> int:
        return self.n - self.basis.size

    @property
    def line(self) -> Line:
        """A straight-line fit as α and β."""
        return Line(*map(float, self.coefficients))

    @property
    def r_squared(self) -> float | None:
        return max(0.0, 1 - self.ssr / self.tss) if self.tss > 0 else None

    @property
    def adjusted_r_squared(self) -> float | None:
        if self.tss == 0 or self.degrees_of_freedom == 0:
            return None
        return 1 - (self.ssr / self.degrees_of_freedom) / (self.tss / (self.n - self.basis.intercept))

    @property
    def correlation(self) -> float | None:
        """Pearson's r, for a straight-line fit."""
        return None if self.r_squared is None else math.copysign(self.r_squared**0.5, self.line.beta)

    @property
    def residual_sd(self) -> float | None:
        return math.sqrt(self.ssr / self.degrees_of_freedom) if self.degrees_of_freedom else None

    @property
    def standard_errors(self) -> Floats | None:
        if self.residual_sd is None:
            return None
        return np.asarray(self.residual_sd * np.hypot.reduce(self.covariance_root(), axis=1, initial=0))

    def covariance_root(self) -> Floats:
        """L with (XᵀX)⁻¹ = LLᵀ, where X holds the plain powers of x."""
        return np.column_stack([self.basis.to_powers(column) for column in self.r_inverse.T])

    def orthonormal_design(self, x: Floats) -> Floats:
        return self.basis.design(x) @ self.r_inverse

    def predict(self, new_x: ArrayLike) -> Floats:
        try:
            return self.basis.evaluate(self.weights, np.asarray(new_x, dtype=np.float64))
        except (TypeError, ValueError) as error:
            raise DataError("The x values to predict at must be numbers.") from error


def fit_ols(x: ArrayLike, y: ArrayLike, degree: int = 1, intercept: bool = True) -> Fit:
    """Fits a polynomial in x by least squares. Coefficients come lowest power first."""
    xs, ys = as_pairs(x, y)
    require_count(degree, "The degree", 1, MOST_DEGREE)
    if degree == 1 and intercept:
        return _fit_line(xs, ys)
    most = highest_degree(xs, intercept)
    if degree > most:
        raise DataError(
            f"Degree {degree} needs {degree + intercept} different x values"
            f"{'' if intercept else ' other than 0'}, and there are {most + intercept}."
        )
    try:
        return _fit_curve(xs, ys, Basis.covering(xs, int(degree), bool(intercept)))
    except OverflowError as error:
        raise DataError("The coefficients are too large to hold. Change the unit of x.") from error


def highest_degree(x: Floats, intercept: bool = True) -> int:
    """The highest degree that these x values determine, up to `MOST_DEGREE`."""
    usable = x if intercept else x[x != 0]
    distinct = len(pd.unique(usable[:1000]))
    if distinct <= MOST_DEGREE:
        distinct = len(pd.unique(usable))
    return min(MOST_DEGREE, distinct - intercept)


def _fit_line(x: Floats, y: Floats) -> Fit:
    require_line(x)
    sums, residuals = sums_and_residuals(x, y)
    # x and y typed as decimals are rounded, and a perfect line inherits that rounding.
    x_rounding = min(abs(sums.slope * sums.x_mean), 1e6 * sums.y_sd)
    ssr = _settle(residuals, sums.least_ssr, abs(sums.y_mean) + sums.y_sd + x_rounding, size=2)
    return Fit(
        coefficients=np.array([sums.best_line.alpha, sums.slope]),
        ssr=ssr,
        tss=sums.tss,
        residuals=residuals,
        basis=Basis(sums.x_mean, scale=1.0, size=2, intercept=True),
        weights=np.array([sums.y_mean, sums.slope]),
        r_inverse=np.diag([sums.n**-0.5, sums.sxx**-0.5]),
    )


def _fit_curve(x: Floats, y: Floats, basis: Basis) -> Fit:
    exact_weights, r_inverse, residuals = polynomial.solve(basis, x, y)
    deviations = centre(y)[1] if basis.intercept else y
    return Fit(
        coefficients=basis.to_powers(exact_weights),
        ssr=_settle(residuals, dot(residuals, residuals), math.sqrt(dot(y, y) / len(y)), basis.size),
        tss=dot(deviations, deviations),
        residuals=residuals,
        basis=basis,
        weights=np.array(exact_weights, dtype=np.float64),
        r_inverse=r_inverse,
    )


def _settle(residuals: Floats, ssr: float, magnitude: float, size: int) -> float:
    """The SSR, with residuals that are only rounding error set to 0 in place."""
    if len(residuals) > size and ssr > len(residuals) * (2 * EPSILON * magnitude) ** 2:
        return ssr
    residuals[:] = 0
    return 0.0
