"""The scene that a visitor arrives at: their address, over what their browser kept, over the start file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regression_core import DataError
from regression_core.errors import AmbiguousError
from regression_core.tables import limits
from regression_ui.model import view
from regression_ui.model.classroom.rooms import ROOMS
from regression_ui.model.data import examples
from regression_ui.model.data.steps import ScaleKind
from regression_ui.model.lessons import presenting
from regression_ui.model.results import geometry
from regression_ui.model.scene import merging, schema
from regression_ui.model.scene.replay import Replay
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import File, Saved, Tries, Version
from regression_ui.model.storage import lab_file, links
from regression_ui.model.storage.links import Link

REFUSED = "This link could not be opened, and nothing has changed."
NEEDS_OWN_DATA = (
    "This address names a table that is not kept in this browser. To pass a table on, "
    "use Take home where it was made: save a lab file, or copy a link with the data."
)
NEEDS_EDITS = (
    "This link was made after points were moved or cells were typed. An address never holds those, "
    "so the points are where they began."
)
UNREADABLE = "Some work that this browser keeps could not be opened."
_MOST_LINK_BYTES = 2 * limits.MEGABYTE


@dataclass(frozen=True)
class BrowserCopy:
    """What a browser has kept: this tab's scene, a scene for each of its tables, and Presentation size."""

    tab: dict[str, Any] | None = None
    tables: list[dict[str, Any]] = field(default_factory=list)
    large: bool = False


@dataclass(frozen=True)
class Start:
    """The file named on the command line. It is read once, and every visitor begins on it."""

    name: str
    content: bytes
    table: Replay | None
    names_columns: bool = False

    @classmethod
    def read(cls, path: Path, x: str | None = None, y: str | None = None) -> "Start":
        limits.check_bytes(path.stat().st_size)
        scene, content = Scene(), path.read_bytes()
        if lab_file.is_lab_file(path.name, content):
            if x or y:
                raise DataError("--x and --y name columns of a table, and a lab file has chosen its own.")
            lab_file.open_in(scene, content)
            return cls(path.name, content, None)
        scene.add_table(path.name, content)
        key, read = scene.failed or (scene.current, scene.shown)
        if read.table and read.steps and (x or y):
            x, y = (read.table.column(name).name if name else None for name in (x, y))
            spare = [name for name in (read.steps.x, read.steps.y) if name not in (x, y)]
            scene.change(key, x=x or spare[0], y=y or spare[-1])
            read = scene.failed[1] if scene.failed else scene.shown
        if read.error and not isinstance(read.error, AmbiguousError):
            raise read.error
        return cls(path.name, content, read, bool(x or y))

    @property
    def file(self) -> File | None:
        return self.table.origin if self.table and isinstance(self.table.origin, File) else None


def needs_browser(query: Mapping[str, str]) -> bool:
    """Whether the address means nothing until the browser has said what it keeps."""
    return query.get("data", "").startswith("t-") or bool({"edited", "lab", "round", "lesson"} & set(query))


def build(
    query: Mapping[str, str],
    start: Start | None = None,
    kept: BrowserCopy | None = None,
    known: Replay | None = None,
    page: str = "",
) -> Scene:
    """`known` is a replay that need not be done again, and `page` is the address's path."""
    scene, kept = Scene(), kept or BrowserCopy()
    tab = _restore(scene, kept)
    notice, link = scene.notice, None
    try:
        if "round" in query:
            link = Link("", view.View(), packed=ROOMS.shared_data(query["round"]))
            lab_file.open_in(scene, link.packed)
        elif "lesson" in query:
            link = Link("", view.View())
            presenting.follow(scene, query, tab)
        elif link := links.decode(query, page):
            _follow(scene, link, start, tab, known)
    except DataError as error:
        scene, link, notice = Scene(), None, f"{REFUSED} {error}"
        tab = _restore(scene, kept)
    if link is None:
        try:
            _resume(scene, start, tab)
        except DataError as error:
            scene.notice = f"The file that the lab was started on could not be opened. {error}"
    scene.notice = notice or scene.notice
    if kept.large and "large" not in query:
        scene.switch(large=True)
    return scene


def _resume(scene: Scene, start: Start | None, tab: Saved | None) -> None:
    """With no link, a tab carries on, unless the lab has been started on a file that is new to it."""
    if start and not (tab and (start.file is None or scene.key_for(start.file) in scene.histories)):
        _open_start(scene, start, tab)
    elif tab and tab.place and tab.place.explored:
        # The tab's view and table are the step's, and would otherwise pass for the user's own.
        presenting.follow(scene, {"lesson": tab.place.lesson, "step": str(tab.place.step + 1)}, tab)
    elif tab:
        scene.view = tab.view
        scene.open(tab.current)


def _restore(scene: Scene, kept: BrowserCopy) -> Saved | None:
    """Gives the scene the stored tables, and then whatever the tab had done and not yet stored."""
    for written in kept.tables:
        if saved := _read(scene, written):
            for key, history in saved.works.items():
                scene.hold(key, history)
            scene.lessons.kept |= saved.lessons
    scene.lessons.chosen = next(iter(scene.lessons.own), None)
    if tab := _read(scene, kept.tab) if kept.tab else None:
        scene.drafts = tab.drafts
        scene.lessons.resume(tab)
        for key, history in tab.works.items():
            if not isinstance(history.origin, File):
                scene.hold(key, history)
            elif key in scene.histories:
                scene.hold(key, merging.merge(scene.histories[key], history, None)[0])
        if tab.current not in scene.histories:
            tab.current = examples.DEFAULT
    scene.open(examples.DEFAULT)
    return tab


def _read(scene: Scene, written: dict[str, Any]) -> Saved | None:
    try:
        return schema.read(written)
    except DataError as error:
        scene.notice = f"{UNREADABLE} {error}"
        return None


def _follow(scene: Scene, link: Link, start: Start | None, tab: Saved | None, known: Replay | None) -> None:
    if link.packed:
        lab_file.open_in(scene, link.packed, _MOST_LINK_BYTES)
        return
    if link.version:
        _follow_to_supplied(scene, link, known)
    elif link.source == links.START_FILE and start:
        _open_start(scene, start, tab)
        if link.kinds and not scene.failed:
            _rescale(scene, link.kinds)
    elif link.source == links.START_FILE and tab and tab.current in scene.tables:
        # The server has been started again without its file, which the browser keeps.
        scene.open(tab.current)
    elif link.source in scene.tables:
        scene.open(link.source)
    else:
        scene.view, scene.notice = link.view.for_other_data(), NEEDS_OWN_DATA
        return
    scene.view = link.view
    if tab and not link.version and tab.current == (scene.awaited or scene.current):
        scene.switch(**{name: getattr(tab.view, name) for name in view.PRIVATE})
    if link.trial and not scene.awaited:
        _rescale(scene, link.trial)


def _rescale(scene: Scene, kinds: Mapping[str, ScaleKind]) -> None:
    scaled = links.with_kinds(scene.steps, kinds)
    scene.change(x_scale=scaled.x_scale, y_scale=scaled.y_scale)


def _follow_to_supplied(scene: Scene, link: Link, known: Replay | None) -> None:
    """After a reload the address agrees with the kept work, which also has the moves and the tries."""
    assert link.version
    origin, steps, whole = link.version.origin, link.version.steps, not link.edited
    # Not only the last: Back may return from a link that has since replaced those steps.
    for kept in (
        scene.histories[link.source].versions if link.edited and link.source in scene.histories else ()
    ):
        short = links.steps_in_link(link.source, kept.steps)
        if Version(kept.origin, short) == link.version and short != kept.steps:
            steps, whole = kept.steps, True
    scene.propose(link.source, origin, steps, known)
    if scene.failed and (error := scene.failed[1].error):
        raise error
    if scene.steps != steps:
        raise DataError("It names a column that the data does not have.")
    if link.line != scene.own_line:
        tried = [*scene.tries.lines, link.line or geometry.start(scene.data)]
        # Without a line, the link asks for a fresh start, in which the best so far is the start itself.
        scene.set_tries(Tries(tuple(tried[-schema.MOST_TRIES :]), None if link.line else tried[-1]))
    scene.notice = None if whole else NEEDS_EDITS


def _open_start(scene: Scene, start: Start, tab: Saved | None) -> None:
    if not (start.table and start.file):
        lab_file.open_in(scene, start.content)
        return
    key = scene.key_for(start.file)
    scene.contents[start.file.digest] = start.content
    # Columns named on the command line outweigh the work of an earlier day, but not this tab's own.
    if key in scene.histories and (not start.names_columns or (tab and key == tab.current)):
        scene.open(key, start.table)
    else:
        scene.propose(key, start.table.origin, start.table.steps, start.table)
    if scene.failed and isinstance(scene.failed[1].error, AmbiguousError):
        scene.notice = f"{start.name} leaves a question open. Answer it on the Data page."
