"""One reading of one file: what the user asked for, and what was decided along the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import punctuation
from typing import NamedTuple


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return f"{self.line} ({shown(' '.join(self.filled))})"


class TableError(ValueError):
    """The file cannot be read without guessing."""


@dataclass
class Reading:
    """The arguments of `read_table`, and the notes for the line that it prints."""

    sep: str | None
    decimal: str | None
    encoding: str | None
    quote: str
    sheet: str | int | None
    header_line: int | None
    footer_lines: int | None
    skip_lines: set[int]
    fill_short: bool
    missing: set[str]
    text: set[str]
    dayfirst: bool | None
    notes: dict[str, list[object]] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)  # decimal marks that the columns show
    units: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.sep is not None and self.sep not in list(f"{punctuation} \t".replace('"', "")):
            raise TableError('sep must be one character, such as ";" or "\\t"; " " means spaces.')
        if self.decimal not in (None, ".", ","):
            raise TableError('decimal must be "." or ",".')
        if self.quote not in ('"', "'", ""):
            raise TableError('quote must be a double quote, a single quote, or "" for none.')
        for number in (self.header_line or 0, self.footer_lines or 0, *self.skip_lines):
            if not isinstance(number, int) or number < 0:
                raise TableError("header_line, footer_lines and skip_lines take whole numbers.")

    def note(self, decision: str, *subjects: object) -> None:
        """Record a decision. One that holds for several columns is said once."""
        self.notes.setdefault(decision, []).extend(subjects)

    def decisions(self) -> list[str]:
        return [f"{said}: {few(about)}" if about else said for said, about in self.notes.items()]


def few(items: Iterable[object], limit: int = 5) -> str:
    words = [str(item) for item in items]
    more = f" and {len(words) - limit:,} more" if len(words) > limit else ""
    return ", ".join(words[:limit]) + more


def shown(text: str) -> str:
    """Quote the user's text, short and on one line."""
    return repr(text if len(text) <= 50 else text[:49] + "…")
