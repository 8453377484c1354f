"""Rewrites lists, wrapped rows and serial logs as delimited rows. Every line keeps its place."""

import re
from collections import Counter

from regression_core.tables.limits import MEGABYTE, MOST_COLUMNS
from regression_core.tables.spellings import Kind, is_value, kind_of

_TOP_BYTES = 10_000
# Unwrapping goes line by line, before the rows have been counted.
_MOST_WRAPPED_BYTES = 10 * MEGABYTE
_NUMBER = rb"[-+]?[\d.]*\d"
# x: 1, 2, 4 or x = [1, 2, 4] or x <- c(1, 2, 4) or Hours studied 1 2 4, but not the row Trial 1,2,4
_LIST = re.compile(
    r"(?P<name>[^\W\d][^\d,;\t\":=<]{0,60}?\d?)(?:(?P<sign> *(?:[:=]|<-)) *(?:c?\(|[\[{])?| +(?=\d[^,]*$))"
    r"(?P<items>[^;\t\"]*?)[)\]}]?[;.]?"
)
_PAIR = re.compile(rb"[(\[] *(%s *[,;] *%s) *[)\]][,;]?" % (_NUMBER, _NUMBER))
_QUOTED_LINE = re.compile(rb'"(?=.*[,;])((?:[^"]|"")*+)"')
_QUOTED_NAMES = re.compile(rb'"[^\d][^,;]*[,;]')
_STAMP = r"\[?(?P<stamp>(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d:\d\d(?:\.\d+)?)\]?"
# After a bare space, 10:15:01 21,5 is a time and one number. A point or another separator shows more.
_TWO_CELLS = r"[^\s,;]+(?:[,;]\S*[.,;]|;|, )|\S*\.\S*,"
_STAMPED = re.compile(rf"{_STAMP}(?: *-?> *|(?<=\]) +| +(?={_TWO_CELLS}|[^\W\d]))(?P<rest>.*)")
_NAME = r"[^\W\d][\w°%/()\[\]]*(?: [\w°%/()\[\]]+){0,2}?"
_NAMED_VALUE = re.compile(
    rf"(?P<name>{_NAME}) *[:=] *(?P<value>(?:[-+]?[\d.]*\d(?:,\d+)?(?:[eE][-+]?\d+)?|nan|inf)"
    r"(?: ?[^\s\d,;|:=]{1,5}(?= *[,;|\t]| *$| +[^\W\d]))?)[\s,;|]*"
)
_LONGEST_LINE = 1_000


def unwrapped(text: bytes) -> bytes:
    """Without what is written around whole rows: the brackets of a list or a pair, or quote marks."""
    top = [line for line in map(bytes.strip, text[:_TOP_BYTES].split(b"\n", 20)[:20]) if line]
    if len(top) < 2 or len(text) > _MOST_WRAPPED_BYTES:
        return text
    if len(text) < _TOP_BYTES and len(top) < 20:
        lines = text.decode(errors="replace").split("\n")
        rows = [_list_as_row(line.strip(), len(top)) for line in lines]
        if sum(map(bool, rows)) > max(1, len(top) / 2):
            return "\n".join(row or line for row, line in zip(rows, lines, strict=True)).encode()
    if all(map(_PAIR.fullmatch, top[1:])):
        return _inner(text, _PAIR)
    # A spreadsheet that did not split a file's lines saves each as one quoted cell.
    if _QUOTED_NAMES.match(top[0]) and all(map(_QUOTED_LINE.fullmatch, top[: max(2, len(top) - 1)])):
        return _inner(text, _QUOTED_LINE)
    return text


def _list_as_row(line: str, among: int) -> str:
    """Without a sign after its name, one of many lines is a row of an ordinary table."""
    if not (listed := _LIST.fullmatch(line)) or (among > 3 and not listed["sign"]):
        return ""
    # Between 1,200, 2,300 only the comma before a space separates, and between 1,5 2,5 none does.
    mark = next((mark for mark in (", ", " ") if mark in listed["items"]), ",")
    items = [item.strip() for item in listed["items"].split(mark) if item]
    if mark == ", " and 2 * sum("," in item for item in items) <= len(items):
        items = [part for item in items for part in re.split(r",(?!\d{3}\b)", item)]
    if len(items) < 3 or any(kind_of(item) is Kind.TEXT for item in items):
        return ""
    return ",".join(f'"{cell}"' for cell in (listed["name"], *items))


def _inner(text: bytes, wrapping: re.Pattern[bytes]) -> bytes:
    return b"\n".join(
        wrapped[1].replace(b'""', b'"') if (wrapped := wrapping.fullmatch(line.strip())) else line
        for line in text.split(b"\n")
    )


def log_as_table(text: bytes) -> tuple[bytes, tuple[str, ...]]:
    """A serial monitor's rows, and the names in lines such as `ms:0, lux:310`. Other text stays as it is."""
    first_lines = text[:_TOP_BYTES].decode(errors="ignore").split("\n")
    top = [line.strip() for line in first_lines if line.strip()][:50]
    parted = [_stamp_and_rest(line) for line in top]
    named = Counter(tuple(values) for _, rest in parted if (values := _named_values(rest)))
    names, count = named.most_common(1)[0] if named else ((), 0)
    stamped_values = sum(bool(stamp) and any(map(is_value, _cells(rest))) for stamp, rest in parted)
    is_stamped = 2 * stamped_values > len(top)
    if 2 * count > max(2, len(top)) and len(names) < MOST_COLUMNS:
        is_stamped = 2 * sum(bool(stamp) for stamp, _ in parted) > len(top)
    elif is_stamped and (any("->" in line for line in top) or _has_one_space(top)):
        names = ()
    else:
        return text, ()
    lines = (_row(line.strip(), names, is_stamped) for line in text.decode().split("\n"))
    return "\n".join(lines).encode(), ("Time", *names) if names and is_stamped else names


def _has_one_space(lines: list[str]) -> bool:
    """Whether a space sets off only the stamp, and so is not the table's separator."""
    rows = [_cells(rest) for stamp, rest in map(_stamp_and_rest, lines) if stamp and re.search("[,;]", rest)]
    return 2 * sum(is_value(row[0]) and " " not in "".join(row) for row in rows) > len(lines)


def _stamp_and_rest(line: str) -> tuple[str, str]:
    stamped = _STAMPED.fullmatch(line) if len(line) < _LONGEST_LINE else None
    return (stamped["stamp"], stamped["rest"]) if stamped else ("", line)


def _cells(rest: str) -> list[str]:
    mark = next((mark for mark in "\t;," if mark in rest), None)
    return [cell.strip() for cell in rest.split(mark)]


def _named_values(rest: str) -> dict[str, str]:
    """Empty unless the line holds nothing else."""
    values, position = {}, 0
    while len(rest) < _LONGEST_LINE and (pair := _NAMED_VALUE.match(rest, position)):
        values[pair["name"]], position = pair["value"], pair.end()
    return values if position == len(rest) else {}


def _row(line: str, names: tuple[str, ...], is_stamped: bool) -> str:
    stamp, rest = _stamp_and_rest(line)
    if names:
        values = _named_values(rest)
        cells = [values.get(name, "") for name in names] if values else []
    else:
        cells = _cells(rest)
    if any(map(is_value, cells)):
        cells = [stamp, *cells] if is_stamped else cells
    elif len(cells) > 1 and re.search("[\t;,]", rest):
        # The names that a sketch prints before its loop, or a header above the log.
        cells = ["Time", *cells] if stamp else cells
    else:
        cells = [rest]
    return ",".join('"{}"'.format(cell.replace('"', '""')) for cell in cells) if rest else ""
