"""The worked solution where x has error bars too."""

import streamlit as st

from regression_ui.base import formats
from regression_ui.model.results import fits
from regression_ui.model.scene.scene import Scene
from regression_ui.widgets import prose

_DIGITS = 7


def steps(scene: Scene) -> None:
    data, notation = scene.data, scene.notation
    a, b = notation.alpha_latex, notation.beta_latex
    line, sums = fits.ols(data).line, fits.sums(data)
    with st.expander("1\\. Write down the cost", expanded=True):
        prose.say(
            f"An error in x moves y by {notation.beta} times as much, so both bars go into each weight."
        )
        st.latex(rf"\chi^2 = \textstyle\sum w\,{notation.residual_latex}^2")
        st.latex(rf"w = 1 / (\sigma_y^2 + {b}^2 \sigma_x^2)")
    with st.expander("2\\. Search for the slope", expanded=True):
        prose.say(
            "The weights depend on the slope, so no formula gives it. The lab tries every direction, "
            "and closes in on the one with the least χ². This is York’s line."
        )
        st.latex(rf"{b} = {formats.latex(line.beta, _DIGITS)}")
        st.latex(rf"\chi^2 = {formats.latex(sums.least_ssr)}")
    with st.expander("3\\. Find the intercept", expanded=True):
        prose.say("With that slope’s weights, the line passes through the weighted means.")
        st.latex(rf"{a} = \textstyle\sum w\,(y - {b}\,x) \,/ \sum w = {formats.latex(line.alpha, _DIGITS)}")
    prose.aside(f"Your line has χ² = {formats.number(fits.squared_error(data, scene.line))}.")
