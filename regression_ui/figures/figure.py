"""A chart, as the JSON that plotly.js draws."""

import base64
import copy
import functools
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np


@dataclass(eq=False)
class Figure:
    """Plotly's own `Figure` checks each property as it is set, which took a third of the server's time.

    So this one checks nothing, and the tests have Plotly check every figure that they draw.
    """

    layout: dict[str, Any]
    data: list[dict[str, Any]] = field(default_factory=list)

    def add(self, kind: str, **trace: Any) -> None:
        self.data.append({"type": kind, **trace})

    def annotate(self, text: str, x: float, y: float, **more: Any) -> None:
        """`x` and `y` are shares of the plot's width and height."""
        note = {"text": text, "x": x, "y": y, "xref": "paper", "yref": "paper", "showarrow": False, **more}
        self.layout.setdefault("annotations", []).append(note)

    def span(self, axis: str, low: float, high: float, **style: Any) -> None:
        """A band from edge to edge, between two values on the axis "x" or "y". Equal values give a line."""
        other = "y" if axis == "x" else "x"
        place = {f"{axis}0": low, f"{axis}1": high, f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
        self.layout.setdefault("shapes", []).append(
            {"type": "line" if low == high else "rect", **place, **style}
        )

    def copy(self, **layout: Any) -> "Figure":
        """One that can be added to. The keywords replace parts of its layout."""
        return Figure(copy.deepcopy(self.layout) | layout, list(self.data))

    @functools.cached_property
    def json(self) -> str:
        """For a finished figure. It is kept with its data set, so a rerun need not write it out again."""
        return msgspec.json.encode({"data": self.data, "layout": self.layout}, enc_hook=_written).decode()


def _written(value: np.ndarray | np.generic) -> object:
    """An array goes as plotly.js's typed array, which has no integers of 64 bits."""
    if not (value.ndim and value.size):
        return value.tolist()
    array = value.astype(float) if value.dtype == np.int64 else value
    written = {"dtype": array.dtype.str[1:], "bdata": base64.b64encode(array.tobytes()).decode()}
    return written | {"shape": ", ".join(map(str, array.shape))} if array.ndim > 1 else written
