"""Every view of every page, on data that is hard for it."""

import gc
import html
import re
import weakref

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_ui import navigation
from regression_ui.model.data import examples
from regression_ui.model.data.steps import Scale
from regression_ui.model.scene.schema import Tries
from regression_ui.model.view import KINDS, View
from regression_ui.widgets import browser_storage, session
from tests.samples import ROOT, oracle, scene_of

VIEWS = [
    ("fit", {"answer": True, "lad": True, "contours": True, "truth": True}),
    ("fit", {"edit": True, "map": True, "contours": True, "loss": "absolute", "level": "alpha"}),
    *(("data", {"source": source}) for source in KINDS["source"].values),
    *(("surfaces", {"surface": surface, "both": True}) for surface in KINDS["surface"].values),
    ("surfaces", {"surface": "descent", "rate": 1000.0}),
    ("surfaces", {"surface": "descent", "standardise": True, "start": "zero"}),
    ("r_squared", {}),
    *(("solution", {"part": part}) for part in KINDS["part"].values),
    ("solution", {"part": "predict", "at": 1e60, "measured": 1e60}),
    ("solution", {"part": "predict", "measured": 3.0, "readings": 2}),
    ("solution", {"origin_line": True, "null_slope": 1.0}),
    ("curves", {"degree": 10}),
    ("curves", {"degree": 10, "origin": True}),
    *(("residuals", {"check": check}) for check in KINDS["check"].values),
    ("sampling", {"errors": "growing", "method": "hc3", "draws": 100}),
    ("sampling", {"errors": "dependent", "draws": 1}),
    ("sampling", {"draws": 30, "statistic": "r", "true_slope": 1e60, "sample_size": 3, "picked": 3}),
    ("sampling", {"resample": "bootstrap", "draws": 200}),
    ("sampling", {"resample": "bootstrap", "draws": 30, "statistic": "t", "threshold": -1e60}),
    *(("sampling", {"resample": "shuffle", "draws": draws}) for draws in (0, 100)),
    ("solution", {"by_group": True, "null_slope": 1e60, "alternative": "less"}),
    ("curves", {"degree": 1, "origin": True}),
]


def opened(scene):
    app = AppTest.from_file(ROOT / "tests/ui/entry.py", default_timeout=120)
    app.session_state["visit"] = session.Visit(scene)
    app.session_state["storage"] = browser_storage.Storage({}, "", waiting=False, stored=list(scene.tables))
    return app.run()


def render(scene, page, **view):
    """The page's text, and how many charts it has."""
    scene.view = View().changed(**view)
    app = opened(scene)
    if page != "fit":
        app.switch_page(str(ROOT / "pages" / f"{page}.py")).run()
    assert [(page, view, error.message, error.stack_trace[-2:]) for error in app.exception] == []
    markup = " ".join(block.proto.body for block in app.get("html") if "<style>" not in block.proto.body)
    text = " ".join([html.unescape(re.sub("<.*?>", " ", markup)), *(formula.value for formula in app.latex)])
    return re.sub("[ \xa0]+", " ", text), sum(
        not re.search("lab-(stage|storage|turning)-", one.proto.id) for one in app.get("bidi_component")
    )


HARD_DATA = {
    "ice cream": "ice-cream",
    "leverage 1": "anscombe-4",
    "two rows": "x,y\n1,2\n3,7\n",
    "constant y": "x,y\n1,5\n2,5\n4,5\n",
    "all zero": "x,y\n-1,0\n0,0\n1,0\n",
    "perfect fit": "x,y\n0.1,0.3\n0.2,0.6\n0.3,0.9\n0.7,2.1\n",
    "seconds": "t,v\n" + "".join(f"2020-01-01 10:00:{s:02},{s % 7}\n" for s in (1, 5, 9, 20)),
    "tiny against huge": "x,y\n1e-50,2e50\n2e-50,3e50\n4e-50,9e50\n5e-50,8e50\n",
    "huge against tiny": "y,x\n1e-50,2e50\n2e-50,3e50\n4e-50,9e50\n5e-50,8e50\n",
    "timestamps": Recipe(x_min=1.7e12, x_max=1.7e12 + 50, curvature=0, outliers=2),
    "many rows": Recipe(n=30_000, fan=3),
    "every step": "x,y,s,g\n-2,1,1,a\n1,2,0.1,a\n2,5,1,a\n3,4,2,b\n4,9,1,\n5,7,1,c\n6,8,3,c\n7,97,1,c\n",
}
EVERY_STEP = {
    "group": "g",
    "uncertainty": "s",
    "left_out": (9,),
    "x_scale": Scale("square"),
    "y_scale": Scale("log10", 100, "cm"),
}


@pytest.mark.parametrize("name", HARD_DATA)
def test_every_view_gives_a_chart_or_a_sentence(name):
    scene = scene_of(HARD_DATA[name])
    scene.change(**EVERY_STEP if name == "every step" else {})
    assert scene.failed is None
    for page, view in VIEWS:
        text, charts = render(scene, page, **view)
        assert charts or re.search(
            "every y is the same|passes through every point|Change (its|the) unit", text
        ), (page, view, text)
        assert not re.search(r"\b(nan|inf|None)\b|\+ [−-]", text), (page, view, text)


@pytest.mark.parametrize(
    ("points", "sentence"), [(([1.0], [2.0]), "at least two points"), (([3.0, 3.0], [1.0, 2.0]), "same x")]
)
def test_data_without_a_line_says_so_on_every_page(points, sentence):
    scene = scene_of(points)
    for page in ("data", "surfaces", "r_squared", "solution", "curves", "residuals", "sampling"):
        assert sentence in render(scene, page)[0]
    assert render(scene, "fit", answer=True, lad=True, contours=True)[1] == 1


def test_a_line_far_off_the_chart_breaks_no_page():
    scene = scene_of("ice-cream")
    scene.set_tries(Tries((Line(1e60, -1e60),)))
    for page, view in VIEWS:
        text, charts = render(scene, page, **view)
        assert charts or "Change" in text, (page, view)


@pytest.mark.parametrize(
    ("source", "page", "view", "expected"),
    [
        ("ice-cream", "solution", {"part": "steps"}, r"\frac{60{,}675}{942.5} = 64.3767"),
        ("ice-cream", "solution", {"part": "steps"}, r"10\,\alpha + 205\,\beta = 13{,}050"),
        ("ice-cream", "solution", {"part": "steps"}, "Your line 10,950 51,250"),
        ("ice-cream", "solution", {"notation": "latin", "part": "steps"}, r"a = \bar y - b\,\bar x"),
        ("ice-cream", "solution", {"notation": "mxc", "part": "steps"}, r"(y - m\,x - c)^2"),
        ("ice-cream", "solution", {"notation": "mxb"}, "× temperature − 14.7"),
        ("ice-cream", "curves", {"notation": "mxc"}, "x + 242."),
        ("ice-cream", "curves", {"origin": True}, "Uncentred R²"),
        ("penguins", "data", {}, "2 rows were left out: “flipper length” is missing"),
        ("ice-cream", "sampling", {"draws": 1}, "Assumed slope 64.38"),
        (Recipe(), "sampling", {"draws": 1}, "True slope 1 "),
        (
            "ice-cream",
            "sampling",
            {"draws": 5, "coverage": True, "draw_level": 80.0},
            "Of good 80% intervals",
        ),
        ("co2", "sampling", {"resample": "bootstrap"}, "treats the rows as independent"),
        ("engel", "sampling", {"resample": "shuffle"}, "Shuffles even out the spread"),
        ("co2", "sampling", {"resample": "shuffle", "draws": 100}, "or more. Shuffling treats"),
        ("ice-cream", "sampling", {"resample": "shuffle", "draws": 1}, "Two-sided p by shuffling –"),
        ("penguins", "solution", {"by_group": True}, "is evidence that the groups’ slopes differ"),
        ("penguin-bills", "solution", {"by_group": True}, "no clear evidence that the groups’ slopes"),
        (
            "penguins",
            "solution",
            {"by_group": True, "null_slope": 40.0, "alternative": "greater"},
            "above 40 in Gentoo.",
        ),
        ("penguin-bills", "solution", {}, "Simpson’s paradox"),
        ("penguin-bills", "solution", {"part": "predict"}, "Simpson’s paradox"),
        ("penguin-bills", "fit", {"answer": True}, "Simpson’s paradox"),
        ("anscombe-3", "solution", {"part": "predict"}, "unreliable: an outlier (row 3)"),
        ("anscombe-4", "solution", {"part": "predict"}, "unreliable: one point (row 8)"),
        ("anscombe-3", "residuals", {"check": "normal"}, "lies far from all the others"),
        ("engel", "residuals", {"check": "spread"}, "On these, the Breusch-Pagan test"),
        ("ice-cream", "curves", {}, "Degree 2 predicts best here"),
        ("co2", "curves", {}, "but streaks in the rows flatter it"),
        (
            "ice-cream",
            "surfaces",
            {"surface": "descent", "standardise": True, "standard_rate": 1e-5},
            "a larger one would be quicker",
        ),
        ("ice-cream", "surfaces", {"surface": "descent", "rate": 0.0003}, "a larger one would be quicker"),
        ("anscombe-2", "sampling", {}, "This data bends"),
        ("anscombe-3", "sampling", {}, "This data has an outlier"),
        ("anscombe-4", "sampling", {"resample": "bootstrap"}, "vary far too little"),
        ("penguin-bills", "sampling", {"resample": "shuffle"}, "groups are taken together"),
        ("co2", "solution", {"part": "predict", "measured": 350.0}, "estimated date is 1987-"),
        ("ice-cream", "solution", {"part": "predict", "measured": 5000.0}, "This is extrapolation"),
        ("anscombe-4", "residuals", {"check": "influence"}, "leverage of exactly 1"),
        ("anscombe-4", "residuals", {"check": "spread"}, "the spread there is unknown"),
        ("ice-cream", "curves", {"degree": 1, "origin": True}, "slope β = 63.8 ± 2.9"),
        ("x,y\n0,0\n0,1\n1,0\n1,1\n", "surfaces", {"loss": "absolute"}, "not unique"),
    ],
)
def test_what_the_pages_say(source, page, view, expected):
    assert expected in render(scene_of(source), page, **view)[0]


@pytest.mark.parametrize(("source", "has_fault"), [("engel", True), ("ice-cream", False), ("co2", False)])
def test_a_remedy_is_suggested_only_for_a_spread_that_changes(source, has_fault):
    text = render(scene_of(source), "residuals", check="spread")[0]
    assert ("Robust errors keep" in text, "Try other scales" in text) == (has_fault, has_fault)


def test_transform_does_not_compare_r_squared_across_scales_of_y():
    scene = scene_of("engel")
    scene.change(x_scale=Scale("log"), y_scale=Scale("reciprocal"))
    assert "not compared" in render(scene, "residuals", check="transform")[0]


def test_the_bootstrap_of_a_large_table_is_about_all_of_it():
    scene = scene_of(Recipe(n=50_000))
    text = render(scene, "sampling", resample="bootstrap", draws=200)[0]
    spread = float(re.search(r"SD of slopes (\S+)", text)[1])
    assert spread == pytest.approx(oracle(scene.data.x, scene.data.y).bse[1], rel=0.15)
    assert "all 50,000 rows, so there can be at most 2,000" in text


def test_with_error_bars_every_page_is_about_the_weighted_line():
    scene = scene_of("x,y,s\n0,0,0.5\n1,2,1\n2,1,1\n3,3,1\n")
    scene.change(x="x", y="y", uncertainty="s")
    slope = f"{np.polyfit(scene.data.x, scene.data.y, 1, w=[2, 1, 1, 1])[0]:.4g}"
    for page, view in [
        ("solution", {"part": "steps"}),
        ("curves", {"degree": 1}),
        ("residuals", {"check": "influence"}),
        ("residuals", {"check": "spread"}),
        *(("sampling", {"resample": experiment}) for experiment in ("new", "bootstrap", "shuffle")),
    ]:
        text = render(scene, page, **view)[0]
        assert slope in text, (page, view, text)
        assert "nweighted" not in text
    assert "Unweighted line 0.3 0.8" in render(scene, "solution", part="estimates", unweighted=True)[0]


@pytest.mark.parametrize("first_x", [0, 1990, 45_000])
def test_each_printed_step_of_the_derivation_follows_from_the_last(first_x):
    heights = [14.61, 14.72, 14.58, 14.83, 14.77, 14.95, 14.86]
    scene = scene_of("x,y\n" + "".join(f"{first_x + step},{y}\n" for step, y in enumerate(heights)))
    text = render(scene, "solution", part="steps")[0].replace("{,}", "")
    text = " ".join(text.replace("$$", " ").split())
    text = re.sub(r"\{([\d.]+)\\times 10\^\{(\d+)\}\}", r"\1e\2", text)
    number = r"(-?[\d.e]+)"
    equations = np.array(
        re.findall(rf" {number}\\,\\alpha \+ {number}\\,\\beta = {number}", text), dtype=float
    )
    y_mean, beta, x_mean, alpha = map(
        float, re.search(rf"= {number} - \({number}\)\({number}\) \\quad = {number}", text).groups()
    )
    assert np.linalg.solve(equations[:, :2], equations[:, 2]) == pytest.approx([alpha, beta], rel=1e-5)
    assert y_mean - beta * x_mean == pytest.approx(alpha, rel=1e-5)


def test_influence_opens_on_the_outlier_that_pattern_names():
    # The far x moves the line most, and the outlier in the middle hardly at all.
    x = np.append(np.linspace(0, 10, 59), 40)
    y = x + np.sin(7 * np.arange(60)) + np.where(np.arange(60) == 32, 6, 0) + np.where(x == 40, 2, 0)
    scene = scene_of("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    assert "(row 34) is too large" in render(scene, "residuals")[0]
    assert oracle(x, y).get_influence().cooks_distance[0].argmax() == 59
    scene.switch(check="influence")
    app = opened(scene).switch_page(str(ROOT / "pages/residuals.py")).run()
    next(button for button in app.button if button.label == "Leave this point out").click().run()
    assert scene.steps.left_out == (34,)


@pytest.mark.parametrize("size", [1e30, 1e45, 1e-25])
def test_a_high_degree_is_written_for_any_size_of_x(size):
    scene = scene_of("x,y\n" + "".join(f"{size * step},{step * 7 % 5}\n" for step in range(1, 15)))
    assert "where u = " in render(scene, "curves", degree=10)[0]


@pytest.mark.parametrize("key", [key for key in examples.EXAMPLES if key.startswith("anscombe")])
def test_anscombes_four_share_one_line(key):
    data = scene_of(key).data
    assert np.polyfit(data.x, data.y, 1) == pytest.approx([0.5, 3], abs=0.003)


def test_no_page_holds_on_to_replaced_data():
    scene = scene_of("x,y\n1,2\n3,7\n4,7\n6,9\n")
    held = [weakref.ref(scene.data), weakref.ref(scene.shown.table)]
    app = opened(scene)
    for page in reversed(navigation.PAGES):
        assert not app.switch_page(str(ROOT / "pages" / f"{page}.py")).run().exception
    scene.remove(scene.current)
    app.switch_page(str(ROOT / "pages/solution.py")).run()
    gc.collect()
    assert [alive() for alive in held] == [None, None]
