"""Starts the app on loopback, and a browser for it. The browser tests use this too."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.loopback_only import sitecustomize as guard

ROOT = Path(__file__).parent.parent
LAUNCHER = [sys.executable, "-c", "from regression_ui.hosting.launcher import main; main()", "--no-browser"]
# A proxy on loopback would carry a request past the guard.
GUARDED = {"PYTHONPATH": str(Path(guard.__file__).parent), "no_proxy": "*"}
# The address bar's pop-ups cost a second of CPU for each visitor. This list replaces Playwright's own, so it
# also names the features that would use the network or change what a test sees.
_UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose"
)

STILL_SECONDS = 0.35
DRAWN = """() =>
  document.querySelector(".lab-title") &&
  !document.querySelector("[class*=lab-storage-]:not(:has([data-kept=true]))") &&
  document.querySelector("[data-test-script-state=notRunning], .lab-student") &&
  !document.querySelector("[class*=lab-teacher-]:not(:has([data-known=true]))") &&
  !document.querySelector(":is(.lab-guesses, .lab-stage:not([hidden])) .lab-plot:not([data-ready])") &&
  [...document.querySelectorAll("[class*=lab-chart-], [class*=lab-board-], [class*=lab-descent-]")]
    .every((view) => view.querySelector(".lab-plot") && !view.querySelector(".lab-plot:not([data-ready])"))
"""


@dataclass(frozen=True)
class Server:
    url: str
    process: "subprocess.Popen[bytes]"


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextlib.contextmanager
def serving(
    command: Sequence[str | Path],
    port: int,
    host: str = "127.0.0.1",
    folder: Path = ROOT,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    state = tempfile.TemporaryDirectory()
    variables = {**os.environ, **GUARDED, "REGRESSION_LAB_STATE": state.name, **(environment or {})}
    # An installed package has its bytecode, so a server may keep the checkout's.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    # The server's own messages go to stderr, clear of a benchmark's table.
    with state, subprocess.Popen(command, cwd=folder, env=variables, stdout=sys.__stderr__) as process:
        try:
            deadline = time.monotonic() + 90
            while not _is_listening(host, port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.01)
            yield Server(f"http://{host}:{port}", process)
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            if process.returncode == guard.EXIT_STATUS:
                raise RuntimeError("The server tried to reach beyond loopback. Its stderr says where.")


def plain_app(script: str) -> contextlib.AbstractContextManager[Server]:
    """One of the Streamlit apps that the lab is compared with."""
    port = unused_port()
    command = [sys.executable, "-m", "streamlit", "run", f"benchmarks/{script}", "--server.headless=true"]
    return serving([*command, f"--server.port={port}"], port)


def lab(*arguments: str, **environment: str) -> contextlib.AbstractContextManager[Server]:
    port = unused_port()
    return serving([*LAUNCHER, "--port", str(port), *arguments], port, environment=environment)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            # The 3D surfaces need WebGL, which without a GPU has to be asked for.
            args=[
                "--disable-background-networking",
                "--enable-unsafe-swiftshader",
                f"--disable-features={_UNUSED_FEATURES}",
            ],
        )


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function(DRAWN)


def settle(page: Page) -> None:
    """Waits until the page has been drawn, with nothing on its way to the server, for `STILL_SECONDS`."""
    page.wait_for_function(
        f"""() => {{
          const isStill = ({DRAWN})() && document.documentElement.dataset.sending !== "true";
          window.stillSince = isStill ? window.stillSince || performance.now() : 0;
          if (!isStill || performance.now() - window.stillSince < {STILL_SECONDS * 1000}) return false;
          window.stillSince = 0;
          return true;
        }}""",
        polling=20,
    )


def _is_listening(host: str, port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0
