import io
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import signal, stats

from regression_core import slope_interval
from regression_core.fitting.lines import Line
from regression_core.inference.original_scales import predict
from regression_core.tables.filters import Filter
from regression_ui.downloads import exports, report, script
from regression_ui.model.data.steps import Scale
from regression_ui.model.results import analyses
from regression_ui.model.view import View
from regression_ui.text import prediction
from tests.samples import SALES, TEMPERATURE, oracle, plain_text, scene_of

HOSTILE = '=cmd(),"\'""); 1/0 #</script><img src=a>",@who\n1,-2,+1\n2,5,-x\n4,6, =y\n5,9,fine\n'


def hostile():
    scene = scene_of(HOSTILE, "<h1>.csv")
    scene.change(group="@who")
    return scene


def with_every_step(n):
    """A scene, and the same steps taken with pandas."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"length": random.uniform(10, 90, n), "σ": random.uniform(1, 3, n)})
    table["mass"] = 5 * table["length"] ** 0.7 + random.normal(0, table["σ"])
    table["kind"], table["site"] = np.resize(["NA 1", "=b", "ç {x}"], n), np.resize(list("nnns"), n)
    scene = scene_of(table.to_csv(index=False))
    scene.change(
        x="length",
        y="mass",
        group="kind",
        uncertainty="σ",
        filters=(Filter("site", ("n",)),),
        left_out=(3,),
        x_scale=Scale("log10", 0.01, "m"),
        y_scale=Scale("log"),
    )
    kept = table[table["site"] == "n"].drop(1)
    return scene, kept.assign(
        x=np.log10(kept["length"] / 100), y=np.log(kept["mass"]), s=kept["σ"] / kept["mass"]
    )


def weighted(rows):
    return sm.WLS(rows.y.to_numpy(), sm.add_constant(rows.x.to_numpy()), rows.s**-2).fit(
        cov_type="fixed scale"
    )


def run(scene, folder, csv_of=None):
    """From another folder, with the output of a Windows console."""
    (folder / exports.CSV_NAME).write_bytes(exports.data_csv((csv_of or scene).data))
    (folder / script.SCRIPT_NAME).write_text(script.text(scene.data, scene.view), encoding="ascii")
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, folder / script.SCRIPT_NAME]
    return subprocess.run(command, cwd=folder.parent, env=variables, capture_output=True, encoding="cp1252")


def printed(done, name):
    assert done.returncode == 0, done.stderr
    return [
        float(word)
        for line in re.findall(f"(?m)^{name}: (.*?)(?: on .*)?$", done.stdout)
        for word in line.split()
    ]


def test_names_stay_text_in_every_download(tmp_path):
    scene = hostile()
    table = pd.read_csv(io.BytesIO(exports.data_csv(scene.data)))
    assert [table.columns[0], *table["label"]] == ["'=cmd()", "'+1", "'-x", "'=y", "fine"]
    assert table["residual"].tolist() == approx(oracle(scene.data.x, scene.data.y).resid)
    assert run(scene, tmp_path).stdout.startswith(scene.data.y_axis.name)
    page = report.html(scene.data, Line(0, 1), View(), scene.notation)
    assert "<img src=a>" not in page
    assert "<h1>&lt;h1&gt;.csv</h1>" in page


@pytest.mark.parametrize("n", [24, 600])
def test_every_step_reaches_the_csv_the_script_and_the_report(n, tmp_path):
    scene, kept = with_every_step(n)
    fits = [weighted(kept), *(weighted(rows) for _, rows in kept.groupby("kind"))]
    table = pd.read_csv(io.BytesIO(exports.data_csv(scene.data)))
    assert table.iloc[:, :2].to_numpy() == approx(kept[["x", "y"]].to_numpy())
    assert table[["length", "mass"]].to_numpy() == approx(kept[["length", "mass"]].to_numpy())
    assert table["uncertainty of mass"].tolist() == approx(kept["σ"].tolist())
    assert table["residual (weighted line)"].tolist() == approx(fits[0].resid)
    assert table["fitted (own group)"][table["kind"] == "'=b"].tolist() == approx(fits[1].fittedvalues)
    assert table["row in the table"].tolist() == (kept.index + 2).tolist()

    done = run(scene, tmp_path)
    assert printed(done, "slope") == approx([fit.params[1] for fit in fits])
    assert printed(done, "chi-squared") == approx([fit.ssr for fit in fits])

    text = plain_text(report.html(scene.data, None, scene.view, scene.notation))
    for expected in ("site is n", "1 point left out", f"χ² = {fits[0].ssr:.4g}", f"{fits[3].params[1]:.4g}"):
        assert expected in text
    assert "site is n" in done.stdout
    first = kept.iloc[0]
    assert (f"2 NA 1 {first.x:.6g} {first.y:.6g} {first.s:.4g}".replace("-", "−") in text) == (n < 60)


@pytest.mark.parametrize(("key", "errors"), [("co2", "serial"), ("engel", "hc3")])
def test_the_script_and_the_report_give_the_interval_that_holds_at_the_chosen_level(key, errors, tmp_path):
    scene = scene_of(key)
    scene.switch(confidence=90.0, sum_name="sse")
    data, done = scene.data, run(scene, tmp_path)
    assert printed(done, "intercept") + printed(done, "slope") == approx(oracle(data.x, data.y).params)
    assert printed(done, "interval for the slope") == approx(slope_interval(data.x, data.y, 0.9, errors))
    text = plain_text(report.html(data, Line(0, 1), scene.view, scene.notation))
    assert all(words in text for words in ("90% interval", "90% interval for the slope", "Residual (SSE)"))
    assert not re.search("95%|SSR|See the|See what|Try a", text)


def test_the_script_allows_for_streaks_with_error_bars_and_repeated_x(tmp_path):
    random = np.random.default_rng(0)
    x, sigma = np.repeat(np.arange(100), 2), random.uniform(1, 2, 200)
    y = signal.lfilter([1], [1, -0.7], random.standard_normal(100))[x] + random.normal(0, 0.3, 200)
    scene = scene_of(pd.DataFrame({"x": x, "y": y, "s": sigma}).to_csv(index=False))
    scene.change(x="x", y="y", uncertainty="s")
    found = analyses.solution(scene.data)
    assert found.errors == "serial"
    assert printed(run(scene, tmp_path), "interval for the slope") == approx(
        found.estimates(0.95)[1].interval
    )


def test_dates_are_written_as_dates_and_the_report_predicts_where_the_page_does():
    scene = scene_of("co2")
    assert pd.read_csv(io.BytesIO(exports.data_csv(scene.data)))["date"][0] == "1958-03-29"
    for view, place in [({"part": "predict"}, "On 199"), ({"at": 1e60}, "On 3000-01-01")]:
        scene.switch(**view)
        assert place in plain_text(report.html(scene.data, None, scene.view, scene.notation))


def test_the_script_refuses_the_csv_of_other_data(tmp_path):
    changed = scene_of("co2")
    changed.leave_out(5)
    for other in (scene_of("penguins"), changed):
        done = run(scene_of("co2"), tmp_path, csv_of=other)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith("regression-data.csv is not the data that this script was made for")


def test_what_was_asked_on_solution_reaches_the_script_and_the_report(tmp_path):
    scene = scene_of("ice-cream")
    scene.switch(
        null_slope=50.0, alternative="greater", origin_line=True, at=30.0, measured=1500.0, readings=3
    )
    x, y, done = scene.data.x, scene.data.y, run(scene, tmp_path)
    free, origin = oracle(x, y), oracle(x, y, intercept=False)
    tails = [stats.t.sf((fit.params[-1] - 50) / fit.bse[-1], fit.df_resid) for fit in (free, origin)]
    assert printed(done, "p") == approx(tails)
    assert printed(done, "slope through the origin") == approx(origin.params)
    assert printed(done, "interval for the mean") == approx([1692.409, 2140.748])
    assert printed(done, "interval for one new point") == approx([1362.539, 2470.617])
    assert printed(done, "interval for x") == approx(prediction.calibration(scene.data, scene.view).interval)
    text = plain_text(report.html(scene.data, None, scene.view, scene.notation))
    for expected in (*(f"p = {p:.3g}" for p in tails), "$1,917", "temperature is 23.529 °C"):
        assert expected in text


@pytest.mark.parametrize("sigma", [None, 0.2, "s"])
@pytest.mark.parametrize("kind", ["none", "log", "log10", "square", "sqrt", "reciprocal"])
def test_the_script_and_the_page_agree_on_every_scale(kind, sigma, capsys):
    scene = scene_of("x,y,s\n1,2.1,0.1\n2,3.9,0.2\n3,6.3,0.1\n4,7.8,0.3\n6,12.4,0.2\n")
    scene.change(x="x", y="y", uncertainty=sigma, x_scale=Scale(kind, 10.0), y_scale=Scale(kind, 0.5))
    scene.switch(at=float(scene.data.x_axis.scale.apply(np.array(5.0))), measured=5.0, origin_line=True)
    data, fit = scene.data, analyses.solution(scene.data).fit
    exec(script.text(data, scene.view), {})
    done = subprocess.CompletedProcess([], 0, capsys.readouterr().out)
    forwards, backwards = predict(fit, scene.view.at, kind), prediction.calibration(data, scene.view)
    assert printed(done, "standard errors") == approx(fit.standard_errors)
    assert printed(done, "its standard error") == approx(analyses.through_origin(data).standard_errors)
    assert printed(done, "interval for the (?:mean|median)") == approx(np.array(forwards.centre) / 0.5)
    assert printed(done, "interval for x") == approx(np.array(backwards.interval) / 10)


@pytest.mark.parametrize("table", ["1,2\n3,7", "1,5\n2,5\n4,5", "1,2\n2,4\n3,6", "1,2\n2,9\n3,1\n4,6"])
def test_the_script_and_the_report_cope_with_a_line_that_says_little(table, tmp_path):
    scene = scene_of(f"x,y\n{table}\n")
    scene.switch(at=2.0, measured=5.0, origin_line=True)
    done = run(scene, tmp_path)
    assert printed(done, "prediction") == approx(oracle(scene.data.x, scene.data.y).predict([1, 2]))
    assert (printed(done, "interval for x"), done.stderr) == ([], "")
    assert re.search("no interval|no single x", report.html(scene.data, None, scene.view, scene.notation))


def test_the_lines_that_are_compared_reach_the_script_and_the_report(tmp_path):
    scene = scene_of("x,y,s\n1,2,0.5\n2,5,0.25\n3,6,1\n4,9,2\n6,9,0.1\n")
    scene.change(x="x", y="y", uncertainty="s")
    assert "nweighted" not in plain_text(report.html(scene.data, None, scene.view, scene.notation))
    scene.switch(lad=True, unweighted=True)
    done, plain = run(scene, tmp_path), oracle(scene.data.x, scene.data.y).params
    # The two shortest bars outweigh the rest, so the least absolute line joins their points.
    assert printed(done, "Least absolute, intercept and slope") == approx([3, 1], rel=1e-4)
    assert printed(done, "Unweighted line, intercept and slope") == approx(plain)
    text = plain_text(report.html(scene.data, None, scene.view, scene.notation))
    assert re.search(f"Least absolute 3 1 .* Unweighted line {plain[0]:.5g}", text)


def test_the_scripts_least_absolute_line_holds_for_timestamps_and_tiny_units(tmp_path):
    rows = zip(TEMPERATURE + 1.7e9, SALES * 1e-12, strict=True)
    scene = scene_of("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    scene.switch(lad=True)
    slope = printed(run(scene, tmp_path), "Least absolute, intercept and slope")[1]
    assert slope * 1e12 == approx(175 / 3, rel=1e-4)
