"""A student opens a lesson's file from disk. test_homework.py follows one all the way there and back."""

import io

import numpy as np
import pytest
from msgspec.structs import replace as changed
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from regression_core import fit_lad, fit_ols
from regression_ui.downloads import activity
from regression_ui.hosting import recording
from regression_ui.model.lessons import editing
from regression_ui.model.scene.schema import Lesson, Question
from regression_ui.model.view import View
from tests.browser import layout
from tests.browser.actions import centre, download, drag, enter, line, press, swipe, value
from tests.samples import scene_of

X = np.array([1, 2, 3, 4.5, 5, 7, 8, 9.5])
Y = np.array([52, 58, 55, 71, 69, 86, 77, 98])
TITLE, INSTRUCTIONS = "<b>Homework</b> 3", "Is SSR < 300 possible?\n</script> Hand in your image."


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """One step for practice and as homework, and a lesson that samples and fits a curve."""
    scene = scene_of("hours,score\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))
    step = changed(editing.activity_on(scene).steps[0], text=INSTRUCTIONS)
    question = Question("number", number=5.06, tolerance=0.01)
    sampling = changed(step, id="sampling", page="sampling", question=question)
    curve = changed(step, page="curves", view=View(model="own", formula="a + b*x^2"))
    lessons = [Lesson(TITLE, (step,), True), Lesson(TITLE, (step,)), Lesson(TITLE, (sampling, curve), True)]
    paths = [tmp_path_factory.mktemp("activities") / activity.name(lesson) for lesson in lessons]
    for path, lesson in zip(paths, lessons, strict=True):
        path.write_text(activity.html(scene, lesson, recording.record), "utf-8")
    return paths


@pytest.fixture
def open_file(browser, files):
    """Any script error, or request for anything but the file, fails the test."""
    contexts, faults = [], []

    def open_page(path, screen, **options):
        contexts.append(browser.new_context(offline=True, **layout.SCREENS[screen], **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        allowed = (*(file.as_uri() for file in files), "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(allowed) or faults.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector(".lab-plot[data-ready]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def drawn(page, name):
    page.wait_for_selector(f".lab-page-{name}:has(.lab-plot):not(:has(.lab-plot:not([data-ready])))")


def choose(page, name, shows):
    page.get_by_role("radio", name=name, exact=True).check()
    drawn(page, shows)


def residuals(page):
    alpha, beta = line(page)
    return Y - alpha - beta * X


def test_the_whole_lesson_agrees_with_the_core(files, open_file):
    page, fit = open_file(files[0], "projector"), fit_ols(X, Y)
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    assert page.get_by_test_id("step-text").inner_text() == INSTRUCTIONS
    assert line(page) == approx((Y.mean(), 0))

    drag(page, "handle-right", (0, -80), release=False)
    assert line(page)[1] > 0
    assert value(page, "ssr") == approx(sum(residuals(page) ** 2))
    assert value(page, "sae") == approx(sum(abs(residuals(page))))
    page.mouse.up()
    dragged = line(page)
    page.get_by_label("Squares", exact=True).check()
    page.get_by_label("Show least squares").check()
    best = [value(page, f"ols-{name}") for name in ("alpha", "beta", "ssr", "r-squared")]
    assert best == approx([fit.line.alpha, fit.line.beta, fit.ssr, fit.r_squared])
    assert layout.faults_of(page, "projector") == []

    choose(page, "Error surfaces", "surfaces")
    assert line(page) == dragged
    drag(page, "handle-left", (0, 60))
    assert line(page) != dragged
    assert value(page, "ssr") == approx(sum(residuals(page) ** 2))
    choose(page, "Absolute", "surfaces")
    for view in ("Slices", "Contours"):
        choose(page, view, "surfaces")
        assert layout.faults_of(page, "projector") == []
    press(page, "Glide there")
    lad = fit_lad(X, Y)
    page.wait_for_function(
        "(beta) => document.querySelector('[data-testid=beta]').dataset.value == beta", arg=lad.beta
    )
    assert value(page, "sae") == approx(lad.absolute_error(X, Y))

    choose(page, "R²", "r-squared")
    assert value(page, "r-squared") == approx(1 - sum(residuals(page) ** 2) / sum((Y - Y.mean()) ** 2))
    assert layout.faults_of(page, "projector") == []
    assert layout.wcag_violations(page) == []
    kept = line(page)
    page.reload()
    drawn(page, "fit")
    assert line(page) == kept


def test_without_the_answer_by_touch_and_keyboard(files, open_file):
    page = open_file(files[1], "phone", color_scheme="dark")
    swipe(page, centre(page.get_by_test_id("handle-right")), (0, -60))
    swiped = line(page)
    assert swiped[1] > 0
    page.get_by_test_id("handle-left").press("Shift+ArrowDown")
    assert line(page)[0] < swiped[0]
    assert value(page, "ssr") == approx(sum(residuals(page) ** 2))
    assert value(page, "sae") == approx(sum(abs(residuals(page))))

    page.get_by_test_id("point").press("Enter")
    expect(page.get_by_test_id("point-tip")).to_contain_text("residual")
    shown = page.locator("main").inner_text().lower()
    assert not any(words in shown for words in ("least squares", "r²", "surface", "leave out"))
    page.keyboard.press("Escape")
    page.get_by_label("Your name").fill("Sam")
    page.evaluate("scrollTo(0, 0)")
    assert layout.faults_of(page, "phone") == []

    page.evaluate(
        """() => {
          const { prototype } = CanvasRenderingContext2D;
          const { fillText } = prototype;
          window.painted = [];
          prototype.fillText = function (...all) { painted.push(all[0]); fillText.apply(this, all); };
        }"""
    )
    image = Image.open(io.BytesIO(download(page, page.get_by_role("button", name="Save image"))))
    assert (221, 107, 0) in {colour[:3] for _, colour in image.getcolors(10**6)}
    caption = " ".join(page.evaluate("painted"))
    assert f"{TITLE} · Sam Your line: predicted score" in caption
    assert "SSR" in caption and "R²" not in caption


def test_practice_deals_samples_gives_feedback_and_keeps_answers_until_they_are_cleared(files, open_file):
    page = open_file(files[2], "projector")
    for count in (1, 2):
        press(page, "Samples drawn: more")
        expect(page.locator(".lab-tiles")).to_contain_text(f"Samples{count}")
    for typed, feedback in [
        ("5 marks", "a number alone"),
        ("5", "Try again"),
        ("6", "5.06 ± 0.01"),
        ("5,07", "right"),
    ]:
        page.get_by_test_id("answer").fill(typed)
        press(page, "Check")
        expect(page.get_by_test_id("feedback")).to_contain_text(feedback)
    press(page, "Clear my answers")
    expect(page.get_by_test_id("answer")).to_have_value("")
    press(page, "Undo")
    page.reload()
    expect(page.get_by_test_id("answer")).to_have_value("5,07")
    # On a phone the words about a unit take a line, which moves Next.
    page.set_viewport_size(layout.SCREENS["phone"]["viewport"])
    page.get_by_test_id("answer").fill("0.039 cm")
    press(page, "Next")
    expect(page.get_by_test_id("step-count")).to_have_text("2 of 2")
    enter(page, parameter_a=50, parameter_b=0.5)
    page.get_by_label("Show least squares").check()
    expect(page.get_by_text("Estimates", exact=True)).to_be_visible()
    assert value(page, "ssr") == approx(sum((Y - 50 - 0.5 * X**2) ** 2))
    press(page, "Save my answers")
    expect(page.get_by_text("Type your name first")).to_be_visible()


def test_practice_and_homework_of_one_lesson_keep_their_answers_apart(files, open_file):
    page = open_file(files[0], "projector")
    page.get_by_label("Your name").fill("Ada")
    for path, name in [(files[1], ""), (files[0], "Ada")]:
        page.goto(path.as_uri())
        page.wait_for_selector(".lab-plot[data-ready]")
        expect(page.get_by_label("Your name")).to_have_value(name)
