"""Splits one sheet of a workbook into cells."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Sequence
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import python_calamine as calamine

from regression_core.errors import DataError
from regression_core.tables import limits, workbook_xls, workbook_xml
from regression_core.tables.cells import VALUE_KINDS, Cells, kind_of, quoted
from regression_core.tables.workbook_survey import Position

ZIP_SIGNATURE = b"PK\x03\x04"
SIGNATURES = (ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0")

_DAMAGE = (
    calamine.CalamineError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, ElementTree.ParseError,
    LookupError, EOFError, OSError, RuntimeError, ValueError, OverflowError, struct.error,
)  # fmt: skip
_SCORED_ROWS = 100


class Workbook:
    """The chosen sheet or, by default, the first visible one that is rich in numbers."""

    def __init__(self, content: bytes, sheet: str | int | None, header_row: int | None) -> None:
        surveyor = workbook_xml if content.startswith(ZIP_SIGNATURE) else workbook_xls
        try:
            percents = surveyor.percent_cells(content)
            book = calamine.load_workbook(io.BytesIO(content))
            self.sheets = tuple(book.sheet_names)
            self.sheet = _richest_sheet(book) if sheet is None else _named_sheet(self.sheets, sheet)
            self._rows = _rows(book, self.sheet)
        except DataError:
            raise
        except BaseException as error:
            # A panic in calamine's Rust code arrives as a BaseException that cannot be imported.
            if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
                raise
            raise DataError("The workbook is damaged or was cut short. Save or download it again.") from error
        if not self._rows:
            raise DataError(f"The sheet {quoted(self.sheet)} is empty.")
        self._show_percents(dict(zip(self.sheets, percents, strict=False)).get(self.sheet, set()))
        head_rows = (header_row or 0) + min(limits.HEAD_ROWS, max(50, 20_000 // len(self._rows[0])))
        self.head = [[_as_text(cell) for cell in row] for row in self._rows[:head_rows]]

    def body(self, start: int, width: int) -> list[Cells]:
        columns = [_as_cells(column) for column in zip(*self._rows[start:], strict=True)]
        return [*columns[:width], Cells(len(self._rows) - start)]

    def text_cells(self, start: int) -> list[str]:
        """Cells near the top that were typed as text. Only they show the author's decimal mark."""
        return [cell for row in self._rows[start : len(self.head)] for cell in row if isinstance(cell, str)]

    def _show_percents(self, positions: set[Position]) -> None:
        for row, column in positions:
            if row < len(self._rows) and column < len(self._rows[row]):
                value = self._rows[row][column]
                if isinstance(value, float | int):
                    self._rows[row][column] = float(f"{100 * value:.15g}")


def sheet_names(content: bytes) -> tuple[str, ...]:
    """The sheets to offer where the first choice held no table. Empty for any other file."""
    try:
        return Workbook(content, None, None).sheets if content.startswith(SIGNATURES) else ()
    except DataError:
        return ()


def _rows(book: calamine.CalamineWorkbook, name: str, most: int | None = None) -> list[list[object]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return []
    limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1, limits.MOST_WORKBOOK_CELLS)
    return sheet.to_python(skip_empty_area=False, nrows=most)  # type: ignore[return-value]


def _named_sheet(names: tuple[str, ...], sheet: str | int) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if isinstance(sheet, str) and sheet in names:
        return sheet
    raise DataError(f"There is no sheet {sheet!r}. The sheets are {', '.join(map(quoted, names))}.")


def _richest_sheet(book: calamine.CalamineWorkbook) -> str:
    scores = {}
    for sheet in book.sheets_metadata:
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet:
            rows = _rows(book, sheet.name, _SCORED_ROWS)
            pairs = sum(sum(kind_of(_as_text(cell)) in VALUE_KINDS for cell in row) > 1 for row in rows)
            scores[sheet.name] = pairs if sheet.visible == calamine.SheetVisibleEnum.Visible else -1
    enough = min(5, max(scores.values()))
    return next(name for name, score in scores.items() if score >= enough)


def _as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def _as_cells(column: Sequence[object]) -> Cells:
    numbers = np.array([cell if type(cell) in (float, int) else np.nan for cell in column], dtype=np.float64)
    text = ["" if type(cell) in (float, int) else _as_text(cell) for cell in column]
    return Cells(
        len(column),
        None if np.isnan(numbers).all() else numbers,
        pd.Series(text, dtype=str) if any(text) else None,
    )
