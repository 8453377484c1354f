"""Turns the known uncertainties of y into the weights of a fit."""

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import SMALLEST, Floats, as_per_row
from regression_core.errors import DataError

# Row weights, scaled to a mean of 1. None stands for unit weights, and saves a pass over the data.
Weights = Floats | None


def as_sigmas(uncertainties: ArrayLike, n: int) -> Floats:
    """One standard deviation above 0 for each of n rows, from one number or one per row."""
    sigmas = as_per_row(uncertainties, "uncertainties", n)
    if sigmas.min() < SMALLEST:
        first = int(np.argmax(sigmas < SMALLEST))
        least = "above 0" if sigmas[first] <= 0 else f"at least {SMALLEST:g}"
        raise DataError(f"Value {first + 1} of uncertainties is {sigmas[first]:g}. Each must be {least}.")
    return sigmas


def weigh(uncertainties: ArrayLike | None, n: int) -> tuple[Weights, float | None]:
    """1/σ² scaled to a mean of 1, and the σ of a row whose weight is 1. Without uncertainties, neither."""
    if uncertainties is None:
        return None, None
    precisions = as_sigmas(uncertainties, n) ** -2.0
    mean = float(precisions.mean())
    return precisions / mean, mean**-0.5


def weighted(values: Floats, weights: Weights) -> Floats:
    return values if weights is None else values * weights


def standardised(residuals: Floats, weights: Weights) -> Floats:
    """Each as large as it would be in a row whose weight is 1, so that they can be compared."""
    return residuals if weights is None else residuals * np.sqrt(weights)


def of_rows(weights: Weights, rows: slice) -> Weights:
    return None if weights is None else weights[rows]
