"""What a grid holds, apart from its jobs."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _keywords, _maps, _native, _pickles, _surfaces, _xarray
from ._arrays import as_values
from ._layers import SURFACES, Layers, names_of
from ._options import Limits, is_file
from ._regions import as_region


def files_among(*parts: object) -> list[str]:
    """The files that those of the parts read that are text."""
    texts = [part for part in parts if isinstance(part, str)]
    names = [name for text in texts for name in ([text] if is_file(text) else map(str, _native.files_of(text)))]
    return list(map(os.path.abspath, filter(is_file, names)))


class GridBase:
    """A map, its rules, and the native grid that they make."""

    _map: _native.Map
    # The keywords that tell how movers step.
    _rules: dict[str, Any]
    _limits: Limits
    # The files that went into it, which are never written over.
    _inputs: list[str]
    _built: _native.Grid | None = None
    # Why the map's values cannot be costs. They may yet be heights to melt.
    _refusal: str | None = None
    # The parts of the walls and of the solid cells. An array or a file is None here: its cells live on only in the
    # built grid, as do costs that came so.
    _wall_names: Sequence[str | None] = ()
    _solid_names: Sequence[str | None] = ()
    # The rules of its costs, heights and hardness. Those that are more than text and tables are None here.
    _given: Mapping[str, list[_surfaces.Tagged] | None] = MappingProxyType({})
    # Where the map's values live on only as the built grid's costs, their type.
    _values_type: np.dtype[Any] | None = None
    # Whether the map is an array of heights, which has a file's format so that its values are not taken for costs.
    _is_of_heights = False

    def _start(self, plan: _native.Map, rules: dict[str, Any], limits: Limits, inputs: list[str]) -> None:
        self._map, self._rules, self._limits, self._inputs = plan, rules, limits, inputs

    def _build(self, layers: Layers) -> _native.Grid:
        try:
            built = _native.Grid(self._map, layers._asdict() | self._rules, self._limits)
        except ValueError as error:
            is_read_with_cells = (
                self.format is not None and layers.costs is None and (layers.walls or layers.solid or layers.layers)
            )
            if not (is_read_with_cells and self._map.has_values and self.values.min() < 0):
                raise
            built = _native.Grid(
                self._map, layers._replace(costs=[("text", "unit")])._asdict() | self._rules, self._limits
            )
            self._refusal = str(error)
        self._built = built
        given = {name: rules for name in SURFACES if (rules := getattr(layers, name))}
        named = [*(rule for rules in given.values() for rule in rules), *dict(layers.layers or ()).values()]
        self._inputs = self._inputs + files_among(*layers.walls, *layers.solid, *_surfaces.files_of(named))
        self._given = {name: rules if _surfaces.is_plain(rules) else None for name, rules in given.items()}
        self._wall_names, self._solid_names = names_of(layers.walls), names_of(layers.solid)
        return built

    def _grid(self) -> _native.Grid:
        """A file may hold heights, so it is taken for walls and costs only on demand."""
        if self._refusal is not None:
            raise ValueError(self._refusal)
        return self._built or self._build(Layers())

    @cached_property
    def _scene(self) -> _native.Scene:
        """What its jobs are asked on. Each job's method hands it its own ``locals()``."""
        built = self._grid()
        return _native.Scene(self._map, built, self._limits, self._inputs, _keywords.plain)

    def _as_of(self, built: _native.Grid | None) -> "GridBase":
        """The grid as it was when this was its native one."""
        if built is self._built:
            return self
        earlier = object.__new__(type(self))
        vars(earlier).update({name: value for name, value in vars(self).items() if name != "_scene"}, _built=built)
        return earlier

    def _map_with_values(self) -> _native.Map:
        return self._map if self._values_type is None else self._map.with_values(as_values(self.values, "costs"))

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._map.shape

    @property
    def format(self) -> str | None:
        """The format that the map was read from; None if it was made of arrays."""
        return None if self._is_of_heights else self._map.format

    @property
    def transform(self) -> tuple[float, ...] | None:
        """GDAL's six numbers, if the map is georeferenced."""
        numbers = self._map.transform
        return None if numbers is None else tuple(numbers)

    @property
    def epsg(self) -> int | None:
        """The EPSG code of the map's coordinate system, if it has one."""
        return self._map.epsg

    @property
    def crs(self) -> str | None:
        """The map's coordinate system as PROJ takes it: "EPSG:N", or else WKT or a PROJ string."""
        return self._map.crs

    @property
    def rules(self) -> dict[str, Any]:
        """The rules that its routes follow, under their keywords' names."""
        rules: dict[str, Any] = json.loads(self._grid().rules())
        return rules

    @property
    def values(self) -> "np.ma.MaskedArray[Any, np.dtype[Any]]":
        """A copy of the values as read or given, with nodata masked. A symbol other than a digit has the value 1."""
        if self._values_type is None:
            numbers, missing = self._map.values()
            return np.ma.MaskedArray(numbers, missing)
        costs = self._grid().with_changes([]).costs()
        missing = np.isnan(costs)
        costs[missing] = 0
        # The largest 64-bit integers round up, out of their type.
        fits = self._values_type.kind == "f" or costs.max() < 2**63
        return np.ma.MaskedArray(costs.astype(self._values_type) if fits else costs, missing)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A mask of the walls."""
        return (self._built or self._grid()).walls()

    @property
    def solid(self) -> NDArray[np.bool_]:
        """A mask of the solid cells, nodata included."""
        return (self._built or self._grid()).solid()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of what a route pays in each cell, with NaN where it is solid."""
        return self._grid().costs()

    def to_xarray(self) -> Any:
        """The values as a DataArray, in the map's place, with NaN for nodata."""
        return _xarray.to_data_array(as_values(self.values, "values").with_nan(), self._map, "values")

    def __repr__(self) -> str:
        rows, cols = self.shape
        facts = [f"{rows}×{cols}", self.format, self.epsg and f"EPSG:{self.epsg}"]
        if self._built and not self._refusal:
            facts.append(f"connectivity {self.rules['connectivity']}")
        return f"<Grid {', '.join(fact for fact in facts if isinstance(fact, str))}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        changes = self._built.changes() if self._built else []
        original = self._as_of(self._built.with_changes([])) if self._built and changes else self
        return _pickles.reduce("Grid", original._to_state() | {"changes": changes})

    def _to_state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"map": _maps.to_state(self._map_with_values()), "inputs": self._inputs}
        state |= self._limits._asdict() | {"rules": self._rules, "built": self._built is not None}
        state["walls"] = [name or self.walls for name in self._wall_names]
        state["solid"] = [name or self.solid for name in self._solid_names]
        state["surfaces"] = {
            name: [_surfaces.to_state(rule) for rule in rules or self._grid().stored_rules(name)]
            for name, rules in self._given.items()
        }
        stored = self._built.stored_layers() if self._built else []
        state["layers"] = [(name, _surfaces.to_state(layer)) for name, layer in stored]
        return state | {"of_heights": self._is_of_heights}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "GridBase":
        grid = cls.__new__(cls)
        grid._start(_maps.from_state(state["map"]), state["rules"], Limits.from_state(state), list(state["inputs"]))
        if state["built"]:
            walls, solid = (as_region(state[name] or None, name, grid.shape) for name in ("walls", "solid"))
            rules = {name: list(map(_surfaces.from_state, rules)) for name, rules in state["surfaces"].items()}
            layers = [(name, _surfaces.from_state(layer)) for name, layer in state["layers"]]
            grid._build(Layers(walls, solid, rules.get("costs"), rules.get("elevation"), rules.get("hardness"), layers))
        grid._is_of_heights = state["of_heights"]
        if state.get("changes"):
            grid._built = grid._grid().with_changes(state["changes"])
        return grid
