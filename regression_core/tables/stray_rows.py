"""Finds the rows under the header that are not observations."""

import re

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Indices, Mask
from regression_core.errors import DataError
from regression_core.tables.cells import DATE_LIKE, MISSING, NUMBER_LIKE, Cells, matches, spread_sample
from regression_core.tables.columns import Column
from regression_core.tables.layout import Layout

NOTE = "a note, or a name with no numbers"
REPEATED_HEADER = "the header again"
SECOND_TABLE = "part of a second table, under another header"
TOTALS = "totals or averages, not an observation"
TOO_MANY_CELLS = "more cells than the header has names"
TOO_FEW_CELLS = "too few cells to tell which one is missing"

_SUMMARY = (
    r"(?i:(?:grand |sub-? ?|overall )?totals?|sums?|summe|gesamt(?:summe)?|insgesamt|totaal|totale|somme|suma"
    r"|average|avg|mean|median|mittelwert|moyenne|st\.? ?dev|sd|min(?:imum)?|max(?:imum)?)[:.]?"
)
_PARTIAL_SUMMARY = r"(?i:.* total|totals?[ :(].*|all)"
_MOST_LABELLED_ROWS = 1_000
_MOST_SUMMARY_ROWS = 6


def notes_and_headers(cells: list[Cells], layout: Layout, rows: Indices) -> dict[str, Mask]:
    """Footnotes, subheadings, repeated headers and second tables. `rows` are the file's row numbers."""
    value_cells = [cells[c] for c in layout.value_columns if c < len(cells)]
    valueless = _without_values(value_cells, len(rows)) if value_cells else np.arange(0)
    found = {reason: np.zeros(len(rows), dtype=bool) for reason in (SECOND_TABLE, REPEATED_HEADER, NOTE)}
    first = cells[0].text
    if first is not None and 0 in layout.value_columns:
        found[NOTE] = first.str.startswith("#").to_numpy(dtype=bool, copy=True)
        found[NOTE][found[NOTE]] = matches(first[found[NOTE]], r"#+(?: .*|[A-Za-z][a-z]+.*)?")
    if not len(valueless):
        return found
    text = [column.take(valueless).as_text() for column in cells]
    wordy = np.array([~matches(column, MISSING) for column in text])
    in_values = wordy[[c for c in layout.value_columns if c < len(cells)]].sum(axis=0)
    repeated = np.all([column == name for column, name in zip(text, layout.names, strict=False)], axis=0)
    trailing = valueless == np.arange(len(rows) - len(valueless), len(rows))
    # A label alone in a later column is an observation whose values are missing.
    alone = (wordy[0] | (in_values > 0)) & (np.sum([column != "" for column in text], axis=0) == 1)
    spoilt_data = matches(text[0], r"[-+<>]?\d.*")
    found[REPEATED_HEADER][valueless] = repeated if layout.names else False
    found[NOTE][valueless] |= alone | (trailing & (in_values > 0) & ~spoilt_data)

    after_gap = (np.diff(rows, prepend=rows[0]) > np.diff(rows).min(initial=2)) | np.roll(found[NOTE], 1)
    header_like = (in_values >= 2) & ~spoilt_data & ~trailing & (valueless > np.arange(len(valueless)))
    second = valueless[header_like & after_gap[valueless] & ~found[REPEATED_HEADER][valueless]]
    if len(second):
        found[SECOND_TABLE][second[0] :] = True
    return found


def refuse_swallowed_rows(cells: list[Cells], rows: Indices, separator: str) -> None:
    """A stray quote mark joins all rows up to the next one into a single cell."""
    if separator == " ":
        return
    whole_row = rf"\n(?:[^\n{re.escape(separator)}]*[{separator}]){{{min(len(cells) - 1, 100)}}}"
    for text in (column.text for column in cells if column.text is not None):
        broken = text[text.str.contains("\n", regex=False)]
        joined = broken[broken.str.contains(whole_row) & broken.str.contains(rf"\d[{separator}]")]
        if len(joined) and len(cells) > 1:
            raise DataError(
                f"A quote mark in row {rows[joined.index[0]]:,} is not closed, so the rows below it "
                "run together into one cell. Close or remove it."
            )


def totals(columns: list[Column]) -> Mask:
    """Rows labelled as summaries at the foot of the table, and rows anywhere that add the others up."""
    size = columns[0].cells.size
    found = np.zeros(size, dtype=bool)
    numbers = [c.values for c in columns if c.kind == "number" and c.values is not None]
    for column in columns[:3]:
        labelled = _labelled_as_summary(column)
        if not 0 < len(labelled) <= _MOST_LABELLED_ROWS:
            continue
        words = column.cells.take(labelled).as_text()
        at_foot = labelled == np.arange(size - len(labelled), size)
        # A label that recurs is a category, such as "Total" beside "Men" and "Women".
        once = ~words.duplicated(keep=False).to_numpy()
        plain = matches(words, _SUMMARY) & ~matches(words, "(?i:sd|max|min)") | (at_foot.sum() > 1)
        found[labelled[at_foot & once & plain][-_MOST_SUMMARY_ROWS:]] = True
        others = np.ones(size, dtype=bool)
        others[labelled] = False
        whole = [np.nansum(values[others]) for values in numbers]
        for row, block, is_once in zip(labelled, np.append(0, labelled + 1), once, strict=False):
            partial = [np.nansum(values[block:row]) for values in numbers]
            by_chance = 0 if is_once else len(numbers) / 2
            found[row] |= max(_adds_up(numbers, row, whole), _adds_up(numbers, row, partial)) > by_chance
    if size > 2 and not found.any():
        found[-1] = _is_unlabelled_total(columns, numbers)
    return found


def _labelled_as_summary(column: Column) -> Indices:
    text = column.cells.text
    if text is None:
        return np.arange(0)
    if column.values is not None:
        text = text[np.isnan(column.values)]
    pattern, sample = f"{_SUMMARY}|{_PARTIAL_SUMMARY}", spread_sample(text)
    # A column of a few categories is ruled out far sooner by its different values.
    if 2 * sample.nunique() < len(sample) and not matches(pd.Series(text.unique(), dtype=str), pattern).any():
        return np.arange(0)
    return text.index.to_numpy()[matches(text, pattern)]


def _is_unlabelled_total(columns: list[Column], numbers: list[Floats]) -> bool:
    filled = sum(not np.isnan(values[-1]) for values in numbers)
    labelled = columns[0].cells.filled()
    lacks_label = labelled[:-1].all() and not labelled[-1]
    # Three or four rows can add up to the next by chance: 1, 2, 3, 6.
    if not filled or not (lacks_label or (filled > 1 and len(numbers[0]) > 5)):
        return False
    with np.errstate(all="ignore"):
        return _adds_up(numbers, -1, [np.nansum(values[:-1]) for values in numbers]) == filled


def _adds_up(numbers: list[Floats], row: int, sums: list[np.float64]) -> int:
    """In how many columns the row holds the given sum."""
    pairs = zip(numbers, sums, strict=True)
    return sum(bool(total and np.isclose(values[row], total, rtol=1e-6, atol=0)) for values, total in pairs)


def _without_values(value_cells: list[Cells], size: int) -> Indices:
    typed = np.zeros(size, dtype=bool)
    for column in value_cells:
        if column.numbers is not None:
            typed |= ~np.isnan(column.numbers)
    rows = np.flatnonzero(~typed)
    for column in value_cells:
        if column.text is not None and len(rows):
            rows = rows[~matches(column.text.iloc[rows], f"{NUMBER_LIKE}|{DATE_LIKE}|(?i:[-+]?inf)")]
    return rows
