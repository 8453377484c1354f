"""The results of the Solution page as blocks of HTML. The report is made of the same blocks."""

import math
import re
from dataclasses import replace

from regression_core.fitting.fits import Fit, LeastSquares, LineFit
from regression_core.inference import intervals
from regression_core.inference.assumptions import Agreement
from regression_core.inference.original_scales import LOG_BASES, doubling
from regression_core.inference.solution import Solution
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.axis import CURRENCIES, Axis, over_unit
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits, shown_fits
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View
from regression_ui.text import equations, findings, groups, markup, sentences, tables, writing
from regression_ui.text.advice import Advised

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
    """The textbook's figures, and then the verdict of the interval that holds."""
    solution = analyses.solution(data)
    line, usual = solution.fit.line, solution.usual_estimates(view.confidence / 100)
    meaning = sentences.slope(data, line), _doubling(data)
    cautions = markup.notice(groups.warning(data), findings.warning(data))
    table = markup.table("Estimates", *tables.coefficients(data, line, usual, notation))
    if solution.is_weighted:
        return [
            *_weighted(data, notation),
            cautions,
            table,
            _verdict(data, solution, view),
            markup.say(*meaning),
        ]
    return [
        markup.lead(*meaning),
        cautions,
        table,
        _verdict(data, solution, view),
        markup.tiles(tables.model(data, solution.fit)),
    ]


def details(data: Dataset, view: View, notation: Notation) -> list[str]:
    """The figures that fold away."""
    solution = analyses.solution(data)
    blocks = [markup.say(sentences.intercept(data, solution.fit.line))]
    if not solution.is_weighted:
        blocks += _by_hand(data, solution.fit, notation)
    if solution.is_remedied and (pair := solution.estimates(view.confidence / 100))[1].standard_error:
        table = tables.coefficients(data, solution.fit.line, pair, notation)
        title = f"By the {tables.REMEDIED_TESTS[solution.errors]}"
        blocks += [markup.say(f"{title}:"), markup.table(title, *table)]
    return blocks


def measured(data: Dataset) -> str:
    """The slope and the intercept as a lab report gives them, for a saved image."""
    solution = analyses.solution(data)
    intercept, slope = solution.estimates(0.95)
    if not slope.standard_error:
        return ""
    kind = {"hc3": ", allowing for the changing spread", "serial": ", allowing for streaks"}
    is_too_far = analyses.assumptions(data).agreement == "too far"
    doubt = " χ² is too large for these to be trusted." if is_too_far else ""
    return (
        f"Slope {_measured(slope, slope_unit(data))}, intercept {_measured(intercept, unit_of(data.y_axis))} "
        f"(± one standard error{kind.get(solution.errors, '')}).{doubt}"
    )


def _verdict(data: Dataset, solution: Solution, view: View) -> str:
    slope = solution.estimates(view.confidence / 100)[1]
    tested = _tested(solution.fit, slope, view, tables.REMEDIED_TESTS.get(solution.errors))
    if not solution.is_remedied:
        return markup.say(tested, _on_causes(data, slope, view))
    name, advice = ("Robust (HC3)", "spread") if solution.errors == "hc3" else ("Wider", "residuals")
    ends = slope.interval and formats.interval(slope.interval, slope.value)
    better = f"{name} {formats.level(slope.level)} interval for the slope: {ends}." if ends else ""
    return markup.verdict(findings.unreliable(data, solution), better, Advised(tested, advice))


def _on_causes(data: Dataset, slope: intervals.Estimate, view: View) -> str:
    """Only for a clear slope that may be taken for a cause: not in measurements, dates or made-up data."""
    is_observed = not (fits.is_weighted(data) or data.x_axis.time or (data.about and data.about.recipe))
    is_clear = not view.null_slope and slope.p is not None and slope.p < 1 - slope.level
    return "That alone does not show a cause." if is_observed and is_clear else ""


def _tested(fit: Fit, slope: intervals.Estimate, view: View, test_name: str | None = None) -> str:
    is_normal = math.isinf(slope.degrees_of_freedom)
    claim = writing.slope_claim(view)
    if (test := slope.test(view.null_slope, view.alternative)) is None:
        if fit.ssr == 0:
            return f"With no scatter about the line, there is no way to test whether {claim}."
        return f"With no standard error that holds, there is no test of whether {claim}."
    letter = tables.statistic_name(slope)
    statistic = f"{test_name or f'{letter} test'}: {letter} = {formats.number(test.t)}"
    df = "" if is_normal else f" on {formats.number(slope.degrees_of_freedom, 3)} df"
    sides = "" if view.alternative == "two-sided" else "one-sided "
    threshold = 1 - view.confidence / 100
    verdict = "evidence" if test.p < threshold else "no clear evidence"
    figures = f"{statistic}{df}, {sides}{formats.p_statement(test.p)}"
    return f"At the {formats.level(threshold)} level there is {verdict} that {claim} ({figures})."


def anova(data: Dataset, notation: Notation) -> list[str]:
    """Of the unweighted line."""
    solution = analyses.unweighted_solution(data) if fits.is_weighted(data) else analyses.solution(data)
    notes = ["F is the square of the usual t, so it is unreliable here too." if solution.is_remedied else ""]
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
        markup.table(
            "Unweighted estimates",
            *tables.coefficients(data, solution.fit.line, solution.usual_estimates(level), notation),
        ),
        _verdict(data, solution, view),
        markup.tiles(tables.model(data, solution.fit)),
        *_by_hand(data, solution.fit, notation),
        *anova(data, notation),
    ]


def through_origin(data: Dataset, fit: Fit, view: View, notation: Notation) -> list[str]:
    slope = intervals.estimates(fit, fit.standard_errors, view.confidence / 100)[0]
    doubtful = analyses.solution(data).is_remedied
    return [
        markup.say(f"Through the origin, slope {notation.beta} = {_measured(slope, slope_unit(data))}."),
        markup.table("The slope through the origin", *tables.slope_alone(slope, notation)),
        markup.say(_tested(fit, slope, view) if view.null_slope or view.alternative != "two-sided" else ""),
        markup.aside(
            chi_squared(fit),
            "This line assumes that y is 0 where x is 0. The ± is one standard error.",
            Advised("It is unreliable here.", "residuals") if doubtful else "",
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


def _by_hand(data: Dataset, fit: LineFit, notation: Notation) -> list[str]:
    figures = tables.summary(data, fit.sums)
    tiles = markup.tiles(figures | {"Adjusted R²": formats.r_squared(fit.adjusted_r_squared)})
    if fit.correlation is None:
        return [tiles]
    r, slope = formats.r_squared(fit.correlation, tables.DIGITS), formats.number(fit.line.beta, tables.DIGITS)
    worked = f"{r} × {figures['s_y']} / {figures['s_x']} = {slope}"
    return [tiles, markup.formula(f"{notation.beta} = r · s_y / s_x = {worked}")]


def _weighted(data: Dataset, notation: Notation) -> list[str]:
    solution = analyses.solution(data)
    (intercept, slope), agreement = solution.usual_estimates(0.95), solution.assumptions.agreement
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
    each, p = formats.number(fit.chi_squared / df, 3), formats.p_statement(fit.chi_squared_p)
    figures = f"{each} for each; χ² test: {p}"
    return f"χ² = {formats.number(fit.chi_squared)} on {formats.count(df, 'degree')} of freedom ({figures})."


def _measured(estimate: intervals.Estimate, unit: str) -> str:
    error = estimate.standard_error
    is_money = unit in CURRENCIES
    written = formats.plus_minus(estimate.value, error, is_money) if error else formats.number(estimate.value)
    return Axis("", unit).amount(written) if is_money else f"{written} {unit}".strip()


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
