"""Lines for error bars on x as well as y: York's, and the steepest and shallowest through them all."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from regression_core.arrays import EPSILON, Floats, as_pairs, as_per_row, require_line
from regression_core.errors import DataError
from regression_core.fitting.lines import Line, centre
from regression_core.fitting.weights import as_sigmas

_DIRECTIONS = 180
_ROWS_SCANNED = 2_000


@dataclass(frozen=True)
class ExtremeLines:
    """The lines of least and greatest slope. Where both fall, the `steepest` is the one that falls faster."""

    shallowest: Line
    steepest: Line

    @property
    def slope_uncertainty(self) -> float:
        return abs(self.steepest.beta - self.shallowest.beta) / 2


def as_error_bars(of_x: ArrayLike | None, of_y: ArrayLike | None, n: int) -> tuple[Floats, Floats]:
    """The uncertainties of x and y in each of n rows. Those of x may be 0 if y has some."""
    if of_x is None and of_y is None:
        raise DataError("Give the uncertainties of y, of x, or of both.")
    x_sd = as_per_row(0.0 if of_x is None else of_x, "x_uncertainties", n)
    is_wrong = x_sd <= 0 if of_y is None else x_sd < 0
    if is_wrong.any():
        first, least = int(is_wrong.argmax()), "above 0" if of_y is None else "0 or more"
        raise DataError(f"Value {first + 1} of x_uncertainties is {x_sd[first]:g}. Each must be {least}.")
    return x_sd, np.zeros(n) if of_y is None else as_sigmas(of_y, n)


def residual_sigmas(slope: float, x_sd: Floats | None, y_sd: Floats | None) -> Floats | None:
    """Each residual's σ about a line of this slope, which takes in x's bar. None without any bars."""
    if x_sd is None:
        return y_sd
    return np.hypot(0.0 if y_sd is None else y_sd, slope * x_sd)


def chi_squared_surface(
    x: Floats, y: Floats, x_sd: Floats, y_sd: Floats | None, alphas: Floats, betas: Floats
) -> Floats:
    """York's χ² of every line, with a row for each slope. It is infinite for a flat one if y has no bars."""
    rows = []
    for beta in betas:
        sigmas = residual_sigmas(beta, x_sd, y_sd)
        assert sigmas is not None
        if not sigmas.all():
            rows.append(np.full(len(alphas), np.inf))
            continue
        weights = sigmas**-2
        best, misses = centre(y - beta * x, weights)
        rows.append(weights @ misses**2 + weights.sum() * (alphas - best) ** 2)
    return np.array(rows)


def york(
    x: Floats, y: Floats, x_sd: Floats, y_sd: Floats, intercept: bool = True
) -> tuple[float, Floats, Floats]:
    """The slope of least χ², how far each x lies from its likeliest value, and each residual's σ.

    York's own iteration can cycle or stop in a false minimum, so this scans every direction first.
    """
    dx, dy = (centre(x)[1], centre(y)[1]) if intercept else (x, y)
    unit = float(_root_mean_square(dy) or y_sd.mean()) / _root_mean_square(dx)
    if unit == 0:
        raise DataError("No line is defined: y is constant, so the error bars of x say nothing about it.")
    scaled = (dx * unit, dy, (x_sd * unit) ** 2, y_sd**2)
    angle = _best_angle(scaled, intercept)
    if abs(math.cos(angle)) < 1e-9:
        raise DataError("No line is defined: with these error bars on x, the best line is vertical.")
    slope = unit * math.tan(angle)
    variances = y_sd**2 + (slope * x_sd) ** 2
    residuals = dy - slope * dx
    if intercept:
        residuals = centre(residuals, variances.min() / variances)[1]
    return slope, slope * x_sd**2 / variances * residuals, np.sqrt(variances)


def _root_mean_square(values: Floats) -> float:
    return math.sqrt(np.mean(values**2))


def _best_angle(points: tuple[Floats, ...], intercept: bool) -> float:
    step = math.pi / _DIRECTIONS
    angles = (np.arange(_DIRECTIONS) + 0.5) * step - math.pi / 2
    count = len(points[0])
    rows = np.random.default_rng(0).choice(count, min(count, _ROWS_SCANNED), replace=False)
    sample = [column[rows] for column in points]
    near = float(min(angles, key=lambda angle: _chi_squared(angle, intercept, *sample)[0]))

    def turn(angle: float) -> float:
        return _chi_squared(angle, intercept, *points)[1]

    downhill = -step if turn(near) > 0 else step
    for _ in range(_DIRECTIONS):
        if turn(near + downhill) * downhill >= 0:
            return float(scipy.optimize.brentq(turn, near, near + downhill, xtol=1e-16, disp=False))
        near += downhill
    raise DataError("No line is defined: with these error bars, every direction fits equally well.")


def _chi_squared(
    angle: float, intercept: bool, x: Floats, y: Floats, x_var: Floats, y_var: Floats
) -> tuple[float, float]:
    """χ² of the best line in this direction, and its derivative by the angle."""
    sin, cos = math.sin(angle), math.cos(angle)
    weights = 1 / (cos**2 * y_var + sin**2 * x_var)
    across = cos * y - sin * x
    if intercept:
        across -= across @ weights / weights.sum()
    pulls = weights * across
    turn = sin * (pulls @ y) + cos * (pulls @ x) + sin * cos * ((pulls * pulls) @ (x_var - y_var))
    return float(pulls @ across), -2 * float(turn)


def extreme_lines(
    x: ArrayLike, y: ArrayLike, uncertainties: ArrayLike | None, x_uncertainties: ArrayLike | None = None
) -> ExtremeLines | None:
    """The steepest and shallowest lines that touch every error bar, or every box where x has bars too.

    None where no line does. Raises `DataError` where a vertical line does, as the slope then has no limit.
    """
    xs, ys = as_pairs(x, y)
    require_line(xs)
    x_sd, y_sd = as_error_bars(x_uncertainties, uncertainties, len(xs))
    if (xs - x_sd).max() <= (xs + x_sd).min():
        raise DataError("There is no steepest line: the error bars of x overlap, so a vertical one passes.")
    greatest, mirrored = (_greatest_slope(side, ys - y_sd, ys + y_sd, x_sd) for side in (xs, -xs))
    if greatest is None or mirrored is None:
        return None
    least = Line(mirrored.alpha, -mirrored.beta)
    return ExtremeLines(greatest, least) if greatest.beta <= 0 else ExtremeLines(least, greatest)


def _greatest_slope(x: Floats, bottoms: Floats, tops: Floats, x_sd: Floats) -> Line | None:
    """A rising line passes between each box's bottom right and top left, and a falling one the other two."""
    rising = _steepest_between(x + x_sd, bottoms, x - x_sd, tops)
    if (rising and rising.beta >= 0) or not x_sd.any():
        return rising
    return _steepest_between(x - x_sd, bottoms, x + x_sd, tops)


def _steepest_between(floor_x: Floats, floor_y: Floats, roof_x: Floats, roof_y: Floats) -> Line | None:
    """Lowers the slope to that of the pair of corners which most forbids it. This is Newton's method on a
    convex broken line, so it ends exactly, in a few passes."""
    low, high = floor_x.argmin(), roof_x.argmax()
    height, reach = max(np.abs(floor_y).max(), np.abs(roof_y).max()), np.abs(floor_x).max()
    while roof_x[high] > floor_x[low]:
        slope = float((roof_y[high] - floor_y[low]) / (roof_x[high] - floor_x[low]))
        floors, roofs = floor_y - slope * floor_x, roof_y - slope * roof_x
        low, high = floors.argmax(), roofs.argmin()
        if floors[low] - roofs[high] <= 16 * EPSILON * (height + abs(slope) * reach):
            return Line(float(floors[low]), slope)
    return None
