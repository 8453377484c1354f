"""When a line is the wrong model."""

from regression_ui import controls, header, prose
from regression_ui.panels import checks

scene = header.show("Is a line the right model?")
check = controls.segments("check", "Check")
with prose.working("Checking the residuals"):
    checks.VIEWS[check](scene)
