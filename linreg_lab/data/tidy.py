"""Last looks at a typed table, for rows and columns that are not data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .layout import STATISTIC, TOTAL, Layout, is_year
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
        for row in np.flatnonzero(totals):
            reading.note("kept, though they may be totals", f"line {lines[row]}")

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
    if len(table) < 4:
        return None
    last = table.iloc[-1]
    words = [cell for cell in last if isinstance(cell, str)]
    labelled = any(STATISTIC.fullmatch(word) or TOTAL.match(word) for word in words)
    numeric = [name for name in table if table[name].dtype.kind in "if" and pd.notna(last[name])]
    sums = 0
    for name in numeric:
        above = table[name].iloc[:-1]
        if labelled and above.nunique() > 1 and np.isclose(last[name], above.mean(), rtol=2e-3):
            repeated = table.iloc[:-1].isin(words).to_numpy().any()
            return None if repeated else "mean"
        if np.isclose(last[name], above.sum(), rtol=1e-6, atol=0) and (above > 0).sum() > 2:
            sums += 1
        elif not labelled:
            return None
    # One matching sum can be chance: 1, 2, 3, 6.
    return "sum" if sums > 1 or (sums and (labelled or last.isna().any())) else None
