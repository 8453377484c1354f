"""Curves with a model: its page, and what links and downloads carry of it."""

import html

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import curve_fit
from streamlit.delta_generator import DeltaGenerator

from regression_core import fit_curve as fit_with_search
from regression_core.formulas.parsing import parse_curve
from regression_ui.downloads import report
from regression_ui.figures import curves as figures
from regression_ui.model import first_scene
from regression_ui.model.results import curves
from regression_ui.model.storage import links
from regression_ui.model.view import KINDS
from regression_ui.panels.curves import formula
from regression_ui.text.curves import MODELS
from regression_ui.widgets import board, progress
from tests.samples import plain_text, scene_of
from tests.ui.downloads.test_downloads import printed, run
from tests.ui.panels.test_pages import HARD_DATA, render

DECAY = "t (s),count,bar\n0,101,5\n1,58,4\n2,39,3\n3,20,3\n4,15,2\n5,6,2\n"
NAMED = [model for model in KINDS["model"].values if model not in ("polynomial", "own")]


def decay(**steps):
    scene = scene_of(DECAY)
    scene.change(x="t (s)", y="count", **steps)
    return scene


def scipy_fit(data):
    sigma = data.points.uncertainty
    best, covariance = curve_fit(
        lambda x, a, b: a * np.exp(b * x), data.x, data.y, [100, -1], sigma, absolute_sigma=sigma is not None
    )
    return best, np.sqrt(np.diag(covariance))


def test_the_menu_offers_every_model():
    assert set(MODELS) == set(KINDS["model"].values)


@pytest.mark.parametrize("source", HARD_DATA.values(), ids=HARD_DATA)
def test_every_model_gives_a_board_and_an_answer_or_a_reason(source):
    scene = scene_of(source)
    for model in NAMED:
        scene.switch(model=model, curve_answer=True, curve_map=scene.data.n < 100)
        play = figures.play(scene.data, scene.view, "")
        fit = curves.least_squares(scene.data, scene.view)
        assert bool(play["fits"]) != isinstance(fit, str)
        for dial in play["curve"].dials:
            assert dial.ends[0] <= dial.start <= dial.ends[1] > dial.ends[0]
            assert isinstance(fit, str) or dial.ends[0] <= fit.parameters[dial.name] <= dial.ends[1]
        if not isinstance(fit, str):
            assert "On the best curve" in formula.words.conclusion(scene.data, scene.view, fit)
            assert formula.words.estimates(scene.data, scene.view, fit)
            formula.words.straightening(scene.data, scene.view, fit, scene.notation)


def test_the_results_wait_to_be_asked_for_and_speak_in_the_datas_terms():
    scene = decay(uncertainty="bar")
    (_, rate), (_, error) = scipy_fit(scene.data)
    assert "half-life" not in render(scene, "curves", model="exponential")[0]
    text = render(scene, "curves", model="exponential", curve_answer=True)[0]
    assert f"the half-life is {-np.log(2) / rate:.3f} ± {np.log(2) * error / rate**2:.3f} s" in text
    assert "on 4 degrees of freedom" in text
    assert "A line of ln(count) against t (s) gives the straightened fit" in text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type a formula"),
        ("2*x", "no parameter"),
        ("a*x +", "is missing"),
        ("a*b*x", "cannot tell a and b"),
    ],
)
def test_a_formula_without_an_answer_shows_none(typed, message):
    text = render(decay(), "curves", model="own", formula=typed, curve_answer=True)[0]
    assert message in text
    assert "Standard error" not in text


def test_a_slow_search_shows_its_progress(monkeypatch):
    shares = []
    monkeypatch.setattr(DeltaGenerator, "progress", lambda place, share, text: shares.append(share))
    for seconds, shows in [(1e6, False), (-1, True)]:
        monkeypatch.setattr(progress, "_QUIET_SECONDS", seconds)
        render(decay(), "curves", model="offset")
        assert bool(shares) == shows


def test_an_examples_link_carries_the_formula_and_the_parameters():
    scene = scene_of("ice-cream")
    scene.switch(model="own", formula="a + b*temperature^2", curve=(250.0, 1e-70))
    assert first_scene.build(links.encode(scene)).view == scene.view


def test_a_users_formula_and_parameters_travel_only_with_their_data():
    scene = decay()
    scene.switch(model="own", formula="a*exp(-`t (s)`/tau)", curve=(97.0, 2.0))
    assert set(links.encode(scene)) == {"v", "data", "model"}
    assert first_scene.build(links.with_data(scene)[0]).view == scene.view
    scene.switch_to("ice-cream")
    assert set(links.encode(scene)) == {"v", "data", "model"}


def test_a_late_report_about_another_formula_is_dropped():
    scene = decay()
    scene.switch(model="exponential")
    late = {"attempt": figures.attempt(f"{scene.current} {scene.axes}", parse_curve("A*exp(b*x)"))}
    board.receive_curve(scene, late | {"tries": [{"b": -1, "A": 90}]})
    assert scene.view.curve == (90, -1)
    scene.switch(model="power", curve=())
    board.receive_curve(scene, late | {"tries": [{"b": -1, "A": 90}]})
    assert scene.view.curve == ()


@pytest.mark.parametrize("bars", [None, "bar"])
def test_the_report_and_the_script_carry_the_curve(bars, tmp_path):
    scene, name = decay(uncertainty=bars), "<b>'{0}\""
    scene.switch(model="own", formula=f"`{name}`*exp(b*x)", curve=(90.0, -0.25), at=2.5)
    data, (best, errors) = scene.data, scipy_fit(scene.data)
    own = np.sum(((data.y - 90 * np.exp(-0.25 * data.x)) / (data.points.uncertainty if bars else 1)) ** 2)
    done = run(scene, tmp_path)
    assert printed(done, "parameter b")[:2] == approx([best[1], errors[1]], rel=1e-4)
    assert printed(done, "squared error of your curve") == approx([own])
    assert printed(done, "prediction of the curve") == approx([best[0] * np.exp(2.5 * best[1])], rel=1e-5)
    written = report.html(data, None, scene.view, scene.notation)
    assert name not in written and html.escape("<b>") in written
    assert all(part in plain_text(written) for part in ("Your curve", "−0.25", f"{-best[1]:.4f}"))


def test_a_search_that_the_learner_beats_starts_again_from_their_curve(monkeypatch):
    scene, starts = decay(), []

    def short_sighted(x, y, tree, start, uncertainties, progress):
        starts.append(start)
        return fit_with_search(x, y if start else y / 2, tree)

    monkeypatch.setattr(curves, "fit_curve", short_sighted)
    scene.switch(model="exponential", curve_answer=True, curve=(100.0, -0.5))
    fit = curves.least_squares(scene.data, scene.view)
    assert starts == [None, {"A": 100, "b": -0.5}]
    assert list(fit.parameters.values()) == approx(scipy_fit(scene.data)[0], rel=1e-5)


def test_a_curve_does_not_pass_over_error_bars_on_x():
    text, charts = render(decay(x_uncertainty="bar"), "curves", model="exponential", curve_answer=True)
    assert "takes x as exact" in text
    assert charts == 0


@pytest.mark.parametrize("name", ["t (s)", "t / s", "t [s]"])
def test_a_formula_may_call_x_by_its_name_without_the_unit(name):
    scene = scene_of(DECAY.replace("t (s)", name))
    scene.change(x=scene.shown.table.columns[0].name, y="count")
    scene.switch(model="own", formula="N0*exp(k*t)")
    fit = curves.least_squares(scene.data, scene.view)
    assert list(fit.parameters.values()) == approx(scipy_fit(scene.data)[0], rel=1e-5)


def test_a_halfway_point_in_years_is_written_as_a_year():
    scene = scene_of("year,share\n2000,2\n2003,11\n2006,52\n2009,88\n2012,99\n")
    text = render(scene, "curves", model="logistic", curve_answer=True)[0]
    assert "the halfway point is 2005.9" in text
    assert " m 2005.9" in text
    assert "2,00" not in text


def test_the_saved_image_is_given_the_result_once_it_is_shown():
    scene = decay()
    scene.switch(model="exponential")
    assert not figures.play(scene.data, scene.view, "")["results"]
    scene.switch(curve_answer=True)
    half_life = -np.log(2) / scipy_fit(scene.data)[0][1]
    assert f"the half-life is {half_life:.3f} ±" in figures.play(scene.data, scene.view, "")["results"][0]
