import doctest

from tests.samples import ROOT


def test_the_notebook_examples_give_what_they_show():
    results = doctest.testfile(str(ROOT / "docs/notebooks.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 15
    assert results.failed == 0
