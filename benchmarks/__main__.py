"""Prints the chosen measurements, or all of them, as a Markdown table."""

import importlib
import sys

NAMES = [
    "core",
    "reading",
    "browser",
    "starting",
    "loading",
    "reruns",
    "features",
    "pages",
    "crowd",
    "visitors",
    "clicks",
    "classroom",
    "memory",
    "limits",
    "editing",
    "accuracy",
    "curves",
]

if not set(sys.argv[1:]) <= set(NAMES):
    sys.exit(f"Choose from: {' '.join(NAMES)}")
print("| Work | Measured |\n|---|---|", flush=True)
for name in sys.argv[1:] or NAMES:
    importlib.import_module(f"benchmarks.{name}").run()
