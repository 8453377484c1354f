"""The steps that make one data set from another: rows left out, scales, and points moved by hand."""

from dataclasses import replace
from typing import Any

import numpy as np
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.arrays import Floats, Mask, as_pairs
from regression_core.fitting.transforms import TRANSFORMS
from regression_core.tables.dates import DAYS_PER_UNIT
from regression_core.tables.selection import left_out_note
from regression_ui.base import formats
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.points import ADDED, Points
from regression_ui.model.data.steps import MOST_EDITABLE, Move, Scale, Steps


def without(data: Dataset, rows: tuple[int, ...]) -> Dataset:
    picked = np.isin(data.points.row, rows) if rows else np.zeros(0, dtype=bool)
    if not picked.any():
        return data
    if picked.all():
        raise DataError("That would leave out every point.")
    return replace(
        data,
        points=data.points.take(np.flatnonzero(~picked)),
        hollow=data.points.take(np.flatnonzero(picked)),
        notes=(*data.notes, left_out_note("picked by hand", data.points.row[picked])),
        steps=changed(data.steps, left_out=rows),
    )


def transformed(data: Dataset, x_scale: Scale, y_scale: Scale) -> Dataset:
    """The data on new scales, without the rows that they cannot take. Raises if no point is left."""
    if not (x_scale or y_scale):
        return data
    x_axis, y_axis = data.x_axis.scaled(x_scale), data.y_axis.scaled(y_scale)
    points, lost = _scaled(data.points, x_scale, y_scale)
    reasons = [
        f"{x_axis.name} needs {TRANSFORMS[x_scale.kind].needs}",
        f"{y_axis.name} needs {TRANSFORMS[y_scale.kind].needs}",
        f"the uncertainty of {y_axis.name} is 0 or undefined",
        f"the uncertainty of {x_axis.name} is undefined",
    ]
    notes = [
        left_out_note(why, data.points.row[rows])
        for why, rows in zip(reasons, lost, strict=True)
        if rows.any()
    ]
    if not len(points):
        raise DataError(" ".join(["No line is defined on these scales.", *notes]))
    return replace(
        data,
        points=points,
        hollow=data.hollow and _scaled(data.hollow, x_scale, y_scale)[0],
        x_axis=x_axis,
        y_axis=y_axis,
        notes=(*data.notes, *notes),
        steps=changed(data.steps, x_scale=x_scale, y_scale=y_scale),
        about=data.about and replace(data.about, first_guess=None, recipe=None),
        unscaled=data,
        unedited=None,
    )


def moved(data: Dataset, moves: tuple[Move, ...]) -> Dataset:
    """A move of a row that is not among the points waits until the row is back."""
    indices = np.flatnonzero(np.isin(data.points.row, [move.row for move in moves])) if moves else ()
    places = {int(data.points.row[index]): index for index in indices}
    in_use = [move for move in moves if move.row in places or move.row == ADDED]
    if not in_use:
        return data
    added = np.array([_place(move, data) for move in in_use if move.row == ADDED]).reshape(-1, 2)
    points = data.points.with_added(*added.T)
    for move in in_use:
        if move.row != ADDED:
            points.x[places[move.row]], points.y[places[move.row]] = _place(move, data)
    lost = np.isnan(points.x) | np.isnan(points.y)
    notes = data.notes
    if lost.any():
        count = formats.count(int(lost.sum()), "moved point")
        notes = (*notes, f"{count} left out: these scales have no place for that.")
    return replace(
        data,
        points=points.take(np.flatnonzero(~lost)),
        total_rows=data.total_rows + len(added),
        notes=notes,
        steps=changed(data.steps, moves=moves),
        unedited=data,
    )


def edits(data: Dataset, steps: Steps, x: list[float], y: list[float], rows: list[int]) -> Steps:
    """The steps that turn `data` into the given points. A point that is gone becomes a row left out."""
    as_pairs(x, y)
    before = (data.unedited or data).points
    places = {
        int(row): (float(a), float(b)) for row, a, b in zip(before.row, before.x, before.y, strict=True)
    }
    if len(x) > MOST_EDITABLE or len(rows) != len(x) or not set(rows) <= {ADDED, *places}:
        raise DataError(f"Points can be edited in data sets of up to {MOST_EDITABLE} points.")
    gone = sorted(set(data.points.row.tolist()) - {ADDED, *rows})
    unseen = [
        move
        for move in steps.moves
        if (np.isnan(_place(move, data)).any() if move.row == ADDED else move.row not in rows)
    ]
    # A point that has not been moved again keeps the scales that it was put on, which may tell more.
    made = {(move.row, *_place(move, data)): move for move in steps.moves}
    moves = [
        made.get((row, a, b)) or _move(row, float(a), float(b), data)
        for row, a, b in zip(rows, x, y, strict=True)
        if places.get(row) != (a, b)
    ]
    return changed(steps, left_out=(*steps.left_out, *gone), moves=(*unseen, *moves))


def _scaled(points: Points, x_scale: Scale, y_scale: Scale) -> tuple[Points, list[Mask]]:
    """Also the rows lost to x, to y and to their uncertainties, each under its first reason."""
    sigma = None if points.uncertainty is None else y_scale.carry(points.y, points.uncertainty)
    x_sigma = None if points.x_uncertainty is None else x_scale.carry(points.x, points.x_uncertainty)
    new = replace(
        points, x=x_scale.apply(points.x), y=y_scale.apply(points.y), uncertainty=sigma, x_uncertainty=x_sigma
    )
    kept, lost = np.ones(len(points), dtype=bool), []
    for usable in (
        ~np.isnan(new.x),
        ~np.isnan(new.y),
        np.True_ if sigma is None else sigma > 0,
        np.True_ if x_sigma is None else x_sigma >= 0,
    ):
        lost.append(kept & ~usable)
        kept &= usable
    return new if kept.all() else new.take(np.flatnonzero(kept)), lost


def _move(row: int, x: float, y: float, data: Dataset) -> Move:
    plain = (data.unscaled or data).points
    x, x_scale = _signed(x, data.x_axis.scale, plain.x[plain.row == row])
    y, y_scale = _signed(y, data.y_axis.scale, plain.y[plain.row == row])
    return Move(row, x, y, x_scale, y_scale, *_counting(data))


def _signed(value: float, scale: Scale, was: Floats) -> tuple[float, Scale]:
    """A square has two roots, and a point that was below 0 stays there."""
    if scale.kind == "square" and value >= 0 and (was < 0).any():
        return -(value**0.5), changed(scale, kind="none")
    return value, scale


def _counting(data: Dataset) -> tuple[int, Any]:
    """A move's `since` and `per`. Both follow the dates that are kept, so a filter may change them."""
    time = (data.x_axis.original or data.x_axis).time
    return (int(time.origin.astype(np.int64)), time.unit) if time else (0, None)


def _place(move: Move, data: Dataset) -> tuple[float, float]:
    """The move's x and y on the data's scales, which need not be those that it was made on."""
    x, x_scale, (since, per) = move.x, move.x_scale, _counting(data)
    if per and move.per and (since, per) != (move.since, move.per):
        days = _rescaled(x, x_scale, Scale()) * DAYS_PER_UNIT[move.per] + move.since - since
        x, x_scale = days / DAYS_PER_UNIT[per], Scale()
    return _rescaled(x, x_scale, data.x_axis.scale), _rescaled(move.y, move.y_scale, data.y_axis.scale)


def _rescaled(value: float, old: Scale, new: Scale) -> float:
    values: Floats = np.array([value])
    return value if old == new else float(new.apply(old.undo(values))[0])
