import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from regression_core import DataError, fit_ols
from regression_core.lines import Line, centred_sums
from tests.samples import SALES, TEMPERATURE, noisy_line, oracle

points = st.lists(st.tuples(st.integers(-50, 50), st.integers(-50, 50)), min_size=3, max_size=30)


def test_ice_cream():
    fit = fit_ols(TEMPERATURE, SALES)
    assert fit.coefficients == approx([-14.72148541114, 64.37665782493])
    assert fit.standard_errors == approx([162.334588, 7.156792])
    assert (fit.ssr, fit.tss, fit.r_squared) == approx((386_196.286472, 4_292_250, 0.9100247454))
    assert fit.predict(30) == approx(1916.578)


@pytest.mark.parametrize(
    ("beta", "ssr", "sae", "r_squared"),
    [(10, 15_163_250, 10_950, -2.5327), (100, 7_207_250, 7_590, -0.6791), (65, 397_125, 1_695, 0.9075)],
)
def test_guesses_are_scored(beta, ssr, sae, r_squared):
    sums, line = centred_sums(TEMPERATURE, SALES), Line(5, beta)
    assert sums.ssr(line) == approx(ssr)
    assert line.absolute_error(TEMPERATURE, SALES) == sae
    assert sums.r_squared(line) == approx(r_squared, abs=5e-5)
    residuals = SALES - 5 - beta * TEMPERATURE
    assert sums.balance(line) == approx((residuals.sum(), residuals @ (TEMPERATURE - 20.5)))


@pytest.mark.parametrize("n", [40, 20_000])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 5])
def test_agrees_with_statsmodels(degree, intercept, n):
    x, y = noisy_line(n)
    fit, expected = fit_ols(x, y, degree, intercept), oracle(x, y, degree, intercept)
    assert fit.coefficients == approx(expected.params)
    assert fit.standard_errors == approx(expected.bse)
    assert (fit.r_squared, fit.adjusted_r_squared) == approx((expected.rsquared, expected.rsquared_adj))
    assert fit.residual_sd == approx(expected.scale**0.5)
    np.testing.assert_allclose(fit.residuals, expected.resid, atol=1e-9)
    np.testing.assert_allclose(fit.predict(x), expected.fittedvalues, atol=1e-9)


def test_correlation_keeps_its_sign():
    x, y = noisy_line(30)
    assert fit_ols(x, y).correlation == approx(np.corrcoef(x, y)[0, 1])


@given(points, st.sampled_from([0, 2000, 1.7e9, 1e12]), st.sampled_from([2.0**-30, 1, 2.0**40]))
def test_slope_matches_exact_fractions_at_any_offset_and_scale(pairs, offset, scale):
    x, y = zip(*pairs, strict=True)
    assume(len(set(x)) > 1)
    x_mean = Fraction(sum(x), len(x))
    slope = sum((a - x_mean) * b for a, b in pairs) / sum((a - x_mean) ** 2 for a in x)
    fit = fit_ols((np.array(x) + offset) * scale, y)
    assert fit.line.beta * scale == approx(float(slope), abs=1e-12)
    assert fit.residuals.sum() == approx(0, abs=1e-9)


def test_high_degree_on_years_recovers_an_exact_polynomial():
    years = np.arange(1990.0, 2021)
    y = (years - 2000) ** 6
    fit = fit_ols(years, y, degree=6)
    assert fit.coefficients == approx(np.poly([2000.0] * 6)[::-1], rel=1e-13)
    assert fit.predict([2002.5]) == approx([2.5**6], rel=1e-8)


@pytest.mark.parametrize(
    "name", ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", *(f"Wampler{k}" for k in range(1, 6))]
)
def test_twelve_digits_on_nist(reference, name):
    certified = json.loads((reference / "nist" / "certified.json").read_text())[name]
    data = pd.read_csv(reference / "nist" / f"{name}.csv")
    fit = fit_ols(data.x, data.y, certified["degree"], certified["intercept"])
    for key in ("coefficients", "standard_errors"):
        for value, text in zip(getattr(fit, key), certified[key], strict=True):
            assert abs(value - float(text)) <= 1e-12 * (abs(float(text)) or 1)
    assert fit.r_squared == approx(float(certified["r_squared"]), rel=1e-12)


def test_undefined_statistics_are_none():
    two = fit_ols([1, 2], [0.1, 0.7])
    assert (two.standard_errors, two.residual_sd, two.adjusted_r_squared, two.ssr) == (None, None, None, 0)
    flat = fit_ols([1, 2, 3], [0.1, 0.1, 0.1])
    assert (flat.r_squared, flat.correlation, flat.line) == (None, None, Line(0.1, 0))


def test_a_perfect_fit_typed_in_decimals_has_no_residuals():
    fit = fit_ols([2000.1, 2000.2, 2000.3, 2000.7], [0.3, 0.6, 0.9, 2.1])
    assert (fit.ssr, fit.r_squared) == (0, 1)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([], [], {}, "no rows"),
        ([1], [2], {}, "at least two points"),
        ([0.1, 0.1, 0.1], [1, 2, 3], {}, "same x"),
        ([1, 2], [1, 2, 3], {}, "pairs"),
        ([1, np.inf], [1, 2], {}, "Value 2 of x is infinite"),
        ([1, 2], [None, 2], {}, "Value 1 of y is missing"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3], {}, "masked"),
        (["a", "b"], [1, 2], {}, "real numbers"),
        ([[1, 2]], [[1, 2]], {}, "one column"),
        ([1e200, 2e200], [1, 2], {}, "Change its unit"),
        ([1, 1, 2], [1, 2, 3], {"degree": 2}, "needs 3 different x values"),
        ([0, 0], [1, 2], {"intercept": False}, "other than 0"),
        ([1, 2, 3], [1, 2, 3], {"degree": 1.5}, "whole number"),
    ],
)
def test_unusable_input_is_named(x, y, options, message):
    with pytest.raises(DataError, match=message):
        fit_ols(x, y, **options)
