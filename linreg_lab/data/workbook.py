"""Take rows of cells from a workbook."""

import io
import warnings

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .cells import Stored
from .reading import Reading, Row, TableError, few, shown
from .source import cleaned

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
MAX_CELLS = 20_000_000


def sheet_rows(raw: bytes, reading: Reading) -> list[Row]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        # Newer versions ask for an option about merged cells that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            name = choose_sheet(book, reading)
            sheet = book.get_sheet_by_name(name)
    except CalamineError as error:
        raise TableError(
            f"This is not a workbook that can be opened ({error}). Unpack it if it is an archive; "
            "otherwise copy the table into a new workbook, without a password."
        ) from None
    if sheet.height * sheet.width > MAX_CELLS:
        raise TableError(f"Sheet {shown(name)} is past the limit of {MAX_CELLS:,} cells.")
    others = [shown(other) for other in book.sheet_names if other != name]
    reading.note(f"sheet {shown(name)}" + (f" (sheet= picks {few(others)})" if others else ""))
    first_line = sheet.start[0] + 1 if sheet.start else 1
    return [
        Row(line, list(map(spelled, cells)))
        for line, cells in enumerate(sheet.to_python(), start=first_line)
        if line not in reading.skip_lines
    ]


def choose_sheet(book: CalamineWorkbook, reading: Reading) -> str:
    """Take the sheet asked for, or else the first that is not small beside the largest."""
    names = book.sheet_names
    if reading.sheet is not None:
        if reading.sheet in names:
            return str(reading.sheet)
        if isinstance(reading.sheet, int) and 0 <= reading.sheet < len(names):
            return names[reading.sheet]
        raise TableError(f"There is no sheet {reading.sheet!r}. Choose from {names}.")
    visible = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if len(visible) < 2:
        return (visible or names)[0]
    sizes = {}
    for name in visible:
        top = book.get_sheet_by_name(name).to_python(nrows=100)
        sizes[name] = sum(
            isinstance(cell, float | int) + 0.05 * (cell != "") for r in top for cell in r
        )
    return next(name for name in visible if 4 * sizes[name] >= max(sizes.values()))


def spelled(cell: object) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        return Stored(repr(cell).removesuffix(".0"))
    return cleaned(str(cell)).strip()
