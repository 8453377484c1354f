"""Puts the board on a page, and takes what it reports back. `figures/payloads.py` has what it is told."""

from typing import Annotated, Any

import msgspec

from regression_core.fitting.lines import Line
from regression_ui.base import digests
from regression_ui.base.notation import Notation
from regression_ui.figures import curves as curve_board
from regression_ui.figures import payloads
from regression_ui.figures.payloads import Page
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import MOST_EDITABLE, MOST_LEFT_OUT, Row
from regression_ui.model.lessons import presenting
from regression_ui.model.results import curves
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.scene import schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_TRIES, Tries
from regression_ui.model.view import View
from regression_ui.widgets import component, controls

_Picks = Annotated[tuple[tuple[Row, bool], ...], msgspec.Meta(max_length=MOST_LEFT_OUT)]


class _Points(msgspec.Struct):
    x: list[float]
    y: list[float]
    rows: list[int]


class Report(msgspec.Struct):
    """The board's whole state, with the changes to the points that Python has not yet confirmed.

    `picks` are rows to leave out (True) or put back.
    """

    attempt: str
    tries: tuple[Line, ...]
    best: Line
    points: _Points | None = None
    graph: payloads.Graph | None = None
    picks: _Picks = ()


class CurveReport(msgspec.Struct):
    """The same for a formula, whose tries are parameters by name."""

    attempt: str
    tries: Annotated[tuple[dict[str, float], ...], msgspec.Meta(min_length=1)]
    picks: _Picks = ()


def show(scene: Scene, page: Page) -> None:
    """The stage is an element of its own, which Streamlit does not send again while it is unchanged."""
    stage = _written_stage(scene.data, page, scene.view, scene.notation)
    play = payloads.plain(payloads.play(page, scene.data, scene.view, _attempt(scene), scene.tries))
    component.mount("stage", "learner", stage)
    component.mount(
        "board", "learner", {"digest": stage["digest"], **play}, lambda report: receive(scene, report)
    )


def show_curve(scene: Scene) -> None:
    """The stage is that of Fit by hand, without its map."""
    stage = _written_stage(scene.data, "fit", View(truth=scene.view.truth), scene.notation)
    play = {"digest": stage["digest"], **curve_board.play(scene.data, scene.view, _attempt(scene))}
    component.mount("stage", "learner", stage)
    component.mount("board", "curve", play, lambda report: receive_curve(scene, report))


def receive_curve(scene: Scene, written: Any) -> None:
    """A report about other data or another formula is dropped."""
    report = schema.checked(written, CurveReport)
    if not curves.is_chosen(scene.view):
        return
    tree = curves.formula(scene.data, scene.view)
    last = report.tries[-1]
    if report.attempt == curve_board.attempt(_attempt(scene), tree) and {*last} == {
        *curves.parameter_names(tree)
    }:
        scene.switch(curve=curves.Curve.of(tree, last).values)
        for row, left_out in report.picks:
            scene.leave_out(row, left_out)


def level_switch(scene: Scene) -> None:
    choices = {"auto": "Automatic", "alpha": f"Intercept {scene.notation.alpha}", "height": "Prediction at x̄"}
    controls.segments("level", "Set the slope against", choices, show_label=True)


def names(data: Dataset, notation: Notation) -> Any:
    return msgspec.to_builtins(payloads.names(data, notation))


def receive(scene: Scene, written: Any) -> None:
    """A report about other data is dropped."""
    report = schema.checked(written, Report)
    if report.attempt == _attempt(scene):
        scene.set_tries(Tries(report.tries[-MOST_TRIES:], report.best))
        if report.graph:
            scene.switch(**report.graph.as_switches())
        if report.points and scene.data.n <= MOST_EDITABLE:
            scene.edit(report.points.x, report.points.y, report.points.rows)
        for row, left_out in report.picks:
            scene.leave_out(row, left_out)


def _attempt(scene: Scene) -> str:
    """The same after a reconnection, so that the board keeps its line. A step's is not the table's own."""
    return " ".join([scene.current, scene.axes, *presenting.address(scene).values()])


@cached_with_data
def _written_stage(data: Dataset, page: Page, view: View, notation: Notation) -> dict[str, object]:
    written = msgspec.json.encode(payloads.stage(page, data, view, notation), enc_hook=float)
    return {"digest": digests.of_bytes(written), "stage": msgspec.Raw(written)}
