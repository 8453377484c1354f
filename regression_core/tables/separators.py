"""Finds what separates the cells of a text table."""

import re
from collections import Counter

import clevercsv

from regression_core.tables.cells import VALUE_KINDS, kind_of

SAMPLE_CHARACTERS = 65_536
_SAMPLE_LINES = 200
_NUMBER_WITH_COMMA = re.compile(r"[-−]?\d[\d.,\u00a0]*\d")


def sniff(start: str) -> str:
    lines = _sample(start)
    bare = [re.sub(r'"[^"]*"', "0", line) for line in lines]
    common = [
        mark for mark in "\t;|, " if 2 * sum(_splits_off_a_value(line, mark) for line in bare) > len(bare)
    ]
    # The sniffer favours whatever makes more cells, so commas and spaces, which also occur inside
    # numbers, are offered to it only where nothing else fits.
    candidates = [mark for mark in common if mark not in ", "] or common[:1] or [",", ";", "\t", " "]
    if candidates == [","] and _commas_are_in_numbers(start, bare):
        return " "
    if len(candidates) == 1:
        return candidates[0]
    try:
        dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=candidates)
    except clevercsv.Error:
        dialect = None
    return str((dialect and dialect.delimiter) or candidates[0])


def align(text: str) -> tuple[str, str]:
    """Space-aligned text and its delimiter: tabs for the gaps, where cells hold single spaces."""
    lines = [line.strip() for line in text[:SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES] if line.strip()]
    by_gaps = Counter(len(re.split(r"\s{2,}|\t", line)) for line in lines)
    by_spaces = Counter(len(re.findall(r'"[^"]*"|\S+', line)) for line in lines)
    by_gaps.pop(1, None)
    if by_gaps and max(by_gaps.values()) > max(by_spaces.values()):
        return re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text)), "\t"
    return text.replace("\t", " "), " "


def _sample(start: str) -> list[str]:
    """Lines that may be data, with padding removed. Titles would otherwise outvote a short table."""
    lines = start.split("\n")
    if len(start) > SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    lines = [re.sub(" +", " ", line).strip(" ") for line in lines[-5 * _SAMPLE_LINES :] if line.strip()]
    with_numbers = [line for line in lines if len(re.findall(r"\d+", line)) > 1]
    return (with_numbers or lines)[-_SAMPLE_LINES:]


def _splits_off_a_value(line: str, mark: str) -> bool:
    return mark in line and any(kind_of(cell.strip()) in VALUE_KINDS for cell in line.split(mark))


def _commas_are_in_numbers(start: str, lines: list[str]) -> bool:
    """True for `1,5 2,5`, unless a line of names with commas in it stands above."""
    spaced = sum(
        " " in line and all(_NUMBER_WITH_COMMA.fullmatch(word) for word in line.split(" ") if "," in word)
        for line in lines
    )
    return 2 * spaced > len(lines) and not re.search(r"[^\W\d]\"? ?,", start.partition("\n")[0])
