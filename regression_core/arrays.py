"""Turns array-likes into checked float64 arrays."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression_core.errors import DataError

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)
# Within these bounds the fourth powers behind the standard errors stay inside float64.
LARGEST = 1e60
SMALLEST = 1e-60


def as_floats(values: ArrayLike, name: str) -> Floats:
    """One column of finite numbers."""
    not_numbers = f"{name} must be one column of real numbers."
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM" or given.ndim != 1:
            raise TypeError
        array = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError(not_numbers) from error
    if np.ma.is_masked(values):
        raise DataError(f"{name} has masked values. Leave those rows out first.")
    size = max(-array.min(), array.max()) if len(array) else 0.0
    if not np.isfinite(size):
        first = int(np.flatnonzero(~np.isfinite(array))[0])
        kind = "missing" if np.isnan(array[first]) else "infinite"
        raise DataError(f"Value {first + 1} of {name} is {kind}. Leave that row out first.")
    if size > LARGEST or 0 < size < SMALLEST:
        raise DataError(
            f"{name} has values of size {size:.3g}. "
            f"Change its unit so that they lie between {SMALLEST:g} and {LARGEST:g}."
        )
    return array


def as_new_x(values: ArrayLike) -> Floats:
    """Places to predict at, in any shape."""
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError("The x values to predict at must be numbers.") from error


def as_per_row(values: ArrayLike, name: str, n: int) -> Floats:
    """A number for each of n rows, from one number or one per row."""
    is_one_number = np.isscalar(values) or getattr(values, "ndim", 1) == 0
    column = as_floats(np.full(n, values) if is_one_number else values, name)
    if len(column) != n:
        raise DataError(f"There are {len(column):,} {name} for {n:,} rows. Give one, or one per row.")
    return column


def as_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Two columns of equal length, with at least one row."""
    xs, ys = as_floats(x, "x"), as_floats(y, "y")
    if len(xs) != len(ys):
        raise DataError(f"x has {len(xs):,} values and y has {len(ys):,}. They must come in pairs.")
    if len(xs) == 0:
        raise DataError("There are no rows to fit a line to.")
    return xs, ys


def require_line(x: Floats) -> None:
    """Refuses x values that do not determine a straight line."""
    if len(x) < 2:
        raise DataError("No line is defined: it takes at least two points.")
    if x.min() == x.max():
        raise DataError("No line is defined: every point has the same x, so there is no slope to find.")


def require_count(value: int, name: str, least: int, most: int) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise DataError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")


def require_level(level: float) -> None:
    if not isinstance(level, Real) or not 0 < level < 1:
        raise DataError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
