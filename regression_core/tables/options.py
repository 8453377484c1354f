"""How a file is read: what the caller overrides, or what was found."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regression_core.errors import AmbiguousError, DataError

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "vertical bar"}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
CHOICES = {
    "separator": tuple(SEPARATORS),
    "decimal": (".", ","),
    "date_order": ("day", "month", "year"),
    "turned": (True, False),
}
# `read_as` takes one answer from each of these groups for a column.
SPELLINGS = {
    "text": "text, whatever it looks like",
    "number": "202211 is a number, not a date",
    "h:mm": "8:45 is hours and minutes",
    "m:ss": "8:45 is minutes and seconds",
    "overnight": "0:30 comes after 23:30",
    "multiplier": "1.2K is 1,200",
    "unit": "1.2K is 1.2, in the unit K",
    "month and day": "Mar 10 is the 10th of March",
    "month and year": "Mar 10 is March 2010",
    "years": "only the whole years",
    "quarters": "only the quarters",
    "months": "only the months",
    "days": "only the full dates",
    "12-hour clock": "1:00 comes after 12:59",
    "ratio": "1:10 is 0.1",
    "fraction": "3/4 is 0.75",
    "month/day": "3/4 is the 4th of March",
    "day/month": "3/4 is the 3rd of April",
}
CODES = {
    "codes are missing": "a code such as −999 is missing",
    "codes are data": "a number such as −999 is data",
}
GAPS = {
    "fill down": "each value fills the empty cells under it",
    "gaps are missing": "empty cells are missing",
}
RUNS = {"all runs": "all its runs are used"} | {f"run {n}": f"only run {n} is used" for n in range(1, 7)}
WORDS = {"skip words": "rows with words are left out"}
_GROUPS = (SPELLINGS, CODES, GAPS, RUNS, WORDS)
READINGS = SPELLINGS | CODES | GAPS | RUNS | WORDS
ALL_BLOCKS = 0


@dataclass(frozen=True)
class Options:
    """The defaults leave each choice to the reader.

    Rows count from 1 and columns from 0, as the preview shows them. A `header_row` of 0 means no header.
    `block` counts stacked tables from 1, and 0 joins them. `corrections` holds (row, column, text), and
    `read_as` holds (a column's name, a key of READINGS). `earlier_rules` is explained in `earlier_rules.py`.
    """

    sheet: str | int | None = None
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    block: int | None = None
    turned: bool | None = None
    keep_rows: tuple[int, ...] = ()
    drop_rows: tuple[int, ...] = ()
    corrections: tuple[tuple[int, int, str], ...] = ()
    read_as: tuple[tuple[str, str], ...] = ()
    earlier_rules: bool = False

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise DataError(f"{name} must be one of {', '.join(map(repr, allowed))}.")
        if self.header_row is not None and not _counts_from(0, self.header_row):
            raise DataError("header_row must be a row number from 1, or 0 for no header.")
        if self.block is not None and not _counts_from(0, self.block):
            raise DataError("block must be a table's number from 1, or 0 for all of them.")
        if not all(_counts_from(1, row) for row in (*self.keep_rows, *self.drop_rows)):
            raise DataError("keep_rows and drop_rows must be row numbers from 1.")
        if both := set(self.keep_rows) & set(self.drop_rows):
            raise DataError(f"Row {min(both):,} is in both keep_rows and drop_rows.")
        if not all(map(_is_correction, self.corrections)):
            raise DataError("Each correction must be a row from 1, a column's position from 0, and text.")
        if not all(len(pair) == 2 and pair[1] in READINGS for pair in self.read_as):
            raise DataError(f"read_as must give columns one of {', '.join(map(repr, READINGS))}.")

    @classmethod
    def of(cls, **keywords: Any) -> "Options":
        """From `read_table`'s keywords, which may be lists and dictionaries."""
        try:
            for name in ("keep_rows", "drop_rows"):
                keywords[name] = tuple(keywords[name])
            for name in ("corrections", "read_as"):
                given = keywords[name]
                keywords[name] = tuple(map(tuple, _pairs(given) if isinstance(given, Mapping) else given))
        except TypeError as error:
            raise DataError(f"{name} must be a list, not {keywords[name]!r}.") from error
        return cls(**keywords)

    def answering(self, question: AmbiguousError, answer: str) -> "Options":
        """With one of the question's `readings` chosen."""
        if question.option == "rows":
            return self.using_rows(question.rows, answer == "keep_rows")
        if question.column is None:
            change: dict[str, Any] = {question.option: answer}
            return replace(self, **change)
        return self.reading(question.column, answer)

    def answer(self, column: str, group: Collection[str]) -> str | None:
        """The column's reading among those of one group, such as CODES."""
        return next(
            (reading for name, reading in self.read_as[::-1] if name == column and reading in group), None
        )

    def reading(self, column: str, reading: str | None) -> "Options":
        """With the column read in this way or, for None, as the reader finds."""
        rivals = next((group for group in _GROUPS if reading in group), READINGS)
        others = tuple(pair for pair in self.read_as if pair[0] != column or pair[1] not in rivals)
        return replace(self, read_as=others if reading is None else (*others, (column, reading)))

    def using(self, row: int, used: bool | None) -> "Options":
        """With the row put back, left out or, for None, judged by the reader."""
        return self.using_rows([row], used)

    def using_rows(self, rows: Collection[int], used: bool | None) -> "Options":
        kept, dropped = set(self.keep_rows) - set(rows), set(self.drop_rows) - set(rows)
        if used is not None:
            (kept if used else dropped).update(rows)
        return replace(self, keep_rows=tuple(sorted(kept)), drop_rows=tuple(sorted(dropped)))


def _pairs(readings: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """A column that has been asked two questions has a list of answers."""
    for column, given in readings.items():
        for reading in given if isinstance(given, list | tuple) else [given]:
            yield column, reading


def _counts_from(first: int, value: object) -> bool:
    return isinstance(value, int | np.integer) and first <= int(value) < 2**31


def _is_correction(cell: tuple[object, ...]) -> bool:
    return (
        len(cell) == 3 and _counts_from(1, cell[0]) and _counts_from(0, cell[1]) and isinstance(cell[2], str)
    )
