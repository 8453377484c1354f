"""Written numbers, and the ranges of the charts."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from regression_core import fit_ols
from regression_core.simulation.generator import Recipe
from regression_ui.base import formats
from regression_ui.base.notation import NOTATIONS
from regression_ui.model.results import fits, geometry, surfaces
from regression_ui.model.results.geometry import width
from regression_ui.text import equations
from tests.samples import scene_of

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


@given(st.integers(0, 1000), st.floats(-3, 3), st.sampled_from([0, 5, 2000]))
def test_neither_the_start_nor_the_sliders_give_the_answer_away(seed, beta, x_min):
    data = scene_of(Recipe(beta=beta, seed=seed, x_min=x_min, x_max=x_min + 10)).data
    best, plane = fits.ols(data).line, surfaces.guessing_plane(data, geometry.frame(data).pivot("auto"))
    assert fits.sums(data).ssr(geometry.start(data)) > 1.5 * fits.ols(data).ssr
    for answer, ends in [(best.at(plane.pivot), plane.levels), (best.beta, plane.slopes)]:
        assert 0.04 < abs(answer - sum(ends) / 2) / width(ends) < 0.5
