"""Lesson 11's own cells, run on awkward files."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from own_tables import CODE, flats, run_lesson

import linreg_lab as lab
from linreg_lab.data import own

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def messy():
    table, random = flats(300), np.random.default_rng(1)
    table = table.assign(
        FlatId=range(300),
        street=[f"street {i}" for i in random.integers(0, 200, 300)],
        town=[f"town {min(i, 300)}" for i in random.zipf(1.5, 300)],
        listed=pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, 300), "D"),
        floor=random.integers(0, 20, 300).astype(float),
        size=table["area"],
        total=table["area"] + 2 * table["age"],
        thousands=table["rent"] / 1000,
        country="here",
    )
    table.loc[::30, "floor"] = -999
    table.loc[1, "floor"] = np.inf
    table.loc[2::25, ["heat", "listed"]] = None
    table.loc[[3, 4], "rent"] = np.nan, -999
    return pd.concat([table, table.tail(10)], ignore_index=True)


def test_the_first_cell_holds_only_settings():
    settings = {
        line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(CODE[0]).body
    }
    assert [name for name, value in settings.items() if value] == ["PATH", "TARGET"]


def test_a_messy_file_is_told_what_was_found_and_done(tmp_path):
    run = run_lesson(messy(), tmp_path, whole=True)
    for sentence in [
        "Rows dropped for having no target: 1",
        "'rent': took -999 to mean missing in 1 row",
        "'floor': took -999",
        "gaps filled with the median",
        "'listed': dates, now counted in days",
        "'FlatId': an identifier",
        "different labels, too many to learn about each. Left out.",
        "counted as '(other)'",
        "never seen in training",
        "'size': can be worked out from 'area'.",
        "'total': can be worked out from 'area', 'age'.",
        "'country': only one value",
        "a copy of 'rent' in another form: 'thousands'",
        "Rows that repeat an earlier one (10) were kept",
        "2 rows had no value of it",
    ]:
        assert sentence in run.said
    assert run.X["floor"].between(0, 19).all() and run.y.min() > 0
    low, high = re.search(r"'area' is higher by 10, .*: ([\d.]+) to ([\d.]+)", run.finding).groups()
    assert float(low) < 80 < float(high) < 90


def test_the_finding_agrees_with_statsmodels_and_scikit_learn(tmp_path):
    run = run_lesson(flats(100), tmp_path, whole=True)
    fit = smf.ols("rent ~ area + age + heat", run.train).fit(cov_type="HC3", use_t=True)
    low, high = -10 * fit.conf_int().loc["age"][::-1]
    size = -10 * fit.params["age"]
    assert f"averages {size:.3g} lower (95% interval: {low:.3g} to {high:.3g} lower)" in run.finding
    assert f"'oil' and not 'gas', 'rent' averages {fit.params['heat[T.oil]']:.3g} h" in run.finding
    error = np.sqrt(np.mean((run.test["rent"] - fit.predict(run.test)) ** 2))
    assert f"chose least squares, which misses 'rent' by about {error:.3g} " in run.finding
    assert run.pooled == pytest.approx(run.scores["least squares"].mse)


@pytest.mark.parametrize("in_time", [False, True])
def test_changing_the_test_rows_changes_nothing_that_was_learned(tmp_path, in_time):
    table = messy().assign(**{"year": range(1700, 2010)} if in_time else {})
    before = run_lesson(table, tmp_path)
    rows = before.test.index
    table.loc[rows, ["area", "floor", "rent", "thousands"]] = 5000, np.nan, 123456, 7
    table.loc[rows, ["heat", "town", "country"]] = "peat", "town 2", "there"
    table.loc[rows, "listed"] = pd.Timestamp("1990-01-01")
    after = run_lesson(table, tmp_path)
    assert list(after.test.index) == list(rows) and after.y_test.mean() != before.y_test.mean()
    pd.testing.assert_frame_equal(after.X, before.X)
    assert (after.errors, after.choice) == (before.errors, before.choice)
    assert repr(after.fit) == repr(before.fit)
    probe = before.held[before.features.columns]
    again = after.candidates[after.choice](after.features, after.y, probe)
    np.testing.assert_array_equal(again, before.predicted)


def test_every_fold_learns_its_own_preparation(tmp_path):
    table = flats(60)
    table.loc[::4, "area"] = np.nan
    run = run_lesson(table, tmp_path)
    misses = []
    for train, test in run.folds:
        rows = run.rows.fillna({"area": run.rows["area"].iloc[train].median()})
        fit = smf.ols("rent ~ area + age + heat", rows.iloc[train]).fit()
        misses += list(rows["rent"].iloc[test] - fit.predict(rows.iloc[test]))
    assert run.scores["least squares"].mse == pytest.approx(np.mean(np.square(misses)))
    filled_first = lab.cross_validate(lab.LinearRegression(), run.X, run.y, cv=run.folds)
    assert run.scores["least squares"].mse != pytest.approx(filled_first.mse)


@pytest.mark.parametrize("step", [1, -1])
def test_rows_in_time_order_are_tested_on_the_latest(tmp_path, step):
    table = flats(80).assign(day=pd.date_range("2024-01-01", periods=80))
    table["rent"] += 3000 * np.sin(np.arange(80) / 20)
    run = run_lesson(table[::step], tmp_path)
    assert run.train["day"].max() < run.test["day"].min()
    days = run.features["day"].to_numpy()
    assert all(days[train].max() < days[test].min() for train, test in run.folds)
    assert "the latest 16 by 'day'" in run.finding and "Durbin-Watson" in run.finding


@pytest.mark.parametrize("n", [8, 12])
@pytest.mark.parametrize("time", [None, "age"])
def test_a_handful_of_rows_gets_a_modest_finding(tmp_path, n, time):
    run = run_lesson(flats(n), tmp_path, whole=n == 12 and not time, TIME=time)
    assert "only a rough guide" in run.finding and "interval:" in run.finding
    assert "ridge" in run.scores


def test_more_columns_than_rows_finds_nothing_in_noise(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 61))).add_prefix("gene ")
    run = run_lesson(table, tmp_path, "gene 0")
    assert "least squares drops out" in run.said
    assert "16 rows are too few to separate 60 columns" in run.finding
    assert "cannot settle the direction" in run.finding


def test_no_better_than_the_baseline_is_said(tmp_path):
    run = run_lesson(flats(100).assign(rent=flats(100, seed=1)["rent"]), tmp_path)
    assert run.choice == "baseline" and "no model clearly beat guessing the mean" in run.finding


def test_a_target_that_is_a_sum_of_columns_is_called_out(tmp_path):
    table = flats(50).assign(rent=lambda t: t["area"] + t["age"])
    with pytest.warns(UserWarning, match="perfect"):
        run = run_lesson(table, tmp_path, whole=True)
    assert "only found that sum again" in run.finding and "The fit is exact" in run.finding
    assert "'heat' is" not in run.finding


@pytest.mark.parametrize("label", [float, "block {}".format])
def test_rows_that_share_an_identifier_are_held_out_together(tmp_path, label):
    table = flats(20).loc[np.repeat(range(20), 6)].reset_index(drop=True)
    table["rent"] += np.random.default_rng(0).normal(size=120)
    table["block_id"] = [label(row // 6) if row > 5 else None for row in range(120)]
    run = run_lesson(table, tmp_path)
    assert len(run.test) == 24 and not set(run.train.index // 6) & set(run.test.index // 6)
    blocks = run.y.index // 6
    assert not any(set(blocks[old]) & set(blocks[new]) for old, new in run.folds)
    assert "block_id" not in run.features and "may be far too narrow" in run.finding
    assert run_lesson(table, tmp_path, CATEGORIES=["block_id"]).group is None


def test_a_precise_calibration_is_not_taken_for_a_copy(tmp_path):
    dose = np.repeat([0, 1, 2, 5, 10], 4)
    reading = 0.08 * dose + np.random.default_rng(0).normal(0, 0.001, 20)
    table = pd.DataFrame({"dose": dose, "operator": ["A", "B"] * 10, "reading": reading})
    run = run_lesson(table, tmp_path, "reading")
    assert run.fit.r2 > 0.9999 and "'dose' alone accounts for over 99.9%" in run.finding
    assert run.fit.coef[1] == pytest.approx(0.08, rel=0.01)


@pytest.mark.parametrize("tick", ["x", 1])
def test_a_form_filled_in_by_hand(tmp_path, tick):
    table, row = flats(200), np.arange(200)
    table["lift"] = [None if i % 4 else tick for i in row]
    table["rent"] += 300 * table["lift"].notna()
    table["walk"] = ["20+" if i % 5 == 0 else str(i % 19) for i in row]
    table["rooms"] = [["1", "2", "3", "4+"][i // 7 % 4] for i in row]
    table.loc[::9, "heat"] = "Gas"
    run = run_lesson(table, tmp_path)
    assert re.search(r"'lift' is .* averages (2[89]|3[01])\d higher", run.finding)
    assert "'walk': numbers mixed with text, such as '20+'. Left out" in run.said
    assert "'rooms': 4 levels" in run.said and "only in capitals" in run.said
    with pytest.raises(ValueError, match=r"mostly numbers, but also holds '20\+'"):
        run_lesson(table, tmp_path, "walk")


def test_the_settings_are_obeyed(tmp_path):
    table = flats(90).assign(zone=[1, 2, 3] * 30, notes=range(90), other=0.5)
    table.loc[::10, "area"] = 0
    run = run_lesson(
        table.assign(year=range(1900, 1990)),
        tmp_path,
        USE_ONLY=["area", "zone", "notes"],
        LEAVE_OUT=["notes"],
        CATEGORIES=["zone"],
        CODES={"area": 0},
        TIME=False,
    )
    assert [name[:4] for name in run.X] == ["area", "zone", "zone"]
    assert run.X["area"].min() > 0 and run.clock is None


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (flats(20), {"target": "Rnet"}, "Did you mean 'rent'"),
        (flats(20), {"target": 3}, "in quotes: 'area', 'age'"),
        (flats(20), {"target": "heat"}, "holds text.*Choose from 'area', 'age', 'rent'"),
        (flats(20).assign(rent=1), {}, "never changes"),
        (flats(5), {}, "at least 8"),
        (flats(20), {"LEAVE_OUT": ["aera"]}, "LEAVE_OUT names 'aera'.*'area'"),
        (flats(20), {"LEAVE_OUT": "area"}, "needs brackets"),
        (flats(20), {"CATEGORIES": ["rent"]}, "is the target"),
        (flats(20), {"TIME": "heat"}, "which is text"),
        (flats(20)[["rent"]].assign(id=range(20)), {}, "No column is left.*identifier"),
    ],
)
def test_what_cannot_work_gets_a_plain_error(tmp_path, table, settings, message):
    with pytest.raises(ValueError, match=message):
        run_lesson(table, tmp_path, **settings)


def test_a_file_wins_over_the_bundled_set_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert own.locate("ames").is_file() and own.locate("ames.csv") == "ames.csv"
    (tmp_path / "ames").touch()
    assert own.locate("ames") == "ames"
