"""The lab by thumb and by keyboard."""

from playwright.sync_api import expect

from regression_ui.navigation import PAGES
from tests.browser.actions import PHONE, expect_rows, go_to, press, settle, switch
from tests.browser.layout import faults_of, wcag_violations

# A hidden box is pressed through its label, and a table's cell loses a pixel to its rule.
TOO_SMALL_FOR_A_THUMB = """() =>
  [...document.querySelectorAll("button, .stPageLink a, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => !control.closest(".stSlider, .stSelectbox button, [type=file]"))
  .map((control) => (control.matches("[type=checkbox], [type=radio]") ? control.closest("label") : control))
  .filter((control) => control.offsetHeight < 43 || control.offsetWidth < 38)
  .map((control) => control.outerHTML.slice(0, 120))"""


def holds_focus(menu):
    return menu.evaluate("(menu) => menu.contains(document.activeElement)")


def test_a_phone_reaches_every_page_with_one_tap_and_sees_its_chart(visit):
    page = visit(**PHONE)
    for title in PAGES.values():
        go_to(page, title)
        settle(page)
        current = page.get_by_role("navigation", name="Pages").locator("[aria-current=page]")
        expect(current).to_have_text(title)
        expect(current).to_be_in_viewport(ratio=0.95)
        assert faults_of(page, "phone") + page.evaluate(TOO_SMALL_FOR_A_THUMB) == [], title
    go_to(page, "Sampling")
    press(page, "Draw 100")
    expect(page.get_by_test_id("tail-count")).to_be_in_viewport(ratio=1)
    assert wcag_violations(page) == []

    go_to(page, "Data")
    switch(page, "Type")
    expect(page.get_by_test_id("rows-used")).to_have_text("No rows used yet")
    switch(page, "Upload")
    expect_rows(page, 10)


def test_every_menu_takes_the_focus_and_gives_it_back(visit):
    page = visit()
    settle(page)
    page.get_by_role("link", name="Skip to main content").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    menu, openers = page.get_by_role("dialog"), page.get_by_test_id("stPopoverButton").all()
    assert len(openers) > 3
    for opener in openers:
        opener.press("Enter")
        expect(menu).to_be_focused()
        settle(page)
        for key in ["Tab"] * 12 + ["Shift+Tab"] * 12:
            page.keyboard.press(key)
            assert holds_focus(menu), opener.inner_text()
        assert wcag_violations(page) == []
        page.keyboard.press("Escape")
        expect(menu).to_have_count(0)
        expect(opener).to_be_focused()


def test_a_rerun_leaves_the_focus_in_the_menu(visit):
    page = visit()
    page.get_by_role("button", name="Try a lesson").press("Enter")
    page.get_by_role("button", name="Add this step").press("Enter")
    expect(page.get_by_test_id("step-count")).to_have_text("1 of 1")
    settle(page)
    page.get_by_role("button", name="Lessons").press("Enter")
    # The form takes the place of the whole menu, and a title with spaces round it makes a new box.
    page.locator("summary", has_text="Hand it out").press("Enter")
    title = page.get_by_role("textbox", name="Title")
    title.fill(" Sales ")
    title.press("Enter")
    settle(page)
    expect(title).to_have_value("Sales")
    expect(title).to_be_focused()
