"""The Streamlit and Plotly side of Regression Lab."""
