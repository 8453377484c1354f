"""A progress bar that appears only once the work has proved long."""

import contextlib
import time
from collections.abc import Iterator

from streamlit.delta_generator import DeltaGenerator

from regression_ui.model.results.cache import PROGRESS

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_REPORTS = 0.15


@contextlib.contextmanager
def bar(place: DeltaGenerator, label: str) -> Iterator[None]:
    """For the results computed within. Each report also lets Streamlit stop work that is no longer wanted."""
    due = time.monotonic() + _QUIET_SECONDS

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            place.progress(share, label)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    token = PROGRESS.set(report)
    try:
        yield
    finally:
        PROGRESS.reset(token)
