"""Gives each column one name of its own, and a unit where the file states one."""

import re
from dataclasses import dataclass, replace

from regression_core.tables.layout import Layout

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .*|.*[%°$€£¥µ²³^=‰].*|\S{1,4}/\S{1,4}|-+"
    r"|[kcmnμ]?(?:m|g|s|l|L|V|A|W|N|J|Hz|Pa|mol|Wh)|[KCF]|hPa|ppm|ppb|min|sec|h|hr|yr|lbs?|ft|in|mph|k?cal"
    r"|(?i:usd|eur|gbp|deg\w* ?[CF]?|units?|count|percent|pct|celsius|fahrenheit|kelvin"
    r"|(?:dollar|euro|year|month|day|hour|minute|second|met(?:re|er)|(?:kilo)?gram|tonne|pound|volt)s?)"
)


@dataclass(frozen=True)
class Heading:
    """`aliases` are other names that the file gives the column. An unnamed column has `named` False."""

    name: str
    unit: str = ""
    aliases: tuple[str, ...] = ()
    named: bool = True


def headings(layout: Layout, width: int) -> list[Heading]:
    lower, upper = _padded(layout.names, width), _padded(layout.upper, width)
    pairs = list(zip(upper, lower, strict=True))
    if has_units_row(layout):
        found = [
            Heading(name or unit, _bare(unit) if name else "", (f"{name} ({unit})",)) for name, unit in pairs
        ]
    elif has_two_name_rows(layout):
        found, group = [], ""
        for above, below in pairs:
            # A merged cell leaves its text in the first column that it spans.
            group = above or (group if below else "")
            found.append(Heading(f"{group} {below}".strip(), aliases=(below, above)))
    else:
        found = [Heading(below, aliases=(above, f"{above} {below}")) for above, below in pairs]
    return _distinct(found)


def has_units_row(layout: Layout) -> bool:
    cells = [layout.names[c] for c in layout.value_columns if c < len(layout.names) and layout.names[c]]
    return bool(layout.upper) and 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= max(1, len(cells))


def has_two_name_rows(layout: Layout) -> bool:
    """The upper row joins the names only where the lower one alone does not tell the columns apart."""
    lower = [name for above, name in zip(layout.upper, layout.names, strict=False) if above or name]
    repeats = len(set(filter(None, layout.names))) < sum(map(bool, layout.names))
    return bool(layout.upper) and (repeats or "" in lower)


def _padded(cells: tuple[str, ...], width: int) -> list[str]:
    return [" ".join(cell.split()) for cell in cells[:width]] + [""] * (width - len(cells))


def _bare(unit: str) -> str:
    return re.sub(r"^(?:in )?[(\[](.*)[)\]]$|^in (.*)|^-+$", r"\1\2", unit)


def _distinct(found: list[Heading]) -> list[Heading]:
    given = {heading.name for heading in found}
    distinct: dict[str, Heading] = {}
    for position, heading in enumerate(found, start=1):
        name = base = heading.name or f"Column {position}"
        copy = 1
        while name in distinct or (name != heading.name and name in given):
            copy += 1
            name = f"{base} ({copy})"
        distinct[name] = replace(heading, name=name, named=bool(heading.name))
    return list(distinct.values())
