"""Still figures in one style. Each takes optional matplotlib axes, and returns them."""

from .basics import bars, box, cost_curve, curve, density, histogram, line, lines, mark, misses, panels, scatter
from .covariance import products
from .diagnostics import *
from .features import *
from .inference import *
from .palette import DATA, FIT, GROUPS, GUIDE, HELD_OUT, INK, RESIDUAL
from .penalties import *
from .style import use_style
from .validation import *
