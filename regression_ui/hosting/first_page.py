"""Streamlit's empty page, with our styles, and a head start for our scripts."""

import functools
import re

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from regression_ui.hosting import assets
from regression_ui.widgets.scripts import SCRIPTS, base_path, scripts_path

_NOT_MODULES = ("app/entry.js", "plotly.min.js")


@functools.cache
def _page() -> str:
    page = (assets.STREAMLIT_FILES / "index.html").read_text(encoding="utf-8")
    modules = [scripts_path() + name for name in SCRIPTS if name not in _NOT_MODULES]
    tags = [
        *(f'<link rel="modulepreload" href="{module}">' for module in modules),
        # Fetched last and not yet parsed: Plotly is slow to start, and the line can be dragged without it.
        f'<link rel="prefetch" href="{scripts_path()}plotly.min.js">',
    ]
    # In the body, so that it outweighs the styles that Streamlit goes on adding to the head.
    style = f'<link id="lab-style" rel="stylesheet" href="{scripts_path()}lab.css">'
    return page.replace("</head>", f"{''.join(tags)}</head>").replace("</body>", f"{style}</body>")


class FirstPage:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_page = (
            scope.get("method") == "GET"
            and "text/html" in Headers(scope=scope).get("accept", "")
            and re.fullmatch(f"{re.escape(base_path())}/[a-z-]*", scope["path"])
        )
        respond = HTMLResponse(_page(), headers={"Cache-Control": "no-cache"}) if is_page else self.app
        await respond(scope, receive, send)
