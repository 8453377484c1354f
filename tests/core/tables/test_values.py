"""Numbers and dates, each decided once for a whole column."""

import numpy as np
import pytest

from regression_core import DataError, read_table


def table(cells, separator=";", **options):
    rows = [f'{index}{separator}"{cell}"' for index, cell in enumerate(cells)]
    return read_table("\n".join([f"i{separator}v", *rows]).encode(), **options)


def numbers(cells, **options):
    return table(cells, **options).select("i", "v").y.tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0,435", "1,234", "7"], [0.435, 1.234, 7]),
        (["28,801", "34,02"], [28.801, 34.02]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1 234,5", "12\u00a0000", "3\u202f000"], [1234.5, 12000, 3000]),
        (["1'234.5", "2’000"], [1234.5, 2000]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["$1,200 ", "-$5", "($30)"], [1200, -5, -30]),
        (["12,50 €", "€3", "4"], [12.5, 3, 4]),
        (["42.1%", "7 %", "0"], [42.1, 7, 0]),
        (["−3", "–4.5", "+2", "5-"], [-3, -4.5, 2, -5]),
        (["5.25E-2", "1e3", "0.0E0"], [0.0525, 1000, 0]),
        (["1,5E-3", "2,0E+1"], [0.0015, 20]),
        (["12 kg", "3.5 kg"], [12, 3.5]),
        (["125 b", "126", "7*"], [125, 126, 7]),
        (["３２.５", "1"], [32.5, 1]),
    ],
)
def test_numbers(cells, expected):
    assert numbers(cells) == expected


@pytest.mark.parametrize("marker", ["", "NA", "n/a", ".", ":", "***", "#DIV/0!", "#N/A", "-", "...", "null"])
def test_missing_markers(marker):
    data = table(["0", marker, marker, marker, "2,5"]).select("i", "v")
    assert data.y.tolist() == [0, 2.5]
    assert list(data.left_out) == ["“v” is missing"]


@pytest.mark.parametrize(("usual", "odd"), [("1,5", "2.25"), ("$5", "€6"), ("40%", "0.42"), ("5", "3 k")])
def test_a_cell_in_another_convention_is_left_out_not_converted(usual, odd):
    data = table([usual] * 5 + [odd]).select("i", "v")
    assert data.left_out["“v” is not a number"].tolist() == [7]


@pytest.mark.parametrize(("separator", "mark"), [(";", ","), (";", "."), ("\t", "."), (",", ",")])
def test_two_readings_raise_until_the_option_settles_them(separator, mark):
    cells = [f"1{mark}234", f"12{mark}500"]
    with pytest.raises(DataError, match=r'decimal="\."'):
        numbers(cells, separator=separator)
    other = ",.".replace(mark, "")
    assert numbers(cells, separator=separator, decimal=mark) == [1.234, 12.5]
    assert numbers(cells, separator=separator, decimal=other) == [1234, 12500]


def test_three_decimals_between_commas_are_decimals():
    assert numbers(["1.234", "12.500"], separator=",") == [1.234, 12.5]


def test_other_columns_settle_the_mark():
    data = read_table(b"x;y\n0,5;1.234\n1,5;2.000\n").select("x", "y")
    assert data.y.tolist() == [1234, 2000]
    assert any("read as 1234" in note for note in data.notes)


def test_only_the_chosen_columns_matter():
    assert read_table(b"x;y;z;d\n1;2;1,234;01/02/2020\n2;5;2,345;02/02/2020\n").select(0, 1).y[1] == 5


def test_the_decision_covers_rows_far_below_the_top():
    assert numbers(["7"] * 3000 + ["1.000", "2,5"])[-2:] == [1000, 2.5]
    with pytest.raises(DataError, match="thousands mark"):
        numbers(["7"] * 3000 + ["1.000"])


def test_a_column_with_much_unreadable_is_refused_with_examples():
    with pytest.raises(DataError, match=r"3 of the 9 values.*“<5” in row 8"):
        numbers(["1"] * 6 + ["<5", "<5", "about 9"])
    with pytest.raises(DataError, match=r"holds text.*“red” in row 2"):
        numbers(["red", "green", "1"])


def test_sentinels_are_pointed_out_and_can_be_excluded():
    read = table(["3", "-999", "5", "4"])
    assert read.select("i", "v").sentinels == (-999,)
    assert read.select("i", "v", exclude=[-999]).y.tolist() == [3, 5, 4]
    assert table(["500", "999", "900", "100"]).select("i", "v").sentinels == ()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2020-02-01", "2020-02-13"], ["2020-02-01", "2020-02-13"]),
        (["01/02/2020", "13/02/2020"], ["2020-02-01", "2020-02-13"]),
        (["2/1/20", "2/13/20"], ["2020-02-01", "2020-02-13"]),
        (["01.02.2020", "03.02.2020"], ["2020-02-01", "2020-02-03"]),
        (["2020/2/1", "2020/2/3"], ["2020-02-01", "2020-02-03"]),
        (["1 Feb 2020", "13 September 2020"], ["2020-02-01", "2020-09-13"]),
        (["Feb 1, 2020", "March 13, 2020"], ["2020-02-01", "2020-03-13"]),
        (["01-Feb-58", "13-Feb-99"], ["1958-02-01", "1999-02-13"]),
        (["2020-02", "2020-03"], ["2020-02-01", "2020-03-01"]),
        (["2020-Q1", "2020-Q3"], ["2020-01-01", "2020-07-01"]),
        (["20200201", "20200213"], ["2020-02-01", "2020-02-13"]),
        (["2020-02-01T06:00:00+01:00", "2020-02-01T12:00:00Z"], ["2020-02-01T05", "2020-02-01T12"]),
        (["2/13/2020 6:00 PM", "2/14/2020"], ["2020-02-13T18", "2020-02-14"]),
    ],
)
def test_dates(cells, expected):
    data = table(cells).select("v", "i")
    assert (data.time.to_moments(data.x) == np.array(expected, dtype="datetime64[s]")).all()


def test_day_or_month_first_is_asked():
    cells = ["01/02/2020", "01/03/2020"]
    with pytest.raises(DataError, match='date_order="day"'):
        table(cells).select("v", "i")
    assert table(cells, date_order="day").select("v", "i").x.tolist() == [0, 29]
    assert table(cells, date_order="month").select("v", "i").x.tolist() == [0, 1]


def test_the_unit_and_origin_of_dates_are_stated():
    read = table(["2000-01-01", "2008-01-01"])
    data = read.select("v", "i")
    assert data.x.tolist() == [0, 8]
    assert "years since 2000-01-01" in data.notes[-1]
    assert read.select("v", "i", date_unit="day").x.tolist() == [0, 2922]
    with pytest.raises(DataError, match="x but not y"):
        read.select("i", "v")
