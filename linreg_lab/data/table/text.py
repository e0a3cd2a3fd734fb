"""The rows of a text file: chardet names the encoding, and `csv` finds and splits the cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import chardet

from .cells import cleaned, kind, number
from .header import COMMENTS, LOOK_AHEAD
from .reading import Reading, Row, TableError

Source = Path | bytes  # UTF-8. Pandas reads on several cores only from a path.

# Offered other code pages too, the detector takes "José" among digits for Cyrillic.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
DETECTED_BYTES = 5_000_000
NO_TABLE = re.compile(rb'\s*(\{\s*"|\{\\rtf|\[\s*[\[{]|<[!?]|<html|<table|%PDF|\x1f\x8b)', re.I)
RULE = re.compile(r"[|+:\s]*[-=_]{3}[-=_|+:\s]*")  # a line drawn under a header or above notes
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
ONE_COLUMN = "\x1f"  # a separator that text does not hold


def as_utf8(file: Path, reading: Reading) -> Source:
    with file.open("rb") as stream:
        start = stream.read(DETECTED_BYTES + 1)
    encoding = (
        reading.encoding
        or (
            chardet.detect(start, max_bytes=DETECTED_BYTES, include_encodings=ENCODINGS)["encoding"]
        )
    )
    if not encoding or NO_TABLE.match(start):
        raise TableError("This is not a text file, or not a table. Save it as CSV or .xlsx.")
    if encoding in ("ascii", "utf-8", "UTF-8-SIG"):
        return file
    try:
        doubt = " (pass encoding= if letters look wrong)" * (not reading.encoding)
        reading.note(f"encoding {codecs.lookup(encoding).name}{doubt}")
    except LookupError:
        raise TableError(f'There is no encoding {encoding!r}. Try one such as "cp1250".') from None
    text = file.read_bytes().decode(encoding)
    if not reading.encoding and codecs.lookup(encoding).name == "cp1252":
        refuse_other_alphabets(text)
    return text.encode("utf-8")


def refuse_other_alphabets(text: str) -> None:
    """No Western word has four accented letters in a row. Cyrillic or Greek, misread, does."""
    if word := re.search("[À-ÿ]{4,}", text[:DETECTED_BYTES]):
        line = text.count("\n", 0, word.start()) + 1
        raise TableError(
            f"Line {line} reads as {word[0]!r}, so the file is in another Windows code page. Pass "
            'encoding="cp1251" for Cyrillic or "cp1253" for Greek, or save it as CSV UTF-8.'
        )


def opened(source: Source) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def text_lines(source: Source) -> Iterator[str]:
    with io.TextIOWrapper(opened(source), encoding="utf-8-sig") as stream:
        for line in stream:
            yield line.replace("\0", "")


def choose_separator(source: Source, reading: Reading) -> None:
    lines = list(islice(text_lines(source), LOOK_AHEAD + (reading.header_line or 0)))
    if lines and (declared := re.match(r'"?sep=(.)"?[,;\t]*$', lines[0], re.I)):
        reading.sep = reading.sep or declared[1]
        reading.skip_lines.add(1)
    if reading.sep is None:
        text = "".join(lines[(reading.header_line or 1) - 1 :])[:100_000]
        text = re.sub(r'"[^"]*"', "q", text) if reading.quote == '"' else text
        text = re.sub(r" ?([,;|\t]) ?", r"\1", re.sub(" +", " ", re.sub("[\"']", "", text)))
        lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
        reading.sep = sniff([x for x in lines if not x.startswith(("# ", *COMMENTS[1:]))] or lines)
    if reading.sep != ONE_COLUMN:
        reading.note(f"separated by {SEPARATORS.get(reading.sep, repr(reading.sep))}")


def sniff(lines: list[str]) -> str:
    """Ask `csv.Sniffer` about lines without quotes. It knows neither runs of spaces nor titles."""
    last = lines[-20:]
    common = "".join(sep for sep in "\t;|," if 2 * sum(sep in line for line in last) >= len(last))
    # Under a single name, 1,75 is one number.
    worded = [line for line in lines if kind(line) == "word"]
    named = lines[:1] == worded[:1] and not re.search("[\t;|,]", "".join(worded))
    if named and 2 * len(worded) <= len(lines) and not all(" " in line for line in lines):
        return ONE_COLUMN
    if is_spaced(lines, common):
        return " "
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    for size in (10, 2, 1) if common else ():
        for start in range(len(lines) - size + 1):  # slide down past the titles
            with suppress(csv.Error):
                return sniffer.sniff("\n".join(lines[start : start + size]), common).delimiter
    if len(" ".join(last).split()) > 4 * len(last):
        raise TableError("This looks like prose, not a table. If it is one, pass sep=.")
    return ONE_COLUMN


def is_spaced(lines: list[str], rivals: str) -> bool:
    """Whether numbers stand between spaces, and `rivals` are in numbers alone or outnumbered."""
    last = lines[-20:]
    if 2 * sum(" " in line for line in last) < len(last) or not last:
        return False
    words = " ".join(re.sub(r"(?<=\d) (?=\d{3}\b(?!\.))", "", line) for line in last).split(" ")
    values = sum(kind(word) in ("number", "date") for word in words)  # 1 234 counts once
    if any(set(rivals) & set(word) and not number(word) for word in " ".join(lines).split(" ")):
        return 2 * values > len(words) > 1.5 * len(last)
    return 2 * values >= len(last) and 8 * values >= len(words)


def text_rows(source: Source, reading: Reading) -> Iterator[Row]:
    """Yield each row, with the line on which it starts."""
    line = 1
    taken: list[str] = []

    def remaining() -> Iterator[str]:
        for line_number, text in enumerate(text_lines(source), start=1):
            if line_number in reading.skip_lines or (not taken and RULE.fullmatch(text)):
                text = "\n"
            taken.append(text.replace("\t", " ").strip() + "\n" if reading.sep == " " else text)
            yield taken[-1]

    def split(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, strict=strict, skipinitialspace=True, **dialect(reading))

    try:
        for cells in split(remaining(), strict=False):
            if len(taken) > 1:  # a line break inside quotes, or a stray quote that swallows rows
                list(split(taken, strict=True))
            plain = len(taken) == 1 and taken[0].isascii()
            yield Row(line, list(map(str.strip if plain else cleaned, cells)))
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise TableError(
            f"Line {line} opens a quote that is not properly closed, or has a huge cell. Correct "
            f'the file, or pass skip_lines=[{line}], or quote="" if quotes are ordinary text.'
        ) from None


def dialect(reading: Reading) -> dict[str, Any]:
    """How cells are cut, in the words of both `csv` and pandas."""
    return {
        "delimiter": reading.sep,
        "quotechar": reading.quote or '"',
        "quoting": csv.QUOTE_MINIMAL if reading.quote else csv.QUOTE_NONE,
    }
