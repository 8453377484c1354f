"""Straight lines, and the centred sums that score any of them without a pass over the data."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats


@dataclass(frozen=True)
class Line:
    alpha: float
    beta: float

    def at(self, x: float) -> float:
        return self.alpha + self.beta * x

    def predict(self, x: ArrayLike) -> Floats:
        return self.alpha + self.beta * np.asarray(x, dtype=np.float64)

    def residuals(self, x: Floats, y: Floats) -> Floats:
        return y - self.predict(x)

    def absolute_error(self, x: Floats, y: Floats) -> float:
        return float(np.abs(self.residuals(x, y)).sum())


@dataclass(frozen=True)
class Sums:
    """Means and centred sums. With constant x, `slope` is 0: every slope then fits equally well."""

    n: int
    x_mean: float
    y_mean: float
    sxx: float
    sxy: float
    tss: float
    slope: float
    least_ssr: float

    @property
    def x_sd(self) -> float:
        return float(np.sqrt(self.sxx / self.n))

    @property
    def y_sd(self) -> float:
        return float(np.sqrt(self.tss / self.n))

    @property
    def best_line(self) -> Line:
        return Line(self.y_mean - self.slope * self.x_mean, self.slope)

    def standardised(self) -> "Sums":
        """The sums that x would give with mean 0 and standard deviation 1."""
        return replace(self, x_mean=0.0, sxx=self.n, sxy=self.sxy / self.x_sd, slope=self.slope * self.x_sd)

    def ssr(self, line: Line) -> float:
        return float(self.ssr_at(np.asarray(line.alpha), np.asarray(line.beta)))

    def ssr_at(self, alphas: Floats, betas: Floats) -> Floats:
        lift = alphas + betas * self.x_mean - self.y_mean
        return self.least_ssr + self.n * lift**2 + self.sxx * (betas - self.slope) ** 2

    def r_squared(self, line: Line) -> float | None:
        return 1 - self.ssr(line) / self.tss if self.tss > 0 else None

    def balance(self, line: Line) -> tuple[float, float]:
        """Σe and Σ(x − x̄)e, the two sums that least squares makes zero."""
        return self.n * (self.y_mean - line.at(self.x_mean)), self.sxy - line.beta * self.sxx


def centre(values: Floats) -> tuple[float, Floats]:
    """The mean and the deviations from it.

    The second pass removes the first mean's rounding error, which matters for values far from 0
    and makes the deviations of a constant column exactly 0.
    """
    rough = values.mean()
    deviations = values - rough
    remainder = deviations.mean()
    deviations -= remainder
    return float(rough + remainder), deviations


def sums_and_residuals(x: Floats, y: Floats) -> tuple[Sums, Floats]:
    x_mean, dx = centre(x)
    y_mean, dy = centre(y)
    sxx, sxy, tss = dot(dx, dx), dot(dx, dy), dot(dy, dy)
    slope = sxy / sxx if sxx > 0 else 0.0
    dx *= slope
    dy -= dx
    return Sums(len(x), x_mean, y_mean, sxx, sxy, tss, slope, dot(dy, dy)), dy


def centred_sums(x: Floats, y: Floats) -> Sums:
    return sums_and_residuals(x, y)[0]


def dot(a: Floats, b: Floats) -> float:
    # Pairwise summation: more accurate than BLAS, and the same on every machine.
    return float((a * b).sum())
