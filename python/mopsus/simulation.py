"""One run, to step, look into, steer and fork."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from mopsus import _native
from mopsus._bridge import Bridge, EnvironmentSource
from mopsus._options import check_ticks, options
from mopsus.actions import Action
from mopsus.environment import Environment
from mopsus.project import FilePath, Paths, Project, as_project
from mopsus.terms import Term

if TYPE_CHECKING:
    import pandas


class Outcome(NamedTuple):
    """How an attempted action ended. It is true if the action succeeded."""

    succeeded: bool
    reason: str

    def __bool__(self) -> bool:
        return self.succeeded


class Simulation:
    """A run at tick 0: the world is set up, and the agents have not yet thought.

    `path`, `world`, `environment` and `actions` are as for `Project`. `params` is as `--set`. `quiet` drops what
    agents print. `until` is in simulated seconds. `limits` has keys such as `max_steps`.
    Where a belief, a goal, an action or a condition is wanted, a `str` is its source.
    """

    def __init__(
        self,
        path: Paths | Project,
        seed: int = 0,
        params: Mapping[str, Any] | None = None,
        *,
        world: FilePath | None = None,
        environment: EnvironmentSource | None = None,
        actions: Iterable[Action[..., Any]] = (),
        quiet: bool = False,
        threads: int | None = None,
        until: float | timedelta | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        given = options(seed, threads, until, limits)
        project = as_project(path, world, environment, actions)
        self.project = project.with_params(params) if params else project
        self.seed = seed
        self._run = _native.Run(self.project.native, given, quiet)

    def run(self, ticks: int | None = None) -> dict[str, Any]:
        """Runs to the end, or for this many more ticks. Gives the summary that `--summary` writes."""
        check_ticks(ticks)
        return self._run.run(ticks)

    def step(self, ticks: int = 1) -> str | None:
        """Runs until just after a tick, before the agents think about it. Gives why the run has ended, if it has."""
        check_ticks(ticks)
        return self._run.step(ticks)

    def series(self, ticks: int | None = None) -> pandas.DataFrame:
        """Runs as `run` does. Gives `tick` and the measures, in a row for now and one for each tick that follows."""
        import pandas  # It takes longer to import than most runs take.

        check_ticks(ticks)
        return pandas.DataFrame(self._run.series(ticks))

    def fork(self) -> Simulation:
        """An independent copy, which runs on exactly as this would."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _run=self._run.fork())
        return twin

    def __copy__(self) -> Simulation:
        return self.fork()

    def __deepcopy__(self, memo: dict[int, Any]) -> Simulation:
        return self.fork()

    @property
    def tick(self) -> int:
        """How many ticks are over."""
        return self._run.tick

    @property
    def time(self) -> float:
        """The simulated time, in seconds."""
        return self._run.time

    @property
    def agents(self) -> list[str]:
        """The names of the living agents, oldest first."""
        return self._run.agents()

    @property
    def measures(self) -> dict[str, Any]:
        """The value of each measure now."""
        return self._run.measures()

    @property
    def environment(self) -> Environment | None:
        """This run's own environment, if its world is written in Python."""
        bridge = self._run.bridge()
        return bridge.environment if isinstance(bridge, Bridge) else None

    def query(self, agent: str, condition: Term | str) -> list[dict[str, Any]]:
        """The solutions among an agent's beliefs, each as the values of the condition's variables."""
        return self._run.query(agent, condition)

    def query_world(self, condition: Term | str) -> list[dict[str, Any]]:
        """The solutions among the world's facts."""
        return self._run.query(None, condition)

    def beliefs(self, agent: str) -> list[Term]:
        """All that an agent believes, with annotations."""
        return self._run.beliefs(agent)

    def believe(self, agent: str, belief: Term | str) -> None:
        """Adds a belief at once, as `+belief` would."""
        self._run.believe(agent, belief)

    def forget(self, agent: str, pattern: Term | str) -> int:
        """Removes each belief that matches, whatever its source. Gives how many there were."""
        return self._run.forget(agent, pattern)

    def achieve(self, agent: str, goal: Term | str) -> None:
        """Gives an agent a goal, written without `!`, which it takes up when the run goes on."""
        self._run.achieve(agent, goal)

    def attempt(self, agent: str, action: Term | str) -> None:
        """Queues an action in an agent's name, of which the agent knows nothing."""
        self._run.attempt(agent, action)

    def outcome(self, agent: str) -> Outcome | None:
        """How the last attempt in an agent's name ended. There is none while it goes on."""
        outcome = self._run.outcome(agent)
        return None if outcome is None else Outcome(*outcome)

    def drawing(self) -> list[Term]:
        """The shapes that the world draws, from the back to the front."""
        return self._run.drawing()

    def svg(self) -> str | None:
        """A picture of the world, if there is one to draw."""
        return self._run.svg()

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Simulation at tick {self.tick}, seed {self.seed}>"
