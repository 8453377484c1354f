"""With error bars, every page and every download shows one and the same fit."""

import io
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import statsmodels.api as sm
from playwright.sync_api import expect
from pytest import approx

from tests.browser.actions import (
    PHONE,
    download,
    drag,
    enter,
    go_to,
    line,
    open_menu,
    pick,
    pixel,
    press,
    settle,
    switch,
    upload,
    value,
)
from tests.samples import plain_text

SPRING = b"load,stretch,error\n1,2.3,0.1\n2,3.7,0.4\n3,6.4,0.2\n4,7.2,0.8\n5,11.3,0.9\n6,12.4,0.2\n"


def weighted(x, y, sigma):
    return sm.WLS(y, sm.add_constant(x), sigma**-2).fit(cov_type="fixed scale")


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def glide_to(page, button, fit):
    press(page, button)
    page.wait_for_function(
        "(least) => Math.abs(document.querySelector('[data-testid=ssr]').dataset.value - least) < 1e-12",
        arg=fit.ssr,
    )
    assert line(page) == approx(fit.params, rel=1e-5)


def test_one_fit_on_every_page_and_in_every_download(visit, tmp_path):
    columns = pd.read_csv(io.BytesIO(SPRING))
    x, y, sigma = columns.to_numpy().T
    fit, unweighted = weighted(x, y, sigma), np.polyfit(x, y, 1)[0]
    slope, chi_squared = f"{fit.params[1]:.4g}", f"{fit.ssr:.4g}"
    assert slope != f"{unweighted:.4g}"

    page = visit("/data")
    upload(page, SPRING)
    switch(page, "Colours, names and error bars")
    pick(page, "Error bars", columns.columns[2])
    expect(page.get_by_test_id("step")).to_have_count(1)
    go_to(page, "Fit by hand")
    drag(page, "handle-right", (0, -80), release=False)
    misses = (y - np.polyval(line(page)[::-1], x)) / sigma
    assert [value(page, "ssr"), value(page, "sae")] == approx([misses @ misses, np.abs(misses).sum()])
    page.mouse.up()
    shows(page, "χ²: sum of")
    switch(page, "Show least squares")
    glide_to(page, "Glide to least squares", fit)
    switch(page, "Unweighted line")
    assert value(page, "unweighted-beta") == approx(unweighted)
    page.get_by_text("Unweighted line").last.click()
    expect(page.get_by_test_id("unweighted-beta")).to_have_count(0)
    press(page, "Reset")

    go_to(page, "Error surfaces")
    glide_to(page, "Glide there", fit)
    press(page, "Reset")
    switch(page, "Gradient descent")
    switch(page, "Standardise x")
    shows(page, "with x standardised")
    settle(page)
    page.get_by_label("Position along the path").press("End")
    expect(page.get_by_test_id("descent")).not_to_have_attribute("data-step", "0")
    assert float(page.get_by_test_id("descent").get_attribute("data-beta")) == approx(fit.params[1], rel=0.01)
    go_to(page, "R²")
    assert [value(page, "tss"), value(page, "other-r-squared")] == approx([fit.centered_tss, fit.rsquared])
    go_to(page, "Solution")
    shows(page, f"χ² = {chi_squared} on 4 degrees")
    switch(page, "Derivation")
    expect(page.locator("details", has_text="Solve them")).to_contain_text(f"{fit.params[1]:.6g}")
    go_to(page, "Curves")
    page.get_by_role("slider", name="Degree").press("Home")
    shows(page, re.compile(f"^{chi_squared}$"))
    go_to(page, "Residuals")
    switch(page, "Influence")
    shows(page, re.compile(f"the slope (goes from|stays at about) {slope}"))
    go_to(page, "Sampling")
    shows(page, re.compile(f"^{slope}$"))

    open_menu(page, "Take home")
    names = "Report (HTML)", "Data with residuals (CSV)", "Python script"
    report, csv, script = (download(page, page.get_by_role("button", name=name)) for name in names)
    assert f"χ² = {chi_squared} on 4" in plain_text(report.decode())
    assert "nweighted" not in plain_text(report.decode())
    assert pd.read_csv(io.BytesIO(csv)).iloc[:, 2].tolist() == approx(fit.fittedvalues)
    printed = subprocess.run([sys.executable, "-"], input=script, capture_output=True, check=True).stdout
    assert float(re.search(rb"\nslope: (\S+)", printed)[1]) == approx(fit.params[1])
    page.keyboard.press("Escape")
    go_to(page, "Fit by hand")
    open_menu(page, "Lessons")
    press(page, "Add this step")
    expect(page.get_by_test_id("step-count")).to_be_visible()
    settle(page)
    open_menu(page, "Lessons")
    switch(page, "Hand it out")
    switch(page, "Practice: give feedback at once")
    activity = tmp_path / "activity.html"
    activity.write_bytes(download(page, page.get_by_role("button", name="Download the practice file")))
    page.keyboard.press("Escape")
    press(page, "Close the lesson")
    handout = page.context.new_page()
    handout.goto(activity.as_uri())
    handout.get_by_label("Show least squares").check()
    glide_to(handout, "Glide to least squares", fit)
    handout.close()

    go_to(page, "Class")
    press(page, "Start a round on this data")
    phone = visit(f"/class?join={page.get_by_test_id('room-code').inner_text()}", **PHONE)
    enter(phone, alpha=1, beta=0.5)
    press(phone, "Lock in my guess")
    for step in ("Show the guesses", "Reveal least squares"):
        settle(page)
        press(page, step)
    shows(phone, "Your χ²")
    misses = (y - 1 - 0.5 * x) / sigma
    assert [value(phone, "ssr"), value(phone, "least-ssr")] == approx([misses @ misses, fit.ssr])


def test_the_weighted_line_follows_a_point_as_it_is_moved_or_added(visit):
    page = visit("/data")
    upload(page, SPRING)
    switch(page, "Colours, names and error bars")
    pick(page, "Error bars", "error")
    expect(page.get_by_test_id("step")).to_have_count(1)
    go_to(page, "Fit by hand")
    open_menu(page, "More")
    switch(page, "Move the points")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("ols-beta")).to_be_visible()
    settle(page)
    before = value(page, "ols-beta")
    page.mouse.move(*pixel(page, 2.5, 10))
    page.mouse.down()
    in_the_browser = [value(page, name) for name in ("ols-beta", "ssr")]
    page.mouse.up()
    settle(page)
    assert in_the_browser[0] != approx(before)
    assert [value(page, name) for name in ("ols-beta", "ssr")] == approx(in_the_browser)
