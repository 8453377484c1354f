import re

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from regression_core import DataError
from tests.browser.actions import (
    choose,
    download,
    drag,
    expect_rows,
    go_to,
    keep_only,
    open_menu,
    open_settings,
    pick,
    pixel,
    press,
    rescale,
    settle,
    switch,
    upload,
    value,
)
from tests.core.tables.test_reference import ANSWERS, cases, select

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
    ssr = value(page, "ssr")
    for title in ("Error surfaces", "R²"):
        go_to(page, title)
        assert value(page, "ssr") == ssr
    assert "line=" not in page.url


def test_visitors_do_not_see_each_others_uploads(visit):
    page = visit("/data")
    upload(page, CLEAN, "private.csv")
    other = visit(page.url.partition("/data")[1] + page.url.partition("/data")[2])
    other.get_by_role("combobox", name="Data set").click()
    expect(other.get_by_role("option", name="Anscombe I", exact=True)).to_be_visible()
    assert "private" not in other.content()


def test_questions_overrides_sentinels_and_filters(visit):
    page = visit("/data")
    rows = ["01/02/2020;1,234;a", "01/03/2020;2,500;a", "01/04/2020;3,100;a", "01/05/2020;-999;b"]
    upload(page, "\n".join(["day;v;group", *rows]))
    page.get_by_role("button", name="It means 2 January 2020").click()
    page.get_by_role("button", name="It means 1.234").click()
    press(page, "No, it was measured")
    expect_rows(page, 4)
    keep_only(page, "group", "a")
    expect_rows(page, 3, 4)
    open_settings(page)
    pick(page, "Decimal mark", "point (1.5)")
    expect(page.get_by_role("combobox", name="Decimal mark")).to_have_value("point (1.5)")
    assert fitted_line(page)[1] == approx(933)


def test_the_reading_is_shown_and_every_part_can_be_corrected(visit):
    page = visit("/data")
    lines = [
        "Spring 2",
        "name;load;stretch",
        ";N;cm",
        "a;1;2,5",
        "b;2;absent",
        "c;3;6,5",
        "d;4;8,5",
        "Total;10;17,5",
    ]
    upload(page, "\n".join(lines), "spring.csv")
    heads = page.get_by_role("rowheader")
    expect(page.get_by_label("Row 3, column 3")).to_have_value("cm")
    roles = heads.evaluate_all("(heads) => heads.slice(0, 8).map((head) => head.dataset.role)")
    assert roles == ["left out", "header", "units", "data", "left out", "data", "data", "left out"]
    expect_rows(page, 3, 5)
    cell = page.get_by_label("Row 5, column 3")
    cell.click()
    expect(page.get_by_text("Row 5, left out: “stretch” is missing")).to_be_visible()
    page.keyboard.type("4,5\n")
    expect_rows(page, 4, 5)
    expect(page.locator(".ytitle")).to_have_text("stretch (cm)")
    page.get_by_label("Use row 4").uncheck()
    expect_rows(page, 3, 5)
    rescale(page, "x", "Square")
    page.get_by_label("Row 2, column 2").fill("force")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("step")).to_have_text(["1 point left out", "x: force² (N²)"])
    settle(page)
    page.reload()
    expect(cell).to_have_value("4,5")
    press(page, "Remove scale")
    page.get_by_label("Use row 4").check()
    page.get_by_label("Use row 8").check()
    expect_rows(page, 5)
    open_settings(page)
    press(page, "Remove my corrections")
    expect(cell).to_have_value("absent")
    page.get_by_label("Row of the names").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".xtitle")).to_have_text("load N")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("spring.csv")


def test_blocks_turning_and_encodings(visit):
    page = visit("/data")
    upload(
        page, "Steel\nload,stretch\n1,2\n2,4\n3,7\n\nBrass\nload,stretch\n1,3\n2,6\n3,8\n4,12\n", "blocks.csv"
    )
    keep_only(page, "load", "1", "2")
    pick(page, "Which table", "All of them, joined")
    expect_rows(page, 7, 9)
    upload(page, "mass,10,20,30,40\nstretch,1,2,4,5\n", "along.csv")
    open_settings(page)
    pick(page, "The table runs", "along the rows")
    expect(page.locator(".xtitle")).to_have_text("mass")
    upload(page, "Масса,Длина\n1,2\n2,5\n3,6\n".encode("cp1251"), "cyrillic.csv")
    pick(page, "Encoding", re.compile("^Масса, Длина"))
    expect(page.locator(".ytitle")).to_have_text("Длина")


def test_paste_swap_and_correct(visit):
    page = visit("/data?v=1&source=paste")
    page.get_by_role("textbox", name="Cells copied").fill("a\tb\n1\t3\n2\tn/a\n3\t7\n4\t9")
    press(page, "Read the pasted cells")
    expect_rows(page, 3, 4)
    settle(page)
    press(page, "Swap")
    expect(page.get_by_role("combobox", name="x, across")).to_have_value("b")
    page.get_by_label("Row 3, column 2").fill("5")
    go_to(page, "R²")
    expect_rows(page, 4)
    assert fitted_line(page) == approx((-0.5, 0.5))


def test_text_in_the_paste_box_outlasts_a_reload_while_it_has_the_focus(visit):
    page = visit("/data?v=2&source=paste")
    box = page.get_by_role("textbox", name="Cells copied")
    box.press_sequentially("1,2")
    page.reload()
    expect(box).to_have_value("1,2")


def test_generate(visit):
    page = visit("/data?v=1&source=generate")
    pick(page, "Preset", "y = 0.5 + 1.5x, uniform(−1, 1) noise")
    expect_rows(page, 17)
    switch(page, "More settings")
    lowest = page.get_by_role("spinbutton", name="Lowest x")
    lowest.fill("9")
    lowest.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The highest x must be above the lowest")
    switch(page, "Show the true line")
    expect(page.locator(".legendtext")).to_have_text("True line")


def test_markup_in_names_and_cells_stays_text(visit):
    x, y = "<b>x</b> %{y} $a$", "![i](http://127.0.0.1:9/i) **y** :smile:"
    page = visit("/data")
    upload(page, f"{x},{y},who\n1,2,<i>Al</i>\n2,1,=1+1\n3,5,&amp;\n4,6,d\n5,absent,e\n", "<u>*f*.csv")
    expect(page.get_by_text(f"“{y}” is missing").first).to_be_visible()
    for title in ("Fit by hand", "R²", "Solution", "Curves"):
        go_to(page, title)
        expect(page.locator(".xtitle").first).to_have_text(x)
        expect(page.locator(".ytitle").first).to_have_text(y)
    expect(page.get_by_test_id("equation")).to_contain_text(f"predicted {y} =")
    page.mouse.move(*pixel(page, 1, 2))
    expect(page.get_by_test_id("point-tip").first).to_contain_text("<i>Al</i>")
    open_menu(page, "Take home")
    assert b'"\'=1+1"' in download(page, page.get_by_role("button", name="Data with residuals"))


def test_the_report_opens_offline(visit, tmp_path):
    page = visit("/?v=2&data=co2")
    open_menu(page, "Take home")
    (tmp_path / "report.html").write_bytes(download(page, page.get_by_role("button", name="Report")))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_test_id("equation").first).to_contain_text("predicted CO₂ = 310.2")
    expect(page.locator("figure .xtitle")).to_have_text(["date", "date"])


def test_reference_files_through_the_page(visit, reference):
    """Those that are asked about, and one of each kind. Quicker tests read them all."""
    every = [pair for folder in ("files", "small", "sheets") for pair in cases(reference / folder)]
    one_of_each = {case["file"].rpartition(".")[2]: case["file"] for case, _ in every}
    page = visit("/data")
    for case, content in every:
        if case["file"] not in (*ANSWERS, *one_of_each.values()):
            continue
        upload(page, content, case["file"])
        settle(page)
        try:
            # The core's own tests hold this reading to the expected line.
            pairs = select(case, content)
        except DataError:
            expect(page.get_by_role("alert")).to_contain_text(case["or_a_message_with"])
            continue
        if case["file"] in ANSWERS:
            page.locator(f".st-key-answer-{ANSWERS[case['file']].replace(' ', '-')} button:visible").click()
            expect(page.get_by_role("combobox", name="Data set")).to_have_value(case["file"])
            settle(page)
        for label, name in [("y, to predict", pairs.y_name), ("x, across", pairs.x_name)]:
            choose(page, label, name)
            settle(page)
        expect(page.get_by_role("combobox", name="Data set")).to_have_value(case["file"])
        expect(page.get_by_test_id("rows-used")).to_contain_text(f"{case['n']:,} of")
        # A stated uncertainty of x makes it York's line, which here differs in the sixth digit.
        slope = np.polyfit(pairs.x - pairs.x[0], pairs.y, 1)[0]
        assert fitted_line(page)[1] == approx(slope, rel=1e-5), case["file"]
        go_to(page, "Data")


def test_the_header_shows_the_same_choices_on_every_page(visit):
    page = visit("/solution?v=1&data=engel&notation=latin")
    for title in ("Fit by hand", "R²", "Class"):
        go_to(page, title)
        expect(page.get_by_role("combobox", name="Data set")).to_have_value("Engel’s food spending")
    open_menu(page, "Display")
    expect(page.get_by_role("radio", name="a + bx")).to_be_checked()
