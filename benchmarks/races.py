"""The races: for each, gridcleave's call, the peer's call, the same job as a command line, and the target."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import workloads
from command import Job

import gridcleave

Call = Callable[[], float]


@dataclass(frozen=True)
class Entrants:
    """One workload, ready to run. Our call builds its grid too."""

    ours: Call
    prepare_peer: Callable[[], Call]
    job: Job


@dataclass(frozen=True)
class Race:
    """A workload at any size and seed, and the least ratio of the peer's time to ours at size 1024."""

    prepare: Callable[[int, int], Entrants]
    peer: str
    target: float | None
    tolerance: float = 0


def _peer(name: str, *arguments: object) -> Callable[[], Call]:
    """Defers importing the peers, which takes seconds, until one is timed."""

    def prepare() -> Call:
        import peers

        call: Call = getattr(peers, name)(*arguments)
        return call

    return prepare


def _number(cost: float | None) -> float:
    return -1 if cost is None else cost


def cut(name: str, connectivity: Literal[4, 8], size: int, seed: int) -> Entrants:
    costs, walls, source, target = workloads.cut_map(name, size, seed)
    return Entrants(
        lambda: _number(gridcleave.Grid(walls=walls, costs=costs, connectivity=connectivity).cut(source, target).cost),
        _peer("pseudoflow", costs, walls, source, target, connectivity),
        Job(
            "cut",
            costs,
            {"costs": "values", "walls": walls, "from": source, "to": target, "connectivity": connectivity},
        ),
    )


def route_rubble(breaches: int, size: int, seed: int) -> Entrants:
    walls, start, goal = workloads.rubble(size, seed)
    ends = {"from": f"{start[0]},{start[1]}", "to": f"{goal[0]},{goal[1]}"}
    return Entrants(
        lambda: _number(gridcleave.Grid(walls=walls).route(start, goal, breaches=breaches).cost),
        _peer("layered_search", walls, start, goal, breaches)
        if breaches
        else _peer("bucket_astar", walls, start, goal),
        Job("route", walls, {"walls": "value=1", "breaches": breaches, **ends}),
    )


def route_over_costs(is_far: bool, size: int, seed: int) -> Entrants:
    costs, middle = np.floor(workloads.cost_surface(size, seed)).astype(np.float32), size // 2
    far, near = ((size // 8, size // 8), (7 * size // 8, 3 * size // 4)), ((middle, middle), (middle + 30, middle + 40))
    start, goal = far if is_far else near
    ends = {"from": f"{start[0]},{start[1]}", "to": f"{goal[0]},{goal[1]}"}
    return Entrants(
        lambda: _number(gridcleave.Grid(costs=costs, connectivity=8, diagonal=1).route(start, goal).cost),
        _peer("weighted_astar", costs, start, goal),
        Job("route", costs, {"connectivity": 8, "diagonal": 1, **ends}),
    )


def route_field(size: int, seed: int) -> Entrants:
    costs = workloads.cost_surface(size, seed)
    return Entrants(
        lambda: gridcleave.Grid(costs=costs, connectivity=8, diagonal=1).field((0, 0))[-1, -1],
        _peer("distance_field", costs),
        Job("route", costs, {"from": "0,0", "connectivity": 8, "diagonal": 1, "field": "field.npy"}),
    )


def field(surface: Callable[[int, int], np.ndarray], times: int, size: int, seed: int) -> Entrants:
    costs, middle = surface(times * size, seed), times * size // 2
    return Entrants(
        lambda: gridcleave.Grid(costs=costs, connectivity=8).cost_distance((middle, middle)).costs[-1, -1],
        _peer("cost_distance", costs),
        Job("cost-distance", costs, {"from": f"{middle},{middle}", "connectivity": 8, "out": "field.npy"}),
    )


def field_any_angle(size: int, seed: int) -> Entrants:
    costs, middle, probe = workloads.whole_costs(size, seed), size // 2, (size // 8, size // 3)
    return Entrants(
        lambda: gridcleave.Grid(costs=costs, any_angle=True).cost_distance((middle, middle)).costs[probe],
        _peer("fast_marching", costs, probe),
        Job("cost-distance", costs, {"from": f"{middle},{middle}", "any-angle": True, "out": "field.npy"}),
    )


def field_walk(size: int, seed: int) -> Entrants:
    heights = size / 20 * workloads.relief(size, seed)
    return Entrants(
        lambda: gridcleave.Grid(elevation=heights, walk="tobler", connectivity=8).field((0, 0))[-1, -1],
        _peer("tobler_distance", heights),
        Job("route", heights, {"from": "0,0", "connectivity": 8, "walk": "tobler", "field": "field.npy"}),
    )


def melt_exposure(size: int, seed: int) -> Entrants:
    heights = workloads.iceberg(size, seed)
    return Entrants(
        lambda: gridcleave.melt(heights).timeline["pieces"].max(),
        _peer("yearly_melt", heights),
        Job("melt", heights, {}),
    )


def count_summits(heights: np.ndarray, rule: Literal["level", "flood"]) -> int:
    """The pieces that never split."""
    lineage = gridcleave.melt(heights, rule=rule).lineage
    return int(np.count_nonzero(~np.isin(lineage["id"], lineage["parent"])))


def melt_terrain(rule: Literal["level", "flood"], size: int, seed: int) -> Entrants:
    heights = workloads.mountains(size, seed)
    return Entrants(
        partial(count_summits, heights, rule),
        _peer("component_tree", heights, rule == "flood"),
        Job("melt", heights, {"rule": rule}),
    )


def melt_fill(times: int, size: int, seed: int) -> Entrants:
    heights = workloads.mountains(times * size, seed)
    return Entrants(
        lambda: gridcleave.melt(heights, rule="flood").loss[::16, ::16].sum(dtype=float),
        _peer("flood_levels", heights),
        Job("melt", heights, {"rule": "flood"}),
    )


RACES = {
    "cut-shores": Race(partial(cut, "shores", 4), "thinhpf", 100),
    "cut-pair": Race(partial(cut, "pair", 4), "thinhpf", 80),
    "cut-enclose": Race(partial(cut, "enclose", 4), "thinhpf", 20),
    "cut-rubble": Race(partial(cut, "rubble", 4), "thinhpf", 20),
    "cut-coast": Race(partial(cut, "coast", 4), "thinhpf", 80),
    "cut-villages": Race(partial(cut, "villages", 4), "thinhpf", 20),
    "cut-hamlets": Race(partial(cut, "hamlets", 4), "thinhpf", 10),
    "cut-8-enclose": Race(partial(cut, "enclose", 8), "thinhpf", None),
    "route-rubble": Race(partial(route_rubble, 0), "nano-astar", 8),
    "route-breach-1": Race(partial(route_rubble, 1), "textbook BFS", 10),
    "route-breach-10": Race(partial(route_rubble, 10), "textbook BFS", 15),
    "route-far": Race(partial(route_over_costs, True), "pyastar2d", 10),
    "route-near": Race(partial(route_over_costs, False), "pyastar2d", 1),
    # These peers sum in float32.
    "route-field": Race(route_field, "dijkstra3d", 4, tolerance=1e-4),
    "field-fractal": Race(partial(field, workloads.whole_costs, 1), "DIPlib", 25, tolerance=1e-3),
    "field-cover": Race(partial(field, workloads.cover_costs, 1), "DIPlib", 14, tolerance=1e-3),
    "field-large-fractal": Race(partial(field, workloads.whole_costs, 4), "DIPlib", 40, tolerance=1e-3),
    "field-large-cover": Race(partial(field, workloads.cover_costs, 4), "DIPlib", 20, tolerance=1e-3),
    "field-walk": Race(field_walk, "SciPy", 10, tolerance=1e-9),
    # Fast marching is another method.
    "field-any-angle": Race(field_any_angle, "eikonalfm", 12, tolerance=0.015),
    "melt-exposure": Race(melt_exposure, "OpenCV loop", 70),
    "melt-level": Race(partial(melt_terrain, "level"), "Higra", 9),
    "melt-flood": Race(partial(melt_terrain, "flood"), "TopoToolbox + Higra", 9),
    "melt-fill": Race(partial(melt_fill, 1), "TopoToolbox", 8),
    "melt-fill-large": Race(partial(melt_fill, 4), "TopoToolbox", 10),
}
