"""Find the table among a file's rows: what stands above it, its header, and its first row."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from .cells import kind, number
from .reading import Reading, Row, TableError, shown

LOOK_AHEAD = 300  # rows that decide the separator and the header
COMMENTS = ("#", "//", "```", "% ", "@relation", "@attribute", "@data")
UNIT = re.compile(
    r"[kcmµ]?[mgs][²³23]?|°.|%|[€$£]|\w{1,4}/\w{1,3}|[kM](Pa|Wh?|N|J)|h?Pa|m[lLVA]|ppm|Hz|EUR|USD"
    r"|GBP|lbs?|ft|mph|sec|years|days|hours|deg ?[CF]?"
)


@dataclass
class Layout:
    names: list[str]  # as the header has them: some may be empty or repeated
    values: set[int]  # positions of the columns that hold numbers or dates
    first_line: int
    units: list[str]


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def is_comment(row: Row) -> bool:
    first = row.cells[0]
    return first.startswith(COMMENTS) and not re.fullmatch(r"#(N/A|\S+[!?])", first)


def excerpt(row: Row) -> str:
    return f"{row.line} ({shown(' '.join(filled(row)))})"


def find_layout(rows: list[Row], reading: Reading) -> Layout:
    """Find the header and the first row of data among rows that are not empty."""
    if reading.header_line:
        if all(row.line != reading.header_line for row in rows):
            raise TableError(f"header_line={reading.header_line}, but that line is empty.")
        top = [row for row in rows if row.line >= reading.header_line][:LOOK_AHEAD]
    else:
        top = rows[:LOOK_AHEAD]
    sample = [row for row in top[(len(top) + 1) // 3 :] if not is_comment(row)] or top
    width = Counter(len(row.cells) for row in sample).most_common(1)[0][0]
    sample = [row for row in sample if len(row.cells) == width]
    kinds = {}
    for i in range(width):
        seen = Counter(kind(row.cells[i]) for row in sample[-60:])
        del seen["gap"]
        for value in ("number", "date"):
            if seen[value] and 2 * seen[value] >= seen.total():
                kinds[i] = value

    if reading.header_line:
        header, body = [top[0]], top[1:]
    else:
        header, body = split_header(top, width, sample, kinds, reading)
    units: list[str] = []
    if header and body and is_labels(body[0], kinds) and is_units(body[0]):
        units = [cell.strip("()[]") if kind(cell) == "word" else "" for cell in body[0].cells]
        reading.note(f"units on line {body[0].line}")
        body = body[1:]
    if not body:
        raise TableError("There is a header but no rows of data under it.")

    if above := [row for row in rows if row.line < (header or body)[0].line]:
        numeric = [row for row in above if len(filled(row)) > 1 and all(map(number, filled(row)))]
        if len(numeric) > 1 and not reading.header_line:
            raise TableError(
                f"Line {excerpt(numeric[0])} looks like data, but does not fit the table further "
                f"down. Keep one table in the file, or pass header_line={(header or body)[0].line} "
                "for the lower one."
            )
        others = (str(row.line) for row in above[1:])
        reading.note("lines skipped above the table", excerpt(above[0]), *others)
    if not header:
        reading.note(f"no header (pass header_line={body[0].line} if that line holds names)")
    names = column_names(header, body, width, reading) if header else [""] * width
    return Layout(names, set(kinds), body[0].line, units + [""] * (len(names) - len(units)))


def split_header(
    top: list[Row], width: int, sample: list[Row], kinds: dict[int, str], reading: Reading
) -> tuple[list[Row], list[Row]]:
    """Skip titles and comments; return the header's rows (perhaps none) and the rows below."""
    usual = sorted(len(filled(row)) for row in sample)[len(sample) // 2]

    def is_title(row: Row) -> bool:
        count = len(filled(row))
        if len(row.cells) == width and is_data(row, kinds) and not is_comment(row):
            return count <= 2 < usual and row.cells[0].endswith(":")
        if len(row.cells) == width == 2 and not row.cells[0]:  # an unnamed index and one name
            return False
        numbered = row.cells[0] == "#" and len(row.cells) == width and reading.sep != " "
        return 2 * count <= usual or (is_comment(row) and not numbered)

    # Export details such as "Rows,397" can look like data, but end with an empty line.
    for i, (above, row) in enumerate(pairwise(top[:30])):
        if len(filled(above)) > 2 or kind(filled(above)[0]) != "word":
            break
        headed = is_labels(row, kinds) and not is_title(row) and len(row.cells) == width
        if row.line > above.line + 1 and headed and not is_units(row):
            if not (is_labels(top[0], kinds) and is_data(above, kinds) and i > 2):
                top = top[i + 1 :]
            break

    def is_stray(row: Row, below: Row) -> bool:
        """Whether this is a sentence that the separator happened to cut, above the real header."""
        follows = len(below.cells) == width and is_labels(below, kinds)
        return len(row.cells) != width and follows and not is_units(below)

    start = 0
    for i, row in enumerate(top[:-1]):
        if len(row.cells) == width and is_data(row, kinds) and not is_title(row):
            break
        if (is_title(row) and start == i) or is_stray(row, top[i + 1]):
            start = i + 1
        elif not kinds:
            break
    first, rest = top[start], top[start + 1 :]
    if reading.header_line == 0:
        return [], top[start:]
    if not kinds or is_numeric_header(first, rest, kinds):
        return [first], rest
    if is_data(first, kinds):
        # NumPy and many instruments write the header as the last comment.
        above = top[start - 1]
        if start and is_comment(above):
            cells = [above.cells[0].lstrip("#/% "), *above.cells[1:]]
            cells = cells[1:] if len(cells) > width and not cells[0] else cells
            if len(cells) == width:
                return [Row(above.line, cells)], top[start:]
        elif start and is_labels(above, kinds) and len(filled(above)) > 1:
            return [above], top[start:]
        return [], top[start:]
    if rest and is_labels(rest[0], kinds) and not is_units(rest[0]):
        if len(set(filled(first))) < len(set(filled(rest[0]))):  # names of groups of columns
            return [first, rest[0]], rest[1:]
        if len(kinds) > 1:  # above a lone column of numbers, a word is more likely a typo
            raise TableError(
                f"Lines {excerpt(first)} and {excerpt(rest[0])} both look like a header. Pass "
                f"header_line={rest[0].line} for the second, or skip_lines=[{rest[0].line}]."
            )
    repeats = len(set(filled(first))) < len(filled(first))
    if repeats and start and len(filled(above := top[start - 1])) > 1 and len(above.cells) == width:
        return [above, first], rest
    return [first], rest


def matches(row: Row, kinds: dict[int, str]) -> list[bool]:
    """For each filled cell above numbers or dates, whether it is one too."""
    found = {i: kind(cell) for i, cell in enumerate(row.cells) if i in kinds}
    return [found[i] == kinds[i] for i in found if found[i] != "gap"]


def is_data(row: Row, kinds: dict[int, str]) -> bool:
    found = matches(row, kinds)
    return bool(kinds) and all(found) and (bool(found) or len(filled(row)) == len(row.cells) > 1)


def is_labels(row: Row, kinds: dict[int, str]) -> bool:
    found = matches(row, kinds)
    return bool(found) and not any(found)


def is_units(row: Row) -> bool:
    """Whether labels are units: all in brackets, or mostly short with a well-known one."""
    cells = [cell for cell in row.cells if kind(cell) != "gap"]
    short = sum(len(cell) <= 4 or bool(UNIT.fullmatch(cell.strip("()[]"))) for cell in cells)
    known = any(UNIT.fullmatch(cell.strip("()[]")) for cell in cells)
    return all(cell[0] in "([" for cell in cells) or (known and 2 * short >= len(cells))


def is_numeric_header(row: Row, below: list[Row], kinds: dict[int, str]) -> bool:
    """Whether a first row that holds numbers, such as years, is the header all the same."""
    found = {i: number(cell) for i, cell in enumerate(row.cells) if kinds.get(i) == "number"}
    labels = {i: next(iter(n.values.values())) for i, n in found.items() if n}
    if not labels or not below or len(row.cells) != len(below[0].cells):
        return False
    cells = [r.cells[i] for r in below[:20] for i in labels if i < len(r.cells) and r.cells[i]]
    steps = [b - a for a, b in pairwise(labels.values())]
    ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    whole = all(row.cells[i].isdecimal() for i in labels)
    years = all(is_year(row.cells[i]) for i in labels) and 2 * sum(map(is_year, cells)) < len(cells)
    if years and steps and ordered and max(map(abs, steps)) <= 25:
        return True
    agree = matches(row, kinds)
    if all(agree):
        counting = list(labels.values()) == list(range(len(labels))) and len(steps) > 0
        even = len(steps) > 1 and len(set(steps)) == 1 and ordered
        fractions_below = not any(cell.isdecimal() for cell in cells)
        lone_year = years and not steps
        if not (lone_year or (whole and (counting or even or years) and fractions_below)):
            return False
        if counting:
            return True
    elif whole and (years or 2 * sum(agree) <= len(agree) or (ordered and len(steps) > 2)):
        return True
    raise TableError(
        f"Line {excerpt(row)} could be the header or a row of data. "
        f"Pass header_line={row.line} if it holds names, or header_line=0 if it is data."
    )


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|20)\d\d", cell))


def column_names(header: list[Row], body: list[Row], width: int, reading: Reading) -> list[str]:
    names = [re.sub(r"\s*\n\s*", " ", cell) for cell in header[-1].cells]
    if len(header) == 2:
        reading.note(f"header on lines {header[0].line} and {header[1].line}")
        repeated = len(set(names)) < len(names)
        group = ""
        for i, above in enumerate(header[0].cells[: len(names)]):
            group = above or group
            names[i] = f"{group} {names[i]}".strip() if repeated and names[i] else names[i] or above
    elif header[0].line > 1 or any(map(number, names)):
        reading.note(f"header on line {header[0].line}")
    if len(names) == width - 1 and any(len(row.cells) == width and row.cells[-1] for row in body):
        # R leaves the row names out of the header. With commas, 1,2,5 may be 1 and 2.5 instead.
        labels = [row.cells[0] for row in body]
        counted = labels == [str(n + 1) for n in range(len(labels))] and reading.sep != ","
        worded = reading.sep != "," and all(kind(label) == "word" for label in labels)
        if counted or (worded and len(set(labels)) == len(labels)):
            reading.note("the header is one name short, so the first column is taken as row labels")
            return ["", *names]
    return names


def unique_names(names: list[str]) -> list[str]:
    """Give every column a name of its own.

    >>> unique_names(["x", "", "x", "x_2"])
    ['x', 'column_2', 'x_3', 'x_2']
    """
    taken = set(names)
    unique: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        stem = new = name or f"column_{position}"
        copy = 1
        while new in unique or (new != name and new in taken):
            copy += 1
            new = f"{stem}_{copy}"
        unique[new] = None
    return list(unique)
