"""The one door through which pickles open.

A pickle calls `load` with a class's public name, a version, and a dict of arrays and keywords. Stored pickles name
this module and function, so neither may ever move, and every version that a release wrote must keep loading. A new key
with a default needs no new version.
"""

import importlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_values

VERSION = 1


def load(kind: str, version: int, state: dict[str, Any]) -> object:
    if version > VERSION:
        raise ValueError(f"this {kind} was pickled by a later release of gridcleave; upgrade to open it")
    return getattr(importlib.import_module("gridcleave"), kind)._from_state(state)


def reduce(kind: str, state: dict[str, Any]) -> tuple[Callable[..., object], tuple[object, ...]]:
    """What ``__reduce__`` returns."""
    return load, (kind, VERSION, state)


def pick(state: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """These entries, with None for those that an earlier release did not write."""
    return {name: state.get(name) for name in names}


def cells_to_state(cells: _native.Cells | None) -> NDArray[Any] | None:
    """A boolean mask or an N×2 array, whichever is smaller."""
    if cells is None:
        return None
    return cells.to_array() if 16 * cells.share < 1 else cells.to_mask()


def cells_from_state(state: NDArray[Any] | None, shape: tuple[int, int]) -> _native.Cells | None:
    return None if state is None else to_cells(state, shape)


def to_cells(state: NDArray[Any], shape: tuple[int, int]) -> _native.Cells:
    return _native.Cells(
        as_values(state, "cells") if state.dtype == bool else np.ascontiguousarray(state, np.int64), shape
    )
