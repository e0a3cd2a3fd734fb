"""A timer for comparing calls on a machine whose load comes and goes."""

import math
import os
from collections.abc import Callable
from statistics import median
from time import perf_counter, process_time


def processor_time() -> float:
    """A clock that runs only while this process or a child works, so other jobs do not count."""
    return process_time() + os.times().children_user + os.times().children_system


def interleaved(
    *calls: Callable[[], object], seconds: float = 1.5, clock: Callable[[], float] = perf_counter
) -> list[float]:
    """The median seconds that each call takes, from about `seconds` of timing in all.

    The calls take turns, at least three each, so that a busy spell slows them alike. A quick
    call is repeated within its turn, for about 10 ms. A first, untimed turn warms each one up.
    """

    def turn(call: Callable[[], object], repeats: int) -> float:
        start = clock()
        for _ in range(repeats):
            call()
        return (clock() - start) / repeats

    repeats = [math.ceil(0.01 / max(turn(call, 1), 1e-5)) for call in calls]
    rounds: list[list[float]] = []
    deadline = perf_counter() + seconds
    while len(rounds) < 3 or perf_counter() < deadline:
        rounds.append([turn(call, count) for call, count in zip(calls, repeats)])
    return [median(times) for times in zip(*rounds)]


def duration(seconds: float) -> str:
    """Three digits and a fitting unit, as in 12.3 ms."""
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms")
    return f"{seconds * scale:.3g} {unit}"
