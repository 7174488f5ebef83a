"""Sorts the many ways to name cells into the kinds of part that the native module takes."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Values, as_array, as_values
from ._options import as_file
from ._shapes import GeoJSON, Shapes, as_shapes, has_shapes

Region: TypeAlias = str | os.PathLike[str] | ArrayLike | GeoJSON | Iterable["Region"]
"""A ``(row, col)``, an N×2 array, a mask, a region string, a file, shapes, or a list of any of these."""

Cells = NDArray[np.int64]
Part: TypeAlias = str | Cells | Values | Shapes


def as_region(region: object, name: str, shape: tuple[int, int]) -> list[Part]:
    """The parts of a region on a map of this shape; none for None, which asks for the default."""
    if region is None:
        return []
    if isinstance(region, str):
        return [region]
    if isinstance(region, os.PathLike):
        return [as_file(region)]
    if type(region) is not tuple and has_shapes(region):
        return [as_shapes(region, name)]
    if isinstance(region, np.ndarray) and region.dtype == object and region.size and has_shapes(region.flat[0]):
        region = list(region.flat)
    if isinstance(region, tuple) and len(region) == 2 and all(getattr(part, "ndim", 0) == 1 for part in region):
        raise ValueError(
            f"{name}: a tuple of two arrays may be rows and columns, or two cells; give the mask itself or"
            " np.argwhere(mask) in place of np.where(mask), or a list of cells"
        )
    if not hasattr(region, "__array__") and isinstance(region, Iterable) and not isinstance(region, bytes | dict):
        region = region if isinstance(region, tuple | list) else list(region)
        if _is_mixed(region):
            if any(item is None for item in region):
                raise ValueError(f"{name} has None among its parts")
            return [part for item in region for part in as_region(item, name, shape)]
    array = as_array(region, name)
    # On a map of two columns, whole numbers could be either; only booleans are a mask there.
    if array.ndim == 2 and (array.dtype.kind == "b" or (array.shape == shape and shape[1] != 2)):
        return [as_mask(array, name, shape)]
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != 2 or array.dtype.kind == "b"):
        raise ValueError(
            f"{name} must be a (row, col), a list or N×2 array of them, a region string, or a mask of the map's"
            f" shape {shape}; its shape is {array.shape}"
        )
    return [as_cells(array, name, shape)]


def as_layer(region: object, name: str, shape: tuple[int, int]) -> list[Part]:
    """As `as_region`, for walls and solid cells, where an array of the map's shape is always a mask."""
    if shape[1] == 2 and (hasattr(region, "__array__") or (isinstance(region, list | tuple) and not _is_mixed(region))):
        region = as_array(region, name)
        if region.shape == shape:
            return [as_values(region, name)]
    return as_region(region, name, shape)


def as_mask(array: object, name: str, shape: tuple[int, int]) -> Values:
    """An array of the map's shape."""
    values = as_values(array, name)
    if values.shape != shape:
        rows, cols = values.shape
        raise ValueError(f"{name}: the array's shape is {rows}×{cols}, but the map's is {shape[0]}×{shape[1]}")
    return values


def as_cells(array: NDArray[Any], name: str, shape: tuple[int, int]) -> Cells:
    """Pairs of numbers as an N×2 array. The native module checks that they lie on the map."""
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ValueError(f"{name} has masked rows or columns; drop those cells")
    cells = np.asarray(array).reshape(-1, 2)
    if cells.dtype.kind != "i":
        with np.errstate(invalid="ignore"):
            wrong = (cells.astype(np.int64) != cells).any(axis=1)
        if wrong.any():
            row, col = cells[wrong.argmax()].tolist()
            raise ValueError(
                f"{name}: {row},{col} is no cell; the map has whole rows 0 to {shape[0] - 1} and columns 0 to"
                f" {shape[1] - 1}. For map coordinates, use 'xy:X,Y'"
            )
    return np.array(cells, np.int64, order="C")


def as_cell(cell: object, name: str, shape: tuple[int, int], grid: Callable[[], _native.Grid]) -> Cells:
    """A (row, col), or a point that the grid places."""
    if has_shapes(cell):
        top, left, bottom, right = grid().bounds([as_shapes(cell, name)], name)
        if (top, left) != (bottom, right):
            raise ValueError(f"{name} must be a point, but this shape covers several cells")
        cell = (top, left)
    array = as_array(cell, name)
    if array.shape != (2,):
        raise ValueError(f"{name} must be a (row, col), not {cell!r}")
    return as_cells(array, name, shape)


def _is_mixed(items: tuple[object, ...] | list[object]) -> bool:
    """Whether a list holds regions of its own, and is not just a cell, a list of cells or a mask's rows."""
    for item in items:
        if isinstance(item, tuple | list):
            if item and not isinstance(item[0], int | float | np.number | np.bool_):
                return True
        elif isinstance(item, str | os.PathLike | set | frozenset) or getattr(item, "ndim", 0) > 1 or has_shapes(item):
            return True
    return False
