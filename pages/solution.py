"""The estimates, where they come from, and what they predict."""

import streamlit as st

from regression_ui.figures import fitted
from regression_ui.model.results import analyses, extremes, fits, shown_fits
from regression_ui.panels.curves import direct
from regression_ui.panels.solution import derivation, york
from regression_ui.panels.solution.prediction import ask_where, find_x
from regression_ui.text import extremes as extreme_words
from regression_ui.text import groups, prediction, solution, writing
from regression_ui.widgets import component, controls, header, prose

scene = header.show("The least-squares line")
data, view, notation = scene.data, scene.view, scene.notation

with controls.row():
    part = controls.segments(
        "part", "Part", {"estimates": "Estimates", "steps": "Derivation", "predict": "Predict"}
    )
    if part == "estimates":
        with st.popover("Test the slope"):
            controls.number("null_slope", "Against a slope of", step=1.0)
            sides = {"two-sided": "Different", "less": "Below", "greater": "Above"}
            controls.segments("alternative", "Is the real slope", sides, show_label=True)
            controls.number("confidence", "Level (%)", step=1.0)
    by_group = (
        part == "estimates"
        and bool(analyses.group_rows(data))
        and controls.toggle("by_group", "One line per group")
    )

left, right = st.columns((5, 6), gap="medium")
with right, prose.working("Working out the estimates"):
    if part != "steps":
        prose.show(solution.own_terms(data, notation))
        if not fits.has_x_bars(data):
            direct.offer(scene)
    if part == "steps" and fits.has_x_bars(data):
        york.steps(scene)
        figure = fitted.with_solution(data)
    elif part == "steps":
        derivation.steps(scene)
        figure = fitted.with_means(data)
    elif part == "predict":
        with st.container(horizontal=True):
            at = ask_where(scene)
            controls.number("confidence", "Level (%)", step=1.0)
        prose.show(*prediction.blocks(data, at, view.confidence / 100))
        find_x(scene)
        figure = fitted.with_prediction(data, at, view.confidence / 100)
    elif by_group:
        prose.show(*groups.blocks(data, view, notation))
        with st.expander("More figures"):
            prose.show(groups.sizes(data))
        figure = fitted.with_group_lines(data)
    else:
        prose.show(*solution.estimates(data, view, notation))
        with st.expander("More figures"):
            anova = [] if fits.is_weighted(data) else solution.anova(data, notation)
            prose.show(*solution.details(data, view, notation), *anova)
        others = shown_fits.comparisons(data, view)
        with st.expander("Other lines", expanded=bool(others or view.origin_line or view.extremes)):
            with controls.row():
                controls.toggle("origin_line", "Through the origin")
                controls.comparisons()
                if extremes.apply_to(data):
                    controls.toggle("extremes", "Steepest and shallowest")
            if view.origin_line:
                prose.show(*solution.through_origin(data, analyses.through_origin(data), view, notation))
            prose.show(
                *solution.compared(data, others, notation),
                *solution.unweighted(data, view, notation),
                *(extreme_words.blocks(data, view, notation) if view.extremes else []),
            )
        lines = (*others, *extremes.revealed(data, view))
        figure = (
            fitted.with_origin_line(data)
            if view.origin_line
            else fitted.with_solution(data, lines, view.limits)
        )
with left:
    equation = writing.equation(data, fits.ols(data).line, notation)
    name = shown_fits.answer(data).name
    prose.equation(equation)
    component.chart(
        "solution",
        figure,
        f"The data and its line. {name}: {equation}.",
        [
            *component.caption(data, f"{name}: {equation}"),
            solution.measured(data),
            extreme_words.result(data, view),
        ],
    )

if part == "steps" and not fits.has_x_bars(data):
    with st.expander("The table to work by hand"):
        derivation.by_hand(data)
