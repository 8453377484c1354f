"""The parts that histograms share."""

import math
from typing import Any

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_ui.base.colours import Look
from regression_ui.figures import base
from regression_ui.figures.figure import Figure


def count_axis(title: str, counts: Indices) -> dict[str, Any]:
    most = int(counts.max())
    whole = {"dtick": 1} if most < 6 else {}
    return base.axis(title, (0, 3.2) if most < 3 else None, rangemode="tozero", tickformat=",d", **whole)


def add_bars(figure: Figure, counts: Indices, edges: Floats, look: Look, name: str, **marker: Any) -> None:
    """Bars in one bin stack."""
    figure.add(
        "bar",
        x=(edges[:-1] + edges[1:]) / 2,
        y=counts,
        width=edges[1] - edges[0],
        marker={"color": look.faded(0.6), "line": {"width": 0}, **marker},
        name=name,
        hovertemplate="%{y:,}<extra></extra>",
    )
    figure.layout |= {"barmode": "stack", "showlegend": True}
    figure.layout["legend"]["traceorder"] = "normal"


def add_normal(
    figure: Figure, edges: Floats, n: int, centre: float, sd: float, look: Look, name: str
) -> None:
    """The counts that n normal values would give in these bins."""
    x = np.linspace(max(edges[0], centre - 5 * sd), min(edges[-1], centre + 5 * sd), 200)
    # Bins wider than the curve hold all of it.
    peak = n * min(1.0, (edges[1] - edges[0]) / (sd * math.sqrt(2 * math.pi)))
    base.add_curve(figure, x, peak * np.exp(-(((x - centre) / sd) ** 2) / 2), look, name)
