"""Reads a column of text as numbers: takes off what surrounds the digits, and finds their decimal mark."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from regression_core.arrays import Floats, Mask
from regression_core.errors import AmbiguousError
from regression_core.tables.cells import (
    Texts,
    as_texts,
    extract,
    holds,
    matches,
    parse_floats,
    quoted,
    spread_sample,
    to_floats,
)
from regression_core.tables.columns import Flaw, Heading, Hints, Values
from regression_core.tables.spellings import CURRENCY, FEET, FOOTNOTE, SPACES, SUFFIX, TIMES_TEN
from regression_core.tables.values import units

_SIGN = rf"{CURRENCY}|%"
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_RESPELLINGS = {
    "[−–‒]": "-",
    f"[{SPACES}]{{2,}}|[{SPACES[1:]}]": " ",
    "’": "'",
    TIMES_TEN: "e",
    r"^'|^=\"|\"$": "",
    "[°º] |º": "°",
}
_NEGATIVES = {r"^\(([^()]*)\)$": r"-\1", r"^([\d., ]+)-$": r"-\1", "^- ": "-"}
_PARTS = rf"(?P<digits>[-+]?[\d.,' ]*\d\.?(?:[eE][-+]?\d+)?) ?(?P<suffix>{SUFFIX})?(?P<footnote>{FOOTNOTE})?"
# Statistical offices mark a value as provisional, estimated or after a break. But s, d and us are units.
_FLAG = r"[bepru]|[bdepsu]{3}|[bdepsu][bdepu]"
_ORDINAL = r"st|nd|rd|th"
_MARK_NAMES = {".": "point", ",": "comma"}
OTHER_MARK = {".": ",", ",": "."}


def read_numbers(text: Texts, heading: Heading, hints: Hints, typed: Floats) -> Values:
    """`text` holds no missing markers. `typed` are the column's cells that arrived as numbers."""
    if read := _read_well_written(text, hints):
        return read
    text = _in_inches(text)
    if matches(text, "[-+0-9.,eE]*[0-9]|[-+]?(?:[0-9]+[ '])+[0-9.,]+").all():
        return _read_digits(text, heading.name, hints, "")
    unsigned, sign, flaws = _without_sign(_respelt(text))
    bare, suffix, flagged = _split(_replaced(unsigned, _NEGATIVES), allow_letter_flags=sign in ("", "%"))
    read = _read_digits(bare, heading.name, hints, sign)
    read = replace(read, unit=sign, flaws=(*flaws, *read.flaws))
    if flagged.any():
        example = quoted(text[flagged].iloc[0])
        note = f"Flags after the numbers in {quoted(heading.name)}, as in {example}, were ignored."
        read = replace(read, notes=(*read.notes, note))
    return units.apply_suffixes(read, text, suffix, heading, hints, typed) if (suffix != "").any() else read


def read_number(typed: str, name: str) -> Values:
    """One typed outside any table. 1.234 has a decimal point, and only 1,234 is asked about."""
    return read_numbers(as_texts([typed]), Heading(name), Hints(separator=" "), np.zeros(0))


def _in_inches(text: Texts) -> Texts:
    """5'10" as 70 in, unless no cell has inches, or one has 12 or more, as minutes with seconds do."""
    matched, parts = extract(text, FEET)
    inches = to_floats(parts["inches"], 0)
    if not inches.any() or inches.max() >= 12:
        return text
    text = text.copy()
    text[matched] = as_texts([f"{value:g} in" for value in 12 * to_floats(parts["feet"]) + inches]).array
    return text


def _respelt(text: Texts) -> Texts:
    return _replaced(
        text.str.translate(_FULL_WIDTH) if text.str.contains("[０-９]").any() else text, _RESPELLINGS
    )


def _replaced(text: Texts, replacements: dict[str, str]) -> Texts:
    if matches(text, f".*(?:{'|'.join(replacements)}).*").any():
        for pattern, replacement in replacements.items():
            text = text.str.replace(pattern, replacement, regex=True)
    return text


def _without_sign(text: Texts) -> tuple[Texts, str, tuple[Flaw, ...]]:
    """Only the column's usual sign of currency or percent is removed, so euros among dollars stay unread."""
    signed = matches(text, rf".*(?:{_SIGN}).*")
    if not signed.any():
        return text, "", ()
    sign = text[signed].iloc[:1000].str.extract(f"({_SIGN})")[0].mode()[0]
    flaws = []
    unsigned = ~signed & matches(text, r".*[1-9].*")
    if sign == "%" and unsigned.any() and matches(text[unsigned], r"-?0?[.,]\d+").all():
        # 0.42 beside 42% may be either, so the rarer spelling stays unread.
        advice = "Write them all as percentages, or all as fractions."
        if unsigned.sum() > signed.sum():
            return text, "", (Flaw(signed, "is a percentage among fractions", advice),)
        flaws.append(Flaw(unsigned, "is a fraction among percentages", advice))
        text = text.where(~unsigned, "?")
    bare = text.str.replace(f" ?{re.escape(sign)} ?", "", regex=True)
    advice = f"The others are in {sign}. Convert them to one unit."
    return bare, sign, (*flaws, Flaw(matches(bare, rf".*(?:{_SIGN}).*"), "is in another unit", advice))


def _split(text: Texts, allow_letter_flags: bool) -> tuple[Texts, Texts, Mask]:
    """Each cell's digits and the letters after them, and the cells that had a flag or a footnote."""
    suffix, flagged = text.str.slice(0, 0), np.zeros(len(text), dtype=bool)
    decorated = ~matches(text, r"[-+0-9.,' ]*(?:[eE][-+]?\d+)?")
    if not decorated.any():
        return text, suffix, flagged
    matched, parts = extract(text[decorated], _PARTS)
    decorated[decorated] = matched
    is_flag = matches(text[decorated], rf".*\d (?:{_FLAG})") & allow_letter_flags
    flagged[decorated] = is_flag | (parts["footnote"] != "").to_numpy()
    bare = text.copy()
    bare[decorated] = parts["digits"].array
    suffix[decorated] = parts["suffix"].where(~is_flag & ~matches(parts["suffix"], _ORDINAL), "").array
    return bare, suffix, flagged


def _grammar(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    whole = rf"(?:[0-9]+|{grouped if thousands == ',' else grouped.partition('|')[0]})"
    return rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,4}})?"


_GRAMMARS = {mark: re.compile(_grammar(mark, other)) for mark, other in OTHER_MARK.items()}
_SYMBOLS = re.compile(rf"{CURRENCY}|%|°[CF]?")
_INFINITE = r"(?i:[-+]?(?:inf|infinity|∞))"


def marks_shown(cells: Iterable[str]) -> Counter[str]:
    """How many cells prove each decimal mark, as 0,435 does and 1,234 does not."""
    shown: Counter[str] = Counter()
    for cell in cells:
        if ("." in cell or "," in cell) and len(cell) < 100:
            bare = _SYMBOLS.sub("", cell).replace("−", "-").strip()
            fitting = [mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(bare)]
            shown.update(fitting if len(fitting) == 1 else [])
    return shown


def likely_mark(columns: list[list[str]], separator: str | None) -> str | None:
    """The decimal mark that whole columns show. A stray 3,4 may be a list of answers, and shows nothing."""
    witnessed = set()
    for column in columns:
        filled = sum(map(bool, column))
        for mark, count in marks_shown(column).items():
            if count >= max(min(2, len(column)), filled * (0.8 if mark == separator else 0.3)):
                witnessed.add(mark)
    return witnessed.pop() if len(witnessed) == 1 else None


def _read_well_written(text: Texts, hints: Hints) -> Values | None:
    """The numbers, where several cells prove one mark and every cell suits it. This takes a single pass."""
    shown = marks_shown(spread_sample(text).tolist())
    if len(shown) != 1 or shown.total() < 2:
        return None
    (mark,) = shown
    if hints.decimal not in (None, mark) or not matches(text, _GRAMMARS[mark].pattern).all():
        return None
    return Values(_numbers(text, mark), mark)


def _read_digits(text: Texts, name: str, hints: Hints, sign: str) -> Values:
    """`text` has no missing markers, units or signs of currency. `sign` is the currency that was removed."""
    fits = {mark: matches(text, grammar.pattern) for mark, grammar in _GRAMMARS.items()}
    mark, note = (hints.decimal, "") if hints.decimal else _decide(text, fits, name, hints, sign)
    used = mark or "."
    readable = fits[used]
    values = np.full(len(text), np.nan)
    values[readable] = _numbers(text[readable], used)
    values[~readable] = np.where(matches(text[~readable], _INFINITE), np.inf, np.nan)
    source = "was chosen" if hints.decimal else "is what the others have"
    other_mark = Flaw(
        fits[OTHER_MARK[used]] & ~readable,
        f"has a decimal {_MARK_NAMES[OTHER_MARK[used]]}",
        f"A decimal {_MARK_NAMES[used]} {source}. Correct these cells, or choose the other decimal mark.",
    )
    return Values(values, mark, notes=(note,) if note else (), flaws=(other_mark,))


def _numbers(text: Texts, mark: str) -> Floats:
    text = text.str.replace(OTHER_MARK[mark], "")
    try:
        return parse_floats(text, mark)
    except pa.ArrowInvalid:
        return parse_floats(text.str.replace(" ", "").str.replace("'", ""), mark)


def _some(text: Texts, which: Mask) -> Texts:
    """Up to a few hundred of these cells, from the first one on."""
    rows = np.flatnonzero(which)
    return text.iloc[rows[:: 1 + len(rows) // 200]]


def _decide(text: Texts, fits: dict[str, Mask], name: str, hints: Hints, sign: str) -> tuple[str | None, str]:
    """The mark, and a note where it rests on more than the column's own spelling."""
    only = {mark: fits[mark] & ~fits[other] for mark, other in OTHER_MARK.items()}
    points, commas = (int(np.count_nonzero(only[mark])) for mark in ".,")
    if points == commas > 0:
        raise AmbiguousError(
            f"{quoted(name)} mixes decimal points ({quoted(text[only['.']].iloc[0])}) and "
            f"decimal commas ({quoted(text[only[',']].iloc[0])}).",
            "decimal",
            {".": "keep the cells with a decimal point", ",": "keep the cells with a decimal comma"},
        )
    # Between commas, one 3,4 among several 1,150 is as likely a slip as a proof.
    lone_comma = (points, commas) == (0, 1) and hints.separator == "," and hints.likely_decimal() != ","
    if points != commas and not lone_comma:
        return "." if points > commas else ",", ""
    marked = matches(text, ".*[.,].*")
    doubtful = fits["."] & fits[","] & marked
    if commas and np.count_nonzero(doubtful) < 3:
        return ",", ""
    if not doubtful.any():
        return None, ""
    if hints.point_is_safe and hints.likely_decimal() != "," and not holds(text[doubtful], ","):
        return ".", ""
    # A code for missing, such as -999, says nothing of the others' size.
    whole = _some(text, fits["."] & ~marked)
    return _settle(_some(text, doubtful), whole[~matches(whole, "-?9{2,}")], name, hints, sign)


def _sizes(cells: Texts) -> Floats:
    """Taking any mark for a decimal one."""
    return np.abs([float(re.sub("[ ']", "", cell).replace(",", ".")) for cell in cells])


def _settle(doubtful: Texts, whole: Texts, name: str, hints: Hints, sign: str) -> tuple[str, str]:
    example = doubtful.iloc[0]
    written = "," if "," in example else "."
    readings = {mark: example.replace(written, "." if mark == written else "") for mark in _GRAMMARS}
    largest = _sizes(doubtful).max()
    evidence = {
        "like the file's other numbers": hints.likely_decimal(),
        f"as is usual with {sign}": "." if sign in ("$", "£") and written == "," else None,
        # 620 beside 1,150 and 2,640.
        "to suit the column's smaller numbers": (
            OTHER_MARK[written] if len(whole) and 10 * largest < np.median(_sizes(whole)) < 1000 else None
        ),
    }
    for reason, mark in evidence.items():
        if mark:
            return mark, f"In {quoted(name)}, {quoted(example)} was read as {readings[mark]}, {reason}."
    raise AmbiguousError(
        f"In {quoted(name)}, the mark in {quoted(example)} may be a decimal mark or a thousands mark.",
        "decimal",
        {mark: f"it means {reading}" for mark, reading in readings.items()},
    )
