"""Internal actions written in Python."""

import functools
import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any, Generic, ParamSpec, TypeVar

from mopsus.errors import InputError, MopsusWarning

P = ParamSpec("P")
R = TypeVar("R")

_NAME = re.compile(r"([a-z]\w*)?(\.[a-z]\w*)+", re.ASCII)


class Action(Generic[P, R]):
    """What `action` makes of a function. Python can still call it as that function."""

    def __init__(self, name: str, function: Callable[P, R], pure: bool, imagined: Callable[P, R] | None) -> None:
        functools.update_wrapper(self, function, updated=())
        self.name = name
        self.function = function
        self.pure = pure
        self.imagined = imagined
        self._inputs = _count_inputs(name, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<action {self.usage}>"

    @property
    def usage(self) -> str:
        """How a program calls it."""
        if self._inputs is None:
            return f"{self.name}(Args...)"
        return f"{self.name}({''.join(f'Arg{place + 1}, ' for place in range(self._inputs))}Result?)"

    def answer(self, args: list[Any], is_real: bool, is_foreseen: bool) -> bool | list[Any]:
        """Gives the engine whether a call succeeds, or each value that its result may take."""
        wants_result = self._inputs is not None and len(args) > self._inputs
        function: Callable[..., Any] | None = self.function if is_real or self.pure else self.imagined
        if function is None:
            return self._skip(is_effect=is_foreseen and not wants_result)
        result = function(*args[: self._inputs])
        if isinstance(result, Iterator):
            results = list(result)
            return results if wants_result else bool(results)
        if wants_result:
            return [] if result is None else [result]
        # NumPy's truth values are not Python's.
        return (result.tolist() if hasattr(result, "tolist") else result) is not False

    def _skip(self, is_effect: bool) -> bool:
        if not is_effect:
            warnings.warn(
                f"`{self.name}` fails in foresight, lookahead and queries, where it may not run: "
                "mark it `pure=True` if it has no outside effect, or give it a stand-in with `imagined=`",
                MopsusWarning,
                stacklevel=1,
            )
        return is_effect


def action(
    name: str, pure: bool = False, *, imagined: Callable[..., Any] | None = None
) -> Callable[[Callable[P, R]], Action[P, R]]:
    """Makes a function an internal action, to be passed in `actions=`.

    A call has the function's arguments, and may have one more for what it returns, or for each thing that it yields.
    Unless it is `pure`, it never runs in foresight, lookahead or a query. `imagined` runs there in its place.
    """
    if not isinstance(name, str):
        raise TypeError('an action needs a name, as in `@mopsus.action("geo.distance")`')
    if not _NAME.fullmatch(name):
        raise InputError(f"`{name}` cannot name an internal action: use lower-case names and a dot, as in `geo.near`")
    if pure and imagined is not None:
        raise InputError(f"`{name}` is pure, so its stand-in would never run")
    return lambda function: Action(name, function, pure, imagined)


def _count_inputs(name: str, function: Callable[..., Any]) -> int | None:
    """There is no count if it takes any number."""
    import inspect  # Slow to import, and most runs have no actions.

    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"`{name}` cannot be `async`: a run does not wait")
    parameters = inspect.signature(function).parameters.values()
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        return None
    inputs = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    for each in inputs:
        if each.default is not each.empty:
            raise TypeError(
                f"in a call of `{name}`, the optional `{each.name}` could not be told from the result: "
                "remove its default, or put `*` before it"
            )
    return len(inputs)
