"""Files are read cell for cell as rasterio reads them, and rasterio reads ours."""

import itertools

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from rasterio import Affine

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
SHAPE = (45, 37)


def noise(rng, dtype, shape=SHAPE):
    """Values over the type's whole range, with a flat patch so that runs occur too."""
    if np.dtype(dtype).kind == "f":
        values = (rng.standard_normal(shape) * 1000).astype(dtype)
    else:
        values = rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    values[..., 5:20, 3:30] = 7
    return values


def reference(path, band=1):
    # Without the option, GDAL rounds the numbers of an ASCII grid to float32.
    with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(path) as file:
        values = file.read(band, masked=True)
    return values.astype(float).filled(np.nan) if values.mask.any() else values.data


def assert_read_alike(command, path, band=1):
    np.testing.assert_array_equal(command.values(path, "--nodata", "nan", "--band", band), reference(path, band))


def assert_placed_alike(command, path):
    """The command sees the file's transform, and its copy has the same values, transform and CRS."""
    info = command.json("info", path, "--nodata", "nan", "--out", "copy.tif")
    with rasterio.open(path) as file, rasterio.open(command.folder / "copy.tif") as copy:
        assert info["transform"] == (None if file.transform.is_identity else list(file.transform.to_gdal()))
        assert (copy.transform, copy.crs) == (file.transform, file.crs)
        assert info["epsg"] is None or info["epsg"] == file.crs.to_epsg()
    np.testing.assert_array_equal(reference(command.folder / "copy.tif"), reference(path))


def test_real_rasters(command, data):
    paths = [path for folder in ("geotiff", "asc", "image") for path in sorted((data / folder).iterdir())]
    assert len(paths) >= 15
    for path in paths:
        assert_read_alike(command, path)
        if path.suffix != ".pgm":
            assert_placed_alike(command, path)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("compress", ["none", "lzw", "deflate", "zstd", "packbits"])
def test_encodings(command, rng, dtype, compress):
    predictors = [1] if compress in ("none", "packbits") else [1, 2, 3] if "float" in dtype else [1, 2]
    for predictor, blocks, order in itertools.product(predictors, [{"blockysize": 7}, TILES], ["little", "big"]):
        bigtiff = rng.choice(["yes", "no"])
        profile = {"compress": compress, "predictor": predictor, "endianness": order, "bigtiff": bigtiff, **blocks}
        path = command.raster(noise(rng, dtype), **profile)
        assert_read_alike(command, path)
        assert command.values(path).dtype == dtype


@pytest.mark.parametrize("compress", ["lzw", "deflate", "zstd", "packbits"])
@pytest.mark.parametrize("blocks", [{}, {"tiled": True}, {"blockysize": 700}])
def test_maps_large_enough_for_several_threads(command, rng, compress, blocks):
    assert_read_alike(command, command.raster(rng.integers(0, 9, (700, 600), "int16"), compress=compress, **blocks))


@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize(("dtype", "predictor"), [("uint8", 1), ("int16", 2), ("float32", 3), ("float64", 3)])
@pytest.mark.parametrize("blocks", [{"blockysize": 7}, TILES])
def test_bands(command, rng, interleave, dtype, predictor, blocks):
    values = noise(rng, dtype, (3, *SHAPE))
    path = command.raster(values, interleave=interleave, compress="deflate", predictor=predictor, **blocks)
    for band in (1, 2, 3):
        assert_read_alike(command, path, band)
    assert "bands 1 to 3" in command.refusal("info", path, "--band", 4)


@pytest.mark.parametrize("bits", [1, 2, 4, 7, 12, 20, 31])
@pytest.mark.parametrize("layout", [{}, TILES, {"endianness": "big"}])
def test_odd_sample_sizes(command, rng, bits, layout):
    values = rng.integers(0, 2**bits, (2, *SHAPE)).astype(np.min_scalar_type(2**bits - 1))
    assert_read_alike(command, command.raster(values, nbits=bits, **layout), 2)


@pytest.mark.parametrize("predictor", [1, 3])
def test_half_floats(command, rng, predictor):
    assert_read_alike(command, command.raster(noise(rng, "float32"), nbits=16, compress="lzw", predictor=predictor))


def test_a_palette_gives_classes_and_not_colours(command, rng):
    colours = {index: (255 - index, index, 9, 255) for index in range(256)}
    assert_read_alike(command, command.raster(noise(rng, "uint8"), edit=lambda file: file.write_colormap(1, colours)))


@pytest.mark.parametrize(
    ("dtype", "nodata"),
    [
        ("uint8", 255),
        ("int16", -32768),
        ("uint32", 2**32 - 1),
        ("int64", -9999),
        ("float32", -9999.9),
        ("float32", -3.4e38),
        ("float32", float(np.finfo("float32").min)),
        ("float32", np.nan),
        ("float32", -np.inf),
        ("float64", float(np.finfo("float64").min)),
    ],
)
def test_nodata(command, rng, dtype, nodata):
    values = noise(rng, dtype)
    values[30:, :9] = nodata
    path = command.raster(values, nodata=nodata)
    assert np.isnan(command.values(path)[30:, :9]).all()
    assert_read_alike(command, path)
    assert_placed_alike(command, path)


def test_the_least_float_is_nodata_when_the_tag_rounds_it(command):
    values = np.array([[np.finfo("float32").min, 1]], "float32")
    assert_read_alike(command, command.raster(values, nodata=-3.40282e38))


@pytest.mark.parametrize(
    ("dtype", "nodata", "cells"),
    [
        ("float32", -9999, [-9999, -9999.004, -9999.006, -9998.997, -9998.99]),
        ("float32", -3.4e38, [np.finfo("float32").min, -3.4e38, -1e38, -1e30, 3.4e38]),
        ("float32", 0, [0, 1e-40]),
        ("float64", 1e20, [1e20, np.float32(1e20), 1.00001e20]),
        ("float64", -3.4e38, [np.finfo("float32").min, -3.4e38]),
        ("int32", 99_999_999, [99_999_999, 99_999_998]),
        ("int16", -2.5, [-2, -3]),
    ],
)
def test_cells_near_the_nodata_value(command, dtype, nodata, cells):
    assert_read_alike(command, command.raster(np.array([[*cells, 1]], dtype), nodata=nodata))


def test_a_nodata_value_for_each_band(command, rng):
    values = rng.integers(0, 3, (3, *SHAPE), "uint8")
    path = command.raster(values, edit=lambda file: file.update_tags(NODATA_VALUES="0 1 2"))
    assert np.isnan(command.values(path)).any()
    assert_read_alike(command, path, 2)


def test_the_files_beside_a_tiff(command, rng):
    values = rng.integers(0, 5, SHAPE, "uint8")
    rotated = Affine(17.5, 5, 100, 10, -8.5, 200)
    # A baseline TIFF keeps its CRS and its nodata in an .aux.xml.
    path = command.raster(values, profile="baseline", tfw="yes", nodata=3, transform=rotated)
    assert_read_alike(command, path)
    assert_placed_alike(command, path)
    path.with_suffix(".tif.aux.xml").unlink()
    assert_placed_alike(command, path)


def test_the_prj_beside_an_ascii_grid(command, rng):
    assert command.json("info", command.raster(noise(rng, "int16"), "map.asc"))["epsg"] == 32612


def test_a_field_declares_inf(command):
    path = command.raster(np.array([[2, 0, 3]], "uint8"), nodata=0)
    command.json("route", path, "--from", "0,0", "--field", "field.tif")
    with rasterio.open(command.folder / "field.tif") as field:
        assert (field.nodata, field.read_masks(1).tolist()) == (np.inf, [[255, 0, 0]])


@pytest.mark.parametrize("nodata", [None, -1])
@pytest.mark.parametrize("blocks", [{"blockysize": 4}, TILES])
def test_sparse_blocks(command, rng, nodata, blocks):
    values = noise(rng, "int16")
    values[:32] = nodata or 0
    path = command.raster(values, nodata=nodata, sparse_ok=True, **blocks)
    with rasterio.open(path) as file:
        assert file.get_tag_item("BLOCK_OFFSET_0_0", "TIFF", bidx=1) is None
    assert_read_alike(command, path)


@pytest.mark.parametrize("blocks", [{}, TILES])
def test_masks_and_overviews(command, rng, blocks):
    visible = rng.random(SHAPE) < 0.7

    def edit(file):
        file.write_mask(visible)
        file.build_overviews([2, 4])

    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        path = command.raster(noise(rng, "int16"), edit=edit, **blocks)
        rasterio.shutil.copy(path, command.folder / "cog.tif", driver="COG")
    for file in (path, command.folder / "cog.tif"):
        np.testing.assert_array_equal(np.isnan(command.values(file)), ~visible)
        assert_read_alike(command, file)


@pytest.mark.parametrize("count", [2, 4])
def test_an_alpha_band_is_a_mask(command, rng, count):
    values = noise(rng, "uint8", (count, *SHAPE))
    values[-1, :4] = 0
    path = command.raster(values, alpha="yes", photometric="rgb" if count == 4 else "minisblack")
    assert np.isnan(command.values(path)[:4]).all()
    assert_read_alike(command, path)
    assert_read_alike(command, path, count)


@pytest.mark.parametrize("anchor", ["Area", "Point"])
@pytest.mark.parametrize(
    "place",
    [
        {},
        {"transform": Affine(17.3, 5, 100, 10, -8.6, 200)},
        {"transform": Affine(30, 0, 100, 0, 30, 200)},
        {"transform": Affine(0.1, 0, -113.3, 0, -0.07, 37.5), "crs": "EPSG:4326"},
        {"crs": "+proj=robin +lon_0=10 +datum=WGS84"},
        {"crs": None},
    ],
)
def test_georeferencing(command, rng, anchor, place):
    path = command.raster(noise(rng, "uint8"), edit=lambda file: file.update_tags(AREA_OR_POINT=anchor), **place)
    assert_placed_alike(command, path)


def test_a_plain_tiff_stays_plain(command, rng):
    assert_placed_alike(command, command.raster(noise(rng, "uint8"), crs=None, transform=None))


def test_a_scale_and_an_offset_are_applied(command):
    def edit(file):
        file.scales, file.offsets = [0.01], [-1]

    path = command.raster(np.array([[135, 255, -32768, 7]], "int16"), edit=edit, nodata=7)
    np.testing.assert_allclose(command.values(path), [[0.35, 1.55, np.nan, np.nan]])
    for nodata in (255 / 100 - 1, 255):
        assert np.isnan(command.values(path, "--nodata", nodata)[0, 1])


def test_the_scale_of_a_vertical_crs_is_applied_and_not_copied(command, rng):
    path, place = command.folder / "map.tif", {"crs": "EPSG:32612+5703", "transform": Affine(30, 0, 100, 0, -30, 200)}
    with rasterio.open(path, "w", "GTiff", *SHAPE[::-1], 1, dtype="int16", **place) as file:
        file.scales, file.offsets = [0.1], [100]
        file.write(stored := noise(rng, "int16"), 1)
    command.json("info", path, "--nodata", "nan", "--out", "copy.tif")
    with rasterio.open(command.folder / "copy.tif") as copy:
        assert (copy.scales, copy.offsets) == ((1,), (0,))
        np.testing.assert_allclose(copy.read(1), stored * 0.1 + 100, atol=1e-9)


@pytest.mark.parametrize(
    ("name", "dtype", "profile"),
    [
        ("JPEG", "uint8", {"compress": "jpeg"}),
        ("LERC", "float32", {"compress": "lerc"}),
        ("CCITT", "uint8", {"compress": "ccittfax4", "nbits": 1}),
        ("24-bit", "uint32", {"nbits": 24}),
        ("complex", "complex64", {}),
    ],
)
def test_other_encodings_are_refused_with_the_cure(command, name, dtype, profile):
    message = command.refusal("info", command.raster(np.ones(SHAPE, dtype), **profile))
    assert name in message
    assert "gdal_translate" in message


@pytest.mark.parametrize("height", [30, 20])
@pytest.mark.parametrize("dtype", ["int16", "float64"])
def test_ascii_grids_in_both_directions(command, rng, dtype, height):
    transform = Affine(30, 0, 500_000.25, 0, -height, 4e6)
    path = command.raster(noise(rng, dtype), "map.asc", nodata=7, transform=transform, crs=None)
    assert_read_alike(command, path)
    assert command.json("info", path, "--out", "copy.asc")["transform"] == list(transform.to_gdal())
    np.testing.assert_array_equal(reference(command.folder / "copy.asc"), reference(path))
    with rasterio.open(command.folder / "copy.asc") as copy:
        assert copy.transform == transform


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_ascii_grids_from_windows(command, encoding):
    text = "ncols 2\nnrows 2\nxllcorner 0,5\nyllcorner 0\ncellsize\u00a01\nNODATA_value -9\n1,5 2\n-9 4\n\n"
    (command.folder / "map.txt").write_text(text, encoding, newline="\r\n")
    np.testing.assert_array_equal(command.values("map.txt"), [[1.5, 2], [np.nan, 4]])


@pytest.mark.parametrize("dtype", ["bool", "float16", *TYPES])
def test_npy(command, rng, dtype):
    values = rng.random((300, 257)) < 0.5 if dtype == "bool" else noise(rng, dtype, (300, 257))
    for byte_order, order in itertools.product("<>", "CF"):
        np.save(command.folder / "map.npy", values.astype(values.dtype.newbyteorder(byte_order), order=order))
        np.testing.assert_array_equal(command.values("map.npy"), values)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_png(command, rng, count, dtype):
    values = noise(rng, dtype, (count, *SHAPE))
    path = command.raster(values, "map.png", crs=None, transform=None)
    grey = values[:3].mean(axis=0) if count >= 3 else values[0]
    if count in (2, 4):
        white = float(np.iinfo(dtype).max)
        grey = np.where(values[-1] == white, grey, white - np.floor((white - grey) * values[-1] / white + 0.5))
    np.testing.assert_array_equal(command.values(path), grey)
    assert command.json("info", path)["wall"] == np.count_nonzero(grey < np.iinfo(dtype).max / 2)
