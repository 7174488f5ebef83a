"""The files of the jobs, as a GIS or a spreadsheet reads them."""

import csv
import json

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
from conftest import UTM

NAMES = ["=1+1", 'a, "b"', "<b>", "\x1b[31m", "마을"]
COSTS = np.random.default_rng(3).integers(1, 9, (40, 60)).astype(np.uint8)


def sites(command, first_line=""):
    with (command.folder / "sites.csv").open("w", newline="", encoding="utf-8") as file:
        file.write(first_line)
        csv.writer(file).writerows(
            [("name", "row", "col"), *((name, 7 * at, 11 * at) for at, name in enumerate(NAMES))]
        )
    return "sites.csv"


def shapes(command, name, kind):
    frame = geopandas.read_file(command.folder / name).to_crs(UTM["crs"])
    return frame[frame.kind == kind]


def picture(command, name):
    with rasterio.open(command.folder / name) as file:
        return file.read()


def test_an_isochrone_has_the_area_of_its_cells(command):
    flags = ["--from", "20,30", "--max-cost", 40, "--out", "reach.geojson", "--out", "reach.tif"]
    reached = command.json("cost-distance", command.raster(COSTS), *flags)["reached"]
    outline = shapes(command, "reach.geojson", "reached")
    assert outline.is_valid.all()
    assert [outline.area.sum(), outline.area_km2.sum() * 1e6] == pytest.approx([900 * reached] * 2, rel=1e-4)
    with rasterio.open(command.folder / "reach.tif") as file:
        assert (file.nodata, file.read(masked=True).count()) == (np.inf, reached)


def test_links_have_their_lengths_and_names_stay_text(command):
    flags = [
        "--sites",
        sites(command, "sep=,\r\n"),
        "--out",
        "links.geojson",
        "--out",
        "links.csv",
        "--out",
        "links.png",
    ]
    done = command.run("network", command.raster(COSTS), *flags)
    assert done.returncode == 0
    assert "\x1b" not in done.stdout + done.stderr
    assert "go by their numbers" in done.stderr
    links = shapes(command, "links.geojson", "link")
    assert {*links["from"], *links["to"]} == set(NAMES)
    assert links.geometry.length.tolist() == pytest.approx(links["length"].tolist(), rel=1e-4)
    rows = list(csv.DictReader((command.folder / "links.csv").open(encoding="utf-8")))
    assert (rows[0]["from"], rows[0]["to"]) == ("'=1+1", 'a, "b"')


def test_a_lines_stretches_add_up(command):
    flags = ["--from", "10,10+3", "--from", "30,45+2", "--to", "outside", "--price", "length", "--units", "map"]
    answer = command.json("cut", command.raster(COSTS), *flags, "--out", "line.geojson")
    lines = shapes(command, "line.geojson", "line")
    assert lines.is_ring.tolist() == [True, True]
    assert [lines.geometry.length.sum(), lines.cost.sum()] == pytest.approx(
        [answer["length"], answer["cost"]], rel=1e-4
    )


@pytest.mark.parametrize("top", [80, 45.3, 5, -60])
def test_areas_on_longitude_and_latitude_are_the_ellipsoids(command, top):
    path = command.raster(COSTS, crs="EPSG:4326", transform=rasterio.Affine(0.25, 0, 10, 0, -0.25, top))
    row = command.json("melt", path, "--rule", "level", "--levels", 4)["levels"][0]
    east, earth = np.linspace(0, 0.25, 50), pyproj.Geod(ellps="WGS84")
    bands = [([*east, *east[::-1]], [top - at / 4] * 50 + [top - (at + 1) / 4] * 50) for at in range(40)]
    areas = np.array([abs(earth.polygon_area_perimeter(*band)[0]) / 1e6 for band in bands])
    wanted = [(areas * land.sum(axis=1)).sum() for land in (COSTS > 4, COSTS <= 4)]
    assert [row["area_km2"], row["lost_km2"]] == pytest.approx(wanted, rel=1e-5)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_pictures_are_true_to_the_ground(command):
    def darkest(values, transform):
        """The picture's dark pixels, as rows and columns."""
        command.json("info", command.raster(values, transform=transform), "--out", "map.png")
        pixels = picture(command, "map.png")
        colours, counts = np.unique(
            pixels.reshape(3, -1)[:, pixels.sum(axis=0).ravel() < 250], axis=1, return_counts=True
        )
        return np.nonzero((pixels == colours[:, counts.argmax(), None, None]).all(axis=0)[:, :900])

    corner = np.full((40, 40), 9, np.uint8)
    corner[:20, :20] = 2
    north_up = darkest(corner, UTM["transform"])
    south_up = darkest(corner[::-1], rasterio.Affine(30, 0, 500_000, 0, 30, 4_000_000))
    assert np.median(south_up, axis=1) == pytest.approx(np.median(north_up, axis=1), abs=3)
    rows, cols = darkest(corner, rasterio.Affine(30, 0, 500_000, 0, -15, 4_000_000))
    assert cols.std() / rows.std() == pytest.approx(2, rel=0.05)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_a_speck_of_a_cut_fills_its_picture(command):
    path = command.raster(np.full((900, 900), 2, np.uint8))
    command.json("cut", path, "--from", "700,100+4", "--to", "outside", "--out", "cut.png")
    red, green, _ = picture(command, "cut.png")
    assert ((red > 200) & (green < 70)).sum() > 10_000


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:32612", "EPSG:2263", "+proj=laea +lat_0=40 +lon_0=9 +datum=WGS84"])
def test_an_ascii_grid_keeps_its_crs(command, crs):
    path = command.raster(COSTS, crs=crs, transform=rasterio.Affine(0.5, 0, 10, 0, -0.5, 50))
    for _ in range(2):
        assert command.run("info", path, "--out", "grid.asc").stderr == ""
    question = ["--units", "map", "--from", "0,0", "--to", "9,9"]
    assert command.json("route", "grid.asc", *question)["cost"] == command.json("route", path, *question)["cost"]
    with rasterio.open(command.folder / "grid.asc") as file:
        moved = pyproj.Transformer.from_crs(crs, file.crs.to_wkt(), always_xy=True).transform(12, 45)
    assert moved == pytest.approx((12, 45), abs=1e-4)


def test_another_files_prj_is_left_alone(command):
    theirs = command.folder / "grid.prj"
    theirs.write_text(pyproj.CRS(4326).to_wkt("WKT1_ESRI"))
    assert "grid.prj" in command.run("info", command.raster(COSTS), "--out", "grid.asc").stderr
    assert pyproj.CRS(theirs.read_text()).is_geographic


def test_the_rules_tell_a_window_and_a_given_crs(command):
    flags = ["--window", "5,6:20,30", "--crs", "EPSG:32611", "--rule", "level"]
    rules = command.json("melt", command.raster(COSTS), *flags)["rules"]
    assert (rules["window"], rules["crs"]) == ("5,6:20,30", "EPSG:32611")


def test_names_that_look_like_numbers_stay_apart(command):
    def feature(name, col):
        return {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Point", "coordinates": [col, 1]}}

    content = {"type": "FeatureCollection", "features": [feature("7", 1.5), feature("007", 2.5), feature(8.0, 3.5)]}
    (command.folder / "odd.geojson").write_text(json.dumps(content))
    np.save(command.folder / "map.npy", COSTS)
    for name, col in ("7", 1), ("007", 2), ("8", 3):
        assert np.argwhere(command.cells("map.npy", f"odd.geojson@name={name}"))[:, 1].tolist() == [col]


def test_a_table_with_other_headings_is_told_the_right_ones(command):
    (command.folder / "sites.csv").write_text("name,across,up\na,1,2\nb,3,4\n")
    assert "row,col, x,y or lon,lat" in command.refusal("network", command.raster(COSTS), "--sites", "sites.csv")


def test_file_names_cannot_steer_the_terminal_or_differ_only_in_case(command):
    assert "\x1b" not in command.refusal("info", "no\x1b[2Jsuch.tif")
    assert "both name a.png" in command.refusal("info", command.raster(COSTS), "--out", "a.png", "--out", "A.png")
