"""A learner's reward for a tick."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from mopsus import Simulation, Term
from mopsus.errors import InputError
from mopsus.rl.observations import is_number, variables

RewardFunction = Callable[[Simulation, str], float]
_OWN_NAME = "{agent}"
_STAND_IN = "mopsus_own_name"


class Reward:
    """A weighted sum of the changes in measures, and of the numbers in percepts."""

    def __init__(self, given: str | Mapping[str, float] | None, simulation: Simulation, source: str | None) -> None:
        """`simulation` is at its start. `source` is the text of all its files, unless its world is in Python."""
        known = simulation.measures
        if given is None:
            given = "reward" if "reward" in known else "reward(R)"
        self._measures: list[tuple[str, float]] = []
        self._percepts: list[tuple[str, str, float]] = []
        for part, weight in ({given: 1.0} if isinstance(given, str) else given).items():
            sample = part.replace(_OWN_NAME, _STAND_IN)
            names = [] if part in known else variables(simulation, sample)
            if len(names) > 1:
                raise InputError(f"the reward `{part}` has {len(names)} variables: write `_` for all but the amount")
            if part not in known and not _may_show(sample, bool(names), source):
                raise InputError(
                    f"there is no {'percept' if names else 'measure'} `{part}` to be the learner's `reward`; "
                    f"the measures at the start are: {', '.join(known) or 'none'}"
                )
            if names:
                self._percepts.append((part, names[0], weight))
            else:
                # A measure is known by its name as the engine prints it, however it was spaced.
                name = part if part in known else str(Term.parse(sample)).replace(_STAND_IN, _OWN_NAME)
                self._measures.append((name, weight))

    def __call__(self, simulation: Simulation, agent: str, changes: "Changes", is_alive: bool) -> float:
        total = sum(weight * changes.of(name.replace(_OWN_NAME, agent)) for name, weight in self._measures)
        for condition, variable, weight in self._percepts if is_alive else []:
            answers = simulation.query(agent, condition.replace(_OWN_NAME, agent))
            total += weight * sum(_amount(condition, answer[variable]) for answer in answers)
        return float(total)


class Changes:
    """How the measures moved in the last tick. One that has lost its value counts as unchanged."""

    def __init__(self, measures: Mapping[str, Any]) -> None:
        self._before: dict[str, Any] = {}
        self._now: dict[str, Any] = {}
        self.advance(measures)

    def advance(self, measures: Mapping[str, Any]) -> None:
        self._before = self._now
        self._now = self._before | {name: value for name, value in measures.items() if value is not None}

    def of(self, name: str) -> float:
        return _amount(name, self._now.get(name, 0)) - _amount(name, self._before.get(name, 0))


def _may_show(reward: str, is_percept: bool, source: str | None) -> bool:
    """A percept, or a measure with keys, may first show late in a run. All that can be checked is its name."""
    name, bracket, _ = reward.strip().partition("(")
    if source is None:
        return True
    head = re.escape(name) + r"\s*\("
    # A variable may stand for any percept, or any tally.
    declaration = rf"\bpercept\s+({head}|[A-Z])" if is_percept else rf"\bmeasure\s+{head}|\.tally\(\s*({head}|[A-Z])"
    return bool(bracket and re.search(declaration, source))


def _amount(reward: str, value: Any) -> float:
    if not is_number(value):
        raise InputError(f"the reward `{reward}` came to `{value}`, which is not a number")
    return float(value)
