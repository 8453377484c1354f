"""A line dragged while the connection is down is the server's line once it is back."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.client import visiting
from tests.browser.actions import drag, expect_rows, go_to, line, pick, settle, upload

OTHER = "p,q\n1,1\n2,3\n3,2\n4,5\n"
_KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    window.socket = this;
  }
};"""


def drag_while_away(page, by):
    page.wait_for_selector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])")
    before, address = line(page), page.url
    # In time, Streamlit covers the page with a dialog that says so.
    expect(page.get_by_role("dialog")).to_be_visible(timeout=90_000)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    drag(page, "handle-right", by)
    assert line(page) != before
    assert page.url == address
    return line(page)


def assert_agreement(page, dragged, next_page):
    """Only the server writes the address, and another page's board knows only what the server tells it."""

    def holds_the_line(url):
        return tuple(map(float, parse_qs(urlsplit(url).query).get("line", ["0"])[0].split("_"))) == dragged

    page.wait_for_url(holds_the_line, timeout=120_000)
    settle(page)
    assert line(page) == dragged
    go_to(page, next_page)
    assert line(page) == dragged


def test_screen_and_server_agree_after_an_outage_and_after_a_restart(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--port", str(port)]
    with harness.serving(command, port) as first:
        page = visit("/?v=2&line=100_20", first.url)
        page.add_init_script(_KEEP_SOCKET)
        page.reload()
        settle(page)
        page.context.set_offline(True)
        page.evaluate("socket.close()")
        dragged = drag_while_away(page, (0, -60))
        page.context.set_offline(False)
        assert_agreement(page, dragged, "R²")
        settle(page)
        first.process.kill()
    dragged = drag_while_away(page, (0, -50))
    with harness.serving(command, port):
        assert_agreement(page, dragged, "Fit by hand")


def test_the_first_action_after_a_restart_counts(visit):
    port = harness.unused_port()
    command = [*harness.LAUNCHER, "--port", str(port)]
    with harness.serving(command, port) as server:
        page = visit("/data", server.url)
        upload(page, "a,b,c\n1,2,7\n2,5,3\n3,4,\n")
        settle(page)
        server.process.kill()
    for act, rows in [
        (lambda: pick(page, "y, to predict", "c"), (2, 3)),
        (lambda: upload(page, OTHER), (4, 4)),
    ]:
        expect(page.locator("input[type=file]")).to_be_disabled()
        with harness.serving(command, port) as server:
            expect(page.locator("input[type=file]")).to_be_enabled(timeout=90_000)
            settle(page)
            act()
            expect_rows(page, *rows)
            settle(page)
            server.process.kill()


def test_a_report_that_crosses_a_change_of_page_does_not_turn_it_back(server):
    with visiting(server.url, "/solution") as visitor:
        visitor.tell("turning", {"advice": "curve"})
        visitor.go_to("solution")
        assert "Curves, and overfitting" in visitor.text
        visitor.tell("turning", {"arrived": "curves"})
        visitor.go_to("solution")
        assert "The least-squares line" in visitor.text
