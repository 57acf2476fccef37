"""A project, compiled once for any number of runs."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mopsus import _native
from mopsus._bridge import Bridge, EnvironmentSource
from mopsus.actions import Action
from mopsus.errors import InputError, MopsusWarning

FilePath = str | os.PathLike[str]
Paths = FilePath | Sequence[FilePath]


class Project:
    """Compiled agents and their world. Compiled code is never freed, so load one of these for many runs.

    `path` is a `.mas2j` file, a folder that holds one, or `.asl` files, an agent each, with any `.world` file.
    `world` or `environment` takes the place of its own world. The kinds of agent in `blanks` get no program,
    and are added if it lacks them: they are there to be steered by `Simulation.attempt`.
    """

    def __init__(
        self,
        path: Paths,
        params: Mapping[str, Any] | None = None,
        *,
        world: FilePath | None = None,
        environment: EnvironmentSource | None = None,
        actions: Iterable[Action[..., Any]] = (),
        blanks: Iterable[str] = (),
    ) -> None:
        if world is not None and environment is not None:
            raise InputError("a project has one world: give `world` or `environment`, and not both")
        # Files are also read during runs, by when the working folder may be another.
        self.paths = [os.path.abspath(each) for each in ([path] if isinstance(path, str | os.PathLike) else path)]
        self.world = None if world is None else os.path.abspath(world)
        self.environment = environment
        self.actions = _checked(actions)
        self.blanks = [blanks] if isinstance(blanks, str) else list(blanks)
        if not self.paths and not self.blanks and world is None and environment is None:
            raise InputError("`path` is empty: a project needs at least one file")
        self.settings = dict(params or {})
        """The parameters that have been set."""
        bridge = None if environment is None else Bridge(environment)
        adapters = [(each.usage, each.answer) for each in self.actions]
        self.native = _native.Project(self.paths, self.world, bridge, adapters, self.blanks).with_params(self.settings)
        for warning in self.native.warnings():
            warnings.warn(warning.rstrip(), MopsusWarning, stacklevel=2)

    def with_params(self, params: Mapping[str, Any]) -> Project:
        """The same project with other parameters, or other numbers of agents. Nothing is read again."""
        changed = copy.copy(self)
        changed.native = self.native.with_params(dict(params))
        changed.settings = {**self.settings, **params}
        return changed

    @property
    def params(self) -> dict[str, Any]:
        """Each parameter with its value."""
        return dict(self.native.params())

    @property
    def agents(self) -> dict[str, int]:
        """Each kind of agent, with how many a run starts with."""
        return dict(self.native.agents())

    def __repr__(self) -> str:
        return f"<Project {', '.join(self.paths)}>"


def as_project(
    path: Paths | Project,
    world: FilePath | None,
    environment: EnvironmentSource | None,
    actions: Iterable[Action[..., Any]],
) -> Project:
    if not isinstance(path, Project):
        return Project(path, world=world, environment=environment, actions=actions)
    if world is not None or environment is not None or list(actions):
        raise InputError("this Project is loaded already: give `world`, `environment` and `actions` to `Project`")
    return path


def _checked(actions: Iterable[Action[..., Any]]) -> list[Action[..., Any]]:
    by_name: dict[str, Action[..., Any]] = {}
    for each in actions:
        if not isinstance(each, Action):
            raise TypeError(f'{each!r} is not an action: put `@mopsus.action("some.name")` before it')
        if by_name.setdefault(each.name, each) is not each:
            raise InputError(f"two actions are named `{each.name}`")
    return list(by_name.values())
