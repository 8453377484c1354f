"""What must be asked before two columns give a line, and what the answers do to the table.

An answer changes the table itself, so that whatever is made from it needs no answers of its own.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from regression_core.arrays import Floats, Indices, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import Texts, matches, quoted
from regression_core.tables.columns import Column, Flaw
from regression_core.tables.options import CODES, GAPS, RUNS, WORDS, Options
from regression_core.tables.selection import examples, listed
from regression_core.tables.spellings import VALUE_LIKE
from regression_core.tables.structure.labels import PLAIN_LABEL
from regression_core.tables.structure.summaries import Doubt
from regression_core.tables.values.units import is_unit

# The last are what instruments and climate models write: 9.9e37 for an overload, 1e20 for a gap.
_CODE = re.compile(
    r"-9{2,}(?:\.9+)?|-9\.9+|9{3,}(?:\.9+)?|99\.9+|-(?:6{3,}|7{3,}|8{3,})|-32768"
    r"|-?(?:1e\+(?:20|3\d)|9\.9\d*e\+3[67]|3\.4\d*e\+38)"
)
# These are ordinary numbers too, so they must stand further apart.
_SMALL_CODES = (-1, -9, 99, 997, 998, 9997, 9998)
# Programs write these for a missing value, and people for 0.
_MAY_BE_ZERO = "(?i:none|nil)"
_SHORTEST_RUN = 3
_RUNS_DIFFER = 0.01


def about_rows(doubts: Mapping[int, Doubt]) -> AmbiguousError:
    """`doubts` go by row number. Rows that stand together, or share their doubt, are one question."""
    first, *later = sorted(doubts)
    rows = [first]
    for row in later:
        if row == rows[-1] + 1 or doubts[row].reason == doubts[first].reason:
            rows.append(row)
    if len(rows) == 1:
        question = f"Row {first:,} {doubts[first].reason}. Is it an observation?"
        readings = {"drop_rows": "no, leave it out", "keep_rows": "yes, use it"}
    else:
        question = f"Row {first:,} {doubts[first].reason}. Are rows {listed(np.array(rows))} observations?"
        readings = {"drop_rows": "no, leave them out", "keep_rows": "yes, use them"}
    return AmbiguousError(question, "rows", readings, rows=rows)


def ask_about_words(column: Column, rows: Indices, wanted: Mask, answers: Options) -> None:
    """Words such as "trace" or "<0.5" may stand for the extreme values, so even one may bias the line."""
    if column.cells.text is None or _is_settled(column, WORDS, answers):
        return
    missing, unreadable = column.unread
    places = np.flatnonzero(wanted & (missing | unreadable))
    text = column.cells.take(places).as_text()
    # A row that begins with Mean is no point, and a value in another unit has a reason of its own.
    is_explained = matches(text, PLAIN_LABEL) & (column.heading.position == 0)
    for flaw in column.flaws:
        is_explained |= flaw.cells[places] & (_are_measurements(text) if flaw.advice else True)
    words = np.zeros_like(wanted)
    words[places] = (unreadable[places] & ~is_explained) | matches(text, _MAY_BE_ZERO)
    if not words.any():
        return
    if (count := np.count_nonzero(words)) == 1:
        cells, advice, answer = "a cell", "Correct it, or leave its row out.", "leave that row out"
    else:
        cells, advice = f"{count:,} cells", "Correct them, or leave their rows out."
        answer = "leave those rows out"
    raise AmbiguousError(
        f"{quoted(column.name)} has {cells} that cannot be read as a {column.kind}: "
        f"{examples(column, rows, words)}. {advice}",
        "read_as",
        {"skip words": answer},
        column.heading.name_in_file,
        rows[words].tolist(),
    )


def _are_measurements(text: Texts) -> Mask:
    """True for 45 min and €6, but not for "10 plus"."""
    suffixes = text.str.replace(r"^.*\d\.? ?", "", regex=True)
    known = [suffix for suffix in suffixes.unique() if not suffix or is_unit(suffix)]
    return np.asarray(matches(text, VALUE_LIKE) & suffixes.isin(known))


def likely_codes(values: Floats) -> list[float]:
    """End values such as −999 that stand well apart from all the others."""
    low, high = float(values.min(initial=np.inf)), float(values.max(initial=-np.inf))
    for end in (low, high):
        is_small = end in _SMALL_CODES
        if is_small or _CODE.fullmatch(f"{end:.10g}"):
            rest = values[values != end]
            # Another code, as −999 beside −9999, would hide how far this one stands apart.
            further = likely_codes(rest)
            rest = rest[~np.isin(rest, further)]
            if len(rest) > (3 if is_small else 1):
                is_apart = np.abs(rest - end).min() > np.ptp(rest) * (2 if is_small else 0.5)
                if is_apart or end < -9 < 0 <= rest.min():
                    return [end, *further]
    return []


def ask_about_codes(column: Column, rows: Indices, used: Mask, answers: Options) -> None:
    if column.kind != "number" or column.values is None or _is_settled(column, CODES, answers):
        return
    codes = likely_codes(_finite(column.values))
    if codes and (coded := used & np.isin(column.values, codes)).any():
        named = " or ".join(f"{code:.10g}".replace("-", "−") for code in codes)
        raise AmbiguousError(
            f"In {quoted(column.name)}, {named} lies far from the other values. "
            "Does it stand for a missing one?",
            "read_as",
            {"codes are missing": "yes, leave those rows out", "codes are data": "no, it was measured"},
            column.heading.name_in_file,
            rows[coded].tolist(),
            f"exclude=[{', '.join(f'{code:.10g}' for code in codes)}] leaves them out too.",
        )


def ask_about_gaps(column: Column, partner: Column, rows: Indices, answers: Options) -> None:
    """Where most values have empty cells under them, as merged cells leave, and the `partner` goes on."""
    if column.values is None or partner.values is None or _is_settled(column, GAPS, answers):
        return
    if not column.unread[0].any():
        return
    empty = ~column.cells.filled()
    gaps = empty & np.isfinite(partner.values)
    # A group's mean is written once too, but beside an x that stays the same.
    if not (gaps[1:] & (partner.values[1:] != partner.values[:-1])).any():
        return
    values, is_gap = column.values[~empty], gaps[gaps | ~empty]
    followed = np.count_nonzero(~is_gap[:-1] & is_gap[1:])
    if not is_gap[0] and followed > max(1, 0.6 * len(values)) and (values[1:] != values[:-1]).all():
        raise AmbiguousError(
            f"{quoted(column.name)} seems to be written once, over its repeats. "
            "Does each value hold for the empty cells under it?",
            "read_as",
            {"fill down": "yes, fill them in", "gaps are missing": "no, leave those rows out"},
            column.heading.name_in_file,
            rows[gaps].tolist(),
        )


def ask_about_runs(
    x: Column, y: Column, others: Sequence[Column], rows: Indices, used: Mask, answers: Options
) -> None:
    """Where x starts again, the runs give different lines, and no other column says what they are."""
    if _is_settled(x, RUNS, answers) or len(starts := _run_starts(x)) < 2:
        return
    if any(_tells_runs_apart(column, starts) for column in others):
        return
    run = np.searchsorted(starts, np.flatnonzero(used), side="right")
    if not _lines_differ(x.as_numbers()[used], y.as_numbers()[used], run):
        return
    lasts = [*(starts[1:] - 1), len(rows) - 1]
    readings = {
        name: f"only rows {rows[first]:,} to {rows[last]:,}"
        for name, first, last in zip(list(RUNS)[1:], starts, lasts, strict=False)
    }
    raise AmbiguousError(
        f"{quoted(x.name)} starts again in row {listed(rows[starts[1:]])}, and {quoted(y.name)} then follows "
        "another line. Which rows belong to one measurement?",
        "read_as",
        readings | {"all runs": "all of them"},
        x.heading.name_in_file,
        rows[starts[1:]].tolist(),
    )


def answered(column: Column, answers: Options) -> Column:
    """The column as the answers about its codes, gaps and words have it."""
    if column.values is None:
        return column
    values, notes, flaws = column.values, column.notes, column.flaws
    if answers.answer(column.heading.name_in_file, WORDS):
        flaws = (*flaws, Flaw(column.unread[1], f"is not a {column.kind}"))
    if answers.answer(column.heading.name_in_file, CODES) == "codes are missing" and column.kind == "number":
        codes = likely_codes(_finite(values))
        flaws = (*flaws, *(Flaw(values == code, f"is {code:.10g}, a code for missing") for code in codes))
        values = np.where(np.isin(values, codes), np.nan, values)
    if answers.answer(column.heading.name_in_file, GAPS) == "fill down":
        values = values[np.maximum.accumulate(np.where(column.cells.filled(), np.arange(len(values)), 0))]
        notes = (*notes, f"Each value of {quoted(column.name)} also fills the empty cells under it.")
    is_changed = values is not column.values or flaws is not column.flaws
    return replace(column, values=values, notes=notes, flaws=flaws) if is_changed else column


def other_runs(columns: Collection[Column], answers: Options) -> dict[str, Mask]:
    """The rows outside a chosen run, under their reason."""
    reasons = {}
    for column in columns:
        answer = answers.answer(column.heading.name_in_file, RUNS)
        if answer and answer != "all runs" and len(starts := _run_starts(column)) > 1:
            run = np.searchsorted(starts, np.arange(column.cells.size), side="right")
            reasons[f"part of another run of {quoted(column.name)}"] = run != list(RUNS).index(answer)
    return reasons


def _is_settled(column: Column, group: Collection[str], answers: Options) -> bool:
    """A column that was made from others has no cells in the file to ask about."""
    name = column.heading.name_in_file
    return not name or answers.answer(name, group) is not None


def _finite(values: Floats) -> Floats:
    finite = np.isfinite(values)
    return values if finite.all() else values[finite]


def _run_starts(column: Column) -> Indices:
    """Where each run begins, if the column keeps one direction but for returns to about its start."""
    if column.values is None:
        return np.arange(0)
    top = np.diff(_finite(column.take(np.arange(min(100, column.cells.size))).as_numbers()))
    direction = np.sign(np.sign(top).sum())
    # A shuffled column shows itself at once.
    if (direction * top < 0).sum() > len(top) / _SHORTEST_RUN:
        return np.arange(0)
    values = column.as_numbers()
    places = np.flatnonzero(np.isfinite(values))
    values = direction * values[places]
    falls = np.flatnonzero(values[1:] < values[:-1]) + 1
    if not len(falls):
        return falls
    firsts, lasts = np.append(0, falls), np.append(falls, len(values)) - 1
    spans = values[lasts] - values[firsts]
    start_alike = np.ptp(values[firsts]) <= spans.min() / 3
    # The last run may have been broken off.
    lengths = lasts - firsts + 1
    if lengths[:-1].min() < _SHORTEST_RUN or lengths[-1] < 2 or not start_alike:
        return np.arange(0)
    return np.append(0, places[falls])


def _tells_runs_apart(column: Column, starts: Indices) -> bool:
    """Whether it names each of the first runs, in all their rows or only in the first."""
    firsts = starts[:10]
    rows = (np.minimum(firsts + below, column.cells.size - 1) for below in range(_SHORTEST_RUN))
    first, second, third = (column.cells.take(places).as_text() for places in rows)
    is_steady = all((cells == first).all() or (cells == "").all() for cells in (second, third))
    return is_steady and first.nunique() > 1


def _lines_differ(x: Floats, y: Floats, run: Indices) -> bool:
    """Chow's test of one line against a line for each run."""
    count = len(np.unique(run))
    if count < 2 or len(x) <= 2 * count:
        return False
    with np.errstate(all="ignore"):
        apart, together = _ssr(x, y, run), _ssr(x, y, np.zeros_like(run))
        between, within = 2 * count - 2, len(x) - 2 * count
        # Precise runs may differ beyond chance, and still by nothing that shows.
        if together - apart <= 1e-3 * len(y) * y.var():
            return False
        ratio = np.divide((together - apart) / between, apart / within)
    return bool(scipy.special.fdtrc(between, within, ratio) < _RUNS_DIFFER)


def _ssr(x: Floats, y: Floats, run: Indices) -> float:
    points = pd.DataFrame({"x": x, "y": y})
    dx, dy = (points - points.groupby(run).transform("mean")).to_numpy().T
    slopes = np.nan_to_num(np.bincount(run, dx * dy) / np.bincount(run, dx * dx))
    return float(np.square(dy - slopes[run] * dx).sum())
