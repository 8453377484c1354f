"""Curves with a named model or a formula: the board, and under it the results."""

import streamlit as st

from regression_core import DataError
from regression_core.fitting.curves.fit import CurveFit
from regression_core.formulas.tokens import MOST_CHARACTERS
from regression_ui.base import names
from regression_ui.figures import residuals, scatter
from regression_ui.model.results import curves
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.solution.prediction import ask_where
from regression_ui.text import curves as words
from regression_ui.widgets import board, component, controls, inputs, progress, prose


def choose_model(scene: Scene) -> None:
    def choose(model: str) -> None:
        scene.switch(model=model, curve=(), map_across=0, map_up=1)

    # A polynomial's row also holds its scores.
    width = 190 if scene.view.model == "polynomial" or not scene.view.large else 250
    inputs.menu(
        "model", "Model", scene.view.model, words.MODELS, choose, label_visibility="collapsed", width=width
    )


def ask_for_formula(scene: Scene) -> None:
    def change(text: str) -> None:
        scene.view = curves.with_formula(scene.data, scene.view, text)

    inputs.text(
        "formula",
        "Formula",
        scene.view.formula,
        change,
        max_chars=MOST_CHARACTERS,
        placeholder="A*exp(-x/tau) + c",
        label_visibility="collapsed",
    )


def switches(scene: Scene) -> None:
    with st.container(key="lab-reveal", width="content"):
        controls.toggle("curve_answer", "Show least squares")
    controls.toggle("squares", "Squares")
    count = len(parameters := _parameters(scene))
    if count > 1 and controls.toggle("curve_map", "Error map") and count > 2:
        choices = dict(enumerate(map(names.shortened, parameters)))
        across, up = curves.mapped(scene.data, scene.view)
        with st.popover("Axes"):
            # Taking the other axis's parameter swaps the two.
            inputs.menu(
                "map-across",
                "Across",
                across,
                choices,
                lambda new: scene.switch(map_across=new, map_up=across if new == up else up),
            )
            inputs.menu(
                "map-up",
                "Up",
                up,
                choices,
                lambda new: scene.switch(map_up=new, map_across=up if new == across else across),
            )


def show(scene: Scene) -> None:
    """Raises `DataError` for a formula that cannot be read."""
    data, view = scene.data, scene.view
    # One place for the progress and for what follows it, so that the board stays where it is.
    place = st.empty()
    with place, progress.bar(place, "Searching for the best curve"):
        if not curves.is_chosen(view):
            prose.say(words.ASK_FOR_FORMULA)
            return
        fit = curves.least_squares(data, view)
        if not isinstance(fit, CurveFit):
            prose.problem(fit)
        elif view.curve_answer:
            prose.say(words.conclusion(data, view, fit), words.RESULTS_BELOW)
        else:
            prose.say(words.prompt(data, scene.notation))
    board.show_curve(scene)
    prose.aside(scatter.sample_note(data))
    if view.curve_answer and isinstance(fit, CurveFit):
        _results(scene, fit)


def _parameters(scene: Scene) -> tuple[str, ...]:
    try:
        return curves.parameter_names(curves.formula(scene.data, scene.view))
    except DataError:
        return ()


def _results(scene: Scene, fit: CurveFit) -> None:
    data, view = scene.data, scene.view
    left, right = st.columns(2, gap="medium")
    with left:
        prose.heading("Estimates")
        prose.show(*words.estimates(data, view, fit))
        if blocks := words.straightening(data, view, fit, scene.notation):
            prose.heading("Direct or straightened?")
            prose.show(*blocks)
    with right:
        prose.heading("Residuals")
        description = "The residuals of the least-squares curve, against x."
        caption = component.caption(data, words.equation(data, fit.tree))
        component.chart("curve-residuals", residuals.pattern(data, "x", fit), description, caption, "short")
        prose.heading("Prediction")
        with st.container(horizontal=True):
            at = ask_where(scene)
            controls.number("confidence", "Level (%)", step=1.0)
        prose.show(*words.predicted(data, fit, at, view.confidence / 100))
