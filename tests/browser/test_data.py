import json
import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.actions import (
    choose,
    download,
    drag,
    expect_rows,
    go_to,
    line,
    open_menu,
    pick,
    pixel,
    press,
    switch,
    upload,
    value,
)

CLEAN = "hours,score\n0,51\n2,60\n5,\n7,88\n"


def fitted_line(page):
    go_to(page, "Fit by hand")
    switch(page, "Show least squares")
    return value(page, "ols-alpha"), value(page, "ols-beta")


def test_upload_drag_and_compare_on_every_page(visit):
    page = visit("/data")
    upload(page, CLEAN)
    expect_rows(page, 3, 4)
    expect(page.get_by_text("Row 4 was left out: “score” is missing.")).to_be_visible()
    assert fitted_line(page) == approx((50.2949, 5.3462), abs=1e-4)
    drag(page, "handle-right", (0, -150))
    ssr = page.get_by_test_id("yours-ssr").inner_text()
    go_to(page, "Error surfaces")
    expect(page.get_by_text(f"Your line: {ssr}.")).to_be_visible()
    go_to(page, "R²")
    page.get_by_role("radio", name="Your line").click()
    expect(page.get_by_role("heading", name=f"SSR = {ssr}")).to_be_visible()
    assert "line=" not in page.url
    page.reload()
    expect(page.get_by_text("uploaded data, which never goes into a link")).to_be_visible()


def test_visitors_do_not_see_each_others_uploads(visit):
    page = visit("/data")
    upload(page, CLEAN, "private.csv")
    other = visit(page.url.partition("/data")[1] + page.url.partition("/data")[2])
    other.get_by_role("combobox", name="Data set").click()
    expect(other.get_by_role("option", name="Anscombe I", exact=True)).to_be_visible()
    assert "private" not in other.content()


def test_a_failed_upload_keeps_the_data_and_the_line(visit):
    page = visit("/data?v=1&line=7_8")
    upload(page, b"%PDF-1.7", "notes.pdf")
    expect(page.get_by_role("alert")).to_contain_text("a PDF")
    go_to(page, "Fit by hand")
    assert line(page) == (7, 8)


def test_questions_overrides_sentinels_and_filters(visit):
    page = visit("/data")
    rows = ["01/02/2020;1,234;a", "01/03/2020;2,500;a", "01/04/2020;3,100;a", "01/05/2020;-999;b"]
    upload(page, "\n".join(["day;v;group", *rows]))
    press(page, "It means 2 January 2020")
    press(page, "It means 1.234")
    press(page, "Leave out −999 as missing")
    expect_rows(page, 3, 4)
    press(page, "Put the excluded values back")
    expect_rows(page, 4)
    pick(page, "Filter rows by", "group")
    pick(page, "Keep only", "a")
    expect_rows(page, 3, 4)
    page.keyboard.press("Escape")
    pick(page, "Decimal mark", "point (1.5)")
    expect(page.get_by_role("combobox", name="Decimal mark")).to_have_value("point (1.5)")
    assert fitted_line(page)[1] == approx(933)


def test_paste_swap_and_correct(visit):
    page = visit("/data?v=1&source=paste")
    page.get_by_role("textbox").fill("a\tb\n1\t3\n2\tfive\n3\t7\n4\t9")
    press(page, "Read the pasted cells")
    expect_rows(page, 3, 4)
    press(page, "Swap")
    expect(page.get_by_role("combobox", name="x, across")).to_have_value("b")
    page.get_by_role("radio", name="Type").click()
    grid = page.get_by_test_id("stForm").get_by_test_id("stDataFrame")
    grid.dblclick(position={"x": grid.bounding_box()["width"] * 0.8, "y": 88})
    page.locator("#portal textarea, .gdg-input").fill("5")
    page.keyboard.press("Enter")
    expect(grid.locator("td", has_text="5")).to_be_attached()
    page.wait_for_timeout(500)  # The grid reports an edit after a short delay of its own.
    press(page, "Use this table")
    expect_rows(page, 4)
    assert fitted_line(page) == approx((-0.5, 0.5))


def test_generate(visit):
    page = visit("/data?v=1&source=generate")
    pick(page, "Preset", "y = 0.5 + 1.5x, uniform(−1, 1) noise")
    expect_rows(page, 17)
    lowest = page.get_by_role("spinbutton", name="Lowest x")
    lowest.fill("9")
    lowest.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The highest x must be above the lowest")
    switch(page, "Show the true line")
    expect(page.locator(".legendtext")).to_have_text("True line")


def test_markup_in_names_and_cells_stays_text(visit):
    x, y = "<b>x</b> %{y} $a$", "![i](http://127.0.0.1:9/i) **y** :smile:"
    page = visit("/data")
    upload(page, f"{x},{y},who\n1,2,<i>Al</i>\n2,1,=1+1\n3,5,&amp;\n4,6,d\n5,oops,e\n", "<u>*f*.csv")
    expect(page.get_by_text(f"“{y}” is not a number")).to_be_visible()
    for title in ("Fit by hand", "R²", "Solution", "Curves"):
        go_to(page, title)
        expect(page.locator(".xtitle").first).to_have_text(x)
        expect(page.locator(".ytitle").first).to_have_text(y)
    expect(page.get_by_test_id("equation")).to_contain_text(f"predicted {y} =")
    page.mouse.move(*pixel(page, 1, 2))
    expect(page.locator(".hovertext")).to_contain_text("<i>Al</i>")
    open_menu(page, "Take home")
    assert b'"\'=1+1"' in download(page, page.get_by_role("button", name="Data with residuals"))


def test_the_report_opens_offline(visit, tmp_path):
    page = visit("/?v=1&data=co2")
    open_menu(page, "Take home")
    (tmp_path / "report.html").write_bytes(download(page, page.get_by_role("button", name="Report")))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("heading", name=re.compile("predicted CO₂ = 310.2"))).to_be_visible()
    expect(page.locator("figure .xtitle")).to_have_text(["date", "date"])


@pytest.mark.parametrize("index", range(13))
def test_reference_files_through_the_upload_widget(visit, reference, index):
    case = json.loads((reference / "files" / "expected.json").read_text(encoding="utf-8"))[index]
    page = visit("/data")
    upload(page, (reference / "files" / case["file"]).read_bytes(), case["file"])
    for label, axis in [("y, to predict", "y"), ("x, across", "x")]:
        name = case[axis] if isinstance(case[axis], str) else f"Column {case[axis] + 1}"
        choose(page, label, name)
        expect(page.locator(f".{axis}title")).to_contain_text(name)
    expect(page.get_by_test_id("rows-used")).to_contain_text(f"{case['n']:,} of")
    if case.get("x_is_date"):
        expect(page.get_by_text(f"days since {case['x_first']}")).to_be_visible()
    else:
        assert fitted_line(page) == approx((case["alpha"], case["beta"]), rel=1e-9)


def test_the_header_shows_the_same_choices_on_every_page(visit):
    page = visit("/solution?v=1&data=engel&notation=latin")
    for title in ("Fit by hand", "R²", "Class"):
        go_to(page, title)
        expect(page.get_by_role("combobox", name="Data set")).to_have_value("Engel’s food spending")
    open_menu(page, "Display")
    expect(page.get_by_role("radio", name="a, b")).to_be_checked()
