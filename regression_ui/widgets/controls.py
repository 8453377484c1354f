"""Widgets for the switches of the view."""

import functools
from collections.abc import Mapping
from typing import Any

import streamlit as st
from msgspec.inspect import IntType

from regression_ui.model.results import shown_fits
from regression_ui.model.view import KINDS
from regression_ui.widgets import inputs, session


def toggle(name: str, label: str, **options: Any) -> bool:
    inputs.toggle(name, label, _value(name), _change(name), **options)
    return bool(_value(name))


def comparisons() -> None:
    """A switch for each fit that can be set beside least squares."""
    for name, comparison in shown_fits.offered(session.scene().data).items():
        toggle(name, comparison.label)


def segments(name: str, label: str, choices: Mapping[str, str], show_label: bool = False) -> str:
    inputs.segments(name, label, _value(name), choices, _change(name), show_label)
    return str(_value(name))


def menu(name: str, label: str, choices: Mapping[Any, str], shown: object = None, **options: Any) -> None:
    """`shown` stands in where the data overrides the switch's own value."""
    inputs.menu(name, label, _value(name) if shown is None else shown, choices, _change(name), **options)


def slider(name: str, label: str, shown: int, most: int, **options: Any) -> None:
    st.slider(label, KINDS[name].ge, most, shown, **session.bind(name, shown, _change(name), most), **options)


def number(name: str, label: str, unset: float | None = None, **options: Any) -> Any:
    """`unset` is the value until the user gives one."""
    value = unset if _value(name) is None else _value(name)
    kind = int if isinstance(KINDS[name], IntType) else float
    # Streamlit takes no bounds beyond the range of a JavaScript integer.
    low, high = (kind(end) if abs(end) < 2**53 else None for end in (KINDS[name].ge, KINDS[name].le))
    inputs.number(
        name,
        label,
        value if value is None else kind(value),
        _change(name),
        min_value=low,
        max_value=high,
        **options,
    )
    return value


def button(label: str, disabled: bool = False, **switches: Any) -> None:
    inputs.button(label, functools.partial(session.scene().switch, **switches), disabled=disabled)


def row(key: str | None = None) -> Any:
    return st.container(horizontal=True, vertical_alignment="center", gap="small", key=key)


def _value(name: str) -> Any:
    return getattr(session.scene().view, name)


def _change(name: str) -> inputs.Change:
    scene = session.scene()
    return lambda value: scene.switch(**{name: value})
