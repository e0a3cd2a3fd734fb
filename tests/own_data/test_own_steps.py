"""The helpers of lesson 11, one at a time."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_tables import flats
from sklearn.impute import SimpleImputer

import linreg_lab as lab
from linreg_lab.data import own


@pytest.mark.parametrize(
    ("values", "gaps"),
    [
        ([20, 50, 90, 999], 1),
        ([20, 50, 90, 99], 0),
        ([1, 3, 5, 99], 1),
        ([10_000, 700_000, 9999, -999], 1),
        ([-500, 300, -99, 999], 0),
        ([-5.5, 12.0, -99.9, -9999], 2),
        ([0, 0, 99, 99], 0),
    ],
)
def test_nines_are_codes_only_when_far_from_the_rest(values, gaps):
    table = pd.DataFrame({"x": values})
    assert own.blank_codes(table, like=table)["x"].isna().sum() == gaps
    assert table["x"].tolist() == values


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        *[(name, False) for name in ["id", "PassengerId", "No", "order number", "rank"]],
        *[(name, True) for name in ["x", "dose", "paid", "number of rooms", "price index", "Year"]],
    ],
)
def test_a_counter_is_an_identifier_only_by_name(name, kept):
    assert (name in own.Preparation(flats(30).assign(**{name: range(30)})).medians) == kept


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("model_year", [1970, 1970, 1971, 1972], True),
        ("quarter", ["2023-Q3", "2023-Q4", "2024-Q1", "2024-Q2"], True),
        ("year", [1971, 1970, 1973, 1972], False),
        ("YearsExperience", [1, 2, 3, 4], False),
        ("study time", [1, 2, 3, 4], False),
    ],
)
def test_a_sorted_column_is_a_clock_only_if_it_tells_the_time(name, values, found):
    assert (own.time_column(pd.DataFrame({name: values, "y": 1}), "y") == name) == found


ROW = st.tuples(st.none() | st.integers(-5, 5), st.sampled_from([None, "a", "b", "c"]))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(ROW, min_size=6, max_size=20), st.lists(ROW, min_size=1, max_size=4))
def test_any_rows_come_out_as_the_same_finite_columns(old, new):
    old, new = (pd.DataFrame(r, columns=["x", "g"]).astype({"x": float}) for r in (old, new))
    preparation = own.Preparation(old.assign(z=np.sin(np.arange(len(old)))))
    X = preparation.apply(new.assign(z=0.0))
    assert list(X) == list(preparation.origin) and np.isfinite(X.to_numpy()).all()
    pd.testing.assert_frame_equal(preparation.apply(new.assign(z=0.0)[:1]), X[:1])
    if "x" in X:
        imputer = SimpleImputer(strategy="median").fit(old[["x"]])
        np.testing.assert_allclose(X[["x"]], imputer.transform(new[["x"]]))


def test_a_close_relation_is_flagged_and_kept_and_so_is_a_telling_category():
    table = flats(200)
    y = table.pop("rent")
    assert own.leaks(table[["age", "heat"]], y).lines == []
    for column in (y + np.sin(np.arange(200)) * 10, pd.qcut(y, 8).astype(str)):
        found = own.leaks(table.assign(later=column), y)
        assert found.lines[0].startswith("'later' alone") and found.copies == []


def said_about(X, y):
    X = pd.DataFrame(X)
    return str(own.cautions(X, pd.Series(y, name="y"), own.Preparation(X)))


def test_each_caution_appears_for_its_own_fault_only():
    random = np.random.default_rng(0)
    x, noise, other = random.uniform(1, 10, 300), *random.normal(size=(2, 300))
    faults = {
        "found no fault": ({"x": x}, x + noise),
        "residuals bend": ({"x": x}, 0.1 * x**2 + noise),
        "scatter is uneven": ({"x": x}, x + x * noise / 3),
        "Durbin-Watson": ({"x": x}, x + noise.cumsum() / 9),
        "VIF": ({"x": x, "twin": x + other / 9}, x + noise),
    }
    for fault, (X, y) in faults.items():
        assert [each for each in faults if each in said_about(X, y)] == [fault]
    assert "table.loc[300]" in said_about({"x": [*x, 30]}, [*(x + noise), 0])
    assert "table.loc" not in said_about({"x": x}, x + noise)


def test_units_from_the_file_reach_the_sentence():
    table = flats(100)
    table.attrs["units"] = {"rent": "$", "area": "m²"}
    preparation = own.Preparation(table.drop(columns="rent"))
    X, y = preparation.apply(table), table["rent"]
    said = own.effects(lab.summary(lab.LinearRegression(), X, y), X, y, preparation)
    assert "'area' is higher by 10 m², 'rent' averages $" in said.lines[0]


def test_a_column_name_stays_text_on_the_page():
    preparation = own.Preparation(flats(20).rename(columns={"area": "<b>area</b>"}))
    page = own.Finding(preparation.notes)._repr_html_()
    assert "&lt;b&gt;area" in page and "<b>area" not in page
