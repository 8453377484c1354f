"""The still layers of Error surfaces: a bowl in 3D, from above, and the axes of its slices.

The browser paints the ball, the markers and the slices, and aims the camera: see `browser/board/`.
"""

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices
from regression_core.fitting.surfaces import Loss, absolute_errors, residuals_of_lines
from regression_ui.base import colours
from regression_ui.base.notation import Notation
from regression_ui.figures import base, surfaces
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results.geometry import Plane, width
from regression_ui.model.results.surfaces import Bowl, bowl
from regression_ui.text import board as words
from regression_ui.text import writing

# The solid stands in a unit cube, because WebGL's seven digits cannot hold every scale. Below zero error
# there is room to see the floor.
ZERO_HEIGHT = 0.12
_DRAWN_RINGS = slice(3, None, 3)
_LIGHT = np.array([0.6, -0.65, 0.45])
_SHADES = {
    "squared": ["#0f4c96", "#3d94e6", "#c9e5ff"],
    "absolute": ["#00573f", "#12ab7f", "#c6f3e0"],
}


def solid(data: Dataset, plane: Plane, loss: Loss) -> Figure:
    shape, look = bowl(data, loss), surfaces.LOOKS[loss]
    rings = _in_cube(shape, plane, shape.levels(plane.pivot), shape.slopes, shape.errors[:, None])
    corners, triangles = _facets(data, plane, shape) if _is_creased(data, loss) else _smooth(rings)
    # Seen from above, a higher triangle is always the nearer, so this order blends them rightly.
    triangles = triangles[np.argsort(corners[triangles, 2].mean(axis=1))]
    hidden, axis = {"visible": False}, {"visible": False, "range": [-0.02, 1.02]}
    scene = {"xaxis": axis, "yaxis": axis, "zaxis": axis, "dragmode": False, "hovermode": False}
    figure = base.blank(hidden, hidden, scene=scene, showlegend=False, margin=dict.fromkeys("lrtb", 0))
    figure.add(
        "mesh3d",
        **dict(zip("xyz", corners.T.astype(np.float32), strict=True)),
        **dict(zip("ijk", triangles.T.astype(np.uint16), strict=True)),
        intensity=_brightness(corners[triangles], rings[-1, :-1]),
        intensitymode="cell",
        colorscale=list(zip((0, 0.5, 1), _SHADES[loss], strict=True)),
        showscale=False,
        opacity=0.72,
        lighting={"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0},
    )
    floor = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]])
    _add_paths(figure, [floor], colours.MEAN.colour, 2)
    _add_paths(figure, list(rings[_DRAWN_RINGS] * [1, 1, 0]), look.colour, 2)
    _add_paths(figure, [rings[-1]], look.colour, 6)
    if _is_creased(data, loss):
        creases = [_in_cube(shape, plane, *crease) for crease in _creases(data, plane, shape)]
        _add_paths(figure, creases, _SHADES[loss][0], 5)
    else:
        _add_paths(figure, list(rings[_DRAWN_RINGS]), _SHADES[loss][0], 3)
    return figure


def outline(data: Dataset, plane: Plane, loss: Loss) -> list[tuple[float, float]]:
    """Some corners of the rim, in the cube, so that the camera can keep it in view."""
    shape = bowl(data, loss)
    rim = _in_cube(shape, plane, shape.levels(plane.pivot)[-1], shape.slopes[-1], shape.errors[-1:])
    return [(across, along) for across, along, _ in rim[::3].round(3).tolist()]


def from_above(data: Dataset, plane: Plane, loss: Loss, notation: Notation) -> Figure:
    shape, look = bowl(data, loss), surfaces.LOOKS[loss]
    figure = surfaces.error_map(data, plane, None, notation)
    for levels, slopes in zip(
        shape.levels(plane.pivot)[_DRAWN_RINGS], shape.slopes[_DRAWN_RINGS], strict=True
    ):
        line = {"color": look.colour, "width": 1.5, "simplify": False}
        figure.add(
            "scatter", x=levels, y=slopes, mode="lines", line=line, fill="toself", fillcolor=look.faded(0.09)
        )
    if _is_creased(data, loss):
        ends = np.array(
            [(levels[[0, -1]], slopes[[0, -1]]) for levels, slopes, _ in _creases(data, plane, shape)]
        )
        base.add_segments(figure, list(ends[:, 0].T), list(ends[:, 1].T), colours.DATA.faded(0.55), 1)
    return figure.copy(showlegend=False, hovermode=False)


def slice_axes(data: Dataset, plane: Plane, loss: Loss, notation: Notation) -> list[Figure]:
    """One for a change of level, and one for a change of slope."""
    rim = bowl(data, loss).rim
    compact = {"exponentformat": "B", "minexponent": 3} if 1e4 <= rim < 1e15 else {}
    name = writing.squared_name(data, notation) if loss == "squared" else writing.absolute_name(data)
    errors = base.axis(name, (0, rim), **compact)
    titles = surfaces.plane_titles(data, plane, notation)
    return [
        base.blank(base.axis(title, ends), errors)
        for title, ends in zip(titles, (plane.levels, plane.slopes), strict=True)
    ]


def _is_creased(data: Dataset, loss: Loss) -> bool:
    return loss == "absolute" and data.n <= words.MOST_CREASES


def _in_cube(shape: Bowl, plane: Plane, levels: Floats, slopes: Floats, errors: Floats) -> Floats:
    across = (levels - plane.levels[0]) / width(plane.levels)
    along = (slopes - plane.slopes[0]) / width(plane.slopes)
    up = ZERO_HEIGHT + (1 - ZERO_HEIGHT) * np.minimum(errors / shape.rim, 1)
    return np.stack(np.broadcast_arrays(across, along, up), axis=-1)


def _smooth(rings: Floats) -> tuple[Floats, Indices]:
    """Two triangles between each pair of rings and of spokes."""
    places = np.arange(rings[..., 0].size).reshape(rings.shape[:2])
    inner, outer = places[:-1], places[1:]
    halves = [(inner[:, :-1], outer[:, :-1], outer[:, 1:]), (inner[1:, :-1], outer[1:, 1:], inner[1:, 1:])]
    return rings.reshape(-1, 3), np.concatenate([np.stack(half, axis=-1).reshape(-1, 3) for half in halves])


def _facets(data: Dataset, plane: Plane, shape: Bowl) -> tuple[Floats, Indices]:
    """Absolute error is flat between its creases, so cutting the rim along each gives it exactly."""
    polygons = [_rim(plane, shape)]
    for point in range(data.n):
        polygons = [part for one in polygons for part in _split(one, _residuals(data, plane, one)[:, point])]
    # Bands of height let the triangles be put in order.
    for level in shape.errors[2:-1:2]:
        polygons = [part for one in polygons for part in _split(one, _errors(data, plane, one) - level)]
    firsts = np.cumsum([0, *map(len, polygons)])
    fans = [
        (first, first + step, first + step + 1)
        for first, polygon in zip(firsts, polygons, strict=False)
        for step in range(1, len(polygon) - 1)
    ]
    lines = np.concatenate(polygons)
    return _in_cube(shape, plane, lines[:, 0], lines[:, 1], _errors(data, plane, lines)), np.array(fans)


def _creases(data: Dataset, plane: Plane, shape: Bowl) -> list[tuple[Floats, Floats, Floats]]:
    """For each point, the levels, slopes and errors of the lines that pass through it, from rim to rim."""
    rim, creases = _rim(plane, shape), []
    for residuals in _residuals(data, plane, rim).T:
        crossed, crossings = _crossings(rim, residuals)
        if crossed.sum() > 1:
            lines = np.linspace(crossings[crossed][0], crossings[crossed][-1], 80)
            creases.append((lines[:, 0], lines[:, 1], _errors(data, plane, lines)))
    return creases


def _rim(plane: Plane, shape: Bowl) -> Floats:
    return np.column_stack([shape.levels(plane.pivot)[-1, :-1], shape.slopes[-1, :-1]])


def _residuals(data: Dataset, plane: Plane, lines: Floats) -> Floats:
    """A row for each (level, slope), and a column for each point."""
    return residuals_of_lines(data.x - plane.pivot, data.y, lines)


def _errors(data: Dataset, plane: Plane, lines: Floats) -> Floats:
    return absolute_errors(data.x - plane.pivot, data.y, data.points.uncertainty, lines)


def _crossings(polygon: Floats, sides: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Whether `sides` changes sign on the edge after each corner, and where."""
    following = np.roll(sides, -1)
    crossed = (sides > 0) != (following > 0)
    shares = np.divide(sides, sides - following, out=np.zeros_like(sides), where=crossed)
    return crossed, polygon + shares[:, None] * (np.roll(polygon, -1, axis=0) - polygon)


def _split(polygon: Floats, sides: Floats) -> list[Floats]:
    """A convex polygon, cut in two where `sides` changes sign."""
    if sides.min() >= 0 or sides.max() <= 0:
        return [polygon]
    crossed, crossings = _crossings(polygon, sides)
    corners = np.stack([polygon, crossings], axis=1)
    return [corners[np.column_stack([kept, crossed])] for kept in (sides > 0, sides <= 0)]


def _brightness(triangles: Floats, rim: Floats) -> NDArray[np.uint8]:
    """Fixed to the surface, so that it reads alike on a light page and a dark one.

    It is lit as if its rim were round, or the long walls of a valley would each be of one shade.
    """
    _, lengths, directions = np.linalg.svd(rim[:, :2] - rim[:, :2].mean(axis=0), full_matrices=False)
    rounding = np.eye(3)
    rounding[:2, :2] = directions.T / lengths.clip(1e-9) @ directions * np.sqrt(len(rim) / 8)
    triangles = triangles @ rounding
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)
    return np.asarray(127 * (1 + normals @ _LIGHT / np.linalg.norm(_LIGHT))).astype(np.uint8)


def _add_paths(figure: Figure, paths: list[Floats], colour: str, thickness: float) -> None:
    gap = np.full((1, 3), np.nan)
    x, y, z = np.concatenate([part for path in paths for part in (path, gap)]).T.astype(np.float32)
    figure.add("scatter3d", x=x, y=y, z=z, mode="lines", line={"color": colour, "width": thickness})
