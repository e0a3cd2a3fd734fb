"""A first look at a table: what its columns hold, and how its rows are related."""

import difflib
import os
import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..bundled import FOLDER, sources
from .notes import named

FEWEST_ROWS = 8  # two to test on, and six to share among the folds
CLOCK_NAMES = {"time", "timestamp", "day", "week", "month", "quarter", "period"}
GROUP_NAMES = {"subject", "participant", "patient"}
FEWEST_GROUPS = 10  # two to test on, and enough left for five folds


def locate(path: Any) -> Any:
    """The file of the bundled set called `path`. Any other path comes back as it is."""
    bundled = isinstance(path, str) and path in sources() and not os.path.isfile(path)
    return FOLDER / f"{path}.csv" if bundled else path


def kind_of(column: pd.Series) -> str:
    return {"i": "number", "u": "number", "f": "number", "M": "date"}.get(column.dtype.kind, "text")


def words_in(name: str) -> list[str]:
    """The words of a column's name.

    >>> words_in("PassengerId"), words_in("model_year")
    (['passenger', 'id'], ['model', 'year'])
    """
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def words_among_numbers(column: pd.Series) -> list[str]:
    """The cells that keep a column from being numbers, if most of it is.

    >>> words_among_numbers(pd.Series(["7", "2,5", "10+", "3"]))
    ['10+']
    """
    cells = column.dropna().astype(str)
    is_number = cells.str.fullmatch(r"[-−+]?(?!0\d)[\d.,]+")  # a leading zero marks a label
    return list(cells[~is_number].unique()) if 2 * is_number.sum() > len(cells) else []


def overview(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each column: its kind, its gaps, its number of different values and its range."""

    def describe(column: pd.Series) -> list[object]:
        kind, values = kind_of(column), column.dropna()
        if kind == "text" or values.empty:
            holds = ", ".join(str(value)[:20] for value in values.unique()[:3])
            holds += ", …" * (values.nunique() > 3)
        else:
            write = ("{:.8g}" if kind == "number" else "{:%Y-%m-%d}").format
            holds = f"{write(values.min())} to {write(values.max())}"
        return [kind, len(column) - len(values), values.nunique(), holds]

    rows = [describe(table[name]) for name in table]
    return pd.DataFrame(rows, table.columns, ["kind", "missing", "different", "holds"])


def check_name(table: pd.DataFrame, name: object, setting: str) -> None:
    if isinstance(name, str) and name in table:
        return
    names, typed = {column.lower(): column for column in table.columns}, str(name).strip().lower()
    close = difflib.get_close_matches(typed, names, 1) or [key for key in names if typed in key]
    guess = f" Did you mean {names[close[0]]!r}?" if close and isinstance(name, str) else ""
    raise ValueError(
        f"{setting} names {name!r}, but no column is called that.{guess} Type one of these "
        f"names, in quotes: {named(*table.columns, limit=40)}."
    )


def check_settings(table: pd.DataFrame, target: str, **settings: Iterable[str]) -> None:
    """Refuse a target that regression cannot predict, and settings that name no column."""
    check_name(table, target, "TARGET")
    for setting, names in settings.items():
        if isinstance(names, str):
            raise ValueError(f"{setting.upper()} needs brackets, as in [{names!r}].")
        for name in names:
            check_name(table, name, setting.upper())
            if name == target and setting != "codes":
                raise ValueError(f"{name!r} is the target. Take it out of {setting.upper()}.")
    values = table[target].dropna()
    if (kind := kind_of(values)) != "number":
        if words := words_among_numbers(values):
            raise ValueError(
                f"{target!r} is mostly numbers, but also holds {named(*words)}. Correct those "
                "cells in the file, or make them gaps by adding missing=[...] to read_table."
            )
        numbers = [name for name in table if kind_of(table[name]) == "number"]
        advice = f"Choose from {named(*numbers, limit=40)}." if numbers else "This file has none."
        raise ValueError(
            f"{target!r} holds {'dates' if kind == 'date' else 'text'}, such as "
            f"{named(*values.iloc[:1])}. Regression predicts an amount (predicting a label is "
            f"classification), so TARGET must be a column of numbers. {advice}"
        )
    if len(values) < FEWEST_ROWS:
        raise ValueError(
            f"Only {len(values)} row(s) have a value of {target!r}. Holding rows out takes at "
            f"least {FEWEST_ROWS}. Collect more, or draw one line with lab.fit_line."
        )
    if values.nunique() == 1:
        raise ValueError(f"{target!r} never changes, so there is nothing to predict. Pick another.")


def tells_time(column: pd.Series) -> bool:
    words = words_in(str(column.name))
    by_name = bool({"year", "yr", "date"} & set(words)) or " ".join(words) in CLOCK_NAMES
    if kind_of(column) == "text":  # such as 2024-Q1, where sorting the text sorts the times
        return by_name and bool(column.dropna().astype(str).str.match(r"\d{4}").all())
    return by_name or kind_of(column) == "date"


def time_column(table: pd.DataFrame, target: str, choice: str | bool | None = None) -> str | None:
    """The column to put the rows in time order by, or None. Prints what was decided.

    With no `choice`, that is a column of dates or years that only rises or only falls.
    """
    if choice is False:
        print("TIME is False, so the test rows are drawn at random.")
        return None
    if choice:
        check_name(table, choice, "TIME")
        if kind_of(table[choice]) == "text" and not tells_time(table[choice].rename("date")):
            raise ValueError(f"TIME names {choice!r}, which is text. Name dates or numbers.")
        print(f"The rows are put in order of {named(choice)}, and the latest are the test rows.")
        return str(choice)
    clocks = [name for name in table.columns if name != target and tells_time(table[name])]
    for name in clocks:
        times = table[name].dropna()
        if times.nunique() > 2 and (times.is_monotonic_increasing or times.is_monotonic_decreasing):
            print(f"The rows are in order of {named(name)}, so the latest are the test rows.")
            print("That tests forecasting. To draw them at random instead, set TIME = False.")
            return name
    print("No column shows the rows to be in time order, so the test rows are drawn at random.")
    if clocks:
        print(f"If your aim is to forecast and {named(clocks[0])} says when, name it in TIME.")
    return None


def group_column(table: pd.DataFrame, target: str) -> str | None:
    """An identifier that several rows share, as a patient's visits do, or None. Prints it."""
    for name in table.columns.drop(target):
        words, column = words_in(name), table[name]
        names_cases = "id" in (words[0], words[-1]) or " ".join(words) in GROUP_NAMES
        if not names_cases or column.dtype == "category":
            continue
        sizes = column.value_counts(dropna=False)
        if FEWEST_GROUPS <= len(sizes) <= len(table) / 1.5 and sizes.max() <= len(table) / 5:
            print(
                f"The rows come in {len(sizes):,} groups by {named(name)}, so whole groups are "
                "held out, and that column is no feature.\nThat tests prediction for new groups. "
                "To predict for these same ones, list it in CATEGORIES."
            )
            return str(name)
    return None
