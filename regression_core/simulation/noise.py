"""Random noise: its shapes, and the ways in which it can break a line's assumptions."""

from dataclasses import dataclass

import numpy as np
import scipy

from regression_core.arrays import Floats

SHAPES = ("normal", "uniform", "heavy")
DEPENDENT_CORRELATION = 0.8
_HEAVY_DEGREES_OF_FREEDOM = 3
_LEAST_GROWING_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Noise:
    """`sd` is per x, and `correlation` is between neighbours in order of x."""

    sd: Floats
    shape: str = "normal"
    correlation: float = 0.0


def varied(original: Noise, x: Floats, kind: str) -> Noise:
    """Noise of the same overall size that is "constant", "growing", "heavy" or "dependent", or its "own"."""
    if kind == "own":
        return original
    profile = _LEAST_GROWING_SHARE + (x - x.min()) / np.ptp(x) if kind == "growing" else np.ones(len(x))
    return Noise(
        profile * (np.linalg.norm(original.sd) / np.linalg.norm(profile)),
        "heavy" if kind == "heavy" else "normal",
        DEPENDENT_CORRELATION if kind == "dependent" else 0.0,
    )


def unit_noise(
    random: np.random.Generator | np.random.RandomState, shape: str, size: tuple[int, ...]
) -> Floats:
    """Independent values with a standard deviation of 1."""
    if shape == "uniform":
        return random.uniform(-(3**0.5), 3**0.5, size)
    if shape == "heavy":
        df = _HEAVY_DEGREES_OF_FREEDOM
        return np.asarray(random.standard_t(df, size) * ((df - 2) / df) ** 0.5)
    return random.standard_normal(size)


def dependent(independent: Floats, correlation: float) -> Floats:
    """Each row as a first-order autoregression, whose standard deviation is the same throughout."""
    shocks = independent * (1 - correlation**2) ** 0.5
    shocks[..., 0] = independent[..., 0]
    return fading_sum(shocks, correlation)


def fading_sum(values: Floats, correlation: float) -> Floats:
    """Along the last axis, each value plus `correlation` times the result before it."""
    return np.asarray(scipy.signal.lfilter([1.0], [1.0, -correlation], values), dtype=np.float64)
