"""The careful version of the normal equations (lesson 05).

Lesson 05 solves X'X β = X'y. Here X'X is split into R'R, with R a triangle. The inverse of R
turns the features into uncorrelated ones of length 1, and for those every formula is short.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from .centring import ROUNDING, TINY, centre, lengths
from .inputs import Data, Matrix, Vector, check_size, column_types


class CollinearError(ValueError):
    """The rows cannot tell some coefficients apart."""


def row_blocks(n: int, width: int) -> Iterator[slice]:
    """A few rows at a time, so that work stays in the processor's cache and X is never copied."""
    size = max(50_000 // width, min(8 * width, 4_000))
    return (slice(first, first + size) for first in range(0, n, size))


def shifted_blocks(X: Matrix, y: Vector, shift: Vector, first: int) -> Iterator[Matrix]:
    """The columns [1, X, y], X and y less their `shift`. With first=1 the ones are left out."""
    for rows in row_blocks(len(y), len(shift)):
        block = np.empty((len(shift) + 1, len(y[rows])))
        block[0], block[1:-1], block[-1] = 1, X[rows].T, y[rows]
        block[1:] -= shift[:, None]
        yield block[first:].T


def qr_triangle(columns: Matrix) -> Matrix:
    """R, found without forming X'X: slower, but it loses half as many digits."""
    return np.asarray(np.linalg.qr(columns, mode="r"))


def gram_matrix(X: Matrix, y: Vector, shift: Vector, first: int = 0) -> Matrix:
    """Every column's sum of products with every other: X'X and X'y in one table."""
    return reduce(np.add, (block.T @ block for block in shifted_blocks(X, y, shift, first)))


class Factors(NamedTuple):
    """A small triangle with the same sums of squares and products as [1, X, y] less `shift`."""

    triangle: Matrix
    shift: Vector  # near the means, which keeps the digits of years and timestamps
    inverse: Matrix | None = None  # of R, the triangle without y, if it is known to be safe


def factor_gram(gram: Matrix, shift: Vector) -> Factors | None:
    """Cholesky's quick way to the triangle, unless that would lose over three digits."""
    padded = gram.copy()
    padded[-1, -1] = 2 * gram[-1, -1] or 1  # or a perfect fit would leave it no square root
    try:
        triangle = np.linalg.cholesky(padded).T.astype(float, copy=False)
    except np.linalg.LinAlgError:
        return None
    inverse, weights = np.linalg.inv(triangle[:-1, :-1]), triangle[:-1, -1]
    triangle[-1, -1] = max(gram[-1, -1] - weights @ weights, 0) ** 0.5
    largest_vif = np.einsum("ij,ij,i->i", inverse, inverse, gram.diagonal()[:-1]).max()
    return Factors(triangle, shift, inverse) if largest_vif < 1000 else None


def factor(X: Matrix, y: Vector, intercept: bool = True) -> Factors:
    check_size(4 * X.shape[1] ** 2, f"Fitting {X.shape[1]:,} columns")
    first, every = int(not intercept), max(1, len(y) // 32)
    sample = np.concatenate([X[::every], y[::every, None]], axis=1)
    shift = (sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)) * intercept
    gram = gram_matrix(X, y, shift, first)
    if gram.diagonal().min() < TINY**2:
        centre(sample)  # refuses a column whose squares vanish although it varies
    if factors := factor_gram(gram, shift):
        return factors
    triangle = np.zeros_like(gram)
    for block in shifted_blocks(X, y, shift, first):
        triangle = qr_triangle(np.hstack([triangle.T, block.T]).T)
    return Factors(triangle, shift)


class Solution(NamedTuple):
    """A least-squares fit, in terms of uncorrelated features Q = [1, X − shift] @ unmix."""

    shift: Vector
    y_shift: float
    unmix: Matrix  # its first row is zero when there is no intercept
    weights: Vector  # the coefficients of Q
    sizes: Vector  # roughly, the root mean square of each column of [1, X]
    spread: float  # the standard deviation of y
    inflation: Vector  # each feature's VIF
    delicate: bool  # whether rounding may have cost more than three digits

    def uncorrelated(self, X: Matrix) -> Matrix:
        return (X - self.shift) @ self.unmix[1:] + self.unmix[0]

    def predict(self, X: Matrix) -> Vector:
        shifted = self.unmix @ self.weights
        return (X - self.shift) @ shifted[1:] + (shifted[0] + self.y_shift)

    def to_parameters(self) -> Matrix:
        """The matrix that turns Q's coefficients into X's, intercept first."""
        convert = self.unmix.copy()
        convert[0] -= self.shift @ self.unmix[1:]
        return convert


def input_rounding(X: Data) -> Vector | float:
    """How finely each column was stored: float32 keeps only 7 digits."""
    coarse = [kind.kind == "f" and kind.itemsize < 8 for kind in column_types(X)]
    return np.where(coarse, 1e-7, ROUNDING) if any(coarse) else ROUNDING


def solve(
    X: Matrix, y: Vector, names: list[str], intercept: bool = True, source: Data = None
) -> Solution:
    """Minimise RSS, or say why there is no one answer. `source` is X as the learner gave it."""
    n, p = X.shape
    if n < p + intercept:
        raise CollinearError(
            f"{p + intercept} coefficients cannot be found from {n} row(s): many fits would be "
            "perfect. Add rows, drop columns, or use lab.Ridge or lab.Lasso."
        )
    triangle, shift, inverse = factor(X, y, intercept)
    if inverse is None:  # a zero on the diagonal becomes a huge inverse, which is caught below
        R = triangle[:-1, :-1]
        inverse = np.linalg.inv(R + np.diag(1e-200 * (R.diagonal() == 0)))
    unmix = inverse if intercept else np.vstack([np.zeros(p), inverse])
    spreads = lengths(triangle[1:, 1:] if intercept else triangle)
    sizes = np.hypot(spreads, shift * n**0.5)[:-1] + TINY
    if not np.einsum("i,ij->j", sizes, np.abs(unmix[1:])).max() < 1e6:
        noise = input_rounding(source) * sizes + 1e-13 * spreads[:-1] + TINY
        check_independent(np.abs(unmix[1:, -p:]), spreads[:-1], noise, names)
    inflation = (lengths(unmix[1:].T) * spreads[:-1]) ** 2
    return Solution(
        shift=shift[:-1],
        y_shift=shift[-1],
        unmix=unmix,
        weights=triangle[:-1, -1],
        sizes=np.concatenate([[1], sizes / n**0.5]),
        spread=spreads[-1] / n**0.5,
        inflation=inflation,
        delicate=inflation.max(initial=1) > 100 or abs(triangle[-1, -1]) < 0.01 * spreads[-1],
    )


def check_independent(shares: Matrix, spreads: Vector, noise: Vector, names: list[str]) -> None:
    """Each column of Q has length 1. If rounding in X could make up all of it, it is not real."""
    real = np.einsum("i,ij->j", noise, shares) < 1
    if real.all():
        return
    j = int(real.argmin())
    if spreads[j] <= noise[j]:
        raise CollinearError(
            f"`{names[j]}` is constant in these rows, so its effect cannot be measured. Drop it."
        )
    parts = shares[: j + 1, j] / shares[j, j] * spreads[: j + 1]
    others = [f"`{names[k]}`" for k in np.flatnonzero(parts[:j] > 1e-5 * parts[j])]
    listed = ", ".join(others[:12]) + ", …" * (len(others) > 12)
    raise CollinearError(
        f"`{names[j]}` can be worked out from {listed}, to within rounding, so their coefficients "
        "cannot be told apart. Drop one of these columns, or use lab.Ridge."
    )
