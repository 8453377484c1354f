import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

from regression_core import DataError, fit_curve
from regression_core.fitting.curves import fit as fit_module
from regression_core.fitting.curves.finish import CurveError
from regression_core.fitting.curves.models import MODELS
from regression_core.fitting.curves.surface import curve_surface
from regression_core.formulas.derivatives import differentiate
from regression_core.formulas.parsing import parse_curve
from regression_core.formulas.tree import FUNCTIONS, evaluate
from tests.core.curve_shapes import SHAPES, sample

X = np.array([0.0, 1, 2, 3, 4, 6, 8])
Y = np.array([9.8, 6.9, 5.1, 3.3, 2.6, 1.1, 0.7])
SIGMAS = np.array([0.5, 0.4, 0.3, 0.3, 0.2, 0.1, 0.1])


def noisy(y, sd):
    return y + np.random.default_rng(1).normal(0, sd, len(y))


def test_nist_with_no_start_and_from_the_far_one(reference):
    folder = reference / "nist-nonlinear"
    for name, certified in json.loads((folder / "certified.json").read_text()).items():
        table = pd.read_csv(folder / f"{name}.csv")
        # Lanczos1's residuals are of the size of float64's rounding.
        slack = 1e-3 if name == "Lanczos1" else 1e-6
        free = fit_curve(table.x, table.y, certified["formula"])
        assert free.ssr == pytest.approx(certified["ssr"], rel=slack, abs=0), name
        far = fit_curve(table.x, table.y, certified["formula"], certified["starts"][0])
        assert far.parameters == pytest.approx(certified["parameters"], rel=1e-6, abs=0), name
        assert far.standard_errors == pytest.approx(certified["standard_errors"], rel=slack, abs=0), name


@pytest.mark.parametrize("name", SHAPES)
def test_no_start_does_as_well_as_scipy_from_the_truth(name):
    x, y, formula, least = sample(name)
    assert fit_curve(x, y, formula).ssr <= least * (1 + 1e-6)


@pytest.mark.parametrize("sigmas", [None, SIGMAS])
def test_errors_and_intervals_agree_with_scipy(sigmas):
    (a, b), covariance = optimize.curve_fit(
        lambda x, a, b: a * np.exp(b * x),
        X,
        Y,
        [10, -0.3],
        sigmas,
        absolute_sigma=sigmas is not None,
        ftol=1e-14,
    )
    fit = fit_curve(X, Y, "a*exp(b*x)", uncertainties=sigmas)
    errors, t = np.sqrt(np.diag(covariance)), stats.t.ppf(0.95, 5 if sigmas is None else np.inf)
    assert fit.parameters == pytest.approx({"a": a, "b": b})
    assert list(fit.standard_errors.values()) == pytest.approx(errors, rel=1e-5)
    assert fit.intervals(0.9)["b"] == pytest.approx((b - t * errors[1], b + t * errors[1]))
    residuals, gradient = Y - a * np.exp(b * X), np.exp(5 * b) * np.array([1, 5 * a])
    assert fit.chi_squared == (None if sigmas is None else pytest.approx(np.sum((residuals / sigmas) ** 2)))
    noise = residuals @ residuals / 5 if sigmas is None else 1 / np.mean(sigmas**-2)
    for of_mean, extra in ((True, 0), (False, noise)):
        reach = t * math.sqrt(gradient @ covariance @ gradient + extra)
        ends = np.ravel(fit.prediction_interval([5], 0.9, of_mean=of_mean))
        assert ends == pytest.approx(a * np.exp(5 * b) + np.array([-reach, reach]), rel=1e-5)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_derivatives_agree_with_differences(function):
    tree = parse_curve(f"-{function}(a*x)^a/(a + x) - a")
    above, below = (
        evaluate(tree, {"a": 2 + step, "x": 0.7 if "l" in function else 0.3}) for step in (1e-6, -1e-6)
    )
    slopes = differentiate(tree, {"a": 2.0, "x": 0.7 if "l" in function else 0.3}, ["a"])[1]
    assert slopes["a"] == pytest.approx((above - below) / 2e-6)


@pytest.mark.parametrize(
    ("formula", "y", "failure", "names"),
    [
        ("a*b*x + c", Y, "indistinct", ("a", "b")),
        ("a*exp(b*x + c)", Y, "indistinct", ("a", "c")),
        ("a + b + x", Y, "indistinct", ("a", "b")),
        ("V*x/(K + x)", 2 * X, "indistinct", ("V", "K")),
        ("V*x/(K + x)", noisy(2 * X, 0.2), "indistinct", ("V", "K")),
        ("a*exp(b*x)", 0 * X, "indistinct", ("b",)),
        ("a + b*ln(x)", Y, "undefined", ()),
        ("a/x + b", Y, "undefined", ()),
    ],
)
def test_a_result_that_is_no_answer_is_refused(formula, y, failure, names):
    with pytest.raises(CurveError) as caught:
        fit_curve(X, y, formula)
    assert (caught.value.failure, caught.value.parameters) == (failure, names)


@pytest.mark.parametrize(
    ("formula", "y"), [("L/(1 + exp(-k*(x - m)))", 1.0 * (X > 2)), ("a*exp(b*x)", 1.0 * (X == 0))]
)
def test_a_minimum_at_infinity_is_refused(formula, y):
    with pytest.raises(CurveError):
        fit_curve(X, y, formula)


@pytest.mark.parametrize(("power", "size"), [(160, "small"), (300, "small"), (-200, "large")])
def test_a_steep_power_of_years_names_the_cause_and_a_formula_that_fits(power, size):
    years = np.arange(1990.0, 2021)
    y = 300 * (years / 2005) ** power * (1 + 0.001 * np.cos(years))
    with pytest.raises(CurveError, match=rf"best A is too {size}.* A\*\(x/2005\)\^b"):
        fit_curve(years, y, "A*x^b")
    assert fit_curve(years, y, "A*(x/2005)^b").parameters == pytest.approx({"A": 300, "b": power}, rel=0.01)


def test_the_minimum_of_a_subset_is_not_passed_off_as_the_answer(monkeypatch):
    monkeypatch.setattr("regression_core.fitting.curves.finish._MOST_PASSES", 0)
    x = np.linspace(0, 5, 20_000)
    with pytest.raises(CurveError, match="has not converged"):
        fit_curve(x, noisy(4 * np.exp(-x), 0.5), "a*exp(b*x)")


def test_the_time_is_bounded(monkeypatch):
    monkeypatch.setattr(fit_module, "MOST_SECONDS", -1)
    with pytest.raises(CurveError, match="not converged in"):
        fit_curve(X, Y, "a*exp(b*x)")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((X, Y, "2*x"), "no parameter"),
        (([1, 1, 2], [1, 2, 3], "a*x^b + c"), "3 different x"),
        ((X, Y, "a*x", {"b": 1}), "parameters are a"),
        ((X, Y, "a*x", {"a": math.nan}), "finite"),
        ((X, Y, "a*x", [1]), "by name"),
        ((X, Y, len), "must be text"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(DataError, match=words):
        fit_curve(*arguments)


def test_exact_data_and_no_spare_rows():
    assert fit_curve(X, 3 * X**1.5, "a*x^b").parameters == pytest.approx({"a": 3, "b": 1.5}, rel=1e-12)
    fit = fit_curve([0, 1], [2, 6], "a*b^x")
    assert (fit.parameters, fit.standard_errors) == (pytest.approx({"a": 2, "b": 3}), None)


def test_many_rows_are_all_used_and_progress_is_told():
    x, shares = np.linspace(0, 5, 50_000), []
    y = noisy(4 * np.exp(-x), 0.5)
    fit = fit_curve(x, y, "a*exp(b*x)", progress=shares.append)
    expected = optimize.curve_fit(lambda x, a, b: a * np.exp(b * x), x, y, [4, -1], ftol=1e-14)[0]
    assert list(fit.parameters.values()) == pytest.approx(expected)
    assert len(shares) > 2 and shares == sorted(shares)


@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (0, 1e-9), (1990, 1), (1.7e9, 60)])
@pytest.mark.parametrize(
    ("model", "shape", "meaning", "length"),
    [
        ("exponential", lambda t: 8 * 0.5 ** (t / 2), "half-life", 2),
        ("exponential", lambda t: 2 ** (t / 7), "doubling time", 7),
        ("exponential with offset", lambda t: 5 - 4 * 0.5 ** (t / 3), "half-life", 3),
        ("logistic", lambda t: 6 / (1 + 81 ** ((9 - t) / 5)), "width from 10% to 90%", 5),
        ("sine", lambda t: 1 - 2 * np.sin(math.tau * t / 0.9), "period", 0.9),
        ("peak", lambda t: 1 - 3 * 0.5 ** ((t - 13) ** 2), "width at half height", 2),
    ],
)
def test_named_models_at_any_origin_and_unit(model, shape, meaning, length, origin, unit):
    t = np.linspace(0, 20, 100)
    x = origin + unit * t
    fit = fit_curve(x, noisy(shape(t), 0.02), MODELS[model].formula(x))
    quantity = next(each for each in MODELS[model].quantities(fit) if each.meaning.name == meaning)
    assert abs(quantity.value - length * unit) < 4 * quantity.standard_error < 0.1 * length * unit
    if model == "sine":
        assert fit.parameters["A"] > 0 and fit.parameters["T"] > 0 and abs(fit.parameters["φ"]) <= math.pi


@pytest.mark.parametrize(
    ("model", "truth"),
    [("exponential", [3, 0.1]), ("power", [3, 2.5]), ("logarithm", [3, 2]), ("saturation", [3, 900])],
)
def test_exact_years_give_one_curve_directly_and_straightened(model, truth):
    x = np.arange(1990.0, 2020)
    a, b = truth
    curves = {"power": a * x**2.5, "logarithm": a + b * np.log(x), "saturation": a * x / (b + x)}
    y = curves.get(model, a * np.exp(0.1 * (x - 1990)))
    for fit in (fit_curve(x, y, MODELS[model].formula(x)), MODELS[model].straightened(x, y)):
        assert list(fit.parameters.values()) == pytest.approx(truth)
    assert MODELS["power"].straightened(X, Y) is None


def test_the_enzyme_and_the_decay(reference):
    x, y = pd.read_csv(reference / "exercises/puromycin.csv").to_numpy(float).T
    fit = fit_curve(x, y, "V*x/(K + x)")
    assert fit.parameters == pytest.approx({"V": 212.68, "K": 0.06412}, rel=1e-4)
    assert fit.standard_errors == pytest.approx({"V": 6.95, "K": 0.00828}, rel=1e-3)
    assert MODELS["saturation"].straightened(x, y).parameters == pytest.approx(
        {"V": 195.8, "K": 0.04841}, rel=1e-4
    )
    x, y = pd.read_csv(reference / "exercises/decay.csv").to_numpy(float).T
    assert fit_curve(x, y, MODELS["exponential"].formula(x)).parameters["b"] == pytest.approx(
        -0.53308, abs=1e-5
    )
    assert MODELS["exponential"].straightened(x, y).parameters["b"] == pytest.approx(-0.74443, abs=1e-5)


def test_the_error_over_two_parameters():
    across, up = np.array([8.0, 9, 10]), np.array([-0.5, -0.3])
    surface = curve_surface(X, Y, parse_curve("a*exp(b*x) + c"), {"c": 0.2}, ("a", across), ("b", up), SIGMAS)
    chi_squared = [[np.sum(((Y - a * np.exp(b * X) - 0.2) / SIGMAS) ** 2) for a in across] for b in up]
    np.testing.assert_allclose(surface * np.mean(SIGMAS**-2), chi_squared)
