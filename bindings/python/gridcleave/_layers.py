"""What a grid is told about its cells, as arrays, files and text."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ._arrays import Values, as_values
from ._options import as_file, as_number, is_file
from ._regions import Part, as_layer, as_mask

Costs: TypeAlias = str | list[tuple[str, float]] | Values | None


class Layers(NamedTuple):
    """The layers as the native module takes them."""

    walls: Sequence[Part] = ()
    solid: Sequence[Part] = ()
    costs: Costs = None

    @staticmethod
    def of(shape: tuple[int, int], walls: object = None, solid: object = None, costs: object = None) -> "Layers":
        wall_parts = as_layer(walls, "walls", shape)
        solid_parts = as_layer(solid, "solid", shape) + unknown_cells(wall_parts, None)
        return Layers(wall_parts, solid_parts, as_costs(costs, "costs", shape))


def as_costs(costs: object, name: str, shape: tuple[int, int]) -> Costs:
    """A word, a table, a file or an array."""
    if costs is None or isinstance(costs, str):
        return costs
    if isinstance(costs, os.PathLike):
        return as_file(costs)
    if isinstance(costs, Mapping):
        return [(str(kind), as_number(cost, f"{name}: the value for {kind}")) for kind, cost in costs.items()]
    return as_mask(costs, name, shape)


def unknown_cells(walls: Sequence[Part], nodata: float | None) -> list[Part]:
    """The cells of which an array of walls knows nothing. They are solid."""
    found = [part.missing(nodata) for part in walls if isinstance(part, Values)]
    return [as_values(cells, "walls") for cells in found if cells is not None]


def names_of(parts: Sequence[Part]) -> list[str | None]:
    """The parts that text alone brings back, and None for the others."""
    return [part if isinstance(part, str) and not is_file(part) else None for part in parts]
