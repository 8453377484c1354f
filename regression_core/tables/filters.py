"""Keeps rows by the value in one column."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Mask
from regression_core.errors import DataError
from regression_core.tables.cells import Moments, Texts, quoted
from regression_core.tables.columns import Column

_ISO = re.compile(r"\d{4}(?:-\d\d(?:-\d\d(?P<time>[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?)?)?", re.ASCII)
_TICK = np.timedelta64(1, "us")


@dataclass(frozen=True)
class Filter:
    """Keeps the rows whose value is among `values`, if any, and from `low` to `high` inclusive, if given.

    Numbers and dates are compared as values, and written as in `Column.categories`. A date with no
    time stands for its whole day. Among `values`, "" stands for a missing value.
    """

    column: str
    values: tuple[str, ...] = ()
    low: str | None = None
    high: str | None = None

    def keeps(self, column: Column) -> Mask:
        if column.values is None:
            return self._keeps_text(column.texts)
        kept = self._listed(column) if self.values else np.ones(len(column.values), dtype=bool)
        for bound, end, passes in ((self.low, 0, np.greater_equal), (self.high, 1, np.less_equal)):
            if bound is not None:
                kept &= passes(column.values, _limit(bound, column, end))
        return kept

    def _keeps_text(self, text: Texts) -> Mask:
        kept = np.array(text.isin(self.values)) if self.values else np.ones(len(text), dtype=bool)
        if self.low is not None:
            kept &= np.array((text >= self.low) & (text != ""))
        if self.high is not None:
            kept &= np.array((text <= self.high) & (text != ""))
        return kept

    def _listed(self, column: Column) -> Mask:
        series = column.as_series()
        if column.kind == "date":
            periods = {value: _period(value) for value in self.values}
            listed = _in_periods(series.to_numpy(), [period for period in periods.values() if period])
            unread = [value for value, period in periods.items() if period is None]
        else:
            numbers = {value: _number(value) for value in self.values}
            listed = np.isin(series.to_numpy(), [n for n in numbers.values() if n is not None])
            unread = [value for value, number in numbers.items() if number is None]
        if "" in unread:
            listed |= np.array(pd.isna(series))
        # A value may also be given as the file spells it: "31/01/2020", "$5".
        if (spelt := [value for value in unread if value]) and column.cells.text is not None:
            listed |= np.array(column.cells.text.isin(spelt))
        return listed


def _number(text: str) -> float | None:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        return None
    return None if np.isnan(number) else number


def _period(text: str) -> tuple[np.datetime64, np.datetime64] | None:
    """The first and last moment of the year, month, day or moment that the text names."""
    if not (iso := _ISO.fullmatch(text.strip())):
        return None
    try:
        start = np.datetime64(iso[0])
    except ValueError:
        return None
    first = start.astype("datetime64[us]")
    if iso["time"]:
        return first, first
    return first, (start + 1).astype(first.dtype) - _TICK


def _in_periods(moments: Moments, periods: list[tuple[np.datetime64, np.datetime64]]) -> Mask:
    firsts, lasts = np.sort(np.array(periods, dtype="datetime64[us]").reshape(-1, 2), axis=0).T
    return np.asarray(np.searchsorted(firsts, moments, "right") > np.searchsorted(lasts, moments, "left"))


def _limit(bound: str, column: Column, end: int) -> float | np.datetime64:
    """The number, or the first (0) or last (1) moment of the period."""
    if column.kind == "date" and (period := _period(bound)):
        return period[end]
    if column.kind != "date" and (number := _number(bound)) is not None:
        return number
    wanted = "a date such as 2020-01-31" if column.kind == "date" else "a number such as 1500 or 1.5"
    raise DataError(f"The filter on {quoted(column.name)} cannot use {quoted(bound)}: write {wanted}.")
