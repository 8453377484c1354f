"""Serves our scripts and Streamlit's, each compressed once. Streamlit would send its own uncompressed."""

import functools
import gzip
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from regression_ui.widgets.scripts import SCRIPTS, STYLE

STREAMLIT_FILES = Path(st.__file__).parent / "static"
OUR_SCRIPTS = "lab-scripts/{version}"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
# The highest level takes twice as long, and saves 1% or 2%.
_GZIP_LEVEL = 5

Read = Callable[[], bytes]

# A class arrives all at once, and the first request for a file does the work for the rest.
_LOCKS: dict[Read, threading.Lock] = {}


@functools.cache
def _gzip(read: Read) -> bytes:
    return gzip.compress(read(), _GZIP_LEVEL)


def _compressed(read: Read) -> bytes:
    with _LOCKS.setdefault(read, threading.Lock()):
        return _gzip(read)


def route(address: str, files: Mapping[str, Read]) -> Route:
    """Serves files whose address changes with their content, under any base path."""

    def serve(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in files:
            return Response(status_code=404)
        media_type = _MEDIA_TYPES[Path(name).suffix]
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(files[name](), headers=headers, media_type=media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(_compressed(files[name]), headers=headers, media_type=media_type)

    return Route(f"/{{base:path}}{address}/{{name:path}}", serve)


def _streamlit_files(kind: str) -> dict[str, Read]:
    return {path.name: path.read_bytes for path in (STREAMLIT_FILES / "static" / kind).glob(f"*.{kind}")}


OUR_FILES: dict[str, Read] = {name: path.read_bytes for name, path in SCRIPTS.items()}
OUR_FILES["lab.css"] = STYLE.encode
ROUTES = [
    route(OUR_SCRIPTS, OUR_FILES),
    route("static/js", _streamlit_files("js")),
    route("static/css", _streamlit_files("css")),
]
