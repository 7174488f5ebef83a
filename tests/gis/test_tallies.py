"""Counts by level and zone against NumPy and SciPy, and their files against GDAL."""

import csv
import json
import sqlite3

import geopandas
import numpy as np
import pytest
import rasterio
from scipy import ndimage

SEEDS = range(6)


def surroundings(command, rng, shape):
    """Weights and zones with gaps, and the flags that name them."""
    weights = np.where(rng.random(shape) < 0.1, np.nan, rng.random(shape) * 50).astype(rng.choice(["f4", "f8"]))
    zones = rng.integers(0, 4, shape).astype(np.uint8) if rng.random() < 0.5 else np.indices(shape, "i2").sum(0) // 9
    flags = "--weights", command.raster(weights, "weights.tif"), "--zones", command.raster(zones, "zones.tif")
    return np.nan_to_num(weights).astype(float), zones, flags


def parts(answer, zones):
    """The whole map and each zone, with their cells."""
    assert [int(zone["name"]) for zone in answer["zones"]] == np.unique(zones[zones > 0]).tolist()
    return [(answer, zones >= 0), *((zone, zones == int(zone["name"])) for zone in answer["zones"])]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_reached(command, seed):
    rng = np.random.default_rng(seed)
    costs = rng.choice([1, 2, 5, np.inf], rng.integers(8, 40, 2))
    costs[0, 0] = 1
    weights, zones, flags = surroundings(command, rng, costs.shape)
    levels = [0, *rng.integers(0, 60, 5).tolist(), 1e-3, 1e9][: rng.integers(1, 9)]
    rules = "--units", "cells", "--connectivity", 4, "--from", "0,0", "--levels", ",".join(map(str, levels))
    answer = command.json("cost-distance", command.raster(costs), *rules, *flags, "--out", "field.npy")
    field = np.load(command.folder / "field.npy")
    assert answer["weight_reached"] == pytest.approx(weights[np.isfinite(field)].sum())
    for part, cells in parts(answer, zones):
        assert part["weight"] == pytest.approx(weights[cells].sum())
        for level, row in zip(levels, part["levels"], strict=True):
            within = cells & (field <= level)
            wanted = {"cost": level, "reached": within.sum(), "weight": weights[within].sum()}
            assert row == pytest.approx(wanted | {"area_km2": within.sum() * 9e-4})


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_lost_and_cut_off(command, seed):
    rng = np.random.default_rng(seed)
    heights = (rng.integers(-10, 90, rng.integers(8, 40, 2)) / 10).astype(rng.choice(["f4", "f8"]))
    heights[rng.random(heights.shape) < 0.05], heights[3, 3] = np.nan, 8
    weights, zones, flags = surroundings(command, rng, heights.shape)
    weights[np.isnan(heights)] = 0
    levels, rule = [0, 3.3, 0.7, 2.1, 9], ["flood", "level"][seed % 2]
    rules = "--rule", rule, "--min-size", 4, "--to", "3,3", "--levels", ",".join(map(str, levels))
    answer = command.json("melt", command.raster(heights), *rules, *flags, "--out", "loss.npy")
    loss = np.load(command.folder / "loss.npy")
    for part, cells in parts(answer, zones):
        assert part["weight"] == pytest.approx(weights[cells].sum())
        for level, row in zip(levels, part["levels"], strict=True):
            land = loss > heights.dtype.type(level)
            pieces, _ = ndimage.label(land)
            small = cells & land & (np.bincount(pieces.ravel())[pieces] < 4)
            lost, cut_off = cells & (loss > 0) & ~land, cells & land & (pieces != pieces[3, 3])
            area = (cells & land & ~small).sum()
            wanted = {"area": area, "small": small.sum(), "lost": lost.sum(), "cut_off": cut_off.sum()}
            wanted |= {"weight_lost": weights[lost].sum(), "weight_cut_off": weights[cut_off].sum()}
            wanted |= {"area_km2": area * 9e-4, "lost_km2": lost.sum() * 9e-4}
            assert {name: row[name] for name in wanted} == pytest.approx(wanted)


def test_areas_of_zones_add_up_to_the_globe(command):
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(10, 0, -180, 0, -10, 90)}
    zones = command.raster(1 + np.indices((18, 36), "u1")[0] // 6, "zones.tif", **place)
    globe = command.raster(np.full((18, 36), 5.0), **place)
    answer = command.json("melt", globe, "--rule", "level", "--levels", 5, "--zones", zones)
    lost = [zone["levels"][0]["lost_km2"] for zone in answer["zones"]]
    assert sum(lost) == pytest.approx(510_065_621.7)
    assert lost[0] == pytest.approx(lost[2])
    assert lost[1] == pytest.approx(sum(lost) / 2, rel=0.005)


def test_zones_that_overlap_each_count_in_full(command):
    def box(name, left, right):
        ring = [[left, 0], [right, 0], [right, 1], [left, 1], [left, 0]]
        return {"type": "Feature", "properties": {"code": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}

    zones = {"type": "FeatureCollection", "features": [box("007", 0, 3), box("=1+1", 2, 4)]}
    (command.folder / "zones.geojson").write_text(json.dumps(zones))
    (command.folder / "map.txt").write_text("2 2 2 2 2\n")
    flags = "--from", "0,0", "--levels", "4,8", "--zones", "zones.geojson", "--zone-id", "code"
    answer = command.json("cost-distance", "map.txt", *flags, "--out", "rows.csv", "--out", "rows.gpkg")
    assert [row["reached"] for row in answer["levels"]] == [3, 5]
    rows = list(csv.reader((command.folder / "rows.csv").read_text().splitlines()))
    assert rows[:3] == [["zone", "cost", "reached"], ["007", "4", "3"], ["007", "8", "3"]]
    assert rows[3:] == [["'=1+1", "4", "1"], ["'=1+1", "8", "2"]]
    assert geopandas.read_file(command.folder / "rows.gpkg", layer="zones")["zone"].tolist()[1:3] == ["007", "=1+1"]
    assert "zones overlap" in command.run("cost-distance", "map.txt", *flags).stdout


@pytest.mark.parametrize("crs", ["EPSG:32612", "+proj=laea +lat_0=10 +lon_0=20 +datum=WGS84"])
def test_a_geopackage_has_typed_layers_in_the_maps_crs(command, rng, crs):
    place = {"crs": crs, "transform": rasterio.Affine(30, 0, 400_000, 0, -30, 40_000)}
    (command.folder / "sites.csv").write_text('name,row,col\n007,2,2\n"Å\'""b",20,25\n', "utf-8")
    heights = command.raster(rng.integers(1, 9, (24, 30)).astype(np.int16), **place)
    flags = "--rule", "flood", "--sites", "sites.csv", "--to", "12,12", "--at", 4, "--levels", "2,4"
    answer = command.json("melt", heights, *flags, "--out", "melt.gpkg")
    path = command.folder / "melt.gpkg"
    assert {"piece", "flood", "neck", "site", "levels"} <= set(geopandas.list_layers(path)["name"])
    pieces, flood, sites = (geopandas.read_file(path, layer=layer) for layer in ("piece", "flood", "site"))
    assert rasterio.CRS.from_wkt(flood.crs.to_wkt()).to_dict() == rasterio.CRS.from_user_input(crs).to_dict()
    assert pieces.is_valid.all()
    assert flood.is_valid.all()
    assert (pieces.area.sum(), flood.area.sum()) == tuple(900 * answer["levels"][1][key] for key in ("area", "lost"))
    assert sites["name"].tolist() == ["007", "Å'\"b"]
    assert [sites[name].dtype.kind for name in ("lost", "row")] == ["f", "i"]
    assert (sites.geometry[0].x, sites.geometry[0].y) == (400_075, 39_925)
    with sqlite3.connect(path) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def test_outlines_of_levels_and_catchments(command, rng):
    (command.folder / "sites.csv").write_text("name,row,col\nWest,2,2\nEast,20,25\n")
    flags = "--sites", "sites.csv", "--levels", "300,900", "--out", "levels.gpkg", "--allocation", "sites.gpkg"
    answer = command.json("cost-distance", command.raster(rng.random((24, 30)) + 1), *flags)
    levels = geopandas.read_file(command.folder / "levels.gpkg", layer="reached")
    assert levels["cost"].tolist() == [900, 300]
    assert levels.area.tolist() == [900 * row["reached"] for row in answer["levels"][::-1]]
    catchments = geopandas.read_file(command.folder / "sites.gpkg")
    wanted = [(zone["name"], 900 * zone["cells"]) for zone in answer["zones"]]
    assert list(zip(catchments["name"], catchments.area, strict=True)) == wanted


def test_a_bridge_is_one_feature_and_a_line_parts_at_the_seam(command):
    (command.folder / "map.txt").write_text("#.T#######S.##\n")
    flags = "--wrap", "x", "--breaches", 2, "--span", 2
    command.json("route", "map.txt", *flags, "--out", "way.gpkg")
    breaches, route = (geopandas.read_file(command.folder / "way.gpkg", layer=name) for name in ("breach", "route"))
    assert breaches["cells"].tolist() == [2, 1]
    assert [part.bounds[::2] for part in route.geometry[0].geoms] == [(10.5, 14), (0, 2.5)]


def test_a_geopackage_of_no_route_opens(command):
    (command.folder / "map.txt").write_text("S#T\n")
    assert command.run("route", "map.txt", "--out", "way.gpkg").returncode == 1
    assert geopandas.read_file(command.folder / "way.gpkg").empty


def test_pairs_past_a_million_are_left_out(command):
    sites = command.raster(np.arange(1, 1601, dtype=np.int16).reshape(40, 40), "sites.tif")
    done = command.run("melt", sites, "--rule", "level", "--sites", sites, "--json")
    answer = json.loads(done.stdout)
    assert (len(answer["sites"]), "pairs" in answer) == (1600, False)
    assert "over a million pairs" in done.stderr
