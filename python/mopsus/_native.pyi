import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, final

VERSION: str

@final
class Term:
    """A term that has no natural value in Python: a structure, a variable, an operator or a plan."""

    __match_args__ = ("functor", "args")
    def __new__(cls, functor: str, *args: object) -> Term: ...
    @staticmethod
    def parse(text: str) -> Term: ...
    @property
    def functor(self) -> str | None:
        """Its name, with any `~`. There is none if it is not a literal."""
    @property
    def args(self) -> tuple[Any, ...]: ...
    @property
    def annotations(self) -> tuple[Any, ...]: ...
    @property
    def is_ground(self) -> bool: ...

class Adapter(Protocol):
    def __call__(self, args: list[Any], is_real: bool, is_foreseen: bool, /) -> bool | list[Any]:
        """Gives whether the call succeeds, or each value that its last argument may take.

        A call is not real in foresight, in lookahead, or when something is only being read or explained.
        """

class Bridge(Protocol):
    def start(self, agents: list[str], seed: int, /) -> Bridge:
        """Gives the bridge that this run is to use."""
    def act(self, agent: str, action: Term, /) -> bool: ...
    def tick(self) -> None:
        """Comes after the actions of each tick that had any, and of every tick while it is active."""
    def observe(self, agents: list[str], /) -> tuple[list[list[Term | str]], list[tuple[str, Any]], str | None, bool]:
        """Gives each agent's percepts, the measures, why the run ends, and whether it is active."""
    def copy(self, is_imagined: bool, /) -> Bridge: ...
    def digest(self) -> str:
        """Equal for equal states. Only foresight asks."""

_Path = str | os.PathLike[str]

@final
class Project:
    def __new__(
        cls,
        paths: Sequence[_Path],
        world: _Path | None,
        environment: Bridge | None,
        actions: Sequence[tuple[str, Adapter]],
        blanks: Sequence[str],
    ) -> Project:
        """Each action has a usage such as `geo.near(A, B?)` or `log.all(Args...)`.

        The kinds of agent in `blanks` get no program, and are added if the project lacks them.
        """
    def with_params(self, params: dict[str, Any]) -> Project: ...
    def params(self) -> list[tuple[str, Any]]: ...
    def agents(self) -> list[tuple[str, int]]: ...
    def warnings(self) -> list[str]: ...
    def folder(self) -> Path: ...
    def sources(self) -> list[tuple[str, str]]:
        """The path from the folder, and the text, of each file that it or its runs have read."""

@final
class Run:
    def __new__(cls, project: Project, given: dict[str, Any], is_quiet: bool) -> Run:
        """The options are `seed`, `ticks`, `until` in seconds, `threads`, and limits such as `max_steps`."""
    @property
    def tick(self) -> int: ...
    @property
    def time(self) -> float: ...
    def step(self, ticks: int) -> str | None: ...
    def run(self, ticks: int | None) -> dict[str, Any]: ...
    def series(self, ticks: int | None) -> dict[str, list[Any]]: ...
    def fork(self) -> Run: ...
    def bridge(self) -> Bridge | None: ...
    def agents(self) -> list[str]: ...
    def measures(self) -> dict[str, Any]: ...
    def query(self, agent: str | None, condition: Term | str) -> list[dict[str, Any]]:
        """With no agent, it is put to the world."""
    def beliefs(self, agent: str | None) -> list[Term]: ...
    def believe(self, agent: str, belief: Term | str) -> None: ...
    def forget(self, agent: str, pattern: Term | str) -> int: ...
    def achieve(self, agent: str, goal: Term | str) -> None: ...
    def attempt(self, agent: str, action: Term | str) -> None:
        """Queues an action in the agent's name, of which the agent knows nothing."""
    def outcome(self, agent: str) -> tuple[bool, str] | None:
        """Whether the last such action succeeded, and if not why. There is none while it goes on."""
    def drawing(self) -> list[Term]: ...
    def svg(self) -> str | None: ...

@final
class Sweep:
    def __new__(
        cls,
        project: Project,
        axes: Sequence[tuple[str, Sequence[Any]]],
        seeds: int,
        given: Mapping[str, Any],
        has_series: bool,
    ) -> Sweep: ...
    @property
    def runs(self) -> int: ...
    def open(self, table: _Path, series: _Path | None, plot: _Path | None, code: str) -> None:
        """Keeps the rows on disk, and takes up those already there. `code` stands for the Python behind them."""
    def close(self) -> None: ...
    def read_ahead(self) -> None:
        """Puts the maps that the parameters name among the project's sources."""
    def pending(self) -> list[int]: ...
    def run_here(self, progress: Callable[[int], object]) -> None: ...
    def make_rows(self, runs: Iterable[int]) -> list[str]: ...
    def add_row(self, row: str) -> None: ...
    def finish(self) -> tuple[dict[str, list[Any]], dict[str, list[Any]], str, list[str]]:
        """Writes the files. Gives the columns of the table and of the series, the means, and any troubles."""

def main(args: Sequence[str]) -> int:
    """The command line. The first argument is the program's name."""
