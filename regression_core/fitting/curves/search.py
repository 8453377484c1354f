"""Looks for the deepest valley of a formula's error, in a bounded number of rounds."""

import itertools
import math
from collections.abc import Callable, Mapping

import numpy as np
import scipy

from regression_core.arrays import Floats
from regression_core.fitting.curves.guesses import Guesser
from regression_core.fitting.curves.projection import Projection, Rows, descend
from regression_core.fitting.curves.roles import Roles

_DRAWS_A_PARAMETER = 96
_DESCENTS_A_PARAMETER = 8
_STEPS = 30
_MOST_ROUNDS = 24
_FINALISTS = 4
_MOST_REARRANGED = 6
# Costs are those of a y of about 1, so this is rounding.
_NO_COST = 1e-28


def search(
    guesser: Guesser, few: Rows, start: Mapping[str, float], tick: Callable[[float], None]
) -> Floats | None:
    """The best values of the searched parameters, or None if no guess has a value at every row.

    The rounds use `few` rows. Their best results are polished and compared on all the guesser's rows.
    """
    roles, rows = guesser.roles, guesser.rows
    size = len(roles.searched)
    if size == 0:
        return np.empty(0)
    given = np.array([start.get(name, np.nan) for name in roles.searched])
    leaders, costs, idle_rounds = np.empty((0, size)), np.empty(0), 0
    for done in range(_MOST_ROUNDS):
        tick(done / _MOST_ROUNDS)
        ends, end_costs = _round(guesser, few, leaders, given)
        has_improved = end_costs.min() < 0.9999 * costs.min(initial=np.inf) - _NO_COST
        idle_rounds = 0 if has_improved else idle_rounds + 1
        leaders, costs = _distinct(np.vstack([leaders, ends]), np.concatenate([costs, end_costs]))
        if len(leaders) and idle_rounds >= (1 if size <= 2 else size):
            break
    finalists = list(leaders[costs <= 1.2 * costs.min(initial=np.inf)])
    if not np.isnan(given).any():
        finalists.insert(0, given)
    best, least = None, math.inf
    for finalist in finalists:
        tick(0.9)
        polished, cost = _polish(roles, rows, finalist)
        is_alias = finalist is not given and guesser.is_too_fast(polished[None])[0]
        if cost < least * (1 - 1e-9) - _NO_COST and not (is_alias and best is not None):
            best, least = polished, cost
    return None if best is None else _plainest(roles, few[:32], best, given)


def _round(guesser: Guesser, rows: Rows, leaders: Floats, given: Floats) -> tuple[Floats, Floats]:
    """Descends from good fresh guesses, and from some that keep part of a leader or of the start."""
    random, size = guesser.random, len(given)
    count, descents = _DRAWS_A_PARAMETER * min(size, 4), _DESCENTS_A_PARAMETER * min(size, 4)
    fresh, mixed = guesser.draw(count), guesser.draw(count)
    if len(leaders):
        kept = np.where(random.random(mixed.shape) < 0.6, random.choice(leaders, count), np.nan)
        kept[np.arange(count), random.integers(size, size=count)] = np.nan
    else:
        kept = np.broadcast_to(given, mixed.shape)
    chosen = []
    for guesses in (fresh, np.where(np.isnan(kept), mixed, kept)):
        order = np.argsort(Projection(guesser.roles, rows, guesses).costs)
        # The very best guesses tend to share one valley, so some lesser ones go too.
        ranks = np.rint(np.linspace(0, 1, descents // 2) ** 3 * count / 3).astype(np.intp)
        chosen.append(guesses[order[ranks + np.arange(len(ranks))]])
    ends, costs = descend(guesser.roles, rows, np.vstack(chosen), _STEPS)
    return ends, np.where(guesser.is_too_fast(ends), np.inf, costs)


def _distinct(guesses: Floats, costs: Floats) -> tuple[Floats, Floats]:
    """The best guess of each of the deepest valleys."""
    order = np.argsort(costs)[: np.isfinite(costs).sum()]
    is_new = np.diff(costs[order], prepend=-np.inf) > 1e-4 * costs[order]
    return guesses[order[is_new][:_FINALISTS]], costs[order[is_new][:_FINALISTS]]


def _polish(roles: Roles, rows: Rows, guess: Floats) -> tuple[Floats, float]:
    first = Projection(roles, rows, guess[None])
    if not np.isfinite(first.costs[0]):
        return guess, math.inf
    lengths = np.linalg.norm(first.slopes()[0], axis=1)
    steps = np.where(lengths > 0, 1 / lengths, 1.0)
    latest = {np.zeros_like(guess).tobytes(): first}

    # The solver moves from 0 in steps of like effect, so its tolerances suit any unit and origin of x.
    def at(moves: Floats) -> Projection:
        if moves.tobytes() not in latest:
            latest.clear()
            latest[moves.tobytes()] = Projection(roles, rows, (guess + moves * steps)[None])
        return latest[moves.tobytes()]

    def residuals(moves: Floats) -> Floats:
        return np.asarray(np.nan_to_num(at(moves).residuals[0], nan=1e100).clip(-1e100, 1e100))

    def jacobian(moves: Floats) -> Floats:
        return np.asarray(-at(moves).slopes()[0].T * steps)

    solved = scipy.optimize.least_squares(
        residuals,
        np.zeros_like(guess),
        jacobian,
        method="lm",
        ftol=1e-13,
        xtol=1e-13,
        gtol=1e-10,
        max_nfev=150,
    )
    return guess + solved.x * steps, 2 * float(solved.cost)


def _plainest(roles: Roles, rows: Rows, best: Floats, given: Floats) -> Floats:
    """Of the signs, orders and phases that give the same curve: the nearest to the start, or the plainest."""
    if len(best) > _MOST_REARRANGED:
        return best
    is_phase = np.isin(roles.searched, roles.phases)
    residuals = Projection(roles, rows, best[None]).residuals

    def preferred(variants: Floats) -> Floats:
        variants = np.vstack([best, variants])
        same = Projection(roles, rows, variants)
        ranked = [
            (
                _distance(values, given),
                np.sum(values[~is_phase] < 0),
                np.sum(linear < 0),
                np.abs(values[is_phase]).sum(),
                tuple(values),
            )
            for values, linear, gaps in zip(
                variants, same.linear_values(), same.residuals - residuals, strict=True
            )
            if np.abs(gaps).max() <= 1e-7 * np.abs(residuals).max() + 1e-13
        ]
        return np.array(min(ranked)[-1]) if ranked else best

    best = preferred(best * np.array(list(itertools.product((1, -1), repeat=len(best)))))
    best = preferred(np.array(list(itertools.permutations(best))))
    for phase in np.flatnonzero(is_phase):
        turned = np.array([best, best])
        turned[:, phase] = [math.remainder(best[phase] + turn, math.tau) for turn in (0, math.pi)]
        best = preferred(turned)
    return best


def _distance(values: Floats, given: Floats) -> float:
    """By ratios. Squaring them keeps parameters in the order that the start has them in."""
    ratios = values / given
    ratios = ratios[np.isfinite(ratios) & (ratios != 0)]
    return float(np.sum(np.log(np.abs(ratios)) ** 2 + (ratios < 0)))
