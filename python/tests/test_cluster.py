import importlib
import os
import shutil
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

from mopsus import InputError, MopsusWarning, Project, _cluster, action, sweep


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Dask's defaults would look up an outside address.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def hide(monkeypatch):
    """Removes a folder just before the workers get their tasks."""
    submit = Client.submit

    def hide(folder):
        def hide_and_submit(*args, **options):
            shutil.rmtree(folder, ignore_errors=True)
            return submit(*args, **options)

        monkeypatch.setattr(Client, "submit", hide_and_submit)

    return hide


def test_workers_need_not_see_the_files(client, write, tmp_path, hide):
    write("all/town/town.mas2j", 'MAS town { environment: "town.world" agents: mother; aslSourcePath: "../kin"; }')
    write("all/town/mother.asl", '{ include("../lib/common.asl") } !go. +!go <- .create_agent(kid, "child.asl").')
    write("all/lib/common.asl", "measure shared(7).")
    write("all/kin/child.asl", "!go. +!go <- shout.")
    world = """
        param plan("a.txt").
        space at(_Who, X, Y)[map(File)] : plan(File).
        action shout <- .random(R); .tally(noise, R).
    """
    write("all/town/town.world", world)
    maps = ["a.txt", write("all/maps/b.txt", "...\n")]
    write("all/town/a.txt", "..\n")
    project = Project(tmp_path / "all/town")
    local = sweep(tmp_path / "all/town", {"plan": maps}, 3)
    assert (local["noise"] > 0).all() and (local["mother.shared"] == 7).all()
    hide(tmp_path / "all")
    assert_frame_equal(sweep(project, {"plan": maps}, 3, client=client), local, check_exact=True)


def test_workers_need_not_see_the_python(client, write, tmp_path, monkeypatch, hide):
    agent = write("fair/ann.asl", "param n(1). !go. +!go : n(N) <- my.double(N, M); throw(M).")
    write("fair/fair_rules.py", "def twice(n):\n    return 2 * n")
    code = """
        import fair_rules, mopsus

        @mopsus.action("my.double", pure=True)
        def double(n):
            return fair_rules.twice(n)

        class Fair(mopsus.Environment):
            score = 0
            def act(self, agent, action):
                self.score = action.args[0] + self.random.random()
                return True
            def measures(self):
                return {"score": self.score}
    """
    write("fair/fair_stalls.py", code)
    monkeypatch.syspath_prepend(tmp_path / "fair")
    stalls = importlib.import_module("fair_stalls")
    project = Project(agent, environment=stalls.Fair, actions=[stalls.double])
    local = sweep(project, {"n": [1, 2]}, 3)
    assert list(local["score"].astype(int)) == [2, 2, 2, 4, 4, 4]
    hide(tmp_path / "fair")
    assert_frame_equal(sweep(project, {"n": [1, 2]}, 3, client=client), local, check_exact=True)


def test_a_file_named_only_in_a_run_travels_if_it_is_listed(client, write, tmp_path):
    agent = write("p/ann.asl", 'measure taught(1) : taught. !go. +!go <- .include("lesson.txt").')
    write("p/lesson.txt", "taught.")
    with pytest.warns(MopsusWarning, match="gave warnings"):
        sweep(agent, client=client)
    assert list(sweep(agent, client=client, files=["lesson.txt"])["ann.taught"]) == [1]


def test_failed_runs_and_another_world_give_the_same_rows(client, write):
    agent = write("p/ann.asl", "!go. +!go <- step.")
    world = write("q/w.world", 'param plan("a.txt"). space at(_Who, X, Y)[map(File)] : plan(File). action step.')
    write("q/a.txt", "..\n")
    with pytest.warns(MopsusWarning, match="1 of 2 runs failed"):
        frames = [sweep(agent, {"plan": ["a.txt", "lost.txt"]}, world=world, client=each) for each in (client, None)]
    assert_frame_equal(*frames)
    assert list(frames[0]["stop"]) == ["idle", "error"]


def test_what_cannot_travel_is_refused(client, write):
    library = write("lib/common.asl", "shared.")
    with pytest.raises(InputError, match=r"common\.asl cannot travel"):
        sweep(write("p/ann.asl", f'{{ include("{library.as_posix()}") }}'), client=client)
    lock = threading.Lock()
    with pytest.raises(InputError, match="cannot travel"):
        sweep(write("q/ann.asl", ""), client=client, actions=[action("my.locked")(lambda: lock.locked())])


def test_a_sweep_that_is_cut_off_resumes_anywhere(client, walk, tmp_path, monkeypatch, command):
    run_on, out = _cluster.run_on, tmp_path / "rows.csv"

    def interrupt(count):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_cluster, "run_on", lambda *args: run_on(*args[:-1], interrupt))
        sweep(walk, seeds=20, ticks=5, out=out, client=client)
    assert "1 of 20 runs were done" in command("sweep", *walk, "--seeds=20", "--ticks=5", "--out", out).stderr
    assert_frame_equal(sweep(walk, seeds=20, ticks=5, out=out, client=client), sweep(walk, seeds=20, ticks=5))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGKILL")
def test_a_killed_worker_changes_no_row(client, examples, tmp_path):
    def experiment(name, **options):
        files = {"out": tmp_path / f"{name}.csv", "series": tmp_path / f"{name}-ticks.csv"}
        params = {"wolf_gain": [10, 13.5], "sheep": 8, "wolf": 3, "size": 8}
        return sweep(examples / "wolf_sheep", params, 50, ticks=8, **files, **options)

    def rows_kept():
        record = tmp_path / "cluster.csv.runs"
        return record.read_bytes().count(b'{"run":') if record.exists() else 0

    victim = min(client.run(os.getpid).values())
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(experiment, "cluster", client=client)
        while rows_kept() < 20 and not running.done():
            time.sleep(0.002)
        os.kill(victim, signal.SIGKILL)
        assert 20 <= rows_kept() < 100
        frame = running.result(timeout=50)
    assert_frame_equal(frame, experiment("local"), check_exact=True)
    for name in ("{}.csv", "{}-ticks.csv"):
        assert (tmp_path / name.format("cluster")).read_bytes() == (tmp_path / name.format("local")).read_bytes()
