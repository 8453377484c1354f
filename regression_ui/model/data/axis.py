"""A column's name and unit, and what a change of scale makes of them."""

import re
from dataclasses import dataclass, replace

import numpy as np

from regression_core.tables.dates import TimeScale
from regression_core.tables.values.units import is_unit
from regression_ui.base import formats, names
from regression_ui.model.data.steps import Scale

CURRENCIES = ("$", "£", "€")
_PLURAL_UNIT = re.compile("(?:franc|dollar|euro|pound|year|month|week|day|hour|minute|second|mile|gram)s")
_UNIT_IN_NAME = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$")
_POWER = re.compile(r"(?:\^?[-−]?\d|⁻?[¹²³⁴])$")
# "beats / min" and "sales / day" are rates, and no quantity over its unit.
_COUNTED = re.compile(r"\w\w[^\Wsu]s$")
_ONE_WORD = re.compile(r"[^\W²³]+|[$£€%]")
_TERMS = {"log": "ln({})", "log10": "log₁₀({})", "square": "({})²", "sqrt": "√({})", "reciprocal": "1/({})"}


@dataclass(frozen=True)
class Axis:
    """With `time`, the values count days or years from a date. `original` is the axis before `scale`."""

    name: str
    unit: str = ""
    time: TimeScale | None = None
    scale: Scale = Scale()  # noqa: RUF009
    original: "Axis | None" = None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def term(self) -> str:
        """How the column is written in an equation. It names a unit that is not the table's own."""
        if self.time:
            return f"({self.time.description})"
        return names.in_text(self.title if self.scale.unit else self.name)

    @property
    def short_name(self) -> str:
        """The name as a sentence has it. `name` itself is for files and look-ups."""
        return names.in_text(self.name)

    @property
    def quantity(self) -> str:
        """The name without a unit that is written into it: t for "t (s)" or "t / s"."""
        return self.name if self.scale else _UNIT_IN_NAME.sub("", over_unit(self.name)[0])

    @property
    def is_money(self) -> bool:
        return self.title.endswith(tuple(f" ({sign})" for sign in CURRENCIES)) and self.scale.kind == "none"

    def amount(self, written: str) -> str:
        """A written number with this column's unit."""
        if self.unit in CURRENCIES:
            return f"−{self.unit}{written[1:]}" if written.startswith("−") else self.unit + written
        singular = written == "1" and _PLURAL_UNIT.fullmatch(self.unit)
        return f"{written} {names.isolated(self.unit[:-1] if singular else self.unit)}".strip()

    def date(self, value: float) -> str:
        if self.time is None:
            return ""
        return str(self.time.to_moments(np.array([value]))[0]).removesuffix("T00:00:00").replace("T", " ")

    def converted(self, scale: Scale) -> "Axis":
        """After the scale's change of units, and before its transform."""
        name = self.time.description if self.time else self.name
        if scale.unit:
            return Axis(_UNIT_IN_NAME.sub("", over_unit(name)[0]), scale.unit)
        return self if scale.factor == 1 else Axis(f"{name} × {formats.exactly(scale.factor)}")

    def scaled(self, scale: Scale) -> "Axis":
        if not scale:
            return self
        axis = self.converted(scale)
        if scale.kind != "none":
            name, is_log = axis.time.description if axis.time else axis.name, "log" in scale.kind
            # A logarithm has no unit, and yet its value depends on one.
            if is_log and scale.unit:
                name += f" in {scale.unit}"
            axis = Axis(_term(scale, name), _term(scale, axis.unit) if axis.unit and not is_log else "")
        return replace(axis, scale=scale, original=self)


def over_unit(name: str) -> tuple[str, str]:
    """The quantity and the unit in a name such as "F / N" or "v / m s⁻¹". Any other has no unit."""
    quantity, _, unit = name.partition(" / ")
    unit = unit.strip("()")
    symbols = [_POWER.sub("", symbol) for symbol in re.split("[ /·]+", unit)]
    is_rate = _COUNTED.search(quantity) or (len(quantity) > 1 and is_unit(quantity))
    return (quantity, unit) if unit and not is_rate and all(map(is_unit, symbols)) else (name, "")


def _term(scale: Scale, inner: str) -> str:
    written = _TERMS[scale.kind].format(inner)
    is_bare = "log" not in scale.kind and _ONE_WORD.fullmatch(inner)
    return written.replace(f"({inner})", inner) if is_bare else written
