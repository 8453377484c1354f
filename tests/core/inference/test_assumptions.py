import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

from regression_core import DataError, check_residuals, fit_ols, slope_interval
from regression_core.inference.assumptions import Assumptions, ResidualChecks
from regression_core.inference.solution import Solution
from tests.core.rates import ROWS, following
from tests.samples import ANSCOMBE_4, SALES, TEMPERATURE, engel, noisy_line, oracle


def assumptions(x, y):
    return Assumptions(x, y, fit_ols(x, y))


def series(n=80, correlation=0.6):
    x = np.arange(float(n))
    return x, 0.1 * x + following(correlation)(np.random.default_rng(0), x)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.reading}: {row.data}")
def test_false_alarms_and_power(row):
    assert row.least <= row.rate(n=100, samples=300) <= row.most


def test_intervals_agree_with_statsmodels():
    x, y = engel()
    robust = oracle(x, y).get_robustcov_results("HC3", use_t=True)
    assert slope_interval(x, y, 0.9) == approx(tuple(oracle(x, y).conf_int(0.1)[1]))
    assert slope_interval(x, y, 0.9, "hc3") == approx(tuple(robust.conf_int(0.1)[1]))
    assert slope_interval(*ANSCOMBE_4, errors="hc3") is None
    assert slope_interval([1, 2], [1, 3]) is None


def test_the_serial_interval_uses_the_effective_sample_size_in_any_order_of_rows():
    x, y = series()
    fit = oracle(x, y)
    r = sm.tsa.acf(fit.resid, nlags=1)[1]
    r += (2 + 5 * r) / 80
    df = 80 * (1 - r) / (1 + r) - 2
    expected = stats.t.interval(0.95, df, fit.params[1], fit.bse[1] * np.sqrt(78 / df))
    for rows in (slice(None), slice(None, None, -1), np.random.default_rng(0).permutation(80)):
        assert slope_interval(x[rows], y[rows], errors="serial") == approx(expected)
    assert slope_interval(x, np.sin(x / 10), errors="serial") is None


def test_durbin_watson_agrees_with_its_simulated_distribution():
    x, y = series(15, 0.5)
    found = assumptions(x, y).serial
    assert found.durbin_watson == approx(durbin_watson(oracle(x, y).resid))
    design, noise = sm.add_constant(x), np.random.default_rng(1).standard_normal((15, 100_000))
    under_null = durbin_watson(noise - design @ np.linalg.lstsq(design, noise)[0])
    assert found.p == approx(np.mean(under_null <= found.durbin_watson), abs=0.005)


def test_serial_correlation_is_checked_only_where_x_orders_the_rows():
    x, y = series()
    assert check_residuals(x[::-1], y[::-1]).serial == approx(check_residuals(x, y).serial)
    assert check_residuals(TEMPERATURE, SALES).serial is None
    doses, sorted_within = np.repeat(np.arange(4.0), 10), np.tile(np.arange(10.0), 4)
    assert check_residuals(doses, sorted_within).serial is None


@pytest.mark.parametrize("is_weighted", [False, True])
def test_rows_that_share_an_x_are_one_step_of_the_series(is_weighted):
    random = np.random.default_rng(2)
    years, level = series()
    x = np.repeat(years, random.integers(1, 5, 80))
    sigma = random.uniform(0.1, 0.3, len(x)) if is_weighted else np.ones(len(x))
    y, weights = level[x.astype(int)] + random.normal(0, 0.2, len(x)), sigma**-2
    totals = np.bincount(x.astype(int), weights)
    means = sm.WLS(np.bincount(x.astype(int), weights * y) / totals, sm.add_constant(years), totals).fit()
    r = sm.tsa.acovf(means.wresid, demean=False, nlag=1)
    r = r[1] / r[0] + (2 + 5 * r[1] / r[0]) / 80
    df = 80 * (1 - r) / (1 + r) - 2
    found = Solution.about(x, y, fit_ols(x, y, uncertainties=sigma if is_weighted else None), is_series=False)
    assert (found.errors, found.assumptions.serial.durbin_watson) == (
        "serial",
        approx(durbin_watson(means.wresid)),
    )
    expected = stats.t.interval(0.95, df, means.params[1], means.bse[1] * np.sqrt(78 / df))
    assert found.estimates(0.95)[1].interval == approx(expected)


def test_small_streaks_within_large_error_bars_leave_the_interval():
    x = np.arange(40.0)
    y = x + np.sin(x / 4) / 100
    fits = [fit_ols(x, y, uncertainties=bar) for bar in (1, 0.007)]
    assert [Solution.about(x, y, fit, is_series=False).errors for fit in fits] == ["known", "serial"]


def test_co2_is_serial_and_engel_is_a_fan_without_a_bend():
    weekly = sm.datasets.co2.load_pandas().data.dropna()
    co2 = assumptions(weekly.index.to_julian_date().to_numpy(), weekly["co2"].to_numpy())
    assert (co2.errors, co2.bend_explains_serial, co2.width_ratio("serial") > 5) == ("serial", False, True)
    households = assumptions(*engel())
    assert (households.errors, households.has_bend, households.bands_hold) == ("hc3", False, False)


def test_a_fan_that_leaves_the_interval_alone_still_spoils_predictions():
    x = np.linspace(0, 1, 2_000)
    found = assumptions(x, (1 + 2 * x) * np.random.default_rng(0).standard_normal(2_000))
    assert (found.spread_changes, found.errors, found.bands_hold) == (True, "classical", False)


def test_a_bend_can_explain_serial_correlation():
    x, noise = series(40, 0)
    assert assumptions(x, noise + 0.05 * x**2).bend_explains_serial


@pytest.mark.parametrize(("n", "test"), [(50, stats.shapiro), (6_000, stats.normaltest)])
def test_normality_is_scipys_test_of_the_standardised_residuals(n, test):
    x, y = noisy_line(n)
    standardised = oracle(x, y).get_influence().resid_studentized_internal
    assert check_residuals(x, y).normality == approx(test(standardised).pvalue, rel=1e-5, abs=0)


def test_mild_skew_is_found_in_a_large_sample_with_its_direction():
    x, noise = np.arange(2_000.0), np.random.default_rng(0).gamma(16, size=2_000)
    found = [assumptions(x, sign * noise).normality for sign in (1, -1)]
    assert [(test.p < 0.001, test.departure) for test in found] == [(True, "right skew"), (True, "left skew")]


@pytest.mark.parametrize(("x", "y"), [([1, 2], [1, 3]), ([1, 2, 3], [1, 3, 2]), (range(9), range(9))])
def test_what_cannot_be_tested_is_none(x, y):
    assert check_residuals(x, y) == ResidualChecks(None, None, None, None, None)


@pytest.mark.parametrize("options", [{"level": 95}, {"level": "high"}, {"level": np.nan}, {"errors": "hc9"}])
def test_bad_settings(options):
    with pytest.raises(DataError, match=next(iter(options))):
        slope_interval(TEMPERATURE, SALES, **options)
