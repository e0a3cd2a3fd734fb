"""How sure the coefficients are: standard errors, tests and intervals (lesson 09)."""

import copy
import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from .centring import ROUNDING, lengths
from .display import Report, figure
from .inputs import Data, Matrix, Vector, as_number, as_vector, in_order
from .least_squares import row_blocks
from .metrics import explained, tss
from .model import LinearRegression


def tails() -> Any:
    """SciPy's tail probabilities. They are slow to import, so that waits until one is needed."""
    import scipy.special

    return scipy.special


def as_confidence(confidence: float) -> float:
    if as_number(confidence, "confidence, such as 0.95,", 0, 1) in (0, 1):
        raise ValueError("confidence must lie strictly between 0 and 1, as 0.95 does.")
    return float(confidence)


def critical_t(confidence: float, df: int) -> float:
    """How many standard errors an interval reaches either side: about 2 for 95% (lesson 09).

    >>> round(critical_t(0.95, df=48), 3)
    2.011
    """
    return float(-tails().stdtrit(as_number(df, "df", 1), (1 - as_confidence(confidence)) / 2))


def fitted_copy(model: Any, X: Data, y: Data, spare_rows: int = 1) -> LinearRegression:
    """The least-squares fit to these rows. A model fitted to other rows is refused."""
    if not isinstance(model, LinearRegression):
        raise ValueError(
            "These formulas hold only for least squares: pass lab.LinearRegression() or "
            "lab.PolynomialRegression(degree). For ridge and lasso, use lab.bootstrap."
        )
    fitted = copy.copy(model).fit(in_order(X, model._labels) if model._is_fitted() else X, y)
    if model._is_fitted() and (
        len(model._parameters) != len(fitted._parameters)
        or np.abs(model._parameters - fitted._parameters) @ fitted._sizes
        > 1e-6 * (np.abs(fitted._parameters) @ fitted._sizes)
    ):
        raise ValueError(
            "This model was fitted to other rows. Pass the X and y that it was fitted to, "
            "or an unfitted model."
        )
    if len(y) < (needed := len(fitted._solution.weights) + spare_rows):
        raise ValueError(
            f"{len(y)} rows leave too few to measure the noise. Pass {needed} or more."
        )
    return fitted


def is_perfect(rss: float, y: Vector) -> bool:
    """Whether the residuals are mere rounding."""
    return bool(rss <= (ROUNDING * lengths(y)) ** 2 + 1e-26 * len(y) * y.var())


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Report):
    """A regression table. Arrays follow `names`, with the intercept first."""

    names: list[str]
    coef: Vector
    std_err: Vector
    t: Vector
    p: Vector
    low: Vector
    high: Vector
    n: int
    df_resid: int
    rss: float
    sigma: float
    r2: float
    adj_r2: float
    f: float
    f_p: float
    log_likelihood: float
    aic: float
    bic: float
    confidence: float
    robust: bool
    _model: LinearRegression
    _noise: Matrix  # times its transpose, the covariance of the uncorrelated coefficients

    def _interval(self, X: Data, scatter: float) -> tuple[Vector, Vector]:
        design, solution = self._model._design(self._model._new_rows(X)), self._model._solution
        std_err = np.hypot(lengths((solution.uncorrelated(design) @ self._noise).T), scatter)
        middle, reach = solution.predict(design), critical_t(self.confidence, self.df_resid)
        return middle - reach * std_err, middle + reach * std_err

    def confidence_interval(self, X: Data) -> tuple[Vector, Vector]:
        """(low, high) for the average y at each row of X."""
        return self._interval(X, 0)

    def prediction_interval(self, X: Data) -> tuple[Vector, Vector]:
        """(low, high) for one new y at each row of X. Even if robust, it assumes even scatter."""
        return self._interval(X, self.sigma)

    def _parts(self) -> Any:
        tail, intercept = 50 * (1 - self.confidence), self._model.fit_intercept
        table = {"": self.names, "coef": self.coef, "std err": self.std_err, "t": self.t}
        table |= {"p": [f"{p:.3g}" for p in self.p]}
        table |= {f"{tail:.6g}%": self.low, f"{100 - tail:.6g}%": self.high}
        kind = "R²" if intercept else "Uncentred R² (no intercept, so measured about 0)"
        digits = 4 if self.r2 < 0.999 else 6
        notes = [
            f"Residual standard error {figure(self.sigma)} on {self.df_resid:,} degrees of freedom",
            f"{kind} {self.r2:.{digits}f}, adjusted {self.adj_r2:.{digits}f}",
            f"F {figure(self.f)} on {len(self.coef) - intercept} and {self.df_resid:,} degrees "
            f"of freedom, p {self.f_p:.3g}",
            f"AIC {self.aic:.1f}, BIC {self.bic:.1f} (σ counts as a parameter, as in R)",
        ]
        title = f"Least squares for {self._model._target or 'y'}, {self.n:,} rows"
        return title + ", robust (HC3) standard errors" * self.robust, table, notes


def robust_noise(model: LinearRegression, X: Data, misses: Vector) -> Matrix:
    """HC3: each row's own leave-one-out residual stands in for σ."""
    design, solution = model._design(model._new_rows(X)), model._solution
    covariance = np.zeros((len(solution.weights),) * 2)
    for rows in row_blocks(len(design), len(covariance)):
        Q = solution.uncorrelated(design[rows])
        room = 1 - lengths(Q.T) ** 2
        if room.min() < 1e-10:
            raise ValueError(
                f"Row {rows.start + room.argmin()} alone decides a coefficient (leverage 1), "
                "so robust errors are undefined. Merge rare levels, or use robust=False."
            )
        Q *= (misses[rows] / room)[:, None]
        covariance += Q.T @ Q
    variances, axes = np.linalg.eigh(covariance)
    return axes * np.sqrt(np.maximum(variances, 0))


def summary(
    model: LinearRegression, X: Data, y: Data, confidence: float = 0.95, robust: bool = False
) -> Summary:
    """The regression table, as R computes it (lesson 09). The model need not be fitted yet.

    robust=True uses HC3 standard errors, which hold when the scatter is uneven (lesson 10).

    >>> summary(LinearRegression(), [0, 1, 2, 3], [0, 2, 1, 4]).std_err.round(3)
    array([0.972, 0.52 ])
    """
    model, y = fitted_copy(model, X, y), as_vector(y, "y")
    solution, intercept = model._solution, int(bool(model.fit_intercept))
    n, k = len(y), len(solution.weights)
    misses = y - model.predict(X)
    rss = float(misses @ misses) if model._rss is None else model._rss
    sigma, gains = math.sqrt(rss / (n - k)), solution.weights[intercept:]
    noise = robust_noise(model, X, misses) if robust else sigma * np.eye(k)
    coef, std_err = model._parameters[1 - intercept :], lengths((model._convert @ noise).T)
    std_err = std_err[1 - intercept :]
    r2 = explained(rss, (rss + float(gains @ gains)) * (not intercept or tss(y) > 0))
    t, f, log_likelihood = np.full(k, np.nan), math.nan, math.inf
    if is_perfect(rss, y):
        warnings.warn("The fit is perfect: with no noise, t, p and F are undefined.", stacklevel=2)
    else:
        with np.errstate(divide="ignore", invalid="ignore"):
            t = coef / std_err
        log_likelihood = -n / 2 * (math.log(2 * math.pi * rss / n) + 1)
        if len(gains):
            scaled = np.linalg.lstsq(noise[intercept:], gains)[0] if robust else gains / sigma
            f = float(scaled @ scaled / len(gains))
    reach = critical_t(confidence, n - k) * std_err
    return Summary(
        names=["intercept"] * intercept + model._terms,
        coef=coef,
        std_err=std_err,
        t=t,
        p=2 * tails().stdtr(n - k, -np.abs(t)),
        low=coef - reach,
        high=coef + reach,
        n=n,
        df_resid=n - k,
        rss=rss,
        sigma=sigma,
        r2=r2,
        adj_r2=1 - (1 - r2) * (n - intercept) / (n - k),
        f=f,
        f_p=float(tails().fdtrc(len(gains), n - k, f)),
        log_likelihood=log_likelihood,
        aic=2 * (k + 1) - 2 * log_likelihood,
        bic=math.log(n) * (k + 1) - 2 * log_likelihood,
        confidence=confidence,
        robust=bool(robust),
        _model=model,
        _noise=noise,
    )
