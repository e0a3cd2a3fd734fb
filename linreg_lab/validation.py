"""Scoring a model on rows it has not seen (lessons 06 and 08).

Errors are pooled over all held-out rows, never averaged as one R² a fold.
"""

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from .display import Report, figure
from .folds import Fold, as_folds, as_table, generator, hold_out, is_leave_one_out, take
from .inputs import (
    Data,
    Matrix,
    Rows,
    Vector,
    as_array,
    as_count,
    as_data,
    as_vector,
    check_same_rows,
)
from .least_squares import CollinearError
from .metrics import r2_score
from .model import LinearRegression, Model
from .polynomial import PolynomialRegression


@contextmanager
def training_on(rows: Rows) -> Iterator[None]:
    """Make clear that a complaint is about one fold's rows rather than the whole table."""
    try:
        yield
    except CollinearError as error:
        raise CollinearError(f"In a fold of {len(rows):,} training rows: {error}") from None


def fresh(model: Any) -> Any:
    """A copy to fit, so that the learner's own model stays as it is."""
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise ValueError(f"Pass a model, such as lab.LinearRegression(); got {model!r:.60}.")
    return (
        model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else copy.deepcopy(model)
    )


def fold_predictor(model: Any, X: Data, y: Data) -> tuple[Callable[[Rows, Rows], Vector], Vector]:
    """A function from (train, test) rows to predictions for `test`, and y as numbers."""
    if isinstance(model, Model):
        as_data(X, y)  # so that a bad cell is reported by its row in the whole table
    X, target = as_table(X), as_vector(y, "y")
    check_same_rows(X, y, ("X", "y"))
    y = y if hasattr(y, "iloc") and y.ndim == 1 else target

    def predict(train: Rows, test: Rows) -> Vector:
        with training_on(train):
            if callable(model) and not hasattr(model, "fit"):
                guesses = model(take(X, train), take(y, train), take(X, test))
            else:
                fitted = fresh(model)
                fitted.fit(take(X, train), take(y, train))
                guesses = fitted.predict(take(X, test))
        guesses = as_vector(guesses, "The predictions")
        check_same_rows(guesses, test, ("The list of predictions", "X_test"))
        return guesses

    return predict, target


def left_out_misses(
    misses: Matrix, leverage: Matrix, refit: Callable[[Fold], Any], n: int, first: int = 0
) -> Matrix:
    """Leave-one-out residuals from one fit: each residual over 1 − leverage (lesson 08).

    A row with leverage near 1 would lose its digits that way, so it is really left out.
    The arrays, which are overwritten, hold some of the n rows, starting at `first`.
    """
    room = np.subtract(1, leverage, out=leverage)
    shaky: Any = np.unique(np.nonzero(room < 1e-6)[0]) if room.min() < 1e-6 else []
    for row in shaky:
        misses[row], room[row] = refit(hold_out(n, np.array([first + row])))[0], 1
    return np.divide(misses, room, out=misses)


def without_refitting(model: Any, X: Data, y: Data) -> Vector | None:
    """Leave-one-out residuals, for the models that have a shortcut: least squares and ridge."""
    if type(model) in (LinearRegression, PolynomialRegression):
        predict, target = fold_predictor(model, X, y)
        fitted, leverage = fresh(model).fit(X, y)._fitted_and_leverage(X)
        return left_out_misses(
            target - fitted, leverage, lambda fold: target[fold[1]] - predict(*fold), len(target)
        )
    # A subclass may fit in some other way, so it does not inherit the shortcut.
    shortcut = vars(type(model)).get("_left_out")
    return shortcut(model, X, y) if shortcut and not model.standardize else None


def pool(misses: Iterable[Matrix], one_row_folds: bool = False) -> tuple[Vector, Vector]:
    """The pooled MSE of each candidate (a column), and its standard error across folds."""
    total: Any = 0
    sum_of_scores: Any = 0
    sum_of_squared_scores: Any = 0
    rows, folds, unit = 0, 0, None
    for part in misses:
        squares = np.einsum("ij,ij->j", part, part)
        total, rows = total + squares, rows + len(part)
        scores = np.square(part) if one_row_folds else squares[None] / len(part)
        unit = unit or scores.max() or 1.0  # keeps fourth powers finite
        scores /= unit
        sum_of_scores += np.ones(len(scores)) @ scores
        sum_of_squared_scores += np.einsum("ij,ij->j", scores, scores)
        folds += len(scores)
    scatter = np.maximum(sum_of_squared_scores - sum_of_scores**2 / folds, 0)
    variance = scatter / (folds - 1) if folds > 1 else scatter * np.nan
    return np.asarray(total / rows), np.sqrt(variance / folds) * np.asarray(unit)


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Report):
    """`predictions` are the held-out ones, for the positions in `rows`, in row order."""

    mse: float
    rmse: float
    r2: float
    std_err: float  # of mse, from how much the folds differ
    fold_mse: Vector
    predictions: Vector
    rows: Rows

    def _parts(self) -> Any:
        scores = {"MSE": self.mse, "give or take": self.std_err, "RMSE": self.rmse, "R²": self.r2}
        title = f"Pooled over {len(self.rows):,} held-out rows in {len(self.fold_mse):,} fold(s)"
        by_fold = ["MSE by fold: " + ", ".join(map(figure, self.fold_mse[:10]))]
        shown = {name: [score] for name, score in scores.items() if not np.isnan(score)}
        return title, shown, by_fold if 1 < len(self.fold_mse) <= 10 else []


def cross_validate(
    model: Any, X: Data, y: Data, cv: Any = 5, shuffle: bool = True, seed: int = 0
) -> CrossValidation:
    """Fit on all folds but one, predict that one, and pool the misses (lesson 08).

    `model` is anything with fit and predict, or a function (X_train, y_train, X_test) that
    returns predictions, which is how to keep steps such as feature selection inside the folds.
    `cv` is a number of folds, "loo" for leave-one-out, or a list of (train, test) positions.

    >>> round(cross_validate(LinearRegression(), [0, 1, 2], [0, 1, 0], cv="loo").mse, 9)
    3.0
    """
    predict, target = fold_predictor(model, X, y)
    folds = as_folds(cv, len(target), shuffle, seed)
    misses = without_refitting(model, X, y) if is_leave_one_out(cv) else None
    if misses is not None:
        rows, guesses, fold_mse = np.arange(len(target)), target - misses, misses**2
        mse, std_err = pool([misses[:, None]], one_row_folds=True)
    else:
        tests, parts = zip(*((test, predict(train, test)) for train, test in folds))
        by_fold = [(target[test] - part)[:, None] for test, part in zip(tests, parts)]
        (mse, std_err), fold_mse = pool(by_fold), np.array([np.mean(m**2) for m in by_fold])
        order = np.argsort(np.concatenate(tests), kind="stable")
        rows, guesses = np.concatenate(tests)[order], np.concatenate(parts)[order]
    r2, error = r2_score(target[rows], guesses), float(mse[0])
    return CrossValidation(error, error**0.5, r2, float(std_err[0]), fold_mse, guesses, rows)


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Report):
    """The error on training rows and on held-out rows, for each number of training rows."""

    sizes: Rows
    train_mse: Vector
    test_mse: Vector

    def _parts(self) -> Any:
        table = {"rows": self.sizes, "training MSE": self.train_mse, "held-out MSE": self.test_mse}
        return "Learning curve", table, []


def learning_curve(
    model: Any, X: Data, y: Data, sizes: Data = None, cv: Any = 5, seed: int = 0
) -> LearningCurve:
    """Cross-validate on a random few of each fold's training rows, then more (lesson 06).

    `sizes` are numbers of rows; by default, five from a fifth of them up to all.
    """
    predict, target = fold_predictor(model, X, y)
    random, cv = generator(seed), len(target) if is_leave_one_out(cv) else cv
    folds = [(random.permutation(a), b) for a, b in as_folds(cv, len(target), seed=seed)]
    most = min(len(train) for train, _ in folds)
    if sizes is None:
        sizes = np.unique(np.ceil(np.linspace(0.2, 1, 5) * most).astype(int))
    sizes = np.array([as_count(size, "Each size") for size in as_array(sizes, "sizes").tolist()])
    if sizes.max() > most:
        raise ValueError(f"A fold has only {most} training rows. Keep sizes at or below that.")
    errors = []
    for size in sizes:
        pairs = [(train[:size], np.append(train[:size], test)) for train, test in folds]
        misses = [(target[both] - predict(train, both))[:, None] for train, both in pairs]
        errors.append(
            [pool(m[part] for m in misses)[0][0] for part in (np.s_[:size], np.s_[size:])]
        )
    return LearningCurve(sizes, *np.transpose(errors))
