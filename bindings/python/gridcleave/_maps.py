"""Makes the native module's maps from arrays, and takes them apart for pickles."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from . import _native, _xarray
from ._arrays import Values, as_values
from ._options import as_count, as_crs, as_number


class Affine(Protocol):
    """A transform as rasterio has it."""

    def to_gdal(self) -> Sequence[float]: ...


Transform: TypeAlias = Sequence[float] | Affine


class Place(NamedTuple):
    """Where a map lies, as the native module takes it."""

    transform: list[float]
    crs: str | None = None
    epsg: int | None = None
    geo_keys: tuple[list[int], list[float], str] | None = None
    # A DataArray's own coordinates, which results get back.
    axes: _xarray.Axes | None = None
    # That of the values, as a name or in metres.
    unit: str | None = None
    # Whether the projection's plane stands for the ground, as in a grid that version 0.1 stored.
    keeps_plane: bool = False


def as_place(transform: Any, epsg: int | None, crs: object) -> Place | None:
    if epsg is not None and crs is not None:
        raise ValueError("epsg does not go with crs; give one of them")
    if transform is None:
        if epsg is not None or crs is not None:
            raise ValueError(f"{'crs' if epsg is None else 'epsg'} needs a transform too, to say where the cells lie")
        return None
    numbers = np.ravel(transform.to_gdal() if hasattr(transform, "to_gdal") else transform)
    if len(numbers) != 6:
        raise ValueError(f"transform must be GDAL's six numbers or an Affine, not {transform!r}")
    code = None if epsg is None else min(as_count(epsg, "epsg"), 2**32 - 1)
    return Place([as_number(number, "transform") for number in numbers], as_crs(crs, "crs"), code)


def place_of(band: Any, name: str, crs: object = None) -> Place | None:
    """Where a band of a DataArray lies. ``crs`` wins over its own."""
    transform, own_crs = _xarray.place_of(band, name)
    place = as_place(transform, None, own_crs if crs is None and transform else crs)
    return place and place._replace(axes=_xarray.axes_of(band), unit=_xarray.unit_of(band))


def band_values(band: Any, name: str) -> Values:
    """The true values of a band of a DataArray, with its nodata marked."""
    band = _xarray.scaled(band)
    values, nodata = as_values(band, name), _xarray.nodata_of(band)
    missing = None if nodata is None else values.missing(nodata)
    return values if missing is None else Values(values.numbers, missing.view(np.uint8))


def placed_values(
    array: object, name: str, transform: Any, epsg: int | None, crs: object
) -> tuple[Values, Place | None]:
    """An array's values, and where the keywords put it or else where it says that it lies."""
    if not _xarray.is_data_array(array):
        return as_values(array, name), as_place(transform, epsg, crs)
    band = _xarray.only_band(array, name)
    if transform is None and _xarray.has_place(band) and (epsg is None or crs is None):
        return band_values(band, name), place_of(band, name, crs if epsg is None else epsg)
    place = as_place(transform, epsg, crs)
    return band_values(band, name), place and place._replace(unit=_xarray.unit_of(band))


def on_grid(given: Any, plan: _native.Map, name: str) -> Any:
    """A region, sites or an array, with each DataArray in it as a plain array on the map's grid."""
    if isinstance(given, dict) and any(map(_xarray.is_data_array, given.values())):
        return {key: on_grid(part, plan, name) for key, part in given.items()}
    if isinstance(given, list) and any(map(_xarray.is_data_array, given)):
        return [on_grid(part, plan, name) for part in given]
    if not _xarray.is_data_array(given) or given.ndim < 2:
        return given
    band = _xarray.only_band(given, name)
    values = band_values(band, name)
    if plan.transform is not None and _xarray.has_place(band):
        own = _native.Map(values.shape, values, None, None).placed(place_of(band, name))
        if laid := own.laid_on(plan, name):
            return laid.values()[0].astype(bool if band.dtype == bool else values.numbers.dtype)
    numbers = values.numbers.astype(bool) if band.dtype == bool else values.numbers
    return numbers if values.masked is None else np.ma.MaskedArray(numbers, values.masked.view(np.bool_))


def to_state(plan: _native.Map) -> dict[str, Any]:
    """The map as its values and georeferencing, or else as the file that it was read from."""
    state: dict[str, Any] = {"format": plan.format, "nodata": plan.nodata, "content": plan.content}
    state |= {"shape": plan.shape, "transform": plan.transform, "epsg": plan.epsg, "geo_keys": plan.geo_keys}
    state |= {"axes": plan.axes, "unit": plan.unit, "keeps_plane": plan.keeps_plane}
    if state["content"] is None:
        state["values"], missing = plan.values() if plan.has_values else (None, None)
        state["missing"] = missing if missing is not None and missing.any() else None
    else:
        state["window"] = plan.window
    return state


def from_state(state: dict[str, Any]) -> _native.Map:
    place = state["transform"] and Place(state["transform"], None, *(state[name] for name in Place._fields[2:]))
    if state["content"] is not None:
        plan = _native.Map.parse(state["content"], state["format"], state["nodata"], state["window"])
        return plan.placed(place)
    values = None if state["values"] is None else as_values(state["values"], "values")
    if values is not None and state["missing"] is not None:
        values = Values(values.numbers, as_values(state["missing"], "missing").numbers)
    return _native.Map(state["shape"], values, state["format"], state["nodata"]).placed(place)
