"""The ways to turn a learner's percepts into an observation."""

import string
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mopsus import Simulation, Term
from mopsus.errors import InputError

_PERCEPT = Term("source", "percept")
_LONGEST_TEXT = 1 << 16


def percepts(simulation: Simulation, agent: str) -> list[Term]:
    return [belief for belief in simulation.beliefs(agent) if _PERCEPT in belief.annotations]


def is_number(value: object) -> bool:
    return isinstance(value, int | float)


class Observer(Protocol):
    @property
    def space(self) -> spaces.Space[Any]: ...

    def __call__(self, simulation: Simulation, agent: str) -> Any: ...


class AsText:
    """A line for each percept, sorted, so that equal percepts give equal observations."""

    def __init__(self) -> None:
        self.space = spaces.Text(_LONGEST_TEXT, min_length=0, charset=string.printable)

    def __call__(self, simulation: Simulation, agent: str) -> str:
        lines = sorted(self._line(percept).encode("unicode_escape").decode() for percept in percepts(simulation, agent))
        text = "\n".join(lines)
        if len(text) > _LONGEST_TEXT:
            raise InputError(
                f"the percepts of `{agent}` are over {_LONGEST_TEXT} characters: choose some with `observe`"
            )
        return text

    @staticmethod
    def _line(percept: Term) -> str:
        bare = Term(percept.functor or "", *percept.args)
        others = ",".join(str(annotation) for annotation in percept.annotations if annotation != _PERCEPT)
        return f"{bare}[{others}]" if others else str(bare)


class AsVector:
    """For each condition, 1 and the values of its variables if it holds, and otherwise as many zeros."""

    def __init__(self, conditions: Sequence[str], simulation: Simulation) -> None:
        self._conditions = [(condition, variables(simulation, condition)) for condition in conditions]
        largest = float(np.finfo(np.float32).max)
        bounds = [pair for _, names in self._conditions for pair in [(0.0, 1.0), *[(-largest, largest)] * len(names)]]
        low, high = np.array(bounds, dtype=np.float32).T
        self.space = spaces.Box(low, high)

    def __call__(self, simulation: Simulation, agent: str) -> NDArray[np.float32]:
        vector: list[float] = []
        for condition, names in self._conditions:
            answers = simulation.query(agent, condition)
            values = [1, *(answers[0][name] for name in names)] if answers else [0] * (1 + len(names))
            for value in values:
                if not is_number(value):
                    raise InputError(
                        f"`{condition}` gave `{value}`, which is not a number: "
                        "observe one condition for each such value, or write `_` for the variable"
                    )
            vector += values
        return np.array(vector, dtype=np.float32)


class ByFunction:
    def __init__(self, function: Callable[[list[Term]], Any], space: spaces.Space[Any]) -> None:
        self._function = function
        self.space = space

    def __call__(self, simulation: Simulation, agent: str) -> Any:
        return self._function(percepts(simulation, agent))


def variables(simulation: Simulation, condition: str) -> list[str]:
    """The named variables of a condition, in the order written. The condition is checked, and not run."""
    return list(simulation.query_world(f"true | (false & ({Term.parse(condition)}))")[0])
