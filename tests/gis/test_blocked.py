"""Barriers hold, and points on blocked cells move."""

import json

import numpy as np
import pytest
import shapely
from rasterio import Affine

PLACE = {"transform": Affine(10, 0, 500_000, 0, -10, 4_000_000)}
CRS = {"type": "name", "properties": {"name": "EPSG:32612"}}


def save(command, *geometries):
    """Shapes whose x counts columns and whose y counts rows."""
    placed = (shapely.transform(one, lambda xy: np.transpose(PLACE["transform"] @ xy.T)) for one in geometries)
    named = [
        {"type": "Feature", "properties": {"name": f"P{n}"}, "geometry": one.__geo_interface__}
        for n, one in enumerate(placed)
    ]
    (command.folder / "in.geojson").write_text(json.dumps({"type": "FeatureCollection", "crs": CRS, "features": named}))
    return "in.geojson"


def test_no_side_step_passes_through_a_polygon(command, rng):
    path, centres = command.raster(np.full((20, 25), 2.0), **PLACE), np.argwhere(np.ones((20, 25)))
    for width in [0.02, 0.3, 2]:
        river = shapely.LineString(rng.uniform(-5, 30, (5, 2))).buffer(width)
        command.json("cost-distance", path, "--solid", save(command, river), "--from", "0,0:19,24", "--out", "open.npy")
        is_open = np.load(command.folder / "open.npy") == 0
        needed = shapely.contains_xy(river, *(centres.T[::-1] + 0.5)).reshape(is_open.shape)
        assert not (is_open & needed).any()
        inside = needed.copy()
        for step in [0, 1], [1, 0]:
            starts = centres[(centres + step < is_open.shape).all(axis=1)]
            links = shapely.linestrings(np.stack([starts, starts + step], axis=1)[..., ::-1] + 0.5)
            starts = starts[shapely.intersects(links, river)]
            assert not (is_open[tuple(starts.T)] & is_open[tuple((starts + step).T)]).any()
            starts = starts[~inside[tuple(starts.T)] & ~inside[tuple((starts + step).T)]]
            needed[tuple(starts.T)] = needed[tuple((starts + step).T)] = True
        assert (is_open | needed).all()


@pytest.fixture
def island(command):
    costs = np.full((11, 11), 2.0)
    costs[2:9, 2:9] = np.nan
    return command.raster(costs, **PLACE)


@pytest.mark.parametrize("flag", ["--from", "--sites"])
def test_a_point_moves_to_the_side_that_it_is_nearest(command, island, flag):
    points = save(command, shapely.Point(2.2, 2.4), shapely.Point(8.4, 8.9), shapely.Point(0.5, 9.5))
    warning = command.run("cost-distance", island, flag, points, "--out", "cost.npy").stderr
    assert np.argwhere(np.load(command.folder / "cost.npy") == 0).tolist() == [[2, 1], [9, 0], [9, 8]]
    assert '"P0" by 7 m, "P1" by 6 m' in warning


@pytest.mark.parametrize("flag", ["--from", "--sites"])
def test_points_that_cannot_move_are_all_listed(command, island, flag):
    question = ["cost-distance", island, flag, save(command, shapely.Point(4.5, 5.5), shapely.Point(5.5, 7.5))]
    assert '"P0" at 5,4, "P1" at 7,5' in command.refusal(*question)
    for snap in [2, "25m"]:
        assert "P1" not in command.refusal(*question, "--snap", snap)
    for snap in [3, "0.03km"]:
        assert command.json(*question, "--snap", snap, "--out", "cost.npy")["rules"]["snap"] == str(snap)
        assert np.argwhere(np.load(command.folder / "cost.npy") == 0).tolist() == [[5, 1], [9, 5]]


def test_a_typed_position_moves_only_when_asked(command, island):
    assert command.run("route", island, "--from", "0,0", "--to", "2,5").returncode == 1
    assert command.json("route", island, "--from", "0,0", "--to", "2,5", "--snap", 1)["path"][-1] == [1, 5]


@pytest.mark.parametrize("barrier", [["--walls", "value=9"], ["--solid", "value=9"], ["--costs", "9=inf,*=1"]])
def test_a_diagonal_barrier_holds(command, barrier):
    path = command.raster(np.where(np.eye(4), 9, 2).astype("uint8"))
    assert command.run("route", path, *barrier, "--from", "0,3", "--to", "3,0").returncode == 1
