"""Equations beyond the straight line: curves, and lines given back in the data's own terms."""

import functools
import math

from regression_core.fitting.fits import Fit
from regression_core.fitting.lines import Line
from regression_core.inference.original_scales import law_of
from regression_ui.base import formats
from regression_ui.base.notation import Notation
from regression_ui.model.data.dataset import Dataset
from regression_ui.model.results import analyses, geometry
from regression_ui.text import writing

# Beyond this power of ten, the highest power of x or its coefficient may not fit in a float.
_MOST_EXPONENT = 200
_UNDONE = {
    "log": "e^({})",
    "log10": "10^({})",
    "square": "√({})",
    "sqrt": "({})²",
    "reciprocal": "1 / ({})",
}


def in_own_terms(data: Dataset, line: Line, notation: Notation) -> str:
    """The line solved for the original y, or nothing where y was not transformed."""
    x_scale, y_scale, frame = data.x_axis.scale, data.y_axis.scale, geometry.frame(data)
    if y_scale.kind == "none":
        return ""
    x, y = (axis.original or axis for axis in (data.x_axis, data.y_axis))
    if law := law_of(line, x_scale.kind, y_scale.kind):
        law = law.before_units(x_scale.factor, y_scale.factor)
        # An error in the factor is a share of y, which is what the tolerance is on a log scale.
        digits = max(
            formats.digits_needed(1, frame.tolerance / 2),
            formats.digits_needed(line.beta, frame.tolerance / frame.reach / 5),
        )
        factor = formats.exponential(law.log_factor, digits, keeps_zeros=True)
        exponent = formats.number(law.exponent, digits, keeps_zeros=True)
        base = x.term if x.time or x.name.isalnum() else f"({x.term})"
        right = f"{factor} × " + (
            f"{base}^({exponent})" if law.kind == "power" else f"e^({exponent} × {x.term})"
        )
    else:
        right = _UNDONE[y_scale.kind].format(writing.terms(data, line, notation))
        if y_scale.factor != 1:
            right += f" / {formats.exactly(y_scale.factor)}"
    return f"predicted {y.short_name} = {right}"


def curve(data: Dataset, degree: int, intercept: bool, notation: Notation) -> str:
    """In plain powers of x where about 12 digits will do, and otherwise in a centred, scaled x."""
    fit, frame, term = analyses.curve(data, degree, intercept), geometry.frame(data), data.x_axis.term
    left, basis, lowest = f"predicted {data.y_axis.term} = ", fit.basis, int(not intercept)
    polynomial = functools.partial(formats.polynomial, highest_first=notation.slope_first)
    if degree == 1:
        return left + polynomial(list(fit.coefficients), term, frame.reach, frame.tolerance, lowest)
    if _suits_plain_powers(fit, frame, degree):
        terms = polynomial(list(fit.coefficients), "x", frame.reach, frame.tolerance, lowest)
        return left + terms.replace(" × x", " x") + (f", where x is {term}" if term != "x" else "")
    centre, scale = formats.ungrouped(formats.exactly(abs(basis.centre))), formats.exactly(basis.scale)
    growth = 1 if intercept else max(1, frame.reach / basis.scale)
    terms = polynomial(list(fit.basis_coefficients), "u", 1, frame.tolerance / growth).replace(" × u", " u")
    right = terms if intercept else f"{term} / {scale} × ({terms})"
    return f"{left}{right}, where u = ({term} {'+' if basis.centre < 0 else '−'} {centre}) / {scale}"


def _suits_plain_powers(fit: Fit, frame: geometry.Frame, degree: int) -> bool:
    if degree * abs(math.log10(frame.reach)) > _MOST_EXPONENT:
        return False
    powers = enumerate(fit.coefficients, 0 if fit.basis.intercept else 1)
    return all(
        abs(coefficient) * frame.reach**power < 1e10 * frame.tolerance for power, coefficient in powers
    )
