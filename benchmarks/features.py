"""Each step and download, in process, at three sizes. `reruns.py` times the pages."""

import functools
from collections.abc import Callable

import numpy as np
import pandas as pd

from benchmarks.measure import MILLION, points, report, seconds
from regression_core.tables.filters import Filter
from regression_ui.downloads import exports, script
from regression_ui.downloads import report as report_file
from regression_ui.model.data.steps import Scale
from regression_ui.model.scene.scene import Scene
from regression_ui.model.storage import lab_file

SIZES = (10, 10_000, MILLION)


def run() -> None:
    times: dict[str, list[float]] = {}
    # The first size is run twice, and its first run, which loads the libraries, is dropped.
    for n in (SIZES[0], *SIZES):
        for name, work in _lesson(n).items():
            times.setdefault(name, []).append(seconds(work))
    for name, taken in times.items():
        report(
            f"{name}, at 10, 10,000 and 1,000,000 rows",
            ", ".join(f"{t * 1000:,.0f}" for t in taken[1:]) + " ms",
        )


def _lesson(n: int) -> dict[str, Callable[[], object]]:
    x, y = points(n)
    frame = pd.DataFrame({"x": x, "y": y, "site": np.resize(["north", "south", "east"], n), "sigma": x / 10})
    content, scene = frame.round(5).to_csv(index=False).encode(), Scene()
    change, saved = scene.change, []
    return {
        "Reading four columns": lambda: scene.add_table("t.csv", content),
        "Two filters": functools.partial(
            change, filters=(Filter("site", ("north", "east")), Filter("x", low="1.1"))
        ),
        "Groups and error bars": functools.partial(change, group="site", uncertainty="sigma"),
        "A log scale": functools.partial(change, y_scale=Scale("log")),
        "Leaving a point out": lambda: scene.leave_out(int(scene.data.points.row[0])),
        "The report": lambda: report_file.html(scene.data, scene.own_line, scene.view, scene.notation),
        "The CSV": lambda: exports.data_csv(scene.data),
        "The script": lambda: script.text(scene.data, scene.view),
        "Saving a lab file": lambda: saved.append(lab_file.write(scene.saved(), scene.contents)),
        "Opening it": lambda: lab_file.open_in(Scene(), saved[0]),
    }
