import copy
import json
import pickle
from datetime import timedelta
from xml.etree import ElementTree

import pytest

import mopsus
from mopsus import InputError, LimitError, MopsusWarning, Project, Simulation, Term


@pytest.mark.parametrize(
    ("name", "params"), [("auction", {"bidder": 7}), ("cleaning_robots", {"pieces": 3}), ("detour", {})]
)
def test_a_run_is_that_of_the_command(examples, command, tmp_path, capsys, name, params):
    settings = [f"--set={key}={value}" for key, value in params.items()]
    done = command("run", examples / name, "--seed", 3, "--summary", tmp_path / "end.json", *settings)
    assert Simulation(examples / name, 3, params).run() == json.loads((tmp_path / "end.json").read_text())
    assert capsys.readouterr().out == done.stdout


def test_run_goes_on_for_more_ticks(walk):
    simulation = Simulation(walk, seed=1)
    assert simulation.run(ticks=3)["ticks"] == 3
    summary = simulation.run(ticks=4)
    assert summary == Simulation(walk, seed=1).run(ticks=7)
    assert (summary["stop"], simulation.tick, simulation.time) == ("ticks", 7, pytest.approx(0.7, abs=0.001))
    assert simulation.run(ticks=0) == summary


def test_stepping_gives_the_same_run(examples):
    stepped = Simulation(examples / "cleaning_robots", quiet=True)
    while not (stop := stepped.step()):
        pass
    assert stop == "clean"
    assert stepped.run() == Simulation(examples / "cleaning_robots", quiet=True).run()


@pytest.mark.parametrize("fork", [Simulation.fork, copy.copy, copy.deepcopy])
def test_a_fork_runs_on_alike_and_apart(walk, fork):
    original = Simulation(walk)
    original.run(2)
    twin = fork(original)
    ahead = twin.run(5)
    twin.believe("walker", "tired")
    assert (original.tick, original.query("walker", "tired")) == (2, [])
    assert original.run(5) == ahead


def test_series_has_a_row_for_now_and_for_each_tick(walk):
    simulation = Simulation(walk)
    simulation.step(2)
    frame = simulation.series(3)
    assert list(frame["tick"]) == list(frame["steps"]) == [2, 3, 4, 5]
    assert frame["distance"].iloc[-1] == simulation.measures["distance"]


def test_beliefs_are_asked_and_changed(write, capsys):
    simulation = Simulation(write("ann.asl", "likes(tea, 2). +likes(Drink, 9) <- .print(Drink)."))
    simulation.believe("ann", Term("likes", "milk", 9))
    assert simulation.agents == ["ann"]
    assert simulation.query("ann", "likes(Drink, N) & N > 5") == [{"Drink": "milk", "N": 9}]
    assert simulation.query("ann", "likes(tea, _)") == [{}]
    simulation.run()
    assert capsys.readouterr().out == "[ann] milk\n"
    assert simulation.forget("ann", "likes(tea, _)") == 1
    assert simulation.beliefs("ann") == [mopsus.parse("likes(milk, 9)[source(self)]")]


def test_a_goal_wakes_an_idle_run(write, capsys):
    simulation = Simulation(write("ann.asl", "+!greet(Name) <- .print(Name)."))
    assert simulation.run()["stop"] == "idle"
    simulation.achieve("ann", "greet(bo)")
    simulation.run()
    assert capsys.readouterr().out == "[ann] bo\n"


def test_a_blank_agent_is_steered(walk):
    simulation = Simulation(Project(walk, blanks=["walker"]))
    simulation.attempt("walker", "step")
    assert simulation.outcome("walker") is None
    simulation.step()
    assert simulation.outcome("walker")
    assert simulation.query_world("at(X)") == [{"X": simulation.measures["distance"]}]
    simulation.attempt("walker", "fly")
    simulation.step()
    outcome = simulation.outcome("walker")
    assert not outcome and "fly" in outcome.reason


def test_a_project_serves_many_runs_and_stays_as_it_is(examples):
    project = Project(examples / "cleaning_robots", {"pieces": 2})
    assert len(Simulation(project, params={"robot": 1}).agents) == 1
    assert (project.agents, project.params["pieces"]) == ({"robot": 3}, 2)
    assert project.with_params({"pieces": 5}).params["pieces"] == 5


def test_files_are_found_after_the_working_folder_changes(examples, monkeypatch, tmp_path):
    monkeypatch.chdir(examples)
    project = Project("cleaning_robots")
    monkeypatch.chdir(tmp_path)
    assert Simulation(project, quiet=True).run()["stop"] == "clean"


def test_until_and_quiet(write, capsys):
    agent = write("ann.asl", "!go. +!go <- .print(hello); .wait(1000); !go.")
    summary = Simulation(agent, until=timedelta(seconds=5), quiet=True).run()
    assert (summary["stop"], summary["time_ms"], capsys.readouterr().out) == ("until", 5000, "")


def test_a_world_draws_itself(examples):
    simulation = Simulation(examples / "cleaning_robots")
    assert ElementTree.fromstring(simulation._repr_svg_()).tag.endswith("svg")
    assert simulation.drawing()
    assert Simulation(examples / "auction")._repr_svg_() is None


def test_an_error_carries_its_diagnostic(write, command):
    agent = write("ann.asl", "ok.\n+!go <- .print(.")
    with pytest.raises(InputError) as caught:
        Simulation(agent)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line) == (str(agent), 2)
    assert error.title in str(error) == error.diagnostic == command("run", agent).stderr.rstrip()


def test_a_limit_is_an_exception(write):
    agent = write("ann.asl", "p(X) :- p(X + 1) & true.\n!g. +!g <- ?p(1); .print(done).")
    with pytest.raises(LimitError, match="limit of 1000"):
        Simulation(agent, limits={"max_depth": 1000, "max_steps": 1000}).run()


def test_what_is_doubtful_in_a_source_is_a_warning(write):
    with pytest.warns(MopsusWarning, match="prnt"):
        Project(write("ann.asl", "+!go <- .prnt(1)."))


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda walk: Simulation("nowhere"), "no file or folder"),
        (lambda walk: Simulation([]), "at least one"),
        (lambda walk: Simulation(walk, params={"strid": 2}), "did you mean `stride`"),
        (lambda walk: Simulation(walk, seed=-1), "`seed` cannot be -1"),
        (lambda walk: Simulation(walk, threads=0), "`threads` cannot be 0"),
        (lambda walk: Simulation(walk, limits={"steps": 1}), "max_steps"),
        (lambda walk: Simulation(walk).run(-1), "`ticks` cannot be -1"),
        (lambda walk: Simulation(walk).step(1.5), "`ticks` cannot be 1.5"),
        (lambda walk: Simulation(walk).query("nobody", "at(X)"), "nobody"),
        (lambda walk: Simulation(walk).query("walker", "at("), "expected"),
        (lambda walk: Simulation(Project(walk), world=walk[1]), "loaded already"),
    ],
)
def test_wrong_input_is_refused_plainly(walk, attempt, words):
    with pytest.raises(InputError, match=words):
        attempt(walk)
