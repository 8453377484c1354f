"""Mounts the browser component, which draws every chart. See `browser/app/main.js`."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import streamlit as st

from regression_ui.base import colours
from regression_ui.base.paths import BROWSER
from regression_ui.figures import tips
from regression_ui.figures.figure import Figure
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.data.steps import MOST_LEFT_OUT, Row
from regression_ui.model.results import fits, shown_fits
from regression_ui.model.scene import schema
from regression_ui.text import writing
from regression_ui.widgets import scripts, session

_ENTRY = (BROWSER / "app" / "entry.js").read_text(encoding="utf-8")
_PRESENTATION_SCALE = 1.4


def mount(
    view: str, key: str, payload: dict[str, Any], on_report: Callable[[Any], object] | None = None
) -> None:
    """Shows one of the component's views. `on_report` gets each report once: see `browser/app/outbox.js`."""
    scale = _PRESENTATION_SCALE if session.scene().view.large else 1
    full_key = f"lab-{view}-{key}"
    named = {"view": view, "key": full_key, "scale": scale}
    if session.visit().is_recorded:
        st.json(msgspec.json.encode(named | payload, enc_hook=float).decode())
        return
    renderer = session.remembered(
        "component", lambda: st.components.v2.component("regression_lab", js=_ENTRY, isolate_styles=False)
    )
    confirmed: dict[str, object] = session.remembered("confirmed-reports", dict)

    def receive() -> None:
        report = session.get(full_key).get("report")
        if on_report and isinstance(report, dict) and report.get("serial") != confirmed.get(full_key):
            session.apply(session.scene(), lambda: on_report(report.get("body")))
            confirmed[full_key] = report.get("serial")

    common = {**named, "confirmed": confirmed.get(full_key), "looks": colours.FOR_BROWSER}
    renderer(
        key=full_key,
        # As bytes, since Streamlit would write a dictionary out twice and search it for data frames.
        data=msgspec.json.encode({**common, "scripts": scripts.scripts_path(), **payload}, enc_hook=float),
        on_report_change=receive,
    )


class Picks(msgspec.Struct):
    """Rows to leave out (True) or put back, in order. `of` names the data that they were picked on."""

    of: str
    rows: Annotated[list[tuple[Row, bool]], msgspec.Meta(max_length=MOST_LEFT_OUT)]


def chart(
    key: str,
    figure: Figure,
    description: str,
    caption: list[str],
    size: str = "main",
    on_pick: Callable[[int, bool], object] | bool = True,
) -> None:
    """`description` is the text alternative, and `caption` heads the saved image.

    A point of the scene's own data can be left out or put back, unless `on_pick` is False. For other data,
    `on_pick` takes the row and whether it is to be left out.
    """
    scene = session.scene()
    own = scene.leave_out if on_pick and tips.are_about(figure, scene.data) else None
    pick = on_pick if callable(on_pick) else own

    def receive(body: object) -> None:
        picks = schema.checked(body, Picks)
        if pick and picks.of == scene.current:
            for row, left_out in picks.rows:
                pick(row, left_out)

    payload = {"figure": figure.json, "description": description, "caption": caption}
    mount("chart", f"{size}-{key}", payload | {"picksOf": scene.current if pick else None}, receive)


def caption(data: Dataset, equation: str | None = None) -> list[str]:
    if equation or fits.problem(data):
        return [data.name, equation or ""]
    equation = writing.equation(data, fits.ols(data).line, session.scene().notation)
    return [data.name, f"{shown_fits.answer(data).name}: {equation}"]
