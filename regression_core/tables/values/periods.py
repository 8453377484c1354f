"""Reads the periods that only a whole column can tell apart: seasons, Mar 10, and 202211."""

import datetime
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Floats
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
from regression_core.tables.columns import Heading, Hints, Values
from regression_core.tables.spellings import MONTH, MONTH_AND_NUMBER, MONTHS, SEASON, any_of

# A two-digit year further ahead than this belongs to the century before.
_YEARS_AHEAD = 10
# A spreadsheet's days from 1982 to 2064.
_SERIALS = range(30_000, 60_000)
_MONTH_NUMBERS = {name: str(number) for number, name in enumerate(MONTHS, 1)}


def compose(year: Floats, month: Floats, day: Floats) -> Moments:
    """NaT where there is no such day."""
    valid = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    months = np.where(valid, 12 * (year - 1970) + month - 1, 0).astype(np.int64).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + np.where(valid, day - 1, 0).astype("timedelta64[D]")
    valid &= days.astype("datetime64[M]") == months
    return np.where(valid, days.astype("datetime64[us]"), np.datetime64("NaT", "us"))


def full_years(years: Floats) -> Floats:
    latest = datetime.date.today().year + _YEARS_AHEAD
    return np.where(years < 100, latest - (latest - years) % 100, years)


def month_numbers(months: Texts) -> Floats:
    codes, different = distinct(months)
    return to_floats(as_texts([_MONTH_NUMBERS.get(month[:3].lower(), month) for month in different]))[codes]


def two_digit_note(name: str, moments: Moments) -> str:
    years = moments[~np.isnat(moments)].astype("datetime64[Y]")
    return f"Two-digit years in {quoted(name)} were read as {years.min()} to {years.max()}."


def read_seasons(text: Texts, heading: Heading) -> Values | None:
    """Each season's first year, where 2003-04 is followed by its like and so is not April."""
    if matches(spread_sample(text), SEASON).mean() <= 0.5:
        return None
    matched, parts = extract(text, SEASON)
    start, end = to_floats(parts["year"]), to_floats(parts["end"])
    follows = (end == start + 1) | (end == (start + 1) % 100)
    if follows.mean() < 0.9 or (np.ptp(start[follows]) == 0 and 1 <= end[0] <= 12):
        return None
    years = np.full(len(text), np.nan)
    years[matched] = np.where(follows, start, np.nan)
    row = int(np.argmax(np.isfinite(years)))
    note = f"{quoted(heading.name)} holds seasons: {quoted(text.iloc[row])} was read as {years[row]:.0f}."
    return Values(years, unit="year", notes=(note,))


def read_months_with_a_number(text: Texts, heading: Heading, hints: Hints) -> Values | None:
    """Mar 10, as a day of the year or as March 2010."""
    if matches(spread_sample(text), any_of(*MONTH_AND_NUMBER)).mean() <= 0.5:
        return None
    month, number = np.full(len(text), np.nan), np.full(len(text), np.nan)
    hyphenated = False
    for form in MONTH_AND_NUMBER:
        matched, parts = extract(text, form)
        month[matched], number[matched] = month_numbers(parts["month"]), to_floats(parts["number"])
        hyphenated |= "gap" in parts and bool((parts["gap"] != " ").any())
    read = np.isfinite(month)
    choices = ("month and day", "month and year")
    example = text.iloc[int(np.argmax(read))]
    if hints.read_as not in choices:
        _refuse_mangled_pairs(text, month[read], number[read], heading)
    if _numbers_are_years(month[read], number[read], hyphenated, example, heading, hints):
        moments = compose(full_years(number), month, np.ones(len(text)))
        return Values(moments, notes=(two_digit_note(heading.name, moments),), choices=choices)
    days = _days_of_the_year(month, number)
    note = f"{quoted(heading.name)} has no year, so its days are counted from 1 January, which is day 1."
    return Values(days, unit="day of the year", notes=(note,), choices=choices)


def _refuse_mangled_pairs(text: Texts, month: Floats, number: Floats, heading: Heading) -> None:
    """Excel turns a height or a score of 6-2 into 2-Jun, and 6-0 into Jun-00."""
    like_excel = matches(text, r"\d\d?-[A-Z][a-z]{2}")
    steps = np.diff(31 * month + number)
    in_order = len(set(steps)) > 0 and ((steps > 0).all() or (steps < 0).all())
    if like_excel.any() and number.max() <= 12 and not in_order and not heading.mentions(r"\w*(?:date|day)"):
        raise AmbiguousError(
            f"In {quoted(heading.name)}, {quoted(text[like_excel].iloc[0])} may be a date, or what a "
            "spreadsheet makes of a height or a score such as 6-2.",
            "read_as",
            {"month and day": "it is a date", "text": "it is not a date"},
            heading.name,
        )


def _numbers_are_years(
    month: Floats, number: Floats, hyphenated: bool, example: str, heading: Heading, hints: Hints
) -> bool:
    if hints.read_as in ("month and day", "month and year"):
        return hints.read_as == "month and year"
    if number.max() > 31 or number.min() == 0:
        return True
    steps = np.abs(np.diff(12 * number + month))
    monthly = bool(len(steps) and np.median(steps) in (1, 3) and steps.max() <= 6)
    if monthly and (np.ptp(number) > 0 or (hyphenated and number[0] > 1)):
        return True
    # Excel writes March 2010 as Mar-10, and the 10th of March as 10-Mar.
    same_month = np.ptp(month) == 0
    if (
        not hyphenated
        or heading.mentions("day")
        or (not same_month and np.median(np.abs(np.diff(31 * month + number))) <= 7)
    ):
        return False
    if heading.mentions("month|year|period"):
        return True
    raise AmbiguousError(
        f"In {quoted(heading.name)}, the number in {quoted(example)} may be a day or a year.",
        "read_as",
        {"month and day": "it is a day", "month and year": "it is a year"},
        heading.name,
    )


def read_month_names(text: Texts, heading: Heading) -> Values | None:
    if matches(spread_sample(text), MONTH).mean() <= 0.5:
        return None
    matched, parts = extract(text, MONTH)
    month = np.full(len(text), np.nan)
    month[matched] = month_numbers(parts["month"])
    note = f"{quoted(heading.name)} holds months, which are counted from January, month 1."
    return Values(month + 12 * _years_passed(month), notes=(note,))


def _years_passed(month: Floats) -> Floats:
    """Months in order that pass New Year go on counting."""
    read = np.isfinite(month)
    steps = np.diff(month[read], prepend=month[read][0])
    years = np.zeros(len(month))
    for direction in (1, -1):
        against = direction * steps < 0
        if (np.abs(steps[against]) > 6).all() and (direction * steps <= 6).all():
            years[read] = direction * np.cumsum(against)
            years -= years[read].min()
            break
    return years


def _days_of_the_year(month: Floats, day: Floats) -> Floats:
    years = _years_passed(month)
    leap_days = years[(month == 2) & (day == 29)]
    first = 2004 - leap_days[0] if len(leap_days) else 2001
    new_year = np.datetime64(f"{max(first, 1):04.0f}-01-01", "us")
    return np.asarray((compose(first + years, month, day) - new_year) / np.timedelta64(1, "D") + 1)


def read_coded_dates(numbers: Floats, heading: Heading) -> Values | None:
    """Dates, where every number is one written as 20200131, 202001 or 2020.01, or as a spreadsheet counts."""
    top = numbers[:50][np.isfinite(numbers[:50])]
    if not len(top) or heading.mentions(r"id|code|price"):
        return None
    for meaning, decode in _codes(top, numbers[:1000], heading).items():
        if not np.isnan(decode(top)).any() and (np.isnan(read := decode(numbers)) == np.isnan(numbers)).all():
            note = f"The numbers in {quoted(heading.name)} were read as dates: {meaning}."
            unit = "day of the year" if read.dtype.kind == "f" else ""
            return Values(read, unit=unit, notes=(note,), choices=("number",))
    return None


def _codes(top: Floats, many: Floats, heading: Heading) -> dict[str, Callable[[Floats], NDArray[Any]]]:
    """The ways of writing a date that suit the numbers' size and the column's name."""
    name, largest = heading.name.replace("_", " "), top.max()
    if top.min() < _SERIALS.start:
        if top.min() > 1000 and re.fullmatch("(?i:date|datum|month|monat|period|quarter|qtr)", name):
            return {
                "year and quarter": lambda n: _from_months(100 * (n // 1) + 3 * _decimals(n, 1) - 2),
                "year and month": lambda n: _from_months(100 * (n // 1) + _decimals(n, 2)),
            }
        if largest < 13 and re.fullmatch("(?i:date|datum|month|monat)", name):
            return {
                "month and year": lambda n: _from_months(100 * _decimals(n, 4) + np.where(n < 13, n // 1, 0))
            }
        return {"day and month": _from_day_and_month} if re.fullmatch("(?i:date|datum)", name) else {}
    if largest < _SERIALS.stop:
        is_date = re.fullmatch(r"(?i:.*\bdate\b.*|datum|day|when|time ?stamp)", name)
        return {"a spreadsheet's count of days": _from_serials} if is_date else {}
    if largest >= 1e9:
        return (
            {"year, month, day and time": _from_times} if heading.mentions(r"\w*(?:dat[eu]|time)\w*") else {}
        )
    if largest >= 1e6:
        return {"year, month and day": _from_days}
    if heading.mentions(r"\w*week"):
        return {"year and week": _from_weeks}
    # One number in eight ends like a month, so a few prove little.
    shown = len(np.unique(many)) > 3 or heading.mentions(r"\w*month|date|period|time|y+m+")
    return {"year and month": _from_months} if shown else {}


def _decimals(numbers: Floats, places: int) -> Floats:
    """The digits after the point as a whole number, or NaN where there are more of them."""
    digits = numbers % 1 * 10**places
    return np.where(np.abs(digits - np.rint(digits)) < 1e-4, np.rint(digits), np.nan)


def _from_day_and_month(numbers: Floats) -> Floats:
    month = _decimals(numbers, 2)
    return month if np.isnan(month).all() else _days_of_the_year(month, numbers // 1)


def _from_times(digits: Floats) -> Moments:
    """The hour, and perhaps minutes and seconds, follow the day."""
    day, clock = np.divmod(digits * np.select([digits < 1e10, digits < 1e12], [1e4, 1e2], 1), 1e6)
    hour, minute, second = clock // 10_000, clock // 100 % 100, clock % 100
    seconds = np.where(
        (hour <= 24) & (minute < 60) & (second < 60), 3600 * hour + 60 * minute + second, np.nan
    )
    return np.asarray(_from_days(day) + seconds.astype("timedelta64[s]"))


def _from_days(digits: Floats) -> Moments:
    year = digits // 10_000
    plausible = (year >= 1800) & (year <= 2100) & (digits % 1 == 0)
    return compose(np.where(plausible, year, np.nan), digits // 100 % 100, digits % 100)


def _from_months(digits: Floats) -> Moments:
    return _from_days(np.where(digits % 1 == 0, 100 * digits + 1, np.nan))


def _from_weeks(digits: Floats) -> Moments:
    """Each week's Monday. By ISO 8601, week 1 holds the 4th of January."""
    week = np.where((digits % 100 >= 1) & (digits % 100 <= 53) & (digits % 1 == 0), digits % 100, np.nan)
    fourth = _from_days(digits // 100 * 10_000 + 104).astype("datetime64[D]")
    monday = np.busday_offset(fourth, 0, roll="backward", weekmask="Mon")
    return np.asarray(monday + (7 * (week - 1)).astype("timedelta64[D]"), dtype="datetime64[us]")


def _from_serials(digits: Floats) -> Moments:
    seconds = np.where(
        (digits >= _SERIALS.start) & (digits < _SERIALS.stop), np.rint(digits * 86_400), np.nan
    )
    return np.asarray(np.datetime64("1899-12-30", "us") + seconds.astype("timedelta64[s]"))
