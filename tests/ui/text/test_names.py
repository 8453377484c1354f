import re

import pytest

from regression_ui.downloads import report
from regression_ui.text import sentences, solution, writing
from tests.samples import plain_text, scene_of

QUESTION = "How many hours did you spend on homework outside of lessons in a typical week"
ROWS = "\n1,2\n2,3\n3,7\n4,8\n"


def test_long_names_are_cut_so_that_they_still_differ_and_the_report_gives_them_whole_once():
    scene = scene_of(f"{QUESTION} before,{QUESTION} after{ROWS}")
    line = scene.line
    for text in (writing.equation(scene.data, line, scene.notation), sentences.slope(scene.data, line)):
        assert len(text) < 150
        assert "before" in text
        assert "after" in text
    page = report.html(scene.data, None, scene.view, scene.notation)
    assert plain_text(page).count(f"{QUESTION} after") == 1
    assert re.search(r'How many hours[\w ]*\\u003cbr\\u003e[^"]*after', page), "the y axis has two lines"


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("F / N,x / mm", "mm/N"),
        ("t / s,v / m s⁻¹", "m s⁻¹ per s"),
        ("mass / kg,price / area", "per kg"),
        ("km / h,beats / min", ""),
    ],
)
def test_a_name_over_its_unit_gives_the_slope_a_unit(header, unit):
    assert solution.slope_unit(scene_of(header + ROWS).data) == unit
