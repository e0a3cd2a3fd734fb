"""Batch, mini-batch and stochastic gradient descent on the cost J (lesson 03)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context

import numpy as np

from .cost import Bowl as Bowl
from .cost import as_parameters, gradient_of_rows
from .inputs import (
    LARGEST_VALUE,
    Data,
    Matrix,
    Rows,
    Vector,
    as_count,
    as_data,
    as_matrix,
    as_number,
    check_size,
)

Gradient = Callable[[Matrix, Vector, Vector], Data]


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """A run of gradient descent. `path` and `costs` hold the start, then every step."""

    intercept: float
    coef: Vector
    costs: Vector
    path: Matrix
    lowest_cost: float
    converged: bool

    def __repr__(self) -> str:
        coef = ", ".join(f"{value:.4g}" for value in self.coef)
        noise = 1e-24 * self.costs[0]  # smaller costs are rounding, which differs by machine
        last, lowest = (f"{c * (c > noise):.4g}" for c in (self.costs[-1], self.lowest_cost))
        verdict = f"not converged: the lowest possible is {lowest}"
        if self.converged or last == lowest:
            verdict = "the lowest possible" if self.converged else "close, but not converged"
        return (
            f"After {len(self.costs) - 1:,} step{'s' * (len(self.costs) != 2)}: "
            f"intercept {self.intercept:.4g}, coef [{coef}]\n"
            f"Cost went from {self.costs[0]:.4g} to {last} ({verdict})"
        )


class DivergenceError(ValueError):
    """Descent is moving away from the best fit. `descent` holds the run while it was finite."""

    descent: Descent


def largest_learning_rate(X: Data) -> float:
    """Full-batch descent converges at any rate below this one, and at no other (lesson 03).

    >>> round(largest_learning_rate([-1, 1]), 9)
    2.0
    """
    X, _ = as_matrix(X)
    return float(2 / Bowl(X, np.zeros(len(X))).curvatures[0])


def batches(n: int, size: int, seed: int) -> Iterator[Rows | slice]:
    """Deal the rows into batches for ever, shuffling before each pass."""
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(n) if size < n else None
        # A short last batch would be noisier than the rest, so its rows wait for another pass.
        for first in range(0, n - size + 1, size):
            yield slice(None) if order is None else order[first : first + size]


def their_gradient(gradient: Gradient, X: Matrix, y: Vector, parameters: Vector) -> Vector:
    slope = gradient(X.copy(), y.copy(), parameters.copy())
    try:
        return as_parameters(slope, X.shape[1], "The gradient")
    except ValueError:
        raise ValueError(
            f"The gradient function must return {len(parameters)} finite numbers, the "
            f"intercept's first; it returned {slope!r:.60}."
        ) from None


def gradient_descent(
    X: Data,
    y: Data,
    learning_rate: float = 0.1,
    steps: int = 100,
    start: Data = None,
    batch_size: int | None = None,
    seed: int = 0,
    gradient: Gradient | None = None,
) -> Descent:
    """Walk downhill on J from `start`, which is all zeros unless given (lesson 03).

    A step is one update, from `batch_size` rows: all by default, 1 for stochastic descent.
    `gradient(X, y, parameters)` replaces `cost_gradient`; its X has shape (rows, p).

    >>> gradient_descent([-1, 0, 1], [1, 4, 4], learning_rate=1, steps=30)
    After 30 steps: intercept 3, coef [1.5]
    Cost went from 5.5 to 0.25 (the lowest possible)
    """
    X, y, _ = as_data(X, y)
    n, p = X.shape
    rate, steps = as_number(learning_rate, "learning_rate"), as_count(steps, "steps", least=0)
    size = n if batch_size is None else min(n, as_count(batch_size, "batch_size"))
    check_size(4 * (steps + 1) * (p + 1), f"Recording {steps:,} steps")
    start = np.zeros(p + 1) if start is None else as_parameters(start, p, "start")
    bowl = Bowl(X, y)
    right = True  # whether the steps follow J's true gradient
    with np.errstate(all="ignore"):
        if size == n and gradient is None:
            path = bowl.path(start, rate, steps)
        else:
            path = np.full((steps + 1, p + 1), np.nan)
            path[0] = start
            for step, rows in zip(range(steps), batches(n, size, as_count(seed, "seed", 0))):
                slope = gradient_of_rows(X[rows], y[rows], path[step])
                if gradient is not None:
                    theirs = their_gradient(gradient, X[rows], y[rows], path[step])
                    right &= step > 1 or np.allclose(theirs, slope, 0, 1e-6 * abs(slope).max())
                    slope = theirs
                path[step + 1] = path[step] - rate * slope
                if not abs(path[step + 1]).max() < LARGEST_VALUE**0.5:
                    break
        costs = bowl.cost(path)
        spread = float(bowl.triangle[:, -1] @ bowl.triangle[:, -1] / 2)  # J of the flat line
        usual = max(costs[0], spread)
        sane = np.append(True, np.logical_and.accumulate(costs[1:] <= 1e30 * usual + 1e-300))
    path, costs, lowest = path[sane], costs[sane], bowl.lowest_cost()
    arrived = bool(costs[-1] - lowest <= 1e-8 * (spread or costs[0]))

    # A small batch can be steeper than the whole bowl: at worst, as steep as its longest row.
    steepest = bowl.curvatures[0]
    noise = (n - size) / (size * max(n - 1, 1))
    longest = 1 + np.einsum("ij,ij->i", X, X).max() if size < n else 0
    safe = 2 / ((1 - noise) * steepest + noise * longest)
    if not sane.all() or (right and steps > 0 and rate * steepest >= 2 - 1e-12):
        diverged = True
    elif size < n:
        later = costs[len(costs) // 2 :]
        exploding = rate >= safe and later.max() > 100 * usual
        diverged = exploding or (not right and later.min() > costs[0])
    else:
        moves = np.linalg.norm(np.diff(path[-3:], axis=0), axis=1)
        rising = not right and steps > 0 and costs[-1] > costs[-2] + 1e-12 * usual
        diverged = rising and (costs[-1] > costs[0] or moves[-1] >= moves[0])
    run = Descent(float(path[-1, 0]), path[-1, 1:], costs, path, lowest, arrived and not diverged)
    if diverged:
        error = DivergenceError(why_diverging(rate, safe, right))
        error.descent = run
        raise error
    return run


def why_diverging(rate: float, safe: float, right: bool) -> str:
    limit = float(Context(prec=3, rounding=ROUND_DOWN).create_decimal(safe * (1 + 1e-12)))
    if right:
        return (
            f"Descent diverges at learning rate {rate:g}: the steps overshoot the lowest point "
            f"and never settle. Use a rate below {limit:g}, or standardise the features."
        )
    return (
        f"Descent diverges at learning rate {rate:g}, and the gradient function does not give "
        f"J's gradient. Check its sign and size. The true gradient works below {limit:g}."
    )
