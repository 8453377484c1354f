"""Solution, Residuals and Sampling, used as a student would."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from regression_ui.base import formats
from tests.browser.actions import (
    PHONE,
    choose,
    download,
    expect_rows,
    go_to,
    open_menu,
    press,
    switch,
    upload,
    value,
)


def tile(page, name):
    return page.locator(".lab-tiles > div", has=page.get_by_text(name, exact=True)).locator("dd").first


def number(locator):
    return float(locator.inner_text().replace("−", "-").replace(",", ""))


def type_in(page, label, value):
    box = page.get_by_role("spinbutton", name=label)
    box.fill(str(value))
    box.press("Enter")


def solved(visit, content, x, y):
    page = visit("/data")
    upload(page, content)
    for label, column in [("x, across", x), ("y, to predict", y)]:
        choose(page, label, column)
        expect(page.get_by_role("combobox", name=label)).to_have_value(column)
    go_to(page, "Solution")
    expect(page.get_by_test_id("equation")).to_have_text(re.compile(f"predicted {y} = .* × {x}"))
    return page


def test_the_foot_exercise(visit, reference):
    page = solved(visit, (reference / "exercises" / "HeightFoot.txt").read_bytes(), "foot", "height")
    expect(tile(page, "Correlation r")).to_have_text("0.7114")
    switch(page, "More figures")
    expect(page.get_by_text("r · sy / sx = 0.71137 × 5.0039 / 3.4451 = 1.0333")).to_be_visible()


@pytest.fixture(params=["published", "our own"])
def falling(request):
    """A table, its slope, df and one-sided p, and that p by shuffling."""
    if request.param == "published":
        cats = request.getfixturevalue("reference") / "exercises" / "CatJumping.txt"
        return cats.read_bytes(), "−0.012196", 16, "0.0181", 0.015
    x, y = np.arange(1, 8), np.array([9, 6, 8, 7, 3, 6, 4])
    exact = stats.permutation_test(
        (y,), lambda dealt: dealt @ x, permutation_type="pairings", alternative="less"
    )
    table = "bodymass,velocity\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    return table, "−0.7143", 5, f"{stats.linregress(x, y, alternative='less').pvalue:.3g}", exact.pvalue


def test_the_cat_exercise_by_t_and_by_shuffling(visit, falling):
    content, slope, df, p, shuffled_p = falling
    page = solved(visit, content, "bodymass", "velocity")
    expect(page.get_by_role("row", name=re.compile(r"Slope\sβ")).first).to_contain_text(slope)
    open_menu(page, "Test the slope")
    switch(page, "Below")
    expect(page.get_by_text(re.compile(rf"is below 0 .* on {df} df, one-sided p\s=\s{p}"))).to_be_visible()
    page.keyboard.press("Escape")

    go_to(page, "Sampling")
    press(page, "Draw 100")
    expect(page.get_by_text(re.compile(r"\d+ of 100 \(")).first).to_be_visible()
    switch(page, "Shuffle")
    switch(page, "Below")
    expect(page.get_by_text("Each shuffle lands here")).to_be_visible()
    press(page, "Draw 1")
    expect(tile(page, "Shuffles")).to_have_text("1")
    expect(page.locator("[data-shuffled]")).to_have_attribute("data-shuffled", "1")
    painted = "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert page.locator("[data-shuffled] canvas").first.evaluate(painted)
    press(page, "Up to 10,000")
    expect(tile(page, "Shuffles")).to_have_text("10,000")
    assert number(tile(page, "One-sided p by shuffling")) == approx(shuffled_p, abs=0.01)
    assert value(page, "tail-count") / 10_000 == approx(shuffled_p, abs=0.01)


def test_predict_takes_and_gives_original_units(visit):
    page = visit("/residuals?v=2&data=engel&check=transform&try_x=log&try_y=log10")
    expect(page.get_by_test_id("step")).to_have_count(2)
    go_to(page, "Solution")
    expect(page.get_by_test_id("own-terms")).to_contain_text("1.7249 × income0.85590")
    switch(page, "Predict")
    type_in(page, "Predict at x", 3000)
    # 1.7249 × 3000^0.855897
    answer = re.compile(r"income is 3000 francs, predicted food spending is 1,632 francs")
    expect(page.get_by_test_id("prediction")).to_have_text(answer)
    type_in(page, "Predict at x", -5)
    expect(page.get_by_text("ln(income) needs values above 0")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Predict at x")).to_have_value("3000")
    type_in(page, "Level (%)", 90)
    expect(page.get_by_role("table")).to_contain_text("90% interval")
    open_menu(page, "Take home")
    report = download(page, page.get_by_role("button", name="Report (HTML)")).decode()
    assert answer.search(report)
    assert "95% interval" not in report


def test_a_point_is_left_out_on_influence_and_groups_get_their_lines(visit):
    page = visit("/residuals?v=2&data=anscombe-3&check=influence")
    press(page, "Leave this point out")
    expect_rows(page, 10, 11)
    go_to(page, "Solution")
    expect(page.get_by_test_id("equation")).to_contain_text("0.345")
    choose(page, "Data set", "Penguin bills")
    switch(page, "One line per group")
    expect(page.get_by_text("Simpson’s paradox")).to_be_visible()
    expect(page.get_by_role("row", name="Gentoo")).to_contain_text("0.2048")


def test_advice_leads_to_its_view_and_keeps_the_visitors_work(visit):
    page = visit("/data", **PHONE)
    upload(page, "x,y\n" + "".join(f"{x},{x * x + x % 3}\n" for x in range(1, 16)))
    expect_rows(page, 15)
    page.goto(page.url.replace("/data", "/solution"))
    # On its side, the table needs neither scrolling nor a second line for an interval.
    interval = page.get_by_role("row", name=re.compile("Slope")).get_by_role("cell").last
    assert interval.bounding_box()["height"] < 32
    assert interval.bounding_box()["x"] + interval.bounding_box()["width"] < page.viewport_size["width"]
    page.get_by_role("link", name="Try other scales").click()
    expect(page.get_by_role("combobox", name="Scale of y")).to_be_in_viewport()
    expect_rows(page, 15)
    switch(page, "Pattern")
    page.get_by_role("link", name="Try other scales").click()
    expect(page.get_by_role("combobox", name="Scale of y")).to_be_in_viewport()
    switch(page, "Pattern")
    page.get_by_role("link", name="Try a curve").press("Enter")
    expect(page.get_by_text(re.compile("Degree . predicts best"))).to_be_in_viewport()
    expect(page.get_by_role("navigation", name="Pages")).to_be_focused()
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop") == 0
    page.go_back()
    expect(page.get_by_role("link", name="Try a curve")).to_be_visible()
    expect_rows(page, 15)


def test_the_browser_writes_a_line_as_python_does(visit):
    random = np.random.default_rng(0)
    values = random.normal(size=(500, 2)) * 10.0 ** random.integers(-9, 13, (500, 2))
    values[:100] = random.integers(-99, 99, (100, 2)) / 10
    cases = np.hstack([values, np.abs(values + 0.01) * 10 ** random.uniform(-9, 0, (500, 2))]).tolist()
    written = visit("/").evaluate(
        """async (cases) => {
          const plotly = document.querySelector("script[src*='/lab-scripts/']").src;
          const { coefficients } = await import(new URL("shared/format.js", plotly));
          return cases.map(([alpha, beta, a, b]) =>
            Object.values(coefficients({ alpha, beta }, { alpha: a, beta: b })));
        }""",
        cases,
    )
    assert written == [formats.alike(case[:2], case[2:]) for case in cases]


def test_enter_predicts_on_the_date_that_was_typed(visit):
    page = visit("/solution?v=2&data=co2&part=predict")
    page.get_by_test_id("stDateInput").locator("[data-type=year]").click()
    page.keyboard.type("19750304")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("prediction")).to_contain_text("On 1975-03-04")
