"""Threads, Ctrl-C, memory limits and Dask."""

import csv
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from plain import fields

from gridcleave import Grid, MemoryLimitError, melt, read

COSTS = np.random.default_rng(4).integers(1, 100, (300, 300))
GRID = Grid(costs=COSTS)
MINUTES_OF_QUERIES = np.tile([0, 0, 299, 299], (100_000, 1))


def test_one_grid_serves_many_threads():
    goals = [(row, 299) for row in range(0, 300, 25)]
    with ThreadPoolExecutor(4) as pool:
        costs = list(pool.map(lambda goal: GRID.route((0, 0), goal).cost, goals))
    assert costs == GRID.field((0, 0))[::25, 299].tolist()


def test_other_threads_run_during_a_job_and_ctrl_c_stops_it():
    interrupter = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        interrupter.start()
        with pytest.raises(KeyboardInterrupt):
            GRID.routes(MINUTES_OF_QUERIES)
    finally:
        interrupter.cancel()
        signal.signal(signal.SIGINT, before)
    assert GRID.route((0, 0), (0, 1)).cost == COSTS[0, 1]


def test_progress_is_told_and_may_stop_the_job():
    shares = []
    GRID.route((0, 0), (5, 5), progress=shares.append)
    assert shares[-1] == 1

    def stop(share):
        raise LookupError(share)

    with pytest.raises(LookupError) as raised:
        GRID.routes(MINUTES_OF_QUERIES, progress=stop)
    assert 0 <= raised.value.args[0] < 1


@pytest.mark.parametrize(
    "job",
    [
        lambda limit: GRID.route("left", "right", max_memory=limit).cost,
        lambda limit: GRID.field("left", max_memory=limit).sum(),
        lambda limit: GRID.routes([[0, 0, 299, 299]], max_memory=limit)[0].cost,
        lambda limit: Grid(costs=COSTS, max_memory=limit).cut("left", "right").cost,
        lambda limit: melt(COSTS, "level", max_memory=limit).first_split,
    ],
)
def test_the_memory_limit(job):
    for limit in ("64K", 65536):
        with pytest.raises(MemoryLimitError, match="64"):
            job(limit)
    assert job("1G") == job(None)


def test_reading_keeps_to_the_memory_limit(tmp_path):
    np.save(tmp_path / "costs.npy", COSTS)
    with pytest.raises(MemoryLimitError):
        read(tmp_path / "costs.npy", max_memory="64K")


def test_the_answer_does_not_depend_on_threads():
    assert fields(melt(COSTS, "flood", threads=1)) == fields(melt(COSTS, "flood", threads=2))


def test_the_dask_example_on_two_worker_processes(tmp_path):
    maps = [tmp_path / f"{rows}.npy" for rows in range(2, 7)]
    for rows, path in enumerate(maps[:-1], 2):
        np.save(path, np.full((rows, 5), 3))
    example = Path(__file__).parents[3] / "examples" / "dask_batch.py"
    line = [sys.executable, example, "--workers", "2", "--from", "left", "--to", "right", *maps]
    done = subprocess.run(line, capture_output=True, text=True, timeout=180, cwd=tmp_path, check=False)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [row["cost"] for row in rows] == ["6.0", "9.0", "12.0", "15.0", ""], done.stderr
    assert (done.returncode, rows[-1]["status"]) == (1, "error")
