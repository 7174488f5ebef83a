"""Runs the races of speed.py on real rasters, and prints a Markdown table. Exits 1 where an answer differs.

The rasters are Zion National Park's land cover and heights, from the R package spDataLarge, and a coast in Alaska, from
OGGM's sample data. They are not part of this repository.
"""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import peers
import rasterio
from races import RACES, Call, count_summits
from speed import milliseconds, timed
from workloads import CLASS_COSTS

import gridcleave

COVER, HEIGHTS, COAST = "zion_nlcd2011.tif", "zion_srtm.tif", "alaska_coast_dem.tif"
DEVELOPED = (21, 22, 23, 24)  # the classes of the National Land Cover Database
HEIGHTS_CELL = 80  # metres, roughly
Pair = tuple[Call, Call]


def class_costs(cover: np.ndarray) -> np.ndarray:
    _, kinds = np.unique(cover, return_inverse=True)
    return np.array(CLASS_COSTS)[kinds.reshape(cover.shape) % len(CLASS_COSTS)]


def cut(cover: np.ndarray, source: np.ndarray, target: np.ndarray) -> Pair:
    costs = (2 * class_costs(cover)).astype(np.int32)
    return (
        lambda: gridcleave.Grid(costs=costs).cut(source, target).cost or 0,
        peers.pseudoflow(costs, np.zeros(cover.shape, bool), source, target),
    )


def cut_across(cover: np.ndarray) -> Pair:
    left = np.zeros(cover.shape, bool)
    left[:, 0] = True
    return cut(cover, left, left[:, ::-1].copy())


def cut_developed(cover: np.ndarray) -> Pair:
    border = np.pad(np.zeros(np.subtract(cover.shape, 2), bool), 1, constant_values=True)
    return cut(cover, np.pad(np.isin(cover, DEVELOPED)[2:-2, 2:-2], 2), border)


def field_cover(cover: np.ndarray) -> Pair:
    costs, middle = class_costs(cover).astype(np.float32), (cover.shape[0] // 2, cover.shape[1] // 2)
    return lambda: gridcleave.Grid(costs=costs, connectivity=8).field(middle)[-1, -1], peers.cost_distance(costs)


def field_walk(heights: np.ndarray) -> Pair:
    side = min(heights.shape)
    square = heights[:side, :side] / HEIGHTS_CELL
    return (
        lambda: gridcleave.Grid(elevation=square, walk="tobler", connectivity=8).field((0, 0))[-1, -1],
        peers.tobler_distance(square),
    )


def melt_flood(heights: np.ndarray) -> Pair:
    # The peer knows no sea level, so all is raised above it.
    land = heights.astype(np.float32) - heights.min() + 1
    return lambda: count_summits(land, "flood"), peers.component_tree(land, True)


JOBS: dict[str, tuple[str, Callable[[np.ndarray], Pair], str]] = {
    "cut-across": (COVER, cut_across, "thinhpf"),
    "cut-developed": (COVER, cut_developed, "thinhpf"),
    "field-cover": (COVER, field_cover, "DIPlib"),
    "field-walk": (HEIGHTS, field_walk, "SciPy"),
    "melt-flood": (COAST, melt_flood, "TopoToolbox + Higra"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=f"where {COVER}, {HEIGHTS} and {COAST} are")
    folder = parser.parse_args().folder
    if missing := [name for name in (COVER, HEIGHTS, COAST) if not (folder / name).is_file()]:
        parser.error(f"{folder} lacks {', '.join(missing)}")
    print("| Race | Raster | gridcleave | Peer | Its time | Ratio |\n|---|---|--:|---|--:|--:|")
    held = True
    for name, (file, prepare, peer) in JOBS.items():
        with rasterio.open(folder / file) as raster:
            values = raster.read(1)
        ours, theirs = map(timed, prepare(values))
        agree = math.isclose(
            ours.answer, theirs.answer, rel_tol=max(1e-9, RACES[name].tolerance if name in RACES else 0)
        )
        held &= agree
        columns = [name, f"`{file}`, {len(values)}×{len(values[0])}", milliseconds(ours.seconds), peer]
        columns += [
            milliseconds(theirs.seconds),
            f"{theirs.seconds / ours.seconds:.1f}×" if agree else "ANSWERS DIFFER",
        ]
        print(f"| {' | '.join(columns)} |", flush=True)
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
