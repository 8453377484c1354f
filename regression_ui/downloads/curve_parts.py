"""What the report and the script add where Curves has a model or a formula."""

from collections.abc import Callable

from regression_core import DataError
from regression_core.fitting.curves.fit import CurveFit
from regression_core.formulas.writing import as_python
from regression_ui.base.notation import Notation
from regression_ui.figures import curves as figures
from regression_ui.figures import residuals
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import curves, fits
from regression_ui.model.view import View
from regression_ui.text import curves as words
from regression_ui.text import markup, prediction

_CURVE = """

def curve(x, *p):
    return {formula}


def misses(p):
    return np.sum(((y - curve(x, *p)) / {sigma}) ** 2)


names = {names!a}
print({equation!a})"""
_FIT = """\
from scipy.optimize import curve_fit

# curve_fit needs a start near the answer. This is the one that Regression Lab's search found.
start, sizes = np.array({start!r}), np.array({sizes!r})
# Counting each parameter from there, in a size of its own, keeps the fit accurate in any units.
steps, covariance = curve_fit(
    lambda x, *steps: curve(x, *(start + sizes * (np.array(steps) - 1))),
    x, y, np.ones(len(names)){options}
)
best, errors = start + sizes * (steps - 1), sizes * np.sqrt(np.diag(covariance))
reach = stats.t.isf(ALPHA / 2, {df})
for name, value, error in zip(names, best, errors):
    print(f"parameter {{name}}:", value, error, value - reach * error, value + reach * error)
print("(each with its standard error and interval)")
print("squared error of the curve:", misses(best))"""


def report(data: Dataset, view: View, notation: Notation, chart: Callable[[Figure, int], str]) -> list[str]:
    """`chart` writes a figure at a height."""
    if not curves.is_chosen(view):
        return []
    try:
        fit = curves.least_squares(data, view)
    except DataError as error:
        return [markup.notice(f"The formula {view.formula} cannot be used. {error}")]
    yours = [curves.shown_yours(data, view)] if curves.has_own(data, view) else []
    equation = markup.equation(words.equation(data, curves.formula(data, view)), "curve-equation")
    if not isinstance(fit, CurveFit):
        tried = (
            [chart(figures.with_fits(data, yours), 380), words.compared(data, view, yours, notation)]
            if yours
            else []
        )
        return [equation, markup.notice(fit), *tried]
    answers = curves.answers(data, view, fit)
    at, level = prediction.where(data, view.at), view.confidence / 100
    return [
        equation,
        markup.say(words.conclusion(data, view, fit)),
        chart(figures.with_fits(data, [*answers, *yours]), 380),
        *words.estimates(data, view, fit),
        *words.straightening(data, view, fit, notation),
        words.compared(data, view, [answers[0], *yours], notation) if yours else "",
        chart(residuals.pattern(data, "x", fit), 280),
        *(words.predicted(data, fit, at, level) if view.asks_prediction else []),
    ]


def script(data: Dataset, view: View) -> list[str]:
    """Code that needs x, y, any sigma, and ALPHA. Users' text enters only through `ascii`."""
    if not curves.is_chosen(view):
        return []
    try:
        tree, fit = curves.formula(data, view), curves.least_squares(data, view)
    except DataError as error:
        return [f"print({f'The formula cannot be used. {error}'!a})"]
    names, is_weighted = curves.parameter_names(tree), fits.is_weighted(data)
    lines = [
        _CURVE.format(
            formula=as_python(tree, {"x": "x"} | {name: f"p[{place}]" for place, name in enumerate(names)}),
            sigma="sigma" if is_weighted else 1,
            names=list(names),
            equation="\n" + words.equation(data, tree),
        )
    ]
    if curves.has_own(data, view):
        lines.append(f"yours = np.array({list(curves.yours(data, view).values)!r})")
        lines.append('print("your parameters:", *yours)')
        lines.append('print("squared error of your curve:", misses(yours))')
    if not isinstance(fit, CurveFit):
        return [*lines, f"print({fit!a})"]
    lines.append(
        _FIT.format(
            start=list(fit.parameters.values()),
            sizes=[dial.ends[1] - dial.ends[0] for dial in curves.dials(data, tree)],
            options=", sigma, absolute_sigma=True" if is_weighted else "",
            df="np.inf" if is_weighted else "len(x) - len(names)",
        )
    )
    if view.asks_prediction:
        at = prediction.where(data, view.at)
        lines.append(f'print("prediction of the curve:", curve(np.float64({at!r}), *best))')
    return lines
