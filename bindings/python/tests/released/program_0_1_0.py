"""A program that uses all of release 0.1.0, as its users could have written it. It is never edited.

It writes files, so run it in an empty folder.
"""

import copy
import pickle
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import gridcleave
from gridcleave import (
    Cut,
    Grid,
    GridcleaveWarning,
    Melt,
    MemoryLimitError,
    ProofPath,
    Region,
    Route,
    Routes,
    Tradeoff,
    melt,
    read,
)

WALLS = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]], bool)
COSTS = np.array([[1, 5, 2, 1], [1, 3, 4, 1], [1, -1, 6, 1]], np.int16)
RIDGE = [[0, 0, 0, 0, 0], [0, 9, 4, 7, 0], [0, 0, 0, 0, 0]]
TRANSFORM = (300000.0, 30.0, 0.0, 4100000.0, 0.0, -30.0)
LIMITS = {"max_memory": "1G", "threads": 1}
KINDS = ["png", "tif", "asc", "npy", "geojson", "csv"]


class Affine:
    def to_gdal(self):
        return TRANSFORM


def raises(kind, call):
    try:
        call()
    except kind:
        return True
    return False


def saves(result, kinds):
    for kind in kinds:
        result.save(f"saved.{kind}")
        result.save(path=Path(f"again.{kind}"))
        assert Path(f"saved.{kind}").read_bytes() == Path(f"again.{kind}").read_bytes() != b""


def grids():
    grid = Grid(WALLS, np.full((3, 3), 2), 8, 1.5, "mean")
    assert (grid.shape, grid.format, grid.transform, grid.epsg) == ((3, 3), None, None, None)
    assert (grid.rules["connectivity"], grid.rules["diagonal"], grid.rules["charge"]) == ("8", 1.5, "mean")
    assert grid.walls.tolist() == WALLS.tolist()
    assert grid.route((0, 0), (0, 2)).cost == 10
    assert repr(grid) == "<Grid 3×3, connectivity 8>"

    place = {"transform": Affine(), "epsg": 32612, "units": "map"}
    grid = Grid(walls="value=5", costs=COSTS, solid=(2, 2), nodata=-1, connectivity="8-strict", **place, **LIMITS)
    assert (grid.transform, grid.epsg) == (TRANSFORM, 32612)
    assert np.argwhere(grid.solid).tolist() == [[2, 1], [2, 2]]
    assert grid.values.dtype == np.int16
    assert grid.values.tolist()[2] == [1, None, 6, 1]
    assert grid.costs[1].tolist() == [1, 3, 4, 1]
    assert grid.route(source="xy:300015,4099985", target=(1, 0)).length == 30
    assert Grid(walls=[[0, np.nan, 0]]).solid.tolist() == [[False, True, False]]
    assert Grid(costs=np.ma.array([[1, 2]], mask=[[0, 1]])).solid.tolist() == [[False, True]]


def files():
    Path("room.txt").write_text("S~.\n.#T\n")
    Path("costs.csv").write_text("~,4\n")
    for costs in ({"~": 4}, "~=4", "costs.csv", Path("costs.csv")):
        assert read("room.txt", costs=costs).route().cost == 6
    assert read(path=Path("room.txt"), format="text", walls="char:~").route(breaches=1).cost == 3

    Grid(costs=np.abs(COSTS), transform=TRANSFORM, epsg=32612).field((0, 0), out="field.tif")
    rules = {"connectivity": 4, "charge": "enter", "units": "map"}
    grid = read("field.tif", band=1, nodata=5, solid=(2, 3), costs="unit", **rules, **LIMITS)
    assert (grid.format, grid.transform, grid.epsg) == ("geotiff", TRANSFORM, 32612)
    assert grid.route((0, 0), (0, 2)).cost == 120
    assert read("field.tif", costs=np.full((3, 4), 2), diagonal=1).route((0, 0), (2, 2)).cost == 4

    np.save("coast.npy", [[5, -2], [-2, 5]])
    assert melt(read("coast.npy", connectivity=8, charge="mean"), "level").timeline["pieces"][0] == 1
    assert raises(FileNotFoundError, lambda: read("absent.txt"))


def regions():
    grid = Grid(costs=np.arange(1, 13).reshape(3, 4))
    mask = np.zeros((3, 4), bool)
    mask[0, 1] = mask[2, 3] = True
    np.save("mask.npy", mask)
    forms: list[Region] = [[(0, 1), (2, 3)], np.argwhere(mask), mask, "value=2,12", ["0,1", (2, 3)], {(0, 1), (2, 3)}]
    for region in [*forms, "mask.npy", Path("mask.npy")]:
        assert ((grid.field(region) == 0) == mask).all()


def routes():
    grid, shares = Grid(walls=WALLS), []
    route = grid.route((0, 0), (0, 2), 1, True, field="field.npy", out="route.npy", progress=shares.append, **LIMITS)
    assert isinstance(route, Route)
    assert (route.status, route.cost, route.steps, route.length) == ("found", 2, 2, 2)
    assert (route.breaches_needed, route.error, route.rules["breaches"], shares[-1]) == (None, None, 1, 1)
    assert (route.path.tolist(), route.breached.tolist()) == ([[0, 0], [0, 1], [0, 2]], [[0, 1]])
    assert route.tradeoff == [{"breaches": 0, "cost": 6}, {"breaches": 1, "cost": 2}]
    assert isinstance(route.tradeoff[0], Tradeoff)
    assert (route.tradeoff[1].breaches, route.tradeoff[1].cost) == (1, 2)
    assert repr(route) == "<Route found: cost 2, 2 steps, 1 breach>"
    assert np.load("route.npy")[0].tolist() == [1, 2, 1]
    assert route._repr_png_().startswith(b"\x89PNG")
    saves(route, KINDS)
    assert [grid.route((0, 0), (0, 2), breaches=budget, tradeoff=False).cost for budget in ("any", "fewest")] == [2, 6]

    stuck = Grid(walls=[[0, 1, 0]]).route((0, 0), (0, 2))
    assert (stuck.status, stuck.cost, stuck.breaches_needed, stuck.path.shape) == ("unreachable", None, 1, (0, 2))

    field = grid.field(source=(0, 0), breaches=1, out=["a.npy", "a.png"], progress=shares.append, **LIMITS)
    assert (type(field), field.dtype) == (np.ndarray, np.float64)
    assert field.tolist() == np.load("field.npy").tolist() == np.load("a.npy").tolist() == grid.field("0,0", 1).tolist()
    field[0, 0] = 7

    queries = [[0, 0, 0, 2], [0, 0, 0, 1], [0, 1, 0, 0]]
    many = grid.routes(queries, 0, True, out="many.csv", progress=shares.append, **LIMITS)
    assert isinstance(many, Routes)
    assert isinstance(many, Sequence)
    assert [route.status for route in many] == ["found", "unreachable", "error"]
    assert (len(many), len(many[1:]), many.queries.tolist(), many[0].path.shape) == (3, 2, queries, (0, 2))
    assert many[0].tradeoff == [{"breaches": 0, "cost": 6}]
    assert many[2].error
    np.testing.assert_array_equal(many.costs, [6, np.inf, np.nan])
    saves(many, ["csv"])
    Path("queries.csv").write_text("from_row,from_col,to_row,to_col\n0,0,0,2\n")
    assert grid.routes(queries="queries.csv", breaches=1, tradeoff=False).costs.tolist() == [2]
    assert grid.routes([((0, 0), (2, 2))]).costs.tolist() == [4]
    return [route, many, route.tradeoff]


def cuts():
    grid = Grid(walls=np.zeros((1, 6)))
    cut = grid.cut("left", "right", (0, 1), "source", True, True, out="cut.npy", progress=lambda _: None, **LIMITS)
    assert isinstance(cut, Cut)
    assert (cut.status, cut.cost, cut.cells.tolist(), cut.inside, cut.leak.shape) == ("cut", 1, [[0, 2]], 2, (0, 2))
    assert cut.chokepoints.tolist() == [[0, 2], [0, 3], [0, 4]]
    assert cut.inside_mask.tolist() == [[True, True, False, False, False, False]]
    assert (cut.rules["nearest"], repr(cut)) == ("source", "<Cut of 1 cell: cost 1, 2 inside>")
    assert isinstance(cut.proof, list)
    (path,) = cut.proof
    assert isinstance(path, ProofPath)
    assert isinstance(path, dict)
    assert path.amount == path["amount"] == 1
    assert path.path.tolist() == path["path"].tolist() == [[0, col] for col in range(6)]
    assert np.load("cut.npy").tolist() == [[1, 1, 2, 0, 0, 0]]
    assert cut._repr_png_().startswith(b"\x89PNG")
    saves(cut, KINDS)

    options = {"nearest": "target", "proof": False, "chokepoints": False}
    leaky = grid.cut(source=(0, 0), target=(0, 2), no_build="0,1", **options)
    assert (leaky.status, leaky.cost, leaky.inside, leaky.inside_mask) == ("impossible", None, None, None)
    assert (len(leaky.leak), leaky.proof, leaky.chokepoints) == (3, None, None)
    assert Grid(walls=np.zeros((3, 3))).cut((1, 1), "outside").cost == 4
    assert Grid(walls=[[0, 1, 0]]).cut("left", "right").status == "sealed"
    return [cut, cut.proof]


def melts():
    place = {"nodata": -1, "transform": TRANSFORM, "epsg": 32612}
    extras = {"at": 5, "out": "pieces.npy", "progress": lambda _: None}
    story = melt(RIDGE, "flood", 4, 0, 1, "top", (1, 1), (1, 3), **place, **extras, **LIMITS)
    assert isinstance(story, Melt)
    assert (story.status, story.first_split, story.rules["rule"]) == ("splits", 4, "flood")
    assert (story.parted, story.neck, story.cause) == (4, (1, 2), "neck")
    assert (story.loss.dtype, story.loss.tolist()) == (np.float64, RIDGE)
    assert story.timeline.dtype.names == ("time", "pieces", "area", "largest")
    assert story.timeline.tolist() == [(0, 1, 3, 3), (4, 2, 2, 1), (7, 1, 1, 1), (9, 0, 0, 0)]
    assert story.lineage.dtype.names == ("id", "parent", "born", "ended", "area", "cell", "neck")
    assert story.lineage["parent"].tolist() == [-1, 0, 0]
    assert story.pieces_at(t=5).dtype == np.uint32
    assert story.pieces_at(5).tolist() == np.load("pieces.npy").tolist() == [[0] * 5, [0, 1, 0, 2, 0], [0] * 5]
    assert repr(story) == "<Melt splits: first at 4, at most 2 pieces, parted at 4 (neck)>"
    assert story._repr_png_().startswith(b"\x89PNG")
    saves(story, [*KINDS, "gif"])
    story.save("later.npy", 8)
    story.save("same.npy", at=8)
    assert np.load("later.npy").sum() == np.load("same.npy").sum() == 1

    rules = {"rule": "level", "connectivity": 8, "start": 5, "min_size": 2, "sea": None, "source": None, "target": None}
    assert melt(heights=RIDGE, **rules).status == "vanishes"
    assert melt([[1, 1]]).status == "holds"
    return [story]


def faults():
    assert issubclass(GridcleaveWarning, UserWarning)
    assert issubclass(MemoryLimitError, MemoryError)
    assert issubclass(MemoryLimitError, ValueError)
    assert raises(MemoryLimitError, lambda: Grid(costs=np.ones((300, 300))).field("left", max_memory=1024))
    assert raises(ValueError, lambda: Grid(walls=WALLS).route((0, 0), (9, 9)))
    assert raises(ValueError, lambda: melt(RIDGE).pieces_at(-1))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert raises(GridcleaveWarning, lambda: Grid(walls=WALLS).route((0, 0), (0, 1)))


def main():
    warnings.simplefilter("ignore", GridcleaveWarning)
    assert isinstance(gridcleave.__version__, str)
    grids()
    files()
    regions()
    faults()
    for result in [Grid(walls=WALLS), *routes(), *cuts(), *melts()]:
        assert repr(copy.deepcopy(pickle.loads(pickle.dumps(result)))) == repr(result)
    print("all is as it was")


if __name__ == "__main__":
    main()
