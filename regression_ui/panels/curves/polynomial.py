"""Polynomials, and how they overfit."""

import streamlit as st

from regression_core.fitting.cross_validation import best_degree
from regression_core.fitting.ols import MOST_DEGREE
from regression_ui.base import formats
from regression_ui.figures import fitted, residuals
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import equations, markup, solution, writing
from regression_ui.widgets import component, controls, prose


def _settings(scene: Scene) -> tuple[int, int, bool]:
    """The degree, the highest that the data allows, and whether there is an intercept."""
    intercept = not scene.view.origin
    most = analyses.most_degree(scene.data, intercept)
    return min(scene.view.degree, most), most, intercept


def switches(scene: Scene) -> None:
    """With the scores that they change."""
    data, (degree, most, intercept) = scene.data, _settings(scene)
    score = writing.squared_name(data, scene.notation)
    if most > 1:
        controls.slider("degree", "Degree", degree, most, width=170)
    controls.toggle("origin", "Through the origin")
    fit = analyses.curve(data, degree, intercept)
    errors = analyses.errors_by_degree(data, intercept)
    misses = next((error for error in errors if error.degree == degree), None)
    prose.tiles(
        {
            score: formats.number(fit.ssr if fit.chi_squared is None else fit.chi_squared),
            "R²" if intercept else "Uncentred R²": formats.r_squared(fit.r_squared),
            "Cross-validated miss": formats.number(misses.held_out if misses else None, 3),
        }
    )


def show(scene: Scene) -> None:
    data, notation, (degree, most, intercept) = scene.data, scene.notation, _settings(scene)
    fit, errors = analyses.curve(data, degree, intercept), analyses.errors_by_degree(data, intercept)
    score = writing.squared_name(data, notation)
    equation = equations.curve(data, degree, intercept, notation)
    best = best_degree(errors)
    if best and analyses.assumptions(data).wanders:
        verdict = f"Degree {best} has the smallest cross-validated miss, but streaks in the rows flatter it."
    elif best:
        verdict = f"Degree {best} predicts best here, with the smallest cross-validated miss."
    else:
        verdict = "Cross-validation is undefined here: without one of the points, no curve is defined."
    prose.show(markup.lead(verdict))

    left, right = st.columns((3, 2), gap="medium")
    caption = component.caption(data, equation)
    with left:
        figure = fitted.with_curve(data, degree, intercept)
        component.chart("curve", figure, f"The data and its curve: {equation}.", caption, "pair")
    with right:
        figure = residuals.errors_by_degree(data, degree, intercept)
        component.chart("degrees", figure, f"Error against degree. {verdict}", caption, "pair")
    prose.equation(equation)
    if degree == 1 and not intercept:
        prose.show(*solution.through_origin(data, fit, scene.view, notation))
    notes = ["A higher degree never fits these points worse, but may miss new ones by more."]
    if fits.is_weighted(data):
        notes.append("The curve and its misses are weighted by the error bars.")
    if not intercept:
        notes.append(
            "Uncentred R² measures against 0 instead of the mean, so it cannot be set against the usual R²."
        )
    if most < MOST_DEGREE:
        notes.append(f"The number of different x values caps the degree at {most}.")
    prose.aside(*notes)
    with st.expander("Why this is still linear regression"):
        prose.say(
            "“Linear” is about the coefficients. x, x² and x³ are just columns of known numbers, "
            "and the curve is a weighted sum of them.",
            f"So the {score} is still a bowl, and the same normal equations find its bottom.",
        )
        prose.say(
            "Cross-validation leaves out one point at a time, fits the others, "
            "and measures the miss on the point left out. Where rows run in streaks, its neighbours give it "
            "away. Another sample could favour another degree."
        )
