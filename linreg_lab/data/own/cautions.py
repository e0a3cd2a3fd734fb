"""Reasons to doubt a fit: columns that know too much, and lesson 10's checks put into words."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...diagnostics import breusch_pagan, durbin_watson, influence, vif
from ...features import standardize
from ...inputs import Vector
from ...least_squares import CollinearError
from ...model import LinearRegression
from .notes import Notes, named, share
from .preparation import Preparation, is_identifier
from .survey import kind_of, tells_time

# Values of R². A good instrument's calibration can pass 0.9999, so a copy must be far closer.
SUSPICIOUS, TOO_GOOD, EXACT = 0.85, 0.995, 1 - 1e-8


@dataclass(frozen=True, repr=False)
class Leaks(Notes):
    copies: list[str]  # columns that are the target again, perhaps in other units


def r2_alone(column: pd.Series, y: pd.Series) -> float:
    """How much of y's variation one column accounts for, in the rows that have it."""
    known = column.notna()
    column, y = column[known], y[known]
    if column.nunique() < 2 or y.nunique() < 2 or 2 * len(y) < len(known):
        return 0
    if kind_of(column) == "number":
        return 0 if is_identifier(column) else float(column.corr(y) ** 2)
    if 3 * column.nunique() > len(y):  # a level for each row or two would fit anything
        return 0
    return float(y.groupby(column, observed=True).transform("mean").var() / y.var())


def leaks(features: pd.DataFrame, y: pd.Series) -> Leaks:
    """Columns that track the target so closely that they may have been made from it."""
    if y.nunique() < 2 or len(y) < 5:
        raise ValueError(
            f"{y.name!r} has {y.nunique()} different value(s) in {len(y)} training rows, which is "
            "too little to learn from. Collect more rows, or pick another target."
        )
    target = named(y.name)
    scores = {name: r2_alone(features[name], y) for name in features.columns}
    ranked = sorted(scores, key=lambda name: -scores[name])
    ranked = [name for name in ranked if scores[name] and not tells_time(features[name])]
    copies = [name for name in ranked if scores[name] > EXACT]
    if not any(scores[name] for name in scores if name not in copies):
        copies = []  # with nothing else to predict from, this is the relation being studied
    close = [name for name in ranked if scores[name] > SUSPICIOUS and name not in copies]
    lines = [f"Left out, as a copy of {target} in another form: {named(*copies)}."] * bool(copies)
    advice = "was worked out from the target, is part of it or is known only later"
    if close:
        others = f" Over {SUSPICIOUS:.0%} too: {named(*close[1:])}." * (len(close) > 1)
        lines += [
            f"{named(close[0])} alone accounts for {share(scores[close[0]])} of the variation in "
            f"{target}.{others} If a column {advice}, add it to LEAVE_OUT."
        ]
    rest = features.drop(columns=copies)
    X = Preparation(rest).apply(rest)
    if 1 < X.shape[1] < len(X) / 2 and not (close and scores[close[0]] > TOO_GOOD):
        model = LinearRegression().fit(X, y)
        if (r2 := model.score(X, y)) > TOO_GOOD:
            sizes = (X.std() * np.abs(model.coef_)).sort_values(ascending=False)
            lines += [
                f"Together the columns account for {share(r2)} of the variation, led by "
                f"{named(*sizes.index[sizes > 0.05 * sizes.max()])}. If {target} is calculated "
                "from them, the model has only found that sum again."
            ]
    return Leaks("Does a column give the target away?", lines, copies)


def bend(fitted: Vector, misses: Vector) -> float:
    """The share of the residuals' variation that a parabola in the fitted values takes up."""
    z = standardize(fitted)
    curve = np.column_stack([z, z**2])
    try:
        return LinearRegression().fit(curve, misses).score(curve, misses)
    except CollinearError:  # two fitted values cannot show a bend
        return 0


def residual_cautions(X: pd.DataFrame, y: pd.Series) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # undefined distances are put into words below
        rows = influence(LinearRegression(), X, y)
    if np.isnan(rows.cooks_distance).all():
        return [
            "The fit is exact, so there is no noise to measure and the intervals have no width."
        ]
    n, lines = len(y), []
    if (curved := bend(rows.fitted, rows.residuals)) > max(0.02, 7 / n):  # 7 / n: p is about 0.01
        lines += [
            f"The residuals bend (a curve takes up {share(curved)} of their variation), so each "
            "slope is only an average over the range of the data."
        ]
    if np.ptp(rows.fitted) > 0 and breusch_pagan(rows.residuals, rows.fitted).p < 0.01:
        logs = " A logarithm of the target may help (lesson 10)." * bool(
            y.min() > 0 and np.mean(standardize(y) ** 3) > 0.4
        )
        lines += [f"The scatter is uneven, so some predictions are less sure than others.{logs}"]
    if (statistic := durbin_watson(rows.residuals)) < min(1.5, 2 - 4 / n**0.5):
        lines += [
            f"Neighbouring rows have similar residuals (Durbin-Watson {statistic:.2f}). If they "
            "are related by time, place or family, the intervals are too narrow."
        ]
    cooks = np.nan_to_num(rows.cooks_distance, nan=np.inf)
    if cooks.max() > 0.5:
        lines += [
            f"One row pulls hard on the fit. Look at table.loc[{rows.index[cooks.argmax()]}], and "
            "remove it only if it is an error."
        ]
    if y.min() >= 0 and (below := float(np.mean(rows.fitted < 0))) > 0.01:
        lines += [f"{named(y.name)} is never negative, yet {share(below)} of fitted values are."]
    return lines


def cautions(X: pd.DataFrame, y: pd.Series, preparation: Preparation) -> Notes:
    """What the least-squares fit of y on X shows to be wrong. Keep the rows in their order."""
    lines = residual_cautions(X, y)
    factors = vif(X).sort_values(ascending=False)
    if len(tangled := factors.index[factors > 10]):
        lines += [
            f"Columns that move with others (VIF up to {factors.max():,.0f}) have coefficients "
            f"that are hard to separate: {named(*tangled)}."
        ]
    if gappy := [name for name in X.columns if preparation.filled.get(name, 0) > 0.05]:
        lines += [f"Over 5% of the values were filled in, which can bias slopes: {named(*gappy)}."]
    if y.nunique() == 2:
        lines += [f"{named(y.name)} has only two values. Logistic regression suits that better."]
    if len(y) < 30:
        lines += [f"With {len(y)} training rows, these checks can miss even a large fault."]
    return Notes("Cautions", lines or ["These checks found no fault. They cannot find every one."])
