"""A position is within 50 m of PROJ's, or refused. `GRIDCLEAVE_SOAK=100` takes every CRS, and not a sample."""

import os
import struct

import numpy as np
import pyproj
import pytest
import rasterio
from pyproj.enums import PJType

KINDS = [PJType.GEOGRAPHIC_2D_CRS, PJType.PROJECTED_CRS]
# One or more of each kind of shift: by area, about a pivot, by way of another datum, and from another meridian.
HARD = [26712, 26704, 23031, 5174, 5169, 3829, 6991, 4688, 4805, 27572, 28992, 5513, 9311, 2046, 20137, 30169]


def is_placed(command, text, lon, lat):
    """Whether the command finds the cell of 100 m in whose middle PROJ puts a position. False if it refuses."""
    crs = pyproj.CRS(text)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    size = 100 / crs.axis_info[0].unit_conversion_factor / (6_378_137 if crs.is_geographic else 1)
    header = f"ncols 3\nnrows 3\nxllcorner {x - 1.5 * size}\nyllcorner {y - 1.5 * size}\ncellsize {size}\n"
    (command.folder / "map.asc").write_text(header + "2 2 2\n" * 3)
    ends = ["--from", f"lonlat:{lon},{lat}", "--to", "1,1"]
    done = command.run("route", "map.asc", "--crs", text, "--units", "cells", *ends, "--json")
    is_refused = "xy:" in done.stderr or "is not supported" in done.stderr
    assert is_refused or '"steps":0' in done.stdout.replace(" ", ""), (text, done.stdout, done.stderr)
    return done.returncode == 0


def middle(area):
    west, south, east, north = area.bounds
    return ((west + east + 360 * (east < west)) / 2 + 180) % 360 - 180, (south + north) / 2


@pytest.mark.parametrize("code", HARD)
def test_each_kind_of_shift(command, code):
    assert is_placed(command, f"EPSG:{code}", *middle(pyproj.CRS(code).area_of_use))


@pytest.mark.parametrize("form", ["EPSG", "WKT1_ESRI", "ESRI"])
def test_a_sample_of_the_table(command, rng, form):
    listed = pyproj.database.query_crs_info("ESRI" if form == "ESRI" else "EPSG", KINDS)
    placed = []
    for index in rng.permutation(len(listed))[: 60 * int(os.environ.get("GRIDCLEAVE_SOAK", 1))]:
        info = listed[index]
        crs = pyproj.CRS.from_authority(info.auth_name, info.code)
        try:
            text = crs.to_wkt(form) if form == "WKT1_ESRI" else f"{info.auth_name}:{info.code}"
            pyproj.Transformer.from_crs(4326, text, always_xy=True).transform(*middle(info.area_of_use), errcheck=True)
        except pyproj.exceptions.ProjError:
            continue
        placed.append(is_placed(command, text, *middle(info.area_of_use)))
    assert np.mean(placed) > 0.7


def test_a_wide_map_takes_each_place_s_own_shift(command):
    transform = rasterio.Affine(0.0005, 0, -158.2, 0, -60, 90)
    path = command.raster(np.full((2, 2000), 2, "uint8"), crs="EPSG:4267", transform=transform)
    x, _ = pyproj.Transformer.from_crs(4326, 4267, always_xy=True).transform(-157.7, 60)
    assert command.json("route", path, "--from", "lonlat:-157.7,60", "--to", "0,0")["path"][0][1] == int(
        (x + 158.2) / 0.0005
    )


@pytest.mark.parametrize(("key", "value"), [(2048, 4230), (2050, 6230)])
def test_geo_keys_override_the_datum_of_a_code(command, key, value):
    x, y = pyproj.Transformer.from_crs(4326, 23032, always_xy=True).transform(9.5, 50)
    transform = rasterio.Affine(20, 0, x - 410, 0, -20, y + 410)
    path = command.raster(np.full((41, 41), 2, "uint8"), crs="EPSG:32632", transform=transform)
    # GDAL writes the unit of angles beside a code, and its entry makes room for ours.
    entry, stored = struct.pack("<4H", 2054, 0, 1, 9102), path.read_bytes()
    assert entry in stored
    path.write_bytes(stored.replace(entry, struct.pack("<4H", key, 0, 1, value)))
    assert np.argwhere(command.cells(path, "lonlat:9.5,50")).tolist() == [[20, 20]]
