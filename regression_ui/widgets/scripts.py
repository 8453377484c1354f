"""The browser's scripts and styles, and the path at which they are served."""

import hashlib
from importlib import resources
from pathlib import Path

import streamlit as st

from regression_ui.base.paths import BROWSER


def app_files(suffix: str) -> list[Path]:
    """The browser's files of one kind, but for those that only a downloaded activity uses."""
    return [path for path in sorted(BROWSER.rglob(f"*.{suffix}")) if path.parent.name != "activity"]


SCRIPTS = {path.relative_to(BROWSER).as_posix(): path for path in app_files("js")}
SCRIPTS["plotly.min.js"] = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
STYLE = "".join(path.read_text(encoding="utf-8") for path in app_files("css"))
_VERSIONED = [*SCRIPTS.values(), *app_files("css")]
VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _VERSIONED)).hexdigest()[:12]


def scripts_path() -> str:
    """The scripts' address, relative to a page. It changes with their content, so browsers may keep them."""
    return f"./lab-scripts/{VERSION}/"


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
