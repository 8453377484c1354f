"""Gives each column its one type, by handing its cells to the reader that most of them call for."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Indices, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import (
    Cells,
    Texts,
    as_texts,
    ends_with_digit,
    holds,
    matches,
    spread_sample,
)
from regression_core.tables.columns import Column, Heading, Hints, Values
from regression_core.tables.limits import is_much
from regression_core.tables.options import SPELLINGS, Options
from regression_core.tables.sheet import Sheet
from regression_core.tables.spellings import (
    DATE_LIKE,
    DURATION_LIKE,
    MISSING,
    NOTATION_LIKE,
    NUMBER_LIKE,
    PLUS_MINUS,
    RATIO,
    VALUE_LIKE,
    YEAR,
    any_of,
)
from regression_core.tables.structure.body import Body
from regression_core.tables.structure.names import Header
from regression_core.tables.values import durations, moments, notations, numbers, periods, units

_Family = Literal["number", "date", "duration"]

_CLASS_NAME = r"\d{1,2}[A-Ea-c]"


def read_columns(body: Body, header: Header, uncorrected: Sheet, options: Options) -> list[Column]:
    """A column with neither a name nor a cell is dropped. R's row names are text."""
    separator = uncorrected.understood.separator

    @functools.cache
    def find_likely_decimal() -> str | None:
        # Of a workbook, only the cells typed as text show their author's decimal mark.
        top = [column.take(body.rows[:200]) for column in uncorrected.columns[:100]]
        return numbers.likely_mark(
            [cells.text.tolist() for cells in top if cells.text is not None], separator
        )

    shared = Hints(
        options.decimal, options.date_order, None, separator, find_likely_decimal, options.earlier_rules
    )
    read_as = {name: reading for name, reading in options.read_as if reading in SPELLINGS}
    if header.has_row_names:
        read_as[header.headings[0].name] = "text"
    columns = []
    for heading, cells in zip(header.headings, body.columns, strict=False):
        hints = replace(shared, read_as=read_as.get(heading.name))
        if not heading.named and not cells.filled().any():
            continue
        if corrections := _corrections(options, heading.position, body.rows):
            in_file = uncorrected.widened(heading.position + 1).columns[heading.position].take(body.rows)
            columns.append(read_corrected(heading, in_file, corrections, hints))
        else:
            columns.append(read_column(heading, cells, hints))
    if sum(column.kind != "text" for column in columns) == 1:
        # Month names are labels, unless nothing else could be x.
        return [
            read_column(c.heading, c.cells, replace(shared, read_as="number"))
            if c.kind == "text" and c.name not in read_as
            else c
            for c in columns
        ]
    return columns


def read_column(heading: Heading, cells: Cells, hints: Hints) -> Column:
    column = _read_cells(heading, cells, hints)
    if hints.earlier_rules or hints.read_as == "text" or not _has_notations(column):
        return column
    assert cells.text is not None
    try:
        text, notes = notations.respelt(cells.text, heading, hints.read_as)
    except AmbiguousError as question:
        return _asking(heading, cells, "number", question)
    # The 0.005 of 1.234 ± 0.005 shows the decimal mark.
    shown = numbers.marks_shown(notations.uncertainties(cells.sample))
    hints = replace(hints, decimal=hints.decimal or (next(iter(shown)) if len(shown) == 1 else None))
    if hints.read_as in ("month/day", "day/month"):
        hints = replace(hints, read_as="month and day")
    column = _read_cells(heading, Cells(cells.size, cells.numbers, text), hints)
    return replace(column, cells=cells, notes=(*notes, *column.notes) if column.kind != "text" else ())


def _has_notations(column: Column) -> bool:
    cells = column.cells
    if cells.text is None or cells.plain is not None or column.kind == "date":
        return False
    if column.values is None:
        return bool(matches(cells.sample, NOTATION_LIKE).mean() > 0.1)
    # These two were read, as a number with a flag and as a time.
    if matches(cells.sample, any_of(PLUS_MINUS, RATIO)).any():
        return True
    return bool(column.unread[1].any() and matches(cells.text[column.unread[1]], NOTATION_LIKE).any())


def _asking(
    heading: Heading, cells: Cells, kind: Literal["number", "date"], question: AmbiguousError
) -> Column:
    choices = tuple(question.readings) if question.column else ()
    return Column(heading, cells, kind, choices=choices, question=question.with_traceback(None))


def _read_cells(heading: Heading, cells: Cells, hints: Hints) -> Column:
    if hints.read_as == "number" and (months := periods.read_month_names(cells.as_text(), heading)):
        return _column(heading, cells, months, hints)
    if hints.read_as == "text" or _is_plainly_text(cells):
        return Column(heading, cells, "text")
    if hints.read_as != "number" and (times := durations.read_bare_clock(cells, heading, hints)):
        return _column(heading, cells, times, hints)
    if plain := _trusted(cells, hints):
        # With decimal points, the text says no more than the numbers, and takes twice their memory.
        return _column(
            heading, cells if plain.convention == "," else Cells(cells.size, plain.values), plain, hints
        )
    text = Cells(cells.size, text=cells.text).as_text()
    present = _present(text)
    typed = np.broadcast_to(np.nan, cells.size) if cells.numbers is None else cells.numbers
    arrived = np.zeros(0) if cells.numbers is None else typed[~np.isnan(typed)]
    if not present.any():
        return _column(heading, cells, Values(typed.copy()), hints)
    family = _family(spread_sample(_part(text, present)), int(np.count_nonzero(present)), arrived)
    if family is None:
        return Column(heading, cells, "text")
    if family != "number" and len(arrived):
        text, present = cells.as_text(), present | ~np.isnan(typed)
    try:
        read = _read(family, _part(text, present), heading, hints, arrived)
    except AmbiguousError as question:
        return _asking(heading, cells, "date" if family == "date" else "number", question)
    flaws = tuple(
        replace(flaw, cells=_spread(flaw.cells, present, False)) for flaw in read.flaws if flaw.cells.any()
    )
    if not len(arrived) and _only_looks_like_values(read, _part(text, present), hints):
        return Column(heading, cells, "text", flaws=flaws, choices=read.choices)
    absent = np.datetime64("NaT", "us") if read.values.dtype.kind == "M" else typed
    return _column(
        heading, cells, replace(read, values=_spread(read.values, present, absent), flaws=flaws), hints
    )


def read_corrected(heading: Heading, cells: Cells, corrections: Mapping[int, str], hints: Hints) -> Column:
    """The corrected column, with the unit, decimal mark and date order that the file's own cells have."""
    before = read_column(heading, cells, hints)
    if before.kind == "date":
        hints = replace(hints, date_order=hints.date_order or before.convention)
    elif before.values is not None:
        # Where neither the column nor the file shows a mark, a corrected cell is left to show its own.
        mark = before.convention or hints.decimal or hints.likely_decimal()
        hints = replace(hints, decimal=mark, separator="," if mark is None else hints.separator)
        swap = str.maketrans(".,", ",.")
        corrections = {
            row: text.translate(swap)
            if mark and numbers.OTHER_MARK[mark] in numbers.marks_shown([text])
            else text
            for row, text in corrections.items()
        }
    return read_column(before.heading, cells.replacing(corrections), hints)


def _is_plainly_text(cells: Cells) -> bool:
    """Spares a long column of labels any pass over all its cells."""
    if cells.numbers is not None or cells.plain is not None:
        return False
    return bool(matches(cells.sample, f"{MISSING}|{VALUE_LIKE}").mean() < 0.1)


def _trusted(cells: Cells, hints: Hints) -> Values | None:
    """The plain values, unless their points may mark thousands."""
    if cells.plain is None:
        return None
    if cells.plain_mark == ",":
        return None if hints.decimal == "." else Values(cells.plain, ",")
    sample = cells.sample.tolist()
    if hints.decimal != "," and (
        hints.decimal or hints.point_is_safe or any(numbers.marks_shown([cell]) for cell in sample)
    ):
        return Values(cells.plain, "." if any("." in cell.strip(".") for cell in sample) else None)
    return Values(cells.plain) if cells.text is None or not holds(cells.text, ".") else None


def _present(text: Texts) -> Mask:
    """The cells that are not missing markers, none of which ends with a digit."""
    present = ends_with_digit(text)
    present[~present] = ~matches(text[~present], MISSING)
    return present


def _part(text: Texts, which: Mask) -> Texts:
    return text if which.all() else text[which].reset_index(drop=True)


def _spread(values: NDArray[Any], present: Mask, absent: Any) -> NDArray[Any]:
    if present.all():
        return values
    spread = np.full(len(present), absent, dtype=values.dtype)
    spread[present] = values
    return spread


def _family(sample: Texts, count: int, arrived: NDArray[np.float64]) -> _Family | None:
    """What half of the cells are. `sample` stands for `count` of them, and others `arrived` as numbers."""
    weight, half = count / len(sample), (count + len(arrived)) / 2
    dated = matches(sample, DATE_LIKE)
    years = matches(sample, YEAR).sum() * weight + ((arrived >= 1500) & (arrived < 2200)).sum()
    if dated.sum() * weight >= half or (dated.sum() > 1 and dated.sum() * weight + years >= 1.8 * half):
        return "date"
    if matches(sample, DURATION_LIKE).sum() * weight >= half:
        return "duration"
    return "number" if (matches(sample, NUMBER_LIKE) & ~dated).sum() * weight + len(arrived) >= half else None


def _read(
    family: _Family, text: Texts, heading: Heading, hints: Hints, arrived: NDArray[np.float64]
) -> Values:
    if family == "number":
        return numbers.read_numbers(text, heading, hints, arrived)
    if family == "duration":
        return durations.read_durations(text, heading, hints)
    return (
        periods.read_seasons(text, heading)
        or periods.read_months_with_a_number(text, heading, hints)
        or moments.read_moments(text, heading, hints)
    )


def _column(heading: Heading, cells: Cells, read: Values, hints: Hints) -> Column:
    if (
        read.values.dtype.kind == "f"
        and not read.unit
        and (dates := periods.read_coded_dates(read.values, heading))
    ):
        read = replace(read, choices=dates.choices) if hints.read_as == "number" else dates
    if read.unit and read.unit != heading.unit:
        in_name = read.unit in units.named_in(replace(heading, unit="")) or (
            not read.unit.isalpha() and read.unit in heading.name
        )
        heading = replace(
            heading, unit=heading.unit if in_name or (heading.unit and not read.unit.isalpha()) else read.unit
        )
    kind: Literal["number", "date"] = "date" if read.values.dtype.kind == "M" else "number"
    return Column(heading, cells, kind, read.values, read.convention, read.notes, read.flaws, read.choices)


def _only_looks_like_values(read: Values, text: Texts, hints: Hints) -> bool:
    """Classes such as 7A, 7B, 8A and ranges such as 1990-1995 must stay usable as labels."""
    unread = np.count_nonzero(np.isnan(read.values))
    if "unit" in read.choices:
        # However few differ, the letters of 9B, 9B, 9C are no units.
        is_open = unread and hints.read_as not in read.choices and not hints.earlier_rules
        return is_much(int(unread), len(read.values)) or bool(is_open and matches(text, _CLASS_NAME).all())
    return int(unread) == len(read.values) and not any(flaw.cells.any() for flaw in read.flaws)


def uncertainty_columns(columns: list[Column], understood: Options, width: int) -> list[Column]:
    """A column past the sheet's `width` for the ± figures in each column's cells, or in its header."""
    if understood.earlier_rules:
        return []
    names = {column.name for column in columns}
    sources = (column for column in columns if f"± {column.name}" not in names)
    made = filter(None, (stated_uncertainties(column, understood) for column in sources))
    return [
        replace(column, heading=replace(column.heading, position=position))
        for position, column in enumerate(made, width)
    ]


def stated_uncertainties(column: Column, understood: Options) -> Column | None:
    """The column's ± figures, in its own unit where they are percentages."""
    cells, heading = column.cells, column.heading
    if column.kind != "number" or column.values is None:
        return None
    if cells.text is not None and cells.plain is None and matches(cells.sample, PLUS_MINUS).any():
        text = notations.uncertainties(cells.text)
    elif heading.tolerance:
        text = as_texts([heading.tolerance] * cells.size)
    else:
        return None
    in_percent = np.asarray(text.str.endswith("%"))
    hints = Hints(column.convention or understood.decimal, separator=" ")
    of_bars = Heading(f"± {heading.name}")
    read = read_column(of_bars, Cells(cells.size, text=text.str.rstrip("% ")), hints)
    if read.kind != "number" or read.values is None:
        return None
    sizes = read.values
    if "%" not in heading.name + heading.unit:
        sizes = np.where(in_percent, sizes * np.abs(column.values) / 100, sizes)
    # Nothing is converted, so ± 1 mm gives no error bar to 5.2 cm.
    is_alike = read.heading.unit in ("", heading.unit, *units.named_in(heading))
    of_bars = replace(of_bars, unit=heading.unit if is_alike else read.heading.unit)
    return Column(
        of_bars, Cells(cells.size, sizes), "number", sizes, uncertainty_of=column.name if is_alike else None
    )


def _corrections(options: Options, position: int, rows: Indices) -> dict[int, str]:
    """One column's corrected cells, by their place among `rows`."""
    cells = {row - 1: text.strip() for row, column, text in options.corrections if column == position}
    places = zip(cells, np.searchsorted(rows, list(cells)).tolist(), strict=True)
    return {place: cells[row] for row, place in places if place < len(rows) and rows[place] == row}
