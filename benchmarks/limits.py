"""Files at and past the limits, each read by a process with a cap on its memory and time."""

import io
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import clean_csv, report
from regression_core import DataError, read_table

# The cap counts address space, of which Arrow and OpenBLAS reserve over 1 GB that they never touch.
CAP_BYTES, CAP_SECONDS = 3 * 2**30, 120
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _workbook(rows: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        relation = '<Relationships><Relationship Id="r" Type="{}" Target="{}"/></Relationships>'
        archive.writestr("_rels/.rels", relation.format(f"{_RELATIONS}/officeDocument", "xl/workbook.xml"))
        archive.writestr(
            "xl/_rels/workbook.xml.rels", relation.format(f"{_RELATIONS}/worksheet", "worksheets/s.xml")
        )
        sheets = '<sheets><sheet name="s" sheetId="1" r:id="r"/></sheets>'
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{_RELATIONS}">{sheets}</workbook>')
        archive.writestr("xl/worksheets/s.xml", b"<worksheet><sheetData>%b</sheetData></worksheet>" % rows)
    return buffer.getvalue()


def _rows(count: int) -> bytes:
    row = b'<row><c r="A%d"><v>%d</v></c><c r="B%d"><v>1.5</v></c></row>'
    return b"".join(row % (r, r, r) for r in range(1, count + 1))


def _wide(columns: int, rows: int) -> bytes:
    return b",".join(b"c%d" % c for c in range(columns)) + (b"\n" + b",".join([b"1.5"] * columns)) * rows


REFUSED: dict[str, Callable[[], bytes]] = {
    "101 MB": lambda: b"1,2\n" * (101 * 2**18),
    "2,100,000 rows": lambda: b"1,2\n" * 2_100_000,
    "one line of 99 MB": lambda: b"1," * (99 * 2**19),
    "2,100 columns": lambda: _wide(2_100, 10_000),
    "a workbook that unpacks to 201 MB": lambda: _workbook(b" " * 201 * 2**20),
    "a workbook with a cell in each far corner": lambda: _workbook(
        b'<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    ),
    "a workbook of 6,000,000 cells": lambda: _workbook(
        b"<row>%b</row>" % (b"<c><v>1</v></c>" * 6) * 1_000_000
    ),
}
READ: dict[str, Callable[[], bytes]] = {
    "2,000,000 rows": lambda: clean_csv(2_000_000),
    "2,000,000 rows with decimal commas": lambda: (
        clean_csv(2_000_000).replace(b",", b";").replace(b".", b",")
    ),
    "2,000 columns, 92 MB": lambda: _wide(2_000, 12_000),
    "a workbook of 1,000,000 rows": lambda: _workbook(_rows(1_000_000)),
}


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"
        for name, make in (REFUSED | READ).items():
            path.write_bytes(make())
            command = [sys.executable, "-m", __name__, str(path)]
            outcome, took, added = subprocess.check_output(command, text=True, timeout=CAP_SECONDS).split()
            measured = f"{outcome} in {float(took):.2f} s, adding {int(added):,} MB"
            if name in REFUSED:
                report(f"Past a limit: {name}", measured)
            else:
                report(f"Within the limits: {name}", measured)


def _peak_megabytes() -> int:
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


def _read_under_cap(path: Path) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    content, outcome = path.read_bytes(), "read"
    before, start = _peak_megabytes(), time.perf_counter()
    try:
        read_table(content)
    except DataError:
        outcome = "refused"
    print(outcome, time.perf_counter() - start, _peak_megabytes() - before)


if __name__ == "__main__":
    _read_under_cap(Path(sys.argv[1]))
