import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan

from regression_core import diagnostics, fit_ols, inference
from regression_core.validation import errors_by_degree
from tests.samples import ANSCOMBE_4, SALES, TEMPERATURE, engel, noisy_line, oracle

each_data_set = pytest.mark.parametrize(("x", "y"), [(TEMPERATURE, SALES), engel(), noisy_line(50)])


@each_data_set
@pytest.mark.parametrize("robust", [False, True])
def test_coefficient_table(x, y, robust):
    fit, expected = fit_ols(x, y), oracle(x, y)
    if robust:
        expected = expected.get_robustcov_results("HC3", use_t=True)
    rows = inference.estimates(fit, inference.hc3_errors(fit, x) if robust else fit.standard_errors, 0.9)
    assert [row.standard_error for row in rows] == approx(expected.bse)
    assert [row.t for row in rows] == approx(expected.tvalues)
    assert [row.p for row in rows] == approx(expected.pvalues, rel=1e-6, abs=0)
    assert np.array([row.interval for row in rows]) == approx(expected.conf_int(0.1))


@each_data_set
def test_bands(x, y):
    fit, new_x = fit_ols(x, y), np.array([-10.0, 30, 5000])
    expected = oracle(x, y).get_prediction(np.column_stack([np.ones(3), new_x])).summary_frame(0.01)
    bands = inference.bands(fit, new_x, 0.99)
    assert fit.predict(new_x) + bands.mean == approx(expected["mean_ci_upper"].to_numpy())
    assert fit.predict(new_x) - bands.observation == approx(expected["obs_ci_lower"].to_numpy())


@each_data_set
def test_influence_and_quantiles(x, y):
    found, expected = diagnostics.influence(fit_ols(x, y), x), oracle(x, y).get_influence()
    assert found.leverage == approx(expected.hat_matrix_diag)
    assert found.standardised == approx(expected.resid_studentized_internal)
    assert found.cooks_distance == approx(expected.cooks_distance[0])
    plot = sm.ProbPlot(expected.resid_studentized_internal, stats.norm, a=3 / 8 if len(x) <= 10 else 0.5)
    theory, observed = diagnostics.normal_quantiles(found.standardised)
    assert theory == approx(plot.theoretical_quantiles)
    assert observed == approx(plot.sample_quantiles)
    least_p = oracle(x, y).outlier_test()[:, 2].min()
    assert diagnostics.outlier_p(found.standardised) == approx(least_p, rel=1e-6, abs=0)


@each_data_set
def test_tests_of_spread_and_bend(x, y):
    fit, expected = fit_ols(x, y), oracle(x, y)
    test = diagnostics.breusch_pagan(fit, x)
    koenker = het_breuschpagan(expected.resid, expected.model.exog, robust=True)
    assert (test.statistic, test.p) == approx(tuple(koenker)[:2], rel=1e-6, abs=0)
    assert diagnostics.bend(fit, x, y) == approx(oracle(x, y, degree=2).pvalues[2], rel=1e-6, abs=0)


@each_data_set
def test_weighted_least_squares(x, y):
    sizes = np.abs(oracle(x, y).resid)
    weights = 1 / np.maximum(oracle(x, sizes).fittedvalues, 0.1 * sizes.mean()) ** 2
    expected = sm.WLS(y, sm.add_constant(x), weights).fit()
    found = diagnostics.fit_weighted(x, y, diagnostics.spread_weights(fit_ols(x, y), x))
    assert (found.line.alpha, found.line.beta) == approx(tuple(expected.params))
    assert found.slope.interval == approx(tuple(expected.conf_int()[1]))


def test_anscombe_4_has_a_leverage_of_exactly_1():
    x, y = ANSCOMBE_4
    fit = fit_ols(x, y)
    found = diagnostics.influence(fit, x)
    assert found.leverage[7] == 1
    assert np.isnan(found.cooks_distance).nonzero()[0].tolist() == [7]
    assert inference.hc3_errors(fit, x) is None
    assert errors_by_degree(x, y)[0].held_out is None


def test_a_perfect_fit_has_nothing_to_test():
    x = np.arange(5.0)
    fit = fit_ols(x, 2 * x)
    assert inference.estimates(fit, fit.standard_errors)[1].t is None
    assert diagnostics.influence(fit, x) is None
    assert diagnostics.breusch_pagan(fit, x) is None


@pytest.mark.parametrize("intercept", [True, False])
def test_cross_validation_matches_refitting_without_each_point(intercept):
    x, y = noisy_line(25)
    for found in errors_by_degree(x, y, intercept)[:5]:
        row = np.vander(x, found.degree + 1, increasing=True)[:, (not intercept) :]
        misses = [
            y[i] - row[i] @ oracle(np.delete(x, i), np.delete(y, i), found.degree, intercept).params
            for i in range(25)
        ]
        assert found.held_out == approx(np.sqrt(np.mean(np.square(misses))))
        assert found.training == approx(np.sqrt(oracle(x, y, found.degree, intercept).ssr / 25))


def test_degrees_stop_at_the_number_of_distinct_x():
    assert [found.degree for found in errors_by_degree(TEMPERATURE, SALES)] == list(range(1, 9))
