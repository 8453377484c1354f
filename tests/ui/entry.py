"""AppTest renders nothing for an `st.App`, so it runs this in place of app.py."""

import streamlit as st

from regression_ui import navigation

st.set_option("client.showErrorDetails", "full")
navigation.show_page()
