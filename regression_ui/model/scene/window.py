"""The part of a table that is on screen, as text, with what was made of each row."""

import numpy as np
from msgspec import Struct

from regression_core.arrays import Indices
from regression_core.tables import calculation
from regression_core.tables.columns import Column
from regression_core.tables.reading import BY_CHOICE
from regression_core.tables.table import Table
from regression_ui.model.data.edits import MOST_CELL_CHARACTERS, Edits
from regression_ui.model.scene.editing import points_of
from regression_ui.model.scene.replay import Replay, is_typed_here

ROWS, COLUMNS = 120, 24
_DIGITS_SHOWN = 7


class Row(Struct):
    """`is_used` is None where the row cannot be left out or put back. `edited` holds positions."""

    number: int
    cells: list[str]
    role: str = "data"
    reason: str = ""
    is_used: bool | None = None
    edited: list[int] = []


class Head(Struct):
    """`formula` is the whole entry of a calculated column. One that `is_fixed` cannot be typed in at all."""

    name: str
    axis: str = ""
    is_text: bool = False
    formula: str = ""
    is_fixed: bool = False


class Window(Struct):
    """The table has rows `first` to `last`, and `width` columns. `heads` and cells start at `left`."""

    first: int
    last: int
    width: int
    left: int
    heads: list[Head]
    rows: list[Row]
    can_widen: bool = True


def of_draft(cells: list[list[str]], top: int, left: int) -> Window:
    names, top = cells[0], max(top, 2)
    rows = [
        Row(number, row[left : left + COLUMNS]) for number, row in enumerate(cells[top - 1 :][:ROWS], top)
    ]
    return Window(2, len(cells), len(names), left, [Head(name) for name in names[left:][:COLUMNS]], rows)


def of_table(shown: Replay, top: int, left: int) -> Window:
    """From the row numbered `top`, and the column at the position `left`."""
    preview, steps = shown.preview, shown.steps
    edits = steps.edits if steps else Edits()
    has_means = bool(steps and steps.trials and steps.trials.use == "means" and shown.table)
    table = shown.table if has_means else shown.edited or shown.read
    sheet = preview.sheet if preview else None
    # A header in the first row is the names above the table, and is not shown twice.
    first = 2 if preview and steps and preview.header.rows == (0,) else 1
    if table and not sheet:
        first = int(table.rows[0])
    last = max(
        [sheet.height if sheet else 0, int(table.rows[-1]) if table else 0, *(c[0] for c in edits.cells)]
    )
    width = calculation.width(table) if table else 0
    top = max(top, first)
    numbers, positions = range(top, min(top + ROWS, last + 1)), range(left, left + COLUMNS)
    rows = _file_rows(shown, numbers) if sheet else [Row(number, []) for number in numbers]
    width = max([width, *(len(row.cells) for row in rows), *(position + 1 for _, position, _ in edits.cells)])
    for row in rows:
        cells = [cell[:MOST_CELL_CHARACTERS] for cell in row.cells[left : left + COLUMNS]]
        row.cells = cells + [""] * (COLUMNS - len(cells))

    heads = {position: Head("", is_fixed=not steps) for position in positions}
    formulas = {formula.name: formula for formula in edits.formulas}
    for column in table.columns if table else ():
        if table and (position := column.heading.position) in positions:
            head = heads[position]
            head.name, head.is_text = calculation.title(column), column.kind == "text"
            head.axis = {steps.x: "x", steps.y: "y"}.get(column.name, "") if steps else ""
            head.is_fixed |= bool(column.uncertainty_of) or (has_means and column in table.columns[-2:])
            if formula := formulas.get(column.name):
                is_named = formula.name != formula.text
                head.formula = f"{formula.name} = {formula.text}" if is_named else formula.text
            if formula or not sheet or (steps and head.is_fixed):
                _fill(rows, position - left, table, column)

    by_hand = (*(preview.options.corrections if preview else ()), *edits.cells)
    for number, position, text in by_hand:
        if number in numbers and position in positions:
            rows[number - top].cells[position - left] = text
            if not is_typed_here(shown.origin):
                rows[number - top].edited.append(position)
    if table:
        _mark_use(rows, shown, table)
    return Window(first, last, width, left, list(heads.values()), rows, not has_means)


def _file_rows(shown: Replay, numbers: range) -> list[Row]:
    assert shown.preview
    rows = []
    for in_file in shown.preview.rows(numbers.start, len(numbers)):
        row = Row(in_file.number, list(in_file.cells), in_file.role, in_file.reason)
        if not in_file.cells:
            row.role, row.reason = "data", ""
        elif in_file.role in ("data", "left out"):
            row.is_used = in_file.role == "data"
        rows.append(row)
    return rows + [Row(number, []) for number in numbers[len(rows) :]]


def _places(rows: list[Row], among: Indices) -> tuple[list[Row], Indices]:
    """The rows that are among these numbers, and where."""
    if not (rows and len(among)):
        return [], among[:0]
    start, stop = np.searchsorted(among, [rows[0].number, rows[-1].number + 1])
    return [rows[number - rows[0].number] for number in among[start:stop]], np.arange(start, stop)


def _fill(rows: list[Row], cell: int, table: Table, column: Column) -> None:
    """For a column that no file spells out."""
    present, places = _places(rows, table.rows)
    part = column.take(places)
    texts = part.texts.tolist()
    if part.kind == "number" and part.values is not None:
        texts = [
            f"{value:.{_DIGITS_SHOWN}g}" if "." in text and abs(value) < 10**_DIGITS_SHOWN else text
            for value, text in zip(part.values, texts, strict=True)
        ]
    for row, text in zip(present, texts, strict=True):
        row.cells[cell] = text


def _mark_use(rows: list[Row], shown: Replay, table: Table) -> None:
    by_hand = set(shown.steps.left_out if shown.steps else ())
    reasons = shown.selection.left_out if shown.selection else {}
    for row in _places(rows, table.rows)[0]:
        points = points_of(shown, row.number)
        row.is_used = not by_hand.issuperset(points)
        if not row.is_used:
            row.role, row.reason = "left out", BY_CHOICE
            continue
        for reason, numbers in reasons.items():
            start, stop = np.searchsorted(numbers, [points[0], points[-1] + 1])
            if start < stop and reason not in table.set_aside:
                row.role, row.reason, row.is_used = "left out", reason, None
