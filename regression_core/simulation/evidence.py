"""Whether enough has been drawn to say something. A count of a few draws is itself a matter of chance."""

import math
from typing import Literal

import scipy

Verdict = Literal["rare", "common", "undecided"]

# The chance, at any one look, of a verdict that endless draws would overturn.
_RISK = 0.005
_RESAMPLES_PER_TAIL = 5


def tail_verdict(in_tail: int, draws: int, rare_below: float) -> Verdict:
    """Whether the tail's true share is below `rare_below`, by an exact binomial test on either side."""
    if scipy.special.bdtr(in_tail, draws, rare_below) < _RISK:
        return "rare"
    if in_tail and scipy.special.bdtrc(in_tail - 1, draws, rare_below) < _RISK:
        return "common"
    return "undecided"


def resamples_needed(level: float) -> int:
    """For a percentile interval to have a few resamples beyond each of its ends."""
    return math.ceil(round(2 * _RESAMPLES_PER_TAIL / (1 - level), 6))
