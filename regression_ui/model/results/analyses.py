"""The core's results that cost a pass over the data, each computed once per data set."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regression_core import DataError, fit_ols
from regression_core.arrays import Indices
from regression_core.fitting import cross_validation, worked_sums
from regression_core.fitting.fits import Fit, LineFit, OriginFit
from regression_core.fitting.lines import Line
from regression_core.fitting.ols import fit_with_relative_spread, highest_degree
from regression_core.inference import diagnostics, findings
from regression_core.inference.assumptions import Assumptions
from regression_core.inference.groups import Reversal, against_pooled, fit_groups, mean_residuals
from regression_core.inference.solution import Solution
from regression_ui.model.data import apply_steps
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import Scale, ScaleKind
from regression_ui.model.results import fits
from regression_ui.model.results.cache import cached_with_data

_MOST_RANKED = 500


@dataclass(frozen=True, eq=False)
class Influential:
    """`ranked` has any `outlier`, and then the other points, most influential first."""

    influence: diagnostics.Influence
    ranked: Indices
    outlier: int | None


@dataclass(frozen=True, eq=False)
class Group:
    """`solution` is None for a group that is too small for a line."""

    name: str
    n: int
    x_range: tuple[float, float]
    solution: Solution | None


def assumptions(data: Dataset) -> Assumptions:
    return solution(data).assumptions


@cached_with_data
def solution(data: Dataset) -> Solution:
    return Solution.about(data.x, data.y, fits.ols(data), _is_series(data))


@cached_with_data
def unweighted_solution(data: Dataset) -> Solution:
    return Solution(Assumptions(data.x, data.y, fits.unweighted(data), _is_series(data)))


@cached_with_data
def through_origin(data: Dataset) -> OriginFit:
    return fit_ols(
        data.x,
        data.y,
        intercept=False,
        uncertainties=data.points.uncertainty,
        x_uncertainties=data.points.x_uncertainty,
    )


@cached_with_data
def group_rows(data: Dataset) -> dict[str, Indices]:
    """Points with no group are in none of them."""
    if data.points.group is None:
        return {}
    codes, names = pd.factorize(data.points.group, sort=True)
    return {name: np.flatnonzero(codes == code) for code, name in enumerate(names) if name}


@cached_with_data
def groups(data: Dataset) -> list[Group]:
    rows = group_rows(data)
    solutions = fit_groups(
        data.x,
        data.y,
        data.points.uncertainty,
        list(rows.values()),
        _is_series(data),
        data.points.x_uncertainty,
    )
    return [
        Group(name, len(members), (float(data.x[members].min()), float(data.x[members].max())), line)
        for (name, members), line in zip(rows.items(), solutions, strict=True)
    ]


@cached_with_data
def groups_by_residual(data: Dataset) -> pd.DataFrame:
    """Every group's `n` and mean `residual` about the one line, by its name, with the highest first."""
    assert data.points.group_names is not None
    codes, names = pd.factorize(data.points.group_names)
    means = mean_residuals(fits.ols(data).residuals, codes, fits.sigmas(data))
    groups = pd.DataFrame({"n": np.bincount(codes), "residual": means}, index=names)
    return groups.drop("", errors="ignore").sort_values("residual", ascending=False)


@cached_with_data
def reversal(data: Dataset) -> Reversal | None:
    return against_pooled(fits.ols(data), [group.solution for group in groups(data)])


@cached_with_data
def raw_sums(data: Dataset) -> worked_sums.RawSums:
    return worked_sums.raw_sums(data.x, data.y, fits.sums(data), data.points.uncertainty)


@cached_with_data
def most_degree(data: Dataset, intercept: bool) -> int:
    return highest_degree(data.x, intercept)


@cached_with_data
def curve(data: Dataset, degree: int, intercept: bool) -> Fit:
    return fit_ols(data.x, data.y, degree, intercept, uncertainties=data.points.uncertainty)


@cached_with_data
def errors_by_degree(data: Dataset, intercept: bool) -> list[cross_validation.DegreeErrors]:
    return cross_validation.errors_by_degree(data.x, data.y, intercept, data.points.uncertainty)


@cached_with_data
def influential(data: Dataset) -> Influential:
    influence = assumptions(data).influence
    if influence is None:
        raise DataError("The line passes through every point, so there are no residuals to check.")
    keys = -np.nan_to_num(influence.cooks_distance, nan=np.inf)
    top = np.sort(np.argpartition(keys, min(data.n, _MOST_RANKED) - 1)[:_MOST_RANKED])
    ranked = top[np.argsort(keys[top], kind="stable")]
    # The other checks name an outlier and send the reader here, however little it moves the line.
    outlier = findings.outlier(assumptions(data))
    if outlier is None or outlier.row is None:
        return Influential(influence, ranked, None)
    return Influential(
        influence, np.append(outlier.row, ranked[ranked != outlier.row])[:_MOST_RANKED], outlier.row
    )


@cached_with_data
def line_without(data: Dataset, index: int) -> Line | None:
    x, y, of_y, of_x = (
        None if column is None else np.delete(column, index)
        for column in (data.x, data.y, data.points.uncertainty, data.points.x_uncertainty)
    )
    assert x is not None and y is not None
    try:
        return fit_ols(x, y, uncertainties=of_y, x_uncertainties=of_x).line
    except DataError:
        return None


@cached_with_data
def weighted_by_spread(data: Dataset) -> LineFit:
    """For points without error bars: with weights estimated from the residuals."""
    return fit_with_relative_spread(data.x, data.y, diagnostics.relative_spread(fits.ols(data), data.x))


@cached_with_data
def transformed(data: Dataset, x_scale: ScaleKind, y_scale: ScaleKind) -> Dataset:
    after = apply_steps.transformed(data, Scale(x_scale), Scale(y_scale))
    if problem := fits.problem(after):
        raise DataError(problem)
    # Kept with `data`, so a reference back to it would delay the release of both.
    return replace(after, unscaled=None)


@cached_with_data
def predicts_new_points(data: Dataset) -> bool:
    """A new point's own error bar is known only where all the points have the same, and x has none."""
    if fits.has_x_bars(data):
        return False
    return data.points.uncertainty is None or bool(np.ptp(data.points.uncertainty) == 0)


def unscaled(data: Dataset) -> Dataset:
    """The data in its original units, as it was before any point was moved on other scales."""
    return (data.unedited or data).unscaled or data


def _is_series(data: Dataset) -> bool:
    return (data.x_axis.original or data.x_axis).time is not None
