"""The launcher and the server: the only home of Starlette and of Streamlit's internals."""

import gc

# Importing the libraries makes little garbage, and looking for it took a tenth of the time to start.
# `housekeeping.lifespan` sets the thresholds for serving.
gc.set_threshold(1_000_000)
