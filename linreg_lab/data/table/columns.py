"""Turn columns of text into numbers, dates or words. A whole column decides, never one cell."""

import re
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .cells import DATE, GAP, GAPS, IDENTIFIER, Number, Stored, mark_of, number
from .reading import Reading, TableError, few, shown


@dataclass
class Column:
    name: str
    cells: pd.Series  # text, indexed by line
    reading: Reading

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all along the column: enough to rule out numbers or dates."""
        spread = list(filterfalse(self.is_gap, self.cells.iloc[:: len(self.cells) // 200 + 1]))
        return spread if spread[20:] else list(islice(filterfalse(self.is_gap, self.cells), 200))

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The spellings that read as numbers, if most cells do."""
        mostly = 2 * sum(map(bool, map(number, self.sample))) > len(self.sample)
        if not mostly or self.name in self.reading.text:
            return {}
        return {c: n for c in self.cells.unique() if (n := number(c)) and not self.is_gap(c)}

    def is_gap(self, cell: str) -> bool:
        return cell in self.reading.missing or bool(GAP.fullmatch(cell))

    def locate(self, cell: str) -> str:
        return f"{shown(cell)} on line {self.cells.eq(cell).idxmax()}"

    def note(self, decision: str, detail: str = "") -> None:
        self.reading.note(decision, shown(self.name) + (f" ({detail})" if detail else ""))

    def converted(self) -> pd.Series:
        if self.numbers:
            return as_numbers(self)
        dates = list(filter(DATE.fullmatch, self.sample))
        dated = 2 * len(dates) > len(self.sample) and self.name not in self.reading.text
        return as_dates(self, dates[0]) if dated else as_words(self)


def decimal_mark(column: Column, torn: list[str]) -> str:
    """Choose the mark for a column whose `torn` cells, such as 1,234, could have either."""
    marks, semicolons = column.reading.marks, column.reading.sep == ";"
    # No program writes both 950 and 1.200 unless the point groups thousands.
    points = [cell for cell in torn if "." in cell]
    grouped = any(cell.endswith("0") for cell in points) and any(map(str.isdecimal, column.numbers))
    units = {n.unit for n in column.numbers.values()}
    if len(marks) == 1 and not (marks == {"."} and grouped and semicolons):
        return next(iter(marks))
    if not (marks or semicolons or units & {"€", "EUR", "R$", "kr", "kr."}):
        dollars = units & {"$", "US$", "USD", "£", "GBP", "¥", "₹"}
        if dollars or (points == torn and not grouped):
            return "."
    values = column.numbers[torn[0]].values
    raise TableError(
        f"In column {shown(column.name)}, {column.locate(torn[0])} could be {values['.']:g} or "
        f"{values[',']:g}, and nothing in the file settles it. "
        'Pass decimal="." for the first or decimal="," for the second.'
    )


def as_numbers(column: Column) -> pd.Series:
    cells, reading, numbers = column.cells, column.reading, column.numbers
    for cell in filter(IDENTIFIER.fullmatch, numbers):
        if not isinstance(cell, Stored):
            column.note("identifiers kept as text", f"such as {shown(cell)}")
            return as_words(column)

    # A bare 5 among dollars is in dollars. A bare 0.5 among percentages may be 50%.
    units = Counter(n.unit for n in map(number, column.sample) if n).most_common()
    money = [sign for sign, _ in units if sign in ("$", "€", "£", "¥", "₹")]
    unit, mark = money[0] if money else units[0][0], mark_of(numbers)
    fitting = {
        cell: n.values
        for cell, n in numbers.items()
        if (n.unit == unit or not (n.unit or (any(n.values.values()) and not money)))
        and (mark is None or mark in n.values)
    }
    if odd := [cell for cell in cells.unique() if cell not in fitting and not column.is_gap(cell)]:
        count = cells.isin(odd).sum()
        if (
            len(odd) <= 5
            and count <= max(2, len(cells) / 100)
            and count < cells.isin(fitting).sum()
        ):
            raise TableError(
                f"Column {shown(column.name)} holds numbers{f' in {unit}' if unit else ''}, except "
                f"{few(map(column.locate, odd))}. Correct the file, or pass missing={odd!r} to "
                f"leave a gap there, text={[column.name]!r} to keep the column as text, or "
                "header_line= if that line holds the names."
            )
        column.note("numbers mixed with other text, kept as text", column.locate(odd[0]))
        return as_words(column)

    if not mark and (torn := [cell for cell, n in fitting.items() if n["."] != n[","]]):
        mark = reading.decimal or decimal_mark(column, torn)
        if mark == "," or "," in torn[0] or reading.sep != ",":
            value = fitting[torn[0]][mark]
            column.note("thousands or decimals", f"{shown(torn[0])} read as {value:g}")
    if unit:
        reading.units[column.name] = unit
        column.note(f"numbers in {unit}")
    if negative := next((cell for cell, n in numbers.items() if n.accounting), None):
        column.note("read as negative", shown(negative))
    mark = mark or "."
    codes = {code.values.get(".") for code in map(number, reading.missing) if code}
    values = {cell: n[mark] for cell, n in fitting.items() if n[mark] not in codes}
    series = cells.map(values).astype(float)
    whole = all(v.is_integer() and abs(v) < 2**53 and mark not in c for c, v in values.items())
    return series.astype("int64") if whole and not series.hasnans else series


def as_dates(column: Column, example: str) -> pd.Series:
    codes, distinct = pd.factorize(column.cells)
    distinct = distinct.where(~distinct.isin(column.reading.missing), "")
    found = {}
    for form in date_forms(example, column.reading.dayfirst):
        with suppress(ValueError):  # time zones that differ
            dates = pd.to_datetime(distinct, format=form, errors="coerce", cache=False)
            if all(map(column.is_gap, distinct[dates.isna()])):
                found[form] = dates
    if not found:
        column.note("dates kept as text, as no one format with a full year fits them all")
        return as_words(column)
    (form, dates), *others = found.items()
    if any(not dates.equals(other) for _, other in others):
        column.note("dates kept as text until you pass dayfirst=True or dayfirst=False")
        return as_words(column)
    column.note("dates", {"%d": "day first", "%m": "month first"}.get(form[:2], ""))
    return pd.Series(dates.take(codes), index=column.cells.index)


def date_forms(example: str, dayfirst: bool | None) -> list[str]:
    if re.match(r"\d{4}-", example):
        return ["ISO8601"]
    orders = [False]
    # The order comes from the whole column, so the example must not favour one.
    if match := re.match(r"\d\d?([-/.])\d\d?\1\d{4}", example):
        time = re.sub(r"\d+:", "11:", example[match.end() :], count=1).replace("PM", "AM")
        example = match[1].join(["01", "02", "2000"]) + time
        orders = [True] if match[1] == "." else [True, False]  # dots only ever go day first
        orders = orders if dayfirst is None else [dayfirst]
    with warnings.catch_warnings(action="ignore"):
        forms = [guess_datetime_format(example, dayfirst=order) for order in orders]
    return [form for form in forms if form and "%Y" in form]


def as_words(column: Column) -> pd.Series:
    cells, missing = column.cells, column.reading.missing
    as_written = column.name in column.reading.text
    if not as_written and all(cell.lower() in ("true", "false") for cell in cells):
        return cells.str.lower() == "true"
    gaps = missing | ({""} if as_written else GAPS)
    # Beside EU and APAC, or FR and ZA, NA is North America or Namibia.
    codes = [cell for cell in column.sample if re.fullmatch("[A-Z]{2,5}", cell)]
    among_codes = 2 * len(codes) > len(column.sample) and not {"MALE", "YES", "TRUE"} & set(codes)
    if among_codes and "NA" not in missing and cells.eq("NA").any():
        gaps -= {"NA"}
        column.note("'NA' kept as a code, unless you pass missing=['NA']")
    return cells.infer_objects().mask(cells.isin(gaps))
