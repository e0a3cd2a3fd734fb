"""A faster way through a large text file, to the same table.

The top and bottom of the file give the layout. Pandas then parses the columns that began as plain
numbers, and any that prove otherwise go the careful way, as text.
"""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .body import count_footer
from .cells import GAPS_AMONG_WORDS, PLAIN
from .columns import EXACT_DIGITS, IDENTIFIER, Column, convert, decimal_mark, marks_in
from .delimited import text_rows
from .layout import LOOK_AHEAD, Layout, find_layout, unique_names
from .reading import Reading, Row, TableError
from .scan import count_padded, count_unquoted
from .source import Source, blocks, opened, text_lines

END_BYTES = 50_000  # how much of each end is read the careful way


class Irregular(Exception):
    """The file needs reading row by row."""


def read_large(source: Source, reading: Reading) -> tuple[pd.DataFrame, Layout, Sequence[int]]:
    """Return the table, its layout and each row's line number."""
    start = next(blocks(source))[:END_BYTES]
    count = max(20, min(LOOK_AHEAD, start.count(b"\n"))) + (reading.header_line or 0)
    head = list(islice(filled_rows(source, reading), count))
    if len(head) < count or b"\n" not in start:
        raise Irregular
    layout = find_layout(head, reading)
    head = [row for row in head if row.line >= layout.first_line]
    skips = max(reading.skip_lines, default=0) >= layout.first_line
    if skips or len(head) < 10 or any(len(row.cells) != len(layout.names) for row in head):
        raise Irregular

    line_count = padded = 0
    for block in blocks(source):
        line_count += count_unquoted(block, "\n", quote="")
        padded += count_padded(block, reading.sep or "")
    above = "".join(islice(text_lines(source), layout.first_line - 1)).encode("utf-8")
    # Pandas skips rows, not lines: the two differ where a quote spans lines.
    if any(line.count(b'"') % 2 for line in above.splitlines()):
        raise Irregular
    padded -= count_padded(above, reading.sep or "")
    source, last_line = without_footer(source, line_count, layout, reading)

    names = unique_names(layout.names)
    cells = zip(*(row.cells for row in head))
    starts = [Column(name, column, [], reading) for name, column in zip(names, cells)]
    marks = marks_in(starts)
    mark = "," if marks == {","} and reading.sep != "," else "."
    plain = {column.name for column in starts if is_plain(column, mark, marks)}
    # Whole numbers at the top say nothing of what a point means further down.
    unsettled = set()
    if not marks and (reading.sep != "," or reading.decimal == ","):
        unsettled = {column.name for column in starts if "." not in "".join(column.cells)}
    spaced = f'{reading.sep} "'.encode() in start or f"{reading.sep} '".encode() in start
    while True:
        table = parse(source, layout, plain, mark, spaced, reading)
        words = {name: np.asarray(table[name]) for name in names if name not in plain}
        doubtful = {name for name in plain if is_doubtful(table[name], name in unsettled)}
        # A cell such as 007 that is in no text column has become 7.
        if not doubtful and padded and padded > count_padded(joined(words), reading.sep or ""):
            doubtful = {name for name in plain if is_whole(table[name])}
        if not doubtful:
            break
        plain -= doubtful

    lines: Sequence[int] = range(layout.first_line, last_line + 1)
    if len(lines) != len(table) or may_be_padded(source, table, words, above, reading):
        lines = checked_lines(source, layout, len(table), reading)
    columns = []
    for name, written in words.items():
        stripped = np.fromiter(map(str.strip, written), object, len(written))
        columns.append(Column(name, stripped, lines, reading))
    if any(column.numbers and column.name in column.counts for column in columns):
        raise Irregular  # the header comes again
    typed = convert(columns, marks)
    for column in starts:
        if column.name in plain and (gaps := np.isnan(table[column.name].to_numpy()).sum()):
            column.note("cells taken as missing", f"{gaps:,}")
    if mark == ",":
        reading.note("decimal commas")
    table = pd.DataFrame({name: typed.get(name, table[name]) for name in names}, copy=False)
    return table, layout, lines


def filled_rows(source: Source, reading: Reading, line: int = 1) -> Iterator[Row]:
    return (row for row in text_rows(source, reading, line) if any(row.cells))


def without_footer(
    source: Source, line_ends: int, layout: Layout, reading: Reading
) -> tuple[Source, int]:
    """Cut away what stands below the data, and return the number of the last line left."""
    with opened(source) as stream:
        size = stream.seek(0, io.SEEK_END)
        stream.seek(max(0, size - END_BYTES))
        tail = stream.readlines()[1:][-LOOK_AHEAD:]
        while b"".join(tail).count(b'"') % 2:  # start outside quotes
            del tail[0]
        first = line_ends + 1 - b"".join(tail).count(b"\n")
        try:
            rows = list(filled_rows(b"".join(tail), reading, first))
        except TableError:
            raise Irregular from None
        if len(rows) <= (reading.footer_lines or 0):
            raise Irregular
        footer = count_footer(rows, layout, reading)
        end = rows[-footer].line - first if footer else len(tail)
        while end and not tail[end - 1].strip(b",;\t\r\n "):
            end -= 1
        if (cut := b"".join(tail[end:])).strip(b"\r\n"):
            stream.seek(0)
            source = stream.read(size - len(cut))
    return source, first + end - 1


def is_plain(column: Column, mark: str, marks: set[str]) -> bool:
    cells = [cell for cell in column.counts if not column.is_gap(cell)]
    simple = all(PLAIN[mark].fullmatch(cell) and not IDENTIFIER.fullmatch(cell) for cell in cells)
    settled = decimal_mark(column, marks) == mark or mark not in "".join(cells)
    overruled = not column.mark and column.reading.decimal not in (None, mark)
    return bool(column.numbers) and simple and settled and not overruled


def parse(
    source: Source, layout: Layout, plain: set[str], mark: str, spaced: bool, reading: Reading
) -> pd.DataFrame:
    names = unique_names(layout.names)
    gaps = GAPS_AMONG_WORDS | reading.missing | {"-", "."}
    options: dict[str, Any] = {
        "sep": r"\s+" if reading.sep == " " else reading.sep,
        "quotechar": reading.quote or '"',
        "quoting": csv.QUOTE_MINIMAL if reading.quote else csv.QUOTE_NONE,
        "skipinitialspace": spaced,  # slow, and only matters before a quote
        "skiprows": layout.first_line - 1,
        "dtype": {name: object for name in names if name not in plain},
        "na_values": gaps if len(plain) == len(names) else dict.fromkeys(plain, gaps),
        "keep_default_na": False,
        "compression": None,
    }
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            stream = io.BytesIO(source) if isinstance(source, bytes) else source
            return pd.read_csv(stream, names=names, decimal=mark, **options)
    except pd.errors.ParserError:
        raise Irregular from None


def is_whole(series: pd.Series) -> bool:
    values = series.to_numpy()
    return values.dtype.kind == "i" or not any((v % 1 > 0).any() for v in (values[:100], values))


def is_doubtful(series: pd.Series, unsettled: bool) -> bool:
    if series.dtype.kind not in "if":
        return True
    with np.errstate(invalid="ignore"):
        return series.max() >= 10**EXACT_DIGITS if is_whole(series) else unsettled


def joined(words: dict[str, np.ndarray]) -> bytes:
    return "\n".join("\n".join(cells.tolist()) for cells in words.values()).encode("utf-8")


def may_be_padded(
    source: Source,
    table: pd.DataFrame,
    words: dict[str, np.ndarray],
    above: bytes,
    reading: Reading,
) -> bool:
    """Whether a row may be short, which pandas fills up unasked, or has no cells at all."""
    blank = None  # the rows that are empty from this column to the last
    for name in reversed(table.columns):
        cells = np.asarray(table[name]) if blank is None else np.asarray(table[name])[blank]
        found_blank = np.flatnonzero(cells == "" if name in words else np.isnan(cells))
        if blank is None and found_blank.size == 0:
            return False
        blank = found_blank if blank is None else blank[found_blank]
    sep = reading.sep or ""
    if blank is None or blank.size or sep == " ":
        return True
    found = sum(count_unquoted(block, sep, reading.quote) for block in blocks(source))
    return found - count_unquoted(above, sep, reading.quote) != len(table) * (table.shape[1] - 1)


def checked_lines(source: Source, layout: Layout, count: int, reading: Reading) -> list[int]:
    rows = (row for row in filled_rows(source, reading) if row.line >= layout.first_line)
    lines = [row.line if len(row.cells) == len(layout.names) else 0 for row in rows]
    if len(lines) != count or not all(lines):
        raise Irregular
    return lines
