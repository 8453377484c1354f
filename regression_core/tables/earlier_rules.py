"""How version 0.2 chose the rows to leave out. Work that it saved must keep the points that it had.

Such work has `Options.earlier_rules` set. It is then asked none of `questions.py`'s questions, and whatever
the reader has learnt since is skipped where that option is tested. Nothing here may change.
"""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Mask
from regression_core.tables.columns import Column
from regression_core.tables.structure.labels import MOST_LABELLED_ROWS, labelled_rows
from regression_core.tables.structure.statistics import Observations, last_digit, shows

_LABELS = {
    "total": r"(?:\S+ ){0,2}(?:sub-? ?)?totals?|totals?[ :(].*|sums?"
    r"|summe|gesamt\w*|insgesamt|totaal|total[ei]|somme|suma",
    "overall": r"overall|career",
    "mean": r"(?:\S+ ){0,2}(?:averages?|avg|means?)(?: ?\(.*\)| value)?"
    r"|mittelwert|durchschnitt|moyenne|promedio|gemiddelde",
    "median": r"median",
    "spread": r"(?:st|std|standard)\.? ?(?:dev\w*|err\w*)(?:\.[sp])?|variance",
    "result": r"slope|gradient|intercept|r[2²]|r\^2|r.squared|correlation|points possible|max points",
    # These are also people, states and groups.
    "all": r"all(?: .*)?|(?:average|mean|overall|sum) .*|ave",
    "sd": r"s\.?d|s\.?e\.?m?|std|var",
    "min": r"min(?:imum)?|lowest|smallest",
    "max": r"max(?:imum)?|highest|largest",
    "range": r"range",
    "count": r"count|n",
    "mode": r"mode",
    "quartile": r"q[1-4]|iqr|(?:lower|upper|first|third|1st|3rd) quartile",
}
_ALSO_NAMES = {"all", "sd", "min", "max", "range", "count", "mode", "quartile"}
_ANY_LABEL = rf"(?i:(?:{'|'.join(_LABELS.values())})[:.= ]*)"


_SAME_STATISTIC = {"all": "overall", "odd": "overall", "sd": "spread"}
_KNOWN = ("total", "mean", "overall", "spread", "median", "min", "max", "range", "quartile", "count")
_FOOT_ROWS = 10


@dataclass(frozen=True)
class _Candidate:
    """`claim` is a key of _LABELS, or "odd" for a first cell that is unlike its column.

    A `weak` label may as well be a name or, after the row's values, a rating or a jotting.
    """

    row: int
    claim: str
    label: str = ""
    weak: bool = False


class _Numbers:
    """The table's numbers, and the statistics of the rows that claim to be nothing but observations."""

    def __init__(self, columns: list[Floats], ordinary: Mask) -> None:
        self.columns, self.ordinary = columns, ordinary
        self._groups: dict[tuple[int, int | None], Observations] = {}

    def filled(self, row: int) -> list[int]:
        return [c for c, values in enumerate(self.columns) if np.isfinite(values[row])]

    def statistic(self, column: int, name: str, start: int = 0, stop: int | None = None) -> Sequence[float]:
        if (start, stop) not in self._groups:
            columns = [values[start:stop] for values in self.columns]
            self._groups[start, stop] = Observations(columns, self.ordinary[start:stop])
        name = _SAME_STATISTIC.get(name, name)
        return self._groups[start, stop].statistic(column, name) if name in _KNOWN else []

    def hits(self, row: int, name: str, start: int = 0, stop: int | None = None) -> int:
        """In how many columns the row holds this statistic, to the digits that it shows."""
        return sum(
            any(shows(self.columns[c][row], value) for value in self.statistic(c, name, start, stop))
            for c in self.filled(row)
        )


def find_summaries(columns: list[Column]) -> Mask:
    size = columns[0].cells.size
    is_summary = np.zeros(size, dtype=bool)
    values = [column.values for column in columns if column.kind == "number" and column.values is not None]
    candidates = _candidates(columns, size)
    ordinary = np.ones(size, dtype=bool)
    ordinary[[candidate.row for candidate in candidates]] = False
    if not ordinary.any():
        return is_summary
    numbers = _Numbers(values, ordinary)
    repeats = Counter(candidate.label.casefold() for candidate in candidates)
    foot = size - int(np.argmax(ordinary[::-1]))
    start = previous = 0
    for candidate in candidates:
        row, once = candidate.row, repeats[candidate.label.casefold()] == 1
        # A subtotal speaks of the rows since the one before.
        start, previous = (start if row == previous else previous), row + 1
        hits = max(numbers.hits(row, candidate.claim), numbers.hits(row, candidate.claim, start, row))
        under_summary = row > foot and bool(is_summary[foot:row].any())
        at_edge = once and not candidate.weak and (row >= foot or row == 0)
        is_summary[row] = (
            under_summary
            or _is_borne_out(candidate, hits, numbers, once)
            or (at_edge and _is_plausible(candidate, numbers))
        )
    if not is_summary.any() and size > 3:
        for row in (size - 1, 0):
            is_summary[row] = _is_unlabelled_total(values, row, labelled=columns[0].kind == "text")
        if size <= MOST_LABELLED_ROWS:
            is_summary[_means_and_the_rest(_Numbers(values, np.ones(size, dtype=bool)))] = True
    return is_summary


def _is_borne_out(candidate: _Candidate, hits: int, numbers: _Numbers, once: bool) -> bool:
    filled = len(numbers.filled(candidate.row))
    if candidate.weak:
        # One person's height is easily the largest, so every column must agree.
        return hits > 0 and hits >= 0.8 * filled
    if candidate.claim == "odd":
        return 2 * hits >= filled > 0
    # A label that recurs may be a category, such as "Total" beside "Men" and "Women".
    return hits > (0 if once else filled / 2)


def _is_plausible(candidate: _Candidate, numbers: _Numbers) -> bool:
    """A total may cover more than the rows shown, and an average may be weighted."""
    if candidate.claim not in ("total", "overall", "mean", "median"):
        return candidate.claim in ("spread", "result")
    filled, agreeing = numbers.filled(candidate.row), 0
    for c in filled:
        value = numbers.columns[c][candidate.row]
        for largest, mean, spread in zip(
            *(numbers.statistic(c, name) for name in ("max", "mean", "sd")), strict=False
        ):
            agreeing += bool(
                value > 1.5 * largest > 0 if candidate.claim == "total" else abs(value - mean) <= spread
            )
    return 2 * agreeing >= len(filled)


def _is_unlabelled_total(columns: list[Floats], row: int, labelled: bool) -> bool:
    """A row of sums, unless the columns are in proportion, where a sum in one is a sum in all."""
    filled = [values for values in columns if np.isfinite(values[row])]
    # Three or four small numbers can add up to the next by chance: 1, 2, 3, 6.
    if len(filled) < 2 or (not labelled and (row == 0 or len(filled[0]) + len(filled) < 8)):
        return False
    with np.errstate(all="ignore"):
        # Most rows are ruled out by a few of the others, without a pass over them all.
        large = [v for v in filled if abs(v[row]) >= 0.999 * abs(np.nansum(v[1:-1][:1000]))]
        sums = [v for v in large if v[row] and shows(v[row], np.nansum(v) - v[row])]
        return 2 * len(sums) >= len(filled) and any(
            not np.allclose(v * sums[0][row], sums[0] * v[row], equal_nan=True) for v in sums[1:]
        )


def _means_and_the_rest(numbers: _Numbers) -> list[int]:
    """A row near the foot that holds the means of those above, and the other statistics under it."""
    size = len(numbers.ordinary)
    for row in range(max(3, size - _FOOT_ROWS // 2), size):
        if _holds_means(numbers, row):
            return [
                below
                for below in range(row, size)
                if any(numbers.hits(below, name, 0, row) >= len(numbers.filled(below)) > 0 for name in _KNOWN)
            ]
    return []


def _holds_means(numbers: _Numbers, row: int) -> bool:
    """With more digits than the observations have: a point in the middle of a straight line is no mean."""
    chance, finer = 1.0, False
    for c in (filled := numbers.filled(row)):
        written, above = numbers.columns[c][row], numbers.columns[c][:row]
        if not any(shows(written, mean) for mean in numbers.statistic(c, "mean", 0, row)):
            return False
        step = last_digit(written)
        chance *= step / max(step, 2.5 * numbers.statistic(c, "sd", 0, row)[0])
        finer |= all(step < last_digit(value) for value in above)
    return len(filled) > 1 and finer and chance < 1e-4


def _candidates(columns: list[Column], size: int) -> list[_Candidate]:
    candidates = {row: _Candidate(row, "odd") for row in _odd_rows_at_the_foot(columns[0], size)}
    for column in dict.fromkeys([*columns[:3], columns[-1]]):
        if not len(rows := labelled_rows(column, _ANY_LABEL)):
            continue
        before = [c.values for c in columns[: columns.index(column)] if c.values is not None]
        labels = column.cells.take(rows).as_text()
        has_quarters = labels.str.fullmatch("(?i)q[24]").any()
        for row, label, recurs in zip(rows.tolist(), labels, labels.duplicated(keep=False), strict=True):
            claim = next(
                claim for claim, words in _LABELS.items() if re.fullmatch(f"(?:{words})[:.= ]*", label, re.I)
            )
            # A column of Y and N holds no counts, and one of a year's quarters no quartiles.
            if not (recurs and len(label) == 1) and not (has_quarters and claim == "quartile"):
                beside = sum(not np.isnan(values[row]) for values in before) > 1
                candidates[row] = _Candidate(row, claim, label, beside or claim in _ALSO_NAMES)
    # Max alone among the observations is a person.
    runs = [
        [row for _, row in run]
        for _, run in itertools.groupby(enumerate(sorted(candidates)), lambda pair: pair[1] - pair[0])
    ]
    return [
        candidates[row]
        for run in runs
        if run[-1] == size - 1 or any(candidates[row].claim not in _ALSO_NAMES for row in run)
        for row in run
    ]


def _odd_rows_at_the_foot(first: Column, size: int) -> list[int]:
    """The last rows, where they have no value in a first column of values, or no label in one of labels."""
    top = max(0, size - 5 * _FOOT_ROWS)
    odd = (
        ~first.cells.take(slice(top, size)).filled() if first.values is None else np.isnan(first.values[top:])
    )
    count = int(np.argmin(odd[::-1]))
    return (
        list(range(size - count, size))
        if count <= _FOOT_ROWS and (first.values is not None or odd.sum() == count)
        else []
    )
