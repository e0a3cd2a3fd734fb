"""Finding exercises and quiz questions by name."""

import difflib
import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import TypeVar

from . import lessons
from .exercise import Exercise
from .question import Question

T = TypeVar("T")


@cache
def modules() -> dict[str, ModuleType]:
    """Each lesson's module, by the lesson's two-digit number."""
    names = sorted(module.name for module in pkgutil.iter_modules(lessons.__path__))
    return {
        name.removeprefix("lesson_"): importlib.import_module(f"{lessons.__name__}.{name}")
        for name in names
        if name.startswith("lesson_")
    }


@cache
def exercises() -> dict[str, Exercise]:
    return {each.name: each for module in modules().values() for each in module.EXERCISES}


@cache
def questions() -> dict[str, Question]:
    return {each.name: each for module in modules().values() for each in module.QUESTIONS}


def find(name: str, among: Mapping[str, T], kind: str) -> T:
    if not isinstance(name, str):
        raise ValueError(f"The first argument is the name of the {kind}, in quotes.")
    if name not in among:
        close = " or ".join(map(repr, difflib.get_close_matches(name, among, 2)))
        advice = f"Did you mean {close}?" if close else "Copy the name from the notebook."
        raise ValueError(f"There is no {kind} called {name!r}. {advice}")
    return among[name]
