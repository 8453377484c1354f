"""A formula on the board, its error map, and its still picture. See `browser/curve/model.js`."""

import hashlib
from typing import Any

import numpy as np
from msgspec import Struct

from regression_core.fitting.curves.fit import CurveFit
from regression_core.fitting.curves.surface import curve_surface
from regression_core.formulas.tree import Tree
from regression_core.formulas.writing import as_json, as_text
from regression_ui.base.colours import Look
from regression_ui.figures import base, payloads, scatter, surfaces
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import curves, fits, shown_fits
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.curves import Dial
from regression_ui.model.results.geometry import Plane, Range
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.view import View
from regression_ui.text import curves as words


class Formula(Struct, frozen=True, rename="camel"):
    """`span` is the data's x, and `pair` holds the places of the dials that are on the map."""

    tree: object
    equation: str
    dials: tuple[Dial, ...]
    span: Range
    look: Look
    pair: tuple[int, int]
    map_note: str


def attempt(axes: str, tree: Tree) -> str:
    """Parameters belong to one formula on one pair of axes."""
    return f"{axes} {hashlib.sha256(as_text(tree).encode()).hexdigest()[:12]}"


def play(data: Dataset, view: View, axes: str) -> dict[str, Any]:
    """A `payloads.Play` whose tries are parameters. Its `start` and `map` take the place of the stage's."""
    tree, yours = curves.formula(data, view), curves.shown_yours(data, view)
    fit, dials, pair = curves.least_squares(data, view), curves.dials(data, tree), curves.mapped(data, view)
    shown = fit if view.curve_answer and isinstance(fit, CurveFit) else None
    answers = curves.answers(data, view, shown) if shown else []
    common = payloads.Play(
        attempt(axes, tree),
        (),
        fits=tuple(_fit(data, answer) for answer in answers),
        tried=_fit(data, yours),
        squares=view.squares,
        results=(words.conclusion(data, view, shown),) if shown else (),
    )
    error_map, note = None, ""
    if view.curve_map and len(dials) > 1:
        across, up = (dials[place] for place in pair)
        held = {
            name: value
            for name, value in yours.model.parameters.items()
            if name not in (across.name, up.name)
        }
        error_map, note = _error_map(data, tree, across, up, tuple(held.items())), words.map_note(data, held)
    return payloads.plain(common) | {
        "page": "curve",
        "tries": [yours.model.parameters],
        "start": curves.start(data, tree).parameters,
        "map": error_map,
        "curve": Formula(
            as_json(tree), words.equation(data, tree), dials, fits.x_range(data), yours.look, pair, note
        ),
    }


def with_fits(data: Dataset, shown: list[ShownFit]) -> Figure:
    """Only across the data, beside which a formula may have a pole."""
    figure = scatter.add_data(scatter.empty(data), data)
    for fit in shown:
        base.add_curve(figure, *scatter.path(fit, fits.x_range(data)), fit.look)
    return figure


def _fit(data: Dataset, shown: ShownFit) -> payloads.Fit:
    """With no path, since the browser has the formula."""
    scores = shown_fits.scores(data, shown.model)
    return payloads.Fit(shown.key, shown.look, dict(shown.model.parameters), None, [], scores)


@cached_with_data
def _error_map(data: Dataset, tree: Tree, across: Dial, up: Dial, held: tuple[tuple[str, float], ...]) -> str:
    plane = Plane(0, across.ends, up.ends)
    columns, rows = plane.grid(words.MAP_SIDE)
    errors = curve_surface(
        data.x, data.y, tree, dict(held), (across.name, columns), (up.name, rows), data.points.uncertainty
    )
    figure = base.blank(base.axis(across.name, across.ends), base.axis(up.name, up.ends))
    # By rank, since an exponential's error may span a hundred powers of ten, and a false minimum be shallow.
    errors = np.nan_to_num(errors, nan=np.inf)
    ranks = np.searchsorted(np.sort(errors, axis=None), errors).astype(np.float64)
    surfaces.add_contours(figure, plane, ranks, "squared")
    return figure.json
