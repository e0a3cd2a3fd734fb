"""Imports run one way, and the two lists of dependencies agree."""

import ast
import importlib.util
import subprocess
import sys
import tomllib

import pytest
from notebook_tools import ROOT

LAYERS = {"course": 3, "practice": 2, "explore": 2, "plot": 1, "data": 1}  # the mathematics is 0
MODULES = sorted(path.relative_to(ROOT) for path in (ROOT / "linreg_lab").rglob("*.py"))
MATHEMATICS = [path for path in MODULES if len(path.parts) == 2 and path.stem != "__init__"]


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            written = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(written, ".".join(path.parent.parts))
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_a_module_imports_nothing_above_it(path):
    ours = [name.split(".")[1] for name in imports(path) if name.startswith("linreg_lab.")]
    assert [part for part in ours if LAYERS.get(part, 0) > LAYERS.get(path.parts[1], 0)] == []


@pytest.mark.parametrize("path", MATHEMATICS, ids=str)
def test_the_mathematics_is_short_and_stands_on_numpy(path):
    allowed = {"linreg_lab", "numpy", *sys.stdlib_module_names}
    others = [name for name in imports(path) if name.split(".")[0] not in allowed]
    assert [name for name in others if not name.startswith("scipy.special")] == []
    assert len((ROOT / path).read_text(encoding="utf-8").splitlines()) <= 250


def test_fitting_loads_no_heavy_library():
    code = (
        "import sys, linreg_lab as lab; lab.LinearRegression().fit([1, 2, 4], [1, 2, 3]);"
        "print({'pandas', 'matplotlib', 'scipy', 'ipywidgets', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_conda_installs_what_pip_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    assert [name for name in project["dependencies"] if f"- {name}\n" not in conda] == []
