"""Turns bytes into the text of a table, with one kind of line end."""

import re

import charset_normalizer

from regression_core.errors import DataError

# In order of preference: text that is valid UTF-8 is UTF-8, however odd its symbols look.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OTHER_TEXT = {
    r"\s*(?:<\?xml|<!doctype|<html|<table)": "a web page or XML",
    r'\s*(?:\{\s*"|\[\s*[\[{])': "JSON",
    r"\{\\rtf": "a rich-text document",
}


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and the name of its encoding."""
    encodings = [encoding] if encoding else _ENCODINGS
    found = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=100)
    if not found:
        raise DataError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "If it is a table, choose its encoding."
        )
    match = min(found, key=lambda match: (match.encoding != encodings[0], not match.bom))
    text = str(match).lstrip("\ufeff").rstrip("\x1a")
    _refuse_other_text(text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # pandas would end a cell at a stray NUL, and read 1<NUL>5 as 1.
    return text.replace("\0", "\ufffd"), match.encoding


def _refuse_other_text(text: str) -> None:
    if not text or text.isspace():
        raise DataError("The file is empty.")
    if "\0" in text and text.count("\0") > 0.02 * len(text):
        raise DataError("The file is not a table: it holds binary data. If it is text, choose its encoding.")
    for pattern, what in _OTHER_TEXT.items():
        if re.match(pattern, text[:1000], re.IGNORECASE):
            raise DataError(f"The file is {what}, not a table. Save or export it as CSV or xlsx.")
