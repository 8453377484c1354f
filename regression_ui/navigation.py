"""Chooses the page, and does what every page needs."""

import msgspec
import streamlit as st

from regression_core import DataError
from regression_ui.base.paths import APP_FOLDER, ICON
from regression_ui.hosting import connections, recording, uploads
from regression_ui.model.first_scene import Start
from regression_ui.model.scene import schema
from regression_ui.model.scene.schema import Page
from regression_ui.panels.data import sources
from regression_ui.panels.lessons import bar
from regression_ui.text import advice
from regression_ui.widgets import browser_storage, component, prose, session

PAGES: dict[Page, str] = {
    "fit": "Fit by hand",
    "data": "Data",
    "surfaces": "Error surfaces",
    "r_squared": "R²",
    "solution": "Solution",
    "residuals": "Residuals",
    "curves": "Curves",
    "sampling": "Sampling",
    "class": "Class",
}
_LARGE_TYPE = "<style>html { font-size: 125% !important; }</style>"
_ICON = ICON.read_text(encoding="utf-8")


class _Turn(msgspec.Struct):
    advice: str = ""
    arrived: Page | None = None


def show_page(start: Start | None = None) -> None:
    pages = {
        name: st.Page(
            APP_FOLDER / "pages" / f"{name}.py",
            title=title,
            url_path=name.replace("_", "-"),
            default=name == "fit",
        )
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    name = next(name for name, title in PAGES.items() if title == page.title)
    session.turn_to(name)
    session.visit().record = recording.record
    if (destination := session.scene().lessons.destination) and destination != name:
        st.switch_page(pages[destination])
    st.set_page_config(f"{page.title} · Regression Lab", _ICON, layout="wide")
    # Streamlit's own links would hide in a drawer on a phone.
    with st.container(horizontal=True, wrap=False, gap=None, key="lab-pages"):
        for linked in pages.values():
            st.page_link(linked)
    session.scene().lease.is_connected = connections.check_for_this_visitor()
    # A place of its own, so that a spinner moves nothing else.
    status = st.container(key="lab-reading")
    with status:
        if file_id := sources.take_upload(session.scene()):
            uploads.drop(file_id)
    ready = browser_storage.keep(start, page.url_path, status)
    component.mount("turning", "pages", {"destination": destination}, _receive)
    if session.scene().view.large:
        st.html(_LARGE_TYPE)
    try:
        if ready:
            bar.show(session.scene())
            page.run()
        else:
            prose.notice("Opening your work from this browser…")
    except DataError as error:
        prose.problem(str(error))


def _receive(written: object) -> None:
    scene, turn = session.scene(), schema.checked(written, _Turn)
    # Until the browser has seen the new page, every report that it sends asks for the old one.
    if turn.arrived == scene.lessons.destination:
        scene.lessons.destination = None
    advice.follow(scene, turn.advice)
