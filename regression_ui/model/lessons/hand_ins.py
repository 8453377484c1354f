"""Takes in the files that students have saved. Only one attribute of each is read, as JSON."""

import html
import re

import msgspec
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables.cells import quoted
from regression_ui.base import digests, formats
from regression_ui.model.lessons import built_in
from regression_ui.model.scene import schema
from regression_ui.model.scene.lesson_store import marks_key
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_HAND_INS, HandIn, Lesson, Marks

FORMAT = 1
MOST_AT_ONCE = 200
MOST_BYTES = 500_000
_ANSWERS = re.compile(r'<meta name="regression-lab-hand-in" content="([^"]*)')


class Dropped(msgspec.Struct):
    """`text` is None for a file that the browser found too large, or could not read."""

    name: str
    text: str | None = None


def read(text: str | None) -> HandIn:
    """Raises `DataError` with the rest of a sentence that begins with the file's name."""
    if text is None or len(text) > MOST_BYTES:
        raise DataError(f"could not be read. A hand-in is one file, of under {MOST_BYTES // 1000} kB.")
    if not (attribute := _ANSWERS.search(text)):
        raise DataError("is not a hand-in, or is damaged. A student makes one with Save my answers.")
    try:
        written = msgspec.json.decode(html.unescape(attribute[1]))
        number = written.get("format") if isinstance(written, dict) else None
        if not (isinstance(number, int) and number > FORMAT):
            return schema.checked(written, HandIn)
    except (ValueError, msgspec.DecodeError, DataError, RecursionError) as error:
        raise DataError("is damaged, or was cut short.") from error
    raise DataError("comes from a newer Regression Lab. Update this one to read it.")


def take(scene: Scene, key: str, files: list[Dropped]) -> tuple[int, list[str]]:
    """Adds what it can to a lesson's marks. Gives how many, and a sentence on each file that needs one."""
    if len(files) > MOST_AT_ONCE:
        raise DataError(f"Up to {MOST_AT_ONCE} files can be dropped at once, and these are {len(files):,}.")
    if not (lesson := scene.lessons.own.get(key)):
        raise DataError("That lesson has been deleted.")
    before = scene.lessons.marks(key)
    marks, taken, remarks = Marks(dict(before.hand_ins), dict(before.given)), 0, []
    for file in files:
        try:
            remark = _add(marks, lesson, _for_copy(lesson, read(file.text)))
            taken += 1
        except DataError as error:
            remark = str(error)
        if remark:
            remarks.append(f"{quoted(file.name)} {remark}")
    if taken:
        scene.lessons.kept[marks_key(key)] = marks
    return taken, remarks


def _for_copy(lesson: Lesson, hand_in: HandIn) -> HandIn:
    """Gives answers to a built-in lesson the ids of a copy's unchanged steps. Raises `DataError` if none are.

    A built-in lesson tells its answers, so they never pass for homework.
    """
    for original in built_in.LESSONS.values():
        if answered := [step for step in original.steps if step.id in hand_in.answers]:
            answers = {
                copy.id: hand_in.answers[step.id]
                for step in answered
                for copy in lesson.steps
                if lesson.is_practice and changed(copy, id=step.id) == step
            }
            if not answers:
                raise DataError(
                    f"answers the built-in lesson {quoted(original.title)}, and is left out. To mark it, "
                    "open that under Lessons, choose Copy this lesson, and drop the file on the copy."
                )
            return changed(hand_in, answers=answers)
    return hand_in


def _add(marks: Marks, lesson: Lesson, hand_in: HandIn) -> str:
    """Raises `DataError` for one that is left out, and otherwise gives a remark or nothing."""
    if {step.id for step in lesson.steps}.isdisjoint(hand_in.answers):
        raise DataError(f"belongs to another lesson, {quoted(hand_in.title)}, and is left out.")
    if not (name := " ".join(hand_in.student.split())):
        raise DataError("names no student, and is left out.")
    # Two students may share a name, or a computer, but hardly both.
    key = digests.of_bytes(f"{hand_in.work} {name.casefold()}".encode())
    earlier, remarks = marks.hand_ins.get(key), []
    if earlier and earlier.answers == hand_in.answers:
        raise DataError(f"is a duplicate of the hand-in of {quoted(name)}, and is left out.")
    if earlier and earlier.saved > hand_in.saved:
        raise DataError(f"is an earlier hand-in of {quoted(name)}, and is left out.")
    if earlier:
        remarks.append(f"replaces an earlier hand-in of {quoted(name)}")
        for step_id, answer in earlier.answers.items():
            if hand_in.answers.get(step_id) != answer:
                marks.given.pop(given_key(key, step_id), None)
    elif len(marks.hand_ins) >= MOST_HAND_INS:
        raise DataError(f"is left out, since a lesson keeps at most {MOST_HAND_INS:,} hand-ins.")
    elif any(other.student.casefold() == name.casefold() for other in marks.hand_ins.values()):
        remarks.append(f"is a second hand-in under the name {quoted(name)}, and has a row of its own")
    asked = {step.id for step in lesson.steps if step.question}
    if unasked := len(asked - set(hand_in.answers)):
        remarks.append(f"was made before {formats.count(unasked, 'question')} had been added or replaced")
    marks.hand_ins[key] = changed(hand_in, student=name)
    return f"{', and '.join(remarks)}." if remarks else ""


def given_key(hand_in_key: str, step_id: str) -> str:
    return f"{hand_in_key} {step_id}"
