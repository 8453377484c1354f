"""The error of every line on a grid of intercepts and slopes."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, Indices, as_floats, as_pairs
from regression_core.errors import DataError
from regression_core.lines import centre, centred_sums

Loss = Literal["squared", "absolute"]

MOST_CELLS = 25_000_000
_CACHE_ROWS = 16_384


def error_surface(
    x: ArrayLike, y: ArrayLike, alphas: ArrayLike, betas: ArrayLike, loss: Loss = "squared"
) -> Floats:
    """The sum of squared or absolute residuals, exactly, with shape (len(betas), len(alphas))."""
    xs, ys = as_pairs(x, y)
    intercepts, slopes = as_floats(alphas, "alphas"), as_floats(betas, "betas")
    if not 0 < len(intercepts) * len(slopes) <= MOST_CELLS:
        raise DataError(f"The grid of alphas and betas must have from 1 to {MOST_CELLS:,} cells.")
    if loss == "squared":
        return centred_sums(xs, ys).ssr_at(intercepts[None, :], slopes[:, None])
    if loss == "absolute":
        return _absolute_surface(xs, ys, intercepts, slopes)
    raise DataError(f'loss must be "squared" or "absolute", not {loss!r}.')


def _absolute_surface(x: Floats, y: Floats, alphas: Floats, betas: Floats) -> Floats:
    x_mean, dx = centre(x)
    y_mean, dy = centre(y)
    order = np.argsort(alphas)
    gaps = np.diff(alphas[order])
    is_even = len(gaps) > 0 and gaps[0] > 0 and np.ptp(gaps) <= 1e-12 * gaps[0]
    surface = np.empty((len(betas), len(alphas)))
    for row, beta in zip(surface, betas, strict=True):
        lifts = alphas[order] + (beta * x_mean - y_mean)
        row[order] = _absolute_errors(_residual_chunks(dx, dy, beta), lifts, gaps[0] if is_even else None)
    return np.maximum(surface, 0)


def _residual_chunks(dx: Floats, dy: Floats, beta: float) -> Iterator[Floats]:
    for start in range(0, len(dx), _CACHE_ROWS):
        residuals = dx[start : start + _CACHE_ROWS] * -beta
        residuals += dy[start : start + _CACHE_ROWS]
        yield residuals


def _absolute_errors(chunks: Iterator[Floats], lifts: Floats, gap: float | None) -> Floats:
    """Σ|r − lift| needs only the count and the sum of the residuals r below each of the sorted lifts."""
    if len(lifts) == 1:
        return np.array([sum(np.abs(residuals - lifts[0]).sum() for residuals in chunks)])
    counts, totals = np.zeros((2, len(lifts) + 1))
    for residuals in chunks:
        places = np.searchsorted(lifts, residuals) if gap is None else _places(residuals, lifts, gap)
        counts += np.bincount(places, minlength=len(counts))
        totals += np.bincount(places, residuals, minlength=len(totals))
    count_below, total_below = np.cumsum(counts)[:-1], np.cumsum(totals)[:-1]
    return np.asarray(lifts * (2 * count_below - counts.sum()) + totals.sum() - 2 * total_below)


def _places(residuals: Floats, lifts: Floats, gap: float) -> Indices:
    """`searchsorted` for evenly spaced lifts, by arithmetic, which is several times faster."""
    steps = residuals - (lifts[0] - gap)
    steps *= 1 / gap
    np.clip(steps, 0, len(lifts), out=steps)
    return np.asarray(steps, dtype=np.intp)
