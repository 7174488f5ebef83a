"""Where a DataArray lies, by the CF conventions that rioxarray follows, and the way back. Only that needs xarray."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import as_crs

_LONGITUDES = ("lon", "longitude")
_EASTINGS = ("x", "easting", *_LONGITUDES)
_NORTHINGS = ("y", "northing", "lat", "latitude")
# How far, in cells, a coordinate may be from its place on an even grid. It absorbs rounding to 32 bits.
_EVEN = 0.02

# The name and the coordinates of the rows, and then of the columns.
Axes: TypeAlias = list[tuple[Any, NDArray[Any]]]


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
    has_axes = all(dim in thing.coords and thing[dim].dtype.kind in "iuf" for dim in _rows_and_columns(thing))
    return has_axes or "GeoTransform" in _grid_mapping(thing)


def one_band(array: Any, band: int | None = None) -> Any:
    """A band of a DataArray, with eastings along its rows."""
    plane = _rows_and_columns(array)
    others = [dim for dim in array.dims if dim not in plane]
    stacked = [dim for dim in others if array.sizes[dim] > 1]
    if array.ndim < 2 or len(stacked) > 1:
        raise ValueError(f"a map has rows, columns and perhaps bands, not the dimensions {array.dims}; select fewer")
    bands = array.sizes[stacked[0]] if stacked else 1
    if band is not None and not 1 <= band <= bands:
        raise ValueError(f"band is counted from 1, and the array has {bands}, not {band}")
    return array.isel(dict.fromkeys(others, 0) | dict.fromkeys(stacked, (band or 1) - 1)).transpose(*plane)


def only_band(array: Any, name: str) -> Any:
    """As `one_band`, where no band can be picked."""
    band = one_band(array)
    if band.size != array.size:
        raise ValueError(f"{name} has the dimensions {array.dims}; select one band, as with isel")
    return band


def nodata_of(array: Any) -> float | None:
    """The value that marks missing cells, in an array that was not decoded."""
    marks = [array.attrs.get(name) for name in ("_FillValue", "missing_value", "nodata")]
    # Our own results mark inf so, and it is a cost like any other.
    return next((float(mark) for mark in marks if mark is not None and np.isfinite(mark)), None)


def scaled(array: Any) -> Any:
    """The same array; or if it has a scale or an offset that were not applied, its true values with NaN for nodata."""
    scale, offset = array.attrs.get("scale_factor", 1), array.attrs.get("add_offset", 0)
    if (scale, offset) == (1, 0):
        return array
    true = masked(array).astype(np.float64) * scale + offset
    true.attrs = {}
    return true


def masked(array: Any) -> Any:
    """The array with NaN for its nodata value. A lazy one stays lazy."""
    nodata = nodata_of(array)
    return array if nodata is None else array.where(array != np.array(nodata).astype(array.dtype))


def unit_of(array: Any) -> str | None:
    unit = array.attrs.get("units") or array.attrs.get("unit")
    return None if unit is None else str(unit)


def axes_of(band: Any) -> Axes | None:
    has_axes = all(dim in band.coords for dim in band.dims)
    return [(dim, band[dim].to_numpy().copy()) for dim in band.dims] if has_axes else None


def place_of(array: Any, name: str) -> tuple[list[float] | None, str | None]:
    """A band's six numbers as GDAL has them, and its CRS."""
    if not has_place(array):
        return None, None
    notes = _grid_mapping(array)
    crs = notes.get("crs_wkt") or notes.get("spatial_ref") or array.attrs.get("crs")
    if crs is None and any(str(dim).lower() in _LONGITUDES for dim in array.dims):
        crs = "EPSG:4326"
    stated = [float(number) for number in notes.get("GeoTransform", "").split()] or None
    north, east = array.dims
    if north not in array.coords or east not in array.coords:
        return stated, as_crs(crs, name)
    left, width = _axis(array[east], stated[:2] if stated else None, name)
    top, height = _axis(array[north], stated[3::2] if stated else None, name)
    return [left, width, 0, top, 0, height], as_crs(crs, name)


def _rows_and_columns(array: Any) -> list[Any]:
    """The dimensions whose names say that they run north and east, or else the last two."""
    north, east = (
        next((dim for dim in array.dims if str(dim).lower() in names), None) for names in (_NORTHINGS, _EASTINGS)
    )
    rest = [dim for dim in array.dims if dim not in (north, east)]
    east = rest.pop() if east is None and rest else east
    return [rest.pop() if north is None and rest else north, east]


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

    axes = plan.axes or []
    array = xarray.DataArray(values, dict(axes), [dim for dim, _ in axes] or ("y", "x"), name)
    # As in a .tif that we write, since GDAL's statistics and contours fail on inf.
    if values.dtype.kind == "f" and np.isinf(values).any() and not np.isnan(values).any():
        array.attrs["_FillValue"] = np.inf
    if plan.transform is None:
        return array
    notes = {"GeoTransform": " ".join(map(repr, plan.transform))}
    if plan.crs is not None:
        notes |= {"spatial_ref": plan.crs} | ({"crs_wkt": plan.crs} if plan.crs.endswith("]") else {})
    array.coords["spatial_ref"] = xarray.Variable((), 0, notes)
    array.encoding["grid_mapping"] = "spatial_ref"
    return array
