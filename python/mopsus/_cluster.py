"""Has Dask's workers make the rows of a sweep. The plan, the record and the results stay with the caller."""

from __future__ import annotations

import functools
import math
import pickle
import sys
import tempfile
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
from distributed import Client, as_completed, get_worker

from mopsus import _native
from mopsus._bridge import EnvironmentSource
from mopsus._bundle import Bundle, portable, sources_of
from mopsus._fingerprint import is_library
from mopsus.actions import Action
from mopsus.errors import InputError, MopsusError, MopsusWarning
from mopsus.project import FilePath, Project

# Enough to keep workers evenly busy and to lose little in a kill, yet little work for the scheduler.
_TASKS = 1000
_TASKS_A_THREAD = 4


@dataclass(frozen=True)
class Job:
    """All that another machine needs to plan the same sweep."""

    bundle: Bundle
    folder: str
    settings: dict[str, Any]
    environment: EnvironmentSource | None
    actions: list[Action[..., Any]]
    blanks: list[str]
    axes: list[tuple[str, list[Any]]]
    seeds: int
    given: dict[str, Any]
    has_series: bool

    @staticmethod
    def of(
        project: Project,
        axes: list[tuple[str, list[Any]]],
        seeds: int,
        given: dict[str, Any],
        has_series: bool,
        files: Iterable[FilePath],
    ) -> Job:
        sources = sources_of(project)
        return Job(
            Bundle.of(project, files),
            str(project.native.folder()),
            {name: portable(value, project, sources) for name, value in project.settings.items()},
            project.environment,
            project.actions,
            project.blanks,
            [(name, [portable(value, project, sources) for value in values]) for name, values in axes],
            seeds,
            given,
            has_series,
        )

    def set_up(self, root: Path) -> tuple[Project, _native.Sweep]:
        self.bundle.unpack(root)
        paths = [root / path for path in self.bundle.paths]
        world = None if self.bundle.world is None else root / self.bundle.world
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", MopsusWarning)  # The caller has had them.
            project = Project(
                paths,
                self.settings,
                world=world,
                environment=self.environment,
                actions=self.actions,
                blanks=self.blanks,
            )
        return project, _native.Sweep(project.native, self.axes, self.seeds, self.given, self.has_series)

    def rehearse(self) -> None:
        """Refuses a project whose copy would read files from outside it, which a worker may lack or have otherwise."""
        with tempfile.TemporaryDirectory(prefix="mopsus-") as root:
            project, plan = self.set_up(Path(root))
            plan.read_ahead()
            for source in sorted(sources_of(project)):
                if not Path(source).is_relative_to(root):
                    raise InputError(
                        f"{source} cannot travel to the workers: name it by its path from the project's folder"
                    )

    def pickled(self) -> bytes:
        """The user's own modules go by value, since a worker may not be able to import them."""
        known = cloudpickle.list_registry_pickle_by_value()
        modules = [module for module in self._own_modules() if module.__name__ not in known]
        try:
            for module in modules:
                cloudpickle.register_pickle_by_value(module)
            return bytes(cloudpickle.dumps(self))
        except (TypeError, pickle.PicklingError) as error:
            raise InputError(f"the actions and the environment cannot travel to the workers: {error}") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)

    def _own_modules(self) -> list[ModuleType]:
        """Those in the project's folder, and those beside one that defines an action or the environment."""
        code = [self.environment, *(part for each in self.actions for part in (each.function, each.imagined))]
        homes = {getattr(getattr(each, "func", each), "__module__", None) for each in code}
        files = {
            name: Path(file)
            for name, module in list(sys.modules.items())
            if isinstance(module, ModuleType) and vars(module).get("__name__") == name and not is_library(name)
            if (file := vars(module).get("__file__")) and file.endswith(".py")
        }
        folders = {Path(self.folder), *(file.parent for name, file in files.items() if name in homes)}
        return [sys.modules[name] for name, file in files.items() if not folders.isdisjoint(file.parents)]


def run_on(client: Client, job: Job, plan: _native.Sweep, progress: Callable[[int], object]) -> None:
    job.rehearse()
    pending, name = plan.pending(), uuid.uuid4().hex
    size = math.ceil(len(pending) / max(_TASKS, _TASKS_A_THREAD * sum(client.nthreads().values())))
    batches = [pending[start : start + size] for start in range(0, len(pending), size)]
    # Unlike scattered data, a task's result is made again if the workers that hold it die.
    parcel = client.submit(_parcel, _native.VERSION, job.pickled(), key=f"mopsus-project-{name}")
    tasks = client.map(_make_rows, batches, parcel=parcel, key=[f"mopsus-runs-{name}-{each[0]}" for each in batches])
    try:
        # One trip to the cluster fetches all that is ready.
        for ready in as_completed(tasks, loop=client.loop).batches():
            for task, rows in zip(ready, client.gather(ready), strict=True):
                for row in rows:
                    plan.add_row(row)
                task.release()
                progress(len(rows))
    finally:
        if client.status == "running":
            client.cancel([*tasks, parcel])


def _parcel(version: str, job: bytes) -> tuple[str, bytes]:
    return version, job


class _Workshop:
    """A job, set up on a worker. Its files are removed when it is."""

    def __init__(self, job: Job) -> None:
        self._root = tempfile.TemporaryDirectory(prefix="mopsus-", dir=get_worker().local_directory)
        _, self._plan = job.set_up(Path(self._root.name))

    def make_rows(self, runs: list[int]) -> list[str]:
        # A message that names a file is to name the original.
        return [row.replace(self._root.name, "") for row in self._plan.make_rows(runs)]


_setting_up = threading.Lock()


@functools.lru_cache(maxsize=4)
def _workshop(job: bytes) -> _Workshop:
    """Compiled code is never freed, so a process compiles a job once for all its tasks."""
    return _Workshop(pickle.loads(job))


def _make_rows(runs: list[int], parcel: tuple[str, bytes]) -> list[str]:
    version, job = parcel
    if version != _native.VERSION:
        raise MopsusError(f"a worker has Mopsus {_native.VERSION}, and this sweep is made with {version}")
    with _setting_up:
        workshop = _workshop(job)
    return workshop.make_rows(runs)
