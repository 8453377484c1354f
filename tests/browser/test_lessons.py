"""The pages after the first."""

import re

from playwright.sync_api import expect

from tests.browser.actions import expect_rows, go_to, open_menu, pick, press, switch


def test_sampling_counts_the_damage(visit):
    page = visit("/sampling?v=1&draws=0")
    press(page, "Draw 1")
    press(page, "Intervals")
    expect(page.locator(".lab-tiles")).to_contain_text(re.compile(r"hold it\d of 1 \("))
    press(page, "Up to 10,000")
    switch(page, "More")
    press(page, "Use 100 skewed x with noise SD equal to x")
    expect(page.locator(".lab-tiles")).to_contain_text(
        re.compile(r"10,000 \((69|7[0-4])\.\d%\).*\(9[0-4]\.\d%\)")
    )
    switch(page, "Bootstrap")
    expect(page.get_by_text("Each resample lands here")).to_be_visible()
    press(page, "Draw 100")
    expect(page.get_by_text("Middle 95% of slopes")).to_be_visible()


def test_a_transform_reaches_every_page_and_is_undone(visit):
    page = visit("/residuals?v=1&data=co2&check=transform")
    pick(page, "Scale of x", "ln")
    expect(page.get_by_text("ln(years since 1958-03-29) needs values above 0")).to_be_visible()
    expect_rows(page, 2224, 2225)
    go_to(page, "Fit by hand")
    expect(page.get_by_test_id("equation")).to_contain_text("ln(years since 1958-03-29)")
    press(page, "Undo")
    expect_rows(page, 2225)


def test_prediction_notation_and_presentation_size(visit):
    page = visit("/solution?v=2&part=predict")
    expect(page.get_by_role("table")).to_contain_text(re.compile(r"\$1,692 to \$2,141.*\$1,363 to \$2,471"))
    at = page.get_by_role("spinbutton", name="Predict at x")
    at.fill("50")
    at.press("Enter")
    expect(page.get_by_text("This is extrapolation")).to_be_visible()
    open_menu(page, "Display")
    switch(page, "mx + c")
    switch(page, "Presentation size")
    page.keyboard.press("Escape")
    go_to(page, "Fit by hand")
    expect(page.get_by_role("textbox", name=re.compile("slope|intercept")).first).to_have_accessible_name(
        "slope m"
    )
    expect(page.get_by_test_id("equation")).to_have_text("predicted sales = 10 × temperature + 5")
    expect(page.locator(".xtick text").first).to_have_css("font-size", "21px")


def test_a_change_of_theme_recolours_the_charts(visit):
    page = visit("/curves")
    light = page.locator(".xtitle").first.evaluate("(title) => title.style.fill")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".xtitle").first).not_to_have_css("fill", light)
