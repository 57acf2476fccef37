"""Reinforcement learning, both ways: learners in a Mopsus world, and Mopsus agents in a Gymnasium environment."""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"mopsus.rl needs {error.name}: install mopsus[rl]", name=error.name) from error

from mopsus.rl.envs import ParallelWorldEnv, WorldEnv
from mopsus.rl.learner import Learner
from mopsus.rl.policy import Episode, GymEnvironment, play

__all__ = ["Episode", "GymEnvironment", "Learner", "ParallelWorldEnv", "WorldEnv", "play"]
