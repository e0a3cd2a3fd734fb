"""What every model shares, and multiple regression itself (lesson 05)."""

import inspect
from typing import Self

import numpy as np

from .centring import lengths
from .display import MOST_SHOWN, equation_terms
from .inputs import Data, Matrix, Vector, as_data, as_new_rows, check_same_rows, column_labels
from .least_squares import row_blocks, solve
from .metrics import r2_score
from .precise import can_refine, refine


class NotFittedError(ValueError, AttributeError):
    """A model was asked for a result before `fit`."""


class Model:
    """fit, predict and score, as in scikit-learn. A fitted model shows its equation."""

    _parameters: Vector  # the intercept, then the coefficients
    _sizes: Vector  # how large each term's feature is, and
    _spread: float  # how much y varies: these two set the equation's digits

    def _fit(self, X: Matrix, y: Vector, names: list[str], source: Data) -> list[str]:
        """Fit checked arrays, and return a name for each coefficient."""
        raise NotImplementedError

    def _predict(self, X: Matrix) -> Vector:
        raise NotImplementedError

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from features X, shape (n, p) or (n,), and the target y. Returns the model."""
        vars(self).pop("_terms", None)  # a fit that fails must not leave the last one in place
        features, target, names = as_data(X, y)
        self._labels, self._target = column_labels(X), (column_labels(y) or [""])[0]
        self.n_features_in_ = len(names)
        self._terms = self._fit(features, target, names, X)
        return self

    def _is_fitted(self) -> bool:
        return hasattr(self, "_terms")

    def _check_fitted(self) -> None:
        if not self._is_fitted():
            raise NotFittedError(
                f"This {type(self).__name__} is not fitted. Call .fit(X, y) first."
            )

    def _new_rows(self, X: Data) -> Matrix:
        self._check_fitted()
        return as_new_rows(X, self._labels, self.n_features_in_)

    def predict(self, X: Data) -> Vector:
        """One prediction a row. A table's columns are matched by name."""
        rows = self._new_rows(X)
        return self._predict(rows)

    def score(self, X: Data, y: Data) -> float:
        """R² on these rows."""
        predictions = self.predict(X)
        check_same_rows(X, y, ("X", "y"))
        return r2_score(y, predictions)

    @property
    def intercept_(self) -> float:
        self._check_fitted()
        return float(self._parameters[0])

    @property
    def coef_(self) -> Vector:
        self._check_fitted()
        return self._parameters[1:].copy()

    def _equation(self) -> list[str]:
        self._check_fitted()
        return equation_terms(self._parameters, self._terms, self._sizes, self._spread)

    def equation(self) -> str:
        """The fitted equation on one line, with enough digits to predict from."""
        terms = self._equation()
        return f"{self._target or 'ŷ'} = {' '.join(terms)}"

    def _heading(self) -> str:
        settings = [
            f"{name}={value:.6g}" if isinstance(value, float) else f"{name}={value!r}"
            for name, setting in inspect.signature(type(self)).parameters.items()
            if np.isscalar(value := getattr(self, name)) and value != setting.default
        ]
        return f"{type(self).__name__}({', '.join(settings)})"

    def __repr__(self) -> str:
        if not self._is_fitted():
            return f"{self._heading()}, not fitted"
        terms = self._equation()
        if len(terms) > MOST_SHOWN:
            terms[MOST_SHOWN:] = [f"… and {len(terms) - MOST_SHOWN} more: see .equation()"]
        gap = " " if len(terms) <= 3 else "\n    "
        lines = [self._heading(), f"{self._target or 'ŷ'} = {gap.join(terms)}"]
        if np.abs(self._parameters) @ self._sizes > 1e13 * self._spread > 0:
            lines.append("These terms cancel too closely to work out by hand. Use .predict().")
        return "\n".join(lines)


class LinearRegression(Model):
    """Ordinary least squares, on any number of features (lesson 05).

    >>> LinearRegression().fit([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, -2, 0])
    LinearRegression()
    ŷ = 1 + 2 × x1 − 3 × x2
    """

    _rss: float | None  # known only after refining

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def _design(self, X: Matrix) -> Matrix:
        """The columns that are really fitted."""
        return X

    def _fit(self, X: Matrix, y: Vector, names: list[str], source: Data) -> list[str]:
        self._solution = fit = solve(X, y, names, bool(self.fit_intercept), source)
        self._report(fit.to_parameters(), fit.sizes)
        if fit.delicate and can_refine(self._convert, self._sizes, len(y)):
            self._parameters, self._rss = refine(X, y, self._parameters, self._convert)
        return names

    def _report(self, convert: Matrix, sizes: Vector) -> None:
        """Turn the solution into the parameters that the learner sees."""
        self._convert, self._sizes, self._spread = convert, sizes, self._solution.spread
        self._parameters = convert @ self._solution.weights
        self._parameters[0] += self._solution.y_shift
        self._rss = None

    def _predict(self, X: Matrix) -> Vector:
        return self._solution.predict(self._design(X))

    def _fitted_and_leverage(self, X: Data) -> tuple[Vector, Vector]:
        design = self._design(self._new_rows(X))
        parts = (design[rows] for rows in row_blocks(len(design), len(self._parameters)))
        leverage = [lengths(self._solution.uncorrelated(part).T) ** 2 for part in parts]
        return self._solution.predict(design), np.concatenate(leverage)
