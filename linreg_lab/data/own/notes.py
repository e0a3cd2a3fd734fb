"""Sentences about a table, as text and as a notebook shows them."""

from dataclasses import dataclass
from html import escape

from ..table.reading import few

# The classes stop a sentence with two dollar signs from being typeset as a formula.
PLAIN = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em">{}</div>'


def named(*names: object, limit: int = 5) -> str:
    """Quote column names or levels, so that they can be pasted into a setting.

    >>> named("a", "b", "c", limit=2)
    "'a', 'b' and 1 more"
    """
    return few((repr(str(name)) for name in names), limit)


def brief(name: str, most: int = 24) -> str:
    """A name short enough for a figure. Both ends stay, as either may be what tells it apart."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def share(fraction: float) -> str:
    """A percentage that says 100% only when it is so.

    >>> share(0.876), share(0.9962), share(0.99999)
    ('88%', '99.6%', 'over 99.9%')
    """
    if 0.999 < fraction < 1 - 1e-12:
        return "over 99.9%"
    return f"{fraction:.{int(0.99 < fraction <= 0.999)}%}"


@dataclass(frozen=True, repr=False)
class Notes:
    """A heading and a few sentences."""

    title: str
    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"- {line}" for line in self.lines)])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(line)}</li>" for line in self.lines)
        return PLAIN.format(f"<p><b>{escape(self.title)}</b></p><ul>{items}</ul>")


class Finding:
    """Notes gathered into one report, without the empty ones. `str` gives it as plain text."""

    def __init__(self, *parts: Notes) -> None:
        self.parts = [part for part in parts if part.lines]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.parts))

    def _repr_html_(self) -> str:
        return "".join(part._repr_html_() for part in self.parts)
