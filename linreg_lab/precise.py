"""Winning back the digits that rounding takes from a delicate fit (lesson 06 shows the problem).

The cure is to fit the residuals again and add the correction. That needs residuals with more
digits than float64 has, so each number is cut into a coarse part, whose sums and products are
exact, and a small remainder, whose rounding hardly matters.
"""

import numpy as np

from .inputs import Matrix, Vector
from .least_squares import row_blocks


def cut(values: Matrix, bits: int) -> tuple[Matrix, Matrix]:
    """Split values into multiples of one power of two, at most `bits` long, and the rest."""
    big = np.ldexp(1.5, np.frexp(np.abs(values).max())[1] + 52 - bits)
    coarse = (values + big) - big
    return coarse, values - coarse


def lost_from_powers(powers: Matrix) -> Matrix:
    """What rounding took from each of the columns x, x², x³ and so on."""
    lost = np.zeros_like(powers)
    x_coarse, x_rest = cut(powers[:, 0], 26)
    for k in range(1, powers.shape[1]):
        coarse, rest = cut(powers[:, k - 1], 26)
        small = coarse * x_rest + (rest + lost[:, k - 1]) * powers[:, 0]
        lost[:, k] = (coarse * x_coarse - powers[:, k]) + small
    return lost


def can_refine(convert: Matrix, sizes: Vector, n: int) -> bool:
    """Cutting gains about 7 digits, so columns that cancel by more than that would get worse."""
    return bool((sizes @ np.abs(convert)).max() * n**0.5 < 1e7)


def refine(
    X: Matrix, y: Vector, parameters: Vector, convert: Matrix, lost: Matrix | None = None
) -> tuple[Vector, float]:
    """Better parameters, and their RSS. [1, X] @ convert must be uncorrelated, of length 1."""
    gradient, remainder, rss = np.zeros(len(parameters)), np.zeros(len(parameters)), 0.0
    for rows in row_blocks(len(y), len(parameters)):
        columns = np.ones((len(parameters), len(y[rows])))
        columns[1:] = X[rows].T
        bits = (52 - max(columns.shape).bit_length()) // 2  # so that whole sums stay exact
        units = np.ldexp(1.0, np.frexp(np.abs(columns).max(axis=1))[1])
        coarse, rest = cut(columns / units[:, None], bits)
        if lost is not None:
            rest[1:] += lost[rows].T / units[1:, None]
        main, small = cut(parameters * units, bits)
        exact = main @ coarse
        large = y[rows] - exact
        slip = large - y[rows]  # with the next line, what that subtraction rounded away
        tiny = (y[rows] - (large - slip)) - (exact + slip) - small @ coarse - (main + small) @ rest
        misses = large + tiny
        main, small = cut(misses, bits)
        gradient += coarse @ main * units
        remainder += (coarse @ ((large - main) + tiny) + rest @ misses) * units
        rss += float(misses @ misses)
    correction = (gradient + remainder) @ convert
    return parameters + convert @ correction, max(float(rss - correction @ correction), 0)
