"""Experiments on the Sampling page, as a class would run them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.browser.actions import drag, enter, go_to, press, settle, switch, upload, value
from tests.browser.layout import SCREENS, faults_of


def tile(page, name):
    settle(page)
    text = page.locator(".lab-tiles div", has=page.get_by_text(name, exact=True)).locator("dd").inner_text()
    return float(text.replace(",", "").replace("−", "-"))


@pytest.fixture(params=["published", "our own"])
def race(request):
    """Ages and finishing times, without the last row, which the exercise leaves out."""
    if request.param == "published":
        path = request.getfixturevalue("reference") / "exercises" / "race.csv"
        return np.loadtxt(path, delimiter=",", skiprows=1)[:-1].T
    random = np.random.RandomState(5)
    ages = random.randint(10, 70, 200)
    return ages, (27 + 0.14 * ages + random.normal(0, 8, 200)).round(2)


def test_the_race_exercises(visit, race):
    """The expected SD of slopes is σ / (s_x √(n − 1)), and 10,000 draws give it to within 4%."""
    (ages, times), page = race, visit("/data", **SCREENS["projector"])
    fit, n = stats.linregress(ages, times), len(ages)
    upload(page, "Age,Time\n" + "".join(f"{age},{time}\n" for age, time in zip(ages, times, strict=True)))
    go_to(page, "Sampling")
    press(page, "Set the population")
    press(page, "No relationship")
    expect(page.get_by_text("True slope", exact=True)).to_be_visible()
    press(page, "Up to 10,000")
    assert tile(page, "SD of slopes") == approx(fit.stderr, rel=0.04)
    assert value(page, "threshold") == approx(fit.slope)
    assert value(page, "tail-count") / 10_000 == approx(stats.norm.sf(fit.slope / fit.stderr), abs=0.002)
    enter(page, true_slope=0.1)
    assert tile(page, "Mean slope") == approx(0.1, abs=0.002)
    assert value(page, "tail-count") / 10_000 == approx(stats.norm.sf(fit.slope, 0.1, fit.stderr), abs=0.025)
    for name, factor in [("noise_sd", 0.5), ("x_sd", 2), ("sample_size", ((n - 1) / (n // 2 - 1)) ** 0.5)]:
        start = value(page, name.replace("_", "-"))
        enter(page, **{name: n // 2 if name == "sample_size" else start / 2})
        assert tile(page, "SD of slopes") == approx(factor * fit.stderr, rel=0.04)
        assert tile(page, "SD before") == approx(fit.stderr, rel=0.04)
        enter(page, **{name: start})
        settle(page)
    page.reload()
    assert tile(page, "True slope") == 0.1
    assert "slope" not in page.url

    switch(page, "Shuffle")
    expect(page.get_by_text("Each shuffle lands here")).to_be_visible()
    press(page, "Up to 10,000")
    page.get_by_role("combobox", name="Statistic").select_option("t")
    expect(page.get_by_text(f"t on {n - 2} df")).to_be_visible()
    assert tile(page, "Observed t") == approx(fit.slope / fit.stderr, abs=0.001)
    assert tile(page, "SD of t") == approx(1, abs=0.04)
    expect(page.get_by_text("Chance alone rarely does that")).to_be_visible()


def test_the_tail_follows_the_pointer_and_a_bar_shows_its_sample(visit):
    page = visit("/sampling?v=2&draws=1000&draw_seed=5", **SCREENS["projector"])
    x = np.array([32, 21, 24, 35, 10, 11, 22, 21, 27, 2]) - 20.5
    slopes = (
        64.37665782
        + (386_196.286472 / 8) ** 0.5 * np.random.default_rng(5).normal(size=(1000, 10)) @ x / 942.5
    )
    start = value(page, "threshold")
    drag(page, "threshold-handle", (-60, 0), release=False)
    threshold = value(page, "threshold")
    assert threshold < start and value(page, "tail-count") == (slopes >= threshold).sum()
    page.mouse.up()
    expect(page).to_have_url(re.compile(f"threshold={threshold:g}"))
    enter(page, threshold=55)
    assert value(page, "tail-count") == (slopes <= 55).sum()
    page.get_by_role("combobox", name="Side of the threshold").select_option("greater")
    settle(page)
    assert value(page, "tail-count") == (slopes >= 55).sum()

    # On this axis a step is 0.1, and ten times that with Shift.
    for key, threshold in [("ArrowRight", 55.1), ("Shift+ArrowUp", 56.1), ("ArrowLeft", 56)]:
        page.get_by_test_id("threshold-handle").press(key)
        expect(page).to_have_url(re.compile(f"threshold={threshold:g}(\\.0)?(&|$)"))
        assert value(page, "tail-count") == (slopes >= threshold).sum()

    page.get_by_test_id("bars").click()
    expect(page).to_have_url(re.compile("picked="))
    picked = int(re.search(r"picked=(\d+)", page.url)[1])
    assert slopes[picked] == approx(64.38, abs=1)
    expect(page.get_by_text(f"Sample {picked + 1}: slope {slopes[picked]:.4g}")).to_be_visible()
    page.keyboard.press("ArrowRight")
    settle(page)
    assert slopes[int(re.search(r"picked=(\d+)", page.url)[1])] > slopes[picked]

    press(page, "Set the population")
    enter(page, sample_size=2.5)
    assert "whole number" in page.get_by_test_id("sample-size").evaluate("(box) => box.validationMessage")
    expect(page.get_by_test_id("sample-size")).to_be_in_viewport()
    assert faults_of(page, "projector") == []


def test_a_long_run_shows_its_first_sample_before_the_rest(visit):
    page = visit("/sampling?v=2&sample_size=1000000")
    press(page, "Draw 100")
    expect(page.get_by_text(re.compile("^Sample 1: slope"))).to_be_visible()
    expect(page.get_by_text(re.compile("^Sample 100: slope"))).to_be_visible()
