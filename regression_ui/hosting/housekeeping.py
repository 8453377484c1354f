"""Releases expired rooms, the data of visitors who have left, and the memory that they held."""

import asyncio
import contextlib
import ctypes
import gc
import importlib
import logging
import platform
import socket
import sys
from collections.abc import AsyncIterator, Callable

import pyarrow
import streamlit as st
from streamlit import config
from streamlit.runtime.app_session import AppSession

from regression_ui.hosting import class_listener
from regression_ui.model.classroom.network import NETWORK
from regression_ui.model.classroom.rooms import ROOMS
from regression_ui.model.scene import memory_budget
from regression_ui.widgets import session

_SWEEP_SECONDS = 10
_FIRST_PAGE_SECONDS = 5
# Python's own, but with a tenth of the full collections, since each stalls every visitor. The sweep makes
# one whenever large data has been let go.
_GC_THRESHOLDS = (700, 10, 100)
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BLOCK_BYTES = 2 * 2**20
# Elsewhere `libc_ver` reads the interpreter's own file, which the Microsoft Store's Python may not.
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_LOG = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Left to itself, glibc raises these as arrays are freed, and keeps that much in each thread's pool.
    if _GLIBC:
        for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            _GLIBC.mallopt(threshold, _LARGE_BLOCK_BYTES)
    _send_without_delay()
    _one_run_at_a_time()
    config.on_config_parsed(_one_run_at_a_time, force_connect=True)
    # Otherwise every full collection would search the libraries' objects.
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    chores = {
        "expire class rooms": ROOMS.expire,
        "close expired rooms to the network": NETWORK.follow_rooms,
        "release departed visitors' data": _Visitors().sweep,
    }
    sweepers = [asyncio.create_task(_repeat(name, chore)) for name, chore in chores.items()]
    importer = asyncio.create_task(_import_statistics())
    async with class_listener.available():
        yield
    for task in (*sweepers, importer):
        task.cancel()
    ROOMS.close()
    gc.unfreeze()


def _one_run_at_a_time() -> None:
    """With fast reruns, a visitor's next run starts while the last is still changing their scene.

    A host may start the lab with them on, whatever the file says. Streamlit reads the option at each click.
    """
    config.set_option("runner.fastReruns", False)


def _send_without_delay() -> None:
    """Sets TCP_NODELAY on the listening socket, from which connections inherit it.

    Without it, a reply's second message waits for the first to be acknowledged. asyncio would set it,
    but Streamlit's socket does not name its protocol, and Streamlit hands that socket to no one.
    """
    for candidate in gc.get_referrers(socket.socket):
        if type(candidate) is socket.socket:
            with contextlib.suppress(OSError):
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


async def _import_statistics() -> None:
    """The first page needs none of scipy. It is loaded while that page is read, so that no other waits."""
    await asyncio.sleep(_FIRST_PAGE_SECONDS)
    await asyncio.to_thread(importlib.import_module, "scipy.stats")


async def _repeat(name: str, chore: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        try:
            chore()
        except Exception:
            _LOG.exception("Regression Lab could not %s, and will try again.", name)


class _Visitors:
    """Streamlit stops listing a session that has expired or been crowded out, but does not empty it."""

    def __init__(self) -> None:
        self._seen: set[AppSession] = set()

    def sweep(self) -> None:
        sessions = st.runtime.get_instance()._session_mgr
        listed = {info.session for info in sessions.list_sessions()}
        self._seen |= listed
        for absent in [visitor for visitor in listed if not sessions.is_active_session(visitor.id)]:
            if session.can_start_afresh(absent):
                sessions.close_session(absent.id)
                listed.remove(absent)
        departed = self._seen - listed
        for visitor in departed:
            self._seen.remove(visitor)
            visitor.shutdown()
            session.release(visitor)
        if memory_budget.rest_idle() or departed:
            gc.collect()
        pyarrow.default_memory_pool().release_unused()
        if _GLIBC:
            _GLIBC.malloc_trim(0)
