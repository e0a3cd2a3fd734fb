"""How results show themselves, as text and in a notebook (every lesson)."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from .inputs import Vector

MOST_SHOWN = 40


class Report:
    """A result that shows as a title, a table and some notes. It sets no colours of its own."""

    def _parts(self) -> tuple[str, dict[str, Iterable[Any]], list[str]]:
        raise NotImplementedError

    def _cells(self) -> tuple[str, list[Sequence[str]], list[str]]:
        title, columns, notes = self._parts()
        rows: list[Sequence[str]] = [
            [figure(cell) if isinstance(cell, float) else str(cell) for cell in row]
            for row in zip(*columns.values())
        ]
        return title, [list(columns), *rows] if columns else [], notes

    def __repr__(self) -> str:
        title, rows, notes = self._cells()
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        return "\n".join([title, *lines, *notes])

    def _repr_html_(self) -> str:
        title, rows, notes = self._cells()
        table = "".join(
            "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th"] + ["td"] * len(rows), rows)
        )
        # The classes stop a column name with two dollar signs from being typeset as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(title)}</b></p>'
            f'<table style="margin-left:0">{table}</table>'
            f"<p>{'<br>'.join(map(escape, notes))}</p></div>"
        )


def figure(value: float) -> str:
    """Four significant digits, or the whole number when that is easier to read."""
    return f"{value:,.0f}" if 9_999 < abs(value) < 1e11 else f"{value + 0.0:.4g}"


def equation_terms(parameters: Vector, names: list[str], sizes: Vector, spread: float) -> list[str]:
    """The terms of an equation, in enough digits to predict within 0.1% of y's spread."""
    parameters = np.where(np.abs(parameters) * sizes > 1e-12 * spread, parameters, 0)
    for digits in range(4, 18):
        rounded = np.array([float(f"{value:.{digits}g}") for value in parameters])
        if np.abs(rounded - parameters) @ sizes <= 1e-3 * spread:
            break
    terms = [
        f"{'−' if value < 0 else '+'} {repr(abs(value)).removesuffix('.0')}{name}"
        for value, name in zip(rounded.tolist(), ["", *(f" × {name}" for name in names)])
        if value
    ] or ["+ 0"]
    return [terms[0].replace(" ", "", 1).removeprefix("+"), *terms[1:]]
