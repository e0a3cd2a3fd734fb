"""An explorer without a kernel: its frames over a grid of control values, packed small."""

import base64
import gzip
import json
import math
from itertools import product
from typing import Any

from ...explore.canvas.controls import Control, Handle, Slider
from ...explore.canvas.scene import DECK_FRAMES, Scene, Values

MOST_BYTES = 2_000_000  # of one explorer, so that four and the pictures fit in 10 MB
Grid = dict[str, list[Any]]


def axis_stops(control: Handle, values: list[Any]) -> list[list[float]]:
    """The places that a handle may take along each axis that it moves on."""
    return [sorted(set(way)) for way in (zip(*values) if len(control.spans) == 2 else [values])]


def offered(control: Control, values: list[Any], start: Any) -> list[Any]:
    """The values of one control that get frames. Where it starts is always among them."""
    values = list(dict.fromkeys(map(control.accept, [*values, start])))
    if isinstance(control, Handle):
        # The canvas snaps each axis on its own, so every crossing needs a frame.
        return [control.packed(at) for at in product(*axis_stops(control, values))]
    return sorted(values) if isinstance(control, Slider) else values


def grid_of(scene: Scene, start: Values, most: int) -> Grid:
    """The player comes last and so varies fastest: one cached run then serves a whole film."""
    grid = scene.grid(most)
    controls = sorted(scene.controls, key=lambda control: control is scene.player)
    return {c.name: offered(c, grid[c.name], start[c.name]) for c in controls}


def narrowed(control: Control, values: list[Any], start: Any) -> dict[str, Any]:
    """The control as the canvas takes it, offering only these values."""
    spec = control.spec()
    if "perSecond" not in spec:  # a player's `initial` is also its first frame
        spec["initial"] = start
    if "values" in spec:
        spec["values"] = values
    if isinstance(control, Slider):
        spec["texts"] = [control.text(value) for value in values]
    if isinstance(control, Handle):
        moving = iter(axis_stops(control, values))
        spec["stops"] = [next(moving) if len(reach) == 2 else reach for reach in spec["reach"]]
    return spec


def table(scene: Scene, start: Values, grid: Grid) -> dict[str, Any]:
    """Every frame, in the grid's order. Each piece of SVG or text is kept once, and numbered."""
    pieces: dict[str, int] = {}

    def numbered(part: Any) -> Any:
        if isinstance(part, str):
            return pieces.setdefault(part, len(pieces))
        return [numbered(each) for each in part]

    drawn = (scene.render(dict(zip(grid, values))) for values in product(*grid.values()))
    frames = [{key: numbered(part) for key, part in frame.items()} for frame in drawn]
    movable = [control for control in scene.controls if len(grid[control.name]) > 1]
    controls = [narrowed(c, grid[c.name], start[c.name]) for c in movable]
    return {
        "spec": scene.spec() | {"controls": controls},
        "start": dict(start),
        "grid": list(grid.items()),
        "pieces": list(pieces),
        "frames": frames,
    }


def pack(scene: Scene, start: Values, most_bytes: int = MOST_BYTES) -> str:
    """The table as gzipped JSON in base 64. Heavy frames get a coarser grid, if there is one."""
    grid = grid_of(scene, start, most := DECK_FRAMES)
    while True:
        text = json.dumps(table(scene, start, grid), separators=(",", ":"), allow_nan=False)
        packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
        if len(packed) <= most_bytes:
            return packed
        most = int(0.9 * min(most, math.prod(map(len, grid.values()))) * most_bytes / len(packed))
        if (coarser := grid_of(scene, start, most)) == grid:
            return packed
        grid = coarser
