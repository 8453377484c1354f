"""The changes that are made in the Data page's table. Each is one version of the table that it is made in."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables import calculation, trials
from regression_core.tables.cells import quoted
from regression_core.tables.edits import edited
from regression_core.tables.options import Options
from regression_core.tables.spellings import PLUS_MINUS
from regression_core.tables.table import Table
from regression_core.tables.values.kinds import uncertainty_columns
from regression_ui.model.data.edits import Bars, Edits, Formula
from regression_ui.model.data.steps import Steps
from regression_ui.model.scene import lost_steps
from regression_ui.model.scene.replay import Replay, axes, is_typed_here, stated_bars
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import File

# The row number of the columns' names.
NAMES = 0
Typed = tuple[int, int, str]

_NAMED_FORMULA = re.compile(r"\s*(?:`([^`]+)`|([^=`]*?))\s*=\s*")


def type_in(scene: Scene, key: str, typed: Sequence[Typed]) -> None:
    """Puts text into cells, each (row, position, text). Calculated cells are passed over.

    A row that the reader did not take as data is corrected in the file, and the file is read again.
    """
    before = scene.target(key)[1]
    edits = before.steps.edits if before.steps else Edits()
    of_bars = {bars.position for bars in edits.bars}
    typed = [(row, position, text) for row, position, text in typed if position not in of_bars]
    calculated = {formula.position for formula in edits.formulas}
    calculated |= {
        c.heading.position for c in (before.read.columns if before.read else ()) if c.uncertainty_of
    }
    names = {position: " ".join(text.split()) for row, position, text in typed if row == NAMES}
    cells = {(row, position): text for row, position, text in edits.cells}
    in_file = _rows_not_read(before, {row for row, _, _ in typed} - {NAMES})
    corrections = []
    for row, position, text in typed:
        if row in in_file and (row, position) not in cells:
            corrections.append((row, position, text))
        elif row != NAMES and position not in calculated:
            cells[row, position] = text.strip()
    if corrections:
        scene.reread(key, lambda options: _corrected(options, corrections))
        before = scene.target(key)[1]
    if not (before.read and (steps := before.steps)):
        return
    if names:
        steps = _with_names(steps, before.read, before.edited or before.read, names)
    drawn = {
        c.heading.position for c in (before.edited or before.read).columns if c.name in (steps.x, steps.y)
    }
    placed = {point for row, position, _ in typed if position in drawn for point in points_of(before, row)}
    edits = changed(steps.edits, cells=_without_empty_additions(cells, before.read))
    edits.require_within_limits()
    moves = tuple(move for move in steps.moves if move.row not in placed)
    steps = changed(steps, edits=edits, moves=moves)
    if with_figures := {position for _, position, text in typed if re.search(PLUS_MINUS, text)}:
        # Cells that give no table are reported by the proposal.
        with contextlib.suppress(DataError):
            steps = _with_stated_bars(steps, before, with_figures)
    if steps != before.steps:
        _propose(scene, key, steps, is_renamed=bool(names))


def calculate(scene: Scene, key: str, entry: str, position: int | None = None) -> None:
    """Adds a column from "name = formula" or a bare formula. With a `position`, it replaces that column.

    An empty entry removes the column. Raises `DataError` with the scene unchanged.
    """
    before = scene.target(key)[1]
    if not (before.read and before.steps):
        raise DataError("A column can be calculated once the table has been read.")
    steps, table = before.steps, before.edited or before.read
    shown_there = [column.name for column in table.columns if column.heading.position == position]
    old = next((formula for formula in steps.edits.formulas if formula.name in shown_there), None)
    if old and not entry.strip():
        _remove_formula(scene, key, before, old)
        return
    start = formula_start(entry)
    named, text = _NAMED_FORMULA.match(entry), entry[start:].rstrip()
    name = " ".join(((named and (named[1] or named[2])) or text).split())
    formulas = steps.edits.formulas
    new = Formula(old.position if old else calculation.width(table), name, text)
    if old:
        steps = _with_names(steps, before.read, table, {old.position: name})
        formulas = tuple(new if one.position == old.position else one for one in steps.edits.formulas)
    edits = changed(steps.edits, formulas=formulas if old else (*formulas, new))
    edits.require_within_limits()
    if not text:
        raise DataError("Type a formula, such as net = gross - tare.")
    edits.applied_to(before.read, steps.missing)
    _propose(scene, key, changed(steps, edits=edits), is_renamed=bool(old and old.text == text))


def formula_start(entry: str) -> int:
    """Where the formula begins, after any name."""
    named = _NAMED_FORMULA.match(entry)
    return named.end() if named else len(entry) - len(entry.lstrip())


def use_row(scene: Scene, key: str, row: int, is_used: bool) -> None:
    """A point is left out as by a click on the chart. Any other row is the reader's to leave out."""
    before = scene.target(key)[1]
    points, left_out = points_of(before, row), before.steps.left_out if before.steps else ()
    others = tuple(other for other in left_out if other not in points)
    if is_used and others != left_out:
        scene.change(key, left_out=others)
    elif not is_used and before.chosen and np.isin(points, before.chosen.points.row).any():
        scene.change(key, left_out=(*others, *points))
    else:
        scene.reread(key, lambda options: options.using(row, is_used))


def resume(scene: Scene) -> None:
    """Shows typed cells that give no line yet again, after a reload or a visit to another page."""
    if not scene.failed and (steps := scene.drafts.unfinished.get(scene.current)):
        scene.propose(scene.current, scene.history.origin, steps)


def give_up(scene: Scene) -> None:
    """Goes back to the last version of the current table that gave a line."""
    scene.failed = None
    scene.drafts.unfinished.pop(scene.current, None)


def is_corrected(shown: Replay) -> bool:
    """Whether cells or rows of a file differ, by the user's hand, from what the reader found."""
    if not isinstance(shown.origin, File) or is_typed_here(shown.origin):
        return False
    return shown.origin.options != _uncorrected(shown.origin.options) or bool(
        shown.steps and shown.steps.edits.cells
    )


def restore(scene: Scene, key: str) -> None:
    """Gives a file its own cells and rows again."""
    if (steps := scene.target(key)[1].steps) and steps.edits.cells:
        scene.change(key, edits=changed(steps.edits, cells=()))
    scene.reread(key, _uncorrected)


def points_of(shown: Replay, row: int) -> Sequence[int]:
    """The numbers of the points that a row of the table gives."""
    repeated = shown.steps and shown.steps.trials
    if repeated and repeated.use == "all" and shown.edited:
        return trials.reading_numbers(shown.edited, row, len(repeated.columns))
    return [row]


def _propose(scene: Scene, key: str, steps: Steps, is_renamed: bool) -> None:
    """Under other names the axes measure what they did, so the lines that were tried stay."""
    before = scene.target(key)[1]
    assert before.steps
    tries = scene.histories[key].tries.get(axes(before)) if before.data else None
    view = scene.view
    scene.propose(key, before.origin, steps)
    if scene.failed:
        if key in scene.histories:
            scene.drafts.unfinished[key] = steps
        return
    scene.drafts.unfinished.pop(key, None)
    if not is_renamed:
        scene.notice = lost_steps.notice(changed(steps, moves=before.steps.moves), scene.steps)
    elif before.data:
        scene.view = view
        if tries:
            scene.set_tries(tries)


def _with_stated_bars(steps: Steps, before: Replay, positions: set[int]) -> Steps:
    """The ± figures at these positions get a column. Once every x or y has one, they are its error bars."""
    assert before.read and before.steps
    table = steps.edits.applied_to(before.read, steps.missing)
    served = {column.uncertainty_of for column in table.columns}
    for source in table.columns:
        if source.heading.position in positions and source.name not in served:
            for made in uncertainty_columns([source], table.understood, calculation.width(table)):
                bars = Bars(made.heading.position, made.name, source.heading.position)
                if made.uncertainty_of:
                    table = bars.applied_to(table)
                    steps = changed(steps, edits=changed(steps.edits, bars=(*steps.edits.bars, bars)))
    for axis, field in [("x", "x_uncertainty"), ("y", "uncertainty")]:
        # Bars that were there to be had, and were declined, stay off.
        if not (getattr(steps, field) or stated_bars(before.edited, getattr(before.steps, axis))):
            steps = changed(steps, **{field: stated_bars(table, getattr(steps, axis))})
    return steps


def _with_names(steps: Steps, read: Table, table: Table, names: dict[int, str]) -> Steps:
    """An empty name gives a column its own again. Raises `DataError` for one that is taken."""
    calculated = {formula.position: formula.name for formula in steps.edits.formulas}
    given = dict(steps.edits.names) | {at: name for at, name in names.items() if at not in calculated}
    edits = changed(steps.edits, names=tuple(sorted((at, name) for at, name in given.items() if name)))
    now = {c.heading.position: c.name for c in edited(read, edits.cells, dict(edits.names)).columns}
    for position, name in calculated.items():
        if (name := names.get(position) or name) in now.values():
            raise DataError(f"There is a column called {quoted(name)} already.")
        now[position] = name
    renaming = {}
    for was, column in calculation.columns_by_name(table).items():
        is_renamed = column.heading.position in names
        renaming[was] = now.get(column.heading.position, was) if is_renamed else was
    renamed = changed(steps, edits=edits).renamed(renaming)
    if steps.trials and renamed.trials and renamed.trials != steps.trials:
        # The columns that are made of the trials are named after them.
        was_made = steps.trials.applied_to(table).columns[-2:]
        made = renamed.trials.applied_to(renamed.edits.applied_to(read)).columns[-2:]
        renamed = renamed.renamed({a.name: b.name for a, b in zip(was_made, made, strict=True)})
    return renamed


def _remove_formula(scene: Scene, key: str, before: Replay, formula: Formula) -> None:
    assert before.steps and before.read
    steps = before.steps
    edits = changed(steps.edits, formulas=tuple(one for one in steps.edits.formulas if one != formula))
    if formula.name in (*steps.columns(), *(steps.trials.columns if steps.trials else ())):
        raise DataError(f"{quoted(formula.name)} is in use. Choose another column in its place first.")
    try:
        edits.applied_to(before.read, steps.missing)
    except DataError as error:
        raise DataError(f"Another formula needs {quoted(formula.name)}, so it stays.") from error
    scene.change(key, edits=edits, label=None if steps.label == formula.name else steps.label)


def _rows_not_read(shown: Replay, rows: set[int]) -> set[int]:
    """Those that hold something in the file, or stand above its data, and are no rows of the table."""
    preview, table = shown.preview, shown.read
    if not (preview and preview.sheet):
        return set()
    if not (table and shown.steps):
        return rows
    within = np.array([row for row in rows if row <= preview.row_count], dtype=np.intp)
    others = within[table.rows[np.searchsorted(table.rows, within).clip(max=len(table.rows) - 1)] != within]
    last_of_header = max(preview.header.rows, default=-1) + 1
    return {row for row in others.tolist() if row <= last_of_header or preview.rows(row, 1)[0].cells}


def _without_empty_additions(cells: dict[tuple[int, int], str], read: Table) -> tuple[Typed, ...]:
    last_row, width = read.rows[-1], calculation.width(read)
    return tuple(
        (row, position, text)
        for (row, position), text in sorted(cells.items())
        if text or (row <= last_row and position < width)
    )


def _uncorrected(options: Options) -> Options:
    return replace(options, header_row=None, keep_rows=(), drop_rows=(), corrections=())


def _corrected(options: Options, corrections: Iterable[Typed]) -> Options:
    cells = {(row, position): text for row, position, text in (*options.corrections, *corrections)}
    merged = tuple((row, position, text) for (row, position), text in cells.items())
    Edits(merged).require_within_limits()
    return replace(options, corrections=merged)
