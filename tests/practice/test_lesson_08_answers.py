"""Lesson 08's checks, on answers written in other ways than their own."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict, cross_val_score

import linreg_lab as lab
from linreg_lab.practice.lessons.lesson_08 import fault_in_folds


def shuffled(n):
    return np.random.default_rng(3).permutation(n)


def pairs(n, folds):
    return [(np.delete(np.arange(n), held), held) for held in folds]


def pooled(x, y, folds):
    guesses = cross_val_predict(LinearRegression(), x[:, None], y, cv=pairs(len(y), folds))
    return np.mean((y - guesses) ** 2)


def averaged(x, y, folds):
    options = {"cv": pairs(len(y), folds), "scoring": "neg_mean_squared_error"}
    return -cross_val_score(LinearRegression(), x[:, None], y, **options).mean()


def one_column(X, y, X_test, strength=abs):
    j = strength(np.corrcoef(X.T, y)[-1, :-1]).argmax()
    return np.polyval(np.polyfit(X[:, j], y, 1), X_test[:, j])


def with_tilde(x, y, folds):
    misses = [y[held] - np.polyval(np.polyfit(x[~held], y[~held], 1), x[held]) for held in folds]
    return np.mean(np.concatenate(misses) ** 2)


def steepest_column(X, y, X_test):
    j = np.argmax([abs(np.polyfit(column, y, 1)[0]) for column in X.T])
    return np.polyval(np.polyfit(X[:, j], y, 1), X_test[:, j])


def houses_rmse(cv):
    houses = lab.load("ames")
    X, y = houses[["living_area", "age"]], houses["price"]
    folds = list(cv.split(X, y, houses["neighborhood"] if isinstance(cv, GroupKFold) else None))
    return np.mean((y - cross_val_predict(LinearRegression(), X, y, cv=folds)) ** 2) ** 0.5


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("training_rows", lambda n, held: [i for i in range(n) if i not in held]),
        ("kfold_indices", lambda n, k: np.array_split(shuffled(n), k)),
        ("kfold_indices", lambda n, k: [range(i * n // k, (i + 1) * n // k) for i in range(k)]),
        ("kfold_indices", lambda n, k: (held for _, held in KFold(k).split(range(n)))),
        ("pooled_mse", pooled),
        (
            "simplest_degree",
            lambda d, m, s: next(a for a, b in zip(d, m) if b < min(m) + s[m.argmin()]),
        ),
        ("best_column_only", one_column),
        ("new_neighbourhood_rmse", 50_500),
        ("new_neighbourhood_rmse", houses_rmse(GroupKFold(5))),
    ],
)
def test_right_answers_pass(name, answer):
    assert lab.check(name, answer).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("kfold_indices", lambda n, k: shuffled(n)[: n - n % k].reshape(k, -1), "in no fold"),
        ("kfold_indices", lambda n, k: [shuffled(n)[: n // k] for _ in range(k)], "overlap"),
        ("kfold_indices", lambda n, k: np.split(shuffled(n), range(1, k)), "have sizes"),
        ("kfold_indices", lambda n, k: np.array_split(range(n), k + 1), "There should be"),
        ("kfold_indices", lab.kfold, "without the training rows"),
        ("kfold_indices", lambda n, k: np.arange(n) % k, "a list of k arrays"),
        ("pooled_mse", averaged, "average the folds"),
        ("simplest_degree", lambda d, m, s: min(d[m - s <= min(m)]), "its own standard error"),
        ("best_column_only", lambda *given: one_column(*given, np.array), "negative correlations"),
        ("new_neighbourhood_rmse", houses_rmse(KFold(5)), "Hold out whole"),
        ("kfold_indices", lambda n, k: [shuffled(n) % k == i for i in range(k)], "masks"),
        ("kfold_indices", lambda n, k: [np.where(shuffled(n) % k == i) for i in range(k)], "[0]"),
        (
            "kfold_indices",
            lambda n, k: [np.flatnonzero(shuffled(n) % k + 1 == i) for i in range(k)],
            "one is empty",
        ),
        ("pooled_mse", with_tilde, "only for a mask"),
        ("best_column_only", steepest_column, "by slope"),
        ("new_neighbourhood_rmse", 46_192, "Time folds"),
    ],
)
def test_mistakes_are_named(name, answer, words):
    verdict = lab.check(name, answer)
    assert not verdict and words in verdict.message


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.integers(2, 8), st.integers(1, 30), st.integers(0, 100))
def test_any_even_partition_is_accepted_and_none_with_a_row_missing(k, extra, seed):
    n = k + extra
    folds = [held for _, held in KFold(k, shuffle=True, random_state=seed).split(range(n))]
    assert fault_in_folds(folds, n, k) == ""
    assert "in no fold" in fault_in_folds([folds[0][1:], *folds[1:]], n, k)
