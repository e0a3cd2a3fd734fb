"""What ridge, lasso and elastic net share (lesson 07). The intercept is never penalised."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .centring import ROUNDING, centre, lengths
from .display import Report
from .folds import Fold, as_folds
from .inputs import (
    Data,
    Matrix,
    Vector,
    as_count,
    as_new_rows,
    as_vector,
    check_same_rows,
    check_size,
    column_labels,
)
from .least_squares import CollinearError, factor, solve
from .model import Model
from .validation import pool, training_on


class Centred:
    """Centred X and y, in no more rows than columns: only their sums of products matter."""

    def __init__(self, X: Matrix, y: Vector, names: list[str], standardize: bool) -> None:
        self.n, p = X.shape
        if self.n < 2:
            raise CollinearError("One row cannot show a slope. Pass at least two rows.")
        if self.n > p + 1:
            triangle, shift = factor(X, y)
            columns, means = triangle[1:, 1:], shift + triangle[0, 1:] / triangle[0, 0]
        else:
            columns, means = centre(np.column_stack([X, y]))
        spreads = lengths(columns) / self.n**0.5
        varies = spreads > ROUNDING * np.abs(means)
        self.rows, self.names, self.varies = (X, y), names, varies[:-1]
        self.means, self.y_mean, self.spread = means[:-1], means[-1], spreads[-1]
        self.sizes = np.append(1, np.hypot(means, spreads)[:-1])
        self.scales = np.where(self.varies & bool(standardize), spreads[:-1], 1)
        self.X, self.y = columns[:, :-1] * (self.varies / self.scales), columns[:, -1] * varies[-1]

    def coefs(self, solver: "Solver", alphas: Vector) -> Matrix:
        """A row of coefficients for each alpha, in X's own units. Constant columns get 0."""
        check_size(4 * len(alphas) * len(self.means), f"A path of {len(alphas):,} alphas")
        coefs, penalised = np.zeros((len(alphas), len(self.means))), alphas > 0
        if penalised.any():
            coefs[penalised] = solver(self, alphas[penalised]) * (self.varies / self.scales)
        if not penalised.all():  # plain least squares, which may have no one answer
            (X, y), names = self.rows, np.array(self.names)[self.varies].tolist()
            fit = solve(X[:, self.varies], y, names)
            coefs[np.ix_(~penalised, self.varies)] = (fit.unmix @ fit.weights)[1:]
        return coefs


Solver = Callable[[Centred, Vector], Matrix]


def as_alphas(alphas: Data, largest: float, smallest: float) -> Vector:
    """The alphas given or, given a count, that many from largest to smallest on a log scale."""
    if np.ndim(alphas) == 0:
        count = as_count(alphas, "alphas, unless it is a list,")
        check_size(100 * count, f"A path of {count:,} alphas")
        return (
            largest * (smallest / largest) ** np.linspace(0, 1, count)
            if largest
            else np.ones(count)
        )
    alphas = as_vector(alphas, "alphas").copy()
    if alphas.min() < 0:
        raise ValueError(f"Every alpha must be 0 or more, but alphas holds {alphas.min():g}.")
    return alphas


def held_out_misses(
    data: Centred, fold: Fold, solver: Solver, alphas: Vector, scale: bool
) -> Matrix:
    """One fold's residuals, a column for each alpha. Scales come from its training rows alone."""
    (X, y), (train, test) = data.rows, fold
    check_size(len(test) * len(alphas), f"Trying {len(alphas):,} alphas")
    with training_on(train):
        part = Centred(X.take(train, axis=0), y[train], data.names, scale)
        coefs = part.coefs(solver, alphas)
    misses = (part.means - X[test]) @ coefs.T
    misses += (y[test] - part.y_mean)[:, None]
    return misses


@dataclass(frozen=True, repr=False, eq=False)
class Path(Report):
    """One fit for each of `alphas`. `coefs` has a row an alpha and a column a feature."""

    alphas: Vector
    coefs: Matrix
    intercepts: Vector
    names: list[str]
    _labels: list[str] | None

    @classmethod
    def along(cls, data: Centred, solver: Solver, alphas: Vector, X: Data) -> "Path":
        coefs = data.coefs(solver, alphas)
        return cls(alphas, coefs, data.y_mean - coefs @ data.means, data.names, column_labels(X))

    def predict(self, X: Data) -> Matrix:
        """Predictions with a row for each row of X and a column for each alpha."""
        return as_new_rows(X, self._labels, len(self.names)) @ self.coefs.T + self.intercepts

    def mse(self, X: Data, y: Data) -> Vector:
        """The mean squared error on these rows, for each alpha."""
        predictions, target = self.predict(X), as_vector(y, "y")
        check_same_rows(X, y, ("X", "y"))
        return np.mean((target[:, None] - predictions) ** 2, axis=0)

    def _parts(self) -> Any:
        shown = np.unique(np.linspace(0, len(self.alphas) - 1, 6).round().astype(int))
        table = {
            "alpha": self.alphas[shown],
            "features used": np.count_nonzero(self.coefs[shown], axis=1),
            "sum of |coef|": np.abs(self.coefs[shown]).sum(axis=1),
        }
        return f"A path of {len(self.alphas)} alphas, of which {len(shown)} are shown", table, []


class Penalised(Model):
    """A model with a penalty. With standardize=True, `coef_` is still in X's own units."""

    standardize: bool

    def _choose(self, data: Centred) -> float:
        """The alpha to fit with."""
        raise NotImplementedError

    def _solve(self, data: Centred, alphas: Vector) -> Matrix:
        raise NotImplementedError

    def _fit(self, X: Matrix, y: Vector, names: list[str], source: Data) -> list[str]:
        data = Centred(X, y, names, self.standardize)
        coef = data.coefs(self._solve, np.array([self._choose(data)]))[0]
        self._parameters = np.append(data.y_mean - data.means @ coef, coef)
        self._means, self._y_mean = data.means, data.y_mean
        self._sizes, self._spread = data.sizes, data.spread
        return names

    def _predict(self, X: Matrix) -> Vector:
        return (X - self._means) @ self._parameters[1:] + self._y_mean


class Tuned(Penalised):
    """A model that picks `alpha_` from `alphas_` by the pooled held-out error, `mse_`."""

    def __init__(self, alphas: Data, cv: Any, standardize: bool, shuffle: bool, seed: int) -> None:
        self.alphas, self.standardize, self.shuffle, self.seed = alphas, standardize, shuffle, seed
        self.cv = list(cv) if isinstance(cv, Iterator) else cv  # so that it can be fitted twice

    def _grid(self, data: Centred) -> Vector:
        raise NotImplementedError

    def _misses(self, data: Centred, fold: Fold) -> Matrix:
        return held_out_misses(data, fold, self._solve, self.alphas_, self.standardize)

    def _errors(self, data: Centred) -> tuple[Vector, Vector]:
        folds = as_folds(self.cv, data.n, self.shuffle, self.seed)
        return pool(self._misses(data, fold) for fold in folds)

    def _choose(self, data: Centred) -> float:
        self.alphas_ = self._grid(data)
        self.mse_, self.std_err_ = self._errors(data)
        self.alpha_ = float(self.alphas_[self.mse_.argmin()])
        return self.alpha_

    def _heading(self) -> str:
        chosen = f", which chose alpha {self.alpha_:.4g}" if self._is_fitted() else ""
        return super()._heading() + chosen
