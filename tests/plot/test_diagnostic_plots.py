import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import linreg_lab as lab
from linreg_lab.plot.diagnostics import local_averages
from linreg_lab.plot.style import describe

PLOTS = [
    lab.plot.residual_plot,
    lab.plot.qq_plot,
    lab.plot.scale_location_plot,
    lab.plot.leverage_plot,
]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def invented(n):
    rng = np.random.default_rng(n)
    X = pd.DataFrame(rng.normal(size=(n, 2)), columns=["a", "b"], index=np.arange(n) + 100)
    return X, X["a"] + rng.normal(size=n)


def points(ax):
    return np.asarray(ax.collections[0].get_offsets()).T


def test_each_plot_draws_what_statsmodels_computes():
    X, y = invented(60)
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    rows = fit.get_influence()
    scaled = np.asarray(rows.resid_studentized_internal)
    expected = [
        (fit.fittedvalues, fit.resid),
        (stats.norm.ppf((np.arange(60) + 0.5) / 60), np.sort(scaled)),
        (fit.fittedvalues, np.sqrt(np.abs(scaled))),
        (rows.hat_matrix_diag, scaled),
    ]
    for plot, wanted in zip(PLOTS, expected):
        ax = plot(lab.LinearRegression(), X, y)
        np.testing.assert_allclose(points(ax), wanted, atol=1e-10)
    leaders = 100 + np.argsort(-np.asarray(rows.cooks_distance[0]))[:3]
    labels = ax.get_legend_handles_labels()[1]
    assert [label.split(":")[0] for label in labels] == [f"row {row}" for row in leaders]


@pytest.mark.parametrize("n", [5, 12, 100_000])
def test_every_row_is_drawn(n):
    lab.plot.diagnose(lab.LinearRegression(), *invented(n))
    assert [points(ax).shape for ax in plt.gcf().axes] == [(2, n)] * 4
    assert ("local average" in describe(plt.gcf())) == (n > 12)


def test_a_row_of_leverage_one_is_named_without_a_warning(recwarn):
    X, y = invented(12)
    X["rare"] = X.index == 104
    lab.plot.diagnose(lab.LinearRegression(), X.astype(float), y)
    assert [points(ax).shape[1] for ax in plt.gcf().axes] == [12, 11, 11, 11]
    assert "Row 104 has leverage 1" in describe(plt.gcf())
    assert not recwarn


def test_the_residual_plot_takes_a_penalised_model_and_unseen_rows():
    X, y = invented(40)
    model = lab.Ridge(3).fit(X[:20], y[:20])
    ax = lab.plot.residual_plot(model, X[20:], y[20:], title="Held out")
    np.testing.assert_allclose(points(ax)[1], y[20:] - model.predict(X[20:]))
    assert describe(ax.figure).startswith("Held out.")


def test_equal_values_share_a_slice():
    x = np.repeat([1.0, 2.0], [70, 30])
    np.testing.assert_allclose(local_averages(x, np.arange(100.0)), [[1, 2], [34.5, 84.5]])


def test_a_perfect_fit_is_refused():
    with pytest.raises(ValueError, match="perfect"):
        lab.plot.diagnose(lab.LinearRegression(), [1, 2, 3, 4, 5], [2, 4, 6, 8, 10])


def test_each_group_gets_its_own_rows_and_trend():
    X, y = invented(60)
    high = X["b"] > 0
    lab.plot.residuals_by_group(X["a"], y, {"High": high, "Low": ~high})
    for ax, rows in zip(plt.gcf().axes, (high, ~high), strict=True):
        np.testing.assert_allclose(points(ax), [X["a"][rows], y[rows]])
        across, up = ax.lines[-1].get_data()
        np.testing.assert_allclose(up, np.polyval(np.polyfit(X["a"][rows], y[rows], 1), across))
