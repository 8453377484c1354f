"""Runs a page with no browser, and keeps what it draws. So a student's file needs no copy of a page."""

from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import SourceFileLoader
from types import ModuleType

import streamlit as st
from streamlit import delta_generator
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Markdown_pb2 import Markdown
from streamlit.runtime.fragment import MemoryFragmentStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import ScriptRunContext, add_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState

from regression_ui.base.paths import APP_FOLDER
from regression_ui.downloads.screens import Part
from regression_ui.model.scene.scene import Scene
from regression_ui.widgets import session

Path = tuple[int, ...]
_MAIN: Path = (0,)
# At its first element, Streamlit searches every loaded module, to warn if it is run with no server.
delta_generator._use_warning_has_been_displayed = True


def record(scene: Scene, page: str) -> list[Part]:
    """The page's text, views and layout, without its header and widgets. Raises what the page raises."""
    # Streamlit ties a run to its thread, so this one gets a thread of its own.
    with ThreadPoolExecutor(1) as thread:
        return _parts(thread.submit(_run, scene, page).result(), _MAIN)


def _run(scene: Scene, page: str) -> dict[Path, Delta]:
    deltas: dict[Path, Delta] = {}

    def keep(message: ForwardMsg) -> None:
        if message.HasField("delta") and not message.delta.HasField("new_transient"):
            deltas[tuple(message.metadata.delta_path)] = message.delta

    script = str(APP_FOLDER / "app.py")
    context = ScriptRunContext(
        session_id="recording",
        _enqueue=keep,
        query_string="",
        session_state=SafeSessionState(SessionState(), lambda: None),
        uploaded_file_mgr=MemoryUploadedFileManager(""),
        main_script_path=script,
        user_info={},
        fragment_storage=MemoryFragmentStorage(),
        pages_manager=PagesManager(script),
    )
    add_script_run_ctx(ctx=context)
    context.reset()
    session.put("visit", session.Visit(scene, is_recorded=True))
    # A page may link only to those that are named here.
    st.navigation([st.Page(path) for path in (APP_FOLDER / "pages").glob("*.py")], position="hidden")
    # Unlike runpy, this changes nothing that other visitors' threads share.
    SourceFileLoader(page, str(APP_FOLDER / "pages" / f"{page}.py")).exec_module(ModuleType(page))
    return deltas


def _parts(deltas: dict[Path, Delta], parent: Path) -> list[Part]:
    paths = sorted(path for path in deltas if path[:-1] == parent)
    return [part for path in paths if (part := _part(deltas, path))]


def _part(deltas: dict[Path, Delta], path: Path) -> Part | None:
    element, block = deltas[path].new_element, deltas[path].add_block
    if element.HasField("html"):
        return Part("html", element.html.body)
    if element.HasField("json"):
        return Part("view", element.json.body)
    if element.markdown.element_type == Markdown.LATEX:
        return Part("formula", element.markdown.body.strip("$\n"))
    if block.HasField("popover") or not (inside := _parts(deltas, path)):
        return None
    if block.HasField("expandable"):
        return Part("open fold" if block.expandable.expanded else "fold", block.expandable.label, inside)
    if block.HasField("column"):
        return Part("column", f"{block.column.weight:.3f}", inside)
    # A container's id ends in its key, by which the style sheets find it.
    return Part("group", block.id.split("-", 2)[-1], inside)
