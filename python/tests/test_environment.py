import threading

import pytest

from mopsus import Environment, InputError, Project, Simulation, Term

FILM = """
    !see_film.
    +!see_film <- !travel; pay(ticket).
    +!travel <- pay(taxi).
    +!travel <- pay(bus).
"""
PRICES = {"taxi": 4, "bus": 1, "ticket": 3}


class Shop(Environment):
    def __init__(self):
        self.coins = 5
        self.sold = []

    def act(self, agent, action):
        (item,) = action.args
        if PRICES[item] > self.coins:
            return False
        self.coins -= PRICES[item]
        self.sold.append(item)
        return True

    def percepts(self, agent):
        return [Term("coins", self.coins), "open"]

    def measures(self):
        return {"coins": self.coins}


class LockedShop(Shop):
    def __init__(self):
        super().__init__()
        self.till = threading.Lock()


class WiredShop(Shop):
    can_copy = False


class OnlyShop(Shop):
    def __deepcopy__(self, memo):
        return self


class Weather(Environment):
    def start(self, agents):
        self.rain = []

    def act(self, agent, action):
        return True

    def is_active(self):
        return True

    def tick(self):
        self.rain.append(self.random.random())

    def stop(self):
        return "flood" if len(self.rain) == 6 else None


@pytest.fixture
def hasty(write):
    return write("hasty/ann.asl", FILM)


@pytest.fixture
def careful(write):
    return write("careful/ann.asl", "mind foresight(solve_m)." + FILM)


def test_agents_act_and_perceive(hasty):
    simulation = Simulation(hasty, environment=Shop)
    assert simulation.run()["measures"] == {"coins": 1}
    assert simulation.environment.sold == ["taxi"]
    assert simulation.query("ann", "open & coins(N)") == [{"N": 1}]


def test_each_run_has_its_own(hasty):
    shop = Shop()
    project = Project(hasty, environment=shop)
    assert Simulation(project).run() == Simulation(project).run()
    assert shop.sold == []


def test_foresight_uses_a_copy(careful):
    simulation = Simulation(careful, environment=Shop)
    simulation.run()
    assert simulation.environment.sold == ["bus", "ticket"]
    assert not simulation.environment.is_imagined


def test_foresight_knows_a_state_again(write):
    class Switch(Environment):
        is_on = False

        def act(self, agent, action):
            self.is_on = not self.is_on
            return True

    source = "mind foresight(one). !go. +!go <- flip; !go. -!go[error(future_issue(Problem))] <- +met(Problem)."
    simulation = Simulation(write("ann.asl", source), environment=Switch)
    simulation.run(ticks=5)
    assert simulation.query("ann", "met(Problem)") == [{"Problem": "has_loop"}]


@pytest.mark.parametrize("kind", [LockedShop, WiredShop, OnlyShop])
def test_one_that_cannot_be_copied_runs_but_is_not_foreseen_or_forked(hasty, careful, kind):
    simulation = Simulation(hasty, environment=kind)
    assert simulation.run()["measures"] == {"coins": 1}
    with pytest.raises(InputError, match=f"a fork needs a copy.*`{kind.__name__}` cannot be copied"):
        simulation.fork()
    shop = kind()
    with pytest.raises(InputError, match=f"foresight needs a copy.*`{kind.__name__}` cannot be copied"):
        Simulation(careful, environment=shop).run()
    assert shop.sold == []


def test_one_that_cannot_be_copied_serves_one_run(hasty):
    shop = WiredShop()
    project = Project(hasty, environment=shop)
    assert Simulation(project).environment is shop
    with pytest.raises(InputError, match="a second run"):
        Simulation(project)


def test_chance_follows_the_seed_into_forks(write):
    project = Project(write("ann.asl", ""), environment=Weather)
    first, same, other = (Simulation(project, seed) for seed in (1, 1, 2))
    first.step(2)
    twin = first.fork()
    assert {each.run()["stop"] for each in (twin, first, same, other)} == {"flood"}
    assert first.environment is not twin.environment
    assert first.environment.rain == twin.environment.rain == same.environment.rain != other.environment.rain


def test_foresight_uses_up_no_chance(write):
    plain = Simulation(write("a/ann.asl", "!go. +!go <- wait; wait."), environment=Weather)
    foreseeing = Simulation(write("b/ann.asl", "mind foresight(one). !go. +!go <- wait; wait."), environment=Weather)
    plain.run()
    assert foreseeing.run()["measures"]["ann.simulated"] > 0
    assert plain.environment.rain == foreseeing.environment.rain


@pytest.mark.parametrize(
    ("method", "result", "words"),
    [("act", None, "returned nothing"), ("percepts", "open", "return a list"), ("stop", True, "return a reason")],
)
def test_a_wrong_answer_is_explained(hasty, method, result, words):
    with pytest.raises(TypeError, match=words):
        Simulation(hasty, environment=type("Odd", (Shop,), {method: lambda *_: result})).run()


def test_an_exception_comes_out_of_the_run(write):
    with pytest.raises(KeyError, match="moon"):
        Simulation(write("ann.asl", "!go. +!go <- pay(moon)."), environment=Shop).run()
