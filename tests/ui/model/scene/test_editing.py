"""Changes in the Data page's table, as sequences."""

import json

import msgspec
import numpy as np
import pandas as pd
import pytest

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.filters import Filter
from regression_ui.downloads import exports, script
from regression_ui.model import first_scene
from regression_ui.model.data.edits import MOST_EDITED_CELLS, Trials
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import analyses
from regression_ui.model.scene import editing, new_table, schema, window
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Tries
from regression_ui.model.storage import lab_file, links
from regression_ui.text import groups
from tests.core.tables.test_reference import cases
from tests.samples import browser_copy, oracle, scene_of

WEIGHED = "n,gross,tare\n1,12,2\n2,15,3\n3,21,3\n"
TIMED = "h,t1,t2\n1,2,3\n2,5,6\n3,8,11\n"


def type_in(scene, *cells):
    editing.type_in(scene, scene.current, cells)


def shown_cells(scene):
    return [",".join(row.cells).rstrip(",") for row in window.of_table(scene.editing, 0, 0).rows]


def reloaded(scene):
    again = first_scene.build(links.encode(scene), kept=browser_copy(scene))
    again.contents |= scene.contents
    again.open(scene.current)
    return again


def linked(scene):
    return first_scene.build(links.with_data(scene)[0])


@pytest.mark.parametrize("source", [WEIGHED, "ice-cream", Recipe(n=5), "link"])
def test_any_table_takes_a_row_as_one_version_with_its_steps(source):
    scene = linked(scene_of(WEIGHED)) if source == "link" else scene_of(source)
    scene.change(y_scale=Scale("square"))
    key, before, row = scene.current, scene.data.y.tolist(), int(scene.shown.table.rows[-1]) + 1
    type_in(scene, (row, 0, "4"), (row, 1, "3.0"))
    assert (scene.current, scene.data.y.tolist(), shown_cells(scene)[-1]) == (key, [*before, 9], "4,3.0")
    assert f"Added by hand: row {row}." in scene.data.notes
    for copy in (reloaded(scene), linked(scene)):
        assert copy.data.y.tolist() == [*before, 9]
    assert "3.0" not in str(links.encode(scene).get("steps"))
    scene.undo()
    assert scene.data.y.tolist() == before


def test_a_new_name_keeps_the_steps_the_formulas_and_the_line():
    scene = scene_of(WEIGHED)
    editing.calculate(scene, scene.current, "net = gross - tare")
    scene.change(y="net", filters=(Filter("gross", high="20"),))
    scene.set_tries(Tries((Line(1, 2),)))
    type_in(scene, (0, 1, "all (g)"), (0, 3, "load"))
    assert (scene.steps.y, scene.data.y.tolist(), scene.own_line) == ("load", [10, 12], Line(1, 2))
    assert scene.notice is None
    with pytest.raises(DataError, match="called “load” already"):
        type_in(scene, (0, 0, "load"))
    type_in(scene, (0, 1, ""), (2, 2, "4"), (2, 3, "ignored"))
    assert (scene.steps.filters[0].column, scene.data.y.tolist()) == ("gross", [8, 12])


def test_a_formula_reaches_every_copy_and_stays_while_it_is_needed():
    scene = scene_of(WEIGHED)
    for entry in ("net = gross - tare", "kg = net/1000", "unused = n^2"):
        editing.calculate(scene, scene.current, entry)
    scene.change(y="kg")
    opened = Scene()
    lab_file.open_in(opened, lab_file.write(scene.saved(), scene.contents))
    notes = ("“net” is calculated as gross - tare.", "“kg” is calculated as net/1000.")
    for copy in (opened, linked(scene), linked(linked(scene))):
        assert (copy.data.y.tolist(), copy.data.notes) == ([0.01, 0.012, 0.018], notes)
    assert "calculated as net/1000" in script.text(scene.data, scene.view)
    assert b'"n","kg"' in exports.data_csv(scene.data)
    for position, message in [(3, "Another formula needs “net”"), (4, "“kg” is in use")]:
        with pytest.raises(DataError, match=message):
            editing.calculate(scene, scene.current, "", position)
    editing.calculate(scene, scene.current, "", 5)
    editing.calculate(scene, scene.current, "dag = net/10", 4)
    assert (scene.steps.y, shown_cells(scene)[0]) == ("dag", "1,12,2,10,1")


def test_a_typed_cell_takes_the_place_of_a_move_and_says_so():
    scene = scene_of(WEIGHED)
    scene.edit([1, 2, 3], [12, 50, 21], [2, 3, 4])
    type_in(scene, (3, 1, "16"))
    assert (scene.data.y.tolist(), "1 moved point" in scene.notice) == ([12, 16, 21], True)


def test_cells_that_give_no_line_outlast_a_reload_until_they_do():
    scene = scene_of(WEIGHED)
    type_in(scene, (2, 0, "3"), (3, 0, "3"))
    scene = reloaded(scene)
    editing.resume(scene)
    assert (scene.data.x.tolist(), shown_cells(scene)[0]) == ([1, 2, 3], "3,12,2")
    type_in(scene, (4, 0, "5"))
    assert (scene.data.x.tolist(), scene.drafts.unfinished) == ([3, 3, 5], {})


def test_too_many_cells_are_refused_whole():
    scene = scene_of(WEIGHED)
    with pytest.raises(DataError, match="At most 5,000 cells"):
        type_in(scene, *((row + 2, 0, "1") for row in range(MOST_EDITED_CELLS + 1)))
    assert not scene.can_undo


def test_a_draft_of_format_1_becomes_a_table_and_later_rows_join_it():
    written = json.loads(msgspec.json.encode(Scene().saved()))
    written |= {"format": 1, "drafts": {"pasted": "1,2", "typed": [["t", "v"], ["9:10", "2"], ["9:40", ""]]}}
    scene = Scene()
    scene.drafts = schema.read(written).drafts
    new_table.type_in(scene, [(3, 1, "4")])
    type_in(scene, (4, 0, "10:10"), (4, 1, "5"))
    assert (scene.data.name, scene.drafts.pasted, scene.drafts.typed) == ("Typed table", "1,2", [])
    assert (shown_cells(scene), len(scene.tables)) == (["9:10,2", "9:40,4", "10:10,5"], 1)


def test_trials_follow_their_cells_and_end_with_their_column():
    scene = scene_of(TIMED)
    scene.leave_out(2)
    scene.change(trials=Trials(("t1", "t2"), "all"))
    assert (scene.data.y.tolist(), "1 point to leave out" in scene.notice) == ([2, 3, 5, 6, 8, 11], True)
    editing.use_row(scene, scene.current, 3, False)
    type_in(scene, (4, 2, "9"), (0, 1, "first"))
    assert scene.data.y.tolist() == linked(scene).data.y.tolist() == [2, 3, 8, 9]
    scene.change(trials=Trials(("first", "t2"), "means"))
    assert (scene.data.y.tolist(), linked(scene).data.points.uncertainty.tolist()) == (
        [2.5, 5.5, 8.5],
        [0.5] * 3,
    )
    scene.choose(scene.current, "y", "t2")
    assert (scene.steps.trials, scene.steps.uncertainty, scene.data.y.tolist()) == (None, None, [3, 6, 9])


def test_of_many_groups_the_chosen_are_coloured_and_all_are_listed():
    frame = pd.DataFrame({"x": np.arange(60) * 7 % 23, "kind": [f"k{row % 12}" for row in range(60)]})
    frame["y"] = 2 * frame.x + np.arange(60) % 12 + np.arange(60) % 5
    scene = scene_of(frame.to_csv(index=False))
    scene.change(group="kind")
    assert len(analyses.groups(scene.data)) == 8
    scene.change(coloured=("k3", "k11"))
    expected = frame.assign(e=oracle(frame.x, frame.y).resid).groupby("kind").e.mean()
    for data in (scene.data, linked(scene).data):
        assert [group.name for group in analyses.groups(data)] == ["k11", "k3"]
        assert analyses.groups_by_residual(data).residual.to_dict() == pytest.approx(expected.to_dict())
    assert b'"k7"' in exports.data_csv(scene.data)
    assert f"{expected.idxmax()} lies most above it" in "".join(
        groups.blocks(data, scene.view, scene.notation)
    )
    assert "k7" not in scene.data.for_students().points.group_names.tolist()


def test_a_link_to_an_example_holds_nothing_typed_in_a_column_that_is_not_chosen():
    scene = scene_of("ice-cream")
    type_in(scene, (1, 1, "2100"), (1, 2, "Ada Lovelace"))
    copy = linked(scene)
    assert (copy.data.y[0], shown_cells(copy)[0]) == (2100, "32,2100")


def test_figures_typed_after_a_plus_minus_become_error_bars_once_every_row_has_one():
    scene = scene_of("load,stretch\n1,5\n2,10\n3,16\n")
    editing.calculate(scene, scene.current, "double = 2*load")
    type_in(scene, (2, 1, "5.2 ± 0.5"))
    type_in(scene, (3, 1, "10.1 +/- 0.6"))
    assert (scene.data.y.tolist(), scene.data.points.uncertainty) == ([5.2, 10.1, 16], None)
    type_in(scene, (4, 1, "16 ± 0.8"))
    type_in(scene, (0, 1, "length"), (0, 3, "ignored"), (2, 3, "9"), (2, 4, "a note"))
    for copy in (scene, reloaded(scene), linked(scene)):
        assert copy.data.points.uncertainty.tolist() == [0.5, 0.6, 0.8]
    assert shown_cells(scene)[0] == "1,5.2 ± 0.5,2,0.5,a note"
    type_in(scene, (2, 0, "1 ± 0.1"), (3, 0, "2 ± 0.1"), (4, 0, "3 ± 0.2"))
    assert scene.data.points.x_uncertainty.tolist() == [0.1, 0.1, 0.2]
    scene.undo()
    scene.change(uncertainty=None)
    type_in(scene, (4, 1, "16 ± 0.9"))
    assert (scene.steps.uncertainty, scene.steps.x_uncertainty) == (None, None)
    type_in(scene, (2, 1, "5"), (3, 1, "10"), (4, 1, "16"))
    assert (scene.failed, scene.data.y.tolist()) == (None, [5, 10, 16])


@pytest.mark.parametrize("order", ["by row", "by column"])
@pytest.mark.parametrize(
    "table",
    [
        "h,t1,t2,t3\n10,2.1,2.3,2.2\n20,3.9,4.2,4\n30,6.1,6,6.4\n40,8,8.3,7.7\n50,9.9,10.1,10",
        "name,height,mass\nAl,150,41\nBo,162,55\nMax,181,70\nDi,158,49\nEd,170,66",
        "load,stretch,heat\n0,0 ± 0.5,20\n2,10 ± 0.5,21\n4,19 ± 0.5,20\n6,31 ± 1,22\n8,40 ± 1,23",
        "load,stretch\n1,5\n1,6\n2,11\n2,10\n3,15",
    ],
    ids=["trials", "names", "bars", "repeats"],
)
def test_a_table_typed_cell_by_cell_is_the_one_that_its_file_gives(table, order):
    rows, scene = [line.split(",") for line in table.splitlines()], Scene()
    new_table.start(scene)
    key = new_table.key(scene)
    cells = [(row + bool(row), at, text) for row, line in enumerate(rows) for at, text in enumerate(line)]
    if order == "by column":
        cells.sort(key=lambda cell: (cell[0] > 0, cell[1]))
    for cell in cells:
        if new_table.cells(scene):
            new_table.type_in(scene, [cell])
        else:
            editing.type_in(scene, key, [cell])
    typed, read = (
        {column.name: column.texts.tolist() for column in one.shown.table.columns}
        for one in (scene, scene_of(table))
    )
    assert (scene.failed, typed) == (None, read)
    assert scene.data.n == 5


@pytest.mark.parametrize("folder", ["files", "small", "sheets"])
def test_every_reference_file_is_shown_as_it_was_read(reference, folder):
    for case, content in cases(reference / folder):
        scene = Scene()
        scene.add_table(case["file"], content)
        shown = scene.failed[1] if scene.failed else scene.shown
        if shown.table:
            names = " ".join(head.name for head in window.of_table(shown, 0, 0).heads)
            assert shown.table.columns[0].name in names, case["file"]
        else:
            assert case["or_a_message_with"] in str(shown.error), case["file"]
