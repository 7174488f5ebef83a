"""The formats beyond GeoTIFF and GeoJSON read as GDAL reads them, packed or not."""

import gzip
import sqlite3
import zipfile

import geopandas
import netCDF4
import numpy as np
import openpyxl
import pandas as pd
import pyproj
import pytest
import rasterio
import rasterio.shutil
import shapely
import xlwt
from rasterio import Affine

SHAPE = (9, 14)
PLACE = {"crs": "EPSG:4326", "transform": Affine(0.01, 0, 10, 0, -0.01, 50)}


def assert_read_as_by_gdal(command, path, band=1):
    with rasterio.open(command.folder / path) as file:
        values = file.read(band, masked=True).astype(float).filled(np.nan)
        values, transform, crs = values * file.scales[0] + file.offsets[0], file.transform, file.crs
    np.testing.assert_allclose(command.values(path, "--band", band), values, atol=1e-6)
    np.testing.assert_allclose(command.values(path, "--band", band, "--window", "2,3:6,7"), values[2:7, 3:8], atol=1e-6)
    info = command.json("info", path)
    assert info["transform"] == pytest.approx(transform.to_gdal())
    assert crs is None or info["epsg"] == crs.to_epsg()


def pack(command, name, *files):
    with zipfile.ZipFile(command.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/data/._map.tif", "")
        archive.writestr("data/readme.txt", "1,2")
        for file in files:
            archive.write(file, f"data/{file.name}")
    for file in files:
        file.unlink()
    return name


@pytest.mark.parametrize(("driver", "name"), [("EHdr", "map.bil"), ("RRASTER", "map.grd")])
@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "float32"])
def test_binary_grids(command, rng, driver, name, dtype):
    command.raster(rng.integers(0, 9, (3, *SHAPE)).astype(dtype), name, driver=driver, nodata=3)
    (command.folder / f"{name}.aux.xml").unlink(missing_ok=True)
    assert_read_as_by_gdal(command, name, 2)


@pytest.mark.parametrize(("order", "axes"), [("bil", (1, 0, 2)), ("bip", (1, 2, 0)), ("bsq", (0, 1, 2))])
def test_bands_in_any_order(command, rng, order, axes):
    values = rng.integers(-50, 50, (3, *SHAPE)).astype(">i2")
    (command.folder / f"map.{order}").write_bytes(b"head" + values.transpose(axes).tobytes())
    header = f"BYTEORDER M\nLAYOUT {order}\nNROWS 9\nNCOLS 14\nNBANDS 3\nNBITS 16\nNODATA -9999\nSKIPBYTES 4\n"
    (command.folder / "map.hdr").write_text(header)
    np.testing.assert_array_equal(command.values(f"map.{order}", "--band", 3), values[2])
    np.testing.assert_array_equal(command.values("map.hdr", "--band", 2, "--window", "1,2:3,4"), values[1, 1:4, 2:5])


def test_a_grid_of_floats(command, rng):
    rng.random(SHAPE).astype("<f4").tofile(command.folder / "map.flt")
    header = "ncols 14\nnrows 9\nxllcorner 5\nyllcorner 7\ncellsize 2\nNODATA_value -9999\nbyteorder LSBFIRST\n"
    (command.folder / "map.hdr").write_text(header)
    assert_read_as_by_gdal(command, "map.flt")


def test_srtm_tiles_in_an_archive(command, rng):
    heights = rng.integers(0, 900, (1201, 2401)).astype(">i2")
    paths = [command.folder / name for name in ("S01W001.hgt", "S01E000.hgt")]
    for path, part in zip(paths, (heights[:, :1201], heights[:, 1200:]), strict=True):
        part.tofile(path)
    assert_read_as_by_gdal(command, paths[0].name)
    np.testing.assert_array_equal(command.values(pack(command, "tiles.zip", *paths)), heights)
    assert command.json("info", "tiles.zip#s01e000")["cols"] == 1201


def netcdf(command, kind, latitudes, names=("depth",), order=("time", "lat", "lon")):
    stored = np.arange(3 * 9 * 14).reshape(3, *SHAPE) % 101
    with netCDF4.Dataset(command.folder / "map.nc", "w", format=kind) as file:
        for name, places in {"time": [0, 1, 2], "lat": latitudes, "lon": 10.05 + 0.1 * np.arange(14)}.items():
            file.createDimension(name, None if name == order[0] == "time" else len(places))
            file.createVariable(name, "f4", name)[:] = places
        file["lat"].units, file["lon"].units = "degrees_north", "degrees_east"
        for name in names:
            variable = file.createVariable(name, "i2", order, fill_value=7, zlib=kind == "NETCDF4")
            variable[:] = stored.transpose([("time", "lat", "lon").index(axis) for axis in order])
            variable.scale_factor, variable.add_offset = np.float32(0.1), np.float32(-5)
    return np.where(stored == 7, np.nan, stored / 10 - 5)


@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF4"])
@pytest.mark.parametrize("step", [0.25, -0.25])
def test_netcdf(command, kind, step):
    netcdf(command, kind, 50 + step * np.arange(9))
    assert_read_as_by_gdal(command, "map.nc", 2)


def test_netcdf_variables_axes_and_spacing(command):
    values = netcdf(command, "NETCDF4", 50 + np.arange(9), ("depth", "speed"), ("lon", "lat", "time"))
    assert '"depth", "speed"' in command.refusal("info", "map.nc")
    np.testing.assert_allclose(command.values("map.nc#speed", "--band", 3), values[2, ::-1])
    assert command.json("info", pack(command, "map.zip", command.folder / "map.nc") + "#depth")["epsg"] == 4326
    netcdf(command, "NETCDF4", np.arange(9) ** 2)
    assert "not evenly spaced" in command.refusal("info", "map.nc")


@pytest.mark.parametrize(("unit", "size"), [("m", 1000), ("km", 1)])
@pytest.mark.parametrize("name", ["km", "kilometres"])
def test_netcdf_axes_in_kilometres_take_the_unit_of_the_crs(command, unit, size, name):
    with netCDF4.Dataset(command.folder / "map.nc", "w") as file:
        for axis, places in {"y": [4001.5, 4000.5], "x": [500.5, 501.5]}.items():
            file.createDimension(axis, 2)
            file.createVariable(axis, "f8", axis)[:] = places
            file[axis].units = name
        file.createVariable("depth", "f4", ("y", "x"))[:] = 2
        file.createVariable("crs", "i4").proj4 = f"+proj=utm +zone=12 +datum=WGS84 +units={unit}"
    assert command.json("info", "map.nc")["transform"] == [500 * size, size, 0, 4002 * size, 0, -size]
    assert command.json("route", "map.nc", "--from", "0,0", "--to", "0,1")["length"] == pytest.approx(1000)


@pytest.mark.parametrize(("stored", "unsigned", "value"), [("i1", "true", 200), ("u1", "false", -56)])
def test_netcdf_signs_follow_the_attribute(command, stored, unsigned, value):
    with netCDF4.Dataset(command.folder / "map.nc", "w") as file:
        variable = file.createVariable("depth", stored, [file.createDimension(axis, 1) for axis in "yx"])
        variable[:] = np.array([[200]], "u1").view(stored)
        variable.setncattr("_Unsigned", unsigned)
    assert command.values("map.nc").tolist() == [[value]]


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize(
    ("crs", "lon", "lat"),
    [
        ("EPSG:5070", -100, 40),
        ("EPSG:3035", 12, 50),
        ("EPSG:3978", -90, 55),
        ("EPSG:3413", -40, 75),
        ("EPSG:3031", 100, -75),
        ("EPSG:32661", 10, 85),
        ("EPSG:6933", 20, 30),
        ("EPSG:3395", 20, 30),
        ("EPSG:32756", 152, -33),
        ("+proj=lcc +lat_1=25 +lat_0=25 +lon_0=265 +R=6371229", -90, 35),
        ("+proj=sinu +R=6371007.181", 20, 30),
    ],
)
def test_netcdf_projections_by_their_parameters(command, crs, lon, lat, unit):
    crs = pyproj.CRS(crs)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    with netCDF4.Dataset(command.folder / "map.nc", "w") as file:
        for axis, places in {"y": y + 100 * np.arange(2, -5, -1), "x": x + 100 * np.arange(-4, 3)}.items():
            file.createDimension(axis, 7)
            file.createVariable(axis, "f8", axis)[:] = places / unit
            file[axis].units = {1: "m", 1000: "km"}[unit]
        file.createVariable("depth", "f4", ("y", "x"))[:] = 2
        file["depth"].grid_mapping = "mapping"
        terms = {key: value / unit if key.startswith("false") else value for key, value in crs.to_cf().items()}
        file.createVariable("mapping", "i4").setncatts({key: terms[key] for key in terms if key != "crs_wkt"})
    assert np.argwhere(command.cells("map.nc", f"lonlat:{lon},{lat}")).tolist() == [[2, 4]]


def test_a_netcdf_file_that_gdal_wrote(command, rng):
    rasterio.shutil.copy(command.raster(rng.random(SHAPE).astype("float32")), command.folder / "map.nc", "netCDF")
    assert_read_as_by_gdal(command, "map.nc")


def test_packed_rasters_keep_the_files_beside_them(command, rng):
    values = rng.integers(2, 9, SHAPE).astype("int32")
    path = command.raster(values, "map.asc", driver="AAIGrid")
    (command.folder / "map.asc.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert command.json("info", "map.asc.gz")["epsg"] == 32612
    assert command.json("info", pack(command, "map.zip", path, path.with_suffix(".prj")))["epsg"] == 32612
    np.testing.assert_array_equal(command.values("map.zip"), values)
    layers = pack(command, "layers.zip", command.raster(values, "dem.tif"), command.raster(2 * values, "cover.tif"))
    assert "#NAME" in command.refusal("info", layers)
    np.testing.assert_array_equal(command.values("layers.zip#cover.tif"), 2 * values)
    assert command.json("route", "map.zip", "--costs", "layers.zip#dem", "--from", "0,0", "--to", "1,1")["steps"] == 1


def towns():
    lake = shapely.box(10.02, 49.92, 10.07, 49.98).difference(shapely.box(10.03, 49.94, 10.05, 49.96))
    road = shapely.MultiLineString([[(10.081, 49.991), (10.131, 49.953)], [(10.101, 49.915), (10.131, 49.915)]])
    fields = {"name": ["Lake & co", "Road", "서울", "Nowhere"], "size": [1.5, 20, 300, 0]}
    return geopandas.GeoDataFrame(fields, geometry=[lake, road, shapely.Point(10.005, 49.995), None], crs=4326)


@pytest.mark.parametrize(("name", "crs"), [("a.gpkg", 32632), ("a.gpkg", 4326), ("a.kml", 4326), ("a.shp", 4326)])
def test_shapes_read_as_their_geojson(command, name, crs):
    path, features = command.raster(np.full(SHAPE, 2, "uint8"), **PLACE), towns().to_crs(crs)
    features = features[:1] if name == "a.shp" else features
    features.to_file(command.folder / name, driver="KML" if name == "a.kml" else None)
    features.to_file(command.folder / "b.geojson")
    parts = ["", "@name=Lake & co", "@size>=1+1"]
    expected = [command.cells(path, f"b.geojson{part}") for part in parts]
    before = set(command.folder.iterdir())
    np.testing.assert_array_equal([command.cells(path, name + part) for part in parts], expected)
    assert set(command.folder.iterdir()) == before
    packed = pack(command, "a.kmz" if name == "a.kml" else "a.zip", *command.folder.glob("a.*"))
    np.testing.assert_array_equal([command.cells(path, packed + part) for part in parts], expected)


def test_the_layers_of_a_geopackage(command):
    path = command.raster(np.full(SHAPE, 2, "uint8"), **PLACE)
    towns().to_file(command.folder / "a b?.gpkg", layer='my "towns"')
    towns()[2:3].to_file(command.folder / "a b?.gpkg", layer="dots")
    assert "#NAME" in command.refusal("info", path, "--walls", "a b?.gpkg")
    assert command.json("info", path, "--walls", "a b?.gpkg#Dots")["wall"] == 1
    assert command.json("network", path, "--sites", 'a b?.gpkg#my "towns"@size>2')["sites"] == ["Road", "서울"]
    with sqlite3.connect(command.folder / "a b?.gpkg") as database:
        database.execute("UPDATE gpkg_geometry_columns SET table_name = 'endless' WHERE table_name = 'dots'")
        database.execute("CREATE VIEW endless AS WITH a(b) AS (SELECT 1 UNION ALL SELECT b FROM a) SELECT * FROM a")
    assert "view" in command.refusal("info", path, "--walls", "a b?.gpkg#endless")


def test_tracks(command):
    path = command.raster(np.full(SHAPE, 2, "uint8"), **PLACE)
    (command.folder / "walk.gpx").write_text(
        '<gpx version="1.0"><wpt lat="49.995" lon="10.005"><name><![CDATA[Hut]]></name><url>a</url></wpt>'
        '<trk><name>Up</name><trkseg><trkpt lat="49.975" lon="10.005"><course>3</course><name>x</name></trkpt>'
        '<trkpt lat="49.975" lon="10.045"/></trkseg></trk></gpx>'
    )
    (command.folder / "walk.kml").write_text(
        "<kml><Placemark><gx:Track><gx:coord>10.005 49.975 0</gx:coord><gx:coord>10.045 49.975 0</gx:coord>"
        "</gx:Track></Placemark></kml>"
    )
    names = ["walk.gpx", "walk.gpx#waypoints", "walk.gpx@name=Up", "walk.kml"]
    assert [command.json("info", path, "--walls", name)["wall"] for name in names] == [6, 1, 5, 5]


def test_sites_take_a_condition_and_growth(command):
    path = command.raster(np.full(SHAPE, 1, "uint8"))
    (command.folder / "s.csv").write_text("name,row,col,beds\nA,4,0,9\nB,4,6,0\nC,4,13,5\nC,0,13,0\n")
    found = command.json("network", path, "--sites", "s.csv@beds>0+2", "--units", "cells")
    assert (found["sites"], found["costs"][0][1]) == (["A", "C"], 9)
    labels = np.full(SHAPE, 255, "uint8")
    labels[0, [0, 5, 9]] = [0, 1, 2]
    command.raster(labels, "s.tif", nodata=255)
    assert "@value>=0" in command.refusal("network", path, "--sites", "s.tif")
    assert command.json("network", path, "--sites", "s.tif@value<2")["sites"] == ["0", "1"]


def test_a_workbook_gives_the_sheet_that_fits(command):
    path, book = command.raster(np.full(SHAPE, 11, "uint8")), openpyxl.Workbook()
    book.active.append(["Notes on the survey"])
    sheets = {
        "Clinics": [["Our clinics"], [], [None, "Name", "Row", "Col"], [None, 'The "Old", one', 0, 0], [None, 7, 0, 4]],
        "Dry": [["Class", "Cost", "Spare"], [11, 2.5, 1], [12]],
        "Wet": [["Class", "Cost"], [11, 4]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(command.folder / "all.xlsx")
    question = ["network", path, "--sites", "all.xlsx", "--units", "cells", "--costs"]
    assert '"Dry", "Wet"' in command.refusal(*question, "all.xlsx")
    assert command.json(*question, "all.xlsx#dry")["sites"] == ['The "Old", one', "7"]
    names = ["all.xlsx#dry", "all.xlsx#Wet", "all.xlsx@spare"]
    assert [command.json(*question, name)["costs"][0][1] for name in names] == [10, 16, 4]


def save_rows(path, rows):
    frame = pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object)
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Sheet1")
        for line, row in enumerate(rows):
            for column, field in enumerate(row):
                sheet.write(line, column, field)
        book.save(path)
    elif path.suffix == ".csv":
        frame.to_csv(path, sep=";", header=False, index=False)
    else:
        frame.to_excel(path, header=False, index=False)
    return path


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_sites_tables_and_queries_read_alike_from_any_sheet(command, kind):
    path = command.raster(np.full(SHAPE, 11, "uint8"), crs="EPSG:32612", transform=Affine(1, 0, 500_000, 0, -1, 9))
    start, end = [500_000.5, 8.5], [500_004.5, 8.5]
    sheets = {
        "sites": [["Our clinics"], [], ["Name", "Easting", "Northing"], ["Zürich", *start], [7, *end]],
        "costs": [["Class", "Cost"], [11, 2.5], [12, 1]],
        "trips": [
            ["Trips"],
            ["id", "End Easting", "End Northing", "Start Easting", "Start Northing"],
            [1, *end, *start],
        ],
    }
    sites, costs, trips = (save_rows(command.folder / f"{name}.{kind}", rows) for name, rows in sheets.items())
    network = command.json("network", path, "--sites", sites, "--costs", costs)
    assert (network["sites"], network["costs"][0][1]) == (["Zürich", "7"], 10)
    route = command.json("route", path, "--queries", trips, "--costs", costs)
    assert (route["from"], route["to"], route["cost"]) == ([0, 0], [0, 4], 10)


@pytest.mark.parametrize(
    ("cells", "voids"),
    [
        ([-9999, -400, 5], 1),
        ([-32768, -9999, 5], 2),
        ([-3.4028234e38, -1e31, 5], 2),
        ([-9999, -9950, -9000], 0),
        ([-32768, -9999, -10500], 1),
        ([-np.inf, -5000, 5], 0),
    ],
)
def test_voids_with_no_tag(command, cells, voids):
    path = command.raster(np.array([cells], "float32"))
    assert command.json("info", path)["solid"] == voids
    assert command.json("info", path, "--nodata", "nan")["solid"] == 0


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.parquet", b"PAR1\x15\x04", "Parquet"),
        ("a.sdat", b"1234", "SAGA"),
        ("a.json", b'{"type": "Topology", "objects": {}}', "TopoJSON"),
        ("a.gml", b'<a xmlns:gml="http://www.opengis.net/gml">1 2</a>', "GML"),
        ("a.dxf", b"0\nSECTION\n2\nHEADER\n", "CAD"),
        ("a.tar.gz", gzip.compress(bytes(257) + b"ustar"), "tar archive"),
    ],
)
def test_other_formats_are_refused_by_name_wherever_they_are_given(command, name, content, words):
    path = command.raster(np.full(SHAPE, 2, "uint8"))
    (command.folder / name).write_bytes(content)
    for question in (["info", name], ["info", path, "--walls", name], ["info", path, "--costs", name]):
        assert words in command.refusal(*question)


def test_info_tells_of_shapes_and_tables(command):
    towns().to_file(command.folder / "a.gpkg")
    info = command.json("info", "a.gpkg")
    assert [info[key] for key in ("features", "points", "lines", "polygons", "crs")] == [4, 1, 2, 1, "EPSG:4326"]
    assert (info["fields"], info["bounds"]) == (["fid", "name", "size"], list(towns().total_bounds))
    (command.folder / "t.csv").write_text("road;speed;note\ntrack;7,5;\nford;;\n")
    assert command.json("info", "t.csv")["classes"] == [["track", 7.5], ["ford", None]]
    assert command.run("info", "t.csv@speed").stdout.splitlines()[1:] == ['  "track" = 7.5', '  "ford" = nodata']


def test_writing_a_raster_leaves_nothing_stale_beside_it(command):
    path = command.raster(np.full(SHAPE, 2, "uint8"))
    stale = [command.folder / f"out.tif.{end}" for end in ("ovr", "aux.xml", "msk")]
    for file in stale:
        file.write_bytes(path.read_bytes())
    assert "is an input" in command.refusal("info", stale[0], "--out", "out.tif")
    command.json("info", path, "--out", "out.tif", "--out", "out.asc")
    assert not any(file.exists() for file in stale)
    command.json("info", path, "--out", "out.tif", "--out", "out.asc")
    for name in ("out.tif", "out.asc"):
        assert "out.prj" in command.refusal("info", path, "--crs", "EPSG:32613", "--out", name)
