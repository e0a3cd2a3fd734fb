"""Last looks at a typed table, for rows and columns that are not data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .body import MEAN, TOTAL
from .layout import Layout, is_year
from .reading import Reading, TableError, few, shown


def tidy(
    table: pd.DataFrame, layout: Layout, lines: Sequence[int], reading: Reading
) -> pd.DataFrame:
    if unknown := reading.text - set(table.columns):
        raise TableError(
            f"text= names {few(map(shown, sorted(unknown)))}, but the columns are "
            f"{few(map(shown, table.columns), 30)}."
        )
    written = dict(zip(table.columns, layout.names))
    reading.units |= {name: unit for name, unit in zip(table.columns, layout.units) if unit}
    empty = table.columns[table.iloc[0].isna()]
    for name in empty[table[empty].isna().all()]:
        reading.note("empty columns dropped", shown(name))
        del table[name]
    if table.empty:
        raise TableError("Every cell under the header is empty or missing.")

    while reading.footer_lines is None and (what := last_row_summary(table)):
        decision = f"skipped as the {what} of the rows above (footer_lines=0 keeps it)"
        reading.note(decision, f"line {lines[len(table) - 1]}")
        table = table.iloc[:-1].copy()
    first = table.columns[0]
    if table[first].dtype.kind == "O":
        totals = table[first].isin(["Total", "TOTAL", "Subtotal", "Sum", "Summe", "Gesamt"])
        for row in np.flatnonzero(totals).tolist():
            reading.note("kept, though they may be totals", f"line {lines[row]}")

    for name in table.columns:
        if table[name].dtype.kind == "f" and np.isinf(table[name].to_numpy()).any():
            reading.note("infinite values", shown(name))

    if any(layout.names):
        if written[first] in ("", "Unnamed: 0") and table.shape[1] > 1 and is_index(table[first]):
            table = table.set_index(first).rename_axis(None)
            reading.note("the unnamed first column is the index")
        for name in table.columns:
            if name != written[name]:
                reading.note("names given to unnamed or repeated columns", shown(name))
    return table


def is_index(column: pd.Series) -> bool:
    years = all(is_year(str(value)) for value in column.iloc[:100])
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
    if not all(sums):
        return None
    # With few terms a matching sum can be chance: 1, 2, 3, 6.
    terms = (rest[numeric] > 0).to_numpy().sum()
    return "sum" if terms >= (3 if pd.isna(last.iloc[0]) else 10) else None
