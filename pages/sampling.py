"""Repeat the sample: with new noise, by resampling, or by shuffling."""

from regression_ui.model.results import fits
from regression_ui.panels.sampling import buttons, results
from regression_ui.widgets import header, session

is_shuffle = session.scene().view.resample == "shuffle"
scene = header.show("Could this slope be chance?" if is_shuffle else "New sample, new line")
fits.require_exact_x(scene.data, "These experiments take x as exact, and yours has error bars.")
buttons.show(scene)
results.show(scene)
