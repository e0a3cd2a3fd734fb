"""The numbers that the explorers of lessons 01 to 04 show, against R and other libraries."""

import ipywidgets
import numpy as np
import pytest
from scipy.stats import linregress

import linreg_lab as lab
from linreg_lab.plot.labels import label_of

CARS, AUTOS = lab.load("stopping"), lab.load("auto_mpg")
STOPPING, FUEL = (CARS["speed"], CARS["distance"]), (AUTOS["horsepower"], AUTOS["mpg"])
R_INTERCEPT, R_SLOPE = -17.579094890510895, 3.9324087591240855


def numbers(explorer, **controls):
    for name, value in controls.items():
        setattr(explorer, name, value)
    return dict(explorer.shown["numbers"])


def test_dragging_onto_the_best_line_gives_its_rss():
    ends = {"left": R_INTERCEPT + 4 * R_SLOPE, "right": R_INTERCEPT + 25 * R_SLOPE}
    shown = numbers(lab.explore.drag_line(*STOPPING), **ends)
    assert shown["Your RSS"] == shown["To beat"] == "11,353.5"


def test_reading_off_marks_extrapolation():
    explorer = lab.explore.read_off(*STOPPING)
    assert numbers(explorer, at=21)["predicted distance (ft)"] == "65.0"
    explorer.at = 30
    assert "Out here" in explorer.shown["says"]


def test_the_parabola_is_the_rss():
    shown = numbers(lab.explore.turn_line(*STOPPING), tip=R_INTERCEPT + 25 * R_SLOPE)
    assert shown == {"Slope": "3.93", "RSS": "11,354"}


def test_the_dragged_point_is_refitted():
    slope = linregress([*CARS["speed"], 35], [*CARS["distance"], 0]).slope
    assert (
        numbers(lab.explore.drag_point(*STOPPING), point=(35, 0))["Slope with it"] == f"{slope:.2f}"
    )


def test_the_cost_map_shows_half_the_mse():
    cost = np.mean((CARS["distance"] - 10 - 2 * CARS["speed"]) ** 2) / 2
    assert numbers(lab.explore.cost_map(*STOPPING), point=(10, 2))["Cost J"] == f"{cost:.1f}"


def test_r_squared_explorers_agree_with_r():
    assert numbers(lab.explore.shrink_squares(*FUEL), tilt=30)["1 − RSS / TSS"] == "0.606"
    dials = lab.explore.r_squared_dials(*FUEL)
    assert numbers(dials) == {"R²": "0.606", "RMSE": "4.89", "Rows used": "392"}
    assert numbers(dials, slope=0) == {"R²": "0.000", "RMSE": "4.89", "Rows used": "392"}


def test_the_squares_that_grow_are_counted():
    sales = [60, 105, 100, 150, 150, 150, 180, 225]
    explorer = lab.explore.shrink_squares(np.arange(10, 90, 10), sales)
    explorer.tilt = 29
    assert "2 of 8" in explorer.shown["says"]  # the months with budgets of 40 and 60


def right_gradient(x, y, intercept, slope):
    misses = y - intercept - slope * x
    return -misses.mean(), -(misses * x).mean()


@pytest.mark.parametrize("gradient", [None, right_gradient])
def test_descent_arrives_and_diverges_past_its_limit(gradient):
    explorer = lab.explore.descent(*FUEL, divide_by=100, gradient=gradient)
    assert numbers(explorer, frame=120)["Line"] == "mpg = 39.94 − 0.158 × horsepower"
    assert float(numbers(explorer, learning_rate=1.1)["Cost J"].replace(",", "")) > 1000
    assert "below 0.921" in explorer.shown["says"]


@pytest.mark.parametrize(
    ("gradient", "words"),
    [
        (lambda x, y, a, b: 1 / 0, "ZeroDivisionError"),
        (lambda x, y, a, b: None, "`return`"),
        (lambda x, y, a, b: x, "two numbers"),
        (lambda x, y, a, b: (np.nan, 1), "NaN"),
        ((1, 2), "no brackets"),
    ],
)
def test_a_fault_in_a_learners_gradient_shows_beside_the_widget(gradient, words):
    assert words in lab.explore.descent(*FUEL, gradient=gradient).shown["error"]


def test_controls_are_traits_that_link_and_refuse_nonsense():
    explorer, slider = lab.explore.r_squared_dials(*FUEL), ipywidgets.FloatSlider()
    ipywidgets.link((explorer, "noise"), (slider, "value"))
    slider.value = 2
    assert numbers(explorer)["RMSE"] == "9.79"
    with pytest.raises(ValueError, match="noise cannot be 9"):
        explorer.noise = 9


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2], [1, 2], "at least 3"),
        ([1, 1, 1], [1, 2, 3], "Every value of x"),
        ([1, 2, 3], [1, 2], "3"),
    ],
)
def test_unusable_data_is_refused_plainly(x, y, words):
    with pytest.raises(ValueError, match=words):
        lab.explore.drag_line(x, y)


def test_a_unit_is_dropped_once_arithmetic_may_have_changed_it():
    assert label_of(CARS["speed"][:9], "x") == "speed (mph)"
    assert label_of(CARS["speed"] * 1.609, "x") == "speed"
