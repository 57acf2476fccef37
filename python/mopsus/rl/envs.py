"""A world as a PettingZoo environment, and as a Gymnasium one."""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import gymnasium
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from mopsus import Project, Simulation, Term
from mopsus.errors import InputError
from mopsus.project import Paths
from mopsus.rl.learner import Learner, Role
from mopsus.rl.rewards import Changes

_Info = dict[str, Any]
# A world may kill an agent and give its name to another within one tick. Only the first has this belief.
_ENROLLED = Term("mopsus_learner")


@dataclass
class _Seat:
    """One living learner."""

    name: str
    role: Role
    observation: Any = None
    is_busy: bool = False


class ParallelWorldEnv(ParallelEnv[str, Any, Any]):  # type: ignore[misc]
    """A project in which some kinds of agent are learners. A step is a tick.

    An episode is terminated by the world's `stop`, and truncated after `ticks`. Other options go to `Project`.
    """

    metadata = {"name": "mopsus", "render_modes": ["svg"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        path: Paths,
        learners: Learner | Sequence[Learner],
        *,
        params: Mapping[str, Any] | None = None,
        ticks: int | None = 1000,
        quiet: bool = True,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        learners = [learners] if isinstance(learners, Learner) else learners
        kinds = [learner.kind for learner in learners]
        if not kinds or len(set(kinds)) < len(kinds):
            raise InputError(f"give one Learner for each kind that learns, and not {kinds}")
        if ticks is not None and ticks < 1:
            raise InputError(f"`ticks` must be at least 1, or None, and is {ticks}")
        if render_mode not in (None, "svg"):
            raise InputError(f'`render_mode` must be "svg" or None, and is {render_mode!r}')
        self.render_mode = render_mode
        self._project = Project(path, params, blanks=kinds, **options)
        self._ticks, self._quiet = ticks, quiet
        self._random, _ = seeding.np_random()
        self.simulation = Simulation(self._project, quiet=True)
        source = None if self._project.environment else "\n".join(text for _, text in self._project.native.sources())
        self._roles = {learner.kind: Role(learner, self.simulation, source) for learner in learners}
        self._seat_first_learners()
        self._seats.clear()

    @property
    def agents(self) -> list[str]:
        return list(self._seats)

    @property
    def possible_agents(self) -> list[str]:
        """All the learners of this episode so far: a world does not say in advance who will be born."""
        return list(self._role_of)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._role_of[agent].observe.space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._role_of[agent].action_space

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, _Info]]:
        """With a seed, the world starts as it does under `mopsus run --seed`."""
        if seed is None:
            seed = int(self._random.integers(1 << 53))
        else:
            self._random, _ = seeding.np_random(seed)
        self._seats.clear()
        self.simulation = Simulation(self._project, seed=seed, quiet=self._quiet)
        self._changes = Changes(self.simulation.measures)
        self._seat_first_learners()
        observations = {agent: self._observe(seat) for agent, seat in self._seats.items()}
        return observations, {agent: self._info(seat) for agent, seat in self._seats.items()}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], dict[str, _Info]]:
        """Each learner needs an action, except a busy one, whose action is ignored."""
        self._attempt(actions)
        stop = self.simulation.step(1)
        self._changes.advance(self.simulation.measures)
        is_late = self._ticks is not None and self.simulation.tick >= self._ticks
        living, veterans = set(self.simulation.agents), dict(self._seats)
        observations, rewards, terminations, truncations, infos = {}, {}, {}, {}, {}
        for agent, seat in veterans.items():
            is_alive = seat.name in living and bool(self.simulation.query(seat.name, _ENROLLED))
            outcome = self.simulation.outcome(seat.name) if is_alive else None
            seat.is_busy = is_alive and outcome is None
            observations[agent] = self._observe(seat) if is_alive else seat.observation
            rewards[agent] = seat.role.reward(self.simulation, seat.name, self._changes, is_alive)
            terminations[agent] = stop is not None or not is_alive
            truncations[agent] = is_late and not terminations[agent]
            infos[agent] = self._info(seat, "" if outcome is None else outcome.reason, stop or "")
            if not is_alive:
                del self._seats[agent]
        if stop is not None or is_late:
            self._seats.clear()
        else:
            for agent in self._seat_newcomers():
                seat = self._seats[agent]
                observations[agent], infos[agent] = self._observe(seat), self._info(seat)
                rewards[agent], terminations[agent], truncations[agent] = 0.0, False, False
        return observations, rewards, terminations, truncations, infos

    def render(self) -> str | None:
        return self.simulation.svg() if self.render_mode else None

    def _attempt(self, actions: Mapping[str, Any]) -> None:
        """Nothing is attempted unless all the actions are sound."""
        if not self._seats:
            raise ResetNeeded("no episode is under way: call reset()")
        free = {agent: seat for agent, seat in self._seats.items() if not seat.is_busy}
        if strangers := [agent for agent in actions if agent not in self._role_of]:
            raise InputError(f"there is no learner `{strangers[0]}`")
        if missing := [agent for agent in free if agent not in actions]:
            raise InputError(f"`{missing[0]}` needs an action")
        for name, action in [(seat.name, seat.role.action(actions[agent])) for agent, seat in free.items()]:
            self.simulation.attempt(name, action)

    def _seat_first_learners(self) -> None:
        self._seats: dict[str, _Seat] = {}
        self._role_of: dict[str, Role] = {}
        self._lives: Counter[str] = Counter()
        if not self._seat_newcomers():
            raise InputError(f"the run starts with no agent of kind {' or '.join(self._roles)}")

    def _seat_newcomers(self) -> list[str]:
        seated, newcomers = {seat.name for seat in self._seats.values()}, []
        for answer in self.simulation.query_world(".agent(Name, Kind)"):
            name, role = str(answer["Name"]), self._roles.get(str(answer["Kind"]))
            if role is not None and name not in seated:
                # PettingZoo lets no agent come back, so a name that is used again gets a number.
                self._lives[name] += 1
                agent = name if self._lives[name] == 1 else f"{name}#{self._lives[name]}"
                self._seats[agent], self._role_of[agent] = _Seat(name, role), role
                self.simulation.believe(name, _ENROLLED)
                newcomers.append(agent)
        return newcomers

    def _observe(self, seat: _Seat) -> Any:
        # The caller may change what it is given, and this is given again if the learner dies.
        seat.observation = seat.role.observe(self.simulation, seat.name)
        return copy.deepcopy(seat.observation)

    def _info(self, seat: _Seat, failure: str = "", stop: str = "") -> _Info:
        return {"tick": self.simulation.tick, "busy": seat.is_busy, "failure": failure, "stop": stop}


class _WorldWithoutHeirs(ParallelWorldEnv):
    """Those who are born later are not learners."""

    def _seat_newcomers(self) -> list[str]:
        return [] if self._role_of else super()._seat_newcomers()


class WorldEnv(gymnasium.Env[Any, Any]):
    """A project in which one agent is a learner. A step is a whole action, however many ticks that lasts.

    The options are those of `ParallelWorldEnv`.
    """

    metadata = {"render_modes": ["svg"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, path: Paths, learner: Learner, *, render_mode: str | None = None, **options: Any) -> None:
        self._world = _WorldWithoutHeirs(path, learner, render_mode=render_mode, **options)
        self.render_mode = render_mode
        self._agent = self._only_learner()
        self.action_space = self._world.action_space(self._agent)
        self.observation_space = self._world.observation_space(self._agent)

    @property
    def simulation(self) -> Simulation:
        return self._world.simulation

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, _Info]:
        super().reset(seed=seed)
        observations, infos = self._world.reset(int(self.np_random.integers(1 << 53)) if seed is None else seed)
        self._agent = self._only_learner()
        return observations[self._agent], infos[self._agent]

    def step(self, action: Any) -> tuple[Any, float, bool, bool, _Info]:
        agent, total = self._agent, 0.0
        while True:
            observations, rewards, terminations, truncations, infos = self._world.step({agent: action})
            total += rewards[agent]
            if terminations[agent] or truncations[agent] or not infos[agent]["busy"]:
                return observations[agent], total, terminations[agent], truncations[agent], infos[agent]

    def render(self) -> Any:
        return self._world.render()

    def _only_learner(self) -> str:
        agents = self._world.possible_agents
        if len(agents) > 1:
            raise InputError(
                f"a WorldEnv has one learner, and this kind has {len(agents)}: "
                "use ParallelWorldEnv, or set the kind's number to 1 in `params`"
            )
        return agents[0]
