"""What the checks of a line come to: verdicts, each with the figures that bear it out."""

from dataclasses import dataclass, replace
from typing import Literal

from numpy.typing import ArrayLike

from regression_core.arrays import as_pairs
from regression_core.fitting.ols import fit_ols
from regression_core.inference.assumptions import SIGNIFICANT, Assumptions
from regression_core.inference.normality import Departure

Pattern = Literal[
    "perfect fit",
    "smooth curve",
    "lone point",
    "outlier",
    "bend",
    "bend among streaks",
    "slight bend",
    "no bend",
    "bend untestable",
    "streaks",
    "slight streaks",
    "spread changes",
    "spread differs at the ends",
    "nothing else",
]
Fault = Literal["dominant outlier", "strong bend", "lone point"]
Remedy = Literal[
    "wider for spread", "wider for curve", "none for curve", "wider for streaks", "none for streaks"
]
Doubt = Literal["streaks", "misfit", "strong bend", "dominant outlier", "lone point", "spread changes"]
Spread = Literal[
    "spread untestable",
    "spread from bend",
    "even spread",
    "spread among streaks",
    "uneven error bars",
    "spread misleads",
    "spread unmeasurable",
    "spread spoils predictions",
    "spread harmless",
]
Normality = Literal["normality untestable", "normal", "nearly normal", "slightly not normal", "not normal"]
Verdict = Literal[Pattern, Fault, Remedy, Doubt, Spread, Normality]

_FEW_POINTS = 20
# Shares of the residuals' sum of squares.
_SLIGHT_BEND = 0.02
_STRONG_BEND = 0.1
_DOMINANT_OUTLIER = 0.25


@dataclass(frozen=True)
class Finding:
    """A verdict on a line's residuals. A figure is None where the verdict does not rest on it.

    Attributes:
        verdict: What was found, such as "bend", "outlier" or "streaks".
        row: The point that it is about, counting from 0.
        p: The p-value of its test.
        statistic: The test's own figure. For streaks, the correlation of each residual with the next.
        share: The part of the squared residuals that a bend or a point accounts for.
        widening: The width of the slope's interval once this is allowed for, over its usual width.
        departure: How the residuals differ from normal ones.
        cause: Another fault, which may be behind this one.
        is_weak: Nothing was found, but with so few points a fault would be easy to miss.
        usual_p: For a bend, the p-value of the usual t test, where that test would say otherwise.
    """

    verdict: Verdict
    row: int | None = None
    p: float | None = None
    statistic: float | None = None
    share: float | None = None
    widening: float | None = None
    departure: Departure | None = None
    cause: Literal["streaks", "bend", "spread changes"] | None = None
    is_weak: bool = False
    usual_p: float | None = None


def judge_residuals(x: ArrayLike, y: ArrayLike, *, uncertainties: ArrayLike | None = None) -> list[Finding]:
    """Says what the residuals of the least-squares line show, as the Residuals page does.

    Args:
        x, y: Columns of numbers, of equal length. Streaks are looked for where x rises or falls throughout.
        uncertainties: The known standard deviations σ of y: one number, or one per row. The line is then
            weighted, and each residual is measured against its σ.

    Returns:
        A list of `Finding`, with the one that matters most first.

    Raises:
        DataError: A value is missing or no number, an uncertainty is not above 0, or every x is the same.
    """
    xs, ys = as_pairs(x, y)
    return pattern(Assumptions(xs, ys, fit_ols(xs, ys, uncertainties=uncertainties)))


def pattern(checks: Assumptions) -> list[Finding]:
    """The finding that matters most comes first."""
    if checks.fit.ssr == 0:
        return [Finding("perfect fit")]
    if checks.follows_curve and not _bends(checks):
        return [Finding("smooth curve")]
    bend, dominates = _bend(checks), _has_dominant_outlier(checks)
    candidates = [
        lone_point(checks),
        outlier(checks) if dominates else None,
        bend if _bends(checks) else None,
        _streaks(checks),
        spread_change(checks) if checks.errors != "serial" else None,
        None if dominates else outlier(checks),
    ]
    faults = [finding for finding in candidates if finding]
    if not faults:
        return [bend, Finding("nothing else", is_weak=checks.fit.n < _FEW_POINTS)]
    return faults if bend in faults else [*faults, bend]


def outlier(checks: Assumptions) -> Finding | None:
    """The end of a curve or of a streak lies far from the line too, and does not count."""
    if not checks.has_outlier or checks.wanders or checks.follows_curve:
        return None
    row, share = checks.farthest
    return Finding("outlier", row, checks.outlier_p, share=share)


def lone_point(checks: Assumptions) -> Finding | None:
    """A point that the line must pass through."""
    if checks.hc3 is not None or not checks.influence:
        return None
    return Finding("lone point", int(checks.influence.leverage.argmax()))


def spread_change(checks: Assumptions) -> Finding | None:
    if (test := checks.telling_spread_test) is None or not checks.spread_changes:
        return None
    return Finding(
        "spread differs at the ends" if checks.spread_differs_at_ends else "spread changes", p=test.p
    )


def line_fault(checks: Assumptions) -> Finding | None:
    """A `Fault` in the line itself, which no choice of standard errors puts right."""
    # Whatever shape the residuals have, it does no harm well within their error bars.
    can_matter = not checks.has_error_bars or checks.is_serial or checks.agreement == "too far"
    if can_matter and _has_dominant_outlier(checks):
        return Finding("dominant outlier", checks.farthest[0], share=checks.farthest[1])
    if can_matter and (_bends(checks, _STRONG_BEND) or checks.follows_curve):
        return Finding("strong bend")
    return lone_point(checks)


def remedy(checks: Assumptions) -> Finding | None:
    """Why the usual standard errors are set aside, where they are, and the `Remedy`."""
    if checks.errors == "classical":
        return None
    widening = checks.width_ratio(checks.errors)
    if checks.errors == "hc3":
        return Finding("wider for spread", widening=widening)
    if checks.follows_curve:
        return Finding("none for curve" if widening is None else "wider for curve", widening=widening)
    return Finding("none for streaks" if widening is None else "wider for streaks", widening=widening)


def prediction_doubt(checks: Assumptions) -> Finding | None:
    """The chief `Doubt` about the intervals of a prediction."""
    if checks.wanders:
        return Finding("streaks")
    if checks.agreement == "too far":
        return Finding("misfit")
    if fault := line_fault(checks):
        return fault
    return None if checks.has_error_bars or checks.bands_hold else Finding("spread changes")


def sampling_doubt(checks: Assumptions) -> Finding | None:
    """The chief `Doubt` that new samples, drawn about the line with even noise, are like the data."""
    if checks.wanders:
        return Finding("streaks")
    if checks.agreement == "too far":
        return Finding("misfit")
    return Finding("spread changes") if checks.errors == "hc3" else line_fault(checks)


def spread(checks: Assumptions) -> Finding:
    """Whether the `Spread` changes, and what that does."""
    if (test := checks.telling_spread_test) is None:
        return Finding("spread untestable")
    tested = Finding("even spread", p=test.p, statistic=test.statistic)
    if checks.bend_explains_spread:
        return replace(tested, verdict="spread from bend")
    if not checks.spread_changes:
        return replace(tested, is_weak=checks.fit.n < _FEW_POINTS)
    if checks.errors == "serial":
        return replace(tested, verdict="spread among streaks")
    if checks.has_error_bars:
        return replace(tested, verdict="uneven error bars")
    if checks.errors == "hc3":
        return replace(tested, verdict="spread misleads", widening=checks.width_ratio("hc3"))
    if checks.hc3 is None:
        return replace(tested, verdict="spread unmeasurable")
    return replace(tested, verdict="spread harmless" if checks.bands_hold else "spread spoils predictions")


def normality(checks: Assumptions) -> Finding:
    """The residuals' `Normality`."""
    if (test := checks.normality) is None:
        return Finding("normality untestable")
    if test.p >= SIGNIFICANT:
        return Finding("normal", p=test.p, is_weak=checks.fit.n < _FEW_POINTS)
    if not checks.is_not_normal:
        return Finding("nearly normal", p=test.p)
    finding = Finding(
        "slightly not normal" if test.is_slight else "not normal", p=test.p, departure=test.departure
    )
    if checks.wanders:
        return replace(finding, cause="streaks")
    if _bends(checks):
        return replace(finding, cause="bend")
    return finding if checks.bands_hold else replace(finding, cause="spread changes")


def _has_dominant_outlier(checks: Assumptions) -> bool:
    return outlier(checks) is not None and checks.farthest[1] > _DOMINANT_OUTLIER


def _bends(checks: Assumptions, share: float = _SLIGHT_BEND) -> bool:
    return checks.has_bend and checks.bend is not None and checks.bend.share > share


def _bend(checks: Assumptions) -> Finding:
    if checks.bend is None:
        return Finding("bend untestable")
    tested = Finding("no bend", p=checks.bend.p, share=checks.bend.share)
    if checks.bend.usual_p is not None and (checks.bend.usual_p < SIGNIFICANT) != checks.has_bend:
        tested = replace(tested, usual_p=checks.bend.usual_p)
    if not checks.has_bend:
        return tested
    if not _bends(checks):
        return replace(tested, verdict="slight bend")
    return replace(tested, verdict="bend among streaks" if checks.wanders else "bend")


def _streaks(checks: Assumptions) -> Finding | None:
    if not (checks.is_serial and checks.serial) or checks.follows_curve:
        return None
    verdict: Verdict = "streaks" if checks.errors == "serial" else "slight streaks"
    return Finding(verdict, p=checks.serial.p, statistic=checks.serial.correlation)
