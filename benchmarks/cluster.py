"""Times the Dask calls on a local cluster beside the calls in memory, and prints a Markdown table.

The cluster is two worker processes on loopback, each held to 1 GiB, which read the raster's chunks from files. Each
job then runs again while one worker is killed. Exits 1 where a cell differs, a worker passes its limit, or the cluster
takes more than its allowance times as long. The call in memory needs about 10 GiB at the default size.
"""

import argparse
import logging
import os
import resource
import signal
import sys
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
import workloads
from distributed import Client, LocalCluster

import gridcleave
import gridcleave.dask

WORKERS, WORKER_MEMORY = 2, 2**30


class Job(NamedTuple):
    highest: float
    in_memory: Callable[[np.ndarray], np.ndarray]
    on_dask: Callable[[Any], Any]
    allowance: float


JOBS = {
    "flood": Job(3000, lambda heights: gridcleave.melt(heights, "flood").loss, gridcleave.dask.flood, 3),
    "field": Job(
        100,
        lambda costs: gridcleave.Grid(costs=costs, connectivity=8, charge="mean").field((0, 0)),
        lambda costs: gridcleave.dask.field(costs, (0, 0)),
        6,
    ),
}


def on_disk(raster: np.ndarray, chunk: int, folder: Path) -> Any:
    """The raster as a Dask array with a file for each chunk. Each read of one adds a byte to the file `reads`."""
    chunks = da.core.normalize_chunks(chunk, raster.shape)
    for i, j in np.ndindex(*map(len, chunks)):
        np.save(folder / f"{i}-{j}.npy", raster[i * chunk : (i + 1) * chunk, j * chunk : (j + 1) * chunk])

    def load(block_id: tuple[int, int]) -> Any:
        with (folder / "reads").open("ab") as reads:
            reads.write(b".")
        return np.load(folder / "{}-{}.npy".format(*block_id))

    return da.map_blocks(load, chunks=chunks, meta=np.empty((0, 0), raster.dtype))


def checksums(raster: Any) -> Any:
    """One for each chunk, so that every cell is made and compared though none is kept."""

    def checksum(block: np.ndarray) -> np.ndarray:
        return np.array([[zlib.crc32((block + 0.0).data)]])

    return raster.map_blocks(checksum, chunks=(1, 1), meta=np.empty((0, 0), int))


def peak_bytes() -> int:
    """The most that this process has held. On Linux, `getrusage` would count what its parent held too."""
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])


def race(name: str, raster: np.ndarray, chunk: int, folder: Path, kills: bool) -> bool:
    """Prints a row, and tells whether it is within its limits."""
    job, lazy = JOBS[name], on_disk(raster, chunk, folder)
    start = time.perf_counter()
    whole = job.in_memory(raster)
    in_memory = time.perf_counter() - start
    wanted = checksums(da.from_array(whole, chunk, name=False)).compute(scheduler="synchronous")
    del whole

    options = {
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
        "silence_logs": logging.CRITICAL,
    }
    with LocalCluster(n_workers=WORKERS, memory_limit=WORKER_MEMORY, **options) as cluster, Client(cluster) as client:
        client.run(lambda: gridcleave.dask.__name__)  # imports are not timed
        workers, start = client.run(os.getpid), time.perf_counter()
        found = checksums(job.on_dask(lazy)).compute()
        on_cluster, reads = time.perf_counter() - start, (folder / "reads").stat().st_size / lazy.npartitions
        peak = max(client.run(peak_bytes).values())
        fits = peak <= WORKER_MEMORY and client.run(os.getpid) == workers
        runs = [found]
        if kills:
            killer = threading.Timer(on_cluster / 3, os.kill, [min(workers.values()), signal.SIGKILL])
            killer.start()
            runs.append(checksums(job.on_dask(lazy)).compute())
            killer.join()
    verdicts = ["same" if np.array_equal(run, wanted) else "DIFFERENT" for run in runs]
    ratio = on_cluster / in_memory
    figures = f"{in_memory:.2f} s | {on_cluster:.2f} s | {ratio:.1f}× of {job.allowance}× | {reads:.1f}"
    print(f"| {name} | {figures} | {peak / 2**20:.0f} MiB | {', '.join(verdicts)} |", flush=True)
    return fits and ratio <= job.allowance and "DIFFERENT" not in verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(JOBS), metavar="JOB", help=f"of {', '.join(JOBS)}")
    parser.add_argument("--size", type=int, default=16384, help="the raster's side")
    parser.add_argument("--chunk", type=int, default=2048, help="a chunk's side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-kill", action="store_true", help="skip the second run")
    args = parser.parse_args()
    if not set(args.jobs) <= set(JOBS):
        parser.error(f"no such job; there are: {', '.join(JOBS)}")
    relief, held = workloads.relief(args.size, args.seed).astype(np.float32), True
    print("| Job | In memory | On the cluster | Ratio | Reads of a chunk | A worker's peak | Cells, and after a kill |")
    print("|---|---|---|---|---|---|---|")
    for name in args.jobs:
        with TemporaryDirectory() as folder:
            held &= race(name, 1 + JOBS[name].highest * relief, args.chunk, Path(folder), not args.no_kill)
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
