"""The one written form of a scene. It holds what the user did and no results: see docs/formats.md."""

import dataclasses
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from regression_core import DataError
from regression_core.arrays import LARGEST
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.cells import quoted
from regression_core.tables.options import Options
from regression_ui.base import digests
from regression_ui.model.data.examples import DEFAULT, EXAMPLES
from regression_ui.model.data.steps import Number, Row, Steps
from regression_ui.model.view import ONCE_SHARED, View

FORMAT = 2
GENERATED = "generated"
MOST_TRIES = 200
MOST_AXES = 10
MOST_VERSIONS = 30
MOST_TABLES = 20
# A lab file's tables are never turned away for those that are open already, unless there would be this many.
MOST_TABLES_HELD = 80
MOST_NAME_CHARACTERS = 300
MOST_TITLE_CHARACTERS = 120
MOST_INSTRUCTION_CHARACTERS = 2_000
MOST_PASTED_CHARACTERS = 1_000_000
MOST_LESSONS = 30
MOST_STEPS = 30
MOST_CHOICES = 8
MOST_CHOICE_CHARACTERS = 200
MOST_ANSWER_CHARACTERS = 1_000
MOST_STUDENT_CHARACTERS = 60
MOST_HAND_INS = 1_000

Form = TypeVar("Form")
Key = Annotated[str, Meta(pattern="^[a-z0-9-]{1,40}$")]
Title = Annotated[str, Meta(max_length=MOST_TITLE_CHARACTERS)]
Instructions = Annotated[str, Meta(max_length=MOST_INSTRUCTION_CHARACTERS)]
Page = Literal["fit", "data", "surfaces", "r_squared", "solution", "residuals", "curves", "sampling", "class"]
Text = Annotated[str, Meta(max_length=MOST_ANSWER_CHARACTERS)]
Answer = float | Text | Line | None
Mark = Annotated[float, Meta(ge=0, le=1)]


class Example(Struct, frozen=True, tag="example"):
    key: str


class Generated(Struct, frozen=True, tag="generated"):
    recipe: Recipe


class Extract(Struct, frozen=True):
    """What a link's copy of a table cannot show by itself."""

    rows_not_sent: Row = 0
    corrected_rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()


class File(Struct, frozen=True, tag="file"):
    """A user's table, whose bytes are kept apart under their `digest`.

    `name` is the one that it came with, and `title` one that it has been given since. `typed` marks the form
    of `typed_table.py`. Where the table is an `extract` of another, that says how the two differ.
    """

    name: Annotated[str, Meta(max_length=MOST_NAME_CHARACTERS)]
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    size: Annotated[int, Meta(ge=0)]
    options: Options = field(default_factory=Options)
    typed: bool = False
    title: Annotated[str, Meta(max_length=MOST_NAME_CHARACTERS + 10)] = ""
    extract: Extract | None = None


Origin = Example | Generated | File


class Version(Struct, frozen=True):
    origin: Origin
    steps: Steps


class Tries(Struct, frozen=True):
    """The lines tried on one pair of axes, in order, and the best of all that the line passed through."""

    lines: Annotated[tuple[Line, ...], Meta(max_length=MOST_TRIES)] = ()
    best: Line | None = None

    def __post_init__(self) -> None:
        for line in (*self.lines, self.best):
            if line and not (abs(line.alpha) <= LARGEST and abs(line.beta) <= LARGEST):
                raise DataError(f"A line's α and β must lie within ±{LARGEST:g}.")


class History(Struct):
    """All that was done with one table.

    The last of the `versions` is in use. Undo moves it to the end of `undone`, and Redo moves it back.
    """

    versions: Annotated[list[Version], Meta(min_length=1, max_length=MOST_VERSIONS)]
    tries: dict[str, Tries] = field(default_factory=dict)
    undone: Annotated[list[Version], Meta(max_length=MOST_VERSIONS)] = field(default_factory=list)

    @property
    def origin(self) -> Origin:
        return self.versions[-1].origin

    @property
    def steps(self) -> Steps:
        return self.versions[-1].steps

    def push(self, version: Version) -> None:
        if version != self.versions[-1]:
            self.versions, self.undone = [*self.versions, version][-MOST_VERSIONS:], []

    def after_undo(self) -> "History":
        return History(self.versions[:-1], self.tries, [*self.undone, self.versions[-1]][-MOST_VERSIONS:])

    def after_redo(self) -> "History":
        return History([*self.versions, self.undone[-1]][-MOST_VERSIONS:], self.tries, self.undone[:-1])

    def remember(self, axes: str, tries: Tries) -> None:
        others = [(name, tried) for name, tried in self.tries.items() if name != axes]
        self.tries = dict([*others, (axes, tries)][-MOST_AXES:])

    def add_tries(self, axes: str, tries: Tries) -> None:
        """Puts these lines after those that were tried here."""
        earlier = [line for line in self.tries.get(axes, Tries()).lines if line not in tries.lines]
        self.remember(axes, Tries((*earlier, *tries.lines)[-MOST_TRIES:], tries.best))


class Question(Struct, frozen=True, omit_defaults=True):
    """A `number` is right within `tolerance`, and a line within `percent` of the least squared error.

    `answer` is the right one of the `choices`, or a model for a text.
    """

    kind: Literal["line", "number", "choice", "text"]
    number: Number | None = None
    tolerance: Annotated[float, Meta(ge=0, le=LARGEST)] = 0.0
    percent: Annotated[float, Meta(ge=0, le=LARGEST)] = 10.0
    choices: Annotated[tuple[Text, ...], Meta(max_length=MOST_CHOICES)] = ()
    answer: Text = ""


class LessonStep(Struct, frozen=True, omit_defaults=True):
    """A scene on one page. Hand-ins name its question by `id`."""

    id: Key
    page: Page
    table: Version
    view: View = field(default_factory=View)
    line: Line | None = None
    text: Instructions = ""
    question: Question | None = None

    def __post_init__(self) -> None:
        Tries(best=self.line)

    @property
    def asks_for_line(self) -> bool:
        return self.question is not None and self.question.kind == "line"


class Lesson(Struct, frozen=True, tag="lesson"):
    """Two tabs may each add steps up to the limit, and their lesson must still open."""

    title: Title = ""
    steps: Annotated[tuple[LessonStep, ...], Meta(max_length=2 * MOST_STEPS)] = ()
    is_practice: bool = False
    hides_sentences: bool = False


class HandIn(Struct, frozen=True):
    """What a student saved, with `answers` by step. `work` names their own copy. `saved` is in ms."""

    format: Literal[1]
    title: Title
    student: Annotated[str, Meta(max_length=MOST_STUDENT_CHARACTERS)]
    work: Key
    saved: float
    answers: Annotated[dict[Key, Answer], Meta(max_length=2 * MOST_STEPS)]

    def __post_init__(self) -> None:
        Tries(tuple(answer for answer in self.answers.values() if isinstance(answer, Line)))


class Marks(Struct, frozen=True, tag="marks"):
    """A lesson's hand-ins, and the marks `given` by hand. All others are worked out."""

    hand_ins: Annotated[dict[Key, HandIn], Meta(max_length=2 * MOST_HAND_INS)] = field(default_factory=dict)
    given: dict[str, Mark] = field(default_factory=dict)


class Place(Struct, frozen=True):
    """The step on show, counted from 0. `explored` is its history, apart from its table's own."""

    lesson: str
    step: Annotated[int, Meta(ge=0)]
    explored: History | None = None


class _Handout(Struct, frozen=True):
    """Format 1's choices for an activity."""

    title: Title = ""
    instructions: Instructions = ""
    without_answer: bool = False


class Drafts(Struct):
    """What was pasted and not yet submitted, or typed and gives no line yet.

    The first row of `typed` holds the names, and `key` is the one that its table will have. `unfinished`
    has, by a table's key, the steps with cells typed into it since it last gave a line.
    """

    pasted: Annotated[str, Meta(max_length=MOST_PASTED_CHARACTERS)] = ""
    typed: list[list[str]] = field(default_factory=list)
    key: Annotated[str, Meta(pattern="^(t-[0-9a-f]{16})?$")] = ""
    unfinished: dict[Key, Steps] = field(default_factory=dict)


class Saved(Struct):
    """`lesson` is the one of the `lessons` that is being worked on."""

    works: Annotated[dict[Key, History], Meta(max_length=100)]
    current: str
    view: View = field(default_factory=View)
    drafts: Drafts = field(default_factory=Drafts)
    format: int = FORMAT
    lessons: Annotated[dict[Key, Lesson | Marks], Meta(max_length=200)] = field(default_factory=dict)
    lesson: str | None = None
    place: Place | None = None


def checked(written: Any, form: type[Form]) -> Form:
    """JSON's plain values as the given form, with every limit applied."""
    try:
        return msgspec.convert(written, form)
    except (msgspec.ValidationError, RecursionError) as error:
        raise DataError(f"{str(error).rstrip('.')}.") from error


def read(written: Any) -> Saved:
    """A scene in any format that the lab has written. Raises `DataError` for anything else."""
    number = written.get("format") if isinstance(written, dict) else None
    if isinstance(number, int) and number > FORMAT:
        raise DataError(
            f"It comes from a newer Regression Lab (format {number}). Update this one to open it."
        )
    if number not in (1, FORMAT):
        raise DataError("It names no format that the lab has written.")
    saved = checked(written, Saved)
    if number == 1:
        saved = _from_format_1(saved)
        _add_activity(saved, checked(written.get("drafts", {}).get("handout", {}), _Handout))
    for lesson in saved.lessons.values():
        for step in lesson.steps if isinstance(lesson, Lesson) else ():
            _identity(step.table.origin)
    for key, one in saved.works.items():
        names = {_identity(version.origin) for version in one.versions}
        if len(names) > 1 or (not isinstance(one.origin, File) and names != {key}):
            raise DataError("It is damaged: the steps of two tables are mixed.")
    return saved


def _from_format_1(saved: Saved) -> Saved:
    """Format 2 adds fields, reads files by other rules, and gives some pages switches that they shared."""
    for history in saved.works.values():
        history.versions = list(map(_by_earlier_rules, history.versions))
    shared = {name: getattr(saved.view, source) for name, (_, source) in ONCE_SHARED.items()}
    return Saved(saved.works, saved.current, saved.view.changed(**shared), saved.drafts)


def _by_earlier_rules(version: Version) -> Version:
    file = version.origin
    if not isinstance(file, File) or file.typed:
        return version
    options = dataclasses.replace(file.options, earlier_rules=True)
    return Version(msgspec.structs.replace(file, options=options), version.steps)


def _add_activity(saved: Saved, handout: _Handout) -> None:
    """Format 1's activity becomes a lesson of one step, on the table that was on show."""
    if handout == _Handout():
        return
    history = saved.works.get(saved.current)
    table = history.versions[-1] if history else Version(Example(DEFAULT), EXAMPLES[DEFAULT].steps)
    name = digests.of_json([handout, table])
    step = LessonStep(name, "fit", table, text=handout.instructions)
    saved.lesson, title = f"l-{name}", handout.title.strip() or "Activity"
    saved.lessons[saved.lesson] = Lesson(title, (step,), not handout.without_answer)


def is_one_table(one: Origin, other: Origin) -> bool:
    """However each is read or named."""
    return _identity(one) == _identity(other)


def _identity(origin: Origin) -> tuple[str, int] | str:
    if isinstance(origin, Example) and origin.key not in EXAMPLES:
        raise DataError(
            f"There is no example called {quoted(origin.key)}. A newer Regression Lab may have it."
        )
    if isinstance(origin, File):
        return origin.digest, origin.size
    return origin.key if isinstance(origin, Example) else GENERATED
