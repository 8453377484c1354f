"""Serves our scripts and Streamlit's, each compressed once. Streamlit would send its own uncompressed."""

import functools
import gzip
import threading
from collections.abc import Mapping
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from regression_ui.widgets.scripts import SCRIPTS

STREAMLIT_FILES = Path(st.__file__).parent / "static"
OUR_SCRIPTS = "lab-scripts/{version}"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
# The highest level takes twice as long, and saves 1% or 2%.
_GZIP_LEVEL = 5
# A class arrives all at once, and the first request for a file does the work for the rest.
_LOCKS: dict[Path, threading.Lock] = {}


@functools.cache
def _gzip(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), _GZIP_LEVEL)


def compressed(path: Path) -> bytes:
    with _LOCKS.setdefault(path, threading.Lock()):
        return _gzip(path)


def route(address: str, files: Mapping[str, Path]) -> Route:
    """Serves files whose address changes with their content, under any base path."""

    def serve(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if not path:
            return Response(status_code=404)
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(path.read_bytes(), headers=headers, media_type=_MEDIA_TYPES[path.suffix])
        headers["Content-Encoding"] = "gzip"
        return Response(compressed(path), headers=headers, media_type=_MEDIA_TYPES[path.suffix])

    return Route(f"/{{base:path}}{address}/{{name:path}}", serve)


def _streamlit_files(kind: str) -> dict[str, Path]:
    return {path.name: path for path in sorted((STREAMLIT_FILES / "static" / kind).glob(f"*.{kind}"))}


ROUTES = [
    route(OUR_SCRIPTS, SCRIPTS),
    route("static/js", _streamlit_files("js")),
    route("static/css", _streamlit_files("css")),
]
