"""Shapes cover the cells that PROJ, GEOS and GDAL say, whatever the CRSs of the map and of the shapes."""

import json
from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import shapely
from rasterio import Affine, features

# A CRS, and the map's west, south, east and north.
MAPS = [
    ("EPSG:5070", -2.4e6, 2e5, 2.3e6, 3.2e6),
    ("EPSG:3338", -2.3e6, 3e5, 1.6e6, 2.5e6),
    ("EPSG:3347", 3.5e6, 5e5, 9.2e6, 6.5e6),
    ("EPSG:3035", 1e6, 1e6, 7.5e6, 7.9e6),
    ("EPSG:32633", -5e5, 4e6, 1.5e6, 8e6),
    ("EPSG:32660", 2e5, -3e6, 1.6e6, 1e6),
    ("EPSG:27700", -3e5, -3e5, 1.2e6, 1.5e6),
    ("EPSG:3031", -4e6, -4e6, 4e6, 4e6),
    ("EPSG:3413", -3.85e6, -5.35e6, 3.75e6, 5.85e6),
    ("EPSG:6931", -9e6, -9e6, 9e6, 9e6),
    ("EPSG:6933", -17367530.45, -7314540.83, 17367530.45, 7314540.83),
    ("EPSG:3857", -20037508.34, -20037508.34, 20037508.34, 20037508.34),
    ("EPSG:3832", -6e6, -6e6, 1.2e7, 8e6),
    ("EPSG:4326", 0, -90, 360, 90),
    ("EPSG:4269", -200, 10, -50, 85),
    ("ESRI:54009", -18041000, -9e6, 18041000, 9e6),
    ("+proj=moll +lon_0=150 +datum=WGS84", -1.81e7, -9.1e6, 1.81e7, 9.1e6),
    ("+proj=sinu +R=6371007.181", -2.1e7, -1.01e7, 2.1e7, 1.01e7),
    ("+proj=robin +lon_0=-160 +datum=WGS84", -1.7e7, -8.6e6, 1.7e7, 8.6e6),
    ("+proj=ortho +lat_0=40 +lon_0=-100 +R=6371000", -6.5e6, -6.5e6, 6.5e6, 6.5e6),
    ("+proj=laea +lat_0=-30 +lon_0=140 +datum=WGS84", -1.3e7, -1.3e7, 1.3e7, 1.3e7),
    ("+proj=lcc +lat_1=30 +lat_2=60 +lon_0=100 +datum=WGS84", -7e6, 1e6, 7e6, 1.2e7),
]
ROWS, COLS = 91, 121
# The sides of some of those maps do not meet cell to cell.
UNJOINED = ["--wrap", "none"]


def blank(command: Any, crs: str, west: float, south: float, east: float, north: float) -> tuple[Path, Affine]:
    transform = Affine((east - west) / COLS, 0, west, 0, (south - north) / ROWS, north)
    return command.raster(np.full((ROWS, COLS), 2, "uint8"), crs=crs, transform=transform), transform


def centres(transform: Affine, crs: str, target: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each cell's centre in another CRS, and whether it is on the earth."""
    rows, cols = np.mgrid[:ROWS, :COLS] + 0.5
    x, y = transform @ (cols, rows)
    transformer = pyproj.Transformer.from_crs(crs, target, always_xy=True)
    east, north = transformer.transform(x, y)
    back_x, back_y = transformer.transform(east, north, direction="INVERSE")
    if pyproj.CRS(crs).is_geographic:
        back_x = x + (back_x - x + 180) % 360 - 180
    with np.errstate(invalid="ignore"):
        if target == "EPSG:4326":
            east = (east + 180) % 360 - 180
        return east, north, np.hypot(back_x - x, back_y - y) < transform.a / 20


def star(rng: np.random.Generator, x: float, y: float, radius: float) -> Any:
    angles = np.sort(rng.uniform(0, 2 * np.pi, 14))
    ring = [x, y] + rng.uniform(0.3, 1, (14, 1)) * radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return shapely.Polygon(ring).buffer(0).difference(shapely.Point(x, y).buffer(radius / 6, quad_segs=2))


def world(rng: np.random.Generator) -> list[Any]:
    """Countries with long edges and lakes, some split at the antimeridian, and a cap round each pole."""
    stars = [star(rng, x + rng.uniform(-6, 6), y, 17) for x in range(-180, 180, 30) for y in range(-50, 71, 24)]
    globe = shapely.box(-180, -90, 180, 90)
    turns = [[shapely.affinity.translate(land, turn) & globe for turn in (-360, 0, 360)] for land in stars]
    coast = [(lon, -72 + 5 * np.sin(np.radians(3 * lon))) for lon in range(-180, 181, 20)]
    caps = [shapely.Polygon([*coast, (180, -90), (-180, -90)]), shapely.box(-180, 86.3, 180, 90)]
    return [shapely.union_all(parts) for parts in turns] + caps


def write(command: Any, shapes: list[Any], crs: str | None, name: str = "shapes.geojson", /, **fields: Any) -> str:
    geopandas.GeoDataFrame(fields, geometry=shapes, crs=crs).to_file(command.folder / name)
    return name


def assert_covers_the_centres(found: np.ndarray, land: Any, places: tuple[np.ndarray, ...], margin: float) -> None:
    x, y, on_earth = places
    sure = on_earth.copy()
    sure[on_earth] = ~shapely.dwithin(land.boundary, shapely.points(x[on_earth], y[on_earth]), margin)
    expected = shapely.contains_xy(land, x, y)
    assert 0 < expected[sure].sum() < sure.sum()
    assert np.argwhere(sure & (found != expected)).tolist() == []
    assert not found[~on_earth].any()


@pytest.mark.parametrize("place", MAPS, ids=lambda place: place[0])
def test_the_whole_world_on_any_map(command: Any, rng: np.random.Generator, place: Any) -> None:
    path, transform = blank(command, *place)
    # An island too small to hold a centre would be drawn all the same.
    lands = [part for part in shapely.get_parts(world(rng)) if part.area > 150]
    places = centres(transform, place[0], "EPSG:4326")
    lands = [land for land in lands if shapely.contains_xy(land, *places[:2])[places[2]].any() or land.area > 1000]
    found = command.cells(path, write(command, lands, "EPSG:4326"), flags=UNJOINED)
    # With a copy to the west, the antimeridian is a boundary from both sides.
    land = shapely.union_all([*lands, *(shapely.affinity.translate(land, -360) for land in lands)])
    assert_covers_the_centres(found, land, places, 0.02)


@pytest.mark.parametrize("place", MAPS, ids=lambda place: place[0])
def test_long_lines_follow_their_curves(command: Any, place: Any) -> None:
    path, transform = blank(command, *place)
    lines = [shapely.LineString([(-179.99, lat), (0, lat + 2.15), (179.99, lat + 4.3)]) for lat in range(-81, 82, 9)]
    lines += [shapely.LineString([(lon, -89), (lon + 7.7, 89)]) for lon in range(-173, 173, 31)]
    found = command.cells(path, write(command, lines, "EPSG:4326"), flags=UNJOINED)
    lon, lat = shapely.get_coordinates(shapely.segmentize(lines, 0.02)).T
    transformer = pyproj.Transformer.from_crs("EPSG:4326", place[0], always_xy=True)
    x, y = transformer.transform(lon, lat)
    with np.errstate(invalid="ignore"):
        is_true = np.abs(transformer.transform(x, y, direction="INVERSE")[1] - lat) < 0.01
    x, y = x[is_true], y[is_true]
    if pyproj.CRS(place[0]).is_geographic:
        x = place[1] + (x - place[1]) % 360
    cols, rows = ~transform @ (x, y)

    def touched(margin: float) -> np.ndarray:
        cells = np.zeros((ROWS, COLS), bool)
        for down, right in [(-margin, -margin), (-margin, margin), (margin, -margin), (margin, margin)]:
            keep = (rows + down >= 0) & (rows + down < ROWS) & (cols + right >= 0) & (cols + right < COLS)
            cells[(rows + down)[keep].astype(int), (cols + right)[keep].astype(int)] = True
        return cells

    near = touched(0.3)
    deep = (np.abs(rows % 1 - 0.5) < 0.48) & (np.abs(cols % 1 - 0.5) < 0.48)
    rows, cols = rows[deep], cols[deep]
    on_earth = centres(transform, place[0], "EPSG:4326")[2]
    assert touched(0).any()
    assert np.argwhere(touched(0) & ~found & on_earth).tolist() == []
    assert np.argwhere(found & ~near & on_earth).tolist() == []


@pytest.mark.parametrize(
    ("crs", "radius", "place"),
    [
        ("EPSG:3031", 3e6, ("EPSG:4326", -180, -90, 180, -40)),
        ("EPSG:3413", 3e6, ("EPSG:6931", -4e6, -4e6, 4e6, 4e6)),
        ("EPSG:3857", 1.9e7, ("EPSG:3832", -6e6, -6e6, 1.2e7, 8e6)),
        ("EPSG:3857", 1.9e7, ("EPSG:3035", 1e6, -3e6, 9e6, 7e6)),
        ("ESRI:54009", 8e6, ("EPSG:4326", -180, -90, 180, 90)),
    ],
)
def test_a_projected_shapefile(command: Any, rng: np.random.Generator, crs: str, radius: float, place: Any) -> None:
    path, transform = blank(command, *place)
    land = star(rng, 0, 0, radius)
    found = command.cells(path, write(command, [land], crs, "land.shp"))
    assert_covers_the_centres(found, land, centres(transform, place[0], crs), radius / 5000)


@pytest.mark.parametrize("name", ["shapes.shp", "shapes.geojson"])
@pytest.mark.parametrize("kind", ["polygons", "lines", "points", "heights"])
def test_shapes_cover_what_gdal_burns(command: Any, rng: np.random.Generator, name: str, kind: str) -> None:
    path, transform = blank(command, "EPSG:32612", 0, 0, 1210, 910)
    lands = [star(rng, *rng.uniform(0, 900, 2), 200) | star(rng, *rng.uniform(0, 900, 2), 90) for _ in range(4)]
    lands.append(shapely.box(1000, 100, 1200, 300) - shapely.box(1020, 120, 1180, 280) | star(rng, 1100, 200, 70))
    shapes = {
        "polygons": lands,
        "lines": [land.boundary for land in lands],
        "points": [shapely.MultiPoint(rng.uniform(0, 900, (9, 2))) for _ in lands],
        "heights": list(shapely.force_3d(lands, 7)),
    }[kind]
    shapes = [shapely.affinity.translate(shape, 0.3, 0.7) for shape in shapes]
    burnt = features.rasterize(shapes, (ROWS, COLS), transform=transform, all_touched=kind == "lines")
    np.testing.assert_array_equal(command.cells(path, write(command, [*shapes, None], "EPSG:32612", name)), burnt == 1)


@pytest.mark.parametrize("name", ["towns.shp", "towns.geojson"])
@pytest.mark.parametrize(
    ("condition", "wanted"),
    [
        ("name=Åsby", [1]),
        ("NAME=Aldby,Åsby", [0, 1]),
        ("name=Cole, Upper", [2]),
        ("name!=Aldby", [1, 2]),
        ("people>=200", [1, 2]),
        ("people=50..200", [0, 1]),
        ("share=0.5", [0]),
    ],
)
def test_features_by_property(command: Any, name: str, condition: str, wanted: list[int]) -> None:
    path, _ = blank(command, "EPSG:32612", 0, 0, 1210, 910)
    towns = [shapely.Point(10 * col + 5, 905) for col in range(3)]
    fields = {"name": ["Aldby", "Åsby", "Cole, Upper"], "people": [50, 200, 900], "share": [0.5, 1.5, None]}
    write(command, towns, "EPSG:32612", name, **fields)
    assert np.argwhere(command.cells(path, f"{name}@{condition}")).tolist() == [[0, col] for col in wanted]


def test_a_damaged_shapefile_is_refused(command: Any, rng: np.random.Generator) -> None:
    path, _ = blank(command, "EPSG:32612", 0, 0, 1210, 910)
    write(command, [star(rng, 500, 500, 300)], "EPSG:32612", "land.shp", name=["a"])
    assert '"name"' in command.refusal("info", path, "--walls", "land.shp@title=a")
    for end in ("shp", "shx", "dbf", "prj"):
        file = command.folder / f"land.{end}"
        whole = file.read_bytes()
        file.write_bytes(whole[:-5])
        assert "land.shp" in command.refusal("info", path, "--walls", "land.shp@name=a")
        file.write_bytes(whole)


@pytest.mark.parametrize(
    ("crs", "transform", "metres"),
    [
        ("EPSG:32612", Affine(30, 0, 5e5, 0, -20, 4e6), 300),
        ("EPSG:2263", Affine(90, 40, 1e6, 25, -70, 2e5), 211.5),
        ("EPSG:4326", Affine(0.01, 0, 10, 0, -0.01, 70), 4000),
        ("EPSG:4326", Affine(360 / COLS, 0, -180, 0, -180 / ROWS, 90), 1_500_000),
    ],
)
def test_growth_in_metres(command: Any, rng: np.random.Generator, crs: str, transform: Affine, metres: float) -> None:
    values = np.full((ROWS, COLS), 2, "uint8")
    values[rng.integers(0, ROWS, 14), rng.integers(0, COLS, 14)] = 7
    values[40, :3] = values[3, 50:60:2] = 7
    path = command.raster(values, crs=crs, transform=transform)
    rows, cols = np.mgrid[:ROWS, :COLS] + 0.5
    x, y = transform @ (cols, rows)
    system = pyproj.CRS(crs)

    def distances(east: float, north: float) -> Any:
        if system.is_geographic:
            return pyproj.Geod(ellps="WGS84").inv(x, y, np.full_like(x, east), np.full_like(y, north))[2]
        return np.hypot(x - east, y - north) * system.axis_info[0].unit_conversion_factor

    nearest = np.min([distances(*point) for point in zip(x[values == 7], y[values == 7], strict=True)], axis=0)
    sure = (np.abs(nearest / metres - 1) > 1e-4) | (nearest == metres)
    for part in ("value=7", f"{path}@value=7"):
        np.testing.assert_array_equal(command.cells(path, f"{part}+{metres}m")[sure], (nearest <= metres)[sure])


def test_a_lonlat_rectangle_on_a_projected_map(command: Any) -> None:
    path, transform = blank(command, *MAPS[1])
    lon, lat, _ = centres(transform, MAPS[1][0], "EPSG:4326")
    found = command.cells(path, "lonlat:175,53:-150,62")
    assert found[(lon % 360 > 175) & (lon % 360 < 210) & (lat > 53) & (lat < 62)].all()
    assert not found[(lon % 360 < 174.4) | (lon % 360 > 210.6) | (lat < 52.7) | (lat > 62.3)].any()


def test_large_geojson_keeps_to_the_limit_on_memory(command: Any) -> None:
    path, _ = blank(command, "EPSG:32612", 0, 0, 1210, 910)
    line = {"type": "LineString", "coordinates": [[500, 500], [600, 700]] * 100_000}
    (command.folder / "line.geojson").write_text(json.dumps(line))
    assert "--max-memory" in command.refusal("info", path, "--walls", "line.geojson", "--max-memory", "4M")
    assert command.json("info", path, "--walls", "line.geojson", "--max-memory", "16M")["wall"] > 20


def test_shapes_are_refused_on_a_map_that_cannot_be_placed(command: Any) -> None:
    path, _ = blank(command, "+proj=eck4 +datum=WGS84", -1e6, -1e6, 1e6, 1e6)
    with rasterio.open(path) as file:
        assert file.crs
    assert "xy:" in command.refusal("info", path, "--walls", write(command, [shapely.Point(5, 5)], "EPSG:4326"))
