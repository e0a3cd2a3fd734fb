"""A faster way through a large text file, to the same table.

The top and bottom of the file give the layout. Pandas then parses the columns that began as plain
numbers, and any that prove otherwise go the careful way, as text.
"""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .cells import GAP, GAPS_AMONG_WORDS, PLAIN
from .columns import EXACT_DIGITS, IDENTIFIER, Column, convert, decimal_mark
from .delimited import text_rows
from .layout import LOOK_AHEAD, Layout, count_footer, data_rows, find_layout, unique_names
from .reading import Reading, Row, TableError

END_BYTES = 100_000  # how much of each end is read the careful way
LINE_END = re.compile(rb"\r\n?|\n")


def read_large(raw: bytes, reading: Reading) -> tuple[pd.DataFrame, Layout, Sequence[int]] | None:
    """Return the table, its layout and its line numbers, or None if the rows are irregular."""
    count = max(20, min(LOOK_AHEAD, raw.count(b"\n", 0, END_BYTES))) + (reading.header_line or 0)
    head = list(islice((row for row in text_rows(raw, reading) if any(row.cells)), count))
    if len(head) < count:
        return None
    layout = find_layout(head, reading)
    if max(reading.skip_lines, default=0) >= layout.first_line:
        return None
    head = [row for row in head if row.line >= layout.first_line]
    if any(len(row.cells) != len(layout.names) for row in head):
        return None
    found = body_of(raw, layout, reading)
    if found is None:
        return None
    body, line_count = found

    names = unique_names(layout.names)
    head = data_rows(head, layout, reading)
    starts = [
        Column(name, cells, [], reading)
        for name, cells in zip(names, zip(*(r.cells for r in head)))
    ]
    marks = {column.mark for column in starts if column.mark}
    mark = "," if marks == {","} and reading.sep != "," else "."
    plain = {column.name for column in starts if is_plain(column, mark, marks)}
    # Whole numbers at the top say nothing of what a point means further down.
    unsettled = set()
    if not marks and (reading.sep != "," or reading.decimal == ","):
        unsettled = {column.name for column in starts if "." not in "".join(column.cells)}
    while True:
        table = parse(body, names, plain, mark, reading)
        if table is None:
            return None
        words = {name: table[name].tolist() for name in names if name not in plain}
        doubtful = {name for name in plain if is_doubtful(table[name], name in unsettled)}
        if not doubtful:
            whole = {name for name in plain if is_whole(table[name])}
            if whole and has_padded_numbers(body, words, reading):
                doubtful = whole
        if not doubtful:
            break
        plain -= doubtful

    lines = line_numbers(body, line_count, table, words, layout, reading)
    if lines is None:
        return None
    columns = [Column(name, list(map(str.strip, words[name])), lines, reading) for name in words]
    if any(column.name in column.counts for column in columns if column.numbers):
        return None  # the header comes again
    typed = convert(columns, marks)
    for name in names:
        if name in plain and (gaps := table[name].isna().sum()):
            Column(name, [], [], reading).note("cells taken as missing", f"{gaps:,}")
    if mark == ",":
        reading.note("decimal commas")
    table = pd.DataFrame({name: typed.get(name, table[name]) for name in names}, copy=False)
    return table, layout, lines


def body_of(raw: bytes, layout: Layout, reading: Reading) -> tuple[bytes, int] | None:
    """Cut away what stands above and below the data, and count the lines that are left."""
    tail = raw[-END_BYTES:].splitlines(keepends=True)[1:][-LOOK_AHEAD:]
    while b"".join(tail).count(b'"') % 2:  # start outside quotes
        del tail[0]
    tail_start = len(raw) - sum(map(len, tail))
    tail_line = raw.count(b"\n" if b"\n" in raw else b"\r", 0, tail_start) + 1
    try:
        rows = [row for row in text_rows(b"".join(tail), reading, tail_line) if any(row.cells)]
    except TableError:
        return None
    rows.append(Row(tail_line + len(tail), []))
    if len(rows) < 2 + (reading.footer_lines or 0):
        return None
    kept = tail[: rows[-1 - count_footer(rows[:-1], layout, reading)].line - tail_line]
    while kept and not kept[-1].strip(b",;\t\r\n "):
        kept.pop()
    line_ends = [0, *(m.end() for m in islice(LINE_END.finditer(raw), layout.first_line - 1))]
    body = raw[line_ends[-1] : tail_start + sum(map(len, kept))]
    return body, tail_line + len(kept) - layout.first_line


def is_plain(column: Column, mark: str, marks: set[str]) -> bool:
    cells = [cell for cell in column.counts if not column.is_gap(cell)]
    simple = all(PLAIN[mark].fullmatch(cell) and not IDENTIFIER.fullmatch(cell) for cell in cells)
    settled = decimal_mark(column, marks) == mark or mark not in "".join(cells)
    overruled = not column.mark and column.reading.decimal not in (None, mark)
    return bool(column.numbers) and simple and settled and not overruled


def parse(
    body: bytes, names: list[str], plain: set[str], mark: str, reading: Reading
) -> pd.DataFrame | None:
    gaps = {*GAPS_AMONG_WORDS, *reading.missing, *filter(GAP.fullmatch, "-.*")}
    options: dict[str, Any] = {
        "sep": r"\s+" if reading.sep == " " else reading.sep,
        "quotechar": reading.quote or '"',
        "quoting": csv.QUOTE_MINIMAL if reading.quote else csv.QUOTE_NONE,
        "dtype": {name: object for name in names if name not in plain},
        "na_values": dict.fromkeys(plain, gaps),
    }
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(body),
                names=names,
                decimal=mark,
                keep_default_na=False,
                skipinitialspace=True,
                engine="c",
                **options,
            )
    except pd.errors.ParserError:
        return None


def is_whole(series: pd.Series) -> bool:
    values = series.to_numpy()
    if values.dtype.kind == "i":
        return True
    return not any((part % 1 > 0).any() for part in (values[:100], values))


def is_doubtful(series: pd.Series, unsettled: bool) -> bool:
    if series.dtype.kind not in "if":
        return True
    huge = series.max() >= 10**EXACT_DIGITS
    return (huge and is_whole(series)) or (unsettled and not is_whole(series))


def has_padded_numbers(body: bytes, words: dict[str, list[str]], reading: Reading) -> bool:
    """Whether a cell such as 007 stands outside the text columns, where pandas made it 7."""
    found = count_padded(body, reading)
    return found > 0 and found > sum(
        count_padded("\n".join(cells).encode("utf-8"), reading) for cells in words.values()
    )


def count_padded(raw: bytes, reading: Reading) -> int:
    """Count the words that are a zero and more digits. A regular expression is too slow here."""
    is_edge, is_digit = np.zeros((2, 256), dtype=bool)
    is_edge[list(f"\r\n\t \"'+{reading.sep}".encode())] = True
    is_digit[list(b"0123456789")] = True
    count, start = 0, 0
    while start < len(raw):
        end = raw.find(b"\n", start + 2**18) + 1 or len(raw)
        block = np.frombuffer(b"\n" + raw[start:end] + b"\n\n", dtype=np.uint8)
        before, after = block[:-2] - ord("."), block[2:] - ord("0")  # below zero wraps round
        at = np.flatnonzero((block[1:-1] == ord("0")) & (before > 11) & (after < 10))
        at = at[is_edge[block[at]]] + 3
        while at.size:
            count += int(is_edge[block[at]].sum())
            at = at[is_digit[block[at]]] + 1
        start = end
    return count


def line_numbers(
    body: bytes,
    line_count: int,
    table: pd.DataFrame,
    words: dict[str, list[str]],
    layout: Layout,
    reading: Reading,
) -> Sequence[int] | None:
    """Number the rows, or return None if one is short or empty: pandas pads those unasked."""
    width, sep = len(layout.names), reading.sep or ""
    suspects = table
    for name in reversed(table.columns):
        cells = suspects[name]
        blank = cells.to_numpy() == "" if name in words else cells.isna().to_numpy()
        if name == table.columns[-1]:
            maybe_short = blank.any()
        if not blank.any():
            break
        suspects = suspects[blank] if blank.mean() < 0.5 else suspects
    else:
        if (suspects.isna() | (suspects == "")).all(axis=1).any():
            return None
    if maybe_short and sep != " ":
        inside = sum("".join(cells).count(sep) for cells in words.values())
        maybe_short = body.count(sep.encode()) - inside != len(table) * (width - 1)
    if len(table) == line_count and not maybe_short:
        return range(layout.first_line, layout.first_line + line_count)
    rows = (row for row in text_rows(body, reading, layout.first_line) if any(row.cells))
    lines = [row.line if len(row.cells) == width else 0 for row in rows]
    return lines if len(lines) == len(table) and all(lines) else None
