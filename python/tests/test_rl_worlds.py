"""Worlds as PettingZoo and Gymnasium environments."""

import functools
from pathlib import Path

import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from pettingzoo.test import parallel_api_test, parallel_seed_test

import mopsus
from mopsus.errors import InputError
from mopsus.rl import Learner, ParallelWorldEnv, WorldEnv

EXAMPLES = Path(__file__).parents[2] / "examples"

LIFT = """
floor(0).
action ride(To)[until(floor(To)), unless(floor(5))] : floor(Now) & Now < To
    <- ?floor(F); -+floor(F + 1); .tally(reward, 1).
action drop <- -+floor(0); .tally(drops, 1).
action leave : floor(3) <- +left.
percept floor(N) : floor(N).
percept fare(N * 10) : floor(N).
percept sign("Büro")[colour(red)] : floor(3).
stop arrived : left.
draw circle(0, N) : floor(N).
"""
RIDES = ["ride(3)", "ride(9)", "drop", "leave"]

POND = """
action split[by(Me)] : .count(.agent(_, _)) < 8 <- .create_agent(_, "cell.asl"); .tally(young(Me), 1).
action doze[lasts(3)].
action die[by(Me)] <- .kill_agent(Me).
action renew[by(Me)] <- .kill_agent(Me); .create_agent(Me, "cell.asl").
event age(Cell)[chance(Risk)] : risk(Risk) & .agent(Cell, cell) <- .kill_agent(Cell).
percept cells(N) : .count(.agent(_, _), N).
param risk(0).
"""
SPLIT, DOZE, DIE, RENEW = range(4)
CELL = Learner("cell", ["split", "doze", "die", "renew"], observe=["cells(N)"], reward="young({agent})")


@pytest.fixture
def lift(tmp_path):
    (tmp_path / "lift.world").write_text(LIFT, encoding="utf-8")
    return tmp_path / "lift.world"


@pytest.fixture
def pond(tmp_path):
    (tmp_path / "pond.world").write_text(POND)
    (tmp_path / "cell.asl").write_text("")
    (tmp_path / "pond.mas2j").write_text('MAS pond { environment: "pond.world" agents: cell #2; }')
    return tmp_path / "pond.mas2j"


@pytest.fixture(params=["lift", "pond", "vacuum", "dock", "meadow"])
def case(request, lift, pond):
    """A path, a learner, the parameters for many learners, and those for one."""
    moves = [f"move({way})" for way in ("north", "east", "south", "west")]
    hunts = [f"hunt({x}, {x}, {urge})" for x in range(3) for urge in ("rest", "breed")]
    return {
        "lift": (lift, Learner("rider", RIDES), {"rider": 2}, {}),
        "pond": (pond, CELL, {"cell": 4, "risk": 0.05}, {"cell": 1, "risk": 0.05}),
        "vacuum": (
            EXAMPLES / "vacuum/vacuum.mas2j",
            Learner("robot", ["suck", "forward", "turn"], ["at(X, Y)", "dirt"], {"cleaned": 10, "moves": -1}),
            {},
            {},
        ),
        "dock": (
            EXAMPLES / "loading_dock/loading_dock.mas2j",
            Learner("ann", [*moves, "lift", "lower"], reward="stored"),
            {},
            {},
        ),
        "meadow": (
            EXAMPLES / "wolf_sheep/wolf_sheep.mas2j",
            Learner("wolf", hunts, ["at(X, Y)"], "wolves"),
            {"wolf": 5, "sheep": 20, "size": 6},
            {"wolf": 1, "sheep": 20, "size": 6},
        ),
    }[request.param]


@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_it(case):
    path, learner, params, _ = case
    make = functools.partial(ParallelWorldEnv, path, learner, params=params, ticks=60)
    parallel_api_test(make(), num_cycles=100)
    parallel_seed_test(make, num_cycles=100)


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_gymnasium_accepts_it(case):
    path, learner, _, params = case
    check_env(WorldEnv(path, learner, params=params, ticks=60))


def test_a_gymnasium_step_is_a_whole_action_and_stop_terminates(lift):
    env = WorldEnv(lift, Learner("rider", RIDES, observe=["floor(N)", "sign(_)", "floor(N) & N > 9"]))
    assert env.reset(seed=0)[0].tolist() == [1, 0, 0, 0, 0]
    observation, reward, terminated, truncated, info = env.step(0)
    assert (observation.tolist(), reward, terminated, truncated, info["tick"]) == ([1, 3, 1, 0, 0], 3, False, False, 3)
    assert env.step(3)[2:] == (True, False, {"tick": 4, "busy": False, "failure": "", "stop": "arrived"})
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_ticks_truncate_even_within_an_action(lift):
    env = WorldEnv(lift, Learner("rider", RIDES), ticks=2)
    env.reset()
    assert env.step(0)[1:4] == (2, False, True)


def test_a_failed_action_takes_a_tick_and_says_why(lift):
    env = WorldEnv(lift, Learner("rider", RIDES))
    env.reset()
    info = env.step(3)[4]
    assert info["tick"] == 1
    assert "floor(3)" in info["failure"]


def test_the_default_observation_is_the_percepts_as_text(lift):
    env = WorldEnv(lift, Learner("rider", RIDES))
    assert env.reset()[0] == "fare(0)\nfloor(0)"
    observation = env.step(0)[0]
    assert observation == 'fare(30)\nfloor(3)\nsign("B\\xfcro")[colour(red)]'
    assert observation in env.observation_space


@pytest.mark.parametrize(
    ("reward", "expected"),
    [
        ("fare(Sum)", [10 + 20 + 30, 0]),
        ({"reward": 2, "drops": -5}, [6, -5]),
        (lambda simulation, agent: simulation.tick, [1 + 2 + 3, 4]),
    ],
)
def test_rewards(lift, reward, expected):
    env = WorldEnv(lift, Learner("rider", RIDES, reward=reward))
    env.reset()
    assert [env.step(0)[1], env.step(2)[1]] == expected


def test_functions_give_any_spaces(lift):
    learner = Learner(
        "rider",
        actions=lambda height: mopsus.Term("ride", round(float(height[0]))),
        action_space=spaces.Box(0, 9),
        observe=lambda percepts: next(percept.args[0] for percept in percepts if percept.functor == "floor"),
        observation_space=spaces.Discrete(10),
    )
    env = WorldEnv(lift, learner, render_mode="svg")
    env.reset()
    assert env.step(np.array([2.2]))[0] == 2
    assert "<svg" in env.render()


def test_the_born_join_and_the_dead_leave(pond):
    env = ParallelWorldEnv(pond, CELL)
    env.reset(seed=0)
    observations, rewards, terminations, _, _ = env.step({"cell1": SPLIT, "cell2": SPLIT})
    assert env.agents == env.possible_agents == ["cell1", "cell2", "cell3", "cell4"]
    assert rewards == {"cell1": 1, "cell2": 1, "cell3": 0, "cell4": 0}
    observations, _, terminations, _, _ = env.step({"cell1": DIE, "cell2": DIE, "cell3": DIE, "cell4": DOZE})
    assert env.agents == ["cell4"]
    assert terminations == {"cell1": True, "cell2": True, "cell3": True, "cell4": False}
    assert (observations["cell1"][1], observations["cell4"][1]) == (4, 1)


def test_a_keyed_reward_may_be_spaced_in_any_way(tmp_path):
    (tmp_path / "farm.world").write_text("action eat[by(Me)] <- .tally(ate(Me, hay), 2).")
    env = WorldEnv(tmp_path / "farm.world", Learner("cow", ["eat"], reward="ate( {agent}, hay )"))
    env.reset()
    assert [env.step(0)[1], env.step(0)[1]] == [2, 2]


def test_two_kinds_learn_with_spaces_of_their_own(lift):
    env = ParallelWorldEnv(lift, [Learner("rider", RIDES), Learner("porter", ["drop"], ["floor(N)"], "drops")])
    env.reset()
    assert (env.action_space("rider").n, env.action_space("porter").n) == (4, 1)
    assert env.step({"rider": 3, "porter": 0})[1] == {"rider": 0, "porter": 1}


def test_a_python_environment_can_be_the_world(tmp_path):
    class Counter(mopsus.Environment):
        count = 0

        def act(self, agent, action):
            self.count += action.args[0]
            return True

        def measures(self):
            return {"reward": self.count}

    (tmp_path / "main.asl").write_text("")
    env = WorldEnv(tmp_path / "main.asl", Learner("main", ["add(3)"]), environment=Counter)
    env.reset()
    assert env.step(0)[1] == 3


def test_gymnasium_can_run_several_side_by_side(lift):
    envs = SyncVectorEnv([lambda: WorldEnv(lift, Learner("rider", RIDES, ["floor(N)"]))] * 2)
    envs.reset(seed=0)
    assert envs.step(np.array([0, 2]))[0].tolist() == [[1, 3], [1, 0]]


def test_a_name_that_is_used_again_is_another_learner(pond):
    env = ParallelWorldEnv(pond, CELL, params={"cell": 1})
    env.reset()
    assert env.step({"cell": RENEW})[2] == {"cell": True, "cell#2": False}
    assert env.step({"cell#2": SPLIT})[1]["cell#2"] == 1


def test_a_busy_learner_needs_no_action_and_is_not_interrupted(pond):
    env = ParallelWorldEnv(pond, CELL, params={"cell": 1})
    env.reset()
    assert [env.step(actions)[4]["cell"]["busy"] for actions in ({"cell": DOZE}, {}, {"cell": DIE})] == [
        True,
        True,
        False,
    ]
    assert env.agents == ["cell"]


def test_agentspeak_agents_act_beside_a_learner():
    learner = Learner("bo", ["move(west)", "move(north)", "wait"], reward="stored")
    env = WorldEnv(EXAMPLES / "loading_dock", learner)
    env.reset(seed=1)
    # The learner gets out of the way, into a bay, and the other forklift does the work.
    assert sum(env.step(action)[1] for action in [0, 1, *[2] * 60]) == env.simulation.measures["stored"] > 0


def test_a_seed_gives_the_world_of_a_plain_run_and_fixes_later_episodes():
    path = EXAMPLES / "vacuum/vacuum.mas2j"
    env = WorldEnv(path, Learner("robot", ["suck"], reward="cleaned"))

    def dirt(seed=None):
        env.reset(seed=seed)
        return env.simulation.query_world("dirty(X, Y)")

    first, second = dirt(7), dirt()
    assert first == mopsus.Simulation(path, seed=7).query_world("dirty(X, Y)") != second
    assert [dirt(7), dirt()] == [first, second]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actions": []}, "not empty"),
        ({"actions": "drop"}, "a function or a list"),
        ({"actions": ["ride(To)"]}, "no variables"),
        ({"actions": str}, "action_space"),
        ({"observe": ["floor("]}, "error"),
        ({"observe": ["floor(N) & Name = ann"]}, "not a number"),
        ({"reward": "rewrd"}, "no measure `rewrd`.*drops"),
        ({"reward": "fair(Sum)"}, "no percept"),
        ({"reward": "fare(A, B)"}, "2 variables"),
    ],
)
def test_a_wrong_learner_is_refused(lift, options, message):
    with pytest.raises(InputError, match=message):
        WorldEnv(lift, Learner("rider", **{"actions": RIDES, **options})).reset()


def test_a_world_with_no_reward_is_refused(pond):
    with pytest.raises(InputError, match="reward"):
        ParallelWorldEnv(pond, Learner("cell", ["split"]))


def test_the_number_of_learners_must_fit(pond):
    with pytest.raises(InputError, match="this kind has 2"):
        WorldEnv(pond, CELL)
    with pytest.raises(InputError, match="no agent of kind cell"):
        ParallelWorldEnv(pond, CELL, params={"cell": 0})


@pytest.mark.parametrize("actions", [{"cell1": DIE}, {"cell1": DIE, "cell2": -1}, {"cell1": DIE, "cell2": 0, "bo": 0}])
def test_a_wrong_step_changes_nothing(pond, actions):
    env = ParallelWorldEnv(pond, CELL)
    env.reset()
    with pytest.raises(InputError):
        env.step(actions)
    env.step({"cell1": DOZE, "cell2": DOZE})
    assert env.agents == ["cell1", "cell2"]
