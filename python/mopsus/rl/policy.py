"""A Mopsus agent as the policy in a Gymnasium environment."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from mopsus import Environment, InputError, MopsusWarning, Project, Simulation, Term
from mopsus.project import Paths
from mopsus.rl.learner import ground_action

Perceive = Callable[[Any], Iterable[Term | str]]
Actions = Sequence[Term | str] | Callable[[Term], Any]
_Env = gymnasium.Env[Any, Any]


class GymEnvironment(Environment):
    """One episode of a Gymnasium environment, as a world. An agent's action is a step.

    `percepts` is a function from an observation to percepts, and by default gives `observation(Value)`.
    Agents also perceive `step(Count)` and the last `reward(Amount)`.
    `actions` names the actions of a `Discrete` space in order, or is a function from a term to an action.
    By default, the agent writes `act(Value)`. `default_action` is taken in a tick in which no agent acts.
    `seed` goes to `reset`, and by default is drawn from the run's.
    Foresight and forks need `can_copy`, which says that `copy.deepcopy` gives a true copy with no outside effects.
    """

    def __init__(
        self,
        env: str | _Env,
        *,
        percepts: Perceive | None = None,
        actions: Actions | None = None,
        default_action: Term | str | None = None,
        seed: int | None = None,
        can_copy: bool = False,
    ) -> None:
        self.env = gymnasium.make(env) if isinstance(env, str) else env
        self.can_copy = can_copy
        self._perceive = percepts or _whole_observation
        self._translate = _translator(actions, self.env.action_space)
        self._default = None if default_action is None else self._translate(ground_action(default_action))
        self._seed = seed

    def start(self, agents: list[str]) -> None:
        seed = self.random.getrandbits(32) if self._seed is None else self._seed
        self.observation, self.info = self.env.reset(seed=seed)
        self.steps, self.reward, self.total_reward = 0, 0.0, 0.0
        self.terminated = self.truncated = False
        self._has_stepped = self._has_own_chance = False

    def act(self, agent: str, action: Term) -> bool:
        # A second action in a tick was chosen for an observation that is gone.
        if self._has_stepped:
            return False
        self._step(self._translate(action))
        return True

    def tick(self) -> None:
        if not self._has_stepped and self._default is not None:
            self._step(self._default)
        self._has_stepped = False

    def is_active(self) -> bool:
        return self._default is not None

    def percepts(self, agent: str) -> Iterable[Term | str]:
        given: Any = self._perceive(self.observation)
        if given is None or isinstance(given, str | Term):
            raise TypeError(f"`percepts` returned {given!r}: return a list")
        own = sorted(given, key=str) if isinstance(given, set | frozenset) else given
        return [*own, Term("reward", self.reward), Term("step", self.steps)]

    def measures(self) -> Mapping[str, Any]:
        return {"total_reward": self.total_reward, "steps": self.steps}

    def stop(self) -> str | None:
        return "terminated" if self.terminated else "truncated" if self.truncated else None

    def state(self) -> object:
        return _plain(self.observation), self.stop()

    def _step(self, action: Any) -> None:
        if self.is_imagined and not self._has_own_chance:
            self._forget_real_chance()
        self.observation, reward, terminated, truncated, self.info = self.env.step(action)
        self.reward, self.terminated, self.truncated = float(reward), bool(terminated), bool(truncated)
        self.total_reward += self.reward
        self.steps += 1
        self._has_stepped = True

    def _forget_real_chance(self) -> None:
        """An agent must not foresee the very numbers that the real episode will draw."""
        # It is changed in place, since parts of an environment often hold the same generator.
        bits = self.env.np_random.bit_generator
        bits.state = type(bits)(self.random.getrandbits(32)).state
        self._has_own_chance = True


@dataclass(frozen=True)
class Episode:
    """How an episode went. `stop` is `terminated`, `truncated`, or the run's own reason. `info` is the last step's."""

    seed: int
    total_reward: float
    steps: int
    stop: str
    info: dict[str, Any]


def play(
    path: Paths,
    env: str | _Env,
    seeds: int | Iterable[int] = 1,
    *,
    percepts: Perceive | None = None,
    actions: Actions | None = None,
    default_action: Term | str | None = None,
    can_copy: bool = False,
    params: Mapping[str, Any] | None = None,
    ticks: int | None = None,
    quiet: bool = False,
) -> list[Episode]:
    """Runs a fresh agent for one episode with each seed, or with seeds from 0 if given a count.

    A seed goes to both the run and `env.reset`. The other arguments are as for `GymEnvironment` and `Simulation`.
    """
    if isinstance(seeds, int) and seeds < 1:
        raise InputError(f"`seeds` is a list, or a count from 1 up, and cannot be {seeds}")

    def environment() -> GymEnvironment:
        return GymEnvironment(
            made, percepts=percepts, actions=actions, default_action=default_action, seed=seed, can_copy=can_copy
        )

    project, episodes = Project(path, params, environment=environment), []
    with gymnasium.make(env) if isinstance(env, str) else contextlib.nullcontext(env) as made:
        for seed in range(seeds) if isinstance(seeds, int) else map(int, seeds):
            episodes.append(_finish(Simulation(project, seed, quiet=quiet), ticks))
    return episodes


def _finish(simulation: Simulation, ticks: int | None) -> Episode:
    stop = simulation.run(ticks)["stop"]
    world = simulation.environment
    assert isinstance(world, GymEnvironment)
    if stop == "idle":
        warnings.warn(
            f"with seed {simulation.seed}, the agent had nothing to do after {world.steps} steps, before the episode "
            "was over: give it an action for each state, or give a `default_action`",
            MopsusWarning,
            stacklevel=3,
        )
    return Episode(simulation.seed, world.total_reward, world.steps, world.stop() or stop, world.info)


def _whole_observation(observation: Any) -> list[Term]:
    if isinstance(observation, Mapping):
        return [Term("observation", key, _plain(value)) for key, value in observation.items()]
    return [Term("observation", _plain(observation))]


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return [[key, _plain(each)] for key, each in value.items()]
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _translator(actions: Actions | None, space: spaces.Space[Any]) -> Callable[[Term], Any]:
    if actions is None:
        return lambda term: _written_out(term, space)
    if callable(actions):
        return actions
    if isinstance(actions, str) or not isinstance(space, spaces.Discrete) or len(actions) != space.n:
        raise InputError(f"`actions` must name each action of a Discrete space, and {actions!r} does not fit {space}")
    numbers = {ground_action(name): number for number, name in enumerate(actions, int(space.start))}
    if len(numbers) < len(actions):
        raise InputError(f"`actions` has a name twice: {actions!r}")

    def number_of(term: Term) -> int:
        if term not in numbers:
            raise InputError(f"`{term}` is not an action: the actions are {', '.join(map(str, numbers))}")
        return numbers[term]

    return number_of


def _written_out(term: Term, space: spaces.Space[Any]) -> Any:
    if term.functor != "act" or len(term.args) != 1:
        raise InputError(f"`{term}` is not an action: write `act(Value)`, or name the actions with `actions`")
    with contextlib.suppress(TypeError, ValueError, KeyError, OverflowError):
        if (action := _member(term.args[0], space)) in space:
            return action
    raise InputError(f"`{term}` is not an action in {space}")


def _member(value: Any, space: spaces.Space[Any]) -> Any:
    """The inverse of `_plain`."""
    if isinstance(space, spaces.Tuple):
        return tuple(_member(each, part) for each, part in zip(value, space.spaces, strict=True))
    if isinstance(space, spaces.Dict):
        return {key: _member(each, space[key]) for key, each in value}
    if isinstance(space, spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary):
        array = np.array(value, dtype=space.dtype)
        if array.dtype.kind != "f" and not np.array_equal(array, value):
            raise ValueError("it has a fraction")
        return array.reshape(space.shape) if array.ndim == 0 else array
    return value
