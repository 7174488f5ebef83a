"""Times questions that must not be much slower than their plainest kin, in one process, and prints a Markdown table.

Exits 1 where the harder question takes more than its allowance times as long.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import workloads
from races import Call
from scipy import ndimage
from speed import milliseconds, timed

import gridcleave

N = 1024
# A conic map on which lengths change along the rows too.
CONTINENT: dict[str, Any] = {"transform": (-2e6, 4e3, 0, 2e6, 0, -4e3), "crs": "EPSG:3978"}
Pair = tuple[Call, Call]


def cover_grid(costs: np.ndarray) -> gridcleave.Grid:
    return gridcleave.Grid(costs=costs, connectivity=8, charge="mean")


def cover_field(costs: np.ndarray) -> float:
    return float(cover_grid(costs).field((0, 0))[-1, -1])


def other_costs(changed: dict[int, float], seed: int) -> Pair:
    cover = workloads.land_cover(N, seed)
    other = [changed.get(kind, cost) for kind, cost in enumerate(workloads.CLASS_COSTS)]
    return partial(cover_field, np.array(workloads.CLASS_COSTS)[cover]), partial(cover_field, np.array(other)[cover])


def cost_distance(share: float | None, seed: int) -> Pair:
    """With allocation and directions, from the middle; with a share, only as far as reaches that many of the cells."""
    costs, middle = np.array(workloads.CLASS_COSTS)[workloads.land_cover(N, seed)], (N // 2, N // 2)
    grid = cover_grid(costs)
    limit = None if share is None else float(np.quantile(grid.field(middle), share))
    return (
        lambda: float(grid.field(middle)[-1, -1]),
        lambda: float(grid.cost_distance(middle, max_cost=limit).costs[middle]),
    )


def budget(breaches: Any, seed: int, span: int | None = None, is_hard: bool = False) -> Pair:
    costs = (1 + 99 * workloads.relief(N, seed)).astype(np.int32)
    walls, start, goal = workloads.rubble(N, seed)
    hardness = np.random.default_rng(seed).integers(1, 200_000, walls.shape) if is_hard else None
    grid = partial(gridcleave.Grid, costs=costs, walls=walls, hardness=hardness)
    return (
        lambda: float(gridcleave.Grid(costs=costs).field(start)[goal]),
        lambda: grid().route(start, goal, breaches=breaches, span=span).cost or 0,
    )


def half_wall(seed: int) -> tuple[Call, gridcleave.Grid]:
    """A plain field, and a grid whose cheaper half is wall."""
    costs = np.floor(workloads.cost_surface(N, seed)).astype(np.float32)
    grid = gridcleave.Grid(costs=costs, walls=costs < np.median(costs), connectivity=8)
    return lambda: gridcleave.Grid(costs=costs, connectivity=8).field("border")[N // 2, N // 2], grid


def other_field(plain: dict[str, Any], harder: dict[str, Any], seed: int) -> Pair:
    grid = partial(
        gridcleave.Grid, costs=np.array(workloads.CLASS_COSTS)[workloads.land_cover(N, seed)], connectivity=8
    )
    return (
        lambda: grid(**plain).cost_distance((0, 0)).costs[-1, -1],
        lambda: grid(**harder).cost_distance((0, 0)).costs[-1, -1],
    )


def budget_field(breaches: int, span: int, seed: int) -> Pair:
    plain, grid = half_wall(seed)
    return plain, lambda: grid.field("border", breaches, span=span)[N // 2, N // 2]


def long_tradeoff(seed: int) -> Pair:
    """Against a plain field for each breach."""
    plain, grid = half_wall(seed)
    start, goal = map(tuple, np.argwhere(~grid.walls)[[0, -1]].tolist())
    breaches = grid.route(start, goal, breaches="any").breaches or 0
    return (
        lambda: sum(plain() for _ in range(breaches + 1)),
        lambda: len(grid.route(start, goal, breaches="any", tradeoff=True).tradeoff or ()),
    )


def tree_of_sites(seed: int) -> Pair:
    grid = cover_grid(np.array(workloads.CLASS_COSTS)[workloads.land_cover(N, seed)])
    places = np.random.default_rng(seed).choice(N * N, 1000, replace=False).tolist()
    sites = {str(place): divmod(place, N) for place in places}
    return lambda: grid.cost_distance(sites=sites).reached, lambda: len(grid.network(sites, links="tree").links)


def game_frames(is_range: bool, seed: int) -> Pair:
    """The same 200 frames on a small map and on a large one: a wall is built, and a unit looks about or moves."""

    def frames(size: int) -> Call:
        costs = np.random.default_rng(seed).integers(1, 4, (N, N))[:size, :size]
        grid = gridcleave.Grid(costs=costs, connectivity="8-strict")

        def frame(count: int) -> int:
            grid.update((20 + count % 7, 24), kind="wall" if count % 2 else "open")
            return len(grid.reachable((22, 20), 8)[1] if is_range else grid.route((22, 20), (25, 28)).path)

        return lambda: sum(map(frame, range(200)))

    return frames(64), frames(N)


def cut_with(name: str, options: dict[str, Any], costs_of: Callable[[np.ndarray], np.ndarray], seed: int) -> Pair:
    _, _, source, target = workloads.cut_map(name, N, seed)
    costs = costs_of(workloads.relief(N, seed))
    asked = {"protect": source} if "protect" in options else {"source": source, **options}
    return (
        lambda: gridcleave.Grid(costs=costs).cut(source, target).cost or 0,
        lambda: gridcleave.Grid(costs=costs).cut(target=target, **asked).cost or 0,
    )


def cut_on(lattice: dict[str, Any], seed: int) -> Pair:
    costs, _, source, _ = workloads.cut_map("villages", N, seed)
    return (
        lambda: gridcleave.Grid(costs=costs).cut(source, "outside").cost or 0,
        lambda: gridcleave.Grid(costs=costs, **lattice).cut(source, "outside").cost or 0,
    )


def line_among_specks(seed: int) -> Pair:
    """Both regions are hundreds of patches: the lowest and the highest tenth of rough ground."""
    side = N // 2
    rough = workloads.relief(side, seed + 1) + 0.15 * np.random.default_rng(seed).random((side, side))
    low, high = np.quantile(rough, [0.1, 0.9])
    source = rough < low
    target = (rough > high) & ~ndimage.maximum_filter(source, 5)
    grid = gridcleave.Grid(costs=whole(workloads.relief(side, seed)))
    return lambda: grid.cut(source, target).cost or 0, lambda: grid.cut(source, target, price="length").cost or 0


def with_zeros(relief: np.ndarray) -> np.ndarray:
    return np.asarray(np.floor(100 * np.maximum(0, relief - np.quantile(relief, 0.02))))


def with_fractions(relief: np.ndarray) -> np.ndarray:
    return np.asarray(0.1 + relief)


def whole(relief: np.ndarray) -> np.ndarray:
    return np.asarray(1 + 99 * relief, np.int32)


def pieces(heights: np.ndarray, **options: Any) -> float:
    return len(gridcleave.melt(heights, rule="level", **options).lineage)


def larger_melt(seed: int) -> Pair:
    return partial(pieces, workloads.mountains(N, seed)), partial(pieces, workloads.mountains(4 * N, seed))


def planned_melt(seed: int) -> Pair:
    heights = workloads.mountains(N, seed)
    cells = np.random.default_rng(seed).integers(0, N, (1000, 2)).tolist()
    sites = {f"site {place}": tuple(cell) for place, cell in enumerate(cells)}
    summit = divmod(int(heights.argmax()), N)
    return partial(pieces, heights), partial(pieces, heights, levels="30:3000:30", sites=sites, target=summit)


def census(seed: int) -> dict[str, Any]:
    """Weights, and 1,000 zones as the cells nearest to as many random ones."""
    rng, centres = np.random.default_rng(seed), np.zeros((N, N), np.int32)
    centres.flat[rng.choice(N * N, 1000, replace=False)] = np.arange(1, 1001)
    nearest = ndimage.distance_transform_edt(centres == 0, return_distances=False, return_indices=True)
    return {"weights": rng.random((N, N), np.float32), "zones": centres[tuple(nearest)]}


def counted_field(seed: int) -> Pair:
    costs = np.array(workloads.CLASS_COSTS)[workloads.land_cover(N, seed)]
    levels = np.linspace(0, cover_grid(costs).field((0, 0)).max(), 101)[1:]

    def reached(**options: Any) -> float:
        return cover_grid(costs).cost_distance((0, 0), **options).reached

    return reached, partial(reached, levels=levels, **census(seed))


def counted_melt(seed: int) -> Pair:
    heights = workloads.mountains(N, seed)
    return partial(pieces, heights), partial(pieces, heights, levels="30:3000:30", **census(seed))


def other_lattice(lattice: dict[str, Any], seed: int) -> Pair:
    heights = workloads.mountains(N, seed)
    return partial(pieces, heights), partial(pieces, heights, **lattice)


# name: (the plain call and the harder one, the most that the harder may take as a multiple of the plain)
CLIFFS: dict[str, tuple[Callable[[int], Pair], float | None]] = {
    "route-free-roads": (partial(other_costs, {0: 0}), 1.5),
    "route-wide-costs": (partial(other_costs, {0: 0.001, 5: 1e5}), 1.5),
    "route-budget-10": (partial(budget, 10), 15),
    "route-budget-100": (partial(budget, 100), 20),
    "route-budget-any": (partial(budget, "any"), 2),
    "route-span-3": (partial(budget, 10, span=3), 15),
    "route-hardness": (partial(budget, 1_000_000, is_hard=True), 20),
    "route-allocation": (partial(cost_distance, None), 1.25),
    "route-max-cost": (partial(cost_distance, 0.01), 0.25),
    "route-tradeoff": (long_tradeoff, 1),
    "field-budget-30": (partial(budget_field, 30, 1), 31),
    "field-wrapped": (partial(other_field, {}, {"wrap": "x"}), 1.3),
    "field-on-the-ground": (partial(other_field, CONTINENT | {"units": "cells"}, CONTINENT), 1.5),
    "field-budget-span": (partial(budget_field, 5, 4), 21),
    "network-tree": (tree_of_sites, 5),
    "game-edit-and-route": (partial(game_frames, False), 1.5),
    "game-edit-and-range": (partial(game_frames, True), 1.5),
    "cut-nearest": (partial(cut_with, "pair", {"nearest": "source"}, with_zeros), 4),
    "cut-proof": (partial(cut_with, "pair", {"proof": True}, with_fractions), 10),
    "cut-price-length": (partial(cut_with, "pair", {"price": "length"}, with_fractions), 3),
    "cut-length-villages": (partial(cut_with, "villages", {"price": "length"}, with_fractions), 3),
    "cut-protect": (partial(cut_with, "enclose", {"protect": True}, whole), None),
    "cut-line-among-specks": (line_among_specks, 10),
    "cut-reward": (partial(cut_with, "pair", {"reward": 0.1}, whole), 30),
    "cut-reward-enclose": (partial(cut_with, "enclose", {"reward": 0.1}, whole), None),
    "cut-wrapped": (partial(cut_on, {"wrap": "x"}), None),
    "cut-hex": (partial(cut_on, {"connectivity": "hex"}), None),
    "cut-tradeoff": (partial(cut_with, "enclose", {"tradeoff": True}, whole), None),
    "melt-16-times-the-cells": (larger_melt, 24),
    "count-cost-distance": (counted_field, 4 / 3),
    "count-melt": (counted_melt, 4 / 3),
    "melt-wrapped": (partial(other_lattice, {"wrap": "x"}), 3),
    "melt-hexagonal": (partial(other_lattice, {"connectivity": "hex"}), 3),
    "melt-levels-and-sites": (planned_melt, 1.5),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="ask the questions whose names start so")
    parser.add_argument("--seeds", "--seed", default="1,2,3", help="seeds, with commas between them")
    args = parser.parse_args()
    names = [name for name in CLIFFS if name.startswith(tuple(args.prefixes))]
    if not names:
        parser.error(f"no such question; there are: {', '.join(CLIFFS)}")
    print("| Question | Plain | This | Ratio | Worst seed | Allowance |\n|---|--:|--:|--:|--:|--:|")
    held = True
    for name in names:
        prepare, allowance = CLIFFS[name]
        times = [[timed(call).seconds for call in prepare(int(seed))] for seed in args.seeds.split(",")]
        ratios = [harder / plain for plain, harder in times]
        held &= allowance is None or max(ratios) <= allowance
        columns = [name, *(milliseconds(statistics.median(side)) for side in zip(*times, strict=True))]
        columns += [
            f"{statistics.median(ratios):.2f}×",
            f"{max(ratios):.2f}×",
            f"{allowance:.3g}×" if allowance else "",
        ]
        print(f"| {' | '.join(columns)} |", flush=True)
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
