"""What a student's screen is told, and what it sends. `browser/class/student.js` is the other half.

Until the reveal it is told the points and its own guess, and no sum, score or answer.
"""

import gzip
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from regression_core.fitting.lines import Line
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.figures import payloads
from regression_ui.model.classroom.room import BrowserName, Guess, Phase, Room, Student
from regression_ui.model.classroom.rooms import MOST_NICKNAME_CHARACTERS, ROOMS, Live
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import Number
from regression_ui.model.results import fits
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.storage import links
from regression_ui.text import writing

Typed = Annotated[str, Meta(max_length=100)]
# One emoji can be ten code points.
Nickname = Annotated[str, Meta(max_length=300)]


class Hello(Struct):
    """`scripts` is the version that the screen runs, and `board` names the task whose board it has."""

    code: Typed
    browser: BrowserName
    scripts: Typed = ""
    returning: bool = False
    board: Typed = ""


class LockIn(Struct, tag="guess"):
    serial: Typed
    task: Typed
    removals: int
    alpha: Number
    beta: Number
    nickname: Nickname


class Measurement(Struct, tag="pair"):
    serial: Typed
    task: Typed
    x: Typed
    y: Typed


class Ping(Struct, tag="ping"):
    pass


Message = LockIn | Measurement | Ping


def receive(live: Live, browser: str, sent: LockIn | Measurement) -> str:
    """Gives a remark where nothing else on the screen would show that the message arrived."""
    if isinstance(sent, LockIn):
        ROOMS.lock_in(live, browser, sent.task, sent.removals, Line(sent.alpha, sent.beta), sent.nickname)
    elif not ROOMS.measure(live, browser, sent.task, sent.x, sent.y):
        return "The lab already has these numbers, so nothing has changed."
    return ""


def status(room: Room, browser: str) -> dict[str, Any]:
    student = room.students[browser]
    common = {"code": room.code, "task": room.state.task, "phase": room.phase.value}
    if room.phase is Phase.COLLECTING:
        return common | _collecting(room, student)
    return common | _playing(room, student)


@cached_with_data
def packed_board(data: Dataset, task: str, notation: Notation) -> bytes:
    """The same bytes go to every student, once a round."""
    stage = payloads.guessing_stage(data, notation)
    return gzip.compress(msgspec.json.encode(payloads.merged(stage, payloads.Play(task, (stage.start,)))))


def _collecting(room: Room, student: Student) -> dict[str, Any]:
    assert room.state.quantities
    x, y = (quantity.axis for quantity in room.state.quantities)
    message, typed = "Measure, then send your two numbers. They appear without your name.", None
    if pair := student.pair:
        typed = [formats.exactly(value).replace(",", "") for value in (pair.x, pair.y)]
        point = f"{x.short_name} {x.amount(typed[0])}, {y.short_name} {y.amount(typed[1])}"
        message = f"Your point is on the projector: {point}. You can still correct it."
        if pair.left_out:
            message = f"Your teacher left out your point: {point}. Check the numbers and their units."
    return {"title": "Your measurements", "message": message, "labels": [x.title, y.title], "pair": typed}


def _playing(room: Room, student: Student) -> dict[str, Any]:
    guess = student.guesses.get(room.round)
    # The listener for phones does not serve the whole lab.
    key = "" if room.state.network else room.state.pass_key
    return {
        "title": f"Round {room.round}: your best line",
        "message": _message(room, student),
        "removals": room.removals(student),
        "mostCharacters": MOST_NICKNAME_CHARACTERS,
        "locked": guess and guess.line,
        "rows": f"{room.data.n:,} of {room.data.n:,} rows used",
        "link": key and f"./?v={links.VERSION}&round={room.code}-{key}",
    } | (_answer(room, guess) if room.phase is Phase.REVEALED else {})


def _answer(room: Room, guess: Guess | None) -> dict[str, Any]:
    line, ssr = fits.ols(room.data).line, writing.squared_name(room.data, room.notation)
    scores = [("ssr", f"Your {ssr}", guess.squared)] if guess else []
    return {
        "ols": line,
        "equation": f"Least squares: {writing.equation(room.data, line, room.notation)}",
        "scores": [*scores, ("least-ssr", f"Least squares’ {ssr}", fits.sums(room.data).least_ssr)],
    }


def _message(room: Room, student: Student) -> str:
    guess = student.guesses.get(room.round)
    missing = "Your teacher removed your guess." if room.removals(student) else ""
    if room.phase is Phase.GUESSING and not guess:
        return f"{missing} Drag the line until it fits the points, then lock it in.".strip()
    missing = missing or "You did not lock in, so your line does not count."
    if room.phase is not Phase.REVEALED:
        outcome = f"Locked in as {guess.nickname}." if guess else f"Guessing has closed. {missing}"
        return f"{outcome} Watch the projector."
    if not guess:
        return missing
    squared, absolute = (ranks[guess.seat] for ranks in room.ranks.values())
    return f"You rank {squared} of {len(room.guesses)} by squared error, and {absolute} by absolute error."
