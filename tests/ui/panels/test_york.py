"""With error bars on x, every page and download shows York's line, or says why it shows none."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize

from regression_core import DataError
from regression_core.fitting.lines import Line
from regression_ui.downloads import exports, report
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import fits, surfaces
from regression_ui.model.storage import links
from regression_ui.model.view import View
from tests.samples import plain_text, scene_of
from tests.ui.downloads.test_downloads import printed, run
from tests.ui.panels.test_pages import render

X, Y = np.array([1.0, 2.2, 2.9, 4.3, 4.8, 6.1]), np.array([2.3, 3.7, 6.4, 7.9, 10.3, 12.4])
X_SD, Y_SD = np.array([0.1, 0.3, 0.2, 0.5, 0.3, 0.2]), np.array([0.5, 0.4, 0.6, 0.8, 0.9, 0.2])
TABLE = "F / N,stretch / mm,rig\n" + "".join(
    f"{x} ± {x_sd},{y} ± {y_sd},{rig}\n"
    for x, x_sd, y, y_sd, rig in zip(X, X_SD, Y, Y_SD, "ababab", strict=True)
)


def with_every_true_x(x, y, x_sd, y_sd, intercept=True):
    """The slope, its standard error and χ², where each true x is a parameter of its own."""
    full = optimize.least_squares(
        lambda p: np.r_[
            (y - (p[-1] if intercept else 0) - p[0] * p[1 : len(x) + 1]) / y_sd,
            (x - p[1 : len(x) + 1]) / x_sd,
        ],
        [2, *x, 0] if intercept else [2, *x],
        ftol=1e-14,
        xtol=1e-14,
    )
    return full.x[0], np.linalg.inv(full.jac.T @ full.jac)[0, 0] ** 0.5, 2 * full.cost


def test_each_page_gives_yorks_line_or_the_reason_why_not():
    scene, (slope, error, chi_squared) = scene_of(TABLE), with_every_true_x(X, Y, X_SD, Y_SD)
    scene.change(group="rig")
    for page, view, words in [
        ("solution", {"lad": True}, f"{slope:.2f} ± {error:.2f} mm/N"),
        ("solution", {}, f"χ² = {chi_squared:.4g}"),
        ("solution", {"part": "steps"}, f"{slope:.6g}"[:-1]),
        ("solution", {"by_group": True}, f"{slope:.4f}"[:4]),
        ("solution", {"part": "predict", "measured": 5.0}, "A new point would add its own error bar"),
        ("residuals", {"check": "influence"}, f"{slope:.4g}"),
        ("residuals", {"check": "spread"}, f"{slope:.4g}"),
        ("residuals", {"check": "pattern"}, "residual"),
        ("fit", {"answer": True, "lad": True, "map": True, "contours": True, "loss": "absolute"}, "χ²"),
    ]:
        text, charts = render(scene, page, **view)
        assert charts and words in text, (page, view, text)
        assert not re.search("R²|Least absolute", text), (page, view, text)
    for page in ("surfaces", "r_squared", "curves", "sampling"):
        text, charts = render(scene, page)
        assert not charts and "remove “Error bars on x”" in text


def test_downloads_repeat_the_fit_on_other_scales(tmp_path):
    scene = scene_of(TABLE)
    scene.change(x_scale=Scale("sqrt"), y_scale=Scale("sqrt"), group="rig")
    scene.switch(origin_line=True, extremes=True, pins=True, steepest=(0.5, 1.75), draws=10, model="power")
    scaled = X**0.5, Y**0.5, X_SD / 2 / X**0.5, Y_SD / 2 / Y**0.5
    slope, error, chi_squared = with_every_true_x(*scaled)
    done = run(scene, tmp_path)
    assert printed(done, "slope")[0] == approx(slope)
    assert printed(done, "standard errors")[1] == approx(error, rel=1e-5)
    through_origin = with_every_true_x(*scaled, intercept=False)[0]
    assert printed(done, "slope through the origin") == approx([through_origin])
    least, greatest = printed(done, "least and greatest slope")
    text = plain_text(report.html(scene.data, None, scene.view, scene.notation))
    assert f"χ² = {chi_squared:.4g}" in text and f"{through_origin:.5g}" in text
    stated = re.search(r"steepest slope is (\S+) and the shallowest (\S+)\.", text).groups()
    assert [float(number) for number in stated] == approx([greatest, least], rel=1e-3)
    assert "Your steepest 0.5 1.75" in text and "R²" not in text
    table = pd.read_csv(io.BytesIO(exports.data_csv(scene.data)))
    assert np.polyfit(scaled[0], table["fitted (York’s line)"], 1)[0] == approx(slope)
    assert table["uncertainty of F / N"].tolist() == approx(X_SD)


def test_swap_carries_the_bars_and_mirrors_the_line():
    scene = scene_of(TABLE)
    for _ in ("bars on both axes", "bars on one"):
        slope = fits.ols(scene.data).line.beta
        scene.swap()
        assert scene.notice is None
        assert fits.ols(scene.data).line.beta == approx(1 / slope)
        scene.swap()
        scene.take_back(x_uncertainty=None)
    scene.swap()
    assert (scene.steps.uncertainty, scene.steps.x_uncertainty) == (None, "± stretch / mm")
    assert np.isfinite(fits.squared_error(scene.data, scene.line))
    assert fits.squared_error(scene.data, Line(1, 0)) == np.inf
    for page, view in [
        ("fit", {"answer": True, "map": True, "contours": True, "extremes": True}),
        ("solution", {}),
    ]:
        assert render(scene, page, **view)[1]


def test_the_error_map_holds_yorks_chi_squared():
    data = scene_of(TABLE).data
    plane = surfaces.guessing_plane(data, 0.0)
    errors, (alphas, betas) = surfaces.surface(data, plane, "squared"), plane.grid()
    alpha, beta = alphas[50], betas[70]
    assert errors[70, 50] == approx(np.sum((Y - alpha - beta * X) ** 2 / (Y_SD**2 + (beta * X_SD) ** 2)))


def test_a_link_carries_the_bars_the_pins_and_the_axes():
    scene = scene_of("ice-cream")
    scene.change(uncertainty=300.0, x_uncertainty=1.5)
    scene.switch(limits=(0.0, 40.0, 0.0, 3000.0), shallowest=(250.0, 50.5), pins=True)
    link = links.decode(links.encode(scene))
    assert (link.version.steps, link.view) == (scene.steps, scene.view)


@pytest.mark.parametrize("switches", [{"limits": (0, 1)}, {"limits": (0, 1, 5, 5)}, {"steepest": (1,)}])
def test_axes_and_pins_that_cannot_be_drawn_are_refused(switches):
    with pytest.raises(DataError, match=r"limits must be|pinned line"):
        View().changed(**switches)
