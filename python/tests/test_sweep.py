import os
import subprocess
import sys
import threading

import numpy
import pandas
import pytest
from pandas.testing import assert_frame_equal

from mopsus import Environment, InputError, MopsusWarning, Project, Simulation, action, sweep


def test_each_row_is_a_run(walk):
    frame = sweep(walk, {"stride": [1, 2.5], "walker": 2}, range(4, 7), ticks=5)
    assert list(frame.columns) == ["stride", "walker", "seed", "stop", "ticks", "distance", "steps"]
    assert list(zip(frame["stride"], frame["seed"], strict=True)) == [(x, s) for x in (1, 2.5) for s in (4, 5, 6)]
    for row in frame.itertuples():
        summary = Simulation(walk, row.seed, {"stride": row.stride, "walker": 2}).run(5)
        assert summary["measures"] == {"distance": row.distance, "steps": row.steps}
    assert "distance" in frame.attrs["means"]


def test_rows_do_not_depend_on_threads_or_on_how_values_are_given(walk):
    one = sweep(walk, {"stride": [1, 2, 3]}, 5, ticks=5, threads=1)
    for values in (range(1, 4), numpy.arange(1, 4), iter([1, 2, 3])):
        assert_frame_equal(sweep(walk, {"stride": values}, numpy.int64(5), ticks=5, threads=3), one, check_exact=True)


def test_the_files_are_those_of_the_command(walk, command, tmp_path):
    names = {"out": "rows.parquet", "series": "ticks.csv", "plot": "means.svg"}
    flags = [f"--{flag}={tmp_path / f'cli-{name}'}" for flag, name in names.items()]
    done = command("sweep", *walk, "--set=stride=1,2", "--seeds=3", "--ticks=4", *flags)
    frame = sweep(walk, {"stride": [1, 2]}, 3, ticks=4, **{flag: tmp_path / name for flag, name in names.items()})
    for name in names.values():
        assert (tmp_path / name).read_bytes() == (tmp_path / f"cli-{name}").read_bytes()
    assert_frame_equal(frame, pandas.read_parquet(tmp_path / "rows.parquet"), check_exact=True)
    assert frame.attrs["means"] == done.stdout


def test_the_command_and_the_function_resume_each_other(walk, command, tmp_path):
    out, record = tmp_path / "rows.csv", tmp_path / "rows.csv.runs"

    def cut_off():
        out.unlink()
        record.write_text("".join(record.read_text().splitlines(keepends=True)[:4]) + '{"run":')

    whole = sweep(walk, {"stride": [1, 2]}, 4, ticks=4, out=out)
    cut_off()
    done = command("sweep", *walk, "--set=stride=1,2", "--seeds=4", "--ticks=4", "--out", out)
    assert "3 of 8 runs were done before" in done.stderr
    cut_off()
    assert_frame_equal(sweep(walk, {"stride": [1, 2]}, 4, ticks=4, out=out), whole, check_exact=True)


def test_series_can_be_the_result(walk):
    frame = sweep(walk, seeds=2, ticks=3, series=True)
    assert list(frame["tick"]) == [0, 1, 2, 3] * 2
    assert list(frame[frame["seed"] == 1]["distance"]) == list(Simulation(walk, 1).series(3)["distance"])


def test_a_run_that_raises_is_a_row(write):
    invert = action("my.invert")(lambda x: 1 / x)
    agent = write("ann.asl", "param x(1). !go. +!go : x(X) <- my.invert(X, _).")
    with pytest.warns(MopsusWarning) as caught:
        frame = sweep(agent, {"x": [-1, 0, 1]}, actions=[invert])
    assert "1 of 3 runs failed" in str(caught[0].message)
    assert list(frame["stop"]) == ["idle", "error", "idle"]
    assert "ZeroDivisionError" in frame["error"][1]


def test_python_is_called_from_one_thread_and_not_again_for_kept_runs(write, tmp_path):
    callers = []
    note = action("log.note")(lambda: callers.append(threading.get_ident()))
    for _ in range(2):
        sweep(write("ann.asl", "!go. +!go <- log.note."), seeds=50, actions=[note], out=tmp_path / "rows.csv")
        assert (len(callers), len(set(callers))) == (50, 1)


def test_another_experiment_is_not_mixed_in(walk, tmp_path):
    out = tmp_path / "rows.csv"
    project = Project(walk, {"stride": 2}, actions=[action("my.f")(lambda: 1)])
    sweep(project, ticks=2, out=out)
    kept = out.read_bytes()
    for other in (
        project.with_params({"stride": 3}),
        Project(walk, {"stride": 2}, actions=[action("my.f")(lambda: 2)]),
    ):
        with pytest.raises(InputError, match="another experiment"):
            sweep(other, ticks=2, out=out)
    walk[0].write_text("")
    with pytest.raises(InputError, match="has changed"):
        sweep(project, ticks=2, out=out)
    assert out.read_bytes() == kept


def test_the_same_python_resumes_in_another_process(write, tmp_path):
    script = """
        import sys, mopsus
        PRIZE = {prize}
        class Fair(mopsus.Environment):
            def __init__(self):
                self.stalls = {{"darts", "hoops", "skittles"}}
            def act(self, agent, action):
                return action.functor in {{"throw", "aim", "pay"}}
            def measures(self):
                return {{"prize": PRIZE}}
        mopsus.sweep(sys.argv[1], environment=Fair(), out=sys.argv[2])
    """

    def errors(hash_seed, prize):
        line = [sys.executable, write("s.py", script.format(prize=prize)), write("ann.asl", ""), tmp_path / "rows.csv"]
        variables = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.run(line, env=variables, capture_output=True, text=True, timeout=60).stderr

    assert errors("1", prize=5) == errors("2", prize=5) == ""
    assert "another piece of Python" in errors("1", prize=6)


def test_a_file_of_the_users_is_not_overwritten(walk, write):
    out = write("rows.csv", "mine")
    with pytest.raises(InputError, match="exists"):
        sweep(walk, ticks=1, out=out)
    assert out.read_text() == "mine"


class Device(Environment):
    can_copy = False

    def act(self, agent, action):
        return True


@pytest.mark.parametrize(
    ("given", "kind", "words"),
    [
        ({"params": {"strid": [1]}}, InputError, "did you mean"),
        ({"params": {"stride": []}}, InputError, "no values"),
        ({"params": {"stride": {1, 2}}}, TypeError, "as a list"),
        ({"seeds": 0}, InputError, "from 1 up"),
        ({"seeds": range(0, 9, 2)}, InputError, "step of 1"),
        ({"seeds": [1, 5]}, TypeError, "a count, or a range"),
        ({"plot": "means.svg"}, InputError, "needs `out`"),
        ({"environment": Device()}, InputError, "makes a new one"),
    ],
)
def test_wrong_input_is_refused_plainly(walk, given, kind, words):
    with pytest.raises(kind, match=words):
        sweep(walk, ticks=1, **given)
