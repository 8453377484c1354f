"""Sequences of changes to a scene."""

import gc
import weakref
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.filters import Filter
from regression_core.tables.options import Options
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import fits, geometry
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_TABLES, Tries
from regression_ui.text import steps
from regression_ui.widgets import board, session
from tests.core.tables.test_sources import xlsx
from tests.samples import scene_of

TABLE = "x,y,kind,sigma\n1,10,a,1\n10,20,b,2\n100,40,a,4\n1000,80,a,8\n-5,3,a,1\n"


def move(scene, row, x, y):
    points = scene.data.points
    here = points.row == row
    scene.edit(
        np.where(here, x, points.x).tolist(), np.where(here, y, points.y).tolist(), points.row.tolist()
    )


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n", "at least two points"),
        ("x,y\n1,2\n1,3\n", "same x"),
        ("x,y\n1,inf\n2,3\n", "is infinite"),
        ("x,y\na,1\nb,2\n", "These hold text: “x”"),
    ],
)
def test_an_unusable_upload_is_explained_and_changes_nothing(text, sentence):
    scene = scene_of(TABLE, "good.csv")
    scene.set_tries(Tries((Line(1, 2),)))
    scene.add_table("bad.csv", text.encode())
    assert sentence in str(scene.failed[1].error)
    assert (scene.data.title, scene.line, len(scene.tables)) == ("good.csv", Line(1, 2), 1)


def test_changing_one_step_keeps_the_others():
    scene = scene_of(TABLE)
    scene.change(x_scale=Scale("log10"), group="kind", uncertainty="sigma")
    move(scene, 4, 2.5, 44)
    scene.set_tries(Tries((Line(1, 2),)))
    scene.change(filters=(Filter("kind", ("a",)),))
    scene.leave_out(2)
    data = scene.data
    assert (data.x.tolist(), data.y.tolist(), scene.line) == ([2.5, 3], [44, 80], Line(1, 2))
    assert (data.points.group.tolist(), data.points.uncertainty.tolist()) == (["a", "a"], [4, 8])
    assert (data.hollow.x.tolist(), data.total_rows) == ([0], 5)
    assert "Row 6 was left out: log₁₀(x) needs values above 0." in data.notes
    scene.change(x_scale=Scale())
    assert scene.data.x == approx([10**2.5, 1000, -5])
    assert scene.own_line is None
    scene.undo()
    assert (scene.data.x.tolist(), scene.line) == ([2.5, 3], Line(1, 2))


def test_each_step_is_undone_alone_and_restored():
    scene = scene_of(TABLE)
    scene.change(filters=(Filter("x", low="0"), Filter("y", high="50")), y_scale=Scale("sqrt"), group="kind")
    scene.change(uncertainty=0.5, left_out=(2,), missing=(80.0,))
    move(scene, 3, 11, 5)
    whole = scene.steps
    taken = steps.taken(scene.data, whole)
    assert len(taken) == 8
    for step in taken:
        scene.take_back(**step.removal)
        assert {other.text for other in taken} - {
            other.text for other in steps.taken(scene.data, scene.steps)
        } == {step.text}
        scene.undo()
        assert scene.steps == whole


def test_a_transform_carries_the_uncertainties():
    scene = scene_of("cm,s\n100,2\n400,4\n")
    scene.change(uncertainty=0.1, x_scale=Scale(factor=0.01, unit="m"), y_scale=Scale("square"))
    assert (scene.data.x.tolist(), scene.data.y_axis.name, scene.data.x_axis.unit) == ([1, 4], "s²", "m")
    assert scene.data.points.uncertainty == approx([0.4, 0.8])


def test_a_deleted_point_is_counted_and_an_added_one_too():
    scene = Scene()
    points = scene.data.points
    scene.edit([*points.x[2:], 5], [*points.y[2:], 6], [*points.row[2:].tolist(), 0])
    assert (scene.data.n, scene.data.total_rows, scene.data.hollow.row.tolist()) == (9, 11, [1, 2])


def test_a_choice_that_fails_waits_to_be_put_right():
    scene = scene_of(TABLE)
    scene.change(x="kind")
    assert (scene.editing.steps.x, scene.steps.x) == ("kind", "x")
    scene.change(y="sigma")
    scene.change(x="y")
    assert (scene.failed, scene.data.x_axis.name, scene.data.y_axis.name) == (None, "y", "sigma")


@pytest.mark.parametrize(
    "switches", [{"notation": None}, {"level": "sideways"}, {"degree": 11}, {"at": np.nan}]
)
def test_no_invalid_switch_gets_in(switches):
    scene = Scene()
    with pytest.raises(DataError):
        scene.switch(**switches)
    assert scene.view == Scene().view


def test_nothing_carries_over_to_another_table_and_the_first_keeps_its_work():
    scene = scene_of(TABLE)
    first = scene.current
    scene.change(filters=(Filter("kind", ("a",)),))
    scene.switch(confidence=90.0, answer=True)
    scene.add_table("mine.csv", TABLE.replace("80", "81").encode())
    assert (scene.data.n, scene.view.confidence, scene.view.answer) == (5, 95, False)
    assert scene.line == Line(approx(30.8), 0)
    assert list(scene.names().values())[:2] == ["mine.csv", "mine.csv (2)"]
    scene.switch_to(first)
    assert scene.data.n == 4


def test_tables_are_limited():
    scene = scene_of("penguins")
    for number in range(MOST_TABLES):
        scene.add_table(f"{number}.csv", TABLE.encode())
    with pytest.raises(DataError, match="keeps 20 tables"):
        scene.add_table("more.csv", TABLE.encode())


def test_replaced_data_is_released_without_the_garbage_collector():
    scene = scene_of(Recipe())
    scene.change(y_scale=Scale("square"))
    assert fits.ols(scene.data) and geometry.start(scene.data)
    before = [weakref.ref(scene.data), weakref.ref(scene.data.unscaled)]
    gc.disable()
    try:
        scene.switch_to("engel")
        assert [alive() for alive in before] == [None, None]
    finally:
        gc.enable()


def test_a_report_about_other_data_or_a_malformed_one_changes_nothing():
    scene, line = Scene(), {"alpha": 1, "beta": 2}
    report = {"attempt": f"ice-cream {scene.axes}", "tries": [line], "best": line}
    board.receive(scene, report | {"attempt": "older"})
    for change in ({"tries": [{"alpha": np.nan, "beta": 1}]}, {"tries": None}):
        with pytest.raises(DataError):
            board.receive(scene, report | change)
    assert scene.line == Line(5, 10)
    board.receive(scene, report)
    assert scene.line == Line(1, 2)


def test_a_departed_visitors_table_is_freed_though_the_scene_is_still_held():
    scene = scene_of(TABLE)
    held = [weakref.ref(scene.data), weakref.ref(scene.shown.table)]
    session.release(SimpleNamespace(session_state={"visit": session.Visit(scene)}))
    assert ([alive() for alive in held], scene.contents) == ([None, None], {})


def test_a_moved_point_keeps_its_date_when_x_is_counted_in_another_way():
    scene = scene_of("day,v\n2020-01-01,1\n2020-01-11,2\n2020-01-21,4\n2020-01-31,5\n")
    move(scene, 4, 22, 9)
    scene.change(filters=(Filter("day", low="2020-01-05"),))
    assert (scene.data.x.tolist(), scene.data.y.tolist()) == ([0, 12, 20], [2, 9, 5])
    scene.change(date_unit="year", x_scale=Scale("sqrt"))
    assert scene.data.x**2 * 365.25 == approx([0, 12, 20])
    move(scene, 5, 1, 5)
    scene.change(filters=(), date_unit="day", x_scale=Scale())
    assert scene.data.x.tolist() == [0, 10, 22, 375.25]


def test_a_moved_point_keeps_its_sign_through_a_square():
    scene = scene_of(TABLE)
    move(scene, 2, -2, 10)
    scene.change(x_scale=Scale("square"))
    move(scene, 6, 36, 4)
    scene.change(x_scale=Scale())
    assert scene.data.x.tolist() == [-2, 10, 100, 1000, -6]


def test_moves_dropped_with_their_column_can_be_had_back():
    scene = scene_of(TABLE)
    move(scene, 2, 3, 4)
    scene.change(y="sigma")
    assert (scene.steps.moves, "removed 1 moved point" in scene.notice) == ((), True)
    scene.undo()
    assert scene.data.y[0] == 4


def test_each_sheet_keeps_its_own_corrections_steps_and_line():
    scene, rows = Scene(), [["a", "b"], [1, 2], [2, 5], [4, 6]]
    scene.add_table("book.xlsx", xlsx({"one": [*rows, [5, 9]], "two": rows}))

    def turn_to(sheet):
        scene.reread(scene.current, lambda _: Options(sheet=sheet))
        return scene.data.y.tolist(), scene.own_line

    scene.reread(scene.current, lambda options: replace(options, corrections=((2, 1, "3"),)))
    scene.change(y_scale=Scale("square"))
    scene.set_tries(Tries((Line(1, 2),)))
    assert turn_to("two") == ([2, 5, 6], None)
    scene.leave_out(2)
    assert turn_to("one") == ([9, 25, 36, 81], Line(1, 2))
    assert turn_to("two") == ([5, 6], None)


def test_a_corrected_name_keeps_the_steps_and_the_line():
    scene = scene_of(TABLE)
    scene.change(y_scale=Scale("log"))
    scene.set_tries(Tries((Line(1, 2),)))
    scene.reread(scene.current, lambda options: replace(options, corrections=((1, 1, "mass"),)))
    assert (scene.data.y_axis.name, scene.line) == ("ln(mass)", Line(1, 2))
    no_header = {"header_row": 0, "read_as": (("Column 1", "skip words"), ("Column 2", "skip words"))}
    scene.reread(scene.current, lambda options: replace(options, **no_header, corrections=((1, 4, "5"),)))
    assert (scene.data.unscaled, "removed the scale of “mass”" in scene.notice) == (None, True)


def test_a_change_meant_for_a_table_that_is_gone_reaches_no_other():
    scene = scene_of(TABLE)
    scene.add_table("bad.csv", b"x,y\n1,2\n1,3\n")
    key, scene.failed = scene.failed[0], None
    with pytest.raises(DataError, match="no longer open"):
        scene.swap(key)
    assert scene.steps.x == "x"


def test_a_refused_column_costs_no_step_on_the_way_back():
    scene = scene_of("a,b,c,name\n1,2,5,Ann\n2,5,6,Bo\n3,4,9,Cy\n")
    scene.change(x="a", y="b", y_scale=Scale("log"), uncertainty=0.5)
    scene.edit([1, 2, 3.5], scene.data.y.tolist(), [2, 3, 4])
    before = scene.steps
    scene.choose(scene.current, "y", "name")
    assert scene.failed
    scene.choose(scene.current, "y", "b")
    assert (scene.failed, scene.steps, len(before.moves)) == (None, before, 1)
    for name in ("name", "c"):
        scene.choose(scene.current, "y", name)
    assert scene.steps.y_scale == Scale()
    assert "the scale of “b”, 1 moved point and the error bars of “b”" in scene.notice
