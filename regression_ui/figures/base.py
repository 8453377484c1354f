"""The layout and the marks that all figures share. The browser adds the theme's text colour."""

from typing import Any

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Indices
from regression_core.fitting.lines import Line
from regression_ui.base import colours, escape
from regression_ui.base.colours import Look
from regression_ui.figures import tips
from regression_ui.figures.figure import Figure
from regression_ui.figures.marks import Marks, group_looks
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import geometry
from regression_ui.model.results.geometry import Range

CLEAR = "rgba(0,0,0,0)"
# At one size, these have less ink than a circle.
_SYMBOL_SIZES = {"triangle-up": 1.35, "triangle-down": 1.35, "cross": 1.2, "x": 1.2, "star": 1.3}
# An axis within these may be one of years, which take no comma.
_YEARS = (1000, 2300)
_DATE_TICKS = [
    *((f"{years}YS", years * 365.25, "%Y") for years in (100, 50, 20, 10, 5, 2, 1)),
    *((f"{months}MS", months * 30.4, "%b %Y") for months in (6, 3, 2, 1)),
    *((f"{days}D", days, "%d %b %Y") for days in (14, 7, 2, 1)),
    *((f"{minutes}min", minutes / 1440, "%d %b %H:%M") for minutes in (720, 360, 120, 60, 30, 10, 5, 1)),
    *((f"{seconds}s", seconds / 86_400, "%H:%M:%S") for seconds in (30, 10, 2, 1)),
]


def axis(title: str, limits: Range | None = None, **more: Any) -> dict[str, Any]:
    """`title` may hold users' text."""
    settings = {
        "title": {"text": escape.plotly(title), "standoff": 8},
        "range": limits,
        "gridcolor": colours.GRID,
        "zerolinecolor": colours.MEAN.faded(0.55),
        "exponentformat": "power",
        "minexponent": 5,
        "separatethousands": not (limits and _YEARS[0] <= limits[0] and limits[1] <= _YEARS[1]),
        "automargin": True,
        "ticks": "",
        "ticklabelstandoff": 4,
        "fixedrange": True,
        **more,
    }
    return {name: value for name, value in settings.items() if value is not None}


def blank(x: dict[str, Any], y: dict[str, Any], **more: Any) -> Figure:
    layout = {
        "xaxis": x,
        "yaxis": y,
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 10, "r": 12, "t": 10, "b": 10},
        "font": {"size": 15},
        # Above the axes, where it hides no point.
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            # Plotly gives every entry the widest one's width, unless each is a group of its own.
            "traceorder": "grouped",
            "tracegroupgap": 0,
            "itemwidth": 30,
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "dragmode": False,
    }
    return Figure(layout | more)


def x_axis(data: Dataset, limits: Range | None = None) -> dict[str, Any]:
    """The data's x axis, with dates as its ticks where x is time."""
    limits, time = limits or geometry.frame(data).x, data.x_axis.time
    first, last = (pd.Timestamp(end) for end in time.to_moments(np.array(limits))) if time else (None, None)
    if not (time and first and last and first.year > 0 and last.year < 10_000):
        return axis(time.description if time else data.x_axis.title, limits)
    days = (last - first).total_seconds() / 86_400
    every, _, style = next((tick for tick in _DATE_TICKS if days / tick[1] >= 3), _DATE_TICKS[-1])
    years = int(every[:-2]) if every.endswith("YS") else 1
    start = (
        pd.Timestamp(max(1, first.year // years * years), 1, 1) if every.endswith("S") else first.floor(every)
    )
    ticks = pd.date_range(start, last, freq=every)
    ticks = ticks[ticks >= first]
    return axis(
        data.x_axis.title,
        limits,
        zeroline=False,
        tickvals=time.to_x(ticks.to_numpy()).tolist(),
        ticktext=list(ticks.strftime(style)),
    )


def stroke(look: Look, width: float = 3, solid: bool = False) -> dict[str, Any]:
    dash = "solid" if solid or not look.dash else ",".join(f"{length}px" for length in look.dash)
    return {"color": look.colour, "width": width, "dash": dash}


def mark(look: Look, size: float = 14) -> dict[str, Any]:
    return {"color": look.colour, "symbol": look.symbol, "size": size, "line": {"color": "white", "width": 1}}


def add_curve(figure: Figure, x: Any, y: Any, look: Look, name: str = "", solid: bool = False) -> None:
    line, name = stroke(look, solid=solid), name or look.name
    figure.add("scatter", x=x, y=y, mode="lines", line=line, name=name, legendgroup=name, hoverinfo="skip")


def add_line(figure: Figure, line: Line, ends: Range, look: Look, name: str = "") -> None:
    add_curve(figure, ends, line.predict(ends), look, name)


def add_segments(
    figure: Figure, x: list[Floats], y: list[Floats], colour: str, width: float, **more: Any
) -> None:
    """Many shapes as one trace. `x` and `y` list the shapes' first corners, then their second, and so on."""
    gap = np.full(len(x[0]), np.nan)
    figure.add(
        "scatter",
        x=_compact(np.column_stack([*x, gap]).ravel()),
        y=_compact(np.column_stack([*y, gap]).ravel()),
        mode="lines",
        line={"color": colour, "width": width},
        **{"hoverinfo": "skip", "showlegend": "name" in more, **more},
    )


def point_marker(count: int, look: Look = colours.DATA) -> dict[str, Any]:
    marks = Marks.for_count(count)
    size = 2 * marks.radius * _SYMBOL_SIZES.get(look.symbol, 1)
    return {"color": look.faded(marks.opacity), "size": round(size, 1), "symbol": look.symbol}


def add_points(
    figure: Figure,
    data: Dataset,
    x: Floats,
    y: Floats,
    rows: Indices,
    fit: tips.Predictor | None = None,
    hollow: tuple[Floats, Floats] | None = None,
    bars: Floats | None = None,
    x_bars: Floats | None = None,
) -> None:
    """The given rows of the data, drawn at (x, y) by group, each with its tip.

    `fit` gives the tips their ŷ. `hollow` is where the points of `data.hollow` go, if they have a place on
    this chart. `bars` and `x_bars` are the lengths of any error bars, for every row of the data.
    """
    points, looks = data.points.take(rows), group_looks(data) or {"": colours.DATA}
    marks = Marks.for_count(len(rows))
    for name, look in looks.items():
        chosen = np.full(len(rows), True) if points.group is None else (points.group == name).to_numpy()
        for direction, sizes in [("y", bars), ("x", x_bars)]:
            if sizes is not None:
                _add_bars(figure, x[chosen], y[chosen], sizes[rows][chosen], direction, look, marks)
        label = "" if points.group is None else escape.plotly(look.name)
        _add_markers(figure, x[chosen], y[chosen], point_marker(len(rows), look), label)
    parts = [points]
    if data.hollow and hollow:
        sigma = 0 if bars is None else bars[rows]
        left = _in_view(figure.layout["xaxis"], x, hollow[0])
        top = _in_view(figure.layout["yaxis"], np.append(y - sigma, y + sigma), hollow[1])
        wild = (left != hollow[0]) | (top != hollow[1])
        groups = np.full(len(left), "") if data.hollow.group is None else data.hollow.group.to_numpy()
        for chosen, name, style in [
            (~wild, marks.hollow_name, "open"),
            (wild, marks.beyond_name, "open-dot"),
        ]:
            if chosen.any():
                marker = {
                    "color": [looks[group].colour for group in groups[chosen]],
                    "symbol": [f"{looks[group].symbol}-{style}" for group in groups[chosen]],
                    "size": 2 * marks.hollow_radius,
                    "line": {"width": marks.hollow_width},
                }
                _add_markers(figure, left[chosen], top[chosen], marker, name)
        parts, x, y = [points, data.hollow], np.append(x, left), np.append(y, top)
    tips.attach(figure, data, tips.payload(data, parts, x, y, fit))


def _add_markers(figure: Figure, x: Floats, y: Floats, marker: dict[str, Any], name: str) -> None:
    figure.add(
        "scatter",
        x=_compact(x),
        y=_compact(y),
        mode="markers",
        marker=marker,
        hoverinfo="skip",
        name=name,
        legendgroup=f"points {name}",
        showlegend=bool(name),
        cliponaxis=False,
    )


def _add_bars(
    figure: Figure, x: Floats, y: Floats, sigma: Floats, direction: str, look: Look, marks: Marks
) -> None:
    """Plotly's own error bars have caps, but take an element each, so many bars are drawn as one path."""
    colour = look.faded(marks.bar_opacity)
    if not marks.bar_cap:
        across, up = (sigma, 0) if direction == "x" else (0, sigma)
        add_segments(figure, [x - across, x + across], [y - up, y + up], colour, marks.bar_width)
        return
    error = {"array": sigma, "color": colour, "thickness": marks.bar_width, "width": marks.bar_cap}
    figure.add(
        "scatter", x=x, y=y, mode="none", hoverinfo="skip", showlegend=False, **{f"error_{direction}": error}
    )


def _compact(values: Floats) -> Any:
    """At half the size, where many values lose nothing that a screen could show."""
    finite = values[np.isfinite(values)]
    if len(finite) < 100 or not 1e-30 < np.abs(finite).max() < min(1e30, 100 * np.ptp(finite)):
        return values
    return values.astype(np.float32)


def _in_view(axis: dict[str, Any], values: Floats, hollow: Floats) -> Floats:
    """Puts wild hollow points on the axis's end. An axis that would find its own range is given one."""
    if "range" not in axis:
        ends = float(np.nanmin(values)), float(np.nanmax(values))
        axis["range"] = geometry.padded(geometry.with_tame(ends, hollow), 0.08)
    low, high = axis["range"]
    return np.clip(hollow, float(low), float(high))


def add_note(figure: Figure, text: str) -> None:
    if text:
        figure.annotate(text, 1, 0, xanchor="right", yanchor="bottom", opacity=0.8)
