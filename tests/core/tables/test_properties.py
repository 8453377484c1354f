import contextlib
import csv
import io
import os

from hypothesis import given, settings
from hypothesis import strategies as st

from regression_core import DataError, read_table
from tests.core.tables.test_sources import ROWS, xls, xlsx

EXAMPLES = int(os.environ.get("FUZZ", 150))
cents = st.integers(-(10**9), 10**9)
labels = st.sampled_from(["Oslo", "La Paz", "Zürich", "a, b", "x;y", 'the "best"', ""])


@settings(max_examples=EXAMPLES)
@given(
    rows=st.lists(st.tuples(labels, cents, cents), min_size=2, max_size=12),
    separator=st.sampled_from(",;\t "),
    marks=st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\u00a0")]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], ["Results"], ["# one", "# two, three"], ["Run 3 of 2020", ""]]),
    below=st.sampled_from([[], [""], ["", "Source: our own"]]),
)
def test_random_tables_in_random_dialects(rows, separator, marks, line_end, encoding, quoting, above, below):
    def spell(amount):
        return f"{amount / 100:,.2f}".translate({ord("."): marks[0], ord(","): marks[1]})

    body = io.StringIO()
    writer = csv.writer(body, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerow(["place", "x", "größe"])
    writer.writerows([label or "none given", spell(x), spell(y)] for label, x, y in rows)
    text = "".join(line + line_end for line in above) + body.getvalue() + line_end.join(below)
    data = read_table(text.encode(encoding)).select("x", "größe")
    assert list(zip(data.x, data.y, strict=True)) == [(x / 100, y / 100) for _, x, y in rows]


def accounts_for_its_rows_or_refuses(content):
    with contextlib.suppress(DataError):
        table = read_table(content)
        assert len(table.frame) == len(table.rows)
        data = table.select(*table.suggested_pair())
        assert data.total_rows == len(table.rows) + sum(map(len, table.set_aside.values()))


PIECES = [
    *',;\t \n\n\n"#.-%$\r\0',
    "1",
    "20",
    "1,234",
    "1e999",
    "9" * 30,
    "x",
    "Total",
    "2020",
    "1/2/20",
    "Jan 5",
]


@settings(max_examples=2 * EXAMPLES)
@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode))
def test_arbitrary_bytes_raise_nothing_but_data_error(content):
    accounts_for_its_rows_or_refuses(content)


@settings(max_examples=EXAMPLES)
@given(st.sampled_from([xlsx({"data": ROWS}), xls(ROWS)]), st.floats(0, 1), st.binary(min_size=1, max_size=4))
def test_damaged_workbooks_raise_nothing_but_data_error(content, where, noise):
    at = int(where * len(content))
    accounts_for_its_rows_or_refuses(content[:at] + noise + content[at + len(noise) :])
