"""A lesson to hand out: one HTML file that needs no server or network. `browser/activity/` runs it."""

import re
from typing import Any

import msgspec

from regression_core import DataError
from regression_ui.base import colours, escape
from regression_ui.base.paths import BROWSER
from regression_ui.downloads import inlining
from regression_ui.downloads.screens import Record, Recorder
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.lessons import hand_ins, tables
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Lesson, LessonStep
from regression_ui.text import lessons as words
from regression_ui.text import markup

_FRAME = BROWSER / "activity"
# All of the app's, so that no view goes without its own, and then the frame's.
_STYLES = sorted(BROWSER.rglob("*.css"), key=lambda path: (path.parent == _FRAME, path))
_NO_SCRIPTS = (
    "This lesson needs JavaScript. If you see it as a preview, download the file and open it in a browser."
)


def name(lesson: Lesson) -> str:
    """A file with the expected answers is never named as one without them."""
    stem = "-".join(re.findall(r"[^\W_]+", lesson.title.lower()))[:60] or "lesson"
    return f"{stem}-{'practice' if lesson.is_practice else 'homework'}.html"


def html(scene: Scene, lesson: Lesson, record: Record) -> str:
    """`scene` holds the lesson's tables. Raises `DataError`, naming the step, where one cannot go out."""
    if not lesson.steps:
        raise DataError("The lesson has no steps.")
    recorder, steps, credits = Recorder(record, lesson, scene.view), [], []
    for number, step in enumerate(lesson.steps, start=1):
        try:
            data = tables.students_data(scene, step)
            steps.append(_step(recorder, step, data))
        except DataError as error:
            raise DataError(f"Step {number} cannot be handed out. {error}") from error
        credits.append(data.about.credit if data.about else "")
    activity = {
        "title": lesson.title,
        # Practice tells the answers, so they must not turn up in the same lesson's homework.
        "storedAs": lesson.steps[0].id + (":practice" if lesson.is_practice else ""),
        "steps": steps,
        "payloads": list(map(msgspec.Raw, recorder.payloads)),
        "looks": colours.FOR_BROWSER,
        "format": hand_ins.FORMAT,
    }
    title = escape.html(lesson.title)
    body = [
        f'<header><h1 class="lab-title">{title}</h1><div id="owner" class="lab-row">',
        '<label class="lab-field">Your name <input id="student" autocomplete="off" '
        f'maxlength="{schema.MOST_STUDENT_CHARACTERS}"></label></div></header>',
        '<div id="bar" class="lab-lesson"></div><p id="status" class="lab-notice" role="status"></p>',
        f'<div id="switches" class="lab-row"></div><div id="screen">{markup.notice(_NO_SCRIPTS)}</div>',
        markup.aside(*dict.fromkeys(credits)),
    ]
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{title}</title>{inlining.font()}{inlining.styles(_STYLES)}</head>"
        f'<body><main class="lab-view">{"".join(body)}</main>'
        f"{inlining.json('activity', activity)}{inlining.plotly()}{inlining.module(_FRAME / 'page.js')}"
        "</body></html>"
    )


def _step(recorder: Recorder, step: LessonStep, data: Dataset) -> dict[str, Any]:
    if step.question and step.question.kind == "choice" and len(step.question.choices) < 2:
        raise DataError("Its question needs at least two choices.")
    return {
        "id": step.id,
        "data": data.id,
        "text": step.text,
        "question": words.asked(step.question, data, recorder.lesson.is_practice),
        # The teacher's own line would answer the question.
        "line": None if step.asks_for_line else step.line,
        "pages": recorder.pages(step, data),
    }
