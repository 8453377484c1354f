"""A class room at one moment. It never changes, so screens read it without a lock."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated

from msgspec import Meta, Struct, field

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.fitting.surfaces import Loss
from regression_ui.base.notation import NOTATIONS, Notation
from regression_ui.model.classroom.measurements import Pair, Quantity
from regression_ui.model.data.dataset import About, Dataset
from regression_ui.model.scene.replay import replay
from regression_ui.model.storage import lab_file

# A browser is known to a class room by a random name of its own: see `browser/class/memory.js`.
BrowserName = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]


class RoomError(DataError):
    """Something that the rules do not allow."""


class Phase(Enum):
    COLLECTING = "collecting"
    GUESSING = "guessing"
    SHOWN = "shown"
    REVEALED = "revealed"


class Guess(Struct, frozen=True):
    seat: int
    nickname: str
    line: Line
    squared: float
    absolute: float

    def error(self, loss: Loss) -> float:
        return self.squared if loss == "squared" else self.absolute


class Student(Struct, frozen=True):
    """`seat` numbers the students in the order that they joined, and `guesses` is keyed by round.

    `played` is the last task in which a guess of theirs counted, and `removals` counts its removed guesses.
    """

    seat: int
    guesses: dict[int, Guess] = field(default_factory=dict)
    played: str = ""
    removals: int = 0
    pair: Pair | None = None


class State(Struct, frozen=True):
    """`task` is a random name for the round or the collection in hand, and `rounds` names each round's data.

    `pass_key` opens the round's data in the whole lab, where the teacher allows that.
    `weighted_rounds` numbers those whose points had error bars, and so were scored by χ².
    `network` is the address and port of the teacher's computer at which phones may join, if any.
    """

    teacher: str
    used: float
    task: str
    phase: Phase
    rounds: tuple[str, ...] = ()
    start: Line | None = None
    notation: str = "greek"
    sum_name: str = "SSR"
    quantities: tuple[Quantity, Quantity] | None = None
    pass_key: str = ""
    weighted_rounds: tuple[int, ...] = ()
    network: str = ""


@dataclass(frozen=True, eq=False)
class Room:
    """`students` is keyed by each browser's random name. There is no `round_data` while collecting."""

    code: str
    state: State
    students: Mapping[str, Student]
    round_data: Dataset | None = None

    @property
    def data(self) -> Dataset:
        assert self.round_data
        return self.round_data

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def round(self) -> int:
        return len(self.state.rounds)

    @property
    def notation(self) -> Notation:
        return replace(NOTATIONS[self.state.notation], ssr=self.state.sum_name)

    @functools.cached_property
    def guesses(self) -> list[Guess]:
        """Those of the round in hand."""
        return [] if self.phase is Phase.COLLECTING else self.guesses_in(self.round)

    @functools.cached_property
    def ranks(self) -> dict[Loss, dict[int, int]]:
        return {loss: ranks(self.guesses, loss) for loss in ("squared", "absolute")}

    @property
    def pairs(self) -> dict[int, Pair]:
        """By seat, in the order of their values, which says nothing of who sent them."""
        sent = [(student.pair, student.seat) for student in self.students.values() if student.pair]
        return {seat: pair for pair, seat in sorted(sent)}

    @property
    def is_unused(self) -> bool:
        """Nobody has joined it, so ending it loses nothing."""
        return not self.students

    def guesses_in(self, number: int) -> list[Guess]:
        return [student.guesses[number] for student in self.students.values() if number in student.guesses]

    def browser_at(self, seat: int) -> str | None:
        return next((browser for browser, student in self.students.items() if student.seat == seat), None)

    def has_answered(self, student: Student) -> bool:
        return bool(student.pair) if self.phase is Phase.COLLECTING else self.round in student.guesses

    def removals(self, student: Student) -> int:
        return student.removals if student.played == self.state.task else 0


def ranks(guesses: list[Guess], loss: Loss) -> dict[int, int]:
    """By seat, best first. Equal errors share a rank."""
    first: dict[float, int] = {}
    ordered = sorted(guesses, key=lambda guess: guess.error(loss))
    return {guess.seat: first.setdefault(guess.error(loss), n) for n, guess in enumerate(ordered, start=1)}


def data_from(content: bytes, start: Line | None) -> Dataset:
    """A round's data from its lab file, with the line where it begins on the teacher's own pages."""
    saved, contents = lab_file.read(content)
    work = saved.works[saved.current]
    if not (read := replay(work.origin, work.steps, contents)).data:
        raise RoomError(str(read.error))
    return replace(read.data, about=About(first_guess=start))
