"""Times the Python package beside its peers, in one process, checks that they agree, and prints a Markdown table.

Exits 1 where an answer differs or a ratio is under its target. Targets are for size 1024 and up.
"""

import argparse
import json
import math
import statistics
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import command
from races import RACES, Call


@dataclass(frozen=True)
class Timing:
    """A call's answer, and its best time."""

    answer: float
    seconds: float


@dataclass(frozen=True)
class Heat:
    """One race on one seed."""

    seed: int
    ours: float
    theirs: float
    agree: bool
    bytes_per_cell: float | None


def timed(call: Call) -> Timing:
    """The best of up to five runs in about two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        began = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - began)
    return Timing(float(answer), min(times))


def run_heat(name: str, size: int, seed: int, binary: Path | None) -> Heat:
    race = RACES[name]
    entrants = race.prepare(size, seed)
    peer = entrants.prepare_peer()
    ours, theirs = timed(entrants.ours), timed(peer)
    bytes_per_cell = None
    if binary:
        with command.Command(entrants.job, binary) as job:
            bytes_per_cell = job.run().peak_bytes / entrants.job.values.size
    print(
        f"{name:20} seed {seed} {ours.seconds * 1e3:9.2f} ms  {race.peer:21}{theirs.seconds * 1e3:9.1f} ms"
        f" {theirs.seconds / ours.seconds:7.1f}x  answers {ours.answer:g}, {theirs.answer:g}",
        file=sys.stderr,
    )
    agree = math.isclose(ours.answer, theirs.answer, rel_tol=race.tolerance)
    return Heat(seed, ours.seconds, theirs.seconds, agree, bytes_per_cell)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def table_row(name: str, heats: list[Heat]) -> str:
    """Medians over the seeds, but the worst ratio and the most memory."""
    race = RACES[name]
    ratios = [heat.theirs / heat.ours for heat in heats]
    memory = [heat.bytes_per_cell for heat in heats if heat.bytes_per_cell]
    columns = [
        name,
        milliseconds(statistics.median(heat.ours for heat in heats)),
        race.peer,
        milliseconds(statistics.median(heat.theirs for heat in heats)),
        f"{statistics.median(ratios):.1f}×" if all(heat.agree for heat in heats) else "ANSWERS DIFFER",
        f"{min(ratios):.1f}×",
        f"{race.target:g}×" if race.target else "",
        f"{max(memory):.1f}" if memory else "",
    ]
    return f"| {' | '.join(columns)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="run the races whose names start so")
    parser.add_argument("--size", type=int, default=1024, help="the side of each map")
    parser.add_argument("--seeds", "--seed", default="1,2,3", help="seeds, with commas between them")
    parser.add_argument("--command", type=Path, default=command.BINARY, help="the binary whose memory is measured")
    parser.add_argument("--no-memory", action="store_true", help="leave the command out")
    parser.add_argument("--alone", action="store_true", help="time only gridcleave, and print no table")
    parser.add_argument("--json", type=Path, help="also write the results here, for chart.py")
    args = parser.parse_args()
    seeds = [int(seed) for seed in args.seeds.split(",")]
    names = [name for name in RACES if name.startswith(tuple(args.prefixes))]
    if not names:
        parser.error(f"no such race; there are: {', '.join(RACES)}")
    if args.alone:
        for name in names:
            for seed in seeds:
                ours = timed(RACES[name].prepare(args.size, seed).ours)
                print(f"{name:20} seed {seed} {ours.seconds * 1e3:9.2f} ms  answer {ours.answer:g}")
        return 0
    binary = None if args.no_memory else args.command
    if binary and not binary.is_file():
        parser.error(f"{binary} is missing; run cargo build --release, or pass --no-memory")

    results = {name: [run_heat(name, args.size, seed, binary) for seed in seeds] for name in names}
    print("| Race | gridcleave | Peer | Its time | Ratio | Worst seed | Target | Peak bytes a cell |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    for name, heats in results.items():
        print(table_row(name, heats))
    if args.json:
        races = [
            {"name": name, "peer": RACES[name].peer, "target": RACES[name].target, "heats": list(map(asdict, heats))}
            for name, heats in results.items()
        ]
        args.json.write_text(json.dumps({"size": args.size, "races": races}, indent=1))
    held = all(
        heat.agree and heat.theirs / heat.ours >= (RACES[name].target or 0)
        for name, heats in results.items()
        for heat in heats
    )
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
