"""Cut a text file into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from .cells import kind
from .layout import COMMENTS, LOOK_AHEAD
from .reading import Reading, Row, TableError
from .source import Source, text_lines

RULE = re.compile(r"[|+:\s]*[-=_]{3}[-=_|+:\s]*")  # a line drawn under a header or above notes
ONE_COLUMN = "\x1f"  # a separator that text does not hold
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def split(lines: Iterable[str], sep: str, quote: str, strict: bool = False) -> Iterator[list[str]]:
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(
        lines,
        delimiter=sep,
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def choose_separator(source: Source, reading: Reading) -> None:
    """Set `reading.sep`. Sniffers take titles and decimal commas for columns, so we score each."""
    lines, size = [], 0
    for line_number, line in enumerate(islice(text_lines(source), 5 * LOOK_AHEAD), start=1):
        if line_number == 1 and (declared := re.match(r'"?sep=(.)"?[,;\t]*$', line, re.I)):
            reading.sep = reading.sep or declared[1]
            reading.skip_lines.add(1)
        elif line.strip() and line_number >= (reading.header_line or 0):
            lines.append(line)
            size += len(line)
        if len(lines) == LOOK_AHEAD or (size > 50_000 and len(lines) > 20):
            break
    lines = [line for line in lines if not line.startswith(("# ", *COMMENTS[1:]))] or lines
    if reading.sep is None:
        scores = {sep: score(lines, sep, reading.quote) for sep in SEPARATORS}
        best = max(scores, key=scores.__getitem__)
        # Under a single name, 1,75 is one number.
        values = lines[1:] and all(kind(line.strip()) != "word" for line in lines[1:])
        single = values and best not in lines[0].strip() and kind(lines[0].strip()) == "word"
        reading.sep = best if scores[best] and not single else ONE_COLUMN
        words = sum(len(line.split()) for line in lines)
        if reading.sep == ONE_COLUMN and words > 4 * len(lines):
            raise TableError(
                'This looks like prose, not a table. If it is one, pass sep=, or quote="" if it '
                "has a quote that is never closed."
            )
    if reading.sep != ONE_COLUMN:
        reading.note(f"separated by {SEPARATORS.get(reading.sep, repr(reading.sep))}")


def score(lines: list[str], sep: str, quote: str) -> float:
    """A good separator gives rows of one length, and cuts numbers out whole."""
    try:
        rows = list(split(lines, sep, quote))
    except csv.Error:  # a cell of over 128 kB
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or 2 * sum(len(row) > 1 for row in rows[-20:]) < len(rows[-20:]):
        return 0
    width, count = widths.most_common(1)[0]
    regular = [[cell.strip() for cell in row] for row in rows if len(row) == width]
    cells = [cell for row in regular[-30:] for cell in row]
    values = sum(len(cell) for cell in cells if kind(cell) in ("number", "date"))
    share = values / (sum(map(len, cells)) or 1)
    if sep == " " and share < 0.1:
        return 0
    fits_header = len(rows[0]) in (width, width - (regular[0][-1] == ""))
    cuts_header = not fits_header and any(kind(cell) == "number" for cell in regular[0])
    return (
        count / len(rows) * (0.1 + share) * (0.5 if sep == " " else 1) * (0.5 if cuts_header else 1)
    )


def text_rows(source: Source, reading: Reading, line: int = 1) -> Iterator[Row]:
    """Yield each row with the line on which it starts; `line` is the number of the first."""
    sep, taken = reading.sep or ONE_COLUMN, []

    def remaining() -> Iterator[str]:
        for line_number, text in enumerate(text_lines(source), start=line):
            taken.append(text)
            ruled = len(taken) == 1 and RULE.fullmatch(text)
            yield "\n" if ruled or line_number in reading.skip_lines else text

    try:
        for cells in split(remaining(), sep, reading.quote):
            if len(taken) > 1:  # a line break inside quotes, or a stray quote that swallows rows
                list(split(taken, sep, reading.quote, strict=True))
            yield Row(line, list(map(str.strip, cells)))
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise TableError(
            f"Line {line} opens a quote that is not properly closed, or has a huge cell. Correct "
            f'the file, or pass skip_lines=[{line}], or quote="" if quotes are ordinary text.'
        ) from None
