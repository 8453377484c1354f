import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import wait_until_drawn
from regression_core.simulation.generator import Recipe, generate
from regression_ui.base import formats
from regression_ui.figures import base
from regression_ui.model.scene.scene import Scene
from regression_ui.model.storage import links
from regression_ui.widgets import scripts
from tests.browser.actions import (
    PHONE,
    centre,
    download,
    drag,
    enter,
    expect_rows,
    frames,
    go_to,
    line,
    pick,
    pixel,
    press,
    settle,
    swipe,
    switch,
    value,
)
from tests.browser.canvas import record_text
from tests.samples import SALES, TEMPERATURE, oracle, scene_of

_INK = """([left, top]) => {
  const canvas = document.querySelector(".lab-plot > canvas");
  const box = canvas.getBoundingClientRect();
  const at = (up) => canvas.getContext("2d").getImageData(left - box.x, top - box.y - up, 1, 1).data;
  return Array.from({ length: 9 }, (_, up) => [...at(up)]);
}"""
_SCROLL_ENDED = """() => {
  const top = document.querySelector("[data-testid=stMain]").scrollTop;
  window.still = top === window.lastTop ? window.still + 1 : 0;
  window.lastTop = top;
  return window.still > 10;
}"""


def link_to(recipe):
    scene = Scene()
    scene.generate(recipe)
    return "/?" + "&".join(f"{key}={text}" for key, text in links.encode(scene).items())


def assert_scores(page, x=TEMPERATURE, y=SALES):
    alpha, beta = line(page)
    residuals = y - alpha - beta * x
    ssr = residuals @ residuals
    assert value(page, "ssr") == approx(ssr, rel=1e-6, abs=0)
    assert value(page, "sae") == approx(np.abs(residuals).sum(), rel=1e-6, abs=0)
    if page.get_by_test_id("r-squared").count():
        assert value(page, "r-squared") == approx(1 - ssr / (len(y) * y.var()), rel=1e-6)


def assert_handles_on_chart(page):
    axes = page.locator(".nsewdrag").first.bounding_box()
    for side in ("left", "right"):
        assert (
            axes["y"] - 1
            <= centre(page.get_by_test_id(f"handle-{side}"))[1]
            <= axes["y"] + axes["height"] + 1
        )


def test_the_first_screen_holds_everything_but_the_answer(visit):
    page = visit()
    assert line(page) == (5, 10)
    assert (value(page, "ssr"), value(page, "sae")) == approx((15_163_250, 10_950))
    for later in ("r-squared", "r", "map-dot"):
        expect(page.get_by_test_id(later)).to_have_count(0)
    assert_handles_on_chart(page)
    for part in (".lab-board", ".st-key-lab-switches"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert "64.3" not in page.content()
    page.mouse.move(*pixel(page, 35, 2500))
    expect(page.get_by_test_id("point-tip")).to_have_text(re.compile("row 4.*2,500ŷ355residual2,145Leave"))
    switch(page, "Show least squares")
    assert value(page, "r") == approx(np.corrcoef(TEMPERATURE, SALES)[0, 1])
    expect(page.get_by_test_id("r-squared")).to_have_text("−2.533")
    page.get_by_role("link", name="See why").click()
    expect(page.get_by_test_id("ball")).to_be_attached()


def test_the_line_can_be_dragged_before_plotly_arrives_and_nothing_then_jumps(visit):
    page, held = visit("/?v=2&data=penguins"), []
    page.route("**/plotly*.js", lambda route: held.append(route))
    page.reload()
    start = line(page)
    drag(page, "handle-right", (0, -90))
    assert line(page)[1] > start[1]
    expect(page.get_by_test_id("announcement")).to_contain_text("SSR")
    before = centre(page.get_by_test_id("handle-right"))
    assert not page.locator(".main-svg").count()
    page.unroute_all()
    wait_until_drawn(page)
    assert centre(page.get_by_test_id("handle-right")) == approx(before, abs=0.1)
    (alpha, beta), (origin, unit) = line(page), (pixel(page, x, 0)[0] for x in (0, 1000))
    x = 1000 * (before[0] - origin) / (unit - origin)
    assert pixel(page, x, alpha + beta * x) == approx(before, abs=1)


def test_numbers_follow_during_the_drag_and_the_other_end_stays(visit):
    page = visit("/?v=1&gauges=1")
    left, right = (centre(page.get_by_test_id(f"handle-{side}")) for side in ("left", "right"))
    drag(page, "handle-right", (0, -200), release=False)
    alpha, beta = line(page)
    assert_scores(page)
    assert value(page, "best") == approx(value(page, "ssr"))
    residuals = SALES - alpha - beta * TEMPERATURE
    assert (value(page, "sum-e"), value(page, "sum-xe")) == approx(
        (residuals.sum(), residuals @ (TEMPERATURE - 20.5))
    )
    assert centre(page.get_by_test_id("handle-right")) == approx(right - np.array([0, 200]), abs=1.5)
    assert centre(page.get_by_test_id("handle-left")) == approx(left, abs=1)
    assert "line=" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile(f"line={alpha:g}_{beta:g}"))


def test_every_control_moves_the_same_line(visit):
    page = visit("/?v=2&map=1")
    drag(page, "handle-middle", (0, -100))
    lifted = line(page)
    assert lifted[0] > 500
    assert lifted[1] == 10
    dot = centre(page.get_by_test_id("map-dot"))
    page.get_by_test_id("slope-slider").press("Shift+ArrowRight")
    assert line(page) == (lifted[0], 20)
    assert centre(page.get_by_test_id("map-dot"))[1] < dot[1] - 10
    drag(page, "map-dot", (-30, -40), release=False)
    assert line(page)[0] < lifted[0]
    assert line(page)[1] > 20
    assert_scores(page)
    page.mouse.up()
    before = line(page)
    drag(page, "level-slider", (-20, 0), release=False)
    assert line(page)[0] != before[0]
    assert line(page)[1] == before[1]


def test_typing_undo_and_reset(visit):
    page = visit()
    enter(page, beta=100)
    enter(page, beta="65,0")
    assert value(page, "ssr") == approx(397_125)
    enter(page, beta="1,2,3")
    assert line(page) == (5, 65)
    press(page, "Previous line")
    assert line(page) == (5, 100)
    press(page, "Reset")
    assert line(page) == (5, 10)
    press(page, "Previous line")
    assert line(page) == (5, 100)


def test_the_line_cannot_be_lost_or_flipped(visit):
    page = visit()
    for name, by in [
        ("handle-right", (-900, -500)),
        ("handle-left", (900, 300)),
        ("handle-middle", (0, -400)),
    ]:
        drag(page, name, by)
        assert 0 < value(page, "beta") < 100
        assert_handles_on_chart(page)
    enter(page, alpha=1e6)
    page.wait_for_function("document.querySelector('.lab-graph').layout.yaxis.range[1] > 1e6")
    assert_handles_on_chart(page)


def test_the_lesson_by_keyboard_alone(visit):
    page = visit(reduced_motion="reduce")

    def tab_to(target):
        for _ in range(60):
            page.keyboard.press("Tab")
            if target.evaluate("(target) => target === document.activeElement"):
                return
        pytest.fail("Tab never reached the control")

    handle = page.get_by_role("slider", name="Right end of your line")
    tab_to(handle)
    expect(handle).to_have_css("outline-style", "solid")
    page.keyboard.press("Shift+ArrowUp")
    assert value(page, "beta") > 12
    expect(page.get_by_test_id("announcement")).to_contain_text(page.get_by_test_id("ssr").inner_text())
    tab_to(page.get_by_label("Show least squares"))
    page.keyboard.press("Space")
    glide = page.get_by_role("button", name="Glide to least squares")
    expect(glide).to_be_visible()
    tab_to(glide)
    page.keyboard.press("Enter")
    assert line(page) == approx((-14.72148541114, 64.37665782493))


def bar(page):
    """Where the bar ends and where its mark stands, as shares of the track."""
    frames(page)
    meter = page.get_by_test_id("meter")
    track, fill, mark = (part.bounding_box() for part in (meter, *meter.locator("i").all()[:2]))
    return fill["width"] / track["width"], (mark["x"] - track["x"]) / track["width"]


def test_the_bar_shrinks_with_the_error_and_marks_the_best_so_far(visit):
    page = visit()
    lengths = [bar(page)[0]]
    # From 15 million to 397,000, each step is plain to see.
    for beta in (30, 45, 55, 65):
        enter(page, beta=beta)
        lengths.append(bar(page)[0])
    assert np.diff(lengths).max() < -0.04
    expect(page.locator(".lab-meter-answer").first).to_be_hidden()

    def assert_worse_than_best():
        length, mark = bar(page)
        assert length > mark == approx(lengths[-1], abs=0.005)

    drag(page, "handle-right", (0, 120), release=False)
    assert_worse_than_best()
    page.mouse.up()
    expect(page.get_by_role("meter", name="SSR")).to_have_attribute(
        "aria-valuetext", re.compile("far: 397,125")
    )
    expect(page.get_by_test_id("announcement")).to_contain_text("Your best so far: 397,125")
    settle(page)
    page.reload()
    settle(page)
    assert_worse_than_best()
    for _ in range(2):
        press(page, "Previous line")
    assert_worse_than_best()
    switch(page, "Show least squares")
    expect(page.locator(".lab-meter-answer").first).to_be_visible()
    press(page, "Reset")
    assert bar(page) == approx((lengths[0], lengths[0]), abs=0.005)
    switch(page, "Show least squares")
    expect(page.get_by_text("How short can you make this bar?")).to_be_visible()


def test_touch(visit):
    page = visit(**PHONE)
    swipe(page, centre(page.get_by_test_id("handle-right")), (0, -120))
    assert value(page, "beta") > 30
    expect(page.get_by_test_id("meter")).to_be_in_viewport(ratio=1)
    assert_scores(page)


def test_reveal_compare_and_glide(visit):
    page = visit()
    switch(page, "Show least squares")
    switch(page, "Least absolute (LAD)")
    assert (value(page, "ols-ssr"), value(page, "ols-sae")) == approx((386_196.286472, 1_686.896552))
    assert (value(page, "lad-beta"), value(page, "lad-sae")) == approx((175 / 3, 4825 / 3))
    press(page, "Glide to least squares")
    expect(page).to_have_url(re.compile("line=-14.72"))
    assert line(page) == (value(page, "ols-alpha"), value(page, "ols-beta"))


def test_a_late_reply_does_not_pull_the_line_back(visit):
    page = visit()
    drag(page, "handle-right", (0, -50))
    drag(page, "handle-right", (0, -100), release=False)
    held = line(page)
    page.get_by_label("Show least squares").evaluate("(toggle) => toggle.click()")
    expect(page.get_by_test_id("ols-beta")).to_be_visible()
    assert line(page) == held


def test_squares_are_square_on_the_screen(visit):
    page = visit("/?v=1&squares=1")
    page.evaluate(
        """() => {
          window.squares = [];
          CanvasRenderingContext2D.prototype.strokeRect = (...box) => squares.push(box.slice(2));
        }"""
    )
    enter(page, beta=30)
    sides = np.array(page.evaluate("squares.slice(-10)"))
    pixels_per_dollar = (pixel(page, 0, 0)[1] - pixel(page, 0, 1000)[1]) / 1000
    expected = np.abs(SALES - 5 - 30 * TEMPERATURE) * pixels_per_dollar
    assert sides == approx(np.column_stack([expected, expected]), abs=1)


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(alpha=-2800, beta=1.6, x_min=1960, x_max=2020),
        Recipe(alpha=0, beta=1e-5, x_min=1.7e9, x_max=1.7e9 + 86_400, noise=0.2),
        Recipe(alpha=0, beta=-2e-9, x_max=1, noise=3e-10),
        Recipe(alpha=1e12, beta=1e20 / 1e6, x_max=1e-2, noise=2e11),
    ],
    ids=["years", "timestamps", "tiny", "huge"],
)
def test_any_scale_feels_the_same_and_prints_a_usable_equation(visit, recipe):
    page, (x, y) = visit(link_to(recipe)), generate(recipe)
    start = centre(page.get_by_test_id("handle-right"))
    drag(page, "handle-right", (0, -97))
    assert_scores(page, x, y)
    assert centre(page.get_by_test_id("handle-right")) == approx(start - np.array([0, 97]), abs=1.5)
    written = page.get_by_test_id("equation").inner_text().partition("= ")[2].removesuffix(" × x")
    plain = written.replace("×10", "e").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ","))
    alpha, sign, beta = plain.split(" ")
    drawn = np.polyval(line(page)[::-1], x)
    assert float(alpha) + float(sign + beta) * x == approx(drawn, abs=np.ptp(y) / 1000)
    assert not beta.startswith("-")


def test_a_typed_equation_is_exact_far_from_zero(visit):
    page = visit("/?v=1&data=penguins")
    enter(page, alpha=-5780, beta=49.7)
    assert line(page) == (-5780, 49.7)
    expect(page.locator(".lab-sliders").get_by_role("textbox")).to_have_count(2)
    x_mean = scene_of("penguins").data.x.mean()
    drag(page, "slope-slider", (-30, 0))
    alpha, beta = line(page)
    assert beta < 40
    assert alpha + beta * x_mean == approx(-5780 + 49.7 * x_mean, abs=10)
    expect(page.locator(".xtitle").last).to_have_text(re.compile(r"predicted body mass\s*at\s200.9"))


def test_large_data_marks_an_estimate_until_release(visit):
    recipe = Recipe(n=50_000)
    page, (x, y) = visit(link_to(recipe)), generate(recipe)
    expect(page.get_by_text("2,500 of 50,000 points drawn")).to_be_visible()
    drag(page, "handle-right", (0, -80), release=False)
    expect(page.get_by_test_id("sae")).to_contain_text("≈")
    estimate = value(page, "sae")
    page.mouse.up()
    expect(page.get_by_test_id("sae")).not_to_contain_text("≈")
    assert_scores(page, x, y)
    assert estimate == approx(value(page, "sae"), rel=0.05)


def test_the_line_survives_other_pages_other_data_and_a_reload(visit):
    page = visit()
    entries = page.evaluate("history.length")
    enter(page, alpha=100, beta=60)
    expect(page).to_have_url(re.compile("line=100_60"))
    assert page.evaluate("history.length") == entries
    go_to(page, "R²")
    pick(page, "Data set", "Anscombe I")
    go_to(page, "Fit by hand")
    pick(page, "Data set", "Ice cream")
    expect(page.get_by_test_id("equation")).to_have_text("predicted sales = 100 + 60 × temperature")
    switch(page, "Squares")
    expect(page).to_have_url(re.compile("squares=1"))
    page.reload()
    assert line(page) == (100, 60)
    expect(page.get_by_label("Squares", exact=True)).to_be_checked()


def test_the_saved_image_has_the_line_its_residuals_and_each_lines_own_score(visit):
    page = visit("/?v=2&answer=1")
    record_text(page)
    image = Image.open(io.BytesIO(download(page, page.get_by_role("button", name="Save image"))))
    caption = " ".join(label["text"] for label in page.evaluate("written"))
    assert re.search(
        r"Your line: [^;]*= 5 \+ 10 [^;]*SSR 15,163,250;.*squares: [^;]*64.38[^;]*SSR 386,196;", caption
    )
    orange = np.abs(np.asarray(image.convert("RGB"), dtype=int) - [221, 107, 0]).max(axis=2) < 60
    assert orange.any(axis=0).mean() > 0.7
    assert orange.any(axis=1).mean() > 0.4  # The line alone spans a tenth.


def test_the_browser_writes_numbers_as_python_does(visit):
    numbers = (np.random.default_rng(0).normal(size=300) * np.logspace(-14, 16, 300)).tolist()
    numbers += [0, 1000, 0.99999, 9999.99]
    written = visit().evaluate(
        """async ([path, numbers]) => {
          const { number, within, rSquared } = await import(path + "shared/format.js");
          return numbers.map((value) => [number(value), within(value, 1e4), rSquared(value)]);
        }""",
        [scripts.scripts_path(), numbers],
    )
    assert written == [[formats.number(v), formats.within(v, 1e4), formats.r_squared(v)] for v in numbers]


def test_least_squares_follows_a_dragged_point(visit):
    page = visit("/?v=1&edit=1&lad=1")
    page.mouse.move(*pixel(page, 35, 2500))
    page.mouse.down()
    page.mouse.move(*pixel(page, 33, 700), steps=4)
    x, y = TEMPERATURE.copy(), SALES.copy()
    x[3], y[3] = value(page, "point-x"), value(page, "point-y")
    assert (x[3], y[3]) == approx((33, 700), rel=0.02)
    assert (value(page, "ols-beta"), value(page, "r-squared")) == approx(
        (oracle(x, y).params[1], oracle(x, y).rsquared)
    )
    page.mouse.up()
    expect(page.get_by_test_id("step")).to_contain_text("moved")
    go_to(page, "R²")
    assert value(page, "ssr") == approx(oracle(x, y).ssr)


def test_adding_deleting_and_undoing_points(visit):
    page = visit("/?v=1&edit=1&lad=1")
    page.mouse.click(*pixel(page, 10, 2400))
    enter(page, point_x=20.5, point_y=2600)
    assert value(page, "ols-beta") == approx(64.38, abs=0.005)
    enter(page, point_x=50, point_y=500)
    assert value(page, "ols-beta") == approx(22.55, abs=0.005)
    expect(page.get_by_test_id("lad-beta")).to_contain_text("56.8")
    page.get_by_test_id("chosen-point").press("Delete")
    expect(page.get_by_test_id("step")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_test_id("ols-beta")).to_contain_text("22.5")
    press(page, "Reset points")
    expect(page.get_by_test_id("step")).to_have_count(0)
    page.get_by_test_id("chosen-point").press("ArrowUp")
    assert value(page, "point-y") > SALES[9]


def test_a_deleted_point_stays_hollow_in_its_groups_colour_and_can_be_put_back(visit):
    page, data = visit("/?v=2&data=penguins&edit=1"), scene_of("penguins").data
    heaviest = int(data.y.argmax())
    gentoo = list(bytes.fromhex(base.group_looks(data)["Gentoo"].colour[1:]))

    def ink():
        """The points' canvas, from the middle of that point upwards."""
        return np.array(page.evaluate(_INK, pixel(page, data.x[heaviest], data.y[heaviest]).tolist()))

    assert ink()[0, :3] == approx(gentoo, abs=3)
    page.mouse.click(*pixel(page, data.x[heaviest], data.y[heaviest]))
    press(page, "Delete")
    expect_rows(page, 341, 344)
    settle(page)
    rest = np.arange(data.n) != heaviest
    assert value(page, "ols-beta") == approx(oracle(data.x[rest], data.y[rest]).params[1])
    assert ink()[0, 3] == 0
    assert ink()[ink()[:, 3].argmax(), :3] == approx(gentoo, abs=3)
    page.mouse.click(*pixel(page, data.x[heaviest], data.y[heaviest]))
    press(page.get_by_test_id("point-tip"), "Put back")
    expect_rows(page, 342, 344)


def test_on_a_phone_a_swipe_scrolls_a_tap_adds_and_a_glide_is_in_sight(visit):
    page = visit("/?v=2&edit=1&answer=1&map=1", **PHONE)
    swipe(page, pixel(page, 8, 2000), (0, -120))
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 50")
    assert value(page, "ols-beta") == approx(64.37665782493)
    page.wait_for_function(_SCROLL_ENDED)
    page.get_by_test_id("edit-surface").evaluate("(chart) => chart.scrollIntoView({ block: 'center' })")
    page.touchscreen.tap(*pixel(page, 8, 2000))
    expect(page.get_by_test_id("step")).to_contain_text("added")
    press(page, "Done")
    press(page, "Glide to least squares")
    expect(page.locator(".lab-plot").first).to_be_in_viewport(ratio=0.99)


def test_all_points_on_one_x_by_touch(visit):
    page = visit("/?v=1&data=anscombe-4&edit=1", **PHONE)
    page.get_by_test_id("edit-surface").scroll_into_view_if_needed()
    swipe(page, pixel(page, 19, 12.5), pixel(page, 8.05, 11) - pixel(page, 19, 12.5))
    expect(page.get_by_test_id("equation")).to_have_text("No line is defined: every point has the same x.")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
