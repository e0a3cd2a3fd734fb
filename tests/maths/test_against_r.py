"""Every statistic, against the figures that R gives for five models on the bundled data."""

import json
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lab as lab

R = json.loads(Path(__file__).with_name("r_figures.json").read_text(encoding="utf-8"))["models"]
CARS = lab.load("auto_mpg").dropna()
FIVE = ["cylinders", "displacement", "horsepower", "weight", "acceleration"]


def weight_by_origin(table):
    columns = ["weight", "origin"]
    encoded = lab.dummies(table[columns], like=CARS[columns], baseline={"origin": "USA"})
    return lab.interactions(encoded).drop(columns="origin_Europe*origin_Japan")


def squared(table):
    return lab.polynomial_features(table["horsepower"], 2)


CASES = [
    ("stopping", lab.LinearRegression(), lambda table: table["speed"]),
    ("mpg_hp", lab.LinearRegression(), lambda table: table[["horsepower"]]),
    ("mpg_five", lab.LinearRegression(), lambda table: table[FIVE]),
    ("mpg_hp_quadratic", lab.LinearRegression(), squared),
    ("mpg_hp_quadratic", lab.PolynomialRegression(2), lambda table: table["horsepower"]),
    ("mpg_weight_origin", lab.LinearRegression(), weight_by_origin),
]


def compare_with_r(r, model, features, table, y):
    def same(ours, theirs):
        assert_allclose(ours, theirs, rtol=1e-9)

    X = features(table)
    s = lab.summary(model, X, y)
    renamed = {"se": "std_err", "ci_lower": "low", "ci_upper": "high", "loglik": "log_likelihood"}
    shared = ["n", "df_resid", "coef", "t", "p", "sigma", "rss", "r2", "adj_r2", "f", "f_p"]
    for key in [*renamed, *shared, "aic", "bic"]:
        same(getattr(s, renamed.get(key, key)), r[key])
    same(lab.summary(model, X, y, robust=True).std_err, r["se_hc3"])

    at = features(pd.DataFrame([r["prediction"]["at"]]))
    same([end[0] for end in s.confidence_interval(at)], r["prediction"]["confidence"])
    same([end[0] for end in s.prediction_interval(at)], r["prediction"]["prediction"])
    same(lab.cross_validate(model, X, y, cv="loo").mse, r["loocv_mse"])

    rows = lab.influence(model, X, y)
    same(lab.root_mean_squared_error(y, rows.fitted), r["rmse"])
    same(lab.mean_absolute_error(y, rows.fitted), r["mae"])
    same([rows.leverage.max(), rows.cooks_distance.max()], [r["max_leverage"], r["max_cooks"]])
    same(rows.leverage[r["max_leverage_row0"]], r["max_leverage"])
    assert rows.cooks_distance.argmax() == r["max_cooks_row0"]

    design = squared(table) if isinstance(model, lab.PolynomialRegression) else X
    same(lab.vif(design), r["vif"])
    same(lab.durbin_watson(rows.residuals), r["durbin_watson"])
    for name in ("breusch_pagan", "white"):
        test = getattr(lab, name)(rows.residuals, design)
        same([test.statistic, test.df, test.p], list(r[name].values()))
    test = lab.jarque_bera(rows.residuals)
    same([test.statistic, test.p, test.skew, test.kurtosis], list(r["jarque_bera"].values()))


@pytest.mark.parametrize(("name", "model", "features"), CASES)
def test_every_statistic(name, model, features):
    table = lab.load("stopping") if name == "stopping" else CARS
    compare_with_r(R[name], model, features, table, table[R[name]["formula"].split()[0]])


def test_line_and_correlation():
    table = lab.load("stopping")
    assert_allclose(lab.fit_line(table.speed, table.distance), R["stopping"]["coef"], rtol=1e-12)
    assert lab.correlation(table.speed, table.distance) == pytest.approx(0.8068949006892104, 1e-12)


def test_leave_one_out_by_degree():
    choice = lab.choose_degree(CARS.horsepower, CARS.mpg, cv="loo")
    expected = [24.2315135179, 19.2482131245, 19.3349840640, 19.4244303104, 19.0332138547]
    assert_allclose(choice.mse[:5], expected, rtol=1e-10)
    assert (choice.best, choice.simplest) == (7, 2)
