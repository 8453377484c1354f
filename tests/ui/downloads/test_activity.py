"""The students' file, as it is written."""

import base64
import json
import re
import sys

import numpy as np
import pytest
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_core.tables.filters import Filter
from regression_ui.base.paths import BROWSER
from regression_ui.downloads import activity
from regression_ui.hosting import launcher, recording
from regression_ui.model.data.steps import Scale
from regression_ui.model.lessons import built_in, editing
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import Tries
from regression_ui.model.storage import lab_file
from regression_ui.model.view import KINDS, View
from regression_ui.navigation import PAGES
from regression_ui.text import lessons as words
from tests.lesson_samples import FILE_NAME, HOURS, INTERCEPT, SCORES, SLOPE, TABLE, add, homework
from tests.samples import plain_text, scene_of


def made(scene, lesson=None, **choices):
    """The file without its styles, Plotly and the modules, which hold nothing of the data."""
    lesson = changed(lesson or scene.lessons.own[scene.lessons.chosen], **choices)
    page = activity.html(scene, lesson, recording.record)
    return page[page.rindex("</style>", 0, page.index("<body>")) : page.index('<script id="lab-plotly">')]


def payload(page):
    return json.loads(re.search('id="activity">(.*?)</script>', page)[1])


def first_screen(step):
    page, place = step["pages"][0], 0
    for switch, first in zip(page["switches"], page["first"], strict=True):
        place = place * len(switch["values"]) + first
    return page["screens"][place]


def test_a_file_keeps_a_finding_and_leaves_out_advice_that_it_could_not_follow():
    scene = scene_of("anscombe-2")
    add(scene, "residuals")
    screen = first_screen(payload(made(scene))["steps"][0])
    assert "finds a bend" in screen
    assert "Try a curve" not in screen


def test_every_page_goes_out_with_the_plotted_rows_and_nothing_else_of_the_table():
    scene = scene_of(TABLE + "Pupil8,10,97531,555018\nPupil9,86420,7,555019\n", FILE_NAME)
    scene.change(
        x="hours", y="score", label="name", filters=(Filter("hours", high="77.125"),), y_scale=Scale("log")
    )
    scene.leave_out(int(scene.data.points.row[-1]))
    views = [(page, {}) for page in PAGES]
    views += [("residuals", {"check": check}) for check in KINDS["check"].values[1:]]
    views += [("solution", {"part": part}) for part in ("steps", "predict")]
    for page, switches in [
        *views,
        ("surfaces", {"surface": "descent"}),
        ("sampling", {"resample": "shuffle"}),
        ("curves", {"model": "own", "formula": "a + b*x"}),
    ]:
        scene.view = View().changed(**switches)
        key = add(scene, page)
    page = made(scene, is_practice=True)
    assert not re.search(r"Pupil|secret-marks|phone|\b(55501\d|97,?531|86,?420|77\.125)\b", page)
    assert "plotted rows of “hours”, “score”, no other" in words.contents(scene.lessons.own[key])
    held = payload(page)
    assert held["payloads"][0]["stage"]["points"]["y"] == pytest.approx(np.log(SCORES))
    assert all("data-payload" in screen for step in held["steps"] for screen in step["pages"][0]["screens"])
    assert "<math" in first_screen(held["steps"][-5])
    known = re.findall(r"(\w+): [A-Z]", (BROWSER / "shared/views.js").read_text("utf-8").split("VIEWS =")[1])
    assert {one["view"] for one in held["payloads"]} <= set(known)


def test_homework_holds_no_number_of_the_line_that_it_asks_for():
    scene = scene_of(TABLE)
    scene.change(x="hours", y="score")
    scene.set_tries(Tries((Line(INTERCEPT, SLOPE),)))
    scene.switch(answer=True, gauges=True, map=True, contours=True)
    add(scene, "fit", kind="line")
    ssr = np.sum((SCORES - INTERCEPT - SLOPE * HOURS) ** 2)
    sxx, sxy = (len(HOURS) * value for value in (HOURS.var(), np.cov(HOURS, SCORES, bias=True)[0, 1]))

    def held(page):
        written = re.sub(r'"(id|data|digest)": "\w+"', "", json.dumps(payload(page)))
        numbers = np.array(re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", written), float)
        return [np.isclose(numbers, part, rtol=1e-4).any() for part in (SLOPE, INTERCEPT, ssr, sxx, sxy)]

    practice, hidden = made(scene, is_practice=True), made(scene)
    assert (all(held(practice)), any(held(hidden))) == (True, False)
    assert [len(payload(page)["steps"][0]["pages"]) for page in (practice, hidden)] == [3, 1]


def test_only_practice_holds_expected_answers_and_is_named_so():
    scene, key = homework()
    lesson = scene.lessons.own[key]
    for is_practice in (False, True):
        page = made(scene, is_practice=is_practice)
        assert [part in page for part in ("5.0123", "0.8912 ", "Five more", '"words":"No"')] == [
            is_practice
        ] * 4
    names = [activity.name(changed(lesson, is_practice=is_practice)) for is_practice in (False, True)]
    assert names == ["score-against-hours-homework.html", "score-against-hours-practice.html"]


def test_the_labs_sentences_can_be_left_out_and_its_figures_stay():
    scene, _ = homework()
    shown, hidden = made(scene), made(scene, hides_sentences=True)
    solution, residuals = (first_screen(step) for step in payload(shown)["steps"][1:3])
    sentences = re.findall(r'class="lab-say">(.*?)<|<li>(.*?)<', solution + residuals)
    assert len(sentences) > 1
    for sentence in map("".join, sentences):
        assert (sentence in shown, sentence in hidden) == (True, False)
    assert f"{SLOPE:.3f}" in plain_text(first_screen(payload(hidden)["steps"][1]))


def test_users_text_stays_text():
    scene = scene_of("</script><i>x,<!--y\n1,2\n2,5\n3,4\n4,9\n")
    add(scene, "solution", "Is a < b?\n<script>", kind="choice", choices=("<i>", "</script>"))
    page = made(scene, title="</title><i>")
    assert page.count("<script") == page.count("</script>") == 1
    assert not re.search("<i>|<!--", page + first_screen(payload(page)["steps"][0]))


def test_a_long_run_of_samples_is_whole():
    scene = scene_of(Recipe(n=2500))
    scene.switch(draws=9000)
    add(scene, "sampling")
    assert "9,000" in plain_text(first_screen(payload(made(scene))["steps"][0]))


def test_limits_name_the_step():
    flat = scene_of("x,y\n1,2\n2,2\n3,2\n")
    pages = payload(made(flat, editing.activity_on(flat)))["steps"][0]["pages"]
    assert [page["title"] for page in pages] == ["Fit by hand", "Error surfaces"]
    for source, refusal in [(Recipe(n=2501), "2,500 rows, and it has 2,501"), (([1, 1], [2, 3]), "same")]:
        scene = scene_of(source)
        with pytest.raises(DataError, match=f"Step 1 cannot be handed out.*{refusal}"):
            made(scene, editing.activity_on(scene))


@pytest.mark.parametrize("key", built_in.LESSONS)
def test_a_built_in_lessons_numbers_can_be_read_off_its_steps(key):
    lesson = built_in.LESSONS[key]
    held = payload(made(Scene(), lesson))
    for step, recorded in zip(lesson.steps, held["steps"], strict=True):
        screen = first_screen(recorded)
        views = [held["payloads"][int(place)] for place in re.findall(r'data-payload="(\d+)"', screen)]
        assert views
        if step.question.kind == "number":
            scored = [[fit["parameters"], fit["scores"]] for view in views for fit in view.get("fits", [])]
            shown = re.findall(r"\d[\d,]*(?:\.\d+)?", plain_text(screen) + json.dumps(scored))
            numbers = np.array([number.replace(",", "") for number in shown], float)
            assert np.abs(numbers - step.question.number).min() <= step.question.tolerance / 2, step.text


def test_the_command_writes_a_lab_files_lesson_or_a_tables_or_the_first(tmp_path, monkeypatch):
    scene, _ = homework()
    (tmp_path / "week.rlab").write_bytes(lab_file.write(scene.saved(), scene.contents))
    (tmp_path / "table.csv").write_text(TABLE)
    monkeypatch.chdir(tmp_path)
    for given, count in [(["week.rlab"], 5), (["table.csv", "--x", "hours", "--y", "score"], 1), ([], 8)]:
        monkeypatch.setattr(sys, "argv", ["regression-lab", *given, "--activity", "out.html"])
        launcher.main()
        page = (tmp_path / "out.html").read_text("utf-8")
        assert len(payload(page)["steps"]) == count

    imports = json.loads(re.search('"importmap">(.*?)</script>', page)[1])["imports"]
    sources = "".join(base64.b64decode(url.partition(",")[2]).decode() for url in imports.values())
    code = re.sub(r"/\*\*.*?\*/", "", sources, flags=re.DOTALL)
    wanted = set(re.findall(r'(?:from |import |import\()"(.+?)"', code))
    assert len(wanted) > 20
    assert wanted <= set(imports)
    assert "F. J. Anscombe" in page


def test_homework_draws_no_steepest_or_shallowest_line_around_the_one_that_it_asks_for():
    scene = scene_of(TABLE)
    scene.change(x="hours", y="score", uncertainty=12.0)
    scene.switch(pins=True, extremes=True, steepest=(41.25, 6.125), shallowest=(50.25, 4.125))
    add(scene, "fit", kind="line")
    for is_practice in (True, False):
        page = made(scene, is_practice=is_practice)
        board = next(view for view in payload(page)["payloads"] if view["view"] == "board")
        assert [bool(board.get("fits")), "6.125" in page, "4.125" in page] == [is_practice] * 3
