"""Cut a text file into rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import chardet

from .cells import kind
from .layout import LOOK_AHEAD
from .reading import Reading, Row, TableError

ENCODINGS = [
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251", "cp1253"),
    *("cp1254", "cp932", "cp949", "gb18030"),
]
ONE_COLUMN = "\x1f"  # a separator that text does not hold
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
NO_TABLE = "Save the table as CSV or .xlsx and try again."


def to_utf8(raw: bytes, reading: Reading) -> bytes:
    encoding = reading.encoding or detect_encoding(raw)
    try:
        name = codecs.lookup(encoding).name
        if name != "utf-8":
            raw = raw.decode(name).encode("utf-8")
            reading.note(f"encoding {name}")
        elif not raw.isascii():
            raw.decode(name)
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f'This is not {encoding} text ({error}). Pass encoding=, such as "cp1252". Or: {NO_TABLE}'
        ) from None
    raw = raw.removeprefix(codecs.BOM_UTF8)
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", raw[:4096])) > 2 or raw[:1] == b"\0":
        raise TableError(f"This is not a text file or a workbook. {NO_TABLE}")
    if re.match(rb'\s*(\{\s*"|\{\\rtf|\[\s*[\[{]|<[!?]|<html|<table|%PDF)', raw[:4096], re.I):
        raise TableError(f"This looks like JSON, a web page or a document, not a table. {NO_TABLE}")
    return raw.replace(b"\0", b"") if b"\0" in raw else raw


def detect_encoding(raw: bytes) -> str:
    if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or 0 in raw[:2]:
        evidence = raw[:4096]
    else:
        # Pages of digits drown a detector, so it is shown only the words that are not ASCII.
        blocks = (line for line in ([] if raw.isascii() else io.BytesIO(raw)) if not line.isascii())
        words = re.split(rb"[\s,;]+", b" ".join(islice(blocks, 200)))
        evidence = b" ".join(word for word in words if not word.isascii())
    if not evidence:
        return "utf-8"
    guess = chardet.detect(evidence, include_encodings=[*ENCODINGS, "utf-8-sig"])
    # A lone £ or ° fits every code page about equally badly.
    return guess["encoding"] if guess["encoding"] and guess["confidence"] > 0.035 else "cp1252"


def text_lines(raw: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8")


def split(lines: Iterable[str], sep: str, quote: str, strict: bool = False) -> Iterator[list[str]]:
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    quoting = csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE
    return csv.reader(
        lines,
        delimiter=sep,
        quotechar=quote or None,
        quoting=quoting,
        skipinitialspace=True,
        strict=strict,
    )


def choose_separator(raw: bytes, reading: Reading) -> None:
    """Set `reading.sep`. Sniffers take titles and decimal commas for columns, so we score each."""
    lines, size = [], 0
    for line_number, line in enumerate(islice(text_lines(raw), 5 * LOOK_AHEAD), start=1):
        if line_number == 1 and (declared := re.match(r'"?sep=(.)"?[,;\t]*$', line, re.I)):
            reading.sep = reading.sep or declared[1]
            reading.skip_lines.add(1)
        elif line.strip() and line_number >= (reading.header_line or 0):
            lines.append(line)
            size += len(line)
        if len(lines) == LOOK_AHEAD or (size > 50_000 and len(lines) > 20):
            break
    lines = [line for line in lines if not line.startswith(("# ", "//"))] or lines
    if reading.sep is None:
        scores = {sep: score(lines, sep, reading.quote) for sep in SEPARATORS}
        best = max(scores, key=scores.__getitem__)
        # Under a single name, 1,75 is one number.
        values = lines[1:] and all(kind(line.strip()) != "word" for line in lines[1:])
        single = values and best not in lines[0].strip() and kind(lines[0].strip()) == "word"
        reading.sep = best if scores[best] and not single else ONE_COLUMN
        words = sum(len(line.split()) for line in lines)
        if reading.sep == ONE_COLUMN and words > 4 * len(lines):
            raise TableError("This looks like prose, not a table. If it is one, pass sep=.")
    if reading.sep != ONE_COLUMN:
        reading.note(f"separated by {SEPARATORS.get(reading.sep, repr(reading.sep))}")


def score(lines: list[str], sep: str, quote: str) -> float:
    """A good separator gives rows of one length, and cuts numbers out whole."""
    try:
        rows = list(split(lines, sep, quote))
    except csv.Error:
        rows = list(split(lines, sep, ""))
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
    cuts_header = len(rows[0]) != width and any(kind(cell) == "number" for cell in regular[0])
    return (
        count / len(rows) * (0.1 + share) * (0.5 if sep == " " else 1) * (0.5 if cuts_header else 1)
    )


def text_rows(raw: bytes, reading: Reading, line: int = 1) -> Iterator[Row]:
    """Yield each row with the line on which it starts; `line` is the number of the first."""
    sep, taken = reading.sep or ONE_COLUMN, []

    def source() -> Iterator[str]:
        for line_number, text in enumerate(text_lines(raw), start=line):
            taken.append(text)
            yield "\n" if line_number in reading.skip_lines else text

    try:
        for cells in split(source(), sep, reading.quote):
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
