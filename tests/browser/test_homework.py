"""A lesson on an upload is prepared, presented, handed out, answered with the server stopped, and marked."""

import csv
import io
import re

from playwright.sync_api import expect

from benchmarks import harness
from regression_ui.model.lessons import hand_ins
from tests.browser import layout, other_engines
from tests.browser.actions import (
    download,
    drag,
    enter,
    go_to,
    line,
    open_menu,
    pick,
    press,
    settle,
    switch,
    upload,
)
from tests.lesson_samples import FILE_NAME, HOURS, INTERCEPT, SCORES, SLOPE, hand_in, is_close_line
from tests.samples import plain_text

TABLE = "hours,score\n" + "".join(f"{x},{y}\n" for x, y in zip(HOURS, SCORES, strict=True))
WORDS = '=1+1 <img src=x onerror="alert(1)">'
# The page, the text, the kind of answer, and its boxes.
STEPS = [
    ("Fit by hand", "Fit a <b>line</b>.", "A line", {}),
    ("Solution", "What is the slope?", "A number", {"The right number": "5", "Give or take": "0.1"}),
    ("Residuals", "Do they bend?", "A choice", {"The choices, one to a line": "Yes\nNo"}),
    ("R²", "What is R²?", "A number", {"The right number": "0.89", "Give or take": "0.01"}),
    ("Curves", "Why not degree 7?", "A short text", {}),
]


def expect_step(page, number):
    expect(page.get_by_test_id("step-count")).to_have_text(f"{number} of 5")


def type_in(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).blur()
    settle(page)


def prepare(page):
    upload(page, TABLE, FILE_NAME)
    for number, (title, text, kind, boxes) in enumerate(STEPS, start=1):
        go_to(page, title)
        open_menu(page, "Lessons")
        press(page, "Add this step")
        expect(page.get_by_test_id("step-count")).to_have_text(f"{number} of {number}")
        settle(page)
        page.get_by_label("What students read").fill(text)
        switch(page, kind)
        for label, typed in boxes.items():
            type_in(page, label, typed)
        if kind == "A choice":
            pick(page, "The right choice", "No")
        settle(page)
    assert layout.wcag_violations(page) == []
    press(page, "Done")
    expect(page.get_by_test_id("step-text")).to_have_text(STEPS[-1][1])


def present(page):
    page.evaluate("window.isSameLoad = true")
    open_menu(page, "Lessons")
    press(page, "Present")
    expect(page.get_by_test_id("step-text")).to_have_text(STEPS[0][1])
    settle(page)
    assert FILE_NAME not in page.get_by_role("combobox", name="Data set").input_value()
    start = line(page)
    drag(page, "handle-right", (0, -60))
    for number, (title, *_) in enumerate(STEPS[1:], start=2):
        settle(page)
        page.keyboard.press("PageDown")
        expect_step(page, number)
        expect(page).to_have_title(f"{title} · Regression Lab")
    assert page.evaluate("window.isSameLoad")
    settle(page)
    page.reload()
    expect_step(page, 5)
    press(page, "Close the lesson")
    expect(page.get_by_test_id("next-step")).to_have_count(0)
    go_to(page, "Fit by hand")
    assert line(page) == start


def answer_in_chromium(browser, file, student, own_line, typed, screen):
    with browser.new_context(offline=True, **layout.SCREENS[screen]) as context:
        faults, page = [], context.new_page()
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto(file.as_uri())
        page.get_by_label("Your name").fill(student)
        enter(page, alpha=own_line[0], beta=own_line[1])
        for number, answer in enumerate(typed, start=2):
            page.get_by_test_id("next-step").click()
            page.wait_for_selector(".lab-plot[data-ready]")
            page.get_by_label(answer, exact=True).check() if number == 3 else page.get_by_test_id(
                "answer"
            ).fill(answer)
        page.close()
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.get_by_test_id("answer")).to_have_value(typed[-1])
        assert layout.wcag_violations(page) == []
        with page.expect_download() as started:
            press(page, "Save my answers")
        saved = file.with_name(started.value.suggested_filename)
        started.value.save_as(saved)
        press(page, "Clear my answers")
        expect(page.get_by_label("Your name")).to_have_value("")
        assert (page.evaluate("localStorage.length"), faults) == (0, [])
    assert saved.name == f"{student} - score against hours.html"
    return saved


def answer_in_webkit(file):
    """WebKit's driver keeps no download, so the file is taken from the link that would save it."""
    with other_engines.webkit() as window:
        window.driver.get(file.with_name("phone.html").as_uri())
        window.driver.switch_to.frame(0)
        window.find(".lab-plot[data-ready]")
        window.type_in("#student", "Cy")
        window.raise_the_line()
        own_line = window.value("alpha"), window.value("beta")
        for answer in ("5.05", "Yes", "0.89", "It wiggles."):
            window.find("[data-testid=next-step]").click()
            window.find(".lab-plot[data-ready]")
            assert window.driver.execute_script("return document.documentElement.scrollWidth") <= 390
            window.click(answer) if answer == "Yes" else window.type_in("[data-testid=answer]", answer)
        window.driver.execute_script(
            "HTMLAnchorElement.prototype.click = async function () {"
            "  window.saved = [this.download, await (await fetch(this.href)).text()]; }"
        )
        window.click("Save my answers")
        window.until(lambda: window.driver.execute_script("return window.saved"))
        name, text = window.driver.execute_script("return window.saved")
    file.with_name(name).write_text(text, "utf-8")
    return file.with_name(name), own_line


def test_a_lesson_goes_out_and_comes_back(visit, browser, tmp_path):
    with harness.lab() as server:
        page = visit("/data", base=server.url)
        prepare(page)
        present(page)
        open_menu(page, "Lessons")
        switch(page, "Hand it out")
        file = tmp_path / "homework.html"
        file.write_bytes(download(page, page.get_by_role("button", name="Download the homework file")))
        settle(page)
        page.goto("about:blank")
    assert FILE_NAME.encode() not in file.read_bytes()

    best = round(INTERCEPT, 1), round(SLOPE, 1)
    ada = answer_in_chromium(browser, file, "Ada", best, ["5,02", "No", "0.89", WORDS], "projector")
    bo = answer_in_chromium(browser, file, "Bo Ng", (60, 1), ["−5", "No", "89", "Too many."], "phone")
    # A window cannot be made as narrow as a phone.
    tmp_path.joinpath("phone.html").write_text(
        '<iframe src="homework.html" width="390" height="700"></iframe>'
    )
    cy, cys_line = answer_in_webkit(file)
    assert re.search("Ada .* What is the slope\\? 5.02 .* No .* 0.89", plain_text(ada.read_text("utf-8")))

    ids = list(hand_ins.read(ada.read_text("utf-8")).answers)
    others = [
        hand_in(ids, f"S{n:03}", [{"alpha": 46, "beta": n / 20}, n / 20, "Yes", None, "Hm"])
        for n in range(194)
    ]
    odd = {"copy.html": ada.read_text("utf-8"), "cut.html": bo.read_text("utf-8")[:200]}
    odd["other.html"] = hand_in(["other"], "Di", [1]).text
    for name, text in [*((one.name, one.text) for one in others), *odd.items()]:
        tmp_path.joinpath(name).write_text(text, "utf-8")
    files = [ada, bo, cy, *(tmp_path / name for name in [*(one.name for one in others), *odd])]

    port = int(server.url.rpartition(":")[2])
    with harness.serving([*harness.LAUNCHER, "--port", str(port)], port):
        page.goto(f"{server.url}/class")
        switch(page, "Hand-ins")
        page.get_by_label("Drop up to 200").set_input_files(files)
        expect(page.get_by_text("197 of 200 files taken in.")).to_be_visible()
        for words in (
            "“copy.html” is a duplicate",
            "“cut.html” is damaged",
            "“other.html” belongs to another",
        ):
            expect(page.get_by_text(words)).to_be_visible()
        page.get_by_role("radio", name="Step 1: line").click()
        expect(page.get_by_text("197 guesses")).to_be_visible()
        page.get_by_role("radio", name="Step 5: text").click()
        expect(page.locator(".lab-texts p").first).to_have_text(WORDS)
        page.get_by_role("radiogroup", name="Mark for Ada").get_by_label("1").check()
        page.get_by_role("radiogroup", name="Mark for Cy").get_by_label("½").check()
        expect(page.get_by_text("195 answers not marked yet")).to_be_visible()
        settle(page)
        assert layout.wcag_violations(page) == []
        page.reload()
        switch(page, "Hand-ins")
        expect(page.get_by_text("195 answers not marked yet")).to_be_visible()
        written = download(page, page.get_by_role("button", name="Download the marks"))
        page.goto("about:blank")
    rows = {row["student"]: row for row in csv.DictReader(io.StringIO(written.decode("utf-8-sig")))}
    expected = {"Ada": 5, "Bo Ng": 1, "Cy": 2.5 + is_close_line(*cys_line)}
    expected |= {f"S{n:03}": int(is_close_line(46, n / 20)) + (98 <= n <= 102) for n in range(194)}
    assert {student: float(row["total"]) for student, row in rows.items()} == expected
    assert rows["Ada"]["step 5 answer"] == f"'{WORDS}"
