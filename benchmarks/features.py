"""Each feature with no page, at three sizes. `pages.py` times the same work in a browser."""

import functools
from collections.abc import Callable

import numpy as np
import pandas as pd

from benchmarks.measure import MILLION, points, report, seconds
from regression_core import fit_curve
from regression_core.tables.filters import Filter
from regression_ui.downloads import activity, exports, script
from regression_ui.downloads import report as report_file
from regression_ui.hosting import recording
from regression_ui.model.data.steps import Scale
from regression_ui.model.lessons import editing as lessons
from regression_ui.model.lessons import tables as lesson_tables
from regression_ui.model.results import experiments, extremes, fits
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.scene import editing
from regression_ui.model.scene.scene import Scene
from regression_ui.model.storage import lab_file

SIZES = (10, 10_000, MILLION)


def run() -> None:
    report_by_size(lambda n: {name: seconds(work) for name, work in _features(n).items()})


def report_by_size(measure: Callable[[int], dict[str, float]]) -> None:
    # The first run loads the libraries, and is dropped.
    runs = [measure(n) for n in (SIZES[0] + 1, *SIZES)][1:]
    for name in runs[0]:
        times = (f"{run[name] * 1000:,.0f}" if name in run else "–" for run in runs)
        report(f"{name}, at 10, 10,000 and 1,000,000 rows", f"{', '.join(times)} ms")


def table(n: int) -> bytes:
    x, y = points(n)
    sites = np.resize(["north", "south", "east"], n)
    frame = pd.DataFrame({"x": x, "y": y, "site": sites, "dx": 0.1 + x / 100, "dy": 1 + x / 10})
    return frame.round(5).to_csv(index=False).encode()


def _features(n: int) -> dict[str, Callable[[], object]]:
    content, scene, saved = table(n), Scene(), []

    def draw(experiment: str) -> None:
        view = scene.view.changed(resample=experiment, draws=100, draw_seed=1)
        Experiment.of(scene.data, view.changed(draws=experiments.affordable(scene.data, view.run).draws))

    def weigh(**bars: str | None) -> None:
        scene.change(None, **bars)
        fits.ols(scene.data)

    def hand_out() -> None:
        activity.html(scene, lessons.activity_on(scene), recording.record)

    return {
        "Reading five columns": lambda: scene.add_table("t.csv", content),
        "Editing a cell": lambda: editing.type_in(scene, scene.current, [(3, 0, "5.5")]),
        "Calculating a column": lambda: editing.calculate(scene, scene.current, "ratio = y / x"),
        "Undo": scene.undo,
        "Fitting a power": lambda: fit_curve(scene.data.x, scene.data.y, "a * x^b"),
        "100 new samples": lambda: draw("new"),
        "100 shuffles": lambda: draw("shuffle"),
        "Adding a lesson's step": lambda: lessons.add_step(scene, "fit"),
        **({"Handing it out": hand_out} if n <= lesson_tables.MOST_ROWS else {}),
        "Error bars on y": lambda: weigh(uncertainty="dy"),
        "The steepest and shallowest lines": lambda: extremes.exact(scene.data),
        "Error bars on x too": lambda: weigh(x_uncertainty="dx"),
        "Groups, a filter and a log scale": functools.partial(
            scene.change,
            group="site",
            filters=(Filter("x", low="1.1"),),
            y_scale=Scale("log"),
            x_uncertainty=None,
        ),
        "The report": lambda: report_file.html(scene.data, scene.own_line, scene.view, scene.notation),
        "The CSV": lambda: exports.data_csv(scene.data),
        "The script": lambda: script.text(scene.data, scene.view),
        "Saving a lab file": lambda: saved.append(lab_file.write(scene.saved(), scene.contents)),
        "Opening it": lambda: lab_file.open_in(Scene(), saved[0]),
    }
