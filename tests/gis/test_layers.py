"""Layers against rasterio.warp, and formulas against NumPy, on seeded random maps."""

import gzip
import json

import numpy as np
import pytest
import rasterio
from rasterio import features, warp
from rasterio.enums import Resampling
from scipy import ndimage

# A map's CRS, the middle of both rasters in degrees, the map's cell, and the layer's CRS.
PAIRS = [
    ("EPSG:32612", (-113, 37), 30, "EPSG:4326"),
    ("EPSG:4326", (12, 64), 0.01, "EPSG:3035"),
    ("EPSG:3857", (150, -35), 500, "EPSG:32756"),
    ("EPSG:3413", (-40, 80), 4000, "EPSG:3995"),
    ("EPSG:2263", (-74, 40.7), 100, "EPSG:32618"),
    ("EPSG:32633", (15, 36), 20, "EPSG:32633"),
]
SHAPE = (150, 210)


def grids(pair, rng, margin=0.2):
    """The map's grid, and another of a random cell size that covers it, or with a negative margin lies within it."""
    crs, (lon, lat), cell, other = pair
    (x,), (y,) = warp.transform("EPSG:4326", crs, [lon], [lat])
    own = rasterio.Affine(cell, 0, x - cell * SHAPE[1] / 2, 0, -cell, y + cell * SHAPE[0] / 2)
    left, bottom, right, top = warp.transform_bounds(crs, other, *rasterio.transform.array_bounds(*SHAPE, own))
    shape = tuple(rng.integers(60, 300, 2).tolist())
    wide, high = margin * (right - left), margin * (top - bottom)
    placed = rasterio.transform.from_bounds(left - wide, bottom - high, right + wide, top + high, shape[1], shape[0])
    return {"crs": crs, "transform": own}, {"crs": other, "transform": placed}, shape


def warped(values, source, target, resampling, **options):
    result = np.full(SHAPE, np.nan)
    places = {f"src_{key}": value for key, value in source.items()} | {f"dst_{k}": v for k, v in target.items()}
    # On a finer source, GDAL would widen its kernel.
    options = {"XSCALE": 1, "YSCALE": 1, "dst_nodata": np.nan, **options}
    warp.reproject(values, result, resampling=resampling, **places, **options)
    return result


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: f"{pair[3]} to {pair[0]}")
def test_a_raster_is_put_on_the_grid_as_gdal_does(command, rng, pair):
    own, other, shape = grids(pair, rng, margin=-0.05)
    command.raster(np.full(SHAPE, 2, np.uint8), **own)
    classes = rng.integers(1, 9, shape).astype(np.uint8)
    command.raster(classes, "classes.tif", nodata=8, **other)
    ours = command.values("map.tif", "--costs", "classes.tif")
    theirs = warped(classes, other, own, Resampling.nearest, src_nodata=8)
    assert 0.1 < np.isnan(ours).mean() < 0.8
    assert np.isclose(ours, theirs, equal_nan=True).mean() > 0.95
    # GDAL's positions are rougher than ours, so PROJ's own have the last word.
    centres = rasterio.transform.xy(own["transform"], *np.indices(SHAPE).reshape(2, -1))
    centres = warp.transform(own["crs"], other["crs"], *centres)
    places = np.reshape(rasterio.transform.rowcol(other["transform"], *centres, op=float), (2, *SHAPE))
    rows, cols = np.floor(places).astype(int)
    framed = np.pad(np.where(classes == 8, np.nan, classes), 1, constant_values=np.nan)
    exact = framed[np.clip(rows, -1, shape[0]) + 1, np.clip(cols, -1, shape[1]) + 1]
    # Positions are interpolated, so a centre at the very edge of a cell may fall into the next.
    to_edge = np.abs(places - np.round(places)).min(axis=0)
    assert to_edge[~np.isclose(ours, exact, equal_nan=True)].max(initial=0) < 1 / 64

    smooth = 10 + ndimage.gaussian_filter(rng.random(shape), 3) * 100
    command.raster(smooth, "smooth.tif", **other)
    ours = command.values("map.tif", "--layer", "a=smooth.tif", "--costs", "a")
    theirs = warped(smooth, other, own, Resampling.bilinear)
    assert (np.isnan(ours) == np.isnan(theirs)).mean() > 0.997
    assert np.nanmax(np.abs(ours - theirs)) < 0.4
    assert np.nanmax(np.abs(ours - ndimage.map_coordinates(smooth, places - 0.5, order=1, mode="nearest"))) < 0.03

    command.raster(smooth.astype(np.int16), "heights.tif", **other)
    ours = command.values("map.tif", "--elevation", "heights.tif")
    assert np.nanmax(np.abs(ours - ndimage.map_coordinates(smooth // 1, places - 0.5, order=1, mode="nearest"))) < 0.04


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: f"{pair[3]} to {pair[0]}")
def test_weights_keep_their_total(command, rng, pair):
    own, other, shape = grids(pair, rng, margin=-0.33)
    command.raster(np.full(SHAPE, 2, np.uint8), **own)
    people = rng.integers(0, 50, shape).astype(np.int32)
    command.raster(people, "people.tif", **other)
    answer = command.json("cost-distance", "map.tif", "--from", "0,0", "--levels", "1e30", "--weights", "people.tif")
    assert answer["weight"] == pytest.approx(people.sum(), rel=1e-9)


def test_a_thin_river_on_a_finer_grid_is_not_lost(command):
    command.raster(np.full((20, 20), 2, np.uint8))
    river = np.zeros((200, 200), np.uint8)
    river[np.arange(200), np.arange(200) // 3 + 51] = 1
    command.raster(river, "river.tif", transform=rasterio.Affine(3, 0, 500_000, 0, -3, 4_000_000))
    assert (command.cells("map.tif", "river.tif") == river.reshape(20, 10, 20, 10).any(axis=(1, 3))).all()


def test_a_global_layer_is_read_across_its_seam(command):
    command.raster(np.full((4, 20), 2, np.uint8), crs="EPSG:4326", transform=rasterio.Affine(1, 0, 170, 0, -1, 2))
    world = np.tile(np.arange(360, dtype=np.int16), (180, 1))
    command.raster(world, "world.tif", crs="EPSG:4326", transform=rasterio.Affine(1, 0, -180, 0, -1, 90))
    assert command.values("map.tif", "--costs", "world.tif")[1].tolist() == [*range(350, 360), *range(10)]


def test_a_layer_that_misses_the_map_is_refused(command):
    command.raster(np.full((4, 4), 2, np.uint8))
    command.raster(np.full((4, 4), 2, np.uint8), "far.tif", crs="EPSG:32613")
    assert "outside the map" in command.refusal("info", "map.tif", "--layer", "far=far.tif")


def test_shapes_give_the_last_features_field(command, rng):
    path = command.raster(np.full((40, 40), 2, np.uint8))
    corners = rng.uniform(0, 1200, (12, 3, 2)) * [1, -1] + [500_000, 4_000_000]
    shapes = [{"type": "Polygon", "coordinates": [[*ring, ring[0]]]} for ring in corners.tolist()]
    found = [
        {"type": "Feature", "properties": {"n": n + 3, "kind": "ab"[n % 2]}, "geometry": shapes[n]} for n in range(12)
    ]
    crs = {"type": "name", "properties": {"name": "EPSG:32612"}}
    (command.folder / "s.geojson").write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": found}))
    with rasterio.open(path) as file:
        burnt = features.rasterize(zip(shapes, range(3, 15), strict=True), (40, 40), 2, transform=file.transform)
    assert (command.values(path, "--costs", "values", "--costs", "s.geojson@n") == burnt).all()
    by_kind = command.values(path, "--layer", "s=s.geojson@kind", "--costs", "7", "--costs", "s[a=1,b=0]")
    assert (by_kind == np.where(burnt == 2, 7, burnt % 2)).all()
    any_a = features.rasterize(shapes[::2], (40, 40), transform=file.transform)
    assert ((command.values(path, "--layer", "s=s.geojson@kind", "--costs", "9 in s=a") == 9) == any_a).all()


def formula(rng, names, depth):
    """A random formula, and its values by NumPy. All of them are 0 or more."""
    if depth == 0:
        name = rng.choice([*names, "2.5", "3"])
        return name, names.get(name, np.nan) if name in names else float(name)
    (a, x), (b, y) = (formula(rng, names, rng.integers(depth)) for _ in range(2))
    forms = [
        (f"({a} + {b} * 2)", x + y * 2),
        (f"abs({a} - {b} - 1)", np.abs(x - y - 1)),
        (f"({a} / (1 + {b}) / 2)", x / (1 + y) / 2),
        (f"min({a}, {b}, 4)", np.minimum(np.minimum(x, y), 4)),
        (f"max({a},{b})", np.maximum(x, y)),
        (f"sqrt({a})", np.sqrt(x)),
        (f"exp(-{a}^2)", np.exp(-(x**2))),
        (f"log(1+{a})", np.log(1 + x)),
        (f"((1 + {a})^0.5^2)", (1 + x) ** 0.25),
    ]
    return forms[rng.integers(len(forms))]


@pytest.mark.parametrize("seed", range(25))
def test_rules_give_what_numpy_does(command, seed):
    rng = np.random.default_rng(seed)
    kinds = {"value": np.float32, "a": np.uint8, "b": np.float64}
    stored = {name: (rng.uniform(1, 9, (23, 31))).astype(kind) for name, kind in kinds.items()}
    for name, values in stored.items():
        values[rng.random(values.shape) < 0.1] = 0
        command.raster(values, f"{name}.tif", nodata=0)
    names = {name: np.where(values == 0, np.nan, values.astype(float)) for name, values in stored.items()}
    names["a[1..3=0.5,*=7]"] = np.where(names["a"] <= 3, 0.5, 7 + 0 * names["a"])
    flags, wanted = ["--layer", "a=a.tif", "--layer", "b=b.tif"], np.full((23, 31), np.nan)
    for place in range(3):
        text, values = formula(rng, names | ({"previous": wanted} if place else {}), 3)
        where, region = ~np.isnan(names["value"]), ""
        if place and rng.random() < 0.6:
            where, region = [(names["b"] > 4, " in b>4"), (names["a"] != 2, " in not:a=2")][rng.integers(2)]
        flags += ["--costs", text + region]
        wanted = np.where(where & ~np.isnan(values), values, wanted)
    np.testing.assert_allclose(command.values("value.tif", *flags), wanted, rtol=1e-12, atol=1e-12)


def test_slope_is_horns(command, rng):
    heights = rng.uniform(0, 60, (12, 15))
    command.raster(heights, transform=rasterio.Affine(30, 0, 500_000, 0, -20, 4_000_000))
    wanted = np.degrees(np.arctan(np.hypot(ndimage.sobel(heights, 1) / 240, ndimage.sobel(heights, 0) / 160)))
    np.testing.assert_allclose(command.values("map.tif", "--costs", "slope")[1:-1, 1:-1], wanted[1:-1, 1:-1])
    command.raster(np.add.outer(np.arange(4.0) * 18, np.arange(5.0) * 24))
    np.testing.assert_allclose(command.values("map.tif", "--costs", "slope"), 45)


@pytest.mark.parametrize("pair", PAIRS[:4], ids=lambda pair: f"{pair[3]} to {pair[0]}")
@pytest.mark.parametrize("kind", ["classes", "fractions", "late fractions", "late voids"])
def test_a_large_layer_reads_by_bands_as_a_gzipped_one_does_whole(command, rng, pair, kind):
    own, other, shape = grids(pair, rng, margin=-0.02)
    command.raster(np.full((3 * SHAPE[0], 3 * SHAPE[1]), 2, np.uint8), **own | finer(own, (3, 3)))
    values = rng.integers(1, 9, (1200, 1000)).astype(float)
    values[{"fractions": 0, "late fractions": 1100}.get(kind, 1200) :] += 0.5
    values[900, 300:700] = -9999 if kind == "late voids" else 1
    path = command.raster(values, "a.tif", nodata=8, **other | finer(other, np.divide(values.shape, shape)))
    path.with_suffix(".tif.gz").write_bytes(gzip.compress(path.read_bytes(), 0))
    for flags in (["--costs", "FILE"], ["--layer", "a=FILE", "--costs", "2 * a", "--costs", "1 in a>5"]):
        banded, whole = ([flag.replace("FILE", name) for flag in flags] for name in ("a.tif", "a.tif.gz"))
        np.testing.assert_allclose(command.values("map.tif", *banded), command.values("map.tif", *whole), rtol=1e-9)
        assert ("-9999" in command.run("info", "map.tif", *banded).stderr) == (kind == "late voids")


def finer(grid, times):
    return {"transform": grid["transform"] * rasterio.Affine.scale(1 / times[1], 1 / times[0])}


def test_a_formula_holds_its_result_and_a_band_of_each_layer(command, rng):
    command.raster(np.full((1500, 1500), 2, np.uint8))
    layers = {name: rng.random((1500, 1500)) for name in "abc"}
    np.save(command.folder / "a.npy", layers["a"])
    command.raster(layers["b"], "b.tif")
    command.raster(layers["c"], "c.tif", compress="zstd", tiled=True, blockxsize=64, blockysize=64)
    flags = ["--layer=a=a.npy", "--layer=b=b.tif", "--layer=c=c.tif", "--costs=a + b * c", "--threads=2"]
    # The result takes 17 MiB, and so does each layer.
    ours = command.values("map.tif", *flags, "--max-memory=40M")
    np.testing.assert_array_equal(ours, layers["a"] + layers["b"] * layers["c"])
