"""The data on its scales, beside the original ones."""

import streamlit as st

from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.figures import fitted
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.data import columns
from regression_ui.text import equations, markup, sentences, writing
from regression_ui.widgets import component, prose


def compare(scene: Scene) -> None:
    after, steps = scene.data, scene.steps
    is_transformed = (steps.x_scale.kind, steps.y_scale.kind) != ("none", "none")
    before = analyses.unscaled(after) if is_transformed else after
    left, middle, right = st.columns((5, 5, 4), gap="medium")
    with right:
        with st.container(horizontal=True):
            for axis in "xy":
                columns.scale_menu(scene, scene.editing.steps or steps, axis)
        if is_transformed:
            _explain_transform(before, after, scene.notation)
        else:
            prose.say(
                "A change of scale can straighten a curve or even out a spread. Choose one for x or y, "
                "and compare. Every page then uses it."
            )
    with left:
        prose.heading("Before: the original axes")
        if is_transformed:
            figure = fitted.with_transformed_fit(before, fits.ols(after).line, steps.x_scale, steps.y_scale)
        else:
            figure = fitted.against_another(before, None, "")
        description = "The data and its fits on the original axes."
        component.chart("before", figure, description, component.caption(before))
    with middle:
        prose.heading("After: the new scales")
        figure = fitted.against_another(after, None, "")
        component.chart("after", figure, "The data and its line on the new scales.", component.caption(after))


def _explain_transform(before: Dataset, after: Dataset, notation: Notation) -> None:
    line = fits.ols(after).line
    prose.show(
        markup.equation(writing.equation(after, line, notation)),
        markup.law(equations.in_own_terms(after, line, notation)),
        markup.say(sentences.slope(after, line)),
    )
    if after.y_axis.scale.kind != "none":
        prose.say("R² measures something else when y changes scale, so before and after are not compared.")
    elif after.n == before.n and not fits.has_x_bars(after):
        prose.say(
            f"R² goes from {formats.r_squared(fits.ols(before).r_squared)} to "
            f"{formats.r_squared(fits.ols(after).r_squared)}."
        )
    for note in after.notes[len(before.notes) :]:
        prose.notice(note)
