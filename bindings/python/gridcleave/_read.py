"""Makes a map of files or of a DataArray."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from . import _maps, _native, _xarray
from ._options import Limits
from ._regions import Part, as_region

# A window is named before the map's shape is known.
_ANY_SHAPE = (2**62, 2**62)
# The parts of a region that depend on the values.
_BY_VALUES = re.compile(r"(\s*not:)*\s*(value|slope|nodata|exits)")


def as_window(window: object) -> list[Part]:
    if getattr(window, "dtype", None) == np.dtype(bool):
        raise ValueError("window cannot be a mask, as the map is yet to be read; give cells, shapes or a string")
    return as_region(window, "window", _ANY_SHAPE)


def as_paths(path: object) -> list[Path]:
    """One file, or the tiles of one map."""
    is_many = isinstance(path, Iterable) and not isinstance(path, str) and not hasattr(path, "__array__")
    names: list[object] = list(path) if is_many and isinstance(path, Iterable) else [path]
    paths = [Path(name) for name in names if isinstance(name, str | os.PathLike)]
    if len(paths) < len(names):
        wanted = "the name of a file, a list of them or a DataArray"
        raise ValueError(f"read takes {wanted}, not a {type(path).__name__} of numbers; for arrays, use Grid or melt")
    return paths


def from_data_array(array: Any, options: dict[str, Any]) -> _native.Map:
    """The map that the array would be as a GeoTIFF. Of a lazy array, only the window is loaded."""
    if options["format"] not in (None, "geotiff"):
        raise ValueError("format goes only with a file; a DataArray is read as a GeoTIFF is")
    array = _xarray.one_band(array, options["band"])
    place = _maps.place_of(array, "the DataArray", options["crs"])

    def load(part: Any, place: _maps.Place | None) -> _native.Map:
        values = _maps.band_values(part, "the DataArray").copy()
        place = place and place._replace(axes=_xarray.axes_of(part))
        return _native.Map(values.shape, values, "geotiff", options["nodata"]).placed(place)

    if not options["window"]:
        return load(array, place)
    needs_values = any(isinstance(part, str) and _BY_VALUES.match(part) for part in options["window"])
    whole = load(array, place) if needs_values else _native.Map(array.shape, None, None, None).placed(place)
    top, left, bottom, right = _native.Grid(whole, {"costs": "unit"}, Limits()).bounds(options["window"], "window")
    if place is not None:
        x, x_by_col, x_by_row, y, y_by_col, y_by_row = place.transform
        x, y = x + left * x_by_col + top * x_by_row, y + left * y_by_col + top * y_by_row
        place = place._replace(transform=[x, x_by_col, x_by_row, y, y_by_col, y_by_row])
    return load(array[top : bottom + 1, left : right + 1], place)
