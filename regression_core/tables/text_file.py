"""Splits delimited text into cells."""

import csv
import functools
import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from regression_core.errors import DataError
from regression_core.tables import limits, separators
from regression_core.tables.cells import MISSING, Cells, Rows
from regression_core.tables.decoding import decode
from regression_core.tables.numbers import PLAIN, marks_shown
from regression_core.tables.options import Options

_HEAD_CHARACTERS = 4 * limits.MEGABYTE
_DECLARED_SEPARATOR = re.compile(r'"?sep=([,;\t |])"?[,;\t]*\n', re.IGNORECASE)
_COMMENT = re.compile(
    rf'(?!{MISSING}[,;\t])[ \t]*(?:"(?=#)|)(?:#(?![0-9A-Fa-f]{{6}}\b|\d)|//|%(?=[ %\n])).*\n|[ \t]*\n'
)
_FAST_MISSING = ["", "NA", "NaN", "nan", "N/A", "n/a", "null", "NULL"]


class TextFile:
    """`head` holds the first rows, with comments above the table blanked and kept in `comments`."""

    def __init__(self, content: bytes, options: Options) -> None:
        text, self.encoding = decode(content, options.encoding)
        self.has_quotes = '"' in text
        self._decimal = options.decimal
        self._lines = text.count("\n") + 1
        limits.check_shape(self._lines, 1, limits.MOST_TEXT_CELLS)
        declared = _DECLARED_SEPARATOR.match(text)
        self._comment_lines, self._start = _leading_comments(text, declared.end() if declared else 0)
        self.separator = (
            options.separator
            or (declared[1] if declared else None)
            or separators.sniff(text[self._start : self._start + separators.SAMPLE_CHARACTERS + 1])
        )
        self._text, self._delimiter = text, self.separator
        if self.separator == " ":
            aligned, self._delimiter = separators.align(text[self._start :])
            self._text = text[: self._start] + aligned
        self.head, self._row_starts = self._read_head(options.header_row or 0)
        self.comments = self._comment_headers()

    @property
    def short_rows_are_ambiguous(self) -> bool:
        """Between runs of spaces, nothing shows which cell of a short row is the empty one."""
        return self.separator == " "

    def body(self, start: int, width: int) -> list[Cells]:
        """`width` columns of the rows from `start` on, and one more for any surplus cells."""
        limits.check_shape(self._lines, width, limits.MOST_TEXT_CELLS)
        if len(self._text) > limits.MOST_TEXT_CELLS:
            limits.check(self._text.count(self._delimiter), limits.MOST_TEXT_CELLS, "cells")
        columns = list(range(width + 1))
        # A header of our own fixes the width, so that pandas accepts both short and long rows.
        header = f"{self._delimiter.join(map(str, columns))}\n"
        text = self._text.rstrip("\n") if self._text.endswith("\n\n") else self._text
        data = functools.partial(_Tail, header, text, self._row_starts[start])
        sample = [[row[c] for row in self.head[start:] if c < len(row) and row[c]] for c in columns]
        # Letting pandas infer types is ten times faster than asking for text, so only the columns
        # where its reading may be wrong are read again as text.
        plain = [c for c in columns if all(PLAIN.fullmatch(v) or v in _FAST_MISSING for v in sample[c])]
        parsed = self._parse(data(), columns, na_values={str(c): _FAST_MISSING for c in plain})
        typed = [c for c in plain if self._is_trusted(parsed[c], sample[c])]
        doubtful = [c for c in columns if c not in typed and (c in plain or parsed[c].dtype != "str")]
        if doubtful:
            parsed |= self._parse(data(), doubtful, dtype=str)
        return [_as_cells(parsed[c], c in typed) for c in columns]

    def _is_trusted(self, column: "pd.Series[Any]", sample: list[str]) -> bool:
        """Whether pandas' own reading stands: whole numbers, or points that cannot mark thousands."""
        if column.dtype.kind != "f":
            return column.dtype.kind in "iu"
        if self._decimal == ",":
            return bool(column.isna().all())
        return self.separator in ", " or "." in marks_shown(sample) or bool(column.isna().all())

    def _parse(self, data: Any, columns: list[int], **options: Any) -> dict[int, "pd.Series[Any]"]:
        try:
            chunks = pd.read_csv(
                data,
                sep=self._delimiter,
                usecols=columns,
                index_col=False,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=max(100, 500_000 // len(columns)),
                **options,
            )
            frame = pd.concat(chunks, ignore_index=True)
        except (pd.errors.ParserError, OverflowError, UnicodeError) as error:
            if "EOF inside string" in str(error):
                raise DataError(
                    "The file ends inside a quoted cell: it was cut short, or a quote mark is never closed."
                ) from error
            raise DataError("The file does not split into rows and columns. Save it again as CSV.") from error
        return {c: frame[str(c)] for c in columns}

    def _read_head(self, extra_rows: int) -> tuple[Rows, list[int]]:
        """The first rows, and where in the text each of them starts."""
        chunk = self._text[self._start : self._start + _HEAD_CHARACTERS]
        first_line = chunk[: chunk.find("\n")]
        if '"' not in first_line and self.separator != " ":
            limits.check(first_line.count(self._delimiter), limits.MOST_COLUMNS, "columns")
        ends = [self._start]
        skipped = self._text.count("\n", 0, self._start)
        rows: Rows = [[] for _ in range(skipped)]
        starts = [self._start] * (skipped + 1)

        def lines() -> Iterator[str]:
            for line in re.finditer(r".*\n|.+", chunk):
                ends.append(self._start + line.end())
                yield line[0]

        cells = 0
        try:
            for row in csv.reader(lines(), delimiter=self._delimiter, skipinitialspace=True):
                rows.append(self._tidy(row))
                starts.append(ends[-1])
                limits.check_shape(1, len(rows[-1]), limits.MOST_TEXT_CELLS)
                cells += len(row)
                count = len(rows) - max(skipped, extra_rows)
                if count >= limits.HEAD_ROWS or (count >= 50 and cells > 20_000):
                    break
        except csv.Error as error:
            raise DataError(
                f"Row {len(rows) + 1:,} has a cell far too long for a table. Is a quote mark never closed?"
            ) from error
        return rows, starts

    def _tidy(self, row: list[str]) -> list[str]:
        cells = [cell.strip() for cell in row]
        return cells[:-1] if self.separator == " " and cells and not cells[-1] else cells

    def _comment_headers(self) -> dict[int, list[list[str]]]:
        """The ways in which the last comment with words in it splits into names, by its row."""
        first = self._text.count("\n", 0, self._start) - len(self._comment_lines)
        for index, line in reversed(list(enumerate(self._comment_lines))):
            if re.search(r"\w", line) and len(line) < separators.SAMPLE_CHARACTERS:
                names = re.sub(r'^\s*("?)(?:#+|//|%+)(?! of |[,;\t"]) *', r"\1", line.rstrip("\n"))
                split = self._tidy(next(csv.reader([names], delimiter=self.separator, skipinitialspace=True)))
                return {first + index: [split, re.split(r"\s{2,}|\t", names.strip()), ["#", *split]]}
        return {}


class _Tail(io.TextIOBase):
    """A header and then the text from `start` on, as a file. This spares a long text three copies."""

    def __init__(self, header: str, text: str, start: int) -> None:
        self._header, self._text, self._position = header, text, start

    def read(self, size: int | None = -1) -> str:
        if self._header:
            header, self._header = self._header, ""
            return header
        start = self._position
        self._position = len(self._text) if size is None or size < 0 else start + size
        return self._text[start : self._position]


def _leading_comments(text: str, position: int) -> tuple[list[str], int]:
    """The comment and blank lines at the top, and where the text after them starts."""
    lines: list[str] = []
    while len(lines) < 100 * limits.HEAD_ROWS and (comment := _COMMENT.match(text, position)):
        lines.append(comment[0])
        position = comment.end()
    return lines, position


def _as_cells(column: "pd.Series[Any]", typed: bool) -> Cells:
    if typed:
        return Cells(len(column), numbers=np.asarray(column, dtype=np.float64))
    return Cells(len(column), text=column.fillna("").str.strip())
