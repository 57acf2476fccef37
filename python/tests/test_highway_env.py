"""The driver in `examples/highway_env`."""

import importlib.util
from pathlib import Path

import gymnasium
import pytest

import mopsus
from mopsus.rl import Episode

pytest.importorskip("highway_env")
_spec = importlib.util.spec_from_file_location("drive", Path(__file__).parents[1] / "examples/highway_env/drive.py")
drive = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(drive)


def test_the_driver_outruns_a_slow_one_in_a_short_episode():
    env = gymnasium.make("highway-v0", config={"duration": 8, "vehicles_count": 10})
    (episode,) = drive.drive("skills", env, [1000])
    assert (episode.stop, episode.info["crashed"]) == ("truncated", False)
    # At the lowest speed, a step pays at most 1.1 / 1.5.
    assert episode.total_reward > episode.steps * 1.1 / 1.5 + 0.5


def test_the_percepts_are_in_metres():
    env = gymnasium.make("highway-v0", config={"vehicles_count": 10})
    me, nearest, *_ = drive.percepts(env.reset(seed=1000)[0])
    own, other = env.unwrapped.road.vehicles[:2]
    assert me.args == pytest.approx((own.position[1], own.speed), abs=1e-3)
    ahead = other.position[0] - own.position[0]
    assert nearest.args == pytest.approx((1, ahead, other.position[1], other.speed, 0), abs=1e-3)


class Scene(mopsus.Environment):
    def __init__(self, seen):
        self.seen, self.chosen = seen, None

    def percepts(self, agent):
        return self.seen

    def act(self, agent, action):
        self.chosen = str(action)
        return True


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        (["me(12, 25)"], "faster"),
        (["me(12, 30)"], "idle"),
        (["me(4, 30)"], "lane_right"),
        (["me(12, 30)", "car(1, 30, 12, 20, 0)"], "lane_left"),
        (["me(12, 30)", "car(1, 2, 8, 25, 0)", "car(2, 20, 12, 20, 0)"], "slower"),
    ],
)
def test_what_the_driver_chooses(seen, expected):
    run = mopsus.Simulation(drive.DRIVER, environment=Scene(seen))
    run.step()
    assert run.environment.chosen == expected


def test_a_row_has_the_crash_rate_and_the_mean_return():
    episodes = [
        Episode(0, 10, 12, "terminated", {"crashed": True}),
        Episode(1, 30, 40, "truncated", {"crashed": False}),
    ]
    assert drive.row("idle", episodes).split() == ["idle", "2", "50%", "20.00", "10.00"]
