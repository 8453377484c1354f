"""The map of all lines, with the contours of their error."""

import numpy as np

from regression_core.arrays import Floats
from regression_core.fitting.lines import Line
from regression_core.fitting.surfaces import Loss
from regression_ui.base import colours
from regression_ui.base.colours import Look
from regression_ui.base.notation import Notation
from regression_ui.figures import base
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results.geometry import Plane
from regression_ui.model.results.shown_fits import answer_look
from regression_ui.model.results.surfaces import best_line, surface
from regression_ui.text import board as words

LOOKS = {"squared": colours.OLS, "absolute": colours.LAD}
_RING_POWERS = {"squared": 0.35, "absolute": 0.55}
_CONTOURS = 10


def minimum(data: Dataset, loss: Loss) -> tuple[Line, Look]:
    return best_line(data, loss), answer_look(data) if loss == "squared" else LOOKS[loss]


def plane_titles(data: Dataset, plane: Plane, notation: Notation) -> tuple[str, str]:
    return words.level_name(data, plane.pivot, notation), f"slope {notation.beta}"


def add_contours(figure: Figure, plane: Plane, errors: Floats, loss: Loss) -> None:
    """Shaded more strongly where the error is lower."""
    levels, slopes = plane.grid(len(errors))
    # A root crowds the rings about the minimum, where the error itself would crowd them at the rim.
    depth = 1 - ((errors - errors.min()) / (np.ptp(errors) or 1)) ** _RING_POWERS[loss]
    look = LOOKS[loss]
    shade = look.faded(0.028)
    figure.add(
        "contour",
        x=levels,
        y=slopes,
        z=depth.astype(np.float32),
        contours={"start": 0.1, "end": 0.94, "size": 0.83 / _CONTOURS},
        colorscale=[[0, shade], [1, shade]],
        line={"color": look.faded(0.55), "width": 1},
        showscale=False,
        hoverinfo="skip",
    )


def error_map(data: Dataset, plane: Plane, loss: Loss | None, notation: Notation) -> Figure:
    """The plane of lines, with the contours of `loss` if one is given."""
    level, slope = plane_titles(data, plane, notation)
    figure = base.blank(base.axis(level, plane.levels), base.axis(slope, plane.slopes))
    if loss:
        add_contours(figure, plane, surface(data, plane, loss), loss)
    return figure
