"""The built-in lessons in the app, and lessons as work that tabs share."""

import re

from playwright.sync_api import expect

from benchmarks import harness
from regression_ui.model.lessons import built_in
from tests.browser import layout
from tests.browser.actions import drag, go_to, line, open_menu, press, settle, switch
from tests.lesson_samples import hand_in


def next_step(page, step):
    page.get_by_test_id("next-step").click()
    expect(page.get_by_test_id("step-text")).to_have_text(step.text)
    settle(page)


def test_a_newcomer_takes_the_first_lesson_and_gets_their_own_line_back(visit):
    page, steps = visit(**layout.SCREENS["projector"]), built_in.LESSONS[built_in.FIRST].steps
    drag(page, "handle-left", (0, 40))
    settle(page)
    own = line(page)
    open_menu(page, "Try a lesson")
    press(page, "Which line is best?")
    expect(page.get_by_test_id("step-text")).to_have_text(steps[0].text)
    settle(page)
    assert line(page) != own
    press(page, "Check")
    expect(page.get_by_test_id("feedback")).to_contain_text("Not yet")
    drag(page, "handle-right", (0, -60))
    guess = line(page)
    next_step(page, steps[1])
    assert line(page) == guess
    switch(page, "One of 200")
    expect(page.get_by_test_id("feedback")).to_contain_text("right")
    assert layout.faults_of(page, "projector") == []
    assert layout.wcag_violations(page) == []
    page.reload()
    expect(page.get_by_test_id("step-text")).to_have_text(steps[1].text)
    assert line(page) == guess
    press(page, "Close the lesson")
    expect(page.get_by_test_id("next-step")).to_have_count(0)
    settle(page)
    assert line(page) == own


def test_each_built_in_step_has_the_controls_that_it_names(visit, server):
    page = visit()
    for key, lesson in built_in.LESSONS.items():
        page.goto(f"{server.url}/?lesson={key}")
        expect(page.get_by_test_id("step-text")).to_have_text(lesson.steps[0].text)
        for step in lesson.steps[1:]:
            next_step(page, step)
            for name in re.findall("“(.+?)”", step.text):
                expect(page.get_by_text(name, exact=True).first, step.text).to_be_visible()
            expect(page.locator(".lab-problem"), step.text).to_have_count(0)


def test_tabs_share_a_lesson_which_is_sent_once_and_is_forgotten_with_all_else(visit, server):
    one = visit("/?lesson=descent")
    open_menu(one, "Lessons")
    press(one, "Copy this lesson, to change it")
    one.get_by_label("What students read").fill("First words")
    press(one, "Done")
    expect(one.get_by_test_id("step-text")).to_have_text("First words")
    settle(one)

    two, received = one.context.new_page(), []
    two.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    two.goto(server.url)
    harness.wait_until_drawn(two)
    open_menu(two, "Lessons")
    press(two, "Add this step")
    expect(two.get_by_test_id("step-count")).to_have_text("8 of 8")
    expect(one.get_by_test_id("step-count")).to_have_text("1 of 8")
    settle(two)
    received.clear()
    switch(two, "Squares")
    settle(two)
    assert received and not any(b"First words" in frame for frame in received)

    go_to(two, "Data")
    open_menu(two, "Forget all my work")
    press(two, "Yes, forget it all")
    expect(one.get_by_test_id("next-step")).to_have_count(0)
    settle(two)
    two.reload()
    open_menu(two, "Lessons")
    expect(two.get_by_text("Teachers: set up any page")).to_be_visible()


def test_a_lesson_that_hides_the_labs_sentences_still_names_the_files_left_out(visit):
    page, step = visit(f"/?lesson={built_in.FIRST}"), built_in.LESSONS[built_in.FIRST].steps[2]
    open_menu(page, "Lessons")
    press(page, "Copy this lesson, to change it")
    press(page, "Done")
    settle(page)
    open_menu(page, "Lessons")
    switch(page, "Hand it out")
    switch(page, "Hide the lab’s own sentences")
    expect(page.get_by_text("Drag the line to make its misses")).to_be_hidden()
    page.keyboard.press("Escape")
    go_to(page, "Class")
    switch(page, "Hand-ins")
    content = hand_in([step.id], "Ada", ["64 dollars"]).text.encode()
    files = [{"name": name, "mimeType": "text/html", "buffer": content} for name in ("a.html", "b.html")]
    page.get_by_label("Drop up to 200").set_input_files(files)
    expect(page.get_by_text("“b.html” is a duplicate")).to_be_visible()
    page.get_by_role("radio", name="Step 3: number").click()
    marks = page.get_by_role("radiogroup", name="Mark for Ada")
    expect(marks.locator("label")).to_have_text(["0", "½", "1"])
    marks.get_by_label("½").check()
    page.get_by_role("radio", name="Everyone").click()
    expect(page.get_by_role("row", name="Ada")).to_contain_text("½")
