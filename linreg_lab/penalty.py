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
    Rows,
    Vector,
    as_count,
    as_new_rows,
    as_vector,
    check_same_rows,
    check_size,
    column_labels,
)
from .least_squares import CollinearError, Factors, factor, factor_gram, gram_matrix, solve
from .model import Model
from .validation import pool, training_on


class Centred:
    """Centred X and y, in no more rows than columns: only their sums of products matter."""

    def __init__(
        self,
        X: Matrix,
        y: Vector,
        names: list[str],
        standardize: bool,
        train: Rows | None = None,
        factors: Factors | None = None,
    ) -> None:
        self._all, self._train, self.names, self.standardize = (X, y), train, names, standardize
        self.n = len(y if train is None else train)
        if self.n < 2:
            raise CollinearError("One row cannot show a slope. Pass at least two rows.")
        self.factors = factors or (factor(*self.rows()) if self.n > len(names) + 1 else None)
        if self.factors:
            triangle, shift, _ = self.factors
            columns, means = triangle[1:, 1:], shift + triangle[0, 1:] / triangle[0, 0]
        else:
            columns, means = centre(np.column_stack(self.rows()))
        spreads = lengths(columns) / self.n**0.5
        varies = spreads > ROUNDING * np.abs(means)
        self.varies = varies[:-1]
        self.means, self.y_mean, self.spread = means[:-1], means[-1], spreads[-1]
        self.sizes = np.append(1, np.hypot(means, spreads)[:-1])
        self.scales = np.where(self.varies & bool(standardize), spreads[:-1], 1)
        self.X, self.y = columns[:, :-1] * (self.varies / self.scales), columns[:, -1] * varies[-1]

    def rows(self) -> tuple[Matrix, Vector]:
        X, y = self._all
        return (X, y) if self._train is None else (X.take(self._train, axis=0), y[self._train])

    def training_part(self, train: Rows) -> "Centred":
        """The same for some rows, with means and scales of their own.

        Their X'X is the whole one less the other rows', if that subtraction keeps its digits.
        """
        (X, y), factors = self._all, None
        others = np.flatnonzero(np.bincount(train, minlength=self.n) == 0)
        if self.factors and len(train) + len(others) == self.n and len(others):
            whole, shift = self.factors.triangle.T @ self.factors.triangle, self.factors.shift
            gram = whole - gram_matrix(X.take(others, axis=0), y[others], shift)
            if (gram.diagonal() > 0.1 * whole.diagonal()).all():
                factors = factor_gram(gram, shift)
        return Centred(X, y, self.names, self.standardize, train, factors)

    def held_out(self, solver: "Solver", alphas: Vector, fold: Fold) -> Matrix:
        """One fold's residuals, a column for each alpha."""
        (X, y), (train, test) = self.rows(), fold
        check_size(len(test) * len(alphas), f"Trying {len(alphas):,} alphas")
        with training_on(train):
            part = self.training_part(train)
            coefs = part.coefs(solver, alphas)
        misses = (part.means - X.take(test, axis=0)) @ coefs.T
        misses += (y[test] - part.y_mean)[:, None]
        return misses

    def coefs(self, solver: "Solver", alphas: Vector) -> Matrix:
        """A row of coefficients for each alpha, in X's own units. Constant columns get 0."""
        check_size(4 * len(alphas) * len(self.means), f"A path of {len(alphas):,} alphas")
        coefs, penalised = np.zeros((len(alphas), len(self.means))), alphas > 0
        if penalised.any():
            coefs[penalised] = solver(self, alphas[penalised]) * (self.varies / self.scales)
        if not penalised.all():  # plain least squares, which may have no one answer
            (X, y), names = self.rows(), np.array(self.names)[self.varies].tolist()
            fit = solve(X[:, self.varies], y, names)
            coefs[np.ix_(~penalised, self.varies)] = (fit.unmix @ fit.weights)[1:]
        return coefs


Solver = Callable[[Centred, Vector], Matrix]


def as_alphas(alphas: Data, largest: float, smallest: float) -> Vector:
    """The alphas given or, given a count, that many from largest to smallest on a log scale."""
    if np.ndim(alphas) == 0:
        count = as_count(alphas, "alphas, unless it is a list,")
        check_size(100 * count, f"A path of {count:,} alphas")
        if not largest:  # nothing varies, so every alpha gives the same fit
            largest = smallest = 1
        return largest * (smallest / largest) ** np.linspace(0, 1, count)
    alphas = as_vector(alphas, "alphas").copy()
    if alphas.min() < 0:
        raise ValueError(f"Every alpha must be 0 or more, but alphas holds {alphas.min():g}.")
    return alphas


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
        alpha = self._choose(data)
        if alpha == 0 and data.varies.all():
            solve(X, y, names, source=source)  # refuses columns that differ by float32 rounding
        coef = data.coefs(self._solve, np.array([alpha]))[0]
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

    def _errors(self, data: Centred) -> tuple[Vector, Vector]:
        folds = as_folds(self.cv, data.n, self.shuffle, self.seed)
        return pool(data.held_out(self._solve, self.alphas_, fold) for fold in folds)

    def _choose(self, data: Centred) -> float:
        self.alphas_ = self._grid(data)
        self.mse_, self.std_err_ = self._errors(data)
        self.alpha_ = float(self.alphas_[self.mse_.argmin()])
        return self.alpha_

    def _heading(self) -> str:
        chosen = f", which chose alpha {self.alpha_:.4g}" if self._is_fitted() else ""
        return super()._heading() + chosen
