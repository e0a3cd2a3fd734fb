"""The steps that take a learner's own table to a written finding (lesson 11)."""

from .cautions import cautions, leaks
from .cleaning import blank_codes, dates_as_numbers
from .finding import accuracy, amount, effects, scope
from .notes import Finding, Notes, brief
from .preparation import Preparation
from .survey import check_settings, group_column, locate, overview, time_column

__all__ = [
    "Finding",
    "Notes",
    "Preparation",
    "accuracy",
    "amount",
    "blank_codes",
    "brief",
    "cautions",
    "check_settings",
    "dates_as_numbers",
    "effects",
    "group_column",
    "leaks",
    "locate",
    "overview",
    "scope",
    "time_column",
]
