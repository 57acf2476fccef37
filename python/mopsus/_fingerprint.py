"""Hashes of data and of code, which are the same in every process.

A pickle will not do: it shows the order of a set, and which equal values are one object.
"""

import contextlib
import copyreg
import functools
import hashlib
import sys
import types
from collections.abc import Iterator
from typing import Any

from mopsus.actions import Action
from mopsus.terms import Term

_SCALARS = (type(None), bool, int, float, complex, str, bytes, range, Term)


def of_state(value: object) -> str:
    """Equal for equal data."""
    return _hash(_Describer().describe(value))


def of_code(value: object) -> str:
    """As `of_state`, but it also differs if a function or a class in the value is written otherwise."""
    return _hash(_CodeDescriber().describe(value))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=16).hexdigest()


class _Describer:
    def __init__(self) -> None:
        self._depths: dict[int, int] = {}

    def describe(self, value: Any) -> str:
        if type(value) in _SCALARS:
            return repr(value)
        if id(value) in self._depths:
            return f"^{self._depths[id(value)]}"
        self._depths[id(value)] = len(self._depths)
        try:
            return f"{type(value).__qualname__}({self._contents(value)})"
        finally:
            del self._depths[id(value)]

    def _contents(self, value: Any) -> str:
        if type(value) in (list, tuple):
            return ",".join(map(self.describe, value))
        if isinstance(value, set | frozenset):
            return ",".join(sorted(map(self.describe, value)))
        if type(value) is dict:
            return ",".join(sorted(map(self.describe, value.items())))
        if isinstance(value, type | types.FunctionType):
            return self._definition(value)
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            parts = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:
            # A lock or a file has no state that can be read, so its type must do.
            return ""
        if isinstance(parts, str):
            return parts
        return self.describe([list(part) if isinstance(part, Iterator) else part for part in parts])

    def _definition(self, value: type | types.FunctionType) -> str:
        return value.__qualname__


class _CodeDescriber(_Describer):
    """Follows the constants, functions and classes that code names, but not into libraries.

    Lists and other objects that it names are left out, since they are where an action keeps its logs and caches.
    """

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[object] = set()

    def _contents(self, value: Any) -> str:
        if isinstance(value, types.CodeType):
            return self.describe([value.co_code, value.co_consts, value.co_names])
        if isinstance(value, Action):
            return self.describe([value.name, value.function, value.pure, value.imagined])
        if isinstance(value, types.MethodType):
            return self.describe([value.__func__, type(value.__self__)])
        if isinstance(value, staticmethod | classmethod | functools._lru_cache_wrapper):
            return self.describe(value.__wrapped__)
        if isinstance(value, property):
            return self.describe([value.fget, value.fset])
        return super()._contents(value)

    def _definition(self, value: type | types.FunctionType) -> str:
        if value in self._seen:
            return value.__qualname__
        self._seen.add(value)
        if isinstance(value, type):
            if is_library(value.__module__):
                return value.__qualname__
            return self.describe([value.__bases__, _fixed(dict(vars(value)))])
        named = {name: value.__globals__[name] for name in _names(value.__code__) if name in value.__globals__}
        named |= dict(_captured(value))
        followed = {} if is_library(value.__module__) else _fixed(named)
        wrapped = getattr(value, "__wrapped__", None)
        return self.describe(
            [value.__code__, value.__defaults__, _fixed(value.__kwdefaults__ or {}), followed, wrapped]
        )


def is_library(module: str | None) -> bool:
    """It is installed, and so is not the user's own code."""
    package = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == "mopsus" or package in sys.stdlib_module_names or "-packages" in file


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _captured(function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # It has no value yet.
            yield name, cell.cell_contents


def _fixed(named: dict[str, Any]) -> dict[str, Any]:
    """The constants and the code among them, in the order of their names."""
    kinds = (*_SCALARS, tuple, frozenset, type, types.FunctionType, staticmethod, classmethod, property, Action)
    places = ("__module__", "__doc__", "__firstlineno__", "__static_attributes__", "__file__", "__name__")
    return {
        name: named[name]
        for name in sorted(named)
        if name not in places and isinstance(named[name], (*kinds, functools._lru_cache_wrapper))
    }
