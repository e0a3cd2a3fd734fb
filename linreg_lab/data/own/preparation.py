"""From a table with gaps and text to a table of numbers, by rules learned from training rows."""

from collections import defaultdict

import numpy as np
import pandas as pd

from ...features import standardize
from ...least_squares import CollinearError
from ...plot.labels import short
from .notes import Notes, counted, named
from .survey import kind_of, words_among_numbers, words_in

MOST_LEVELS = 30
MOST_NOTES = 25
MOST_NUMBERED_LEVELS = 10  # 1, 2, 3 and 4+ are levels, but dozens of numbers are amounts
RELATED = " Rows that share one may be related (lesson 08)."
MISSING, OTHER = "(missing)", "(other)"
SAME = 0.005  # a column is a repeat when others give it to within this share of its spread


def is_identifier(column: pd.Series) -> bool:
    """Whether numbers name things. Values alone cannot say: 1, 2, 3, … may as well be doses."""
    *others, last = words_in(str(column.name))
    always = last in ("id", "zip", "zipcode", "postcode", "phone") or others[:1] == ["id"]
    if_unique = last in ("no", "nr", "num", "number", "key", "code") or (
        not others and last in ("", "index", "row", "rank", "obs", "serial", "rownames")
    )
    if not (always or if_unique):
        return False
    values = column.dropna()
    return bool((values % 1 == 0).all() and (always or values.nunique() > 0.9 * len(values)))


def as_labels(column: pd.Series) -> pd.Series:
    return column.astype(object).where(column.notna(), MISSING).astype(str)


def repeats(X: pd.DataFrame) -> dict[str, list[str]]:
    """Each column that earlier ones add up to, with the names of those."""
    Z = standardize(X.to_numpy()) / len(X) ** 0.5
    # With nearly as many columns as rows, some add up by chance. Then only copies count.
    wide, (n, p) = X.shape[1] > len(X) - 2, Z.shape
    if n > p:
        Z = np.linalg.qr(Z, mode="r")  # the same products of columns, from far fewer rows
    found: dict[str, list[str]] = {}
    kept: list[int] = []
    basis = Z[:, :0]
    for j, column in enumerate(Z.T):
        if wide:
            weights = np.abs(column @ Z[:, :j])[kept] > 1 - 1e-12
            repeat = weights.any()
        else:
            rest = column - basis @ (column @ basis)
            repeat = np.linalg.norm(rest) < SAME
            if repeat:
                weights = np.abs(np.linalg.lstsq(Z[:, kept], column)[0]) > 2 * SAME
            else:
                basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
        if repeat:
            found[X.columns[j]] = list(X.columns[kept][weights])
        else:
            kept.append(j)
    return found


class Preparation:
    """Learns from training rows which columns to use, their medians and their levels.

    `apply` then treats any rows alike. With `squares`, amounts also get a squared column.

    >>> train = pd.DataFrame({"area": [40, None, 80, 50], "lift": ["no", "no", "yes", "yes"]})
    >>> Preparation(train).apply(pd.DataFrame({"area": [None], "lift": ["broken"]}))
       area  lift = yes
    0  50.0         0.0
    """

    def __init__(self, train: pd.DataFrame, squares: bool = False) -> None:
        self.medians: dict[str, float] = {}
        self.levels: dict[str, list[str]] = {}  # the reference level comes first
        self.origin: dict[str, tuple[str, str | None]] = {}  # of each new column: column, level
        self.filled: dict[str, float] = {}  # the share of a column that was missing
        self.may_be_labels: list[str] = []
        self.squared: list[str] = []
        self._notes: dict[str, list[str]] = defaultdict(list)  # a sentence, and its columns
        for name in train.columns:
            self._notes[self._learn(name, train[name])].append(name)
        if not self.origin:
            raise CollinearError(
                " ".join(["No column is left to predict from.", *self.notes.lines])
            )
        for name, others in repeats(self.apply(train)).items():
            del self.origin[name]
            self._notes[f"can be worked out from {named(*others)}. Left out."].append(name)
            for names in (names for note, names in self._notes.items() if "Left out" not in note):
                names[:] = [other for other in names if other != name]
        used = {column for column, _ in self.origin.values()}
        self.medians = {name: median for name, median in self.medians.items() if name in used}
        self.levels = {name: levels for name, levels in self.levels.items() if name in used}
        self.squared = [name for name in self.medians if squares and train[name].nunique() > 3]

    def _learn(self, name: str, column: pd.Series) -> str:
        """Decide what to do with one column, and say so."""
        gaps, different = int(column.isna().sum()), column.nunique()
        if kind_of(column) == "date":
            raise ValueError(f"{name!r} holds dates. Use dates_as_numbers first.")
        if different == 1 and gaps:  # a tick or nothing: the gap is the other answer
            return self._learn_levels(name, as_labels(column))
        if 2 * gaps > len(column):
            return "missing in over half of the training rows. Left out."
        if different == 1:
            return "only one value in the training rows. Left out."
        if kind_of(column) == "text":
            numbered = different > MOST_NUMBERED_LEVELS and column.dtype != "category"
            if numbered and (words := words_among_numbers(column)):
                return (
                    f"numbers mixed with text, such as {named(*words[:2])}. Left out: correct "
                    "those cells in the file to use it."
                )
            return self._learn_levels(name, as_labels(column))
        if is_identifier(column):
            note = "an identifier, to judge by its name. Left out (rename it to keep it)."
            return note + RELATED * (2 * different < len(column))
        self.medians[name], self.origin[name] = float(column.median()), (name, None)
        if gaps:
            self.filled[name] = gaps / len(column)
            return f"{counted(gaps, 'gap')} filled with the median, {short(self.medians[name])}."
        cyclic = words_in(name)[-1] in ("hour", "month", "weekday")
        if (cyclic or 3 <= different <= 5) and len(column) > 3 * different and not any(column % 1):
            self.may_be_labels.append(name)
            return "whole numbers, used as amounts. If they are labels, list them in CATEGORIES."
        return "used unchanged."

    def _learn_levels(self, name: str, labels: pd.Series) -> str:
        counts = labels.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        fewest = 5 if len(labels) >= 50 else 2
        common = counts >= np.where(counts.index == MISSING, 2, fewest)
        levels = list(counts.index[common][:MOST_LEVELS])
        rare = len(labels) - int(counts[levels].sum())
        if 2 * rare > len(labels):
            note = f"{len(counts):,} different labels, too many to learn about each. Left out."
            return note + RELATED * (2 * len(counts) < len(labels))
        pooled = [OTHER] * (rare >= fewest)
        if len(levels + pooled) == 1:
            return f"nearly always {named(levels[0])}. Left out."
        self.levels[name] = levels + pooled
        self.origin |= {f"{name} = {level}": (name, level) for level in self.levels[name][1:]}
        note = f"{len(counts):,} levels, as dummies against the commonest, {named(levels[0])}."
        if MISSING in levels:
            note += f" Its {counted(counts[MISSING], 'gap')} count as one of the levels."
        if rare:
            merged = named(*counts.index.drop(levels), limit=3)
            home = named((pooled or levels)[0])
            note += f" Too rare to stand alone, so counted as {home}: {merged}."
        spellings = counts.index[counts.index.str.casefold().duplicated(keep=False)]
        if len(spellings):  # not merged, as capitals can matter: Aa and aa are different genotypes
            alike = named(*sorted(spellings, key=str.casefold), limit=4)
            note += f" Some differ only in capitals, so correct them if they are one: {alike}."
        return note

    def _level_of(self, name: str, labels: pd.Series) -> pd.Series:
        levels = self.levels[name]
        return labels.where(labels.isin(levels), OTHER if OTHER in levels else levels[0])

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table as numbers, with the same columns whatever its rows hold."""
        labels = {name: self._level_of(name, as_labels(table[name])) for name in self.levels}
        columns = {}
        for new, (name, level) in self.origin.items():
            if level is None:
                values = table[name].to_numpy(dtype=float, na_value=np.nan)
                columns[new] = np.where(np.isnan(values), self.medians[name], values)
            else:
                columns[new] = (labels[name] == level).to_numpy(dtype=float)
        for name in self.squared:
            columns[f"{name} squared"] = (columns[name] - self.medians[name]) ** 2
        return pd.DataFrame(columns, index=table.index)

    def novelties(self, table: pd.DataFrame, train: pd.DataFrame) -> list[str]:
        """What `apply` does with gaps and levels in new rows, and which values extrapolate."""
        lines = []
        for name in self.levels:
            labels = as_labels(table[name])
            if len(new := labels[~labels.isin(as_labels(train[name]))]):
                lines += [
                    f"{named(name)}: {counted(len(new), 'test row')} had a level never seen in "
                    f"training ({named(*new.unique())}), taken as "
                    f"{named(self._level_of(name, new).iloc[0])}."
                ]
        amounts, seen = table[list(self.medians)], train[list(self.medians)]
        if len(gappy := amounts.columns[amounts.isna().any()]):
            lines += [f"Gaps in the test rows took the training median: {named(*gappy)}."]
        outside = ((amounts < seen.min()) | (amounts > seen.max())).mean()
        if len(far := outside.index[outside > 0.5]):
            lines += [f"Most test rows lie outside the training range of {named(*far)}."]
        return lines

    @property
    def notes(self) -> Notes:
        lines = [
            f"{named(*names, limit=12)}: {note}" for note, names in self._notes.items() if names
        ]
        if len(lines) > MOST_NOTES:
            lines.sort(key=lambda line: "Left out" not in line)
            lines[MOST_NOTES:] = [f"… and {len(lines) - MOST_NOTES:,} more notes like these."]
        return Notes("What the training rows decided", lines)

    def __repr__(self) -> str:
        return repr(self.notes)

    def _repr_html_(self) -> str:
        return self.notes._repr_html_()
