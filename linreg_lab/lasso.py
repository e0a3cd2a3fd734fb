"""Lasso and elastic net, as scikit-learn defines them (lesson 07).

They minimise RSS / 2n + alpha × (l1_ratio × Σ|β| + (1 − l1_ratio) × Σβ² / 2).

The lesson's coordinate descent creeps towards the answer. This module walks to it exactly: as
the penalty falls, the coefficients move in straight lines, which bend only where a feature
joins the model or leaves it.
"""

from functools import partial
from typing import Any

import numpy as np

from .centring import lengths
from .inputs import Data, Matrix, Vector, as_data, as_number, as_numbers, check_size
from .penalty import Centred, Path, Penalised, Tuned, as_alphas
from .ridge import ridge_coefs


def soft_threshold(z: Data, threshold: float) -> Any:
    """Move each value towards zero by `threshold`, stopping at zero (lesson 07).

    >>> soft_threshold([-3, 1, 4], 2)
    array([-1.,  0.,  2.])
    """
    values, threshold = as_numbers(np.atleast_1d(z), "z"), as_number(threshold, "threshold")
    shrunk = values - np.clip(values, -threshold, threshold)
    return shrunk if np.ndim(z) else float(shrunk[0])


class ActiveSet:
    """The features in the model, kept as uncorrelated mixtures of length 1.

    A row holds one mixture's n values and then its recipe: a weight for each of `members`.
    """

    def __init__(self, X: Matrix, ridge: float) -> None:
        self.X, (self.n, p) = X, X.shape
        self.members = np.zeros(0, dtype=int)
        self.store = np.zeros((32, self.n + 32))
        self.metric = np.append(np.ones(self.n), np.full(p, ridge))  # ridge adds to each length

    def add(self, j: int) -> bool:
        """Add the part of feature j that is new. False if there is none, as for a duplicate."""
        k, width = len(self.members), self.n + len(self.members) + 1
        if k == len(self.store):
            check_size(4 * self.store.size, "A fit with this many features in use")
            self.store = np.pad(self.store, (0, k))
        rows, new, metric = self.store[:k, :width], np.zeros(width), self.metric[:width]
        new[: self.n], new[-1] = self.X[:, j], 1
        weighted = metric * new
        whole = left = new @ weighted
        for _ in range(2):  # a second pass clears the rounding when the first removed a lot
            new -= (rows @ weighted) @ rows
            weighted = metric * new
            left = new @ weighted
            if left > 0.1 * whole:
                break
        if left <= 1e-14 * whole:
            return False
        self.store[k, :width], self.members = new / left**0.5, np.concatenate([self.members, [j]])
        return True

    def remove(self, j: int) -> None:
        """Reflect the mixtures so that only the last one uses feature j, and drop that one."""
        k, slot = len(self.members), int(np.argmax(self.members == j))
        rows, column = self.store[:k, : self.n + k], self.n + slot
        mirror = rows[:, column] / np.abs(rows[:, column]).max()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        rows -= np.outer(2 * mirror / (mirror @ mirror), mirror @ rows)
        rows[:, column], self.members[slot] = rows[:, -1], self.members[-1]
        rows[:, -1], self.members = 0, self.members[:-1]


def walk(X: Matrix, y: Vector, penalties: Vector, ridge: float) -> Matrix:
    """Minimise RSS / 2 + penalty Σ|β| + ridge Σβ² / 2, for penalties in falling order."""
    n, p = X.shape
    coefs, signs, active = np.zeros((len(penalties), p)), np.zeros(p), ActiveSet(X, ridge)
    goals, xy, rounding = np.zeros((2, n + p)), y @ X, 1e-14 * lengths(X) * lengths(y)
    goals[0, :n], floor, stops, done, now = y, rounding.copy(), penalties.tolist(), 0, np.inf
    for _ in range(100 * (p + 10)):
        # Until the next bend, β = fit − penalty × drift, and X'(residuals) = pull + penalty × lean.
        members, k = active.members, len(active.members)
        rows, inward = active.store[:k, : n + k], -signs[members]
        goals[1, n : n + k] = -inward
        mixed = (goals[:, : n + k] @ rows.T) @ rows
        explained = mixed[:, :n] @ X
        fit, drift, pull, lean = mixed[0, n:], mixed[1, n:], xy - explained[0], explained[1]
        # A feature joins when its pull matches the penalty, and leaves when its β reaches zero.
        gap, speed = np.abs(pull) - floor, 1 - np.sign(pull) * lean
        gap[members], speed[members] = inward * fit, inward * drift
        bends = np.minimum(gap / np.maximum(speed, 1e-300), now)
        j = int(bends.argmax())
        now, first = float(bends[j]), done
        while done < len(stops) and stops[done] >= now * (1 - 1e-12):
            done += 1
        if done > first:
            coefs[first:done, members] = fit - penalties[first:done, None] * drift
        if done == len(stops):
            break
        if signs[j]:
            active.remove(j)
            signs[j], floor = 0, rounding.copy()
        elif active.add(j):
            signs[j] = 1 if pull[j] > 0 else -1
        else:
            floor[j] = np.inf  # it repeats features already in, so it waits until one leaves
    coefs[np.abs(coefs) * lengths(X) < 1e-13 * lengths(y)] = 0  # rounding, at a bend or a tie
    # At the true answer no feature pulls harder than the penalty.
    pulls = np.abs((y - coefs @ X.T) @ X - ridge * coefs)
    if (pulls - penalties[:, None] > 1e8 * rounding).any():
        raise ValueError("Some columns are too alike to separate. Drop repeats, or raise alpha.")
    return coefs


def elastic_coefs(data: Centred, alphas: Vector, l1_ratio: float) -> Matrix:
    if l1_ratio == 0:
        return ridge_coefs(data, data.n * alphas)
    with np.errstate(all="ignore"):
        if l1_ratio == 1:
            order = np.argsort(-alphas)
            return walk(data.X, data.y, data.n * alphas[order], 0)[np.argsort(order)]
        # The ridge part changes with alpha, so each alpha needs a walk of its own.
        parts = data.n * np.outer(alphas, [l1_ratio, 1 - l1_ratio])
        return np.vstack([walk(data.X, data.y, part[:1], part[1]) for part in parts])


def lasso_alphas(data: Centred, alphas: Data, l1_ratio: float = 1) -> Vector:
    """By default, from the alpha that just keeps every feature out down to a thousandth of it."""
    largest = np.abs(data.y @ data.X).max() / data.n / max(l1_ratio, 1e-3)
    return as_alphas(alphas, largest, largest / 1000)


def lasso_path(
    X: Data, y: Data, alphas: Data = 100, standardize: bool = False, l1_ratio: float = 1
) -> Path:
    """Lasso fits for a list or a number of alphas; elastic net if l1_ratio < 1 (lesson 07)."""
    data, ratio = Centred(*as_data(X, y), standardize), as_number(l1_ratio, "l1_ratio", 0, 1)
    solver = partial(elastic_coefs, l1_ratio=ratio)
    return Path.along(data, solver, lasso_alphas(data, alphas, ratio), X)


class ElasticNet(Penalised):
    """A blend of lasso (l1_ratio=1) and ridge (l1_ratio=0) (lesson 07)."""

    def __init__(
        self, alpha: float = 1.0, l1_ratio: float = 0.5, *, standardize: bool = False
    ) -> None:
        self.alpha, self.standardize = as_number(alpha, "alpha"), standardize
        self.l1_ratio = as_number(l1_ratio, "l1_ratio", 0, 1)

    def _choose(self, data: Centred) -> float:
        return as_number(self.alpha, "alpha")

    def _solve(self, data: Centred, alphas: Vector) -> Matrix:
        return elastic_coefs(data, alphas, as_number(self.l1_ratio, "l1_ratio", 0, 1))


class Lasso(ElasticNet):
    """Shrinks the coefficients, and sets some to exactly zero (lesson 07).

    >>> Lasso(alpha=0.5).fit([[1, 1], [1, -1], [-1, 1], [-1, -1]], [2.1, 1.9, -1.9, -2.1])
    Lasso(alpha=0.5)
    ŷ = 1.5 × x1
    """

    def __init__(self, alpha: float = 1.0, *, standardize: bool = False) -> None:
        super().__init__(alpha, 1, standardize=standardize)


class LassoCV(Tuned):
    """Lasso with alpha chosen by cross-validation, five folds by default (lesson 08)."""

    def __init__(
        self,
        alphas: Data = 100,
        *,
        cv: Any = 5,
        standardize: bool = False,
        shuffle: bool = True,
        seed: int = 0,
    ) -> None:
        super().__init__(alphas, 5 if cv is None else cv, standardize, shuffle, seed)

    def _solve(self, data: Centred, alphas: Vector) -> Matrix:
        return elastic_coefs(data, alphas, 1)

    def _grid(self, data: Centred) -> Vector:
        return lasso_alphas(data, self.alphas)
