"""The current table with its steps, a table that gave no line, and the list of the user's own."""

import streamlit as st

from regression_core.errors import AmbiguousError
from regression_core.tables.table import Table
from regression_ui.base import escape
from regression_ui.model.data.steps import Steps
from regression_ui.model.lessons import tables as lesson_tables
from regression_ui.model.scene import editing, replay
from regression_ui.model.scene.replay import Replay
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_NAME_CHARACTERS, MOST_TABLES, File
from regression_ui.panels.data import columns, grid, question, rows, trials
from regression_ui.widgets import browser_storage, controls, inputs, prose


def failed(scene: Scene) -> None:
    """Why a table, or the last change to the current one, gave no line."""
    if not scene.failed:
        return
    key, attempt = scene.failed
    if key == scene.current:
        _problem(scene, key, attempt)
        inputs.button("Go back to what worked", editing.give_up, scene)
        return
    # On a phone this goes above the cells, unless someone is typing in them.
    with st.container(border=True, key=None if grid.shows_draft(scene) else "lab-not-opened"):
        if grid.in_view(scene)[0] != key:
            prose.heading(replay.title(attempt.origin))
        _problem(scene, key, attempt)
        if attempt.table and attempt.steps:
            columns.pair(scene, key, attempt.table, attempt.steps)
        inputs.button("Dismiss", setattr, scene, "failed", None, key="dismiss-table")


def name(scene: Scene) -> None:
    """Of the table whose cells are shown."""
    key, shown = grid.in_view(scene)
    if key != scene.current:
        prose.heading(replay.title(shown.origin))
        return
    title = scene.names()[scene.current]
    with controls.row():
        prose.heading(title)
        if scene.current in scene.tables:
            with st.popover("Rename", type="tertiary"):
                inputs.text(
                    "table-name", "The table’s name", title, scene.rename, max_chars=MOST_NAME_CHARACTERS
                )


def axes(scene: Scene) -> None:
    edited, table, steps = _in_use(scene)
    columns.pair(scene, scene.current, table, steps)
    with st.container():
        trials.offer(scene, edited, steps)
        columns.codes_for_missing(scene)


def further_steps(scene: Scene) -> None:
    edited, table, steps = _in_use(scene)
    with st.expander("Change scales or units"):
        columns.units(scene, steps)
    with st.expander("Keep only some rows"):
        rows.filters(scene, table, steps)
    with st.expander("Colours, names and error bars"):
        columns.marks(scene, table, steps)
        trials.choose(scene, edited, steps)


def _in_use(scene: Scene) -> tuple[Table, Table, Steps]:
    """The table before and after its trials are combined. A choice that failed stays, to be put right."""
    shown = scene.editing if scene.editing.table else scene.shown
    assert shown.edited and shown.table and shown.steps
    return shown.edited, shown.table, shown.steps


def own(scene: Scene) -> None:
    names = scene.names()
    with st.container():
        if scene.tables:
            prose.heading("My tables")
            days = browser_storage.KEPT_DAYS
            prose.aside(f"This browser keeps {MOST_TABLES} tables at most, each until {days} days unused.")
    for key in scene.tables:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"lab-table-{key}"):
            st.html(f'<span class="lab-name">{escape.html(names[key])}</span>')
            inputs.button(
                "Use", scene.switch_to, key, key=f"use-{key}", disabled=key == scene.current, type="tertiary"
            )
            with st.popover("Remove", type="tertiary"):
                prose.say(f"Remove {names[key]}, and all work on it, from this browser?")
                if any(key in lesson_tables.used_by(scene, lesson) for lesson in scene.lessons.own.values()):
                    prose.aside("A lesson of yours uses it, and will wait until you bring the file again.")
                inputs.button("Yes, remove it", scene.remove, key, key=f"remove-{key}")
    with st.popover("Forget all my work", type="tertiary"):
        prose.say(
            "For a shared computer: this removes every table, line, draft, lesson and mark kept here.",
            "A class room stays open until you end it on the Class page.",
        )
        inputs.button("Yes, forget it all", scene.forget)


def _problem(scene: Scene, key: str, attempt: Replay) -> None:
    if isinstance(attempt.error, AmbiguousError) and isinstance(attempt.origin, File):
        question.ask(scene, key, attempt, attempt.error)
    else:
        prose.problem(f"{attempt.error} The current data has not changed.")
