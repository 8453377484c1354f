"""What the app adds to Streamlit's web server: its scripts, and a browser cookie."""

import functools
import gzip
import hashlib
import secrets
from importlib import resources
from pathlib import Path

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from regression_ui.paths import STATIC

BROWSER_COOKIE = "regression_lab_browser"
_COOKIE_SECONDS = 30 * 24 * 3600

_SCRIPTS = {path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*.js"))}
_SCRIPTS["plotly.min.js"] = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SCRIPTS.values())).hexdigest()[:12]


def scripts_path() -> str:
    """The URL path of the scripts. It changes with their content, so browsers may keep them."""
    return f"{_base_path()}/lab-scripts/{_VERSION}/"


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@functools.cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_SCRIPTS[name].read_bytes(), compresslevel=4)


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _SCRIPTS:
        return Response(status_code=404)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(_SCRIPTS[name].read_bytes(), media_type="text/javascript", headers=headers)
    headers["Content-Encoding"] = "gzip"
    return Response(_compressed(name), media_type="text/javascript", headers=headers)


class BrowserCookie:
    """Gives each browser a random name, by which a teacher keeps control and a student a guess.

    A token in the address would be on the projector for the class to copy.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                request = HTTPConnection(scope)
                if "text/html" in request.headers.get("accept", ""):
                    name = request.cookies.get(BROWSER_COOKIE, "")
                    MutableHeaders(scope=message).append(
                        "Set-Cookie",
                        f"{BROWSER_COOKIE}={name if is_browser_name(name) else secrets.token_hex(16)}; "
                        f"Path={_base_path() or '/'}; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax",
                    )
            await send(message)

        await self.app(scope, receive, send_with_cookie if scope["type"] == "http" else send)


def is_browser_name(name: object) -> bool:
    return isinstance(name, str) and len(name) == 32 and name.isascii() and name.isalnum()


ROUTES = [Route("/{base:path}lab-scripts/{version}/{name:path}", _script)]
MIDDLEWARE = [Middleware(BrowserCookie)]
