"""The formula that Curves is about, its least squares, and the learner's own parameters."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from regression_core import DataError, fit_curve
from regression_core.arrays import Floats
from regression_core.fitting.curves import models, ranges
from regression_core.fitting.curves.fit import CurveFit
from regression_core.formulas.parsing import parse_curve
from regression_core.formulas.tokens import FormulaError
from regression_core.formulas.tree import Tree, evaluate, names_in
from regression_ui.base import colours
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry, shown_fits
from regression_ui.model.results.cache import PROGRESS, cached_with_data
from regression_ui.model.results.geometry import Range
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View

STRAIGHTENED = "straightened"
NEEDS_EXACT_X = "A curve takes x as exact, and yours has error bars."
_STEPS_PER_SLIDER = 500
_MODEL_NAMES = {"offset": "exponential with offset"}


@dataclass(frozen=True)
class Curve:
    """A formula with a value for each of its parameters, in the order in which it uses them."""

    tree: Tree
    values: tuple[float, ...]

    @classmethod
    def of(cls, tree: Tree, parameters: Mapping[str, float]) -> "Curve":
        return cls(tree, tuple(parameters[name] for name in parameter_names(tree)))

    @property
    def parameters(self) -> dict[str, float]:
        return dict(zip(parameter_names(self.tree), self.values, strict=True))

    def predict(self, x: ArrayLike, /) -> Floats:
        return evaluate(self.tree, {**self.parameters, "x": np.asarray(x, dtype=np.float64)})


@dataclass(frozen=True)
class Dial:
    """A parameter's slider, in round numbers."""

    name: str
    ends: Range
    step: float
    start: float


def parameter_names(tree: Tree) -> tuple[str, ...]:
    return tuple(name for name in names_in(tree) if name != "x")


def named_model(view: View) -> models.Model | None:
    return models.MODELS.get(_MODEL_NAMES.get(view.model, view.model))


def is_chosen(view: View) -> bool:
    """Whether Curves has a formula to show."""
    return bool(named_model(view) or (view.model == "own" and view.formula.strip()))


def formula(data: Dataset, view: View) -> Tree:
    """Raises `DataError` for a formula that cannot be read or has nothing to fit, and where x has bars."""
    if fits.has_x_bars(data):
        raise DataError(NEEDS_EXACT_X)
    if model := named_model(view):
        return parse_curve(model.formula(np.array(fits.x_range(data))))
    try:
        tree = parse_curve(view.formula, data.x_axis.name)
    except FormulaError:
        tree = parse_curve(view.formula, data.x_axis.quantity)
    if not parameter_names(tree):
        raise DataError(_fit(data, tree, ()))
    return tree


def with_formula(data: Dataset, view: View, text: str) -> View:
    """The learner's values stay with the names that the new formula shares with the old."""
    new = view.changed(formula=text, curve=(), map_across=0, map_up=1)
    try:
        before, after = (parameter_names(formula(data, one)) for one in (view, new))
    except DataError:
        return new
    values = dict(zip(before, view.curve, strict=False))
    return new if values.keys().isdisjoint(after) else new.changed(curve=tuple(map(values.get, after)))


def least_squares(data: Dataset, view: View) -> CurveFit | str:
    """The fit, or why there is none. A search that fails, or that the learner beats, restarts from theirs."""
    tree = formula(data, view)
    fit = _fit(data, tree, ())
    if not (has_own(data, view) and view.curve_answer):
        return fit
    if isinstance(fit, CurveFit):
        learners, least = (shown_fits.scores(data, one).squared for one in (yours(data, view), as_curve(fit)))
        if not learners < least * (1 - 1e-6) - 1e-12 * fits.sums(data).tss:
            return fit
    return _fit(data, tree, yours(data, view).values)


def as_curve(fit: CurveFit) -> Curve:
    return Curve.of(fit.tree, fit.parameters)


def has_own(data: Dataset, view: View) -> bool:
    """Whether the learner has set this formula's parameters."""
    return len(view.curve) == len(parameter_names(formula(data, view)))


def start(data: Dataset, tree: Tree) -> Curve:
    return Curve(tree, tuple(dial.start for dial in dials(data, tree)))


def yours(data: Dataset, view: View) -> Curve:
    """A parameter that the learner has not set is at its start."""
    first = start(data, formula(data, view))
    if not has_own(data, view):
        return first
    pairs = zip(view.curve, first.values, strict=True)
    return Curve(first.tree, tuple(usual if chosen is None else chosen for chosen, usual in pairs))


def shown_yours(data: Dataset, view: View) -> ShownFit:
    return ShownFit("yours", replace(colours.YOURS, name="Your curve"), yours(data, view))


def answers(data: Dataset, view: View, fit: CurveFit) -> list[ShownFit]:
    """Least squares, and the straightened fit where that is another curve."""
    shown = [ShownFit(shown_fits.ANSWER, colours.OLS, as_curve(fit))]
    model = named_model(view)
    is_other = model and model.straightening and model.straightening.y_transform != "none"
    if model and is_other and (other := straightened(data, view.model)):
        look = replace(colours.CONTRAST, name="Straightened")
        shown.append(ShownFit(STRAIGHTENED, look, Curve.of(fit.tree, other.parameters)))
    return shown


@cached_with_data
def straightened(data: Dataset, kind: str) -> models.StraightenedFit | None:
    try:
        return models.MODELS[_MODEL_NAMES.get(kind, kind)].straightened(
            data.x, data.y, data.points.uncertainty
        )
    except DataError:
        return None


def straightened_by(data: Dataset) -> str | None:
    """The model that the data's scales turn into a line, where a direct fit of it would differ."""
    scales = tuple(axis.scale.kind.replace("log10", "log") for axis in (data.x_axis, data.y_axis))
    ways = {name: model.straightening for name, model in models.MODELS.items()}
    matching = (name for name, way in ways.items() if way and (way.x_transform, way.y_transform) == scales)
    return None if scales[1] == "none" else next(matching, None)


def mapped(data: Dataset, view: View) -> tuple[int, int]:
    """The places of two different parameters, of a formula that has two or more."""
    count = len(parameter_names(formula(data, view)))
    across = view.map_across if view.map_across < count else 0
    is_usable = view.map_up < count and view.map_up != across
    return across, view.map_up if is_usable else int(across == 0)


@cached_with_data
def dials(data: Dataset, tree: Tree) -> tuple[Dial, ...]:
    fit, rows = _fit(data, tree, ()), fits.drawn(data).rows
    best = fit.parameters if isinstance(fit, CurveFit) else None
    return tuple(
        _dial(name, span) for name, span in ranges.spans(data.x[rows], data.y[rows], tree, best).items()
    )


def _dial(name: str, span: ranges.Span) -> Dial:
    step = geometry.power_of_ten_below((span.high - span.low) / _STEPS_PER_SLIDER)
    coarse = 10 * step

    def multiple(count: int) -> float:
        return float(f"{count}e{round(math.log10(coarse))}")

    ends = multiple(math.floor(span.low / coarse)), multiple(math.ceil(span.high / coarse))
    return Dial(name, ends, step, multiple(round(span.start / coarse)))


@cached_with_data
def _fit(data: Dataset, tree: Tree, first: tuple[float, ...]) -> CurveFit | str:
    """A refusal is kept too, since it may take as long as a fit."""
    given = Curve(tree, first).parameters if first else None
    try:
        return fit_curve(data.x, data.y, tree, given, data.points.uncertainty, progress=PROGRESS.get())
    except DataError as error:
        return str(error)
