"""What the pages and the report say about the examples and about course exercises."""

import re
from typing import get_args

import numpy as np
import pytest
from pytest import approx

from regression_core.inference import findings as verdicts
from regression_core.simulation.generator import Recipe
from regression_ui.base import formats
from regression_ui.base.notation import NOTATIONS
from regression_ui.model.data import examples
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import analyses
from regression_ui.text import (
    equations,
    experiments,
    findings,
    groups,
    markup,
    prediction,
    solution,
    steps,
    tables,
    writing,
)
from tests.samples import oracle, plain_text, scene_of


def estimates(scene, **view):
    scene.switch(**view)
    return plain_text("".join(solution.estimates(scene.data, scene.view, scene.notation)))


def by_group(scene):
    return plain_text("".join(groups.blocks(scene.data, scene.view, scene.notation)))


def changed(source, **steps):
    scene = scene_of(source)
    scene.change(**steps)
    assert scene.failed is None
    return scene


def table_of(x, y):
    return "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("ice-cream", "predicted sales is $64.38 higher"),
        ("ice-cream", "Slope β 64.38 7.157 8.995 < 0.0001 47.87 to 80.88 At the 5% level there is evidence"),
        ("ice-cream", "R² 0.91 Correlation r 0.954 Typical miss s $219.71"),
        ("engel", "Where income is 1 franc higher"),
        ("co2", "With each year, predicted CO₂ is 1.343 ppm higher. The points bend"),
        ("anscombe-2", "The points bend"),
        ("anscombe-3", "An outlier (row 3)"),
        ("anscombe-4", "One point (row 8) decides the slope"),
        (examples.PRESETS["No relationship"], "no clear evidence that the slope differs from 0"),
        ("x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n", "With no scatter about the line"),
    ],
)
def test_estimates(source, expected):
    assert expected in estimates(scene_of(source))


def test_the_textbooks_figures_stay_and_the_interval_that_holds_gives_the_verdict():
    scene = scene_of("engel")
    usual = oracle(scene.data.x, scene.data.y)
    robust = usual.get_robustcov_results("HC3", use_t=True)
    # The usual interval leaves out 0.55, and the robust one does not.
    said = estimates(scene, null_slope=0.55)
    low, high = usual.conf_int()[1]
    assert (
        f"{usual.params[1]:.5f} {usual.bse[1]:.5f} {usual.tvalues[1]:.2f} < 0.0001 {low:.4f} to {high:.4f}"
        in said
    )
    assert "Robust (HC3) 95% interval for the slope: {:.4f} to {:.4f}.".format(*robust.conf_int()[1]) in said
    assert re.search(r"no clear evidence .*\(robust t test: .*p = (.*)\)", said)[1] == (
        f"{robust.t_test(([0, 1], 0.55)).pvalue:.3g}"
    )
    folded = plain_text("".join(solution.details(scene.data, scene.view, scene.notation)))
    for figure in (f"Adjusted R² {usual.rsquared_adj:.4f}", "r · sy / sx", f"{robust.bse[1]:.5f}"):
        assert (figure in said, figure in folded) == (False, True)


def test_a_bend_gets_the_usual_test_too_where_that_would_say_otherwise():
    data = scene_of("engel").data
    usual = oracle(data.x, data.y, degree=2)
    robust = usual.get_robustcov_results("HC3", use_t=True)
    assert usual.pvalues[2] < 1e-4
    said = findings.pattern(data)[-1]
    assert f"(robust t test: p = {robust.pvalues[2]:.3f}). The usual t test gives p < 0.0001" in said
    assert "usual" not in findings.pattern(scene_of("ice-cream").data)[0]


@pytest.mark.parametrize(
    ("source", "steps", "is_said"),
    [
        ("ice-cream", {}, True),
        ("ice-cream", {"uncertainty": 200.0}, False),
        (Recipe(), {}, False),
        ("x,y\n1,2\n2,1\n3,3\n4,1\n", {}, False),
    ],
)
def test_causes_come_up_only_for_a_clear_slope_that_was_observed(source, steps, is_said):
    assert ("cause" in estimates(changed(source, **steps))) == is_said


@pytest.mark.parametrize(
    ("slope", "expected"),
    [
        (2.5, "1 higher, predicted y ($) is 2.50"),
        (3, "is 3 higher"),
        (0.00064, "10,000 higher, predicted y ($) is 6.40"),
    ],
)
def test_money_has_two_decimals_or_none(slope, expected):
    x = np.arange(5) * 50 / slope
    scene = scene_of(table_of(x, 0.344 + slope * x + [1, -2, 2, -2, 1]).replace("x,y", "x,y ($)"))
    assert expected in estimates(scene)
    said = plain_text("".join(prediction.blocks(scene.data, 0, 0.95)))
    assert re.search(r"is 0\.34\. .* −\d\.\d\d to \d\.\d\d .* −\d\.\d\d to \d\.\d\d ", said)


def test_the_reports_points_keep_money_to_the_cent_unless_the_data_is_finer():
    # The line is 2.5 + 1.05x.
    rows = tables.points(scene_of("x,y ($)\n0,2.7\n1,3.15\n2,4.8\n").data)[1]
    assert [row[2:] for row in rows[:2]] == [["2.70", "2.50", "0.20"], ["3.15", "3.55", "−0.40"]]
    assert tables.points(scene_of("x,y ($)\n0,2.709\n1,3.15\n2,4.8\n").data)[1][0][2] == "2.709"


def test_a_random_walk_gets_no_interval_and_no_verdict():
    walk = np.random.default_rng(0).standard_normal(100).cumsum()
    text = estimates(scene_of(table_of(range(100), walk)))
    assert "no interval holds" in text
    assert "no test of whether the slope differs from 0" in text


def test_a_plain_curve_leads_with_its_bend_and_is_not_blamed_on_streaks_or_spread():
    time = np.arange(1, 21) / 10
    scene = scene_of(table_of(time, 4.9 * time**2 + np.random.default_rng(0).normal(0, 0.05, 20)))
    said = " ".join([estimates(scene), *findings.pattern(scene.data)])
    assert "The points bend" in said
    assert "there is evidence that the slope differs from 0" in said
    assert not re.search("streaks|independent|spread", said)
    assert "sees only the bend" in findings.spread(scene.data)


def test_error_bars_do_not_hide_streaks():
    scene = changed("co2", uncertainty=2.8)
    said = estimates(scene)
    # Equal bars weigh nothing, so the interval that holds is the unweighted one.
    assert "Wider 95% interval for the slope: 1.219 to 1.467" in said
    assert "1.343 ± 0.058 ppm per year" in solution.measured(scene.data)
    assert "The points bend" in said
    assert "they assume independent rows" in findings.unreliable_bands(scene.data)


def test_groups_whose_error_bars_are_too_small_are_marked_and_not_compared():
    said = by_group(changed("penguins", uncertainty=50.0))
    assert said.count("χ² is too large") == 4
    assert "the slopes are not compared" in said
    assert "Welch" not in said


def test_a_group_of_two_points_leaves_the_others_to_be_compared():
    rows = [f"{x},{slope * x + x % 2 / 10},{name}" for name, slope in [("a", 3), ("b", -1)] for x in range(5)]
    said = by_group(changed("\n".join(["x,y,g", *rows, "1,1,c", "2,3,c"]), x="x", y="y", group="g"))
    assert "but within b it falls." in said
    assert "there is evidence that the groups’ slopes differ" in said
    assert "That leaves out c" in said


def test_dates_order_the_rows_wherever_they_stand():
    co2 = scene_of("co2").data
    rows = np.random.default_rng(0).permutation(co2.n)
    dates = co2.x_axis.time.to_moments(co2.x[rows]).astype("datetime64[D]")
    assert "worth about 16 independent ones" in estimates(scene_of(table_of(dates, co2.y[rows])))


def test_the_slope_is_tested_against_any_value_on_one_side():
    text = estimates(scene_of("ice-cream"), null_slope=50.0, alternative="greater", confidence=99.0)
    # (64.3767 − 50) / 7.15679, whose upper tail on 8 df is 0.0397.
    assert "1% level there is no clear evidence that the slope is above 50 (t test: t = 2.009 on 8 df" in text
    assert "one-sided p = 0.0397" in text


@pytest.mark.parametrize(
    ("source", "first", "never"),
    [
        ("anscombe-1", "no clear bend", "See "),
        ("anscombe-2", "finds a bend", "spread"),
        ("anscombe-3", "The largest residual (row 3)", "Try a curve"),
        ("engel", "The spread changes with income", "Try a curve"),
        ("co2", "finds a bend", "spread"),
        ("penguins", "Try one line per group", "residual resembles"),
        (examples.PRESETS["A gentle curve"], "finds a bend", "residual resembles"),
    ],
)
def test_the_pattern_leads_with_what_matters_most(source, first, never):
    found = [plain_text(markup.say(finding)) for finding in findings.pattern(scene_of(source).data)]
    assert first in found[0]
    assert never not in " ".join(found)


@pytest.mark.parametrize(
    ("reading", "source", "expected"),
    [
        (findings.normality, Recipe(), "no clear departure"),
        (findings.normality, Recipe(n=500, shape="uniform"), "tails are lighter"),
        (findings.normality, "anscombe-3", "One outlier"),
        (findings.spread, "engel", "usual standard errors mislead"),
        (findings.spread, "life-expectancy", "hardly changes the slope’s interval"),
        (findings.spread, "co2", "says little here"),
        (findings.unreliable_bands, "engel", "they assume one spread"),
        (findings.unreliable_bands, "co2", "they assume independent rows"),
    ],
)
def test_readings(reading, source, expected):
    assert expected in reading(scene_of(source).data)


def test_groups_with_a_paradox_and_one_too_small():
    bills = by_group(scene_of("penguin-bills"))
    assert (
        "paradox: all together, bill depth falls with bill length, but within every group it rises" in bills
    )
    penguins = by_group(scene_of("penguins"))
    assert re.search("Adelie .* 32.83.*Chinstrap .* 34.57.*Gentoo .* 54.62.*All together .* 49.68", penguins)
    assert "Simpson" not in penguins
    small = by_group(changed("x,y,g\n1,1,a\n2,3,a\n3,4,a\n4,4,b\n5,6,\n", group="g"))
    assert "two different x values: b." in small
    assert "1 point with no group" in small


@pytest.mark.parametrize(
    ("sigma", "expected"),
    [
        (1.0, "0.00 ± 0.45 cm/s"),
        (0.5, "χ² = 4 on 2 degrees of freedom (2 for each; χ² test: p = 0.135). The points lie about as far"),
        (0.1, "further from the line than their error bars allow"),
        (9.0, "the bars may be too large"),
    ],
)
def test_error_bars(sigma, expected):
    assert expected in estimates(changed("t (s),d (cm)\n0,0\n1,1\n2,1\n3,0\n", uncertainty=sigma))


def test_no_curve_is_advised_where_curves_would_refuse_the_data():
    assert "curve" in findings.pattern(scene_of("anscombe-2").data)[0].advice
    with_x_bars = changed("anscombe-2", uncertainty=0.1, x_uncertainty=0.1).data
    assert findings.pattern(with_x_bars)[0].advice == ("transform",)


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.10162, 0.00692, "0.1016 ± 0.0069"),
        (-1234.5, 0.0996, "−1,234.50 ± 0.10"),
        (56_789, 1_234, "56,800 ± 1,200"),
        (-0.001, 0.5, "0.00 ± 0.50"),
        (6.6261e-34, 1.2e-36, "(6.626 ± 0.012)×10⁻³⁴"),
    ],
)
def test_a_measurement_is_rounded_to_its_error(value, error, text):
    assert formats.plus_minus(value, error) == text


@pytest.mark.parametrize("x_kind", ["none", "log", "log10", "sqrt"])
@pytest.mark.parametrize("y_kind", ["log", "log10", "square", "sqrt", "reciprocal"])
@pytest.mark.parametrize("notation", ["greek", "mxc"])
def test_the_equation_in_own_terms_gives_the_prediction(x_kind, y_kind, notation):
    x = np.arange(10.0, 20)
    scales = {"x_scale": Scale(x_kind, 100), "y_scale": Scale(y_kind, 0.5)}
    data = changed(table_of(x, 3 * x**0.7), **scales).data
    right = equations.in_own_terms(data, analyses.solution(data).fit.line, NOTATIONS[notation]).removeprefix(
        "predicted y = "
    )
    right = re.sub(
        "×10([⁻⁰¹²³⁴-⁹]+)", lambda m: "e" + m[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")), right
    )
    python = right.replace("log₁₀", "lg").translate(
        str.maketrans({"×": "*", "−": "-", "^": "**", "²": "**2", "√": "root", ",": ""})
    )
    names = {"x": 15, "e": np.e, "ln": np.log, "lg": np.log10, "root": np.sqrt}
    said = plain_text("".join(prediction.blocks(data, float(data.x[5]), 0.95)))
    predicted = float(re.search(r"Where x is 15, predicted y is (\d+\.\d+)", said)[1])
    assert eval(python, names) == approx(predicted, rel=1e-3)
    assert predicted == approx(3 * 15**0.7, rel=0.03)
    assert "is a median" in said


def test_both_logs_word_a_slope_alike():
    for kind in ("log", "log10"):
        scene = changed("engel", x_scale=Scale(kind), y_scale=Scale(kind))
        assert "income is twice as large, predicted food spending is 81% higher" in estimates(scene)


def test_the_housing_pendulum_and_track_exercises(reference):
    def opened(name, **steps):
        return changed((reference / "exercises" / name).read_text(), **steps)

    housing = opened("housing.txt", x="sqft", y="price", x_scale=Scale("log"), y_scale=Scale("log")).data
    assert "× sqft^(0.8898" in equations.in_own_terms(
        housing, analyses.solution(housing).fit.line, NOTATIONS["greek"]
    )
    said = plain_text("".join(prediction.blocks(housing, np.log(3000), 0.95)))
    assert re.search("sqft is 3000, predicted price is 619,263.*248,618 to 1,542,470", said)

    pendulum = opened("pendulum.txt")
    period, length = (column.name for column in pendulum.shown.table.columns)
    pendulum.change(x=length, y=period, x_scale=Scale("none", 0.01, "m"), y_scale=Scale("square"))
    assert re.search(r"Slope β 3\.49\d+ 0\.11[67]", estimates(pendulum))
    origin = solution.through_origin(
        pendulum.data, analyses.through_origin(pendulum.data), pendulum.view, pendulum.notation
    )
    assert "3.980 ± 0.095" in "".join(origin)

    track = estimates(opened("track.csv", x="x (cm)", y="y (cm)", uncertainty="sigma_y (cm)"))
    assert re.search("0.1016 ± 0.0069 cm/cm.*1.02 ± 0.15 cm.*χ² = 3.043 on 4 degrees", track)


@pytest.mark.parametrize("kind", ["log", "log10"])
def test_an_exponential_law_gives_its_half_life_where_the_data_covers_one(kind):
    x, y = np.arange(6.0), np.array([80, 58, 41, 27, 20.5, 14])
    fit = oracle(x, np.log(y))
    life = np.log(2) / -fit.params[1]
    decay = changed(table_of(x, y).replace("x,y", "t (s),y"), y_scale=Scale(kind))
    assert f"It halves with every {life:.3f} ± {life * fit.bse[1] / -fit.params[1]:.3f} s." in estimates(
        decay
    )
    assert "halves" not in estimates(changed(table_of(x, y + 200), y_scale=Scale(kind)))


@pytest.mark.parametrize(
    ("kind", "term", "title"),
    [
        ("none", "GDP per head (k$)", "GDP per head (k$)"),
        ("log", "ln(GDP per head in k$)", "ln(GDP per head in k$)"),
        ("sqrt", "√(GDP per head) (√(k$))", "√(GDP per head) (√(k$))"),
    ],
)
def test_the_equation_and_the_header_name_a_changed_unit(kind, term, title):
    data = changed("life-expectancy", x_scale=Scale(kind, 0.001, "k$")).data
    assert writing.equation(data, analyses.solution(data).fit.line, NOTATIONS["greek"]).endswith(f"× {term}")
    assert [step.text for step in steps.taken(data, data.steps)] == [f"x × 0.001: {title}"]


@pytest.mark.parametrize(("kind", "title"), [("square", "sales² ($²)"), ("reciprocal", "1/sales (1/$)")])
def test_one_word_needs_no_brackets(kind, title):
    assert changed("ice-cream", y_scale=Scale(kind)).data.y_axis.title == title


def test_a_saturating_curve_is_not_blamed_on_its_rows():
    doses = np.repeat([0, 1, 2, 4, 8, 16, 32, 64], 2)
    scene = scene_of(table_of(doses, [0, 1, 10, 12, 19, 21, 32, 35, 49, 52, 65, 68, 79, 81, 88, 90]))
    said = " ".join([estimates(scene), *findings.pattern(scene.data), findings.unreliable_bands(scene.data)])
    assert "The points bend" in said
    assert "independent" not in said + experiments.bootstrap_caution(scene.data)


def test_the_end_of_a_steep_curve_is_no_outlier():
    x = np.arange(19.0)
    assert findings.warning(scene_of(table_of(x, np.exp(x / 2.5))).data).startswith("The points bend")


def test_a_wrong_model_with_error_bars_keeps_its_chi_squared():
    counts = np.round(1000 * np.exp(-np.arange(15) / 4))
    rows = "".join(f"{time},{count},{count**0.5}\n" for time, count in enumerate(counts))
    said = estimates(changed(f"t,n,s\n{rows}", x="t", y="n", uncertainty="s"))
    assert "either a line is the wrong model" in said
    assert "independent" not in said


def test_a_line_within_unequal_error_bars_does_not_bend():
    x = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
    y = [1.969, 3.855, 10.244, 20.23, 39.692, 100.54, 208.213, 403.459, 1005.264, 1963.954]
    rows = "".join(f"{a},{b},{a / 20}\n" for a, b in zip(x, y, strict=True))
    scene = changed(f"x,y,s\n{rows}", x="x", y="y", uncertainty="s")
    assert "See its influence" in estimates(changed(f"x,y,s\n{rows}", x="x", y="y"))
    assert ("See " in estimates(scene), findings.unreliable_bands(scene.data)) == (False, "")


@pytest.mark.parametrize(
    ("groups", "expected", "never"),
    [
        (
            {"a": [1, 2.1, 2.9, 4, 5.1], "b": [-0.6, 0.3, 1.4, 2.3, 3.4]},
            "y has no clear trend with x",
            "Simpson",
        ),
        (
            {"a": [2, 4, 6, 8, 10], "b": [11, 12.1, 12.9, 14, 15], "c": [16, 17, 18.1, 19, 20]},
            "a 0 2",
            "Welch",
        ),
    ],
)
def test_groups_claim_no_more_than_they_show(groups, expected, never):
    points = [(y, name) for name, values in groups.items() for y in values]
    rows = "".join(f"{x},{y},{name}\n" for x, (y, name) in enumerate(points, 1))
    said = by_group(changed(f"x,y,g\n{rows}", x="x", y="y", group="g"))
    assert (expected in said, never in said) == (True, False)


@pytest.mark.parametrize(
    ("kind", "sentences"),
    [
        (verdicts.Pattern, findings.PATTERNS),
        (verdicts.Fault, findings.FAULTS),
        (verdicts.Remedy, findings.REMEDIES),
        (verdicts.Doubt, findings.PREDICTION_DOUBTS),
        (verdicts.Doubt, findings.SAMPLING_DOUBTS),
        (verdicts.Spread, findings.SPREADS),
        (verdicts.Normality, findings.NORMALITIES),
    ],
)
def test_every_verdict_has_its_sentence(kind, sentences):
    assert set(get_args(kind)) == set(sentences)
