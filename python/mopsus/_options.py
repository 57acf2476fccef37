"""The options that a run and a sweep share, as the engine takes them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from mopsus.errors import InputError

LIMITS = ("max_steps", "max_depth", "max_term_depth", "max_mailbox", "max_memory", "max_agents")


def options(
    seed: int, threads: int | None, until: float | timedelta | None, limits: Mapping[str, int] | None
) -> dict[str, Any]:
    for name in limits or ():
        if name not in LIMITS:
            raise InputError(f"there is no limit `{name}`: the limits are {', '.join(LIMITS)}")
    seconds = until.total_seconds() if isinstance(until, timedelta) else until
    return {"seed": seed, "threads": threads, "until": seconds, **(limits or {})}


def check_ticks(ticks: int | None) -> None:
    if ticks is not None and ticks < 0:
        raise InputError(f"`ticks` cannot be {ticks}: it is a whole number from 0 up")
