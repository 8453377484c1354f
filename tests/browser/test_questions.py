from playwright.sync_api import expect

from tests.browser.actions import expect_rows, go_to, pick, press, upload
from tests.browser.layout import wcag_violations
from tests.ui.model.storage.test_earlier_tables import SAMPLES

LOADS = "Reading,Load (g),Length (cm)\n1,100,21.4\n2,200,23.9\n3,300,26.1\n4,400,28.8\nUncertainty,1,0.05\n"


def test_a_question_is_answered_changed_and_undone(visit):
    page = visit("/data")
    upload(page, LOADS)
    expect(page.get_by_role("alert")).to_contain_text("Row 6 is labelled “Uncertainty”")
    expect(page.get_by_role("group", name="The rows in question")).to_contain_text("0.05")
    expect(page.get_by_role("combobox", name="Data set")).not_to_have_value("mine.csv")
    assert wcag_violations(page) == []
    press(page, "No, leave it out")
    expect_rows(page, 4, 5)
    page.reload()
    press(page, "Ask again")
    expect_rows(page, 4, 5)
    press(page, "Yes, use it")
    expect_rows(page, 5)
    press(page, "Undo")
    expect_rows(page, 4, 5)

    upload(page, "L,T\n1,5.2 ± 0.5\n2,7.1 ± 0.2\n3,8.4 ± 0.9\n", "bars.csv")
    expect_rows(page, 3)
    go_to(page, "Fit by hand")
    expect(page.get_by_text("χ²").first).to_be_visible()
    assert wcag_violations(page) == []


def test_rows_that_an_earlier_version_dropped_are_offered_back(visit):
    page = visit("/data")
    page.locator("input[type=file]").set_input_files(SAMPLES / "scene.rlab")
    expect_rows(page, 3)
    pick(page, "Data set", "groups.csv")
    expect_rows(page, 4, 7)
    expect(page.get_by_text("rows 6, 7, 8 are left out")).to_be_visible()
    press(page, "Put them back")
    expect_rows(page, 7)
