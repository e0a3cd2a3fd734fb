"""Small invented tables, and a way to run lesson 11 on them as a learner would."""

import io
import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
from notebook_tools import ROOT, cells, run_cell

from linreg_lab.data import own

CODE = [cell.source for cell in cells(ROOT / "notebooks" / "11_your_own_data.ipynb", "code")]
SLOW = re.compile(r"lab\.(plot\.(panels|diagnose)|explore)|sklearn|statsmodels|pipeline")


def flats(n, seed=0):
    """Rent is 200 + 8 × area − 2 × age, and 50 more with oil, give or take 40."""
    random = np.random.default_rng(seed)
    area, age = random.normal(70, 15, n).round(1), random.integers(0, 60, n)
    heat = random.choice(["gas", "gas", "oil"], n)
    rent = 200 + 8 * area - 2 * age + 50 * (heat == "oil") + random.normal(0, 40, n)
    return pd.DataFrame({"area": area, "age": age, "heat": heat, "rent": rent.round(2)})


def run_lesson(table, folder, target="rent", whole=False, **settings):
    """Change the first cell and run on. Most figures and other libraries run only if `whole`.

    Returns the notebook's variables, with all that it `said` and its `finding` as text.
    """
    path = folder / "my flats.csv"
    table.to_csv(path, index=False)
    names = {"output": io.StringIO()}
    run_cell(CODE[0], names)
    names |= {"PATH": str(path), "TARGET": target, **settings}
    for source in CODE[1:]:
        if whole or not SLOW.search(source):
            # run_cell discards what is printed, and puts sys.stdout back afterwards.
            shown = run_cell(f"import sys; sys.stdout = output\n{source}", names)
            if isinstance(shown, own.Preparation | own.Notes | own.Finding):
                print(shown, file=names["output"])
            if isinstance(shown, own.Finding):
                names["finding"] = str(shown)
    return SimpleNamespace(**names, said=names["output"].getvalue())
