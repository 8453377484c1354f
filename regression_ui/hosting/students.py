"""A student's page and its socket. Neither runs a Streamlit script, so a lecture hall costs little."""

import asyncio
import contextlib
import functools
import re
from string import Template
from typing import Any
from urllib.parse import quote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from regression_core import DataError
from regression_ui.base import colours, escape
from regression_ui.base.paths import BROWSER, ICON
from regression_ui.hosting import student_protocol as protocol
from regression_ui.model.classroom.room_codes import JOIN_KEY
from regression_ui.model.classroom.rooms import ENDED, ROOMS, Live
from regression_ui.widgets import scripts

SOCKET = "lab-class"
_HELLO_SECONDS = 30
_MOST_CHARACTERS = 2_000
_UPGRADED = "The lab has been updated. Reload this page to carry on."


class StudentPage:
    """Answers a student's link, and leaves the teacher's `/class` to Streamlit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_link = (
            scope.get("method") == "GET"
            and re.fullmatch(f"{re.escape(scripts.base_path())}/class/?", scope["path"])
            and JOIN_KEY in QueryParams(scope["query_string"])
        )
        respond = page() if is_link else self.app
        await respond(scope, receive, send)


def page() -> HTMLResponse:
    return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})


@functools.cache
def _page() -> str:
    return Template((BROWSER / "class" / "student.html").read_text(encoding="utf-8")).substitute(
        scripts=scripts.scripts_path(),
        style=scripts.STYLE,
        icon=quote(ICON.read_text(encoding="utf-8")),
        looks=escape.html(msgspec.json.encode(colours.FOR_BROWSER).decode()),
    )


class _Screen:
    """One student's connection. Every message to it tells the whole state, and answers the last it sent."""

    def __init__(self, socket: WebSocket, live: Live, hello: protocol.Hello) -> None:
        self._socket, self._live, self._browser, self._board = socket, live, hello.browser, hello.board
        self._reply: dict[str, str] | None = None
        self._is_stale = asyncio.Event()

    async def run(self) -> None:
        wake = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, self._is_stale.set)
        self._live.screens[wake] = self._browser
        tasks = [asyncio.create_task(work) for work in (self._tell(), self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            del self._live.screens[wake]
            for task in tasks:
                task.cancel()

    async def _tell(self) -> None:
        while not self._live.has_ended:
            self._is_stale.clear()
            room, reply = self._live.room, self._reply
            if room.round_data and self._board != room.state.task:
                self._board = room.state.task
                async with _one_at_a_time():
                    board = await run_in_threadpool(
                        protocol.packed_board, room.data, self._board, room.notation
                    )
                await self._socket.send_bytes(board)
            await _send(self._socket, protocol.status(room, self._browser) | {"reply": reply})
            await self._is_stale.wait()
        await _send(self._socket, {"refusal": ENDED})

    async def _listen(self) -> None:
        while True:
            sent = await _read(self._socket, protocol.Message)
            if not isinstance(sent, protocol.Ping):
                problem = remark = ""
                try:
                    remark = await run_in_threadpool(protocol.receive, self._live, self._browser, sent)
                except DataError as error:
                    problem = str(error)
                self._reply = {"serial": sent.serial, "problem": problem, "remark": remark}
            self._is_stale.set()


@functools.cache
def _one_at_a_time() -> asyncio.Lock:
    """A new round wakes every screen at once, and the first makes the board for the rest."""
    return asyncio.Lock()


async def _serve_own_site(socket: WebSocket) -> None:
    if _is_origin_allowed(socket.headers.get("origin"), socket.headers.get("host")):
        await serve(socket)
    else:
        await socket.close()


async def serve(socket: WebSocket, network: str = "") -> None:
    """A socket that came by the listener at `network` reaches only the rooms that were opened there."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            hello = await asyncio.wait_for(_read(socket, protocol.Hello), _HELLO_SECONDS)
            if hello.scripts == scripts.VERSION:
                await _seat(socket, hello, network)
            else:
                await _send(socket, {"refusal": _UPGRADED, "newScripts": scripts.VERSION})
        except DataError as error:
            await _send(socket, {"refusal": str(error)})
        except TimeoutError:
            pass
        except msgspec.DecodeError:
            await _send(socket, {"refusal": "The lab did not understand this page. Reload it."})
        await socket.close()


async def _seat(socket: WebSocket, hello: protocol.Hello, network: str) -> None:
    address = socket.client.host if socket.client else ""
    live = await run_in_threadpool(ROOMS.join, hello.code, hello.browser, address, hello.returning, network)
    await _Screen(socket, live, hello).run()


async def _read(socket: WebSocket, form: Any) -> Any:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return msgspec.json.decode((message.get("text") or "")[:_MOST_CHARACTERS], type=form)


async def _send(socket: WebSocket, message: object) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())


ROUTES = [WebSocketRoute("/{base:path}" + SOCKET, _serve_own_site)]
