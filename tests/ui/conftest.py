import plotly.graph_objects as go
import pytest

from regression_ui.figures.figure import Figure


@pytest.fixture(autouse=True)
def _plotly_checks_every_figure(monkeypatch):
    """plotly.js passes over a misspelt property in silence, and Plotly's own figure refuses it."""
    write = Figure.json.func

    def checked(figure):
        go.Figure(figure.data, figure.layout)
        return write(figure)

    monkeypatch.setattr(Figure.json, "func", checked)
