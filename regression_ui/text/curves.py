"""The words and tables of a formula's fit, as blocks of HTML for Curves and the report."""

import math
from collections.abc import Mapping

import numpy as np

from regression_core.fitting.curves.fit import CurveFit
from regression_core.fitting.curves.models import Meaning, Model, Quantity
from regression_core.fitting.curves.surface import rows_for_surface
from regression_core.formulas.derivatives import differentiate
from regression_core.formulas.tree import Tree
from regression_core.formulas.writing import as_text
from regression_core.inference.assumptions import Agreement, agreement_of
from regression_ui.base import formats, names
from regression_ui.base.notation import Notation
from regression_ui.model.data.axis import CURRENCIES, Axis
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import analyses, curves, fits, geometry, shown_fits
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View
from regression_ui.text import markup, prediction, solution, writing

MAP_SIDE = 121
MODELS = {
    "polynomial": "Polynomial",
    "exponential": "Exponential",
    "offset": "Exponential + offset",
    "power": "Power",
    "logarithm": "Logarithm",
    "saturation": "Saturation",
    "logistic": "Logistic",
    "sine": "Sine",
    "peak": "Peak",
    "own": "Your own formula",
}
ASK_FOR_FORMULA = "Type a formula in x, such as A*exp(-x/tau) + c. Any other name is a parameter, up to 10."
RESULTS_BELOW = "More below the chart."
_MOST_IN_CONCLUSION = 3
_DIGITS = 5
_PLACES = ("centre", "halfway point")
_MEANINGS = {
    "half-life": "With each such step in {x}, {changing} halves.",
    "doubling time": "With each such step in {x}, {changing} doubles.",
    "starting value": "The predicted {y} where {x} is {origin}.",
    "plateau": "The level at which {y} flattens out.",
    "exponent": "1% more {x} goes with about this percentage change in {y}.",
    "factor when x doubles": "Twice the {x} multiplies {y} by this.",
    "change when x doubles": "Twice the {x} adds this to {y}.",
    "halfway point": "The {x} at which {y} is half its plateau.",
    "width from 10% to 90%": "The stretch of {x} in which most of the change happens.",
    "period": "With each such step in {x}, the curve repeats.",
    "frequency": "Cycles in each unit of {x}.",
    "amplitude": "How far {y} swings to each side of the midline.",
    "midline": "The level about which {y} swings.",
    "centre": "The {x} at the tip of the peak.",
    "height": "How far the tip lies above the baseline.",
    "width at half height": "The stretch of {x} between the peak’s two sides, halfway up.",
    "baseline": "The level of {y} far from the peak.",
}
_RESULTS = {
    "factor when x doubles": "doubling {x} multiplies {y} by {value}",
    "change when x doubles": "doubling {x} changes {y} by {value}",
}
_AGREEMENTS: dict[Agreement, str] = {
    "consistent": "The points lie about as far from the curve as their error bars lead one to expect.",
    "too far": "The points lie further from the curve than their error bars allow: either this is the wrong "
    "model or the bars are too small. The ± figures cannot be trusted.",
    "too close": "The points lie closer to the curve than their error bars lead one to expect: "
    "the bars may be too large.",
}
_WHY_STRAIGHTENED_DIFFERS = {
    "log": "That makes the misses small in proportion, so the smallest values of {y} have far more say. "
    "It suits scatter that grows in step with {y}. The direct fit suits scatter of one size throughout.",
    "reciprocal": "A small miss in a small {y} is a huge miss in its reciprocal, so the smallest values "
    "decide that line. The direct fit gives every point the same say, and is the one to report.",
}
_WHY_WITH_BARS = (
    "Error bars carry over to that scale only roughly, and less well the longer they are. "
    "The direct fit uses them as they were measured, and is the one to report."
)


def equation(data: Dataset, tree: Tree) -> str:
    """In the column's own name, where that is one word that no parameter has."""
    x, parameters = data.x_axis.term, curves.parameter_names(tree)
    is_plain = x.isidentifier() and x not in parameters
    shown = {name: names.in_text(name) for name in parameters} | {"x": x if is_plain else "x"}
    meaning = "" if is_plain else f", where x is {x}"
    return f"predicted {data.y_axis.term} = {as_text(tree, shown)}{meaning}"


def prompt(data: Dataset, notation: Notation) -> str:
    score = writing.squared_name(data, notation)
    return f"Move the sliders to bring the curve to the points, and make {score} as small as you can."


def conclusion(data: Dataset, view: View, fit: CurveFit) -> str:
    model, errors = curves.named_model(view), fit.standard_errors or {}
    results = [_result(data, quantity) for quantity in (model.quantities(fit) if model else [])] or [
        f"{names.in_text(name)} is {formats.ungrouped(_measured(value, errors.get(name)))}"
        for name, value in fit.parameters.items()
    ]
    *first, last = results[:_MOST_IN_CONCLUSION]
    listed = f"{', '.join(first)} and {last}" if first else last
    doubt = (
        " The points miss it by more than their error bars allow." if agreement_of(fit) == "too far" else ""
    )
    return f"On the best curve, {listed}.{doubt}"


def _result(data: Dataset, quantity: Quantity) -> str:
    name, x, y = quantity.meaning.name, data.x_axis.short_name, data.y_axis.short_name
    clause = _RESULTS.get(name, "the {name} is {value}")
    return clause.format(name=name, value=_quantity(data, quantity), x=x, y=y)


def direct_differs(data: Dataset) -> str:
    """For Solution, where its line is a straightened model."""
    plain = analyses.unscaled(data).y_axis.short_name
    return (
        f"This makes the misses in {data.y_axis.short_name} small. A fit to {plain} itself may differ a lot."
    )


def map_note(data: Dataset, held: Mapping[str, float]) -> str:
    values = ", ".join(f"{names.in_text(name)} = {formats.number(value)}" for name, value in held.items())
    if len(held) > _MOST_IN_CONCLUSION:
        values = "the others at your values"
    note = (
        f"With {values}, the lowest point need not be least squares."
        if held
        else "Every curve is a dot on this map."
    )
    rows = rows_for_surface(data.n, MAP_SIDE**2)
    return note if rows == data.n else f"{note} The rings come from a sample of {rows:,} rows."


def estimates(data: Dataset, view: View, fit: CurveFit) -> list[str]:
    level = view.confidence / 100
    errors, intervals = fit.standard_errors or {}, fit.intervals(level) or {}
    written = _parameters(data, fit.tree, fit.parameters)
    rows = [
        [
            names.in_text(name),
            written[name],
            formats.number(errors.get(name), beside=value, keeps_zeros=True),
            formats.ungrouped(formats.interval(intervals.get(name), value)),
        ]
        for name, value in fit.parameters.items()
    ]
    header = ["", "Estimate", "Standard error", f"{formats.level(level)} interval"]
    return [markup.table("Estimates", header, rows), *_doubts(fit), _meanings(data, view, fit)]


def straightening(data: Dataset, view: View, fit: CurveFit, notation: Notation) -> list[str]:
    """The fit by way of a line beside the direct one, for a model that has such a line."""
    model = curves.named_model(view)
    if not (model and (way := model.straightening)):
        return []
    x, y = data.x_axis.scaled(Scale(way.x_transform)), data.y_axis.scaled(Scale(way.y_transform))  # type: ignore[arg-type]
    line = f"A line of {y.short_name} against {x.short_name}"
    if curves.straightened(data, view.model) is None:
        return [
            markup.say(f"{line} cannot be set beside this fit, since some rows have no place on its axes.")
        ]
    if way.y_transform == "none":
        return [markup.say(f"{line} gives this very fit, since it measures the same misses.")]
    why = _WHY_WITH_BARS if fits.is_weighted(data) else _WHY_STRAIGHTENED_DIFFERS[way.y_transform]
    return [
        compared(data, view, curves.answers(data, view, fit), notation),
        markup.say(f"{line} gives the straightened fit.", why.format(y=data.y_axis.short_name)),
    ]


def compared(data: Dataset, view: View, shown: list[ShownFit], notation: Notation) -> str:
    model, columns = curves.named_model(view), [fit.model.parameters for fit in shown]
    written = [_parameters(data, curves.formula(data, view), column) for column in columns]
    rows = [[names.in_text(name), *(column[name] for column in written)] for name in columns[0]]
    for meaning in model.meanings if model else ():
        values = [meaning.value_for(column) for column in columns]
        if meaning.formula not in columns[0] and any(value is not None for value in values):
            rows.append([meaning.name.capitalize(), *(formats.ungrouped(formats.number(v)) for v in values)])
    scores = (formats.number(shown_fits.scores(data, fit.model).squared) for fit in shown)
    rows.append([writing.squared_name(data, notation), *scores])
    return markup.table("Curves compared", ["", *(fit.name for fit in shown)], rows)


def predicted(data: Dataset, fit: CurveFit, at: float, level: float) -> list[str]:
    """On the scales that were fitted."""
    place, y, height = prediction.place_of(data, at), data.y_axis, float(fit.predict(at))
    if math.isnan(height):
        return [markup.notice(f"{place}, the curve has no value.")]
    rows = []
    kinds = {"The mean at this x": True} | (
        {"One new point": False} if analyses.predicts_new_points(data) else {}
    )
    for name, of_mean in kinds.items():
        with np.errstate(all="ignore"):
            ends = fit.prediction_interval(at, level, of_mean=of_mean)
        if ends and np.isfinite(ends).all():
            rows.append([name, writing.y_interval(data, (float(ends[0]), float(ends[1])))])
    value = y.amount(writing.y_value(data, height))
    return [
        markup.equation(f"{place}, predicted {y.short_name} is {value}.", "prediction"),
        prediction.extrapolation(data, at, "curve"),
        markup.table("Intervals", ["", f"{formats.level(level)} interval"], rows) if rows else "",
    ]


def _parameters(data: Dataset, tree: Tree, parameters: Mapping[str, float]) -> dict[str, str]:
    """With the same digits, and enough of them to draw the same curve."""
    x = np.linspace(*fits.x_range(data), 50)
    with np.errstate(all="ignore"):
        slopes = differentiate(tree, {**parameters, "x": x}, parameters)[1]
        effects = [
            np.abs(np.nan_to_num(slopes.get(name, 0.0), posinf=0, neginf=0)).max() for name in parameters
        ]
        tolerances = geometry.frame(data).tolerance / len(parameters) / np.array(effects)
    # A parameter without any effect is no rounding error, to be written as 0.
    written = formats.alike(list(parameters.values()), np.nan_to_num(tolerances, posinf=0).tolist())
    return dict(zip(parameters, map(formats.ungrouped, written), strict=True))


def _doubts(fit: CurveFit) -> list[str]:
    if not fit.degrees_of_freedom:
        return [
            markup.notice("With as many parameters as points, nothing is left to test the curve against.")
        ]
    method = markup.aside(
        "The standard errors take the model to be right and the rows to be independent, "
        "and the intervals are approximate."
    )
    if (agreement := agreement_of(fit)) is None:
        return [method]
    block = markup.notice if agreement == "too far" else markup.say
    return [block(solution.chi_squared(fit), _AGREEMENTS[agreement]), method]


def _meanings(data: Dataset, view: View, fit: CurveFit) -> str:
    if (model := curves.named_model(view)) is None:
        return ""
    return markup.bullets(
        f"{quantity.meaning.name.capitalize()}: {_quantity(data, quantity)}. "
        + _explained(data, model, quantity.meaning)
        for quantity in model.quantities(fit)
    )


def _explained(data: Dataset, model: Model, meaning: Meaning) -> str:
    origin = writing.x_value(data, model.origin(np.array(fits.x_range(data))))
    x = "time" if data.x_axis.time else data.x_axis.short_name
    y = data.y_axis.short_name
    changing = y if model.straightening else f"the gap between {y} and c"
    return _MEANINGS[meaning.name].format(x=x, y=y, origin=origin, changing=changing)


def _quantity(data: Dataset, quantity: Quantity) -> str:
    x, error = data.x_axis, quantity.standard_error
    x_unit = f"{x.time.unit}s" if x.time else solution.unit_of(x)
    # Far from the data, a number of days may be no date at all.
    first, last = geometry.padded(fits.x_range(data), 1)
    if x.time and quantity.meaning.name in _PLACES and first < quantity.value < last:
        return x.date(quantity.value) + (f" ± {formats.number(error, 2)} {x_unit}" if error else "")
    rate = x_unit and f"per {x.time.unit if x.time else x_unit}"
    unit = {"x": x_unit, "y": solution.unit_of(data.y_axis), "1/x": rate, "none": ""}[quantity.meaning.unit]
    written = _measured(quantity.value, error, unit in CURRENCIES)
    return Axis("", unit).amount(formats.ungrouped(written) if quantity.meaning.name in _PLACES else written)


def _measured(value: float, error: float | None, is_money: bool = False) -> str:
    """Points that lie on the curve leave only rounding as their error."""
    if error and math.isfinite(error) and error > 1e-12 * abs(value):
        return formats.plus_minus(value, error, is_money)
    return formats.number(value, _DIGITS)
