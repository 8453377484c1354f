"""Shapes of random noise, each with a standard deviation of 1."""

import numpy as np

from regression_core.arrays import Floats

SHAPES = ("normal", "uniform", "heavy")
_HEAVY_DEGREES_OF_FREEDOM = 3


def unit_noise(
    random: np.random.Generator | np.random.RandomState, shape: str, size: tuple[int, ...]
) -> Floats:
    if shape == "uniform":
        return random.uniform(-(3**0.5), 3**0.5, size)
    if shape == "heavy":
        df = _HEAVY_DEGREES_OF_FREEDOM
        return np.asarray(random.standard_t(df, size) * ((df - 2) / df) ** 0.5)
    return random.standard_normal(size)
