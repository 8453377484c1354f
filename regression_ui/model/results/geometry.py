"""The ranges and steps of the charts and controls, all taken from the data."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats
from regression_core.fitting.lines import Line, Sums, centre, centred_sums
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits
from regression_ui.model.results.cache import cached_with_data

Range = tuple[float, float]

# Beyond this many standard deviations from 0, the valley in (α, β) is too thin to draw.
_FAR_FROM_ZERO = 4
_HANDLE_INSET = 0.04
# A point left out is wild when it lies this many of the data's ranges beyond the data.
_WILD = 1.25


@dataclass(frozen=True)
class Plane:
    """A window on the space of lines. A line's level is its height at `pivot`: α where that is 0."""

    pivot: float
    levels: Range
    slopes: Range

    def grid(self, size: int = 101) -> tuple[Floats, Floats]:
        return np.linspace(*self.levels, size), np.linspace(*self.slopes, size)


@dataclass(frozen=True)
class Frame:
    """The scatter plot's axes, and where on the x axis the line's two handles sit."""

    x: Range
    y: Range
    handles: Range
    x_mean: float
    is_far_from_zero: bool

    @classmethod
    def around(cls, x: Range, y: Range, sums: Sums) -> "Frame":
        x_range, y_range = padded(x, 0.1), _rounded_out(padded(y, 0.09))
        far = abs(sums.x_mean) > _FAR_FROM_ZERO * (sums.x_sd or width(x_range))
        return cls(x_range, y_range, _handles(x_range, y_range, sums.best_line), sums.x_mean, far)

    @property
    def tolerance(self) -> float:
        """An error in y that is well under a pixel."""
        return width(self.y) / 4000

    @property
    def reach(self) -> float:
        return max(map(abs, self.x))

    @property
    def x_step(self) -> float:
        return power_of_ten_below(width(self.x) / 100)

    @property
    def y_step(self) -> float:
        return power_of_ten_below(width(self.y) / 400)

    @property
    def slope_step(self) -> float:
        return power_of_ten_below(width(self.y) / width(self.x) / 400)

    def holds(self, x: Floats, y: Floats) -> bool:
        return bool(
            self.x[0] <= x.min() and x.max() <= self.x[1] and self.y[0] <= y.min() <= y.max() <= self.y[1]
        )

    def pivot(self, choice: str) -> float:
        return self.x_mean if choice == "height" or (choice == "auto" and self.is_far_from_zero) else 0.0

    def guessing_plane(self, pivot: float, answer: Line) -> Plane:
        """Holds every line that the handles can make, with the answer off its centre."""
        steepest = width(self.y) / width(self.handles)
        beyond = steepest * max(0.0, self.handles[0] - pivot, pivot - self.handles[1])
        levels = padded((self.y[0] - beyond, self.y[1] + beyond), 0.0 if pivot else 0.15)
        slopes = (-1.3 * steepest, 1.3 * steepest)
        return Plane(pivot, _off_centre(levels, answer.at(pivot)), _off_centre(slopes, answer.beta))


@cached_with_data
def frame(data: Dataset) -> Frame:
    """Edited data keeps its axes, unless a typed point lies outside them."""
    before = data.unedited
    if before is None:
        return Frame.around(*_in_view(data), fits.sums(data))
    if frame(before).holds(data.x, data.y):
        return frame(before)
    x, y = (_ends(old, new) for old, new in zip(_in_view(before), _in_view(data), strict=True))
    return Frame.around(x, y, fits.sums(before))


@cached_with_data
def start(data: Dataset) -> Line:
    """Where the learner's line begins: on a user's own table, flat at ȳ."""
    if data.unedited:
        return start(data.unedited)
    # Where only x has error bars, a flat line has no χ².
    if data.about is None and not (fits.has_x_bars(data) and data.points.uncertainty is None):
        # The plain mean, so that error bars do not move the line.
        return Line(centre(data.y)[0], 0.0)
    # Leaving a point out does not move the line.
    hollow = data.hollow or data.points.take(np.arange(0))
    return (data.about and data.about.first_guess) or _poor_start(
        np.append(data.x, hollow.x), np.append(data.y, hollow.y)
    )


def _poor_start(x: Floats, y: Floats) -> Line:
    """A gentle line in round numbers that fits clearly worse than the mean.

    A link without a line opens on this one, so it has a window of its own and must not follow the axes.
    """
    sums, across = centred_sums(x, y), padded(_ends(x), 0.1)
    heights = [sums.best_line.at(end) for end in padded(across, -0.04)]
    low, high = _rounded_out(padded(_ends(y, heights), 0.07))
    middle, span = sum(across) / 2, high - low
    digits = -round(math.log10(power_of_ten_below(span / 400))) - 1
    starts = []
    for level, tilt in [(0.25, -0.25), (0.3, 0.25), (0.75, -0.25), (0.7, 0.25)]:
        beta = float(f"{tilt * span / width(across):.0e}")
        starts.append(Line(round(low + level * span - beta * middle, digits), beta))
    return next((line for line in starts if sums.ssr(line) > 2 * sums.tss), max(starts, key=sums.ssr))


def _in_view(data: Dataset) -> tuple[Range, Range]:
    """The points, with their error bars and the hollow points as far as these leave the points room."""
    x = _with_bars(fits.x_range(data), data.x, data.points.x_uncertainty)
    y = _with_bars(fits.y_range(data), data.y, data.points.uncertainty)
    if data.about and data.about.first_guess:
        y = with_tame(y, data.about.first_guess.predict(x))
    if data.hollow:
        x, y = with_tame(x, data.hollow.x), with_tame(y, data.hollow.y)
    return x, y


def _with_bars(ends: Range, values: Floats, sigma: Floats | None) -> Range:
    if sigma is None:
        return ends
    usual = max(width(ends) / 2, float(np.median(sigma)))
    bars = np.minimum(sigma, 2 * usual)
    return _ends(values - bars, values + bars)


def with_tame(ends: Range, others: Floats) -> Range:
    """Widened to hold the other values, but for those so wild that they would squash it."""
    low, high = padded(ends, _WILD)
    return _ends(ends, others[(low <= others) & (others <= high)])


def _handles(x: Range, y: Range, best: Line) -> Range:
    """Handles stop at the chart's edge. So where the best line leaves the chart, they sit further in.

    They do so in coarse steps, which give little of the answer away.
    """
    places = np.linspace(*padded(x, -_HANDLE_INSET), 9)
    inside = places[(y[0] <= best.predict(places)) & (best.predict(places) <= y[1])]
    return _ends(inside if len(inside) > 1 else places)


def _ends(*values: ArrayLike) -> Range:
    arrays = [array for array in map(np.asarray, values) if array.size]
    return min(float(array.min()) for array in arrays), max(float(array.max()) for array in arrays)


def plane_around(sums: Sums, line: Line, tolerance: float) -> Plane:
    """A window of α and β, centred on the least-squares line, that holds the given line too."""
    best = sums.best_line
    stretch = math.hypot(1, sums.x_mean / sums.x_sd)
    usual = sums.y_sd or 1000 * tolerance
    needed = max(abs(line.beta - best.beta) * sums.x_sd, abs(line.alpha - best.alpha) / stretch)
    # Growing in steps lets small moves of a line reuse the surface.
    reach = usual * 1.5 ** math.ceil(math.log(max(1.0, 1.15 * needed / usual), 1.5))
    return Plane(
        0.0,
        (best.alpha - reach * stretch, best.alpha + reach * stretch),
        (best.beta - reach / sums.x_sd, best.beta + reach / sums.x_sd),
    )


def width(ends: Range) -> float:
    return ends[1] - ends[0]


def padded(ends: Range, share: float) -> Range:
    margin = share * (width(ends) or abs(ends[0]) or 1.0)
    return ends[0] - margin, ends[1] + margin


def power_of_ten_below(value: float) -> float:
    return float(f"1e{math.floor(math.log10(value))}")


def _rounded_out(ends: Range) -> Range:
    step = power_of_ten_below(width(ends) / 30)
    return math.floor(ends[0] / step) * step, math.ceil(ends[1] / step) * step


def _off_centre(ends: Range, answer: float) -> Range:
    near_centre = abs(answer - sum(ends) / 2) < 0.08 * width(ends)
    return _rounded_out((ends[0], ends[1] + 0.5 * width(ends)) if near_centre else ends)
