"""The cost J = RSS / 2n and its gradient (lesson 03).

`parameters` always means the intercept followed by one coefficient a feature.
"""

from typing import Any

import numpy as np

from .centring import centre
from .inputs import (
    Data,
    Matrix,
    Vector,
    as_data,
    as_numbers,
    as_vector,
)


class Bowl:
    """The cost as a function of the parameters, with the rows boiled down to a small triangle."""

    def __init__(self, X: Matrix, y: Vector) -> None:
        centred, self.means = centre(np.array([*X.T, y]).T)
        self.triangle = np.linalg.qr(centred, mode="r") / np.sqrt(len(y))
        # J's slope changes with the parameters at the same rates everywhere: X'X / n.
        root = np.zeros((len(self.triangle) + 1, X.shape[1] + 1))
        root[0], root[1:, 1:] = [1, *self.means[:-1]], self.triangle[:, :-1]
        self.root, self.target = root, np.append(self.means[-1], self.triangle[:, -1])
        _, lengths, self.axes = np.linalg.svd(root, full_matrices=False)
        self.curvatures = lengths**2

    def cost(self, parameters: Matrix) -> Vector:
        misses = parameters @ self.root.T - self.target
        return np.einsum("...j,...j->...", misses, misses) / 2

    def gradient(self, parameters: Vector) -> Vector:
        return (self.root @ parameters - self.target) @ self.root

    def lowest_cost(self) -> float:
        X, y = self.triangle[:, :-1], self.triangle[:, -1]
        X = X / np.maximum(np.abs(X).max(axis=0), 1e-300)
        misses = y - X @ np.linalg.lstsq(X, y)[0]
        return float(misses @ misses / 2)

    def path(self, start: Vector, rate: float, steps: int) -> Matrix:
        """Every full-batch step at once.

        Along each axis of the bowl, a step is the one before it times 1 − rate × curvature.
        """
        moves = np.empty((steps + 1, len(self.axes)))
        moves[0], moves[1:] = 0, 1 - rate * self.curvatures
        moves[1:2] = -rate * (self.axes @ self.gradient(start))
        moves[1:] = moves[1:].cumprod(axis=0)
        return start + moves.cumsum(axis=0) @ self.axes


def as_parameters(values: Data, p: int, name: str, many: bool = False) -> Any:
    parameters = as_numbers(values, name) if many else as_vector(values, name)
    if parameters.shape[-1] != p + 1:
        raise ValueError(
            f"{name} needs {p + 1} numbers, the intercept and then one for each feature; "
            f"got shape {parameters.shape}."
        )
    return parameters


def gradient_of_rows(X: Matrix, y: Vector, parameters: Vector) -> Vector:
    errors = parameters[0] + X @ parameters[1:] - y
    return np.concatenate([[errors.sum()], errors @ X]) / len(y)


def cost_gradient(X: Data, y: Data, parameters: Data) -> Vector:
    """J's slope along each parameter, intercept first (lesson 03).

    >>> cost_gradient([1, 2], [3, 5], [0, 0])
    array([-4. , -6.5])
    """
    X, y, _ = as_data(X, y)
    return gradient_of_rows(X, y, as_parameters(parameters, X.shape[1], "parameters"))


def cost_surface(X: Data, y: Data, parameters: Data) -> Vector:
    """J for each row of `parameters`, or for a whole grid of shape (..., p + 1) (lesson 03).

    >>> cost_surface([1, 2], [3, 5], [[0, 0], [1, 2]]).round(9)
    array([8.5, 0. ])
    """
    X, y, _ = as_data(X, y)
    grid = np.atleast_1d(parameters)
    rows = as_parameters(grid.reshape(-1, grid.shape[-1]), X.shape[1], "parameters", many=True)
    return Bowl(X, y).cost(rows).reshape(grid.shape[:-1])
