"""Compares a driver that has skills with two fixed policies, in highway-env's `highway-v0`."""

import argparse
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from mopsus import Term
from mopsus.rl import Episode, play

DRIVER = Path(__file__).with_name("driver.asl")
ACTIONS = ["lane_left", "idle", "lane_right", "faster", "slower"]
POLICIES = ["skills", "idle", "slower"]
# The default observation divides x, y, vx and vy by these.
SCALES = (200, 16, 80, 80)


def percepts(observation: NDArray[np.float32]) -> Iterator[Term]:
    """The first row is the driver's own car. Those of the others are relative to it."""
    (_, across, speed, drift), *others = [row[1:] * SCALES for row in observation if row[0]]
    yield Term("me", across, speed)
    for car, (ahead, aside, faster, sideways) in enumerate(others, 1):
        yield Term("car", car, ahead, across + aside, speed + faster, drift + sideways)


def always(action: str, env: gymnasium.Env[Any, Any], seed: int) -> Episode:
    env.reset(seed=seed)
    rewards = []
    while True:
        _, reward, terminated, truncated, info = env.step(ACTIONS.index(action))
        rewards.append(float(reward))
        if terminated or truncated:
            return Episode(seed, sum(rewards), len(rewards), "terminated" if terminated else "truncated", info)


def drive(policy: str, env: gymnasium.Env[Any, Any], seeds: Iterable[int]) -> list[Episode]:
    if policy == "skills":
        return play(DRIVER, env, seeds, percepts=percepts, actions=ACTIONS)
    return [always(policy, env, seed) for seed in seeds]


def row(policy: str, episodes: list[Episode]) -> str:
    returns = [episode.total_reward for episode in episodes]
    crashes = sum(episode.info["crashed"] for episode in episodes)
    return (
        f"{policy:8}{len(episodes):10}{crashes / len(episodes):9.0%}"
        f"{statistics.mean(returns):13.2f}{statistics.pstdev(returns):11.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=50, help="how many for each policy (default: 50)")
    parser.add_argument("--seed", type=int, default=0, help="that of the first episode (default: 0)")
    parser.add_argument("--policies", nargs="+", choices=POLICIES, default=POLICIES, help="(default: all)")
    parser.add_argument("--watch", action="store_true", help="show the road in a window")
    args = parser.parse_args()
    if args.episodes < 1 or args.seed < 0:
        parser.error("--episodes must be at least 1, and --seed at least 0")
    seeds = range(args.seed, args.seed + args.episodes)
    with gymnasium.make("highway_env:highway-v0", render_mode="human" if args.watch else None) as env:
        print(f"{'policy':8}{'episodes':>10}{'crashed':>9}{'mean return':>13}{'deviation':>11}")
        for policy in args.policies:
            print(row(policy, drive(policy, env, tqdm(seeds, policy, leave=False, disable=None))), flush=True)


if __name__ == "__main__":
    main()
