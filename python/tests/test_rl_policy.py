"""Mopsus agents as policies in Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

import mopsus
from mopsus import InputError, MopsusWarning, Term
from mopsus.rl import GymEnvironment, play

BALANCER = """
+step(_) : observation([_, _, Angle, Spin]) & Angle + Spin / 2 > 0 <- act(1).
+step(_) <- act(0).
"""
PUSHES = ["left", "right"]


@pytest.fixture
def agent(tmp_path):
    def write(source, name="main"):
        (tmp_path / f"{name}.asl").write_text(source)
        return tmp_path / f"{name}.asl"

    return write


class Echo(gymnasium.Env):
    """Its one step shows the action that it was given."""

    def __init__(self, space):
        self.action_space = self.observation_space = space
        self.is_closed = False

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.observation_space.seed(seed)
        self.shown = self.observation_space.sample()
        return self.shown, {}

    def step(self, action):
        return action, self.np_random.random(), True, False, {"action": action}

    def close(self):
        self.is_closed = True


def by_hand(name, seed, policy):
    env = gymnasium.make(name)
    observation, total, is_over = env.reset(seed=seed)[0], 0, False
    while not is_over:
        observation, reward, terminated, truncated, _ = env.step(policy(observation))
        total, is_over = total + reward, terminated or truncated
    return total


def test_plans_balance_the_pole_as_the_same_policy_in_python_does(agent):
    episodes = play(agent(BALANCER), "CartPole-v1", 3)
    expected = [by_hand("CartPole-v1", seed, lambda seen: int(seen[2] + seen[3] / 2 > 0)) for seed in range(3)]
    assert [episode.total_reward for episode in episodes] == expected
    assert min(expected) > 400


def test_skills_climb_the_mountain_with_named_actions_and_percepts(agent):
    climber = agent("skill swing : speed(V) & V < 0 <- back. skill swing : speed(V) & V >= 0 <- forth.")
    (episode,) = play(
        climber,
        "MountainCar-v0",
        [7],
        percepts=lambda seen: [Term("speed", seen[1])],
        actions=["back", "coast", "forth"],
    )
    assert (episode.seed, episode.stop) == (7, "terminated")
    assert episode.total_reward == -episode.steps == by_hand("MountainCar-v0", 7, lambda seen: 2 * int(seen[1] >= 0))


def test_a_function_makes_continuous_actions_and_the_time_limit_truncates(agent):
    (episode,) = play(agent("+step(_) <- twist(0.5)."), "Pendulum-v1", actions=lambda term: np.float32(term.args))
    assert (episode.stop, episode.steps) == ("truncated", 200)
    assert episode.total_reward == pytest.approx(by_hand("Pendulum-v1", 0, lambda _: np.float32([0.5])))


@pytest.mark.parametrize(
    "space",
    [
        spaces.Discrete(3, start=-1),
        spaces.Box(-1, 1, (2, 2)),
        spaces.MultiDiscrete([3, 4]),
        spaces.MultiBinary(3),
        spaces.Tuple([spaces.Discrete(2), spaces.Dict(push=spaces.Box(0, 1))]),
    ],
)
def test_an_observation_can_be_given_back_as_an_action(agent, space):
    env = Echo(space)
    (episode,) = play(agent("+observation(Value) <- act(Value)."), env)
    assert spaces.flatten(space, episode.info["action"]).tolist() == spaces.flatten(space, env.shown).tolist()
    assert not env.is_closed


def test_a_dict_gives_a_percept_for_each_key(agent):
    env = Echo(spaces.Dict(gear=spaces.Discrete(1, start=4), lane=spaces.Discrete(1)))
    run = mopsus.Simulation(agent(""), environment=GymEnvironment(env))
    assert run.query("main", "observation(gear, G) & observation(lane, L) & step(0) & reward(0)") == [{"G": 4, "L": 0}]


@pytest.mark.parametrize(
    ("action", "space", "names", "message"),
    [
        ("jump", spaces.Discrete(2), None, "write `act"),
        ("act(2)", spaces.Discrete(2), None, "not an action in Discrete"),
        ("act(left)", spaces.Box(0, 1), None, "not an action in Box"),
        ("act([0.5, 1])", spaces.MultiDiscrete([2, 2]), None, "not an action in MultiDiscrete"),
        ("jump", spaces.Discrete(2), PUSHES, "the actions are left, right"),
        ("left", spaces.Discrete(3), PUSHES, "does not fit"),
        ("left", spaces.Discrete(2), ["left", "left"], "twice"),
    ],
)
def test_a_wrong_action_is_refused(agent, action, space, names, message):
    with pytest.raises(InputError, match=message):
        play(agent(f"+step(0) <- {action}."), Echo(space), actions=names)


def test_an_agent_that_falls_silent_is_reported_unless_there_is_a_default(agent):
    path = agent("+step(0) <- left.")
    with pytest.warns(MopsusWarning, match="nothing to do after 1 steps"):
        assert play(path, "CartPole-v1", actions=PUSHES)[0].stop == "idle"
    (episode,) = play(path, "CartPole-v1", actions=PUSHES, default_action="left")
    assert (episode.stop, episode.total_reward) == ("terminated", by_hand("CartPole-v1", 0, lambda _: 0))


def test_ticks_cut_an_episode_short_and_params_reach_the_agent(agent):
    path = agent("param push(left). +step(_) : push(right) <- right.")
    (episode,) = play(path, "CartPole-v1", actions=PUSHES, params={"push": "right"}, ticks=3)
    assert (episode.stop, episode.steps) == ("ticks", 3)


def test_a_tick_has_one_step_however_many_agents_act(agent):
    run = mopsus.Simulation([agent("", "ann"), agent("", "bo")], environment=GymEnvironment("CartPole-v1"))
    for name in run.agents:
        run.attempt(name, "act(0)")
    run.step()
    assert sorted(bool(run.outcome(name)) for name in run.agents) == [False, True]
    assert run.measures["steps"] == 1


def test_a_fork_needs_leave_to_copy(agent):
    with pytest.raises(InputError, match="can_copy"):
        mopsus.Simulation(agent(BALANCER), environment=GymEnvironment("CartPole-v1")).fork()
    run = mopsus.Simulation(agent(BALANCER), environment=GymEnvironment("CartPole-v1", can_copy=True))
    run.run(5)
    twin = run.fork()
    assert twin.run(20) == run.run(20)
    assert twin.beliefs("main") == run.beliefs("main")


def test_foresight_keeps_an_agent_off_the_cliff(agent):
    walker = """
    problem fall : reward(-100).
    !walk.
    +!walk <- right; right.
    +!walk <- up; right.
    """
    options = {"actions": ["up", "right", "down", "left"], "can_copy": True, "ticks": 2}
    assert play(agent(walker), "CliffWalking-v1", **options)[0].total_reward == -200
    assert play(agent("mind foresight(solve_m)." + walker), "CliffWalking-v1", **options)[0].total_reward == -2


def test_foresight_does_not_see_the_real_draws(agent):
    drawn = []

    class Lottery(Echo):
        def step(self, action):
            result = super().step(action)
            drawn.append(result[1])
            return result

    path = agent("mind foresight(solve_m). problem loss : reward(2). !go. +!go <- act(0). +!go <- act(1).")
    (episode,) = play(path, Lottery(spaces.Discrete(2)), can_copy=True)
    assert len(drawn) > 1
    assert drawn.count(episode.total_reward) == 1
