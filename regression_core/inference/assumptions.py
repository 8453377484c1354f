"""Checks a line's assumptions, and chooses the standard errors that they allow."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, as_pairs, require_level
from regression_core.errors import DataError
from regression_core.fitting.fits import LeastSquares, LineFit
from regression_core.fitting.ols import fit_ols, fit_with_weights
from regression_core.inference import diagnostics
from regression_core.inference.intervals import Estimate, Interval, estimates, hc3_errors
from regression_core.inference.normality import NormalityTest, normality_test
from regression_core.inference.serial import Order, SerialTest, order_of, serial_test

Errors = Literal["classical", "hc3", "serial"]
Agreement = Literal["too far", "too close", "consistent"]

SIGNIFICANT = 0.05
# For a second look at the same question, for a finding that can take the interval away, and for
# normality, whose mild departures do little harm.
STRONG = 0.01
# An interval has really changed once it is this many times as wide, or as narrow.
REAL_CHANGE = 1.15
_REAL_SPREAD_RATIO = 1.5
# Such polynomials follow growth, decay and saturation, and seldom a random walk.
_CURVE_DEGREES = (4, 7)
# The share of the line's squares that one may leave: with no streaks in them, and with some.
_LITTLE, _NEARLY_NONE = 0.15, 0.03


@dataclass(frozen=True)
class ResidualChecks:
    """p-values. Each is small where its assumption fails, and None where it cannot be tested.

    Attributes:
        bend: Of an added x² term.
        spread: Of Breusch and Pagan's test that the spread changes with x.
        normality: Of Shapiro and Wilk's test, or above 5,000 rows D'Agostino and Pearson's.
        serial: Of Durbin and Watson's test that each residual resembles the one before.
        outlier: Of the largest studentised residual, allowing for its having been picked.
    """

    bend: float | None
    spread: float | None
    normality: float | None
    serial: float | None
    outlier: float | None


@dataclass(frozen=True, eq=False)
class Assumptions:
    """The checks of a line, weighted or not, each made when it is first asked for.

    With `is_series`, as for dates, x orders the rows even where they stand in another order.
    """

    x: Floats
    y: Floats
    fit: LineFit
    is_series: bool = False

    @property
    def has_error_bars(self) -> bool:
        return self.fit.known_sd is not None

    @property
    def agreement(self) -> Agreement | None:
        return agreement_of(self.fit)

    @cached_property
    def influence(self) -> diagnostics.Influence | None:
        return diagnostics.influence(self.fit, self.x)

    @cached_property
    def outlier_p(self) -> float | None:
        return diagnostics.outlier_p(self.influence.standardised) if self.influence else None

    @cached_property
    def bend(self) -> diagnostics.BendTest | None:
        return diagnostics.bend_test(self.fit, self.x, self.y)

    @cached_property
    def spread(self) -> diagnostics.ChiSquaredTest | None:
        """Whether the spread rises or falls with x."""
        return diagnostics.breusch_pagan(self.fit, self.x)

    @cached_property
    def spread_at_ends(self) -> diagnostics.ChiSquaredTest | None:
        """Whether the spread differs between the middle of x and both ends, which `spread` cannot see."""
        distance = self._standardised_x() ** 2
        return diagnostics.breusch_pagan(self.fit, distance) if np.ptp(distance) > 1e-9 else None

    @cached_property
    def spread_ratio(self) -> float:
        """The widest spread over the narrowest, along x or along the distance from its mean."""
        if self.fit.ssr == 0:
            return 1.0
        along = np.abs(self._standardised_x()) if self.spread_differs_at_ends else self.x
        spread = diagnostics.relative_spread(self.fit, along)
        return float(spread.max() / spread.min())

    @cached_property
    def normality(self) -> NormalityTest | None:
        return normality_test(self.influence.standardised, self.has_outlier) if self.influence else None

    @cached_property
    def order(self) -> Order | None:
        return order_of(self.x, self.is_series)

    @cached_property
    def serial(self) -> SerialTest | None:
        return serial_test(self.fit, self.x, self.order)

    @cached_property
    def hc3(self) -> Floats | None:
        return hc3_errors(self.fit, self.x)

    @property
    def has_outlier(self) -> bool:
        return self.outlier_p is not None and self.outlier_p < SIGNIFICANT

    @cached_property
    def farthest(self) -> tuple[int, float]:
        """The row with the largest standardised residual, and the share of the SSR that goes with it."""
        if self.influence is None:
            return 0, 0.0
        row = int(np.nanargmax(np.abs(self.influence.standardised)))
        return row, float(self.influence.standardised[row]) ** 2 / self.fit.degrees_of_freedom

    @property
    def has_bend(self) -> bool:
        return self.bend is not None and self.bend.p < SIGNIFICANT

    @property
    def is_not_normal(self) -> bool:
        return self.normality is not None and self.normality.p < STRONG

    @property
    def is_serial(self) -> bool:
        return self.serial is not None and self.serial.p < STRONG

    @cached_property
    def bend_explains_serial(self) -> bool:
        """Residuals along a curve follow each other too, and stop doing so once it is fitted."""
        if not (self.serial and self.has_bend and self.bend):
            return False
        left = serial_test(self.bend.curve, self._standardised_x(), self.order)
        return left is None or left.p >= SIGNIFICANT

    @cached_property
    def follows_curve(self) -> bool:
        """Whether streaks come from a smooth shape. A random walk may pass, so it restores no interval."""
        if not (self.is_serial and self.serial) or self.bend_explains_serial:
            return self.is_serial
        z, steps = self._standardised_x(), self.serial.n
        try:
            degree = min(int(np.clip(2 + steps // 7, *_CURVE_DEGREES)), steps - 4)
            curve = fit_with_weights(z, self.y, self.fit.weights, degree)
        except DataError:
            return False
        left = serial_test(curve, z, self.order)
        return not left or left.ssr / self.serial.ssr < (_NEARLY_NONE if left.p < SIGNIFICANT else _LITTLE)

    @cached_property
    def bend_explains_spread(self) -> bool:
        """A line misses a curve by more in some places than in others, whatever the noise."""
        if not ((self.spread_follows_x or self.spread_differs_at_ends) and self.has_bend and self.bend):
            return False
        z = self._standardised_x()
        left = diagnostics.breusch_pagan(self.bend.curve, z if self.spread_follows_x else z**2)
        return left is None or left.p >= SIGNIFICANT

    @property
    def spread_follows_x(self) -> bool:
        return self.spread is not None and self.spread.p < SIGNIFICANT

    @property
    def spread_differs_at_ends(self) -> bool:
        return (
            not self.spread_follows_x and self.spread_at_ends is not None and self.spread_at_ends.p < STRONG
        )

    @property
    def telling_spread_test(self) -> diagnostics.ChiSquaredTest | None:
        return self.spread_at_ends if self.spread_differs_at_ends else self.spread

    @property
    def spread_changes(self) -> bool:
        return (self.spread_follows_x or self.spread_differs_at_ends) and not self.bend_explains_spread

    @cached_property
    def errors(self) -> Errors:
        """The standard errors to lead with: classical, unless a failed check really changes the interval."""
        in_streaks = self.is_serial and not self.bend_explains_serial
        if self.has_error_bars:
            # Error bars settle the spread, but χ² cannot see whether the rows are independent.
            return "serial" if in_streaks and self._streaks_outweigh_error_bars() else "classical"
        if in_streaks and ((wider := self.width_ratio("serial")) is None or wider > REAL_CHANGE):
            return "serial"
        ratio = (self.width_ratio("hc3") if self.spread_changes else None) or 1
        # HC3 assumes independent rows, so among streaks it may only widen the interval.
        return "hc3" if ratio > REAL_CHANGE or (1 / ratio > REAL_CHANGE and not in_streaks) else "classical"

    @property
    def wanders(self) -> bool:
        """Serial correlation that matters and that no curve explains, which misleads the other tests."""
        return self.errors == "serial" and not self.follows_curve

    @property
    def bands_hold(self) -> bool:
        """A fan can leave the slope's interval as it is, and still spoil a prediction's."""
        fans = self.spread_changes and self.spread_ratio > _REAL_SPREAD_RATIO
        return self.errors == "classical" and not fans

    def estimates(self, errors: Errors, level: float = 0.95) -> list[Estimate]:
        """The intercept and the slope, without standard errors where none of this kind hold."""
        fit = self.fit
        if errors == "hc3":
            return estimates(fit, self.hc3, level)
        if errors == "classical" or fit.standard_errors is None or fit.ssr == 0:
            return estimates(fit, fit.standard_errors, level)
        return self.serial.estimates(fit, level) if self.serial else estimates(fit, None, level)

    def width_ratio(self, errors: Errors) -> float | None:
        return width_ratio(self.estimates(errors), self.estimates("classical"))

    def _streaks_outweigh_error_bars(self) -> bool:
        # A wrong model is χ²'s own finding.
        if self.agreement == "too far" and self.follows_curve:
            return False
        wider = self.width_ratio("serial")
        # Streaks that are far smaller than the error bars do not take the interval away.
        return self.agreement != "too close" if wider is None else wider > REAL_CHANGE

    def _standardised_x(self) -> Floats:
        return (self.x - self.fit.sums.x_mean) / self.fit.sums.x_sd


def agreement_of(fit: LeastSquares) -> Agreement | None:
    """How the points lie to the fit, for their error bars. None without bars, or without a row to spare."""
    if (p := fit.chi_squared_p) is None:
        return None
    if p < SIGNIFICANT:
        return "too far"
    return "too close" if p > 1 - SIGNIFICANT else "consistent"


def width_ratio(other: list[Estimate], usual: list[Estimate]) -> float | None:
    """The width of the slope's interval over the usual one's."""
    width, usual_width = other[1].half_width, usual[1].half_width
    return width / usual_width if width is not None and usual_width else None


def check_residuals(x: ArrayLike, y: ArrayLike, *, uncertainties: ArrayLike | None = None) -> ResidualChecks:
    """Tests the residuals of the least-squares line against its assumptions.

    Args:
        x, y: Columns of numbers, of equal length. `serial` needs them in rising or falling order of x.
        uncertainties: The known standard deviations σ of y: one number, or one per row. The line is then
            weighted, and each residual is measured against its σ.

    Returns:
        `ResidualChecks`: the p-values `bend`, `spread`, `normality`, `serial` and `outlier`.

    Raises:
        DataError: A value is missing or no number, an uncertainty is not above 0, or every x is the same.
    """
    xs, ys = as_pairs(x, y)
    checks = Assumptions(xs, ys, fit_ols(xs, ys, uncertainties=uncertainties))
    tests = (checks.bend, checks.spread, checks.normality, checks.serial)
    bend, spread, normality, in_series = (test.p if test else None for test in tests)
    return ResidualChecks(bend, spread, normality, in_series, checks.outlier_p)


def slope_interval(
    x: ArrayLike,
    y: ArrayLike,
    level: float = 0.95,
    errors: Errors = "classical",
    *,
    uncertainties: ArrayLike | None = None,
) -> Interval | None:
    """The confidence interval of the least-squares slope.

    Args:
        x, y: Columns of numbers, of equal length.
        level: The share of such intervals that hold the true slope.
        errors: "classical"; "hc3", which allows for a changing spread; or "serial", which allows for
            residuals that resemble their neighbours in order of x.
        uncertainties: The known standard deviations σ of y: one number, or one per row. The line is then
            weighted, and the classical interval comes from σ alone.

    Returns:
        The low and the high end, or None where no interval of this kind holds.

    Raises:
        DataError: A value is missing or no number, every x is the same, or an option is out of range.
    """
    xs, ys = as_pairs(x, y)
    require_level(level)
    if errors not in get_args(Errors):
        raise DataError(f'errors must be "classical", "hc3" or "serial", not {errors!r}.')
    checks = Assumptions(xs, ys, fit_ols(xs, ys, uncertainties=uncertainties), is_series=True)
    return checks.estimates(errors, level)[1].interval
