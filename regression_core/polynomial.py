"""Solves polynomial least squares by QR, refined in compensated arithmetic."""

from fractions import Fraction

import numpy as np

from regression_core import compensated
from regression_core.arrays import Floats
from regression_core.basis import Basis
from regression_core.errors import DataError

MOST_ROWS_REFINED = 2_000
_REFINEMENTS = 2
_CHUNK_ROWS = 8_192
_WORST_CONDITION = 1e13


def solve(basis: Basis, x: Floats, y: Floats) -> tuple[list[Fraction], Floats, Floats]:
    """The weights of the basis columns, R⁻¹ of the design's QR, and the residuals."""
    r, projected_y = _triangularise(basis, x, y)
    if np.linalg.cond(r / np.linalg.norm(r, axis=0)) > _WORST_CONDITION:
        raise DataError("The x values are too bunched up to support this curve. Choose a lower degree.")
    r_inverse = np.asarray(np.linalg.inv(r), dtype=np.float64)
    weights = np.asarray(np.linalg.solve(r, projected_y), dtype=np.float64)
    if len(x) > MOST_ROWS_REFINED:
        return [Fraction(weight) for weight in weights], r_inverse, y - basis.evaluate(weights, x)

    columns = basis.exact_columns(x)
    refined = (weights, np.zeros_like(weights))
    for _ in range(_REFINEMENTS):
        residuals = _residuals(columns, refined, y)
        gradient = np.array([compensated.total(compensated.multiply(c, residuals)) for c in columns])
        refined = compensated.add(refined, (r_inverse @ (r_inverse.T @ gradient), np.zeros_like(weights)))
    exact = [Fraction(high) + Fraction(low) for high, low in zip(*refined, strict=True)]
    return exact, r_inverse, _residuals(columns, refined, y)[0]


def _triangularise(basis: Basis, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """R and Qᵀy, a chunk of rows at a time, so that the design is never whole in memory."""
    r = np.empty((0, basis.size + 1))
    for start in range(0, len(x), _CHUNK_ROWS):
        rows = slice(start, start + _CHUNK_ROWS)
        stacked = np.vstack([r, np.column_stack([basis.design(x[rows]), y[rows]])])
        r = np.asarray(np.linalg.qr(stacked, mode="r"))
    return r[: basis.size, :-1], r[: basis.size, -1]


def _residuals(columns: list[compensated.Pair], weights: compensated.Pair, y: Floats) -> compensated.Pair:
    left = (y, np.zeros_like(y))
    for column, high, low in zip(columns, *weights, strict=True):
        left = compensated.add(left, compensated.multiply(column, (np.asarray(-high), np.asarray(-low))))
    return left
