"""The careful version of the normal equations (lesson 05).

Lesson 05 solves X'X β = X'y. Here X'X is split into R'R, with R a triangle. The inverse of R
turns the features into uncorrelated ones of length 1, and for those every formula is short.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from .centring import ROUNDING, centre, lengths
from .inputs import Data, Matrix, Vector, check_size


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


def factor_gram(gram: Matrix) -> Matrix | None:
    """R from the columns' products with each other, unless that would lose over three digits."""
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        R = np.linalg.cholesky(gram[:-1, :-1], upper=True)
        inverse = np.linalg.inv(R)
        if (lengths(inverse.T) ** 2 * gram.diagonal()[:-1]).max() < 1000:  # the largest VIF
            triangle = np.zeros_like(gram)
            triangle[:-1, :-1], triangle[:-1, -1] = R, gram[-1, :-1] @ inverse
            triangle[-1, -1] = max(gram[-1, -1] - triangle[:, -1] @ triangle[:, -1], 0) ** 0.5
            return triangle
    return None


def factor(X: Matrix, y: Vector, intercept: bool = True) -> tuple[Matrix, Vector]:
    """A small triangle with the same sums of squares and products as [1, X, y] less a shift.

    The shift, also returned, is near the means. It keeps the digits of years and timestamps.
    """
    check_size(4 * X.shape[1] ** 2, f"Fitting {X.shape[1]:,} columns")
    first, every = int(not intercept), max(1, len(y) // 64)
    shift = centre(np.concatenate([X[::every], y[::every, None]], axis=1))[1] * intercept
    gram = sum(block.T @ block for block in shifted_blocks(X, y, shift, first))
    triangle = factor_gram(np.asarray(gram))
    if triangle is None:
        triangle = np.zeros_like(gram, dtype=float)
        for block in shifted_blocks(X, y, shift, first):
            triangle = qr_triangle(np.hstack([triangle.T, block.T]).T)
    return triangle, shift


@dataclass(frozen=True)
class Solution:
    """A least-squares fit, in terms of uncorrelated features Q = [1, X − shift] @ unmix."""

    shift: Vector
    y_shift: float
    unmix: Matrix  # its first row is zero when there is no intercept
    weights: Vector  # the coefficients of Q
    sizes: Vector  # the root mean square of each column of [1, X]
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
    kinds = X.dtypes if getattr(X, "ndim", 1) == 2 and hasattr(X, "iloc") else None
    kinds = [getattr(X, "dtype", None)] if kinds is None else kinds
    coarse = [getattr(kind, "kind", "") == "f" and kind.itemsize < 8 for kind in kinds]
    return np.where(coarse, 1e-7, ROUNDING) if any(coarse) else ROUNDING


def solve(
    X: Matrix, y: Vector, names: list[str], intercept: bool = True, source: Data = None
) -> Solution:
    """Minimise RSS, or say why there is no one answer. `source` is X as the learner gave it."""
    (n, p), first = X.shape, int(not intercept)
    if n < p + intercept:
        raise CollinearError(
            f"{p + intercept} coefficients cannot be found from {n} row(s): many fits would be "
            "perfect. Add rows, drop columns, or use lab.Ridge or lab.Lasso."
        )
    triangle, shift = factor(X, y, intercept)
    R, weights = triangle[:-1, :-1], triangle[:-1, -1]
    spreads = lengths(triangle[int(intercept) :, int(intercept) :])
    sizes = np.hypot(
        spreads, shift * n**0.5 + (triangle[0, 1:] / np.sign(R[0, 0]) if intercept else 0)
    )
    unmix = np.zeros((p + 1, len(R)))
    with np.errstate(all="ignore"):
        unmix[first:] = np.linalg.inv(R + np.diag(1e-200 * (R.diagonal() == 0)))
        # Each column of Q has length 1. If rounding in X could make up all of it, it is not real.
        shares = np.abs(unmix[1:])
        suspect = not (sizes[:-1] @ shares).max() < 1e6
        if suspect:
            noise = (input_rounding(source) * sizes[:-1] + 1e-13 * spreads[:-1]) + 1e-150
            unreal = np.flatnonzero(~(noise @ shares < 1))
            if len(unreal):
                j = unreal[0] - intercept
                parts = shares[: j + 1, unreal[0]] * spreads[: j + 1]
                others = [names[k] for k in range(j) if parts[k] > 1e-5 * parts[j] > 0]
                flat = spreads[j] <= noise[j]
                raise CollinearError(why_collinear(names[j], [] if flat else others))
    inflation = (lengths(unmix[1:].T) * spreads[:-1]) ** 2
    delicate = inflation.max(initial=1) > 100 or abs(triangle[-1, -1]) < 0.01 * spreads[-1]
    sizes = np.concatenate([[1], sizes[:-1] / n**0.5])
    spread = spreads[-1] / n**0.5
    return Solution(shift[:-1], shift[-1], unmix, weights, sizes, spread, inflation, delicate)


def why_collinear(name: str, others: list[str]) -> str:
    if not others:
        return f"`{name}` is constant in these rows, so its effect cannot be measured. Drop it."
    listed = ", ".join(f"`{other}`" for other in others[:12]) + ", …" * (len(others) > 12)
    return (
        f"`{name}` can be worked out from {listed}, to within rounding, so their coefficients "
        "cannot be told apart. Drop one of these columns, or use lab.Ridge."
    )
