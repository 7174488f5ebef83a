"""What a grid is told about its cells, as arrays, files and text."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from . import _maps, _native
from ._arrays import Values, as_values
from ._options import File, as_file, as_number
from ._regions import Part, as_layer, as_mask

Table: TypeAlias = File | Mapping[Any, float] | ArrayLike
"""A number for each cell: a table from class or symbol to number, as a dict or a string; a file; or an array."""

Numbers: TypeAlias = str | list[tuple[str, float]] | Values | None


class Layers(NamedTuple):
    """The layers as the native module takes them."""

    walls: Sequence[Part] = ()
    solid: Sequence[Part] = ()
    costs: Numbers = None
    elevation: Numbers = None
    hardness: Numbers = None

    @staticmethod
    def of(plan: _native.Map, walls: object = None, solid: object = None, **numbers: object) -> "Layers":
        for name, layer in {"walls": walls, "solid": solid, **numbers}.items():
            _maps.check_place(layer, plan, name)
        wall_parts = as_layer(walls, "walls", plan.shape)
        solid_parts = as_layer(solid, "solid", plan.shape) + unknown_cells(wall_parts, None)
        if isinstance(numbers.get("elevation"), Mapping):
            raise ValueError("elevation must be an array or a raster file, not a table")
        given = {name: as_numbers(layer, name, plan.shape) for name, layer in numbers.items()}
        return Layers(wall_parts, solid_parts, **given)


def as_numbers(layer: object, name: str, shape: tuple[int, int]) -> Numbers:
    """A word, a table, a file or an array."""
    if layer is None or isinstance(layer, str):
        return layer
    if isinstance(layer, os.PathLike):
        return as_file(layer)
    if isinstance(layer, Mapping):
        return [(str(kind), as_number(value, f"{name}: the value for {kind}")) for kind, value in layer.items()]
    return as_mask(layer, name, shape)


def unknown_cells(walls: Sequence[Part], nodata: float | None) -> list[Part]:
    """The cells of which an array of walls knows nothing. They are solid."""
    found = [part.missing(nodata) for part in walls if isinstance(part, Values)]
    return [as_values(cells, "walls") for cells in found if cells is not None]


def names_of(parts: Sequence[Part]) -> list[str | None]:
    """The parts that text alone brings back, and None for the others."""
    return [part if isinstance(part, str) and not _native.files_of(part) else None for part in parts]
