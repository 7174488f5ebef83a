"""Where a DataArray lies, by the CF conventions that rioxarray follows, and the way back. Only that needs xarray."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import warn
from ._options import as_crs

_LONGITUDES = ("lon", "longitude")
_EASTINGS = ("x", "easting", *_LONGITUDES)
# How far, in cells, a coordinate may be from its place on an even grid. It absorbs rounding to 32 bits.
_EVEN = 0.02


class DataArray(Protocol):
    """An xarray DataArray."""

    @property
    def coords(self) -> Any: ...
    @property
    def dims(self) -> Any: ...


def is_data_array(thing: object) -> bool:
    return hasattr(thing, "dims") and hasattr(thing, "coords") and hasattr(thing, "dtype")


def has_place(thing: Any) -> bool:
    """Whether it is a DataArray that tells where its rows and columns lie."""
    if not is_data_array(thing) or thing.ndim < 2:
        return False
    has_axes = all(dim in thing.coords and thing[dim].dtype.kind in "iuf" for dim in thing.dims[-2:])
    return has_axes or "GeoTransform" in _grid_mapping(thing)


def one_band(array: Any, band: int | None) -> Any:
    """A band of a DataArray, with eastings along its rows."""
    if array.ndim not in (2, 3):
        raise ValueError(f"a map has rows, columns and perhaps bands, not the dimensions {array.dims}; select fewer")
    bands = 1 if array.ndim == 2 else len(array)
    if band is not None and not 1 <= band <= bands:
        raise ValueError(f"band is counted from 1, and the array has {bands}, not {band}")
    array = array if array.ndim == 2 else array[(band or 1) - 1]
    return array.T if _is_transposed(array) else array


def nodata_of(array: Any) -> float | None:
    """The value that marks missing cells, in an array that was not decoded."""
    if (array.attrs.get("scale_factor", 1), array.attrs.get("add_offset", 0)) != (1, 0):
        warn("the array's scale_factor and add_offset are not applied; open it with mask_and_scale=True")
    marks = [array.attrs.get(name) for name in ("_FillValue", "missing_value", "nodata")]
    return next((float(mark) for mark in marks if mark is not None and not np.isnan(mark)), None)


def place_of(array: Any, name: str) -> tuple[list[float] | None, str | None]:
    """GDAL's six numbers, and the CRS."""
    if not has_place(array):
        return None, None
    notes = _grid_mapping(array)
    crs = notes.get("crs_wkt") or notes.get("spatial_ref") or array.attrs.get("crs")
    if crs is None and any(str(dim).lower() in _LONGITUDES for dim in array.dims):
        crs = "EPSG:4326"
    stated = [float(number) for number in notes.get("GeoTransform", "").split()] or None
    down, across = array.dims[-2:]
    if down not in array.coords or across not in array.coords:
        return stated, as_crs(crs, name)
    north, east = (across, down) if _is_transposed(array) else (down, across)
    left, width = _axis(array[east], stated[:2] if stated else None, name)
    top, height = _axis(array[north], stated[3::2] if stated else None, name)
    transform = [left, 0, width, top, height, 0] if _is_transposed(array) else [left, width, 0, top, 0, height]
    return transform, as_crs(crs, name)


def _is_transposed(array: Any) -> bool:
    return str(array.dims[-2]).lower() in _EASTINGS


def _grid_mapping(array: Any) -> dict[str, Any]:
    name = array.encoding.get("grid_mapping") or array.attrs.get("grid_mapping") or "spatial_ref"
    return dict(array.coords[name].attrs) if name in array.coords else {}


def _axis(coordinate: Any, stated: list[float] | None, name: str) -> tuple[float, float]:
    """The first cell's outer edge, and the step. Stated ones are exact, but go stale when an array is sliced."""
    centres = np.asarray(coordinate, np.float64)
    halves = np.arange(len(centres)) + 0.5
    steps = [stated[1]] if stated else []
    steps += [(centres[-1] - centres[0]) / (len(centres) - 1)] if len(centres) > 1 else []
    if not steps:
        raise ValueError(f"{name}: one value of {coordinate.name} does not tell the size of a cell; add a GeoTransform")
    guesses = [(centres[0] - step / 2, step, _EVEN) for step in steps]
    if stated:
        guesses.insert(0, (stated[0], stated[1], _EVEN if coordinate.dtype == np.float32 else 1e-6))
    for edge, step, slack in guesses:
        if np.abs(edge + halves * step - centres).max() < slack * abs(step):
            return float(edge), float(step)
    raise ValueError(f"{name}: the values of {coordinate.name} are not evenly spaced; resample it to a regular grid")


def to_data_array(values: NDArray[Any], plan: _native.Map, name: str) -> Any:
    import xarray

    array = xarray.DataArray(values, dims=("y", "x"), name=name)
    # As in a .tif that we write, since GDAL's statistics and contours fail on inf.
    if values.dtype.kind == "f" and np.isinf(values).any() and not np.isnan(values).any():
        array.attrs["_FillValue"] = np.inf
    if plan.transform is None:
        return array
    left, width, x_by_row, top, y_by_col, height = plan.transform
    notes = {"GeoTransform": " ".join(map(repr, plan.transform))}
    if plan.crs is not None:
        notes |= {"spatial_ref": plan.crs} | ({"crs_wkt": plan.crs} if plan.crs.endswith("]") else {})
    array.coords["spatial_ref"] = xarray.Variable((), 0, notes)
    array.encoding["grid_mapping"] = "spatial_ref"
    if x_by_row == y_by_col == 0:
        rows, cols = (np.arange(side) + 0.5 for side in plan.shape)
        array.coords.update({"y": top + rows * height, "x": left + cols * width})
    return array
