"""Each room is one SQLite file, which the lab that runs it keeps locked. See docs/hosting.md.

A lab takes a file only when its teacher or a student asks for it, or when the room was open to the network at
this lab's port. So two labs leave each other's alone.
"""

import contextlib
import logging
import os
import sqlite3
from collections.abc import Mapping
from pathlib import Path

import msgspec
import platformdirs

from regression_core import DataError
from regression_ui.base import digests
from regression_ui.model.classroom.room import Room, State, Student, data_from

FOLDER_SETTING = "REGRESSION_LAB_STATE"
VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL);
CREATE TABLE data (id INTEGER PRIMARY KEY CHECK (id = 1), lab_file BLOB NOT NULL);
CREATE TABLE students (browser TEXT PRIMARY KEY, student TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# With a write-ahead log, a commit outlasts a killed process without waiting for the disk.
_SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
"""
_LOG = logging.getLogger(__name__)


class RoomFile:
    """For one thread at a time. Without a `path` it is only in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        address = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
        self._connection = sqlite3.connect(address, uri=True, timeout=0, check_same_thread=False)
        try:
            self._connection.executescript(_SETTINGS)
        except sqlite3.Error:
            self.close()
            raise

    @classmethod
    def create(cls, code: str, teacher: str) -> "RoomFile":
        """A host with no folder to write in still runs its rounds, and the teacher is told."""
        path = folder() / f"{code}-{_mark(teacher)}.sqlite"
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            # SQLite gives its log the same permissions.
            path.touch(0o600, exist_ok=False)
            file = cls(path)
            file._connection.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            _LOG.warning("Regression Lab cannot save a room in %s: %s", path.parent, error)
            file = cls(None)
            file._connection.executescript(_SCHEMA)
        return file

    def state(self) -> State:
        query = self._connection.execute
        if (version := query("PRAGMA user_version").fetchone()[0]) != VERSION:
            raise DataError(f"It has version {version}, and this lab reads version {VERSION}.")
        [[written]] = query("SELECT state FROM room")
        return msgspec.json.decode(written, type=State)

    def read(self) -> Room:
        assert self.path
        state, query = self.state(), self._connection.execute
        students = [
            (browser, msgspec.json.decode(student, type=Student))
            for browser, student in query("SELECT browser, student FROM students")
        ]
        students.sort(key=lambda entry: entry[1].seat)
        data = data_from(content, state.start) if (content := self.lab_file()) else None
        return Room(code_of(self.path), state, dict(students), data)

    def lab_file(self) -> bytes:
        return b"".join(content for (content,) in self._connection.execute("SELECT lab_file FROM data"))

    def write(self, state: State, students: Mapping[str, Student], lab_file: bytes | None = None) -> None:
        """All or nothing. `students` are those who have changed, and `lab_file` replaces the data."""
        rows = [(browser, msgspec.json.encode(student).decode()) for browser, student in students.items()]
        with self._connection as connection:
            connection.execute("REPLACE INTO room VALUES (1, ?)", [msgspec.json.encode(state).decode()])
            connection.executemany("REPLACE INTO students VALUES (?, ?)", rows)
            if lab_file is not None:
                connection.execute("REPLACE INTO data VALUES (1, ?)", [lab_file])

    def scrub(self) -> None:
        """What was overwritten lingers in the log, and in the file itself until the log is played into it."""
        self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._connection.close()

    def delete(self) -> None:
        self.close()
        if self.path:
            _unlink(self.path)


def folder() -> Path:
    state = os.environ.get(FOLDER_SETTING) or platformdirs.user_state_dir("regression-lab", appauthor=False)
    return Path(state).expanduser() / "rooms"


def find(code: str = "??????", teacher: str = "") -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(folder().glob(f"{code}-{_mark(teacher) if teacher else '*'}.sqlite"))
    return []


def code_of(path: Path) -> str:
    return path.name.partition("-")[0]


def take(path: Path) -> tuple[RoomFile, Room] | None:
    """None for a file that another lab has, or that cannot be read. That one stays until it expires."""
    file = None
    try:
        file = RoomFile(path)
        return file, file.read()
    except (sqlite3.Error, ValueError) as error:
        if file:
            file.close()
        if not _is_locked(error):
            _LOG.warning("Regression Lab cannot open the room in %s: %s", path, error)
        return None


def network_of(path: Path) -> str:
    """Where the room was open to phones. Empty if another lab has the file, or it cannot be read."""
    with contextlib.suppress(sqlite3.Error, ValueError), contextlib.closing(RoomFile(path)) as file:
        return file.state().network
    return ""


def delete_if_untouched(path: Path, since: float) -> None:
    """For a room that this lab does not run. One that another lab runs is that lab's to delete."""
    with contextlib.suppress(OSError):
        parts = [path, _log_of(path)] if _log_of(path).exists() else [path]
        if any(part.stat().st_mtime > since for part in parts):
            return
        try:
            RoomFile(path).close()
        except sqlite3.Error as error:
            if _is_locked(error):
                return
        _unlink(path)


def _unlink(path: Path) -> None:
    for part in (_log_of(path), path):
        part.unlink(missing_ok=True)


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _mark(teacher: str) -> str:
    """Finds a teacher's file without giving their browser's name away."""
    return digests.of_bytes(teacher.encode())
