"""A model on the board, and the two exercises that need one."""

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from regression_core.formulas.parsing import parse_curve
from regression_core.formulas.tree import FUNCTIONS, evaluate
from regression_core.formulas.writing import as_json
from regression_ui.widgets.scripts import scripts_path
from tests.browser.actions import (
    choose,
    drag,
    enter,
    go_to,
    open_menu,
    pick,
    press,
    rescale,
    settle,
    switch,
    upload,
    value,
)

DOSES = np.array([0.5, 1, 2, 4, 8, 16])
EFFECTS = np.array([1.9, 3.5, 4.8, 6.9, 7.8, 9.0])


def opened(visit, content, x, y):
    page = visit("/data")
    upload(page, content)
    for label, column in [("x, across", x), ("y, to predict", y)]:
        settle(page)
        choose(page, label, column)
    settle(page)
    return page


def parameters(page, *names):
    return [value(page, f"parameter-{name}") for name in names]


def write_formula(page, text):
    page.get_by_role("textbox", name="Formula").fill(text)
    page.keyboard.press("Enter")


def test_the_browser_walks_every_operation_as_numpy_does(visit):
    formulas = [f"a*{name}(x/b)" for name in FUNCTIONS]
    formulas += ["a - x/(b + x)", "-x^b", "(-a)^x", "x^-b", "1/(a + 1/x)", "exp(-a/x^2)", "1^ln(x)", "pi*e^x"]
    trees, named = list(map(parse_curve, formulas)), {"a": 1.7, "b": 2.0}
    x = np.array([-900, -2, -0.5, 0, 0.3, 1, 2, 7.5, 1500])
    walked = visit("/curves").evaluate(
        """async ([path, trees, named, x]) => {
          const { curveOf } = await import(new URL(`${path}curve/formula.js`, location.href));
          return trees.map((tree) => x.map(curveOf(tree, named)));
        }""",
        [scripts_path(), list(map(as_json, trees)), named, x.tolist()],
    )
    for formula, tree, heights in zip(formulas, trees, walked, strict=True):
        assert heights == approx(evaluate(tree, {**named, "x": x}), rel=1e-12, nan_ok=True), formula


def test_a_formula_of_ones_own_is_fitted_by_hand_and_kept(visit):
    def ssr(top, half):
        return np.sum((EFFECTS - top * DOSES / (half + DOSES)) ** 2)

    rows = "".join(f"{dose},{effect}\n" for dose, effect in zip(DOSES, EFFECTS, strict=True))
    page = opened(visit, f"dose,effect\n{rows}", "dose", "effect")
    go_to(page, "Curves")
    choose(page, "Model", "Your own formula")
    write_formula(page, "top*dose/(half + dose")
    expect(page.get_by_role("alert")).to_contain_text("At character 10")
    write_formula(page, "top*other*dose")
    expect(page.get_by_role("alert")).to_contain_text("cannot tell top and other apart")
    switch(page, "Show least squares")
    settle(page)
    expect(page.get_by_test_id("parameter-other")).to_be_visible()
    expect(page.get_by_text("Standard error")).to_have_count(0)

    enter(page, parameter_top=8)
    settle(page)
    write_formula(page, "top*dose/(half + dose)")
    enter(page, parameter_half=1)
    assert value(page, "ssr") == approx(ssr(8, 1))
    drag(page, "slider-half", (20, 0), release=False)
    assert parameters(page, "half") != [1]
    assert value(page, "ssr") == approx(ssr(*parameters(page, "top", "half")))
    page.mouse.up()
    settle(page)
    press(page, "Previous curve")
    assert parameters(page, "top", "half") == [8, 1]

    switch(page, "Error map")
    settle(page)
    drag(page, "map-dot", (25, -25))
    moved = parameters(page, "top", "half")
    assert moved[0] > 8 and moved[1] > 1
    settle(page)
    assert "model=own" in page.url and not any(word in page.url for word in ("dose", "formula", "curve="))
    page.reload()
    settle(page)
    assert parameters(page, "top", "half") == moved
    press(page, "Glide to least squares")
    expect(page.get_by_test_id("ssr")).to_have_text(page.get_by_test_id("ols-ssr").inner_text())
    assert value(page, "ols-ssr") == approx(ssr(value(page, "ols-top"), value(page, "ols-half")))


def test_puromycin_directly_and_by_reciprocals(visit, reference):
    page = opened(visit, (reference / "exercises/puromycin.csv").read_bytes(), "conc", "rate")
    go_to(page, "Curves")
    choose(page, "Model", "Saturation")
    switch(page, "Show least squares")
    expect(page.get_by_text("the plateau is 212.7 ± 6.9")).to_be_in_viewport()
    estimates = page.get_by_role("group", name="Estimates")
    expect(estimates.get_by_role("row").nth(1)).to_contain_text("212.686.947")
    expect(estimates.get_by_role("row").nth(2)).to_contain_text("0.0641210.008281")
    assert [value(page, f"straightened-{name}") for name in "VK"] == approx([195.80, 0.04841], rel=1e-4)
    page.get_by_label("Predict at x").fill("0.5")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("prediction")).to_contain_text("Where conc is 0.5, predicted rate is 188.5")


def test_a_decay_on_ln_y_leads_to_its_direct_fit(visit, reference):
    page = opened(visit, (reference / "exercises/decay.csv").read_bytes(), "t", "count")
    rescale(page, "y", "ln")
    expect(page.get_by_test_id("step")).to_have_count(1)
    go_to(page, "Solution")
    expect(page.get_by_test_id("own-terms")).to_contain_text("−0.7444")
    press(page, "Fit it directly →")
    expect(page.get_by_text("the half-life is 1.300")).to_be_in_viewport()
    assert [value(page, "ols-b"), value(page, "straightened-b")] == approx([-0.53308, -0.74443], abs=1e-5)
    press(page, "Undo")
    expect(page.get_by_test_id("step")).to_have_count(1)


def test_the_map_takes_any_two_parameters_and_conclusions_are_in_the_first_screen(visit):
    page = visit("/curves", viewport={"width": 1280, "height": 720})
    expect(page.get_by_text("with the smallest cross-validated miss")).to_be_in_viewport(ratio=1)
    choose(page, "Model", "Logistic")
    switch(page, "Error map")
    open_menu(page, "Axes")
    pick(page, "Up", "m")
    expect(page.get_by_text("With k = ")).to_be_visible()
    open_menu(page, "Axes")
    settle(page)
    before = parameters(page, "L", "k", "m")
    page.get_by_test_id("map-dot").press("ArrowUp")
    after = parameters(page, "L", "k", "m")
    assert after[:2] == before[:2] and after[2] > before[2]
    expect(page.get_by_role("button", name="Save image")).to_be_in_viewport(ratio=1)
    settle(page)
    assert parameters(visit(page.url[page.url.index("/curves") :]), "L", "k", "m") == after
