"""The still layers under a class's guesses. `browser/class/guesses.js` paints the guesses themselves."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from regression_core.fitting.lines import Line
from regression_core.fitting.surfaces import Loss
from regression_ui.base import formats
from regression_ui.base.colours import Look
from regression_ui.base.notation import Notation
from regression_ui.figures import base, scatter, surfaces
from regression_ui.figures.figure import Figure
from regression_ui.model.classroom.room import Guess, ranks
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import fits, geometry
from regression_ui.model.results.cache import cached_with_data
from regression_ui.model.results.geometry import Plane, Range, padded, width
from regression_ui.model.results.surfaces import error_of
from regression_ui.model.view import View
from regression_ui.text import writing

# In interquartile ranges. One joker must not squeeze the class into a corner of the map.
_WILD = 3
_FEWEST_TO_CALL_WILD = 5
_FEW_POINTS = 60


def payload(
    data: Dataset, guesses: Sequence[Guess], loss: Loss | None, view: View, notation: Notation
) -> dict[str, object]:
    """For a round, and for the lines of hand-ins. With a `loss`, it has the answers and a ranking."""
    pivot = geometry.frame(data).pivot(view.level)
    plane = window(data, pivot, [guess.line for guess in guesses], loss)
    ranked = ranks(list(guesses), loss) if loss else {}
    ordered = sorted(guesses, key=lambda guess: (ranked.get(guess.seat, 0), guess.nickname.casefold()))
    caption = [data.name]
    if loss:
        caption.append(f"Least squares: {writing.equation(data, fits.ols(data).line, notation)}")
    return {
        "scatter": points(data, loss).json,
        "map": surfaces.error_map(data, plane, loss, notation).json,
        "points": list(zip(data.x.tolist(), data.y.tolist(), strict=True)) if data.n <= _FEW_POINTS else [],
        "pivot": pivot,
        "description": f"{formats.count(len(ordered), 'guessed line')} over the points.",
        "caption": caption,
        "errorName": loss and {"squared": writing.squared_name(data, notation), "absolute": "Error"}[loss],
        "answers": [
            {
                "line": asdict(line),
                "look": asdict(look),
                "error": formats.number(error_of(data, line, loss or "squared")),
            }
            for line, look in answers(data, loss)
        ],
        "guesses": [
            {
                "seat": guess.seat,
                "name": guess.nickname,
                "line": asdict(guess.line),
                "rank": ranked.get(guess.seat),
                "error": loss and formats.number(guess.error(loss)),
            }
            for guess in ordered
        ],
    }


def answers(data: Dataset, loss: Loss | None) -> list[tuple[Line, Look]]:
    """Least squares, and the best line by `loss`. Before the reveal there is no loss, and so no answer."""
    losses: list[Loss] = ["squared", loss] if loss else []
    if fits.has_x_bars(data):
        # York's fit has no least-absolute counterpart.
        losses = losses[:1]
    return [surfaces.minimum(data, one) for one in dict.fromkeys(losses)]


@cached_with_data
def points(data: Dataset, loss: Loss | None) -> Figure:
    figure = scatter.add_data(scatter.empty(data), data)
    for line, look in answers(data, loss):
        base.add_line(figure, line, geometry.frame(data).x, look)
    return figure


def window(data: Dataset, pivot: float, guesses: list[Line], loss: Loss | None) -> Plane:
    """Frames the guesses, and the answers once they are revealed. A wild guess is left to sit on the edge."""
    frame, best = geometry.frame(data), [line for line, _ in answers(data, loss)]
    guesses = guesses or [geometry.start(data)]
    least = width(frame.y) / 20
    return Plane(
        pivot,
        _around([line.at(pivot) for line in guesses], [line.at(pivot) for line in best], least),
        _around([line.beta for line in guesses], [line.beta for line in best], least / width(frame.x)),
    )


def _around(guessed: list[float], best: list[float], least: float) -> Range:
    values = np.array(guessed)
    if len(values) >= _FEWEST_TO_CALL_WILD:
        low, high = np.percentile(values, [25, 75])
        reach = _WILD * max(high - low, least)
        values = values[(values >= low - reach) & (values <= high + reach)]
    low, high = min([values.min(), *best]), max([values.max(), *best])
    short = max(0, max(least, 1e-9 * abs(high)) - (high - low)) / 2
    return padded((float(low - short), float(high + short)), 0.12)
