"""One line per group, as blocks of HTML for the page and the report."""

from regression_core.inference.groups import slopes_differ
from regression_ui.base import formats, names
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.model.view import View
from regression_ui.text import markup, tables, writing
from regression_ui.text.advice import Advised

_LISTED_AT_EACH_END = 150
_LONGEST_NAME = 60
_FAULTS = {"hc3": "the spread changes", "serial": "the residuals run in streaks"}
_REVERSALS = {
    "paradox": "Simpson’s paradox: all together, {y} {overall} with {x}, but within {groups} it {within}. "
    "The pooled slope comes from the gaps between groups.",
    "some groups": "All together, {y} {overall} with {x}, but within {groups} it {within}.",
    "no pooled trend": "All together, {y} has no clear trend with {x}, but within {groups} it {within}.",
    "perhaps chance": "All together, {y} {overall} with {x}, but within {groups} it {within}. "
    "That could be chance.",
}


def blocks(data: Dataset, view: View, notation: Notation) -> list[str]:
    groups = analyses.groups(data)
    return [
        markup.notice(_reversal(data)),
        markup.table("One line per group", *tables.groups(data, view, notation)),
        markup.notice(*_better_intervals(data, view)),
        markup.say(_slope_tests(data, view)),
        _difference(groups, view.confidence / 100),
        markup.aside(*_notes(data)),
        *every_group(data),
    ]


def sizes(data: Dataset) -> str:
    return markup.table("The groups’ sizes", *tables.group_sizes(data))


def every_group(data: Dataset) -> list[str]:
    """Where there are more groups than colours: how far each lies above the line through all of them."""
    if data.points.every_group is None or fits.problem(data):
        return []
    groups = analyses.groups_by_residual(data)
    sentences = [
        f"All {len(groups):,} groups, by their mean residual about the one line.",
        f"{names.shortened(groups.index[0], _LONGEST_NAME)} lies most above it.",
    ]
    if len(groups) > 2 * _LISTED_AT_EACH_END:
        groups = groups.iloc[[*range(_LISTED_AT_EACH_END), *range(-_LISTED_AT_EACH_END, 0)]]
        sentences.append(
            f"The {_LISTED_AT_EACH_END} at each end are listed. The CSV has every row’s residual."
        )
    rows = [
        [names.shortened(name, _LONGEST_NAME), f"{count:,}", formats.number(residual)]
        for name, count, residual in groups.itertuples()
    ]
    header = [data.steps.group or "", "n", "Mean residual"]
    return [markup.say(*sentences), markup.table("Mean residual of each group", header, rows)]


def warning(data: Dataset) -> str:
    """For wherever one line is given for all the groups, and their own lines say otherwise."""
    reversal = analyses.reversal(data)
    return Advised(_reversal(data), "groups") if reversal and reversal.verdict != "perhaps chance" else ""


def _better_intervals(data: Dataset, view: View) -> list[str]:
    """Where the table's do not hold."""
    told = []
    for name, _, solution in tables.group_lines(data):
        if solution and solution.is_remedied:
            slope = solution.estimates(view.confidence / 100)[1]
            outcome = "no interval holds"
            if test := slope.test(view.null_slope, view.alternative):
                tested = f"{tables.REMEDIED_TESTS[solution.errors]}: {formats.p_statement(test.p)}"
                outcome = f"{formats.interval(slope.interval, slope.value)} holds better ({tested})"
            told.append(f"{name}: {_FAULTS[solution.errors]}, so {outcome}.")
        elif solution and solution.assumptions.agreement == "too far":
            told.append(f"{name}: χ² is too large for its interval to be trusted.")
    return told


def _notes(data: Dataset) -> list[str]:
    groups, notes = analyses.groups(data), []
    if small := [group.name for group in groups if group.solution is None]:
        notes.append(f"Too small for a line, which takes two different x values: {_listed(small)}.")
    if ungrouped := data.n - sum(group.n for group in groups):
        lacking = "no group" if data.points.every_group is None else "no colour"
        notes.append(f"Counted only all together: {formats.count(ungrouped, 'point')} with {lacking}.")
    return notes


def _reversal(data: Dataset) -> str:
    if (reversal := analyses.reversal(data)) is None:
        return ""
    groups = analyses.groups(data)
    against = [groups[place].name for place in reversal.groups]
    overall, within = ("rises", "falls") if fits.ols(data).line.beta > 0 else ("falls", "rises")
    return _REVERSALS[reversal.verdict].format(
        x=data.x_axis.short_name,
        y=data.y_axis.short_name,
        groups=_which(data, against),
        overall=overall,
        within=within,
    )


def _slope_tests(data: Dataset, view: View) -> str:
    groups, level = analyses.groups(data), view.confidence / 100
    tests = {
        group.name: test
        for group in groups
        if group.solution
        and (test := group.solution.estimates(level)[1].test(view.null_slope, view.alternative))
    }
    claim, threshold = writing.slope_claim(view), formats.level(1 - level)
    if not tests:
        return f"No group has a standard error with which to test whether {claim}."
    if clear := [name for name, test in tests.items() if test.p < 1 - level]:
        where = _which(data, clear)
        return f"At the {threshold} level there is evidence that {claim} in {where}."
    where = "any group" if data.points.every_group is None else "any coloured group"
    return f"At the {threshold} level there is no clear evidence that {claim} in {where}."


def _difference(groups: list[analyses.Group], level: float) -> str:
    lines = {group.name: group.solution for group in groups if group.solution}
    if any(line.errors == "known" and line.assumptions.agreement == "too far" for line in lines.values()):
        return markup.say(
            "Some lines miss by more than their error bars allow, so the slopes are not compared."
        )
    slopes = {name: line.estimates(level)[1] for name, line in lines.items()}
    without = [name for name, slope in slopes.items() if slope.standard_error is None]
    p = slopes_differ([slope for slope in slopes.values() if slope.standard_error is not None])
    if p is None:
        return ""
    verdict = "evidence" if p < 1 - level else "no clear evidence"
    return markup.say(
        f"At the {formats.level(1 - level)} level there is {verdict} that the groups’ slopes differ "
        f"(Welch’s test: {formats.p_statement(p)}).",
        f"That leaves out {_listed(without)}, with too few independent residuals." if without else "",
    )


def _which(data: Dataset, some: list[str]) -> str:
    is_all = data.points.every_group is None and len(some) == len(analyses.groups(data))
    return "every group" if is_all else _listed(some)


def _listed(some: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(some[:-1]), *some[-1:]]))
