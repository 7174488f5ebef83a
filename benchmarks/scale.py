"""Shows how time and memory grow with the map, and prints a Markdown table.

By default each job runs at 1024² and 3238², ten times the cells. Times are of the Python call; memory is of the whole
command. Exits 1 where ten times the cells takes over 20 times as long, memory is over its budget, or the command's
estimate is not within a factor of two of its peak. With --huge each job runs once, as the command, at 16384².
"""

import argparse
import sys
from pathlib import Path

import command
from races import RACES
from speed import milliseconds, timed

SMALL, LARGE, HUGE = 1024, 3238, 16384
SLOWEST_GROWTH = 20
# The race, and its budget in bytes a cell. Villages has several source patches; enclose has one.
BUDGETS = {
    "route-breach-1": 16,
    "field-walk": 32,
    "cut-enclose": 32,
    "cut-villages": 48,
    "melt-exposure": 32,
    "melt-level": 32,
    "melt-flood": 32,
}


def report_growth(name: str, seed: int, binary: Path) -> bool:
    """Prints a row, and tells whether it is within its limits."""
    small = timed(RACES[name].prepare(SMALL, seed).ours).seconds
    entrants = RACES[name].prepare(LARGE, seed)
    large = timed(entrants.ours).seconds
    with command.Command(entrants.job, binary) as job:
        peak = job.run().peak_bytes
        estimate = job.estimate(peak // 4)
    share = (estimate or 0) / peak
    columns = [
        name,
        milliseconds(small),
        milliseconds(large),
        f"{large / small:.1f}×",
        f"{peak / LARGE**2:.1f}",
        str(BUDGETS[name]),
        f"{share:.2f}" if estimate else "under 0.25",
    ]
    print(f"| {' | '.join(columns)} |", flush=True)
    return large / small <= SLOWEST_GROWTH and peak / LARGE**2 <= BUDGETS[name] and 0.5 <= share <= 2


def report_huge(name: str, size: int, seed: int, binary: Path) -> bool:
    """Prints a row, and tells whether the job ran within its budget."""
    # No name holds the arrays, so that they are freed before the command needs the memory.
    with command.Command(RACES[name].prepare(size, seed).job, binary) as job:
        try:
            usage = job.run()
        except command.RefusedError as refusal:
            print(f"| {name} | {' '.join(str(refusal).split())} | | |", flush=True)
            return False
    per_cell = usage.peak_bytes / size**2
    print(f"| {name} | {usage.seconds:.1f} s | {usage.peak_bytes / 2**30:.2f} GiB | {per_cell:.1f} |", flush=True)
    return per_cell <= BUDGETS[name]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="run the jobs whose names start so")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--huge", type=int, nargs="?", const=HUGE, metavar="SIZE", help="one run each at this size")
    parser.add_argument("--command", type=Path, default=command.BINARY, help="the binary whose memory is measured")
    args = parser.parse_args()
    names = [name for name in BUDGETS if name.startswith(tuple(args.prefixes))]
    if not names:
        parser.error(f"no such job; there are: {', '.join(BUDGETS)}")
    if not args.command.is_file():
        parser.error(f"{args.command} is missing; run cargo build --release")
    if args.huge:
        print(f"| Job at {args.huge}² | Whole command | Peak memory | Bytes a cell |\n|---|--:|--:|--:|")
        held = [report_huge(name, args.huge, args.seed, args.command) for name in names]
    else:
        print(f"| Job | {SMALL}² | {LARGE}² | Growth | Peak bytes a cell | Budget | Estimate ÷ peak |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        held = [report_growth(name, args.seed, args.command) for name in names]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
