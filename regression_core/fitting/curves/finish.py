"""Takes the search's result to the exact minimum on every row, and refuses one that is no answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from regression_core.arrays import EPSILON, Floats
from regression_core.errors import DataError
from regression_core.fitting.curves.projection import Rows
from regression_core.fitting.curves.roles import Roles
from regression_core.fitting.polynomial import row_chunks
from regression_core.formulas.derivatives import differentiate

Failure = Literal["undefined", "not converged", "indistinct"]

_MOST_PASSES = 40
# Distances from the minimum, in standard errors: the one to aim for, and the most that is still an answer.
_AIM = 1e-8
_CONVERGED = 1e-3
_SINGULAR = 1e-12
_NEARLY_SINGULAR = 1e-6
_INSEPARABLE = 0.999
# A search that fails with a value beyond this, or below its reciprocal, has run out of float64.
_FARTHEST = 1e250


class CurveError(DataError):
    """A fit that gave no answer. `failure` says why, and `parameters` names those at fault, if any are."""

    def __init__(self, message: str, failure: Failure, parameters: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.failure = failure
        self.parameters = parameters


@dataclass(frozen=True, eq=False)
class Tangent:
    """The formula made linear about `values`. `triangle` is R of the Jacobian with columns over `lengths`."""

    values: Floats
    cost: float
    triangle: Floats
    lengths: Floats
    pull: Floats

    @classmethod
    def at(cls, roles: Roles, rows: Rows, values: Floats) -> "Tangent":
        size = len(values)
        named = dict(zip(roles.names, values, strict=True))
        triangles = [np.zeros((size + 1, size + 1))]
        for chunk in row_chunks(len(rows)):
            part = rows[chunk]
            fitted, slopes = differentiate(roles.tree, {**named, "x": part.x}, roles.names)
            block = np.empty((size + 1, len(part)))
            for row, column in zip(
                block, [*map(slopes.__getitem__, roles.names), part.y - fitted], strict=True
            ):
                np.multiply(column, part.trust, out=row)
            triangles.append(np.triu(scipy.linalg.lapack.dgeqrf(block.T, overwrite_a=True)[0][: size + 1]))
        whole = np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))
        lengths = np.hypot.reduce(whole[:, :size], axis=0)
        cost = float(whole[:, size] @ whole[:, size]) if np.isfinite(whole).all() else math.inf
        return cls(
            values, cost, whole[:size, :size] / np.maximum(lengths, 1e-300), lengths, whole[:size, size]
        )

    @property
    def distance(self) -> float:
        """How much of the residuals the parameters could still remove. It is 0 at a minimum."""
        return float(np.linalg.norm(self.pull))

    @property
    def rounding(self) -> float:
        """The size of residuals that the last digits of y and of the parameters account for."""
        return 16 * EPSILON * (1 + float(np.abs(self.values) @ self.lengths))

    def step(self) -> Floats:
        scaled = np.linalg.lstsq(self.triangle, self.pull, rcond=_SINGULAR)[0]
        return np.asarray(scaled / np.maximum(self.lengths, 1e-300))

    def covariance_root(self) -> Floats:
        return np.asarray(np.linalg.inv(self.triangle) / self.lengths[:, None])


def settle(roles: Roles, rows: Rows, values: Floats, tick: Callable[[float], None]) -> Tangent:
    """Gauss–Newton steps. They gain digits after the SSR has stopped changing, where solvers stop."""
    here, share = Tangent.at(roles, rows, values), 1.0
    # More rows make the standard errors smaller, and each pass dearer.
    aim = min(_CONVERGED, _AIM * max(1, len(rows) / 10)) / math.sqrt(len(rows))
    for _ in range(_MOST_PASSES):
        if math.isinf(here.cost) or here.distance <= aim * math.sqrt(here.cost) or share < 0.01:
            break
        tick(0.95)
        there = Tangent.at(roles, rows, here.values + share * here.step())
        gain = math.sqrt(here.cost) - math.sqrt(there.cost)
        if gain > here.rounding or (gain > -here.rounding and there.distance < here.distance):
            here, share = there, min(1.0, 2 * share)
        elif here.distance <= here.rounding:
            break
        else:
            share /= 3
    return here


def require_answer(roles: Roles, end: Tangent, noise: float, scales: Floats) -> None:
    """Raises `CurveError` unless `end` is a minimum that fixes every parameter. `noise` is the rows' SD."""
    names = np.array(roles.names)
    is_searched = np.isin(names, roles.searched)
    effects = end.lengths * np.maximum(np.abs(end.values), scales)
    is_idle = (end.lengths == 0) | (is_searched & (effects < 1e-11))
    if is_idle.any():
        raise _indistinct(names[is_idle][:1].tolist())
    _, strengths, directions = np.linalg.svd(end.triangle)
    weakest = np.abs(directions[-1])
    has_converged = end.distance <= _CONVERGED * noise + end.rounding
    if strengths[-1] < (_SINGULAR if has_converged else _NEARLY_SINGULAR):
        raise _indistinct(names[weakest >= min(0.1, np.sort(weakest)[-2])].tolist())
    if not has_converged:
        raise CurveError(
            "The fit has not converged: the search ended without reaching a least error. "
            "The formula may not suit this data. Try another, or give starting values.",
            "not converged",
        )
    root = end.covariance_root()
    spreads = np.hypot.reduce(root, axis=1, initial=0)
    correlations = (root / spreads[:, None]) @ (root / spreads[:, None]).T
    is_vague = noise * spreads > np.abs(end.values)
    is_pair = (np.abs(correlations) > _INSEPARABLE) & np.outer(is_vague & is_searched, is_vague)
    np.fill_diagonal(is_pair, False)
    if is_pair.any():
        raise _indistinct(names[is_pair.any(axis=0) | is_pair.any(axis=1)].tolist())


def require_room(roles: Roles, end: Tangent, x: Floats) -> None:
    """Raises `CurveError` where a search has stopped for want of floats, as A*x^b does on a steep trend."""
    for name, size in zip(roles.names, np.abs(end.values), strict=True):
        if size > _FARTHEST or 0 < size < 1 / _FARTHEST:
            near = f"{np.median(x):.4g}"
            raise CurveError(
                f"The best {name} is too {'large' if size > 1 else 'small'} for a computer to hold, as can "
                "happen where x lies far from 0. Measure x from within the data, in a formula such as "
                f"A*(x/{near})^b or A*exp(b*(x - {near})).",
                "not converged",
                (name,),
            )


def _indistinct(names: list[str]) -> CurveError:
    if len(names) == 1:
        problem = f"The data cannot determine {names[0]}: other values of it fit just as well."
    else:
        listed = f"{', '.join(names[:-1])} and {names[-1]}"
        problem = f"The data cannot tell {listed} apart: a change in one can be made up by another."
    advice = "Use a formula with fewer parameters, or data over a wider range of x."
    return CurveError(f"{problem} {advice}", "indistinct", tuple(names))
