"""Row order, units and shifts change results only as the mathematics says."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import linreg_lab as lab

OLS = lab.LinearRegression
quick = settings(derandomize=True, max_examples=40, deadline=None)
units = st.builds(lambda sign, e: sign * 10.0**e, st.sampled_from([1, -1]), st.integers(-30, 30))


@st.composite
def problems(draw):
    """Whole numbers, so that even a large shift is exact."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = random.integers(-999, 999, (draw(st.integers(20, 60)), draw(st.integers(1, 4))))
    y = X.sum(axis=1) + random.integers(-999, 999, len(X))
    return X.astype(float), y.astype(float)


def unitless(X, y):
    table, rows = lab.summary(OLS(), X, y), lab.influence(OLS(), X, y)
    return np.hstack(
        [
            [table.r2, table.f, lab.cross_validate(OLS(), X, y, cv="loo").r2],
            table.p[1:],
            lab.summary(OLS(), X, y, robust=True).p[1:],
            np.sort(rows.leverage),
            lab.vif(X),
            lab.white(y - y.mean(), X).statistic,
            lab.jarque_bera(y).statistic,
            abs(lab.correlation(X[:, 0], y)),
            lab.PolynomialRegression(3).fit(X[:, 0], y).score(X[:, 0], y),
            lab.Ridge(5, standardize=True).fit(X, y).score(X, y),
        ]
    )


@quick
@given(problems(), st.randoms())
def test_row_order(problem, random):
    X, y = problem
    order = random.sample(range(len(y)), len(y))
    assert_allclose(unitless(X[order], y[order]), unitless(X, y), rtol=1e-9)
    assert_allclose(lab.Lasso(9).fit(X[order], y[order]).coef_, lab.Lasso(9).fit(X, y).coef_)


@quick
@given(problems(), units, units)
def test_units(problem, x_unit, y_unit):
    X, y = problem
    scales = np.append(x_unit, np.ones(X.shape[1] - 1))
    assert_allclose(unitless(X * scales, y * y_unit), unitless(X, y), rtol=1e-9)
    for before, after in [
        (OLS(), OLS()),
        (lab.Lasso(90, standardize=True), lab.Lasso(90 * abs(y_unit), standardize=True)),
    ]:
        expected = before.fit(X, y).coef_ * y_unit / scales
        assert_allclose(after.fit(X * scales, y * y_unit).coef_, expected, rtol=1e-10)


@quick
@given(problems(), st.integers(-(10**13), 10**13), st.integers(-(10**6), 10**6))
def test_shifts(problem, x_shift, y_shift):
    X, y = problem
    assert_allclose(unitless(X + x_shift, y + y_shift), unitless(X, y), rtol=1e-6)
    for model in (OLS(), lab.Ridge(1e5), lab.ElasticNet(1e3)):
        coef, predictions = model.fit(X, y).coef_, model.predict(X)
        assert_allclose(model.fit(X + x_shift, y + y_shift).coef_, coef, rtol=1e-10)
        last_digit = 1e-9 + 1e-15 * abs(x_shift)  # the shifted means are rounded
        assert_allclose(model.predict(X + x_shift), predictions + y_shift, 0, last_digit)


@quick
@given(problems(), st.sampled_from([0, 2000, 10**6]), st.integers(1, 3))
def test_the_printed_equation_predicts(problem, shift, degree):
    X, y = problem
    x = X[:, 0] + shift
    model = lab.PolynomialRegression(degree).fit(x, y)
    formula = (
        model.equation().split("=")[1].translate(str.maketrans({"−": "-", "×": "*", "^": "**"}))
    )
    assert_allclose(eval(formula, {"x": x}), model.predict(x), rtol=0, atol=1e-3 * y.std())
