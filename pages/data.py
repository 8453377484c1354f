"""Choose the data, and work in its table."""

import streamlit as st

from regression_ui.base.paths import APP_FOLDER
from regression_ui.figures import scatter
from regression_ui.model.results import fits
from regression_ui.model.scene import editing
from regression_ui.panels.data import generate, grid, question, reading, sources, tables
from regression_ui.widgets import component, header, prose, session

SOURCES = {
    "upload": sources.upload,
    "paste": sources.paste,
    "type": sources.type_new,
    "generate": generate.show,
    "examples": generate.show_examples,
}

is_draft = grid.shows_draft(session.scene())
scene = header.show("Choose the data", needs_line=False, shows_failure=False, is_draft=is_draft)
data = scene.data

editing.resume(scene)
shows_current = not is_draft and grid.in_view(scene)[0] == scene.current

# What comes and goes has a container, so that the table and the open sections below it are not built again.
left, right = st.container(key="lab-one-list").columns(2, gap="medium")
with left:
    with st.container(key="lab-source"):
        source = sources.choose(scene, list(SOURCES))
        SOURCES[source](scene)
    with st.container():
        if not is_draft:
            tables.name(scene)
            question.answers(scene)
    grid.show(scene)
    if not is_draft:
        reading.settings(scene)
with right:
    with st.container():
        tables.failed(scene)
        if is_draft and not scene.failed:
            prose.notice("The chart appears here as soon as two rows have an x and a y.")
    if shows_current:
        # On a phone the chart goes above the cells, unless someone has come to type in them.
        with st.container(key=None if source == "type" else "lab-picture"):
            tables.axes(scene)
            description = f"Scatter plot of {data.y_axis.name} against {data.x_axis.name}."
            figure = scatter.plain(data, True, scene.view.truth)
            component.chart("data", figure, description, [data.name])
        with st.container():
            if problem := fits.problem(data):
                prose.problem(problem)
            if data.about and data.about.lesson:
                prose.say(data.about.lesson)
            prose.bullets(data.notes)
            prose.aside(data.about.credit if data.about else "", scatter.sample_note(data))
        st.page_link(APP_FOLDER / "pages" / "fit.py", label="Fit a line to this data →")
        tables.further_steps(scene)
    tables.own(scene)
