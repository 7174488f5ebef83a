"""What a grid is told about its cells, as arrays, files and text."""

from collections.abc import Sequence
from typing import NamedTuple

from . import _maps, _native
from ._arrays import Values, as_values
from ._regions import Part, as_layer
from ._surfaces import Tagged, as_layers, as_rules

SURFACES = ("costs", "elevation", "hardness")


class Layers(NamedTuple):
    """The layers as the native module takes them."""

    walls: Sequence[Part] = ()
    solid: Sequence[Part] = ()
    costs: list[Tagged] | None = None
    elevation: list[Tagged] | None = None
    hardness: list[Tagged] | None = None
    layers: list[tuple[str, Tagged]] | None = None

    @staticmethod
    def of(
        plan: _native.Map, walls: object = None, solid: object = None, layers: object = None, **surfaces: object
    ) -> "Layers":
        walls, solid = _maps.on_grid(walls, plan, "walls"), _maps.on_grid(solid, plan, "solid")
        wall_parts = as_layer(walls, "walls", plan.shape)
        solid_parts = as_layer(solid, "solid", plan.shape) + unknown_cells(wall_parts, None)
        costs, elevation, hardness = (as_rules(surfaces.get(name), name, plan) for name in SURFACES)
        return Layers(wall_parts, solid_parts, costs, elevation, hardness, as_layers(layers, "layers", plan))


def unknown_cells(walls: Sequence[Part], nodata: float | None) -> list[Part]:
    """The cells of which an array of walls knows nothing. They are solid."""
    found = [part.missing(nodata) for part in walls if isinstance(part, Values)]
    return [as_values(cells, "walls") for cells in found if cells is not None]


def names_of(parts: Sequence[Part]) -> list[str | None]:
    """The parts that text alone brings back, and None for the others."""
    return [part if isinstance(part, str) and not _native.files_of(part) else None for part in parts]
