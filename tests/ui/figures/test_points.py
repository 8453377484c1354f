import json

import numpy as np
import plotly.graph_objects as go
from pytest import approx

from regression_core.tables.filters import Filter
from regression_ui.figures import base, residuals, scatter
from regression_ui.model.results import fits, geometry
from tests.samples import scene_of

TABLE = (
    "x,y,kind,name,s\n1,2,b,Ann,0.5\n2,5,a,<b>Bo</b>,1\n3,4,,Cy,1\n4,9,a,Di,2\n5,8,<i>,Ed,1\n6,7000,b,Flo,1\n"
)


def scene_with(**steps):
    scene = scene_of(TABLE)
    scene.change(x="x", y="y", **steps)
    return scene


def tips_of(figure):
    return json.loads(figure.layout["meta"]["points"])


def marks(figure):
    return {trace.name: trace for trace in go.Figure(figure.data).data if trace.mode == "markers"}


def test_groups_differ_in_colour_and_symbol_and_keep_them_when_one_is_left_out():
    scene = scene_with(group="kind")
    drawn = marks(scatter.plain(scene.data))
    assert {name: list(trace.x) for name, trace in drawn.items()} == {
        "&lt;i&gt;": [5],
        "a": [2, 4],
        "b": [1, 6],
        "no group": [3],
    }
    assert (
        len({t.marker.color for t in drawn.values()}) == len({t.marker.symbol for t in drawn.values()}) == 4
    )
    before = base.group_looks(scene.data)
    scene.leave_out(int(scene.data.points.row[4]))
    assert base.group_looks(scene.data) == before


def test_hollow_points_stay_in_view_and_their_tips_keep_the_true_values():
    scene = scene_with(label="name")
    for row in scene.data.points.row[[0, 5]]:
        scene.leave_out(int(row))
    figure = scatter.plain(scene.data)
    tame, wild = marks(figure)["Left out"], marks(figure)["Left out, off the chart"]
    assert (list(tame.x), list(tame.y)) == ([1], [2])
    assert (list(wild.x), list(wild.y)) == ([6], [geometry.frame(scene.data).y[1]])
    tips = tips_of(figure)
    assert (tips["solid"], tips["labels"][4:], tips["y"][4:]) == (4, ["Ann", "Flo"], [2, 7000])
    assert tips["top"][5] == approx(wild.y[0])


def test_a_wild_point_sits_on_the_edge_of_a_residual_plot_beyond_the_error_bars():
    scene = scene_with(uncertainty=5)
    scene.leave_out(int(scene.data.points.row[5]))
    figure, x, y = residuals.pattern(scene.data, "fitted"), scene.data.x, scene.data.y
    highest = (y - np.polyval(np.polyfit(x, y, 1), x)).max() + 5
    assert (
        highest
        < marks(figure)["Left out, off the chart"].y[0]
        == figure.layout["yaxis"]["range"][1]
        < 2 * highest
    )


def test_only_a_chart_with_a_fit_holds_predictions():
    data = scene_with().data
    assert "fitted" not in tips_of(scatter.plain(data))
    figure = scatter.add_data(scatter.empty(data), data, fits.ols(data))
    assert tips_of(figure)["fitted"] == approx(np.polyval(np.polyfit(data.x, data.y, 1), data.x), abs=0.01)


def test_error_bars():
    figure = scatter.plain(scene_with(uncertainty="s").data)
    (bars,) = (trace["error_y"]["array"] for trace in figure.data if "error_y" in trace)
    assert list(bars) == tips_of(figure)["uncertainties"] == [0.5, 1, 1, 2, 1, 1]


def test_large_data_makes_a_small_figure_that_shows_even_a_rare_group():
    x = np.random.default_rng(0).uniform(size=40_000)
    x[123] = 0.5
    rows = (f"{a},{np.sin(i) * (i != 123)},{'rare' if i == 123 else 'usual'}\n" for i, a in enumerate(x))
    scene = scene_of("x,y,kind\n" + "".join(rows))
    scene.change(x="x", y="y", group="kind")
    figure = scatter.plain(scene.data)
    assert list(marks(figure)["rare"].x) == [0.5]
    assert len(figure.json) < 160_000


def test_thousands_on_an_axis_take_a_comma_unless_they_may_be_years():
    layout = scatter.plain(scene_of("year,sales\n1990,2500\n2000,4100\n2010,5200\n").data).layout
    assert (layout["xaxis"]["separatethousands"], layout["yaxis"]["separatethousands"]) == (False, True)


def test_a_group_keeps_its_look_under_a_filter():
    scene = scene_of("penguins")
    before = base.group_looks(scene.data)
    scene.change(filters=(Filter("species", ("Gentoo",)),))
    assert base.group_looks(scene.data) == {"Gentoo": before["Gentoo"]}


def test_every_date_tick_lies_on_its_axis():
    rows = "".join(f"2024-01-{day:02},{day % 5}\n" for day in range(1, 20))
    axis = base.x_axis(scene_of(f"day,rain\n{rows}").data)
    assert len(axis["tickvals"]) >= 3
    assert all(axis["range"][0] <= tick <= axis["range"][1] for tick in axis["tickvals"])
