"""The scatter plot with a fit drawn over it."""

from dataclasses import replace

import numpy as np

from regression_core.fitting.fits import Fit
from regression_core.fitting.lines import Line
from regression_core.inference import intervals
from regression_ui.base import colours
from regression_ui.figures import base, marks, scatter, tips
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import analyses, extremes, fits, geometry, shown_fits
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import Range, padded
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.text import findings

_MOST_KNOTS = 300


def add_fit(figure: Figure, fit: ShownFit) -> None:
    """From end to end of the figure's x axis."""
    base.add_curve(figure, *scatter.path(fit, figure.layout["xaxis"]["range"]), fit.look)


@cached_with_data
def with_solution(data: Dataset, others: tuple[ShownFit, ...] = (), limits: tuple[float, ...] = ()) -> Figure:
    """`limits` are the axes chosen on Fit by hand. They are kept unless they would hide a point."""
    figure = scatter.empty(data)
    if limits and not data.x_axis.time:
        chosen = replace(geometry.frame(data), x=(limits[0], limits[1]), y=(limits[2], limits[3]))
        if chosen.holds(data.x, data.y):
            figure = scatter.empty(data, chosen.x, chosen.y)
    _points_about(data, fits.ols(data), figure)
    for fit in (shown_fits.answer(data), *others):
        add_fit(figure, fit)
        if fit.key in extremes.KEYS:
            figure.data[-1]["line"]["width"] = 1.5
    return figure


@cached_with_data
def with_means(data: Dataset) -> Figure:
    figure, sums = with_solution(data).copy(), fits.sums(data)
    _add_mark(figure, sums.x_mean, sums.y_mean, "(x̄, ȳ)")
    return figure


@cached_with_data
def with_group_lines(data: Dataset) -> Figure:
    """Each line spans its own group, so that it is known by its place as well as its colour."""
    pooled, name = analyses.solution(data).fit, "All together"
    figure = scatter.add_data(scatter.empty(data), data, tips.Named(name, pooled))
    base.add_line(figure, pooled.line, geometry.frame(data).x, colours.OLS, name)
    for group in analyses.groups(data):
        if group.solution:
            base.add_line(figure, group.solution.fit.line, group.x_range, marks.group_looks(data)[group.name])
            figure.data[-1] |= {"showlegend": False, "name": ""}
            figure.data[-1]["line"]["width"] = 4
    return figure


@cached_with_data
def with_origin_line(data: Dataset) -> Figure:
    line, name = analyses.through_origin(data).line, "Through the origin"
    figure = scatter.add_data(_reaching_origin(data), data, tips.Named(name, line))
    add_fit(figure, shown_fits.answer(data))
    base.add_line(figure, line, figure.layout["xaxis"]["range"], colours.CONTRAST, name)
    return figure


@cached_with_data
def with_prediction(data: Dataset, at: float, level: float) -> Figure:
    frame, fit = geometry.frame(data), analyses.solution(data).fit
    ends = frame.x if frame.x[0] < at < frame.x[1] else padded(_holding(fits.x_range(data), at), 0.1)
    x = scatter.across(ends)
    heights, bands = fit.predict(x), intervals.bands(fit, x, level)
    shown = [("Confidence band", bands.mean, 0.35, "solid")] if bands else []
    if bands and analyses.predicts_new_points(data):
        shown.insert(0, ("Prediction band", bands.observation, 0.16, "dot"))
    reach = shown[0][1] if shown else 0
    figure = scatter.empty(data, ends, _holding(frame.y, (heights - reach).min(), (heights + reach).max()))
    for name, half, opacity, dash in shown:
        figure.add(
            "scatter",
            x=np.append(x, x[::-1]),
            y=np.append(heights + half, (heights - half)[::-1]),
            # A faint fill alone is lost on the dark theme, and on a projector.
            mode="lines",
            line={"color": colours.OLS.colour, "width": 1.5, "dash": dash},
            fill="toself",
            fillcolor=colours.OLS.faded(opacity),
            name=name,
            legendgroup=name,
            hoverinfo="skip",
        )
    scatter.add_data(figure, data, fit)
    add_fit(figure, shown_fits.answer(data))
    figure.data[-1]["showlegend"] = False
    _add_mark(figure, at, fit.line.at(at), "Prediction")
    if shown and findings.unreliable_bands(data):
        figure.annotate("The bands are unreliable", 0.01, 1)
    return figure


@cached_with_data
def with_curve(data: Dataset, degree: int, intercept: bool) -> Figure:
    fit = analyses.curve(data, degree, intercept)
    figure = _points_about(data, fit, scatter.empty(data) if intercept else _reaching_origin(data))
    x = np.union1d(scatter.across(figure.layout["xaxis"]["range"]), data.x[:_MOST_KNOTS])
    method = "Weighted" if fits.is_weighted(data) else colours.OLS.name
    base.add_curve(figure, x, fit.predict(x), colours.OLS, f"{method}, degree {degree}", solid=True)
    return figure


@cached_with_data
def against_another(data: Dataset, other: Line | None, name: str, point: int | None = None) -> Figure:
    """Least squares beside another fit, with one point ringed if asked."""
    figure = scatter.add_data(scatter.empty(data), data, fits.ols(data))
    add_fit(figure, shown_fits.answer(data))
    if other:
        base.add_line(figure, other, geometry.frame(data).x, colours.CONTRAST, name)
    if point is not None:
        scatter.add_ring(figure, data.x[point], data.y[point])
    return figure


@cached_with_data
def with_transformed_fit(data: Dataset, line: Line, x_scale: Scale, y_scale: Scale) -> Figure:
    """A line fitted on other scales, drawn back on the original axes."""
    figure = against_another(data, None, "").copy()
    x = scatter.across(fits.x_range(data))
    y = y_scale.undo(line.predict(x_scale.apply(x)))
    # A reciprocal has a pole, across which the curve must not be joined.
    low, high = padded(geometry.frame(data).y, 1)
    base.add_curve(
        figure, x, np.where((low < y) & (y < high), y, np.nan), colours.CONTRAST, "Transformed fit"
    )
    return figure


def _points_about(data: Dataset, fit: Fit, figure: Figure) -> Figure:
    # Residual lines would hide error bars.
    if not fits.is_weighted(data):
        scatter.add_residuals(figure, data, fit.predict(data.x[fits.drawn(data).rows]), colours.OLS)
    return scatter.add_data(figure, data, fit)


def _reaching_origin(data: Dataset) -> Figure:
    frame = geometry.frame(data)
    figure = scatter.empty(data, padded(_holding(frame.x, 0), 0.03), padded(_holding(frame.y, 0), 0.03))
    _add_mark(figure, 0, 0, "(0, 0)")
    return figure


def _holding(ends: Range, *values: float) -> Range:
    return float(min(ends[0], *values)), float(max(ends[1], *values))


def _add_mark(figure: Figure, x: float, y: float, name: str) -> None:
    marker = base.mark(colours.CONTRAST, 16)
    figure.add(
        "scatter", x=[x], y=[y], mode="markers", marker=marker, name=name, legendgroup=name, hoverinfo="skip"
    )
