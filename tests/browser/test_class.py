import contextlib
import csv
import gzip
import io
import re
import secrets
import sys

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect
from pytest import approx
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import harness
from benchmarks.client import Phone
from tests.browser.actions import (
    PHONE,
    centre,
    download,
    drag,
    enter,
    expect_rows,
    go_to,
    line,
    open_menu,
    pick,
    pixel,
    press,
    swipe,
    switch,
)
from tests.browser.layout import wcag_violations
from tests.samples import SALES, TEMPERATURE

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def mortal(tmp_path):
    """A lab of its own, to kill and start again on the same address and folder."""
    port, state = harness.unused_port(), {"REGRESSION_LAB_STATE": str(tmp_path)}
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(
            harness.serving([*harness.LAUNCHER, "--port", str(port)], port, environment=state)
        )


def kill(server):
    server.process.kill()
    server.process.wait()


def start(teacher):
    press(teacher, "Start a round on this data")
    return f"/class?join={teacher.get_by_test_id('room-code').inner_text()}"


def says(page, text):
    expect(page.get_by_text(text)).to_be_visible()


def lock_in(page, nickname):
    page.get_by_label("Nickname").fill(nickname)
    press(page, "Lock in my guess")
    says(page, "Locked in as")


def press_twice(page, name, outcome):
    """A slow double click, whose second half lands on whatever the first has put there."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    place = centre(button)
    page.mouse.click(*place)
    expect(outcome).to_be_visible()
    harness.wait_until_drawn(page)
    page.mouse.click(*place, click_count=2)
    harness.wait_until_drawn(page)


def results(teacher, label="Download the results"):
    saved = download(teacher, teacher.get_by_role("button", name=label, exact=True))
    return list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))


def test_a_whole_round(visit, server):
    teacher = visit("/class", **PROJECTOR)
    link = start(teacher)
    code = link[-6:]
    expect(teacher.get_by_test_id("room-link")).to_have_text(server.url + link)

    laptop, phone, typist = visit(link), visit(link, **PHONE), visit("/class", **PHONE)
    box, button = typist.get_by_label("Code from your teacher"), typist.get_by_text("Start a round")
    expect(box).to_be_in_viewport()
    assert box.bounding_box()["y"] < button.bounding_box()["y"]
    button.click()
    back = typist.get_by_role("button", name="I am a student")
    expect(back).to_be_in_viewport()
    back.click()
    box.fill("WRONG1")
    press(typist, "Join")
    expect(typist.get_by_role("alert")).to_contain_text("No round has that code")
    box.fill(code.lower())
    press(typist, "Join")
    leaver = visit(link)
    says(teacher, "0 of 4 locked in")
    leaver.close()

    enter(laptop, beta=65)
    lock_in(laptop, "<b>Ada</b>")
    swipe(phone, centre(phone.get_by_test_id("handle-right")), (0, -100))
    alpha, beta = line(phone)
    astronaut = "👩🏽\u200d🚀"
    phone.get_by_label("Nickname").fill(astronaut * 21)
    phone.reload()
    harness.wait_until_drawn(phone)
    expect(phone.get_by_label("Nickname")).to_have_value(astronaut * 20)
    assert line(phone) == (alpha, beta) != (5, 10)
    lock_in(phone, "=1+1")
    enter(typist, beta=100)
    lock_in(typist, "=1+1")
    says(typist, "Locked in as =1+1 (3).")
    says(teacher, "3 of 3 locked in")
    assert wcag_violations(teacher) + wcag_violations(phone) == []

    received = []
    laptop.on("websocket", lambda socket: socket.on("framereceived", received.append))
    laptop.reload()
    expect(laptop.get_by_test_id("equation")).to_have_text("predicted sales = 5 + 65 × temperature")
    teacher.reload()
    press_twice(teacher, "Show the guesses", teacher.get_by_role("img", name="3 guessed lines"))
    expect(teacher.get_by_test_id("room-code")).to_have_text(code)
    heard = " ".join(one if isinstance(one, str) else gzip.decompress(one).decode() for one in received)
    assert "2500.0" in heard
    assert [secret for secret in ("64.37", "least_ssr", "39712", "397,125", "=1+1") if secret in heard] == []

    canvas, name = teacher.locator("canvas").first, teacher.get_by_role("button", name="<b>Ada</b>")
    unlit = canvas.evaluate("(canvas) => canvas.toDataURL()")
    name.press("Enter")
    expect(name).to_have_attribute("aria-pressed", "true")
    assert canvas.evaluate("(canvas) => canvas.toDataURL()") != unlit
    open_menu(teacher, "Next round")
    says(teacher, "has not seen least squares yet")
    teacher.keyboard.press("Escape")

    press_twice(teacher, "Reveal least squares", teacher.get_by_role("row", name="1. <b>Ada</b> 397,125"))
    says(laptop, "You rank 1 of 3")
    says(phone, "64.38")
    switch(teacher, "Absolute")
    expect(teacher.get_by_role("row", name="=1+1 (3)")).to_contain_text("7,590")

    open_menu(teacher, "Manage")
    pick(teacher, "A guess", "=1+1 (3)")
    assert wcag_violations(teacher) + wcag_violations(phone) == []
    press(teacher, "Remove this guess")
    says(laptop, "You rank 1 of 2")
    says(typist, "Your teacher removed your guess")
    assert {row["nickname"]: float(row["SSR"]) for row in results(teacher)} == approx(
        {"<b>Ada</b>": 397_125, "'=1+1": ((SALES - alpha - beta * TEMPERATURE) ** 2).sum()}
    )

    teacher.keyboard.press("Escape")
    pick(teacher, "Data set", "Anscombe I")
    expect_rows(teacher, 11)
    press_twice(teacher, "Next round", teacher.get_by_role("heading", name="Round 2"))
    expect(phone.get_by_role("heading", name="Round 2")).to_be_visible()
    open_menu(teacher, "Next round")
    says(teacher, "Students are dragging their lines")
    press(teacher, "Start the next round")
    expect(teacher.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(phone.get_by_test_id("equation")).to_contain_text("predicted y")
    laptop.reload()
    expect(laptop.get_by_label("Nickname")).to_have_value("<b>Ada</b>")
    open_menu(teacher, "End")
    assert [row["round"] for row in results(teacher, "Download the results first")] == ["1", "1"]
    press(teacher, "End for everyone")
    says(phone, "This round has ended")


def test_each_ranking_opens_on_its_best_guess(visit, server):
    teacher = visit("/class", **PROJECTOR)
    code = start(teacher)[-6:]
    for step in range(30):
        with Phone(server.url, code) as phone:
            phone.lock_in(0, 64 + 3 * step, f"Guess {step:02}")
    says(teacher, "30 of 30 locked in")
    press(teacher, "Show the guesses")
    first, last = (teacher.get_by_role("button", name=f"Guess {step}") for step in ("00", "29"))
    last.click()
    expect(first).not_to_be_in_viewport()
    press(teacher, "Reveal least squares")
    expect(first).to_have_text("1. Guess 00")
    expect(first).to_be_in_viewport()
    expect(last).to_have_attribute("aria-pressed", "false")
    last.click()
    switch(teacher, "Absolute")
    expect(first).to_be_in_viewport()


def test_a_tap_as_the_connection_drops_counts_or_is_explained(visit):
    teacher = visit("/class")
    link = start(teacher)
    sockets, dead = [], []

    def relay(socket):
        """A socket that has died says nothing, and does not close."""
        far = socket.connect_to_server()
        sockets.append(socket)
        socket.on_message(lambda message: "all" in dead or socket in dead or far.send(message))
        far.on_message(lambda message: "all" in dead or socket in dead or socket.send(message))

    patient, late = visit(link), visit(link, **PHONE)
    for page in (patient, late):
        page.route_web_socket(re.compile("lab-class"), relay)
        page.reload()
        harness.wait_until_drawn(page)
    dead += sockets
    drag(patient, "handle-right", (0, -150))
    on_screen = line(patient)
    press(patient, "Lock in my guess")
    says(patient, "Locked in as Student 1")

    dead += ["all", *sockets]
    press(late, "Lock in my guess")
    says(late, "Your guess is on its way")
    says(late, "No connection to the lab")
    press(teacher, "Show the guesses")
    expect(teacher.get_by_role("img", name="1 guessed line")).to_be_visible()
    dead += sockets
    dead.remove("all")
    late.reload()
    expect(late.get_by_role("alert")).to_contain_text(
        "arrived after guessing had closed, so it did not count"
    )
    open_menu(teacher, "Manage")
    assert [(float(row["alpha"]), float(row["beta"])) for row in results(teacher)] == [on_screen]


def test_from_collecting_to_the_reveal_across_a_killed_server(visit, mortal, tmp_path):
    server = mortal()
    teacher = visit("/class", server.url, **PROJECTOR)
    switch(teacher, "Or let the class measure itself")
    for label, text in {
        "Name of x": "arm span",
        "Unit of x": "cm",
        "Name of y": "height",
        "Unit of y": "m",
    }.items():
        teacher.get_by_label(label).fill(text)
    press(teacher, "Start collecting")
    code = teacher.get_by_test_id("room-code").inner_text()
    says(teacher, "Waiting for students")
    expect(teacher.get_by_role("button", name="Play a round on these points")).to_be_disabled()
    ada, bo = (visit(f"/class?join={code}", server.url, **PHONE) for _ in range(2))

    def send(page, x, y):
        page.get_by_label("arm span (cm)").fill(x)
        page.get_by_label("height (m)").fill(y)
        page.get_by_role("button", name="my point").click()

    send(ada, "160", "165 cm")
    expect(ada.get_by_role("alert")).to_contain_text("Give height as one number in m")
    send(ada, "160", "16,5")
    says(ada, "arm span 160 cm, height 16.5 m")
    send(ada, "160", "1,65")
    says(ada, "arm span 160 cm, height 1.65 m")
    send(ada, "160", "1.65")
    says(ada, "The lab already has these numbers")
    send(bo, "175", "0.9")
    for x, y in [(150, 1.52), (170, 1.69)]:
        with Phone(server.url, code) as other:
            other.send(type="pair", x=str(x), y=str(y))
    says(teacher, "4 of 4 sent")
    expect(teacher.get_by_role("img", name="4 points")).to_be_visible()
    harness.wait_until_drawn(teacher)
    expect(teacher.get_by_text("Click a wild point")).to_be_in_viewport()
    expect(teacher.get_by_test_id("rows-used")).to_be_hidden()
    teacher.mouse.click(*pixel(teacher, 175, 0.9))
    with Phone(server.url, code) as other:
        other.send(type="pair", x="185", y="1.83")
    expect(teacher.get_by_role("img", name="5 points")).to_be_visible()
    harness.wait_until_drawn(teacher)
    expect(teacher.get_by_test_id("point-tip")).not_to_contain_text("row")
    press(teacher, "Leave out")
    says(bo, "Your teacher left out your point")

    kill(server)
    says(ada, "No connection to the lab")
    server = mortal()
    teacher.reload()
    press(teacher, "Play a round on these points")
    expect(teacher.get_by_role("heading", name="Round 1: height against arm span")).to_be_visible()
    expect_rows(teacher, 4, 5)
    for page in (ada, bo):
        harness.wait_until_drawn(page)
        drag(page, "handle-right", (0, -60 if page is ada else 40))
    lock_in(ada, "Ada")
    guessed = [line(ada), line(bo)]
    says(teacher, "1 of 2 locked in")

    # The tap reaches a server that dies before it can read it, and every session is lost with it.
    psutil.Process(server.process.pid).suspend()
    press(bo, "Lock in my guess")
    says(bo, "Your guess is on its way")
    kill(server)
    server = mortal()
    says(bo, "Locked in as Student 2")
    says(teacher, "2 of 2 locked in")
    press(teacher, "Show the guesses")
    press(teacher, "Reveal least squares")
    says(ada, "of 2 by squared error")
    x, y = np.array([150, 160, 170, 185]), np.array([1.52, 1.65, 1.69, 1.83])
    says(ada, f"+ {np.polyfit(x, y, 1)[0]:.5f}"[:-1])
    open_menu(teacher, "Manage")
    rows = sorted(results(teacher), key=lambda row: row["student"])
    assert [(float(row["alpha"]), float(row["beta"])) for row in rows] == guessed
    assert [float(row["SSR"]) for row in rows] == approx([((y - a - b * x) ** 2).sum() for a, b in guessed])

    switch(teacher, "Let students open this data in the whole lab")
    with ada.context.expect_page() as opened:
        ada.get_by_role("link", name="Open this data in the whole lab").click()
    expect(opened.value.get_by_test_id("equation")).to_contain_text("predicted height")
    expect_rows(opened.value, 4)
    opened.value.close()
    teacher.keyboard.press("Escape")
    go_to(teacher, "Fit by hand")
    expect(teacher.get_by_test_id("equation")).to_contain_text("× arm span")
    go_to(teacher, "Class")
    open_menu(teacher, "End")
    press(teacher, "End for everyone")
    says(bo, "This round has ended")
    says(teacher, "Start a round")
    assert list((tmp_path / "rooms").iterdir()) == []


def test_a_round_in_another_sites_frame_that_may_store_nothing(browser, server, tmp_path):
    port = harness.unused_port()
    site = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    refuse = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""

    def framed(path):
        name = f"{secrets.token_hex(4)}.html"
        (tmp_path / name).write_text(f'<iframe src="{server.url}{path}" width="1200" height="680"></iframe>')
        page = pages.enter_context(browser.new_page(**PROJECTOR))
        page.set_default_timeout(60_000)
        page.add_init_script(refuse)
        page.goto(f"http://localhost:{port}/{name}")
        return page.frames[1]

    def reload(frame):
        with frame.expect_navigation():
            frame.evaluate("setTimeout(() => location.reload())")

    with harness.serving(site, port, folder=tmp_path), contextlib.ExitStack() as pages:
        teacher = framed("/class")
        student = framed(start(teacher))
        enter(student, beta=65)
        lock_in(student, "Ada")
        reload(student)
        reload(teacher)
        press(teacher, "Show the guesses")
        press(teacher, "Reveal least squares")
        expect(student.get_by_test_id("ssr")).to_have_text("397,125")


def test_the_socket_refuses_other_sites_and_nonsense(server):
    address = f"{server.url.replace('http', 'ws')}/lab-class"
    with pytest.raises(InvalidStatus), connect(address, origin="http://other.invalid", proxy=None):
        pass
    for nonsense in ("{", b"\0", '{"code": "BCDFGH", "browser": "me"}', " " * 5000):
        with connect(address, proxy=None) as socket:
            socket.send(nonsense)
            assert "did not understand" in socket.recv(30)


def test_refusals_leave_the_projector_and_collecting_can_be_cancelled(visit, server):
    teacher = visit("/class", **PROJECTOR)
    switch(teacher, "Or let the class measure itself")
    press(teacher, "Start collecting")
    says(teacher, "Name both quantities")
    for axis in "xy":
        teacher.get_by_label(f"Name of {axis}").fill(f"the {axis}")
    press(teacher, "Start collecting")
    code = teacher.get_by_test_id("room-code").inner_text()
    expect(teacher.get_by_text("Name both quantities")).to_have_count(0)

    def send(x, y):
        with Phone(server.url, code) as phone:
            phone.send(type="pair", x=x, y=y)

    send("1", "2")
    send("1", "3")
    expect(teacher.get_by_role("img", name="2 points")).to_be_visible()
    press(teacher, "Play a round on these points")
    refusal = teacher.get_by_text("A line needs at least two points")
    expect(refusal).to_be_visible()
    send("2", "5")
    expect(refusal).to_have_count(0)
    open_menu(teacher, "Cancel")
    press(teacher, "Stop collecting")
    expect(teacher.get_by_role("heading", name="Round 1: Ice cream")).to_be_visible()
    expect(teacher.get_by_test_id("room-code")).to_have_text(code)
