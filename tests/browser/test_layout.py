"""Every view, with every switch on, on a projector and on a phone."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import wait_until_drawn
from tests.browser.actions import drag, enter, go_to, pick, settle, switch, upload
from tests.browser.layout import AXE, MEASURE, SCREENS, faults_of, wcag_violations

SWITCHES = "truth=1&answer=1&squares=1&map=1&contours=1&lad=1&gauges=1&both=1&by_group=1&draws=100"
VIEWS = [
    "/?answer=0&squares=0&map=0&contours=0&lad=0&gauges=0",
    "/?",
    "/?edit=1",
    *(f"/data?source={source}" for source in ("upload", "generate")),
    *(f"/surfaces?surface={surface}" for surface in ("solid", "contours", "slices", "descent")),
    "/surfaces?both=0",
    "/surfaces?surface=descent&standardise=1",
    "/r-squared?",
    *(f"/solution?part={part}" for part in ("estimates", "steps", "predict")),
    *(f"/residuals?check={check}" for check in ("pattern", "normal", "influence", "spread")),
    "/residuals?check=transform&tx=log&ty=log",
    "/curves?degree=5&origin=1",
    *(f"/sampling?resample={resample}" for resample in ("new", "bootstrap", "shuffle")),
    "/class?",
]


IN_THE_FIRST_SCREEN = {VIEWS[0]: ".st-key-lab-reveal", "/r-squared?": ".lab-bar"}


def address(view, data, screen):
    path, own = view.split("?")
    pairs = f"v=2&data={data}&large={int(screen == 'projector')}&{SWITCHES}&{own}".strip("&").split("&")
    return f"{path}?" + "&".join({pair.split("=")[0]: pair for pair in pairs}.values())


def test_the_measure_finds_each_kind_of_fault(browser):
    page = browser.new_page()
    page.set_content(
        """<main><p style="width: 2em; overflow-wrap: anywhere">123,456,789</p>
        <p style="width: 3em; overflow: hidden; white-space: nowrap">a long label</p>
        <p>under<button style="margin-left: -2em" aria-label="slider"></button></p>
        <p style="margin-left: 100vw">beyond</p><div class="lab-plot" style="height: 60px"></div></main>"""
    )
    assert sorted(page.evaluate(MEASURE)["faults"]) == [
        "123,456,789 is broken in two",
        "“a long label” is cut off",
        "“beyond” is off the screen",
        "“under” overlaps “slider”",
    ]
    page.close()


@pytest.mark.parametrize("data", ["ice-cream", "penguins"])
@pytest.mark.parametrize("screen", SCREENS)
def test_every_view_fits(visit, server, screen, data):
    page, found = visit(**SCREENS[screen]), {}
    for view in VIEWS:
        page.goto(server.url + address(view, data, screen))
        wait_until_drawn(page)
        found[view] = faults_of(page, screen)
        if screen == "projector" and view in IN_THE_FIRST_SCREEN:
            box = page.locator(IN_THE_FIRST_SCREEN[view]).bounding_box()
            found[view] += [f"{IN_THE_FIRST_SCREEN[view]} is too low"] * (box["y"] + box["height"] > 720)
        if page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth > main.clientWidth"):
            found[view].append("the page scrolls sideways")
    assert {view: faults for view, faults in found.items() if faults} == {}


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is installed by npm")
def test_every_view_meets_wcag(visit, server):
    page, found = visit(reduced_motion="reduce"), []
    for view in VIEWS[1:]:
        page.goto(server.url + address(view, "penguins", "laptop"))
        wait_until_drawn(page)
        found += [(view, *fault) for fault in wcag_violations(page)]
    assert found == []


def test_a_table_of_small_numbers_fits_the_projector(visit):
    page = visit("/solution?v=2&data=life-expectancy&large=1", **SCREENS["projector"])
    assert not page.locator(".lab-table").first.evaluate("(box) => box.scrollWidth > box.clientWidth")


def test_a_long_name_for_the_maps_axis_is_not_cut_off(visit):
    page = visit("/data?v=2&large=1", **SCREENS["projector"])
    rows = "".join(f"{98_000 + 500 * step},{372.1 + step / 7 + step % 2 / 20:.2f}\n" for step in range(11))
    upload(page, f"pressure (Pa),boiling point (K)\n{rows}")
    go_to(page, "Fit by hand")
    for label in ("Show least squares", "Error map"):
        switch(page, label)
        settle(page)
    assert [fault for fault in faults_of(page, "projector") if "cut off" in fault] == []


def test_a_chart_takes_the_room_that_the_header_leaves(visit):
    page = visit("/residuals?v=2&data=penguins&large=1", **SCREENS["projector"])
    assert faults_of(page, "projector") == []
    before = page.locator(".lab-plot").bounding_box()
    pick(page, "Data set", "Ice cream")
    expect(page.locator(".st-key-lab-steps")).to_have_count(0)
    assert faults_of(page, "projector") == []
    after = page.locator(".lab-plot").bounding_box()
    assert after["height"] > before["height"] + 20
    assert after["y"] + after["height"] == approx(before["y"] + before["height"], abs=2)


@pytest.mark.parametrize("data", ["ice-cream", "penguins", "engel"])
def test_a_chart_stays_still_while_its_equation_grows(visit, data):
    page = visit(f"/surfaces?v=2&data={data}&both=1&surface=contours&line=0_0", **SCREENS["projector"])
    chart, equation = page.locator(".lab-plot").first, page.get_by_test_id("equation")
    for width in range(1000, 1400, 50):
        page.set_viewport_size({"width": width, "height": 720})
        enter(page, alpha=0, beta=0)
        faults_of(page, "projector")
        before, short = chart.bounding_box(), equation.inner_text()
        drag(page, "handle-right", (0, -97), release=False)
        faults_of(page, "projector")
        assert len(equation.inner_text()) > len(short)
        assert chart.bounding_box() == before
        page.mouse.up()


def test_undo_leaves_the_title_on_one_line(visit):
    page = visit("/r-squared?v=2&data=penguins&large=1", **SCREENS["projector"])
    page.get_by_role("button", name="Remove colours").click()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_visible()
    assert faults_of(page, "projector") == []
    in_lines = "(title) => title.offsetHeight / parseFloat(getComputedStyle(title).lineHeight)"
    assert page.locator(".lab-title").evaluate(in_lines) == approx(1, abs=0.1)
