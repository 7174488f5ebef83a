"""Gives a keyword's value the plain form for what its option takes. The Rust library declares the options."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _maps, _native
from ._arrays import as_array
from ._layers import Layers
from ._options import as_count, as_number
from ._regions import as_region
from ._sites import as_sites
from ._surfaces import as_layers, as_rules

# The keywords of a grid that are no layers of cells, each with what it takes.
_RULES = {name: takes for name, takes in _native.settings() if name not in Layers._fields}


def plain(takes: str, name: str, value: Any, plan: _native.Map) -> object:
    """The value of the keyword called ``name`` on this map."""
    if takes in _SINGLE:
        return _SINGLE[takes](value, name)
    if takes in ("surface", "layers"):
        return (as_rules if takes == "surface" else as_layers)(value, name, plan)
    return _OF_CELLS[takes](_maps.on_grid(value, plan, name), name, plan.shape)


def rules_among(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a grid's keywords that are given and tell how movers step."""
    given = {name: value for name, value in keywords.items() if name in _RULES and value is not None}
    return {name: _SINGLE[_RULES[name]](value, name) for name, value in given.items()}


def _as_levels(levels: object, name: str) -> str | list[float]:
    if isinstance(levels, str):
        return levels
    times = as_array(levels, name)
    if times.ndim > 1:
        raise ValueError(f"{name} must be a list of numbers, but has the shape {times.shape}")
    return [float(time) for time in times.flat]


def _as_function(function: object, name: str) -> object:
    if not callable(function):
        raise ValueError(f"{name} must be a function of the share done, not {function!r}")
    return function


def _as_files(files: Any, _: str) -> list[object]:
    if isinstance(files, np.bool_ | int):  # a layer was only asked for
        return []
    return [files] if isinstance(files, str | os.PathLike) else list(files)


_SINGLE: dict[str, Callable[[Any, str], object]] = {
    "switch": lambda value, _: bool(value),
    "number": as_number,
    "count": as_count,
    "text": lambda value, _: str(value),
    "budget": lambda value, name: value if isinstance(value, str) else as_count(value, name),
    "levels": _as_levels,
    "function": _as_function,
    "files": _as_files,
}
_OF_CELLS: dict[str, Callable[[Any, str, tuple[int, int]], object]] = {
    "region": as_region,
    "sites": as_sites,
}
