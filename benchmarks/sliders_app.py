"""The usual way to build this page, for comparison: sliders, and a chart of every point and residual."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

random = np.random.default_rng(0)
x = random.uniform(1, 11, 100_000)
y = 20 + x + random.standard_normal(len(x))
fitted = st.slider("alpha", 0.0, 40.0, 25.0) + st.slider("beta", -3.0, 3.0, 0.0) * x
gap = np.full(len(x), np.nan)

figure = go.Figure()
figure.add_scattergl(x=np.column_stack([x, x, gap]).ravel(), y=np.column_stack([y, fitted, gap]).ravel())
figure.add_scattergl(x=x, y=y, mode="markers")
figure.add_scatter(x=[x.min(), x.max()], y=[fitted[x.argmin()], fitted[x.argmax()]], mode="lines")
st.metric("SSR", float(((y - fitted) ** 2).sum()))
st.plotly_chart(figure)
