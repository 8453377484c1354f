"""`fit_curve`, and what its result offers."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Real

import numpy as np
import scipy
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, as_new_x, as_pairs, require_level
from regression_core.errors import DataError
from regression_core.fitting.curves.finish import CurveError, Tangent, require_answer, require_room, settle
from regression_core.fitting.curves.guesses import Guesser
from regression_core.fitting.curves.projection import Projection, Rows
from regression_core.fitting.curves.roles import Roles
from regression_core.fitting.curves.search import search
from regression_core.fitting.fits import LeastSquares
from regression_core.fitting.weights import as_sigmas
from regression_core.formulas.derivatives import differentiate
from regression_core.formulas.parsing import parse_curve
from regression_core.formulas.tree import Tree, evaluate

MOST_SECONDS = 60
_ROWS_SEARCHED = 256
_ROWS_POLISHED = 8_192


@dataclass(frozen=True, eq=False, kw_only=True)
class CurveFit(LeastSquares):
    """A formula at its least squares. `parameters` are in the order in which the formula uses them.

    `ssr` uses weights with a mean of 1, so it keeps y's units. Where the uncertainties were given,
    `known_sd` is that of a row whose weight is 1. `covariance_root` is L with (JᵀWJ)⁻¹ = LLᵀ.
    """

    parameters: dict[str, float]
    ssr: float
    tree: Tree = field(repr=False)
    residuals: Floats = field(repr=False)
    covariance_root: Floats = field(repr=False)
    known_sd: float | None = field(repr=False)

    @property
    def degrees_of_freedom(self) -> int:
        return self.n - len(self.parameters)

    @property
    def standard_errors(self) -> dict[str, float] | None:
        """By name. None if there are only as many rows as parameters, and no uncertainties."""
        if self.noise_sd is None:
            return None
        errors = self.noise_sd * np.hypot.reduce(self.covariance_root, axis=1, initial=0)
        return dict(zip(self.parameters, errors.tolist(), strict=True))

    def predict(self, new_x: ArrayLike) -> Floats:
        """The curve at each x, or NaN where it has no value. Raises `DataError` unless they are numbers."""
        return evaluate(self.tree, {**self.parameters, "x": as_new_x(new_x)})

    def intervals(self, level: float = 0.95) -> dict[str, tuple[float, float]] | None:
        """Each parameter ± t standard errors. Raises `DataError` unless `level` lies between 0 and 1."""
        t, errors = self._critical(level), self.standard_errors
        if errors is None:
            return None
        return {name: (b - t * errors[name], b + t * errors[name]) for name, b in self.parameters.items()}

    def prediction_interval(
        self, new_x: ArrayLike, level: float = 0.95, *, of_mean: bool = False
    ) -> tuple[Floats, Floats] | None:
        """Both ends at each x: for a new row of average weight, or with `of_mean` for the curve."""
        t, errors = self._critical(level), self.error_of(self.tree, new_x)
        if errors is None or self.noise_sd is None:
            return None
        reach = t * (errors if of_mean else np.hypot(errors, self.noise_sd))
        return self.predict(new_x) - reach, self.predict(new_x) + reach

    def error_of(self, quantity: Tree, x: ArrayLike = 0.0) -> Floats | None:
        """The standard error of any formula in the parameters and x, to first order."""
        if self.noise_sd is None:
            return None
        value, slopes = differentiate(quantity, {**self.parameters, "x": as_new_x(x)}, self.parameters)
        gradient = np.stack(
            [np.broadcast_to(slopes.get(name, 0.0), value.shape) for name in self.parameters], -1
        )
        return np.asarray(
            self.noise_sd * np.hypot.reduce(gradient @ self.covariance_root, axis=-1, initial=0)
        )

    def _critical(self, level: float) -> float:
        require_level(level)
        return float(scipy.special.stdtrit(self.noise_degrees_of_freedom, (1 + level) / 2))


def fit_curve(
    x: ArrayLike,
    y: ArrayLike,
    formula: str | Tree,
    start: Mapping[str, float] | None = None,
    uncertainties: ArrayLike | None = None,
    *,
    progress: Callable[[float], object] | None = None,
) -> CurveFit:
    """Fits a formula such as "V*x/(K + x)" by least squares. Any name in it but x is a parameter.

    `start` suggests values for some or all of them; a better minimum elsewhere still wins. `uncertainties`
    are y's known standard deviations: one number, or one per row. `progress` is called now and then with
    the share of the work that is done, and may raise to stop it. The same input gives the same result.

    Raises `DataError` for input that cannot be used. It is a `CurveError` if the fit does not converge, or if
    the data cannot tell its parameters apart.
    """
    xs, ys = as_pairs(x, y)
    roles = Roles.of(formula if isinstance(formula, Tree) else parse_curve(formula))
    _require_enough(roles, xs)
    given = _checked_start(roles, {} if start is None else start)
    precisions = np.ones(len(xs)) if uncertainties is None else 1 / as_sigmas(uncertainties, len(xs))
    y_size = float(np.linalg.norm(ys * precisions) or np.linalg.norm(precisions))
    rows = Rows(xs, ys, precisions / y_size)
    with np.errstate(all="ignore"):
        end, scales = _minimise(roles, rows, given, _ticker(progress))
        spare = len(xs) - len(roles.names)
        try:
            require_answer(roles, end, math.sqrt(end.cost / spare) if spare else 0.0, scales)
        except CurveError:
            require_room(roles, end, xs)
            raise
    parameters = dict(zip(roles.names, end.values.tolist(), strict=True))
    typical_trust = math.sqrt(rows.trust @ rows.trust / len(xs))
    return CurveFit(
        parameters=parameters,
        ssr=end.cost / typical_trust**2,
        tree=roles.tree,
        residuals=ys - evaluate(roles.tree, {**parameters, "x": xs}),
        covariance_root=end.covariance_root() * typical_trust,
        known_sd=None if uncertainties is None else 1 / (typical_trust * y_size),
    )


def _minimise(
    roles: Roles, rows: Rows, start: Mapping[str, float], tick: Callable[[float], None]
) -> tuple[Tangent, Floats]:
    """The end of the search, and the size that each parameter's unit suggests."""
    random = np.random.default_rng(0)
    sample = _thinned(rows, _ROWS_POLISHED, random)
    guesser = Guesser(roles, sample, random)
    searched = search(guesser, _thinned(sample, _ROWS_SEARCHED, random), start, tick)
    if searched is not None:
        linear = Projection(roles, sample, searched[None]).linear_values()[0]
        named = dict(zip(roles.searched + roles.linear, [*searched, *linear], strict=True))
        end = settle(roles, rows, np.array([named[name] for name in roles.names]), tick)
        if math.isfinite(end.cost):
            return end, np.array([guesser.scale(name) for name in roles.names])
    raise CurveError(
        f"The formula has no value at some x from {rows.x.min():g} to {rows.x.max():g}, with any parameters "
        "that were tried. Look for a division by 0, or a logarithm, root or power of 0 or less.",
        "undefined",
    )


def _thinned(rows: Rows, count: int, random: np.random.Generator) -> Rows:
    """Some rows at random, and those at the extremes, where a formula may fail or a narrow peak may stand."""
    if len(rows) <= count:
        return rows
    extremes = [rows.x.argmin(), rows.x.argmax(), rows.y.argmin(), rows.y.argmax(), rows.trust.argmax()]
    return rows[np.union1d(random.choice(len(rows), count - len(extremes), replace=False), extremes)]


def _ticker(progress: Callable[[float], object] | None) -> Callable[[float], None]:
    deadline = time.monotonic() + MOST_SECONDS

    def tick(share: float) -> None:
        if time.monotonic() > deadline:
            message = (
                f"The fit has not converged in {MOST_SECONDS} seconds. Try a shorter formula, or fewer rows."
            )
            raise CurveError(message, "not converged")
        if progress:
            progress(min(share, 0.95))

    return tick


def _require_enough(roles: Roles, x: Floats) -> None:
    if not roles.names:
        raise DataError(
            "The formula has no parameter to fit. Any name but x is one, as a and b are in a*x + b."
        )
    needed = max(len(roles.names), 2 if roles.angles else 1)
    if len(np.unique(x[:1000])) < needed and (distinct := len(np.unique(x))) < needed:
        raise DataError(
            f"This formula needs at least {needed} different x values, and the data has {distinct}."
        )


def _checked_start(roles: Roles, start: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(start, Mapping):
        raise DataError(f'start must give values by name, such as {{"{roles.names[0]}": 1.5}}.')
    for name, value in start.items():
        if name not in roles.names:
            raise DataError(f"start names {name!r}, but the parameters are {', '.join(roles.names)}.")
        if not isinstance(value, Real) or not abs(value) < 1e308:
            raise DataError(f"The start of {name} must be a finite number, not {value!r}.")
    return {name: float(value) for name, value in start.items()}
