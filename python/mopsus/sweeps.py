"""Experiments: every combination of some parameters, times every seed."""

from __future__ import annotations

import operator
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from mopsus import _native
from mopsus._bridge import FOR_MANY_RUNS, EnvironmentSource, copy_of
from mopsus._options import check_ticks, options
from mopsus.actions import Action
from mopsus.environment import Environment
from mopsus.errors import InputError, MopsusWarning
from mopsus.project import FilePath, Paths, Project, as_project

if TYPE_CHECKING:
    import pandas
    from distributed import Client
    from tqdm import tqdm


def sweep(
    path: Paths | Project,
    params: Mapping[str, Any] | None = None,
    seeds: int | range = 1,
    *,
    ticks: int | None = None,
    out: FilePath | None = None,
    series: FilePath | bool | None = None,
    plot: FilePath | None = None,
    client: Client | None = None,
    files: Iterable[FilePath] = (),
    world: FilePath | None = None,
    environment: EnvironmentSource | None = None,
    actions: Iterable[Action[..., Any]] = (),
    threads: int | None = None,
    until: float | timedelta | None = None,
    limits: Mapping[str, int] | None = None,
    progress: bool = True,
) -> pandas.DataFrame:
    """Does what `mopsus sweep` does, and gives a row for each run. `attrs["means"]` is the table that it prints.

    `params` has the values of each parameter. `seeds` is how many, from 0, or a range of them.
    `out`, `series` and `plot` are files. With `out`, the same call or command resumes a sweep that was cut off.
    `series=True` gives a row for each tick of each run instead.
    With a Dask `client` its workers make the rows. They are sent the project's sources, and any other `files`.
    """
    import pandas  # It takes longer to import than most runs take.

    check_ticks(ticks)
    series_file = None if isinstance(series, bool) else series
    if out is None and (series_file is not None or plot is not None):
        raise InputError("a file for `series` or `plot` needs `out` too, whose record tells whose files they are")
    project = as_project(path, world, environment, actions)
    if isinstance(project.environment, Environment):
        copy_of(project.environment, "a sweep", FOR_MANY_RUNS)
    if threads is None and (client is not None or project.actions or project.environment is not None):
        # Dask runs a task on each core, and the user's Python may not be safe to call from several threads.
        threads = 1
    axes = [(name, _values(name, values)) for name, values in (params or {}).items()]
    first_seed, seed_count = _seeds(seeds)
    given = {**options(first_seed, threads, until, limits), "ticks": ticks}
    with closing(_native.Sweep(project.native, axes, seed_count, given, bool(series))) as plan:
        if out is not None:
            plan.open(os.path.abspath(out), _absolute(series_file), _absolute(plot), _python_in(project))
        with _progress_bar(plan, progress) as bar:
            if client is None:
                plan.run_here(bar.update)
            elif plan.pending():
                from mopsus._cluster import Job, run_on

                plan.read_ahead()
                run_on(client, Job.of(project, axes, seed_count, given, bool(series), files), plan, bar.update)
        rows, tick_rows, means, troubles = plan.finish()
    for trouble in troubles:
        warnings.warn(trouble, MopsusWarning, stacklevel=2)
    frame = pandas.DataFrame(tick_rows if series is True else rows)
    frame.attrs["means"] = means
    return frame


def _values(name: str, values: Any) -> list[Any]:
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, set | frozenset | Mapping):
        raise TypeError(f"give the values of `{name}` as a list, and not as a {type(values).__name__}")
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]
    if not listed:
        raise InputError(f"`{name}` has no values")
    return listed


def _seeds(seeds: int | range) -> tuple[int, int]:
    """The first, and how many there are."""
    if not isinstance(seeds, range):
        try:
            seeds = range(operator.index(seeds))
        except TypeError:
            raise TypeError(f"`seeds` is a count, or a range such as `range(10, 20)`, and not {seeds!r}") from None
    if not seeds or seeds.step != 1 or seeds.start < 0:
        raise InputError("`seeds` is a count from 1 up, or a range that starts at 0 or more and has a step of 1")
    return seeds.start, len(seeds)


def _absolute(file: FilePath | None) -> str | None:
    return None if file is None else os.path.abspath(file)


def _python_in(project: Project) -> str:
    """Stands for all that Python adds to the files. It is empty if the command could make the same sweep."""
    from mopsus._fingerprint import of_code

    settings = {name: value for name, value in project.native.params() if name in project.settings}
    added = [sorted(project.actions, key=lambda each: each.name), project.environment, project.blanks, settings]
    return "" if added == [[], None, [], {}] else of_code(added)


def _progress_bar(plan: _native.Sweep, is_wanted: bool) -> tqdm[Any]:
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    done = plan.runs - len(plan.pending())
    return tqdm(total=plan.runs, initial=done, unit="run", delay=1, leave=False, disable=not (is_wanted and is_watched))
