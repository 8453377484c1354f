"""The rules that import-linter cannot see. Its own are in pyproject.toml."""

import re
import subprocess
import sys

from tests.samples import ROOT


def files_with(pattern):
    sources = [path for folder in ("regression_ui", "pages") for path in (ROOT / folder).rglob("*.py")]
    return [path for path in sources if re.search(pattern, path.read_text(encoding="utf-8"))]


def test_one_module_owns_the_session_state():
    assert [path.name for path in files_with(r"st\.session_state")] == ["session.py"]


def test_the_first_page_loads_no_part_of_scipy():
    """`import scipy` loads a part when it is first used, and `from scipy import ...` at once."""
    program = """import sys, scipy
from regression_ui import navigation
from regression_ui.hosting import launcher, recording, server
from regression_ui.model.scene.scene import Scene
assert recording.record(Scene(), "fit")
print([name for name in scipy.submodules if f"scipy.{name}" in sys.modules])
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "[]"
