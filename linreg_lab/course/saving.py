"""A Jupyter server extension that saves explorers as their still pictures.

A widget's output points to a model in the kernel that made it. Reopened with a new kernel, it
would say "model not found". Saved without that pointer, the still beside it shows instead.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the live view from every explorer's output, in place. Other widgets are not touched."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "linreg_lab" in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
