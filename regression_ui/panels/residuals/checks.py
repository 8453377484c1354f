"""The checks of the residuals page."""

import streamlit as st

from regression_core.inference import intervals
from regression_ui.base import formats
from regression_ui.figures import fitted, residuals
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.points import ADDED
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import findings, markup, tables, writing
from regression_ui.widgets import component, controls, inputs, prose

COLUMNS = (2, 1)
_ESTIMATED = "Estimated weights"


def pattern(scene: Scene) -> None:
    data = scene.data
    analyses.influential(data)
    left, right = st.columns(COLUMNS, gap="medium")
    with right:
        against = controls.segments(
            "against", "Residuals against", {"x": "Against x", "fitted": "Against fitted values"}
        )
        prose.bullets(findings.pattern(data))
        prose.aside(
            "A residual is the observed y minus the line’s ŷ. Where a line is the right model, "
            "they form a shapeless band about 0."
        )
    with left:
        description = f"Residuals of the least-squares line. {findings.pattern(data)[0]}"
        component.chart("pattern", residuals.pattern(data, against), description, component.caption(data))


def normal(scene: Scene) -> None:
    data = scene.data
    analyses.influential(data)
    reading, caption = findings.normality(data), component.caption(data)
    left, middle, right = st.columns((5, 5, 4), gap="medium")
    with left:
        component.chart(
            "histogram", residuals.histogram(data), f"Histogram of the residuals. {reading}", caption
        )
    with middle:
        component.chart("qq", residuals.quantiles(data), f"Q-Q plot of the residuals. {reading}", caption)
    with right:
        prose.say(reading)
        prose.say("The Q-Q plot sets the sorted residuals against those that normal errors would give.")
        prose.aside("This matters for prediction intervals, and for tests on small samples.")


def influence(scene: Scene) -> None:
    data = scene.data
    ranked, outlier = analyses.influential(data).ranked, analyses.influential(data).outlier
    rank = min(scene.view.point, len(ranked) - 1)
    point = int(ranked[rank])
    reading, without = findings.influence(data, point), analyses.line_without(data, point)
    left, middle, right = st.columns((5, 5, 4), gap="medium")
    with left:
        component.chart(
            "influence",
            residuals.influence(data, point),
            f"Cook’s distance against leverage. {reading}",
            component.caption(data),
        )
    with middle:
        figure = fitted.against_another(data, without, "Without the point", point)
        component.chart(
            "without", figure, "The fit with and without the chosen point.", component.caption(data)
        )
    with right:
        marks = [f"#{place}" for place in range(1, len(ranked) + 1)]
        if outlier is not None:
            marks = ["Outlier,", *marks[:-1]]
        names = [
            f"{mark} {writing.point_name(data, index)}: {writing.point(data, index)}"
            for mark, index in zip(marks, ranked, strict=True)
        ]
        label = "Point, most influential first" if outlier is None else "The outlier, or an influential point"
        controls.menu("point", label, dict(enumerate(names)), rank)
        prose.say(reading)
        row = int(data.points.row[point])
        inputs.button(
            "Leave this point out", _leave_out, scene, row, disabled=without is None or row == ADDED
        )
        prose.aside(f"Without it: {writing.equation(data, without, scene.notation)}" if without else "")
        prose.aside(
            "Leverage is how far out a point lies in x. "
            "Cook’s distance is how far the line moves without it: 1 is a lot."
        )


def spread(scene: Scene) -> None:
    data, level = scene.data, scene.view.confidence / 100
    analyses.influential(data)
    checks, reading = analyses.assumptions(data), findings.spread(data)
    slopes = {
        tables.error_name(data, "classical"): checks.estimates("classical", level)[1],
        "Robust (HC3)": checks.estimates("hc3", level)[1],
    }
    remedies, reweighted = ["Robust errors keep the line, and allow for a changing spread."], None
    if checks.hc3 is None:
        # That point would also seem exact, and take most of any estimated weight.
        remedies = [
            "The line must pass through one point, so the spread there is unknown and HC3 is undefined."
        ]
    elif not fits.is_weighted(data):
        fit = analyses.weighted_by_spread(data)
        slopes[_ESTIMATED], reweighted = intervals.estimates(fit, fit.standard_errors, level)[1], fit.line
        remedies.append(
            "Estimated weights trust the tighter points more. "
            "They come from the residuals, not from error bars."
        )
    outcome = "Try one under Transform."
    if logged := _on_log_scales(data):
        after = analyses.assumptions(logged)
        slopes[f"{logged.y_axis.term} on {logged.x_axis.term}"] = after.estimates("classical", level)[1]
        if after.spread:
            p = formats.p_statement(after.spread.p)
            outcome = f"On these logs, the Breusch-Pagan test of a changing spread gives {p}."
    remedies.append(f"A transform changes the question, so its slope is in other units. {outcome}")
    left, right = st.columns((5, 6), gap="medium")
    with left:
        figure = fitted.against_another(data, reweighted, _ESTIMATED)
        component.chart("spread", figure, f"The data and its fits. {reading}", component.caption(data))
    streaks = findings.unreliable(data, analyses.solution(data)), "None of these allows for that."
    with right:
        prose.show(
            markup.say(reading),
            markup.notice(*streaks) if checks.errors == "serial" else "",
            markup.table("Remedies for changing spread", *tables.remedies(slopes, level)),
            markup.bullets(remedies),
        )


def _on_log_scales(data: Dataset) -> Dataset | None:
    """The usual transform for a growing spread, where every row can take it and no error bar gives it."""
    if analyses.unscaled(data) is not data or fits.is_weighted(data) or fits.y_range(data)[0] <= 0:
        return None
    return analyses.transformed(
        data, "log" if fits.x_range(data)[0] > 0 and not data.x_axis.time else "none", "log"
    )


def _leave_out(scene: Scene, row: int) -> None:
    scene.leave_out(row)
    scene.switch(point=0)
