"""The three ways of repeating a sample. Each uses every row, so many rows allow fewer repeats."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace as changed

from regression_core import DataError, shuffle_test, simulate_fits
from regression_core.arrays import Floats, Indices
from regression_core.fitting.lines import Line
from regression_core.simulation.noise import Noise, varied
from regression_core.simulation.population import Population
from regression_core.simulation.repeats import Progress, affordable_repeats
from regression_core.simulation.sample_lines import SampleLines, errors_and_correlations
from regression_core.simulation.sampling import Bootstrap, Runs, bootstrap_pairs
from regression_core.simulation.shuffling import Shuffles
from regression_core.simulation.subsets import random_rows
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits
from regression_ui.model.results.cache import PROGRESS, cached_with_data
from regression_ui.model.results.geometry import Range
from regression_ui.model.view import MOST_DRAWS, Run

_NOISE_REACH_IN_SDS = 2.5
_ANY_LEVEL = 0.95


@dataclass(frozen=True)
class Theory:
    """What is known of a run before any draw: where its slopes and r centre, and where its points lie."""

    line: Line
    slope_sd: float
    correlation: float
    n: int
    degrees_of_freedom: float
    x: Range
    y: Range

    @property
    def slope(self) -> float:
        return self.line.beta


@dataclass(frozen=True, eq=False)
class Sample:
    """The `rows` of one sample that are drawn. `times` is how often a resample took each."""

    rows: Indices
    x: Floats
    y: Floats
    times: Indices | None = None


def sample_size(data: Dataset, run: Run) -> int:
    return run.sample_size if run.resample == "new" and run.sample_size else data.n


def most_draws(data: Dataset, run: Run) -> int:
    return min(MOST_DRAWS, affordable_repeats(sample_size(data, run)))


def affordable(data: Dataset, run: Run) -> Run:
    return changed(run, draws=min(run.draws, most_draws(data, run)))


def population(data: Dataset, run: Run) -> Population:
    """It starts from the generator's true line and noise, or else from the fit."""
    return _population(data, _undrawn(run))


def theory(data: Dataset, run: Run) -> Theory:
    return _theory(data, _undrawn(run))


def lines(data: Dataset, run: Run, level: float) -> SampleLines | None:
    """None before the first draw."""
    return _lines(data, run, level) if run.draws else None


@cached_with_data
def observed(data: Dataset) -> SampleLines:
    """The data itself, as a run of one sample."""
    fit = fits.ols(data)
    slopes, ssr = np.array([fit.line.beta]), np.array([fit.sums.least_ssr])
    errors, correlations = errors_and_correlations(slopes, fit.sums.sxx, ssr, data.n, fit.known_sd)
    return SampleLines(np.array([fit.line.alpha]), slopes, errors, correlations)


def sample(data: Dataset, run: Run, drawn: SampleLines, index: int) -> Sample:
    """The sample behind one of the lines. Any but the last is drawn again from the seed."""
    number = 1 + (int(np.flatnonzero(drawn.has_line)[index]) if isinstance(drawn, Bootstrap) else index)
    if number == run.draws:
        return _last_sample(data, run, drawn)
    return _drawn_again(data, changed(run, draws=number))


@cached_with_data
def _drawn_again(data: Dataset, run: Run) -> Sample:
    return _last_sample(data, run, _draw(data, run, _ANY_LEVEL))


def _last_sample(data: Dataset, run: Run, drawn: SampleLines) -> Sample:
    if isinstance(drawn, Runs):
        rows = random_rows(len(drawn.last_y), fits.MOST_DRAWN)
        return Sample(rows, population(data, run).x[rows], drawn.last_y[rows])
    rows = fits.drawn(data).rows
    if isinstance(drawn, Bootstrap):
        return Sample(rows, data.x[rows], data.y[rows], np.bincount(drawn.last_rows, minlength=data.n)[rows])
    assert isinstance(drawn, Shuffles)
    dealt_to = np.empty_like(drawn.last_order)
    dealt_to[drawn.last_order] = np.arange(data.n)
    return Sample(rows, data.x[dealt_to[rows]], data.y[rows])


@cached_with_data
def _lines(data: Dataset, run: Run, level: float) -> SampleLines:
    return _draw(data, run, level, PROGRESS.get())


def _draw(data: Dataset, run: Run, level: float, progress: Progress | None = None) -> SampleLines:
    bars = data.points.uncertainty
    if run.resample == "bootstrap":
        return bootstrap_pairs(data.x, data.y, run.draws, run.draw_seed, progress, bars)
    if run.resample == "shuffle":
        return shuffle_test(data.x, data.y, run.draws, run.draw_seed, uncertainties=bars, progress=progress)
    world = population(data, run)
    return simulate_fits(
        world.x,
        world.line.alpha,
        world.line.beta,
        world.noise.sd,
        run.draws,
        run.draw_seed,
        shape=world.noise.shape,
        correlation=world.noise.correlation,
        level=level,
        uncertainties=world.uncertainties,
        progress=progress,
    )


def _undrawn(run: Run) -> Run:
    return changed(run, draws=0, draw_seed=0)


@cached_with_data
def _population(data: Dataset, run: Run) -> Population:
    recipe, bars = data.recipe, data.points.uncertainty
    if recipe and recipe.noise:
        noise = Noise(np.abs(recipe.noise_at(data.x)), recipe.shape)
    else:
        noise = Noise(np.full(data.n, _residual_sd(data)) if bars is None else bars)
    line = Line(recipe.alpha, recipe.beta) if recipe else fits.ols(data).line
    world = Population(data.x, line, varied(noise, data.x, run.errors), bars)
    noise_sd = run.noise_sd or world.noise_sd
    if run.sample_size or run.x_sd:
        world = world.with_x(run.sample_size or data.n, run.x_sd or world.x_sd)
    if noise_sd != world.noise_sd:
        world = world.with_noise_sd(noise_sd)
    return world.with_line(run.true_intercept, run.true_slope)


def _residual_sd(data: Dataset) -> float:
    if not (sd := fits.ols(data).residual_sd):
        raise DataError("The line passes through every point, so there is no noise to sample.")
    return sd


@cached_with_data
def _theory(data: Dataset, run: Run) -> Theory:
    fit, n = fits.ols(data), sample_size(data, run)
    freedom = math.inf if fit.known_sd else n - 2
    extent = fits.x_range(data), fits.y_range(data)
    if run.resample == "bootstrap":
        slope_sd = (fit.known_sd or _residual_sd(data)) / math.sqrt(fit.sums.sxx)
        return Theory(fit.line, slope_sd, float(observed(data).correlations[0]), n, freedom, *extent)
    if run.resample == "shuffle" and fit.sums.tss == 0:
        raise DataError("Shuffling changes nothing here, because every y is the same.")
    # The core gives the exact SD of the slopes with any run.
    trial = _draw(data, changed(run, draws=1), _ANY_LEVEL)
    assert isinstance(trial, Runs | Shuffles)
    if run.resample == "shuffle":
        return Theory(Line(fit.sums.y_mean, 0.0), trial.slope_sd, 0.0, n, freedom, *extent)
    world = population(data, run)
    heights, reach = world.line.predict(world.x), _NOISE_REACH_IN_SDS * world.noise.sd
    x, y = (world.x.min(), world.x.max()), ((heights - reach).min(), (heights + reach).max())
    return Theory(world.line, trial.slope_sd, world.correlation, n, freedom, x, y)
