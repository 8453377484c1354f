"""The words on and around the board on which a line is dragged."""

from regression_core.fitting.surfaces import Loss
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, surfaces
from regression_ui.text import writing

MOST_CREASES = 30


def loss_name(data: Dataset, loss: Loss, notation: Notation) -> str:
    if loss == "squared":
        return writing.squared_name(data, notation)
    return writing.absolute_name(data) if fits.is_weighted(data) else "Sum of |residuals|"


def level_name(data: Dataset, pivot: float, notation: Notation) -> str:
    """What is set against the slope on a map: the line's height at `pivot`."""
    if not pivot:
        return f"intercept {notation.alpha}"
    return f"predicted {data.y_axis.short_name} {_at(data, pivot)}"


def turning(data: Dataset, pivot: float) -> str:
    return f"The slope turns the line about x̄, {_at(data, pivot)}." if pivot else ""


def lowest(data: Dataset, loss: Loss, notation: Notation) -> str:
    best = surfaces.best_line(data, loss)
    alpha, beta = writing.coefficients(data, best)
    least = formats.number(surfaces.error_of(data, best, loss))
    terms = (f"at {notation.alpha} = {alpha},", f"{notation.beta} = {beta}")
    return " ".join([f"Lowest: {least}", *map(_unbroken, terms)])


def fitting(data: Dataset, notation: Notation, revealed: bool, editing: bool) -> str:
    if editing:
        return "Drag a point, click to add one, or delete one, and watch least squares follow."
    if revealed:
        return f"No line has a smaller {writing.squared_name(data, notation)} than least squares."
    if fits.has_x_bars(data):
        return "Drag the line to make its misses as small as you can. χ² allows for the error bars of x too."
    if fits.is_weighted(data):
        return (
            "Drag the line to make its misses as small as you can. "
            "χ² measures each in its own error bar, and adds up the squares."
        )
    return (
        "Drag the line to make its misses, the residuals, as small as you can. "
        f"{notation.ssr} adds up their squares."
    )


def surface(data: Dataset, view: str, losses: tuple[Loss, ...]) -> str:
    how = {
        "solid": "Drag the line and the ball follows. Drag the bowl to turn it.",
        "contours": "Each ring joins lines of equal error. Drag the line, or its dot.",
        "slices": "Solid curves cut through your line, and dashed ones through the lowest point.",
    }[view]
    if len(losses) > 1:
        return f"{how} Squares give far points more say."
    if losses == ("squared",):
        return f"{how} Squares make a smooth bowl with one lowest point."
    creased = data.n <= MOST_CREASES
    return f"{how} Lengths make {'a crease wherever the line meets a point' if creased else 'a sharper tip'}."


def r_squared(data: Dataset) -> str:
    if fits.is_weighted(data):
        return "R² sets a line’s χ² against χ²₀, that of the weighted mean. Long bars shrink a square."
    return (
        f"Without {data.x_axis.short_name}, the best guess is the mean. "
        "Its squares add up to TSS, the total sum of squares."
    )


def no_r_squared(data: Dataset) -> str:
    if fits.sums(data).tss or fits.has_x_bars(data):
        return ""
    return "R² is undefined here: every y is the same, so there is no variation to explain."


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _at(data: Dataset, x: float) -> str:
    axis, written = data.x_axis, writing.x_value(data, x)
    if axis.time:
        return f"on {written.partition(' ')[0]}" if axis.time.unit == "year" else f"at {written}"
    return _unbroken(f"at {axis.amount(written)}") if axis.unit else f"at {axis.name} = {written}"
