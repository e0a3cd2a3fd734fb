import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_lab as lab
from linreg_lab.explore.world import World

SPEED, DISTANCE = (lab.load("stopping")[name] for name in ("speed", "distance"))


def shown(explorer, **controls):
    for name, value in controls.items():
        setattr(explorer, name, value)
    assert explorer.shown["error"] == ""
    return dict(explorer.shown["numbers"])


def ends(text):
    return [float(end.replace("−", "-").replace(",", "")) for end in text.split(" to ")]


def test_an_interval_is_statsmodels_for_the_points_drawn():
    explorer = lab.explore.intervals(SPEED, DISTANCE)
    numbers = shown(explorer, drawn=37, confidence=80, rows=25)
    dots = explorer.scene.draw(**explorer.values).marks[0][1]
    wanted = sm.OLS(dots.y, sm.add_constant(dots.x)).fit().conf_int(0.2)[1]
    assert len(dots.x) == 25
    assert ends(numbers["This interval"]) == pytest.approx(wanted, abs=0.005)


@pytest.mark.parametrize("rows", [12, 50, 200])
@pytest.mark.parametrize("confidence", [50, 95])
def test_intervals_keep_their_promise_at_every_size(rows, confidence):
    draw = lab.explore.intervals(SPEED, DISTANCE).scene.draw
    caught = [int(draw(100, rows, confidence, b).numbers["Caught"].split()[0]) for b in range(50)]
    assert np.mean(caught) == pytest.approx(confidence, abs=2.5 if confidence == 50 else 1)


def test_the_bands_give_rs_intervals_and_only_one_closes():
    explorer = lab.explore.bands(SPEED, DISTANCE, at=21)
    assert list(shown(explorer).values()) == ["21", "58.6 to 71.4", "33.4 to 96.6"]
    _, average, one = shown(explorer, rows=5000).values()
    assert np.ptp(ends(average)) < 1.5 and np.ptp(ends(one)) > 58
    assert "4,950 simulated" in explorer.shown["says"]


@settings(derandomize=True, max_examples=15, deadline=None)
@given(n=st.integers(5, 60), ones=st.integers(1, 4))
def test_a_rare_dummy_works_at_every_size(n, ones):
    x = (np.arange(n) < ones).astype(float)
    y = x + np.random.default_rng(n).normal(size=n)
    np.testing.assert_array_equal(World.like(x, y).places(n), np.sort(x))
    for explorer in (lab.explore.intervals(x, y), lab.explore.bands(x, y)):
        rows = next(control for control in explorer.scene.controls if control.name == "rows")
        assert shown(explorer, rows=rows.stops[0])


@pytest.mark.parametrize("name", ["intervals", "bands"])
@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2, 3], [1, 3, 2], "at least 5 rows"),
        (range(6), range(6), "exactly on a line"),
        ([1] * 6, range(6), "is the same"),
        (range(6), [1, 2, np.nan, 4, 2, 1], "missing"),
    ],
)
def test_bad_input_is_explained(name, x, y, words):
    with pytest.raises(ValueError, match=words):
        getattr(lab.explore, name)(list(x), list(y))
