"""The error of every line."""

import streamlit as st

from regression_ui.figures import payloads, scatter
from regression_ui.model.results import fits
from regression_ui.panels.surfaces import descent
from regression_ui.text import board as words
from regression_ui.text import sentences
from regression_ui.widgets import board, controls, header, inputs, prose

scene = header.show("Every line has an error")
data, view, losses = scene.data, scene.view, payloads.losses(scene.view)
fits.require_exact_x(
    data, "With error bars on x, χ² is no bowl. Its contours are on Fit by hand, under Error map."
)


def choose_error(choice: str) -> None:
    scene.switch(**({"both": True} if choice == "both" else {"both": False, "loss": choice}))


with controls.row("lab-views"):
    controls.segments(
        "surface",
        "View",
        {"solid": "3D", "contours": "Contours", "slices": "Slices", "descent": "Gradient descent"},
    )
    if view.surface == "descent":
        rate = descent.ask(scene)
    else:
        errors = {"squared": "Squared", "absolute": "Absolute", "both": "Both"}
        inputs.segments("error", "Error", "both" if view.both else view.loss, errors, choose_error)
        if view.surface != "solid" or view.level != "auto":
            with st.popover("Axes"):
                board.level_switch(scene)

if view.surface == "descent":
    descent.show(scene, rate)
else:
    # The work is kept, so the board finds it done. Inside the spinner, the board would be built anew.
    with st.container(key="lab-working"), prose.working("Measuring the error of every line"):
        payloads.stage("surfaces", data, view, scene.notation)
    board.show(scene, "surfaces")
    prose.say(words.surface(data, view.surface, losses))
    prose.aside(
        sentences.lad_note(data) if "absolute" in losses else "",
        scatter.sample_note(data),
    )
