import csv
import io

from playwright.sync_api import expect
from pytest import approx

from tests.browser.actions import (
    PHONE,
    centre,
    download,
    enter,
    line,
    open_menu,
    pick,
    press,
    swipe,
    switch,
)
from tests.samples import SALES, TEMPERATURE


def lock_in(page, nickname):
    page.get_by_label("Nickname").fill(nickname)
    press(page, "Lock in my guess")
    expect(page.get_by_text("Locked in as")).to_be_visible()


def test_a_whole_round(visit, server):
    teacher = visit("/class")
    expect(teacher.get_by_text("with --share")).to_be_visible()
    press(teacher, "Start a round on this data")
    code = teacher.get_by_test_id("room-code").inner_text()
    link = teacher.get_by_test_id("room-link").inner_text().removeprefix(server.url)
    assert link == f"/class?join={code}"

    laptop, phone, typist = visit(link), visit(link, **PHONE), visit("/class")
    typist.get_by_label("Code from your teacher").fill("WRONG1")
    press(typist, "Join")
    expect(typist.get_by_role("alert")).to_contain_text("No round has that code")
    typist.get_by_label("Code from your teacher").fill(code.lower())
    press(typist, "Join")

    enter(laptop, beta=65)
    lock_in(laptop, "<b>Ada</b>")
    swipe(phone, centre(phone.get_by_test_id("handle-right")), (0, -100))
    alpha, beta = line(phone)
    lock_in(phone, "=1+1")
    enter(typist, beta=100)
    lock_in(typist, "")
    expect(teacher.get_by_text("3 of 3 locked in")).to_be_visible()

    received = []
    laptop.on("websocket", lambda socket: socket.on("framereceived", received.append))
    laptop.reload()
    expect(laptop.get_by_test_id("equation")).to_have_text("predicted sales = 5 + 65 × temperature")
    expect(laptop.get_by_role("link", name="Fit by hand")).to_have_count(0)
    expect(laptop.get_by_role("button")).not_to_contain_text(["Reveal"])
    teacher.reload()
    press(teacher, "Show the guesses")
    expect(teacher.get_by_role("img", name="3 guessed lines")).to_be_visible()
    assert b"2500.0" in b"".join(received)
    assert not any(secret in b"".join(received) for secret in (b"64.37", b"least_ssr", b"=1+1"))

    press(teacher, "Reveal least squares")
    expect(teacher.get_by_role("row", name="1. <b>Ada</b>")).to_contain_text("397,125")
    expect(laptop.get_by_text("You rank 1 of 3")).to_be_visible()
    expect(phone.get_by_text("64.377")).to_be_visible()
    switch(teacher, "Absolute")
    expect(teacher.get_by_role("row", name="Student 3")).to_contain_text("7,590")

    open_menu(teacher, "Manage")
    pick(teacher, "A guess", "3. Student 3")
    press(teacher, "Remove this guess")
    expect(laptop.get_by_text("You rank 1 of 2")).to_be_visible()
    saved = download(teacher, teacher.get_by_role("button", name="Download the results")).decode("utf-8-sig")
    scores = {row["nickname"]: float(row["SSR"]) for row in csv.DictReader(io.StringIO(saved))}
    assert scores == approx(
        {"<b>Ada</b>": 397_125, "'=1+1": ((SALES - alpha - beta * TEMPERATURE) ** 2).sum()}
    )

    teacher.keyboard.press("Escape")
    pick(teacher, "Data set", "Anscombe I")
    press(teacher, "Next round")
    expect(phone.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(phone.get_by_test_id("equation")).to_contain_text("predicted y")
    laptop.reload()
    expect(laptop.get_by_label("Nickname")).to_have_value("<b>Ada</b>")
    open_menu(teacher, "Manage")
    press(teacher, "End for everyone")
    expect(phone.get_by_text("This round has ended")).to_be_visible()
