"""Every change to a table is a version, and a change that takes other steps with it says which."""

from dataclasses import replace

import pytest

from regression_core import DataError
from regression_core.simulation.generator import Recipe
from regression_core.tables.filters import Filter
from regression_ui.model import first_scene
from regression_ui.model.data.steps import MOST_LEFT_OUT, Scale, Steps
from regression_ui.model.scene import editing, new_table
from regression_ui.model.scene.scene import STEPS_UNUSABLE, Scene
from regression_ui.model.scene.schema import MOST_TABLES, Version
from regression_ui.model.storage import lab_file, links
from regression_ui.text import steps
from tests.samples import browser_copy, scene_of

TABLE = "x,y,kind,sigma\n1,10,a,1\n10,20,b,2\n100,40,a,4\n1000,80,a,8\n"


def test_undo_and_redo_walk_through_every_kind_of_change():
    scene = scene_of(TABLE)
    changes = [
        lambda: scene.change(x_scale=Scale("log10")),
        lambda: scene.reread(scene.current, lambda options: replace(options, corrections=((2, 1, "11"),))),
        lambda: scene.rename("Spring"),
        lambda: scene.leave_out(3),
        scene.swap,
        lambda: scene.reread(scene.current, lambda options: replace(options, corrections=())),
    ]

    def shown():
        return scene.data.title, scene.data.x.tolist(), scene.data.y.tolist()

    seen = [shown()]
    for change in changes:
        change()
        seen.append(shown())
    assert seen[-1] == ("Spring", [10, 40, 80], [0, 2, 3])
    for earlier in reversed(seen[:-1]):
        scene.undo()
        assert shown() == earlier
    assert not scene.can_undo
    for later in seen[1:]:
        scene.redo()
        assert shown() == later
    scene.undo()
    scene.change(group="kind")
    assert scene.history.undone == []


def test_undo_and_redo_pass_over_versions_that_name_a_column_which_is_gone():
    scene = scene_of(TABLE)
    scene.change(x_scale=Scale("log10"))
    first, last = scene.history.versions
    unusable = Version(first.origin, Steps("x", "as another release named it"))
    scene.history.versions = [unusable, first, unusable, last]
    scene.undo()
    assert scene.data.x.tolist() == [1, 10, 100, 1000]
    scene.undo()
    assert (scene.steps, scene.notice) == (first.steps, STEPS_UNUSABLE)
    scene.redo()
    assert scene.data.x.tolist() == [0, 1, 2, 3]


def test_undo_takes_back_typed_cells_that_give_no_line_before_anything_else():
    scene = scene_of("x,y\n1,2\n10,5\n")
    scene.change(x_scale=Scale("log10"))
    editing.type_in(scene, scene.current, [(3, 0, "1")])
    assert scene.failed
    scene.undo()
    editing.resume(scene)
    assert (scene.failed, scene.data.x.tolist()) == (None, [0, 1])
    scene.redo()
    editing.type_in(scene, scene.current, [(2, 0, "100")])
    assert scene.data.x.tolist() == [2, 0]


def test_a_change_names_the_steps_that_it_takes_with_it_and_no_others():
    scene = scene_of(TABLE)
    scene.change(uncertainty="sigma", y_scale=Scale("log"), group="kind")
    scene.swap()
    assert (scene.steps.x_uncertainty, scene.notice) == ("sigma", None)
    scene.undo()
    assert (scene.steps.uncertainty, scene.notice) == ("sigma", None)
    scene.choose(scene.current, "y", "sigma")
    assert "removed the scale of “y” and the error bars of “y”." in scene.notice
    scene.take_back(group=None)
    assert scene.notice is None


def test_a_new_seed_keeps_the_steps_that_are_not_about_single_points():
    scene = scene_of(Recipe(seed=1))
    scene.change(y_scale=Scale("square"), filters=(Filter("x", low="1"),), uncertainty=0.5)
    before = scene.steps
    scene.leave_out(int(scene.data.points.row[0]))
    scene.generate(Recipe(seed=2))
    assert scene.steps == before
    assert "1 point to leave out" in scene.notice


def test_the_limit_on_points_left_out_is_named():
    scene = scene_of(Recipe(n=2000))
    scene.change(left_out=tuple(range(1, MOST_LEFT_OUT + 1)))
    with pytest.raises(DataError, match="At most 1,000 points can be left out"):
        scene.leave_out(1500)


def test_tables_keep_their_names_through_a_reload_and_a_removal():
    scene = Scene()
    for number in range(8):
        scene.add_table("Pasted table", f"x,y\n1,{number}\n2,50\n".encode())
    scene.rename("Pasted table (3)")
    names = scene.names()
    assert len(set(names.values())) == len(names)
    scene.remove(next(iter(names)))
    again = first_scene.build({}, kept=browser_copy(scene))
    assert list(again.names().items()) == list(names.items())[1:]


def test_a_lab_file_names_the_tables_whose_steps_it_replaces_and_each_can_be_undone():
    sender, mine = scene_of(TABLE, "a.csv"), scene_of(TABLE, "a.csv")
    key = mine.current
    sender.change(group="kind")
    sender.add_table("b.csv", b"u,v\n1,2\n2,5\n")
    mine.change(x_scale=Scale("log"))
    mine.switch_to("ice-cream")
    mine.leave_out(1)
    lab_file.open_in(mine, lab_file.write(sender.saved(), sender.contents))
    assert mine.notice.startswith("This replaced your steps on “a.csv”.")
    assert mine.histories["ice-cream"].steps.left_out == (1,)
    mine.switch_to(key)
    mine.undo()
    assert (mine.steps.x_scale, mine.steps.group) == (Scale("log"), None)


def test_a_lab_file_keeps_typed_tables_apart_that_begin_alike():
    mine, friend = Scene(), Scene()
    for scene, last in [(mine, "7"), (mine, "99"), (friend, "5")]:
        new_table.start(scene)
        new_table.type_in(scene, [(2, 0, "0"), (2, 1, "0"), (3, 0, "1"), (3, 1, "2")])
        editing.type_in(scene, scene.current, [(4, 0, "2"), (4, 1, last)])
    for author in (mine, friend, friend):
        lab_file.open_in(mine, lab_file.write(author.saved(), author.contents))
        assert mine.notice is None
    lasts = []
    for key in mine.tables:
        mine.switch_to(key)
        lasts.append(mine.data.y[-1])
    assert lasts == [7, 99, 5]


def test_a_lab_file_brings_generated_data_that_is_not_its_current_table():
    sender, mine = scene_of(Recipe(seed=1)), scene_of(Recipe(seed=2))
    sender.switch_to("engel")
    lab_file.open_in(mine, lab_file.write(sender.saved(), {}))
    assert mine.recipe.seed == 1


def test_a_lab_file_with_more_tables_than_can_be_uploaded_opens_whole():
    sender, other, mine = Scene(), scene_of(TABLE, "other.csv"), scene_of(TABLE)
    for number in range(MOST_TABLES):
        sender.add_table(f"{number}.csv", TABLE.encode())
    sender.hold(other.current, other.history)
    lab_file.open_in(mine, lab_file.write(sender.saved(), sender.contents))
    assert len(mine.tables) == MOST_TABLES + 2


def test_a_link_with_data_counts_the_rows_and_corrections_that_it_cannot_show():
    scene = scene_of("a,b,k\n" + "".join(f"{k**3 % 99_991},{k**5 % 99_989},{k % 6}\n" for k in range(1500)))
    scene.change(x="a", y="b", filters=(Filter("k", high="0"),))
    scene.reread(scene.current, lambda options: replace(options, corrections=((2, 1, "7"),)))
    received = first_scene.build(links.with_data(scene)[0])
    passed_on = first_scene.build(links.with_data(received)[0])
    for data in (scene.data, received.data, passed_on.data):
        assert (data.n, data.total_rows) == (250, 1500)
        assert "Cells were corrected by hand, in row 2." in data.notes


def test_a_filter_is_written_in_the_units_of_the_chart():
    scene, metres = scene_of("length (cm),t\n7,1\n50,2\n120,4\n"), Scale(factor=0.01, unit="m")
    scene.change(x_scale=metres, filters=(Filter(scene.steps.x, high=metres.stored("0.5")),))
    assert scene.data.x.tolist() == [0.07, 0.5]
    assert steps.taken(scene.data, scene.steps)[0].text == "length (m) up to 0.5"


def test_no_question_follows_the_user_to_another_page_or_table():
    scene = Scene()
    scene.switch(null_slope=4.0, alternative="less", confidence=98.0, loss="absolute")
    for page in ("sampling", "class"):
        view = first_scene.build(links.encode(scene, page=page), page=page).view
        assert (view, view.tail, view.draw_level, view.rank_by) == (scene.view, "two-sided", 95, "squared")
    scene.switch_to("engel")
    assert (scene.view.alternative, scene.view.confidence) == ("two-sided", 95)


def test_old_links_ask_what_they_asked_on_their_own_page():
    query = {"v": "2", "data": "engel", "alternative": "less", "check": "transform", "try_x": "log"}
    assert first_scene.build(query, page="sampling").view.tail == "less"
    assert first_scene.build(query, page="residuals").steps.x_scale == Scale("log")
    assert first_scene.build(query).steps.x_scale == Scale()
