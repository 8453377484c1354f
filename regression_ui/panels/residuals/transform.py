"""The data on its scales, beside the original ones."""

import streamlit as st

from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.figures import fitted
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.data import columns
from regression_ui.panels.residuals.checks import two_charts_and_text
from regression_ui.text import equations, findings, markup, sentences, writing
from regression_ui.text.advice import Advised
from regression_ui.widgets import component, prose


def compare(scene: Scene) -> None:
    after, steps = scene.data, scene.steps
    is_transformed = (steps.x_scale.kind, steps.y_scale.kind) != ("none", "none")
    with st.container(horizontal=True, key="lab-scales"):
        for axis in "xy":
            columns.scale_menu(scene, scene.editing.steps or steps, axis)
    if not is_transformed:
        left, right = st.columns((5, 2), gap="medium")
        with left:
            figure = fitted.against_another(after, None, "")
            component.chart("before", figure, "The data and its line.", component.caption(after))
        with right:
            prose.say("Another scale can straighten a curve or even out a spread. Every page then uses it.")
        return
    before = analyses.unscaled(after)
    left, middle, right = two_charts_and_text()
    with left:
        figure = fitted.against_another(after, None, "")
        component.chart("after", figure, "The data and its line on the new scales.", component.caption(after))
    with middle:
        figure = fitted.with_transformed_fit(before, fits.ols(after).line, steps.x_scale, steps.y_scale)
        description = "The data and its fits on the original axes."
        component.chart("before", figure, description, component.caption(before))
    with right:
        _explain_transform(before, after, scene.notation)


def _explain_transform(before: Dataset, after: Dataset, notation: Notation) -> None:
    line = fits.ols(after).line
    prose.show(
        markup.say(Advised(findings.pattern(after)[0], "residuals")),
        markup.equation(writing.equation(after, line, notation)),
        markup.law(equations.in_own_terms(after, line, notation)),
        markup.say(sentences.slope(after, line)),
    )
    if after.y_axis.scale.kind != "none":
        prose.aside("R² measures something else on a new scale of y, so it is not compared.")
    elif after.n == before.n and not fits.has_x_bars(after):
        prose.say(
            f"R² goes from {formats.r_squared(fits.ols(before).r_squared)} to "
            f"{formats.r_squared(fits.ols(after).r_squared)}."
        )
    for note in after.notes[len(before.notes) :]:
        prose.notice(note)
