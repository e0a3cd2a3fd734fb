"""Let pandas parse a text file, and check what it does unasked: pad short rows, turn 007 into 7."""

import csv
import io
import re
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from .body import count_footer, data_rows
from .cells import GAPS, IDENTIFIER, PLAIN, cleaned, mark_of
from .header import COMMENTS, Layout, find_layout
from .reading import Reading, Row
from .text import Source, choose_separator, dialect, opened, text_rows

BLOCK = 2**18  # bytes that fit in the processor's cache


def read_delimited(source: Source, reading: Reading) -> tuple[pd.DataFrame, Layout]:
    """Return the rows by line: numbers where pandas can be trusted with them, and else text."""
    choose_separator(source, reading)
    layout = find_layout(text_rows(source, reading), reading)
    gaps = GAPS | reading.missing
    starts = [[cell for cell in cells if cell not in gaps] for cells in layout.columns]
    marks = [mark_of(cells) for cells in starts]
    mark = "," if marks.count(",") > marks.count(".") else "."
    plain = {
        i
        for i, cells in enumerate(starts)
        if all(map(PLAIN[mark].fullmatch, cells)) and not any(map(IDENTIFIER.fullmatch, cells))
    } - {i for i, name in enumerate(layout.names) if name in reading.text}

    def parse() -> pd.DataFrame:
        options: dict[str, Any] = dialect(form) | {
            "delimiter": r"\s+" if form.sep == " " else form.sep,
            "names": range(len(starts)),
            "dtype": {i: object for i in range(len(starts)) if i not in plain},
            "na_values": gaps if len(plain) == len(starts) else dict.fromkeys(plain, gaps),
            "keep_default_na": False,
        }
        stream = io.BytesIO(source) if isinstance(source, bytes) else source
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(stream, skiprows=skip, decimal=mark, compression=None, **options)

    def parse_and_count() -> tuple[pd.DataFrame, Counter[str]]:
        with ThreadPoolExecutor(1) as meanwhile:
            in_file = meanwhile.submit(count_under, source, form, skip)
            table = parse()
            counts = allow_for_text(table, plain, form)
        counts.update(in_file.result())
        return table, counts

    form, skip = reading, layout.top[0].line - 1
    try:
        table, counts = parse_and_count()
        regular = is_regular(table, plain, counts, layout, reading)
        lines = pd.Index(range(skip + 1, skip + 1 + len(table)))
    except pd.errors.ParserError:
        regular = False
    if not regular:
        source, lines = rewritten(source, layout, reading)
        form, skip = replace(reading, sep="\t", quote='"'), 0
        table, counts = parse_and_count()

    # 1.234 may be thousands, unless the file shows decimal points or is separated by commas.
    may_group = reading.decimal == "," or reading.sep == ";" or "," in marks
    doubtful = set()
    for i in plain:
        pointed = reading.sep == "," and starts[i] and not any(map(str.isdecimal, starts[i]))
        settled = bool(marks[i] or (("." in marks or pointed) and not may_group))
        if is_doubtful(table[i].to_numpy(), starts[i], settled, counts["zeros"]):
            doubtful.add(i)
    if doubtful:
        plain -= doubtful
        table = parse()
    reading.marks |= {mark for i in plain if marks[i]}
    for i in set(range(table.shape[1])) - plain:
        cells = table[i].to_numpy().tolist()
        written = list(set(cells)) if len(set(starts[i])) < len(starts[i]) else cells
        if list(map(str.strip, written)) != written or cleaned(text := "".join(written)) != text:
            table[i] = pd.Series(list(map(cleaned, cells)), dtype=object)
    table.index = lines
    return table, layout


def is_doubtful(values: np.ndarray, start: list[str], settled: bool, zeros: int) -> bool:
    """Whether pandas may have misread a column that began with the plain numbers in `start`."""
    if values.dtype.kind not in "if" or (values >= 1e15).any():
        return True
    if re.search("[.,]", "".join(start)):
        return not settled
    fractions = values.dtype.kind == "f" and (np.abs(np.modf(values)[0]) > 0).any()
    return bool(zeros or (fractions and not settled))


def count_under(source: Source, form: Reading, skip: int) -> Counter[str]:
    """Count what the file holds under its first `skip` lines."""
    with opened(source) as stream:
        for _ in range(skip):
            stream.readline()
        return count(stream, ord(form.sep or ""))


def allow_for_text(table: pd.DataFrame, plain: set[int], form: Reading) -> Counter[str]:
    """What to add to the file's counts, to leave out what lies inside the cells of text."""
    found: Counter[str] = Counter()
    for i in set(range(table.shape[1])) - plain:
        text = "\r".join(table[i].to_numpy().tolist()).encode("utf-8")
        inside = count(io.BytesIO(text), ord(form.sep or ""))
        found.subtract({key: inside[key] for key in ("separators", "zeros")})
        found["oddities"] += form.quote.encode() in text and b"\r " in b"\r" + text  # as in 1, "a"
    return found


def count(stream: BinaryIO, sep: int) -> Counter[str]:
    """Count separators, line breaks, and zeros as in 007. `re` would take longer than pandas."""
    found: Counter[str] = Counter()
    edge = b"\r\r"  # the end of the block before, as a cell may straddle two
    while block := stream.read(BLOCK):
        data = np.frombuffer(edge + (block if len(block) == BLOCK else block.rstrip(b"\r\n")), "u1")
        before, first, second, edge = data[:-2], data[1:-1], data[2:], block[-2:]
        zeros = (first == ord("0")) & (second - ord("0") < 10)
        zeros &= (before <= ord("'")) | (before == sep)  # after a break, a space or a quote
        found["zeros"] += int(np.count_nonzero(zeros))
        found["separators"] += int(np.count_nonzero(second == sep))
        found["breaks"] += int(np.count_nonzero(second == ord("\n")))
        found["oddities"] += 0 in block  # pandas ends a cell at a NUL
    return found


def is_regular(
    table: pd.DataFrame, plain: set[int], counts: Counter[str], layout: Layout, reading: Reading
) -> bool:
    """Whether each line under the header was one whole row of data."""
    rows, width = table.shape
    if reading.sep == " ":
        last = table[width - 1]
        ragged = last.hasnans or last.eq("").any() or len(layout.top[0].cells) != width
    else:
        ragged = counts["separators"] != rows * (width - 1)
    if ragged or counts["oddities"] or counts["breaks"] != rows - 1:
        return False
    if max(reading.skip_lines, default=0) >= layout.top[0].line:
        return False
    if any(dtype.kind not in "if" for dtype in table.dtypes[list(plain)]):
        return False
    first = table[0].to_numpy()
    if 0 in layout.kinds and 0 not in plain:  # comments among dates
        firsts = "\n" + "\n".join(first.tolist())
        if any(f"\n{comment}" in firsts for comment in COMMENTS):
            return False
    # An empty row, or the header again. Pandas will have read a name such as 2020 as a number.
    names = [int(n) if i in plain and n.isdecimal() else n for i, n in enumerate(layout.header)]
    suspects = table[(first == names[0]) | (np.isnan(first) if 0 in plain else first == "")]
    if len(suspects) and (suspects.isna() | suspects.isin(["", *names])).all(axis=1).any():
        return False
    end = enumerate(table.tail(10).to_numpy(object, na_value=""))
    tail = [Row(line, [cleaned(str(cell)) for cell in cells]) for line, cells in end]
    return all(row.filled for row in tail) and not count_footer(tail, layout, reading)


def rewritten(source: Source, layout: Layout, reading: Reading) -> tuple[bytes, pd.Index]:
    """The rows of data alone, separated by tabs, and the line that each came from."""
    out, lines = io.StringIO(), []
    writer = csv.writer(out, "excel-tab")
    for line, cells in data_rows(text_rows(source, reading), layout, reading):
        writer.writerow(cells)
        lines.append(line)
    return out.getvalue().encode("utf-8"), pd.Index(lines)
