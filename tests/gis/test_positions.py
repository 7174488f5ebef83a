"""Positions, shapes and distances agree with GDAL, PROJ and scikit-image."""

import json
from typing import Any

import numpy as np
import pyproj
import pytest
import rasterio
from rasterio import Affine, features, warp
from skimage.graph import MCP_Geometric

PLACES = [
    ("EPSG:32612", -112.9, 37.3),
    ("EPSG:32756", 151.2, -33.9),
    ("EPSG:3857", 13.4, 52.5),
    ("EPSG:3035", 11.4, 47.3),
    ("EPSG:5070", -100.0, 40.0),
    ("EPSG:2263", -73.9, 40.7),
    ("EPSG:2056", 7.4, 46.9),
    ("EPSG:2154", 2.3, 48.8),
    ("EPSG:3031", 100.0, -75.0),
    ("EPSG:27700", -3.2, 55.9),
    ("EPSG:28992", 5.1, 52.1),
    ("EPSG:4269", -100.0, 40.0),
    ("EPSG:4326", 179.0, -17.0),
    ("EPSG:4807", 2.3, 48.8),
    ("EPSG:32612+5703", -112.9, 37.3),
    ("+proj=tmerc +lat_0=10 +lon_0=20 +k=0.9 +x_0=7000 +y_0=-50 +ellps=GRS80", 21.0, 12.0),
    ("+proj=tmerc +lon_0=9 +x_0=3500000 +ellps=bessel +towgs84=598.1,73.7,418.2,0.202,0.045,-2.455,6.7", 9.5, 50.0),
    ("+proj=utm +zone=19 +south +ellps=intl +towgs84=-288,175,-376", -70.0, -20.0),
    ("+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +x_0=1000 +y_0=20 +datum=WGS84", -110.0, 35.0),
    ("+proj=lcc +lat_0=40 +lon_0=-97 +lat_1=33 +lat_2=45 +x_0=60000 +y_0=900 +datum=NAD83 +units=us-ft", -90.0, 38.0),
    ("+proj=lcc +lat_0=42 +lat_1=42 +lon_0=5 +k_0=0.999 +x_0=200 +datum=WGS84", 6.0, 44.0),
    ("+proj=laea +lat_0=45 +lon_0=-100 +R=6370997", -90.0, 38.0),
    ("+proj=longlat +ellps=GRS80", 30.0, 60.0),
    ("+proj=longlat +ellps=GRS80 +pm=madrid", 3.0, 40.0),
    ("+proj=lcc +lat_0=46 +lat_1=46 +k_0=0.999 +x_0=600000 +ellps=GRS80 +pm=paris", 3.0, 47.0),
    ("EPSG:27572", 2.3, 48.8),
    ("ESRI:54009", 100.0, 40.0),
    ("ESRI:102003", -110.0, 40.0),
    *(
        (f"+proj={terms} +x_0=500 +y_0=-70 +datum=WGS84", 21.0, 48.0)
        for terms in [
            "sinu +lon_0=10",
            "merc +lat_ts=30 +lon_0=10",
            "merc +k=0.9",
            "stere +lat_0=90 +lat_ts=70 +lon_0=-45",
            "stere +lat_0=90 +k=0.99 +lon_0=10",
            "stere +lat_0=40 +lon_0=10 +k=0.99",
            "sterea +lat_0=40 +lon_0=10 +k=0.99",
            "moll +lon_0=10",
            "robin +lon_0=10",
            "mill +R_A +lon_0=10",
            "cea +lat_ts=30 +lon_0=10",
            "eqc +lat_ts=30 +lon_0=10",
            "aeqd +lat_0=40 +lon_0=10",
            "eqdc +lat_0=30 +lat_1=20 +lat_2=50 +lon_0=10",
            "cass +lat_0=47 +lon_0=20",
            "poly +lat_0=40 +lon_0=10",
            "ortho +lat_0=40 +lon_0=10",
            "gnom +lat_0=40 +lon_0=10",
            "omerc +lat_0=45 +lonc=18 +alpha=30 +gamma=31 +k=0.99",
            "omerc +no_uoff +lat_0=45 +lonc=18 +alpha=30 +gamma=31",
            "somerc +lat_0=47 +lon_0=19",
            "geos +h=35785831 +lon_0=10",
        ]
    ),
]
REAL = ["zion_nlcd2011", "alaska_coast_dem", "zion_srtm", "hintereisferner_thickness", "float_nodata"]


def placed(command, crs, lon, lat):
    """A map of 30 m cells, or about that, with its corner at this position."""
    (x,), (y,) = warp.transform("EPSG:4326", crs, [lon], [lat])
    size = 0.0003 if rasterio.CRS.from_user_input(crs).is_geographic else 30
    return command.raster(np.full((40, 50), 2, "uint8"), crs=crs, transform=Affine(size, 0, x, 0, -size, y))


def to_lonlat(file, rows, cols):
    return np.transpose(warp.transform(file.crs, "EPSG:4326", *(file.transform @ (np.array(cols), np.array(rows)))))


def to_cells(file, lonlats):
    cols, rows = ~file.transform @ np.array(warp.transform("EPSG:4326", file.crs, *np.transpose(lonlats)))
    return np.column_stack([rows, cols])


def assert_within_a_tenth(command, rng, path):
    with rasterio.open(path) as file:
        known = np.argwhere(file.read_masks(1))
        cells = known[rng.choice(len(known), 12, replace=False)]
        # Each lies a tenth of a cell inside a corner, so an error of more than that lands in a neighbour.
        inside = cells + np.tile([[0.1, 0.1], [0.1, 0.9], [0.9, 0.1], [0.9, 0.9]], (3, 1))
        found = command.cells(path, *(f"lonlat:{lon},{lat}" for lon, lat in to_lonlat(file, *inside.T)))
        assert np.argwhere(found).tolist() == sorted(cells.tolist())

        start, goal = (f"{row},{col}" for row, col in known[[len(known) // 3, len(known) // 2]])
        route = command.json("route", path, "--costs", "unit", "--from", start, "--to", goal, "--out", "way.geojson")
        line = json.loads((command.folder / "way.geojson").read_text())["features"][0]["geometry"]["coordinates"]
        vertices = to_cells(file, line) - 0.5
    assert np.abs(vertices - vertices.round()).max() < 0.1
    vertices = vertices.round().tolist()
    assert (vertices[0], vertices[-1]) == (route["path"][0], route["path"][-1])
    assert all(vertex in route["path"] for vertex in vertices)


@pytest.mark.parametrize(("crs", "lon", "lat"), PLACES)
def test_lonlat_in_and_out(command, rng, crs, lon, lat):
    assert_within_a_tenth(command, rng, placed(command, crs, lon, lat))


@pytest.mark.parametrize("name", REAL)
def test_lonlat_on_real_maps(command, rng, data, name):
    assert_within_a_tenth(command, rng, data / "geotiff" / f"{name}.tif")


def test_another_user_defined_projection_offers_xy(command):
    path = placed(command, "+proj=vandg +lon_0=10 +datum=WGS84", 12, 40)
    assert "xy:" in command.refusal("route", path, "--units", "map", "--from", "lonlat:12,40", "--to", "0,0")


def test_xy_on_a_rotated_map(command):
    transform = Affine(17.3, 5, 100, 10, -8.6, 200)
    path = command.raster(np.full((9, 8), 2, "uint8"), transform=transform)
    parts = ["xy:{},{}".format(*(transform @ place)) for place in [(0, 0), (2.9, 4.1), (8, 9)]]
    assert np.argwhere(command.cells(path, *parts)).tolist() == [[0, 0], [4, 2], [8, 7]]
    assert "spans x 100 to" in command.refusal("route", path, "--from", "xy:0,0", "--to", "0,0")


@pytest.mark.parametrize(("kind", "all_touched"), [("Polygon", False), ("LineString", True)])
def test_geojson_regions_cover_what_gdal_burns(command, rng, kind, all_touched):
    path = placed(command, *PLACES[0])
    with rasterio.open(path) as file:
        for _ in range(10):
            ring = to_lonlat(file, rng.uniform(-10, 50, 7), rng.uniform(-10, 60, 7)).tolist()
            geometry = {"type": kind, "coordinates": [[*ring, ring[0]]] if kind == "Polygon" else ring}
            (command.folder / "shape.geojson").write_text(json.dumps({"type": "Feature", "geometry": geometry}))
            projected = warp.transform_geom("EPSG:4326", file.crs, geometry)
            burnt = features.rasterize([projected], file.shape, transform=file.transform, all_touched=all_touched)
            np.testing.assert_array_equal(command.cells(path, "shape.geojson"), burnt == 1)


@pytest.mark.parametrize(("units", "sampling"), [(["--units", "cells"], (1, 1)), (["--units", "map"], (20, 30))])
def test_costs_are_those_of_scikit_image(command, rng, units, sampling):
    costs = rng.lognormal(0, 1.5, (90, 120))
    costs[rng.random(costs.shape) < 0.15] = np.nan
    costs[7, 9] = costs[80, 100] = 1
    path = command.raster(costs, transform=Affine(30, 0, 0, 0, -20, 0))
    expected, _ = MCP_Geometric(np.nan_to_num(costs, nan=np.inf), sampling=sampling).find_costs([(7, 9)])
    question = ["route", path, "--connectivity", 8, "--charge", "mean", "--from", "7,9", *units]
    command.json(*question, "--field", "field.npy")
    field = np.load(command.folder / "field.npy")
    np.testing.assert_allclose(np.where(np.isnan(field), np.inf, field), expected, rtol=1e-9)
    assert command.json(*question, "--to", "80,100")["cost"] == pytest.approx(expected[80, 100], rel=1e-9)


def test_lengths_on_a_lonlat_map_are_metres_on_the_ellipsoid(command):
    transform = Affine(0.01, 0, 10, 0, -0.02, 60)
    path = command.raster(np.full((30, 40), 2, "uint8"), crs="EPSG:4326", transform=transform)
    route = command.json("route", path, "--units", "map", "--from", "0,0", "--to", "29,39")
    lons, lats = transform @ (np.array(route["path"]).T[::-1] + 0.5)
    length = 0
    for step in range(len(lons) - 1):
        # This projection keeps true distances from its centre.
        centred = f"+proj=aeqd +datum=WGS84 +lon_0={lons[step]} +lat_0={lats[step]}"
        length += np.hypot(*warp.transform("EPSG:4326", centred, [lons[step + 1]], [lats[step + 1]]))[0]
    assert (route["length"], route["cost"]) == pytest.approx((length, 2 * length), rel=1e-9)


@pytest.mark.parametrize("dialect", ["WKT1_ESRI", "WKT1_GDAL", "WKT2_2019", "PROJ"])
@pytest.mark.parametrize(("crs", "lon", "lat"), [PLACES[n] for n in (0, 9, 16, 19, 21)] + [("ESRI:54009", 100.0, 40.0)])
def test_a_crs_given_as_text_reaches_gdal(command: Any, dialect: str, crs: str, lon: float, lat: float) -> None:
    system = pyproj.CRS(crs)
    text = rasterio.CRS.from_user_input(crs).to_proj4() if dialect == "PROJ" else system.to_wkt(dialect)
    given = rasterio.CRS.from_user_input(text)
    (x,), (y,) = warp.transform("EPSG:4326", given, [lon], [lat])
    header = f"ncols 3\nnrows 3\nxllcorner {x - 45}\nyllcorner {y - 45}\ncellsize 30\n"
    (command.folder / "map.asc").write_text(header + "2 2 2\n" * 3)
    (command.folder / "map.prj").write_text(text)
    if (dialect, "towgs84" in crs) == ("WKT1_ESRI", True) or (dialect, crs) == ("PROJ", "EPSG:27700"):
        # This dialect has lost the datum.
        assert "datum" in command.refusal("info", "map.asc", "--walls", f"lonlat:{lon},{lat}")
        return
    assert np.argwhere(command.cells("map.asc", f"lonlat:{lon},{lat}")).tolist() == [[1, 1]]
    command.json("info", "map.asc", "--out", "out.tif")
    with rasterio.open(command.folder / "out.tif") as file:
        np.testing.assert_allclose(to_lonlat(file, [1.5], [1.5]), [[lon, lat]], atol=1e-7)
