"""Reads a column of text as numbers, with one decimal mark for the whole column."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import CURRENCY, SPACES, Texts, matches, quoted

PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def _grammar(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    whole = rf"(?:[0-9]+|{grouped if thousands == ',' else grouped.partition('|')[0]})"
    return rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,4}})?"


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_INFINITE = r"(?i:[-+]?(?:inf|infinity|∞))"
_UNIT_SIGN = rf"{CURRENCY}|%|°[CF]?"
_FLAG = r"\*+| \(?[bcdefnprsuz]{1,3}\)?"
_WORD = r" [A-Za-zµ/²³]{1,4}"
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_MULTIPLIERS = {"k", "M", "B", "bn", "mn"}


@dataclass(frozen=True)
class MarkHint:
    """The decimal mark to use: `chosen` by the user, or `likely` where a column itself leaves it open."""

    chosen: str | None = None
    likely: str | None = None
    point_is_safe: bool = False


@dataclass(frozen=True, eq=False)
class Numbers:
    """NaN marks the cells that could not be read."""

    values: Floats
    mark: str | None = None
    unit: str = ""
    notes: tuple[str, ...] = ()


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves, as 0,435 does and 1,234 does not."""
    shown = set()
    for cell in cells:
        if ("." in cell or "," in cell) and len(cell) < 100:
            bare = re.sub(_UNIT_SIGN, "", cell).replace("−", "-").strip()
            fitting = [mark for mark, grammar in _GRAMMARS.items() if re.fullmatch(grammar, bare)]
            shown.update(fitting if len(fitting) == 1 else [])
    return shown


def read_numbers(text: Texts, name: str, hint: MarkHint) -> Numbers:
    """`text` holds no missing markers."""
    notes: list[str] = []
    if matches(text, "[-+0-9.,eE]*[0-9]").all():
        bare, unit = text, ""
    else:
        bare, unit = _undecorate(text, name, notes)
    fits = {mark: matches(bare, grammar) for mark, grammar in _GRAMMARS.items()}
    mark = hint.chosen or _decide_mark(bare, fits, name, hint, unit, notes)
    readable = fits[mark or "."]
    digits = bare[readable].str.replace("[. ']" if mark == "," else "[, ']", "", regex=True)
    values = np.full(len(text), np.nan)
    values[readable] = digits.str.replace(",", ".").astype(np.float64)
    values[~readable] = np.where(matches(bare[~readable], _INFINITE), np.inf, np.nan)
    return Numbers(values, mark, unit, tuple(notes))


def _undecorate(text: Texts, name: str, notes: list[str]) -> tuple[Texts, str]:
    """Removes signs of currency, percent and units, and flags. Returns the unit too."""
    if text.str.contains("[０-９]").any():
        text = text.str.translate(_FULL_WIDTH)
    bare = text.str.replace("[−–‒]", "-", regex=True).str.replace(f"[{SPACES}]+", " ", regex=True)
    bare = bare.str.replace("’", "'").str.replace(r"^'|^=\"|\"$", "", regex=True)
    unit = ""
    signed = matches(bare, rf".*(?:{_UNIT_SIGN}).*")
    if signed.any():
        # Only the column's usual sign is removed, so that euros among dollars stay unreadable.
        unit = bare[signed].iloc[:1000].str.extract(f"({_UNIT_SIGN})")[0].mode()[0]
        unsigned = ~signed & ~matches(bare, r"0*[.,]?0*")
        if unit == "%" and unsigned.any() and matches(bare[unsigned], r"-?0?[.,]\d+").all():
            # 0.42 beside 42% may be either, so the rarer spelling stays unreadable.
            if unsigned.sum() > signed.sum():
                return bare, ""
            bare = bare.where(~unsigned, "?")
        bare = bare.str.replace(f" ?{re.escape(unit)} ?", "", regex=True)
    flagged = matches(bare, rf".*\d(?:{_FLAG})")
    worded = matches(bare, rf".*\d{_WORD}")
    words = bare[worded].str.replace(r".* ", "", regex=True).unique()
    if len(words) == 1 and (worded.all() or not (flagged.any() or words[0] in _MULTIPLIERS)):
        unit = f"{unit} {words[0]}".strip()
        bare = bare.str.replace(f"{_WORD}$", "", regex=True)
    elif flagged.any() and not worded.all():
        notes.append(
            f"Flags after the numbers in {quoted(name)}, as in {quoted(text[flagged].iloc[0])}, were ignored."
        )
        bare = bare.str.replace(f"(?:{_FLAG})$", "", regex=True)
    bare = bare.str.replace(r"^\((.*)\)$", r"-\1", regex=True).str.replace(
        r"^([\d., ]+)-$", r"-\1", regex=True
    )
    return bare.str.replace("- ", "-").str.strip(), unit


def _decide_mark(
    bare: Texts, fits: dict[str, Mask], name: str, hint: MarkHint, unit: str, notes: list[str]
) -> str | None:
    only = {".": fits["."] & ~fits[","], ",": fits[","] & ~fits["."]}
    points, commas = int(only["."].sum()), int(only[","].sum())
    if points != commas:
        return "." if points > commas else ","
    if points:
        raise AmbiguousError(
            f"{quoted(name)} mixes decimal points ({quoted(bare[only['.']].iloc[0])}) and "
            f"decimal commas ({quoted(bare[only[',']].iloc[0])}).",
            "decimal",
            {".": "keep the cells with a decimal point", ",": "keep the cells with a decimal comma"},
        )
    open_cells = bare[fits["."] & matches(bare, ".*[.,].*")]
    if open_cells.empty:
        return None
    example = open_cells.iloc[0]
    if hint.point_is_safe and hint.likely != "," and not open_cells.str.contains(",").any():
        return "."
    as_decimal, as_thousands = example.replace(",", "."), re.sub("[.,]", "", example)
    readings = {mark: as_decimal if mark in example else as_thousands for mark in _GRAMMARS}
    if mark := hint.likely or ("." if unit in ("$", "£") and "," in example else None):
        reason = "like the file's other numbers" if hint.likely else f"as is usual with {unit}"
        notes.append(f"In {quoted(name)}, {quoted(example)} was read as {readings[mark]}, {reason}.")
        return mark
    raise AmbiguousError(
        f"In {quoted(name)}, the mark in {quoted(example)} may be a decimal mark or a thousands mark.",
        "decimal",
        {mark: f"it means {reading}" for mark, reading in readings.items()},
    )
