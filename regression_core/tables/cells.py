"""Cells before they are typed, and the operations on whole columns of them, which Arrow carries out."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices, Mask

Texts: TypeAlias = "pd.Series[str]"
Moments = NDArray[np.datetime64]
Rows = list[list[str]]

_PLAIN = {
    mark: re.compile(rf"[-+]?(?:[0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?") for mark in ".,"
}
_NO_THOUSANDS_COMMA = re.compile(r"[-+]?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))")
_USUAL_MISSING = ["", "NA", "NaN", "nan", "N/A", "n/a", "null", "NULL", "."]
_SAMPLED = 300
_LARGEST_WHOLE = 2.0**53


def quoted(cell: str, most: int = 40) -> str:
    return f"“{cell if len(cell) <= most else cell[:most] + '…'}”"


def as_texts(cells: Any) -> Texts:
    """From a list or an Arrow array."""
    return pd.Series(cells, dtype=str)


def matches(text: Texts, pattern: str) -> Mask:
    # Arrow compiles the pattern on every call, which takes longer than a few hundred matches.
    if len(text) <= _SAMPLED and max(map(len, cells := text.tolist()), default=0) < 100:
        compiled = re.compile(pattern, re.ASCII)
        return np.array([compiled.fullmatch(cell) is not None for cell in cells], dtype=bool)
    return np.array(pc.match_substring_regex(pa.array(text), f"^(?:{pattern})$"), dtype=bool)


def extract(text: Texts, pattern: str) -> tuple[Mask, dict[str, Texts]]:
    """Which cells match, and each named group of those that do ("" where it took no part)."""
    matched = pc.extract_regex(pa.array(text), f"^(?:{pattern})$")
    groups = matched.drop_null()
    return np.array(matched.is_valid(), dtype=bool), {
        field.name: as_texts(pc.struct_field(groups, field.name)) for field in groups.type
    }


def holds(text: Any, character: str) -> bool:
    """Whether any cell of this Series or Arrow array has the character. They are searched as one."""
    cells = pa.array(text) if isinstance(text, pd.Series) else text
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    whole = pc.binary_join(pa.LargeListArray.from_arrays([0, len(cells)], cells), pa.scalar("", cells.type))
    return bool(pc.match_substring_regex(whole, f"[{character}]")[0].as_py())


def ends_with_digit(text: Texts) -> Mask:
    last_bytes = pc.binary_slice(pa.array(text).cast(pa.large_binary()), -1)
    return np.array(pc.is_in(last_bytes, pa.array(list("0123456789"), pa.large_binary())), dtype=bool)


def parse_floats(text: Texts, mark: str = ".", missing: Sequence[str] = ()) -> Floats:
    """Raises `ArrowInvalid` unless every cell is `missing` or a number whose only mark is this one."""
    cells = pa.array(text)
    if missing:
        cells = pc.if_else(pc.is_in(cells, pa.array(missing)), None, cells)
    if mark == ",":
        if holds(cells, "."):
            raise pa.ArrowInvalid("A decimal point stands among decimal commas.")
        cells = pc.replace_substring(cells, ",", ".")
    return np.asarray(cells.cast(pa.float64()))


def to_floats(text: Texts, empty: float = np.nan) -> Floats:
    """From cells that are all plain numbers or empty."""
    return np.where(text != "", parse_floats(text, missing=[""]), empty)


def distinct(text: Texts) -> tuple[Indices, Texts]:
    """The different cells in order of appearance, and which of them each cell is."""
    codes, different = pd.factorize(text)
    return codes, as_texts(different)


def spread_sample(text: Texts) -> Texts:
    """A few hundred cells, in short runs from top to bottom."""
    if len(text) <= _SAMPLED:
        return text
    cells = pa.array(text)
    starts = np.linspace(0, len(text) - 10, _SAMPLED // 10, dtype=int).tolist()
    return as_texts([cell for start in starts for cell in cells.slice(start, 10).to_pylist()])


def _is_a_run(rows: Indices) -> bool:
    return bool(len(rows) and 0 <= rows[0] == rows[-1] - len(rows) + 1 and (rows[1:] > rows[:-1]).all())


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. `numbers` holds the cells that arrived as numbers (else NaN), `text` the others."""

    size: int
    numbers: Floats | None = None
    text: "Texts | None" = None

    @cached_property
    def sample(self) -> Texts:
        return as_texts([]) if self.text is None else spread_sample(self.text)

    @cached_property
    def plain_mark(self) -> str:
        """The decimal mark with which `plain` is read."""
        commas = sum(bool(_NO_THOUSANDS_COMMA.fullmatch(cell)) for cell in self.sample.tolist())
        return "," if commas > 2 else "."

    @cached_property
    def plain(self) -> Floats | None:
        """The values, where every cell is missing or a number as programs write it."""
        if self.text is None:
            return np.full(self.size, np.nan) if self.numbers is None else self.numbers
        odd = {cell for cell in self.sample.tolist() if not _PLAIN[self.plain_mark].fullmatch(cell)}
        # The fewer markers to look for, the faster.
        for missing in ([], [""], _USUAL_MISSING):
            if odd <= set(missing):
                with contextlib.suppress(pa.ArrowInvalid):
                    values = parse_floats(self.text, self.plain_mark, missing)
                    if self.numbers is None:
                        return values
                    return np.where(np.isnan(self.numbers), values, self.numbers)
        return None

    def filled(self) -> Mask:
        filled = np.zeros(self.size, dtype=bool) if self.numbers is None else ~np.isnan(self.numbers)
        return filled if self.text is None else filled | np.asarray(self.text != "")

    def take(self, rows: Indices | slice) -> "Cells":
        if not isinstance(rows, slice) and _is_a_run(rows):
            # A run of rows needs no copy.
            rows = slice(int(rows[0]), int(rows[-1]) + 1)
        size = len(range(self.size)[rows] if isinstance(rows, slice) else rows)
        if size == self.size and isinstance(rows, slice):
            return self
        return Cells(
            size,
            None if self.numbers is None else self.numbers[rows],
            None if self.text is None else as_texts(self.text.array[rows]),
        )

    def replacing(self, cells: Mapping[int, str]) -> "Cells":
        if not cells:
            return self
        rows = np.fromiter(cells, dtype=np.intp)
        order = np.arange(self.size)
        order[rows] = self.size + np.arange(len(rows))
        old = self.text if self.text is not None else Cells(self.size).as_text()
        text = pd.concat([old, as_texts(list(cells.values()))], ignore_index=True).take(order)
        numbers = None if self.numbers is None else np.where(order < self.size, self.numbers, np.nan)
        return Cells(self.size, numbers, text.reset_index(drop=True))

    def as_text(self) -> Texts:
        if self.numbers is None:
            return as_texts(pa.repeat("", self.size)) if self.text is None else self.text
        numbers = written(self.numbers)
        return numbers if self.text is None else self.text.where(np.isnan(self.numbers), numbers)


def written(values: NDArray[Any]) -> "pd.Series[str]":
    """As filters, groups and labels write values: 2018, 1.5, ISO 8601, or "". Each reads back exactly."""
    text = _written_moments(values) if values.dtype.kind == "M" else _written_numbers(values)
    return pd.Series(text.fill_null(""), dtype=str)


def _written_numbers(values: NDArray[Any]) -> Any:
    # Arrow would write a large whole number with an exponent.
    whole = (np.abs(values) < _LARGEST_WHOLE) & (values == np.rint(values))
    integers = pa.array(np.where(whole, values, 0).astype(np.int64), mask=~whole)
    others = pa.array(values, mask=whole | np.isnan(values))
    return pc.coalesce(integers.cast(pa.string()), others.cast(pa.string()))


def _written_moments(values: NDArray[Any]) -> Any:
    known = values[~np.isnat(values)]
    unit = next((u for u in ("D", "s", "ms") if (known.astype(f"datetime64[{u}]") == known).all()), "us")
    text = pa.array(values.astype(f"datetime64[{unit}]"), from_pandas=True).cast(pa.string())
    return pc.replace_substring(text, " ", "T")
