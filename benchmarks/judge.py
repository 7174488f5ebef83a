"""Times the whole `gridcleave judge` process against `wc -l`, on the same input of the greatest size.

`wc -l` stands for the least that any program can do: start, and read the input. The two take turns, and each time is
the median of many runs, with the file in the system's cache. The exit status is 1 if a target is missed.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from command import BINARY


@dataclass(frozen=True)
class Race:
    """A problem, its input, and the greatest ratio of our time to that of `wc -l`."""

    problem: str
    name: str
    text: Callable[[], str]
    target: float


def maze(seed: int) -> str:
    """Random walls, but for a clearing at each end: a search from a corner that is walled in would end at once."""
    chance = random.Random(seed).random
    rows = (("1" if chance() < 0.35 and 8 < row + col < 1990 else "0" for col in range(1000)) for row in range(1000))
    return "1000 1000\n1 1\n1000 1000\n" + "".join(" ".join(row) + "\n" for row in rows)


def school() -> str:
    """An open map with its ends in far corners."""
    cells = "K" + "." * 9998 + "H"
    return "100 100\n" + "".join(cells[start : start + 100] + "\n" for start in range(0, len(cells), 100))


def iceberg() -> str:
    """The ice that lasts longest."""
    rows = (("10" if row // 100 == col // 100 == 1 else "0" for col in range(300)) for row in range(300))
    return "300 300\n" + "".join(" ".join(row) + "\n" for row in rows)


RACES = [
    *(Race("14923", f"1000×1000, 35% walls, seed {seed}", partial(maze, seed), 4) for seed in (1, 2, 3)),
    Race("1420", "100×100, open, far corners", school, 1.5),
    Race("2573", "300×300, a 100×100 block of 10s", iceberg, 2.5),
]


def seconds(words: list[str], path: Path) -> float:
    """One run with the file as its standard input. `subprocess` would add a good part of a millisecond to each."""
    streams = [(os.POSIX_SPAWN_OPEN, 0, path, os.O_RDONLY, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    began = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(words[0], words, os.environ, file_actions=streams), 0)
    if status != 0:
        sys.exit(f"{' '.join(words)} failed")
    return time.perf_counter() - began


def run(race: Race, binary: Path, path: Path, runs: int) -> bool:
    """Prints the race's row, and tells whether it meets its target."""
    path.write_text(race.text())
    commands = [str(binary), "judge", race.problem], [shutil.which("wc") or "wc", "-l"]
    answer = subprocess.run([*commands[0], str(path)], capture_output=True, text=True, check=True).stdout.strip()
    turns = [[seconds(words, path) for words in commands] for _ in range(runs)]
    ours, theirs = (1e3 * statistics.median(times) for times in zip(*turns, strict=True))
    figures = f"{ours:.2f} | {theirs:.2f} | {ours / theirs:.2f}× | {race.target}×"
    print(f"| {race.problem} | {race.name} | {answer} | {figures} |")
    return bool(ours <= race.target * theirs)


def main() -> int:
    """Runs every race."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY, help="the command to time")
    parser.add_argument("--runs", type=int, default=100, help="how often to run each")
    args = parser.parse_args()
    print("| Problem | Input | Answer | gridcleave, ms | `wc -l`, ms | Ratio | At most |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        met = [run(race, args.binary.resolve(), Path(folder) / "input.txt", args.runs) for race in RACES]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
