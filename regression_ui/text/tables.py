"""Tables of written numbers that the pages and the report share."""

import math
from collections.abc import Mapping, Sequence

from regression_core.arrays import Floats
from regression_core.fitting.fits import LineFit
from regression_core.fitting.lines import Line, Sums
from regression_core.inference import intervals
from regression_core.inference.intervals import Estimate
from regression_core.inference.solution import Solution
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits, geometry, shown_fits
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View
from regression_ui.text import writing

Table = tuple[list[str], list[list[str]]]

# Enough that a sum worked by hand from these figures comes out right.
DIGITS = 5
ERROR_NAMES = {"classical": "Classical", "hc3": "HC3", "serial": "Serial"}
REMEDIED_TESTS = {"hc3": "robust t test", "serial": "t test allowing for streaks"}
_NONE = "–"


def error_name(data: Dataset, kind: str) -> str:
    return "Error-bar" if kind == "classical" and fits.is_weighted(data) else ERROR_NAMES[kind]


def fits_compared(data: Dataset, shown: Sequence[ShownFit], notation: Notation) -> Table:
    """A curve has no intercept and slope."""

    def row(fit: ShownFit) -> list[str]:
        scores = shown_fits.scores(data, fit.model)
        return [
            fit.name,
            *(writing.coefficients(data, fit.line) if fit.line else (_NONE, _NONE)),
            formats.number(scores.squared),
            formats.number(scores.absolute),
            formats.r_squared(scores.r_squared),
        ]

    errors = writing.squared_name(data, notation), writing.absolute_name(data)
    return _without_r_squared(
        data, ["", notation.alpha, notation.beta, *errors, "R²"], [row(fit) for fit in shown]
    )


def coefficients(data: Dataset, line: Line, pair: Sequence[Estimate], notation: Notation) -> Table:
    """`pair` holds the intercept and the slope."""
    names = f"Intercept {notation.alpha}", f"Slope {notation.beta}"
    values = writing.coefficients(data, line)
    rows = [[name, value, *_inference(one)] for name, value, one in zip(names, values, pair, strict=True)]
    return _header(pair[1]), rows


def slope_alone(estimate: Estimate, notation: Notation) -> Table:
    row = [f"Slope {notation.beta}", formats.number(estimate.value, DIGITS), *_inference(estimate)]
    return _header(estimate), [row]


def statistic_name(estimate: Estimate) -> str:
    return "z" if math.isinf(estimate.degrees_of_freedom) else "t"


def model(data: Dataset, fit: LineFit) -> dict[str, str]:
    miss = formats.number(fit.residual_sd)
    return {
        "R²": formats.r_squared(fit.r_squared),
        "Correlation r": formats.r_squared(fit.correlation),
        "Typical miss s": writing.y_amount(data, fit.residual_sd, miss) if fit.residual_sd else miss,
    }


def summary(data: Dataset, sums: Sums) -> dict[str, str]:
    x_sd, y_sd = sums.sample_sds
    return {
        "n": f"{data.n:,}",
        "x̄": formats.within(sums.x_mean, x_sd / 100, DIGITS),
        "ȳ": formats.within(sums.y_mean, y_sd / 100 or geometry.frame(data).tolerance, DIGITS),
        "s_x": formats.number(x_sd, DIGITS),
        "s_y": formats.number(y_sd, DIGITS),
    }


def anova(fit: LineFit, notation: Notation) -> Table:
    analysis = intervals.anova(fit)
    sources = {
        "Regression": analysis.regression,
        f"Residual ({notation.ssr})": analysis.residual,
        "Total": analysis.total,
    }
    rows = [
        [
            name,
            f"{one.degrees_of_freedom:,}",
            *(formats.number(v, DIGITS) for v in (one.sum_of_squares, one.mean_square)),
        ]
        for name, one in sources.items()
    ]
    tests = [[formats.number(analysis.f), formats.p_value(analysis.p)], ["", ""], ["", ""]]
    return ["", "df", "Sum of squares", "Mean square", "F", "p (F test)"], [
        a + b for a, b in zip(rows, tests, strict=True)
    ]


def groups(data: Dataset, view: View, notation: Notation) -> Table:
    """The textbook's figures. The p is that of the view's test of the slope."""
    level = view.confidence / 100

    def cells(solution: Solution) -> list[str]:
        slope = solution.usual_estimates(level)[1]
        test = slope.test(view.null_slope, view.alternative)
        return [
            *writing.coefficients(data, solution.fit.line),
            formats.interval(slope.interval, slope.value) if slope.interval else _NONE,
            formats.p_value(test.p) if test else _NONE,
        ]

    header = [
        f"Intercept {notation.alpha}",
        f"Slope {notation.beta}",
        f"Slope’s {formats.level(level)} interval",
        f"p ({'z' if fits.is_weighted(data) else 't'}\N{NO-BREAK SPACE}test)",
    ]
    return [data.steps.group or "", *header], [
        [name, *(cells(solution) if solution else [_NONE for _ in header])]
        for name, _, solution in group_lines(data)
    ]


def group_sizes(data: Dataset) -> Table:
    rows = [
        [name, f"{n:,}", formats.r_squared(solution.fit.r_squared) if solution else _NONE]
        for name, n, solution in group_lines(data)
    ]
    return _without_r_squared(data, [data.steps.group or "", "n", "R²"], rows)


def group_lines(data: Dataset) -> list[tuple[str, int, Solution | None]]:
    """Each group's name, size and line, and last those of all the points."""
    lines = [(group.name, group.n, group.solution) for group in analyses.groups(data)]
    return [*lines, ("All together", data.n, analyses.solution(data))]


def points(data: Dataset) -> Table:
    """On the fitted scales, with enough digits to work the fit again by hand."""
    fit, plotted, frame = analyses.solution(data).fit, data.points, geometry.frame(data)

    x_in_cents, y_in_cents = (
        writing.counts_cents(axis, geometry.width(ends)) and bool((values == values.round(2)).all())
        for axis, ends, values in [(data.x_axis, frame.x, data.x), (data.y_axis, frame.y, data.y)]
    )

    def written(values: Floats, tolerance: float, in_cents: bool, digits: int = DIGITS + 1) -> list[str]:
        if in_cents:
            with_cents = bool((values != values.round()).any())
            return [formats.money(value, with_cents) for value in values]
        return [formats.within(value, tolerance, digits) for value in values]

    columns = [("Row", [str(row) if row else "added" for row in plotted.row])]
    if plotted.group_names is not None:
        columns.append((data.steps.group or "", plotted.group_names.tolist()))
    x = data.x_axis
    for title, values, sigmas in [
        (
            x.term if x.time else x.title,
            written(data.x, geometry.width(frame.x) / 10_000, x_in_cents),
            plotted.x_uncertainty,
        ),
        (data.y_axis.title, written(data.y, frame.tolerance, y_in_cents), plotted.uncertainty),
    ]:
        columns.append((title, values))
        if sigmas is not None:
            columns.append(("±", [formats.number(sigma) for sigma in sigmas]))
    columns += [
        ("Fitted", written(fit.predict(data.x), frame.tolerance, y_in_cents)),
        ("Residual", written(fit.residuals, frame.tolerance, y_in_cents, formats.LEAST_DIGITS)),
    ]
    names, cells = zip(*columns, strict=True)
    return list(names), [list(row) for row in zip(*cells, strict=True)]


def remedies(slopes: Mapping[str, Estimate], level: float) -> Table:
    return ["", "Slope", "Standard error", f"{formats.level(level)} interval"], [
        [
            name,
            formats.number(one.value, keeps_zeros=True),
            formats.number(one.standard_error, beside=one.value, keeps_zeros=True),
            formats.interval(one.interval, one.value),
        ]
        for name, one in slopes.items()
    ]


def _without_r_squared(data: Dataset, header: list[str], rows: list[list[str]]) -> Table:
    """Drops that last column where the fit is York's, which has no R²."""
    return (header[:-1], [row[:-1] for row in rows]) if fits.has_x_bars(data) else (header, rows)


def _header(slope: Estimate) -> list[str]:
    statistic, interval = statistic_name(slope), f"{formats.level(slope.level)} interval"
    return ["", "Estimate", "Standard error", statistic, f"p ({statistic}\N{NO-BREAK SPACE}test)", interval]


def _inference(estimate: Estimate) -> list[str]:
    if estimate.standard_error is None:
        return [_NONE, _NONE, _NONE, "none holds"]
    test = estimate.test()
    tested = [formats.number(test.t), formats.p_value(test.p)] if test else [_NONE, _NONE]
    error = formats.number(estimate.standard_error, beside=estimate.value, keeps_zeros=True)
    return [error, *tested, formats.interval(estimate.interval, estimate.value)]
