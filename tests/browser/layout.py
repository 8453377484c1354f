"""Measures a page as a reader would see it: overlap, clipping, the charts' sizes, and accessibility."""

from pathlib import Path

from tests.browser.actions import PHONE
from tests.samples import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
MEASURE = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
SCREENS = {"projector": {"viewport": {"width": 1280, "height": 720}}, "phone": PHONE}
# In pixels, between the axes.
SMALLEST_MAIN_CHART = {"projector": (200, 180), "phone": (200, 160)}
SMALLEST_CHART = (150, 90)

# A chart is drawn again when the room above it changes, so this waits for two like frames.
_SETTLED = """async () => {
  await document.fonts.ready;
  const plots = () => [...document.querySelectorAll(".lab-plot")].filter((plot) => plot.clientHeight);
  const places = () => JSON.stringify(plots().map((plot) => plot.getBoundingClientRect()));
  const isDrawn = (plot) => plot.querySelector(".main-svg")?.getAttribute("height") == plot.clientHeight;
  const isLoading = () => document.querySelector("[data-testid=stSkeleton]");
  for (let before = "", still = 0; still < 4; before = places()) {
    await new Promise(requestAnimationFrame);
    still = places() === before && plots().every(isDrawn) && !isLoading() ? still + 1 : 0;
  }
}"""
_SHOWS_THEME = """(theme) => {
  const red = parseInt(getComputedStyle(document.querySelector(".lab-title")).color.slice(4));
  const isFading = document.getAnimations().some(
    (one) => one instanceof CSSTransition && one.effect.target.checkVisibility(),
  );
  return red > 127 === (theme === "dark") && !isFading;
}"""
_RUN_AXE = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  const described = (node) => [node.html.slice(0, 150), node.failureSummary];
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, ...described(node)]));
}"""


def faults_of(page, screen, needs_chart=True):
    page.evaluate(_SETTLED)
    found = page.evaluate(MEASURE)
    faults, charts = found["faults"], found["charts"]
    for place, chart in enumerate(charts):
        is_main = needs_chart and place == 0
        width, height = SMALLEST_MAIN_CHART[screen] if is_main else SMALLEST_CHART
        if chart["width"] < width or chart["height"] < height:
            faults.append(f"chart {place + 1} is only {chart['width']:.0f}×{chart['height']:.0f}")
        if is_main and chart["bottom"] > page.viewport_size["height"]:
            faults.append(f"the main chart ends at {chart['bottom']:.0f}, below the first screen")
    return faults + ["there is no chart"] * (needs_chart and not charts)


def wcag_violations(page):
    """Of WCAG 2.2 AA, on the whole page, in both themes. It needs axe-core, from npm."""
    if not AXE.exists():
        return []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(_SHOWS_THEME, arg=theme)
        violations += [(theme, *violation) for violation in page.evaluate(_RUN_AXE)]
    return violations
