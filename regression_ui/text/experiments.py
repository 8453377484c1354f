"""What the sampling experiments did, and what their results do and do not show."""

import math
from dataclasses import replace

import numpy as np

from regression_core.arrays import Floats
from regression_core.simulation import evidence
from regression_core.simulation.sampling import Bootstrap, Runs
from regression_core.simulation.shuffling import Shuffles
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, experiments, fits
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.view import MOST_DRAWS, Run
from regression_ui.text import findings, markup, sentences, tables
from regression_ui.text.advice import Advised

NOT_YET = "–"
PLURALS = {"slope": "slopes", "r": "r", "t": "t"}
NOISES = {
    "own": "None: as generated or fitted",
    "constant": "Constant spread",
    "growing": "Growing spread",
    "heavy": "Heavy tails",
    "dependent": "Dependent noise",
}
_NOUNS = {"new": "sample", "bootstrap": "resample", "shuffle": "shuffle"}
_MARKS = {
    "new": "",
    "bootstrap": "A point drawn more than once is larger.",
    "shuffle": "The data stays faint behind.",
}
_SHAPES = {"normal": "normal noise", "uniform": "uniform noise", "heavy": "heavy-tailed noise"}
_VERDICTS = {
    "rare": "Chance alone rarely does that.",
    "common": "Chance alone could do that.",
    "undecided": "Draw more before you judge.",
    "out of draws": Advised("That cannot settle it at this level.", "solution"),
}
_FEW_SHUFFLES = 100
_FEW_ROWS = 20


def noun(experiment: Experiment) -> str:
    return _NOUNS[experiment.run.resample]


def status(experiment: Experiment) -> str:
    """A slope is true where a generator or the user has set it."""
    return "True" if experiment.data.recipe or experiment.run.true_slope is not None else "Assumed"


def opening(experiment: Experiment) -> list[str]:
    """The blocks above the charts."""
    return [
        markup.say(*_idea(experiment)),
        markup.notice(_caution(experiment)),
        markup.tiles(_tiles(experiment)),
    ]


def notes(experiment: Experiment) -> list[str]:
    """The sentences below the charts."""
    data, resample = experiment.data, experiment.run.resample
    told = {"new": _new_sample_notes, "bootstrap": _bootstrap_notes, "shuffle": _shuffle_notes}[resample](
        experiment
    )
    if experiment.statistic == "t":
        told.append(
            f"t counts the standard errors between a slope and {formats.number(experiment.theory.slope)}."
        )
    if fits.is_weighted(data):
        told.append("Each y keeps its error bar, and each line is weighted.")
    if (most := experiments.most_draws(data, experiment.run)) < MOST_DRAWS:
        told.append(f"Every draw uses all {experiment.theory.n:,} rows, so there can be at most {most:,}.")
    return [*told, sentences.pooled(data)]


def how_to_read(experiment: Experiment) -> str:
    """For the page, where the charts can be handled."""
    if experiment.on_show is None or experiment.shows_coverage:
        return ""
    return f"Pick a bar to see one of its {noun(experiment)}s. {_MARKS[experiment.run.resample]}".strip()


def record(data: Dataset, run: Run) -> str:
    """All that is needed to run it again."""
    run = experiments.affordable(data, run)
    drawn = formats.count(run.draws, _NOUNS[run.resample]) + (
        f" with seed {run.draw_seed}" if run.draws else ""
    )
    if run.resample != "new":
        return f"{drawn}, each using all {data.n:,} rows."
    world = experiments.population(data, run)
    slope, intercept = (formats.number(value, 6) for value in (world.line.beta, world.line.alpha))
    noise = "" if run.errors == "own" else f" ({NOISES[run.errors].lower()})"
    return (
        f"{drawn}, from a slope of {slope} and an intercept of {intercept}, with n = {len(world.x):,}, "
        f"SD of x {formats.number(world.x_sd)} and SD of the noise {formats.number(world.noise_sd)}{noise}."
    )


def tail_count(experiment: Experiment) -> str:
    side = "less" if experiment.counts_below else "more"
    return (
        f"{experiment.in_tail:,} of {formats.count(len(experiment.values), noun(experiment))} gave "
        f"{'a slope of' if experiment.statistic == 'slope' else f'{experiment.statistic} ='} "
        f"{formats.number(experiment.threshold)} or {side}."
    )


def sample_name(experiment: Experiment) -> str:
    index = experiment.on_show
    if index is None:
        return "The data"
    value = formats.number(experiment.values[index])
    return f"{noun(experiment).capitalize()} {index + 1:,}: {experiment.statistic} {value}"


def sample_description(experiment: Experiment) -> str:
    if experiment.shows_coverage and isinstance(experiment.lines, Runs):
        return f"Intervals for the slope. {_holding(experiment.lines, experiment.method)} hold it."
    return f"{sample_name(experiment)}, with its line."


def histogram_description(experiment: Experiment) -> str:
    if not len(experiment.values):
        return "An empty histogram."
    return f"Histogram of the {PLURALS[experiment.statistic]}. {tail_count(experiment)}"


def axis_title(experiment: Experiment, notation: Notation) -> str:
    titles = {"slope": f"slope {notation.beta}", "r": "correlation r", "t": "t statistic"}
    return titles[experiment.statistic]


def outline_name(experiment: Experiment) -> str:
    return f"Before: SD {_mean_and_sd(experiment.values_before)[1]}"


def curve_name(experiment: Experiment) -> str:
    """Empty where theory has no curve to offer."""
    if experiment.statistic == "t":
        freedom = experiment.theory.degrees_of_freedom
        return "Normal curve" if math.isinf(freedom) else f"t on {freedom:,} df"
    names = {"new": "Theory", "bootstrap": "Classical theory", "shuffle": ""}
    return names[experiment.run.resample] if experiment.statistic == "slope" else ""


def bootstrap_caution(data: Dataset) -> str:
    if lone := findings.lone_point(data):
        return f"{lone} Every resample with a line has that point, so the slopes vary far too little."
    return _dependence(data, "The bootstrap")


def _idea(experiment: Experiment) -> list[str]:
    data, level = experiment.data, formats.level(experiment.view.draw_level / 100)
    if experiment.shows_coverage:
        return [f"Of good {level} intervals, {level} hold the {status(experiment).lower()} slope."]
    if experiment.run.resample == "new":
        return ["Each new sample gives a slightly different line."]
    if experiment.run.resample == "bootstrap":
        return ["Each resample draws the data’s own pairs again, with replacement."]
    if shuffles := _tested(experiment):
        return _shuffle_result(experiment, shuffles)
    x, y = data.x_axis.short_name, data.y_axis.short_name
    return [f"If {x} and {y} were unrelated, any y could go with any x."]


def _caution(experiment: Experiment) -> str:
    if experiment.run.resample == "bootstrap":
        return bootstrap_caution(experiment.data)
    return _dependence(experiment.data, "Shuffling") if experiment.run.resample == "shuffle" else ""


def _dependence(data: Dataset, experiment: str) -> str:
    if not analyses.assumptions(data).wanders:
        return ""
    return Advised(
        f"{experiment} treats the rows as independent, and these run in streaks. "
        "It cannot say what chance does here.",
        "solution",
    )


def _tiles(experiment: Experiment) -> dict[str, str]:
    data, lines, statistic = experiment.data, experiment.lines, experiment.statistic
    if experiment.run.resample == "new":
        tiles = {f"{status(experiment)} slope": formats.number(experiment.theory.slope)}
    else:
        tiles = {f"Observed {statistic}": formats.number(experiment.observed)}
    if not len(experiment.values) and not len(experiment.values_before):
        return tiles
    if not experiment.shows_coverage:
        tiles[f"{noun(experiment).capitalize()}s"] = f"{len(experiment.values):,}"
    tiles[f"Mean {statistic}"], tiles[f"SD of {PLURALS[statistic]}"] = _mean_and_sd(experiment.values)
    if len(experiment.values_before):
        tiles["SD before"] = _mean_and_sd(experiment.values_before)[1]
    if experiment.shows_coverage and isinstance(lines, Runs):
        for method in lines.half_widths if experiment.offers_hc3 else ["classical"]:
            tiles[f"{tables.error_name(data, method)} intervals that hold it"] = _holding(lines, method)
    if isinstance(lines, Bootstrap) and statistic == "slope":
        level = experiment.view.draw_level / 100
        tiles[f"{tables.error_name(data, 'classical')} standard error"] = formats.number(
            experiment.theory.slope_sd
        )
        middle = NOT_YET if _resamples_lacking(experiment) else formats.interval(lines.interval(level))
        tiles[f"Middle {formats.level(level)} of slopes"] = middle
    if experiment.run.resample == "shuffle":
        tiles[f"{'Two' if experiment.view.tail == 'two-sided' else 'One'}-sided p by shuffling"] = _shuffle_p(
            experiment
        )
    return tiles


def _mean_and_sd(values: Floats) -> tuple[str, str]:
    """Leaves out the infinite t of a perfect fit."""
    values = values[np.isfinite(values)]
    if len(values) < 2:
        return formats.number(values[0]) if len(values) else NOT_YET, NOT_YET
    mean, sd = float(values.mean()), float(values.std(ddof=1))
    if not sd:
        return formats.number(mean), "0"
    # The digits of a mean near 0 would be noise, so it is rounded to the third digit of the SD.
    return formats.within(round(mean, 2 - math.floor(math.log10(sd))), sd / 10), formats.number(sd)


def _holding(runs: Runs, method: str) -> str:
    held, given = runs.count(method)
    return f"{held:,} of {given:,} ({formats.percent(held / given)})" if given else "none given"


def _new_sample_notes(experiment: Experiment) -> list[str]:
    data, run, runs = experiment.data, experiment.run, experiment.lines
    world, recipe, told = experiments.population(data, run), data.recipe, []
    if run.true_slope is None:
        assumed = "The real slope is unknown, so the fitted one is assumed."
        told.append("The generator’s line is the truth." if recipe else assumed)
    if recipe and (recipe.curvature or recipe.outliers):
        told.append("The generator’s curvature and outliers are left out.")
    spread = "a constant spread" if world.has_constant_noise else "a spread that grows with x"
    if fits.is_weighted(data) and run.errors == "own" and not (recipe and recipe.noise):
        spread = "the spread of each error bar"
    if world.noise.correlation:
        spread += f", each value correlated {world.noise.correlation:g} with its neighbour"
    told.append(f"Each sample keeps the same x and draws new {_SHAPES[world.noise.shape]} with {spread}.")
    if run.sample_size or run.x_sd or run.noise_sd:
        told.append(
            f"The population has been changed: n = {len(world.x):,}, SD of x {formats.number(world.x_sd)} "
            f"and SD of the noise {formats.number(world.noise_sd)}."
        )
    is_serial = experiment.shows_coverage and world.noise.correlation
    if is_serial and isinstance(runs, Runs) and (missing := len(runs.slopes) - runs.count("serial")[1]):
        told.append(f"{formats.count(missing, 'sample')} had too few independent rows for a serial interval.")
    if findings.lone_point(data):
        if experiment.shows_coverage and experiment.offers_hc3:
            told.append("HC3 gives no interval where one point decides the slope.")
    elif run.errors == "own" and not recipe:
        told.append(findings.unlike_new_samples(data))
    return told


def _is_exhausted(experiment: Experiment) -> bool:
    return experiment.run.draws == experiments.most_draws(experiment.data, experiment.run)


def _resamples_lacking(experiment: Experiment) -> int:
    """Before the middle of the slopes can be given. Large data gets it from as many as it allows."""
    needed = evidence.resamples_needed(experiment.view.draw_level / 100)
    return 0 if _is_exhausted(experiment) else max(0, needed - len(experiment.values))


def _bootstrap_notes(experiment: Experiment) -> list[str]:
    resamples, level = experiment.lines, experiment.view.draw_level / 100
    told = ["The bootstrap assumes independent rows, but not noise that is normal or of one size."]
    if experiment.data.n < _FEW_ROWS:
        told.append("With so few rows, its interval tends to be too narrow.")
    if not isinstance(resamples, Bootstrap):
        return told
    if experiment.statistic != "slope":
        told.insert(0, f"Choose Slopes under the histogram for their middle {formats.level(level)}.")
    elif lacking := _resamples_lacking(experiment):
        told.insert(0, f"Draw {lacking:,} more to see the middle {formats.level(level)} of the slopes.")
    elif len(resamples.slopes) < evidence.resamples_needed(level):
        told.append("From so few resamples, the ends of its interval are rough.")
    if resamples.skipped:
        told.append(
            f"{formats.count(resamples.skipped, 'resample')} drew a single x value, and gave no line."
        )
    return told


def _tested(experiment: Experiment) -> Shuffles | None:
    lines = experiment.lines
    return replace(lines, alternative=experiment.view.tail) if isinstance(lines, Shuffles) else None


def _verdict(experiment: Experiment, shuffles: Shuffles) -> str:
    sides = 2 if shuffles.alternative == "two-sided" else 1
    rare_below = (1 - experiment.view.draw_level / 100) / sides
    verdict = evidence.tail_verdict(int(shuffles.tail.sum()), len(shuffles.slopes), rare_below)
    return "out of draws" if verdict == "undecided" and _is_exhausted(experiment) else verdict


def _shuffle_p(experiment: Experiment) -> str:
    """A few shuffles give a large p whatever the data."""
    shuffles = _tested(experiment)
    if not shuffles or len(shuffles.slopes) < _FEW_SHUFFLES or _verdict(experiment, shuffles) == "undecided":
        return NOT_YET
    return formats.number(shuffles.p, 3)


def _shuffle_result(experiment: Experiment, shuffles: Shuffles) -> list[str]:
    """Always about the observed slope, wherever the threshold has been dragged."""
    side = "less" if shuffles.counts_below else "more"
    counted = (
        f"{int(shuffles.tail.sum()):,} of {formats.count(len(shuffles.slopes), 'shuffle')} gave a slope of "
        f"{formats.number(shuffles.observed)} or {side}."
    )
    if analyses.assumptions(experiment.data).wanders:
        return [counted]
    return [counted, _VERDICTS[_verdict(experiment, shuffles)]]


def _shuffle_notes(experiment: Experiment) -> list[str]:
    doubled = ", and doubles that for two sides" if experiment.view.tail == "two-sided" else ""
    told = [
        "A shuffle deals the y values out again at random, and fits the line.",
        f"p counts the data itself as one more shuffle in the tail{doubled}.",
    ]
    if analyses.assumptions(experiment.data).errors == "hc3":
        caution = "Shuffles even out the spread, which changes here, so the robust t test holds better."
        told.append(Advised(caution, "solution"))
    return told
