"""From a file's bytes to a table, step by step."""

from dataclasses import replace

import numpy as np

from regression_core.arrays import Indices, Mask
from regression_core.errors import DataError
from regression_core.tables import limits, names, stray_rows, workbook
from regression_core.tables.cells import Cells, Rows, quoted
from regression_core.tables.columns import Column, read_column
from regression_core.tables.layout import Layout, find_layout
from regression_core.tables.names import Heading
from regression_core.tables.numbers import MarkHint, marks_shown
from regression_core.tables.options import Options
from regression_core.tables.selection import is_much
from regression_core.tables.table import Table
from regression_core.tables.text_file import TextFile

_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x1f\x8b": "a compressed archive",
    b"PAR1": "a Parquet file",
    b"SQLite format": "a database",
}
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
) -> Table:
    """Reads delimited text or a workbook. Each keyword overrides what the reader would find itself."""
    options = Options(sheet, header_row, separator, decimal, date_order, encoding)
    source = _open(content, options)
    layout = find_layout(source.head, source.comments if isinstance(source, TextFile) else {}, header_row)
    data_rows = [row for row in source.head[layout.start :] if any(row)]
    if not data_rows:
        raise DataError(_NO_ROWS)
    row_names = isinstance(source, TextFile) and _has_row_names(layout, data_rows, source.separator)
    if row_names:
        layout = replace(layout, names=("Row name", *layout.names), upper=())
    width = max(len(layout.names), len(layout.upper)) or _usual_width(data_rows)

    *cells, surplus = source.body(layout.start, width)
    cells, rows, set_aside = _observations(source, layout, cells, surplus)
    hint = _mark_hint(source, layout, decimal)
    columns = [
        read_column(heading, column, hint, date_order)
        for heading, column in zip(names.headings(layout, width), cells, strict=True)
        if heading.named or column.filled().any()
    ]
    limits.check(len(columns), limits.MOST_COLUMNS, "columns")
    if row_names:
        columns = [*columns[1:], Column(Heading(columns[0].name), cells[0], "text")]
    totals = stray_rows.totals(columns)
    if totals.any() and not totals.all():
        set_aside[stray_rows.TOTALS] = rows[totals]
        columns, rows = [column.take(np.flatnonzero(~totals)) for column in columns], rows[~totals]
    return Table(
        columns,
        rows,
        set_aside,
        _layout_notes(layout) + _sheet_notes(source),
        _understood(source, layout, columns),
        () if isinstance(source, TextFile) else source.sheets,
    )


def _open(content: bytes, options: Options) -> TextFile | workbook.Workbook:
    if not isinstance(content, bytes | bytearray):
        raise DataError("read_table takes a file's bytes, such as Path(name).read_bytes().")
    limits.check_bytes(len(content))
    for signature, what in _OTHER_FILES.items():
        if content.startswith(signature):
            raise DataError(f"The file is {what}, not a table that can be read. Use CSV, xlsx, xls or ods.")
    if content.startswith(workbook.SIGNATURES):
        return workbook.Workbook(content, options.sheet, options.header_row)
    return TextFile(content, options)


def _usual_width(rows: Rows) -> int:
    widths = [len(row) for row in rows]
    return max(set(widths), key=lambda width: (widths.count(width), width))


def _has_row_names(layout: Layout, rows: Rows, separator: str) -> bool:
    """R's `write.table` gives each row a name of its own, and the header no cell for it."""
    first = [row[0] for row in rows]
    if not layout.names or _usual_width(rows) != len(layout.names) + 1 or not any(row[-1] for row in rows):
        return False
    # Between commas, "1,5,3" under two names is more likely a decimal comma than a row called 1.
    counted = separator != "," and all(map(str.isdigit, first))
    return len(set(first)) == len(first) and (counted or 0 not in layout.value_columns)


def _observations(
    source: TextFile | workbook.Workbook, layout: Layout, cells: list[Cells], surplus: Cells
) -> tuple[list[Cells], Indices, dict[str, Indices]]:
    """The cells and row numbers of the rows that hold data, and the other rows by reason."""
    rows = np.arange(surplus.size) + layout.start + 1
    filled = np.logical_or.reduce([column.filled() for column in [*cells, surplus]])
    *cells, surplus = _keep([*cells, surplus], filled)
    rows = rows[filled]
    if not len(rows):
        raise DataError(_NO_ROWS)
    limits.check(len(rows), limits.MOST_ROWS, "rows")
    reasons = stray_rows.notes_and_headers(cells, layout, rows)
    if isinstance(source, TextFile):
        if source.has_quotes:
            stray_rows.refuse_swallowed_rows(cells, rows, source.separator)
        reasons[stray_rows.TOO_MANY_CELLS] = surplus.filled()
        if source.short_rows_are_ambiguous:
            reasons[stray_rows.TOO_FEW_CELLS] = ~cells[-1].filled()
    kept, set_aside = np.ones(len(rows), dtype=bool), {}
    for reason, mask in reasons.items():
        if (mask & kept).any():
            set_aside[reason] = rows[mask & kept]
            kept &= ~mask
    for reason in (stray_rows.TOO_MANY_CELLS, stray_rows.TOO_FEW_CELLS):
        ragged = set_aside.get(reason, rows[:0])
        if is_much(len(ragged), len(ragged) + int(kept.sum())):
            raise DataError(
                f"{len(ragged):,} of {len(rows):,} rows have {reason}, starting at row {ragged[0]:,}. "
                "Check the separator and the header row, and quote any cell that contains the separator."
            )
    if not kept.any():
        raise DataError(_NO_ROWS)
    return _keep(cells, kept), rows[kept], set_aside


def _keep(cells: list[Cells], kept: Mask) -> list[Cells]:
    return cells if kept.all() else [column.take(np.flatnonzero(kept)) for column in cells]


def _mark_hint(source: TextFile | workbook.Workbook, layout: Layout, chosen: str | None) -> MarkHint:
    if isinstance(source, TextFile):
        shown = marks_shown(cell for row in source.head[layout.start :][:200] for cell in row)
    else:
        shown = marks_shown(source.text_cells(layout.start))
    # Programs that separate by commas or spaces do not write 1.234 for a thousand and more.
    point_is_safe = isinstance(source, TextFile) and source.separator in ", "
    return MarkHint(chosen, shown.pop() if len(shown) == 1 else None, point_is_safe)


def _layout_notes(layout: Layout) -> list[str]:
    notes = []
    top = layout.start if layout.header_row is None else layout.header_row
    top -= names.has_units_row(layout) or names.has_two_name_rows(layout)
    if top:
        above = (
            "Row 1 stands above the table and was"
            if top == 1
            else f"Rows 1 to {top} stand above the table and were"
        )
        notes.append(f"{above} skipped.")
    if layout.header_row is None:
        notes.append("There is no header, so the columns are numbered.")
    elif any(name.isdigit() for name in layout.names):
        notes.append(f"Row {layout.header_row + 1} was read as the column names.")
    return notes


def _sheet_notes(source: TextFile | workbook.Workbook) -> list[str]:
    if isinstance(source, TextFile) or len(source.sheets) == 1:
        return []
    return [f"Of {len(source.sheets)} sheets, {quoted(source.sheet)} was read."]


def _understood(source: TextFile | workbook.Workbook, layout: Layout, columns: list[Column]) -> Options:
    def convention(kind: str) -> str | None:
        found = {column.convention for column in columns if column.kind == kind} - {None}
        return found.pop() if len(found) == 1 else None

    found = Options(
        header_row=0 if layout.header_row is None else layout.header_row + 1,
        decimal=convention("number"),
        date_order=convention("date"),
    )
    if isinstance(source, TextFile):
        return replace(found, separator=source.separator, encoding=source.encoding)
    return replace(found, sheet=source.sheet)
