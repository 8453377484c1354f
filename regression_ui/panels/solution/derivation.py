"""The worked solution: each step in symbols, and again with this data's numbers."""

import functools
import math

import streamlit as st

from regression_core.fitting import worked_sums
from regression_ui.base import formats
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, fits
from regression_ui.model.scene.scene import Scene
from regression_ui.text import writing
from regression_ui.widgets import prose

MOST_ROWS_BY_HAND = 30


def steps(scene: Scene) -> None:
    data, notation = scene.data, scene.notation
    a, b, w = notation.alpha_latex, notation.beta_latex, _weight(data)
    sums, raw = fits.sums(data), analyses.raw_sums(data)
    # Far from 0 the equations are nearly alike, and only their later digits tell them apart.
    digits = worked_sums.digits_for_normal_equations(raw, sums)
    latex = functools.partial(formats.latex, digits=digits or worked_sums.MOST_DIGITS)
    term = functools.partial(formats.latex_term, digits=digits or worked_sums.MOST_DIGITS)
    residual, count = notation.residual_latex, rf"{a}\sum w" if w else rf"n\,{a}"
    # "cm" would read as centimetres.
    product = f"{b} {a}" if notation.slope_first else f"{a} {b}"

    with st.expander("1\\. Write down the cost", expanded=True):
        prose.say(
            "A residual is y − ŷ.",
            "Square each one, weigh it by w = 1/σ², and add them up:"
            if w
            else "Square each one and add them up:",
            f"the {writing.squared_name(data, notation)} is a bowl",
            f"over {notation.alpha} and {notation.beta}.",
        )
        _lines(
            rf"S = \textstyle\sum {w}{residual}^2",
            rf"\quad = {latex(raw.yy)}{term(-2 * raw.y, a)}{term(-2 * raw.xy, b)}"
            rf"{term(sums.n, a + '^2')}{term(2 * raw.x, product)}{term(raw.xx, b + '^2')}",
        )
    with st.expander("2\\. Find its slope in both directions"):
        _lines(
            rf"\partial S / \partial {a} = \textstyle -2\sum {w}{residual}",
            rf"\quad = -2\,({latex(raw.y)}{term(-sums.n, a)}{term(-raw.x, b)})",
            rf"\partial S / \partial {b} = \textstyle -2\sum {w}x\,{residual}",
            rf"\quad = -2\,({latex(raw.xy)}{term(-raw.x, a)}{term(-raw.xx, b)})",
        )
    with st.expander("3\\. Set both to zero: the normal equations"):
        prose.say("At the bottom of the bowl, the ground is level both ways.")
        _lines(
            rf"\textstyle {count} + {b}\sum {w}x = \textstyle\sum {w}y",
            rf"{latex(sums.n)}\,{a}{term(raw.x, b)} = {latex(raw.y)}",
            rf"\textstyle {a}\sum {w}x + {b}\sum {w}x^2 = \textstyle\sum {w}xy",
            rf"{latex(raw.x)}\,{a}{term(raw.xx, b)} = {latex(raw.xy)}",
        )
        if digits is None:
            prose.aside(
                f"With x this far from 0, even {worked_sums.MOST_DIGITS} digits are too few to solve these "
                "as written. The next step takes the means away first."
            )
    with st.expander("4\\. Solve them", expanded=True):
        _solve(scene)
    with st.expander("5\\. See why the line settles there"):
        lift, tilt = writing.balance_names(data)
        prose.say(
            f"The normal equations say that the residuals e balance. While {lift} is not 0, lifting or "
            f"lowering the line helps. While {tilt} is not 0, tilting it helps."
        )
        rows = [["Your line", *map(formats.number, sums.balance(scene.line))], ["Least squares", "0", "0"]]
        prose.table("The balance of the residuals", ["", lift, tilt], rows)


def _solve(scene: Scene) -> None:
    a, b, w = scene.notation.alpha_latex, scene.notation.beta_latex, _weight(scene.data)
    sums = fits.sums(scene.data)
    latex = functools.partial(formats.latex, digits=worked_sums.digits_for_centred_sums(sums))
    _lines(
        rf"{b} = \frac{{s_{{xy}}}}{{s_{{xx}}}} = "
        rf"\frac{{\sum {w}(x - \bar x)(y - \bar y)}}{{\sum {w}(x - \bar x)^2}}",
        rf"\quad = \frac{{{latex(sums.sxy)}}}{{{latex(sums.sxx)}}} = {latex(sums.slope)}",
        rf"{a} = \bar y - {b}\,\bar x = {latex(sums.y_mean)} - ({latex(sums.slope)})({latex(sums.x_mean)})",
        rf"\quad = {formats.latex(sums.best_line.alpha)}",
    )
    if w:
        prose.aside("The means are weighted too: x̄ = Σwx / Σw, and ȳ = Σwy / Σw.")


def by_hand(data: Dataset) -> None:
    sums, raw, sigmas = fits.sums(data), analyses.raw_sums(data), data.points.uncertainty
    shown, digits = min(data.n, MOST_ROWS_BY_HAND), worked_sums.digits_for_centred_sums(sums)
    sigmas = None if sigmas is None else sigmas[:shown]
    columns = worked_sums.by_hand(data.x[:shown], data.y[:shown], sums, sigmas)
    header = [f"x: {data.x_axis.term}", f"y: {data.y_axis.term}", "x − x̄", "y − ȳ"]
    products = ["(x − x̄)(y − ȳ)", "(x − x̄)²"]
    totals = [formats.number(total, digits) for total in (raw.x, raw.y, 0, 0, sums.sxy, sums.sxx)]
    if sigmas is not None:
        columns.insert(4, sigmas**-2)
        products = ["w = 1/σ²", *(f"w{product}" for product in products)]
        totals[:4] = ["", "", "", "", formats.number(sums.n, digits)]
    rows = [[str(i + 1), *(formats.number(column[i], digits) for column in columns)] for i in range(shown)]
    prose.table(
        "The sums, row by row", ["", *header, *products], [*rows, [f"Sum of all {data.n:,}", *totals]]
    )
    if shown < data.n:
        prose.aside(f"The first {shown} rows are shown.")
    prose.say(
        "Some courses write the slope with only one factor centred. The deviations add up to 0, "
        "so it is the same:"
    )
    shortcut = raw.shortcut_top / raw.shortcut_bottom if raw.shortcut_bottom else math.nan
    holds = math.isclose(shortcut, sums.slope, rel_tol=1e-6, abs_tol=1e-9 * sums.y_sd / sums.x_sd)
    fraction = (raw.shortcut_top, raw.shortcut_bottom) if holds else (sums.sxy, sums.sxx)
    (top, bottom), w = (formats.latex(part, digits) for part in fraction), _weight(data)
    st.latex(
        rf"\frac{{\sum {w}(xy - \bar y x)}}{{\sum {w}(x^2 - \bar x x)}} = \frac{{{top}}}{{{bottom}}} "
        rf"= {formats.latex(sums.slope)}"
    )
    if not holds:
        prose.aside(
            "That is on paper. With x this far from 0, "
            f"a computer’s rounding makes it {formats.number(shortcut, 7)}, "
            "which is why the lab centres first."
        )


def _weight(data: Dataset) -> str:
    """The factor in each sum, in LaTeX."""
    return r"w\," if fits.is_weighted(data) else ""


def _lines(*lines: str) -> None:
    """Each on its own, since an aligned block cannot wrap. `page.css` lets a line wrap between its terms."""
    for line in lines:
        st.latex(line)
