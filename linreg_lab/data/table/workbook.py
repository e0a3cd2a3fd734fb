"""Take columns of cells from a workbook."""

import warnings
from pathlib import Path

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .body import data_rows
from .cells import Stored, cleaned
from .header import Layout, find_layout
from .reading import Reading, Row, TableError, few, shown

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
MAX_CELLS = 20_000_000


def read_workbook(file: Path, reading: Reading) -> tuple[pd.DataFrame, Layout]:
    """Return the rows of data as text, by line."""
    # Newer versions of calamine ask for an option about merged cells that older ones refuse.
    quiet = warnings.catch_warnings(action="ignore", category=DeprecationWarning)
    try:
        with file.open("rb") as stream, quiet:
            book = CalamineWorkbook.from_filelike(stream)
            sheet = book.get_sheet_by_name(name := choose_sheet(book, reading.sheet))
    except CalamineError as error:
        raise TableError(
            f"This is not a workbook that can be opened ({error}). Unpack it if it is an archive; "
            "otherwise copy the table into a new workbook, without a password."
        ) from None
    if sheet.height * sheet.width > MAX_CELLS:
        raise TableError(f"Sheet {shown(name)} is past the limit of {MAX_CELLS:,} cells.")
    others = [shown(other) for other in book.sheet_names if other != name]
    reading.note(f"sheet {shown(name)}" + (f" (sheet= picks {few(others)})" if others else ""))
    numbered = enumerate(sheet.to_python(), start=sheet.start[0] + 1 if sheet.start else 1)
    rows = [Row(n, list(map(spelled, cells))) for n, cells in numbered]
    rows = [row for row in rows if row.line not in reading.skip_lines]
    layout = find_layout(rows, reading)
    lines, cells = zip(*data_rows(rows, layout, reading))
    return pd.DataFrame(list(cells), index=lines, dtype=object), layout


def choose_sheet(book: CalamineWorkbook, wanted: str | int | None) -> str:
    """Take the sheet asked for, or else the first visible one that is not small beside the rest."""
    names = book.sheet_names
    if wanted is not None:
        if wanted not in [*names, *range(len(names))]:
            raise TableError(f"There is no sheet {wanted!r}. Choose from {names}.")
        return wanted if isinstance(wanted, str) else names[wanted]
    sizes = {}
    for sheet in book.sheets_metadata if len(names) > 1 else []:
        if (sheet.visible, sheet.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet):
            top = book.get_sheet_by_name(sheet.name).to_python(nrows=100)
            cells = [cell for row in top for cell in row if cell != ""]
            sizes[sheet.name] = sum(1 if isinstance(cell, str) else 20 for cell in cells)
    return next((name for name in sizes if 4 * sizes[name] >= max(sizes.values())), names[0])


def spelled(cell: object) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        return Stored(repr(cell).removesuffix(".0"))
    return cleaned(str(cell))
