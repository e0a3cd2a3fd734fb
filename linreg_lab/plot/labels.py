"""Names, units and numbers as figures show them."""

import math

from ..data.bundled import unit_of


def name_of(values: object, default: str) -> str:
    """The name of a Series or of a one-column DataFrame, or `default`."""
    columns = list(getattr(values, "columns", []))
    name = columns[0] if len(columns) == 1 else getattr(values, "name", None)
    return default if name is None else str(name)


def label_of(values: object, default: str) -> str:
    """The text for an axis: the column's name, with its unit when that is known."""
    name, unit = name_of(values, default), unit_of(values)
    return f"{name} ({unit})" if unit else name


def number(value: float, digits: int = 3) -> str:
    """Write a number for a reader: at least `digits` significant digits and a real minus sign.

    >>> number(11353.52), number(-0.15784), number(2.5e-9), number(11353.52, 6)
    ('11,354', '−0.158', '2.5e−09', '11,353.5')
    """
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "too large to hold"
    if value == 0:
        return "0"
    if 1e-5 <= abs(value) < 1e13:
        rounded = float(f"{value:.{digits}g}")
        text = f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(rounded))))}f}"
    else:
        text = f"{value:.{digits}g}"
    return text.replace("-", "−")


def short(value: float, digits: int = 4) -> str:
    """Like `number`, with no zeros left hanging after the point.

    >>> short(4.0), short(0.25), short(1200)
    ('4', '0.25', '1,200')
    """
    text = number(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def equation(intercept: float, slope: float, x_name: str = "x", y_name: str = "ŷ") -> str:
    """Write a line as a formula.

    >>> equation(39.9359, -0.157845, "horsepower", "mpg")
    'mpg = 39.94 − 0.158 × horsepower'
    """
    sign = "−" if slope < 0 else "+"
    return f"{y_name} = {number(intercept, 4)} {sign} {number(abs(slope))} × {x_name}"
