"""How a file is read: what the caller overrides, or what was found."""

from dataclasses import dataclass

from regression_core.errors import DataError

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "vertical bar"}
CHOICES = {"separator": tuple(SEPARATORS), "decimal": (".", ","), "date_order": ("day", "month")}


@dataclass(frozen=True)
class Options:
    """None leaves a choice to the reader. `header_row` counts from 1, and 0 means no header."""

    sheet: str | int | None = None
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise DataError(f"{name} must be one of {', '.join(map(repr, allowed))}.")
        if self.header_row is not None and (not isinstance(self.header_row, int) or self.header_row < 0):
            raise DataError("header_row must be a row number from 1, or 0 for no header.")
