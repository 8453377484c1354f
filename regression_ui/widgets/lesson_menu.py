"""The header's menu of lessons: those to take, and one's own to prepare, present and hand out."""

import functools
from collections.abc import Callable

import streamlit as st

from regression_core import DataError
from regression_ui.downloads import activity
from regression_ui.model.lessons import built_in, editing, presenting, tables
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_TITLE_CHARACTERS, Lesson
from regression_ui.text import lessons as words
from regression_ui.widgets import browser_storage, controls, files, inputs, prose, session


def menu(scene: Scene) -> None:
    """For a newcomer, the same control is the quiet offer of the first lesson."""
    has_worked = scene.tables or scene.lessons.own or scene.can_undo or scene.history.undone
    is_offer = session.visit().page == "fit" and not (has_worked or scene.lessons.place)
    popover = st.popover(
        "Try a lesson" if is_offer else "Lessons",
        type="tertiary",
        key=browser_storage.LESSONS,
        on_change="rerun",
    )
    if not popover.open:
        return
    with popover, st.container(width=330, gap="xsmall"):
        first, key = st.container(gap="xsmall"), scene.lessons.chosen or ""
        if lesson := scene.lessons.own.get(key):
            # The form needs all of the menu's room.
            form = st.expander("Hand it out", key="hand-out", on_change="rerun")
            if form.open:
                with form:
                    _hand_out(scene, key, lesson)
                return
            with st.expander("Delete it"):
                prose.aside(f"This removes “{lesson.title}”, with its hand-ins and marks, from this browser.")
                _button("Yes, delete the lesson", editing.delete, scene, key)
        with first:
            _to_take(scene)
            _own(scene, key if lesson else None)


def _to_take(scene: Scene) -> None:
    for key, lesson in built_in.LESSONS.items():
        _button(lesson.title, presenting.go, scene, key)
    if (shown := presenting.on_show(scene)) and shown[0] in built_in.LESSONS:
        _button("Copy this lesson, to change it", editing.copy, scene)


def _own(scene: Scene, key: str | None) -> None:
    if scene.lessons.own:
        titles: dict[str | None, str] = {own: lesson.title for own, lesson in scene.lessons.own.items()}
        choose = functools.partial(setattr, scene.lessons, "chosen")
        inputs.menu("lesson", "Your lesson", key, titles | {None: "A new lesson"}, choose)
    else:
        prose.aside("Teachers: set up any page, and make it the first step of your own lesson.")
    with controls.row():
        _button("Add this step", editing.add_step, scene, session.visit().page)
        if key:
            _button("Present", presenting.go, scene, key)


def _button(label: str, action: Callable[..., object], *arguments: object) -> None:
    """One that closes the menu."""

    def act() -> None:
        session.put(browser_storage.LESSONS, False)
        action(*arguments)

    inputs.button(label, act, width="stretch")


def _hand_out(scene: Scene, key: str, lesson: Lesson) -> None:
    name, record = activity.name(lesson), session.visit().record

    def make() -> str:
        now = scene.lessons.own.get(key)
        if not (now and record and now.is_practice == lesson.is_practice):
            raise DataError("The lesson has just changed. Try again.")
        return activity.html(scene, now, record)

    def switch(field: str, label: str) -> None:
        inputs.toggle(
            field, label, getattr(lesson, field), lambda on: editing.change(scene, key, **{field: on})
        )

    rename = functools.partial(editing.rename, scene, key)
    inputs.text("lesson-title", "Title", lesson.title, rename, max_chars=MOST_TITLE_CHARACTERS)
    switch("is_practice", "Practice: give feedback at once")
    switch("hides_sentences", "Hide the lab’s own sentences")
    is_waiting = any(tables.lack(scene, step) == tables.ON_ITS_WAY for step in lesson.steps)
    label = f"Download the {'practice' if lesson.is_practice else 'homework'} file"
    files.download(label, name, make, disabled=is_waiting)
    prose.aside(words.contents(lesson))
