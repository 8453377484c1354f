"""Keeps the scene in the visitor's browser, and takes it back. `browser/storage/` is the other half."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any

import msgspec
import streamlit as st
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables.limits import MEGABYTE, MOST_BYTES
from regression_ui.base.digests import of_json
from regression_ui.model import first_scene
from regression_ui.model.first_scene import BrowserCopy, Start
from regression_ui.model.lessons import presenting
from regression_ui.model.lessons import tables as lesson_tables
from regression_ui.model.scene import merging, schema
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import File, Saved
from regression_ui.model.storage import links
from regression_ui.widgets import component, session

KEPT_DAYS = 180
TAKE_HOME = "take-home"
# While the menu of lessons is open, or hand-ins are on show, a lesson's tables are needed.
LESSONS, MARKING = "lab-lessons-menu", "marking"
LOST = "This browser no longer keeps that table."
_SMALL_BYTES = MEGABYTE
_STORING_SECONDS = 20


@dataclass
class Storage:
    """What a session knows of its browser's storage.

    `waiting` holds until a browser whose address needs it has said what it keeps. `stored` lists the tables
    whose bytes it has, and `written` has a digest of each history or lesson that need not be sent again.
    `heard` names the last news of each table that was taken in.
    """

    query: dict[str, str]
    page: str
    waiting: bool
    greeted: bool = False
    stored: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    heard: dict[str, str] = field(default_factory=dict)
    waited_for: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)
    problem: str = ""
    forgotten: str = ""
    name: str = field(default_factory=lambda: secrets.token_hex(8))


class _Refusal(msgspec.Struct):
    key: str
    message: str


class _News(msgspec.Struct):
    """A table or lesson that another tab has added or changed. `base` is its entry as last seen here."""

    id: str
    key: str
    stored: dict[str, Any]
    base: dict[str, Any] | None = None


class _Report(msgspec.Struct):
    session: str
    kept: BrowserCopy | None = None
    stored: list[str] = []
    written: dict[str, str] = {}
    news: list[_News] = []
    gone: list[str] = []
    forgotten: str = ""
    problem: str = ""
    refusal: _Refusal | None = None


def keep(start: Start | None, page: str, status: Any) -> bool:
    """Settles the scene, and its address. False while the page must wait for the browser.

    `status` is the container for a spinner.
    """
    scene, storage = session.scene(), session.remembered("storage", lambda: _begin(start, page))
    if scene.awaited:
        scene.open(scene.awaited)
    if not storage.waiting:
        presenting.settle(scene)
    ready = not (storage.waiting or scene.awaited)
    component.mount(
        "storage", "scene", _payload(scene, storage, ready), lambda report: _receive(report, start)
    )
    if not ready:
        return False
    step = presenting.address(scene)
    query = {"v": links.VERSION, **step} if step else links.encode(scene, start.file if start else None, page)
    if query.get("data") in scene.tables:
        with status:
            _wait_until_stored(storage, scene.current)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    return True


def problem() -> str:
    """Why this browser cannot keep work, if it cannot."""
    return storage.problem if (storage := session.get("storage")) else ""


def most_bytes() -> int:
    return min(MOST_BYTES, int(st.get_option("server.maxUploadSize")) * MEGABYTE)


def travelling(scene: Scene) -> dict[str, File]:
    """The tables that go into a lab file: all, unless together they are too large to be opened again."""
    refused = storage.refused if (storage := session.get("storage")) else set()
    tables = {
        key: file for key, file in scene.tables.items() if key not in refused or file.digest in scene.contents
    }
    if sum(file.size for file in tables.values()) <= most_bytes() and len(tables) <= schema.MOST_TABLES_HELD:
        return tables
    return {key: file for key, file in scene.tables.items() if key == scene.current}


def _begin(start: Start | None, page: str) -> Storage:
    query = st.query_params.to_dict()
    storage = Storage(query, page, first_scene.needs_browser(query))
    if not storage.waiting:
        session.scene().become(first_scene.build(query, start, page=page))
    return storage


def _payload(scene: Scene, storage: Storage, ready: bool) -> dict[str, object]:
    """A history is sent while it is in use, and otherwise only until the browser says that it is stored."""
    tables = scene.tables
    wanted = [scene.awaited] if scene.awaited else _needed(scene, storage)
    large = [key for key, file in tables.items() if file.size > _SMALL_BYTES]
    scene.release([key for key in large if key in storage.stored and key not in wanted])
    held = [key for key, file in tables.items() if file.digest in scene.contents]

    storage.written.pop(scene.current, None)
    saved = scene.saved()
    digests = {key: of_json(saved.works[key]) for key in tables if key != scene.current}
    digests |= {key: of_json(kept) for key, kept in saved.lessons.items()}
    settled = {key for key, digest in digests.items() if storage.written.get(key) == digest}
    works = {key: history for key, history in saved.works.items() if key not in settled}
    lessons = {key: kept for key, kept in saved.lessons.items() if key not in settled}
    return {
        "session": storage.name,
        "token": session.visit().token,
        "waiting": storage.waiting,
        "greeted": storage.greeted,
        "scene": changed(saved, works=works, lessons=lessons) if ready else None,
        "digests": {key: digest for key, digest in digests.items() if key not in settled},
        "heard": storage.heard,
        "held": held,
        "wanted": [key for key in wanted if key not in held],
        "removed": sorted(scene.removed),
        "forgotten": scene.forgotten,
        "days": KEPT_DAYS,
    }


def _needed(scene: Scene, storage: Storage) -> list[str]:
    """The tables whose bytes an open menu, or the marking of lines, must have."""
    keys = list(travelling(scene)) if session.get(TAKE_HOME) else []
    lesson = scene.lessons.own.get(scene.lessons.chosen or "")
    if lesson and (session.get(LESSONS) or session.get(MARKING)):
        keys += [key for key in lesson_tables.used_by(scene, lesson) if key not in storage.refused]
    return list(dict.fromkeys(keys))


def _wait_until_stored(storage: Storage, key: str) -> None:
    """A new table is not shown while a reload would lose it. Meanwhile the last screen stays."""
    if storage.problem or key in storage.stored or key in storage.waited_for:
        return
    with st.spinner("Saving the table in this browser"):
        deadline = time.monotonic() + _STORING_SECONDS
        while time.monotonic() < deadline:
            session.give_way()
            time.sleep(0.005)
    storage.waited_for.add(key)


def _receive(written: Any, start: Start | None) -> None:
    scene, storage = session.scene(), session.get("storage")
    try:
        report = schema.checked(written, _Report)
    except DataError:
        report = _Report(
            storage.name, BrowserCopy(), forgotten=storage.forgotten, problem=first_scene.UNREADABLE
        )
    if report.session != storage.name:
        return
    if report.kept and not storage.greeted:
        scene.become(first_scene.build(storage.query, start, report.kept, scene.shown, storage.page))
        storage.greeted, storage.waiting = True, False
    if report.forgotten != storage.forgotten:
        storage.forgotten = report.forgotten
        scene.forget(report.forgotten)
    storage.stored, storage.problem = report.stored, report.problem
    storage.written |= report.written
    for news in report.news:
        _take_news(scene, storage, news)
    if (refusal := report.refusal) and refusal.key in scene.tables:
        storage.refused.add(refusal.key)
        if refusal.key == scene.awaited:
            scene.awaited, scene.notice = None, refusal.message
    gone = [key for key in report.gone if key in scene.tables or key in scene.lessons.kept]
    in_use = scene.awaited in gone or scene.current in gone
    scene.remove(*gone)
    if in_use:
        scene.notice = LOST


def _take_news(scene: Scene, storage: Storage, news: _News) -> None:
    if storage.heard.get(news.key) == news.id or news.key in scene.removed:
        return
    try:
        stored, base = schema.read(news.stored), schema.read(news.base) if news.base else Saved({}, "")
    except DataError as error:
        # It stays unheard, so this tab never writes over it.
        scene.notice = f"{first_scene.UNREADABLE} {error}"
        return
    if history := stored.works.get(news.key):
        storage.written[news.key] = of_json(history)
        merging.take_in(scene, news.key, history, base.works.get(news.key))
    elif kept := stored.lessons.get(news.key):
        storage.written[news.key] = of_json(kept)
        scene.notice = scene.lessons.take_in(news.key, kept, base.lessons.get(news.key)) or scene.notice
    storage.heard[news.key] = news.id
