"""A scene and its tables as one zip archive. A link with data and a class room hold the same bytes."""

import io
import zipfile
import zlib
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace as changed

from regression_core import DataError
from regression_core.tables.cells import quoted
from regression_core.tables.limits import MEGABYTE, MOST_BYTES
from regression_ui.model.scene import schema
from regression_ui.model.scene.replay import is_typed_here
from regression_ui.model.scene.scene import Scene
from regression_ui.model.scene.schema import (
    MOST_LESSONS,
    MOST_TABLES_HELD,
    Drafts,
    File,
    History,
    Lesson,
    Saved,
    Version,
)
from regression_ui.model.scene.table_store import digest_of

SUFFIX = ".rlab"
_SCENE = "regression-lab.json"
_MOST_SCENE_BYTES = 20 * MEGABYTE
_NAME_OFFSET = 30
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    KeyError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


def write(saved: Saved, contents: Mapping[str, bytes]) -> bytes:
    """Unsubmitted text and students' hand-ins stay behind: whoever passes it on would not expect them."""
    lessons = {key: kept for key, kept in saved.lessons.items() if isinstance(kept, Lesson)}
    written = msgspec.json.encode(changed(saved, drafts=Drafts(), lessons=dict(lessons), place=None))
    members = {_SCENE: written} | {_member(digest): contents[digest] for digest, _ in _sizes(saved)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            level = 9 if len(content) < MEGABYTE else 1
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()


def is_lab_file(name: str, content: bytes) -> bool:
    """By its first member as well as its name, since mail and course sites rename files."""
    return name.lower().endswith(SUFFIX) or content.startswith(_SCENE.encode(), _NAME_OFFSET)


def read(content: bytes, most_bytes: int = MOST_BYTES) -> tuple[Saved, dict[str, bytes]]:
    """`most_bytes` limits the tables' total size, unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            saved = schema.read(msgspec.json.decode(_unpack(archive, [_SCENE], _MOST_SCENE_BYTES)[0]))
            digests = [digest for digest, _ in _sizes(saved)]
            contents = dict(
                zip(digests, _unpack(archive, list(map(_member, digests)), most_bytes), strict=True)
            )
    except DataError:
        raise
    except _DAMAGE as error:
        raise DataError("It is damaged, or was cut short.") from error
    if saved.current not in saved.works:
        raise DataError("It is damaged: the current table is not among its tables.")
    if any(
        (digest_of(contents[digest]), len(contents[digest])) != (digest, size)
        for digest, size in _sizes(saved)
    ):
        raise DataError("It is damaged: a table is not the one that the scene was made on.")
    return saved, contents


def open_in(scene: Scene, content: bytes, most_bytes: int = MOST_BYTES) -> None:
    """Adds the file's work to the scene, and shows it. Steps that it replaces are one Undo away.

    Raises, with the scene unchanged, where the file cannot be opened.
    """
    saved, contents = read(content, most_bytes)
    current = saved.works[saved.current]
    if error := (shown := scene.replay(current.origin, current.steps, contents=contents)).error:
        raise error
    if shown.steps != current.steps:
        raise DataError("It names a column that its table does not have.")
    keys = _keys_in(scene, saved)
    added = {keys[key] for key, one in saved.works.items() if isinstance(one.origin, File)}
    if len({*scene.tables, *added}) > MOST_TABLES_HELD:
        raise DataError(f"With its tables the lab would have over {MOST_TABLES_HELD}. Remove some first.")
    lessons = {key: kept for key, kept in saved.lessons.items() if isinstance(kept, Lesson)}
    if len(scene.lessons.own) + sum(not scene.lessons.key_of(one) for one in lessons.values()) > MOST_LESSONS:
        raise DataError(f"With its lessons the lab would have over {MOST_LESSONS}. Delete some first.")
    scene.give_back()
    replaced = [
        keys[key]
        for key, history in saved.works.items()
        if _add(scene, keys[key], history, key == saved.current)
    ]
    scene.contents |= contents
    history = scene.histories[keys[saved.current]]
    scene.propose(keys[saved.current], history.origin, history.steps, shown)
    scene.view = saved.view.changed(large=saved.view.large or scene.view.large)
    # Beside those that are here, so that no lesson is written over.
    opened = {key: scene.lessons.add(lesson) for key, lesson in lessons.items()}
    if opened:
        scene.lessons.chosen = opened.get(saved.lesson or "") or next(iter(opened.values()))
        scene.lessons.place = None
        title = quoted(scene.lessons.own[scene.lessons.chosen].title)
        scene.notice = f"This file has the lesson {title}. To begin it, open Lessons and press Present."
    if replaced:
        names = ", ".join(quoted(scene.names()[key]) for key in replaced)
        scene.notice = f"This replaced your steps on {names}. On each table, Undo brings yours back."


def _keys_in(scene: Scene, saved: Saved) -> dict[str, str]:
    """Where each of the file's tables goes. No two go to one place."""
    keys: dict[str, str] = {}
    for key, opened in saved.works.items():
        if not isinstance(file := opened.origin, File):
            keys[key] = key
            continue
        alike = [
            here
            for here, held in scene.tables.items()
            if (held.name, held.digest) == (file.name, file.digest)
        ]
        if key in alike:
            keys[key] = key
            continue
        if is_typed_here(file):
            # Its bytes are only the first two rows that were typed, and many tables begin alike.
            alike = [here for here in alike if scene.histories[here].steps.edits == opened.steps.edits]
        free = [here for here in alike if here not in saved.works and here not in keys.values()]
        keys[key] = free[0] if free else scene.new_key(MOST_TABLES_HELD)
    return keys


def _add(scene: Scene, key: str, opened: History, is_current: bool) -> bool:
    """Whether the opened history has replaced steps that the user took."""
    if key not in scene.histories:
        scene.hold(key, opened)
        return False
    history = scene.histories[key]
    for axes, tries in opened.tries.items():
        history.add_tries(axes, tries)
    before, was_worked_on = history.versions[-1], len(history.versions) > 1
    origin = opened.origin
    if isinstance(origin, File) and isinstance(before.origin, File):
        origin = changed(origin, title=before.origin.title)
    version = Version(origin, opened.steps)
    # A table that the file's author only looked at says nothing against the user's own steps.
    if not is_current and len(opened.versions) == 1 and version in history.versions:
        return False
    history.push(version)
    scene.set_aside_unfinished(key)
    return was_worked_on and history.versions[-1] != before


def _sizes(saved: Saved) -> list[tuple[str, int]]:
    files = (one.origin for one in saved.works.values() if isinstance(one.origin, File))
    return list(dict.fromkeys((file.digest, file.size) for file in files))


def _member(digest: str) -> str:
    return f"tables/{digest[:16]}"


def _unpack(archive: zipfile.ZipFile, names: list[str], most_bytes: int) -> list[bytes]:
    members = [archive.getinfo(name) for name in names]
    if sum(member.file_size for member in members) > most_bytes:
        raise DataError(f"It unpacks to more than {most_bytes // MEGABYTE} MB, which is the limit.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise DataError("It was packed by a method that the lab does not use.")
    # A sized read stops at the declared size even where the archive lies about it.
    return [archive.open(member).read(member.file_size + 1) for member in members]
