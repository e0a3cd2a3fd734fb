"""A scene as an ipywidgets widget, with one trait for each control."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .controls import Control
from .scene import Drawn, Scene
from .still import still

SCRIPT = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
STYLES = Path(__file__).with_name("canvas.css").read_text(encoding="utf-8")
OURS = {"linreg_lab": {"explorer": True}}  # output metadata; see course/saving.py


class ControlTrait(traitlets.TraitType[Any, Any]):
    def __init__(self, control: Control) -> None:
        super().__init__(control.initial)
        self.control = control
        # An echo would arrive late and pull a control back while it is being moved.
        self.tag(sync=True, echo_update=False)

    def validate(self, obj: Any, value: Any) -> Any:
        return self.control.accept(value)


class Explorer(anywidget.AnyWidget):
    """A live picture. Its controls are attributes, which can be set, observed and linked."""

    _esm = SCRIPT
    _css = STYLES
    _spec: Any = traitlets.Dict().tag(sync=True)
    _frame: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        first = scene.render(scene.initial) | {"values": scene.initial}
        super().__init__(_spec=scene.spec(), _frame=first)
        self.observe(self._redraw, names=list(scene.initial))
        self.on_msg(self._send_film)

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {control.name: getattr(self, control.name) for control in self.scene.controls}

    @property
    def shown(self) -> Drawn:
        """What is on show: its `numbers`, what it `says`, any `error`, and its SVG `layers`."""
        return self._frame

    def _redraw(self, change: object) -> None:
        # Controls that moved together each report, but one drawing serves them all.
        if (values := self.values) != self._frame["values"]:
            self._frame = self.scene.render(values) | {"values": values}

    def _send_film(self, widget: object, content: object, buffers: object) -> None:
        self.send({"values": self.values, "frames": self.scene.film(self.values)})

    def __repr__(self) -> str:
        return f"<Explorer: {self.scene.title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        shown = {"text/plain": repr(self), "text/html": still(self.scene, self.values)}
        return data | shown, metadata | OURS


def explorer(scene: Scene) -> Explorer:
    """Bring a scene to life."""
    traits = {control.name: ControlTrait(control) for control in scene.controls}
    if taken := [name for name in traits if hasattr(Explorer, name) or name == "scene"]:
        raise ValueError(f"Widgets already use the name {taken[0]!r}. Rename that control.")
    return type("Explorer", (Explorer,), traits)(scene)
