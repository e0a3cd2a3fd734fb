"""When not to believe the model: influential rows, collinearity, residual tests (lesson 10)."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .centring import centre, lengths
from .display import Report, figure
from .features import polynomial_features, standardize
from .inference import fitted_copy, is_perfect, tails
from .inputs import Data, Matrix, Vector, as_matrix, as_vector, check_same_rows
from .least_squares import solve
from .model import LinearRegression


@dataclass(frozen=True, repr=False, eq=False)
class Influence(Report):
    """One value a row. `index` holds the table's row labels, or else positions."""

    index: Any
    fitted: Vector
    residuals: Vector
    leverage: Vector
    standardized: Vector  # the residual over its standard error: R's rstandard
    studentized: Vector  # the same, with σ from the other rows: R's rstudent
    cooks_distance: Vector
    n_parameters: int

    def _parts(self) -> Any:
        top = np.argsort(-np.nan_to_num(self.cooks_distance, nan=np.inf), kind="stable")[:5]
        table = {
            "row": [str(label) for label in self.index[top]],
            "fitted": self.fitted[top],
            "residual": self.residuals[top],
            "leverage": self.leverage[top],
            "studentized": self.studentized[top],
            "Cook's distance": self.cooks_distance[top],
        }
        return f"The {len(top)} most influential of {len(self.fitted):,} rows", table, []


def influence(model: LinearRegression, X: Data, y: Data) -> Influence:
    """How much each row pulls on a least-squares fit, with no refitting (lesson 10).

    >>> influence(LinearRegression(), [-1, -1, 1, 1], [0, 2, 1, 3]).cooks_distance.round(9)
    array([0.5, 0.5, 0.5, 0.5])
    """
    model, target = fitted_copy(model, X, y, spare_rows=2), as_vector(y, "y")
    fitted, leverage = model._fitted_and_leverage(X)
    misses, n, k = target - fitted, len(target), len(model._solution.weights)
    rss = float(misses @ misses)
    undefined = (leverage > 1 - 1e-10) | is_perfect(model._rss or rss, target)
    if undefined.any():
        warnings.warn(
            f"The fit is bound to pass through {undefined.sum()} row(s), first row "
            f"{undefined.argmax()}, so their scaled residuals and Cook's distances are NaN.",
            stacklevel=2,
        )
    room = np.where(undefined, np.nan, 1 - leverage)
    scaled = misses / np.sqrt(rss / (n - k) * room)
    with np.errstate(divide="ignore"):  # infinite for the only row off a perfect line
        studentized = scaled * np.sqrt((n - k - 1) / np.maximum(n - k - scaled**2, 0))
    index = next((data.index for data in (X, y) if hasattr(data, "iloc")), np.arange(n))
    cooks = scaled**2 * leverage / (k * room)
    return Influence(index, fitted, misses, leverage, scaled, studentized, cooks, k)


def vif(X: Data) -> Data:
    """Each column's variance inflation factor, 1 / (1 − R² on the other columns) (lesson 10).

    Leave the column of ones out. A DataFrame gives a Series.

    >>> vif([[1, 1], [2, 3], [3, 2]]).round(3)
    array([1.333, 1.333])
    """
    values, names = as_matrix(X)
    factors = np.full(1, np.inf)
    if len(values) > len(names):
        deviations, _ = centre(values)
        gram = deviations.T @ deviations
        with suppress(np.linalg.LinAlgError):
            factors = np.einsum("ii,ii->i", np.linalg.inv(gram), gram)
    if not np.abs(factors).max() < 1000:  # the quick way loses digits, or a column is a repeat
        factors = solve(values, values[:, 0], names, source=X).inflation  # any y will do
    if hasattr(X, "iloc") and X.ndim == 2:
        return type(X.iloc[:, 0])(factors, index=X.columns, name="VIF")
    return factors


def unit_residuals(residuals: Data, centred: bool = False) -> Vector:
    """The tests below ignore units, so scale the residuals to keep their powers in range."""
    values = as_vector(residuals, "residuals")
    deviations, _ = centre(values)
    if not deviations.any():
        raise ValueError("The residuals are all equal, so there is nothing to test.")
    values = deviations if centred else values
    return values / np.abs(values).max()


def durbin_watson(residuals: Data) -> float:
    """Near 2 for independent rows; near 0 when each residual resembles the last (lesson 10).

    >>> durbin_watson([1, 1, -1, -1])
    1.0
    """
    misses = unit_residuals(residuals)
    return float(np.sum(np.diff(misses) ** 2) / (misses @ misses))


@dataclass(frozen=True, repr=False)
class ChiSquared:
    """A test's result. A small p is evidence against `assumption`."""

    name: str
    assumption: str
    statistic: float
    df: int

    @property
    def p(self) -> float:
        return float(tails().chdtrc(self.df, self.statistic))

    def __repr__(self) -> str:
        return (
            f"{self.name} test of {self.assumption}: "
            f"statistic {figure(self.statistic)}, df {self.df}, p {self.p:.3g}"
        )


def directions(X: Data) -> Matrix:
    """Uncorrelated columns that span X's. Repeats, such as a dummy's square, drop out."""
    U, s, _ = np.linalg.svd(standardize(X), full_matrices=False)
    return U[:, s > 1e-8 * s[0]]


def variance_test(name: str, residuals: Data, X: Data, degree: int) -> ChiSquared:
    """n × R² from predicting the squared residuals."""
    squares, (values, _) = centre(unit_residuals(residuals) ** 2)[0], as_matrix(X)
    check_same_rows(residuals, X, ("residuals", "X"))
    Q = directions(values)
    if degree > 1 and Q.size:
        Q = directions(polynomial_features(Q, degree))
    if not 0 < Q.shape[1] < len(Q) - 1:
        raise ValueError(f"The {name} test needs a column that varies, and more rows than terms.")
    r2 = (lengths(squares @ Q) / lengths(squares)) ** 2 if lengths(squares) > 1e-12 else 0
    return ChiSquared(name, "constant variance", float(len(Q) * r2), Q.shape[1])


def breusch_pagan(residuals: Data, X: Data) -> ChiSquared:
    """Does the scatter grow or shrink with X? Koenker's form, as in R's bptest (lesson 10)."""
    return variance_test("Breusch-Pagan", residuals, X, degree=1)


def white(residuals: Data, X: Data) -> ChiSquared:
    """Does the scatter change with X, its squares or its products? (lesson 10)"""
    return variance_test("White", residuals, X, degree=2)


@dataclass(frozen=True, repr=False)
class JarqueBera(ChiSquared):
    """Normal errors have skew 0 and kurtosis 3."""

    skew: float
    kurtosis: float

    def __repr__(self) -> str:
        return f"{super().__repr__()} (skew {self.skew:.3f}, kurtosis {self.kurtosis:.3f})"


def jarque_bera(residuals: Data) -> JarqueBera:
    """Are the residuals as symmetric and thin-tailed as normal errors? (lesson 10)"""
    z = unit_residuals(residuals, centred=True)
    z = z / z.std()
    skew, kurtosis = float(np.mean(z * z * z)), float(np.mean((z * z) ** 2))
    statistic = len(z) / 6 * (skew**2 + (kurtosis - 3) ** 2 / 4)
    return JarqueBera("Jarque-Bera", "normal errors", statistic, 2, skew, kurtosis)
