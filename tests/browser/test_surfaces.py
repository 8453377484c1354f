"""Error surfaces and R², read in mid-drag."""

import io
import itertools
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from regression_core import error_surface
from regression_ui.figures.bowls import ZERO_HEIGHT
from regression_ui.model.results import geometry, surfaces
from tests.browser.actions import (
    centre,
    download,
    drag,
    enter,
    frames,
    go_to,
    line,
    press,
    settle,
    switch,
    value,
)
from tests.browser.canvas import record_text
from tests.samples import SALES, TEMPERATURE, oracle, scene_of

SCORES = {"squared": "ssr", "absolute": "sae"}

# By the matrices with which Plotly has drawn the scene.
_ON_THE_SOLID = """(graph, place) => {
  const { glplot, dataScale } = graph._fullLayout.scene._scene;
  const { model, view, projection } = glplot.cameraParams;
  const times = (v, m) => [0, 1, 2, 3].map((row) => v.reduce((sum, x, i) => sum + x * m[4 * i + row], 0));
  const [x, y, , w] = [model, view, projection].reduce(times, [...place.map((x, i) => x * dataScale[i]), 1]);
  const box = graph.getBoundingClientRect();
  return [box.x + (box.width * (1 + x / w)) / 2, box.y + (box.height * (1 - y / w)) / 2];
}"""
_ON_THE_AXES = """(graph, [x, y]) => {
  const [{ xaxis, yaxis }, box] = [graph._fullLayout, graph.getBoundingClientRect()];
  return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
}"""
_NO_WEBGL = """const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, ...more);
};"""


def scored(page, data, loss):
    """The line on screen and its error by the core, which must be the error on screen."""
    alpha, beta = line(page)
    error = error_surface(data.x, data.y, [alpha], [beta], loss).item()
    assert value(page, SCORES[loss]) == approx(error, rel=1e-9)
    return alpha, beta, error


def assert_ball_on_surface(page, data, loss):
    alpha, beta, error = scored(page, data, loss)
    pivot = geometry.frame(data).pivot("auto")
    floor = surfaces.window([surfaces.bowl(data, one) for one in SCORES], pivot)
    place = [
        np.interp(alpha + beta * pivot, floor.levels, [0, 1]),
        np.interp(beta, floor.slopes, [0, 1]),
        np.interp(error, [0, surfaces.bowl(data, loss).rim], [ZERO_HEIGHT, 1]),
    ]
    panel = page.get_by_test_id(f"surface-{loss}")
    ball = panel.get_by_test_id("ball").evaluate("(ball) => ball.getBoundingClientRect().toJSON()")
    assert [ball["x"], ball["y"]] == approx(
        panel.locator(".lab-graph").evaluate(_ON_THE_SOLID, place), abs=1.5
    )
    return ball["x"], ball["y"]


def assert_labels_apart(page):
    for canvas in page.locator(".lab-panels .lab-plot > canvas").all():
        labels, width, height = canvas.evaluate("(one) => [one.labels, one.clientWidth, one.clientHeight]")
        assert "slope β" in [label["text"] for label in labels]
        assert len(labels) >= 7
        for one in labels:
            assert 0 <= one["left"] < one["right"] <= width, one
            assert 0 <= one["top"] < one["bottom"] <= height, one
        for one, other in itertools.combinations(labels, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) <= 0, (one, other)


@pytest.mark.parametrize(("example", "start"), [("ice-cream", "420_38"), ("penguins", "200_20")])
def test_the_balls_follow_a_drag_and_stay_on_the_surfaces_as_they_turn(visit, example, start):
    page, data = visit(f"/surfaces?v=1&data={example}&line={start}"), scene_of(example).data
    settle(page)
    record_text(page)
    before = [assert_ball_on_surface(page, data, loss) for loss in SCORES]
    drag(page, "handle-right", (0, 70), release=False)
    for loss, place in zip(SCORES, before, strict=True):
        assert assert_ball_on_surface(page, data, loss) != approx(place, abs=3)
    page.mouse.up()
    eyes = "[...document.querySelectorAll('.lab-panels .lab-graph')].map((g) => g.layout.scene.camera.eye.x)"
    for by in [(70, 20), (110, -40)]:
        before, grip = page.evaluate(eyes), centre(page.get_by_test_id("turntable").first)
        page.mouse.move(*grip)
        page.mouse.down()
        page.mouse.move(*(grip + by))
        page.mouse.up()
        page.wait_for_function(
            f"(before) => {eyes}.every((x, i) => Math.abs(x - before[i]) > 0.1)", arg=before
        )
        settle(page)
        for loss in SCORES:
            assert_ball_on_surface(page, data, loss)
        assert_labels_apart(page)


def test_a_poor_slope_is_first_seen_well_above_the_bottom_of_a_round_bowl(visit):
    page, data = visit("/surfaces?v=2&data=penguins"), scene_of("penguins").data
    settle(page)
    _, start = assert_ball_on_surface(page, data, "squared")
    alpha, beta = np.polynomial.polynomial.polyfit(data.x, data.y, 1)
    enter(page, alpha=alpha, beta=beta)
    settle(page)
    _, bottom = assert_ball_on_surface(page, data, "squared")
    assert line(page) == approx((alpha, beta))
    assert bottom - start > 60


def test_markers_on_contours_and_slices_follow_the_line_and_move_it(visit):
    page, data = visit("/surfaces?v=2&surface=contours&line=420_38"), scene_of("ice-cream").data

    def assert_markers(loss, *names):
        alpha, beta, error = scored(page, data, loss)
        places = {"map-dot": (alpha, beta), "level-marker": (alpha, error), "slope-marker": (beta, error)}
        for graph, name in zip(page.locator(".lab-panels .lab-graph").all(), names, strict=True):
            assert centre(page.get_by_test_id(name)) == approx(
                graph.evaluate(_ON_THE_AXES, places[name]), abs=1
            )

    def mid_drag(handle, by, loss, *names):
        """Which of α and β the drag changed, and which way."""
        before = line(page)
        drag(page, handle, by, release=False)
        assert_markers(loss, *names)
        page.mouse.up()
        return list(np.sign(np.subtract(line(page), before)))

    assert mid_drag("handle-right", (0, -40), "squared", "map-dot")[1] == 1
    assert mid_drag("map-dot", (-30, -20), "squared", "map-dot") == [-1, 1]
    switch(page, "Slices")
    for loss in SCORES:
        switch(page, loss.title())
        expect(page.get_by_test_id(f"surface-{loss}").get_by_test_id("slope-marker")).to_be_visible()
        settle(page)
        slices = (loss, "level-marker", "slope-marker")
        assert mid_drag("handle-middle", (0, 20), *slices) == [-1, 0]
        assert mid_drag("level-marker", (15, 0), *slices) == [1, 0]
        assert mid_drag("slope-marker", (-15, 0), *slices) == [0, -1]
    press(page, "Glide there")
    expect(page).to_have_url(re.compile("line=133.3"))
    assert value(page, "sae") == approx(4825 / 3)


def test_a_drag_does_not_send_the_surface_again_and_the_image_holds_it(visit):
    page, sizes = visit(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.goto(page.url.partition("?")[0] + "surfaces?v=2")
    settle(page)
    surface, first = max(sizes), len(sizes)
    enter(page, beta=-50)
    expect(page).to_have_url(re.compile("line=5_-50"))
    settle(page)
    assert max(sizes[first:]) < surface / 8
    expect(page.get_by_test_id("ball")).to_have_text("above the rim")
    image = Image.open(io.BytesIO(download(page, page.get_by_role("button", name="Save image"))))
    red, _, blue = np.asarray(image.convert("RGB"), dtype=int)[:, image.width // 2 :].T
    assert (blue - red > 40).mean() > 0.08


def test_without_webgl_the_contours_are_shown_with_the_reason(visit):
    page = visit()
    page.add_init_script(_NO_WEBGL)
    page.goto(page.url.partition("?")[0] + "surfaces?v=2")
    settle(page)
    expect(page.get_by_text("The 3D view needs WebGL")).to_be_visible()
    expect(page.get_by_text("the ball follows")).to_be_hidden()
    assert page.locator(".lab-panels .js-fill").count() >= 8
    drag(page, "map-dot", (0, -40), release=False)
    assert scored(page, scene_of("ice-cream").data, "squared")[1] > 10


def test_r_squared_follows_the_line_from_0_to_its_most(visit):
    page, best = visit("/r-squared?v=2"), oracle(TEMPERATURE, SALES)

    def assert_r_squared(expected):
        frames(page)
        assert value(page, "r-squared") == approx(expected, abs=1e-9)
        whole = page.locator(".lab-whole").bounding_box()["width"]
        assert page.get_by_test_id("left-over").bounding_box()["width"] == approx(
            whole * (1 - expected), abs=1
        )
        ssr, tss = (page.get_by_test_id(name).inner_text() for name in ("ssr", "tss"))
        expect(page.get_by_test_id("formula")).to_contain_text(f"{ssr} over {tss}")

    assert value(page, "tss") == approx(best.centered_tss)
    assert_r_squared(0)
    expect(page.get_by_text("TSS, the total sum of squares")).to_be_visible()
    go_to(page, "Fit by hand")
    assert line(page) == (5, 10)
    go_to(page, "R²")
    enter(page, alpha=5, beta=10)
    settle(page)
    expect(page.get_by_test_id("meaning")).to_contain_text("worse than the mean: its SSR is larger than TSS")
    press(page, "Glide to the mean")
    expect(page).to_have_url(re.compile("line=1305_0"))
    expect(page.get_by_test_id("r-squared")).to_have_text("0")
    drag(page, "handle-right", (0, -100), release=False)
    *_, ssr = scored(page, scene_of("ice-cream").data, "squared")
    assert 0 < 1 - ssr / best.centered_tss < best.rsquared
    assert_r_squared(1 - ssr / best.centered_tss)
    page.mouse.up()
    mean, own = (axes.bounding_box() for axes in page.locator(".nsewdrag").all())
    assert mean["height"] == own["height"]

    switch(page, "Least squares")
    expect(page.get_by_test_id("handle-right")).to_be_hidden()
    assert_r_squared(best.rsquared)
    expect(page.get_by_test_id("meaning")).to_have_text("Least squares removes 91% of TSS.")
    assert value(page, "other-r-squared") == approx(1 - ssr / best.centered_tss)
    switch(page, "Your line")
    press(page, "Glide to least squares")
    expect(page).to_have_url(re.compile("line=-14.72"))
    assert_r_squared(best.rsquared)


def test_r_squared_at_the_mean_is_0_without_rounding_noise(visit):
    page = visit("/r-squared?v=2&data=life-expectancy&line=60_0", reduced_motion="reduce")
    press(page, "Glide to the mean")
    expect(page.get_by_test_id("r-squared")).to_have_text("0")
    expect(page.get_by_test_id("meaning")).to_contain_text("no better than the mean")


def test_r_squared_keeps_a_line_that_a_link_names_even_if_it_is_the_start(visit):
    page = visit("/r-squared?v=2&line=5_10")
    assert line(page) == (5, 10)
    enter(page, beta=60)
    settle(page)
    page.goto(page.url.partition("?")[0] + "?v=2&data=ice-cream")
    settle(page)
    assert line(page) == (1305, 0)
