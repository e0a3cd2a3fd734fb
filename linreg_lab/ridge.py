"""Ridge regression: the smallest RSS + alpha Σβ², as scikit-learn defines it (lesson 07)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from .centring import lengths
from .folds import is_leave_one_out
from .inputs import Data, Matrix, Vector, as_data, as_number, check_size
from .least_squares import qr_triangle, row_blocks
from .penalty import Centred, Path, Penalised, Tuned, as_alphas
from .validation import left_out_misses, pool


def principal_axes(X: Matrix, alphas: Vector) -> tuple[Matrix, Vector, Matrix] | None:
    """X as U diag(s) V, unless its columns differ so much in size that the small would be lost."""
    U, s, V = np.linalg.svd(X, full_matrices=False)
    return (U, s, V) if s[0] ** 2 < 1e12 * (s[-1] ** 2 + alphas.min()) else None


def with_penalty_rows(X: Matrix, alpha: float) -> Matrix:
    """Ridge is least squares with a made-up row for each column, which pulls it towards zero."""
    return np.vstack([X, alpha**0.5 * np.eye(X.shape[1])])


def one_ridge(X: Matrix, y: Vector, alpha: float) -> Vector:
    n, p = X.shape
    if n > p:
        target = np.append(y, np.zeros(p))
        R = qr_triangle(np.column_stack([with_penalty_rows(X, alpha), target]))
        return np.linalg.solve(R[:p, :p], R[:p, p]).astype(float)
    # With more columns than rows, solve for a weight a row. QR wants the large columns first.
    order = np.argsort(-lengths(X))
    Q, R = np.linalg.qr(with_penalty_rows(X.T[order], alpha))
    return (Q[:p] @ np.linalg.solve(R.T, y))[np.argsort(order)]


def ridge_coefs(data: Centred, alphas: Vector) -> Matrix:
    """Along each principal axis ridge only shrinks, so one SVD serves every alpha."""
    if len(alphas) > 1 and (axes := principal_axes(data.X, alphas)):
        U, s, V = axes
        return (s * (data.y @ U) / (s**2 + alphas[:, None])) @ V
    return np.array([one_ridge(data.X, data.y, alpha) for alpha in alphas])


def leave_one_out(data: Centred, alphas: Vector) -> Iterator[Matrix]:
    """Each row's residual when it is left out, for each alpha, without refitting (lesson 08)."""
    X, y = data.rows()
    if data.factors is None and alphas.min() > 0:
        # Wide data has every leverage near 1, so find 1 − leverage directly. A large constant
        # column makes the intercept the first axis, which is not shrunk and so drops out.
        constant = np.full(data.n, 2 * np.linalg.norm(data.X) / data.n**0.5 or 1)
        if axes := principal_axes(np.column_stack([constant, data.X]), alphas):
            U, shrink = axes[0][:, 1:], alphas / (axes[1][1:, None] ** 2 + alphas)
            yield (U * (data.y @ U)) @ shrink / (U**2 @ shrink)
            return
    coefs, refit = data.coefs(ridge_coefs, alphas), partial(data.held_out, ridge_coefs, alphas)
    axes, floored = principal_axes(data.X, alphas), np.maximum(alphas, 1e-300)
    for rows in row_blocks(data.n, len(alphas) if axes else 1):
        centred = (X[rows] - data.means) * data.varies
        if axes:
            leverage = np.square(centred @ axes[2].T) @ (1 / (axes[1][:, None] ** 2 + floored))
        else:
            check_size(4 * X.shape[1] ** 2, "Leave-one-out on so many unscaled columns")
            triangles = (qr_triangle(with_penalty_rows(data.X, alpha)) for alpha in floored)
            roots = [lengths(np.linalg.solve(R.T, centred.T)) for R in triangles]
            leverage = np.transpose(roots) ** 2
        leverage += 1 / data.n
        misses = centred @ -coefs.T
        misses += (y[rows] - data.y_mean)[:, None]
        yield left_out_misses(misses, leverage, refit, data.n, rows.start)


def ridge_alphas(data: Centred, alphas: Data) -> Vector:
    """By default, from shrinking nearly everything away to shrinking nearly nothing."""
    squares = lengths(data.X[:, data.varies]) ** 2
    return as_alphas(alphas, 100 * squares.sum(), 1e-5 * squares.min(initial=np.inf))


def ridge_path(X: Data, y: Data, alphas: Data = 100, standardize: bool = False) -> Path:
    """Ridge fits for a list of alphas, or for that many suited to the data (lesson 07)."""
    data = Centred(*as_data(X, y), standardize)
    return Path.along(data, ridge_coefs, ridge_alphas(data, alphas), X)


class Ridge(Penalised):
    """Shrinks every coefficient towards zero (lesson 07).

    >>> Ridge(alpha=2).fit([-1, 1], [-1, 1])
    Ridge(alpha=2)
    ŷ = 0.5 × x
    """

    def __init__(self, alpha: float = 1.0, *, standardize: bool = False) -> None:
        self.alpha, self.standardize = as_number(alpha, "alpha"), standardize

    def _choose(self, data: Centred) -> float:
        return as_number(self.alpha, "alpha")

    def _solve(self, data: Centred, alphas: Vector) -> Matrix:
        return ridge_coefs(data, alphas)

    def _left_out(self, X: Data, y: Data) -> Vector:
        data = Centred(*as_data(X, y), standardize=False)
        return np.vstack(list(leave_one_out(data, np.array([self._choose(data)]))))[:, 0]


class RidgeCV(Tuned):
    """Ridge with alpha chosen by cross-validation, leave-one-out by default (lesson 08)."""

    def __init__(
        self,
        alphas: Data = 100,
        *,
        cv: Any = "loo",
        standardize: bool = False,
        shuffle: bool = True,
        seed: int = 0,
    ) -> None:
        super().__init__(alphas, "loo" if cv is None else cv, standardize, shuffle, seed)

    def _solve(self, data: Centred, alphas: Vector) -> Matrix:
        return ridge_coefs(data, alphas)

    def _grid(self, data: Centred) -> Vector:
        return ridge_alphas(data, self.alphas)

    def _errors(self, data: Centred) -> tuple[Vector, Vector]:
        # The shortcut does not hold when each fold has scales of its own.
        if is_leave_one_out(self.cv) and not self.standardize:
            return pool(leave_one_out(data, self.alphas_), one_row_folds=True)
        return super()._errors(data)
