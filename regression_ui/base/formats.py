"""How numbers and equations are written. `browser/shared/format.js` does the same during a drag."""

import math
from collections.abc import Sequence

UNDEFINED = "undefined"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def number(value: float | None, digits: int = 4) -> str:
    """At least `digits` significant digits, without trailing zeros."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if value == 0:
        return "0"
    mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
    exponent = int(power)
    if -5 < exponent < max(10, digits):
        text = _trim(f"{abs(value):,.{max(0, digits - 1 - exponent)}f}")
    else:
        text = f"{_trim(mantissa)}×10{str(exponent).translate(_SUPERSCRIPTS)}"
    return f"−{text}" if value < 0 else text


def exactly(value: float) -> str:
    return number(value, next(digits for digits in range(1, 18) if float(f"{value:.{digits}g}") == value))


def r_squared(value: float | None, digits: int = 4) -> str:
    """With enough digits that a fit just short of perfect is not written as 1."""
    gap = 0 if value is None else 1 - abs(value)
    return number(value, min(12, max(digits, 1 - math.floor(math.log10(gap)))) if gap > 0 else digits)


def digits_within(value: float, tolerance: float) -> int:
    """The significant digits that keep the rounding error below the tolerance."""
    return min(17, max(4, math.floor(math.log10(abs(value) / tolerance)) + 2)) if value else 4


def within(value: float, tolerance: float, digits: int = 4) -> str:
    if abs(value) < 1e-9 * tolerance:
        return "0"
    return number(value, max(digits, digits_within(value, tolerance)))


def plus_minus(value: float, error: float) -> str:
    """As a lab report wants it: the error to two significant digits, and the value to the same place."""
    place = int(f"{error:.1e}".partition("e")[2]) - 1
    largest = int(f"{max(abs(value), error):e}".partition("e")[2])
    power = 0 if -5 < largest < 10 else largest
    rounded = (round(part / 10.0**power, power - place) + 0.0 for part in (value, error))
    text = " ± ".join(f"{part:,.{max(0, power - place)}f}" for part in rounded).replace("-", "−")
    return f"({text})×10{raised(str(power))}" if power else text


def exponential(power: float, digits: int = 4) -> str:
    """e to this power, even where that is too large or small for a float."""
    if abs(power) < 700:
        return number(math.exp(power), digits)
    tens, rest = divmod(power / math.log(10), 1)
    return f"{number(10**rest, digits)}×10{raised(f'{tens:.0f}')}"


def raised(whole_number: str) -> str:
    return whole_number.translate(_SUPERSCRIPTS)


def polynomial(
    coefficients: Sequence[float],
    term: str,
    reach: float,
    tolerance: float,
    lowest: int = 0,
    highest_first: bool = False,
) -> str:
    """A sum of powers of `term`, true to `tolerance` wherever |term| ≤ `reach`."""
    text = ""
    for power, coefficient in sorted(enumerate(coefficients, start=lowest), reverse=highest_first):
        written = within(coefficient, tolerance / reach**power / len(coefficients))
        if text:
            written = f" − {written[1:]}" if written[0] == "−" else f" + {written}"
        exponent = str(power).translate(_SUPERSCRIPTS) if power > 1 else ""
        text += f"{written} × {term}{exponent}" if power else written
    return text


def latex(value: float, digits: int = 6) -> str:
    """Braces keep a line from breaking inside the number."""
    text = number(value, digits).replace(",", "{,}").replace("−", "-")
    mantissa, _, power = text.partition("×10")
    plain_power = power.translate({high: chr(plain) for plain, high in _SUPERSCRIPTS.items()})
    return rf"{{{mantissa}\times 10^{{{plain_power}}}}}" if power else text


def latex_term(value: float, symbol: str = "", digits: int = 6) -> str:
    """A further term of a sum, with its own sign."""
    return f" {'-' if value < 0 else '+'} {latex(abs(value), digits)}\\,{symbol}"


def percent(share: float | None) -> str:
    return UNDEFINED if share is None else f"{100 * share:,.1f}%".replace("-", "−")


def p_value(p: float | None) -> str:
    return "< 0.0001" if p is not None and p < 1e-4 else number(p, 3)


def p_statement(p: float) -> str:
    return f"p {p_value(p)}" if p < 1e-4 else f"p = {p_value(p)}"


def interval(ends: tuple[float, float] | None) -> str:
    if ends is None:
        return UNDEFINED
    if math.isinf(ends[0]) or math.isinf(ends[1]):
        return f"{number(ends[0])} or more" if math.isfinite(ends[0]) else f"{number(ends[1])} or less"
    tolerance = (ends[1] - ends[0]) / 20
    return " to ".join(within(end, tolerance) if tolerance else number(end) for end in ends)


def level(share: float) -> str:
    return f"{100 * share:g}%"


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text
