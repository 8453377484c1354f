"""All that the Sampling view is told. `browser/sampling/types.js` describes each part."""

import base64
from dataclasses import asdict
from typing import Any

from msgspec.inspect import IntType

from regression_ui.base import colours
from regression_ui.base.notation import Notation
from regression_ui.figures import base, sampling
from regression_ui.model.results import experiments, fits
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.results.experiments import Sample
from regression_ui.model.view import KINDS, POPULATION, View
from regression_ui.text import experiments as words
from regression_ui.text import tables


def payload(experiment: Experiment, notation: Notation) -> dict[str, Any]:
    view, has_draws = experiment.view, experiment.on_show is not None
    is_new = experiment.run.resample == "new"
    shown = None if experiment.shows_coverage else experiment.sample()
    left = (
        sampling.intervals(experiment, notation)
        if experiment.shows_coverage
        else sampling.sample(experiment, shown)
    )
    places = experiment.places(experiment.values).astype("<f4")
    return {
        "sample": {"figure": left.json, "description": words.sample_description(experiment)},
        "histogram": {
            "figure": sampling.histogram(experiment, notation).json,
            "description": words.histogram_description(experiment),
        },
        "points": _points(experiment, shown) if shown else None,
        "bars": {
            "places": base64.b64encode(places.tobytes()).decode(),
            "range": experiment.axis,
            "count": sampling.bar_count(experiment),
            "picked": None if view.picked is None else experiment.on_show,
        },
        "tail": _tail(experiment) if has_draws and not experiment.shows_coverage else None,
        "statistic": experiment.statistic,
        "statistics": {key: "Slopes" if key == "slope" else key for key in experiment.statistics},
        "population": _population(experiment, notation) if is_new else None,
        "coverage": experiment.shows_coverage if is_new and has_draws else None,
        "method": experiment.method,
        "methods": {name: tables.error_name(experiment.data, name) for name in experiment.methods},
        "caption": [experiment.data.name, words.record(experiment.data, experiment.run)],
    }


def _tail(experiment: Experiment) -> dict[str, Any]:
    return {
        "threshold": experiment.threshold,
        "isMoved": experiment.view.threshold is not None,
        "centre": experiment.centre,
        "side": experiment.view.tail,
        "hasFixedSide": experiment.run.resample == "shuffle",
        "count": experiment.in_tail,
        "look": asdict(colours.CONTRAST),
    }


def _points(experiment: Experiment, sample: Sample) -> dict[str, Any]:
    data, run, index = experiment.data, experiment.run, experiment.on_show
    assert experiment.lines and index is not None
    unshuffled = None
    if run.resample == "shuffle":
        unshuffled = {"x": data.x[sample.rows].tolist(), "line": fits.ols(data).line}
    return {
        "serial": f"{data.id} {run.draw_seed} {index}",
        "x": sample.x.tolist(),
        "y": sample.y.tolist(),
        "times": None if sample.times is None else sample.times.tolist(),
        "groups": [
            {
                "look": asdict(look),
                "radius": base.point_marker(len(sample.x), look)["size"] / 2,
                "places": places.tolist(),
            }
            # New y come from one line for all the groups, so they belong to none.
            for look, places in sampling.by_group(None if run.resample == "new" else data, sample.rows)
        ],
        "line": {"alpha": experiment.lines.intercepts[index], "beta": experiment.lines.slopes[index]},
        "unshuffled": unshuffled,
    }


def _population(experiment: Experiment, notation: Notation) -> dict[str, Any]:
    view, world = experiment.view, experiments.population(experiment.data, experiment.run)
    shown = {
        "true_slope": (f"True slope {notation.beta}", world.line.beta),
        "true_intercept": (f"Intercept {notation.alpha}", world.line.alpha),
        "noise_sd": ("SD of the noise", world.noise_sd),
        "x_sd": ("SD of x", world.x_sd),
        "sample_size": ("Sample size n", len(world.x)),
    }
    fields = [
        {
            "name": name,
            "label": label,
            "value": value if getattr(view, name) is None else getattr(view, name),
            "tolerance": world.noise_sd / 100 if name == "true_intercept" else abs(value) / 100 or 1,
            "least": KINDS[name].ge,
            "most": KINDS[name].le,
            "isWhole": isinstance(KINDS[name], IntType),
            "isSet": getattr(view, name) is not None,
        }
        for name, (label, value) in shown.items()
    ]
    reset = {name: getattr(View(), name) for name in POPULATION}
    return {
        "fields": fields,
        "errors": view.errors,
        "noises": words.NOISES,
        "unrelated": {"true_slope": 0, "true_intercept": None},
        "reset": None if view.with_first_population() == view else reset,
    }
