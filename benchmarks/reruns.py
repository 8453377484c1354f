"""The cost of a rerun, and the data that a page sends, at two sizes."""

from urllib.parse import urlencode

from benchmarks import harness
from benchmarks.client import visiting
from benchmarks.measure import MILLION, report, side_by_side, slower
from regression_core.simulation.generator import Recipe
from regression_ui.model.scene.scene import Scene
from regression_ui.model.storage import links
from regression_ui.model.view import KINDS

VIEWS = [
    "/?answer=1&lad=1&map=1&contours=1&loss=absolute",
    "/data?source=generate",
    *(f"/surfaces?surface={name}" for name in KINDS["surface"].values),
    "/r-squared?about=yours",
    *(f"/solution?part={name}" for name in KINDS["part"].values),
    "/curves?degree=10",
    *(f"/residuals?check={name}&tx=log&ty=log" for name in KINDS["check"].values),
    "/sampling?draws=10000",
    "/sampling?resample=bootstrap&draws=100",
    "/sampling?resample=shuffle&draws=100",
    "/class?large=0",
]


def query_for(n: int) -> str:
    scene = Scene()
    scene.generate(Recipe(alpha=20, n=n, x_min=1, x_max=11, noise=1))
    return urlencode(links.encode(scene))


def _first_reply(url: str, view: str) -> float:
    with visiting(url, view) as visitor:
        return visitor.first_reply


def run() -> None:
    queries = [query_for(MILLION), query_for(1_000)]
    times, sizes, firsts = {}, {}, {}
    with harness.lab() as server:
        for view in VIEWS:
            firsts[view] = [_first_reply(server.url, f"{view}&{query_for(n)}") for n in (11, 10, 10_000)][1:]
            with (
                visiting(server.url, f"{view}&{queries[0]}") as large,
                visiting(server.url, f"{view}&{queries[1]}") as small,
            ):
                if view.startswith("/class"):
                    for teacher in (large, small):
                        teacher.introduce()
                firsts[view].append(large.first_reply)
                sizes[view] = large.bytes_received
                times[view] = side_by_side(large.rerun, small.rerun, repeats=15)
    worst = max(times, key=lambda view: times[view][0] / times[view][1])
    slower(
        f"A rerun at 1,000,000 rows against 1,000: the worst of {len(VIEWS)} views, `{worst}`",
        times[worst][0],
        times[worst][1],
    )
    largest = max(sizes, key=sizes.__getitem__)
    report(f"Data sent at 1,000,000 rows: the most, `{largest}`", f"{sizes[largest] / 1e6:.2f} MB")
    for view in VIEWS:
        measured = ", ".join(f"{first * 1000:,.0f}" for first in firsts[view])
        report(f"First reply of `{view}`, at 10, 10,000 and 1,000,000 rows", f"{measured} ms")
