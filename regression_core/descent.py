"""Gradient descent on the mean squared error."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, as_floats, as_pairs, require_count
from regression_core.errors import DataError
from regression_core.lines import Line, Sums, centred_sums

MOST_STEPS = 5_000_000


def gradient_descent(
    x: ArrayLike, y: ArrayLike, start: Sequence[float] = (0, 0), rate: float = 0.001, steps: int = 100
) -> Floats:
    """The path of (α, β), with shape (steps + 1, 2). Once a diverging path overflows, it is inf."""
    sums = centred_sums(*as_pairs(x, y))
    first = as_floats(start, "start")
    if len(first) != 2:
        raise DataError("start must be two numbers: α and β.")
    if not isinstance(rate, int | float | np.number) or not 0 < rate < math.inf:
        raise DataError(f"The learning rate must be a number above 0, not {rate!r}.")
    require_count(steps, "The number of steps", 0, MOST_STEPS)
    return descend(sums, Line(*map(float, first)), float(rate), steps)


def descend(sums: Sums, start: Line, rate: float, steps: int) -> Floats:
    path = np.full((steps + 1, 2), np.inf)
    alpha, beta = start.alpha, start.beta
    for step in range(steps + 1):
        if not (math.isfinite(alpha) and math.isfinite(beta)):
            break
        path[step] = alpha, beta
        mean_residual = sums.y_mean - alpha - beta * sums.x_mean
        mean_product = (sums.sxy - beta * sums.sxx) / sums.n + sums.x_mean * mean_residual
        alpha += 2 * rate * mean_residual
        beta += 2 * rate * mean_product
    return path


def largest_stable_rate(sums: Sums) -> float:
    """2 over the largest eigenvalue of the Hessian, 2·[[1, x̄], [x̄, mean of x²]]."""
    mean_square = sums.sxx / sums.n + sums.x_mean**2
    return 1 / ((1 + mean_square) / 2 + math.hypot((1 - mean_square) / 2, sums.x_mean))


def steps_to_settle(path: Floats, sums: Sums) -> int | None:
    """The step from which α and β both stay within 1% of their least-squares values."""
    best = np.array([sums.best_line.alpha, sums.slope])
    # 1% of a coefficient that is 0 is never reached, so the scale of the data sets a floor.
    floor = 1e-4 * (sums.y_sd or abs(sums.y_mean) or 1.0) * np.array([1, 1 / sums.x_sd])
    outside = np.flatnonzero((np.abs(path - best) > 0.01 * np.maximum(np.abs(best), floor)).any(axis=1))
    settled = int(outside[-1]) + 1 if len(outside) else 0
    return settled if settled < len(path) else None
