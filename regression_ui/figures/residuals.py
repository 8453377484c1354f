"""Checks of the residuals, and of the degree of a curve."""

import numpy as np

from regression_core.arrays import Floats
from regression_core.fitting.curves.fit import CurveFit
from regression_core.fitting.lines import Line
from regression_core.inference.normality import normal_quantiles
from regression_core.simulation.subsets import keeping_extremes
from regression_ui.base import colours
from regression_ui.base.colours import Look
from regression_ui.figures import base, histograms, scatter
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.fits import MOST_DRAWN


@cached_with_data
def pattern(data: Dataset, against: str, curve: CurveFit | None = None) -> Figure:
    """Of the least-squares line, unless a curve is given."""
    rows, fit = fits.drawn(data).rows, curve or fits.ols(data)

    def along(x: Floats) -> Floats:
        return x if against == "x" else fit.predict(x)

    x_axis = base.x_axis(data) if against == "x" else base.axis(f"fitted {data.y_axis.title}")
    figure = base.blank(x_axis, base.axis(_residual_title(data)))
    figure.span("y", 0, 0, line=base.stroke(colours.OLS))
    left_out = data.hollow
    hollow = (along(left_out.x), left_out.y - fit.predict(left_out.x)) if left_out else None
    base.add_points(
        figure, data, along(data.x[rows]), fit.residuals[rows], rows, fit, hollow, fits.sigmas(data)
    )
    scatter.add_sample_note(figure, data)
    return figure.copy(showlegend=True)


@cached_with_data
def histogram(data: Dataset) -> Figure:
    """Every residual, against the normal curve with their standard deviation. Error bars are their unit."""
    fit = fits.ols(data)
    unit = fit.known_sd or 1.0
    residuals, sd = fit.comparable_residuals / unit, (fit.residual_sd or 1.0) / unit
    reach = max(3.0, float(np.abs(residuals).max()) / sd * 1.001)
    bins = int(np.clip(reach * data.n ** (1 / 3) / 1.2, 7, 81)) | 1
    counts, edges = np.histogram(residuals / sd, bins, (-reach, reach))
    title = "residual ÷ error bar" if fits.is_weighted(data) else _residual_title(data)
    figure = base.blank(base.axis(title), histograms.count_axis("points", counts))
    histograms.add_bars(figure, counts, edges * sd, colours.DATA, "Residuals")
    histograms.add_normal(figure, edges * sd, data.n, 0.0, sd, colours.MEAN, "Normal errors")
    return figure


@cached_with_data
def quantiles(data: Dataset) -> Figure:
    standardised = analyses.influential(data).influence.standardised
    theory, observed = normal_quantiles(standardised)
    shown = keeping_extremes([observed], MOST_DRAWN).rows
    figure = base.blank(base.axis("normal quantile"), base.axis("standardised residual"))
    base.add_line(figure, Line(0, 1), (theory[0], theory[-1]), colours.MEAN, "Normal errors")
    base.add_points(
        figure, data, theory[shown], observed[shown], np.argsort(standardised)[shown], fits.ols(data)
    )
    scatter.add_sample_note(figure, data)
    return figure.copy(showlegend=True)


@cached_with_data
def influence(data: Dataset, point: int) -> Figure:
    points = analyses.influential(data)
    leverage, distance = points.influence.leverage, points.influence.cooks_distance
    rows = np.union1d(fits.drawn(data).rows, points.ranked)
    figure = base.blank(
        base.axis("leverage", rangemode="tozero"), base.axis("Cook’s distance", rangemode="tozero")
    )
    base.add_points(figure, data, leverage[rows], distance[rows], rows, fits.ols(data))
    if leverage.max() == 1:
        figure.layout["xaxis"]["range"] = (0, 1.05)
        figure.span("x", 1, 1, line=base.stroke(colours.CONTRAST))
        figure.annotate("leverage 1: no distance ", 1, 1, xref="x", xanchor="right", yanchor="top")
    scatter.add_ring(figure, leverage[point], distance[point])
    scatter.add_sample_note(figure, data)
    return figure


@cached_with_data
def errors_by_degree(data: Dataset, degree: int, intercept: bool) -> Figure:
    """On a log scale where the held-out error runs away, as it does when a curve overfits."""
    errors = analyses.errors_by_degree(data, intercept)
    sizes = [size for error in errors for size in (error.training, error.held_out) if size]
    scale = {"type": "log", "dtick": 1} if sizes and max(sizes) > 30 * min(sizes) else {"rangemode": "tozero"}
    degrees = base.axis("degree", (0.3, len(errors) + 0.7), dtick=1)
    figure = base.blank(degrees, base.axis("typical miss (RMS)", **scale))
    figure.span("x", degree - 0.3, degree + 0.3, fillcolor=colours.GRID, line={"width": 0})
    curves: list[tuple[str, Look, list[float | None]]] = [
        ("Training", colours.OLS, [error.training for error in errors]),
        ("Cross-validated", colours.CONTRAST, [error.held_out for error in errors]),
    ]
    for name, look, values in curves:
        line = base.stroke(look, solid=look is colours.OLS)
        figure.add(
            "scatter",
            x=[error.degree for error in errors],
            y=[value or None for value in values] if "type" in scale else values,
            name=name,
            mode="lines+markers",
            line=line,
            marker=base.mark(look, 11),
        )
    return figure


def _residual_title(data: Dataset) -> str:
    return f"residual ({data.y_axis.unit})" if data.y_axis.unit else "residual"
