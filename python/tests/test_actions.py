import numpy
import pytest

from mopsus import InputError, MopsusWarning, Project, Simulation, action

SHOP = """
    coins(5). price(taxi, 4). price(bus, 1). price(ticket, 3).
    action pay(Item) : price(Item, Price) & coins(Had) & Had >= Price <- -+coins(Had - Price).
"""
FILM = """
    mind foresight(solve_m).
    !see_film.
    +!see_film <- !travel; pay(ticket).
    +!travel <- {0}(taxi{1}); pay(taxi).
    +!travel <- {0}(bus{1}); pay(bus).
"""


@pytest.fixture
def calls():
    return []


@pytest.fixture
def note(calls):
    return action("log.note")(lambda what: calls.append(what))


def test_results_tests_and_solutions(write):
    @action("my.sum", pure=True)
    def add(x, y):
        return x + y

    @action("my.divisor", pure=True)
    def divisors(n):
        yield from (d for d in range(1, n + 1) if n % d == 0)

    is_even = action("my.even", pure=True)(lambda n: numpy.int64(n) % 2 == 0)
    find = action("my.find", pure=True)(lambda key: {"a": [1, 2]}.get(key))
    rising = action("my.rising", pure=True)(lambda *numbers: list(numbers) == sorted(numbers))
    simulation = Simulation(write("ann.asl", ""), actions=[add, divisors, is_even, find, rising])
    expected = {
        "my.sum(1, 2, X)": [{"X": 3}],
        "my.sum(1, 2, 4)": [],
        "my.divisor(6, D) & my.even(D)": [{"D": 2}, {"D": 6}],
        "my.find(a, X)": [{"X": [1, 2]}],
        "my.find(b, X)": [],
        "my.rising(1, 2, 3)": [{}],
        "my.rising(2, 1)": [],
    }
    assert {condition: simulation.query("ann", condition) for condition in expected} == expected
    assert add(2, 2) == 4


def test_an_effect_happens_only_on_the_way_taken(write, note, calls):
    paths = [write("ann.asl", FILM.format("log.note", "")), write("shop.world", SHOP)]
    summary = Simulation(paths, actions=[note]).run()
    assert summary["measures"]["ann.deviations"] == 1
    assert calls == ["bus"]


def test_a_pure_action_runs_in_futures_too(write, calls):
    look = action("my.look", pure=True)(lambda what: calls.append(what))
    Simulation([write("ann.asl", FILM.format("my.look", "")), write("shop.world", SHOP)], actions=[look]).run()
    assert set(calls) == {"taxi", "bus"}


def test_a_stand_in_answers_in_futures(write, calls):
    @action("cab.book", imagined=lambda what: 0)
    def book(what):
        calls.append(what)
        return 17

    Simulation([write("ann.asl", FILM.format("cab.book", ", _")), write("shop.world", SHOP)], actions=[book]).run()
    assert calls == ["bus"]


def test_a_result_that_cannot_be_foreseen_is_a_warning(write, note, calls):
    paths = [write("ann.asl", FILM.format("log.note", ", _")), write("shop.world", SHOP)]
    with pytest.warns(MopsusWarning, match="pure=True"):
        Simulation(paths, actions=[note]).run()
    assert calls == []


@pytest.mark.parametrize(
    "operator",
    [
        "operator walk[value(1)] : not out & log.note(x) <- +out.",
        "operator walk[value(1)] : not out <- +out; log.note(x).",
    ],
)
def test_an_effect_never_happens_in_lookahead(write, calls, note, operator):
    world = write("park.world", "action walk <- +out. percept out : out.")
    paths = [write("ann.asl", f"mind lookahead([2, 2]). {operator}"), world]
    with pytest.warns(MopsusWarning, match="lookahead"):
        Simulation(paths, actions=[note]).run(ticks=3)
    assert calls == []
    Simulation(paths, actions=[action(note.name, pure=True)(note.function)]).run(ticks=3)
    assert calls


def test_an_effect_never_happens_in_inspection(write, calls, note):
    paths = [write("ann.asl", "seen :- log.note(x)."), write("w.world", "measure noted(1) : log.note(y).")]
    with pytest.warns(MopsusWarning, match="log.note"):
        simulation = Simulation(paths, actions=[note])
        assert simulation.query("ann", "seen") == simulation.query_world("log.note(z)") == []
        assert simulation.measures == {"noted": None}
    assert calls == []


def test_an_exception_comes_out_of_the_run(write, note, calls):
    fail = action("my.fail")(lambda: 1 / 0)
    agent = write("ann.asl", "!go. +!go <- my.fail. -!go <- log.note(after).")
    with pytest.raises(ZeroDivisionError):
        Simulation(agent, actions=[fail, note]).run()
    assert calls == []
    assert Simulation(write("bo.asl", "")).run()["stop"] == "idle"


def test_wrong_definitions_are_refused(write, note):
    with pytest.raises(TypeError, match="needs a name"):
        action(len)
    with pytest.raises(InputError, match="dot"):
        action("nodot")
    with pytest.raises(TypeError, match="optional `y`"):
        action("my.f")(lambda x, y=1: x)
    with pytest.raises(TypeError, match="not an action"):
        Project(write("ann.asl", ""), actions=[len])
    with pytest.raises(InputError, match="two actions"):
        Project(write("ann.asl", ""), actions=[note, action("log.note")(lambda: None)])
