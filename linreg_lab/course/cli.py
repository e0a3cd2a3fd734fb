"""The command line. Each command imports what it needs, so that `--help` is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from .files import CourseError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    help="A JupyterLab course on linear regression. With no command, runs start.",
)


@app.command(context_settings={"ignore_unknown_options": True})
def start(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DIR] [-- JUPYTER_OPTIONS]", help="DIR is my-course by default."),
    ] = None,
    solutions: Annotated[bool, typer.Option(help="Whether to copy solutions/ too.")] = True,
    open_: Annotated[bool, typer.Option("--open/--no-open", help="Start JupyterLab.")] = True,
) -> None:
    """Copy the course into DIR and open lesson 00. Files already there are never overwritten."""
    from .start import copy_course, open_lab

    options = list(arguments or [])
    target = Path(options.pop(0) if options and not options[0].startswith("-") else "my-course")
    if options and not options[0].startswith("-"):
        raise CourseError("Give one folder. If its name has spaces, put it in quotes.")
    target = target.expanduser()
    copied = copy_course(target, solutions=solutions)
    print(f"Your course is in {target.resolve()} ({copied} new files).", flush=True)
    if open_:
        open_lab(target, options)


@app.command()
def build(
    only: Annotated[list[str] | None, typer.Argument(help="Lesson numbers, such as 03.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail on drift.")] = False,
) -> None:
    """For authors: remake exercises/ from solutions/, and refresh the stored outputs."""
    from . import build as builder

    if not check:
        for path, changed in builder.build(Path(), only or []):
            print("wrote    " if changed else "unchanged", path, flush=True)
    elif drifted := builder.drifted(Path()):
        raise CourseError(
            f"These do not match solutions/: {', '.join(map(str, drifted))}. "
            "Make changes in solutions/, then run linreg-lab build."
        )
    else:
        print("The exercises match the solutions.")


@app.command()
def slides(
    notebooks: Annotated[list[Path] | None, typer.Argument(help="All lessons by default.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the decks.")] = Path("slides"),
    pdf: Annotated[bool, typer.Option("--pdf", help="Also print handouts.")] = False,
) -> None:
    """Make a slide deck from each lesson: one HTML file that needs no network and no kernel."""
    try:
        from .slides.command import make_slides
    except ModuleNotFoundError as error:
        raise CourseError(
            f"Slides need the teach extra ({error.name} is missing). In the checkout, run: "
            "uv run --extra teach linreg-lab slides"
        ) from None
    make_slides(notebooks or [], out, pdf=pdf)


@app.command()
def nbgrader(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the exercises as an nbgrader course, with points."""
    from .grading import write_course

    write_course(folder)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # a path may not fit the console's code page
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "start")
    try:
        app(arguments, prog_name="linreg-lab")
    except CourseError as error:
        sys.exit(str(error))
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"Cannot use {Path(error.filename).parent}: {error.strerror}. Try another folder.")
