"""Turn columns of text into numbers, dates or words. A whole column decides, never one cell."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice
from operator import indexOf
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .cells import DATE, GAP, GAPS_AMONG_WORDS, Number, Stored, number
from .reading import Reading, TableError, few, shown

EXACT_DIGITS = 15  # a float keeps no more
IDENTIFIER = re.compile(rf"\+?0\d+|\d{{{EXACT_DIGITS + 1},}}")


@dataclass
class Column:
    name: str
    cells: Sequence[str] | np.ndarray
    lines: Sequence[int]
    reading: Reading

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all along the column: enough to rule out numbers or dates."""
        spread = self.cells[:: len(self.cells) // 200 + 1]
        filled = [cell for cell in spread if not self.is_gap(cell)]
        if len(filled) < 20:
            return list(islice(filterfalse(self.is_gap, self.cells), 200))
        return filled

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The cells that read as numbers, if most do."""
        mostly_words = 4 * sum(map(bool, map(number, self.sample))) < len(self.sample)
        if mostly_words or self.name in self.reading.text:
            return {}
        filled = [cell for cell in self.counts if not self.is_gap(cell)]
        found = {cell: parsed for cell in filled if (parsed := number(cell))}
        return found if 2 * self.total(found) > self.total(filled) else {}

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark, if cells such as 2,5 or 1,234,567 allow only one."""
        votes = Counter(m for n in self.numbers.values() if len(n.values) == 1 for m in n.values)
        return votes.most_common(1)[0][0] if votes else None

    def is_gap(self, cell: str) -> bool:
        return cell in self.reading.missing or (
            not cell[-1:].isdigit() and bool(GAP.fullmatch(cell))
        )

    def total(self, cells: Sequence[str] | Mapping[str, Any]) -> int:
        return sum(self.counts[cell] for cell in cells)

    def locate(self, cell: str) -> str:
        return f"{shown(cell)} on line {self.lines[indexOf(self.cells, cell)]}"

    def note(self, decision: str, detail: str = "") -> None:
        self.reading.note(decision, shown(self.name) + (f" ({detail})" if detail else ""))

    def note_gaps(self, gaps: Counter[str]) -> None:
        if 0 < gaps.total() < len(self.cells):
            spellings = few((shown(gap) if gap else "empty" for gap in gaps), 3)
            self.note("cells taken as missing", f"{gaps.total():,} × {spellings}")


def convert(columns: list[Column], marks: set[str]) -> dict[str, pd.Series]:
    """Give each column its type. `marks` are the decimal marks seen elsewhere in the file."""
    marks = marks | marks_in(columns)
    typed = {}
    for column in columns:
        series = as_numbers(column, marks) if column.numbers else as_dates(column)
        typed[column.name] = as_words(column) if series is None else series
    return typed


def marks_in(columns: list[Column]) -> set[str]:
    """The decimal marks that these columns show to the others."""
    # Semicolons suggest decimal commas, and only an actual decimal point outweighs them.
    return {
        column.mark
        for column in columns
        if column.mark
        and (column.reading.sep != ";" or column.mark in "," + "".join(column.numbers))
    }


def decimal_mark(column: Column, marks: set[str]) -> str | None:
    """Choose the column's decimal mark, or None when 1,234 or 1.234 could be either."""
    if settled := column.mark or column.reading.decimal:
        return settled
    torn = [cell for cell, n in column.numbers.items() if n.values["."] != n.values[","]]
    if not torn:
        return "."
    # No program writes both 950 and 1.200 unless the point groups thousands.
    points = [cell for cell in torn if "." in cell]
    grouped = any(cell.endswith("0") for cell in points) and any(map(str.isdecimal, column.numbers))
    semicolons = column.reading.sep == ";"
    if len(marks) == 1 and not (marks == {"."} and grouped and semicolons):
        return next(iter(marks))
    units = {n.unit for n in column.numbers.values()}
    if marks or semicolons or units & {"€", "EUR", "R$", "kr", "kr."}:
        return None
    if units & {"$", "US$", "USD", "£", "GBP", "¥", "₹"}:
        return "."
    return None if grouped or len(points) < len(torn) else "."


def as_numbers(column: Column, marks: set[str]) -> pd.Series | None:
    reading = column.reading
    for cell in column.numbers:
        if IDENTIFIER.fullmatch(cell) and not isinstance(cell, Stored):
            column.note("identifiers kept as text", f"such as {shown(cell)}")
            return None

    mark = decimal_mark(column, marks)
    unit, numbers = agreeing(column, mark or ".")
    gaps = [cell for cell in column.counts if cell not in numbers and column.is_gap(cell)]
    odd = [cell for cell in column.counts if cell not in numbers and not column.is_gap(cell)]
    if odd:
        rare = column.total(odd) <= max(2, len(column.cells) / 100)
        if rare and len(odd) <= 5 and column.total(odd) < column.total(numbers):
            on_top = " If the names are further down, pass header_line=." * (column.cells[0] in odd)
            raise TableError(
                f"Column {shown(column.name)} holds numbers{f' in {unit}' if unit else ''}, except "
                f"{few(map(column.locate, odd))}. Correct the file, or pass missing={odd!r} to "
                f"leave a gap there, or text={[column.name]!r} to keep the column as text.{on_top}"
            )
        column.note("numbers mixed with other text, kept as text", column.locate(odd[0]))
        return None

    torn = next((cell for cell, n in numbers.items() if len(set(n.values.values())) > 1), None)
    if mark is None:
        example = column.numbers[torn or ""].values
        raise TableError(
            f"In column {shown(column.name)}, {column.locate(torn or '')} could be "
            f"{example['.']:g} or {example[',']:g}, and nothing in the file settles it. "
            'Pass decimal="." for the first or decimal="," for the second.'
        )
    if torn and not column.mark and (mark == "," or "," in torn or reading.sep != ","):
        column.note(
            "thousands or decimals", f"{shown(torn)} read as {numbers[torn].values[mark]:g}"
        )
    elif mark == "," and column.mark:
        reading.note("decimal commas")
    if unit:
        reading.units[column.name] = unit
        column.note(f"numbers in {unit}")
    if negative := next((cell for cell, n in numbers.items() if n.accounting), None):
        column.note("read as negative", shown(negative))

    codes = {code.values.get(".") for code in map(number, reading.missing) if code}
    values = {cell: n.values[mark] for cell, n in numbers.items()}
    gaps += [cell for cell, value in values.items() if value in codes]
    column.note_gaps(Counter({gap: column.counts[gap] for gap in gaps}))
    values |= dict.fromkeys(gaps, np.nan)
    series = pd.Series(np.fromiter(map(values.__getitem__, column.cells), float))
    whole = all(value.is_integer() and abs(value) < 2**53 for value in values.values())
    return series.astype("int64") if whole and not any(mark in c for c in values) else series


def agreeing(column: Column, mark: str) -> tuple[str, dict[str, Number]]:
    """Find the column's unit, and the numbers that share it and the decimal mark."""
    units: Counter[str] = Counter()
    for cell, parsed in column.numbers.items():
        units[parsed.unit] += column.counts[cell]
    unit = units.most_common(1)[0][0]
    # A bare 5 among dollars is in dollars. A bare 0.5 among percentages may be 50%.
    money = [sign for sign, _ in units.most_common() if sign in ("$", "€", "£", "¥", "₹")]
    unit, allowed = (money[0], {money[0], ""}) if money else (unit, {unit})
    return unit, {
        cell: n
        for cell, n in column.numbers.items()
        if mark in n.values and (n.unit in allowed or (not n.unit and n.values[mark] == 0))
    }


def as_dates(column: Column) -> pd.Series | None:
    dated = [cell for cell in column.sample if DATE.fullmatch(cell)]
    if 2 * len(dated) <= len(column.sample) or column.name in column.reading.text:
        return None
    cells = pd.Series(column.cells, dtype=object, copy=False)
    if column.reading.missing:
        cells = cells.mask(cells.isin(column.reading.missing), "")
    found = {}
    for form in date_forms(dated[0], column.reading.dayfirst):
        with suppress(ValueError):  # time zones that differ
            dates = pd.to_datetime(cells, format=form, errors="coerce")
            unread = Counter(cells[dates.isna()])
            if all(map(column.is_gap, unread)):
                found[form], gaps = dates, unread
    if not found:
        column.note("dates kept as text, as no one format with a full year fits them all")
        return None
    (form, dates), *others = found.items()
    if any(not dates.equals(other) for _, other in others):
        column.note("dates kept as text until you pass dayfirst=True or dayfirst=False")
        return None
    order = "day first" if form.startswith("%d") else "month first" if form != "ISO8601" else ""
    column.note("dates", "" if form.startswith("%Y") else order)
    column.note_gaps(gaps)
    return dates


def date_forms(example: str, dayfirst: bool | None) -> list[str]:
    if re.match(r"\d{4}-", example):
        return ["ISO8601"]
    # The order comes from the whole column, so the example must not favour one.
    if match := re.match(r"\d\d?([-/.])\d\d?\1\d{4}", example):
        time = re.sub(r"\d+:", "11:", example[match.end() :], count=1).replace("PM", "AM")
        example = match[1].join(["01", "02", "2000"]) + time
        orders = [True] if match[1] == "." else [True, False]  # dots only ever go day first
        orders = orders if dayfirst is None else [dayfirst]
    else:
        orders = [False]
    with warnings.catch_warnings(action="ignore"):
        forms = [guess_datetime_format(example, dayfirst=order) for order in orders]
    return [form for form in forms if form and "%Y" in form]


def as_words(column: Column) -> pd.Series:
    reading = column.reading
    as_written = column.name in reading.text
    series = pd.Series(column.cells, copy=False)
    missing = series.isin(reading.missing | ({""} if as_written else GAPS_AMONG_WORDS))
    gaps = Counter(series[missing])
    # Beside EU and APAC, or FR and ZA, NA is North America or Namibia.
    codes = [cell for cell in column.sample if re.fullmatch("[A-Z]{2,5}", cell)]
    among_codes = 2 * len(codes) > len(column.sample) and not {"MALE", "YES", "TRUE"} & set(codes)
    if among_codes and "NA" in gaps and "NA" not in reading.missing:
        del gaps["NA"]
        missing &= series != "NA"
        column.note("'NA' kept as a code, unless you pass missing=['NA']")
    column.note_gaps(gaps)
    logical = (cell.lower() in ("true", "false") for cell in column.cells)
    if not as_written and all(logical):
        return series.str.lower() == "true"
    return series.mask(missing) if gaps else series
