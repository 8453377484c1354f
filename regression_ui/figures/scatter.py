"""The scatter plot, and what is drawn over it."""

import numpy as np

from regression_core.arrays import Floats
from regression_ui.base import colours
from regression_ui.base.colours import Look
from regression_ui.figures import base
from regression_ui.figures.figure import Figure
from regression_ui.figures.tips import Predictor
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import Range
from regression_ui.model.results.shown_fits import ShownFit

_CURVE_POINTS = 300
# More would be a haze behind the points, and would double the time that Plotly takes to draw them.
_MOST_RESIDUAL_LINES = 500


def sample_note(data: Dataset) -> str:
    drawn = len(fits.drawn(data).rows)
    if drawn == data.n:
        return ""
    return f"{drawn:,} of the {data.n:,} points are drawn, with the extremes. Every statistic uses them all."


def add_sample_note(figure: Figure, data: Dataset) -> None:
    if sample_note(data):
        base.add_note(figure, f"{len(fits.drawn(data).rows):,} of {data.n:,} points drawn")


def empty(data: Dataset, x: Range | None = None, y: Range | None = None) -> Figure:
    figure = base.blank(base.x_axis(data, x), base.axis(data.y_axis.title, y or geometry.frame(data).y))
    add_sample_note(figure, data)
    return figure.copy(showlegend=True)


def add_data(figure: Figure, data: Dataset, fit: Predictor | None = None) -> Figure:
    """`fit` gives each point's tip its ŷ and residual, so pass only one that the chart shows."""
    rows, hollow = fits.drawn(data).rows, (data.hollow.x, data.hollow.y) if data.hollow else None
    base.add_points(
        figure,
        data,
        data.x[rows],
        data.y[rows],
        rows,
        fit,
        hollow,
        data.points.uncertainty,
        data.points.x_uncertainty,
    )
    return figure


def add_residuals(figure: Figure, data: Dataset, fitted: Floats, look: Look) -> None:
    """`fitted` holds the predictions for the drawn rows."""
    x, y = data.x[fits.drawn(data).rows], data.y[fits.drawn(data).rows]
    if len(x) > _MOST_RESIDUAL_LINES:
        return
    few = len(x) < 100
    base.add_segments(figure, [x, x], [y, fitted], look.faded(0.7 if few else 0.25), 1.5 if few else 1)


def across(ends: Range) -> Floats:
    return np.linspace(*ends, _CURVE_POINTS)


def path(fit: ShownFit, ends: Range) -> tuple[Floats, Floats]:
    """The x and y of as many corners as it takes to draw the fit."""
    x = np.array(ends) if fit.line else across(ends)
    return x, fit.model.predict(x)


@cached_with_data
def plain(data: Dataset, points: bool = True, truth: bool = False) -> Figure:
    figure = empty(data)
    if truth and data.recipe:
        x = across(geometry.frame(data).x)
        name = "True curve" if data.recipe.curvature else colours.TRUTH.name
        base.add_curve(figure, x, data.recipe.mean_at(x), colours.TRUTH, name)
    return add_data(figure, data) if points else figure


def add_ring(figure: Figure, x: float, y: float) -> None:
    ring = {"symbol": "circle-open", "size": 22, "color": colours.CONTRAST.colour, "line": {"width": 3}}
    figure.add("scatter", x=[x], y=[y], mode="markers", marker=ring, showlegend=False, hoverinfo="skip")
