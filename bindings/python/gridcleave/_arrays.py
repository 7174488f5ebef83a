"""Turns anything array-like into the arrays that the native module borrows, copying only where it must."""

import functools
import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import MemoryLimitError

Flags = NDArray[np.uint8]


class Values(NamedTuple):
    """Numbers in C order and native byte order, and which of them are masked."""

    numbers: NDArray[Any]
    masked: Flags | None

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.numbers.shape
        return rows, cols

    def copy(self) -> "Values":
        return Values(_copy(self.numbers, self.numbers.dtype), None if self.masked is None else self.masked.copy())

    def with_nan(self) -> NDArray[Any]:
        """The numbers, with NaN where they are masked."""
        return self.numbers if self.masked is None else np.where(self.masked, np.nan, self.numbers)

    def marked(self) -> NDArray[np.bool_]:
        """The cells that are neither 0 nor missing."""
        marked, missing = np.not_equal(self.numbers, 0), self.missing(None)
        return np.asarray(marked if missing is None else marked & ~missing)

    def missing(self, nodata: float | None) -> NDArray[np.bool_] | None:
        """The cells that are masked, NaN or equal to ``nodata``, if there are any."""
        found = [] if self.masked is None else [self.masked.view(np.bool_)]
        if self.numbers.dtype.kind == "f":
            found.append(np.isnan(self.numbers))
        if nodata is not None:
            found.append(self.numbers == nodata)
        cells = functools.reduce(np.logical_or, found) if found else None
        return cells if cells is not None and cells.any() else None


def as_array(data: object, name: str) -> NDArray[Any]:
    """An array of real numbers or booleans, of any shape. A masked array stays one."""
    try:
        array = np.asanyarray(data)
        if isinstance(data, list | tuple) and array.ndim == 2 and any(hasattr(row, "mask") for row in data):
            array = np.ma.array(data)  # rows that are masked arrays
        if array.dtype.kind == "O" and array.ndim:
            array = array.astype(np.float64)  # None becomes NaN
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be numbers in rows of equal length: {error}") from None
    if array.dtype.kind not in "biuf":
        found = f"an array of {array.dtype}" if array.ndim else repr(data)
        cure = "; open a file with gridcleave.read" if isinstance(data, str | os.PathLike) else ""
        raise ValueError(f"{name} must be an array of real numbers or booleans, not {found}{cure}")
    return array


def as_values(data: object, name: str) -> Values:
    """A map's numbers."""
    array = as_array(data, name)
    if array.ndim != 2:
        cure = "; pick one band, as in array[0]" if array.ndim == 3 else ""
        raise ValueError(f"{name} must have two dimensions, rows and columns, but has the shape {array.shape}{cure}")
    if not 0 < array.size < 2**31:  # before any copy: a view or a memory map may be far larger than memory
        rows, cols = array.shape
        fault = "is above the limit of 2147483647 cells; crop or resample it" if array.size else "has no cells"
        raise ValueError(f"{name}: a map of {rows}×{cols} {fault}")
    masked = None
    if type(array) is not np.ndarray:
        if np.ma.is_masked(array):
            masked = np.ascontiguousarray(np.ma.getmaskarray(array)).view(np.uint8)
        array = np.asarray(array)
    dtype = array.dtype
    if dtype.kind == "f" and dtype.itemsize not in (4, 8):
        dtype = np.dtype(np.float32 if dtype.itemsize < 4 else np.float64)
    if not (array.flags.c_contiguous and array.flags.aligned and dtype.isnative and dtype == array.dtype):
        array = _copy(array, dtype.newbyteorder("="))
    return Values(array.view(np.uint8) if dtype.kind == "b" else array, masked)


def _copy(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    try:
        return np.array(array, dtype, order="C")
    except MemoryError as error:
        raise MemoryLimitError(f"the memory left cannot hold a copy of an array: {error}") from None
