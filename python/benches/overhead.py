"""Times a run through Python against the same run on the command line, and checks that the results are the same.

    python python/benches/overhead.py target/release/mopsus

Each time is the least of several, taken in turn. It includes loading the project.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import mopsus

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
TICKS = {"cleaning_robots": 1000, "wolf_sheep": 100, "schelling": 200}
SCRIPT = """
import sys, mopsus
summary = mopsus.Simulation(sys.argv[1]).run(int(sys.argv[2]))
import json
with open(sys.argv[3], "w") as file:
    json.dump(summary, file)
"""


def ways_to_run(binary: Path, project: Path, ticks: int, scratch: Path) -> dict[str, Callable[[], Any]]:
    """Each gives the summary and what the agents printed."""
    summary, printed = scratch / "summary.json", scratch / "printed.txt"

    def process(*line: object) -> Any:
        with printed.open("w") as out:
            subprocess.run([str(part) for part in line], stdout=out, stderr=subprocess.DEVNULL, check=True)
        return json.loads(summary.read_text()), printed.read_text()

    def call() -> Any:
        with printed.open("w") as out, redirect_stdout(out):
            result = mopsus.Simulation(project).run(ticks)
        return result, printed.read_text()

    return {
        "command": lambda: process(binary, "run", project, "--ticks", ticks, "--summary", summary),
        "call": call,
        "script": lambda: process(sys.executable, "-c", SCRIPT, project, ticks, summary),
    }


def best_times(ways: dict[str, Callable[[], Any]], repeats: int) -> dict[str, float]:
    expected = ways["command"]()
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(repeats):
        for name, way in ways.items():
            start = time.perf_counter()
            result = way()
            times[name].append(time.perf_counter() - start)
            if result != expected:
                sys.exit(f"the {name} gave {result}, and the command {expected}")
    return {name: min(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="a release build of the command")
    parser.add_argument("--repeats", type=int, default=7)
    args = parser.parse_args()
    print("| Example | Command | `Simulation(...).run()` | A whole Python process |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, ticks in TICKS.items():
            times = best_times(ways_to_run(args.binary, EXAMPLES / name, ticks, Path(scratch)), args.repeats)
            command = times.pop("command")
            cells = [f"{seconds * 1000:.1f} ms ({seconds / command - 1:+.0%})" for seconds in times.values()]
            print(f"| `{name}` | {command * 1000:.1f} ms | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
