"""Builders that turn results into Plotly figures."""
