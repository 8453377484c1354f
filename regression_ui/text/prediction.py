"""A prediction at one x, in the data's original units, as blocks of HTML for the page and the report."""

import datetime
import math

import numpy as np

from regression_core.inference.intervals import Interval
from regression_core.inference.original_scales import LOG_BASES, Calibration, calibrate, predict
from regression_ui.base import formats
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits, geometry
from regression_ui.model.view import View
from regression_ui.text import findings, groups, markup, sentences, writing

DATES = (datetime.date(1000, 1, 1), datetime.date(3000, 1, 1))
_BANDS = "The narrow band is the doubt about the line. The wide one adds the scatter of points about it."
_ONE_BAND = "The band is the doubt about the line. A new point would add its own error bar."
_LINE_ALONE = "This is the doubt about the line alone. The reading’s own error bar would add to it."


def where(data: Dataset, asked: float | None) -> float:
    """The x to predict at. Like `asked`, it is on the scale that x was fitted on."""
    at = _usual(data) if asked is None or math.isnan(original_x(data, asked)) else asked
    if time := analyses.unscaled(data).x_axis.time:
        limits = time.to_x(np.array(DATES, dtype="datetime64[s]"))
        if (x := float(np.clip(original_x(data, at), *limits))) != original_x(data, at):
            return float(data.x_axis.scale.apply(np.array(x)))
    return at


def step(data: Dataset) -> float:
    """In original units."""
    return 10 * geometry.frame(analyses.unscaled(data)).x_step


def original_x(data: Dataset, at: float) -> float:
    """NaN where no x gives this value. Rounded, so that 3,000 comes back from its log as 3,000."""
    scale = data.x_axis.scale
    return float(f"{scale.undo(np.array(at)):.13g}") if scale else at


def place_of(data: Dataset, at: float) -> str:
    """How a sentence about a prediction begins."""
    plain = analyses.unscaled(data)
    x, written = plain.x_axis, writing.x_value(plain, original_x(data, at))
    return f"On {written}" if x.time else f"Where {x.short_name} is {x.amount(written)}"


def blocks(data: Dataset, at: float, level: float) -> list[str]:
    """`at` is on the scale that x was fitted on."""
    plain, scale, solution = analyses.unscaled(data), data.y_axis.scale, analyses.solution(data)
    estimate, y, place = predict(solution.fit, at, scale.kind, level), plain.y_axis, place_of(data, at)
    if estimate.value is None:
        return [
            markup.notice(
                f"{place}, the line gives a {data.y_axis.short_name} that no {y.short_name} can have."
            )
        ]
    value = y.amount(writing.y_value(plain, estimate.value / scale.factor))
    head = [
        markup.equation(f"{place}, predicted {y.short_name} is {value}.", "prediction"),
        extrapolation(data, at),
        markup.notice(groups.warning(data)),
    ]
    if estimate.centre is None or estimate.observation is None:
        return [*head, markup.say("Two points leave no residuals, so there are no intervals.")]

    def ends(interval: Interval) -> str:
        return writing.y_interval(plain, (interval[0] / scale.factor, interval[1] / scale.factor))

    rows = [
        [f"Confidence band: the {centre_name(data)} at this x", ends(estimate.centre)],
        ["Prediction band: one new point", ends(estimate.observation)],
    ]
    has_new = analyses.predicts_new_points(data)
    return [
        *head,
        markup.notice(findings.unreliable_bands(data)),
        markup.table("Intervals", ["", f"{formats.level(level)} interval"], rows if has_new else rows[:1]),
        markup.aside(_BANDS if has_new else _ONE_BAND, *_notes(data)),
    ]


def _notes(data: Dataset) -> list[str]:
    plain, kind, notes = analyses.unscaled(data), data.y_axis.scale.kind, []
    if kind != "none":
        back = "logs" if kind in LOG_BASES else "another scale"
        notes.append(
            f"A prediction back from {back} is a median, not a mean: half of new points fall below it."
        )
    if kind == "square" and fits.y_range(plain)[0] < 0:
        name = plain.y_axis.short_name
        notes.append(f"Squaring loses the sign, so these are sizes of {name}, which can be negative.")
    return [*notes, sentences.pooled(data)]


def calibration(data: Dataset, view: View) -> Calibration:
    """The x for the view's measured y, before x's change of units is undone."""
    assert view.measured is not None
    estimate = calibrate(
        analyses.solution(data).fit,
        float(data.y_axis.scale.apply(np.array(view.measured))),
        view.readings if analyses.predicts_new_points(data) else math.inf,
        data.x_axis.scale.kind,
        view.confidence / 100,
    )
    if (time := analyses.unscaled(data).x_axis.time) and estimate.value is not None:
        low, high = time.to_x(np.array(DATES, dtype="datetime64[s]")) * data.x_axis.scale.factor
        if not all(low <= x <= high for x in (estimate.value, *(estimate.interval or ()))):
            return Calibration(None)
    return estimate


def backwards(data: Dataset, view: View) -> list[str]:
    """From a measured y to its x, as a calibration line is used."""
    if view.measured is None:
        return []
    plain, scale, estimate = analyses.unscaled(data), data.x_axis.scale, calibration(data, view)
    x, y = plain.x_axis, plain.y_axis
    measured = y.amount(formats.exactly(view.measured))
    if view.readings > 1 and analyses.predicts_new_points(data):
        measured += f" (the mean of {view.readings:,} readings)"
    if estimate.value is None:
        return [markup.notice(f"The line gives no single {x.short_name} where {y.short_name} is {measured}.")]
    value = estimate.value / scale.factor
    written = (
        writing.x_value(plain, value)
        if x.time
        else x.amount(
            writing.x_value(plain, value) if x.is_money else formats.ungrouped(formats.number(value, 5))
        )
    )
    head = [
        markup.equation(
            f"Where {y.short_name} is {measured}, estimated {x.short_name} is {written}.", "calibration"
        ),
        extrapolation(data, float(scale.apply(np.array(value)))),
    ]
    if estimate.interval is None or estimate.standard_error is None:
        why = "The slope could be 0" if analyses.solution(data).fit.noise_sd else "There are no residuals"
        return [*head, markup.say(f"{why}, so there is no interval.")]
    low, high = (end / scale.factor for end in estimate.interval)
    ends = " to ".join(map(x.date, (low, high))) if x.time else formats.interval((low, high))
    error = formats.number(estimate.standard_error / scale.factor, 3)
    rough = "The slope is unsure, so this interval is rough." if estimate.is_rough else ""
    return [
        *head,
        markup.notice(findings.unreliable_bands(data) or rough),
        markup.say(
            f"{formats.level(view.confidence / 100)} interval: {ends}.",
            f"Standard error: {error}." if scale.kind == "none" and not x.time else "",
        ),
        "" if analyses.predicts_new_points(data) else markup.aside(_LINE_ALONE),
    ]


def centre_name(data: Dataset) -> str:
    return "mean" if data.y_axis.scale.kind == "none" else "median"


def _usual(data: Dataset) -> float:
    """An x in the upper part of the data, which is round in its original units."""
    low, high = fits.x_range(data)
    exact = low + 0.85 * (high - low)
    rounded = np.round(original_x(data, exact), -round(math.log10(step(data))))
    at = float(data.x_axis.scale.apply(np.array(rounded)))
    return at if low <= at <= high else exact if math.isfinite(rounded) else high


def extrapolation(data: Dataset, at: float, fit: str = "line") -> str:
    (low, high), plain = fits.x_range(data), analyses.unscaled(data)
    if low <= at <= high:
        return ""
    # Undoing a square loses the sign of x.
    ends = (
        fits.x_range(plain)
        if data.x_axis.scale.kind == "square"
        else (original_x(data, low), original_x(data, high))
    )
    first, last = (writing.x_value(plain, end) for end in sorted(ends))
    return markup.notice(
        f"This is extrapolation: the data runs only from {first} to {last},",
        f"and the {fit} may not hold beyond.",
    )
