"""Finds the header and the first row of data among the top rows of a file."""

import re
import statistics
from dataclasses import dataclass, replace

from regression_core.errors import DataError
from regression_core.tables.cells import VALUE_KINDS, Kind, Rows, kind_of

_YEAR = re.compile(r"(?:1[89]|20|21)\d\d")
_RULE = re.compile(r"[-=_+|: ]*[-=_]{3,}[-=_+|: ]*")


@dataclass(frozen=True)
class Layout:
    """Rows count from 0. `names` is the header, and `upper` a second header row above it."""

    start: int
    value_columns: tuple[int, ...]
    header_row: int | None = None
    names: tuple[str, ...] = ()
    upper: tuple[str, ...] = ()


class _Head:
    """The top rows, with the kind of each cell and of each column that holds values."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.kinds = [[kind_of(cell) for cell in row] for row in rows]
        counts = [sum(kind in VALUE_KINDS for kind in kinds) for kinds in self.kinds]
        least = min(2, max(counts, default=0)) or 1
        body = [index for index, count in enumerate(counts) if count >= least]
        self.columns: dict[int, Kind] = {}
        for column in range(statistics.median_high(len(rows[index]) for index in body) if body else 0):
            kinds = [self.kind(index, column) for index in body]
            best = max(VALUE_KINDS, key=kinds.count)
            if kinds.count(best) >= max(1, kinds.count(Kind.TEXT)):
                self.columns[column] = best
        fits = [self._fits(index) for index in range(len(rows))]
        usual = statistics.median(fits[index] for index in body) if body else 0
        self.data_rows = [i for i, fit in enumerate(fits) if 2 * fit > usual and fit > self._words(i)]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def kind(self, row: int, column: int) -> Kind:
        return self.kinds[row][column] if column < len(self.kinds[row]) else Kind.MISSING

    def is_blank(self, row: int) -> bool:
        return not any(self.rows[row])

    def covers(self, row: int) -> bool:
        """Whether the row has a cell above most columns of values, as a header does and a title does not."""
        above = sum(bool(self.cell(row, column)) for column in self.columns)
        filled = sum(map(bool, self.rows[row]))
        wide_enough = filled > 1 or len(self.rows[row]) == len(self.rows[self.data_rows[0]]) == 1
        if filled == 1 and not self.rows[row][0] and len(self.columns) == 2:
            wide_enough = True
        return wide_enough and 2 * above >= len(self.columns) and not _RULE.fullmatch("".join(self.rows[row]))

    def is_words(self, row: int) -> bool:
        return self._words(row) > 0 and self._fits(row) == 0 and self.covers(row)

    def is_full_header(self, row: int) -> bool:
        names = {self.cell(row, column) for column in self.columns}
        return row >= 0 and self.is_words(row) and "" not in names and len(names) == len(self.columns)

    def names_periods(self, row: int) -> bool:
        """Whether the row names its columns by year or date, above values that are neither."""
        later = [index for index in self.data_rows[:50] if index > row]
        named = [c for c in self.columns if self.kind(row, c) in VALUE_KINDS]
        cells = [self.cell(row, column) for column in named]
        if len(cells) < 2 or not later:
            return False
        if self.rows[row][0] == "" and cells == [str(number) for number in range(len(cells))]:
            return True
        if not all(map(_YEAR.fullmatch, cells)):
            return False
        ordered = sorted(set(cells))
        years_below = max(sum(bool(_YEAR.fullmatch(self.cell(i, c))) for i in later) for c in named)
        in_order = len(ordered) > 1 and list(dict.fromkeys(cells)) in (ordered, ordered[::-1])
        return in_order and years_below < 0.8 * len(later)

    def _fits(self, row: int) -> int:
        return sum(self.kind(row, column) is kind for column, kind in self.columns.items())

    def _words(self, row: int) -> int:
        """Cells that do not belong in their column of values."""
        return sum(self.kind(row, c) not in (kind, Kind.MISSING) for c, kind in self.columns.items())


def find_layout(rows: Rows, comments: dict[int, Rows], header_row: int | None) -> Layout:
    """`comments` holds the possible names in the last comment above the table, by its row."""
    if header_row is not None:
        return _chosen_layout(rows, comments, header_row)
    head = _Head(rows)
    if not head.data_rows:
        return _layout_without_values(rows)
    columns = tuple(head.columns)
    header = _header_row(head)
    if header is None:
        start = _top_of_block(head)
        for row, splits in comments.items():
            for names in splits:
                if len(names) == len(rows[head.data_rows[0]]) and not any(map(any, rows[row + 1 : start])):
                    return Layout(start, columns, row, tuple(names))
        return Layout(start, columns)
    start = header + 1
    while start < len(rows) - 1 and _RULE.fullmatch("".join(rows[start])):
        start += 1
    layout = Layout(start, columns, header, tuple(rows[header]))
    if header > 0 and _is_upper_header(head, header - 1):
        return replace(layout, upper=tuple(rows[header - 1]))
    return layout


def _header_row(head: _Head) -> int | None:
    first = head.data_rows[0]
    if (below := _header_below_metadata(head)) is not None:
        return below
    above = [row for row in range(first - 1, -1, -1) if not head.is_blank(row)]
    if head.names_periods(first) and not (first - 1 in above and head.is_full_header(first - 1)):
        return first
    for row in above:
        if head.is_words(row):
            return row
        # Names such as "dose, 10, 20", unless this is a spoilt row of data under a real header.
        if head.covers(row) and head.kind(row, 0) is Kind.TEXT and row == above[0]:
            spoilt = len(above) > 1 and head.is_full_header(above[1]) and above[1] == row - 1
            if not spoilt and len(head.rows[row]) >= len(head.rows[first]) and 0 in head.columns:
                return row
    return None


def _header_below_metadata(head: _Head) -> int | None:
    """A header under a few lines such as "Range, 0, 100", which pass for data."""
    early = head.data_rows[: len(head.data_rows) // 2 + 1]
    first = early[0]
    if any(head.is_full_header(row) for row in range(max(0, first - 2), first)):
        return None
    for row in range(first + 1, early[-1]):
        if head.is_full_header(row) or (row in early and head.is_blank(row - 1) and head.names_periods(row)):
            return row
    return None


def _is_upper_header(head: _Head, row: int) -> bool:
    return head.is_words(row) and not head.rows[row][0].endswith(":")


def _top_of_block(head: _Head) -> int:
    """Without a header, sparse rows just above the first full one are data too."""
    start = head.data_rows[0]
    while start > 0 and any(head.kind(start - 1, column) in VALUE_KINDS for column in head.columns):
        start -= 1
    return start


def _layout_without_values(rows: Rows) -> Layout:
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        raise DataError("The file has no rows of data: it holds only comments, a header or empty cells.")
    header = max(filled, key=lambda index: sum(map(bool, rows[index])))
    return Layout(header + 1, (), header, tuple(rows[header]))


def _chosen_layout(rows: Rows, comments: dict[int, Rows], header_row: int) -> Layout:
    if header_row > len(rows):
        raise DataError(f"Row {header_row:,} cannot be the header: the file has {len(rows):,} rows.")
    columns = tuple(_Head(rows[header_row:]).columns)
    if header_row == 0:
        return Layout(0, columns)
    names = comments.get(header_row - 1, [rows[header_row - 1]])[0]
    if not any(names):
        raise DataError(f"Row {header_row:,} cannot be the header: it is empty or a comment.")
    return Layout(header_row, columns, header_row - 1, tuple(names))
