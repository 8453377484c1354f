"""The still layers under the animation of gradient descent."""

import numpy as np

from regression_core.arrays import Floats
from regression_core.fitting.lines import Line, Sums
from regression_ui.base import colours
from regression_ui.base.notation import Notation
from regression_ui.figures import base, surfaces
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results.geometry import Plane, frame, padded, plane_around, width


def valley(data: Dataset, sums: Sums, path: Floats, standardised: bool, notation: Notation) -> Figure:
    """`sums` and `path`, the places that must be in view, are on the scales that are descended."""
    plane, best = plane_around(sums, Line(*path[0]), frame(data).tolerance), sums.best_line
    if not standardised:
        # The long crawl along the valley's floor may be far shorter than the valley.
        centre, least = (
            np.array([best.alpha, best.beta]),
            np.array([width(plane.levels), width(plane.slopes)]) / 200,
        )
        reach = np.maximum(1.4 * np.abs(path - centre).max(axis=0), least)
        plane = Plane(0, *zip(centre - reach, centre + reach, strict=True))
    levels, slopes = plane.grid()
    level, slope = f"intercept {notation.alpha}", f"slope {notation.beta}"
    if standardised:
        level, slope = (
            f"{data.y_axis.short_name} at mean {data.x_axis.short_name}",
            f"slope per SD of {data.x_axis.short_name}",
        )
    figure = base.blank(base.axis(level, plane.levels), base.axis(slope, plane.slopes))
    surfaces.add_contours(figure, plane, sums.ssr_at(levels[None, :], slopes[:, None]), "squared")
    figure.add(
        "scatter",
        x=[best.alpha],
        y=[best.beta],
        mode="markers",
        marker=base.mark(colours.OLS),
        hoverinfo="skip",
    )
    if standardised:
        figure.layout["xaxis"]["constrain"] = "domain"
        figure.layout["yaxis"] |= {"scaleanchor": "x", "constrain": "domain"}
    return figure.copy(showlegend=False)


def loss_axes(steps: Floats, log_excess: Floats, log_steps: bool) -> Figure:
    """Plotly gives a log axis its range in powers of ten, which is how the values arrive."""
    x_range, y_range = padded((steps[0], steps[-1]), 0.04), padded((log_excess.min(), log_excess.max()), 0.08)
    return base.blank(
        base.axis("step", x_range, **({"type": "log", "dtick": 1} if log_steps else {})),
        # Between the powers of ten, Plotly would write a bare 2 and 5.
        base.axis("loss − minimum", y_range, type="log", nticks=6, minorloglabels="complete"),
    )
