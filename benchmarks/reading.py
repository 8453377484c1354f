"""The table reader with no options, against pandas told by hand how each file is written.

Also how often it asks about a plain sheet, and whether it leaves out a real row.
"""

import functools
import io
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import sheets
from benchmarks.measure import MILLION, clean_csv, report, side_by_side, slower
from regression_core import read_table
from regression_core.errors import AmbiguousError
from regression_core.tables.filters import Filter

_SHEETS = 1_000
_US_TIME = "%m/%d/%Y %I:%M:%S %p"


def tables() -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """Each file's description, its content, and the options that pandas needs for it."""
    clean = clean_csv(MILLION)
    frame = pd.read_csv(io.BytesIO(clean))
    times = pd.date_range("2020", periods=MILLION, freq="61s")
    yield "two numbers", clean, {}
    yield "two numbers and a label", _csv(frame, group=np.resize(["north", "south", "east"], MILLION)), {}
    yield "Windows line ends", clean.replace(b"\n", b"\r\n"), {}
    yield "decimal commas", clean.replace(b",", b";").replace(b".", b","), {"sep": ";", "decimal": ","}
    yield "thousands marks", _csv(frame, y=(frame.y * 1e4).map("{:,.2f}".format)), {"thousands": ","}
    yield "ISO timestamps", _csv(frame, x=times), {"parse_dates": ["x"], "date_format": "ISO8601"}
    yield (
        "US timestamps",
        _csv(frame, x=times.strftime(_US_TIME)),
        {"parse_dates": ["x"], "date_format": _US_TIME},
    )


def _csv(frame: pd.DataFrame, **columns: Any) -> bytes:
    return frame.assign(**columns).to_csv(index=False).encode()


def _ours(content: bytes) -> None:
    read_table(content).select("x", "y")


def _pandas(content: bytes, options: dict[str, Any]) -> None:
    pd.read_csv(io.BytesIO(content), **options)


def outcomes(make: Callable[[sheets.Random], str], count: int) -> Counter[str]:
    """How many sheets are "asked" about, have a row "left out", or are read "whole"."""
    random, tally = np.random.default_rng(22), Counter[str]()
    for _ in range(count):
        table = read_table(make(random).encode())
        try:
            table.select("x", "y")
            tally["left out" if table.set_aside else "whole"] += 1
        except AmbiguousError:
            tally["asked"] += 1
    return tally


def run() -> None:
    for name, kinds in (("plain sheets", sheets.PLAIN), ("awkward class sheets", sheets.CLASS)):
        tally = sum((outcomes(make, _SHEETS) for make in kinds), Counter[str]())
        asked = tally["asked"] / tally.total()
        report(f"Questions on {tally.total():,} {name}", f"{asked:.1%}")
        report("Those with a real row left out", f"{tally['left out']}")
    missed = outcomes(sheets.with_summaries, _SHEETS)["whole"] / _SHEETS
    report(f"Summaries fitted unasked, on {_SHEETS:,} sheets with unknown labels", f"{missed:.1%}")
    _times()


def _times() -> None:
    for name, content, options in tables():
        works = functools.partial(_ours, content), functools.partial(_pandas, content, options)
        ours, theirs = side_by_side(*works, repeats=3 if "US" in name else 11)
        slower(f"`read_table` and `select` against `pandas.read_csv`, 1,000,000 rows, {name}", ours, theirs)
    table, small = read_table(clean_csv(MILLION)), clean_csv(30)
    filtered, classroom = side_by_side(
        lambda: table.select("x", "y", where=[Filter("x", low="2", high="9")]), lambda: read_table(small)
    )
    report("`select` with a filter, 1,000,000 rows", f"{filtered * 1000:.0f} ms")
    report("`read_table`, 30 rows", f"{classroom * 1000:.1f} ms")
