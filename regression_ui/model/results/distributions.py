"""What the draws of an experiment add up to: one statistic's values, their axis, and their tail."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_core.arrays import Floats
from regression_core.inference.intervals import t_critical
from regression_core.simulation.sample_lines import SampleLines, Statistic
from regression_core.simulation.sampling import Runs
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import experiments
from regression_ui.model.results.experiments import Sample, Theory
from regression_ui.model.results.geometry import Range, padded, width
from regression_ui.model.view import Run, View

_REACH_IN_SDS = 4
# In widths of the axis. An axis stretched any further would leave the histogram a sliver.
_FARTHEST_STRETCH = 1
# As a share of the axis: values this close differ only by rounding.
_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Experiment:
    """The run that a view asks for. `lines` is None before the first draw, and `before` is the last run."""

    data: Dataset
    view: View
    run: Run
    lines: SampleLines | None
    before: SampleLines | None

    @classmethod
    def of(cls, data: Dataset, view: View) -> "Experiment":
        """Raises `DataError` where the data leaves nothing to chance."""
        run, level = experiments.affordable(data, view.run), view.draw_level / 100
        experiments.theory(data, run)
        earlier = experiments.affordable(data, view.earlier_runs[-1]) if view.earlier_runs else None
        lines = experiments.lines(data, run, level)
        return cls(data, view, run, lines, experiments.lines(data, earlier, level) if earlier else None)

    @property
    def theory(self) -> Theory:
        return experiments.theory(self.data, self.run)

    @property
    def statistics(self) -> tuple[Statistic, ...]:
        """A line through every point has no t."""
        return ("slope", "r", "t") if experiments.observed(self.data).errors[0] else ("slope", "r")

    @property
    def statistic(self) -> Statistic:
        return self.view.statistic if self.view.statistic in self.statistics else "slope"

    @cached_property
    def values(self) -> Floats:
        return self.lines.values(self.statistic, self.theory.slope) if self.lines else np.empty(0)

    @cached_property
    def values_before(self) -> Floats:
        if not self.before:
            return np.empty(0)
        return self.before.values(
            self.statistic, experiments.theory(self.data, self.view.earlier_runs[-1]).slope
        )

    @property
    def observed(self) -> float:
        return float(experiments.observed(self.data).values(self.statistic, self.theory.slope)[0])

    @property
    def centre(self) -> float:
        return {"slope": self.theory.slope, "r": self.theory.correlation, "t": 0.0}[self.statistic]

    @property
    def threshold(self) -> float:
        """It starts on the data's own value where that is put to a test, and else about two SDs out."""
        if self.view.threshold is not None:
            return self.view.threshold
        if self.run.resample == "shuffle" or (self.run.resample == "new" and self.run.true_slope is not None):
            return self.observed
        first = (*self.view.earlier_runs, self.run)[0]
        low, high = _expected(experiments.theory(self.data, first), self.statistic)
        return round(high - (high - low) / 4, 1 - math.floor(math.log10(high - low)))

    @property
    def counts_below(self) -> bool:
        """Unless a side is chosen, the tail leads away from the centre."""
        return self.threshold < self.centre if self.view.tail == "two-sided" else self.view.tail == "less"

    @property
    def in_tail(self) -> int:
        beyond = self.threshold - self.values if self.counts_below else self.values - self.threshold
        return int((beyond >= -_TIE * width(self.axis)).sum())

    @property
    def on_show(self) -> int | None:
        """Which line's sample is drawn: the picked one, or else the last."""
        picked, count = self.view.picked, len(self.values)
        if not count:
            return None
        return picked if picked is not None and picked < count else count - 1

    def sample(self) -> Sample | None:
        if not self.lines or self.on_show is None:
            return None
        return experiments.sample(self.data, self.run, self.lines, self.on_show)

    @property
    def offers_hc3(self) -> bool:
        """Once an assumption is broken: here, or in the data that this population mends."""
        if self.run.resample != "new":
            return False
        runs = (self.run, Run()) if self.run.errors == "constant" else (self.run,)
        worlds = (experiments.population(self.data, run) for run in runs)
        return self.view.method == "hc3" or any(world.breaks_assumptions for world in worlds)

    @property
    def methods(self) -> list[str]:
        """The kinds of interval that can be drawn. HC3 has none where one point decides the slope."""
        has_hc3 = isinstance(self.lines, Runs) and self.lines.half_widths["hc3"] is not None
        return ["classical", "hc3"] if has_hc3 and self.offers_hc3 else ["classical"]

    @property
    def method(self) -> str:
        return self.view.method if self.view.method in self.methods else "classical"

    @property
    def shows_coverage(self) -> bool:
        """Unless the user has chosen, a broken assumption brings the intervals out."""
        if self.run.resample != "new" or not self.lines:
            return False
        return self.offers_hc3 if self.view.coverage is None else self.view.coverage

    @cached_property
    def axis(self) -> Range:
        """Set by theory, so that it stays still as draws arrive. It also holds the earlier runs."""
        runs = (self.run, *self.view.earlier_runs)
        ends = [end for run in runs for end in _expected(experiments.theory(self.data, run), self.statistic)]
        low, high = min(ends), max(ends)
        stretch = _FARTHEST_STRETCH * (high - low)
        wanted = [self.observed]
        for values in (self.values, self.values_before):
            if len(values):
                wanted += list(np.quantile(values, [0.0025, 0.9975], method="nearest"))
        for value in wanted:
            if min(ends) - stretch <= value <= max(ends) + stretch:
                low, high = min(low, value), max(high, value)
        return padded((float(low), float(high)), 0.04)

    def places(self, values: Floats) -> Floats:
        """Each value's share of the way along the axis, which keeps its digits in a 32-bit float."""
        shares = np.clip((values - self.axis[0]) / width(self.axis), -1e30, 1e30)
        return shares.astype(np.float32).astype(np.float64)


def _expected(theory: Theory, statistic: Statistic) -> Range:
    """Where nearly all draws will fall."""
    if statistic == "t":
        reach = min(2.0 * _REACH_IN_SDS, t_critical(0.9999, theory.degrees_of_freedom))
        return -reach, reach
    if statistic == "r":
        # Fisher's z of r is nearly normal.
        middle = math.atanh(float(np.clip(theory.correlation, -1 + 1e-9, 1 - 1e-9)))
        reach = _REACH_IN_SDS / math.sqrt(max(1, theory.n - 3))
        return math.tanh(middle - reach), math.tanh(middle + reach)
    reach = max(_REACH_IN_SDS * theory.slope_sd, 1e-12 * abs(theory.slope))
    return theory.slope - reach, theory.slope + reach
