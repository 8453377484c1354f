"""Everything that one visitor has set up. Widgets propose changes, and only those that work are taken."""

import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.options import Options
from regression_ui.base.notation import NOTATIONS, Notation
from regression_ui.model.data import apply_steps, examples
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import Steps
from regression_ui.model.results import geometry
from regression_ui.model.scene import lost_steps, memory_budget, rereading, schema, trial_steps
from regression_ui.model.scene.lesson_store import LessonStore
from regression_ui.model.scene.replay import Replay, axes, part, stated_bars
from regression_ui.model.scene.schema import (
    GENERATED,
    MOST_NAME_CHARACTERS,
    Drafts,
    Example,
    File,
    Generated,
    History,
    Origin,
    Saved,
    Tries,
    Version,
)
from regression_ui.model.scene.table_store import TableStore, digest_of
from regression_ui.model.view import View

STEPS_LOST = "The steps that were kept for this table no longer work, so it is shown without them."
STEPS_UNUSABLE = "Those steps name a column that this table no longer has, so they cannot be brought back."
NOT_OPEN = "That table is no longer open, so nothing was changed."


class Scene(TableStore):
    """The table on show, and every change to it.

    `awaited` names a table whose bytes the browser must send.
    """

    def __init__(self) -> None:
        super().__init__()
        self.view = View()
        self.drafts = Drafts()
        self.lessons = LessonStore()
        self.notice: str | None = None
        self.awaited: str | None = None
        self.removed: set[str] = set()
        self.forgotten = ""
        self._take(self.current, self.replay(Example(self.current), None))

    @property
    def shown(self) -> Replay:
        """The current work, replayed. The budget may have let it go, and it is then replayed again."""
        self.lease.touch()
        while not (shown := self.lease.shown):
            self.open(self.current)
            if not self.lease.shown:
                self.view = self.view.for_other_data()
                self.open(examples.DEFAULT)
        return shown

    @property
    def data(self) -> Dataset:
        assert self.shown.data
        return self.shown.data

    @property
    def history(self) -> History:
        return self.histories[self.current]

    @property
    def steps(self) -> Steps:
        return self.history.steps

    @property
    def editing(self) -> Replay:
        """What the controls of the current table show: a choice that failed stays there to be put right."""
        return self.failed[1] if self.failed and self.failed[0] == self.current else self.shown

    @property
    def axes(self) -> str:
        """A name for what the axes measure. A line belongs to one pair of axes."""
        return axes(self.shown)

    @property
    def tries(self) -> Tries:
        name = self.axes
        return self.history.tries.get(name, Tries())

    @property
    def line(self) -> Line:
        return self.tries.lines[-1] if self.tries.lines else geometry.start(self.data)

    @property
    def own_line(self) -> Line | None:
        """None where the learner has not moved the line."""
        return None if self.line == geometry.start(self.data) else self.line

    @property
    def notation(self) -> Notation:
        return replace(NOTATIONS[self.view.notation], ssr=self.view.sum_name.upper())

    @property
    def pivot(self) -> float:
        return geometry.frame(self.data).pivot(self.view.level)

    def saved(self) -> Saved:
        lessons, place = self.lessons, self.lessons.place
        if place and self.is_borrowed:
            place = changed(place, explored=self.history)
        saved = Saved(self.own_histories(), self.current, self.view, self.drafts)
        return changed(saved, lessons=lessons.kept, lesson=lessons.chosen, place=place)

    def switch(self, **switches: Any) -> None:
        self.view = self.view.changed(**switches)

    def set_tries(self, tries: Tries) -> None:
        name = self.axes
        self.history.remember(name, tries)

    def switch_to(self, key: str) -> None:
        self.view = self.view.for_other_data()
        self.notice = self.failed = None
        self.open(key)

    def open(self, key: str, known: Replay | None = None) -> None:
        """Shows the work with this key, and leaves the switches as they are."""
        if key in self.histories:
            self._open(key, self.histories[key].origin, self.histories[key].steps, known)
        else:
            self._open(key, Generated(Recipe()) if key == GENERATED else Example(key), None)

    def generate(self, recipe: Recipe, keeps_steps: bool = True) -> None:
        """The steps stay, but for those about single points: the new data has other points."""
        history = self.histories.get(GENERATED)
        before = history.steps if history else None
        if not (history and before and keeps_steps):
            steps = None
        elif history.origin == Generated(recipe):
            steps = before
        else:
            steps = changed(before, left_out=(), moves=(), edits=changed(before.edits, cells=()))
        self.propose(GENERATED, Generated(recipe), steps)
        self._say_what_was_lost(before)

    def add_table(
        self, name: str, content: bytes, options: Options | None = None, typed: bool = False
    ) -> None:
        """A file that is here already comes back with its work."""
        file = File(
            name[:MOST_NAME_CHARACTERS], digest_of(content), len(content), options or Options(), typed
        )
        key = self.key_for(file)
        self.contents[file.digest] = content
        if key in self.histories:
            self.switch_to(key)
        else:
            self.propose(key, file, None)

    def rename(self, title: str) -> None:
        """Gives the current table, which is one of the user's own, another name."""
        origin, title = self.history.origin, " ".join(title.split())[:MOST_NAME_CHARACTERS]
        if not title:
            raise DataError("A table needs a name, so it keeps the one that it had.")
        if isinstance(origin, File):
            self.propose(self.current, changed(origin, title=title), self.steps)

    def change(self, key: str | None = None, **steps: Any) -> None:
        """Changes some steps of the current table, or of the one that `failed`, and keeps the others."""
        self._change(key, steps, asked=steps)

    def choose(self, key: str, axis: str, name: str) -> None:
        """A scale and an uncertainty belong to their column, and come back with it after a refused choice.

        Taking the other axis's column swaps the two.
        """
        if not (steps := self.target(key)[1].steps):
            return
        if name == getattr(steps, "y" if axis == "x" else "x"):
            self.swap(key)
            return
        is_back = key == self.current and name == getattr(self.steps, axis)
        stated = stated_bars(self.target(key)[1].table, name)
        source = self.steps if is_back else Steps(steps.x, steps.y, uncertainty=stated, x_uncertainty=stated)
        of_the_column = ["x_scale", "x_uncertainty"] if axis == "x" else ["y_scale", "uncertainty"]
        self._change(key, {axis: name} | {step: getattr(source, step) for step in of_the_column})

    def swap(self, key: str | None = None) -> None:
        if old := self.target(key)[1].steps:
            columns = {"x": old.y, "y": old.x, "x_scale": old.y_scale, "y_scale": old.x_scale}
            moves = tuple(move.swapped() for move in old.moves)
            bars = {"uncertainty": old.x_uncertainty, "x_uncertainty": old.uncertainty}
            self._change(key, {**columns, **bars, "moves": moves})

    def reread(self, key: str, change: Callable[[Options], Options]) -> None:
        """Reads the table again. Another sheet or block is other data, with steps of its own."""
        key, before = self.target(key)
        if not isinstance(file := before.origin, File):
            return
        new = changed(file, options=change(file.options))
        read = self.replay(new, None)
        if part(new.options) != part(file.options):
            read = rereading.as_left(self, key, read)
            self.propose(key, read.origin, read.steps, read)
            return
        steps = before.steps and rereading.following(before.steps, before.read, read.read)
        tries = self.histories[key].tries.get(axes(before)) if before.data else None
        self.propose(key, new, steps, read)
        if self.failed or not (steps and before.steps):
            return
        if steps != self.steps:
            self._say_what_was_lost(before.steps)
        elif tries and (steps.x, steps.y) != (before.steps.x, before.steps.y):
            self.set_tries(tries)

    def leave_out(self, row: int, left_out: bool = True) -> None:
        self.failed = None
        others = [other for other in self.steps.left_out if other != row]
        self.change(left_out=(*others, row) if left_out else tuple(others))

    def edit(self, x: list[float], y: list[float], rows: list[int]) -> None:
        self.failed = None
        steps = apply_steps.edits(self.data, self.steps, x, y, rows)
        self.change(left_out=steps.left_out, moves=steps.moves)

    def take_back(self, **steps: Any) -> None:
        """Removes a step that is in use, whatever choice has failed since."""
        self.failed = None
        self.change(**steps)

    @property
    def can_undo(self) -> bool:
        return len(self.history.versions) > 1 or self.current in self.drafts.unfinished

    def undo(self) -> None:
        if not self.set_aside_unfinished(self.current):
            self._walk(History.after_undo, len(self.history.versions) - 1)

    def redo(self) -> None:
        self._walk(History.after_redo, len(self.history.undone))

    def set_aside_unfinished(self, key: str) -> bool:
        """Leaves typed cells that give no line to Redo, and says whether there were any.

        They were typed into the version that is in use, so they must not come back on top of another.
        """
        if not (steps := self.drafts.unfinished.pop(key, None)):
            return False
        history = self.histories[key]
        history.undone = [*history.undone, Version(history.origin, steps)][-schema.MOST_VERSIONS :]
        if key == self.current:
            self.failed = None
        return True

    def _walk(self, step: Callable[[History], History], most_steps: int) -> None:
        """Passes over versions that name a column which this release does not find in the table."""
        history = self.history
        for _ in range(most_steps):
            history = step(history)
            result = self.replay(history.origin, history.steps)
            if result.steps == history.steps:
                self._show_history(history, result)
                return
        if most_steps:
            self.notice = STEPS_UNUSABLE

    def _show_history(self, history: History, known: Replay) -> None:
        """Gives the current table another history, unless its last version fails."""
        key, before = self.current, self.history
        self.histories[key] = history
        self.propose(key, history.origin, history.steps, known)
        if self.failed:
            self.histories[key] = before
        else:
            self.drafts.unfinished.pop(key, None)

    def propose(self, key: str, origin: Origin, steps: Steps | None, known: Replay | None = None) -> None:
        """A proposal that gives no data is kept for its message, and the current data and line stay."""
        result = self.replay(self.named_apart(key, origin), steps, known)
        if result.error:
            self.failed = key, result
            return
        shown = self.lease.shown
        if key != self.current:
            self.view = self.view.for_other_data()
        elif not shown or axes(result) != axes(shown):
            self.view = self.view.for_other_axes()
        self.notice = self.failed = None
        self._take(key, result)

    def remove(self, *keys: str) -> None:
        """Tables, or lessons and their marks."""
        if self.set_aside and self.set_aside[0] in keys:
            self.give_back()
        if self.failed and self.failed[0] in keys:
            self.failed = None
        if self.awaited in keys:
            self.awaited = None
        if self.current in keys:
            self.switch_to(examples.DEFAULT)
        self.drafts.unfinished = {key: one for key, one in self.drafts.unfinished.items() if key not in keys}
        self.removed |= {
            key for key in keys if self.histories.pop(key, None) or self.lessons.kept.pop(key, None)
        }

    def forget(self, occasion: str = "") -> None:
        """`forgotten` tells the browser to forget too. Another tab's `occasion` has been seen to already."""
        large = self.view.large
        self.become(Scene())
        self.forgotten, self.view = occasion or secrets.token_hex(8), View(large=large)

    def become(self, other: "Scene") -> None:
        """In place, because widgets' callbacks hold this scene."""
        other.lease.is_connected = self.lease.is_connected
        vars(self).update(vars(other))

    def _change(self, key: str | None, steps: Mapping[str, Any], asked: Collection[str] = ()) -> None:
        """`asked` names the steps that the user meant to change. The notice names any other that is lost."""
        key, before = self.target(key)
        if not before.steps:
            return
        new = trial_steps.settled(before, changed(before.steps, **steps))
        in_use = self.steps if key == self.current else before.steps
        if (new.x, new.y) != (before.steps.x, before.steps.y) and "moves" not in steps:
            new = changed(new, moves=in_use.moves if (new.x, new.y) == (in_use.x, in_use.y) else ())
        new.require_within_limits()
        self.propose(key, before.origin, schema.checked(msgspec.to_builtins(new), Steps))
        self._say_what_was_lost(in_use, asked)

    def _say_what_was_lost(self, before: Steps | None, asked: Collection[str] = ()) -> None:
        if before and not self.failed:
            self.notice = lost_steps.notice(before, self.steps, asked)

    def target(self, key: str | None) -> tuple[str, Replay]:
        """The table that a change is meant for. If the budget has let it go, no other takes its place."""
        if self.failed and self.failed[0] == key:
            return self.failed
        key, editing = key or self.current, self.editing
        if key != self.current:
            raise DataError(NOT_OPEN)
        return key, editing

    def _open(self, key: str, origin: Origin, steps: Steps | None, known: Replay | None = None) -> None:
        self.awaited = key if isinstance(origin, File) and origin.digest not in self.contents else None
        if self.awaited:
            return
        result = self.replay(origin, steps, known)
        if steps and result.read and (result.error or result.steps != steps):
            # Another release may read the table differently.
            cause, result = (
                result.error or "They name a column that it lacks.",
                self.replay(origin, None, result),
            )
            self.notice = f"{STEPS_LOST} {cause}"
        if result.error:
            self.failed = key, result
        else:
            self._take(key, result)

    def _take(self, key: str, result: Replay) -> None:
        assert result.steps
        version = Version(result.origin, result.steps)
        history = self.histories.setdefault(key, History([version]))
        if version != history.versions[-1]:
            self.drafts.unfinished.pop(key, None)
        history.push(version)
        self.current, self.lease.shown, self.awaited = key, result, None
        self.lease.hold(memory_budget.estimate(result.origin, self.contents))
