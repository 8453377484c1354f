"""How numbers and equations are written. `browser/shared/format.js` does the same during a drag."""

import math
import re
from collections.abc import Sequence

UNDEFINED = "undefined"
LEAST_DIGITS = 4
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def number(
    value: float | None, digits: int = LEAST_DIGITS, beside: float | None = None, keeps_zeros: bool = False
) -> str:
    """At least `digits` significant digits. It has a power of ten if `beside` has, when near it in size."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if value == 0:
        return "0"
    mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
    exponent, trim = int(power), str if keeps_zeros else _trim
    size = _exponent(beside) if beside and abs(_exponent(beside) - exponent) < 4 else exponent
    if -5 < size < max(10, digits):
        text = trim(f"{abs(value):,.{max(0, digits - 1 - exponent)}f}")
    else:
        text = f"{trim(mantissa)}×10{raised(str(exponent))}"
    return f"−{text}" if value < 0 else text


def alike(values: Sequence[float], tolerances: Sequence[float]) -> list[str]:
    """All with the same significant digits: the fewest that keep each within its tolerance.

    Trailing zeros are dropped only where nothing was rounded, as in a line that was typed.
    """
    pairs = [
        (0 if abs(value) < 1e-9 * tolerance else value, tolerance)
        for value, tolerance in zip(values, tolerances, strict=True)
    ]
    whole_digits = [_exponent(value) + 1 for value, _ in pairs if 1 <= abs(value) < 1e10]
    digits = max([*(digits_needed(*pair) for pair in pairs), *whole_digits])
    is_exact = all(math.isclose(float(f"{value:.{digits}g}"), value, rel_tol=1e-13) for value, _ in pairs)
    return [number(value, digits, keeps_zeros=not is_exact) for value, _ in pairs]


def digits_needed(value: float, tolerance: float) -> int:
    """The fewest significant digits that keep the rounding within the tolerance."""
    if not (0 < abs(value) < math.inf and 0 < tolerance < math.inf):
        return LEAST_DIGITS
    return min(17, max(LEAST_DIGITS, _exponent(value) + 1 - _exponent(2 * tolerance)))


def money(value: float, with_cents: bool) -> str:
    """Two decimals or none."""
    if abs(value) >= 1e10:
        return number(value)
    return f"{value:z,.{2 if with_cents else 0}f}".replace("-", "−")


def ungrouped(written: str) -> str:
    """Four digits may be a year, which takes no thousands mark."""
    return re.sub(r"(?<![\d,])(\d),(\d{3})(?!,\d)", r"\1\2", written)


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


def plus_minus(value: float, error: float, is_money: bool = False) -> str:
    """As a lab report wants it: the error to two significant digits, and the value to the same place."""
    place = int(f"{error:.1e}".partition("e")[2]) - 1
    if is_money and -3 <= place < 0:
        place = -2
    largest = int(f"{max(abs(value), error):e}".partition("e")[2])
    power = 0 if -5 < largest < 10 else largest
    rounded = (round(part / 10.0**power, power - place) + 0.0 for part in (value, error))
    text = " ± ".join(f"{part:,.{max(0, power - place)}f}" for part in rounded).replace("-", "−")
    return f"({text})×10{raised(str(power))}" if power else text


def exponential(power: float, digits: int = 4, keeps_zeros: bool = False) -> str:
    """e to this power, even where that is too large or small for a float."""
    if abs(power) < 700:
        return number(math.exp(power), digits, keeps_zeros=keeps_zeros)
    tens, rest = divmod(power / math.log(10), 1)
    return f"{number(10**rest, digits, keeps_zeros=keeps_zeros)}×10{raised(f'{tens:.0f}')}"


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
    text, powers = "", range(lowest, lowest + len(coefficients))
    numbers = alike(coefficients, [tolerance / reach**power / len(powers) for power in powers])
    for power, written in sorted(zip(powers, numbers, strict=True), reverse=highest_first):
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


def interval(ends: tuple[float, float] | None, estimate: float | None = None) -> str:
    if ends is None:
        return UNDEFINED
    if math.isinf(ends[0]) or math.isinf(ends[1]):
        return f"{number(ends[0])} or more" if math.isfinite(ends[0]) else f"{number(ends[1])} or less"
    digits = max(digits_needed(end, (ends[1] - ends[0]) / 50) for end in ends)
    beside = estimate or max(map(abs, ends))
    return " to ".join(number(end, digits, beside, keeps_zeros=True) for end in ends)


def level(share: float) -> str:
    return f"{100 * share:g}%"


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def _exponent(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text
