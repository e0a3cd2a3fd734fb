"""Features, folds, resampling and influence, against scikit-learn, statsmodels and pandas."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_equal
from sklearn import linear_model as sk
from sklearn import model_selection as selection
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_lab as lab

OLS = lab.LinearRegression
CARS = lab.load("auto_mpg").dropna()[::5]
X, Y, N = CARS[["horsepower", "weight", "acceleration"]], CARS.mpg, len(CARS)


def test_standardize():
    scaled = lab.standardize(X[50:], like=X[:50])
    assert_allclose(scaled, StandardScaler().fit(X[:50]).transform(X[50:]))
    assert scaled.index.equals(X.index[50:])
    assert list(scaled) == list(X)


def test_powers_and_products():
    for ours, theirs in [
        (lab.polynomial_features(X, 3), PolynomialFeatures(3, include_bias=False)),
        (lab.interactions(X), PolynomialFeatures(2, include_bias=False, interaction_only=True)),
    ]:
        assert_allclose(ours, theirs.fit_transform(X))
        assert list(ours) == [name.replace(" ", "*") for name in theirs.get_feature_names_out()]


def test_dummies():
    table = CARS[["weight", "origin", "cylinders"]]
    expected = pd.get_dummies(table, columns=["origin", "cylinders"], drop_first=True).astype(float)
    pd.testing.assert_frame_equal(lab.dummies(table, columns=["cylinders"]), expected)
    last = lab.dummies(table[-1:], like=table, columns=["cylinders"])
    pd.testing.assert_frame_equal(last, expected[-1:])
    assert_equal(lab.dummies(["c", "b"], like=["a", "b"], handle_unknown="ignore"), [[0], [1]])
    sizes = pd.Series(pd.Categorical(["big", "small"], ["tiny", "small", "big"]), name="size")
    assert list(lab.dummies(sizes)) == ["size_big"]


def test_folds():
    assert_equal(lab.kfold(N, 7, shuffle=False), list(selection.KFold(7).split(X)))
    assert_equal(lab.time_folds(N, 4), list(selection.TimeSeriesSplit(4).split(X)))
    years = CARS.model_year.to_numpy()
    grouped = lab.group_folds(years, 4)
    assert not any(set(years[train]) & set(years[test]) for train, test in grouped)
    for folds in (grouped, lab.kfold(N, 7)):
        assert sorted(np.concatenate([test for _, test in folds])) == list(range(N))


@pytest.mark.parametrize("size", [0.2, 0.25, 11])
def test_train_test_split(size):
    ours = lab.train_test_split(X, Y, test_size=size, shuffle=False)
    assert all(
        map(
            lambda a, b: a.equals(b),
            ours,
            selection.train_test_split(X, Y, test_size=size, shuffle=False),
        )
    )
    X_train, X_test, y_train, _ = lab.train_test_split(X, Y, test_size=size)
    assert X_train.index.equals(y_train.index)
    assert sorted([*X_train.index, *X_test.index]) == list(X.index)


def test_cross_validate():
    folds, model = lab.kfold(N), lab.Ridge(50)
    result = lab.cross_validate(model, X, Y)
    assert_allclose(result.predictions, selection.cross_val_predict(sk.Ridge(50), X, Y, cv=folds))
    scores = -selection.cross_val_score(
        sk.Ridge(50), X, Y, cv=folds, scoring="neg_mean_squared_error"
    )
    assert_allclose(result.fold_mse, scores)
    assert result.std_err == pytest.approx(scores.std(ddof=1) / 5**0.5)
    assert "not fitted" in repr(model)


def test_own_steps_stay_inside_the_folds():
    def select_then_fit(X_train, y_train, X_test):
        best = np.argsort([-abs(lab.correlation(column, y_train)) for column in X_train.T])[:5]
        return OLS().fit(X_train[:, best], y_train).predict(X_test[:, best])

    noise = np.random.default_rng(0).normal(size=(N, 200))
    pipeline = make_pipeline(SelectKBest(f_regression, k=5), sk.LinearRegression())
    expected = selection.cross_val_predict(pipeline, noise, Y, cv=lab.kfold(N))
    for model in (select_then_fit, pipeline):
        assert_allclose(lab.cross_validate(model, noise, Y).predictions, expected)


@pytest.mark.parametrize("folds", [lab.kfold(N), lab.time_folds(N, 3)])
def test_choose_degree(folds):
    x, y, degrees = X.weight.to_numpy(), Y.to_numpy(), [3, 0, 1, 6]
    choice = lab.choose_degree(x, y, degrees, cv=folds)
    for k, degree in enumerate(degrees):
        curves = [np.polynomial.Polynomial.fit(x[train], y[train], degree) for train, _ in folds]
        squares = [
            [(y - curve(x))[rows] ** 2 for rows in fold] for curve, fold in zip(curves, folds)
        ]
        assert choice.train_mse[k] == pytest.approx(np.mean([train.mean() for train, _ in squares]))
        assert choice.mse[k] == pytest.approx(np.hstack([test for _, test in squares]).mean())


def test_learning_curve():
    train, test = np.arange(60), np.arange(60, N)
    curve = lab.learning_curve(OLS(), X, Y, sizes=[4, 60], cv=[(train, test)])
    squares = (Y - sk.LinearRegression().fit(X[:60], Y.iloc[:60]).predict(X)).to_numpy() ** 2
    assert_allclose(curve.train_mse, [0, squares[train].mean()], atol=1e-12)
    assert curve.test_mse[1] == pytest.approx(squares[test].mean())


@pytest.mark.parametrize("intercept", [True, False])
def test_influence_and_robust_errors(intercept):
    fit = sm.OLS(Y, sm.add_constant(X) if intercept else X).fit()
    ours, theirs = lab.influence(OLS(intercept), X, Y), fit.get_influence()
    assert_allclose(ours.leverage, theirs.hat_matrix_diag)
    assert_allclose(ours.standardized, theirs.resid_studentized_internal)
    assert_allclose(ours.studentized, theirs.resid_studentized_external)
    assert_allclose(ours.cooks_distance, theirs.cooks_distance[0])
    table, robust = lab.summary(OLS(intercept), X, Y, 0.9, True), fit.get_robustcov_results("HC3")
    assert_allclose(np.transpose([table.low, table.high]), robust.conf_int(0.1))
    assert_allclose([table.f, table.adj_r2], [robust.fvalue, robust.rsquared_adj])
    assert lab.adjusted_r2(0.6510793807582509, 50, 1) == pytest.approx(0.6438102011907145)


@pytest.mark.parametrize(
    ("ours", "theirs", "shape"),
    [
        (OLS(), sk.LinearRegression(), (40, 3)),
        (OLS(), sk.LinearRegression(), (6000, 60)),
        (lab.Ridge(3), sk.Ridge(3), (40, 3)),
    ],
)
def test_bootstrap_equals_refitting(ours, theirs, shape):
    features = np.random.default_rng(1).normal(size=shape)
    y, draws = (
        np.exp(features[:, 0]),
        np.random.default_rng(0).integers(shape[0], size=(6, shape[0])),
    )
    expected = [[theirs.fit(features[r], y[r]).intercept_, *theirs.coef_] for r in draws]
    result = lab.bootstrap(ours, features, y, 6, confidence=0.5)
    assert_allclose(result.samples, expected, atol=1e-10)
    assert_allclose([result.low, result.high], np.percentile(expected, [25, 75], 0), atol=1e-10)


@pytest.mark.parametrize("x", [X.to_numpy(), X.to_numpy()[:, :1], X.to_numpy() / [1, 40, 0.2]])
def test_many_fits_at_once(x):
    y = np.random.default_rng(0).normal(size=(N, 3))
    lines, curves = lab.fit_lines(x, y), lab.fit_curves(x, y, 3, at=[15, 90])
    for k, column in enumerate(np.broadcast_to(x, y.shape).T):
        fit = sm.OLS(y[:, k], sm.add_constant(column)).fit("qr")
        assert_allclose([lines.intercept[k], lines.slope[k]], fit.params)
        assert_allclose([lines.low[k], lines.high[k]], fit.conf_int()[1])
        assert_allclose(
            curves[:, k], np.polynomial.Polynomial.fit(column, y[:, k], 3)(np.array([15, 90]))
        )
