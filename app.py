"""Start with `streamlit run app.py`."""

import streamlit as st

from regression_ui import housekeeping, navigation, server


def main() -> None:
    navigation.show_page()


app = st.App(main, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=housekeeping.lifespan)
