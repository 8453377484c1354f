"""What the board is told: the bowls against errors summed point by point, and what is kept back."""

import json

import numpy as np
import pytest
from pytest import approx

from regression_core.fitting.lines import Line
from regression_core.simulation.generator import Recipe
from regression_ui.base import colours
from regression_ui.figures import bowls, payloads
from regression_ui.model.results import analyses, geometry, surfaces
from regression_ui.model.results.shown_fits import ShownFit
from regression_ui.model.scene.schema import Tries
from tests.samples import scene_of

SOURCES = {
    "ice cream": "ice-cream",
    "one far x": "anscombe-4",
    "error bars": "x,y,s\n1,2,0.5\n2,5,0.25\n3,6,1\n4,9,2\n6,9,0.1\n",
    "far from zero": "penguins",
    "no unique LAD": "x,y\n0,0\n0,1\n1,0\n1,1\n",
    "coarse grid": Recipe(n=21_000, spacing="skewed", x_min=1),
}


def errors(data, pivot, levels, slopes, loss):
    residuals = data.y - np.asarray(levels)[..., None] - np.asarray(slopes)[..., None] * (data.x - pivot)
    if data.points.uncertainty is not None:
        residuals /= data.points.uncertainty
    return (np.abs(residuals) ** (2 if loss == "squared" else 1)).sum(axis=-1)


def told(scene, page, **switches):
    scene.switch(**switches)
    stage = payloads.stage(page, scene.data, scene.view, scene.notation)
    return stage, payloads.play(page, scene.data, scene.view, "attempt", scene.tries)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("name", SOURCES)
def test_every_corner_of_a_solid_stands_at_its_lines_error(name, loss):
    scene = scene_of(SOURCES[name])
    if name == "error bars":
        scene.change(x="x", y="y", uncertainty="s")
    data = scene.data
    bowl, pivot = surfaces.bowl(data, loss), geometry.frame(data).pivot("auto")
    floor = surfaces.window([bowl], pivot)
    mesh = bowls.solid(data, floor, loss).data[0]
    levels, slopes = (
        np.interp(mesh["x"][::7], [0, 1], floor.levels),
        np.interp(mesh["y"][::7], [0, 1], floor.slopes),
    )
    heights = np.interp(mesh["z"][::7], [bowls.ZERO_HEIGHT, 1], [0, bowl.rim])
    assert heights == approx(errors(data, pivot, levels, slopes, loss), abs=bowl.rim / 200)
    start = geometry.start(data)
    assert errors(data, 0, start.alpha, start.beta, loss) < bowl.rim


def test_the_stage_owes_nothing_to_the_line_and_examples_share_their_figures():
    one, other = scene_of("engel"), scene_of("engel")
    other.set_tries(Tries((Line(1e5, -300),)))
    first, second = (told(scene, "surfaces", both=True)[0] for scene in (one, other))
    assert first == second
    assert first.surfaces is second.surfaces


def test_an_answer_is_given_only_once_it_is_asked_for():
    scene = scene_of("ice-cream")
    guessing = payloads.merged(payloads.guessing_stage(scene.data, scene.notation), told(scene, "fit")[1])
    assert "64.3" not in json.dumps(guessing)
    assert told(scene, "fit", lad=True)[1].fits == ()
    for switches in ({"answer": True}, {"answer": False, "edit": True}):
        play = told(scene, "fit", **switches)[1]
        assert [fit.line.beta for fit in play.fits] == approx((64.37665782493, 175 / 3))
        assert [fit.scores.absolute for fit in (play.tried, *play.fits)] == approx(
            [10_950, 1_686.896552, 4825 / 3]
        )


def test_the_words_are_the_datas_and_the_users():
    squared, absolute = told(scene_of("ice-cream"), "surfaces", both=True, sum_name="rss")[0].surfaces
    assert squared.name == "RSS"
    assert " ".join(absolute.lowest.split()) == "Lowest: 1,608 at α = 133.3, β = 58.33"
    level = told(scene_of("penguins"), "fit")[0].names.level
    assert " ".join(level.split()) == "predicted body mass at 200.92 mm"


def test_error_bars_are_drawn_and_count():
    scene = scene_of("x,y,s\n1,2,0.5\n2,5,0.25\n3,6,1\n4,9,2\n")
    scene.change(x="x", y="y", uncertainty="s")
    scene.leave_out(scene.data.points.row[1].item())
    stage, play = told(scene, "fit", answer=True)
    assert (stage.points.sigmas, stage.hollow.y) == ([0.5, 1, 2], [5])
    (beta, alpha), (chi_squared,), *_ = np.polyfit([1, 3, 4], [2, 6, 9], 1, w=[2, 1, 0.5], full=True)
    assert play.fits[0].parameters == approx({"alpha": alpha, "beta": beta})
    assert [stage.sums.least_ssr, play.fits[0].scores.squared] == approx([chi_squared] * 2)
    # Links without a line open on this one.
    assert stage.start == Line(approx(17 / 3), 0)


def test_a_curve_is_told_like_any_other_fit():
    data = scene_of("ice-cream").data
    curve = payloads.fit(data, ShownFit("parabola", colours.CONTRAST, analyses.curve(data, 2, True)))
    powers, (ssr,), *_ = np.polyfit(data.x, data.y, 2, full=True)
    assert (curve.line, curve.scores.squared) == (None, approx(ssr))
    assert list(curve.parameters.values()) == approx(powers[::-1])
    x, y = np.transpose(curve.path)
    assert y == approx(np.polyval(powers, x))


def test_the_original_fit_stays_when_points_are_moved_and_deleted():
    scene = scene_of("x,y\n1,1\n2,3\n3,2\n4,9\n")
    editing = scene.view.changed(edit=True)
    for x, y, rows in [
        ([1, 2, 3], [1, 3, 2], [2, 3, 4]),
        ([1, 2, 3], [5, 3, 2], [2, 3, 4]),
        ([1, 2], [5, 3], [2, 3]),
    ]:
        scene.edit(x, y, rows)
        original = payloads.play("fit", scene.data, editing, "", Tries()).fits[-1].line
        assert [original.beta, original.alpha] == approx(np.polyfit([1, 2, 3, 4], [1, 3, 2, 9], 1))
