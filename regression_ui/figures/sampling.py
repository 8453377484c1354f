"""Many fitted lines at once: from repeated samples, or from a class."""

import math

import numpy as np
import plotly.graph_objects as go

from regression_core.arrays import Floats
from regression_core.lines import Line
from regression_core.sampling import Runs
from regression_ui import colours
from regression_ui.colours import Look
from regression_ui.dataset import Dataset
from regression_ui.figures import base, scatter

MOST_SHOWN = 100


def add_lines(figure: go.Figure, data: Dataset, alphas: Floats, betas: Floats, look: Look, name: str) -> None:
    ends = [np.full(len(alphas), end) for end in data.frame.x]
    opacity = min(0.9, max(0.1, 1.2 / math.sqrt(len(alphas))))
    base.add_segments(figure, ends, [alphas + betas * end for end in ends], look.faded(opacity), 2)
    # One faint line would not show in the legend.
    base.add_curve(figure, [None], [None], look, name, solid=True)


def fan(data: Dataset, intercepts: Floats, slopes: Floats, truth: Line, truth_name: str) -> go.Figure:
    figure = go.Figure(scatter.plain(data))
    shown = min(len(slopes), MOST_SHOWN)
    add_lines(
        figure,
        data,
        intercepts[-shown:],
        slopes[-shown:],
        colours.OLS,
        f"Last {shown} fits" if shown > 1 else "The fit",
    )
    base.add_line(figure, truth, data.frame.x, colours.TRUTH, truth_name)
    figure.update_traces(line_width=5, selector={"name": truth_name})
    return figure


def histogram(slopes: Floats, centre: float, sd: float, slope_name: str, curve_name: str) -> go.Figure:
    """Against the normal curve with the given centre and standard deviation."""
    reach = max(4 * sd, float(np.percentile(np.abs(slopes - centre), 99.5)))
    bins = int(np.clip(2 * math.sqrt(len(slopes)), 15, 60)) | 1
    counts, edges = np.histogram((slopes - centre) / reach, bins, (-1, 1))
    gap, x = reach * (edges[1] - edges[0]), np.linspace(centre - reach, centre + reach, 200)
    figure = base.blank(base.axis(slope_name), base.axis("samples"))
    figure.add_bar(
        x=centre + reach * edges[:-1] + gap / 2,
        y=counts,
        width=gap,
        marker_color=colours.OLS.faded(0.55),
        name="Slopes",
    )
    expected = len(slopes) * gap / (sd * math.sqrt(2 * math.pi)) * np.exp(-(((x - centre) / sd) ** 2) / 2)
    base.add_curve(figure, x, expected, colours.TRUTH, curve_name)
    if beyond := len(slopes) - int(counts.sum()):
        figure.add_annotation(
            text=f"{beyond:,} off the chart", x=1, y=1, xref="paper", yref="paper", showarrow=False
        )
    return figure


def intervals(runs: Runs, widths: Floats, slope_name: str) -> go.Figure:
    numbers = np.arange(1.0, len(widths) + 1)[-MOST_SHOWN:]
    slopes, widths = runs.slopes[-MOST_SHOWN:], widths[-MOST_SHOWN:]
    holds = np.abs(slopes - runs.beta) <= widths
    figure = base.blank(
        base.axis(slope_name),
        base.axis("sample", tickformat=",d", zeroline=False, dtick=1 if len(numbers) < 6 else None),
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
        )
    marker = {"color": colours.CONTRAST.colour, "symbol": colours.CONTRAST.symbol, "size": 8}
    figure.add_scatter(
        x=slopes[~holds], y=numbers[~holds], mode="markers", marker=marker, showlegend=False, hoverinfo="skip"
    )
    return figure.add_vline(runs.beta, line=base.stroke(colours.TRUTH)).update_layout(showlegend=True)
