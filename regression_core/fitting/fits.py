"""What a least-squares fit offers. Only a straight one has a `line`, and only a free line has an r."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import scipy
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, as_new_x
from regression_core.fitting.basis import Basis
from regression_core.fitting.lines import Line, Sums, r_squared
from regression_core.fitting.weights import Weights, standardised


class Model(Protocol):
    """What a chart or a table needs of any fit, straight or not."""

    @property
    def parameters(self) -> Mapping[str, float]: ...

    def predict(self, x: ArrayLike, /) -> Floats: ...


class LeastSquares(ABC):
    """What follows from the residuals of any fit, be it a polynomial or a formula."""

    ssr: float
    residuals: Floats
    known_sd: float | None

    @property
    @abstractmethod
    def degrees_of_freedom(self) -> int: ...

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.residuals)

    @property
    def residual_sd(self) -> float | None:
        """s = √(SSR / degrees of freedom), or None where no degree of freedom is left."""
        return math.sqrt(self.ssr / self.degrees_of_freedom) if self.degrees_of_freedom else None

    @property
    def noise_sd(self) -> float | None:
        """The scale of the standard errors: known, or else estimated from the residuals."""
        return self.known_sd or self.residual_sd

    @property
    def noise_degrees_of_freedom(self) -> float:
        """Those of Student's t in tests and intervals. With known uncertainties, t is normal."""
        return math.inf if self.known_sd else self.degrees_of_freedom

    @property
    def chi_squared(self) -> float | None:
        """Σ(e/σ)², where the uncertainties σ were given."""
        return self.ssr / self.known_sd**2 if self.known_sd else None

    @property
    def chi_squared_p(self) -> float | None:
        """The chance of a χ² at least this large, if the model and the uncertainties are right."""
        if self.chi_squared is None or self.degrees_of_freedom == 0:
            return None
        return float(scipy.special.chdtrc(self.degrees_of_freedom, self.chi_squared))


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit(LeastSquares):
    """A polynomial fitted by least squares, as `fit_ols` gives it.

    Attributes:
        coefficients: Those of the powers of x, lowest first.
        ssr: The sum of squared residuals. In a weighted fit, the weights have a mean of 1, so it keeps
            y's units; `chi_squared` has the weights 1/σ².
        tss: The sum of squares about the mean, or about 0 without an intercept. Both R² follow it.
        residuals: y − ŷ for each row.
        weights: Each row's weight, or None where all count alike.
        known_sd: The uncertainty of a row whose weight is 1, where the uncertainties were given.
        x_shifts: In York's fit, how far each row's likeliest x lies from its measured one. Its R² is that
            of the points moved there.
    """

    coefficients: Floats
    ssr: float
    tss: float
    residuals: Floats = field(repr=False)
    basis: Basis = field(repr=False)
    basis_coefficients: Floats = field(repr=False)
    r_inverse: Floats = field(repr=False)
    weights: Weights = field(default=None, repr=False)
    known_sd: float | None = field(default=None, repr=False)
    x_shifts: Floats | None = field(default=None, repr=False)

    @property
    def parameters(self) -> dict[str, float]:
        """The coefficients by name: b0 is the intercept, b1 belongs to x, b2 to x², and so on."""
        lowest = 0 if self.basis.intercept else 1
        return {f"b{power}": float(value) for power, value in enumerate(self.coefficients, lowest)}

    @property
    def comparable_residuals(self) -> Floats:
        """Each residual as large as it would be in a row whose weight is 1."""
        return standardised(self.residuals, self.weights)

    @property
    def degrees_of_freedom(self) -> int:
        """The number of rows less the number of coefficients."""
        return self.n - self.basis.size

    @property
    def r_squared(self) -> float | None:
        """1 − SSR/TSS, or None where y does not vary."""
        return r_squared(self.ssr, self.tss)

    @property
    def adjusted_r_squared(self) -> float | None:
        """R² with each sum divided by its degrees of freedom, or None where that is undefined."""
        if self.degrees_of_freedom == 0:
            return None
        return r_squared(self.ssr / self.degrees_of_freedom, self.tss / (self.n - self.basis.intercept))

    @property
    def standard_errors(self) -> Floats | None:
        """One for each coefficient, or None where there is no `noise_sd`."""
        if self.noise_sd is None:
            return None
        return np.asarray(self.noise_sd * np.hypot.reduce(self.covariance_root(), axis=1, initial=0))

    def covariance_root(self) -> Floats:
        """L with (XᵀWX)⁻¹ = LLᵀ, where X holds the plain powers of x."""
        return np.column_stack([self.basis.to_powers(column) for column in self.r_inverse.T])

    def orthonormal_design(self, x: Floats) -> Floats:
        return (self.r_inverse.T @ self.basis.design(x).T).T

    def predict(self, new_x: ArrayLike) -> Floats:
        """ŷ at each of `new_x`. Raises `DataError` unless they are numbers."""
        return self.basis.evaluate(self.basis_coefficients, as_new_x(new_x))


@dataclass(frozen=True, eq=False, kw_only=True)
class OriginFit(Fit):
    """A straight line through the origin."""

    @property
    def line(self) -> Line:
        return Line(0.0, float(self.coefficients[0]))


@dataclass(frozen=True, eq=False, kw_only=True)
class LineFit(Fit):
    """A straight line with an intercept."""

    sums: Sums = field(repr=False)

    @property
    def line(self) -> Line:
        """The intercept `alpha` and the slope `beta`."""
        return self.sums.best_line

    @property
    def correlation(self) -> float | None:
        """Pearson's r."""
        if self.tss == 0:
            return None
        r = self.sums.slope * self.sums.x_sd / self.sums.y_sd
        return math.copysign(1 if self.ssr == 0 else min(1, abs(r)), r)
