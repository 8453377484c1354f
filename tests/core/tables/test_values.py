"""Numbers and dates, each decided once for a whole column."""

import numpy as np
import pytest

from regression_core import DataError, read_table
from regression_core.errors import AmbiguousError
from regression_core.tables.filters import Filter
from regression_core.tables.table import Table


def table(cells, separator=";", name="v", **options):
    rows = [f'{index}{separator}"{cell}"' for index, cell in enumerate(cells)]
    return read_table("\n".join([f"i{separator}{name}", *rows]).encode(), **options)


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
        (["410.5K", "1.1M", "2bn"], [410_500, 1_100_000, 2e9]),
        (["800", "1.2 K", "950"], [800, 1200, 950]),
        (["$1.5m", "$3m"], [1.5e6, 3e6]),
        (["10k", "12,5k"], [10_000, 12_500]),
        (["1,150", "620", "2,640"], [1150, 620, 2640]),
        (["10 ± 0.1", "20.5±0.2"], [10, 20.5]),
        (["(5.2 ± 0.5) cm", "6 +/- 1 cm"], [5.2, 6]),
        (["5.2×10¹⁴", "6 · 10⁻³", "10²", "10^-2"], [5.2e14, 0.006, 100, 0.01]),
        (["0.15D+02", "-1.5d-1"], [15, -0.15]),
        (["1/2", "1/4", "1/64"], [0.5, 0.25, 1 / 64]),
        (["2 1/4", "1,5", "¾", "3½", "-1/2", "0,25"], [2.25, 1.5, 0.75, 3.5, -0.5, 0.25]),
        (["7/10", "9.5/10", "4/10"], [0.7, 0.95, 0.4]),
        (["1/2 in", "3/4 in", "1 in"], [0.5, 0.75, 1]),
        (["1:2", "1:10", "1:100"], [0.5, 0.1, 0.01]),
        (["1st", "2nd", "14th", "12[a]"], [1, 2, 14, 12]),
    ],
)
def test_numbers(cells, expected):
    assert numbers(cells) == expected


@pytest.mark.parametrize("marker", ["", "NA", "n/a", ".", ":", "***", "#DIV/0!", "#N/A", "-", "...", "null"])
def test_missing_markers(marker):
    data = table(["0", marker, marker, marker, "2,5"]).select("i", "v")
    assert data.y.tolist() == [0, 2.5]
    assert list(data.left_out) == ["“v” is missing"]


@pytest.mark.parametrize(
    ("usual", "odd", "reason", "advice"),
    [
        ("1,5", "2.25", "has a decimal point", "A decimal comma is what the others have"),
        ("$5", "€6", "is in another unit", r"The others are in \$"),
        ("40%", "0.42", "is a fraction among percentages", "all as percentages"),
        ("2", "45 min", "is in another unit", "mixes units"),
        ("2", "45 s", "is in another unit", "mixes units"),
        ("2 kg", "500 g", "is in another unit", "mixes units"),
        ("170cm", "1,8", "has no unit, and is unlike the values in cm", "Give every value its unit"),
        ("8:45", "9", "is not a time like the others", "Write them all as"),
    ],
)
def test_a_cell_in_another_convention_is_left_out_and_many_are_refused(usual, odd, reason, advice):
    data = table([usual] * 5 + [odd]).select("i", "v")
    assert data.left_out[f"“v” {reason}"].tolist() == [7]
    with pytest.raises(DataError, match=advice):
        numbers([usual] * 5 + [odd] * 3)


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


@pytest.mark.parametrize("odd", ["0,435", "1,23", "1.5,000", "1234,567"])
def test_a_bad_thousands_mark_far_below_the_top_is_not_dropped(odd):
    data = table(["1,234.5"] * 3000 + [odd], read_as={"v": "skip words"}).select("i", "v")
    assert (set(data.y), data.total_rows - len(data.y)) == ({1234.5}, 1)


def test_a_long_column_is_read_in_parts_and_in_order():
    count = 250_000
    data = read_table(
        b"x;y\n" + b"".join(b"%d,5;%d.000,25\n" % (i, i % 900 + 1) for i in range(count))
    ).select(0, 1)
    assert np.array_equal(data.x, np.arange(count) + 0.5)
    assert np.array_equal(data.y, (np.arange(count) % 900 + 1) * 1000 + 0.25)


def test_a_column_with_much_unreadable_is_refused_with_examples():
    with pytest.raises(DataError, match=r"has 3 cells.*“<5” in row 8"):
        numbers(["1"] * 6 + ["<5", "<5", "about 9"])
    with pytest.raises(DataError, match=r"holds text.*“red” in row 2"):
        numbers(["red", "green", "1"])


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
        (["202211", "202212", "202301", "202302"], ["2022-11", "2022-12", "2023-01", "2023-02"]),
        (["2023 JAN", "2023 FEB"], ["2023-01", "2023-02"]),
        (["Q4 2019", "2020 Q1", "2Q20"], ["2019-10", "2020-01", "2020-04"]),
        (["Nov-10", "Dec-10", "Jan-11"], ["2010-11", "2010-12", "2011-01"]),
        (["2003-04", "2003-05", "2004-05"], ["2003-04", "2003-05", "2004-05"]),
        (["11/01/2020", "12/01/2020", "01/01/2021"], ["2020-11", "2020-12", "2021-01"]),
        (
            ["2024/03/18 12:30:00 AM GMT+1", "2024/03/19 1:00:00 PM GMT-5"],
            ["2024-03-17T23:30", "2024-03-19T18"],
        ),
        (["2024/03/09 1:00:00 PM EST", "2024/03/10 1:00:00 PM EDT"], ["2024-03-09T18", "2024-03-10T17"]),
        (
            ["03/14/2022 09:15:00 PM +0530", "03/15/2022 08:00 AM +0000"],
            ["2022-03-14T15:45", "2022-03-15T08"],
        ),
        (["2/13/2020 6:00 PM", "2/14/2020"], ["2020-02-13T18", "2020-02-14"]),
    ],
)
def test_dates(cells, expected):
    data = table(cells).select("v", "i")
    assert (data.time.to_moments(data.x) == np.array(expected, dtype="datetime64[s]")).all()


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("MESS_DATUM", ["2024030423", "2024030500"], ["2024-03-04T23", "2024-03-05"]),
        ("TIMESTAMP", ["202403041050", "202403041100"], ["2024-03-04T10:50", "2024-03-04T11"]),
        ("Date", ["1871.09", "1871.1", "1872.01"], ["1871-09", "1871-10", "1872-01"]),
        ("Quarter", ["2020.3", "2020.4", "2021.1"], ["2020-07", "2020-10", "2021-01"]),
        ("Monat", ["12.2019", "01.2020", "01.2021"], ["2019-12", "2020-01", "2021-01"]),
        ("week", ["202053", "202101"], ["2020-12-28", "2021-01-04"]),
        ("start_date", ["43831", "43832,5"], ["2020-01-01", "2020-01-02T12"]),
    ],
)
def test_numbers_that_their_name_shows_to_be_dates(name, cells, expected):
    assert (table(cells, name=name).column(name).values == np.array(expected, dtype="datetime64[s]")).all()
    assert table(cells, name="steps per day").column(1).kind == "number"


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


@pytest.mark.parametrize(
    ("name", "cells", "expected", "unit"),
    [
        ("v", ["21.5C", "19C"], [21.5, 19], "C"),
        ("weight", ["5g", "7 grams"], [5, 7], "g"),
        ("v", ["170", "165cm", "182 CM", "158", "160"], [170, 165, 182, 158, 160], "cm"),
        ("hours", ["2", "9 hrs", "0,5"], [2, 9, 0.5], ""),
        ("v", ["300K", "310K"], [300, 310], "K"),
        ("temperature", ["290", "300 K", "310"], [290, 300, 310], "K"),
        ("views", ["300K", "310K"], [300_000, 310_000], ""),
        ("v", ["0,1M", "0,2M"], [0.1, 0.2], "M"),
        ("v", ["00:36:30", "01:02:15", "0:05:00"], [36.5, 62.25, 5], "min"),
        ("v", ["29:30", "1:02:15"], [29.5, 62.25], "min"),
        ("v", ["8:45", "9:00"], [8.75, 9], "h"),
        ("lap", ["8:45", "9:00"], [8.75, 9], "min"),
        ("time (s)", ["1:02.5", "0:59.25"], [62.5, 59.25], ""),
        ("v", ["4:30 min/km", "5:15 min/km"], [4.5, 5.25], "min/km"),
        ("v", ["12:30 AM", "12:30 pm", "1:15 PM"], [0.5, 12.5, 13.25], "h"),
        ("v", ["23:30", "23:45", "0:00", "0:15"], [23.5, 23.75, 24, 24.25], "h"),
        ("v", ["11:30", "12:00", "12:30", "1:00", "1:30"], [11.5, 12, 12.5, 13, 13.5], "h"),
        ("v", ["12:58", "12:59", "1:00"], [12 + 58 / 60, 12 + 59 / 60, 13], "h"),
        ("v", ["11:30", "12:15", "1:45", "2:00"], [11.5, 12.25, 13.75, 14], "h"),
        ("lap", ["1:15", "1:30", "1:45"], [1.25, 1.5, 1.75], "min"),
        ("v", ["59:00.0", "59:30.0", "00:00.0", "00:30.0"], [59, 59.5, 60, 60.5], "min"),
        ("sleep", ["10:30", "11:00", "7:30", "8:00"], [10.5, 11, 7.5, 8], "h"),
        ("End (mm:ss)", ["12:30", "13:45"], [12.5, 13.75], "min"),
        ("v", ["9am", "10.30 AM", "12 pm", "1:15 pm"], [9, 10.5, 12, 13.25], "h"),
        ("v", ["1h 30m", "2h", "45 min", "2h15", "1 hr 45 mins"], [1.5, 2, 0.75, 2.25, 1.75], "h"),
        ("v", ["3m 30s", "45s", "2min 15s"], [3.5, 0.75, 2.25], "min"),
        ("swim (s)", ["1:02.5", "58.5", "1:00.25"], [62.5, 58.5, 60.25], ""),
        ("radius", ["152 pm", "186 pm", "12 pm"], [152, 186, 12], "pm"),
        ("Date", ["22.02", "01.03", "05.04"], [53, 60, 95], "day of the year"),
        ("Date", ["2020.0", "2020.25", "2020.5"], [2020, 2020.25, 2020.5], ""),
        ("Date", ["2020.1", "2020.3", "2020.5"], [2020.1, 2020.3, 2020.5], ""),
        ("Period", ["1.195", "1.2", "1.199"], [1.195, 1.2, 1.199], ""),
        ("Date", ["3.01", "3.02", "3.05"], [3.01, 3.02, 3.05], ""),
        ("time", ["1700000000", "1700000060"], [1700000000, 1700000060], ""),
        ("height", ['5\'10""', "6’", "5 ft 4 in", "5' 2.5''", "68"], [70, 72, 64, 62.5, 68], "in"),
        ("v", ["5 ft", "6 ft"], [5, 6], "ft"),
        ("v", ["15 us", "20 us"], [15, 20], "us"),
        ("lap", ["58:00", "3:30", "41:15", "51:30"], [58, 3.5, 41.25, 51.5], "min"),
        ("bedtime", ["0:30", "22:00", "1:00"], [24.5, 22, 25], "h"),
        ("v", ["1999-00", "2003-04", "2011/12", "2018–2019"], [1999, 2003, 2011, 2018], "year"),
        ("v", ["Mar 10", "Apr 11"], [69, 101], "day of the year"),
        ("v", ["30-Dec", "2-Jan", "29-Feb"], [364, 367, 425], "day of the year"),
    ],
)
def test_values_with_a_stated_unit(name, cells, expected, unit):
    read = table(cells, name=name)
    copy = Table.from_frame(read.frame, {name: read.column(name).heading.unit}, read.rows)
    for data in (t.select(name, "i", where=[Filter(name, low="0")]) for t in (read, copy)):
        assert (data.x.tolist(), data.x_unit) == (expected, unit)


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        (["50", "60", "55k"], {"multiplier": [50, 60, 55_000], "unit": [50, 60, 55]}),
        (["1:30", "2:00:00"], {"h:mm": [1.5, 2], "m:ss": [1.5, 120]}),
        (["1:00", "23:00", "2:30"], {"overnight": [25, 23, 26.5], "h:mm": [1, 23, 2.5]}),
        (["Mar-10", "Mar-11"], {"month and day": [69, 70], "month and year": [0, 365]}),
        (["2-Jun", "11-May", "3-Jun"], {"month and day": [153, 131, 154]}),
        (["2021", "2022", "2022 Q1", "2022 Q2"], {"years": [2021, 2022], "quarters": [0, 90]}),
        (["1:10", "1:20", "1:40"], {"ratio": [0.1, 0.05, 0.025]}),
        (
            ["3/9", "3/11", "4/1"],
            {"month/day": [68, 70, 91], "day/month": [246, 307, 369], "fraction": [1 / 3, 3 / 11, 4]},
        ),
        (["10:00", "10:15", "2:00"], {"12-hour clock": [10, 10.25, 14], "h:mm": [10, 10.25, 2]}),
        (["24-03-15", "24-03-17"], {"year": [0, 2], "day": [0, 731]}),
        (["1,150", "1,900", "2,640", "3,4"], {",": [1.15, 1.9, 2.64, 3.4], ".": [1150, 1900, 2640]}),
    ],
)
def test_thin_evidence_is_asked_about_and_the_answer_is_a_keyword(cells, answers):
    with pytest.raises(AmbiguousError) as raised:
        table(cells, ",").select("v", "i")
    question = raised.value
    assert answers.keys() <= question.readings.keys()
    for answer, expected in answers.items():
        keyword = {question.option: {"v": answer} if question.column else answer}
        assert table(cells, ",", **keyword).select("v", "i").x.tolist() == expected


def test_one_stray_comma_in_another_column_settles_nothing():
    with pytest.raises(AmbiguousError, match="thousands mark"):
        read_table(b'x,y,picked\n1,"1,150",1\n2,"1,900","3,4"\n3,"2,640",2\n').select("x", "y")


def test_codes_stay_labels_and_a_reading_can_be_overruled():
    for classes in (["7A", "7B", "8A", "8C"], ["9B", "9B", "9C"], ["10a"] * 40 + ["10b"]):
        assert list(table(classes).column("v").categories) == sorted(set(classes))
    assert numbers(["1A", "2A", "3A"]) == [1, 2, 3]
    months = ["202210", "202211", "202212", "202301"]
    assert numbers(months, read_as={"v": "number"})[-1] == 202301
    assert list(table(["007", "010"], read_as={"v": "text"}).column("v").categories) == ["007", "010"]


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        (["13/01/2020", "14/01/2020"], {"date_order": "month"}, "The month first was chosen"),
        (["2020-02-30", "2020-02-31", "2020-03-01"], {}, r"“2020-02-30” in row 2.*Correct them, or leave"),
        (
            ["2020-01-02", "2020-02-02", "2020-03-02", "13/02/2020", "14/02/2020", "15/02/2020"],
            {},
            "spreadsheet",
        ),
    ],
)
def test_a_refusal_of_dates_names_its_own_cause(cells, options, cause):
    with pytest.raises(DataError, match=cause):
        table(cells, **options).select("v", "i")


def test_two_numbers_with_a_stroke_are_no_fraction():
    assert table(["120/80", "135/85", "118/76"]).column("v").kind == "text"


@pytest.mark.parametrize(
    ("cells", "sizes"),
    [
        (["5.2 ± 0.5", "7.1±0.25"], [0.5, 0.25]),
        (["5,2 +/- 0,5", "7,1 +- 0,125"], [0.5, 0.125]),
        (["(5.2 ± 0.5) cm", "7.1 ± 1 cm"], [0.5, 1]),
        (["(5.2 ± 0.5)×10³", "(7.1 ± 0.2)e3"], [500, 200]),
        (["1.234 ± 0.005", "2.100 ± 0.010"], [0.005, 0.01]),
        (["200 ± 5%", "50 ± 10 %"], [10, 5]),
        (["45% ± 3%", "50% ± 2%"], [3, 2]),
    ],
)
def test_a_stated_uncertainty_becomes_a_column(cells, sizes):
    read = table(cells)
    assert read.stated_uncertainty("v") == "± v"
    assert read.select("i", "v").uncertainties.tolist() == sizes


@pytest.mark.parametrize(
    "cells", [["5.2 ± 0.5", "7.1"], ["5.2 cm ± 1 mm", "7.1 cm ± 1 mm"], ["5.2 ± 0", "7.1 ± 1"]]
)
def test_uncertainties_that_are_partial_or_in_another_unit_are_only_offered(cells):
    read = table(cells)
    assert (read.stated_uncertainty("v"), read.column("± v").kind) == (None, "number")
    assert read.select("i", "v").y.tolist() == [5.2, 7.1]


def test_minutes_with_seconds_are_no_heights():
    with pytest.raises(DataError, match="4'35"):
        numbers(["4'05", "4'35", "5'10"])


def test_month_names_are_counted_only_where_nothing_else_could_be_x():
    text = b"Month,sales\nNovember,5\nDec,7\nJan,9\nMarch,8\nTotal,29\n"
    read = read_table(text)
    assert read.select(*read.suggested_pair()).x.tolist() == [11, 12, 13, 15]
    text = b"Month,rain,sales\nJan,3,5\nFeb,1,7\nApr,2,9\n"
    assert read_table(text).select("rain", "sales", label="Month").labels.tolist() == ["Jan", "Feb", "Apr"]
    assert read_table(text, read_as={"Month": "number"}).select("Month", "sales").x.tolist() == [1, 2, 4]


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Time", ["0930", "0945", "1000", "1330"], [9.5, 9.75, 10, 13.5]),
        ("Time", ["2230", "2330", "0030", "0130"], [22.5, 23.5, 24.5, 25.5]),
        ("time (hhmm)", ["1030", "NA", "1100"], [10.5, 11]),
        ("Time", ["1030", "1100", "1245"], [1030, 1100, 1245]),
        ("Time", ["0130", "0160", "0190"], [130, 160, 190]),
        ("Time (ms)", ["0130", "0145", "0210"], [130, 145, 210]),
    ],
)
def test_clock_times_without_a_colon(name, cells, expected):
    assert table(cells, name=name).select(0, 1).y.tolist() == expected
