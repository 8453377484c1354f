"""Training error against cross-validated error, degree by degree."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.errors import DataError
from regression_core.inference import leverage
from regression_core.ols import fit_ols, highest_degree
from regression_core.subsets import random_rows

MOST_ROWS = 20_000


@dataclass(frozen=True)
class DegreeErrors:
    """Root mean squared errors. `held_out` is None where the curve needs every point."""

    degree: int
    training: float
    held_out: float | None


def errors_by_degree(x: Floats, y: Floats, intercept: bool = True) -> list[DegreeErrors]:
    """Leave-one-out cross-validation, on a seeded subset above `MOST_ROWS` rows."""
    rows = random_rows(len(x), MOST_ROWS)
    x, y = x[rows], y[rows]
    errors = []
    for degree in range(1, highest_degree(x, intercept) + 1):
        try:
            fit = fit_ols(x, y, degree, intercept)
        except DataError:
            break
        # A fit without point i misses it by e / (1 − leverage), so nothing is refitted.
        slack = 1 - leverage(fit, x)
        held_out = float(np.sqrt(np.mean((fit.residuals / slack) ** 2))) if slack.all() else None
        errors.append(DegreeErrors(degree, (fit.ssr / fit.n) ** 0.5, held_out))
    return errors
