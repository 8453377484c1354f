"""The Data page's table, worked as a spreadsheet is."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, calculate, choose, expect_rows, press, rescale, settle, upload
from tests.browser.layout import wcag_violations


def cell(page, row, column):
    return page.get_by_label(f"Row {row}, column {column}" if row else f"Name of column {column}", exact=True)


def cells_of(page):
    """The names, and each row that holds something."""
    rows = page.locator(".lab-cells [role=row]").evaluate_all(
        "(rows) => rows.map((row) => [...row.querySelectorAll('[type=text]')].map((box) => box.value).join())"
    )
    return [row.rstrip(",") for row in rows if row.strip(",")]


def keys(page, text):
    for key in text:
        page.keyboard.press("Tab" if key == "\t" else key, delay=20)


def paste(page, text):
    page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          const event = new ClipboardEvent("paste", { clipboardData, cancelable: true });
          document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


def test_a_typed_table_loses_no_key_and_keeps_its_cells_and_steps(visit):
    page = visit("/data")
    page.get_by_role("radio", name="Type").click()
    press(page, "Use this table")
    expect(page.get_by_text("Nothing has been typed under the names yet.")).to_be_visible()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 2})
    cell(page, 0, 1).click()
    keys(page, "time\tlevel\n9:10\t2.50\n9:40\t4\n10:10\t7\n")
    # The draft has become a table before the reload, which comes while the last cell is still open.
    settle(page)
    keys(page, "10:40\t8")
    page.reload()
    expect_rows(page, 4)
    rescale(page, "y", "ln")
    cell(page, 6, 1).click()
    keys(page, "11:10\t9\n")
    expect_rows(page, 5)
    settle(page)
    assert cells_of(page) == ["time (h),level", "9:10,2.50", "9:40,4", "10:10,7", "10:40,8", "11:10,9"]
    expect(page.get_by_test_id("step")).to_have_text("y: ln(level)")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Typed table")

    page.keyboard.press("ArrowUp")
    keys(page, "99")
    page.keyboard.press("Escape")
    expect(cell(page, 6, 1)).to_have_value("11:10")
    page.keyboard.press("Control+z")
    expect_rows(page, 4, 5)
    expect(cell(page, 6, 2)).to_have_value("")


def test_tab_goes_on_through_columns_that_typing_adds(visit):
    page = visit("/data")
    page.get_by_role("radio", name="Type").click()
    press(page, "Use this table")
    refusal = page.get_by_text("Nothing has been typed under the names yet.")
    expect(refusal).to_be_visible()
    cell(page, 0, 1).click()
    keys(page, "h\tt1\tt2\tt3\n1\t4\t5\t6\n")
    expect(refusal).to_be_hidden()
    keys(page, "2\t7\t9\t8\n")
    expect_rows(page, 2)
    assert cells_of(page) == ["h,t1,t2,t3", "1,4,5,6", "2,7,9,8"]


def test_blocks_names_and_formulas_in_an_example(visit):
    page = visit("/data")
    cell(page, 11, 1).click()
    paste(page, '30\t1900\t"a ""hot"" day"\r\n5\t300\r\n')
    expect_rows(page, 12)
    expect(cell(page, 11, 3)).to_have_value('a "hot" day')
    calculate(page, "fahrenheit = temperature × 9/5 + thirty")
    expect(page.get_by_role("alert")).to_have_text("Nothing is called “thirty”.")
    keys(page, "32\n")
    choose(page, "x, across", "fahrenheit")
    cell(page, 0, 1).click()
    keys(page, "heat\n")
    expect(page.get_by_text("“fahrenheit” is calculated as heat·9/5 + 32.")).to_be_visible()
    assert "1900" not in page.url
    settle(page)
    page.reload()
    expect_rows(page, 12)
    cell(page, 1, 1).click()
    page.keyboard.press("End")
    expect(cell(page, 1, 4)).to_have_value("89.6")
    press(page, "Remove column")
    expect(page.get_by_role("alert")).to_contain_text("“fahrenheit” is in use")
    assert wcag_violations(page) == []


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_far_corner_of_a_large_table_is_reached_and_edited(visit, screen):
    page = visit("/data", **screen)
    lines = [",".join(f"c{column}x" for column in range(40))]
    lines += [",".join(str(row * (column + 1) + row % 3) for column in range(40)) for row in range(1, 1000)]
    upload(page, "\n".join(lines))
    cell(page, 2, 1).click()
    page.keyboard.press("Control+End")
    expect(cell(page, 1000, 40)).to_have_value("39960")
    expect(cell(page, 1000, 40)).to_be_in_viewport()
    assert page.locator(".lab-cells input").count() < 300
    keys(page, "7\n")
    expect(page.get_by_text("corrected by hand, in row 1000")).to_be_visible()
