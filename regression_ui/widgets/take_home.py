"""The header's menu of files and links."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables.cells import quoted
from regression_ui.base import formats
from regression_ui.downloads import exports, report, script
from regression_ui.model.results import fits
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import File
from regression_ui.model.storage import lab_file, links
from regression_ui.widgets import browser_storage, files, prose


def menu(scene: Scene) -> None:
    popover = st.popover("Take home", type="tertiary", key=browser_storage.TAKE_HOME, on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=330, gap="xsmall"):
        _results(scene)
        _lab_file(scene)
        _link(scene)


def _results(scene: Scene) -> None:
    made: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "Report (HTML)": (
            "regression-report.html",
            lambda: report.html(scene.data, scene.own_line, scene.view, scene.notation),
        ),
        "Data with residuals (CSV)": (exports.CSV_NAME, lambda: exports.data_csv(scene.data)),
        "Python script": (script.SCRIPT_NAME, lambda: script.text(scene.data, scene.view)),
    }
    for label, (name, make) in made.items():
        files.download(
            label, name, make, disabled=bool(fits.problem(scene.data)) and name != exports.CSV_NAME
        )


def _lab_file(scene: Scene) -> None:
    tables = browser_storage.travelling(scene)

    def make() -> bytes:
        saved = scene.saved()
        works = {key: one for key, one in saved.works.items() if key in tables or key not in scene.tables}
        return lab_file.write(changed(saved, works=works), scene.contents)

    arrived = all(file.digest in scene.contents for file in tables.values())
    files.download("Lab file", f"regression-lab{lab_file.SUFFIX}", make, disabled=not arrived)
    names = ", ".join(quoted(scene.names()[key]) for key in tables)
    prose.aside(
        "All your work, to open again on the Data page.",
        f"It holds the whole of {names}." if tables else "",
        "It has your lessons with their answers, and no hand-ins." if scene.lessons.own else "",
        "Your other tables would make it too large." if len(tables) < len(scene.tables) else "",
    )


def _link(scene: Scene) -> None:
    is_in_address = not (isinstance(scene.history.origin, File) or scene.is_borrowed)
    if is_in_address and "edited" not in links.encode(scene):
        prose.aside("The address bar links to this scene.")
        return
    try:
        query, rows = links.with_data(scene)
    except DataError as error:
        prose.aside(str(error))
        return
    files.copy("Copy link with the data", urlencode(query))
    names = ", ".join(map(quoted, scene.steps.columns()))
    prose.aside(
        f"Anyone with the link can read {formats.count(rows, 'row')} of {names}, and no other column."
    )
