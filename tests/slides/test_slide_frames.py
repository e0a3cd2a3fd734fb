"""The frames that a deck carries are the ones that the notebook would draw."""

import base64
import gzip
import json
import math
from itertools import product

import numpy as np

from linreg_lab.course.slides.frames import pack
from linreg_lab.explore.canvas.controls import Handle, Player, Slider, Span, Toggle
from linreg_lab.explore.canvas.marks import Points
from linreg_lab.explore.canvas.panel import Axis, Panel
from linreg_lab.explore.canvas.scene import Frame, Scene


def scene_of(controls, draw, **more):
    panel = Panel("", Axis("x", 0, 1), Axis("y", 0, 1))
    return Scene("Title", "Prompt", "Description", [panel], controls, draw, **more)


def unpacked(text):
    return json.loads(gzip.decompress(base64.b64decode(text)))


def test_every_setting_on_offer_has_its_own_frame_and_shared_marks_are_kept_once():
    controls = [
        Player("step", "Step", 2),
        Slider("size", "Size", range(10), 4),
        Toggle("on", "On"),
        Handle("at", "At", Span(0.5, 0, 1), Span(0.5, 0, 1)),
    ]

    def draw(step, size, on, at):
        return Frame([[Points([0.1], [0.2])]], says=json.dumps([size, on, at, step]))

    scene = scene_of(controls, draw, deck={"size": [np.int64(9), 0], "at": [(0, 1)]})
    table = unpacked(pack(scene, scene.initial | {"size": 7}))
    _, size, _, at = table["spec"]["controls"]
    assert (size["values"], size["texts"], size["initial"]) == ([0, 7, 9], ["0", "7", "9"], 7)
    assert at["stops"] == [[0, 0.5], [0.5, 1]]
    settings = product([0, 7, 9], [False, True], product([0, 0.5], [0.5, 1]), range(3))
    said = [json.loads(table["pieces"][frame["says"]]) for frame in table["frames"]]
    assert said == json.loads(json.dumps(list(settings)))
    assert sum("<path" in piece for piece in table["pieces"]) == 1


def test_a_control_with_one_value_in_the_deck_is_not_offered():
    controls = [Slider("size", "Size", range(10), 4), Toggle("on", "On")]
    scene = scene_of(controls, lambda size, on: Frame([[]]), deck={"size": [4]})
    offered = unpacked(pack(scene, scene.initial))["spec"]["controls"]
    assert [control["name"] for control in offered] == ["on"]


def test_heavy_frames_get_a_coarser_grid_that_keeps_its_ends_and_start():
    def draw(seed):
        return Frame([[Points(*np.random.default_rng(seed).random((2, 100)))]])

    scene = scene_of([Slider("seed", "Seed", range(200), 37)], draw)
    assert len(pack(scene, scene.initial)) > 60_000
    packed = pack(scene, scene.initial, most_bytes=30_000)
    table = unpacked(packed)
    assert 15_000 < len(packed) <= 30_000
    assert {0, 37, 199} <= set(table["spec"]["controls"][0]["values"])
    assert len(table["frames"]) == math.prod(len(values) for _, values in table["grid"])
