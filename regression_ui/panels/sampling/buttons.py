"""The controls above and below the charts. Those between them belong to the browser's view."""

import streamlit as st

from regression_ui.model.results import experiments
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.sampling import actions
from regression_ui.text import experiments as words
from regression_ui.widgets import controls, inputs, prose

_EXPERIMENTS = {"new": "New samples", "bootstrap": "Bootstrap", "shuffle": "Shuffle"}


def show(scene: Scene) -> None:
    view, most = scene.view, experiments.most_draws(scene.data, scene.view.run)
    with controls.row("lab-draws"):
        inputs.segments(
            "resample", "Experiment", view.resample, _EXPERIMENTS, lambda name: actions.choose(scene, name)
        )
        for label, more in {"Draw 1": 1, "Draw 100": 100, f"Up to {most:,}": most}.items():
            kind = "primary" if more == 1 else "secondary"
            inputs.button(label, actions.draw, scene, more, disabled=view.draws >= most, type=kind)
        if view.resample == "shuffle":
            controls.segments("tail", "Tail", {"two-sided": "Two-sided", "less": "Below", "greater": "Above"})
        if view.draws or view.earlier_runs:
            inputs.button("Clear", actions.clear, scene, type="tertiary")


def more(scene: Scene, experiment: Experiment) -> None:
    """In the page's flow, where a popover would cover the counts."""
    with st.expander("More"):
        with controls.row():
            controls.number("draw_level", "Level (%)", step=1.0, width=200)
            controls.number("draw_seed", "Seed (0 takes a new one at the first draw)", width=320)
        prose.aside(words.record(scene.data, experiment.run), "The same seed gives the same samples.")
        if scene.view.resample == "new":
            prose.aside("A changing spread does most harm where x is skewed, as in this preset.")
            inputs.button("Use 100 skewed x with noise SD equal to x", actions.use_skewed_fan, scene)
