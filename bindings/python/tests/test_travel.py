"""Walks, budgets, cost distances and networks."""

import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from plain import fields

from gridcleave import Grid, melt, read

pytestmark = pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning")
RNG = np.random.default_rng(7)
COSTS, WALLS = RNG.integers(1, 9, (9, 11)), RNG.random((9, 11)) < 0.25
HEIGHTS = RNG.normal(0, 0.3, (9, 11))
SITES = {"a": (0, 0), "b": (8, 10), 3: (4, 5)}
WALLS[0, 0] = WALLS[8, 10] = WALLS[4, 5] = False
GRID = Grid(walls=WALLS, costs=COSTS, connectivity=8)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def twin(thing):
    return pickle.loads(pickle.dumps(thing))


def tobler(slope):
    return 0.6 * math.exp(3.5 * abs(slope + 0.05))


def test_a_walk_needs_only_heights():
    heights = np.array([[-1, -0.5, -9999]])
    grid = Grid(elevation=heights, walk="tobler", nodata=-9999)
    heights[:] = 0
    assert grid.route((0, 0), "value>-1").cost == pytest.approx(tobler(0.5))
    assert grid.route((0, 1), (0, 0)).cost == pytest.approx(tobler(-0.5))
    assert (grid.format, grid.solid.tolist(), grid.rules["walk"]) == (None, [[False, False, True]], "tobler")
    assert melt(grid, "level", start=-2).loss[0, :2].tolist() == [-1, -0.5]
    assert Grid(elevation=[[0, 1], [1, 0]], max_slope=50).route((0, 0), (1, 1)).cost == 2
    assert not Grid(elevation=[[0, 1]], max_slope=40).connects("left", "right")


def test_costs_are_a_walks_friction_even_where_they_equal_the_heights():
    assert Grid(costs=[[3, 3]], elevation=[[3, 3]], walk="tobler").field("left")[0, 1] == pytest.approx(3 * tobler(0))
    grid = Grid(costs=[[1, 2, 7]], elevation=[[-1, -1, np.nan]], nodata=-1, walk="naismith")
    assert grid.field("left")[0].tolist() == pytest.approx([0, 2.72, np.inf])
    assert grid.values.tolist() == [[1, 2, 7]]


def test_budgets_in_spans_and_hit_points():
    river = Grid(walls=[[0, 1, 1, 1, 0]])
    bridge = river.route("left", "right", 2, span=2)
    assert (bridge.breaches, len(bridge.breached)) == (2, 3)
    assert repr(bridge) == "<Route found: cost 4, 4 steps, 2 breaches>"
    assert river.field("left", 1, span=3)[0, 4] == 4
    hard = Grid(walls=[[0, 1, 1, 0]], hardness=[[0, 10**6, 5, 0]])
    assert hard.route("left", "right").breaches_needed == hard.route("left", "right", "any").breaches == 10**6 + 5
    assert Grid(walls="value=9", costs=[[1, 9, 1]], hardness={9: 4}).route("left", "right").breaches_needed == 4


def test_where_no_route_arrives():
    grid = Grid(walls=[[0, 0, 1, 0]])
    partial = grid.route("left", "right", closest=True)
    assert (partial.status, partial.path.tolist()) == ("partial", [[0, 0], [0, 1]])
    quick = twin(grid.route("left", "right", breaches_needed=False))
    assert (quick.breaches_needed, repr(quick)) == (None, "<Route unreachable: within this budget>")
    gap = [[0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]
    assert [Grid(walls=gap, size=size).connects((0, 0), (0, 3)) for size in (1, 2)] == [True, False]


def test_a_batch_with_paths():
    queries = [[0, 0, 8, 10], [4, 5, 0, 0]]
    routes = twin(GRID.routes(queries, "any", paths=True, out="routes.geojson"))
    for route, query in zip(routes, queries, strict=True):
        assert [*route.path[0], *route.path[-1]] == query
        assert len(route.path) == route.steps + 1
    routes.save("again.geojson")
    assert Path("again.geojson").read_text() == Path("routes.geojson").read_text()
    assert routes._repr_png_() != routes[0]._repr_png_()
    assert GRID.routes(queries)._repr_png_() is None
    with pytest.raises(ValueError, match="paths=True"):
        GRID.routes(queries).to_geopandas()


@pytest.mark.parametrize("breaches", [0, 1, "any"])
@pytest.mark.parametrize("to_source", [False, True])
def test_a_cost_distance_agrees_with_routes(breaches, to_source):
    fresh = GRID.cost_distance(sites=SITES, breaches=breaches, to_source=to_source, max_cost=16)
    for found in (fresh, twin(fresh)):
        assert (found.sites, found.reached) == (["a", "b", "3"], np.isfinite(found.costs).sum())
        assert (found.directions is None) == (breaches == 1)
        for cell in map(tuple, np.argwhere(~WALLS)):
            ends = (cell, list(SITES.values())) if to_source else (list(SITES.values()), cell)
            cost, path = GRID.route(*ends, breaches).cost, found.path(cell)[:: -1 if to_source else 1].tolist()
            if cost is None or cost > 16:
                assert (found.costs[cell], found.allocation[cell], path) == (np.inf, 0, [])
            else:
                assert found.costs[cell] == pytest.approx(cost)
                assert (tuple(path[0]), tuple(path[-1])) == (list(SITES.values())[found.allocation[cell] - 1], cell)


def test_layers_go_to_files_of_their_own():
    found = GRID.cost_distance((0, 0), out="costs.npy", allocation="allocation.npy", directions="directions.npy")
    for layer in ("costs", "allocation", "directions"):
        twin(found).save("again.npy", layer)
        for name in (f"{layer}.npy", "again.npy"):
            np.testing.assert_array_equal(np.load(name), getattr(found, layer), strict=True)
    assert found._repr_png_() == twin(found)._repr_png_()


def test_a_network_agrees_with_routes():
    network = twin(GRID.network(SITES, "any", corridor="corridor.npy"))
    wanted = [[GRID.route(one, other, "any").cost for other in SITES.values()] for one in SITES.values()]
    np.testing.assert_allclose(network.costs, wanted)
    assert [(link["from"], link.target) for link in network.links] == [("a", "b"), ("a", "3"), ("b", "3")]
    for link in twin(network.links):
        np.testing.assert_allclose(network.corridor[tuple(link.path.T)], 0, atol=1e-9)
    np.testing.assert_array_equal(np.load("corridor.npy"), network.corridor)
    assert repr(GRID.network(SITES, "any", "tree")) == "<Network of 3 sites: 2 links>"
    assert network._repr_png_().startswith(b"\x89PNG")


def test_forms_of_sites():
    labels = np.zeros(COSTS.shape)
    labels[0, 0], labels[8, 10], labels[4, 5] = 2, 2.5, 70
    np.save("labels.npy", labels)
    Path("sites.csv").write_text("town,row,col\na,0,0\nb,8,10\n3,4,5\n")
    wanted = GRID.network(SITES).costs.tolist()
    for names, network in [
        (["2", "2.5", "70"], GRID.network(labels)),
        (["2", "2.5", "70"], GRID.network(Path("labels.npy"))),
        (["a", "b", "3"], GRID.network("sites.csv", id="town")),
        (["1", "2", "3"], GRID.network([(0, 0), "8,10", labels == 70])),
        (["1", "2", "3"], GRID.network(np.array(list(SITES.values())))),
    ]:
        assert (network.sites, network.costs.tolist()) == (names, wanted)


def test_grids_pickle_with_their_ways_of_travel():
    np.save("costs.npy", COSTS)
    np.save("heights.npy", HEIGHTS)
    np.save("hardness.npy", COSTS.T.reshape(COSTS.shape))
    Path("hardness.csv").write_text("7,2\n8,3\n")
    grids = [
        Grid(elevation=HEIGHTS, walk="tobler", walls=WALLS, hardness=COSTS),
        Grid(costs=COSTS, elevation=np.ma.array(HEIGHTS, mask=WALLS), max_slope=30),
        Grid(costs=COSTS, size=2),
        read("heights.npy", walk="naismith"),
        read("costs.npy", elevation="heights.npy", walk="tobler", walls="value>6", hardness="hardness.csv"),
        read("costs.npy", window="1,1:7,8", elevation="heights.npy", max_slope=40),
        read("costs.npy", walls="value>6", hardness=Path("hardness.npy")),
        read("costs.npy", walls="value>6", hardness="7=2,8=3"),
    ]
    np.save("heights.npy", HEIGHTS[:, ::-1].astype(np.float32))
    data = pickle.dumps(grids)
    for path in Path().iterdir():
        path.unlink()
    for grid, other in zip(grids, pickle.loads(data), strict=True):
        budget = 0 if "size" in grid.rules else 2
        np.testing.assert_array_equal(twin(other).field("left", budget), grid.field("left", budget))
        assert (other.format, other.values.tolist()) == (grid.format, grid.values.tolist())
    assert fields(twin(grids[0].route("left", "right", 9))) == fields(grids[0].route("left", "right", 9))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Grid(elevation=HEIGHTS), "elevation.*walk"),
        (lambda: Grid(costs=COSTS, walk="tobler"), "elevation"),
        (lambda: Grid(elevation=HEIGHTS, walk="run"), "walk"),
        (lambda: Grid(elevation=HEIGHTS, walk="tobler", diagonal=1), "walk.*diagonal"),
        (lambda: Grid(costs=COSTS, elevation=HEIGHTS.T, walk="tobler"), "elevation.*11×9.*9×11"),
        (lambda: Grid(walls=[[1]], hardness=[[2.5]]), "hardness.*2.5"),
        (lambda: Grid(walls=[[0]], size=1.5), "size"),
        (lambda: GRID.route("left", "right", span=0), "span"),
        (lambda: GRID.cost_distance((0, 0), sites=SITES), "source.*sites"),
        (lambda: GRID.cost_distance((0, 0), 1, directions=True), "directions.*breaches"),
        (lambda: GRID.cost_distance((0, 0), out="a.tif", allocation="a.tif"), "allocation and out"),
        (lambda: GRID.cost_distance((0, 0)).path((9, 0)), "9,0"),
        (lambda: GRID.cost_distance((0, 0)).save("a.tif", "depth"), "layer.*allocation"),
        (lambda: GRID.network(), "sites"),
        (lambda: GRID.network({1: (0, 0), "1": (4, 5)}), "sites.*1"),
        (lambda: GRID.network({"far": (0, 99)}), "far.*0,99"),
        (lambda: GRID.network(SITES, id="name"), "id"),
        (lambda: GRID.network(SITES, links="some"), "links"),
        (lambda: GRID.network(SITES).to_xarray(), "corridor=True"),
    ],
)
def test_bad_input_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words) as raised:
        call()
    assert "--" not in str(raised.value)
