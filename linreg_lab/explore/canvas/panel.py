"""Panels: the part of a scene that stands still, and its place on the screen."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike

from .marks import CHARACTER_WIDTH, Mark, Pixels, text_tag, trace

FONT_SIZE = 14
FAR = 1e6  # pixels; browsers drop a path that reaches much further
SIZES = {1: (500, 310), 2: (410, 320), 3: (320, 310)}  # of a panel, by how many share a row


@dataclass(frozen=True)
class Axis:
    """A labelled range. `ticks` maps places to texts; left out, round numbers are chosen."""

    label: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None

    @classmethod
    def around(cls, label: str, *values: ArrayLike, pad: float = 0.06) -> "Axis":
        """The range that holds all the values, with a margin."""
        everything = np.concatenate([np.ravel(value) for value in values])
        low, high = float(everything.min()), float(everything.max())
        margin = pad * (high - low) or 0.1 * abs(high) or 1.0
        return cls(label, low - margin, high + margin)

    @property
    def ends(self) -> Pixels:
        return np.array([self.low, self.high])

    def fraction(self, values: ArrayLike) -> Pixels:
        """How far along the axis each value lies: 0 at its low end and 1 at its high end."""
        values = np.asarray(values, dtype=float)
        if self.log:
            return np.log(np.maximum(values, 1e-300) / self.low) / np.log(self.high / self.low)
        return (values - self.low) / (self.high - self.low)

    def marked(self, most: int) -> dict[float, str]:
        """At most about `most` ticks inside the range, with their texts."""
        if self.ticks is not None:
            return dict(self.ticks)
        low, high = sorted([self.low, self.high])
        if self.log:
            steps = (1.0,) if high / low > 300 else (1.0, 3.0) if high / low > 20 else (1, 2, 5)
            places = LogLocator(subs=steps, numticks=most + 1).tick_values(low, high)
        else:
            places = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
        places = [place for place in places if -1e-9 <= self.fraction(place) <= 1 + 1e-9]
        return {float(place): self.tick_text(place) for place in places}

    def tick_text(self, place: float) -> str:
        if not self.log and abs(place) < 1e-9 * abs(self.high - self.low):
            return "0"
        size = abs(place) if self.log else np.abs(self.ends).max()
        text = f"{place:,.13g}" if size >= 1e4 else f"{place:.13g}"  # years take no comma
        if abs(place) >= 1e6:
            power = np.format_float_scientific(place, 12, trim="-", exp_digits=1).replace("+", "")
            text = min(power, text, key=len)
        return text.replace("-", "−")


@dataclass(frozen=True)
class Panel:
    """Axes, and the marks that never move. `equal` gives both axes one scale; `bare` hides them."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()
    equal: bool = False
    bare: bool = False

    @property
    def summary(self) -> str:
        plotted = " against ".join(filter(None, [self.y.label, self.x.label]))
        return ": ".join(filter(None, [self.title, plotted]))


def wrap(text: str, pixels: float, lines: int) -> list[str]:
    characters = int(pixels / (FONT_SIZE * CHARACTER_WIDTH))
    return textwrap.wrap(text, characters, max_lines=lines, placeholder="…")


class View:
    """A panel laid out in pixels."""

    def __init__(self, panel: Panel, width: int, height: int, title_lines: int) -> None:
        self.panel, self.width, self.height = panel, width, height
        self.x, self.y = panel.x, panel.y
        self.top = 10.0 + 18 * title_lines
        self.bottom = height - (6.0 if panel.bare else 44.0)
        texts = self.y.marked(self.y_ticks).values()
        room = max(map(len, texts), default=0) * FONT_SIZE * CHARACTER_WIDTH
        self.left = 6.0 if panel.bare else min(width / 2, room + (32 if self.y.label else 14))
        self.right = width - (6.0 if panel.bare else 16.0)
        if panel.equal:
            self.equalise()

    @property
    def y_ticks(self) -> int:
        return max(3, int((self.bottom - self.top) / 40))

    def equalise(self) -> None:
        """Widen one range until a unit is as long across as it is up."""
        lengths = (self.right - self.left, self.bottom - self.top)
        unit = max((axis.high - axis.low) / n for axis, n in zip((self.x, self.y), lengths))
        self.x, self.y = (
            replace(axis, low=axis.ends.mean() - unit * n / 2, high=axis.ends.mean() + unit * n / 2)
            for axis, n in zip((self.x, self.y), lengths)
        )

    def across(self, x: ArrayLike) -> Pixels:
        return (self.left + self.x.fraction(x) * (self.right - self.left)).clip(-FAR, FAR)

    def up(self, y: ArrayLike) -> Pixels:
        return (self.bottom + self.y.fraction(y) * (self.top - self.bottom)).clip(-FAR, FAR)

    def axes(self) -> str:
        """Grid, ticks and labels, in the colour of the surrounding text."""
        longest = max(map(len, self.x.marked(5).values()), default=0)
        pitch = max(48.0, 18 + longest * FONT_SIZE * CHARACTER_WIDTH)
        xs = self.x.marked(max(2, int((self.right - self.left) / pitch)))
        ys = self.y.marked(self.y_ticks)
        grid = trace("M_ _V_", self.across(list(xs)), self.top, self.bottom)
        grid += trace("M_ _H_", self.left, self.up(list(ys)), self.right)
        frame = trace("M_ _V_H_", self.left, self.top, self.bottom, self.right)
        parts = [
            f'<path d="{grid}" stroke="currentColor" opacity=".08"/>',
            f'<path d="{frame}" fill="none" stroke="currentColor" opacity=".5"/>',
        ]
        middle, end = 'text-anchor="middle"', 'text-anchor="end" font-size="13"'
        for x, text in xs.items():
            place = min(float(self.across(x)), self.width - 3.7 * len(text))
            parts += [text_tag(place, self.bottom + 17, text, f'{middle} font-size="13"')]
        parts += [text_tag(self.left - 6, float(self.up(y)) + 4, ys[y], end) for y in ys]
        for text in wrap(self.x.label, self.width - 20, 1):
            half = len(text) * FONT_SIZE * CHARACTER_WIDTH / 2
            centre = min((self.left + self.right) / 2, self.width - half)
            parts += [text_tag(centre, self.height - 7, text, middle)]
        for text in wrap(self.y.label, self.height - 20, 1):
            turned = f'{middle} transform="rotate(-90)"'
            parts += [text_tag(-(self.top + self.bottom) / 2, 14, text, turned)]
        return "".join(parts)

    @cached_property
    def backdrop(self) -> str:
        title = wrap(self.panel.title, self.width - 16, 2)
        parts = [text_tag(4, 16 + 18 * i, row, 'font-weight="600"') for i, row in enumerate(title)]
        parts += [] if self.panel.bare else [self.axes()]
        return "".join(parts)

    def svg(self, moving: str = "") -> str:
        """The whole panel. A nested <svg> clips the marks to the axes, and needs no unique id."""
        x, y, w, h = self.left, self.top, self.right - self.left, self.bottom - self.top
        fixed = "".join(mark.svg(self) for mark in self.panel.marks)
        return (
            f'<g font-size="{FONT_SIZE}" fill="currentColor" stroke-linecap="round" '
            f'stroke-linejoin="round">{self.backdrop}'
            f'<svg x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" '
            f'viewBox="{x:g} {y:g} {w:g} {h:g}">{fixed}<g class="ll-moving">{moving}</g></svg></g>'
        )


def per_row(count: int) -> int:
    return 2 if count == 4 else min(count, 3)


def lay_out(panels: Sequence[Panel]) -> list[View]:
    """Give the panels one size, which depends on how many there are."""
    width, height = SIZES[per_row(len(panels))]
    height = height if len(panels) <= 3 else 210
    title_lines = max(len(wrap(panel.title, width - 16, 2)) for panel in panels)
    return [View(panel, width, height, title_lines) for panel in panels]
