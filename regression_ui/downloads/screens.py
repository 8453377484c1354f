"""A step's page, recorded at each setting of the switches that stay live. The browser chooses among them."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from latex2mathml.converter import convert as to_mathml

from regression_core import DataError
from regression_ui.base import escape
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.lessons import presenting, tables
from regression_ui.model.results import analyses
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Lesson, LessonStep
from regression_ui.model.view import View
from regression_ui.text import markup

_BOARD = {"fit": "Fit by hand", "surfaces": "Error surfaces", "r_squared": "R²"}
_DEALT = (0, 1, 2, 3, 4, 5, 10, 100, 1000)
_GIVES_LINE_AWAY = ("answer", "edit", "contours", "gauges", "truth", "extremes")
_SENTENCES = re.compile(
    r'<p class="lab-(?:say|aside|notice)\b.*?</p>|<ul class="lab-list">.*?</ul>', re.DOTALL
)
_NEEDS_SERVER = ("download", "copy")
# These turn off a view's controls that only Python could answer.
_WITHOUT_SERVER = {
    "picksOf": None,
    "fixedPoints": True,
    "canLeaveOut": False,
    "population": None,
    "coverage": None,
}


@dataclass(frozen=True)
class Part:
    """Something that a page drew. `content` is its HTML, LaTeX, payload, label, width or key."""

    kind: Literal["html", "formula", "view", "fold", "open fold", "column", "group"]
    content: str
    inside: Sequence["Part"] = ()


Record = Callable[[Scene, str], list[Part]]


@dataclass(frozen=True)
class Switch:
    """`name` is the view's. Those with `labels` are set side by side, and numbers are stepped through."""

    name: str
    label: str
    values: Sequence[object] = (False, True)
    labels: Sequence[str] = ()


@dataclass
class Recorder:
    """`payloads` holds each view's once, however many screens share it, with its place in the file's list."""

    record: Record
    lesson: Lesson
    display: View
    payloads: dict[bytes, int] = field(default_factory=dict)

    def pages(self, step: LessonStep, data: Dataset) -> list[dict[str, Any]]:
        """Data and Class need a server and would show the whole table, so their steps become Fit by hand."""
        page = "fit" if step.page in ("data", "class") else step.page
        view = presenting.displayed_as(step.view if page == step.page else View(), self.display)
        view = view.changed(large=False)
        if step.asks_for_line and not self.lesson.is_practice:
            view = view.changed(**dict.fromkeys(_GIVES_LINE_AWAY, False), steepest=(), shallowest=())
        pages = [self._page(page, step, data, view)]
        # A practice lesson of one step has no Next, so it offers all of the board that suits its data.
        if self.lesson.is_practice and len(self.lesson.steps) == 1 and page in _BOARD:
            for other in [name for name in _BOARD if name != page]:
                with contextlib.suppress(DataError):
                    pages.append(self._page(other, step, data, view))
        return pages

    def _page(self, page: str, step: LessonStep, data: Dataset, view: View) -> dict[str, Any]:
        """Raises `DataError` where the page does."""
        switches = list(_live(page, data, view, self.lesson.is_practice))
        screens = []
        for values in itertools.product(*(switch.values for switch in switches)):
            scene = tables.students_scene(data, step)
            scene.view = view.changed(
                **{one.name: value for one, value in zip(switches, values, strict=True)}
            )
            screens.append(self._html(self.record(scene, page)))
        first = [_nearest(switch, getattr(view, switch.name)) for switch in switches]
        return {"title": _BOARD.get(page, ""), "switches": switches, "first": first, "screens": screens}

    def _html(self, parts: Sequence[Part]) -> str:
        return "".join(map(self._part, parts))

    def _part(self, part: Part) -> str:
        if part.kind == "html":
            shown = markup.without_advice(part.content)
            shown = _SENTENCES.sub("", shown) if self.lesson.hides_sentences else shown
            return shown and f'<div class="stHtml">{shown}</div>'
        if part.kind == "formula":
            # MathML would set a space after a thousands mark.
            formula = to_mathml(part.content.replace("{,}", r"\text{,}"), display="block")
            return f'<div class="lab-maths" role="group" tabindex="0">{formula}</div>'
        if part.kind == "view":
            return self._view(msgspec.json.decode(part.content))
        if not (inside := self._html(part.inside)):
            return ""
        if part.kind == "column":
            return f'<div class="lab-column" style="flex-grow: {part.content}">{inside}</div>'
        if part.kind == "group":
            return f'<div class="lab-group st-key-{escape.html(part.content)}">{inside}</div>'
        label = escape.html(re.sub(r"\\(.)", r"\1", part.content))
        opening = "<details open>" if part.kind == "open fold" else "<details>"
        return f"{opening}<summary>{label}</summary>{inside}</details>"

    def _view(self, payload: dict[str, Any]) -> str:
        if payload["view"] in _NEEDS_SERVER:
            return ""
        if payload["view"] == "stage" and not self.lesson.is_practice:
            # They give the least-squares line. The browser scores the student's own from the points.
            payload["stage"]["sums"] = None
        payload |= {name: value for name, value in _WITHOUT_SERVER.items() if name in payload}
        if self.lesson.hides_sentences:
            _shorten_descriptions(payload)
        place = self.payloads.setdefault(msgspec.json.encode(payload), len(self.payloads))
        return f'<div class="st-key-{escape.html(payload["key"])}" data-payload="{place}"></div>'


def _live(page: str, data: Dataset, view: View, is_practice: bool) -> Iterator[Switch]:
    """Outside practice, no switch reveals least squares where the teacher had left it hidden."""
    if page == "fit":
        if is_practice and not view.edit:
            yield Switch("answer", "Show least squares")
        yield Switch("squares", "Squares")
    elif page == "surfaces" and view.surface != "descent":
        yield Switch("surface", "View", ("solid", "contours", "slices"), ("3D", "Contours", "Slices"))
        if not view.both:
            yield Switch("loss", "Error", ("squared", "absolute"), ("Squared", "Absolute"))
    elif page == "r_squared":
        yield Switch("about", "Squares about", ("yours", "ols"), ("Your line", "Least squares"))
    elif page == "curves" and view.model != "polynomial":
        if is_practice:
            yield Switch("curve_answer", "Show least squares")
        yield Switch("squares", "Squares")
    elif page == "curves":
        yield Switch("degree", "Degree", list(range(1, analyses.most_degree(data, not view.origin) + 1)))
    elif page == "sampling":
        yield Switch("draws", "Samples drawn", sorted({*_DEALT, view.draws}))


def _nearest(switch: Switch, value: object) -> int:
    """The data may cap a degree below the one that was saved."""
    return switch.values.index(value) if value in switch.values else len(switch.values) - 1


def _shorten_descriptions(payload: dict[str, Any]) -> None:
    """A chart's text alternative names it in its first sentence, and then reads it."""
    for name, value in payload.items():
        if name == "description":
            payload[name] = re.split(r"(?<=\.) ", value, maxsplit=1)[0]
        elif isinstance(value, dict):
            _shorten_descriptions(value)
