"""The preview of what was decided, and the options that correct it."""

from dataclasses import asdict

import msgspec
import pytest

from regression_core import DataError, read_table
from regression_core.tables.options import Options
from regression_core.tables.preview import Preview
from tests.core.tables.test_sources import xlsx

LAB = b"# by us\nSprings\nload;stretch\ng;cm\n10;1,5\n20;absent\n\n30;4,5\n40;6\nTotal;12\n"
STACKED = b"Spring A\nload,stretch\n1,2\n2,4\n\nSpring B\nmass,length,note\n5,10,a\n6,13,b\n7,15,c\n"


def marks(preview, *window, **keywords):
    return [(row.number, row.role, row.reason) for row in preview.rows(*window, **keywords)]


def test_every_row_is_marked():
    preview = Preview(LAB)
    assert marks(preview, selection=preview.table.select(0, 1)) == [
        (1, "left out", "a comment"),
        (2, "left out", "above the table"),
        (3, "header", ""),
        (4, "units", ""),
        (5, "data", ""),
        (6, "left out", "“stretch” is missing"),
        (7, "left out", "empty"),
        (8, "data", ""),
        (9, "data", ""),
        (10, "left out", "totals or averages, not an observation"),
    ]
    assert [row.cells for row in preview.rows(1, 5)][::2] == [
        ("# by us",),
        ("load", "stretch"),
        ("10", "1,5"),
    ]


def test_any_window_shows_the_files_own_text():
    preview = Preview(b"x,y\n" + b"".join(b'%d,"0%d.50"\n' % (i, i) for i in range(5_000)) + b"1,2,3\n")
    assert [row.cells for row in preview.rows(5_001, 9)] == [("4999", "04999.50"), ("1", "2", "3")]
    assert (preview.row_count, preview.rows(6_000)) == (5_002, [])


@pytest.mark.parametrize(
    ("content", "cause", "last"),
    [
        (b'x,y\n1,2\n3,"4\n5,6\n', "quoted cell that starts in row 3", (4, "left out", "not read")),
        (
            b"x,y\n1,2,5\n2,3,5\n3,4,5\n",
            "more cells",
            (4, "left out", "more cells than the header has names"),
        ),
        (b"a\n\nb\nx,y\n", "no rows of data", (4, "header", "")),
    ],
)
def test_rows_are_shown_where_the_table_cannot_be_read(content, cause, last):
    preview = Preview(content)
    assert preview.table is None
    assert cause in str(preview.error)
    assert marks(preview, 4, 1) == [last]


def test_a_sequence_of_corrections_survives_saving():
    options = Options(corrections=((6, 1, "3.25"), (3, 0, "mass")))
    options = options.using(5, False).using(8, False).using(8, None).reading("mass", "number")
    options = msgspec.json.decode(msgspec.json.encode(options), type=Options)
    assert len({options, Options(**asdict(options))}) == 1
    table = read_table(LAB, **asdict(options))
    data = table.select("mass", "stretch")
    assert (data.y.tolist(), data.rows.tolist(), data.y_unit) == ([3.25, 4.5, 6], [6, 8, 9], "cm")
    assert (table.understood.decimal, data.left_out["by your choice"].tolist()) == (",", [5])
    assert read_table(LAB, **asdict(table.understood)).frame.equals(table.frame)


@pytest.mark.parametrize(
    ("cells", "correction", "expected", "unit"),
    [
        (["1,5", "1,250"], "2", [2, 1.25], ""),
        (["5 kg", "6 kg"], "500", [500, 6], "kg"),
        (["1", "2"], "1.234", [1.234, 2], ""),
        (["0:30:00", "0:45:00"], "5:00:00", [300, 45], "min"),
        (["13/02/2020", "01/03/2020"], "02/03/2020", [1, 0], ""),
    ],
)
def test_a_corrected_cell_leaves_the_reading_of_the_others(cells, correction, expected, unit):
    content = f"v;i\n{cells[0]};1\n{cells[1]};2\n".encode()
    data = read_table(content, corrections=[(2, 0, correction)]).select("v", "i")
    assert (data.x.tolist(), data.x_unit) == (expected, unit)


def test_a_workbook_cell_is_corrected_at_its_position_in_the_sheet():
    content = xlsx({"s": [[], [None, "x", "y"], [None, 1, 2.5], [None, 2, 3.5], [None, 3, 4.5]]})
    position = read_table(content).column("y").heading.position
    assert read_table(content, corrections=[(4, position, "1.125")]).select(0, 1).y.tolist() == [
        2.5,
        1.125,
        4.5,
    ]


def test_any_row_can_be_put_back():
    content = b"7,7\n\nid,x,y\na,1,2\nb,2,5\nc,4,4,4\nd,3,1\nTotal,6,8\n"
    assert read_table(content).rows.tolist() == [4, 5, 7]
    preview = Preview(content, Options(keep_rows=(1, 6, 8)))
    assert preview.table.rows.tolist() == [1, 4, 5, 6, 7, 8]
    assert marks(preview, 8) == [(8, "data", "put back by you")]
    assert read_table(b"x,y\nm,kg\n1,2\n2,3\n", keep_rows=[2]).rows.tolist() == [2, 3, 4]


def test_a_row_left_out_no_longer_sways_its_column():
    content = b"x;y\n1;1,5\n2;2.5\n3;4\n"
    assert read_table(content).column("y").question
    assert read_table(content, drop_rows=[3]).select("x", "y").y.tolist() == [1.5, 4]


def test_stacked_blocks_are_listed_and_chosen():
    preview = Preview(STACKED)
    assert [(b.title, b.first_row, b.last_row, b.size) for b in preview.blocks] == [
        ("Spring A", 1, 5, 2),
        ("Spring B", 6, 10, 3),
    ]
    assert marks(preview, 8, 1) == [(8, "left out", "part of another table in the file")]
    for choice in ({"block": 2}, {"header_row": 7}):
        table = read_table(STACKED, **choice)
        assert (list(table.frame), table.rows.tolist()) == (["mass", "length", "note"], [8, 9, 10])
    assert read_table(b"A\nx,y\n1,2\n2,4\nB\nx,y\n3,5\n4,9\n", block=0).select("x", "y").x.tolist() == [
        1,
        2,
        3,
        4,
    ]


def test_a_table_is_turned_or_not_as_asked():
    square = b"x,1,2,3\ny,4,6,9\nz,7,7,1\nw,5,2,2\n"
    assert read_table(square, turned=True).select("y", "z").y.tolist() == [7, 7, 1]
    assert read_table(b"a,1,5,3\nb,4,6,9\n", turned=False).frame.shape == (2, 4)
    assert (
        read_table(xlsx({"s": [["x", 1, 2, 3], ["y", 1.125, 2.125, 3.125]]})).select("x", "y").y[0] == 1.125
    )


def test_an_answer_becomes_an_option():
    content = b"x,when,pay\n1,01/02/2020,50\n2,03/02/2020,55k\n3,04/02/2020,60\n"
    options = Options()
    for name, answer in ("when", "day"), ("pay", "unit"):
        options = options.answering(read_table(content).column(name).question, answer)
    data = Preview(content, options).table.select("when", "pay")
    assert (data.x.tolist(), data.y.tolist()) == ([0, 2, 3], [50, 55, 60])


@pytest.mark.parametrize(("encoding", "names"), [("cp1251", ("вес", "рост")), ("cp932", ("身長", "体重"))])
def test_other_encodings_are_offered_with_their_names(encoding, names):
    preview = Preview(f"{','.join(names)}\n1,2\n3,5\n".encode(encoding))
    assert "encoding" in (preview.table.notes[0] if preview.encoding_assumed else str(preview.error))
    assert {choice.encoding: choice.names for choice in preview.other_encodings}[encoding] == names


def test_an_encoding_that_is_proved_or_chosen_is_not_called_assumed():
    for content, options in [(b"x,y", None), ("é,y".encode(), None), (b"\xe9,y", Options(encoding="cp1252"))]:
        assert not Preview(content + b"\n1,2\n3,5\n", options).encoding_assumed


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"block": 3}, "no table 3"),
        ({"header_row": 99}, "has 10 rows"),
        ({"keep_rows": 3}, "must be a list"),
        ({"keep_rows": [3], "drop_rows": [3]}, "Row 3 is in both"),
        ({"drop_rows": [3, 4]}, "Every row"),
        ({"corrections": [(99, 0, "1")]}, "no cell to correct in row 99"),
        ({"corrections": [(3, 0, 1)]}, "Each correction"),
        ({"read_as": {"load": "roman"}}, "read_as must"),
    ],
)
def test_impossible_corrections_are_refused(keywords, message):
    with pytest.raises(DataError, match=message):
        read_table(STACKED, **keywords)
