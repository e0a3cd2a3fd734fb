import pytest

import linreg_lab as lab
from linreg_lab.data.bundled import sources


def test_stopping_agrees_with_r():
    cars = lab.load("stopping")
    assert cars.mean().to_dict() == pytest.approx({"speed": 15.4, "distance": 42.98})
    assert "mph" in lab.about("stopping").columns["speed"]


@pytest.mark.parametrize("name", sources())
def test_about_describes_every_column_and_gives_credit(name):
    about = lab.about(name)
    assert set(about.columns) == set(lab.load(name).columns)
    assert about.credit and about.credit in repr(about)


def test_changing_a_table_leaves_the_next_one_alone():
    cars = lab.load("stopping")
    cars.loc[0, "speed"] = -1
    assert lab.load("stopping").loc[0, "speed"] == 4


@pytest.mark.parametrize("function", [lab.load, lab.about])
def test_unknown_name_lists_the_choices(function):
    with pytest.raises(ValueError, match=r"stopping.*read_table"):
        function("mine.csv")
