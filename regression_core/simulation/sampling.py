"""Repeats the sample: new noise about a known line, or the bootstrap of real pairs."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, Indices, Mask, as_floats, require_level, require_line
from regression_core.errors import DataError
from regression_core.fitting.lines import centre, dot
from regression_core.fitting.weights import standardised, weigh, weighted
from regression_core.inference.intervals import FULL_LEVERAGE, Interval, t_critical
from regression_core.inference.serial import effective_n, widening
from regression_core.simulation.noise import SHAPES, dependent, fading_sum, unit_noise
from regression_core.simulation.repeats import Progress, chunks, seeded
from regression_core.simulation.sample_lines import (
    SampleLines,
    errors_and_correlations,
    fit_each_row,
    unexplained,
)


@dataclass(frozen=True, eq=False)
class Runs(SampleLines):
    """One fit per sample. `half_widths` are those of the slope's intervals, by method.

    A method is None where it is undefined: HC3 where a point has leverage 1. Dependent noise adds "serial",
    which is NaN for a sample that gets no interval. `coverage` is a share of the intervals given.
    """

    beta: float
    half_widths: dict[str, Floats | None]
    slope_sd: float
    last_y: Floats

    def holds(self, method: str) -> Mask | None:
        widths = self.half_widths[method]
        return None if widths is None else np.abs(self.slopes - self.beta) <= widths

    @property
    def coverage(self) -> dict[str, float | None]:
        counts = {method: self.count(method) for method in self.half_widths}
        return {method: held / given if given else None for method, (held, given) in counts.items()}

    def count(self, method: str) -> tuple[int, int]:
        """How many intervals hold the slope, and how many were given."""
        widths, held = self.half_widths[method], self.holds(method)
        return (0, 0) if widths is None or held is None else (int(held.sum()), int(np.isfinite(widths).sum()))


@dataclass(frozen=True, eq=False)
class Bootstrap(SampleLines):
    """One fit for each resample that `has_line`. The last resample drew the rows `last_rows`."""

    has_line: Mask
    last_rows: Indices

    @property
    def skipped(self) -> int:
        """How many resamples drew a single x value."""
        return int((~self.has_line).sum())

    def interval(self, level: float = 0.95) -> Interval:
        low, high = np.quantile(self.slopes, [(1 - level) / 2, (1 + level) / 2])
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
    correlation: float = 0.0,
    level: float = 0.95,
    uncertainties: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Runs:
    """Draws many samples of y = alpha + beta·x + noise, and fits a line to each.

    Args:
        x: The x values, which every sample keeps.
        alpha, beta: The true intercept and slope.
        noise_sd: The noise's standard deviation: one number, or one per x.
        repeats: How many samples, up to a million.
        seed: The same seed gives the same samples.
        shape: The noise is "normal", "uniform" or "heavy" (Student's t on 3 degrees of freedom).
        correlation: That of the noise at neighbouring x.
        level: The confidence level of each sample's interval.
        uncertainties: Error bars σ that each fit takes as known: one number, or one per x. The fits are
            then weighted, and the classical intervals come from σ alone.
        progress: Is called now and then with the share that is done.

    Returns:
        `Runs`, with each sample's `slopes` and `intercepts`, their theoretical `slope_sd`, and the
        `coverage` of each kind of interval.

    Raises:
        DataError: A value is missing or no number, there are fewer than three points or two different x,
            or an option is out of range.
    """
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
    if not -1 < as_floats([correlation], "correlation")[0] < 1:
        raise DataError(f"correlation must lie between −1 and 1, not {correlation!r}.")
    require_level(level)
    random = seeded(seed, repeats)

    order = np.argsort(xs, kind="stable") if correlation else slice(None)
    spread = np.broadcast_to(spread, n)[order]
    weights, known_sd = weigh(uncertainties, n)
    weights = None if weights is None else weights[order]
    x_mean, dx = centre(xs[order], weights)
    sxx = dot(dx, dx, weights)
    pull, hat = weighted(dx / sxx, weights), weighted(1 / n + dx**2 / sxx, weights)
    hc3_weights = weighted((dx / sxx / (1 - hat)) ** 2, weights) if hat.max() < FULL_LEVERAGE else None
    lifts, tilts, ssr, robust, lagged = np.zeros((5, repeats))
    # A fit is linear in y, so fitting the noise alone gives its distance from the true line.
    for rows in chunks(repeats, n, progress):
        noise = unit_noise(random, shape, (rows.stop - rows.start, n))
        if correlation:
            noise = dependent(noise, correlation)
        noise *= spread
        lifts[rows], tilts[rows] = weighted(noise, weights).mean(axis=1), noise @ pull
        residuals = noise - lifts[rows, None]
        residuals -= tilts[rows, None] * dx
        residuals = standardised(residuals, weights)
        if correlation:
            lagged[rows] = np.einsum("ij,ij->i", residuals[:, 1:], residuals[:, :-1])
        squares = np.square(residuals, out=residuals)
        ssr[rows] = squares.sum(axis=1)
        if hc3_weights is not None:
            robust[rows] = squares @ hc3_weights
    errors, correlations = errors_and_correlations(beta + tilts, sxx, ssr, n, known_sd)
    half_widths = {
        "classical": t_critical(level, math.inf if known_sd else n - 2) * errors,
        "hc3": None if hc3_weights is None else t_critical(level, n - 2) * np.sqrt(robust),
    }
    if correlation:
        half_widths["serial"] = _serial_half_widths(ssr / ((n - 2) * sxx), lagged / ((n - 2) * sxx), n, level)
    last_y = alpha + beta * xs
    last_y[order] += noise[-1]
    return Runs(
        beta=beta,
        intercepts=alpha + lifts - tilts * x_mean,
        slopes=beta + tilts,
        errors=errors,
        correlations=correlations,
        half_widths=half_widths,
        slope_sd=_sd_of_sum(pull * spread, correlation),
        last_y=last_y,
    )


def bootstrap_pairs(
    x: Floats,
    y: Floats,
    repeats: int,
    seed: int = 0,
    progress: Progress | None = None,
    uncertainties: Floats | None = None,
) -> Bootstrap:
    """A pair that is drawn brings its uncertainty along."""
    weights, known_sd = weigh(uncertainties, len(x))
    random = seeded(seed, repeats)
    fitted = np.empty((4, repeats))
    for rows in chunks(repeats, len(x), progress):
        picks = random.integers(len(x), size=(rows.stop - rows.start, len(x)))
        fitted[:, rows] = fit_each_row(
            x.take(picks), y.take(picks), None if weights is None else weights.take(picks)
        )
    has_line = ~np.isnan(fitted[1])
    intercepts, slopes, sxx, tss = fitted[:, has_line]
    errors, correlations = errors_and_correlations(
        slopes, sxx, unexplained(slopes, sxx, tss), len(x), known_sd
    )
    return Bootstrap(intercepts, slopes, errors, correlations, has_line, picks[-1].copy())


def _serial_half_widths(variances: Floats, lagged: Floats, n: int, level: float) -> Floats:
    """`lagged` sums each residual times the next, on the scale on which `variances` sums their squares."""
    effective = effective_n(np.divide(lagged, variances, out=np.zeros_like(lagged), where=variances > 0), n)
    return np.asarray(
        scipy.special.stdtrit(effective - 2, (1 + level) / 2) * widening(effective, n) * np.sqrt(variances)
    )


def _sd_of_sum(terms: Floats, correlation: float) -> float:
    """The SD of Σ term·ε, where ε has an SD of 1 and a correlation that fades with each row."""
    with_earlier = fading_sum(terms, correlation) if correlation else terms
    return math.sqrt(max(0.0, 2 * dot(terms, with_earlier) - dot(terms, terms)))
