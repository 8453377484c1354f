"""One line per group, beside the line through all of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from regression_core.arrays import Floats, Indices
from regression_core.errors import DataError
from regression_core.fitting.fits import LineFit
from regression_core.fitting.ols import fit_ols
from regression_core.inference.assumptions import SIGNIFICANT
from regression_core.inference.intervals import Estimate, estimates
from regression_core.inference.solution import Solution


def fit_groups(
    x: Floats,
    y: Floats,
    uncertainties: Floats | None,
    groups: Sequence[Indices],
    is_series: bool = False,
    x_uncertainties: Floats | None = None,
) -> list[Solution | None]:
    """The line through each group of rows, or None where it has none, as with fewer than two different x."""

    def solved(rows: Indices) -> Solution | None:
        of_y, of_x = (None if bars is None else bars[rows] for bars in (uncertainties, x_uncertainties))
        try:
            fit = fit_ols(x[rows], y[rows], uncertainties=of_y, x_uncertainties=of_x)
        except DataError:
            return None
        return Solution.about(x[rows], y[rows], fit, is_series)

    return [solved(rows) for rows in groups]


@dataclass(frozen=True)
class Reversal:
    """The places of the groups whose slopes run against the pooled one, and what to make of it.

    It is Simpson's "paradox" where the groups do so on the whole, and both slopes are clear of chance.
    """

    groups: list[int]
    verdict: Literal["paradox", "some groups", "no pooled trend", "perhaps chance"]


def against_pooled(pooled: LineFit, solutions: Sequence[Solution | None]) -> Reversal | None:
    """One group that slopes the other way counts only where its interval leaves out 0."""
    lines = {group: solution for group, solution in enumerate(solutions) if solution}
    slopes = {group: solution.estimates(1 - SIGNIFICANT)[1] for group, solution in lines.items()}
    against = [group for group, slope in slopes.items() if slope.value * pooled.line.beta < 0]
    if len(lines) < 2 or not against:
        return None
    weights = {group: one.fit.sums.sxx / (one.fit.known_sd or 1) ** 2 for group, one in lines.items()}

    def within(groups: Iterable[int]) -> float:
        """The groups' common slope, times a positive number. Above 0, it runs against the pooled one."""
        return -math.copysign(1, pooled.line.beta) * sum(weights[one] * slopes[one].value for one in groups)

    def is_clear(groups: Iterable[int]) -> bool:
        reaches = {one: reach for one in groups if (reach := slopes[one].half_width) is not None}
        return within(reaches) > math.hypot(*(weights[one] * reach for one, reach in reaches.items()))

    on_the_whole = within(lines) > 0
    if on_the_whole and not is_clear(lines):
        return Reversal(against, "perhaps chance")
    clear = against if on_the_whole else [group for group in against if is_clear([group])]
    if not clear:
        return None
    if (estimates(pooled, pooled.standard_errors)[1].p or 0) >= SIGNIFICANT:
        return Reversal(clear, "no pooled trend")
    return Reversal(clear, "paradox" if on_the_whole else "some groups")


def slopes_differ(slopes: Sequence[Estimate]) -> float | None:
    """The p of Welch's test that the slopes are equal. None unless two or more all have a standard error."""
    if len(slopes) < 2 or not all(slope.standard_error for slope in slopes):
        return None
    values, errors, df = np.array(
        [(slope.value, slope.standard_error, slope.degrees_of_freedom) for slope in slopes], dtype=np.float64
    ).T
    count, shares = len(slopes), (errors.min() / errors) ** 2
    shares /= shares.sum()
    chi_squared = np.sum(((values - shares @ values) / errors) ** 2)
    doubt = np.sum((1 - shares) ** 2 / df) / (count**2 - 1)
    if doubt == 0:
        return float(scipy.special.chdtrc(count - 1, chi_squared))
    f = chi_squared / (count - 1) / (1 + 2 * (count - 2) * doubt)
    return float(scipy.special.fdtrc(count - 1, 1 / (3 * doubt), f))


def mean_residuals(residuals: Floats, groups: Indices, uncertainties: Floats | None = None) -> Floats:
    """For each of the `groups`, numbered from 0, the mean of its residuals, weighted as the line was."""
    weights = np.ones(len(residuals)) if uncertainties is None else (uncertainties.min() / uncertainties) ** 2
    return np.bincount(groups, weights * residuals) / np.bincount(groups, weights)
