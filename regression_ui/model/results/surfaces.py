"""The error of every line: on a grid, and as the rings of a bowl."""

from dataclasses import dataclass

import numpy as np
import scipy

from regression_core import error_surface
from regression_core.arrays import Floats
from regression_core.fitting.error_bars import chi_squared_surface
from regression_core.fitting.lines import Line
from regression_core.fitting.surfaces import Loss
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import Plane, padded, width

RINGS = 24
_ANGLES = np.linspace(0, 2 * np.pi, 121)
# In standard deviations of y. A line this far from the best one is near the edge of the scatter plot.
_REACH = 2.1
_LEAST_SHARE = 0.62
_MOST_ROWS_ON_A_FINE_GRID = 20_000


@dataclass(frozen=True, eq=False)
class Bowl:
    """Closed rings of lines of equal error, from the lowest point to the rim. Each row is a ring.

    A line is given by its slope and its height at `x_mean`.
    """

    x_mean: float
    errors: Floats
    heights: Floats
    slopes: Floats

    @property
    def rim(self) -> float:
        return float(self.errors[-1])

    def levels(self, pivot: float) -> Floats:
        return self.heights + self.slopes * (pivot - self.x_mean)


def best_line(data: Dataset, loss: Loss) -> Line:
    return fits.ols(data).line if loss == "squared" else fits.lad(data)


def error_of(data: Dataset, line: Line, loss: Loss) -> float:
    return fits.squared_error(data, line) if loss == "squared" else fits.absolute_error(data, line)


@cached_with_data
def surface(data: Dataset, plane: Plane, loss: Loss) -> Floats:
    if (x_bars := data.points.x_uncertainty) is not None:
        errors = chi_squared_surface(
            data.x - plane.pivot, data.y, x_bars, data.points.uncertainty, *plane.grid()
        )
        # Near a flat line it may grow without limit, which would leave no contours for the valley.
        return np.minimum(errors, np.quantile(errors[np.isfinite(errors)], 0.9))
    return error_surface(
        data.x - plane.pivot, data.y, *plane.grid(), loss, uncertainties=data.points.uncertainty
    )


@cached_with_data
def guessing_plane(data: Dataset, pivot: float) -> Plane:
    return geometry.frame(data).guessing_plane(pivot, fits.sums(data.unedited or data).best_line)


@cached_with_data
def bowl(data: Dataset, loss: Loss) -> Bowl:
    """It holds the starting line, and owes nothing to the learner's, so that one serves every visitor."""
    sums, best = fits.sums(data), best_line(data, loss)
    reach = _REACH * (sums.y_sd or 500 * geometry.frame(data).tolerance)
    least, start = (error_of(data, line, loss) for line in (best, geometry.start(data)))
    shares = np.linspace(0, 1, RINGS + 1)
    if loss == "squared":
        radii = shares * max(reach, 1.15 * np.sqrt(max(0, start - least) / sums.n))
        errors = least + sums.n * radii**2
        lifts, tilts = np.outer(radii, np.cos(_ANGLES)), np.outer(radii, np.sin(_ANGLES)) / sums.x_sd
    else:
        errors = least + shares * (max(0.85 * _absolute_weights(data).sum() * reach, 1.15 * start) - least)
        lifts, tilts = _absolute_rings(data, best, errors)
    return Bowl(sums.x_mean, errors, best.at(sums.x_mean) + lifts, best.beta + tilts)


def window(bowls: list[Bowl], pivot: float) -> Plane:
    """The smallest that holds the bowls, with a margin."""
    levels = np.array([one.levels(pivot)[-1] for one in bowls])
    slopes = np.array([one.slopes[-1] for one in bowls])
    return Plane(pivot, *(padded((float(rim.min()), float(rim.max())), 0.03) for rim in (levels, slopes)))


def close_window(data: Dataset, whole: Plane) -> Plane:
    """Without the far ends of a slanting valley, which would leave a flat chart mostly empty."""
    sums, start = fits.sums(data), geometry.start(data)
    roundness = sums.x_sd / np.hypot(sums.x_sd, sums.x_mean - whole.pivot)
    ends = [(whole.levels, start.at(whole.pivot)), (whole.slopes, start.beta)]
    needed = max(2.2 * abs(value - sum(pair) / 2) / width(pair) for pair, value in ends)
    share = min(1.0, max(_LEAST_SHARE, float(roundness), needed))
    return Plane(whole.pivot, *(padded(pair, (share - 1) / 2) for pair, _ in ends))


def _absolute_weights(data: Dataset) -> Floats:
    return np.ones(data.n) if data.points.uncertainty is None else 1 / data.points.uncertainty


def _absolute_rings(data: Dataset, best: Line, errors: Floats) -> tuple[Floats, Floats]:
    """Walks out from the minimum along each spoke, over a grid of exact errors."""
    x_mean, weights = fits.sums(data).x_mean, _absolute_weights(data)
    median = np.quantile(data.x, 0.5, weights=weights, method="inverted_cdf")
    spread = float(np.average(np.abs(data.x - median), weights=weights))
    # By the triangle inequality, no line inside the rim is lifted or tilted by more than this.
    reach = (errors[-1] + errors[0]) / weights.sum()
    half = 150 if data.n <= _MOST_ROWS_ON_A_FINE_GRID else 40
    steps = np.linspace(-reach, reach, 2 * half + 1)
    grid = error_surface(
        data.x - x_mean,
        data.y,
        best.at(x_mean) + steps,
        best.beta + steps / spread,
        "absolute",
        uncertainties=data.points.uncertainty,
    )
    spokes = np.array([np.sin(_ANGLES), np.cos(_ANGLES)])
    spokes /= np.abs(spokes).max(axis=0)
    along = np.linspace(0, 1, half + 1)
    climbs = scipy.ndimage.map_coordinates(
        grid, half * (1 + spokes[..., None] * along), order=1, mode="nearest"
    )
    radii = reach * np.array([np.interp(errors, np.maximum.accumulate(climb), along) for climb in climbs]).T
    radii[0] = 0
    return radii * spokes[1], radii * spokes[0] / spread
