"""Makes the native module's maps from arrays, and takes them apart for pickles."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np

from . import _native
from ._arrays import Values, as_values
from ._options import as_count, as_number


class Affine(Protocol):
    """A transform as rasterio has it."""

    def to_gdal(self) -> Sequence[float]: ...


Transform: TypeAlias = Sequence[float] | Affine


def from_values(
    shape: tuple[int, int], values: Values | None, nodata: float | None, transform: Any, epsg: int | None
) -> _native.Map:
    """A map that borrows these values."""
    if transform is not None:
        numbers = np.ravel(transform.to_gdal() if hasattr(transform, "to_gdal") else transform)
        if len(numbers) != 6:
            raise ValueError(f"transform must be GDAL's six numbers or an Affine, not {transform!r}")
        transform = [as_number(number, "transform") for number in numbers]
    if epsg is not None:
        if transform is None:
            raise ValueError("epsg needs a transform too, to say where the cells lie")
        epsg = min(as_count(epsg, "epsg"), 2**32 - 1)
    return _native.Map(shape, values, None, nodata, transform, epsg, None)


def to_state(plan: _native.Map) -> dict[str, Any]:
    """The map as its values and georeferencing, or else as the file that it was read from."""
    state: dict[str, Any] = {"format": plan.format, "nodata": plan.nodata, "content": plan.content}
    if state["content"] is None:
        state |= {"shape": plan.shape, "transform": plan.transform, "epsg": plan.epsg, "geo_keys": plan.geo_keys}
        state["values"], missing = plan.values() if plan.has_values else (None, None)
        state["missing"] = missing if missing is not None and missing.any() else None
    return state


def from_state(state: dict[str, Any]) -> _native.Map:
    if state["content"] is not None:
        return _native.Map.parse(state["content"], state["format"], state["nodata"])
    values = None if state["values"] is None else as_values(state["values"], "values")
    if values is not None and state["missing"] is not None:
        values = Values(values.numbers, as_values(state["missing"], "missing").numbers)
    place = state["transform"], state["epsg"], state["geo_keys"]
    return _native.Map(state["shape"], values, state["format"], state["nodata"], *place)
