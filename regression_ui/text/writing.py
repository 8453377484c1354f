"""A data set's values and lines, written with as many digits as its chart can show."""

from regression_core.fitting.lines import Line
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.view import View

_SIDES = {"two-sided": "differs from", "less": "is below", "greater": "is above"}


def equation(data: Dataset, line: Line, notation: Notation) -> str:
    return f"predicted {data.y_axis.term} = {terms(data, line, notation)}"


def terms(data: Dataset, line: Line, notation: Notation) -> str:
    """The right-hand side of a line's equation."""
    frame = geometry.frame(data)
    return formats.polynomial(
        [line.alpha, line.beta],
        data.x_axis.term,
        frame.reach,
        frame.tolerance,
        highest_first=notation.slope_first,
    )


def x_value(data: Dataset, value: float) -> str:
    written = data.x_axis.date(value) or formats.within(value, geometry.width(geometry.frame(data).x) / 1000)
    # Four digits may be a year, which takes no thousands mark.
    return written.replace(",", "") if abs(value) < 10_000 else written


def y_value(data: Dataset, value: float) -> str:
    return formats.within(value, 4 * geometry.frame(data).tolerance)


def coefficients(data: Dataset, line: Line, digits: int = 4) -> tuple[str, str]:
    """α and β with the digits that the equation gives them, and at least `digits`."""
    frame = geometry.frame(data)
    tolerance = frame.tolerance / 2
    return formats.within(line.alpha, tolerance, digits), formats.within(
        line.beta, tolerance / frame.reach, digits
    )


def point(data: Dataset, index: int) -> str:
    return f"x = {x_value(data, data.x[index])}, y = {y_value(data, data.y[index])}"


def point_name(data: Dataset, index: int) -> str:
    label = "" if data.points.label is None else data.points.label.iloc[index]
    row = f"row {data.points.row[index]}" if data.points.row[index] else "added point"
    return f"{label}, {row}" if label else row


def squared_name(data: Dataset, notation: Notation) -> str:
    """What a fit's squared error is called."""
    return "χ²" if fits.is_weighted(data) else notation.ssr


def absolute_name(data: Dataset) -> str:
    return "Σ|e/σ|" if fits.is_weighted(data) else "Σ|e|"


def balance_names(data: Dataset) -> tuple[str, str]:
    """The two sums that least squares makes zero."""
    return ("Σe/σ²", "Σ(x − x̄)e/σ²") if fits.is_weighted(data) else ("Σe", "Σ(x − x̄)e")


def slope_claim(view: View) -> str:
    return f"the slope {_SIDES[view.alternative]} {formats.exactly(view.null_slope)}"
