"""Keeps the steps in line with the repeated trials, which make columns of their own."""

from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables.table import Table
from regression_ui.model.data.steps import Scale, Steps
from regression_ui.model.scene.replay import Replay


def settled(before: Replay, new: Steps) -> Steps:
    """Trials that have been chosen become y. They end when another column takes their place."""
    old, table = before.steps and before.steps.trials, before.edited
    if not (table and (old or new.trials)):
        return new
    in_table = {column.name for column in table.columns}
    if new.trials == old and {new.x, new.y} <= in_table:
        new = changed(new, trials=None)
    if new.trials == old:
        return new
    if any(one and one.use == "all" for one in (old, new.trials)):
        # The points have other numbers now.
        new = changed(new, left_out=())
    if old:
        new = _on_own_columns(new, in_table, old.columns[0])
    return _on_trials(new, table) if new.trials else new


def _on_own_columns(steps: Steps, in_table: set[str], first_trial: str) -> Steps:
    axes = {axis: first_trial for axis in ("x", "y") if getattr(steps, axis) not in in_table}
    marks = {
        mark: None
        for mark in ("label", "group", "uncertainty", "x_uncertainty")
        if isinstance(name := getattr(steps, mark), str) and name not in in_table
    }
    return changed(
        steps, filters=tuple(one for one in steps.filters if one.column in in_table), **axes, **marks
    )


def _on_trials(steps: Steps, table: Table) -> Steps:
    trials = steps.trials
    assert trials
    others = [column for column in table.columns if column.name not in trials.columns]
    usable = [column.name for column in others if column.kind != "text"]
    if not usable:
        raise DataError("Repeated trials need another column for x.")
    if steps.x not in usable:
        steps = changed(
            steps, x=steps.y if steps.y in usable else usable[0], x_scale=Scale(), x_uncertainty=None
        )
    first, second = (column.name for column in trials.applied_to(table, steps.missing).columns[-2:])
    if trials.use == "means":
        return changed(steps, y=first, uncertainty=second)
    steps = _on_own_columns(steps, {column.name for column in others}, second)
    return changed(steps, y=second, label=steps.label or first)
