"""Windows and mosaics have the cells and the place that rasterio gives them."""

import numpy as np
import pytest
import rasterio
import rasterio.merge
from conftest import UTM
from rasterio import Affine
from rasterio.windows import Window

SHAPE = (150, 1300)
TILES = {"tiled": True, "blockxsize": 48, "blockysize": 32}


def windows(rng, shape=SHAPE, count=4):
    """Some at random, one of whole rows, and the last cell."""
    rows, cols = shape
    for _ in range(count):
        top, left = int(rng.integers(rows)), int(rng.integers(cols))
        yield Window(left, top, int(rng.integers(cols - left)) + 1, int(rng.integers(rows - top)) + 1)
    yield Window(0, rows // 3, cols, rows // 2)
    yield Window(cols - 1, rows - 1, 1, 1)


def flag(window):
    (top, bottom), (left, right) = window.toranges()
    return f"--window={top},{left}:{bottom - 1},{right - 1}"


def assert_written(command, words, values, transform):
    command.json("info", *words, "--out", "part.tif")
    with rasterio.open(command.folder / "part.tif") as part:
        np.testing.assert_array_equal(filled(part.read(1, masked=True)), filled(values))
        assert part.transform.almost_equals(transform, 1e-6)
        return part.crs


def filled(values):
    return np.ma.asarray(values).astype(float).filled(np.nan)


def assert_windows_alike(command, path, chosen, band=1):
    with rasterio.open(path) as file:
        for window in chosen:
            values = file.read(band, window=window, masked=True)
            transform = file.window_transform(window)
            assert assert_written(command, [path, flag(window), "--band", band], values, transform) == file.crs


@pytest.mark.parametrize("blocks", [{"blockysize": 7}, {"blockysize": SHAPE[0]}, TILES])
@pytest.mark.parametrize(
    ("dtype", "count", "profile"),
    [
        ("float64", 1, {"endianness": "big"}),
        ("int16", 3, {}),
        ("uint16", 2, {"nbits": 12}),
        ("int16", 1, {"compress": "deflate", "predictor": 2, "bigtiff": "yes"}),
        ("float32", 2, {"compress": "zstd", "predictor": 3, "interleave": "band"}),
        ("uint8", 1, {"compress": "lzw", "sparse_ok": True}),
        ("uint8", 2, {"compress": "packbits"}),
    ],
)
def test_a_window_of_a_geotiff(command, rng, blocks, dtype, count, profile):
    values = rng.integers(0, 200, (count, *SHAPE)).astype(dtype)
    values[:, :70] = 3
    assert_windows_alike(command, command.raster(values, nodata=3, **profile, **blocks), windows(rng), count)


@pytest.mark.parametrize("anchor", ["Area", "Point"])
@pytest.mark.parametrize("transform", [Affine(17.3, 5, 100, 10, -8.6, 200), Affine(30, 0, 100, 0, 30, 200)])
def test_a_window_keeps_its_place_and_its_mask(command, rng, anchor, transform):
    def edit(file):
        file.update_tags(AREA_OR_POINT=anchor)
        file.write_mask(rng.random(SHAPE) < 0.7)

    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        path = command.raster(rng.integers(0, 99, SHAPE, "int16"), edit=edit, transform=transform, **TILES)
    assert_windows_alike(command, path, windows(rng))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", [">i4", "<f2"])
def test_a_window_of_an_array(command, rng, order, dtype):
    values = rng.integers(0, 999, SHAPE).astype(dtype, order=order)
    np.save(command.folder / "map.npy", values)
    for window in [*windows(rng), Window(5, 0, 700, SHAPE[0])]:
        np.testing.assert_array_equal(command.values("map.npy", flag(window)), values[window.toslices()])


def test_a_window_of_more_cells_than_a_map_can_have(command, rng):
    side, window = 70_000, Window(69_000, 68_000, 300, 200)
    profile = {"tiled": True, "sparse_ok": True, "compress": "deflate", "nodata": 0, **UTM}
    with rasterio.open(command.folder / "vast.tif", "w", "GTiff", side, side, 1, dtype="uint8", **profile) as file:
        file.write(rng.integers(1, 99, (200, 300), "uint8"), 1, window=window)
    assert_windows_alike(command, command.folder / "vast.tif", [Window(68_900, 67_900, 500, 500)])
    assert command.json("info", "vast.tif", flag(window), "--max-memory", "4M")["solid"] == 0
    assert "--window" in command.refusal("info", "vast.tif")


def test_only_the_blocks_and_tiles_of_a_window_are_read(command, rng):
    values = rng.integers(2, 99, SHAPE, "int16")
    path = command.raster(values, compress="deflate", **TILES)
    with rasterio.open(path) as file:
        offset = int(file.get_tag_item("BLOCK_OFFSET_2_0", "TIFF", bidx=1))
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(bytes(20))
    assert "block 2" in command.refusal("info", path)
    np.testing.assert_array_equal(command.values(path, "--window=0,0:99,95"), values[:100, :96])
    below = command.raster(values, "below.tif", transform=UTM["transform"] * Affine.translation(0, SHAPE[0]))
    np.testing.assert_array_equal(command.values(path, below, "--window=150,0:159,199"), values[:10, :200])


@pytest.mark.parametrize("west", [-180, 0])
def test_a_window_across_the_seam(command, rng, west):
    values = rng.integers(2, 99, (90, 180), "int16")
    place = {"crs": "EPSG:4326", "transform": Affine(2, 0, west, 0, -2, 90)}
    whole = command.raster(values, **place, **TILES)
    halves = [
        command.raster(half, f"{left}.tif", crs="EPSG:4326", transform=Affine(2, 0, west + 2 * left, 0, -2, 90))
        for left, half in [(0, values[:, :90]), (90, values[:, 90:])]
    ]
    box = "lonlat:160.5,-9.5:-170.5,19.5" if west else "lonlat:-19.5,-9.5:9.5,19.5"
    expected = np.roll(values, 10, axis=1)[35:50, :15]
    for paths in ([whole], halves):
        assert_written(command, [*paths, "--window", box], expected, Affine(2, 0, west + 340, 0, -2, 20))


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_a_mosaic(command, rng, dtype):
    paths = []
    for index in range(6):
        transform = UTM["transform"] * Affine.translation(*rng.integers(-30, 30, 2))
        values = rng.integers(0, 5, rng.integers(25, 50, 2)).astype(dtype)
        paths.append(command.raster(values, f"{index}.tif", transform=transform, nodata=0, compress="deflate"))
    [merged], transform = rasterio.merge.merge(paths, method="last", masked=True)
    assert assert_written(command, paths, merged, transform) == UTM["crs"]
    for window in windows(rng, merged.shape):
        if not merged[window.toslices()].mask.all():
            moved = rasterio.windows.transform(window, transform)
            assert_written(command, [*paths, flag(window)], merged[window.toslices()], moved)


def test_other_rasters_are_cut_to_match(command, rng):
    costs = rng.integers(2, 9, SHAPE, "uint8")
    path, window = command.raster(np.full(SHAPE, 5, "uint8")), Window(700, 40, 30, 1)
    other = command.raster(costs, "costs.tif", **TILES)
    answer = command.json("route", path, flag(window), "--costs", other, "--from=0,0", "--to=0,29", "--charge=enter")
    assert answer["cost"] == 30 * costs[40, 701:730].sum()
