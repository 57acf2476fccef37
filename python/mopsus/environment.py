"""Worlds written in Python."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from mopsus.terms import Term


class Environment(ABC):
    """A world written in Python. Only `act` must be written.

    Each run, each fork and each future that an agent imagines has its own copy, made by `copy.deepcopy`.
    """

    can_copy: bool = True
    """Set it to false if a copy would share something with the original, such as a device or a connection."""

    is_imagined: bool = False
    """It is a copy inside an agent's foresight, and must have no outside effect."""

    random: Random
    """Seeded from the run's seed, before `start`. For a run to repeat, take chance only from this."""

    def start(self, agents: list[str]) -> None:
        """Comes before tick 0, with the names of the agents."""
        return None

    @abstractmethod
    def act(self, agent: str, action: Term) -> bool:
        """Does an agent's action, and tells whether it succeeded."""

    def percepts(self, agent: str) -> Iterable[Term | str]:
        """All that an agent perceives now, as literals or their source."""
        return ()

    def tick(self) -> None:
        """Comes after the actions of each tick that had any, and in every tick while `is_active`."""
        return None

    def is_active(self) -> bool:
        """Whether it changes by itself. While it does, the run is not idle."""
        return False

    def measures(self) -> Mapping[str, Any]:
        """The value of each measure now."""
        return {}

    def stop(self) -> str | None:
        """Why the run ends now, if it does."""
        return None

    def state(self) -> object:
        """What foresight knows a state by: all its attributes, unless this is written to leave out logs or counters."""
        slots = (name for kind in type(self).__mro__ for name in _slots_of(kind))
        attributes = {name: getattr(self, name, None) for name in slots} | vars(self)
        return {name: value for name, value in attributes.items() if name not in ("random", "is_imagined")}


def _slots_of(kind: type) -> Iterable[str]:
    slots = vars(kind).get("__slots__", ())
    return [slots] if isinstance(slots, str) else slots
