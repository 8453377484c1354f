"""Text as escaped HTML, for the pages and the report alike. Column names are safe in all of it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from regression_ui.base import escape
from regression_ui.text.advice import ADVICE, Advised

_LONG_CELL = 18
# A phone turns a table with more columns than this on its side, if it has fewer rows.
_NARROW_COLUMNS = 5
_P_VALUE = re.compile(r"\bp ([<=]) (?=\d)")
_ADVICE_LINK = re.compile(r' <a class="lab-advice".*?</a>')


def say(*sentences: str) -> str:
    return _paragraph('class="lab-say"', sentences)


def lead(*sentences: str) -> str:
    return _paragraph('class="lab-say lab-lead"', sentences)


def aside(*sentences: str) -> str:
    return _paragraph('class="lab-aside"', sentences)


def notice(*sentences: str) -> str:
    return _paragraph('class="lab-notice" role="status"', sentences)


def verdict(reason: str, result: str, conclusion: str) -> str:
    """A notice whose `result` stands out, on a line of its own."""
    stressed = result and f"<strong>{escape.html(result)}</strong>"
    return f'<p class="lab-notice" role="status">{_sentence(reason)} {stressed} {_sentence(conclusion)}</p>'


def equation(text: str, test_id: str = "equation") -> str:
    return _paragraph(f'class="lab-equation" data-testid="{test_id}"', [text])


def law(text: str) -> str:
    """An equation that may end in a power, written as ^(…)."""
    return re.sub(r"\^\((?!.*\^\()(.*)\)(?=( / [^()]*)?</p>$)", r"<sup>\1</sup>", equation(text, "own-terms"))


def bullets(items: Iterable[str]) -> str:
    entries = "".join(f"<li>{_sentence(item)}</li>" for item in items if item)
    return entries and f'<ul class="lab-list">{entries}</ul>'


def tiles(figures: Mapping[str, str]) -> str:
    entries = (f"<div><dt>{_name(k)}</dt><dd>{escape.html(v)}</dd></div>" for k, v in figures.items())
    return f'<dl class="lab-tiles">{"".join(entries)}</dl>'


def formula(text: str) -> str:
    return f'<p class="lab-say">{_name(text)}</p>'


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first cell of each row is its heading."""
    top = "".join(f'<th scope="col">{escape.html(name)}</th>' if name else "<td></td>" for name in header)
    body = [
        f'<tr><th scope="row">{escape.html(first)}</th>{"".join(map(_cell, cells))}</tr>'
        for first, *cells in rows
    ]
    is_wide = len(body) < _NARROW_COLUMNS < len(header)
    shape = f' class="lab-wide" style="--columns: {len(header)}"' if is_wide else ""
    return (
        f'<div class="lab-table" role="group" tabindex="0" aria-label="{escape.html(title)}">'
        f"<table{shape}><thead><tr>{top}</tr></thead><tbody>{''.join(body)}</tbody></table></div>"
    )


def without_advice(html: str) -> str:
    """For a file, in which there is nowhere to follow it."""
    return _ADVICE_LINK.sub("", html)


def _cell(text: str) -> str:
    """Only a long cell may wrap."""
    kind = ' class="lab-long"' if len(text) > _LONG_CELL else ""
    return f"<td{kind}>{escape.html(text)}</td>"


def _paragraph(attributes: str, sentences: Iterable[str]) -> str:
    text = " ".join(map(_sentence, filter(None, sentences)))
    return text and f"<p {attributes}>{text}</p>"


def _sentence(text: str) -> str:
    keys = text.advice if isinstance(text, Advised) else ()
    links = (f' <a class="lab-advice" href="#{key}">{ADVICE[key].words}</a>' for key in keys)
    return escape.html(_P_VALUE.sub("p\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)) + "".join(links)


def _name(text: str) -> str:
    """Unicode has no subscript y."""
    return re.sub(r"\bs_([xy])\b", r"s<sub>\1</sub>", escape.html(text))
