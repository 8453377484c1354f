"""Releases expired rooms, the data of visitors who have left, and the memory that they held."""

import asyncio
import contextlib
import ctypes
import gc
import platform
from collections.abc import AsyncIterator

import streamlit as st

from regression_ui import session
from regression_ui.classroom.rooms import ROOMS

_SWEEP_SECONDS = 10
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@contextlib.asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        ROOMS.expire()
        if _expire_sessions():
            gc.collect()
        # glibc keeps freed arrays for reuse, in a pool for each thread, until it is asked to return them.
        if _GLIBC:
            _GLIBC.malloc_trim(0)


def _expire_sessions() -> bool:
    """Streamlit drops an expired session only when another visitor leaves, and has no public call for it."""
    sessions = st.runtime.get_instance()._session_mgr
    with sessions._storage_lock:  # type: ignore[attr-defined]
        expired = sessions._session_storage._cache.expire()  # type: ignore[attr-defined]
    for _, departed in expired:
        # Streamlit's main loop holds on to the last session that it served, so this one is emptied.
        departed.session.shutdown()
        session.release(departed.session)
    return bool(expired)
