"""From a table and its steps to the points. Whatever an earlier replay has in common is used again."""

import functools
from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace

import msgspec
import numpy as np
import pandas as pd
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.arrays import Floats
from regression_core.simulation.generator import generate
from regression_core.tables.cells import Texts
from regression_core.tables.options import Options
from regression_core.tables.preview import Preview
from regression_core.tables.selection import Selection
from regression_core.tables.table import Table
from regression_ui.base import formats
from regression_ui.model.data import apply_steps, examples, typed_table
from regression_ui.model.data.axis import Axis
from regression_ui.model.data.dataset import About, Dataset
from regression_ui.model.data.edits import rows_named
from regression_ui.model.data.points import Points
from regression_ui.model.data.steps import MOST_GROUPS, Scale, Steps
from regression_ui.model.results import fits
from regression_ui.model.scene.schema import Example, Extract, File, Generated, Origin

GENERATED_TITLE = "Generated data"
TYPED_TITLE = "Typed table"


@dataclass(frozen=True, eq=False)
class Replay:
    """`data` where it worked, or else `error` and as much as was reached.

    The table is `read` from its origin, and then `edited`. Any repeated trials are combined in `table`, whose
    columns the steps name.
    """

    origin: Origin
    steps: Steps | None = None
    preview: Preview | None = None
    read: Table | None = None
    edited: Table | None = None
    table: Table | None = None
    selection: Selection | None = None
    chosen: Dataset | None = None
    data: Dataset | None = None
    error: DataError | None = None


def replay(
    origin: Origin, steps: Steps | None, contents: Mapping[str, bytes], *earlier: Replay | None
) -> Replay:
    """Without steps, or with steps for columns that the table lacks, the likeliest columns are taken."""
    if isinstance(origin, Example):
        earlier = (*earlier, _example(origin.key))
    return _replay(origin, steps, contents, [one for one in earlier if one and one.origin == origin])


def title(origin: Origin) -> str:
    if isinstance(origin, Example):
        return examples.EXAMPLES[origin.key].title
    return (origin.title or origin.name) if isinstance(origin, File) else GENERATED_TITLE


def is_typed_here(origin: Origin) -> bool:
    """Whether the table began empty, so that typing in it corrects nothing."""
    return isinstance(origin, File) and origin.name == TYPED_TITLE


def differences(shown: Replay) -> Extract:
    """How the chosen columns differ from the file that they first came from."""
    origin, steps = shown.origin, shown.steps
    assert steps and shown.read and shown.edited
    earlier = (origin.extract if isinstance(origin, File) else None) or Extract()
    corrected, added = ([], []) if is_typed_here(origin) else steps.edits.rows_by_hand(shown.read)
    if isinstance(origin, File):
        corrected += [row for row, _, _ in origin.options.corrections]
    trials = steps.trials.columns if steps.trials else ()
    notes = [*earlier.notes, *steps.edits.formulas_behind(shown.edited, [*steps.columns(), *trials])]
    if steps.trials:
        notes.append(steps.trials.note)
    if added:
        notes.append(f"Added by hand: {rows_named(added)}.")
    return Extract(earlier.rows_not_sent, tuple(sorted({*earlier.corrected_rows, *corrected})), tuple(notes))


def first_steps(origin: Origin, table: Table) -> Steps:
    if isinstance(origin, Example):
        return examples.EXAMPLES[origin.key].steps
    label = next((column.name for column in table.columns if column.kind == "text"), None)
    x, y = table.suggested_pair()
    return Steps(
        x, y, label, uncertainty=table.stated_uncertainty(y), x_uncertainty=table.stated_uncertainty(x)
    )


def stated_bars(table: Table | None, name: str) -> str | None:
    """The column of the ± figures in this column's own cells, if the table has both."""
    is_there = table and any(column.name == name for column in table.columns)
    return table.stated_uncertainty(name) if table and is_there else None


def part(options: Options) -> list[object]:
    """Which of the file's tables is read."""
    chosen = {name: getattr(options, name) for name in ("sheet", "block", "turned")}
    return [[name, value] for name, value in chosen.items() if value is not None]


def axes(shown: Replay) -> str:
    """A name for what the axes measure. Lab files key their lines by it, so it is part of their format."""
    origin, steps, data = shown.origin, shown.steps, shown.chosen
    assert steps and data
    table = part(origin.options) if isinstance(origin, File) else []
    if isinstance(origin, Generated):
        table = [value if isinstance(value, str) else float(value) for value in astuple(origin.recipe)]
    scales = [[scale.kind, float(scale.factor)] for scale in (steps.x_scale, steps.y_scale)]
    time = data.x_axis.time and data.x_axis.time.description
    return msgspec.json.encode([steps.x, steps.y, *scales, time, *table]).decode()


@functools.cache
def _example(key: str) -> Replay:
    """One copy, with its results and figures, serves every visitor."""
    return _replay(Example(key), None, {}, [])


def _replay(
    origin: Origin, steps: Steps | None, contents: Mapping[str, bytes], earlier: list[Replay]
) -> Replay:
    done = Replay(origin, steps)
    try:
        if isinstance(origin, File) and not origin.typed:
            read = (one.preview for one in earlier if one.preview)
            done = replace(done, preview=next(read, None) or Preview(contents[origin.digest], origin.options))
        read_before = (one.read for one in earlier if one.read)
        done = replace(done, read=next(read_before, None) or _read(done, contents))
        done = replace(done, edited=_edited(done, earlier))
        done = _with_table(done, earlier)
        steps = done.steps
        assert steps
        if same := next((one for one in earlier if one.data and one.steps == steps), None):
            return same
        choice = changed(steps, left_out=(), x_scale=Scale(), y_scale=Scale(), moves=())
        selection, chosen = next(
            ((one.selection, one.chosen) for one in earlier if one.chosen and one.chosen.steps == choice),
            None,
        ) or _choose(done, choice)
        done = replace(done, selection=selection, chosen=chosen)
        unmoved = (one.data.unedited or one.data for one in earlier if one.data)
        data = next((data for data in unmoved if data.steps == changed(steps, moves=())), None)
        data = data or apply_steps.transformed(
            apply_steps.without(chosen, steps.left_out), steps.x_scale, steps.y_scale
        )
        # Picking points may pass through data with no line, as moving them may.
        if fits.problem(data) and not data.hollow:
            raise DataError(" ".join([fits.problem(data) or "", *data.notes]))
        return replace(done, data=apply_steps.moved(data, steps.moves))
    except DataError as error:
        # A traceback would keep the reader's working copies of the file alive.
        error.__cause__ = error.__context__ = None
        return replace(done, error=error.with_traceback(None))


def _edited(begun: Replay, earlier: list[Replay]) -> Table:
    steps = begun.steps
    assert begun.read
    if not (steps and steps.edits):
        return begun.read
    for one in earlier:
        if one.edited and one.steps and (one.steps.edits, one.steps.missing) == (steps.edits, steps.missing):
            return one.edited
    return steps.edits.applied_to(begun.read, steps.missing)


def _with_table(begun: Replay, earlier: list[Replay]) -> Replay:
    """With the table that the steps name columns of, and with the first steps where they name others."""
    table, steps = begun.edited, begun.steps
    assert table
    if steps and steps.trials and set(steps.trials.columns) <= {column.name for column in table.columns}:
        alike = (
            one for one in earlier if one.edited is table and one.steps and one.steps.trials == steps.trials
        )
        known = next((one.table for one in alike if one.steps and one.steps.missing == steps.missing), None)
        table = known or steps.trials.applied_to(table, steps.missing)
    if steps and {*steps.columns(), steps.label} <= {None, *(column.name for column in table.columns)}:
        return replace(begun, table=table)
    assert begun.edited and begun.read
    first = first_steps(begun.origin, begun.edited)
    if steps and set(first.columns()) <= {column.name for column in begun.edited.columns}:
        return replace(begun, table=begun.edited, steps=changed(first, edits=steps.edits))
    return replace(begun, edited=begun.read, table=begun.read, steps=first)


def _read(begun: Replay, contents: Mapping[str, bytes]) -> Table:
    origin = begun.origin
    if isinstance(origin, Generated):
        return Table.from_frame(
            pd.DataFrame(dict(zip("xy", generate(origin.recipe), strict=True)), copy=False)
        )
    if isinstance(origin, Example):
        return examples.table(origin.key)
    if begun.preview is None:
        return typed_table.read(contents[origin.digest])
    if begun.preview.table is None:
        raise begun.preview.error or DataError("The file holds no table.")
    return begun.preview.table


def _choose(begun: Replay, steps: Steps) -> tuple[Selection, Dataset]:
    origin, table = begun.origin, begun.table
    assert table
    selection = table.select(
        steps.x,
        steps.y,
        label=steps.label,
        group=steps.group,
        uncertainty=steps.uncertainty if isinstance(steps.uncertainty, str) else None,
        x_uncertainty=steps.x_uncertainty if isinstance(steps.x_uncertainty, str) else None,
        where=steps.filters,
        exclude=steps.missing,
        date_unit=steps.date_unit,
    )
    coloured, every_group = _coloured(selection.groups, steps.coloured)
    groups = table.column(steps.group).texts.unique() if steps.group else ()
    if selection.time and steps.x_uncertainty:
        raise DataError("Dates cannot have error bars.")
    sigma = _bars(steps.uncertainty, selection.uncertainties, len(selection.x))
    x_sigma = _bars(steps.x_uncertainty, selection.x_uncertainties, len(selection.x))
    extract = differences(begun)
    return selection, Dataset(
        title(origin),
        Points(
            selection.x, selection.y, selection.rows, selection.labels, coloured, sigma, every_group, x_sigma
        ),
        Axis(selection.x_name, selection.x_unit, selection.time),
        Axis(selection.y_name, selection.y_unit),
        selection.total_rows + extract.rows_not_sent,
        steps,
        tuple(dict.fromkeys([*selection.notes, *_notes_on(extract)])),
        all_groups=frozenset(groups if len(groups) - ("" in groups) <= MOST_GROUPS else ()),
        about=_about(origin, steps),
    )


def _bars(chosen: str | float | None, column: Floats | None, n: int) -> Floats | None:
    if chosen is None:
        return None
    return column if isinstance(chosen, str) else np.full(n, float(chosen))


def _coloured(groups: "Texts | None", chosen: tuple[str, ...]) -> tuple["Texts | None", "Texts | None"]:
    """The points' `group` and `every_group`. Of too many, the chosen or the largest have colours."""
    if groups is None:
        return None, None
    counts = groups.value_counts().drop("", errors="ignore")
    if len(counts) <= MOST_GROUPS:
        return groups, None
    names = [name for name in chosen if name in counts.index] or counts.index[:MOST_GROUPS].tolist()
    return groups.where(groups.isin(names), ""), groups


def _notes_on(extract: Extract) -> list[str]:
    notes = []
    if extract.rows_not_sent:
        notes.append(
            f"The link left out {formats.count(extract.rows_not_sent, 'row')} that its sender did not use."
        )
    if extract.corrected_rows:
        notes.append(f"Cells were corrected by hand, in {rows_named(extract.corrected_rows)}.")
    return [*notes, *extract.notes]


def _about(origin: Origin, steps: Steps) -> About | None:
    """A lesson, a first guess and a true line hold only for the columns that they were made for."""
    if isinstance(origin, Generated):
        return About(recipe=origin.recipe if (steps.x, steps.y) == ("x", "y") else None)
    if isinstance(origin, File):
        return None
    entry = examples.EXAMPLES[origin.key]
    return (
        entry.about
        if (steps.x, steps.y) == (entry.steps.x, entry.steps.y)
        else About(credit=entry.about.credit)
    )
