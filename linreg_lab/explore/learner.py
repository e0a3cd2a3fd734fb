"""Calling a function that a learner wrote, and saying plainly what went wrong in it."""

import contextlib
import copy
import io
import re
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LIBRARIES = (
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)

# What the commonest errors mean, by a pattern in their text.
TIPS = {
    r"bitwise_xor|for \^|'xor'|'rxor'": "In Python `^` is not a power. Write `**` for that.",
    r"is not defined": "Check the spelling, and that the cell which makes that name has been run.",
    r"positional argument": "Keep the arguments in the `def` line as the exercise gives them.",
    r"could not be broadcast": "Two arrays of different shapes met. Print the `.shape` of each.",
    r"matmul": "For `A @ B`, A needs as many columns as B has rows. Print the `.shape` of each.",
    r"object is not callable": (
        "Round brackets call a function. To multiply, write `*`; and check that no variable has "
        "taken the name of a function such as `sum`."
    ),
    r"truth value of": "`if`, `max` and `min` take one value at a time, and got a whole array.",
}
NOT_A_NUMBER = (
    "The result holds NaN (not a number) or infinity. Look for a division by zero, the root or "
    "logarithm of a negative number, or missing values in the data."
)


class LearnerError(Exception):
    """A fault in a learner's function, already put into words."""


def explain(error: BaseException) -> str:
    """Name an exception and the learner's own line, with none of our traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith(LIBRARIES)]
    theirs = [f for f in theirs if not f.filename.endswith((".pyx", ".pxi"))]
    place = ""
    if theirs:
        place = f" at line {theirs[-1].lineno}" + (f", `{theirs[-1].line}`" * bool(theirs[-1].line))
    text = str(error).strip().split("\n")[0][:300].rstrip(".")
    tip = next((f" {tip}" for pattern, tip in TIPS.items() if re.search(pattern, text)), "")
    return f"Your function stopped{place}, with {type(error).__name__}: {text}.{tip}"


@contextlib.contextmanager
def hushed() -> Iterator[io.StringIO]:
    """Hold back prints and warnings, which would repeat at every call."""
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        yield printed


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a learner's function on copies of the arguments."""
    if not callable(function):
        raise LearnerError("Pass the function itself: its name, with no brackets after it.")
    try:
        with hushed():
            result = function(*copy.deepcopy(arguments))
    except Exception as error:
        raise LearnerError(explain(error)) from None
    if result is None or result is Ellipsis:
        raise LearnerError("Your function gives nothing back yet. Finish it with a `return` line.")
    return result


def as_numbers(result: Any, shape: tuple[int, ...], wanted: str) -> NDArray[np.float64]:
    """A learner's result as an array of the given shape. `wanted` says in words what that is."""
    try:
        numbers = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        raise LearnerError(f"Your function should return {wanted}.") from None
    if numbers.squeeze().shape != tuple(n for n in shape if n != 1):
        raise LearnerError(f"Your function should return {wanted}, but gave shape {numbers.shape}.")
    if not np.isfinite(numbers).all():
        raise LearnerError(NOT_A_NUMBER)
    return numbers.reshape(shape)
