"""What a kind of learner can do, what it sees, and what it is paid for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gymnasium import spaces

from mopsus import Simulation, Term
from mopsus.errors import InputError
from mopsus.rl.observations import AsText, AsVector, ByFunction, Observer
from mopsus.rl.rewards import Changes, Reward, RewardFunction


@dataclass(frozen=True)
class Learner:
    """A kind of agent whose actions come from Python. If the project has no such kind, it gets one agent of it.

    `actions` is a list of terms, or a function from a value in `action_space` to a term.
    `observe` is a list of conditions on percepts, or a function from the percepts to a value in `observation_space`.
    By default, the observation is the percepts as text.
    `reward` is a measure such as `"eaten({agent})"`, a percept such as `"pay(Sum)"`, a mapping of these to weights,
    or a function of the simulation and the agent's name. By default it is the measure `reward`, or else `reward(R)`.
    """

    kind: str
    actions: Sequence[Term | str] | Callable[[Any], Term | str]
    observe: Sequence[str] | Callable[[list[Term]], Any] | None = None
    reward: str | Mapping[str, float] | RewardFunction | None = None
    action_space: spaces.Space[Any] | None = None
    observation_space: spaces.Space[Any] | None = None

    def __post_init__(self) -> None:
        for name, given, space_name, space in [
            ("actions", self.actions, "action_space", self.action_space),
            ("observe", self.observe, "observation_space", self.observation_space),
        ]:
            if callable(given) != (space is not None):
                raise InputError(f"give `{space_name}` if `{name}` is a function, and only then")
            if isinstance(given, str) or (isinstance(given, Sequence) and not given):
                raise InputError(f"`{name}` must be a function or a list that is not empty, and is {given!r}")


class Role:
    """A `Learner` that has been checked against a world. All the agents of its kind share it."""

    def __init__(self, learner: Learner, simulation: Simulation, source: str | None) -> None:
        actions, observe, reward = learner.actions, learner.observe, learner.reward
        self.action_space: spaces.Space[Any]
        self._action: Callable[[Any], Term | str]
        if callable(actions):
            assert learner.action_space is not None
            self._action, self.action_space = actions, learner.action_space
        else:
            terms = [ground_action(action) for action in actions]
            self._action, self.action_space = lambda index: terms[int(index)], spaces.Discrete(len(terms))
        self.observe: Observer
        if callable(observe):
            assert learner.observation_space is not None
            self.observe = ByFunction(observe, learner.observation_space)
        else:
            self.observe = AsText() if observe is None else AsVector(observe, simulation)
        self._reward = reward if callable(reward) else Reward(reward, simulation, source)

    def action(self, choice: Any) -> Term:
        # Policies often stray outside a Box, or give another dtype, so only a Discrete is held to its space.
        if isinstance(self.action_space, spaces.Discrete) and choice not in self.action_space:
            raise InputError(f"{choice!r} is not an action in {self.action_space}")
        return ground_action(self._action(choice))

    def reward(self, simulation: Simulation, agent: str, changes: Changes, is_alive: bool) -> float:
        if isinstance(self._reward, Reward):
            return self._reward(simulation, agent, changes, is_alive)
        return float(self._reward(simulation, agent))


def ground_action(action: Term | str) -> Term:
    term = Term.parse(action) if isinstance(action, str) else action
    if not isinstance(term, Term) or term.functor is None or not term.is_ground:
        raise InputError(f"`{action}` is not an action: it must be a literal with no variables, such as `move(north)`")
    return term
