"""The least-squares line through one feature (lesson 02)."""

import numpy as np

from .centring import centre
from .inputs import Data, Vector, as_pair


def unit_deviations(values: Vector, name: str) -> tuple[Vector, float, float]:
    """Distances from the mean scaled to at most 1, that scale, and the mean."""
    deviations, mean = centre(values)
    scale = float(np.abs(deviations).max())
    if scale == 0:
        raise ValueError(
            f"Every value of {name} is {values[0]:g}. Pass at least two rows where {name} differs."
        )
    return deviations / scale, scale, float(mean)


def fit_line(x: Data, y: Data) -> tuple[float, float]:
    """The (intercept, slope) of the line with the smallest RSS (lesson 02).

    >>> fit_line([0, 1, 2], [1, 3, 5])
    (1.0, 2.0)
    """
    x, y = as_pair(x, y)
    dx, scale, x_mean = unit_deviations(x, "x")
    dy, y_mean = centre(y)
    slope = float(dx @ dy / (dx @ dx)) / scale
    return float(y_mean - slope * x_mean), slope


def correlation(x: Data, y: Data) -> float:
    """Pearson's r: how closely the points follow a line, from −1 to 1 (lesson 02).

    >>> correlation([1, 2, 3], [1, 3, 2])
    0.5
    """
    x, y = as_pair(x, y)
    dx, dy = unit_deviations(x, "x")[0], unit_deviations(y, "y")[0]
    return float(np.clip(dx @ dy / np.sqrt((dx @ dx) * (dy @ dy)), -1, 1))
