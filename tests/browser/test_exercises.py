"""Published course exercises, from the file as it is. The foot and the cats are in test_inference.py."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.actions import (
    calculate,
    choose,
    expect_rows,
    go_to,
    keep_only,
    pick,
    rescale,
    settle,
    switch,
    upload,
    value,
)


@pytest.fixture
def opened(visit, reference):
    def open_file(name, x, y):
        page = visit("/data")
        upload(page, (reference / "exercises" / name).read_bytes(), name)
        for label, column in [("x, across", x), ("y, to predict", y)]:
            settle(page)
            choose(page, label, column)
        settle(page)
        return page

    return open_file


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def estimate(page, term):
    return page.get_by_role("row", name=re.compile(term)).first


def test_life_expectancy_on_the_log_of_gdp_in_one_year(opened):
    page = opened("life_gdp.csv", "GDP per capita", "Life expectancy at birth (historical)")
    rescale(page, "x", "log₁₀")
    keep_only(page, "Year", "2018")
    expect_rows(page, 166, 3120)
    go_to(page, "Solution")
    expect(page.get_by_test_id("equation")).to_contain_text("21.702 + 12.644 × log₁₀(GDP per capita)")


def test_house_prices_on_log_scales_are_predicted_in_dollars(opened):
    page = opened("housing.txt", "sqft", "price")
    rescale(page, "x", "ln")
    rescale(page, "y", "ln")
    expect(page.get_by_test_id("step")).to_have_count(2)
    go_to(page, "Solution")
    expect(page.get_by_test_id("own-terms")).to_contain_text("sqft0.88986")
    switch(page, "Predict")
    type_in(page, "Predict at x", "3000")
    expect(page.get_by_test_id("prediction")).to_have_text("Where sqft is 3000, predicted price is 619,263.")
    expect(page.get_by_role("row", name="One new point")).to_contain_text("248,618 to 1,542,470")
    expect(page.get_by_text("is a median")).to_be_visible()


def test_the_pendulum_in_metres_and_through_the_origin(opened):
    page = opened("pendulum.txt", "Column 2", "Column 1")
    rescale(page, "y", "Square")
    type_in(page, "Multiply x by", "0.01")
    type_in(page, "Unit of x after that", "m")
    go_to(page, "Solution")
    expect(estimate(page, "Slope")).to_contain_text(re.compile(r"3\.4929\s*0\.117"))
    switch(page, "Other lines")
    switch(page, "Through the origin")
    expect(page.get_by_text("3.980 ± 0.095")).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_text("3.980 ± 0.095")).to_be_visible()


def test_an_unknown_is_read_off_a_calibration_line(visit):
    page = visit("/data")
    upload(page, "dye,signal\n0,0.1\n1,1.9\n2,4.1\n3,5.9\n4,8\n")
    go_to(page, "Solution")
    switch(page, "Predict")
    switch(page, "Find x from a measured y")
    type_in(page, "Measured y", "4")
    page.reload()
    expect(page.get_by_test_id("calibration")).to_have_text("Where signal is 4, estimated dye is 2.")


def test_the_track_with_its_error_bars(opened):
    page = opened("track.csv", "x (cm)", "y (cm)")
    switch(page, "Colours, names and error bars")
    pick(page, "Error bars", "sigma_y (cm)")
    expect(page.get_by_test_id("step")).to_have_count(1)
    go_to(page, "Solution")
    expect(page.get_by_text("0.1016 ± 0.0069")).to_be_visible()
    expect(estimate(page, "Intercept")).to_contain_text(re.compile(r"1\.0222\s*0\.1524"))
    expect(page.get_by_text("χ² = 3.043 on 4 degrees of freedom")).to_be_visible()


def test_capm_from_returns_less_the_riskfree_rate(opened):
    page = opened("capm.csv", "mkt", "msft")
    for axis, formula in [("x, across", "mkt − riskfree"), ("y, to predict", "msft - riskfree")]:
        calculate(page, formula)
        choose(page, axis, formula)
        settle(page)
    go_to(page, "Fit by hand")
    switch(page, "Show least squares")
    assert (value(page, "ols-alpha"), value(page, "ols-beta")) == approx((0.0032496, 1.20184), rel=2e-5)


def test_one_line_through_all_three_trials(opened):
    page = opened("trials-across.csv", "x", "Trial 1")
    switch(page, "Means with error bars")
    expect(page.get_by_test_id("step")).to_have_text(["Means of 3 trials", "Error bars: standard error"])
    switch(page, "All readings")
    expect_rows(page, 12)
    go_to(page, "Fit by hand")
    switch(page, "Show least squares")
    assert value(page, "ols-beta") == approx(0.147833, rel=1e-5)


def test_the_genre_that_lies_most_above_the_line(opened):
    page = opened("movies.csv", "imdb_rating", "adjusted")
    # The title Total Recall may be asked about.
    if (answer := page.get_by_role("button", name="Yes, use it")).is_visible():
        answer.click()
    expect_rows(page, 398)
    calculate(page, "millions = adjusted/1e6")
    choose(page, "y, to predict", "millions")
    switch(page, "Colours, names and error bars")
    pick(page, "Colour by", "Genre_1")
    expect(page.get_by_text("All 19 groups")).to_contain_text("Fantasy lies most above it.")
    highest = page.get_by_role("group", name="Mean residual of each group").get_by_role("row").nth(1)
    expect(highest).to_contain_text(re.compile(r"29(3\.[5-9]|4\.[0-4]|4$)"))
    pick(page, "Groups to colour", "Fantasy")
    expect(page.locator(".legendtext")).to_have_text(["Fantasy", "the others"])
    page.keyboard.press("Escape")
    go_to(page, "Fit by hand")
    switch(page, "Show least squares")
    assert (value(page, "ols-alpha"), value(page, "ols-beta")) == approx((-232.43, 109.91), abs=0.005)


def test_the_penguins_by_species(visit):
    page = visit("/solution")
    choose(page, "Data set", "Palmer penguins")
    switch(page, "One line per group")
    for group, slope in {"Adelie": "32.83", "Chinstrap": "34.57", "Gentoo": "54.62", "All": "49.68"}.items():
        expect(estimate(page, group)).to_contain_text(slope)
