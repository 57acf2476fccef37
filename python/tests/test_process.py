"""The GIL, Ctrl-C and the command line."""

import signal
import subprocess
import sys
import sysconfig
import threading
import time
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path

import pytest

import mopsus

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")


@contextmanager
def python(*args):
    def hear_ctrl_c():  # A shell has its background jobs ignore it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    line = [sys.executable, "-u", *map(str, args)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as child:
        watchdog = threading.Timer(30, child.kill)
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


def test_a_run_releases_the_gil(walk):
    simulation = mopsus.Simulation(walk)
    runner = threading.Thread(target=simulation.run, args=[50_000])
    runner.start()
    # Only while a run is under way is the simulation in use, and only without the GIL can this thread find it so.
    with pytest.raises(RuntimeError, match="borrowed"):
        while runner.is_alive():
            assert simulation.tick in (0, 50_000)
            time.sleep(0.001)
    runner.join()
    assert simulation.tick == 50_000


@needs_signals
def test_ctrl_c_stops_a_run_which_can_go_on(walk, write):
    script = """
        import sys, mopsus
        simulation = mopsus.Simulation(sys.argv[1:])
        try:
            print("started")
            simulation.run()
        except KeyboardInterrupt:
            tick = simulation.tick
            print(tick > 0, simulation.run(ticks=5) == mopsus.Simulation(sys.argv[1:]).run(ticks=tick + 5))
    """
    with python(write("script.py", script), *walk) as child:
        assert child.stdout.readline() == "started\n"
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "True True\n"


@needs_signals
def test_ctrl_c_stops_a_sweep(walk, write):
    script = """
        import sys, mopsus, pandas, tqdm
        try:
            print("started")
            mopsus.sweep(sys.argv[1:], seeds=4)
        except KeyboardInterrupt:
            print("stopped")
    """
    with python(write("script.py", script), *walk) as child:
        assert child.stdout.readline() == "started\n"
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "stopped\n"


@needs_signals
def test_ctrl_c_ends_the_command(write):
    with python("-m", "mopsus", "run", write("ann.asl", "!go. +!go <- .print(hi); !go.")) as child:
        assert child.stdout.readline() == "[ann] hi\n"
        child.send_signal(signal.SIGINT)
        child.stdout.read()
        assert child.wait() == -signal.SIGINT


def test_the_command_gives_its_status(command, write):
    assert command("run", write("ann.asl", "!go. +!go <- .stopMAS(0, 7).")).returncode == 7
    assert command("run", "nowhere").returncode == 2


@pytest.mark.skipif(not any(distributions(name="mopsus")), reason="the package is on the path, but not installed")
def test_the_script_is_installed():
    script = Path(sysconfig.get_path("scripts"), "mopsus")
    done = subprocess.run([script, "--version"], capture_output=True, text=True, timeout=60)
    assert done.stdout == f"mopsus {mopsus.__version__}\n"


def test_importing_loads_no_large_library():
    code = "import sys, mopsus; print({'pandas', 'numpy', 'distributed', 'tqdm'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout == "set()\n"
