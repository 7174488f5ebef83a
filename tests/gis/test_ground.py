"""With no flag, lengths and areas are those of the ground: pyproj's geodesics, to 0.5%."""

import numpy as np
import pyproj
import pytest
from rasterio import Affine
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

SHAPE = (60, 150)
# The CRS, the position of the map's middle, and a cell's width in its unit.
MAPS = {
    "albers": ("EPSG:5070", -96, 38, 30_000),
    "albers-fine": ("EPSG:5070", -120, 48, 300),
    "lambert": ("EPSG:3347", -95, 65, 25_000),
    "polar": ("EPSG:3413", 0, 89, 40_000),
    "polar-fine": ("EPSG:3031", 30, -60, 2000),
    "sinusoidal": ("+proj=sinu +R=6371007.181", 120, 55, 927),
    "mollweide": ("ESRI:54009", 100, -40, 10_000),
    "mercator": ("EPSG:3857", 10, 65, 50_000),
    "feet": ("EPSG:2263", -73.9, 40.7, 100),
    "lonlat": ("EPSG:4326", 10, 70, 0.2),
    "mars": ("+proj=eqc +R=3396190", 10, 50, 5000),
}


@pytest.fixture(params=[0, 25], ids=["north-up", "rotated"])
def turn(request):
    return request.param


class Placed:
    def __init__(self, command, name, turn, values):
        text, lon, lat, size = MAPS[name]
        crs = pyproj.CRS(text)
        self.lonlat, self.geod = pyproj.Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True), crs.get_geod()
        middle = Affine.translation(*self.lonlat.transform(lon, lat, direction="INVERSE"))
        self.transform = middle @ Affine.rotation(turn) @ Affine.scale(size, -size) @ Affine.translation(-75, -30)
        self.path = command.raster(values, crs=crs.to_wkt(), transform=self.transform)

    def at(self, rows, cols):
        return self.lonlat.transform(*(self.transform @ (cols, rows)))

    def metres(self, one, other):
        one, other = (np.add(cells, 0.5) for cells in np.broadcast_arrays(one, other))
        return self.geod.inv(*self.at(*one.T), *self.at(*other.T))[2]


@pytest.mark.parametrize("name", MAPS)
def test_cost_distance(command, rng, name, turn):
    costs = rng.uniform(1, 3, SHAPE)
    placed, cells = Placed(command, name, turn, costs), np.argwhere(costs)
    starts = np.tile(cells, (4, 1))
    ends = starts + np.repeat([[0, 1], [1, 0], [1, 1], [1, -1]], len(cells), axis=0)
    inside = ((ends >= 0) & (ends < SHAPE)).all(axis=1)
    starts, ends = starts[inside], ends[inside]
    weights = placed.metres(starts, ends) * (costs[tuple(starts.T)] + costs[tuple(ends.T)]) / 2
    graph = coo_array((weights, [np.ravel_multi_index(end.T, SHAPE) for end in (starts, ends)]), (costs.size,) * 2)
    command.json("cost-distance", placed.path, "--from", "0,7", "--out", "cost.npy")
    expected = dijkstra(graph, directed=False, indices=7).reshape(SHAPE)
    np.testing.assert_allclose(np.load(command.folder / "cost.npy"), expected, rtol=5e-3)
    route = command.json("route", placed.path, "--from", "0,7", "--to", "55,140")
    assert route["cost"] == pytest.approx(expected[55, 140], rel=5e-3)
    assert route["length"] == pytest.approx(placed.metres(route["path"][:-1], route["path"][1:]).sum(), rel=5e-3)


@pytest.mark.parametrize("name", MAPS)
def test_growth(command, name, turn):
    placed = Placed(command, name, turn, np.full(SHAPE, 2.0))
    cells = np.argwhere(np.ones(SHAPE))
    apart = np.min([placed.metres(cells, [[20, col]]) for col in range(40, 46)], axis=0).reshape(SHAPE)
    for reach in np.quantile(apart, [0.01, 0.6]):
        grown = command.cells(placed.path, f"20,40:20,45+{reach:.3f}m")
        assert grown[apart < 0.995 * reach].all()
        assert not grown[apart > 1.005 * reach].any()


@pytest.mark.parametrize("name", MAPS)
def test_area(command, name, turn):
    heights = np.zeros(SHAPE)
    heights[3:13, 5:15] = 5
    placed = Placed(command, name, turn, heights)
    side = np.arange(10)
    rows = np.concatenate([3 + 0 * side, 3 + side, 13 + 0 * side, 13 - side])
    cols = np.concatenate([5 + side, 15 + 0 * side, 15 - side, 5 + 0 * side])
    expected = abs(placed.geod.polygon_area_perimeter(*placed.at(rows, cols))[0]) / 1e6
    (level,) = command.json("melt", placed.path, "--rule", "level", "--levels", 1)["levels"]
    assert level["area_km2"] == pytest.approx(expected, rel=5e-3)


def test_a_whole_world_with_corners_off_the_earth(command):
    transform = Affine(100_000, 0, -18_000_000, 0, -100_000, 9_000_000)
    path = command.raster(np.full((180, 360), 2, "uint8"), crs="ESRI:54009", transform=transform)
    lonlat = pyproj.Transformer.from_crs("ESRI:54009", 4326, always_xy=True)
    for start, goal in [("90,1", "80,9"), ("1,170", "9,200"), ("150,50", "140,60")]:
        route = command.json("route", path, "--wrap", "none", "--from", start, "--to", goal)
        line = lonlat.transform(*(transform @ (np.array(route["path"]).T[::-1] + 0.5)))
        assert route["length"] == pytest.approx(pyproj.Geod(ellps="WGS84").line_length(*line), rel=5e-3)


def test_utm_keeps_its_own_lengths(command):
    route = command.json("route", command.raster(np.full((4, 5), 2, "uint8")), "--from", "0,0", "--to", "0,4")
    assert (route["length"], route["cost"], route["rules"]["units"]) == (120, 240, "metres")


@pytest.mark.parametrize(
    ("place", "named"),
    [
        ({"crs": None, "transform": Affine(0.01, 0, 8, 0, -0.01, 46)}, "--crs"),
        ({"crs": "+proj=vandg +datum=WGS84"}, "--units map"),
    ],
)
def test_unknown_metres_stop_only_the_jobs_that_need_them(command, place, named):
    path, ends = command.raster(np.full((4, 5), 2, "uint8"), **place), ["--from", "0,0", "--to", "0,4"]
    assert named in command.refusal("route", path, *ends)
    assert named in command.refusal("cut", path, *ends, "--price", "length")
    assert command.json("route", path, *ends, "--units", "cells")["cost"] == 8
    assert command.json("cut", path, *ends)["status"] == "cut"
    assert command.json("melt", path, "--rule", "level", "--levels", 1)["levels"][0].get("area_km2") is None


def test_heights_in_feet(command):
    heights, walk = np.array([[0.0, 10, 20]]), ["--walk", "tobler", "--from", "0,0", "--to", "0,2"]
    place = {"transform": Affine(100, 0, 1e6, 0, -100, 2e5), "crs": "EPSG:2263"}
    seconds = [2 * 0.6 * 30.48 * np.exp(3.5 * (rise / 30.48 + 0.05)) for rise in (3.048, 10)]
    plain = command.raster(heights, **place)
    stated = command.raster(heights, "stated.tif", lambda file: file.set_band_unit(1, "ft"), **place)
    assert "value*0.3048" in command.refusal("route", plain, *walk)
    assert "feet" in command.refusal("route", stated, "--costs", "unit", "--elevation", plain, *walk)
    for flags, expected in [
        ([stated], seconds[0]),
        ([plain, "--costs", "unit", "--elevation", stated], seconds[0]),
        ([plain, "--elevation", "value*0.3048"], seconds[0]),
        ([plain, "--elevation", "value"], seconds[1]),
    ]:
        assert command.json("route", *flags, *walk)["cost"] == pytest.approx(expected, rel=1e-4)
