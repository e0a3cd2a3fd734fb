"""Bad input gets an error that names the cause and the cure; good input is left alone."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lab as lab

OLS = lab.LinearRegression
X = pd.DataFrame({"a": [1.0, 2, 4, 7, 3, 9, 5, 6], "b": [5.0, 1, 2, 2, 8, 0, 3, 7]})
Y = pd.Series([1.0, 5, 2, 8, 3, 4, 4, 9])
TAKING_X_AND_Y = [
    lambda X, y: OLS().fit(X, y),
    lambda X, y: lab.Ridge().fit(X, y),
    lambda X, y: lab.RidgeCV().fit(X, y),
    lambda X, y: lab.LassoCV().fit(X, y),
    lambda X, y: lab.gradient_descent(X, y, 1e-3),
    lambda X, y: lab.cross_validate(OLS(), X, y),
    lambda X, y: lab.learning_curve(lab.Ridge(), X, y),
    lambda X, y: lab.summary(OLS(), X, y, robust=True),
    lambda X, y: lab.bootstrap(OLS(), X, y, 20),
    lambda X, y: lab.influence(OLS(), X, y),
    lambda X, y: lab.white(y, X),
    lab.lasso_path,
]


def with_cell(value, dtype=None):
    return X.assign(b=pd.Series([1, 2, 3, 4, 5, value, 7, 8], dtype=dtype))


BAD_TABLES = [
    (with_cell(np.nan), Y, r"`b` of X has a missing value \(NaN\) at row 5.*dropna"),
    (with_cell(pd.NA, "Int64"), Y, "`b` of X has a missing value"),
    (with_cell(None, object), Y, "`b` of X has a missing value"),
    (with_cell(-np.inf), Y, "`b` of X has infinity at row 5"),
    (with_cell(1e200), Y, "`b` of X has a number beyond"),
    (with_cell(10**400, object), Y, "`b` of X has a number beyond"),
    (with_cell("6"), Y, r"`b` of X has text \('6'\) at row 5.*dummies"),
    (with_cell(6, "category"), Y, "`b` in X is a category"),
    (with_cell(1j), Y, "of X has a complex value"),
    (X.assign(b=pd.date_range("2020", periods=8)), Y, "`b` of X has a date"),
    (np.arange(8).astype("datetime64[ns]"), Y, "X has a date"),
    (np.ma.masked_equal(X.to_numpy(), 9), Y, "`x1` of X has a missing value"),
    (X, Y.where(Y < 9), "has a missing value"),
    (X[:0], Y, "X is empty"),
    (X[:7], Y, "X has 7"),
    (X, Y[::-1], "indexes of .* disagree"),
    (X, X, "must be one column"),
    ([[1, 2], [3]], Y, "differ in length"),
    (None, Y, "got a single NoneType"),
]


@pytest.mark.parametrize(("features", "y", "message"), BAD_TABLES)
def test_every_door(features, y, message):
    for use in TAKING_X_AND_Y:
        with pytest.raises(ValueError, match=message):
            use(features, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.Ridge(-1), "alpha must be .* 0 or more"),
        (lambda: lab.Lasso(np.nan), "alpha must be a finite"),
        (lambda: lab.ElasticNet(1, 2), "l1_ratio must be .* from 0 to 1"),
        (lambda: lab.RidgeCV([1, -1]).fit(X, Y), "Every alpha must be 0 or more"),
        (lambda: lab.Ridge().fit([1], [1]), "at least two rows"),
        (lambda: lab.Ridge().fit(X * 1e-170, Y), "smaller units"),
        (lambda: OLS().predict(X), r"Call \.fit"),
        (lambda: lab.Lasso().coef_, r"Call \.fit"),
        (lambda: OLS().fit(X, Y).predict([1, 2]), r"\[\[a, b\]\]"),
        (lambda: OLS().fit(X.a, Y).predict(X.b), "one column `a`"),
        (lambda: OLS().fit(X, Y).score(X, Y[::-1]), "indexes"),
        (lambda: lab.PolynomialRegression(1_000_000), "the limit is 100"),
        (lambda: lab.PolynomialRegression(2.5), "whole number"),
        (lambda: lab.PolynomialRegression(2).fit(X, Y), "one feature"),
        (lambda: lab.PolynomialRegression(2).fit([1, 2, 1, 2], Y[:4]), "2 different"),
        (lambda: lab.PolynomialRegression(3).fit(X.a * 1e90, Y), "standardize"),
        (lambda: lab.polynomial_features(np.ones((9, 99)), 50), "memory"),
        (lambda: lab.polynomial_features([1e60], 9), "Standardise"),
        (lambda: lab.gradient_descent(X, Y, steps=10**12), "memory"),
        (lambda: lab.bootstrap(OLS(), X, Y, 10**12), "memory"),
        (lambda: lab.lasso_path(X, Y, 10**12), "memory"),
        (lambda: lab.kfold(10**6, 10**6), "memory"),
        (lambda: lab.cross_validate(OLS(), X, Y, cv=9), "too few rows for 9 folds"),
        (lambda: lab.cross_validate(OLS(), X, Y, cv="five"), "cv must be"),
        (lambda: lab.cross_validate(OLS(), X, Y, cv=[([0, 1], [-1])]), "cv must be"),
        (lambda: lab.cross_validate(OLS(), X, Y, cv=[([0, 1, 2], [2])]), "rows that it trains on"),
        (lambda: lab.cross_validate(OLS, X, Y), r"such as lab\.LinearRegression\(\)"),
        (lambda: lab.cross_validate(lambda X, y, test: y, X, Y), "predictions has 6 rows"),
        (lambda: lab.cross_validate(lambda X, y, test: test.a[::-1], X, Y), "indexes .* disagree"),
        (lambda: lab.RidgeCV(1).fit(X, Y), r"a list such as \[0.1, 1\]"),
        (lambda: OLS().fit(X, Y).predict(X.iloc[0]), r"iloc\[\[0\]\]"),
        (lambda: lab.group_folds(list("aabb"), 3), "too few groups"),
        (lambda: lab.train_test_split(X, Y[:5]), "argument 2 has 5"),
        (lambda: lab.train_test_split(X, test_size=8), "empty"),
        (lambda: lab.learning_curve(OLS(), X, Y, sizes=[7]), "only 6 training rows"),
        (lambda: lab.summary(lab.Ridge(), X, Y), "only for least squares"),
        (lambda: lab.summary(OLS().fit(X[:5], Y[:5]), X, Y), "fitted to other rows"),
        (lambda: lab.summary(OLS(), X[:3], Y[:3]), "Pass 4 or more"),
        (lambda: lab.summary(OLS(), X, Y, confidence=95), "such as 0.95"),
        (lambda: lab.mean_absolute_percentage_error([1, 0], [1, 1]), "0 at row 1"),
        (lambda: lab.adjusted_r2(0.5, 3, 2), "4 or more"),
        (lambda: lab.durbin_watson([0, 0, 0]), "all equal"),
        (lambda: lab.dummies(["a", None]), "missing value at row 1"),
        (lambda: lab.dummies(["c"], like=["a", "b"]), "level 'c'"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("use", TAKING_X_AND_Y)
def test_input_is_never_written_to_and_results_display(use):
    features, y = X.to_numpy(copy=True), Y.to_numpy(copy=True)
    features.flags.writeable = y.flags.writeable = False
    shown = repr(use(features, y))
    assert "np." not in shown
    assert "nan" not in shown


def test_every_way_of_writing_numbers():
    rows, expected = X.to_numpy(), OLS().fit(X, Y).coef_
    for same in (
        [tuple(row) for row in rows.astype(int).tolist()],
        [[Fraction(a), Decimal(b)] for a, b in rows],
        X.astype({"a": "Int64"}),
        X.astype(object),
        np.repeat(rows, 2, axis=1)[:, ::2],
    ):
        assert_allclose(OLS().fit(same, Y).coef_, expected)
    flags = X.assign(b=X.b > 2)
    assert_allclose(OLS().fit(flags, Y).coef_, OLS().fit(flags * 1.0, Y).coef_)


def test_a_failed_fit_leaves_no_stale_result():
    model = OLS().fit(X, Y)
    with pytest.raises(ValueError, match="constant"):
        model.fit(X * 0, Y)
    assert "not fitted" in repr(model)


def test_names_are_escaped_in_html():
    features, y = X.rename(columns={"a": "<i>"}), Y.rename("<u>").set_axis(["<s>"] * 8)
    for report in (lab.summary, lab.bootstrap, lab.influence):
        html = report(OLS(), features.set_axis(y.index), y)._repr_html_()
        assert "&lt;" in html
        assert not any(tag in html for tag in ("<i>", "<u>", "<s>"))


def test_the_mathematics_needs_only_numpy():
    code = (
        "import sys, linreg_lab as lab; lab.LassoCV, lab.white, lab.bootstrap, lab.cost_surface;"
        "print({'scipy', 'pandas', 'sklearn', 'statsmodels', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
