"""The checks of the residuals page."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from regression_core.fitting.lines import Line
from regression_core.inference import intervals
from regression_ui.base import formats
from regression_ui.figures import fitted, residuals
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.points import ADDED
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import findings, markup, tables, writing
from regression_ui.text.advice import Advised
from regression_ui.widgets import component, controls, inputs, prose

COLUMNS = (2, 1)
_ESTIMATED = "Estimated weights"
_LONE_POINT = "The line must pass through one point, so the spread there is unknown and HC3 is undefined."


def two_charts_and_text() -> Sequence[DeltaGenerator]:
    """On a phone the text comes between the charts."""
    return st.container(key="lab-two-charts").columns((5, 5, 4), gap="medium")


def pattern(scene: Scene) -> None:
    data = scene.data
    analyses.influential(data)
    left, right = st.columns(COLUMNS, gap="medium")
    with right:
        prose.bullets(findings.pattern(data))
        prose.aside("A residual is y − ŷ. Where a line is right, they form a shapeless band about 0.")
        against = controls.segments(
            "against", "Residuals against", {"x": "Against x", "fitted": "Against fitted values"}
        )
    with left:
        description = f"Residuals of the least-squares line. {findings.pattern(data)[0]}"
        component.chart("pattern", residuals.pattern(data, against), description, component.caption(data))


def normal(scene: Scene) -> None:
    data = scene.data
    analyses.influential(data)
    reading, caption = findings.normality(data), component.caption(data)
    left, middle, right = two_charts_and_text()
    with left:
        component.chart(
            "histogram", residuals.histogram(data), f"Histogram of the residuals. {reading}", caption
        )
    with middle:
        component.chart("qq", residuals.quantiles(data), f"Q-Q plot of the residuals. {reading}", caption)
    with right:
        prose.say(reading)
        prose.aside(
            "Normal residuals would lie along the Q-Q plot’s line.",
            "This matters for prediction intervals, and for tests on small samples.",
        )


def influence(scene: Scene) -> None:
    data = scene.data
    ranked, outlier = analyses.influential(data).ranked, analyses.influential(data).outlier
    rank = min(scene.view.point, len(ranked) - 1)
    point = int(ranked[rank])
    reading, without = findings.influence(data, point), analyses.line_without(data, point)
    left, middle, right = two_charts_and_text()
    with middle:
        component.chart(
            "influence",
            residuals.influence(data, point),
            f"Cook’s distance against leverage. {reading}",
            component.caption(data),
        )
    with left:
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
        prose.aside(
            "Leverage is how far out a point lies in x. "
            "Cook’s distance is how far the line moves without it: 1 is a lot."
        )


def spread(scene: Scene) -> None:
    """Remedies are offered only for a spread that changes."""
    data = scene.data
    analyses.influential(data)
    checks, reading = analyses.assumptions(data), findings.spread(data)
    needs_remedy = checks.spread_changes and checks.errors != "serial"
    remedies, reweighted = _remedies(data, scene.view.confidence / 100)
    left, right = st.columns((5, 6), gap="medium")
    with left:
        figure = fitted.against_another(data, reweighted if needs_remedy else None, _ESTIMATED)
        component.chart("spread", figure, f"The data and its fits. {reading}", component.caption(data))
    with right:
        prose.say(reading)
        if needs_remedy:
            prose.show(*remedies)
        elif checks.hc3 is None:
            prose.aside(_LONE_POINT)
        elif checks.errors != "serial":
            with st.expander("More figures"):
                prose.show(remedies[0])


def _remedies(data: Dataset, level: float) -> tuple[list[str], Line | None]:
    """A table with its notes, and any line that estimated weights give."""
    checks, reweighted = analyses.assumptions(data), None
    slopes = {
        "Usual (classical)": checks.estimates("classical", level)[1],
        "Robust (HC3)": checks.estimates("hc3", level)[1],
    }
    notes = ["Robust errors keep the line, and allow for a changing spread."]
    if checks.hc3 is None:
        # That point would also seem exact, and take most of any estimated weight.
        notes = [_LONE_POINT]
    elif not fits.is_weighted(data):
        fit = analyses.weighted_by_spread(data)
        slopes[_ESTIMATED], reweighted = intervals.estimates(fit, fit.standard_errors, level)[1], fit.line
        notes.append("Estimated weights trust the tighter points more.")
    logs = "Logs change the question, so their slope is in other units."
    if logged := _on_log_scales(data):
        after = analyses.assumptions(logged)
        slopes[f"{logged.y_axis.term} on {logged.x_axis.term}"] = after.estimates("classical", level)[1]
        if after.spread:
            logs += f" On these, the Breusch-Pagan test gives {formats.p_statement(after.spread.p)}."
        notes.append(Advised(logs, "transform"))
    table = markup.table("The slope by each method", *tables.remedies(slopes, level))
    return [table, markup.bullets(notes)], reweighted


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
