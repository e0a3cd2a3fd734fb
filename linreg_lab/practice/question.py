"""Quiz questions. They are plain HTML, so they work with or without a kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ..plot.palette import DATA, FIT, HELD_OUT
from .feedback import card, inline


@dataclass(frozen=True)
class Option:
    """One answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True, repr=False)
class Question:
    name: str
    text: str
    options: Sequence[Option]

    def __repr__(self) -> str:
        options = (f"  {a}. {option.text}" for a, option in zip(ascii_lowercase, self.options))
        return "\n".join([self.text, *options])

    def _repr_html_(self) -> str:
        parts = [f"<p><strong>Quiz.</strong> {inline(self.text)} <em>Pick an answer.</em></p>"]
        for letter, option in zip(ascii_lowercase, self.options):
            heading, color = ("✓ Right.", HELD_OUT) if option.right else ("✗ Not this one.", FIT)
            why = card(f"<strong>{heading}</strong> {inline(option.why)}", color, "why")
            parts.append(
                '<details><summary data-lm-suppress-shortcuts="true" '
                f'style="cursor:pointer;padding:3px 0">{letter}. {inline(option.text)}</summary>'
                f"{why}</details>"
            )
        return card("".join(parts), DATA, "quiz")
