"""Makes the native module's maps from arrays, and takes them apart for pickles."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from . import _native, _xarray
from ._arrays import Values, as_values
from ._errors import warn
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


def place_of(array: object, name: str) -> Place | None:
    """Where a DataArray lies."""
    transform, crs = _xarray.place_of(array, name)
    return None if transform is None else Place(transform, crs)


def warn_of_lost_place(array: object, name: str, place: Place | None) -> None:
    if place is None and _xarray.has_place(array):
        warn(f"{name} is taken as a plain array; gridcleave.read would keep the DataArray's place and nodata")


def check_place(layer: Any, plan: _native.Map, name: str) -> None:
    """Checks that a DataArray lies cell for cell on the map, where both have a place."""
    if _xarray.has_place(layer) and plan.transform is not None and layer.shape == plan.shape:
        _native.Map(plan.shape, None, None, None).placed(place_of(layer, name)).check_same_grid(plan, name)


def to_state(plan: _native.Map) -> dict[str, Any]:
    """The map as its values and georeferencing, or else as the file that it was read from."""
    state: dict[str, Any] = {"format": plan.format, "nodata": plan.nodata, "content": plan.content}
    state |= {"shape": plan.shape, "transform": plan.transform, "epsg": plan.epsg, "geo_keys": plan.geo_keys}
    if state["content"] is None:
        state["values"], missing = plan.values() if plan.has_values else (None, None)
        state["missing"] = missing if missing is not None and missing.any() else None
    else:
        state["window"] = plan.window
    return state


def from_state(state: dict[str, Any]) -> _native.Map:
    place = state["transform"] and Place(state["transform"], None, state["epsg"], state["geo_keys"])
    if state["content"] is not None:
        plan = _native.Map.parse(state["content"], state["format"], state["nodata"], state["window"])
        return plan.placed(place)
    values = None if state["values"] is None else as_values(state["values"], "values")
    if values is not None and state["missing"] is not None:
        values = Values(values.numbers, as_values(state["missing"], "missing").numbers)
    return _native.Map(state["shape"], values, state["format"], state["nodata"]).placed(place)
