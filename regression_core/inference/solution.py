"""The line to report, with the standard errors that hold for it."""

from dataclasses import dataclass
from typing import Literal

from regression_core.arrays import Floats
from regression_core.fitting.fits import LineFit
from regression_core.inference.assumptions import Assumptions, Errors
from regression_core.inference.intervals import Estimate


@dataclass(frozen=True, eq=False)
class Solution:
    """A line and its checks. With known uncertainties, both are weighted."""

    assumptions: Assumptions

    @classmethod
    def about(cls, x: Floats, y: Floats, fit: LineFit, is_series: bool) -> "Solution":
        """York's fit is a weighted line through the points at their likeliest x, and is checked as that."""
        if fit.x_shifts is not None:
            x, y = x + fit.x_shifts, y + fit.line.beta * fit.x_shifts
        return cls(Assumptions(x, y, fit, is_series))

    @property
    def fit(self) -> LineFit:
        return self.assumptions.fit

    @property
    def is_weighted(self) -> bool:
        return self.assumptions.has_error_bars

    @property
    def errors(self) -> Errors | Literal["known"]:
        """They are "known" where they come from the error bars alone."""
        return "known" if self.is_weighted and not self.is_remedied else self.assumptions.errors

    @property
    def is_remedied(self) -> bool:
        """Whether the `usual_estimates` have been set aside."""
        return self.assumptions.errors != "classical"

    def estimates(self, level: float) -> list[Estimate]:
        """The intercept and the slope."""
        return self.assumptions.estimates(self.assumptions.errors, level)

    def usual_estimates(self, level: float) -> list[Estimate]:
        """Classical, or from the error bars alone."""
        return self.assumptions.estimates("classical", level)
