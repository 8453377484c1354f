"""Gradient descent on the surfaces page. Python walks the path, and the browser plays it."""

from typing import Any

import numpy as np
import streamlit as st

from regression_core.arrays import Floats, Indices
from regression_core.fitting.descent import Pace, Walk, largest_stable_rate, pace, stable_limit, walk
from regression_core.fitting.lines import Line
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.figures import descent, scatter
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import power_of_ten_below
from regression_ui.model.scene.scene import Scene
from regression_ui.widgets import board, component, controls, prose

MOST_STEPS = 50_000
_EVERY_STEP_UNTIL = 150
_BOUNCES_SHOWN = 20
_DIVERGED = 1e8
_PACES: dict[Pace | None, str] = {
    "zigzag": "So near that limit, the steps zigzag across the valley.",
    "small rate": "This rate is far below that, so a larger one would be quicker.",
    "small rate in a narrow valley": "This rate is far below that, so a larger one would be quicker. "
    "Even then, the valley’s flat floor takes many steps.",
    "narrow valley": "The steep sides of the valley limit the rate, and its flat floor then takes the time.",
    "round valley": "The valley is round, so one rate suits every direction.",
    None: "",
}


def ask(scene: Scene) -> float:
    """The controls, for the page's row of them. Gives the learning rate."""
    sums, standardised = fits.sums(scene.data), scene.view.standardise
    limit = stable_limit(sums.standardised() if standardised else sums)
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        st.html('<span class="lab-label">Learning rate</span>', width="content")
        rate = controls.number(
            "standard_rate" if standardised else "rate",
            "Learning rate",
            unset=float(f"{limit / 2:.0e}"),
            step=power_of_ten_below(limit / 10),
            label_visibility="collapsed",
            width=170,
        )
    controls.segments("start", "Start", {"yours": "From your line", "zero": "From (0, 0)"})
    controls.toggle("standardise", "Standardise x")
    return float(rate)


def show(scene: Scene, rate: float) -> None:
    line = scene.line if scene.view.start == "yours" else Line(0, 0)
    payload, sentences = _shown(scene.data, line, rate, scene.view.standardise, scene.notation)
    component.mount("descent", "walk", payload)
    prose.say(*sentences)


@cached_with_data
def _shown(
    data: Dataset, start: Line, rate: float, standardised: bool, notation: Notation
) -> tuple[dict[str, Any], list[str]]:
    sums, frame = fits.sums(data), geometry.frame(data)
    walked = walk(sums, start, rate, MOST_STEPS, standardised)
    least = walked.surface.least_ssr / walked.surface.n
    excess = np.maximum(walked.losses - least, (1e-4 * frame.tolerance) ** 2)
    steps = _steps_played(walked, excess)
    long = bool(steps[-1] > _EVERY_STEP_UNTIL)
    loss_x = np.log10(np.maximum(steps, 0.5)) if long else steps.astype(np.float64)
    in_view = walked.path[:1] if walked.outcome == "diverges" else walked.path[steps]
    payload = {
        "map": descent.valley(data, walked.surface, in_view, standardised, notation).json,
        "scatter": scatter.plain(data).json,
        "loss": descent.loss_axes(loss_x, np.log10(excess[steps]), long).json,
        "steps": steps.tolist(),
        "path": walked.path[steps].tolist(),
        "sums": walked.surface,
        "shift": sums.x_mean if standardised else 0,
        "unit": sums.x_sd if standardised else 1,
        "rate": rate,
        "lossCurve": np.column_stack([loss_x, np.log10(excess[steps])]).tolist(),
        "lossName": "Weighted mean squared error" if fits.is_weighted(data) else "Mean squared error",
        "names": board.names(data, notation),
        "xRange": frame.x,
        "tolerance": frame.tolerance,
    }
    # Written as it can be typed, with no raised power.
    largest = largest_stable_rate(walked.surface)
    stable = np.format_float_positional(largest) if largest > 1e-9 else str(largest)
    limit = (
        f"The largest stable rate {'with x standardised' if standardised else 'for this data'} is {stable}."
    )
    return payload, [_outcome(walked, notation), limit, _PACES[pace(walked, rate)]]


def _steps_played(walked: Walk, excess: Floats) -> Indices:
    """Every early step, then ever fewer, up to where there is nothing more to see."""
    last = _BOUNCES_SHOWN if walked.outcome == "bounces" and excess[-1] > excess[0] / 2 else MOST_STEPS
    if walked.settled is not None:
        last = max(10, walked.settled)
    elif len(runaway := np.flatnonzero(~(excess < _DIVERGED * excess[0]))):
        last = int(runaway[0]) - (not np.isfinite(excess[runaway[0]]))
    steps = np.arange(min(last, _EVERY_STEP_UNTIL) + 1)
    if last <= _EVERY_STEP_UNTIL:
        return steps
    return np.union1d(steps, np.geomspace(_EVERY_STEP_UNTIL, last, 150).round().astype(int))


def _outcome(walked: Walk, notation: Notation) -> str:
    both = f"{notation.alpha} and {notation.beta}"
    match walked.outcome:
        case "rests":
            return "The start is already at least squares, so no rate moves it. Choose another start."
        case "settles" if walked.settled:
            steps = formats.count(walked.settled, "step")
            return f"It takes {steps} for {both} to come within 1% of least squares."
        case "settles":
            return f"{both} start within 1% of least squares, and stay there."
        case "crawls":
            return f"After {MOST_STEPS:,} steps, {both} are still not both within 1% of least squares."
        case "bounces":
            return (
                "Each step crosses the valley and lands just as high, so the loss never gets to its minimum."
            )
        case "diverges":
            return (
                "The rate is too large: the steps overshoot the valley and land ever higher, so it diverges."
            )
