"""A table that has been read, from which two columns are chosen."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from regression_core.arrays import Indices, Mask
from regression_core.errors import DataError
from regression_core.tables import calculation, questions
from regression_core.tables.cells import Texts, quoted
from regression_core.tables.columns import Column, Heading
from regression_core.tables.dates import TimeScale
from regression_core.tables.filters import Filter
from regression_core.tables.options import ALL_BLOCKS, Options
from regression_core.tables.selection import (
    Selection,
    left_out_note,
    reasons_to_leave_out,
    usable_values,
)
from regression_core.tables.structure.summaries import Doubt, last_rows_that_sum_up
from regression_core.tables.suggestion import suggest_pair

Where = Sequence[Filter] | tuple[str | int, Collection[str]]


@dataclass(frozen=True, eq=False)
class Table:
    """`rows` and the values of `set_aside` are row numbers in the file. `understood` is how it was read.

    `doubts` holds, by their numbers, the rows that may be no observations. `answers` are the options that it
    was read with. Without them, as for a frame, the table is taken as it is and nothing is asked.
    """

    columns: list[Column]
    rows: Indices
    set_aside: dict[str, Indices]
    notes: list[str]
    understood: Options
    sheets: tuple[str, ...] = ()
    doubts: Mapping[int, Doubt] = field(default_factory=dict)
    answers: Options | None = None

    @classmethod
    def from_frame(
        cls, frame: pd.DataFrame, units: Mapping[str, str] | None = None, rows: Indices | None = None
    ) -> "Table":
        """A table of columns that are already numbers, dates or text. `rows` defaults to 1, 2, 3, …"""
        if rows is not None and len(rows) != len(frame):
            raise DataError(f"There are {len(rows):,} row numbers for {len(frame):,} rows.")
        columns = [
            Column.typed(Heading(str(name), (units or {}).get(str(name), ""), position=position), series)
            for position, (name, series) in enumerate(frame.items())
        ]
        numbers = np.arange(1, len(frame) + 1) if rows is None else np.asarray(rows, dtype=np.intp)
        return cls(columns, numbers, {}, [], Options())

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({column.name: column.as_series() for column in self.columns}, copy=False)

    def column(self, key: str | int) -> Column:
        """The column with this name, or at this position from 0."""
        if isinstance(key, int | np.integer) and 0 <= key < len(self.columns):
            return self.columns[key]
        wanted = _plain(str(key))
        for candidates in (
            (c for c in self.columns if c.name == str(key)),
            (c for c in self.columns if _plain(c.name) == wanted),
            (c for c in self.columns if wanted and wanted in map(_plain, c.heading.aliases)),
        ):
            if len(matching := list(candidates)) == 1:
                return matching[0]
        names = ", ".join(quoted(column.name) for column in self.columns[:20])
        more = ", …" if len(self.columns) > 20 else ""
        raise DataError(f"There is no column {key!r}. The columns are {names}{more}.")

    def calculated(self, name: str, formula: str) -> "Table":
        """A new table with one more column, called `name`, from a formula such as "`mass (g)` - tare".

        A row with no result is left out, and listed, when the column is selected. Raises `DataError` for a
        name in use, or a formula that cannot be read: the message gives the place.
        """
        return calculation.calculated(self, name, formula)

    def suggested_pair(self) -> tuple[str, str]:
        """The names of the two columns that are most likely to be x and y."""
        return suggest_pair(self.columns)

    def select(
        self,
        x: str | int,
        y: str | int,
        *,
        label: str | int | None = None,
        group: str | int | None = None,
        uncertainty: str | int | None = None,
        x_uncertainty: str | int | None = None,
        where: Where | None = None,
        exclude: Collection[float] = (),
        date_unit: str | None = None,
    ) -> Selection:
        """The complete pairs of two columns, as a `Selection` that accounts for every other row.

        Parameters:
            x, y: Columns, by name or by position from 0.
            label, group: Columns whose values name the points, and their groups.
            uncertainty: The column of y's uncertainties. By default, those that y's cells state after a ±.
            x_uncertainty: The column of x's, which may be 0. `stated_uncertainty` names any in x's cells.
            where: Filters, or a column and the values to keep.
            exclude: Numbers that stand for missing values.
            date_unit: "day" or "year", where x holds dates.

        Raises `DataError` where the columns give no pairs, or leave a question open: it names the keyword
        of `read_table` that answers it.
        """
        x_column, y_column = self.column(x), self.column(y)
        if y_column.kind == "date":
            raise DataError(f"{quoted(y_column.name)} holds dates, which can be x but not y. Swap the two.")
        reasons = self._filtered_out(where)
        kept = ~np.logical_or.reduce([np.zeros(len(self.rows), dtype=bool), *reasons.values()])
        will_ask = self.answers is not None
        xs, ys = (usable_values(column, self.rows, kept, will_ask) for column in (x_column, y_column))
        reasons |= reasons_to_leave_out(x_column, xs, exclude) | reasons_to_leave_out(y_column, ys, exclude)
        chosen, sigmas = [x_column, y_column], {}
        uncertainty = self.stated_uncertainty(y) if uncertainty is None else uncertainty
        for axis, key in [("y", uncertainty), ("x", x_uncertainty)]:
            if key is None:
                continue
            column = self.column(key)
            if column.kind == "date":
                raise DataError(f"{quoted(column.name)} holds dates, which cannot be uncertainties.")
            sizes = sigmas[axis] = usable_values(column, self.rows, kept, will_ask)
            chosen.append(column)
            reasons |= reasons_to_leave_out(column, sizes, exclude)
            if axis == "y":
                reasons[f"the uncertainty {quoted(column.name)} is zero"] = sizes == 0
            reasons[f"the uncertainty {quoted(column.name)} is negative"] = sizes < 0

        left_out, passing, kept = dict(self.set_aside), kept, np.ones_like(kept)
        for reason, mask in reasons.items():
            if mask.any() and (mask & kept).any():
                left_out[reason] = self.rows[mask & kept]
                kept &= ~mask
        if self.answers:
            self._ask_about_rows(x_column, y_column, kept, self.answers)
            self._ask_about_words(chosen, passing, self.answers)
            self._ask_about_values(x_column, y_column, kept, self.answers)
        left_out_notes = [left_out_note(reason, rows) for reason, rows in left_out.items()]
        if not kept.any():
            raise DataError(" ".join(["No row has both an x and a y.", *left_out_notes]))

        xs, ys, rows = xs[kept], ys[kept], self.rows[kept]
        notes = [*self.notes, *x_column.notes, *y_column.notes, *left_out_notes]
        time = TimeScale.covering(xs, date_unit) if x_column.kind == "date" else None
        if time:
            xs = time.to_x(xs)
            notes.append(f"{quoted(x_column.name)} counts {time.description}.")
        numbers = {y_column: ys} if time else {x_column: xs, y_column: ys}
        unasked = [values for c, values in numbers.items() if not (self.answers and c.heading.name_in_file)]
        sentinels = sorted({code for values in unasked for code in questions.likely_codes(values)})
        notes += [
            f"{code:g} looks like a code for a missing value, but is used as data." for code in sentinels
        ]
        return Selection(
            x=xs,
            y=ys,
            x_name=x_column.name,
            y_name=y_column.name,
            x_unit=x_column.heading.unit,
            y_unit=y_column.heading.unit,
            rows=rows,
            left_out=left_out,
            notes=notes,
            sentinels=tuple(sentinels),
            time=time,
            labels=self._texts(label, kept),
            groups=self._texts(group, kept),
            uncertainties=sigmas["y"][kept] if "y" in sigmas else None,
            x_uncertainties=sigmas["x"][kept] if "x" in sigmas else None,
        )

    def _ask_about_rows(self, x: Column, y: Column, used: Mask, answers: Options) -> None:
        """Only about the doubts that bear on the rows `used`."""
        assert x.values is not None
        assert y.values is not None
        rows = self.rows[used] if self.doubts else self.rows[:0]
        last = max(x.heading.position, y.heading.position)
        doubts = {
            row: self.doubts[row]
            for row in np.intersect1d(list(self.doubts), rows).astype(int).tolist()
            if self.doubts[row].position <= last
        }
        if x.kind == "number" and len(self.columns) > 2 and not self.doubts:
            with np.errstate(all="ignore"):
                summing_up = last_rows_that_sum_up(x.values[used], y.values[used])
            doubts = {int(self.rows[used][place]): doubt for place, doubt in summing_up.items()}
        if doubts := {row: doubt for row, doubt in doubts.items() if row not in answers.keep_rows}:
            raise questions.about_rows(doubts)

    def _ask_about_words(self, chosen: list[Column], passing: Mask, answers: Options) -> None:
        """Only in rows that would give a point, were the words a value."""
        for column in chosen:
            lacking = np.logical_or.reduce([other.unread[0] for other in chosen if other is not column])
            questions.ask_about_words(column, self.rows, passing & ~lacking, answers)

    def _ask_about_values(self, x: Column, y: Column, used: Mask, answers: Options) -> None:
        for column, partner in ((x, y), (y, x)):
            questions.ask_about_gaps(column, partner, self.rows, answers)
            questions.ask_about_codes(column, self.rows, used, answers)
        if answers.block != ALL_BLOCKS:
            others = [column for column in self.columns if column not in (x, y)]
            questions.ask_about_runs(x, y, others, self.rows, used, answers)

    def stated_uncertainty(self, key: str | int) -> str | None:
        """The name of the column that holds this one's ± figures, if every value has one above 0."""
        column = self.column(key)
        for other in self.columns:
            if other.uncertainty_of == column.name and other.values is not None and column.values is not None:
                return other.name if (other.values > 0)[np.isfinite(column.values)].all() else None
        return None

    def _filtered_out(self, where: Where | None) -> dict[str, Mask]:
        reasons: dict[str, Mask] = {}
        if where and not isinstance(where[0], Filter):
            key, values = cast("tuple[str | int, Collection[str]]", where)
            values = (values,) if isinstance(values, str) else tuple(map(str, values))
            if not values:
                raise DataError(f"The filter on {quoted(self.column(key).name)} lists no values to keep.")
            where = [Filter(self.column(key).name, values)]
        for condition in cast("Sequence[Filter]", where or ()):
            column = self.column(condition.column)
            reason = f"{quoted(column.name)} does not pass the filter"
            reasons[reason] = ~condition.keeps(column) | reasons.get(reason, False)
        return reasons

    def _texts(self, key: str | int | None, kept: Mask) -> "Texts | None":
        if key is None:
            return None
        texts = self.column(key).texts
        return texts if kept.all() else texts[kept].reset_index(drop=True)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.lstrip("# ").split())).casefold()
