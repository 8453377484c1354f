"""Reads durations and clock times as numbers of hours, minutes or seconds."""

import re
from dataclasses import replace

import numpy as np

from regression_core.arrays import Floats, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import Cells, Texts, distinct, extract, matches, quoted, to_floats
from regression_core.tables.columns import Flaw, Heading, Hints, Values
from regression_core.tables.spellings import DURATION, HOURS, MINUTES, MISSING, SECONDS, SHORT_CLOCK
from regression_core.tables.values import units

_SECONDS = {"h": 3600, "min": 60, "s": 1}
_MINUTES_FIRST = r"m+:s+|mins?|minutes?|secs?|seconds?|s|km|mi|pace|split|lap|mile|mp|toi|song|track"
_HOURS_FIRST = (
    r"h+:m+|h|hours?|hrs?|clock|of day|bed\w*|sleep|wake\w*|sun(?:rise|set)|start|end"
    r"|(?:arriv|depart)\w*|uhrzeit"
)
_BARE_CLOCK = r"(?:[01]\d|2[0-4])[0-5]\d"
_LETTERED = re.compile(rf"(?=.*[a-z])(?:(\d+){HOURS} ?)?(?:(\d+)(?:{MINUTES} ?|$))?(?:(\d+){SECONDS})?")


def read_durations(text: Texts, heading: Heading, hints: Hints) -> Values:
    codes, different = distinct(text)
    different = _with_colons(different)
    matched, parts = extract(different, DURATION)
    # A pace, as in 4:30 min/km. Another suffix than the first may be another distance.
    suffix = next(filter(None, parts["suffix"]), "")
    heading = replace(heading, unit=f"{heading.unit} {suffix}")
    seconds = np.full(len(different), np.nan)
    seconds[matched], usual = _seconds(different[matched], parts, heading, hints)
    seconds[matched] *= np.where(parts["suffix"].isin(["", suffix]), 1, np.nan)
    seconds = seconds[codes]
    added = _laps_of_the_clock(seconds, usual, bool((parts["half"] != "").any()), heading, hints)
    unit = min(units.named_in(heading) & _SECONDS.keys(), default=usual)
    values = (seconds + added) / _SECONDS[unit]
    unit += "".join(suffix.partition("/")[1:])
    row = int(np.argmax(added > 0 if added.any() else np.nan_to_num(values) != 0))
    note = f"{quoted(heading.name)} holds times: {quoted(text.iloc[row])} was read as {values[row]:g} {unit}."
    unlike = Flaw(np.isnan(values), "is not a time like the others", "Write them all as 8:45 or as 0:08:45.")
    choices = ("h:mm", "m:ss", "overnight") if (parts["third"] == "").any() else ("h:mm", "overnight")
    return Values(values, unit=unit, notes=(note,), flaws=(unlike,), choices=choices)


def read_bare_clock(cells: Cells, heading: Heading, hints: Hints) -> Values | None:
    """0930 under a name such as Time. As a number, it would leap by 41 from 0959 to 1000."""
    is_named = heading.mentions("time|hhmm|uhrzeit") and not heading.mentions("m?s|secs?|mins?")
    if not is_named or not matches(cells.sample, _BARE_CLOCK).any():
        return None
    text = cells.as_text()
    is_padded = heading.mentions("hhmm") or matches(text, r"0[1-9]\d\d").any()
    if not (is_padded and matches(text, f"{_BARE_CLOCK}|{MISSING}").all()):
        return None
    with_colons = text.str.replace(r"^(\d\d)(\d\d)$", r"\1:\2:00", regex=True)
    read = read_durations(with_colons, replace(heading, unit="h"), hints)
    note = f"{quoted(heading.name)} holds times of day: one such as 0930 was read as 9.5 h."
    return replace(read, notes=(note,), flaws=(), choices=("number",))


def _with_colons(text: Texts) -> Texts:
    """9am as 9:00am, 1h 5m as 1:05:00, and 58.9 among times such as 1:02.3 as 0:58.9."""
    if (usual := matches(text, DURATION)).all():
        return text
    if matches(text[usual], r"\d\d?:\d\d[.,]\d+").sum() > usual.sum() / 2:
        return text.str.replace(r"^([0-5]\d[.,]\d+)$", r"0:\1", regex=True)

    def respelt(cell: str) -> str:
        if clock := re.fullmatch(SHORT_CLOCK, cell):
            return f"{clock['hour']}:{clock['minute'] or '00'}{clock['half']}m"
        # Beside 8:45, whose parts may be either, 45 min stays unread.
        if not usual.any() and (parts := _LETTERED.fullmatch(cell)):
            return "{}:{:0>2}:{:0>2}".format(*parts.groups("0"))
        return cell

    return text.where(usual, text[~usual].map(respelt))


def _seconds(text: Texts, parts: dict[str, Texts], heading: Heading, hints: Hints) -> tuple[Floats, str]:
    """The times in seconds, and the unit that suits them."""
    first, second, third = (to_floats(parts[part]) for part in ("first", "second", "third"))
    fraction, halves, short = to_floats("0." + parts["fraction"]), half_days(parts["half"]), np.isnan(third)
    first = on_24_hour_clock(first, halves)
    is_clock = bool(np.isfinite(halves).any())
    hours_first = is_clock or _hours_come_first(text, first, second, fraction, short, heading, hints)
    in_two_parts = (60 * first + second + fraction) * (60 if hours_first else 1)
    seconds = np.where(short, in_two_parts, 3600 * first + 60 * second + third + fraction)
    seconds += 86_400 * to_floats(parts["days"], 0)
    seconds[parts["sign"].isin(["-", "−"])] *= -1
    if is_clock or short.all() or not hours_first:
        return seconds, "h" if hours_first else "min"
    typical = np.median(np.abs(seconds))
    # Of times on both sides of midnight, the typical one may be early.
    if seconds.max() > 20 * 3600:
        return seconds, "h"
    return seconds, next(unit for unit, size in _SECONDS.items() if max(typical, 1) >= size)


def half_days(letters: Texts) -> Floats:
    """0 for am, 1 for pm and NaN for neither."""
    return np.asarray(letters.str.lower().map({"a": 0, "p": 1}), dtype=np.float64)


def on_24_hour_clock(hours: Floats, halves: Floats) -> Floats:
    return np.where(np.isnan(halves) | (hours > 12), hours, hours - 12 * (hours == 12) + 12 * halves)


def _hours_come_first(
    text: Texts, first: Floats, second: Floats, fraction: Floats, short: Mask, heading: Heading, hints: Hints
) -> bool:
    """Whether 8:45 is hours and minutes. Among its like it is 8.75 either way, in h or in min."""
    if hints.read_as in ("h:mm", "m:ss", "overnight", "12-hour clock"):
        return hints.read_as != "m:ss"
    if not short.any() or (
        heading.mentions(_HOURS_FIRST) and not heading.mentions(r"(?<!:)m+(?:in)?:s+(?:ec)?")
    ):
        return True
    if fraction[short].any() or first[short].max() > 24 or heading.mentions(_MINUTES_FIRST):
        return False
    if short.all():
        clock = 3600 * first + 60 * second
        if not hints.earlier_rules and (_step_past_noon(clock) is not None or _passes_midnight(clock)):
            return True
        # People round the time of day, and loggers write it in order.
        return bool(
            (second % 5 == 0).all()
            or (first[0] >= 6 and (np.diff(60 * first + second) < 0).sum() <= len(first) // 20)
        )
    if first[~short].max() < 3 < first[short].min():
        return False
    if (
        first[~short].min() - 2 <= np.median(first[short]) <= first[~short].max() + 2
        and first[~short].min() > 3
    ):
        return True
    raise AmbiguousError(
        f"In {quoted(heading.name)}, {quoted(text[short].iloc[0])} stands beside "
        f"{quoted(text[~short].iloc[0])}, and may be read in two ways.",
        "read_as",
        {"h:mm": "it is hours and minutes", "m:ss": "it is minutes and seconds"},
        heading.name,
    )


def _laps_of_the_clock(
    seconds: Floats, unit: str, has_half_days: bool, heading: Heading, hints: Hints
) -> Floats:
    """The seconds to add where the clock has gone round: after 24 hours, 12 hours or 60 minutes."""
    known = seconds[np.isfinite(seconds)]
    steps = np.diff(known)
    is_open = unit == "h" and not has_half_days and not hints.earlier_rules
    if is_open and hints.read_as in (None, "12-hour clock") and (step := _step_past_noon(known)) is not None:
        if hints.read_as is None and step > 2 * steps.max():
            raise AmbiguousError(
                f"The times in {quoted(heading.name)} rise, then fall back once. Do they pass 12 o’clock?",
                "read_as",
                {"12-hour clock": "yes, the clock has gone round", "h:mm": "no, take them as they are"},
                heading.name,
            )
        return np.where(np.arange(len(seconds)) > np.nanargmax(seconds), 12 * 3600.0, 0)
    # A log starts late, falls back once, and ends before it has gone round.
    if (steps < 0).sum() == 1 and steps.sum() < 0 <= known.min() and hints.read_as not in ("h:mm", "m:ss"):
        on_a_dial = not has_half_days and known.min() >= 3600 and known.max() < 13 * 3600
        lap = 3600 if unit != "h" else 12 * 3600 if on_a_dial else 86_400
        # The step across must be like the others, or these are a few results that happen to rise.
        most = 4 * 3600 if lap == 86_400 else min(lap / 4, 2 * float(np.median(steps)))
        is_log = lap == 86_400 or steps.max() <= lap / 4
        if is_log and 0 <= lap + steps.min() <= most and (known.max() <= lap or lap == 12 * 3600):
            return np.where(seconds < known[0], float(lap), 0)
    if unit != "h":
        return np.zeros(len(seconds))
    return np.where(_after_midnight(seconds, heading, hints), 86_400.0, 0)


def _step_past_noon(seconds: Floats) -> float | None:
    """The step from 12:59 to 1:00, where times on a dial fall back once, by most of its round."""
    steps = np.diff(seconds)
    on_a_dial = len(seconds) > 2 and seconds.min() >= 3600 and seconds.max() < 13 * 3600
    if not on_a_dial or (steps < 0).sum() != 1 or seconds[-1] >= seconds.max():
        return None
    step = 12 * 3600 + float(steps.min())
    return step if 0 <= step <= 5 * 3600 else None


def _passes_midnight(seconds: Floats) -> bool:
    """Whether the times fall back once, where 0:00 after 23:59 would be a step like the others."""
    steps = np.diff(seconds)
    return bool(np.count_nonzero(steps < 0) == 1 and 0 <= 86_400 + steps.min() <= 2 * steps.max())


def _after_midnight(seconds: Floats, heading: Heading, hints: Hints) -> Mask:
    """The early times, where all the times gather around midnight."""
    times = np.unique(seconds[np.isfinite(seconds)])
    early: Mask = np.zeros(len(seconds), dtype=bool)
    if len(times) < 2 or times[0] < 0 or times[-1] > 86_400 or hints.read_as == "h:mm":
        return early
    gaps = np.diff(times)
    early[:] = seconds <= times[np.argmax(gaps)]
    if hints.read_as == "overnight":
        return early & bool(gaps.max() > 86_400 - np.ptp(times))
    if gaps.max() <= 12 * 3600 or times[-1] < 20 * 3600:
        return np.zeros_like(early)
    if heading.mentions(r"bed\w*|a?sleep\w*"):
        return early
    raise AmbiguousError(
        f"The times in {quoted(heading.name)} lie on both sides of midnight.",
        "read_as",
        {"overnight": "the early ones belong to the next day", "h:mm": "they all belong to one day"},
        heading.name,
    )
