"""One history for each table, in every tab."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.browser.actions import (
    download,
    drag,
    expect_rows,
    go_to,
    line,
    open_menu,
    pick,
    press,
    rescale,
    settle,
    switch,
    upload,
)

TABLE = "hours,score\n1,51\n2,60\n4,70\n8,88\n16,85\n"
# As for a tab that is asleep or out of sight.
HEARS_NOTHING = "BroadcastChannel.prototype.addEventListener = () => {}"


def steps(page):
    return expect(page.get_by_test_id("step"))


def second_tab(page, script=""):
    other = page.context.new_page()
    other.add_init_script(script)
    other.goto(page.url)
    settle(other)
    return other


def test_a_tab_never_overwrites_what_it_has_not_seen(visit):
    page = visit("/data")
    upload(page, TABLE)
    settle(page)
    asleep, awake = second_tab(page, HEARS_NOTHING), second_tab(page)
    go_to(asleep, "Fit by hand")

    rescale(page, "x", "ln")
    steps(page).to_have_text("x: ln(hours)")
    page.get_by_label("Row 3, column 2").fill("66")
    page.keyboard.press("Enter")
    expect(awake.get_by_label("Row 3, column 2")).to_have_value("66")
    steps(asleep).to_have_count(0)
    drag(asleep, "handle-right", (0, -80), release=False)
    dragged = line(asleep)
    asleep.mouse.up()
    steps(asleep).to_have_text("x: ln(hours)")
    expect(asleep.get_by_text("changed in another tab")).to_be_visible()
    settle(asleep)

    page.reload()
    steps(page).to_have_text("x: ln(hours)")
    expect(page.get_by_text("corrected by hand, in row 3")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_label("Row 3, column 2")).to_have_value("60")
    press(page, "Undo")
    steps(awake).to_have_count(0)
    go_to(page, "Fit by hand")
    assert line(page) == dragged
    press(page, "Redo")
    steps(awake).to_have_text("x: ln(hours)")

    upload(awake, "u,w\n1,2\n2,5\n3,6\n", "second.csv")
    open_menu(page, "Take home")
    expect(page.get_by_text("It holds the whole of “mine.csv”, “second.csv”.")).to_be_visible()
    with zipfile.ZipFile(io.BytesIO(download(page, page.get_by_role("button", name="Lab file")))) as archive:
        assert (
            len([key for key in json.loads(archive.read("regression-lab.json"))["works"] if "t-" in key]) == 2
        )


def test_what_is_on_screen_outlasts_a_reload_at_once(visit):
    page = visit("/data")
    expect(page.get_by_role("button", name="Forget all my work")).to_be_visible()
    held = []
    page.route("**/lab-tables/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/lab-tables/*"):
        page.locator("input[type=file]").set_input_files(
            {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
        )
    expect(page.get_by_text("Saving the table in this browser")).to_be_visible()
    expect_rows(page, 10)
    held[0].continue_()
    expect_rows(page, 5)
    page.reload()
    expect_rows(page, 5)

    open_menu(page, "Rename")
    page.get_by_label("The table’s name").fill("Revision")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Revision")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_label("Row 3, column 2").fill("66")
    page.reload()
    expect(page.get_by_text("corrected by hand, in row 3")).to_be_visible()
    expect(page.get_by_role("heading", name="Revision")).to_be_visible()


def test_transform_shows_the_one_pair_of_scales_and_shuffle_keeps_its_own_tail(visit):
    page = visit("/residuals?v=2&data=engel&check=transform&tx=log")
    expect(page.get_by_role("combobox", name="Scale of x")).to_have_value("ln")
    pick(page, "Scale of y", "ln")
    steps(page).to_have_text(["x: ln(income)", "y: ln(food spending)"])
    expect(page.locator(".xtitle")).to_have_text(["ln(income)", "income (francs)"])

    go_to(page, "Solution")
    open_menu(page, "Test the slope")
    switch(page, "Below")
    settle(page)
    page.keyboard.press("Escape")
    go_to(page, "Sampling")
    switch(page, "Shuffle")
    settle(page)
    page.reload()
    press(page, "Draw 1")
    expect(page.get_by_text("Two-sided p")).to_be_visible()
