"""What the board is told, on each of its pages. `browser/shared/types.js` has the same shapes.

A `Stage` is large and owes nothing to the learner's line. A `Play` is small, and changes with each drag.
The board reads the two as one object: see `merged`.
"""

from dataclasses import replace
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace as changed

from regression_core.fitting.lines import Line, Sums
from regression_core.fitting.scores import Scores
from regression_core.fitting.surfaces import Loss
from regression_ui.base import colours, escape
from regression_ui.base.colours import Look
from regression_ui.base.notation import Notation
from regression_ui.figures import bowls, scatter, surfaces
from regression_ui.figures.marks import Marks, group_looks
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.points import Points
from regression_ui.model.data.steps import MOST_EDITABLE
from regression_ui.model.results import extremes, fits, geometry, shown_fits
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import Plane, Range
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.results.surfaces import best_line, bowl, close_window, guessing_plane, window
from regression_ui.model.scene.schema import MOST_TRIES, Tries
from regression_ui.model.view import View
from regression_ui.text import board as words
from regression_ui.text import extremes as extreme_words
from regression_ui.text import solution, writing

Page = Literal["fit", "surfaces", "r-squared"]


class Drawn(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """The last `extremes` were chosen, not drawn at random. `groups` holds places in `Stage.groups`."""

    x: list[float]
    y: list[float]
    rows: list[int]
    n: int
    extremes: int
    groups: list[int] | None = None
    sigmas: list[float] | None = None
    x_sigmas: list[float] | None = None


class Increments(Struct, frozen=True):
    """What a dragged number is rounded to."""

    x: float
    y: float
    slope: float


class Frame(Struct, frozen=True):
    x: Range
    y: Range
    handles: Range
    steps: Increments


class Names(Struct, frozen=True, rename="camel"):
    data: str
    x: str
    y: str
    alpha: str
    beta: str
    slope_first: bool
    ssr: str
    ssr_meaning: str
    sae: str
    sae_meaning: str
    tss: str
    balances: tuple[str, str]
    level: str
    turning: str


class Surface(Struct, frozen=True, rename="camel"):
    """One loss. `key` is that of the fit at its lowest point. The last three fields are figures.

    `plane` is the window of the flat charts, `floor` that of the solid, and `rim` the error at its top.
    """

    loss: Loss
    name: str
    lowest: str
    best: Line
    key: str
    plane: Plane
    floor: Plane
    rim: float
    outline: list[tuple[float, float]]
    zero_height: float
    solid: str | None
    contours: str | None
    slices: list[str] | None


class Stage(Struct, frozen=True, rename="camel"):
    """Without `sums` and `surfaces`, it holds no answer. A point added by hand gets the `added_` bars."""

    points: Drawn
    hollow: Drawn
    groups: list[Look]
    marks: Marks
    added_sigma: float | None
    added_x_sigma: float | None
    answer_look: Look
    frame: Frame
    plane: Plane
    names: Names
    tolerance: float
    start: Line
    scatter: str
    truth: Look | None
    sums: Sums | None = None
    map: str | None = None
    surfaces: tuple[Surface, ...] = ()
    most_points: int = MOST_EDITABLE
    most_tries: int = MOST_TRIES


class Fit(Struct, frozen=True):
    """A straight one has a `line`, and a curve the corners of its `path`.

    One without `scores` is only for reference: it is drawn faint, and is in no table.
    """

    key: str
    look: Look
    parameters: dict[str, float]
    line: Line | None
    path: list[tuple[float, float]]
    scores: Scores | None


class Graph(Struct, frozen=True):
    """The axes that the learner chose, x's ends and then y's, and the lines that they pinned."""

    limits: tuple[float, ...] | None
    steepest: Line | None
    shallowest: Line | None

    @classmethod
    def of(cls, view: View) -> "Graph":
        return cls(
            view.limits or None, *(Line(*pin) if pin else None for pin in (view.steepest, view.shallowest))
        )

    def as_switches(self) -> dict[str, tuple[float, ...]]:
        pins = {"steepest": self.steepest, "shallowest": self.shallowest}
        return {"limits": self.limits or ()} | {
            name: (pin.alpha, pin.beta) if pin else () for name, pin in pins.items()
        }


class Play(Struct, frozen=True, rename="camel"):
    """`attempt` changes when the line belongs to other data. An answer is revealed by being in `fits`.

    `tried` is the last of the `tries`, scored on every point where the browser has only some.
    `pin_looks` lets lines be pinned, and `results` are sentences for the saved image.
    """

    attempt: str
    tries: tuple[Line, ...]
    best: Line | None = None
    page: Page = "fit"
    fits: tuple[Fit, ...] = ()
    tried: Fit | None = None
    locked: Line | None = None
    squares: bool = False
    gauges: bool = False
    editing: bool = False
    fixed_points: bool = False
    about: Literal["ols", "yours"] = "yours"
    graph: Graph | None = None
    zooming: bool = False
    pin_looks: dict[str, Look] | None = None
    results: tuple[str, ...] = ()


def merged(stage: Stage, play: Play) -> dict[str, Any]:
    return plain(stage) | plain(play)


def plain(part: Stage | Play) -> dict[str, Any]:
    # numpy's floats are not Python's own.
    builtins: dict[str, Any] = msgspec.to_builtins(part, enc_hook=float)
    return builtins


def is_editing(data: Dataset, view: View) -> bool:
    return view.edit and data.n <= MOST_EDITABLE


def is_revealed(data: Dataset, view: View) -> bool:
    """Whether Fit by hand shows least squares."""
    return (view.answer or is_editing(data, view)) and not fits.problem(data)


def losses(view: View) -> tuple[Loss, ...]:
    """Those on show on Error surfaces."""
    return ("squared", "absolute") if view.both else (view.loss,)


def guessing_stage(data: Dataset, notation: Notation, level: str = "auto", truth: bool = False) -> Stage:
    """All that the scatter plot and the sliders need."""
    frame, truth = geometry.frame(data), truth and data.recipe is not None
    pivot = frame.pivot(level)
    points, hollow = _drawn(data)
    before = (data.unedited or data).points
    sigma, x_sigma = (
        None if bars is None else float(np.median(bars))
        for bars in (before.uncertainty, before.x_uncertainty)
    )
    marks = Marks.for_count(len(points.x))
    if fits.is_weighted(data):
        # A large dot would hide a short bar.
        marks = changed(marks, radius=min(marks.radius, 4))
    return Stage(
        points,
        hollow,
        list(group_looks(data).values()),
        marks,
        sigma,
        x_sigma,
        shown_fits.answer_look(data),
        Frame(frame.x, frame.y, frame.handles, Increments(frame.x_step, frame.y_step, frame.slope_step)),
        guessing_plane(data, pivot),
        names(data, notation, pivot),
        frame.tolerance,
        geometry.start(data),
        _axes(data, truth),
        colours.TRUTH if truth else None,
    )


def stage(page: Page, data: Dataset, view: View, notation: Notation) -> Stage:
    common = changed(guessing_stage(data, notation, view.level, view.truth), sums=fits.sums(data))
    if page == "fit" and view.map:
        chosen: Loss = "squared" if fits.has_x_bars(data) else view.loss
        loss = chosen if view.contours and not fits.problem(data) else None
        return changed(common, map=_map(data, common.plane, loss, notation))
    if page == "surfaces":
        return changed(
            common, surfaces=_surfaces(data, common.plane.pivot, losses(view), view.surface, notation)
        )
    return common


def play(page: Page, data: Dataset, view: View, attempt: str, tries: Tries) -> Play:
    lines = tries.lines or (geometry.start(data),)
    shown = tuple(fit(data, one) for one in _on_show(page, data, view))
    best = tries.best if tries.lines else lines[0]
    common = Play(attempt, lines, best, page, shown, fit(data, shown_fits.yours(lines[-1])))
    if page == "r-squared":
        return changed(common, squares=True, about=view.about)
    if page == "surfaces":
        return changed(common, squares="squared" in losses(view))
    common = _as_lab_graph(common, data, view)
    if shown and _shows_edits(data, view) and (original := _original_fit(data)):
        before = ShownFit("original", replace(colours.MEAN, name="Original fit"), original)
        common = changed(common, fits=(*common.fits, changed(fit(data, before), scores=None)))
    return changed(
        common,
        squares=view.squares,
        gauges=view.gauges and not fits.has_x_bars(data),
        editing=is_editing(data, view),
    )


def _as_lab_graph(play: Play, data: Dataset, view: View) -> Play:
    """With the chosen axes, and what error bars add: the extreme lines, and the ± figures."""
    exact = (changed(fit(data, line), scores=None) for line in extremes.revealed(data, view))
    has_estimates = fits.is_weighted(data) and is_revealed(data, view)
    results = solution.measured(data) if has_estimates else "", extreme_words.result(data, view)
    return changed(
        play,
        fits=(*play.fits, *exact),
        graph=Graph.of(view),
        zooming=view.zoom,
        pin_looks=extremes.PIN_LOOKS if view.pins and extremes.apply_to(data) else None,
        results=tuple(filter(None, results)),
    )


def fit(data: Dataset, shown: ShownFit) -> Fit:
    x, y = scatter.path(shown, geometry.frame(data).x)
    path = [] if shown.line else list(zip(x.tolist(), y.tolist(), strict=True))
    line = shown.line and Line(shown.line.alpha, shown.line.beta)
    scores = shown_fits.scores(data, shown.model)
    return Fit(shown.key, shown.look, dict(shown.model.parameters), line, path, scores)


def _on_show(page: Page, data: Dataset, view: View) -> list[ShownFit]:
    if page == "r-squared":
        return [shown_fits.answer(data)]
    if page == "surfaces":
        return [shown_fits.best_by(data, loss) for loss in losses(view)]
    return [shown_fits.answer(data), *shown_fits.comparisons(data, view)] if is_revealed(data, view) else []


def names(data: Dataset, notation: Notation, pivot: float = 0) -> Names:
    is_weighted = fits.is_weighted(data)
    return Names(
        data.name,
        data.x_axis.term,
        data.y_axis.term,
        notation.alpha,
        notation.beta,
        notation.slope_first,
        writing.squared_name(data, notation),
        "sum of (residual ÷ error bar)²" if is_weighted else "sum of squared residuals",
        writing.absolute_name(data),
        "Sum of |residual ÷ error bar|" if is_weighted else "Sum of absolute residuals",
        "χ²₀" if is_weighted else "TSS",
        writing.balance_names(data),
        words.level_name(data, pivot, notation),
        words.turning(data, pivot),
    )


def _shows_edits(data: Dataset, view: View) -> bool:
    return bool(data.unedited or (data.hollow and is_editing(data, view)))


@cached_with_data
def _original_fit(data: Dataset) -> Line | None:
    """Least squares before any point was moved, added or deleted."""
    original = data.unedited or data
    if deleted := original.hollow:
        kept = original.points
        x, y, row = (
            np.append(kept.x, deleted.x),
            np.append(kept.y, deleted.y),
            np.append(kept.row, deleted.row),
        )
        bars: dict[str, Any] = {
            name: np.append(getattr(kept, name), getattr(deleted, name))
            for name in ("uncertainty", "x_uncertainty")
            if getattr(kept, name) is not None
        }
        original = replace(original, points=Points(x, y, row, **bars), hollow=None)
    return None if fits.problem(original) else fits.ols(original).line


@cached_with_data
def _drawn(data: Dataset) -> tuple[Drawn, Drawn]:
    """The points in use, and the hollow ones."""
    places = {name: place for place, name in enumerate(group_looks(data))}

    def listed(points: Points, n: int, extremes: int) -> Drawn:
        return Drawn(
            points.x.tolist(),
            points.y.tolist(),
            points.row.tolist() if n <= MOST_EDITABLE else [],
            n,
            extremes,
            None if points.group is None else [places[name] for name in points.group],
            None if points.uncertainty is None else points.uncertainty.tolist(),
            None if points.x_uncertainty is None else points.x_uncertainty.tolist(),
        )

    subset, hollow = fits.drawn(data), data.hollow or data.points.take(fits.drawn(data).rows[:0])
    return listed(data.points.take(subset.rows), data.n, subset.extremes), listed(hollow, len(hollow), 0)


@cached_with_data
def _axes(data: Dataset, truth: bool) -> str:
    """The scatter plot with its points' tips, and without the points, which the browser paints."""
    # The x axis's title where a zoom leaves too few dates on it.
    counted = data.x_axis.time and escape.plotly(data.x_axis.time.description)
    meta = scatter.plain(data).layout["meta"] | {"counted": counted}
    return scatter.plain(data, False, truth).copy(meta=meta, showlegend=False).json


@cached_with_data
def _map(data: Dataset, plane: Plane, loss: Loss | None, notation: Notation) -> str:
    return surfaces.error_map(data, plane, loss, notation).json


@cached_with_data
def _surfaces(
    data: Dataset, pivot: float, shown: tuple[Loss, ...], view: str, notation: Notation
) -> tuple[Surface, ...]:
    floor = window([bowl(data, loss) for loss in shown], pivot)
    plane = close_window(data, floor)
    return tuple(
        Surface(
            loss,
            words.loss_name(data, loss, notation),
            words.lowest(data, loss, notation),
            best_line(data, loss),
            shown_fits.best_by(data, loss).key,
            plane,
            floor,
            bowl(data, loss).rim,
            bowls.outline(data, floor, loss),
            bowls.ZERO_HEIGHT,
            bowls.solid(data, floor, loss).json if view == "solid" else None,
            # A browser without WebGL shows these in place of the solid.
            bowls.from_above(data, plane, loss, notation).json if view != "slices" else None,
            [figure.json for figure in bowls.slice_axes(data, plane, loss, notation)]
            if view == "slices"
            else None,
        )
        for loss in shown
    )
