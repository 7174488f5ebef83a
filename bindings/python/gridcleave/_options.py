"""Checks the plain keywords, and gives them the types that the native module takes."""

import operator
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from . import _native

Breaches: TypeAlias = int | Literal["any", "fewest"]
Charge: TypeAlias = Literal["enter", "mean"]
Connectivity: TypeAlias = Literal[4, 8, "4", "8", "8-strict", "hex"]
File: TypeAlias = str | os.PathLike[str]
Files: TypeAlias = File | Iterable[File]
Format: TypeAlias = Literal[
    "text", "numbers", "npy", "movingai", "screeps", "image", "geotiff", "asc", "hgt", "bil", "grd", "netcdf"
]
Progress: TypeAlias = Callable[[float], object]
Units: TypeAlias = Literal["metres", "meters", "cells", "map"]
Walk: TypeAlias = Literal["tobler", "naismith"]
Wrap: TypeAlias = Literal["none", "x", "y", "xy"]


class HasWkt(Protocol):
    """A CRS as pyproj and rasterio have it."""

    def to_wkt(self) -> str: ...


Crs: TypeAlias = str | int | HasWkt


class Limits(NamedTuple):
    """What a job may use."""

    max_memory: int | None = None
    threads: int | None = None

    def but(self, max_memory: int | str | None, threads: int | None) -> "Limits":
        """These limits, except for those that are given."""
        return Limits(
            self.max_memory if max_memory is None else _native.parse_memory(str(max_memory)),
            self.threads if threads is None else as_count(threads, "threads"),
        )

    @staticmethod
    def from_state(state: dict[str, Any]) -> "Limits":
        return Limits(state["max_memory"], state["threads"])


def as_name(value: object) -> str | None:
    """An option as the command line would give it."""
    return None if value is None else str(value)


def as_number(value: Any, name: str) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a number, not {value!r}") from None


def optional_number(value: object, name: str) -> float | None:
    return None if value is None else as_number(value, name)


def as_count(value: Any, name: str) -> int:
    """A whole number from 0. One too large for the machine means the same as the largest that is not."""
    try:
        count = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        count = -1
    if count < 0:
        raise ValueError(f"{name} must be a whole number that is not negative, not {value!r}")
    return min(count, sys.maxsize)


def as_crs(crs: object, name: str) -> str | None:
    if crs is None or isinstance(crs, str):
        return crs
    if hasattr(crs, "to_wkt"):
        return str(crs.to_wkt())
    if hasattr(crs, "__index__"):
        return f"EPSG:{crs}"
    raise ValueError(f"{name}: a CRS is an EPSG code, WKT, a PROJ string or an object with to_wkt, not {crs!r}")


def as_file(path: File) -> str:
    """A file's name, so spelt that it is not taken for a word such as ``top`` or ``unit``."""
    name = os.fspath(path)
    is_plain = Path(name).is_absolute() or re.fullmatch(r"[\w/ .-]+\.[A-Za-z]\w*", name)
    return name if is_plain else os.curdir + os.sep + name


def is_file(name: str) -> bool:
    """Whether any string, such as a long table of costs, names a file."""
    return os.path.isfile(name)  # noqa: PTH113  # Path.is_file raises on a name that is too long
