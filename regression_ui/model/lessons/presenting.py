"""Going through a lesson. A step is explored on a history of its own, which spoils nothing."""

from collections.abc import Mapping

from msgspec.structs import replace as changed

from regression_core import DataError
from regression_ui.model.lessons import built_in, tables
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import History, Lesson, LessonStep, Place, Saved, Tries, Version
from regression_ui.model.view import View

UNKNOWN = "That lesson is not kept in this browser. To pass one on, save a lab file where it was made."


def lesson_named(scene: Scene, key: str) -> Lesson | None:
    return scene.lessons.own.get(key) or built_in.LESSONS.get(key)


def on_show(scene: Scene) -> tuple[str, Lesson, int] | None:
    """The lesson's key, the lesson, and its step's index. Another tab may have shortened or deleted it."""
    place = scene.lessons.place
    if not (place and (lesson := lesson_named(scene, place.lesson)) and lesson.steps):
        return None
    return place.lesson, lesson, min(place.step, len(lesson.steps) - 1)


def go(scene: Scene, key: str, index: int = 0) -> None:
    """Shows a step as it was saved, once its table has arrived."""
    if not (lesson := lesson_named(scene, key)):
        raise DataError(UNKNOWN)
    if not 0 <= index < len(lesson.steps):
        raise DataError(f"The lesson has no step {index + 1}.")
    lessons, step = scene.lessons, lesson.steps[index]
    if not scene.set_aside:
        lessons.before = scene.current, scene.view
    lessons.place, lessons.destination, lessons.is_due = Place(key, index), step.page, True
    if key in lessons.own:
        lessons.chosen = key
    scene.awaited = None
    table = tables.key_of(scene, step)
    if table and (table not in scene.histories or tables.lack(scene, step)):
        scene.open(table)
    settle(scene)


def settle(scene: Scene) -> None:
    """Shows a step that was waiting for its table, and leaves a lesson that is gone."""
    lessons, shown = scene.lessons, on_show(scene)
    if lessons.place and not shown:
        leave(scene)
    if not (shown and lessons.is_due) or scene.awaited:
        return
    _, lesson, index = shown
    # It stays due while its table is missing, so bringing the file again shows it.
    if key := tables.key_of(scene, lesson.steps[index]):
        lessons.is_due = False
        try:
            _show(scene, key, lesson.steps[index])
        except DataError as error:
            scene.notice = f"This step cannot be shown. {error}"


def leave(scene: Scene) -> None:
    """Returns to the user's own work."""
    lessons, was_in_step = scene.lessons, scene.is_borrowed
    scene.give_back()
    if was_in_step:
        scene.failed = None
        scene.open(scene.current)
        key, view = lessons.before or ("", View())
        if key in scene.histories:
            scene.open(key)
        scene.view = displayed_as(view, scene.view)
    lessons.place, lessons.before, lessons.is_due, lessons.is_editing = None, None, False, False


def displayed_as(view: View, display: View) -> View:
    """The size and the notation belong to whoever is looking, and not to a step."""
    return view.changed(large=display.large, notation=display.notation, sum_name=display.sum_name)


def address(scene: Scene) -> dict[str, str]:
    """Empty outside a step. An ordinary address would lay the step over the user's own work at a reload."""
    shown = on_show(scene)
    return {"lesson": shown[0], "step": str(shown[2] + 1)} if shown and scene.is_borrowed else {}


def follow(scene: Scene, query: Mapping[str, str], tab: Saved | None) -> None:
    """Opens a step's address. After a reload, what the tab was exploring there is still on show."""
    number = query.get("step", "1")
    if not (number.isdecimal() and len(number) < 4):
        raise DataError("It is damaged, or was cut short.")
    place = Place(query["lesson"], int(number) - 1)
    if not (tab and tab.place and tab.place.explored and changed(tab.place, explored=None) == place):
        go(scene, place.lesson, place.step)
        return
    scene.lessons.place, scene.view = place, tab.view
    history = scene.histories.get(tab.current)
    if history and schema.is_one_table(history.origin, tab.place.explored.origin):
        scene.borrow(tab.current, tab.place.explored)
        scene.open(tab.current)
    else:
        go(scene, place.lesson, place.step)


def _show(scene: Scene, key: str, step: LessonStep) -> None:
    result = tables.replayed(scene, step)
    # The learner's line goes on to the next step, unless that has its own or asks for one.
    tries = dict(scene.history.tries) if scene.is_borrowed and scene.current == key else {}
    scene.borrow(key, History([Version(result.origin, step.table.steps)], tries))
    scene.propose(key, result.origin, step.table.steps, result)
    scene.view = displayed_as(step.view, scene.view)
    if step.asks_for_line:
        scene.set_tries(Tries())
    elif step.line:
        scene.set_tries(Tries((step.line,)))
