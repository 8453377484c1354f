"""A visitor's lessons and marks, and where they are in one. `model/lessons/` has what is done with them."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import asdict
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.scene.schema import (
    MOST_HAND_INS,
    MOST_LESSONS,
    MOST_STEPS,
    Lesson,
    Marks,
    Page,
    Place,
    Saved,
)
from regression_ui.model.view import View

Value = TypeVar("Value")
CHANGED_IN_BOTH = "Another tab changed the same step of this lesson, so the lesson now has both versions."


@dataclass
class LessonStore:
    """`kept` holds each lesson and its marks apart, so that an edit does not store 200 hand-ins again.

    `chosen` is the lesson that steps are added to, and `before` the table and switches to return to. The step
    at `place` `is_due` until its table has arrived, and `destination` is a page that has yet to be seen.
    `edits` lists each lesson before and after a change, and `points` keeps the data that steps hand out.
    """

    kept: dict[str, Lesson | Marks] = field(default_factory=dict)
    chosen: str | None = None
    place: Place | None = None
    before: tuple[str, View] | None = None
    is_due: bool = False
    is_editing: bool = False
    destination: Page | None = None
    edits: list[tuple[str, Lesson, Lesson]] = field(default_factory=list)
    points: dict[bytes, Dataset] = field(default_factory=dict)

    @property
    def own(self) -> dict[str, Lesson]:
        """In the order of their titles."""
        lessons = [(key, one) for key, one in self.kept.items() if isinstance(one, Lesson)]
        return dict(sorted(lessons, key=lambda pair: (pair[1].title.casefold(), pair[0])))

    def key_of(self, lesson: Lesson) -> str | None:
        """Where it is here already, under whatever title."""
        return next(
            (key for key, held in self.own.items() if changed(held, title=lesson.title) == lesson), None
        )

    def add(self, lesson: Lesson) -> str:
        """Gives its key. One that is here already is not added again."""
        if key := self.key_of(lesson):
            return key
        if len(self.own) >= MOST_LESSONS:
            raise DataError(
                f"The lab keeps {MOST_LESSONS} lessons, and has no room for more. Delete one first."
            )
        titles = {held.title for held in self.own.values()}
        numbered = (f"{lesson.title[:110]} ({copy})" for copy in range(2, MOST_LESSONS + 2))
        key = f"l-{new_id()}"
        self.kept[key] = changed(
            lesson, title=next(one for one in (lesson.title, *numbered) if one not in titles)
        )
        return key

    def resume(self, tab: Saved) -> None:
        """Takes what a tab had done and not yet stored. A step that it was exploring has an address."""
        for key, mine in tab.lessons.items():
            stored, self.kept[key] = self.kept.get(key), mine
            if stored:
                self.take_in(key, stored, None)
        self.chosen = tab.lesson or self.chosen
        self.place = tab.place if tab.place and not tab.place.explored else None

    def marks(self, key: str) -> Marks:
        marks = self.kept.get(marks_key(key))
        return marks if isinstance(marks, Marks) else Marks()

    def take_in(self, key: str, stored: Lesson | Marks, base: Lesson | Marks | None) -> str | None:
        """Joins what storage holds with this tab's own. `base` is what this tab last saw there.

        Gives a notice where both had changed one step.
        """
        mine = self.kept.get(key)
        if isinstance(stored, Lesson) and isinstance(mine, Lesson):
            self.kept[key], collided = merge(stored, mine, base if isinstance(base, Lesson) else Lesson())
            return CHANGED_IN_BOTH if collided else None
        if isinstance(stored, Marks) and isinstance(mine, Marks):
            seen = base if isinstance(base, Marks) else Marks()
            hand_ins = _joined(stored.hand_ins, mine.hand_ins, seen.hand_ins)
            stored = Marks(
                dict(list(hand_ins.items())[: 2 * MOST_HAND_INS]),
                _joined(stored.given, mine.given, seen.given),
            )
        self.kept[key] = stored
        return None


def new_id() -> str:
    return secrets.token_hex(8)


def marks_key(lesson_key: str) -> str:
    return f"marks-{lesson_key}"


def merge(stored: Lesson, mine: Lesson, base: Lesson) -> tuple[Lesson, bool]:
    """Both sets of changes to `base`, and whether they met in one step. Mine then follows the stored one."""
    stored_steps, my_steps, seen = ({step.id: step for step in one.steps} for one in (stored, mine, base))
    steps, collided = [], False
    for name, step in _joined(stored_steps, my_steps, seen).items():
        steps.append(step)
        if (other := my_steps.get(name)) not in (None, step, seen.get(name)):
            steps.append(changed(other, id=new_id()))
            collided = True
    fields = _joined(asdict(stored), asdict(mine), asdict(base))
    return changed(Lesson(**fields), steps=tuple(steps[: 2 * MOST_STEPS])), collided


def _joined(
    stored: Mapping[str, Value], mine: Mapping[str, Value], base: Mapping[str, Value]
) -> dict[str, Value]:
    """Each entry as whichever has changed it. If both have, the stored one stays, unless it was removed."""
    order = stored if list(mine) == list(base) else mine
    joined = {}
    for key in dict.fromkeys([*order, *stored, *mine]):
        is_mine = mine.get(key) != base.get(key) and stored.get(key) in (None, base.get(key))
        if key in (source := mine if is_mine else stored):
            joined[key] = source[key]
    return joined
