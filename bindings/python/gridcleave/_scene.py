"""What a job is asked on, and what its result keeps in order to be saved and drawn."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from . import _maps, _native, _pickles
from ._base import GridBase
from ._layers import Numbers, as_numbers
from ._options import Limits, Progress, as_name
from ._output import Canvas, Files, Inputs, Into, Job, job_of_layer
from ._regions import Part, as_region
from ._sites import Given, as_sites


class Scene(NamedTuple):
    """What lies beneath an answer."""

    map: _native.Map
    grid: GridBase | None
    limits: Limits
    inputs: Inputs
    source: _native.Cells | None = None
    target: _native.Cells | None = None
    sites: list[tuple[str, _native.Cells]] | None = None

    @property
    def site_names(self) -> list[str] | None:
        return None if self.sites is None else [name for name, _ in self.sites]

    def built(self) -> _native.Grid:
        assert self.grid is not None
        return self.grid._grid()

    def outputs(self, files: Files, job: Job) -> list[_native.Output]:
        return self.inputs.outputs(files, job, self.map)

    def canvas(self, into: Into) -> Canvas:
        grid = None if self.grid is None else self.grid._grid()
        return Canvas(self.map, grid, self.source, self.target, self.sites, into, self.limits)

    def to_state(self) -> dict[str, Any]:
        state = {"grid": self.grid} if self.grid else {"map": _maps.to_state(self.map), **self.limits.to_state()}
        ends = {"source": _pickles.cells_to_state(self.source), "target": _pickles.cells_to_state(self.target)}
        sites = [(name, _pickles.cells_to_state(cells)) for name, cells in self.sites or ()]
        return state | ends | {"inputs": self.inputs.names, "site_cells": sites}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "Scene":
        grid = state.get("grid")
        plan, limits = (grid._map, grid._limits) if grid else (_maps.from_state(state["map"]), Limits.from_state(state))
        source, target = (_pickles.cells_from_state(state.get(end), plan.shape) for end in ("source", "target"))
        sites = [(name, _pickles.to_cells(cells, plan.shape)) for name, cells in state.get("site_cells") or ()]
        return Scene(plan, grid, limits, Inputs(state["inputs"]), source, target, sites or None)


class Call:
    """Reads the arguments of one job: first all that may name an input file, and then its outputs."""

    def __init__(
        self, on: GridBase | Scene, max_memory: int | str | None, threads: int | None, progress: Progress | None
    ) -> None:
        self._on = on if isinstance(on, Scene) else Scene(on._map, on, on._limits, on._inputs)
        self._inputs = self._on.inputs
        self._taken: list[tuple[str, _native.Output]] = []
        self.shape = self._on.map.shape
        self.limits = self._on.limits.but(max_memory, threads, progress)

    def reads(self, *parts: object) -> None:
        """Notes those of the parts that name a file."""
        self._inputs = self._inputs.plus(*parts)

    def region(self, region: object, name: str) -> list[Part]:
        if region is None:
            return []
        _maps.check_place(region, self._on.map, name)
        parts = as_region(region, name, self.shape)
        self.reads(*parts)
        return parts

    def numbers(self, layer: object, name: str) -> Numbers:
        """One number for all cells, a raster file or an array."""
        if layer is None:
            return None
        if isinstance(layer, Mapping):
            raise ValueError(f"{name} must be a number, an array or a raster file, not a table")
        _maps.check_place(layer, self._on.map, name)
        numbers = repr(float(layer)) if isinstance(layer, Real) else as_numbers(layer, name, self.shape)
        self.reads(numbers)
        return numbers

    def sites(self, sites: object, field: object) -> tuple[Given, str | None]:
        """The sites, and the field that names them."""
        _maps.check_place(sites, self._on.map, "sites")
        given = as_sites(sites, field, self.shape)
        self.reads(*([part for _, parts in given for part in parts] if isinstance(given, list) else [given]))
        return given, as_name(field)

    def layers(self, **layers: Files | bool) -> dict[str, list[_native.Output]]:
        """The outputs of those keywords that name files, and do not just ask for their layer."""
        named = {name: files for name, files in layers.items() if files and not isinstance(files, bool | np.bool_)}
        return {name: self.outputs(files, name, job_of_layer(name)) for name, files in named.items()}

    def outputs(self, files: Files | None, name: str, job: Job) -> list[_native.Output]:
        """Checks that the files of the keyword called ``name`` can be written, and that no other keyword has them."""
        outputs = self._inputs.outputs(files, job, self._on.map)
        for other_name, other in self._taken:
            if any(output.is_same_file(other) for output in outputs):
                raise ValueError(f"{name} and {other_name} both name {other.path}; give each a file of its own")
        self._taken += [(name, output) for output in outputs]
        return outputs

    def scene(self, ends: Sequence[Any] = ()) -> Scene:
        """The scene of the answer, with its source, target and sites."""
        limits = self._on.limits if self._on.grid else self.limits._replace(progress=None)
        return Scene(self._on.map, self._on.grid, limits, self._inputs, *ends)
