"""The results of the Solution page as blocks of HTML. The report is made of the same blocks."""

import math
import re
from dataclasses import replace

from regression_core.fitting.fits import Fit, LeastSquares, LineFit
from regression_core.inference import intervals
from regression_core.inference.assumptions import Agreement
from regression_core.inference.original_scales import LOG_BASES, doubling
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.axis import Axis, over_unit
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits, shown_fits
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View
from regression_ui.text import equations, findings, groups, markup, sentences, tables, writing

_UNIT_IN_NAME = re.compile(r"\s[(\[]([^()\[\]]{1,8})[)\]]$")
_AGREEMENTS: dict[Agreement, str] = {
    "consistent": "The points lie about as far from the line as their error bars lead one to expect.",
    "too far": "The points lie further from the line than their error bars allow: either a line is the wrong "
    "model or the bars are too small. The ± figures cannot be trusted.",
    "too close": "The points lie closer to the line than their error bars lead one to expect: "
    "the bars may be too large.",
}


def own_terms(data: Dataset, notation: Notation) -> str:
    return markup.law(equations.in_own_terms(data, analyses.solution(data).fit.line, notation))


def estimates(data: Dataset, view: View, notation: Notation) -> list[str]:
    solution = analyses.solution(data)
    line, level = solution.fit.line, view.confidence / 100
    slope = sentences.slope(data, line), _doubling(data)
    cautions = markup.notice(
        groups.warning(data), findings.unreliable(data, solution), findings.warning(data)
    )
    table = markup.table("Estimates", *tables.coefficients(data, solution, notation, level))
    test = _tested(solution.fit, solution.estimates(level)[1], view)
    meaning = markup.aside(sentences.intercept(data, line), "A slope does not show a cause.")
    if solution.is_weighted:
        return [*_weighted(data, notation), cautions, table, markup.say(*slope, test), meaning]
    textbook = _textbook(data, solution.fit, notation)
    return [markup.say(*slope), cautions, table, markup.say(test), *textbook, meaning]


def measured(data: Dataset) -> str:
    """The slope and the intercept as a lab report gives them, for a saved image."""
    intercept, slope = analyses.solution(data).estimates(0.95)
    if not slope.standard_error:
        return ""
    is_too_far = analyses.assumptions(data).agreement == "too far"
    doubt = " χ² is too large for these to be trusted." if is_too_far else ""
    return (
        f"Slope {_measured(slope, slope_unit(data))}, intercept {_measured(intercept, unit_of(data.y_axis))} "
        f"(± one standard error).{doubt}"
    )


def _tested(fit: Fit, slope: intervals.Estimate, view: View) -> str:
    is_normal = math.isinf(slope.degrees_of_freedom)
    claim = writing.slope_claim(view)
    if (test := slope.test(view.null_slope, view.alternative)) is None:
        if fit.ssr == 0:
            return f"With no scatter about the line, there is no way to test whether {claim}."
        return f"With no standard error that holds, there is no test of whether {claim}."
    statistic = f"{'z' if is_normal else 't'} = {formats.number(test.t)}"
    df = "" if is_normal else f" on {formats.number(slope.degrees_of_freedom, 3)} df"
    sides = "" if view.alternative == "two-sided" else "one-sided "
    threshold = 1 - view.confidence / 100
    verdict = "evidence" if test.p < threshold else "no clear evidence"
    figures = f"{statistic}{df}, {sides}{formats.p_statement(test.p)}"
    return f"At the {formats.level(threshold)} level there is {verdict} that {claim} ({figures})."


def anova(data: Dataset, notation: Notation) -> list[str]:
    """Of the unweighted line."""
    solution = analyses.unweighted_solution(data) if fits.is_weighted(data) else analyses.solution(data)
    notes = ["F is the square of the classical t."]
    if solution.is_remedied:
        notes = ["F is the square of the classical t, so it is unreliable here too."]
    if notation.ssr == "SSR":
        notes.append("Many textbooks call the residuals’ sum SSE, and use SSR for the regression’s.")
    return [markup.table("Analysis of variance", *tables.anova(solution.fit, notation)), markup.aside(*notes)]


def compared(data: Dataset, others: tuple[ShownFit, ...], notation: Notation) -> list[str]:
    """Other fits beside least squares, if there are any."""
    if not others:
        return []
    shown = shown_fits.answer(data), *others
    return [markup.table("Lines compared", *tables.fits_compared(data, shown, notation))]


def unweighted(data: Dataset, view: View, notation: Notation) -> list[str]:
    """What a spreadsheet's trend line would give, where that is asked for beside the weighted line."""
    if not (view.unweighted and fits.is_weighted(data)):
        return []
    solution, level = analyses.unweighted_solution(data), view.confidence / 100
    return [
        markup.say(f"Ignoring the error bars, {writing.equation(data, solution.fit.line, notation)}."),
        markup.notice(findings.unreliable(data, solution)),
        markup.table("Unweighted estimates", *tables.coefficients(data, solution, notation, level)),
        *_textbook(data, solution.fit, notation),
        *anova(data, notation),
    ]


def through_origin(data: Dataset, fit: Fit, view: View, notation: Notation) -> list[str]:
    slope = intervals.estimates(fit, fit.standard_errors, view.confidence / 100)[0]
    is_weighted = fit.chi_squared is not None
    doubtful = analyses.solution(data).is_remedied
    return [
        markup.say(f"Through the origin, slope {notation.beta} = {_measured(slope, slope_unit(data))}."),
        markup.table("The slope through the origin", *tables.slope_alone(slope, notation, is_weighted)),
        markup.say(_tested(fit, slope, view) if view.null_slope or view.alternative != "two-sided" else ""),
        markup.aside(
            chi_squared(fit),
            "This line assumes that y is 0 where x is 0. The ± is one standard error.",
            "It is unreliable here: see Residuals." if doubtful else "",
        ),
    ]


def _doubling(data: Dataset) -> str:
    """The half-life or doubling time of an exponential law, where the data runs long enough to show one."""
    x, kind, (low, high) = data.x_axis, data.y_axis.scale.kind, fits.x_range(data)
    slope = analyses.solution(data).estimates(0.95)[1]
    if kind not in LOG_BASES or x.scale.kind != "none" or not slope.value:
        return ""
    span = doubling(slope, kind)
    if span.value > high - low or (span.half_width or 0) >= span.value:
        return ""
    unit = f"{x.time.unit}s" if x.time else unit_of(x)
    rise = _measured(span, unit) if unit else f"rise of {_measured(span, '')} in {x.name}"
    return f"It {'doubles' if slope.value > 0 else 'halves'} with every {rise}."


def _textbook(data: Dataset, fit: LineFit, notation: Notation) -> list[str]:
    slope = writing.coefficients(data, fit.line, tables.DIGITS + 1)[1]
    return [
        markup.tiles(tables.model(fit), small=True),
        markup.tiles(tables.summary(data, fit.sums), small=True),
        "" if fit.correlation is None else markup.formula(f"{notation.beta} = r · s_y / s_x = {slope}"),
    ]


def _weighted(data: Dataset, notation: Notation) -> list[str]:
    solution = analyses.solution(data)
    (intercept, slope), agreement = solution.estimates(0.95), solution.assumptions.agreement
    kind = "York’s" if fits.has_x_bars(data) else "Weighted"
    figures = {
        f"{kind} slope {notation.beta}": _measured(slope, slope_unit(data)),
        f"{kind} intercept {notation.alpha}": _measured(intercept, unit_of(data.y_axis)),
    }
    if agreement is None:
        return [markup.tiles(figures), markup.say("A line fits two points exactly, so χ² cannot judge it.")]
    if solution.errors == "serial" and agreement != "too far":
        return [markup.tiles(figures), markup.say(chi_squared(solution.fit), "It assumes independent rows.")]
    block = markup.notice if agreement == "too far" else markup.say
    return [markup.tiles(figures), block(chi_squared(solution.fit), _AGREEMENTS[agreement])]


def chi_squared(fit: LeastSquares) -> str:
    if fit.chi_squared is None or fit.chi_squared_p is None:
        return ""
    df = fit.degrees_of_freedom
    figures = f"{formats.number(fit.chi_squared / df, 3)} for each, {formats.p_statement(fit.chi_squared_p)}"
    return f"χ² = {formats.number(fit.chi_squared)} on {formats.count(df, 'degree')} of freedom ({figures})."


def _measured(estimate: intervals.Estimate, unit: str) -> str:
    error = estimate.standard_error
    written = formats.plus_minus(estimate.value, error) if error else formats.number(estimate.value)
    return f"{written} {unit}".strip()


def slope_unit(data: Dataset) -> str:
    x, rise = data.x_axis, unit_of(data.y_axis)
    run = x.time.unit if x.time else unit_of(x)
    if not run:
        return rise and f"{rise} per unit of {x.name}"
    if rise and (rise + run).isalnum() and len(run) < 4:
        return f"{rise}/{run}"
    return f"{rise} per {Axis('', run).amount('1').replace('1', '', 1).strip()}".strip()


def unit_of(axis: Axis) -> str:
    """A table's own columns carry theirs in their names, as "length (cm)" and "F / N" do."""
    plain = axis.original or axis
    named = _UNIT_IN_NAME.search(plain.name)
    unit = named[1] if named else over_unit(plain.name)[1]
    return axis.unit or (unit and replace(plain, unit=unit).scaled(axis.scale).unit)
