"""Wherever a DataArray is given, it brings its place, nodata, scale and unit, and results join with it."""

import pickle

import numpy as np
import pytest
import rioxarray
import xarray

from gridcleave import Grid, melt, read

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
AXES = {"lat": np.linspace(47.3, 46.1, 7), "lon": np.linspace(8.1, 9.7, 9, dtype=np.float32)}
PACE = xarray.DataArray(np.random.default_rng(1).uniform(1, 5, (7, 9)), AXES)
FORMS = {
    "transposed": lambda array: array.T,
    "south up": lambda array: array[::-1],
    "with a time": lambda array: array.expand_dims("time", 2),
}


@pytest.mark.parametrize("make", [read, lambda array: Grid(costs=array, connectivity=8, charge="mean")])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_results_have_the_very_coordinates(make, form):
    expected = read(PACE).cost_distance("lonlat:8.3,47.1").to_xarray()
    reach = make(form(PACE)).cost_distance("lonlat:8.3,47.1")
    for result in reach, pickle.loads(pickle.dumps(reach)):
        difference = result.to_xarray() - expected
        assert difference.shape == (PACE + difference).shape == PACE.shape
        assert abs(difference).max() < 1e-6


@pytest.mark.parametrize("form", [*FORMS.values(), lambda array: array[1:, 2:]])
def test_regions_and_sites_lie_where_they_say(form):
    labels = xarray.zeros_like(PACE, int)
    labels[2, 3], labels[5, 8] = 4, 7
    assert np.argwhere(read(PACE, walls=form(labels > 0)).walls).tolist() == [[2, 3], [5, 8]]
    assert read(PACE).route(form(labels == 4), [form(labels == 7)]).path[[0, -1]].tolist() == [[2, 3], [5, 8]]
    assert read(PACE).network(form(labels)).sites == ["4", "7"]


def test_nodata_scale_and_unit():
    stored = xarray.DataArray(np.array([[0, 100, 200], [-1, -1, -1]], np.int16), {"y": [15, 5], "x": [5, 15, 25]})
    stored.attrs = {"_FillValue": -1, "scale_factor": 0.1, "units": "ft"}
    seconds = 2 * 0.6 * 10 * np.exp(3.5 * (0.3048 + 0.05))
    for grid in (
        read(stored, walk="tobler"),
        Grid(elevation=stored, walk="tobler"),
        read(xarray.ones_like(stored).drop_attrs(), costs="unit", elevation=stored, walk="tobler"),
    ):
        for copy in grid, pickle.loads(pickle.dumps(grid)):
            assert copy.solid[1].all()
            assert copy.route((0, 0), (0, 2)).cost == pytest.approx(seconds)
    np.testing.assert_array_equal(melt(stored, "level").to_xarray().sel(y=15), [0, 10, 20])


@pytest.mark.parametrize("window", [None, "2,3:5,7"])
def test_a_file_has_the_coordinates_that_rioxarray_gives(tmp_path, window):
    PACE.rename(lat="y", lon="x").rio.write_crs(4326).rio.to_raster(tmp_path / "pace.tif")
    ours = read(tmp_path / "pace.tif", window=window).cost_distance((0, 0)).to_xarray()
    assert (ours + rioxarray.open_rasterio(tmp_path / "pace.tif")[0]).shape == ours.shape
