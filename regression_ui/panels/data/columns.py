"""The steps that are chosen beside the columns: scales, units, groups, error bars and names."""

import functools
from typing import Any

import streamlit as st
from msgspec.structs import replace

from regression_core import DataError
from regression_core.tables.table import Table
from regression_ui.base import formats
from regression_ui.model.data.steps import MOST_GROUPS, Scale, Steps
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import groups
from regression_ui.text.steps import SCALE_NAMES
from regression_ui.widgets import inputs, prose

_AXES = {"x": "x, across", "y": "y, to predict"}
_ONE_NUMBER = 1.0
_MOST_GROUPS_OFFERED = 2_000


def pair(scene: Scene, key: str, table: Table, steps: Steps) -> None:
    """`key` names the current table, or one that has yet to give a line."""
    names = {column.name: column.name for column in table.columns}
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"lab-pair-{key}"):
        for axis, label in _AXES.items():
            change = functools.partial(scene.choose, key, axis)
            inputs.menu(f"{key}-{axis}", label, getattr(steps, axis), names, change)
        inputs.button("Swap", scene.swap, key, key=f"swap-{key}")


def scale_menu(scene: Scene, steps: Steps, axis: str, **options: Any) -> None:
    rescale = functools.partial(_rescale, scene, axis, "kind")
    kind = getattr(steps, f"{axis}_scale").kind
    inputs.menu(f"{axis}-scale", f"Scale of {axis}", kind, SCALE_NAMES, rescale, **options)


def codes_for_missing(scene: Scene) -> None:
    selection = scene.editing.selection
    for code in selection.sentinels if selection else ():
        change = functools.partial(scene.change, missing=(*scene.steps.missing, code))
        inputs.button(f"Leave out {formats.number(code, 8)} as missing", change)


def marks(scene: Scene, table: Table, steps: Steps) -> None:
    names: dict[Any, str] = {None: "Nothing"} | {column.name: column.name for column in table.columns}
    with st.container(horizontal=True):
        inputs.menu(
            "group", "Colour by", steps.group, names, lambda new: scene.change(group=new, coloured=())
        )
        inputs.menu("label", "Name points by", steps.label, names, lambda new: scene.change(label=new))
    _many_groups(scene)
    _bars(scene, table, steps, "uncertainty", "y", "Error bars: the uncertainty of y")
    _bars(scene, table, steps, "x_uncertainty", "x", "The uncertainty of x")


def _bars(scene: Scene, table: Table, steps: Steps, field: str, axis: str, label: str) -> None:
    chosen = getattr(steps, field)
    one = chosen if isinstance(chosen, float) else None
    sizes: dict[Any, str] = {None: "None", one or _ONE_NUMBER: "One number for every point"}
    sizes |= {column.name: column.name for column in table.columns if column.kind == "number"}

    def change(new: Any) -> None:
        scene.change(**{field: new})

    with st.container(horizontal=True):
        inputs.menu(f"{axis}-bars", label, chosen, sizes, change)
        if one:
            inputs.number(
                f"{axis}-bar-size",
                f"Its size, in {axis}’s own unit",
                one,
                lambda new: change(_positive(new, "An uncertainty")),
            )


def _many_groups(scene: Scene) -> None:
    data = scene.data
    if data.points.every_group is None or fits.problem(data):
        return
    offered = analyses.groups_by_residual(data).nlargest(_MOST_GROUPS_OFFERED, "n").index
    inputs.several(
        "coloured",
        f"Groups to colour, up to {MOST_GROUPS}",
        scene.steps.coloured,
        sorted(offered),
        lambda new: scene.change(coloured=tuple(new)),
        max_selections=MOST_GROUPS,
        placeholder=f"The {MOST_GROUPS} largest",
    )
    prose.show(*groups.every_group(data))


def units(scene: Scene, steps: Steps) -> None:
    with st.container(horizontal=True):
        for axis in _AXES:
            scale_menu(scene, steps, axis)
    for axis in _AXES:
        scale: Scale = getattr(steps, f"{axis}_scale")
        with st.container(horizontal=True):
            factor, unit = (functools.partial(_rescale, scene, axis, field) for field in ("factor", "unit"))
            inputs.number(f"{axis}-factor", f"Multiply {axis} by", scale.factor, factor, step=1.0)
            inputs.text(f"{axis}-unit", f"Unit of {axis} after that", scale.unit, unit, max_chars=30)
    prose.aside("From centimetres to metres, multiply by 0.01. This comes before the scale.")
    if time := scene.shown.selection and scene.shown.selection.time:
        periods = {"day": "day", "year": "year"}
        inputs.menu("date-unit", "Slope per", time.unit, periods, lambda new: scene.change(date_unit=new))


def _rescale(scene: Scene, axis: str, field: str, value: Any) -> None:
    scale = getattr(scene.editing.steps, f"{axis}_scale")
    value = _positive(value, "The factor") if field == "factor" else value.strip()
    scene.change(**{f"{axis}_scale": replace(scale, **{field: value})})


def _positive(value: float | None, what: str) -> float:
    if value is None or not 1e-60 <= value <= 1e60:
        raise DataError(f"{what} must be above 0, and between 1e-60 and 1e60. It was not changed.")
    return value
