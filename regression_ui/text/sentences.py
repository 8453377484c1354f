"""What a line says, in plain sentences with the data's own names. None claims a cause."""

import math

from regression_core.fitting.lines import Line
from regression_core.inference.original_scales import LOG_BASES
from regression_ui.base import formats
from regression_ui.model.data.axis import Axis
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.text import writing


def slope(data: Dataset, line: Line) -> str:
    (x, x_base), (y, y_base) = _unlogged(data.x_axis), _unlogged(data.y_axis)
    change = 0 if writing.coefficients(data, line)[1] == "0" else line.beta
    if x_base:
        step, change = f"Where {x.term} is twice as large", change * math.log(2) / x_base
    else:
        # Cents would round a small slope away, so its step is lengthened.
        is_small = data.y_axis.is_money and 0 < abs(change) < 0.1
        run = 10 ** -math.floor(math.log10(abs(change))) if is_small else 1
        step, change = _step(x, run), change * run
    if change == 0:
        return f"The line is flat: {y.short_name} is predicted to be the same at every {x.short_name}."
    if abs(change * y_base) > 1:
        return f"{step}, predicted {y.short_name} is multiplied by {formats.exponential(change * y_base, 3)}."
    if y_base:
        size = f"{formats.number(abs(100 * math.expm1(change * y_base)), 3)}%"
    else:
        size = writing.y_amount(data, abs(change), formats.number(abs(change)))
    return f"{step}, predicted {y.short_name} is {size} {'higher' if change > 0 else 'lower'}."


def intercept(data: Dataset, line: Line) -> str:
    x, (low, high) = data.x_axis, fits.x_range(data)
    place = f"On {x.time.origin}" if x.time else f"Where {x.short_name} is {x.amount('0')}"
    height = writing.y_amount(data, line.alpha, writing.coefficients(data, line)[0])
    warning = "" if x.time or low <= 0 <= high else ", but that lies outside the data"
    return f"{place}, predicted {data.y_axis.short_name} is {height}{warning}."


def pooled(data: Dataset) -> str:
    return "All the groups are taken together." if len(analyses.group_rows(data)) > 1 else ""


def lad_note(data: Dataset) -> str:
    return (
        ""
        if fits.lad(data).unique
        else "The LAD line is not unique here: other lines have the same absolute error."
    )


def _step(x: Axis, run: float) -> str:
    if not x.time:
        return f"Where {x.short_name} is {x.amount(formats.number(run))} higher"
    return f"With each {x.time.unit}" if run == 1 else f"With every {formats.number(run)} {x.time.unit}s"


def _unlogged(axis: Axis) -> tuple[Axis, float]:
    """A log scale reads as ratios of the original column. Also the natural log of its base, or else 0."""
    base = LOG_BASES.get(axis.scale.kind, 0.0)
    return axis.original if base and axis.original else axis, base
