"""A self-contained HTML report, made of the same sentences, tables and figures as the pages."""

import textwrap

import msgspec
from plotly.io import to_html

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_ui.base import escape
from regression_ui.base.notation import Notation
from regression_ui.downloads import curve_parts, inlining
from regression_ui.figures import fitted, residuals, sampling, scatter
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, extremes, fits, shown_fits
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.view import View
from regression_ui.text import (
    experiments,
    findings,
    groups,
    markup,
    prediction,
    solution,
    steps,
    tables,
    writing,
)
from regression_ui.text import extremes as extreme_words

_MOST_POINTS_LISTED = 60
_PIXELS_PER_LETTER = 11
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1c2430; }
body { max-width: 680px; margin: 2rem auto; padding: 0 1rem; }
h1, p, li { overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.15rem; margin-top: 1.6rem; break-after: avoid; }
table { border-collapse: collapse; width: 100%; margin: 1rem 0; font-size: 0.9rem; }
th, td { text-align: right; padding: 0.3rem 0.5rem; border-bottom: 1px solid #d5d9e0; }
th:first-child { text-align: left; }
td, tbody th { white-space: nowrap; }
figure { margin: 0; }
.lab-table, figure { overflow-x: auto; }
.lab-equation { font-size: 1.15rem; font-weight: 600; }
.lab-aside, dt { color: #4a5568; }
.lab-notice { padding: 0.5rem 0.8rem; border-left: 0.3rem solid #2b83db; background: #2b83db1f; }
.lab-tiles { display: flex; flex-wrap: wrap; gap: 0.3rem 2rem; }
sub { line-height: 0; }
dd { margin: 0; font-weight: 600; }
figure, tr { break-inside: avoid; }
@page { margin: 15mm; }
@media print { body { margin: 0 auto; padding: 0; } }
"""


def html(data: Dataset, line: Line | None, view: View, notation: Notation) -> str:
    """`line` is the learner's own, if there is one."""
    if problem := fits.problem(data):
        raise DataError(problem)
    others = shown_fits.comparisons(data, view)
    if line:
        others += (shown_fits.yours(line),)
    curve = curve_parts.report(data, view, notation, _chart)
    extreme_lines = (*extremes.revealed(data, view), *extremes.pinned(data, view))
    opening = [
        markup.say(f"{data.n:,} of {data.total_rows:,} rows used.", data.about.credit if data.about else ""),
        markup.bullets(step.text for step in steps.taken(data, data.steps)),
        *([*curve, "<h2>A straight line, for comparison</h2>"] if curve else []),
        markup.equation(writing.equation(data, analyses.solution(data).fit.line, notation)),
        solution.own_terms(data, notation),
        _chart(fitted.with_solution(data, (*others, *extreme_lines), view.limits), 380),
        markup.aside(scatter.sample_note(data)),
    ]
    sections = {
        "Estimates": [*solution.estimates(data, view, notation), *solution.details(data, view, notation)],
        "Steepest and shallowest lines": extreme_words.blocks(data, view, notation),
        "One line per group": _groups(data, view, notation),
        "Prediction": _prediction(data, view),
        "From a measured y to x": prediction.backwards(data, view),
        "Through the origin": _through_origin(data, view, notation),
        "Residuals": [_chart(residuals.pattern(data, "x"), 280), markup.bullets(findings.pattern(data))],
        "Analysis of variance": [] if fits.is_weighted(data) else solution.anova(data, notation),
        "Lines compared": solution.compared(data, others, notation),
        "The unweighted line": solution.unweighted(data, view, notation),
        "Sampling": _experiment(data, view, notation),
        "The points": _points(data),
        "Notes on the data": [markup.say(note) for note in data.notes],
    }
    body = "".join(
        opening + [f"<h2>{name}</h2>{''.join(blocks)}" for name, blocks in sections.items() if blocks]
    )
    title = escape.html(data.name)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{title}</title><style>{_STYLE}</style>{inlining.plotly()}</head>"
        f"<body><main><h1>{title}</h1>{markup.without_advice(body)}</main></body></html>"
    )


def _groups(data: Dataset, view: View, notation: Notation) -> list[str]:
    if not analyses.groups(data):
        return []
    return [
        _chart(fitted.with_group_lines(data), 380),
        *groups.blocks(data, view, notation),
        groups.sizes(data),
    ]


def _prediction(data: Dataset, view: View) -> list[str]:
    if not view.asks_prediction:
        return []
    at, level = prediction.where(data, view.at), view.confidence / 100
    return [
        *prediction.blocks(data, at, level),
        _chart(fitted.with_prediction(data, at, level), 340),
    ]


def _through_origin(data: Dataset, view: View, notation: Notation) -> list[str]:
    if not view.asks_origin_line:
        return []
    return [
        *solution.through_origin(data, analyses.through_origin(data), view, notation),
        _chart(fitted.with_origin_line(data), 340),
    ]


def _experiment(data: Dataset, view: View, notation: Notation) -> list[str]:
    if not view.draws or fits.has_x_bars(data):
        return []
    try:
        experiment = Experiment.of(data, view)
    except DataError as error:
        return [markup.say(str(error))]
    before = [f"The outline is {experiments.record(data, run)}" for run in view.earlier_runs[-1:]]
    return [
        markup.say(experiments.record(data, experiment.run), *before),
        *experiments.opening(experiment),
        _chart(sampling.with_threshold(experiment, notation), 320),
        markup.aside(experiments.tail_count(experiment), *experiments.notes(experiment)),
    ]


def _points(data: Dataset) -> list[str]:
    if data.n > _MOST_POINTS_LISTED:
        return []
    return [markup.table("The points", *tables.points(data))]


def _chart(figure: Figure, height: int) -> str:
    # The points' tips are for the pages, and hold names that a still picture does not show.
    still = figure.copy(width=660, height=height, meta=None)
    still.layout["font"]["color"] = "#1c2430"
    # The pages wrap a long title as they measure it, and Plotly alone would cut it off.
    title = still.layout["yaxis"]["title"]
    lines = textwrap.wrap(title["text"], height // _PIXELS_PER_LETTER, break_long_words=False)
    title["text"] = "<br>".join(lines)
    written = msgspec.json.decode(still.json)
    chart = to_html(written, {"staticPlot": True}, include_plotlyjs=False, full_html=False, validate=False)
    return f"<figure>{chart}</figure>"
