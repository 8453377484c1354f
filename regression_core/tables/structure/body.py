"""The rows under a header, and those among them whose shape alone shows that they are no observations."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Indices, Mask
from regression_core.errors import DataError
from regression_core.tables import limits
from regression_core.tables.cells import Cells, Texts, as_texts, matches
from regression_core.tables.options import SEPARATORS
from regression_core.tables.sheet import Sheet
from regression_core.tables.spellings import MISSING, VALUE_LIKE, Kind, is_value, kind_of
from regression_core.tables.structure.layout import Layout
from regression_core.tables.values import units


@dataclass(frozen=True, eq=False)
class Body:
    """`rows` are the sheet's rows from 0, and every other index is a place among them."""

    layout: Layout
    columns: list[Cells]
    rows: Indices

    @classmethod
    def of(cls, sheet: Sheet, layout: Layout, stop: int, also: Collection[int] = ()) -> "Body":
        """From the layout's start up to `stop`, and `also` these rows."""
        span = slice(layout.start, max(layout.start, stop))
        rows = np.arange(span.start, span.stop)
        if also:
            rows = np.union1d(rows, [row for row in also if row < sheet.height]).astype(np.intp)
        columns = [column.take(rows if also else span) for column in sheet.columns]
        filled = np.isin(rows, list(sheet.overflow)) if sheet.overflow else np.zeros(len(rows), dtype=bool)
        for column in columns:
            if filled.all():
                break
            filled |= column.filled()
        return cls(layout, columns, rows).keeping(filled)

    def keeping(self, kept: Mask) -> "Body":
        if kept.all():
            return self
        places = np.flatnonzero(kept)
        return Body(self.layout, [column.take(places) for column in self.columns], self.rows[places])

    @property
    def value_columns(self) -> list[int]:
        return [c for c in self.layout.value_columns if c < len(self.columns)]

    @cached_property
    def valueless(self) -> Indices:
        """The rows with no value in any column of values, and any that repeat numbers used as names."""
        columns = [self.columns[c] for c in self.value_columns]
        lacking = np.full(len(self.rows), bool(columns))
        for column in columns:
            if (
                lacking.any()
                and (numbers := column.numbers if column.plain is None else column.plain) is not None
            ):
                lacking &= np.isnan(numbers)
        for column in columns:
            if lacking.any() and column.plain is None:
                text = column.take(np.flatnonzero(lacking)).as_text()
                lacking[lacking] = ~matches(text, f"{_BETWEEN_DIGITS}|{VALUE_LIKE}")
        for names in self.layout.header.values():
            if (
                any(map(is_value, names))
                and not is_value(names[0])
                and (first := self.columns[0].text) is not None
            ):
                same = np.flatnonzero(first == names[0])
                lacking[same] |= _equal([column.take(same).as_text() for column in self.columns], names)
        return np.flatnonzero(lacking)

    @cached_property
    def valueless_text(self) -> list[Texts]:
        return [column.take(self.valueless).as_text() for column in self.columns]

    @cached_property
    def words(self) -> Mask:
        """For each column, the valueless rows in which it has words."""
        return np.array([~matches(text, MISSING) for text in self.valueless_text])

    @cached_property
    def repeats_header(self) -> Mask:
        """Among the valueless rows."""
        repeats = [_equal(self.valueless_text, names) for names in self.layout.header.values()]
        return np.asarray(np.any([np.zeros(len(self.valueless), dtype=bool), *repeats], axis=0))

    @cached_property
    def starts_like_data(self) -> Mask:
        """The valueless rows that begin as a number does, and so are spoilt observations."""
        return matches(self.valueless_text[0], r"[-+<>]?\d.*")

    @cached_property
    def trailing(self) -> Mask:
        """The valueless rows that no value follows."""
        return np.asarray(self.valueless == np.arange(len(self.rows) - len(self.valueless), len(self.rows)))


NOTE = "a note, or a name with no numbers"
REPEATED_HEADER = "the header again"
COLUMN_NUMBERS = "the columns' numbers"
TOO_MANY_CELLS = "more cells than the header has names"
TOO_FEW_CELLS = "too few cells to tell which one is missing"
_MOST_FOOTNOTES = 30
_BETWEEN_DIGITS = r"(?s:[-+,./0-9].*)?[0-9]"


def _equal(columns: list[Texts], names: list[str]) -> Mask:
    return np.asarray(np.all([column == name for column, name in zip(columns, names, strict=False)], axis=0))


def notes_and_headers(body: Body) -> dict[str, Mask]:
    """Footnotes, subheadings, comments and repeated headers."""
    by_reason = {reason: np.zeros(len(body.rows), dtype=bool) for reason in (REPEATED_HEADER, NOTE)}
    first = body.columns[0]
    if first.text is not None and 0 in body.value_columns and first.plain is None:
        hashed = np.flatnonzero(first.text.str.startswith("#"))
        by_reason[NOTE][hashed] = matches(first.take(hashed).as_text(), r"#+(?: .*|[A-Za-z][a-z]+.*)?")
    by_reason[NOTE][_footnotes_with_numbers(body)] = True
    if _numbers_the_columns(body):
        by_reason[COLUMN_NUMBERS] = np.arange(len(body.rows)) == 0
    if not len(body.valueless):
        return by_reason
    text, in_values = body.valueless_text, body.words[body.value_columns].any(axis=0)
    # A label alone in a later column is an observation whose values are missing.
    alone = (body.words[0] | in_values) & (np.sum([column != "" for column in text], axis=0) == 1)
    by_reason[REPEATED_HEADER][body.valueless] = body.repeats_header
    by_reason[NOTE][body.valueless] |= alone | (body.trailing & in_values & ~body.starts_like_data)
    return by_reason


def _numbers_the_columns(body: Body) -> bool:
    """Whether the first row is (1), (2), (3), or 1, 2, 3 where the 1 stands above labels."""
    sample = body.layout.sample
    if len(sample) < 3 or not body.layout.header or body.rows[0] != body.layout.start:
        return False
    cells = [cell for cell in sample[0] if cell]
    above_labels = sample[0][0] == "1" and not any(row[0][:1].isdigit() for row in sample[1:])
    counted = [f"{n}" if above_labels else f"({n})" for n in range(1, len(cells) + 1)]
    return len(cells) > 1 and cells == counted


def _footnotes_with_numbers(body: Body) -> Indices:
    """The last rows, where a gap sets them off and they start with words in a column of values."""
    places = np.arange(max(0, len(body.rows) - _MOST_FOOTNOTES), len(body.rows))
    if 0 not in body.value_columns or body.columns[0].plain is not None:
        return places[:0]
    worded = [kind_of(cell) is Kind.TEXT for cell in body.columns[0].take(places).as_text()]
    count = worded[::-1].index(False) if False in worded else 0
    steps = np.diff(body.rows[places])
    set_off = count > 0 and steps[-count] > steps.min()
    return places[-count:] if set_off else places[:0]


def ragged_rows(sheet: Sheet, body: Body, width: int) -> tuple[dict[str, Mask], Mask]:
    """The rows whose cells may have slipped under the wrong names, and those that only end in a remark."""
    long, remarked = np.zeros((2, len(body.rows)), dtype=bool)
    if sheet.overflow or width < len(body.columns):
        surplus = _first_surplus_cells(sheet, body, width)
        long = surplus != ""
        if width - 1 in body.value_columns:
            # Had a cell been split in two, a value would have been pushed past the last name.
            remarks = set(filter(_is_remark, set(surplus[long])))
            remarked[long] = as_texts(surplus[long]).isin(remarks)
    by_reason = {TOO_MANY_CELLS: long & ~remarked}
    if sheet.understood.separator == " ":
        # Between runs of spaces, nothing shows which cell of a short row is the empty one.
        by_reason[TOO_FEW_CELLS] = ~body.columns[width - 1].filled()
    return by_reason, remarked


def _first_surplus_cells(sheet: Sheet, body: Body, width: int) -> NDArray[np.object_]:
    surplus = np.full(sheet.height, "", dtype=object)
    surplus[list(sheet.overflow)] = [next(filter(None, cells)) for cells in sheet.overflow.values()]
    surplus = surplus[body.rows]
    for column in reversed(body.columns[width:]):
        filled = column.filled()
        surplus[filled] = column.take(np.flatnonzero(filled)).as_text().to_numpy()
    return surplus


def _is_remark(cell: str) -> bool:
    is_suffix = (
        (units.is_unit(cell) and not cell.startswith("("))
        or cell in units.MULTIPLIERS
        or cell.lower() in ("am", "pm")
    )
    return cell.strip("*#") == "" or (
        cell[0] not in "0123456789" and kind_of(cell) is Kind.TEXT and not is_suffix
    )


def refuse_ragged(sheet: Sheet, reason: str, rows: Indices, among: int, width: int) -> None:
    """`rows` count from 1."""
    if not limits.is_much(len(rows), among):
        return
    separator = sheet.understood.separator or ","
    cells = len(sheet.rows(rows[0] - 1, rows[0])[0])
    if reason == TOO_FEW_CELLS:
        cause = "Between spaces, an empty cell needs an NA, and a name with a space needs quotes"
    else:
        kinds = " (a decimal or thousands comma too)" if separator == "," else ""
        cause = f"A {SEPARATORS[separator]} inside a cell{kinds} splits it unless the cell is quoted"
    raise DataError(
        f"{len(rows):,} of {among:,} rows have {reason}: row {rows[0]:,} has {cells:,} cells, and the "
        f"header {width:,}. {cause}. If the header only lacks or splits names, correct it."
    )
