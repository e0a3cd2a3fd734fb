"""A first draft of the finding: whom it is about, how well it predicts, what goes with what."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...inference import Summary
from ...inputs import Vector
from ...metrics import root_mean_squared_error
from ...plot.labels import short
from .notes import Notes, counted, named, share
from .preparation import MISSING, OTHER, Preparation

MOST_EFFECTS = 5
FEW_TEST_ROWS = 20


def amount(value: float, unit: str = "") -> str:
    """Three significant digits, and the unit if the file gave one.

    >>> amount(-12345.6, "$"), amount(0.51234, "days")
    ('−$12,300', '0.512 days')
    """
    text = short(float(f"{abs(value):.3g}"), 3)
    text = unit + text if unit in ("$", "£", "€", "¥") else f"{text} {unit}".strip()
    return "−" * bool(value < 0) + text


def scope(
    table: pd.DataFrame, y: pd.Series, y_test: pd.Series, clock: str | None, group: str | None
) -> Notes:
    """Which rows the finding rests on."""
    how = f"the latest {len(y_test):,} by {named(clock)}" if clock else f"{len(y_test):,} others"
    lines = [
        f"{named(y.name)} was modelled on {len(y):,} rows and tested on {how}"
        f"{'' if clock else ', drawn at random'}. What follows is about rows like these."
    ]
    if group:
        lines += [
            f"Rows with the same {named(group)} were held out together. The intervals below still "
            "count every row as fresh evidence, so they may be far too narrow."
        ]
    if lost := len(table) - len(y) - len(y_test):
        lines += [f"{counted(lost, 'row')} had no value of it, and could not be used."]
    if (copies := table.duplicated().sum()) > 0.01 * len(table):
        lines += [
            f"Rows that repeat an earlier one ({copies:,}) were kept. If they are copies and not "
            "separate cases, the results look surer than they are."
        ]
    return Notes("The data", lines)


def rmse_interval(misses: Vector) -> Vector:
    """A 95% bootstrap interval for the RMSE of these residuals."""
    random, squares = np.random.default_rng(0), misses**2
    means = [random.choice(squares, len(squares)).mean() for _ in range(1000)]
    return np.sqrt(np.percentile(means, [2.5, 97.5]))


def accuracy(
    choice: str,
    y: pd.Series,
    y_test: pd.Series,
    predicted: Vector,
    clock: str | None,
    group: str | None,
) -> Notes:
    """How the chosen model did on the test rows, beside guessing the training mean."""
    unit = y.attrs.get("units", {}).get(y.name, "")
    error, guess, latest = (
        root_mean_squared_error(y_test, np.broadcast_to(value, len(y_test)))
        for value in (predicted, y.mean(), y.iloc[-1])
    )
    typical = f"misses {named(y.name)} by about {amount(error, unit)} on the test rows (RMSE"
    if len(y_test) >= FEW_TEST_ROWS and not (clock or group):  # resampling needs unrelated rows
        low, high = rmse_interval(y_test.to_numpy() - predicted)
        typical += f"; 95% interval {amount(low, unit)} to {amount(high, unit)}"
    if choice == "baseline":
        lines = [
            "In cross-validation no model clearly beat guessing the mean, so none is recommended "
            f"for {'forecasting' if clock else 'prediction'}.",
            f"That guess, {amount(y.mean(), unit)}, {typical}).",
        ]
    else:
        gain = 1 - error / guess if guess else -1
        verdict = f"the model's miss is {share(gain)} smaller"
        if gain < 0.02:
            verdict = "on these rows the model is no real improvement"
        lines = [
            f"Cross-validation chose {choice}, which {typical}).",
            f"Guessing the training mean misses by {amount(guess, unit)}, so {verdict}.",
        ]
    if clock and latest < error:
        lines += [f"Repeating the last training value does better: {amount(latest, unit)}."]
    if len(y_test) < FEW_TEST_ROWS:
        lines += [f"With {counted(len(y_test), 'test row')}, that score is only a rough guide."]
    return Notes("How well it can be predicted", lines)


def round_step(column: pd.Series) -> float:
    """A power of ten, no larger than the column's usual spread unless its values are whole."""
    step = 10.0 ** math.floor(math.log10(column.std()))
    return step if (column % 1).any() else max(step, 1)


def direction_alone(column: pd.Series, y: pd.Series) -> int:
    """The sign of a correlation, or 0 if it is within three standard errors of zero."""
    r = column.corr(y)
    return int(np.sign(r)) if abs(r) > 3 / len(y) ** 0.5 else 0


def effect(
    fit: Summary,
    name: str,
    X: pd.DataFrame,
    y: pd.Series,
    preparation: Preparation,
    units: Mapping[str, str],
) -> str:
    """One coefficient and its interval, as a comparison between rows."""
    j, (column, level) = 1 + list(X.columns).index(name), preparation.origin[name]
    if level is None:
        step = round_step(X[name])
        where = f"{named(name)} is higher by {amount(step, units.get(name, ''))}"
    else:
        step, where = 1, f"{named(column)} is {named(level)}"
        complete = all(f"{column} = {other}" in X for other in preparation.levels[column][1:])
        where += f" and not {named(preparation.levels[column][0])}" * complete
    unit, sign = units.get(str(y.name), ""), -1 if fit.coef[j] < 0 else 1
    low, high = sorted(sign * step * end[j] for end in (fit.low, fit.high))
    way, back = ("higher", "lower")[::sign]
    span = f"{amount(low, unit)} to {amount(high, unit)} {way}"
    if low < 0:
        span = f"{amount(-low, unit)} {back} to {amount(high, unit)} {way}"
    sentence = (
        f"Where {where}, {named(y.name)} averages {amount(abs(step * fit.coef[j]), unit)} {way} "
        f"({100 * fit.confidence:.5g}% interval: {span})."
    )
    if level is None and low > 0 and sign * direction_alone(X[name], y) < 0:
        sentence += " With no other column held fixed, it goes the opposite way."
    if name in preparation.may_be_labels:
        sentence += " That makes sense only if its numbers are amounts."
    return sentence


def clearest_first(fit: Summary, X: pd.DataFrame, preparation: Preparation) -> list[str]:
    """X's columns by the size of t, but with a turn for every source column before any has two."""
    clarity = np.abs(fit.coef[1:]) * X.std() if np.isnan(fit.t).all() else np.abs(fit.t[1:])
    terms = pd.DataFrame(
        [preparation.origin[name] for name in X.columns], X.columns, ["source", "level"]
    )
    terms["clarity"] = np.where(terms["level"].isin([MISSING, OTHER]), 0, clarity)
    terms = terms.sort_values("clarity", ascending=False, kind="stable")
    return list(terms.groupby("source").cumcount().sort_values(kind="stable").index)


def effects(fit: Summary, X: pd.DataFrame, y: pd.Series, preparation: Preparation) -> Notes:
    """The clearest coefficients of `fit`, the least-squares summary of y on X, in words."""
    source = {name: preparation.origin[name][0] for name in X.columns}
    real = np.abs(fit.coef[1:]) * X.std() > 1e-9 * y.std()  # an exact fit leaves rounding dust
    excludes_zero = real & (fit.low * fit.high > 0)[1:]
    # Of a category's many dummies, one or two would clear zero by luck. Ask more of those.
    siblings = np.array([len(preparation.levels.get(source[name], [])) - 1 for name in X.columns])
    excludes_zero &= ~((siblings > 2) & (fit.p[1:] * siblings > 1 - fit.confidence))
    ranked = clearest_first(fit, X, preparation)
    clear = [name for name in ranked if excludes_zero[name]]
    shown = clear[:MOST_EFFECTS] or ranked[:1]
    lines = [effect(fit, name, X, y, preparation, y.attrs.get("units", {})) for name in shown]

    linked = dict.fromkeys(source[name] for name in clear)
    if more := [column for column in linked if column not in map(source.get, shown)]:
        lines += [f"Also linked, with intervals that exclude zero: {named(*more, limit=8)}."]
    several = len(set(source.values())) > 1
    unclear = [column for column in dict.fromkeys(source.values()) if column not in linked]
    if unclear and not np.isnan(fit.f):
        alone = [name for name in unclear if name in X and direction_alone(X[name], y)]
        lines += [
            f"These rows cannot settle the direction for {named(*unclear, limit=8)}. That does "
            "not show that there is no link."
            + f" With nothing held fixed, there is one for {named(*alone)}."
            * (several and bool(alone))
        ]
    if clear and fit.p[1:].min() * X.shape[1] > 1 - fit.confidence:
        lines += [
            f"Among {X.shape[1]} coefficients, luck alone could make some look this clear. Treat "
            "them as leads to check on new data."
        ]
    if X.shape[1] < len(preparation.origin):
        lines += [
            f"{len(y)} rows are too few to separate {len(preparation.origin):,} columns. This is "
            "the strongest on its own, with its interval widened because it was picked. To do "
            "better, choose a few columns from what you know of the subject, in USE_ONLY."
        ]
    lines += ["These are associations. They do not say what changing a column would do."]
    held = ", with the other columns held fixed" * several
    return Notes(f"What goes with {named(y.name)} (least squares{held})", lines)
