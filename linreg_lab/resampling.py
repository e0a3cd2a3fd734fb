"""Many fits at once, to see how they vary from sample to sample (lessons 06, 09 and 10)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .centring import centre, lengths
from .display import Report
from .features import as_degree
from .folds import generator
from .inference import as_confidence, critical_t, fitted_copy
from .inputs import (
    Data,
    Matrix,
    Vector,
    as_count,
    as_data,
    as_matrix,
    as_vector,
    check_same_rows,
    check_size,
)
from .model import LinearRegression, Model
from .polynomial import Curves, PolynomialRegression
from .validation import fresh


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Report):
    """`samples` has a row a resample and a column for each of `names`, the intercept first."""

    names: list[str]
    coef: Vector
    samples: Matrix
    std_err: Vector
    low: Vector
    high: Vector
    confidence: float
    skipped: int  # resamples that had no one fit, as when a rare level was never drawn

    def _parts(self) -> Any:
        tail = 50 * (1 - self.confidence)
        table = {"": self.names, "coef": self.coef, "std err": self.std_err}
        table |= {f"{tail:.6g}%": self.low, f"{100 - tail:.6g}%": self.high}
        note = f"{self.skipped:,} more were left out: their rows could not fix every coefficient."
        return f"Bootstrap of {len(self.samples):,} resamples", table, [note] * (self.skipped > 0)


def resampled_fits(
    model: LinearRegression, X: Data, y: Vector, resamples: int, seed: int
) -> Matrix:
    """A resample only counts each row 0, 1, 2… times, so its X'X is a weighted sum over rows."""
    design, random = model._design(model._new_rows(X)), generator(seed)
    Q = model._solution.uncorrelated(design)
    (n, k), both = Q.shape, np.column_stack([Q, y - model._solution.predict(design)])
    left, right = np.triu_indices(k + 1)
    pairs = both[:, left] * both[:, right] if n * len(left) < 1e7 else None
    batch, fits = max(1, 1_000_000 // (n + k * k)), []
    for done in range(0, resamples, batch):
        draws = random.integers(n, size=(min(batch, resamples - done), n))
        counts = np.array([np.bincount(rows, minlength=n) for rows in draws], dtype=float)
        if pairs is None:
            sums = np.array([(both.T * count) @ both for count in counts])
        else:
            sums = np.empty((len(counts), k + 1, k + 1))
            sums[:, left, right] = sums[:, right, left] = counts @ pairs
        sums = sums[np.linalg.eigvalsh(sums[:, :k, :k])[:, 0] > 1e-11]
        fits.append(np.linalg.solve(sums[:, :k, :k], sums[:, :k, k:])[..., 0])
    return model._parameters + np.vstack(fits) @ model._convert.T


def bootstrap(
    model: Model, X: Data, y: Data, resamples: int = 2000, confidence: float = 0.95, seed: int = 0
) -> Bootstrap:
    """Refit on rows drawn with replacement; the intervals are percentiles (lesson 09)."""
    resamples, tail = as_count(resamples, "resamples", 2), (1 - as_confidence(confidence)) / 2
    if not isinstance(model, Model):
        raise ValueError("bootstrap takes one of this package's models, such as lab.Ridge(1).")
    model = (
        fitted_copy(model, X, y) if isinstance(model, LinearRegression) else fresh(model).fit(X, y)
    )
    check_size(4 * resamples * len(model._parameters), f"{resamples:,} resamples")
    if isinstance(model, LinearRegression):
        samples = resampled_fits(model, X, as_vector(y, "y"), resamples, seed)
    else:
        (X, y, _), random, refit = as_data(X, y), generator(seed), fresh(model)
        draws = (random.integers(len(y), size=len(y)) for _ in range(resamples))
        samples = np.array([refit.fit(X[rows], y[rows])._parameters for rows in draws])
    if len(samples) <= resamples / 2:
        raise ValueError(
            "Most resamples miss rows that some coefficient depends on. Add rows, merge rare "
            "levels or drop columns."
        )
    first = int(not getattr(model, "fit_intercept", True))
    names, coef, samples = (
        ["intercept", *model._terms][first:],
        model._parameters[first:],
        samples[:, first:],
    )
    low, high = np.quantile(samples, [tail, 1 - tail], axis=0)
    std_err, skipped = samples.std(axis=0, ddof=1), resamples - len(samples)
    return Bootstrap(names, coef, samples, std_err, low, high, confidence, skipped)


def as_samples(x: Data, y: Data) -> tuple[Matrix, Matrix]:
    (xs, _), (ys, _) = as_matrix(x, "x"), as_matrix(y, "y")
    check_same_rows(x, y, ("x", "y"))
    if xs.shape[1] not in (1, ys.shape[1]):
        raise ValueError("y needs a column for each sample; x needs the same, or one for all.")
    return xs, ys


@dataclass(frozen=True, repr=False, eq=False)
class Lines(Report):
    """One line a sample. `std_err`, `low` and `high` are the slope's; `residuals` is like y."""

    intercept: Vector
    slope: Vector
    std_err: Vector
    low: Vector
    high: Vector
    residuals: Matrix

    def _parts(self) -> Any:
        table = {name: values[:5] for name, values in vars(self).items() if name != "residuals"}
        return f"The first of {len(self.slope):,} lines", table, []


def fit_lines(x: Data, y: Data, confidence: float = 0.95, robust: bool = False) -> Lines:
    """Fit a line to each column of y; x has one column for all, or one each (lesson 09).

    >>> fit_lines([0, 1, 2], [[0, 5], [1, 3], [2, 1]]).slope
    array([ 1., -2.])
    """
    x, y = as_samples(x, y)
    n = as_count(len(y), "The number of rows", least=3)
    (dx, x_mean), (dy, y_mean) = centre(x), centre(y)
    length = lengths(dx)
    if not length.all():
        raise ValueError(f"x is constant in sample {length.argmin()}. A line needs x to vary.")
    unit = dx / length
    along = (unit * dy).sum(axis=0)
    slope, misses, room = along / length, dy - along * unit, 1 - 1 / n - unit**2
    if robust and room.min() < 1e-10:
        raise ValueError("One row alone decides a slope, so robust errors are undefined.")
    std_err = (
        lengths(unit * misses / room) if robust else lengths(misses) / (n - 2) ** 0.5
    ) / length
    reach = critical_t(confidence, n - 2) * std_err
    return Lines(y_mean - slope * x_mean, slope, std_err, slope - reach, slope + reach, misses)


def fit_curves(x: Data, y: Data, degree: int, at: Data) -> Matrix:
    """Fit a polynomial to each column of y, and give each one's values at `at` (lesson 06).

    x has one column for all, or one each. The result has a column a sample.

    >>> fit_curves([0, 1, 2], [[0, 1], [1, 1], [4, 1]], degree=2, at=[3]).round(9)
    array([[9., 1.]])
    """
    (x, y), at, degree = as_samples(x, y), as_vector(at, "at"), as_degree(degree, least=0)
    check_size(y.shape[1] * (len(at) + len(y) * degree), "Drawing so many curves")
    curves = Curves(x.ravel(), degree)
    Q, R = np.linalg.qr(np.insert(curves(x.T), 0, 1, axis=-1))
    if len(y) <= degree or np.abs(np.diagonal(R, axis1=1, axis2=2)).min() < 1e-6:
        # Some sample fills too little of the common range, so give each a range of its own.
        fits = map(PolynomialRegression(degree).fit, np.broadcast_to(x, y.shape).T, y.T)
        return np.transpose([model.predict(at) for model in fits])
    deviations, means = centre(y)
    coefs = np.linalg.solve(R, Q.mT @ deviations.T[..., None])[..., 0].T
    return curves(at) @ coefs[1:] + coefs[0] + means
