"""Cells that are not yet amounts: codes for "missing", and dates."""

import numpy as np
import pandas as pd

from ...plot.labels import short
from .notes import counted, named
from .survey import kind_of

NINES = [99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999, 9999999]
CODES = [sign * code for code in [*NINES, np.inf] for sign in (1, -1)]


def blank_codes(table: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    """Make values such as −999 missing, where they lie far from the others in `like`.

    Far means beyond them by twice their range, or below zero when none of them is. Infinity always
    counts.

    >>> ages = pd.DataFrame({"age": [20, 99, 65, -999]})
    >>> blank_codes(ages, like=ages)["age"].tolist()
    'age': took -999 to mean missing in 1 row, as the other values run from 20 to 65.
    [20.0, 99.0, 65.0, nan]
    """
    table = table.copy()
    for name in table.select_dtypes("number").columns:
        column = table[name]
        if not (suspect := column.isin(CODES)).any():
            continue
        usual = like[name][~like[name].isin(CODES)]
        low, high = usual.min(), usual.max()
        far = ~column.between(low - 2 * (high - low), high + 2 * (high - low))
        coded = suspect & (far | ((column < 0) & (low >= 0)))
        coded = (coded & (low < high)) | column.isin([np.inf, -np.inf])
        if coded.any():
            codes = " and ".join(f"{code:.8g}" for code in sorted(set(column[coded])))
            print(
                f"{named(name)}: took {codes} to mean missing in {counted(coded.sum(), 'row')}, "
                f"as the other values run from {short(low)} to {short(high)}."
            )
            table[name] = column.mask(coded)
    return table


def dates_as_numbers(table: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    """Count each date in days from the first in `like`, or in years if they span over four."""
    table = table.copy()
    for name in [name for name in table.columns if kind_of(table[name]) == "date"]:
        first, last = like[name].min(), like[name].max()
        unit, days = ("years", 365.25) if last - first > pd.Timedelta(days=1461) else ("days", 1)
        table[name] = (table[name] - first) / pd.Timedelta(days=days)
        table.attrs["units"] = table.attrs.get("units", {}) | {name: unit}
        if pd.notna(first):
            print(f"{named(name)}: dates, now counted in {unit} from {first:%Y-%m-%d}.")
    return table
