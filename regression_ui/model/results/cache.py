"""Keeps results with the data set that they are about, so that they are released with it.

`st.cache_data` is shared among visitors, and hashes only a sample of a large array.
"""

import functools
import threading
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Concatenate, ParamSpec, TypeVar

from regression_core.simulation.repeats import Progress
from regression_ui.model.data.dataset import Dataset

_RESULTS_KEPT = 4

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Whom a long computation tells how far it has come. It is no argument, since those are a result's key.
PROGRESS: ContextVar[Progress | None] = ContextVar("progress", default=None)
_lock = threading.Lock()


def cached_with_data(
    compute: Callable[Concatenate[Dataset, Arguments], Result],
) -> Callable[Concatenate[Dataset, Arguments], Result]:
    """Keeps the function's last few results."""

    @functools.wraps(compute)
    def cached(data: Dataset, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (args, tuple(kwargs.items()))
        with _lock:
            kept: dict[Hashable, tuple[threading.Lock, list[Result]]] = data.cache.setdefault(compute, {})
            turn, results = kept[key] = kept.pop(key, (threading.Lock(), []))
            if len(kept) > _RESULTS_KEPT:
                del kept[next(iter(kept))]
        # A class that opens an example together waits for one answer, and does not work out forty.
        with turn:
            if not results:
                results.append(compute(data, *args, **kwargs))
        return results[0]

    return cached
