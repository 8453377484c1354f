"""Repeats the sample: new noise about a known line, or the bootstrap of real pairs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, Mask, as_floats, require_count, require_line
from regression_core.errors import DataError
from regression_core.inference import FULL_LEVERAGE, t_critical
from regression_core.lines import centre, dot
from regression_core.noise import SHAPES, unit_noise

Progress = Callable[[float], object]

MOST_REPEATS = 1_000_000
_CHUNK_VALUES = 100_000


@dataclass(frozen=True, eq=False)
class Runs:
    """One fit per sample. `half_widths` are those of the slope's 95% intervals, by method.

    A method is None where it is undefined: HC3 where a point has leverage 1.
    """

    beta: float
    intercepts: Floats
    slopes: Floats
    half_widths: dict[str, Floats | None]
    slope_sd: float
    last_y: Floats

    def holds(self, method: str) -> Mask | None:
        widths = self.half_widths[method]
        return None if widths is None else np.abs(self.slopes - self.beta) <= widths

    @property
    def coverage(self) -> dict[str, float | None]:
        held = {method: self.holds(method) for method in self.half_widths}
        return {method: None if mask is None else float(mask.mean()) for method, mask in held.items()}


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """One fit per resample, except the `skipped` ones that drew a single x value."""

    intercepts: Floats
    slopes: Floats
    skipped: int

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.percentile(self.slopes, [2.5, 97.5])
        return float(low), float(high)


def simulate_fits(
    x: ArrayLike,
    alpha: float,
    beta: float,
    noise_sd: ArrayLike,
    repeats: int = 1000,
    seed: int = 0,
    *,
    shape: str = "normal",
    progress: Progress | None = None,
) -> Runs:
    """Fits `repeats` samples of y = alpha + beta·x + noise. `noise_sd` is a number, or one per x."""
    xs = as_floats(x, "x")
    require_line(xs)
    n = len(xs)
    if n < 3:
        raise DataError("Intervals need at least three points: a line fits two exactly.")
    alpha, beta = map(float, as_floats([alpha, beta], "alpha and beta"))
    spread = as_floats(np.atleast_1d(noise_sd), "noise_sd")
    if len(spread) not in (1, n) or spread.min() < 0:
        raise DataError("noise_sd must be one number, or one per x, and cannot be negative.")
    if shape not in SHAPES:
        raise DataError(f"shape must be one of {', '.join(SHAPES)}.")
    random = _seeded(seed, repeats)

    x_mean, dx = centre(xs)
    sxx = dot(dx, dx)
    pull, hat = dx / sxx, 1 / n + dx**2 / sxx
    hc3_weights = (pull / (1 - hat)) ** 2 if hat.max() < FULL_LEVERAGE else None
    lifts, tilts, classical, robust = np.zeros((4, repeats))
    # A fit is linear in y, so fitting the noise alone gives its distance from the true line.
    for rows in _chunks(repeats, n, progress):
        noise = spread * unit_noise(random, shape, (rows.stop - rows.start, n))
        lifts[rows], tilts[rows] = noise.mean(axis=1), noise @ pull
        squares = (noise - lifts[rows, None] - tilts[rows, None] * dx) ** 2
        classical[rows] = squares.sum(axis=1) / ((n - 2) * sxx)
        if hc3_weights is not None:
            robust[rows] = squares @ hc3_weights
    t = t_critical(0.95, n - 2)
    return Runs(
        beta=beta,
        intercepts=alpha + lifts - tilts * x_mean,
        slopes=beta + tilts,
        half_widths={
            "classical": t * np.sqrt(classical),
            "hc3": None if hc3_weights is None else t * np.sqrt(robust),
        },
        slope_sd=float(np.linalg.norm(pull * spread)),
        last_y=alpha + beta * xs + noise[-1],
    )


def bootstrap_pairs(
    x: Floats, y: Floats, repeats: int, seed: int = 0, progress: Progress | None = None
) -> Bootstrap:
    random = _seeded(seed, repeats)
    intercepts, slopes = np.empty((2, repeats))
    for rows in _chunks(repeats, len(x), progress):
        picks = random.integers(len(x), size=(rows.stop - rows.start, len(x)))
        xs, ys = x[picks], y[picks]
        x_means, y_means = xs.mean(axis=1), ys.mean(axis=1)
        dx = xs - x_means[:, None]
        sxx = np.where(np.ptp(xs, axis=1) > 0, (dx * dx).sum(axis=1), np.nan)
        slopes[rows] = (dx * (ys - y_means[:, None])).sum(axis=1) / sxx
        intercepts[rows] = y_means - slopes[rows] * x_means
    fitted = ~np.isnan(slopes)
    if not fitted.any():
        raise DataError("Every resample drew a single x value, so none has a line. Draw more.")
    return Bootstrap(intercepts[fitted], slopes[fitted], int((~fitted).sum()))


def _seeded(seed: int, repeats: int) -> np.random.Generator:
    require_count(repeats, "The number of repeats", 1, MOST_REPEATS)
    require_count(seed, "The seed", 0, 2**64 - 1)
    return np.random.default_rng(seed)


def _chunks(repeats: int, n: int, progress: Progress | None) -> Iterator[slice]:
    size = max(1, _CHUNK_VALUES // n)
    for start in range(0, repeats, size):
        if progress:
            progress(start / repeats)
        yield slice(start, min(start + size, repeats))
