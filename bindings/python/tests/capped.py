"""Runs each job under ever wider caps on the address space. It must be refused in words until it fits."""

import pickle
import resource
import sys
from pathlib import Path

import numpy as np

from gridcleave import Grid, melt, read


def with_room(room, job):
    """Whether the job ends with so many bytes to spare."""
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    _, hard = resource.getrlimit(resource.RLIMIT_AS)
    Grid(walls=[[0, 0]]).route((0, 0), (0, 1))  # leaves a recent reading of the available memory
    resource.setrlimit(resource.RLIMIT_AS, (used + room, hard))
    try:
        job()
    except MemoryError:
        return False
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (hard, hard))
    return True


def main(side):
    costs = np.add.outer(np.arange(side) % 97, np.arange(side) / 8 % 13) + 1
    np.save("costs.npy", costs)
    grid, story = Grid(costs=costs), melt(costs, "level")
    everywhere = np.argwhere(costs > 0)
    discs = [f"{side // 2},{col}+{side // 6}" for col in range(0, side, 5)]
    points, queries = np.argwhere(costs[:25, :25] > 0), np.tile([0, 0, 0, 1], (100_000, 1))
    jobs = {
        "Grid": lambda: Grid(costs=costs),
        "Grid of a view": lambda: Grid(costs=costs.T, solid="top"),
        "read": lambda: read("costs.npy", costs=costs),
        "costs": lambda: grid.costs,
        "walls": lambda: grid.walls,
        "route": lambda: grid.route((0, 0), (9, 9)),
        "route from a list": lambda: grid.route(everywhere, (9, 9)),
        "field": lambda: grid.field((0, 0)),
        "cost distance": lambda: grid.cost_distance((0, 0), max_cost=99).allocation,
        "walk": lambda: Grid(elevation=costs, walk="tobler"),
        "cut": lambda: grid.cut((5, 5), (9, 9)),
        "melt": lambda: melt(costs, "level"),
        "loss": lambda: story._answer.raster("loss"),
        "pieces": lambda: story.pieces_at(50),
        "save": lambda: story.save("loss.npy"),
        "picture": lambda: story.save("loss.png"),
        "shapes": lambda: story.save("necks.geojson", at=50),
        "pickle": lambda: pickle.dumps(story),
        "sites": lambda: grid.cost_distance(sites=discs, max_cost=9),
        "pairs": lambda: melt(costs[:99, :99], "level", sites=points).status,
        "queries": lambda: grid.routes(queries),
    }
    for name, job in jobs.items():
        print(name, end=": ", flush=True)
        rooms = (int(2**19 * 1.3**step) for step in range(35))
        steps = next(step for step, room in enumerate(rooms) if with_room(room, job))
        print("refused, then done" if steps else "done")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1100)
