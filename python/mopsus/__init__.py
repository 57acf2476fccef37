"""Agents that reason, and the worlds that they act in. `docs/python.md` is the manual."""

from mopsus._native import VERSION
from mopsus.actions import Action, action
from mopsus.environment import Environment
from mopsus.errors import InputError, LimitError, MopsusError, MopsusWarning
from mopsus.project import Project
from mopsus.simulation import Outcome, Simulation
from mopsus.sweeps import sweep
from mopsus.terms import Term, Text, parse

__version__ = VERSION

__all__ = [
    "Action",
    "Environment",
    "InputError",
    "LimitError",
    "MopsusError",
    "MopsusWarning",
    "Outcome",
    "Project",
    "Simulation",
    "Term",
    "Text",
    "action",
    "parse",
    "sweep",
]
