"""Updates and ranges."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from gridcleave import Grid, read

KINDS = ["open", "wall", "solid"]


def build(kinds, costs, **rules):
    return Grid(costs=costs, walls=kinds == 1, solid=kinds == 2, **rules)


@pytest.mark.parametrize("rules", [{}, {"connectivity": "hex", "wrap": "xy"}, {"connectivity": "8-strict"}])
def test_an_updated_grid_is_a_fresh_one_and_so_is_its_pickle(rules):
    rng = np.random.default_rng(1)
    kinds, costs = rng.choice(3, (12, 15), p=[0.8, 0.1, 0.1]), rng.integers(1, 4, (12, 15)).astype(float)
    kinds[0, 0] = 0
    grid = build(kinds, costs, **rules)
    for _ in range(40):
        row, col, kind, cost = rng.integers(1, 11), rng.integers(14), rng.integers(3), rng.choice([0, 0.1, 2.5, np.inf])
        change = [{"kind": KINDS[kind]}, {"cost": cost}, {"kind": KINDS[kind], "cost": cost}][rng.integers(3)]
        grid.update(f"{row},{col}:{row + 1},{col + 1}", **change)
        for name, layer, value in ("kind", kinds, kind), ("cost", costs, cost):
            if name in change:
                layer[row : row + 2, col : col + 2] = value
        field = grid.field((0, 0), breaches=1)
        assert np.array_equal(field, pickle.loads(pickle.dumps(grid)).field((0, 0), breaches=1))
    with pytest.warns(match="never be breached"):
        fresh = build(kinds, costs, **rules)
    assert np.array_equal(field, fresh.field((0, 0), breaches=1))
    assert np.array_equal(grid.costs, fresh.costs, equal_nan=True)
    cells, least = grid.reachable((0, 0), 9)
    within = fresh.field((0, 0)) <= 9
    assert (cells.tolist(), least.tolist()) == (np.argwhere(within).tolist(), fresh.field((0, 0))[within].tolist())


def test_earlier_answers_stay_as_they_were():
    grid = Grid(costs=np.ones((3, 2000)))
    grid.update((1, 1), cost=7)
    sites = {"a": (0, 0), "b": (0, 2)}
    route, distance, tree = grid.route((0, 0), (0, 2)), grid.cost_distance((0, 0)), grid.network(sites, links="tree")
    picture = route._repr_png_()
    for kind in KINDS:
        grid.update("0,1:1,1999", kind=kind)
    assert route._repr_png_() == pickle.loads(pickle.dumps(route))._repr_png_() == picture
    assert distance.path((0, 2)).tolist() == [[0, 0], [0, 1], [0, 2]]
    assert tree.costs.tolist() == [[0, 2], [2, 0]]
    assert grid.route((0, 0), (2, 2)).cost == 4 and not grid.connects((0, 0), (0, 2))


def test_regions_go_by_the_values_as_they_were_given():
    grid = Grid(costs=[[1, 3, 1, np.nan]])
    grid.update("value=3", kind="solid")
    grid.update("value=3", kind="open")
    grid.update("nodata", cost=0.5)
    assert grid.costs.tolist() == [[1, 3, 1, 0.5]] and grid.values.tolist() == [[1, 3, 1, None]]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "needs kind or cost"),
        ({"kind": "door"}, "open, wall, solid"),
        ({"cost": -1}, "negative"),
        ({"cost": np.nan}, "solid"),
        ({"kind": "wall"}, "give it a cost"),
    ],
)
def test_a_refused_update_changes_nothing(change, words):
    grid = Grid(costs=[[1, 2, np.nan]])
    with pytest.raises(ValueError, match=words):
        grid.update("0,0:0,2", **change)
    assert grid.route((0, 0), (0, 1)).cost == 2


def test_threads_lose_no_update():
    grid = Grid(costs=np.ones((2, 400)))

    def work(col):
        grid.update((1, col), cost=2)
        return grid.route((0, 0), (0, 399)).cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(400))) == {399}
    assert (grid.costs[1] == 2).all()


def test_a_stored_room_keeps_its_rules(tmp_path):
    tiles = np.zeros((50, 50), int)
    tiles[1:, 25] = 1
    (tmp_path / "room.txt").write_text("".join(map(str, tiles.flat)))
    room = read(tmp_path / "room.txt")
    assert room.route((20, 24), (20, 26), breaches=1).status == "unreachable"
    assert read(tmp_path / "room.txt", through_exits=True).route((20, 24), (20, 26)).cost == 40
    stored = pickle.loads((Path(__file__).parent / "stored" / "room.pickle").read_bytes())
    assert [grid.route((20, 24), (20, 26), breaches=1).cost for grid in stored] == [2, 40]
