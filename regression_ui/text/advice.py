"""Advice, and the view in which each piece can be followed. `browser/app/turning.js` follows it."""

from collections.abc import Mapping
from dataclasses import dataclass

from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Page


@dataclass(frozen=True)
class Advice:
    words: str
    page: Page
    switches: Mapping[str, object]


ADVICE = {
    "residuals": Advice("See the residuals", "residuals", {"check": "pattern"}),
    "influence": Advice("See its influence", "residuals", {"check": "influence", "point": 0}),
    "spread": Advice("See what that does", "residuals", {"check": "spread"}),
    "transform": Advice("Try other scales", "residuals", {"check": "transform"}),
    "curve": Advice("Try a curve", "curves", {}),
    "groups": Advice("Try one line per group", "solution", {"part": "estimates", "by_group": True}),
    "solution": Advice("See the slope’s test", "solution", {"part": "estimates", "by_group": False}),
    "bootstrap": Advice(
        "Try the bootstrap",
        "sampling",
        {"resample": "bootstrap", "earlier_runs": (), "threshold": None, "picked": None},
    ),
}


def follow(scene: Scene, key: str) -> None:
    if advice := ADVICE.get(key):
        scene.switch(**advice.switches)
        scene.lessons.destination = advice.page


class Advised(str):
    """A sentence that `markup` follows with links, named by their keys in `ADVICE`. Elsewhere it is plain."""

    advice: tuple[str, ...]

    def __new__(cls, sentence: str, *advice: str) -> "Advised":
        advised = super().__new__(cls, sentence)
        advised.advice = advice
        return advised
