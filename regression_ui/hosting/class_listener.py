"""A second listener, for phones on the local network. It has the student's routes, and no way to Streamlit.

It runs on the lab's own event loop and port number, at another of the computer's addresses.
"""

import asyncio
import contextlib
import functools
import socket
from collections.abc import AsyncIterator, Iterator

import streamlit as st
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from regression_ui.base import modules
from regression_ui.base.paths import BROWSER
from regression_ui.hosting import assets, hosts, students
from regression_ui.model.classroom.network import NETWORK, Listener

_MOST_MESSAGE_BYTES = 16_384
_FAREWELL_SECONDS = 1
_RUNNING: dict["_Server", "asyncio.Task[None]"] = {}


@contextlib.asynccontextmanager
async def available() -> AsyncIterator[None]:
    """While this lasts, the teacher's button works, unless the lab is hosted, proxied or shared."""
    if hosts.serves_only_this_computer():
        listen = functools.partial(_listen, asyncio.get_running_loop())
        await asyncio.to_thread(NETWORK.enable, listen, st.get_option("server.port"))
    yield
    for server in _RUNNING:
        server.should_exit = True
    await asyncio.gather(*_RUNNING.values())


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C belongs to the lab's own server."""
        yield

    def begin(self, listening: socket.socket) -> None:
        _RUNNING[self] = asyncio.create_task(self.serve([listening]))
        _RUNNING[self].add_done_callback(lambda _: _RUNNING.pop(self))

    def finish(self) -> None:
        """Takes no new connection, and leaves the open ones a moment to hear that the room has ended."""
        for accepting in self.servers if self.started else ():
            accepting.close()
        asyncio.get_running_loop().call_later(_FAREWELL_SECONDS, setattr, self, "should_exit", True)


def _listen(loop: asyncio.AbstractEventLoop, address: str, port: int) -> Listener:
    listening = socket.create_server((address, port))
    # As in `housekeeping._send_without_delay`.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener = Listener(close=lambda: loop.call_soon_threadsafe(server.finish))
    server = _Server(
        uvicorn.Config(
            _application(listener, address, port),
            lifespan="off",
            log_config=None,
            access_log=False,
            # No proxy stands before it, so a phone may not claim another's address.
            proxy_headers=False,
            ws_max_size=_MOST_MESSAGE_BYTES,
            timeout_graceful_shutdown=_FAREWELL_SECONDS,
        )
    )
    loop.call_soon_threadsafe(server.begin, listening)
    return listener


def _application(listener: Listener, address: str, port: int) -> Starlette:
    def note_arrival(visitor: Request | WebSocket) -> None:
        # The teacher's own try passes no firewall.
        if visitor.client and visitor.client.host != address:
            listener.has_been_reached = True

    async def page(request: Request) -> Response:
        note_arrival(request)
        return students.page()

    async def connect(phone: WebSocket) -> None:
        note_arrival(phone)
        if phone.headers.get("origin") in (None, f"http://{phone.headers['host']}"):
            await students.serve(phone, network=f"{address}:{port}")
        else:
            await phone.close()

    names = [*map(modules.name, modules.needed_by(BROWSER / "class" / "student.js")), "plotly.min.js"]
    return Starlette(
        routes=[
            Route("/", page),
            Route("/class", page),
            assets.route(assets.OUR_SCRIPTS, {name: assets.OUR_FILES[name] for name in names}),
            WebSocketRoute(f"/{students.SOCKET}", connect),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[address])],
    )
