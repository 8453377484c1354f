"""Preparing and presenting a lesson, and keeping it."""

import copy
import json

import msgspec
import pytest
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_ui.model import first_scene
from regression_ui.model.data.steps import Scale
from regression_ui.model.lessons import built_in, editing, hand_ins, presenting, tables
from regression_ui.model.scene import lesson_store, merging, schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Tries, Version
from regression_ui.model.storage import lab_file
from tests.lesson_samples import FILE_NAME, TABLE, add, hand_in, homework
from tests.samples import browser_copy, scene_of


def texts(scene, key):
    return [step.text for step in scene.lessons.own[key].steps]


def three_steps():
    scene = scene_of("engel")
    for text in "abc":
        key = add(scene, "fit", text)
    return scene, key, [step.id for step in scene.lessons.own[key].steps]


def test_exploring_a_step_spoils_neither_it_nor_the_teachers_own_work():
    scene, key = homework()
    scene.change(y_scale=Scale("log"))
    scene.set_tries(Tries((Line(4, 0.1),)))
    scene.switch(map=True)
    table, own, lesson = scene.current, copy.deepcopy(scene.history), scene.lessons.own[key]

    presenting.go(scene, key, 1)
    assert (scene.lessons.destination, scene.data.y[0], scene.view.map) == ("solution", 52, False)
    assert not scene.can_undo
    scene.leave_out(int(scene.data.points.row[0]))
    scene.set_tries(Tries((Line(1, 1),)))
    assert (scene.data.n, scene.saved().works[table]) == (7, own)
    presenting.go(scene, key, 2)
    presenting.go(scene, key, 1)
    assert (scene.data.n, scene.lessons.own[key], list(scene.tables)) == (8, lesson, [table])

    presenting.leave(scene)
    assert (scene.history, scene.line, scene.view.map) == (own, Line(4, 0.1), True)
    assert scene.data.y[0] == pytest.approx(3.951244)


def test_a_learners_line_goes_on_to_the_next_step_but_never_answers_a_question():
    scene = Scene()
    presenting.go(scene, built_in.FIRST)
    scene.set_tries(Tries((Line(100, 50),)))
    presenting.go(scene, built_in.FIRST, 1)
    assert scene.own_line == Line(100, 50)
    presenting.go(scene, built_in.FIRST, 0)
    assert scene.own_line is None


def test_a_reload_in_a_step_keeps_both_what_was_explored_and_the_own_history():
    scene, key = homework()
    scene.swap()
    own = copy.deepcopy(scene.history)
    presenting.go(scene, key, 3)
    scene.leave_out(int(scene.data.points.row[0]))
    again = first_scene.build(presenting.address(scene), kept=browser_copy(scene))
    again.receive(TABLE.encode())
    again.open(again.awaited)
    assert (presenting.on_show(again)[2], again.data.n, again.steps.x) == (3, 7, "hours")
    presenting.leave(again)
    assert (again.history, again.data.n, again.steps.x) == (own, 8, "score")


@pytest.mark.parametrize(
    "query", [{"lesson": "l-0"}, {"lesson": "descent", "step": "9"}, {"lesson": "descent", "step": "x"}]
)
def test_an_address_of_no_step_is_refused(query):
    scene = first_scene.build(query)
    assert (first_scene.REFUSED in scene.notice, scene.lessons.place) == (True, None)


def test_another_tabs_change_reaches_the_own_history_and_not_the_step():
    scene, key = homework()
    base = copy.deepcopy(scene.history)
    stored = copy.deepcopy(base)
    stored.push(Version(base.origin, changed(base.steps, x_scale=Scale("log"))))
    presenting.go(scene, key)
    merging.take_in(scene, scene.current, stored, base)
    assert scene.steps == base.steps
    presenting.leave(scene)
    assert scene.steps == stored.steps


def test_a_lesson_outlasts_its_table_and_works_again_with_the_file():
    scene, key = homework()
    presenting.go(scene, key)
    scene.remove(scene.current)
    presenting.go(scene, key, 1)
    step = scene.lessons.own[key].steps[1]
    assert f"Bring “{FILE_NAME}” again" in tables.lack(scene, step)
    assert (scene.tables, scene.saved().works.keys()) == ({}, {"ice-cream"})
    scene.add_table("renamed.csv", TABLE.encode())
    presenting.settle(scene)
    assert (scene.is_borrowed, scene.steps, scene.notice) == (True, step.table.steps, None)


def test_steps_are_moved_replaced_and_removed_and_each_edit_is_undone():
    scene, key, ids = three_steps()
    editing.move_step(scene, key, ids[2], -1)
    editing.remove_step(scene, key, ids[0])
    scene.switch(squares=True)
    editing.replace_step(scene, key, ids[1], "curves")
    step = scene.lessons.own[key].steps[1]
    assert (texts(scene, key), step.id, step.page, step.view.squares) == (["c", "b"], ids[1], "curves", True)
    scene.swap()
    editing.replace_step(scene, key, ids[1], "curves")
    assert scene.lessons.own[key].steps[1].id not in ids
    for expected in ("cb", "cb", "acb", "abc"):
        editing.undo(scene, key)
        assert texts(scene, key) == list(expected)
    with pytest.raises(DataError, match="another page cannot ask"):
        add(scene, "solution", kind="line")


def test_limits():
    scene, key, ids = three_steps()
    with pytest.raises(DataError, match="at most 8 choices"):
        editing.set_choices(scene, key, ids[0], "\n".join("abcdefghi"))
    for _ in range(27):
        editing.add_step(scene, "fit")
    with pytest.raises(DataError, match="at most 30 steps"):
        editing.add_step(scene, "fit")


def test_two_tabs_edits_are_both_kept():
    scene, key, ids = three_steps()
    base, other = scene.lessons.own[key], scene_of("engel")
    other.lessons.kept[key], other.lessons.chosen = base, key
    editing.change_step(other, key, ids[0], text="theirs")
    editing.remove_step(other, key, ids[1])
    add(other, "fit", "d")
    editing.rename(scene, key, "Mine")
    editing.change_step(scene, key, ids[0], text="mine")
    editing.change_step(scene, key, ids[2], text="C")
    assert scene.lessons.take_in(key, other.lessons.own[key], base) == lesson_store.CHANGED_IN_BOTH
    assert (texts(scene, key), scene.lessons.own[key].title) == (["theirs", "mine", "C", "d"], "Mine")
    editing.undo(scene, key)
    assert texts(scene, key) == ["theirs", "mine", "c", "d"]


def test_a_lab_file_holds_the_lesson_and_each_table_once_but_no_hand_in():
    scene, key = homework()
    lesson = scene.lessons.own[key]
    hand_ins.take(scene, key, [hand_in([lesson.steps[4].id], "Zofia", ["Words"])])
    presenting.go(scene, key)
    content = lab_file.write(scene.saved(), scene.contents)
    saved, contents = lab_file.read(content)
    assert (len(contents), b"Zofia" in msgspec.json.encode(saved)) == (1, False)

    other = Scene()
    for _ in range(2):
        lab_file.open_in(other, content)
    assert (list(other.lessons.own.values()), len(other.tables)) == ([lesson], 1)
    editing.change_step(other, other.lessons.chosen, lesson.steps[0].id, text="Changed")
    lab_file.open_in(other, content)
    assert [one.steps[0].text for one in other.lessons.own.values()] == ["Changed", "Fit a line."]
    other.forget()
    assert other.saved().lessons == {}


def test_a_copy_is_ones_own_and_leaves_the_original():
    scene = Scene()
    presenting.go(scene, "descent", 2)
    editing.copy(scene)
    key, lesson, index = presenting.on_show(scene)
    editing.change_step(scene, key, lesson.steps[index].id, text="Mine")
    assert texts(scene, key)[2] == "Mine" != built_in.LESSONS["descent"].steps[2].text
    assert {step.id for step in lesson.steps}.isdisjoint(
        step.id for step in built_in.LESSONS["descent"].steps
    )
    editing.delete(scene, key)
    assert (scene.lessons.own, scene.lessons.place, scene.set_aside) == ({}, None, None)


@pytest.mark.parametrize("without_answer", [False, True])
def test_the_activity_of_format_1_is_a_lesson_of_one_step(without_answer):
    written = json.loads(msgspec.json.encode(scene_of("engel").saved())) | {"format": 1}
    written["drafts"]["handout"] = {
        "title": "Homework 3",
        "instructions": "Drag.",
        "without_answer": without_answer,
    }
    (lesson,) = schema.read(written).lessons.values()
    (step,) = lesson.steps
    assert (lesson.title, lesson.is_practice) == ("Homework 3", not without_answer)
    assert (step.page, step.text, step.table.origin.key) == ("fit", "Drag.", "engel")


def test_the_bare_address_carries_on_with_a_step_and_never_takes_it_for_own_work():
    scene = Scene()
    presenting.go(scene, built_in.FIRST, 2)
    again = first_scene.build({}, kept=browser_copy(scene))
    assert presenting.address(again) == {"lesson": built_in.FIRST, "step": "3"}
    presenting.leave(again)
    assert not (again.view.answer or again.view.squares)
