"""The Sampling page's actions and results, without a browser."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from regression_core import DataError
from regression_core.simulation.generator import Recipe
from regression_ui.downloads import report
from regression_ui.figures import sampler
from regression_ui.model import first_scene
from regression_ui.model.results.distributions import Experiment
from regression_ui.model.scene import schema
from regression_ui.model.storage import links
from regression_ui.panels.sampling import actions
from regression_ui.text import experiments as words
from tests.samples import SALES, TEMPERATURE, oracle, scene_of

OWN = "x,y\n1,3\n2,1\n3,4\n4,1\n5,5\n6,9\n7,2\n8,6\n"
FAN = (
    "data=generated&g.alpha=1&g.beta=2&g.curvature=0&g.n=100&g.x_min=0.3&g.x_max=3.6&g.spacing=skewed"
    "&g.noise=0.3&g.shape=normal&g.fan=12&g.outliers=0&g.seed=4"
)


def follow(query):
    return first_scene.build(dict(parse_qsl(query)), page="sampling")


def shown(scene):
    return Experiment.of(scene.data, scene.view)


def said(scene):
    return " ".join(re.sub("<.*?>", " ", "".join(words.opening(shown(scene)))).split())


def set_in_view(scene, **switches):
    actions.receive(scene, {"attempt": actions.attempt(scene), "switches": switches})


@pytest.mark.parametrize(
    ("query", "count", "first", "last"),
    [
        ("v=1", 100, 71.043234536, 63.656083631),
        ("v=2&draws=1", 1, 71.043234536, 71.043234536),
        ("v=2&data=engel&draws=700&draw_seed=7&errors=heavy", 700, 0.483392023, 0.530906477),
        ("v=2&data=penguins&draws=50&errors=dependent", 50, 43.211797589, 59.582828877),
        ("v=1&data=engel&resample=bootstrap", 100, 0.53189087, 0.502733956),
        ("v=2&data=anscombe-4&resample=bootstrap&draws=30", 20, 0.504444444, 0.46),
        ("v=2&resample=shuffle&draws=200&draw_seed=3", 200, 47.24137931, -0.50397878),
        (f"v=2&draws=300&{FAN}", 300, 1.61034684, 1.437721077),
    ],
)
def test_old_links_give_the_slopes_that_they_gave_at_release(query, count, first, last):
    scene = follow(query)
    slopes = shown(scene).values
    assert (len(slopes), slopes[0], slopes[-1]) == approx((count, first, last), abs=1e-9)
    actions.draw(scene, 100)
    assert shown(scene).values[:count] == approx(slopes)


def test_a_format_1_scene_gives_the_slopes_that_it_gave_at_release():
    view = {"resample": "new", "errors": "heavy", "draws": 700, "draw_seed": 7}
    saved = schema.read({"format": 1, "works": {}, "current": "engel", "view": view})
    assert Experiment.of(scene_of("engel").data, saved.view).values[[0, -1]] == approx(
        [0.483392023, 0.530906477]
    )


def test_each_visitor_and_each_clear_draws_afresh_and_the_address_repeats_it():
    teacher, firsts = follow("v=2"), set()
    for _ in range(3):
        actions.draw(teacher, 1)
        again = first_scene.build(links.encode(teacher))
        assert shown(again).values == shown(teacher).values
        actions.clear(teacher)
        student = first_scene.build(links.encode(teacher))
        actions.draw(student, 1)
        firsts |= {shown(again).values[0], shown(student).values[0]}
    assert len(firsts) == 6
    seeded = follow("v=2&resample=shuffle&draw_seed=3")
    actions.draw(seeded, 1)
    assert shown(seeded).values == approx([47.24137931])


def test_the_axes_hold_while_the_noise_is_halved_twice_until_a_second_clear():
    scene = follow("v=2&draws=1000&draw_seed=1")
    axis, sd = shown(scene).axis, shown(scene).values.std()
    noise = float(oracle(TEMPERATURE, SALES).scale) ** 0.5
    for share in (1 / 2, 1 / 4):
        set_in_view(scene, noise_sd=share * noise)
        for one in (scene, first_scene.build(links.encode(scene))):
            assert shown(one).axis == approx(axis)
            assert (shown(one).values.std(), shown(one).values_before.std()) == approx(
                (share * sd, 2 * share * sd)
            )
    actions.clear(scene)
    assert (len(shown(scene).values), len(shown(scene).values_before)) == (0, 1000)
    actions.clear(scene)
    assert np.ptp(shown(scene).axis) == approx(np.ptp(axis) / 4)


def test_a_population_for_ones_own_data_stays_out_of_the_address_and_goes_with_the_axes():
    scene = scene_of(OWN)
    actions.draw(scene, 100)
    set_in_view(scene, true_slope=0.7171, true_intercept=7171, noise_sd=1.7171, x_sd=2.7171, sample_size=40)
    set_in_view(scene, threshold=0.17171, noise_sd=3.7171)
    assert set(links.encode(scene)) == {"v", "data", "draws", "draw_seed", "sample_size"}
    scene.swap()
    assert (scene.view.with_first_population(), scene.view.earlier_runs) == (scene.view, ())


@pytest.mark.parametrize("switches", [{"x_sd": 1e-30}, {"sample_size": 2}, {"noise_sd": 0}, {"draws": 5}])
def test_a_population_that_cannot_be_drawn_from_changes_nothing(switches):
    scene = follow("v=2&draws=10")
    before = scene.view
    with pytest.raises(DataError):
        set_in_view(scene, **switches)
    assert scene.view == before


@pytest.mark.parametrize("runs", ["[1", "7", '[{"draws":10001}]', "[{},{},{}]"])
def test_damaged_earlier_runs_refuse_the_link(runs):
    assert "could not be opened" in follow(f"v=2&earlier_runs={runs}").notice


@pytest.mark.parametrize("resample", ["new", "bootstrap", "shuffle"])
def test_a_picked_sample_gives_the_slope_that_was_picked(resample):
    scene = scene_of("x,y\n1,1\n1,2\n1,4\n5,3\n")
    scene.switch(resample=resample, draws=60, draw_seed=2)
    for picked in (0, 17, None):
        set_in_view(scene, picked=picked)
        points = sampler.payload(shown(scene), scene.notation)["points"]
        x, y = (np.repeat(points[name], points["times"] or 1) for name in "xy")
        assert np.polyfit(x, y, 1)[0] == approx(shown(scene).values[-1 if picked is None else picked])


def test_with_error_bars_the_experiments_are_about_the_weighted_line():
    scene = scene_of("x,y,s\n1,1,0.1\n2,2.1,0.1\n3,2.9,0.2\n4,9,5\n5,5.2,0.3\n")
    scene.change(x="x", y="y", uncertainty="s")
    (slope, _), covariance = np.polyfit(
        scene.data.x, scene.data.y, 1, w=1 / scene.data.points.uncertainty, cov="unscaled"
    )
    scene.switch(draws=10_000, draw_seed=1)
    assert (shown(scene).values.mean(), shown(scene).values.std()) == approx(
        (slope, covariance[0, 0] ** 0.5), rel=0.02
    )
    assert "HC3" not in said(scene)
    scene.switch(resample="shuffle", statistic="t")
    assert shown(scene).observed == approx(slope / covariance[0, 0] ** 0.5)


def test_no_verdict_or_range_comes_before_its_evidence():
    assert re.search(
        "Draw more before you judge.* p by shuffling –", said(follow("v=2&resample=shuffle&draws=100"))
    )
    assert "Chance alone rarely" in said(follow("v=2&resample=shuffle&draws=400"))
    unrelated = scene_of("x,y\n1,3\n2,1\n3,4\n4,1\n5,3\n")
    unrelated.switch(resample="shuffle", draws=100)
    assert "Chance alone could" in said(unrelated)
    assert said(follow("v=2&resample=bootstrap&draws=199")).endswith("of slopes –")
    assert re.search(r"of slopes \S+ to \S+$", said(follow("v=2&resample=bootstrap&draws=200")))


def test_more_resamples_are_asked_for_only_where_they_would_show_the_range():
    slopes, correlations = (
        " ".join(words.notes(shown(follow(f"v=2&resample=bootstrap&draws=150&statistic={statistic}"))))
        for statistic in ("slope", "r")
    )
    assert "Draw 50 more" in slopes
    assert "Draw 50 more" not in correlations


def test_a_changed_population_is_named_while_its_boxes_are_folded_away():
    assert "changed" not in " ".join(words.notes(shown(follow("v=2&draws=10"))))
    notes = " ".join(words.notes(shown(follow("v=2&draws=10&sample_size=6&noise_sd=2&x_sd=5"))))
    assert "changed: n = 6, SD of x 5 and SD of the noise 2." in notes


def test_intervals_are_a_second_step_and_hc3_waits_for_a_broken_assumption():
    assert "intervals" not in said(follow("v=2&draws=100"))
    assert re.findall(r"(\w+) intervals that", said(follow("v=2&draws=100&coverage=1"))) == ["Classical"]
    for broken in ("errors=growing", FAN, f"{FAN}&errors=constant"):
        assert re.findall(r"(\w+) intervals that", said(follow(f"v=2&draws=100&{broken}"))) == [
            "Classical",
            "HC3",
        ]


def test_the_report_has_the_experiment_and_its_seed():
    scene = scene_of(Recipe())
    assert "<h2>Sampling" not in report.html(scene.data, None, scene.view, scene.notation)
    scene.switch(draws=500, draw_seed=4321, true_slope=0.0, sample_size=12, threshold=0.25)
    written = report.html(scene.data, None, scene.view, scene.notation)
    assert re.search("500 samples with seed 4321, from a slope of 0 .* n = 12,", written)
    assert f"{(shown(scene).values >= 0.25).sum()} of 500 samples gave a slope of 0.25 or more" in written
