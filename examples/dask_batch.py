"""Spreads a batch of maps over a Dask cluster, and prints the cheapest barrier across each as CSV.

    python examples/dask_batch.py --from left --to right tiles/*.tif
    python examples/dask_batch.py --scheduler tcp://HOST:8786 --from left --to right /shared/tiles/*.tif

Without --scheduler it starts worker processes on this machine. Each worker reads its maps itself, so on a cluster
every worker needs gridcleave installed and the files at the same paths. Exits 1 if any map failed.
"""

import argparse
import csv
import sys
from contextlib import ExitStack
from pathlib import Path

from distributed import Client, LocalCluster

import gridcleave


def barrier(path: Path, source: str, target: str) -> dict[str, object]:
    """One map's row. A whole result could be returned too, but it would carry its map along."""
    try:
        # Dask already keeps every core busy.
        cut = gridcleave.read(path, threads=1).cut(source, target)
    except (ValueError, OSError) as error:
        return {"status": "error", "error": str(error)}
    return {"status": cut.status, "cost": cut.cost, "cells": len(cut.cells)}


def main() -> int:
    """Runs the batch."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--from", dest="source", required=True, metavar="REGION")
    parser.add_argument("--to", dest="target", required=True, metavar="REGION")
    parser.add_argument("--scheduler", help="the address of a running Dask scheduler")
    parser.add_argument("--workers", type=int, default=2, help="local worker processes, without --scheduler")
    args = parser.parse_args()

    with ExitStack() as stack:
        cluster = args.scheduler or stack.enter_context(
            LocalCluster(n_workers=args.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        )
        client = stack.enter_context(Client(cluster))
        paths = [path.resolve() for path in args.maps]
        rows = client.gather(client.map(barrier, paths, source=args.source, target=args.target, pure=False))

    table = csv.DictWriter(sys.stdout, ["map", "status", "cost", "cells", "error"], lineterminator="\n")
    table.writeheader()
    for path, row in zip(paths, rows, strict=True):
        table.writerow({"map": path, **row})
    return int(any(row["status"] == "error" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
