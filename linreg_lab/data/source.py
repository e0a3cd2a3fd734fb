"""A text file as UTF-8. One that is UTF-8 already stays on disk, where pandas reads it fastest."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import chardet

from .reading import Reading, TableError

Source = Path | bytes

ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251"),
    *("cp1253", "cp1254", "cp932", "cp949", "gb18030"),
]
DOCUMENT = re.compile(rb'\s*(\{\s*"|\{\\rtf|\[\s*[\[{]|<[!?]|<html|<table|%PDF)', re.IGNORECASE)
INVISIBLE = {"\0": "", "\u200b": "", "\xa0": " "}
ADVICE = "Save the table as CSV or .xlsx and try again."


def opened(source: Source) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def blocks(source: Source) -> Iterator[bytes]:
    """Yield whole lines, in pieces small enough for the processor's cache."""
    with opened(source) as stream:
        while block := stream.read(2**18):
            yield block + stream.readline()


def text_lines(source: Source) -> Iterator[str]:
    with io.TextIOWrapper(opened(source), encoding="utf-8-sig") as stream:
        yield from stream


def as_utf8(file: Path, reading: Reading) -> Source:
    with file.open("rb") as stream:
        start = stream.read(4096)
    if DOCUMENT.match(start):
        raise TableError(f"This looks like JSON, a web page or a document, not a table. {ADVICE}")
    wide = start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or 0 in start[:2]
    controls = re.findall(rb"[\x01-\x08\x0e-\x19]", start)
    if (len(controls) > 2 and not wide) or start[:2] == b"\0\0":
        raise TableError(f"This is not a text file or a workbook. {ADVICE}")
    unusual = next((block for block in blocks(file) if 0 in block or not block.isascii()), None)
    if unusual is None:
        return file
    encoding = reading.encoding or detect(start if wide else accented_words(file))
    try:
        name = codecs.lookup(encoding).name
        if not name.startswith("utf-8"):
            reading.note(f"encoding {name}")
        elif all(map(is_clean, blocks(file))):
            return file
        return cleaned(file.read_bytes().decode(name)).encode("utf-8")
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f'This is not {encoding} text ({error}). Pass encoding=, such as "latin-1". '
            f"If that fails: {ADVICE}"
        ) from None


def cleaned(text: str) -> str:
    """Make text that looks the same be the same, so that one category does not become two."""
    for invisible, plain in INVISIBLE.items():
        text = text.replace(invisible, plain)
    return unicodedata.normalize("NFC", text)


def is_clean(block: bytes) -> bool:
    text = block.decode("utf-8")
    loose_accents = 0xCC in block  # the first byte of each, in UTF-8
    return not loose_accents and not any(invisible in text for invisible in INVISIBLE)


def accented_words(file: Path) -> bytes:
    """Pages of digits drown a detector, so it is shown only the words that are not ASCII."""
    pieces = (block for block in blocks(file) if not block.isascii())
    words = (word for piece in pieces for word in re.split(rb"[\s,;]+", piece))
    found = islice((word for word in words if not word.isascii()), 500)
    return b" ".join(dict.fromkeys(found))


def detect(evidence: bytes) -> str:
    guess = chardet.detect(evidence, include_encodings=ENCODINGS)
    # A lone £ or ° fits every code page about equally badly.
    return guess["encoding"] if guess["encoding"] and guess["confidence"] > 0.035 else "cp1252"
