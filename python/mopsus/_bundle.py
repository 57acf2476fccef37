"""A project's files, packed to be laid out again on a machine that cannot see them.

The copy mirrors their absolute paths below a new root, so each file has the same path from the project's folder,
by which a sweep's record knows it.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from mopsus.errors import InputError
from mopsus.project import FilePath, Project
from mopsus.terms import Text

_PROGRAMS = (".asl", ".world")


@dataclass(frozen=True)
class Bundle:
    """Each path in it is from the root."""

    paths: list[str]
    world: str | None
    contents: dict[str, bytes]

    @staticmethod
    def of(project: Project, extras: Iterable[FilePath]) -> Bundle:
        folder = project.native.folder()
        read = {folder / path: text for path, text in project.native.sources()}
        # Which of these a run creates an agent from, or includes, is known only then.
        unread = [file for each in _source_folders(folder, read) for file in _below(each) if file.suffix in _PROGRAMS]
        unread += [file for each in {file.parent for file in read} for file in each.glob("*.asl") if file.is_file()]
        for extra in [extras] if isinstance(extras, str | os.PathLike) else extras:
            place = folder / extra
            if not place.exists():
                raise InputError(f"`files` names {place}, which does not exist")
            unread += _below(place) if place.is_dir() else [place]
        contents = {_from_root(file): file.read_bytes() for file in unread}
        # As they were compiled, whatever has become of them since.
        contents |= {_from_root(file): text.encode() for file, text in read.items()}
        world = None if project.world is None else _from_root(project.world)
        return Bundle([_from_root(path) for path in project.paths], world, contents)

    def unpack(self, root: Path) -> None:
        for path, content in self.contents.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content)


def portable(value: Any, project: Project, sources: set[str]) -> Any:
    """A parameter's value. If it names one of these sources in a way that holds only here, it goes by the folder."""
    if not isinstance(value, str | os.PathLike):
        return value
    folder, path = project.native.folder(), os.fspath(value)
    if (not os.path.isabs(path) and os.path.exists(folder / path)) or os.path.abspath(path) not in sources:
        return value
    return Text(PurePath(os.path.relpath(path, folder)).as_posix())


def sources_of(project: Project) -> set[str]:
    """The absolute path of each file that it has read."""
    return {os.path.abspath(project.native.folder() / path) for path, _ in project.native.sources()}


def _from_root(file: FilePath) -> str:
    path = PurePath(os.path.abspath(file))
    return path.relative_to(path.anchor).as_posix()


def _source_folders(folder: Path, read: dict[Path, str]) -> set[Path]:
    texts = (text for file, text in read.items() if file.suffix.lower() == ".mas2j")
    lists = (found for text in texts for found in re.findall(r'aslSourcePath\s*:((?:\s*"[^"]*"\s*;?)+)', text))
    return {folder, *(folder / name for each in lists for name in re.findall(r'"([^"]*)"', each))}


def _below(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (file for name in names if (file := Path(parent, name)).is_file())
