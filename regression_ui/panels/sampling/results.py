"""Runs the experiment, and shows what has come of it."""

import streamlit as st

from regression_core import DataError
from regression_ui.figures import sampler
from regression_ui.model.results import experiments
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.scene.scene import Scene
from regression_ui.panels.sampling import actions, buttons
from regression_ui.text import experiments as words
from regression_ui.widgets import component, inputs, progress, prose, session

# Rows times draws. More than this would keep the first result waiting.
_QUICK_VALUES = 20_000_000


def show(scene: Scene) -> None:
    """A long run that is new shows its first draw, and then how far the rest have come."""
    data, view = scene.data, scene.view
    run = experiments.affordable(data, view.run)
    started = data.id, view.changed(draws=0).run
    is_long = run.draws * experiments.sample_size(data, run) > _QUICK_VALUES
    previews = is_long and not session.visit().is_recorded and session.get("run-on-show") != started
    place = st.container(key="lab-progress").empty()
    with progress.bar(place, "Drawing samples"):
        try:
            experiment = Experiment.of(data, view.changed(draws=1) if previews else view)
        except DataError:
            if view.with_first_population() != view:
                inputs.button("Reset the population", actions.reset, scene)
            raise
        _show(scene, experiment)
        if previews:
            Experiment.of(data, view)
    place.empty()
    session.put("run-on-show", started if run.draws else None)
    if previews:
        st.rerun()


def _show(scene: Scene, experiment: Experiment) -> None:
    with st.container(key="lab-counts"):
        prose.show(*words.opening(experiment))
    payload = sampler.payload(experiment, scene.notation)
    payload |= {"attempt": actions.attempt(scene), "canLeaveOut": True}
    # The key gives it the rest of the first screen.
    with st.container(key="lab-chart-main-sampler"):
        component.mount("sampler", "run", payload, lambda report: actions.receive(scene, report))
    prose.aside(*words.notes(experiment), words.how_to_read(experiment))
    buttons.more(scene, experiment)
