"""A data set's values and lines, written with as many digits as its chart can show."""

import math

from regression_core.fitting.lines import Line
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.axis import Axis
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.view import View

_SIDES = {"two-sided": "differs from", "less": "is below", "greater": "is above"}
# From this size, cents are noise.
_WHOLE_MONEY = 1000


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
    span = geometry.width(geometry.frame(data).x)
    return data.x_axis.date(value) or formats.ungrouped(_value(data.x_axis, span, value))


def y_value(data: Dataset, value: float) -> str:
    return _value(data.y_axis, geometry.width(geometry.frame(data).y), value)


def y_interval(data: Dataset, ends: tuple[float, float]) -> str:
    """Money has the same decimals at both ends."""
    span = geometry.width(geometry.frame(data).y)
    if not (counts_cents(data.y_axis, span) and 0.2 < ends[1] - ends[0] < math.inf):
        return formats.interval(ends)
    with_cents = span < _WHOLE_MONEY or ends[1] - ends[0] < _WHOLE_MONEY / 50
    return " to ".join(data.y_axis.amount(formats.money(end, with_cents)) for end in ends)


def y_amount(data: Dataset, value: float, written: str) -> str:
    """With its unit. Money has two decimals or none, and anything else is as `written`."""
    is_money = counts_cents(data.y_axis, geometry.width(geometry.frame(data).y))
    return data.y_axis.amount(y_value(data, value) if is_money else written)


def coefficients(data: Dataset, line: Line) -> tuple[str, str]:
    """α and β as the equation has them."""
    frame = geometry.frame(data)
    alpha, beta = formats.alike(
        (line.alpha, line.beta), (frame.tolerance / 2, frame.tolerance / frame.reach / 2)
    )
    return alpha, beta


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


def _value(axis: Axis, span: float, value: float) -> str:
    """`span` is the width of the axis."""
    if not counts_cents(axis, span):
        return formats.within(value, span / 1000)
    is_whole = round(value, 2) == round(value) or min(abs(value), span) >= _WHOLE_MONEY
    return formats.money(value, with_cents=not is_whole)


def counts_cents(axis: Axis, span: float) -> bool:
    """Rates of exchange, say, differ by less than cents would show."""
    return axis.is_money and span >= 1
