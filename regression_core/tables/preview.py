"""Shows a file's own rows, each with what the reader made of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from regression_core.arrays import Indices
from regression_core.tables.options import ENCODINGS, Options
from regression_core.tables.reading import BY_CHOICE, OTHER_TABLE, Reading
from regression_core.tables.selection import Selection
from regression_core.tables.table import Table

Role = Literal["header", "units", "data", "left out"]
_BYTES_FOR_NAMES = 30_000


@dataclass(frozen=True)
class Row:
    """`number` counts from 1. `reason` says why the row is left out, or else anything notable about it."""

    number: int
    cells: tuple[str, ...]
    role: Role
    reason: str = ""


@dataclass(frozen=True)
class Decoded:
    """The column names in one encoding, and a few cells that depend on it."""

    encoding: str
    label: str
    names: tuple[str, ...]
    examples: tuple[str, ...]


class Preview(Reading):
    """A reading that can be looked at. It raises no `DataError`: see `table` and `error`."""

    def __init__(self, content: bytes, options: Options | None = None) -> None:
        super().__init__(content, options or Options())
        self._content = content
        self._offers: dict[tuple[int, int], Indices] = {}

    @property
    def row_count(self) -> int:
        return self.sheet.height if self.sheet else 0

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.sheet.sheets if self.sheet else ()

    @property
    def encoding_assumed(self) -> bool:
        return bool(self.sheet and self.sheet.encoding_assumed)

    def rows(self, first: int = 1, count: int = 50, selection: Selection | None = None) -> list[Row]:
        """`count` rows from the number `first` on. The rows that `selection` left out are marked too."""
        if self.sheet is None:
            return []
        first = max(first, 1)
        left_out = {**self.set_aside, **(selection.left_out if selection else {})}
        reasons = {row: reason for reason, rows in left_out.items() for row in _within(rows, first, count)}
        used = set(_within(self.table.rows, first, count)) if self.table else set()
        shown = []
        for number, cells in enumerate(self.sheet.rows(first - 1, first - 1 + count), first):
            comment = self.sheet.comments.get(number - 1)
            role, reason = self._mark(number, bool(cells or comment), reasons.get(number), number in used)
            shown.append(Row(number, tuple(cells if cells or comment is None else [comment]), role, reason))
        return shown

    def _mark(self, number: int, filled: bool, reason: str | None, used: bool) -> tuple[Role, str]:
        assert self.sheet is not None
        row = number - 1
        if row in self.header.rows:
            return "units" if row == self.header.units_row else "header", ""
        if reason or not filled:
            return "left out", reason or "empty"
        if used and number in self.options.keep_rows:
            return "data", "put back by you"
        if used:
            return "data", self.sheet.remarks.get(row, "")
        if number in self.options.drop_rows:
            return "left out", BY_CHOICE
        if row in self.sheet.comments:
            return "left out", "a comment"
        if self.start is None:
            return "left out", "not read"
        if self.understood.block and row not in self.blocks[self.understood.block - 1].span:
            return "left out", OTHER_TABLE
        # A row of data in a table that then failed.
        return ("left out", "above the table") if row < self.start else ("data", "")

    def rows_to_offer_back(self, x: int, y: int) -> Indices:
        """The rows that give no point by `earlier_rules`, but would today. `x` and `y` are positions."""
        if not self.options.earlier_rules or self.table is None:
            return np.arange(0)
        if (x, y) not in self._offers:
            today = Reading(self._content, replace(self.options, earlier_rules=False))
            self._offers[x, y] = np.arange(0)
            # A table that is now turned has other rows.
            if today.table and today.understood.turned == self.understood.turned:
                self._offers[x, y] = np.setdiff1d(
                    _complete_rows(today.table, [x, y]), _complete_rows(self.table, [x, y])
                )
        return self._offers[x, y]

    @cached_property
    def other_encodings(self) -> list[Decoded]:
        """How the top of a text file reads in each encoding that it is valid in. Empty for any other file."""
        if self.sheet and self.sheet.understood.encoding is None:
            return []
        top = bytes(self._content[:_BYTES_FOR_NAMES])
        if len(self._content) > len(top):
            top = top[: max(top.rfind(b"\n"), top.rfind(b"\r"), 0)]
        plain = replace(self.options, block=None, corrections=())
        decodings = []
        for encoding, label in ENCODINGS.items():
            reading = Reading(top, replace(plain, encoding=encoding))
            if reading.sheet and reading.table and len(reading.table.columns) > 1:
                cells = (
                    cell
                    for row in reading.sheet.rows(reading.start or 0, 200)
                    for cell in row
                    if not cell.isascii()
                )
                names = tuple(column.name for column in reading.table.columns)
                decodings.append(Decoded(encoding, label, names, tuple(dict.fromkeys(cells))[:3]))
        return decodings


def _complete_rows(table: Table, positions: list[int]) -> Indices:
    by_position = {column.heading.position: column.values for column in table.columns}
    complete = np.ones(len(table.rows), dtype=bool)
    for position in positions:
        values = by_position.get(position)
        complete &= values is not None and np.isfinite(values)
    return table.rows[complete]


def _within(rows: Indices, first: int, count: int) -> list[int]:
    start, stop = np.searchsorted(rows, [first, first + count])
    return [int(row) for row in rows[start:stop]]
