"""DataArrays, shapes, CRSs, windows and tiles, beside rioxarray and GeoPandas."""

import pickle
from pathlib import Path

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import rasterio.features
import rioxarray
import shapely
import xarray

from gridcleave import Grid, GridcleaveWarning, melt, read

pytestmark = pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning", "ignore::PendingDeprecationWarning")
VALUES = np.random.default_rng(2).integers(1, 9, (8, 10)).astype(np.int16)
VALUES[6, 1] = -1
TRANSFORM = rasterio.Affine(30, 0, 300000, 0, -30, 4100000)
ALBERS = "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96 +datum=WGS84"


def write(name, values=VALUES, transform=TRANSFORM, crs="EPSG:32612"):
    profile = {"height": len(values), "width": values.shape[1], "count": 1, "dtype": "int16", "nodata": -1}
    with rasterio.open(name, "w", crs=crs, transform=transform, **profile) as file:
        file.write(values, 1)
    return name


def centre(row, col):
    return shapely.Point(TRANSFORM * (col + 0.5, row + 0.5))


def facts(grid):
    return grid.values.tolist(), grid.transform, pyproj.CRS(grid.crs)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("map.tif")


@pytest.mark.parametrize(
    "form",
    [
        lambda: rioxarray.open_rasterio("map.tif"),
        lambda: rioxarray.open_rasterio("map.tif", masked=True, chunks=3).squeeze(),
        lambda: rioxarray.open_rasterio("map.tif")[0].T,
        lambda: read("map.tif").to_xarray(),
    ],
)
def test_a_data_array_is_read_as_its_geotiff(form):
    grid, wanted = pickle.loads(pickle.dumps(read(form()))), read("map.tif")
    assert (facts(grid), grid.epsg, grid.rules) == (facts(wanted), 32612, wanted.rules)
    np.testing.assert_array_equal(grid.field((0, 0)), wanted.field((0, 0)))


def test_the_coordinates_of_a_slice_win_over_a_stale_transform():
    array = rioxarray.open_rasterio("map.tif")[0]
    assert read(array[2:, 3:]).transform == (300090, 30, 0, 4099940, 0, -30)
    assert read(array[::-1, ::2]).transform == (299985, 60, 0, 4099760, 0, 30)
    assert read(array[1:2]).transform == (300000, 30, 0, 4099970, 0, -30)
    with pytest.raises(ValueError, match="x are not evenly spaced"):
        read(array[:, [0, 1, 3]])
    np.testing.assert_array_equal(read(array, costs=array[::-1]).costs, read(array).costs)


def test_data_arrays_that_say_less():
    assert read(xarray.DataArray([[2, 3]])).transform is None
    globe = xarray.DataArray(np.full((2, 2), 2), {"lat": [1, 0], "lon": [10, 11]})
    assert read(globe).route("lonlat:10,0", "lonlat:11,0").length == pytest.approx(111319, abs=1)
    assert read(globe, crs=4269).epsg == 4269
    with pytest.raises(ValueError, match="band"):
        read(globe, band=2)


@pytest.mark.parametrize("crs", ["EPSG:32612", 32612, pyproj.CRS(32612), rasterio.CRS.from_epsg(32612), ALBERS])
def test_a_crs_in_any_form_reaches_the_outputs(crs):
    route = pickle.loads(pickle.dumps(Grid(costs=abs(VALUES), transform=TRANSFORM, crs=crs).route((0, 0), (7, 9))))
    array, frame = route.to_xarray(), route.to_geopandas()
    assert array.rio.transform() == TRANSFORM
    for ours in (array.rio.crs, frame.crs):
        assert pyproj.Transformer.from_crs(crs, ours).transform(3e5, 41e5) == pytest.approx((3e5, 41e5), abs=1e-6)
    assert (frame.cost[0], frame.geometry[0].coords[-1]) == (route.cost, centre(7, 9).coords[0])
    assert shapely.equals_exact(
        geopandas.GeoDataFrame.from_features(route).geometry, frame.to_crs(4326).geometry, 1e-6
    )[0]


def test_shapes_are_regions_in_their_own_crs():
    grid, polygon = read("map.tif", costs="unit"), shapely.box(300070, 4099850, 300200, 4099960)
    wanted = rasterio.features.rasterize([polygon], VALUES.shape, transform=TRANSFORM) == 1
    frame = geopandas.GeoDataFrame({"seen": [np.datetime64("2020-01-01")]}, geometry=[polygon], crs=32612)
    lonlat = frame.to_crs(4326).geometry[0]
    for region in (
        frame,
        frame.to_crs(ALBERS),
        frame.to_crs(3857).geometry,
        lonlat,
        [lonlat],
        lonlat.__geo_interface__,
    ):
        np.testing.assert_array_equal(grid.field(region) == 0, wanted)
    with pytest.warns(GridcleaveWarning, match="map coordinates"):
        route = grid.route(centre(0, 0), [centre(7, 9), (7, 9)])
    assert route.path[[0, -1]].tolist() == [[0, 0], [7, 9]]
    assert (grid.field(route)[tuple(route.path.T)] == 0).all()
    walled = pickle.loads(pickle.dumps(read("map.tif", walls=frame)))
    np.testing.assert_array_equal(walled.walls, wanted)


def test_features_are_sites():
    towns = geopandas.GeoDataFrame({"town": ["a", "b"]}, geometry=[centre(0, 0), centre(7, 9)], crs=32612)
    links = read("map.tif").network(towns.to_crs(4326), id="town").to_geopandas()
    assert links[["from", "to"]].to_numpy().tolist() == [["a", "b"]]
    assert links.length[0] == pytest.approx(links["length"][0])
    assert melt(read("map.tif"), "level", sites=towns.assign(name=["c", "d"])).pairs[0].target == "d"


def test_results_as_arrays_are_their_rasters():
    grid = read("map.tif", walls="value=8")
    cut = grid.cut((3, 3), "outside")
    for result in (grid.route((0, 0), (7, 9), "any"), cut, grid.cost_distance((0, 0)), melt(read("map.tif"), "level")):
        result.save("result.tif")
        theirs = rioxarray.open_rasterio("result.tif")[0]
        for name in ("x", "y"):
            np.testing.assert_array_equal(result.to_xarray()[name], theirs[name])
        np.testing.assert_array_equal(result.to_xarray(), theirs)
    assert cut.to_geopandas("inside").area.sum() == cut.inside * 900
    assert Grid(walls=[[0, 1, 0]]).route("left", "right").to_geopandas().empty


def test_shapes_keep_their_precision_in_degrees():
    place = rasterio.Affine(1 / 3600, 0, -113, 0, -1 / 3600, 37)
    line = read(write("lonlat.tif", transform=place, crs=4326)).route((0, 0), (7, 9)).to_geopandas().geometry[0]
    assert line.coords[-1] == pytest.approx(place * (9.5, 7.5), abs=1e-7)


@pytest.mark.parametrize("window", ["2,3:5,7", [(2, 7), (5, 3)], "xy:300105,4099925:300225,4099835"])
def test_windows_of_files_tiles_and_arrays(window):
    tiles = [
        write("west.tif", VALUES[:, :4]),
        Path(write("east.tif", VALUES[:, 4:], TRANSFORM * TRANSFORM.translation(4, 0))),
    ]
    wanted = read(write("part.tif", VALUES[2:6, 3:8], TRANSFORM * TRANSFORM.translation(3, 2)))
    for source in ("map.tif", tiles, rioxarray.open_rasterio("map.tif", chunks=3)):
        assert facts(pickle.loads(pickle.dumps(read(source, window=window)))) == facts(wanted)


@pytest.mark.parametrize(("window", "shape"), [("value>0", (2, 3)), ("not:nodata", (2, 3)), ("not:value=2", (5, 6))])
def test_a_window_of_an_array_may_go_by_its_values(window, shape):
    values = np.full((5, 6), np.nan)
    values[1:3, 2:5] = 2
    assert read(xarray.DataArray(values), window=window).shape == shape


def test_a_window_of_a_text_map_pickles():
    Path("room.txt").write_text("....\n.S#T\n")
    assert pickle.loads(pickle.dumps(read("room.txt", window="1,1:1,3"))).route().breaches_needed == 1


def test_no_tile_or_part_of_a_region_is_written_over():
    east = write("east.tif", transform=TRANSFORM * TRANSFORM.translation(10, 0))
    with pytest.raises(ValueError, match="input"):
        read(["map.tif", east]).field((0, 0), out=east)
    with pytest.raises(ValueError, match="input"):
        read("map.tif").field(write("goal.tif") + "@value=3", out="goal.tif")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Grid(walls=[[0]], crs=4326), "crs needs a transform"),
        (lambda: Grid(walls=[[0]], transform=TRANSFORM, crs=4326, epsg=4326), "epsg.*crs"),
        (lambda: Grid(walls=[[0]], transform=TRANSFORM, crs="the moon"), "crs"),
        (lambda: read("map.tif", window=VALUES > 3), "window.*mask"),
        (lambda: read("map.tif", window="20,20:30,30"), "window"),
        (lambda: read([]), "at least one"),
        (lambda: read(VALUES), "use Grid"),
        (lambda: read("map.tif").field({"type": "Point"}), "source"),
        (lambda: read("map.tif").field(shapely.Point(0, 0)), "source"),
    ],
)
def test_bad_input_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_parts_of_a_frame_are_regions_too():
    grid = read("map.tif")
    frame = geopandas.GeoDataFrame(geometry=[centre(1, 1), centre(5, 7)], crs=32612).to_crs(3857)
    wanted = grid.route((1, 1), (5, 7)).cost
    assert grid.route(frame.to_crs(32612).iloc[0], frame.geometry.values[1:]).cost == wanted
    assert grid.routes([(centre(1, 1), centre(5, 7)), ((1, 1), centre(5, 7))]).costs.tolist() == [wanted] * 2
    assert grid.cost_distance((1, 1)).path(centre(5, 7))[-1].tolist() == [5, 7]
    assert grid.network(frame).sites == ["1", "2"]
    assert grid.network(frame.set_index(np.array(["a", "b"]))).sites == ["a", "b"]
    with pytest.raises(ValueError, match="source names no cell"):
        grid.route(frame.iloc[:0], (0, 0))
    with pytest.raises(ValueError, match="must be a point"):
        grid.routes([(centre(1, 1).buffer(60), (0, 0))])


def test_unreached_cells_are_an_arrays_nodata():
    found = read("map.tif").cost_distance((1, 1), max_cost=9)
    found.to_xarray().rio.to_raster("costs.tif")
    with rasterio.open("costs.tif") as file:
        assert file.read(masked=True).count() == found.reached


def test_a_coast_with_walls_has_neither_melts_nor_routes():
    grid = read(write("coast.tif", VALUES - 5), walls=VALUES > 7)
    for again in grid, pickle.loads(pickle.dumps(grid)):
        with pytest.raises(ValueError, match="mean nothing to a melt"):
            melt(again, "flood")
        with pytest.raises(ValueError, match="negative cost"):
            again.route((0, 0), (1, 1))


def test_dask_applies_a_nodata_value():
    from gridcleave.dask import flood

    plain, masked = (flood(rioxarray.open_rasterio("map.tif", chunks=3, masked=masked)) for masked in (False, True))
    np.testing.assert_array_equal(plain, masked)
    assert np.isnan(plain[6, 1])
