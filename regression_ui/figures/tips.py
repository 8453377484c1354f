"""What `browser/shared/points.js` says about each point of a chart. It travels in `layout.meta`."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec
import numpy as np

from regression_core.arrays import Floats
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.points import Points
from regression_ui.model.results import geometry

_LONGEST_LABEL = 60


class Predictor(Protocol):
    def predict(self, x: Floats, /) -> Floats: ...


@dataclass(frozen=True)
class Named:
    """For a chart of several lines, so that a tip says whose ŷ it gives."""

    name: str
    fit: Predictor

    def predict(self, x: Floats, /) -> Floats:
        return self.fit.predict(x)


def payload(
    data: Dataset, parts: list[Points], left: Floats, top: Floats, fit: Predictor | None
) -> dict[str, Any]:
    """`parts` are the drawn points and then any hollow ones, and (`left`, `top`) is where each is drawn.

    Only with a `fit` does it hold ŷ, so a chart that shows no line gives none away.
    """
    frame, time = geometry.frame(data), data.x_axis.time
    x, y, rows = (np.concatenate([getattr(part, name) for part in parts]) for name in ("x", "y", "row"))
    tolerances = {"x": geometry.width(frame.x) / 1000, "y": 4 * frame.tolerance}

    def texts(name: str) -> list[str] | None:
        columns = [getattr(part, name) for part in parts]
        if columns[0] is None:
            return None
        return [text[:_LONGEST_LABEL] for column in columns for text in column.tolist()]

    def sigmas(name: str) -> list[float] | None:
        columns = [getattr(part, name) for part in parts]
        return None if columns[0] is None else [float(f"{sigma:.3g}") for sigma in np.concatenate(columns)]

    tips = {
        "names": {"x": data.x_axis.title, "y": data.y_axis.title},
        "tolerances": tolerances,
        "solid": len(parts[0]),
        "rows": rows.tolist(),
        "hidesRows": data.about and data.about.hides_rows,
        "x": _short(x, tolerances["x"]),
        "y": _short(y, tolerances["y"]),
        "left": None if np.array_equal(left, x) else _short(left),
        "top": None if np.array_equal(top, y) else _short(top),
        "fitted": _short(fit.predict(x), tolerances["y"]) if fit else None,
        "fitName": fit.name if isinstance(fit, Named) else None,
        "uncertainties": sigmas("uncertainty"),
        "xUncertainties": sigmas("x_uncertainty"),
        "dates": _dates(time.to_moments(x)) if time else None,
        "labels": texts("label"),
        "groups": texts("group_names"),
    }
    return {name: value for name, value in tips.items() if value is not None}


def attach(figure: Figure, data: Dataset, tips: dict[str, Any]) -> None:
    # As text, which neither Plotly nor the browser looks into until a point is asked about.
    figure.layout["meta"] = {"data": data.id, "points": msgspec.json.encode(tips).decode()}


def are_about(figure: Figure, data: Dataset) -> bool:
    return "meta" in figure.layout and figure.layout["meta"]["data"] == data.id


def _short(values: Floats, tolerance: float | None = None) -> list[float]:
    """Without the digits that no tip shows. A value that is not finite is written as null."""
    finite = values[np.isfinite(values)]
    tolerance = tolerance or (float(np.ptp(finite)) / 10 if len(finite) else 0) or 1e-6
    digits = 4 - math.floor(math.log10(tolerance))
    return [round(value, digits) for value in values.tolist()]


def _dates(moments: Any) -> list[str]:
    return [text.removesuffix("T00:00:00").replace("T", " ") for text in moments.astype(str).tolist()]
