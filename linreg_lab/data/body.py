"""Sort the rows under the header into data, footer, and rows that do not fit."""

import re
from collections import Counter
from itertools import pairwise

from .cells import kind
from .layout import LOOK_AHEAD, Layout, excerpt, filled, is_comment
from .reading import Reading, Row, TableError, few

TOTAL = re.compile(
    r"(grand |sub-?)?(total(s|e|es|t)?|totaal|sum|summe|suma|somme|gesamt(summe)?|insgesamt"
    r"|итого|合计|合計)\W*",
    re.IGNORECASE,
)
MEAN = re.compile(r"(mean|average|avg|mittelwert|moyenne|promedio)\b", re.IGNORECASE)
STATISTIC = re.compile(
    r"(mean|average|avg|median|min(imum)?|max(imum)?|sd|std?\.? ?(dev)?|variance|count|n)\W*",
    re.IGNORECASE,
)
REMARK = re.compile(r"[#*©`]|(source|note|quelle|fuente|fonte)s?\b|\(?\d+ rows", re.IGNORECASE)


def count_footer(rows: list[Row], layout: Layout, reading: Reading) -> int:
    """Count the rows at the end that are remarks or totals rather than data."""
    count = reading.footer_lines
    if count is None:
        count = 0
        labels = Counter(filled(row)[0] for row in rows[-LOOK_AHEAD:])
        # "Max" or "Average" alone may be a name or a grade; several such labels are a summary.
        last = [filled(row)[0] for row in rows[-8:]]
        summary = {label for label in last if STATISTIC.fullmatch(label) and labels[label] == 1}
        for position, (row, above) in enumerate(pairwise(reversed(rows)), start=1):
            lone = len(filled(row)) == 1 < len(layout.names) and kind(filled(row)[0]) == "word"
            detached = lone and row.line > above.line + 1
            summarises = len(summary) > 1 and filled(row)[0] in summary
            if detached or summarises or is_footer(row, labels, layout):
                count = position
            elif not lone:  # lone words belong to the footer only if it starts further up
                break
    if count:
        decision = "lines skipped below the table (footer_lines=0 keeps them)"
        reading.note(decision, *map(excerpt, rows[-count:]))
    return count


def is_footer(row: Row, labels: Counter[str], layout: Layout) -> bool:
    label = filled(row)[0]
    if kind(label) != "word":
        return False
    among_values = row.cells.index(label) in layout.values
    if TOTAL.fullmatch(label) or (among_values and STATISTIC.fullmatch(label)):
        return bool(layout.values) and labels[label] == 1
    short = len(row.cells) < len(layout.names)
    alone = len(filled(row)) == 1 and len(layout.names) > 1
    if alone and (short or among_values):
        return True
    has_values = any(kind(cell) == "number" for cell in row.cells)
    remark = REMARK.match(label) or label.endswith(":") or (among_values and ": " in label)
    return bool(remark) and (short or among_values or (bool(layout.values) and not has_values))


def data_rows(rows: list[Row], layout: Layout, reading: Reading) -> list[Row]:
    """Return the rows of data, each with one cell for each name."""
    width = len(layout.names)
    headless = not any(layout.names)
    kept, ragged = [], []
    for row in rows:
        line, cells = row
        lacks_cells = len(cells) < width and (any(layout.names[len(cells) :]) or headless)
        if cells == layout.names:
            reading.note("repeated headers skipped on lines", str(line))
        elif is_comment(row) and (len(cells) != width or 0 in layout.values):
            reading.note("comments skipped on lines", str(line))
        elif len(cells) == width:
            kept.append(row)
        elif any(cells[width:]) or (lacks_cells and not reading.fill_short):
            ragged.append(row)
        else:
            kept.append(Row(line, (cells + [""] * width)[:width]))
    if ragged:
        first, lines = ragged[0], [row.line for row in ragged]
        others = f" Lines {few(lines[1:])} do not fit either." if lines[1:] else ""
        short = "fill_short=True to leave its last cells missing, " * (len(first.cells) < width)
        raise TableError(
            f"Line {excerpt(first)} has {len(first.cells)} cells where the table has {width}."
            f"{others} Correct the file, or pass {short}skip_lines={lines[:20]} to leave lines "
            "out, or sep= or header_line= if the table was taken apart wrongly."
        )
    return kept


def refuse_unsplit(rows: list[Row], layout: Layout, reading: Reading) -> None:
    """Stop at a CSV that a spreadsheet opened into one column and saved so: 1,2 is not 1.2."""
    name, *others = layout.names
    if any(others) or reading.decimal or reading.text:
        return
    for sep in ",;":
        count = name.count(sep)
        if (
            count
            and f"{sep} " not in name
            and all(row.cells[0].count(sep) >= count for row in rows)
        ):
            raise TableError(
                f"Each row is packed into one cell, as on line {excerpt(rows[0])}. Split them "
                "with the spreadsheet's Text to Columns and save again. If this is really one "
                f'column, pass decimal="," or text={[name]!r}.'
            )
