import numpy as np
import pytest
from pytest import approx

from regression_core import DataError, gradient_descent
from regression_core.descent import largest_stable_rate, steps_to_settle
from regression_core.lines import centred_sums
from tests.samples import SALES, TEMPERATURE

STANDARDISED = (TEMPERATURE - TEMPERATURE.mean()) / TEMPERATURE.std()


def test_matches_a_loop_over_the_data():
    expected = [np.array([5.0, 10.0])]
    for _ in range(200):
        residuals = SALES - expected[-1][0] - expected[-1][1] * TEMPERATURE
        expected.append(expected[-1] + 0.0015 * 2 * np.array([residuals, residuals * TEMPERATURE]).mean(1))
    np.testing.assert_allclose(gradient_descent(TEMPERATURE, SALES, (5, 10), 0.0015, 200), expected)


def test_the_largest_stable_rate_divides_settling_from_diverging():
    limit = largest_stable_rate(centred_sums(TEMPERATURE, SALES))
    assert limit == approx(0.00194, abs=5e-6)
    assert gradient_descent(TEMPERATURE, SALES, rate=0.99 * limit, steps=2000)[-1, 1] == approx(64, abs=1)
    assert abs(gradient_descent(TEMPERATURE, SALES, rate=1.01 * limit, steps=2000)[-1, 1]) > 1e9


@pytest.mark.parametrize(
    ("x", "rate", "steps"), [(TEMPERATURE, 0.001, approx(13_000, rel=0.01)), (STANDARDISED, 0.1, 21)]
)
def test_standardising_shortens_the_way(x, rate, steps):
    path = gradient_descent(x, SALES, rate=rate, steps=20_000)
    assert steps_to_settle(path, centred_sums(x, SALES)) == steps


def test_overflow_is_infinite_and_never_nan():
    path = gradient_descent(TEMPERATURE, SALES, rate=1, steps=500)
    assert path.shape == (501, 2)
    assert np.isinf(path[-1]).all()
    assert not np.isnan(path).any()


@pytest.mark.parametrize("options", [{"rate": 0}, {"rate": "fast"}, {"steps": -1}, {"start": (1,)}])
def test_bad_settings(options):
    with pytest.raises(DataError):
        gradient_descent([1, 2], [1, 2], **options)
