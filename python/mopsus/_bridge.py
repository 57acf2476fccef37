"""Stands between the engine and an `Environment`, and gives each run and each future its own."""

from __future__ import annotations

import copy
from collections.abc import Callable
from random import Random
from typing import Any

from mopsus.environment import Environment
from mopsus.errors import InputError
from mopsus.terms import Term

EnvironmentSource = Environment | Callable[[], Environment]


class Bridge:
    """A project's bridge holds what the user gave. `start` gives one that holds the environment of one run."""

    def __init__(self, source: EnvironmentSource) -> None:
        if not isinstance(source, Environment) and not callable(source):
            raise TypeError(
                f"`environment` is an Environment, or a class or function that makes one, and not {source!r}. "
                "A .world file goes in `world`."
            )
        self.source = source
        self._is_lent = False

    @property
    def environment(self) -> Environment:
        assert isinstance(self.source, Environment), "only the bridge of a run is asked"
        return self.source

    def start(self, agents: list[str], seed: int) -> Bridge:
        environment = self._own_or_lent() if isinstance(self.source, Environment) else self.source()
        if not isinstance(environment, Environment):
            raise TypeError(f"`environment` made {environment!r}, which is not an Environment")
        environment.random = Random(seed)
        environment.start(agents)
        return Bridge(environment)

    def _own_or_lent(self) -> Environment:
        try:
            return copy_of(self.environment, "a second run", FOR_MANY_RUNS)
        except InputError:
            if self._is_lent:
                raise
        self._is_lent = True
        return self.environment

    def act(self, agent: str, action: Term) -> bool:
        succeeded: object = self.environment.act(agent, action)
        if succeeded is None:
            name = type(self.environment).__name__
            raise TypeError(f"`{name}.act` returned nothing for `{action}`: return whether the action succeeded")
        return bool(succeeded)

    def tick(self) -> None:
        self.environment.tick()

    def observe(self, agents: list[str]) -> tuple[list[list[Term | str]], list[tuple[str, Any]], str | None, bool]:
        environment = self.environment
        reason = environment.stop() or None
        if not isinstance(reason, str | None):
            raise TypeError(f"`{type(environment).__name__}.stop` returned {reason!r}: return a reason, or None")
        measures = [(name, value) for name, value in environment.measures().items() if value is not None]
        return [self._percepts(agent) for agent in agents], measures, reason, bool(environment.is_active())

    def _percepts(self, agent: str) -> list[Term | str]:
        percepts: Any = self.environment.percepts(agent)
        if percepts is None or isinstance(percepts, str | Term):
            raise TypeError(f"`{type(self.environment).__name__}.percepts` returned {percepts!r}: return a list")
        # The order of a set differs from one process to the next.
        return sorted(percepts, key=str) if isinstance(percepts, set | frozenset) else list(percepts)

    def copy(self, is_imagined: bool) -> Bridge:
        original = self.environment
        if not is_imagined:
            return Bridge(copy_of(original, "a fork", "give it a `__deepcopy__`"))
        # An agent must not foresee the very numbers that the real run will draw.
        chance = copy.copy(original.random) if original.is_imagined else Random(0)
        hint = "give it a `__deepcopy__`, or give the agent a `model` of its own"
        imagined = copy_of(original, "foresight", hint, {id(original.random): chance})
        imagined.random, imagined.is_imagined = chance, True
        return Bridge(imagined)

    def digest(self) -> str:
        from mopsus._fingerprint import of_state  # Only foresight needs what this imports.

        if not self.environment.can_copy:
            # Such a state is never left, since the first action in a future is refused.
            return ""
        return of_state(self.environment.state())


FOR_MANY_RUNS = "pass a class or a function that makes a new one for each run"


def copy_of(environment: Environment, purpose: str, hint: str, memo: dict[int, Any] | None = None) -> Environment:
    refusal = f"{purpose} needs a copy of the environment, and `{type(environment).__name__}` cannot be copied"
    if not environment.can_copy:
        raise InputError(f"{refusal} (its `can_copy` is false): {hint}")
    try:
        twin = copy.deepcopy(environment, memo)
    except Exception as error:
        raise InputError(f"{refusal} ({error}): {hint}") from error
    if twin is environment:
        raise InputError(f"{refusal} (its `__deepcopy__` gives the original): {hint}")
    return twin
