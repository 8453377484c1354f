"""Gives each row of the header its part, and each column one name of its own and any unit."""

import itertools
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

from regression_core.tables.cells import Rows
from regression_core.tables.columns import Heading
from regression_core.tables.sheet import Sheet
from regression_core.tables.spellings import Kind, kind_of
from regression_core.tables.structure.layout import Layout
from regression_core.tables.values.units import is_unit

ROW_NAME = "Row name"
_TOLERANCE = re.compile(r"\(?(?:±|\+/?[-−]) ?([.,]?\d[^()]*)\)?")


@dataclass(frozen=True, eq=False)
class Header:
    """Rows count from 0, and `rows` are all that belong to the header."""

    headings: list[Heading]
    rows: tuple[int, ...] = ()
    names_row: int | None = None
    units_row: int | None = None
    has_row_names: bool = False


def read_header(sheet: Sheet, layout: Layout, chosen: int | None) -> Header:
    """`chosen` is the row of names that the user picked."""
    widths = Counter(map(len, layout.sample))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    separator = sheet.understood.separator
    band = _lined_up(layout.header, usual, chosen) if separator == " " and layout.header else layout.header
    # Words that no row has cells for are a title, or names whose own spaces hide where each one ends.
    if (
        separator == " "
        and chosen is None
        and all(len(row) > max(widths, default=len(row)) for row in band.values())
    ):
        band = {}
    if not band:
        written = 0 if separator == " " else min(sheet.length(layout.start), max(widths, default=0))
        unnamed = [Heading("")] * (max(usual, written) - len(sheet.names))
        return Header(_distinct([*map(Heading, sheet.names), *unnamed]))
    # A header that ends in separators has unnamed columns there.
    width = max(max(len(row), 0 if separator == " " else sheet.length(n)) for n, row in band.items())
    has_row_names = usual == width + 1 and _starts_with_row_names(sheet, layout)
    if has_row_names or separator not in (",", " ") or _commas_only_separate(sheet, layout, usual):
        # Only commas and spaces also occur inside cells, so any other extra cell is a column with no name.
        width = max(width, usual)
    rows = [[*([ROW_NAME] if has_row_names else []), *map(_tidy, row)] for row in band.values()]
    rows, numbers = [row + [""] * (width - len(row)) for row in rows], list(band)

    tolerances = [""] * width
    if (
        len(rows) > 1
        and not sheet.understood.earlier_rules
        and numbers[-1] != chosen
        and _are_tolerances(rows[-1])
    ):
        tolerances = [_TOLERANCE.sub(r"\1", cell) for cell in rows.pop()]
    names = numbers.index(chosen) if chosen in numbers else _names_row(rows, layout.value_columns)
    below = [index for index in range(names + 1, len(rows)) if _are_units(rows[index], layout.value_columns)]
    # Symbols such as t and T may stand between the names and the units.
    in_units = max(below, key=lambda index: sum(map(is_unit, rows[index])), default=None)
    units = [""] * width if in_units is None else rows[in_units]
    top = names
    while top > 0 and not _tell_columns_apart(_joined(rows[top : names + 1]), rows[top - 1]):
        top -= 1
    headings = [
        Heading(name or unit, _bare(unit) if name else "", _aliases([row[c] for row in rows], name, unit))
        for c, (name, unit) in enumerate(zip(_joined(rows[top : names + 1]), units, strict=True))
    ]
    headings = [replace(heading, tolerance=size) for heading, size in zip(headings, tolerances, strict=True)]
    return Header(
        _distinct(headings),
        tuple(number for number in layout.header if number >= numbers[top]),
        numbers[names],
        None if in_units is None else numbers[in_units],
        has_row_names,
    )


def _tidy(name: str) -> str:
    """macOS stores an accent apart from its letter, and nobody types it so."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _lined_up(band: dict[int, list[str]], width: int, chosen: int | None) -> dict[int, list[str]]:
    """Between spaces, only a row with a word for every column shows which word belongs to which."""
    rows = {number: _units_rejoined(row, width) for number, row in band.items()}
    names = max(rows) if chosen is None else chosen
    full = {number: row for number, row in rows.items() if len(row) == width or number == chosen}
    return full or {names: rows[names]}


def _units_rejoined(cells: list[str], width: int) -> list[str]:
    """Spaces split "Time (s)" in two, and a label such as "Data:" may stand before the names."""
    if len(cells) <= width:
        return cells
    joined: list[str] = []
    for cell in cells[1:] if cells[0].endswith(":") else cells:
        if joined and cell.startswith(("(", "[")):
            joined[-1] += f" {cell}"
        else:
            joined.append(cell)
    return joined


def _starts_with_row_names(sheet: Sheet, layout: Layout) -> bool:
    """R's `write.table` gives each row a name of its own, and the header no cell for it."""
    first = [row[0] for row in layout.sample]
    # Between commas, "1,5,3" under two names is more likely a decimal comma than a row called 1.
    stands_alone = sheet.understood.separator != "," or sheet.starts_with_quoted_number
    counted = stands_alone and all(map(str.isdigit, first))
    alike = Counter(map(len, layout.sample)).most_common(1)[0][1] > 0.8 * len(first)
    return alike and len(set(first)) == len(first) and (counted or 0 not in layout.value_columns)


def _commas_only_separate(sheet: Sheet, layout: Layout, width: int) -> bool:
    """Whether most rows have this width and decimal points, and no comma may be inside words or a number."""
    rows = [row for row in layout.sample if len(row) == width]
    if sheet.understood.separator != "," or 2 * len(rows) <= len(layout.sample):
        return False
    for left, right in itertools.pairwise(zip(*rows, strict=True)):
        if kind_of(left[0]) is kind_of(right[0]) is Kind.TEXT:
            return False
        pairs = map(",".join, zip(left, right, strict=True))
        if all(re.fullmatch(r"\D?\d{1,3},\d{3}(?:\.\d+)?|\d{1,3}\.\d{3},\d+", pair) for pair in pairs):
            return False
    return 2 * sum(any(re.fullmatch(r"[-+]?\d*\.\d+", cell) for cell in row) for row in rows) > len(rows)


def _are_tolerances(row: list[str]) -> bool:
    return any(row) and all(_TOLERANCE.fullmatch(cell) for cell in row if cell)


def _names_row(rows: Rows, value_columns: tuple[int, ...]) -> int:
    """The last row, unless that or an earlier one holds units or a survey tool's own codes."""
    for index in range(1, len(rows)):
        if all(cell.startswith('{"') for cell in rows[index] if cell):
            return max(0, index - 2)
        above = [name for name, cell in zip(rows[index - 1], rows[index], strict=True) if cell]
        # Under "wire A, wire A, wire B, wire B", V and I are names.
        named = all(above) and len(set(above)) == len(above)
        bracketed = all(cell.startswith(("(", "[")) for cell in rows[index] if cell)
        if _are_units(rows[index], value_columns) and (named or bracketed or index > 1):
            return index - 1
    return len(rows) - 1


def _are_units(row: list[str], value_columns: tuple[int, ...]) -> bool:
    cells = [row[c] for c in value_columns if c < len(row) and row[c]]
    known = sum(is_unit(cell) and not re.search(r"\w ?[(\[]", cell.removeprefix("in ")) for cell in cells)
    if {"x", "y"} & {cell.lower() for cell in cells}:
        return False
    return 2 * known >= max(1, len(cells)) or (
        known > 0 and all(len(cell) <= 6 or is_unit(cell) for cell in cells)
    )


def _tell_columns_apart(names: list[str], above: list[str]) -> bool:
    given = [name for name, upper in zip(names, above, strict=True) if name or upper]
    return all(given) and len(set(given)) == len(given)


def _joined(rows: Rows) -> list[str]:
    """Each column's cells as one name. A merged cell leaves its text in the first column that it spans."""
    names, groups = [], [""] * len(rows)
    for cells in zip(*rows, strict=True):
        first = next((level for level, cell in enumerate(cells) if cell), 0)
        groups[first:] = cells[first:]
        names.append(" ".join(dict.fromkeys(filter(None, groups))))
    return names


def _aliases(cells: list[str], name: str, unit: str) -> tuple[str, ...]:
    return (*filter(None, cells), " ".join(filter(None, cells)), f"{name} ({_bare(unit)})")


def _bare(unit: str) -> str:
    return re.sub(r"^(?:in )?[(\[](.*)[)\]]$|^in (.*)|^-+$", r"\1\2", unit)


def _distinct(as_read: list[Heading]) -> list[Heading]:
    given = {heading.name for heading in as_read}
    distinct: dict[str, Heading] = {}
    copies: Counter[str] = Counter()
    for position, heading in enumerate(as_read):
        name = base = heading.name or f"Column {position + 1}"
        while name in distinct or (name != heading.name and name in given):
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        distinct[name] = replace(
            heading, name=name, name_in_file=name, named=bool(heading.name), position=position
        )
    return list(distinct.values())
