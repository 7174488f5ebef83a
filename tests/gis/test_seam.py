"""A globe has no seam: for steps, for shapes that are read, and for GeoJSON that is written."""

import json

import numpy as np
import pyproj
import pytest
import shapely
from rasterio import Affine, features
from shapely.geometry import shape

GEOD = pyproj.Geod(ellps="WGS84")
GLOBES = {
    "atlantic": ("EPSG:4326", Affine(10, 0, -180, 0, -10, 90), (18, 36)),
    "pacific": ("EPSG:4326", Affine(10, 0, 0, 0, -10, 90), (18, 36)),
    "nodes": ("EPSG:4326", Affine(10, 0, -185, 0, -10, 90), (18, 37)),
    "mercator": ("EPSG:3857", Affine(1_113_194.9079327357, 0, -20_037_508.342789244, 0, -1e6, 9e6), (18, 36)),
}
PARTS = {
    "fiji": ("EPSG:32760", Affine(9000, 0, 650_000, 0, -9000, 8_200_000), (18, 36)),
    "arctic": ("EPSG:3413", Affine(1e5, 0, -1_830_000, 0, -1e5, 940_000), (18, 36)),
    "antarctic": ("EPSG:3031", Affine(1e5, 0, -1_830_000, 0, -1e5, 940_000), (18, 36)),
}


def raster(command, name, values=None):
    crs, transform, size = (GLOBES | PARTS)[name]
    return command.raster(np.full(size, 1.5) if values is None else values, crs=crs, transform=transform)


def written(command):
    return [shape(one["geometry"]) for one in json.loads((command.folder / "out.geojson").read_text())["features"]]


def save(command, kind, coordinates):
    (command.folder / "in.geojson").write_text(json.dumps({"type": kind, "coordinates": coordinates}))
    return "in.geojson"


@pytest.mark.parametrize("name", GLOBES)
@pytest.mark.parametrize(("west", "east"), [(156, -154), (-24, 26)])
def test_a_route_takes_the_short_way_and_is_cut_at_180(command, name, west, east):
    ends = ["--from", f"lonlat:{west},4", "--to", f"lonlat:{east},4"]
    route = command.json("route", raster(command, name), *ends, "--out", "out.geojson")
    assert route["rules"]["wrap"] == "x"
    assert route["length"] == pytest.approx(GEOD.line_length([0, 50], [5, 5]), rel=5e-3)
    line = written(command)[0]
    assert line.length == pytest.approx(50)
    assert np.abs(shapely.get_coordinates(line)[:, 0]).max() <= 180


@pytest.mark.parametrize("name", ["atlantic", "nodes"])
def test_the_globe_has_its_area_once(command, name):
    (level,) = command.json("melt", raster(command, name), "--rule", "level", "--levels", 1)["levels"]
    assert level["area_km2"] == pytest.approx(510_065_622)


def test_a_seam_that_cannot_be_joined_is_refused(command):
    transform = Affine(100_000, 0, -18_100_000, 0, -100_000, 9_100_000)
    path = command.raster(np.full((182, 362), 2, "uint8"), crs="ESRI:54009", transform=transform)
    assert "--wrap none" in command.refusal("route", path, "--from", "90,5", "--to", "90,355")
    assert "--wrap none" in command.refusal("melt", path, "--rule", "level")


@pytest.mark.parametrize("name", ["atlantic", "pacific", "mercator", *PARTS])
def test_outlines_are_valid_and_hold_their_cells(command, rng, name):
    crs, transform, size = (GLOBES | PARTS)[name]
    rows, cols = np.indices(size) + 0.5
    centres = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*(transform @ (cols, rows)))
    for share in [0.5, 0.75, 0.9]:
        land = rng.random(size) < share
        path = raster(command, name, np.where(land, 5.0, 0.0))
        command.json("melt", path, "--rule", "level", "--wrap", "none", "--at", 1, "--out", "out.geojson")
        polygons = [part for one in written(command) if one.area for part in shapely.get_parts(one)]
        assert all(part.is_valid and part.exterior.is_ccw for part in polygons)
        assert np.abs(shapely.get_coordinates(polygons)[:, 0]).max() <= 180
        held = shapely.contains_xy(np.array(polygons)[:, None, None], (centres[0] + 180) % 360 - 180, centres[1])
        np.testing.assert_array_equal(held.sum(axis=0), land)


@pytest.mark.parametrize("name", ["atlantic", "pacific"])
@pytest.mark.parametrize(
    ("ring", "boxes"),
    [
        ([[158, -21], [-162, -21], [-162, 12], [158, 12]], [(158, -21, 198, 12)]),
        ([[-180, -21], [180, -21], [180, 12], [-180, 12]], [(-180, -21, 180, 12)]),
        ([[0, -62], [120, -62], [-120, -62]], [(-180, -90, 180, -62)]),
    ],
)
def test_a_long_edge_goes_the_short_way(command, name, ring, boxes):
    _, transform, size = GLOBES[name]
    copies = [
        shapely.box(west + turn, south, east + turn, north)
        for west, south, east, north in boxes
        for turn in (-360, 0, 360)
    ]
    found = command.cells(raster(command, name), save(command, "Polygon", [[*ring, ring[0]]]))
    np.testing.assert_array_equal(found, features.rasterize(copies, size, transform=transform))


def test_a_track_may_touch_the_meridian_and_circle_the_globe(command):
    path = raster(command, "atlantic")
    assert command.cells(path, save(command, "LineString", [[175, 5], [180, 5], [-180, 5], [-175, 5]])).sum() == 2
    spiral = [[(lon + 180) % 360 - 180, -50 + lon / 15] for lon in range(5, 1500, 100)]
    assert command.cells(path, save(command, "LineString", spiral))[5:14].any(axis=1).all()


def test_shipping_distances_among_three_oceans(command, data):
    (command.folder / "ports.csv").write_text(
        "name,lon,lat\nYokohama,139.65,35.45\nLos Angeles,-118.27,33.73\nMumbai,72.85,18.95\nLisbon,-9.14,38.7\n"
    )
    path, rules = data / "geotiff" / "world_landmask.tif", ["--costs", "unit", "--solid", "value=1"]
    network = command.json("network", path, *rules, "--sites", "ports.csv", "--snap", "100km", "--out", "out.geojson")
    assert network["costs"][0][1] == pytest.approx(9.4e6, rel=0.02)
    for line in shapely.get_parts([one for one in written(command) if one.length]):
        assert np.abs(np.diff(shapely.get_coordinates(line)[:, 0])).max() < 180
