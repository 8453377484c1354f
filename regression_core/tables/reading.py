"""From a file's bytes to a table, step by step, keeping what each step decided."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from regression_core.arrays import Indices, Mask
from regression_core.errors import DataError
from regression_core.tables import earlier_rules, limits, questions
from regression_core.tables.cells import quoted
from regression_core.tables.columns import Column
from regression_core.tables.files import open_sheet
from regression_core.tables.options import ALL_BLOCKS, Options
from regression_core.tables.selection import listed
from regression_core.tables.sheet import Sheet
from regression_core.tables.structure import summaries
from regression_core.tables.structure.blocks import Block, default_block, find_blocks, runs_along_rows
from regression_core.tables.structure.body import Body, notes_and_headers, ragged_rows, refuse_ragged
from regression_core.tables.structure.layout import chosen_layout, find_layout
from regression_core.tables.structure.names import Header, read_header
from regression_core.tables.table import Table
from regression_core.tables.values.kinds import read_columns, uncertainty_columns

OTHER_TABLE = "part of another table in the file"
BY_CHOICE = "by your choice"
_NO_ROWS = "The file has a header but no rows of data under it."


def read_table(
    content: bytes,
    *,
    sheet: str | int | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    block: int | None = None,
    turned: bool | None = None,
    keep_rows: Collection[int] = (),
    drop_rows: Collection[int] = (),
    corrections: Collection[tuple[int, int, str]] = (),
    read_as: Mapping[str, str | Collection[str]] | Collection[tuple[str, str]] = (),
    earlier_rules: bool = False,
) -> Table:
    """Reads delimited text, a workbook or a Stata file. Each keyword overrides what the reader would find.

    Parameters:
        content: The file's bytes.
        sheet: A workbook's sheet, by name or by position from 0.
        header_row: The row of names, from 1, or 0 for none.
        separator, decimal, date_order, encoding: How the text is written.
        block: Which of several stacked tables, from 1, or 0 for all together.
        turned: Whether the variables run along rows.
        keep_rows, drop_rows: Row numbers to use, or to leave out, whatever they look like.
        corrections: Cells to replace, each as its row from 1, its position from 0, and text.
        read_as: For single columns, one or more keys of `options.READINGS`.
        earlier_rules: Guesses as version 0.2 did, and so asks fewer questions.

    Returns the `Table`, whose `select` gives x and y or asks what the cells leave open.
    Raises `DataError`, naming the cause, where the file holds no table or a keyword is impossible.
    """
    options = Options.of(
        sheet=sheet, header_row=header_row, separator=separator, decimal=decimal, date_order=date_order,
        encoding=encoding, block=block, turned=turned, keep_rows=keep_rows, drop_rows=drop_rows,
        corrections=corrections, read_as=read_as, earlier_rules=earlier_rules,
    )  # fmt: skip
    reading = Reading(content, options)
    if reading.table is None:
        assert reading.error is not None
        raise reading.error
    return reading.table


class Reading:
    """Ends with a `table` or an `error`. The other attributes hold what was decided up to then.

    `start` is the first row of data from 0. The values of `set_aside` are row numbers from 1.
    """

    def __init__(self, content: bytes, options: Options) -> None:
        self.options = self.understood = options
        self.sheet: Sheet | None = None
        self.blocks: tuple[Block, ...] = ()
        self.header = Header([])
        self.start: int | None = None
        self.set_aside: dict[str, Indices] = {}
        self.table: Table | None = None
        self.error: DataError | None = None
        self._notes: list[str] = []
        try:
            sheet = self._open(content)
            body = self._find_table(sheet)
            body = self._leave_out_strays(sheet, body)
            # A cell may hold 1e308, and comparing it with others is no fault.
            with np.errstate(over="ignore", invalid="ignore"):
                self.table = self._read_values(sheet, body)
        except DataError as error:
            self.error = error.with_traceback(None)

    def _open(self, content: bytes) -> Sheet:
        sheet = open_sheet(content, self.options)
        understood = replace(sheet.understood, earlier_rules=self.options.earlier_rules)
        self.sheet = sheet = replace(sheet, understood=understood)
        self.understood = replace(
            self.options, sheet=understood.sheet, separator=understood.separator, encoding=understood.encoding
        )
        if sheet.fault:
            raise sheet.fault
        turned = runs_along_rows(sheet) if self.options.turned is None else self.options.turned
        self.understood = replace(self.understood, turned=turned)
        self.sheet = self._uncorrected = sheet.turned() if turned else sheet
        self.sheet = self.sheet.corrected(self.options.corrections)
        self._notes += self.sheet.notes
        return self.sheet

    def _find_table(self, sheet: Sheet) -> Body:
        kept = {row - 1 for row in self.options.keep_rows if row != self.options.header_row}
        not_header = kept | {row - 1 for row in self.options.drop_rows}
        header_row = self.options.header_row
        whole = range(sheet.height)
        body = Body.of(sheet, find_layout(sheet, whole), sheet.height)
        self.blocks = find_blocks(sheet, body)
        span = self._choose_block(body.rows) or whole
        if header_row is None and not self.understood.turned:
            header_row = sheet.understood.header_row
        if header_row is not None:
            body = Body.of(sheet, chosen_layout(sheet, span, header_row, not_header), span.stop, kept)
        elif span != whole or not_header:
            body = Body.of(sheet, find_layout(sheet, span, not_header), span.stop, kept)
        self.start = body.layout.start
        self.header = read_header(sheet, body.layout, header_row - 1 if header_row else None)
        names_row = self.header.names_row
        self.understood = replace(self.understood, header_row=0 if names_row is None else names_row + 1)
        top = min(self.header.rows, default=self.start)
        if (
            top
            and span.start == 0
            and not kept.intersection(range(top))
            and (sheet.comments or any(sheet.rows(0, top)))
        ):
            self._notes.append(_skipped_note(top))
        self._notes += _header_notes(self.header)
        limits.check(len(body.rows), limits.MOST_ROWS, "rows")
        limits.check(len(self.header.headings) - 1, limits.MOST_COLUMNS, "columns")
        return body

    def _choose_block(self, filled_rows: Indices) -> range | None:
        """The rows of the one block that is read. A chosen header row decides it."""
        number, header_row = self.options.block, self.options.header_row
        if number is not None and number > len(self.blocks):
            raise DataError(f"There is no table {number:,}: the file holds {len(self.blocks):,}.")
        number = default_block(self.blocks) if number is None else number
        if header_row and number != ALL_BLOCKS:
            number = next((block.number for block in self.blocks if header_row <= block.last_row), number)
        self.understood = replace(self.understood, block=number)
        if number == ALL_BLOCKS or len(self.blocks) == 1:
            return None
        block = self.blocks[number - 1]
        rows = np.setdiff1d(filled_rows + 1, self.options.keep_rows).astype(np.intp)
        if len(others := rows[(rows < block.first_row) | (rows > block.last_row)]):
            self.set_aside[OTHER_TABLE] = others
        title = f", {quoted(block.title)}," if block.title else ""
        self._notes.append(
            f"The file holds {len(self.blocks):,} tables, and table {number:,}{title} was read."
        )
        return block.span

    def _leave_out_strays(self, sheet: Sheet, body: Body) -> Body:
        width = len(self.header.headings)
        if not len(body.rows) or not width:
            raise DataError(_NO_ROWS)
        if width > len(body.columns):
            sheet = sheet.widened(width)
            added = [column.take(body.rows) for column in sheet.columns[len(body.columns) :]]
            body = replace(body, columns=[*body.columns, *added])
        ragged, remarked = ragged_rows(sheet, body, width)
        if remarked.any():
            self._notes.append(
                f"Remarks after the last value were ignored (in row {listed(body.rows[remarked] + 1)})."
            )
        kept = self._leave_out(body, notes_and_headers(body) | ragged)
        for reason in ragged.keys() & self.set_aside.keys():
            rows = self.set_aside[reason]
            rows = rows[~np.isin(rows, self.options.drop_rows)]
            refuse_ragged(sheet, reason, rows, len(rows) + int(kept.sum()), width)
        if not kept.any():
            raise DataError(_NO_ROWS)
        return body.keeping(kept)

    def _read_values(self, sheet: Sheet, body: Body) -> Table:
        columns = self._read_columns(body)
        doubts: dict[int, summaries.Doubt] = {}
        if self.options.earlier_rules:
            summary = earlier_rules.find_summaries(columns)
        else:
            summary, doubted = summaries.find_summaries(columns)
            doubts = {int(body.rows[place]) + 1: doubt for place, doubt in doubted.items()}
        chosen = np.isin(body.rows, [row - 1 for row in self.options.drop_rows], kind="sort")
        body, columns = self._without(body, columns, {BY_CHOICE: chosen, summaries.SUMMARY: summary})
        body, columns = self._without(body, columns, questions.other_runs(columns, self.options))
        if sheet.remarks and len(hidden := body.rows[np.isin(body.rows, list(sheet.remarks))]):
            self._notes.append(f"Rows hidden in the workbook are used too (row {listed(hidden + 1)}).")
        self.understood = replace(
            self.understood,
            decimal=self.options.decimal or _convention(columns, "number"),
            date_order=self.options.date_order or _convention(columns, "date"),
        )
        if self.header.has_row_names:
            columns = [*columns[1:], columns[0]]
        columns += uncertainty_columns(columns, self.understood, max(len(sheet.columns), len(body.columns)))
        rows = body.rows + 1
        answers = None if self.options.earlier_rules else self.options
        return Table(
            columns, rows, self.set_aside, self._notes, self.understood, sheet.sheets, doubts, answers
        )

    def _without(
        self, body: Body, columns: list[Column], reasons: dict[str, Mask]
    ) -> tuple[Body, list[Column]]:
        kept = self._leave_out(body, reasons)
        if not kept.any():
            raise DataError("Every row of the table is left out. Put some back.")
        if kept.all():
            return body, columns
        # What is left out must not sway how the other cells are read.
        body = body.keeping(kept)
        return body, self._read_columns(body)

    def _leave_out(self, body: Body, reasons: dict[str, Mask]) -> Mask:
        """Records each row under its first reason, unless it was put back. Returns the rows that stay."""
        kept = np.ones(len(body.rows), dtype=bool)
        for reason, mask in reasons.items():
            if mask.any() and (mask := mask & kept & ~np.isin(body.rows + 1, self.options.keep_rows)).any():
                self.set_aside[reason] = body.rows[mask] + 1
                kept &= ~mask
        return kept

    def _read_columns(self, body: Body) -> list[Column]:
        columns = read_columns(body, self.header, self._uncorrected, self.options)
        if not columns:
            raise DataError(_NO_ROWS)
        limits.check(len(columns), limits.MOST_COLUMNS, "columns")
        return [questions.answered(column, self.options) for column in columns]


def _convention(columns: list[Column], kind: str) -> str | None:
    conventions = {column.convention for column in columns if column.kind == kind} - {None}
    return conventions.pop() if len(conventions) == 1 else None


def _skipped_note(count: int) -> str:
    if count == 1:
        return "Row 1 stands above the table and was skipped."
    return f"Rows 1 to {count} stand above the table and were skipped."


def _header_notes(header: Header) -> list[str]:
    notes = []
    if not any(heading.named for heading in header.headings):
        notes.append("There is no header, so the columns are numbered.")
    elif header.names_row is not None and any(heading.name.isdigit() for heading in header.headings):
        notes.append(f"Row {header.names_row + 1} was read as the column names.")
    if header.has_row_names:
        notes.append(
            "The header is one name short, as R writes it, so each row's first cell was read as its name."
        )
    return notes
