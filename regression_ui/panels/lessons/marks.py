"""The Class page's other half: hand-ins are dropped, marked and exported."""

import functools

import msgspec
import streamlit as st

from regression_core.fitting.lines import Line
from regression_ui.base import formats
from regression_ui.downloads import gradebook
from regression_ui.figures import guesses
from regression_ui.model.classroom.room import Guess
from regression_ui.model.lessons import hand_ins, marking, tables
from regression_ui.model.lessons.marking import Markbook
from regression_ui.model.results.surfaces import error_of
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.text import lessons as words
from regression_ui.text import markup
from regression_ui.widgets import browser_storage, component, controls, files, inputs, prose, session

_OUTCOME, _PART = "hand-ins-outcome", "hand-ins-part"
_FEW_REMARKS = 5


class _Batch(msgspec.Struct):
    lesson: str
    files: list[hand_ins.Dropped]


def is_chosen(scene: Scene) -> bool:
    """Offers the choice between a round and the hand-ins, to a teacher who has asked questions."""
    if not (titles := _with_questions(scene)):
        return False

    def choose(task: str) -> None:
        session.put(browser_storage.MARKING, task == "marks")
        if task == "marks" and scene.lessons.chosen not in titles:
            scene.lessons.chosen = next(iter(titles))

    is_marking = bool(session.get(browser_storage.MARKING)) and scene.lessons.chosen in titles
    tasks = {"round": "A round", "marks": "Hand-ins"}
    inputs.segments("class-task", "Task", "marks" if is_marking else "round", tasks, choose)
    return is_marking


def show(scene: Scene) -> None:
    key, titles = scene.lessons.chosen or "", _with_questions(scene)
    book = marking.markbook(scene, key)
    with controls.row():
        choose = functools.partial(setattr, scene.lessons, "chosen")
        inputs.menu("marked-lesson", "Lesson", key, titles, choose, label_visibility="collapsed", width=300)
        drop = {"lesson": key, "most": hand_ins.MOST_AT_ONCE, "mostBytes": hand_ins.MOST_BYTES}
        component.mount("drop", "hand-ins", drop, functools.partial(_receive, scene))
    with st.container():
        _outcome(key)
    if not book.rows:
        prose.aside("Hand-ins are marked against your copy of the lesson, and kept only in this browser.")
        return
    parts = {"all": "Everyone"}
    for place, column in enumerate(book.columns):
        if column.data or any(row.cells[place].is_by_hand for row in book.rows):
            parts[column.step.id] = words.heading(column)
        if column.problem and column.problem != tables.ON_ITS_WAY:
            prose.problem(f"The lines of step {column.number} cannot be marked. {column.problem}")
    part = session.get(_PART) if session.get(_PART) in parts else "all"
    with controls.row():
        inputs.segments(_PART, "Show", part, parts, functools.partial(session.put, _PART))
        _exports(scene, key, book)
    if part == "all":
        prose.table("Marks", *words.marks_table(book))
        return
    place = [column.step.id for column in book.columns].index(part)
    prose.say(book.columns[place].step.text)
    if book.columns[place].data:
        _lines(scene, book, place)
    _texts(scene, key, book, place)


def _with_questions(scene: Scene) -> dict[str, str]:
    lessons = scene.lessons.own.items()
    return {key: lesson.title for key, lesson in lessons if any(step.question for step in lesson.steps)}


def _receive(scene: Scene, written: object) -> None:
    batch = schema.checked(written, _Batch)
    if not batch.files:
        return
    # Fetched first: any use of the session may end the run, and the files would then be taken twice.
    outcome: list[object] = session.remembered(_OUTCOME, list)
    outcome[:] = batch.lesson, len(batch.files), *hand_ins.take(scene, batch.lesson, batch.files)


def _outcome(key: str) -> None:
    lesson, dropped, taken, remarks = session.get(_OUTCOME) or [None] * 4
    if lesson != key:
        return
    with controls.row():
        summary = f"{taken} of {formats.count(dropped, 'file')} taken in."
        prose.show(markup.notice(summary), markup.bullets(remarks[:_FEW_REMARKS]))
        inputs.button("Dismiss", session.take, _OUTCOME, key="dismiss-hand-ins")
    if more := remarks[_FEW_REMARKS:]:
        with st.expander(f"And {len(more)} more"):
            prose.bullets(more)


def _exports(scene: Scene, key: str, book: Markbook) -> None:
    is_waiting = any(column.problem == tables.ON_ITS_WAY for column in book.columns)
    with st.container(width=200):
        files.download(
            "Download the marks (CSV)",
            gradebook.NAME,
            lambda: gradebook.csv(marking.markbook(scene, key)),
            is_waiting,
        )
    with st.popover("Remove all", type="tertiary"):
        prose.say(f"Remove {formats.count(len(book.rows), 'hand-in')}, with your marks, from this browser?")
        inputs.button("Yes, remove them", marking.clear, scene, key)
    if unmarked := sum(row.unmarked for row in book.rows):
        prose.aside(f"{formats.count(unmarked, 'answer')} not marked yet.")


def _lines(scene: Scene, book: Markbook, place: int) -> None:
    data = book.columns[place].data
    assert data
    lines = [
        Guess(seat, row.student, line, error_of(data, line, "squared"), error_of(data, line, "absolute"))
        for seat, row in enumerate(book.rows, start=1)
        if isinstance(line := row.cells[place].answer, Line)
    ]
    component.mount(
        "guesses", "hand-ins", guesses.payload(data, lines, "squared", scene.view, scene.notation)
    )


def _texts(scene: Scene, key: str, book: Markbook, place: int) -> None:
    column = book.columns[place]
    cells = [(row, row.cells[place]) for row in book.rows if row.cells[place].is_by_hand]
    if not cells:
        return

    def receive(given: object) -> None:
        marking.give(scene, key, column.step.id, schema.checked(given, dict[str, schema.Mark]))

    if expected := words.expected(column.question):
        prose.aside(f"You expect: {expected}")
    payload = {
        "texts": [
            {"key": row.key, "student": row.student, "text": words.answer(cell.answer)} for row, cell in cells
        ],
        "given": {row.key: cell.mark for row, cell in cells},
    }
    component.mount("texts", column.step.id, payload, receive)
