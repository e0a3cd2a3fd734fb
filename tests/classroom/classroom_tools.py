"""What the classroom tests share."""

import os
import re
import sysconfig

import pytest
from notebook_tools import ROOT

SCRIPTS = sysconfig.get_path("scripts")
GROUP = "run: uv sync --group classroom"


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("LINREG_LAB_NO_SKIPS") else pytest.skip)(reason)


def private_jupyter(home):
    """An environment in which Jupyter neither reads nor writes the tester's own settings."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    # nbgrader finds alembic on PATH, as it would in an activated environment.
    path = {"PATH": os.pathsep.join([SCRIPTS, os.environ["PATH"]])}
    return os.environ | path | {name: str(home / name) for name in names}


def documented(first_line):
    """The block of Python in the manual that starts with this line."""
    manual = (ROOT / "docs" / "classes.md").read_text(encoding="utf-8")
    return re.search(f"```python\n({re.escape(first_line)}.*?)```", manual, re.DOTALL)[1]
