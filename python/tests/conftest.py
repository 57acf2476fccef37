import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def write(tmp_path):
    """Writes a file below the test's folder, and gives its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    return write


@pytest.fixture
def command():
    def command(*args):
        line = [sys.executable, "-m", "mopsus", *map(str, args)]
        return subprocess.run(line, capture_output=True, text=True, timeout=60)

    return command


@pytest.fixture
def walk(write):
    """A random walk, which never ends by itself."""
    world = """
        param stride(1).
        at(0).
        action step : at(X) & stride(S) <- .random(R); -+at(X + S * R); .tally(steps, 1).
        percept at(X) : at(X).
        measure distance(X) : at(X).
    """
    return [write("walk/walker.asl", "!go. +!go <- step; !go."), write("walk/road.world", world)]
