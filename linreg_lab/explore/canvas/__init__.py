"""The one canvas that every explorer is drawn on.

An explorer builds a `Scene`: panels that stand still, controls, and a pure function from the
controls' values to a `Frame` of marks. `explorer(scene)` makes that a notebook widget.
"""

from .controls import Again, Choice, Handle, Player, Slider, Span, Toggle
from .marks import Area, Arrow, Boxes, Line, Mark, Points, Segments, Squares, Text
from .panel import Axis, Panel
from .scene import Frame, Scene
from .widget import Explorer, explorer

__all__ = [
    "Again",
    "Area",
    "Arrow",
    "Axis",
    "Boxes",
    "Choice",
    "Explorer",
    "Frame",
    "Handle",
    "Line",
    "Mark",
    "Panel",
    "Player",
    "Points",
    "Scene",
    "Segments",
    "Slider",
    "Span",
    "Squares",
    "Text",
    "Toggle",
    "explorer",
]
