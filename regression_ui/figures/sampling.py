"""The still layers of the Sampling page: the lines so far, their histogram, and their intervals."""

import math

import numpy as np
import scipy

from regression_core.arrays import Floats, Indices
from regression_core.simulation.sampling import Runs
from regression_ui.base import colours, escape, formats
from regression_ui.base.colours import Look
from regression_ui.base.notation import Notation
from regression_ui.figures import base, histograms, marks, scatter
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import experiments, fits, geometry
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.results.experiments import Sample
from regression_ui.model.results.geometry import Range, padded, width
from regression_ui.text import experiments as words
from regression_ui.text import tables

MOST_SHOWN = 100
# A curve or an outline scaled to fewer draws than this would lie flat on the axis.
_FEW_DRAWS = 20


def by_group(data: Dataset | None, rows: Indices) -> list[tuple[Look, Indices]]:
    """Each group's look, with its places among these rows."""
    if data is None or (group := data.points.take(rows).group) is None:
        return [(colours.DATA, np.arange(len(rows)))]
    return [(look, np.flatnonzero(group == name)) for name, look in marks.group_looks(data).items()]


def sample(experiment: Experiment, shown: Sample | None) -> Figure:
    """The data, until there is a sample. The browser paints that, with its line, over the earlier lines."""
    data, lines, is_new = experiment.data, experiment.lines, experiment.run.resample == "new"
    x, y = _axes(experiment, shown)
    figure = base.blank(base.x_axis(data, x), base.axis(data.y_axis.title, y), showlegend=True)
    if not shown:
        scatter.add_sample_note(scatter.add_data(figure, data), data)
    elif len(shown.rows) < experiment.theory.n:
        base.add_note(figure, f"{len(shown.rows):,} of {experiment.theory.n:,} points drawn")
    if shown and not is_new:
        _add_faint_data(figure, data)
    if shown and lines:
        alphas, betas = lines.intercepts[-MOST_SHOWN:], lines.slopes[-MOST_SHOWN:]
        ends = [np.full(len(alphas), end) for end in x]
        faint = colours.OLS.faded(min(0.5, max(0.1, 1 / math.sqrt(len(alphas)))))
        base.add_segments(figure, ends, [alphas + betas * end for end in ends], faint, 2)
        base.add_curve(figure, [None], [None], colours.YOURS, words.sample_name(experiment), solid=True)
    if is_new:
        base.add_line(figure, experiment.theory.line, x, colours.TRUTH, f"{words.status(experiment)} line")
    else:
        base.add_line(figure, fits.ols(data).line, x, colours.TRUTH, "Observed")
    return figure


def bar_count(experiment: Experiment) -> int:
    draws = max(len(experiment.values), len(experiment.values_before))
    return int(np.clip(2 * math.sqrt(draws), 31, 61)) | 1


def histogram(experiment: Experiment, notation: Notation) -> Figure:
    """With the run before as an outline of the same area. The browser paints the tail."""
    values, before = experiment.values, experiment.values_before
    edges = np.linspace(*experiment.axis, bar_count(experiment) + 1)
    counts, outline = _counts(experiment, values), _counts(experiment, before).astype(float)
    if len(values) and len(before):
        outline *= max(len(values), _FEW_DRAWS) / len(before)
    x, curve = _theory_curve(experiment)
    tallest = max(3, counts.max(), outline.max(), curve.max(initial=0))
    whole = {"dtick": 1} if tallest < 6 else {}
    figure = base.blank(
        base.axis(words.axis_title(experiment, notation), experiment.axis, zeroline=False),
        base.axis(f"{words.noun(experiment)}s", (0, 1.12 * tallest), tickformat=",d", **whole),
    )
    histograms.add_bars(figure, counts, edges, colours.OLS, "Now")
    figure.data[-1] |= {"showlegend": False, "hovertemplate": "", "hoverinfo": "skip"}
    if len(before):
        base.add_curve(
            figure,
            np.repeat(edges, 2),
            np.concatenate([[0], np.repeat(outline, 2), [0]]),
            colours.MEAN,
            words.outline_name(experiment),
            solid=True,
        )
    if len(curve):
        base.add_curve(figure, x, curve, colours.TRUTH, words.curve_name(experiment))
    if experiment.axis[0] <= experiment.observed <= experiment.axis[1]:
        figure.add(
            "scatter",
            x=[experiment.observed],
            y=[0],
            mode="markers",
            marker=base.mark(colours.TRUTH, 16) | {"symbol": "triangle-up"},
            name=f"Observed: {formats.number(experiment.observed)}",
            legendgroup="Observed",
            cliponaxis=False,
            hoverinfo="skip",
        )
    if beyond := len(values) - int(counts.sum()):
        figure.annotate(f"{beyond:,} off the chart", 0, 1)
    if not len(values) and not len(before):
        figure.annotate(f"Press <b>Draw 1</b>.<br>Each {words.noun(experiment)} lands here.", 0.5, 0.5)
    return figure


def with_threshold(experiment: Experiment, notation: Notation) -> Figure:
    """For a still picture."""
    line = base.stroke(colours.CONTRAST, 2, solid=True)
    figure = histogram(experiment, notation)
    figure.span("x", experiment.threshold, experiment.threshold, line=line)
    return figure


def intervals(experiment: Experiment, notation: Notation) -> Figure:
    runs, method = experiment.lines, experiment.method
    assert isinstance(runs, Runs)
    widths = runs.half_widths[method]
    assert widths is not None
    numbers = np.arange(1.0, len(widths) + 1)[-MOST_SHOWN:]
    slopes, widths = runs.slopes[-MOST_SHOWN:], widths[-MOST_SHOWN:]
    holds = np.abs(slopes - runs.beta) <= widths
    # One axis for every method, so that a switch shows how the widths differ.
    drawable = (runs.half_widths[name] for name in ("classical", "hc3"))
    widest = np.max([some[-MOST_SHOWN:] for some in drawable if some is not None], axis=0)
    ends = padded((min(runs.beta, *slopes - widest), max(runs.beta, *slopes + widest)), 0.04)
    figure = base.blank(
        base.axis(f"slope {notation.beta}", ends),
        base.axis(
            f"{tables.error_name(experiment.data, method)} intervals",
            tickformat=",d",
            zeroline=False,
            dtick=1 if len(numbers) < 6 else None,
        ),
    )
    for name, look, rows, weight in [
        ("Holds", colours.OLS, holds, 1.2),
        ("Misses", colours.CONTRAST, ~holds, 2.5),
    ]:
        base.add_segments(
            figure,
            [(slopes - widths)[rows], (slopes + widths)[rows]],
            [numbers[rows]] * 2,
            look.colour,
            weight,
            name=name,
            legendgroup=name,
        )
    marker = {"color": colours.CONTRAST.colour, "symbol": colours.CONTRAST.symbol, "size": 8}
    figure.add(
        "scatter",
        x=slopes[~holds],
        y=numbers[~holds],
        mode="markers",
        marker=marker,
        showlegend=False,
        hoverinfo="skip",
    )
    figure.span("x", runs.beta, runs.beta, line=base.stroke(colours.TRUTH))
    return figure.copy(showlegend=True)


def _axes(experiment: Experiment, shown: Sample | None) -> tuple[Range, Range]:
    """The data's own, widened to hold this population and the earlier ones."""
    data, frame = experiment.data, geometry.frame(experiment.data)
    worlds = [experiments.theory(data, run) for run in (experiment.run, *experiment.view.earlier_runs)]
    x = [*frame.x, *(end for world in worlds for end in padded(world.x, 0.04))]
    y = [*frame.y, *(end for world in worlds for end in world.y)]
    if shown:
        y += padded((shown.y.min(), shown.y.max()), 0.03)
    return (min(x), max(x)), (min(y), max(y))


def _add_faint_data(figure: Figure, data: Dataset) -> None:
    rows = fits.drawn(data).rows
    for look, members in by_group(data, rows):
        marker = base.point_marker(len(rows), look)
        faint = marker | {"color": look.faded(0.2)}
        x, y = data.x[rows[members]], data.y[rows[members]]
        figure.add("scatter", x=x, y=y, mode="markers", marker=faint, showlegend=False, hoverinfo="skip")
        if data.points.group is not None:
            name = escape.plotly(look.name)
            figure.add("scatter", x=[None], y=[None], mode="markers", marker=marker, name=name)


def _counts(experiment: Experiment, values: Floats) -> Indices:
    """By the same places that the browser counts the tail by."""
    return np.histogram(experiment.places(values), bar_count(experiment), (0, 1))[0]


def _theory_curve(experiment: Experiment) -> tuple[Floats, Floats]:
    """The count that theory expects in a bar centred on each x. Empty where it has no curve."""
    theory, draws = experiment.theory, len(experiment.values)
    if draws < _FEW_DRAWS or not words.curve_name(experiment):
        return np.empty(0), np.empty(0)
    x, half_bar = np.linspace(*experiment.axis, 300), width(experiment.axis) / bar_count(experiment) / 2
    sides = np.array([x - half_bar, x + half_bar])
    if experiment.statistic == "t":
        below = scipy.special.stdtr(theory.degrees_of_freedom, sides)
    else:
        below = scipy.special.ndtr((sides - theory.slope) / theory.slope_sd)
    expected = draws * (below[1] - below[0])
    is_visible = expected > expected.max() / 1000
    return x[is_visible], expected[is_visible]
