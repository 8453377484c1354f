"""Work that lasts, and work that travels."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks import harness
from benchmarks.harness import wait_until_drawn
from tests.browser.actions import (
    download,
    drag,
    enter,
    expect_rows,
    go_to,
    keep_only,
    line,
    open_menu,
    pick,
    pixel,
    press,
    rescale,
    settle,
    switch,
    upload,
    value,
)

TABLE = (
    "pupil,hours,score,class,pay\nAda,1,51,a,7771\nBo,2,60,b,7772\n"
    "Cy,4,70,a,7773\nDi,8,88,a,7774\nEd,16,85,a,7775\n"
)


def work_on_a_table(page):
    """A filter, a transform, a moved point and a line."""
    upload(page, TABLE)
    rescale(page, "x", "ln")
    keep_only(page, "class", "a")
    expect_rows(page, 4, 5)
    go_to(page, "Fit by hand")
    open_menu(page, "More")
    switch(page, "Move the points")
    page.keyboard.press("Escape")
    settle(page)
    page.mouse.click(*pixel(page, np.log(4), 70))
    enter(page, point_y=80)
    press(page, "Done")
    enter(page, alpha=52.5, beta=11)
    switch(page, "Squares")
    settle(page)
    assert_work(page)


def assert_work(page):
    expect(page.get_by_test_id("step")).to_have_text(["class is a", "x: ln(hours)", "1 point moved or added"])
    settle(page)
    expect_rows(page, 4, 5)
    assert line(page) == (52.5, 11)
    misses = np.array([51, 80, 88, 85]) - 52.5 - 11 * np.log([1, 4, 8, 16])
    assert value(page, "ssr") == approx(misses @ misses)
    expect(page.get_by_label("Squares", exact=True)).to_be_checked()


def test_work_outlasts_a_reload_and_a_restart_and_travels_by_file_and_link(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--port", str(port)]
    with harness.serving(command, port) as first:
        page = visit("/data", first.url)
        work_on_a_table(page)
        page.reload()
        assert_work(page)
        assert re.fullmatch(r".*/\?v=2&data=t-[0-9a-f]{16}&squares=1", page.url)
        first.process.kill()
    with harness.serving(command, port) as second:
        expect(page.get_by_label("Squares", exact=True)).to_be_enabled(timeout=90_000)
        go_to(page, "R²")
        go_to(page, "Fit by hand")
        assert_work(page)

        stranger = visit(page.url.removeprefix(second.url), second.url)
        expect(stranger.get_by_text("not kept in this browser")).to_be_visible()
        assert "mine.csv" not in stranger.content()

        open_menu(page, "Take home")
        lab_file = download(page, page.get_by_role("button", name="Lab file"))
        press(page, "Copy link with the data")
        link = page.get_by_test_id("link").input_value()

        go_to(stranger, "Data")
        file_box = stranger.locator("input[type=file]")
        file_box.set_input_files(
            {"name": "cut.rlab", "mimeType": "application/zip", "buffer": lab_file[:-40]}
        )
        expect(stranger.get_by_role("alert")).to_contain_text("damaged")
        file_box.set_input_files({"name": "work.rlab", "mimeType": "application/zip", "buffer": lab_file})
        expect_rows(stranger, 4, 5)
        expect(stranger.get_by_role("alert")).to_have_count(0)
        go_to(stranger, "Fit by hand")
        assert_work(stranger)

        linked = visit(link.removeprefix(second.url), second.url)
        assert_work(linked)
        linked.reload()
        assert_work(linked)


def test_two_tabs_share_their_tables_and_forgetting_reaches_both(visit):
    page = visit("/data")
    upload(page, TABLE, "first.csv")
    upload(page, "u,w\n1,2\n2,5\n3,6\n", "second.csv")
    pick(page, "Data set", "first.csv")
    expect_rows(page, 5)
    settle(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect_rows(other, 5)
    pick(other, "y, to predict", "pay")
    expect(other.locator(".ytitle")).to_have_text("pay")
    settle(other)
    expect(page.locator(".ytitle")).to_have_text("pay")
    pick(page, "Data set", "second.csv")
    expect_rows(page, 3)

    newcomer = page.context.new_page()
    newcomer.goto(other.url)
    expect(newcomer.locator(".ytitle")).to_have_text("pay")
    upload(newcomer, "p,q\n1,2\n2,7\n", "third.csv")
    for tab in (other, newcomer):
        tab.get_by_role("radio", name="Paste").click()
        tab.get_by_role("textbox", name="Cells copied").fill("a draft")
        tab.wait_for_function("JSON.stringify(sessionStorage).includes('a draft')")
    away = newcomer.url
    newcomer.goto("about:blank")

    open_menu(page, "Forget all my work")
    press(page, "Yes, forget it all")
    expect_rows(other, 10)
    expect_rows(page, 10)
    settle(page)
    upload(page, TABLE, "after.csv")
    settle(page)
    page.reload()
    expect_rows(page, 5)
    newcomer.goto(away)
    expect(newcomer.get_by_text("not kept in this browser")).to_be_visible()
    for tab in (page, other, newcomer):
        settle(tab)
        traces = tab.content() + tab.evaluate("JSON.stringify(sessionStorage)")
        assert not re.findall("first.csv|third.csv|a draft", traces)


def test_a_failed_upload_or_an_empty_paste_leaves_the_table_and_drafts_stay(visit):
    page = visit("/data")
    upload(page, TABLE)
    upload(page, b"%PDF-1.7", "notes.pdf")
    expect(page.get_by_role("alert")).to_contain_text("PDF")
    expect(page.get_by_role("combobox", name="x, across")).to_have_value("hours")
    press(page, "Dismiss")
    page.get_by_role("radio", name="Paste").click()
    press(page, "Read the pasted cells")
    expect(page.get_by_role("alert")).to_have_text("Nothing has been pasted yet.")
    expect(page.get_by_role("combobox", name="x, across")).to_have_value("hours")

    pasted = page.get_by_role("textbox", name="Cells copied")
    pasted.fill("a\tb\n1\t3\n2\t4")
    go_to(page, "R²")
    go_to(page, "Data")
    expect(pasted).to_have_value("a\tb\n1\t3\n2\t4")
    page.get_by_role("radio", name="Type").click()
    expect(page.get_by_label("Name of column 1")).to_have_value("x")
    page.get_by_label("Name of column 1").fill("minutes")
    page.get_by_role("radio", name="Paste").click()
    settle(page)
    page.reload()
    press(page, "Read the pasted cells")
    expect_rows(page, 2)
    page.get_by_role("radio", name="Type").click()
    expect(page.get_by_label("Name of column 1")).to_have_value("minutes")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (
            "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
            "refuses to store",
        ),
        (
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
            "is full",
        ),
    ],
)
def test_storage_that_fails_is_announced_and_the_work_can_still_be_saved(visit, fault, message):
    page = visit("/data")
    page.add_init_script(fault)
    page.reload()
    settle(page)
    upload(page, TABLE)
    expect(page.get_by_role("alert")).to_contain_text(message)
    open_menu(page, "Take home")
    assert download(page, page.get_by_role("button", name="Lab file")).startswith(b"PK")


def test_a_table_that_storage_refuses_outlasts_a_restart_while_its_tab_is_open(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--port", str(port)]
    with harness.serving(command, port) as first:
        page = visit("/data", first.url)
        page.evaluate("() => { IDBFactory.prototype.open = () => { throw new DOMException(''); }; }")
        upload(page, TABLE)
        pick(page, "y, to predict", "pay")
        expect(page.locator(".ytitle")).to_have_text("pay")
        settle(page)
        first.process.kill()
    with harness.serving(command, port):
        expect(page.get_by_role("button", name="Swap")).to_be_enabled(timeout=90_000)
        go_to(page, "Fit by hand")
        expect_rows(page, 5)
        expect(page.locator(".ytitle").first).to_have_text("pay")
        expect(page.get_by_role("alert")).to_contain_text("refuses to store")


def test_a_large_table_comes_back_from_the_browser_to_any_server_that_takes_it(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--port", str(port)]
    with harness.serving(command, port) as first:
        page = visit("/data", first.url)
        rows = [f"{k},{k * k % 977}" for k in range(200_000)]
        upload(page, "\n".join(["a,b", *rows]), "large.csv")
        upload(page, TABLE)
        go_to(page, "R²")
        pick(page, "Data set", "large.csv")
        expect_rows(page, 200_000)
        settle(page)
        page.go_back()
        expect(page.get_by_role("heading", name="large.csv", exact=True)).to_be_visible()
        settle(page)
        address = page.url
    with harness.serving(command, port, environment={"STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "1"}):
        page.reload()
        expect(page.get_by_text("larger than this server takes")).to_be_visible()
        settle(page)
    with harness.serving(command, port):
        page.goto(address)
        expect_rows(page, 200_000)


def test_each_visitor_downloads_their_own_current_line(visit):
    pages = [visit(f"/?v=1&data=co2&line={start}") for start in ("311.2_1.301", "308.7_1.412")]
    for page, own, other in [(pages[0], "1.301", "1.412"), (pages[1], "1.412", "1.301")]:
        open_menu(page, "Take home")
        report = download(page, page.get_by_role("button", name="Report")).decode()
        assert f"<td>{own}</td>" in report
        assert f"<td>{other}</td>" not in report
    page.keyboard.press("Escape")
    enter(page, beta=1.523)
    open_menu(page, "Take home")
    assert "<td>1.523</td>" in download(page, page.get_by_role("button", name="Report")).decode()


def test_menus_put_nothing_unasked_into_the_scene_and_presentation_size_stays(visit, server):
    page = visit()
    drag(page, "handle-right", (0, -100))
    settle(page)
    open_menu(page, "Display")
    switch(page, "Presentation size")
    page.keyboard.press("Escape")
    open_menu(page, "More")
    switch(page, "Move the points")
    page.keyboard.press("Escape")
    press(page, "Done")
    open_menu(page, "More")
    expect(page.get_by_label("Move the points")).not_to_be_checked()
    page.keyboard.press("Escape")
    switch(page, "Squares")
    settle(page)
    assert re.fullmatch(r".*/\?v=2&data=ice-cream&line=[-\d._]+&large=1&squares=1", page.url)
    lesson = page.context.new_page()
    lesson.goto(f"{server.url}/solution?v=1&data=engel")
    wait_until_drawn(lesson)
    expect(lesson).to_have_url(re.compile("data=engel.*large=1"))
