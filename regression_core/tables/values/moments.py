"""Reads a column of text as dates and times, with one order of day and month for the whole column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import (
    Moments,
    Texts,
    as_texts,
    distinct,
    extract,
    matches,
    quoted,
    spread_sample,
    to_floats,
)
from regression_core.tables.columns import Flaw, Heading, Hints, Values
from regression_core.tables.limits import is_much
from regression_core.tables.spellings import AFTER_HOUR, DATE_FORMS, HOUR, YEAR
from regression_core.tables.values.durations import half_days, on_24_hour_clock
from regression_core.tables.values.periods import compose, full_years, month_numbers, two_digit_note

_ISO = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:[\d:.]+)?"
_FORMS = {**DATE_FORMS, f"(?P<year>{YEAR})": "years"}
_FIELDS = ("year", "month", "day", "first", "second", "quarter", "hour")
# Hours ahead of UTC. A zone that is not here is taken at its word where it is the column's only one.
_ZONES = {
    "Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
    "AST": -4, "ADT": -3, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6,
    "PST": -8, "PDT": -7, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "": 0,
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class _Dates:
    """The different dates of a column, taken apart. `rows` says which of them each cell holds."""

    text: Texts
    rows: Indices
    fields: dict[str, Floats]
    periods: NDArray[np.str_]

    def read(self, order: str | None) -> Moments:
        year, month, day, first, second, quarter, _ = (self.fields[name] for name in _FIELDS)
        if order == "year":
            short = np.isfinite(first) & (year < 100)
            year, first = np.where(short, first, year), np.where(short, year, np.nan)
        if order:
            month, day = (
                np.fmax(month, first if order == "month" else second),
                np.fmax(day, second if order == "month" else first),
            )
        month = np.where(self.periods == "years", 1, np.fmax(month, 3 * quarter - 2))
        return compose(full_years(year), month, np.where(self.periods == "days", day, 1))


def read_moments(text: Texts, heading: Heading, hints: Hints) -> Values:
    """`text` holds no missing markers. Times with a zone become UTC."""
    if (iso := _read_iso(text)) is not None:
        return Values(iso)
    # Dates with their hour repeat, and so does what follows the hour: each different one is read once.
    halves = pc.split_pattern(pa.array(text + ":"), ":", max_splits=1)
    dates = _take_apart(as_texts(pc.list_element(halves, 0)))
    order, notes = _order(dates, heading.name, hints)
    days = dates.read(order)
    if not np.isnat(days).all() and (dates.fields["year"][~np.isnat(days)] < 100).all():
        notes.append(two_digit_note(heading.name, days))
    clock, zoned = _time_of_day(dates.fields["hour"][dates.rows], as_texts(pc.list_element(halves, 1)))
    if zoned:
        notes.append(f"The times in {quoted(heading.name)} have a zone, and were converted to UTC.")
    period, other_periods = _one_period(dates, heading.name, hints)
    swapped = _swapped_by_a_spreadsheet(dates)
    values = np.where(
        other_periods.cells | swapped.cells, np.datetime64("NaT", "us"), days[dates.rows] + clock
    )
    out_of_order = Flaw(
        (np.isnat(days) & np.isfinite(dates.fields["first"]))[dates.rows],
        f"is no date with the {order} first",
        f"The {order} first {'was chosen' if hints.date_order else 'suits most of the others'}. "
        "Correct these cells, or choose another date order.",
    )
    if period == "years":
        values = np.where(np.isnat(values), np.nan, dates.fields["year"][dates.rows])
        order = None
    choices = tuple(sorted(set(dates.periods.tolist()) - {""})) if other_periods.cells.any() else ()
    return Values(
        values, order, notes=tuple(notes), flaws=(other_periods, swapped, out_of_order), choices=choices
    )


def _read_iso(text: Texts) -> Moments | None:
    if not matches(spread_sample(text), _ISO).all():
        return None
    try:
        return np.asarray(pa.array(text).cast(pa.timestamp("us")))
    except pa.ArrowInvalid:
        return None


def _take_apart(text: Texts) -> _Dates:
    rows, different = distinct(text)
    fields = {name: np.full(len(different), np.nan) for name in _FIELDS}
    periods = np.full(len(different), "", dtype="U8")
    for form, period in _FORMS.items():
        if not len(unread := np.flatnonzero(periods == "")):
            break
        matched, parts = extract(different.iloc[unread], f"{form}{HOUR}?")
        periods[unread[matched]] = period
        for name, part in parts.items():
            fields[name][unread[matched]] = month_numbers(part) if name == "month" else to_floats(part)
    return _Dates(different, rows, fields, periods)


def _order(dates: _Dates, name: str, hints: Hints) -> tuple[str | None, list[str]]:
    """Which part of 01/02/03 comes first, and a note where that rests on more than which dates exist."""
    unordered = np.flatnonzero(np.isfinite(dates.fields["first"]))
    if not len(unordered):
        return None, []
    if hints.date_order:
        return hints.date_order, []
    readings = _best_readings({order: dates.read(order)[unordered] for order in ("day", "month", "year")})
    order, days = next(iter(readings.items()))
    differing = np.any([other != days for other in readings.values()], axis=0) & ~np.isnat(days)
    if not differing.any():
        return order, []
    place = int(np.argmax(differing))
    example = dates.text.iloc[unordered[place]]
    example = example.rsplit(" ", 1)[0] if np.isfinite(dates.fields["hour"][unordered[place]]) else example
    spelt = {
        key: f"{pd.Timestamp(other[place]):%d %B %Y}".lstrip("0")
        for key, other in readings.items()
        if not np.isnat(other[place])
    }
    reason = ""
    if example.count(".") > 1 and list(readings) == ["day", "month"]:
        order, reason = "day", "dates with dots put the day first"
    elif len(monthly := [key for key in spelt if _is_monthly(readings[key])]) == 1:
        order, reason = monthly[0], "that makes the dates monthly"
    if reason:
        return order, [f"In {quoted(name)}, {quoted(example)} was read as {spelt[order]}: {reason}."]
    raise AmbiguousError(
        f"In {quoted(name)}, {quoted(example)} may have the {' or the '.join(spelt)} first.",
        "date_order",
        {key: f"it means {date}" for key, date in spelt.items()},
    )


def _best_readings(readings: dict[str, Moments]) -> dict[str, Moments]:
    """The orders in which the most dates exist."""
    counts = {order: int((~np.isnat(days)).sum()) for order, days in readings.items()}
    best = {order: days for order, days in readings.items() if counts[order] == max(counts.values())}
    if len(best) > 1 and "year" in best:
        # The year seldom comes first. It is a candidate where 24-03-15, 24-03-16 are two days, not two years.
        spans = {order: np.ptp(days[~np.isnat(days)]) if counts[order] else 0 for order, days in best.items()}
        if min(spans, key=spans.__getitem__) != "year":
            del best["year"]
    return best


def _is_monthly(days: Moments) -> bool:
    """Month after month across New Year. Within one year, they could as well be the first days of January."""
    days = np.unique(days[~np.isnat(days)])
    steps = np.diff(days) / np.timedelta64(1, "D")
    return len(np.unique(days.astype("datetime64[Y]"))) > 1 and bool(((steps >= 28) & (steps <= 31)).all())


def _time_of_day(hours: Floats, after_hour: Texts) -> tuple[NDArray[np.timedelta64], bool]:
    """In UTC, or NaT where unreadable; and whether a zone shifted it. `after_hour` ends in a colon."""
    rows, different = distinct(after_hour)
    matched, parts = extract(different, f"{AFTER_HOUR}:")
    minutes, seconds = to_floats(parts["minute"]), to_floats(parts["seconds"].str.replace(",", "."), 0)
    zones = parts["zone"].map(_ZONES).to_numpy(dtype=np.float64)
    offsets = to_floats(parts["zone_hours"], 0) + to_floats(parts["zone_minutes"], 0) / 60
    offsets = np.where(parts["sign"] == "-", -offsets, offsets) + (
        np.nan_to_num(zones) if parts["zone"].nunique() == 1 else zones
    )
    past_hour, halves = np.full((2, len(different)), np.nan)
    past_hour[matched] = np.where(
        (minutes < 60) & (seconds < 61), 60 * minutes + seconds - 3600 * offsets, np.nan
    )
    halves[matched] = half_days(parts["half"])
    total = 3600 * on_24_hour_clock(np.where(hours <= 24, hours, np.nan), halves[rows]) + past_hour[rows]
    total[np.isnan(hours) & (different == "").to_numpy()[rows]] = 0
    return np.rint(total * 1e6).astype("timedelta64[us]"), bool(np.nan_to_num(offsets).any())


def _one_period(dates: _Dates, name: str, hints: Hints) -> tuple[str, Flaw]:
    """A year's figure and its quarters' figures are not points of one series."""
    kinds, which = np.unique(dates.periods, return_inverse=True)
    counts = {
        str(kind): int(count)
        for kind, count in zip(kinds, np.bincount(which[dates.rows]), strict=True)
        if kind
    }
    chosen = hints.read_as in counts
    period = str(hints.read_as) if chosen else max(counts, key=counts.__getitem__, default="")
    others: Mask = ((dates.periods != period) & (dates.periods != ""))[dates.rows]
    if not chosen and is_much(int(others.sum()), len(others)):
        examples = {kind: quoted(dates.text[dates.periods == kind].iloc[0]) for kind in counts}
        raise AmbiguousError(
            f"{quoted(name)} mixes {' and '.join(counts)}, which are not points of one series.",
            "read_as",
            {kind: f"use the {kind}, such as {example}" for kind, example in examples.items()},
            name,
        )
    return period, Flaw(others, f"is not one of the {period}")


def _swapped_by_a_spreadsheet(dates: _Dates) -> Flaw:
    """A spreadsheet set to the other order converts 01/02/2020 wrongly, and leaves 13/02/2020 as text."""
    day, larger = dates.fields["day"], np.fmax(dates.fields["first"], dates.fields["second"])
    converted, left = np.isfinite(day), np.isfinite(larger)
    swapped = converted.sum() > 2 and left.sum() > 2 and day[converted].max() <= 12 < larger[left].min()
    return Flaw(
        (converted & swapped)[dates.rows],
        "may have its day and month swapped",
        "A spreadsheet converted only the dates whose day could be a month. Use the original file.",
    )
