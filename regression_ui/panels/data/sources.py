"""Bringing a table by upload or by paste."""

import secrets

import streamlit as st
from msgspec import Struct

from regression_core import DataError
from regression_core.tables.cells import quoted
from regression_core.tables.options import Options
from regression_ui.model.scene import new_table, replay, schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import MOST_PASTED_CHARACTERS
from regression_ui.model.storage import lab_file
from regression_ui.widgets import browser_storage, component, controls, inputs, prose, session

_UPLOAD_KEY = "upload-key"
_REFUSAL = "source-refusal"


class _Pasted(Struct):
    text: str
    submit: bool = False


def choose(scene: Scene, sources: list[str]) -> str:
    """Choosing Type gives an empty table at once, unless the current one was typed."""

    def change(source: str) -> None:
        scene.switch(source=source)
        if source == "type" and not replay.is_typed_here(scene.history.origin):
            new_table.start(scene)

    names = {source: source.title() for source in sources}
    inputs.segments("source", "Where the data comes from", scene.view.source, names, change)
    return scene.view.source


def take_upload(scene: Scene) -> str | None:
    """Reads a file just uploaded, and gives its id. An interrupted run leaves it to the next."""
    if not (file := session.get(_upload_key())):
        return None
    bring(scene, file.name, file.getvalue())
    session.take(_UPLOAD_KEY)
    return str(file.file_id)


def upload(scene: Scene) -> None:
    st.file_uploader("A CSV, text, Excel, OpenDocument, Stata or lab file", key=_upload_key())
    show_refusal(scene)


def type_new(scene: Scene) -> None:
    with controls.row():
        if new_table.cells(scene):
            inputs.button("Use this table", new_table.use, scene)
            inputs.button("Discard it", new_table.discard, scene)
        else:
            inputs.button("Start a new table", new_table.start, scene)
        prose.aside("Type in the cells, or paste a block.")


def paste(scene: Scene) -> None:
    def receive(report: object) -> None:
        draft = schema.checked(report, _Pasted)
        if len(draft.text) > MOST_PASTED_CHARACTERS:
            raise DataError(
                f"At most {MOST_PASTED_CHARACTERS:,} characters can be pasted. Upload the file instead."
            )
        scene.drafts.pasted = draft.text
        if not draft.submit:
            return
        if not draft.text.strip():
            refuse(scene, "Nothing has been pasted yet.")
        elif bring(scene, "Pasted table", draft.text.encode(errors="replace"), Options(encoding="utf_8")):
            scene.drafts.pasted = ""

    component.mount("paste", "cells", {"text": scene.drafts.pasted}, receive)
    show_refusal(scene)


def bring(scene: Scene, name: str, content: bytes, options: Options | None = None) -> bool:
    """Whether it became the current data."""
    session.take(_REFUSAL)
    try:
        with st.spinner("Reading the table"):
            if lab_file.is_lab_file(name, content):
                lab_file.open_in(scene, content, browser_storage.most_bytes())
            else:
                scene.add_table(name, content, options)
    except DataError as error:
        scene.failed = None
        refuse(scene, f"{quoted(name)} could not be opened, and nothing has changed. {error}")
        return False
    return not scene.failed


def refuse(scene: Scene, message: str) -> None:
    session.put(_REFUSAL, (message, _situation(scene)))


def show_refusal(scene: Scene) -> None:
    message, situation = session.get(_REFUSAL) or ("", None)
    if situation == _situation(scene):
        prose.problem(message)
    else:
        session.take(_REFUSAL)


def _upload_key() -> str:
    """A new key empties the widget, so that the same file can be tried again."""
    return session.remembered(_UPLOAD_KEY, lambda: f"file-{secrets.token_hex(4)}")


def _situation(scene: Scene) -> object:
    """A refusal is shown until the user moves on."""
    return scene.data.id, scene.view.source, scene.drafts.pasted, len(scene.tables)
