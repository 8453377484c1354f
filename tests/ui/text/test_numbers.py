"""Written numbers, and the ranges of the charts."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from regression_core import fit_curve, fit_ols
from regression_core.simulation.generator import Recipe
from regression_ui.base import formats
from regression_ui.base.notation import NOTATIONS
from regression_ui.model.results import fits, geometry, surfaces
from regression_ui.model.results.geometry import width
from regression_ui.text import curves, equations, solution, writing
from tests.samples import plain_text, scene_of

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (15_163_250.0, "15,163,250"),
        (-2.53270, "−2.533"),
        (0.00044367, "0.0004437"),
        (1.5e-9, "1.5×10⁻⁹"),
        (2e12, "2×10¹²"),
        (100, "100"),
        (None, "undefined"),
    ],
)
def test_number(value, text):
    assert formats.number(value) == text


def test_a_nearly_perfect_fit_is_not_written_as_perfect():
    assert formats.r_squared(0.9999937) == "0.9999937"


def evaluate(equation, x):
    """Computes a written equation, as a reader would."""
    right, _, definition = equation.partition(" = ")[2].partition(", where u = ")

    def python(text):
        text = re.sub("(?<=[xu])([²³⁴-⁹¹⁰]+)", r"**\1", text.replace("×10", "e")).translate(RAISED)
        return re.sub(r"(?<=\d) (?=[xu])", "*", text).replace("×", "*")

    return eval(python(right), {"x": x, "u": eval(python(definition), {"x": x}) if definition else None})


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3, 10])
@pytest.mark.parametrize(("low", "high"), [(-5, 5), (1960, 2020), (1.7e9, 1.7e9 + 1e5), (0, 1e-9)])
def test_a_printed_equation_reproduces_the_curve(low, high, degree, intercept):
    data = scene_of(Recipe(beta=10 / (high - low), x_min=low, x_max=high)).data
    written = evaluate(equations.curve(data, degree, intercept, NOTATIONS["greek"]), data.x)
    assert written == approx(
        fit_ols(data.x, data.y, degree, intercept).predict(data.x), abs=np.ptp(data.y) / 1000
    )


def digits_in(written):
    return len(re.sub(r"\D", "", written.partition("×")[0]).lstrip("0"))


@given(
    st.integers(0, 1000),
    st.sampled_from([(0, 10), (1960, 2020), (98_000, 103_000), (-1e-7, 1e-6), (1.7e9, 1.7e9 + 1e5)]),
    st.sampled_from([1e-6, 0.02, 1, 3e5]),
    st.floats(-500, 500),
)
def test_a_line_has_the_same_digits_throughout_and_reproduces_its_predictions(seed, ends, size, level):
    slope = size / (ends[1] - ends[0])
    recipe = Recipe(alpha=level * size, beta=slope, x_min=ends[0], x_max=ends[1], noise=size / 10, seed=seed)
    scene = scene_of(recipe)
    data, line = scene.data, fits.ols(scene.data).line
    equation = writing.equation(data, line, scene.notation)
    expected = np.polynomial.Polynomial.fit(data.x, data.y, 1)(data.x)
    assert evaluate(equation, data.x) == approx(expected, abs=np.ptp(data.y) / 1000)
    alpha, beta = re.fullmatch(r"predicted y = (\S+) \+ (\S+) × x", equation).groups()
    assert digits_in(alpha) == digits_in(beta)
    table = plain_text("".join(solution.estimates(data, scene.view, scene.notation)))
    assert f"Intercept α {alpha} " in table
    error = re.search(rf"Slope β {re.escape(beta)} (\S+)", table)[1]
    assert ("×" in error) == ("×" in beta)


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ((0.344004, 0.6850153), ["0.3440", "0.6850"]),
        ((5, 10.25), ["5", "10.25"]),
        ((2.5, 5 / 7), ["2.500", "0.7143"]),
        ((123_456.7, 49.68557), ["123,457", "49.6856"]),
        ((1e-17, 2.9999999999999996), ["0", "3"]),
    ],
)
def test_zeros_are_kept_where_a_number_was_rounded(values, written):
    assert formats.alike(values, (1, 1)) == written


def test_a_curves_printed_parameters_reproduce_it_where_x_is_a_year():
    years = np.arange(1990.0, 2021, 3)
    sizes = 40 * np.exp(0.0712345 * (years - 1990)) + np.sin(years)
    scene = scene_of("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(years, sizes, strict=True)))
    fit = fit_curve(years, sizes, "A*exp(b*x)")
    table = plain_text(curves.estimates(scene.data, scene.view, fit)[0])
    factor, rate = (re.search(rf" {name} (\S+)", table)[1] for name in "Ab")
    assert digits_in(factor) == digits_in(rate)
    written = evaluate(f"y = {factor}", 0) * np.exp(float(rate) * years)
    assert written == approx(fit.predict(years), abs=np.ptp(sizes) / 1000)


@given(st.integers(0, 1000), st.floats(-3, 3), st.sampled_from([0, 5, 2000]))
def test_neither_the_start_nor_the_sliders_give_the_answer_away(seed, beta, x_min):
    data = scene_of(Recipe(beta=beta, seed=seed, x_min=x_min, x_max=x_min + 10)).data
    best, plane = fits.ols(data).line, surfaces.guessing_plane(data, geometry.frame(data).pivot("auto"))
    assert fits.sums(data).ssr(geometry.start(data)) > 1.5 * fits.ols(data).ssr
    for answer, ends in [(best.at(plane.pivot), plane.levels), (best.beta, plane.slopes)]:
        assert 0.04 < abs(answer - sum(ends) / 2) / width(ends) < 0.5
