"""Give a learner their own copy of the course, and open it."""

import os
from collections.abc import Sequence
from pathlib import Path

from .files import CourseError, material, notebooks_in, write_whole

FIRST_LESSON = "notebooks/00_start_here.ipynb"
PAGES = ("docs/glossary.md", "docs/formulas.md")


def copy_course(target: Path, *, solutions: bool = True) -> int:
    """Copy the files that `target` lacks, and return how many. Nothing is overwritten."""
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file. Name a folder for the course, new or existing.")
    folders = ["notebooks", "exercises"] + ["solutions"] * solutions
    sources = [path for folder in folders for path in notebooks_in(material() / folder)]
    sources += [material() / page for page in PAGES]
    return sum(
        write_whole(target / source.relative_to(material()), source.read_bytes(), replace=False)
        for source in sources
    )


def open_lab(target: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process until it is shut down."""
    from jupyterlab.labapp import LabApp

    os.chdir(target)
    first_page = [f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    overridden = any("default_url" in option for option in options)
    LabApp.launch_instance(argv=[*options, *([] if overridden else first_page)])
