"""Distances from the mean, which nearly every formula starts from (lesson 02)."""

from typing import Any

import numpy as np

from .inputs import Matrix

ROUNDING = 1e-15  # numbers closer than this, relative to their size, count as equal
TINY = 1e-120  # squares of anything much smaller vanish


def centre(values: Matrix) -> tuple[Matrix, Any]:
    """Each column's distances from its mean, and the means.

    Going by way of the first row keeps the digits of a column that lies far from zero.
    A column that varies only by rounding, as 0.3 and 0.1 + 0.2 do, comes out as zeros.
    """
    deviations = values - values[0]
    offset = np.ones(len(values)) @ deviations / len(values)
    deviations -= offset
    means = values[0] + offset
    spread = lengths(deviations) / len(values) ** 0.5
    if (spread <= ROUNDING * abs(means) + TINY).any():
        if ((spread < TINY) & deviations.any(axis=0)).any():
            raise ValueError(f"A column varies by less than {TINY:g}. Use smaller units.")
        deviations *= spread > ROUNDING * abs(means)
    return deviations, means


def lengths(columns: Matrix) -> Any:
    """The square root of each column's sum of squares."""
    return np.sqrt(np.einsum("i...,i...->...", columns, columns))
