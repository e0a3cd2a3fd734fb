"""The course's colours. Each has one meaning, in still figures and explorers alike.

They follow Okabe and Ito's colour-blind-safe set, and stand out on white and on near-black.
"""

DATA = "#1f7fc1"  # what was observed; training rows
FIT = "#d55e00"  # what the model says
RESIDUAL = "#c4699e"  # misses, and costs made of them
HELD_OUT = "#009e73"  # rows the model has not seen
GUIDE = "#858b94"  # means, baselines, contours
INK = "#1f2328"  # text, and the truth or the best possible

#: For telling groups or features apart, always beside a label or a shape.
GROUPS = ("#b8860b", "#7b68ee", "#3aa0b5", "#a0714f", "#7f9a1e", "#d1495b")
