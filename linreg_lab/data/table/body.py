"""Sort the rows under the header into data, footer, and rows that do not fit."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice, pairwise

from .cells import kind
from .header import LOOK_AHEAD, Layout, is_comment
from .reading import Reading, Row, TableError

TOTAL = re.compile(
    r"(?i)(grand |sub-?)?(total(s|e|es|t)?|totaal|sum|summe|suma|somme|gesamt(summe)?|insgesamt"
    r"|итого|合计|合計)\W*"
)
STATISTIC = re.compile(
    r"(?i)(mean|average|avg|median|min(imum)?|max(imum)?|sd|std?\.? ?(dev)?|variance|count|n)\W*"
)
REMARK = re.compile(r"(?i)[#*©`]|(source|note|quelle|fuente|fonte)s?\b|\(?\d+ rows|.*:$")


def data_rows(rows: Iterable[Row], layout: Layout, reading: Reading) -> Iterator[Row]:
    """Yield the rows of data, each with one cell for each name. Stop soon at a ragged one."""
    width, found = len(layout.names), False

    def is_ragged(row: Row) -> bool:
        size = len(row.cells)
        short = size < width and (any(layout.header[size:]) or not any(layout.header))
        return (any(row.cells[width:]) or (short and not reading.fill_short)) and not is_comment(
            row
        )

    body = above_footer(rows, layout, reading)
    for row in body:
        line, cells = row
        if cells == layout.header:
            reading.note("repeated headers skipped on lines", line)
        elif is_comment(row) and (len(cells) != width or 0 in layout.kinds):
            reading.note("comments skipped on lines", line)
        elif len(cells) != width and is_ragged(row):
            lines = [line, *(other.line for other in islice(body, 10_000) if is_ragged(other))]
            fill = "fill_short=True to leave its last cells missing, " * (len(cells) < width)
            raise TableError(
                f"Line {row} has {len(cells)} cells where the table has {width}. Correct the file, "
                f"or pass {fill}skip_lines={lines[:20]} to leave lines out, or sep= or "
                "header_line= if the table was taken apart wrongly."
            )
        else:
            found = True
            yield row if len(cells) == width else Row(line, (cells + [""] * width)[:width])
    if not found:
        raise TableError("No rows of data are left.")


def above_footer(rows: Iterable[Row], layout: Layout, reading: Reading) -> Iterator[Row]:
    """Yield the filled rows of the body, holding the last ones back until the end is known."""
    tail: deque[Row] = deque()
    empty, held = [], LOOK_AHEAD + (reading.footer_lines or 0)
    for row in dropwhile(lambda row: row.line < layout.top[0].line, rows):
        if any(row.cells):
            tail.append(row)
            if len(tail) > held:
                yield tail.popleft()
        elif row.line not in reading.skip_lines:
            empty.append(row.line)
    footer = [tail.pop() for _ in range(min(len(tail), count_footer(list(tail), layout, reading)))]
    if footer:
        reading.note("lines skipped below the table (footer_lines=0 keeps them)", *footer[::-1])
    if inside := [line for line in empty if tail and line < tail[-1].line]:
        reading.note("empty lines skipped", *inside)
    yield from tail


def count_footer(rows: list[Row], layout: Layout, reading: Reading) -> int:
    """Count the rows at the end that are remarks or totals rather than data."""
    if reading.footer_lines is not None:
        return reading.footer_lines
    labels = Counter(row.filled[0] for row in rows)
    # "Max" or "Average" alone may be a name or a grade; several such labels are a summary.
    summary = {row.filled[0] for row in rows[-8:] if STATISTIC.fullmatch(row.filled[0])}
    count = 0
    for position, (row, above) in enumerate(pairwise(reversed(rows)), start=1):
        label = row.filled[0]
        if kind(label) != "word":
            break
        among_values = row.cells.index(label) in layout.kinds
        misplaced = among_values or len(row.cells) < len(layout.names)
        lone = len(row.filled) == 1 < len(layout.names)
        if TOTAL.fullmatch(label) or (label in summary and (among_values or len(summary) > 1)):
            found = bool(layout.kinds) and labels[label] == 1
        elif REMARK.match(label) or (among_values and ": " in label):
            found = misplaced or (bool(layout.kinds) and "number" not in map(kind, row.cells))
        else:
            found = lone and (misplaced or row.line > above.line + 1)
        if found:
            count = position
        elif not lone:  # lone words belong to the footer only if it starts further up
            break
    return count
