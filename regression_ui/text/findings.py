"""A whole sentence for each of the core's verdicts on a line's residuals."""

from collections.abc import Mapping

from regression_core.inference import findings
from regression_core.inference.assumptions import Assumptions
from regression_core.inference.findings import Finding
from regression_core.inference.solution import Solution
from regression_ui.base import formats
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.text import writing
from regression_ui.text.advice import Advised

Sentences = Mapping[str, str]

_LONE_POINT = "One point ({point}) decides the slope: the line must pass through it, wherever it is."
PATTERNS = {
    "perfect fit": "The line passes through every point.",
    "smooth curve": "The residuals follow a smooth curve, which no line or parabola fits.",
    "lone point": _LONE_POINT,
    "outlier": "The largest residual ({point}) is too large for normal errors of {size}.",
    "bend": "An x² term finds a bend that explains {share} of the squared residuals (robust t test: {p}).",
    "bend among streaks": "An x² term finds a bend that explains {share} of the squared residuals.",
    "slight bend": "An x² term finds a slight bend, which explains only {share} of the squared residuals.",
    "no bend": "An x² term finds no clear bend (robust t test: {p}).",
    "bend untestable": "There are too few different x values to tell a line from a curve.",
    "streaks": "Each residual resembles the one before (correlation {correlation}; Durbin-Watson test: {p}), "
    "so the usual intervals are too narrow. Such streaks can also pass for a trend or a bend.",
    "slight streaks": "Each residual resembles the one before (correlation {correlation}; Durbin-Watson "
    "test: {p}), but too little to matter.",
    "spread changes": "The {spread} changes with {x} (Breusch-Pagan test: {p}).",
    "spread differs at the ends": "The {spread} differs between the middle and the ends of {x} "
    "(Breusch-Pagan test: {p}).",
    "nothing else": "No outlier or change of spread stands out.",
}
FAULTS = {
    "dominant outlier": "An outlier ({point}) weighs heavily.",
    "strong bend": "The points bend, so no one slope fits them everywhere.",
    "lone point": _LONE_POINT,
}
REMEDIES = {
    "wider for spread": "The spread changes with {x}, so the usual interval is too {misfit}.",
    "wider for curve": "The residuals follow a curve, so the usual interval is too narrow.",
    "none for curve": "The residuals follow a curve, and do not scatter at random, so no interval holds.",
    "wider for streaks": "The residuals run in streaks: the {steps} are worth about {worth} independent "
    "ones, so the usual interval is too narrow.",
    "none for streaks": "The residuals run in streaks: the {steps} are worth 5 independent ones or fewer, "
    "so no interval holds.",
}
PREDICTION_DOUBTS = {
    "streaks": "These intervals are unreliable: they assume independent rows, "
    "and the residuals run in streaks.",
    "misfit": "These intervals are unreliable: χ² says that the error bars or the line are wrong.",
    "strong bend": "These intervals are unreliable: they assume a straight line, and the points bend.",
    "dominant outlier": "These intervals are unreliable: an outlier ({point}) weighs heavily on them.",
    "lone point": "These intervals are unreliable: one point ({point}) decides the slope.",
    "spread changes": "These intervals are unreliable: they assume one spread, and it changes with {x}.",
}
SAMPLING_DOUBTS = {
    "streaks": "This data’s own residuals run in streaks, so real samples would vary more.",
    "misfit": "This data lies further from its line than its error bars allow, so real samples would differ.",
    "strong bend": "This data bends, and these samples do not.",
    "dominant outlier": "This data has an outlier, and these samples have only their noise.",
    "lone point": "HC3 gives no interval where one point decides the slope.",
    "spread changes": "This data’s own spread changes, so real samples would differ.",
}
SPREADS = {
    "spread untestable": "There are too few points to judge the spread.",
    "spread from bend": "The {spread} seems to change ({breusch_pagan}), but the test sees only the "
    "bend: about a curve, it finds no change.",
    "even spread": "There is no clear sign that the {spread} changes with {x} ({breusch_pagan}).",
    "spread among streaks": "The {spread} seems to change ({breusch_pagan}), but the test assumes no "
    "streaks, so it says little here.",
    "uneven error bars": "The {spread} {changes} {x} ({breusch_pagan}), so some of the bars are too long or "
    "too short.",
    "spread misleads": "The spread {changes} {x} ({breusch_pagan}), so the usual standard errors mislead: "
    "the robust interval is {widening} times as wide.",
    "spread unmeasurable": "The spread {changes} {x} ({breusch_pagan}).",
    "spread spoils predictions": "The spread {changes} {x} ({breusch_pagan}), but that hardly changes the "
    "slope’s interval. Prediction intervals are unreliable all the same.",
    "spread harmless": "The spread {changes} {x} ({breusch_pagan}), but that hardly changes the slope’s "
    "interval.",
}
NORMALITIES = {
    "normality untestable": "There are too few different residuals to judge their shape.",
    "normal": "These residuals show no clear departure from normal ({normality_test} test: {p}).",
    "nearly normal": "These residuals show no clear departure from normal ({normality_test} test: {p}). "
    "They stray a little, as about 1 normal sample in {odds} does.",
    "slightly not normal": "These residuals differ slightly from normal ({normality_test} test: {p}).",
    "not normal": "These residuals do not look normal ({normality_test} test: {p}).",
}
_DEPARTURES = {
    "outlier": "One outlier lies far from all the others, and without it the test finds no clear departure.",
    "right skew": "They are skewed to the right, with a longer tail above than below.",
    "left skew": "They are skewed to the left, with a longer tail below than above.",
    "heavy tails": "Their tails are heavier, with more extreme values.",
    "light tails": "Their tails are lighter, with fewer extreme values.",
    "other": "They come in clumps or steps.",
}
_CAUSES = {
    "streaks": "These rows are not independent, as the test assumes, so its p cannot be trusted.",
    "bend": "The bend may be the cause.",
    "spread changes": "The changing spread may be the cause.",
}
_USUAL_BEND = "The usual t test gives {p}, but it assumes one spread throughout."
_TO_A_CURVE = ("groups", "curve", "transform")
_PATTERN_ADVICE = {
    "smooth curve": _TO_A_CURVE,
    "bend": _TO_A_CURVE,
    "bend among streaks": _TO_A_CURVE,
    "outlier": ("influence",),
    "lone point": ("influence",),
    "spread changes": ("spread",),
    "spread differs at the ends": ("spread",),
}
_WEAK = "With so few points, a fault would be easy to miss."


def pattern(data: Dataset) -> list[str]:
    """The finding that matters most comes first."""
    return [
        _advised(data, _told(data, finding, PATTERNS), *_PATTERN_ADVICE.get(finding.verdict, ()))
        for finding in findings.pattern(analyses.assumptions(data))
    ]


def warning(data: Dataset) -> str:
    """A fault in the line itself, which no choice of standard errors puts right."""
    fault = findings.line_fault(analyses.assumptions(data))
    is_bend = fault is not None and fault.verdict == "strong bend"
    advice = _TO_A_CURVE if is_bend else ("influence",)
    return _advised(data, _told(data, fault, FAULTS), *advice)


def lone_point(data: Dataset) -> str:
    return _told(data, findings.lone_point(analyses.assumptions(data)), FAULTS)


def unreliable(data: Dataset, solution: Solution) -> str:
    """Why the usual standard errors are set aside, where they are."""
    return _told(data, findings.remedy(solution.assumptions), REMEDIES, solution.assumptions)


def unreliable_bands(data: Dataset) -> str:
    return _told(data, findings.prediction_doubt(analyses.assumptions(data)), PREDICTION_DOUBTS)


def unlike_new_samples(data: Dataset) -> str:
    doubt = findings.sampling_doubt(analyses.assumptions(data))
    told = _told(data, doubt, SAMPLING_DOUBTS)
    return Advised(told, "bootstrap") if doubt and doubt.verdict == "spread changes" else told


def spread(data: Dataset) -> str:
    return _told(data, findings.spread(analyses.assumptions(data)), SPREADS)


def normality(data: Dataset) -> str:
    finding = findings.normality(analyses.assumptions(data))
    told = _told(data, finding, NORMALITIES)
    if finding.departure == "outlier":
        return Advised(told, "influence")
    return Advised(told, "residuals") if finding.cause else told


def influence(data: Dataset, index: int) -> str:
    measures, without = analyses.influential(data).influence, analyses.line_without(data, index)
    if without is None or measures.leverage[index] == 1:
        return (
            "This point has a leverage of exactly 1: the line must pass through it, wherever it is. "
            "Without it no line is defined, and neither is its Cook’s distance."
        )
    before, after = formats.number(fits.ols(data).line.beta), formats.number(without.beta)
    change = f"stays at about {before}" if before == after else f"goes from {before} to {after}"
    return (
        f"This point has a leverage of {formats.number(measures.leverage[index], 3)} and a Cook’s distance "
        f"of {formats.number(measures.cooks_distance[index], 3)}. Without it, the slope {change}."
    )


def _advised(data: Dataset, sentence: str, *advice: str) -> str:
    """With the advice that this data can follow."""
    is_open = {"groups": len(analyses.group_rows(data)) > 1, "curve": not fits.has_x_bars(data)}
    return Advised(sentence, *(key for key in advice if is_open.get(key, True)))


def _told(
    data: Dataset, finding: Finding | None, sentences: Sentences, checks: Assumptions | None = None
) -> str:
    """`checks` are those that the finding came of, if not the data's own."""
    if finding is None:
        return ""
    told = [sentences[finding.verdict].format(**_terms(data, finding, checks or analyses.assumptions(data)))]
    if finding.usual_p is not None:
        told.append(_USUAL_BEND.format(p=formats.p_statement(finding.usual_p)))
    if finding.departure:
        told.append(_DEPARTURES[finding.departure])
    if finding.cause:
        told.append(_CAUSES[finding.cause])
    if finding.is_weak:
        told.append(_WEAK)
    return " ".join(told)


def _terms(data: Dataset, finding: Finding, checks: Assumptions) -> dict[str, str]:
    """What the sentences' fields stand for. No check is made for a verdict that does not need it."""
    terms = {"x": data.x_axis.short_name, "spread": "spread", "size": "one size"}
    if checks.has_error_bars:
        terms |= {"spread": "spread, measured in error bars,", "size": "the error bars’ sizes"}
    if finding.row is not None:
        terms["point"] = writing.point_name(data, finding.row)
    if finding.p is not None:
        terms |= {"p": formats.p_statement(finding.p), "odds": f"{1 / max(finding.p, 1e-4):.0f}"}
    if finding.share is not None:
        terms["share"] = f"{formats.number(100 * finding.share, 2)}%"
    if finding.widening is not None:
        terms["widening"] = formats.number(finding.widening, 2)
        terms["misfit"] = "narrow" if finding.widening > 1 else "wide"
    if finding.statistic is not None:
        terms["correlation"] = formats.number(finding.statistic, 2)
        terms["breusch_pagan"] = (
            f"Breusch-Pagan test: LM = {formats.within(finding.statistic, 1)}, {terms['p']}"
        )
    if finding.verdict in SPREADS:
        at_ends = checks.spread_differs_at_ends
        terms["changes"] = "differs between the middle and the ends of" if at_ends else "changes with"
    if finding.verdict in NORMALITIES and checks.normality:
        terms["normality_test"] = checks.normality.name
    if finding.verdict in REMEDIES and (serial := checks.serial):
        steps = "rows" if serial.n == data.n else f"different values of {terms['x']}"
        terms |= {"steps": f"{serial.n:,} {steps}", "worth": formats.number(serial.effective_n, 2)}
    return terms
