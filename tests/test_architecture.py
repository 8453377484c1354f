import ast

import pytest

from tests.samples import ROOT


def imports(folder):
    nodes = [
        node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert names
    return {name.partition(".")[0] for name in names}


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("regression_core", {"streamlit", "plotly", "regression_ui", "pages", "app", "statsmodels"}),
        ("regression_ui", {"pages", "app", "statsmodels"}),
        ("pages", {"app", "numpy", "scipy", "statsmodels"}),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    assert not imports(folder) & forbidden


def test_one_module_owns_the_session_state():
    sources = [path for folder in ("regression_ui", "pages") for path in (ROOT / folder).rglob("*.py")]
    assert [path.name for path in sources if b"session_state" in path.read_bytes()] == ["session.py"]
