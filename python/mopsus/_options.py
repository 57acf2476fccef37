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
    check_whole("seed", seed, 0)
    if threads is not None:
        check_whole("threads", threads, 1)
    return {"seed": seed, "threads": threads, "until": seconds, **(limits or {})}


def check_ticks(ticks: int | None) -> None:
    if ticks is not None:
        check_whole("ticks", ticks, 0)


def check_whole(name: str, value: int, least: int) -> None:
    if not hasattr(value, "__index__") or not least <= int(value) < 2**64:
        raise InputError(f"`{name}` cannot be {value!r}: it is a whole number from {least} up, of at most 64 bits")
