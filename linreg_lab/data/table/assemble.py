"""Make a table of the columns, without the rows and columns that turn out not to be data."""

import re

import numpy as np
import pandas as pd

from .body import TOTAL
from .cells import mark_of
from .columns import Column
from .header import YEAR, Layout
from .reading import Reading, TableError, few, shown

MEAN = re.compile(r"(?i)(mean|average|avg|mittelwert|moyenne|promedio)\b")


def assemble(cells: pd.DataFrame, layout: Layout, reading: Reading) -> pd.DataFrame:
    if unknown := sorted(reading.text - set(layout.names)):
        raise TableError(f"text= names {unknown}, but the columns are {few(layout.names, 30)}.")
    columns = [Column(name, cells[i], reading) for i, name in enumerate(layout.names)]
    for column in (column for column in columns if column.cells.dtype == object):
        # Semicolons suggest decimal commas, and only an actual decimal point outweighs them.
        mark = mark_of(column.numbers)
        if mark and (reading.sep != ";" or mark in "," + "".join(column.numbers)):
            reading.marks.add(mark)
    if "," in reading.marks:
        reading.note("decimal commas")

    typed = {}
    for column, top in zip(columns, layout.columns):
        is_text = column.cells.dtype == object
        series = column.converted() if is_text else column.cells
        gaps = pd.isna(series.array)
        if gaps.all():
            column.note("empty columns dropped")
            continue
        if gaps.any():
            # Pandas does not say how the gaps that it found were spelled.
            found = list(column.cells[gaps] if is_text else filter(column.is_gap, top))
            spelled = few(
                (shown(gap) if gap else "empty" for gap in dict.fromkeys(found or [""])), 3
            )
            like = " or the like" * bool(gaps.sum() > len(found))
            column.note("cells taken as missing", f"{gaps.sum():,} × {spelled}{like}")
        if series.dtype.kind == "f" and np.isinf(series.to_numpy()).any():
            column.note("infinite values")
        typed[column.name] = series
    if not typed:
        raise TableError("Every cell under the header is empty or missing.")
    return tidied(pd.DataFrame(typed, copy=False), dict(zip(layout.names, layout.header)), reading)


def tidied(table: pd.DataFrame, written: dict[str, str], reading: Reading) -> pd.DataFrame:
    """Drop totals, and replace the line numbers by an index. `written` is the header by name."""
    while reading.footer_lines is None and (what := last_row_summary(table)):
        decision = f"skipped as the {what} of the rows above (footer_lines=0 keeps it)"
        reading.note(decision, f"line {table.index[-1]}")
        table = table.iloc[:-1].copy()
    name, first = table.columns[0], table.iloc[:, 0]
    if first.dtype.kind == "O":
        for line in first.index[first.isin(["Total", "TOTAL", "Subtotal", "Sum", "Summe"])]:
            reading.note("kept, though they may be totals", f"line {line}")
    table.index = pd.RangeIndex(len(table))
    if any(written.values()):
        if written[name] in ("", "Unnamed: 0") and table.shape[1] > 1 and is_index(first):
            table = table.set_index(name).rename_axis(None)
            reading.note("the unnamed first column is the index")
        if renamed := [shown(name) for name in table.columns if name != written[name]]:
            reading.note("names given to unnamed or repeated columns", *renamed)
    table.attrs["units"] = {name: unit for name, unit in reading.units.items() if name in table}
    return table


def is_index(column: pd.Series) -> bool:
    years = all(YEAR.fullmatch(str(value)) for value in column.iloc[:100])
    return column.dtype.kind == "i" and column.is_unique and not years


def last_row_summary(table: pd.DataFrame) -> str | None:
    """Say whether the last row is the sum or the mean of the others, whatever it is called."""
    last, rest = table.iloc[-1], table.iloc[:-1]
    words = [cell for cell in last if isinstance(cell, str)]
    numeric = [c for c in table.columns if table[c].dtype.kind in "if" and pd.notna(last[c])]
    if len(rest) < 2 or not numeric:
        return None
    if label := next(filter(MEAN.match, words), None):
        means = any(np.isclose(last[name], rest[name].mean(), rtol=0.01) for name in numeric)
        return "mean" if means and not (rest == label).to_numpy().any() else None
    sums = (np.isclose(last[name], rest[name].sum(), rtol=1e-6, atol=0) for name in numeric)
    if any(TOTAL.fullmatch(part) for word in words for part in word.split()):
        return "sum" if any(sums) else None
    # With few terms a matching sum can be chance: 1, 2, 3, 6.
    needed = 3 if pd.isna(last.iloc[0]) else 10
    return "sum" if all(sums) and (rest[numeric] > 0).to_numpy().sum() >= needed else None
