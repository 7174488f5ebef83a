"""The map that routes and cuts work on."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _maps, _native, _pickles
from ._arrays import Values, as_array, as_values
from ._cut import Cut
from ._maps import Transform
from ._options import (
    Breaches,
    Charge,
    Connectivity,
    File,
    Limits,
    Movement,
    Progress,
    Units,
    as_budget,
    as_count,
    as_file,
    as_name,
    as_number,
    is_file,
    optional_number,
)
from ._output import NO_INPUTS, Canvas, Files, Inputs
from ._regions import Part, Region, as_cells, as_layer, as_mask, as_region
from ._route import Route, Routes

Costs: TypeAlias = str | list[tuple[str, float]] | Values | None


class Grid:
    """A map of open cells, walls and solid cells, with costs and movement rules.

    It copies what it needs and never changes, so one grid serves many queries and many threads. Give walls, costs or
    both, as any kind of array. NaN and masked cells are solid.

    Args:
        walls: Cells that are not 0 are walls, which a route may breach. Beside costs, any region.
        costs: What a route pays in each cell, or a cut to block it: 0 or more, or inf, which can never be paid.
        connectivity: 4, the default; 8; or "8-strict", with diagonals only between open cells.
        diagonal: The length of a diagonal step, from 1 to 2. The default is √2.
        charge: A step pays its length times the cost of the cell entered ("enter", the default), or the "mean" cost
            of its two cells.
        solid: A region that is never entered.
        nodata: Cells with this value are solid. It is sought in the costs, or else in the walls.
        transform: Where the cells lie: GDAL's six numbers, or rasterio's Affine.
        epsg: The code of the transform's coordinate system.
        units: With "map", steps have their true lengths: in map units, or in metres on a longitude/latitude map.
        max_memory, threads: The defaults for its jobs; see `route`.

    >>> grid = Grid(costs=[[1, 9, 1], [1, 2, 1]], connectivity=8, diagonal=1)
    >>> grid.route((0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 1], [0, 2]]
    """

    _map: _native.Map
    _movement: Movement
    _limits: Limits
    _inputs: Inputs
    _built: _native.Grid | None
    # The parts of the walls and of the solid cells. An array or a file is None here: its cells live on only in the
    # built grid, as do costs that came so.
    _wall_names: Sequence[str | None] = ()
    _solid_names: Sequence[str | None] = ()
    _costs_name: str | None = None
    # Where the map's values live on only as the built grid's costs, their type.
    _values_type: np.dtype[Any] | None = None

    def __init__(
        self,
        walls: Region | None = None,
        costs: ArrayLike | None = None,
        connectivity: Connectivity | None = None,
        diagonal: float | None = None,
        charge: Charge | None = None,
        *,
        solid: Region | None = None,
        nodata: float | None = None,
        transform: Transform | None = None,
        epsg: int | None = None,
        units: Units | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> None:
        if walls is None and costs is None:
            raise ValueError("a grid needs walls, costs or both")
        nodata = optional_number(nodata, "nodata")
        first = as_values(walls, "walls") if costs is None else as_values(costs, "costs")
        values = None if costs is None else first
        wall_parts: list[Part] = [first] if costs is None else as_layer(walls, "walls", first.shape)
        solid_parts = as_layer(solid, "solid", first.shape) + _missing(wall_parts, nodata if costs is None else None)
        if values is not None and solid_parts:
            # The built grid forgets the costs of solid cells, but regions by value and pickles need them.
            values = Values(values.numbers.copy(), None if values.masked is None else values.masked.copy())
        self._start(
            _maps.from_values(first.shape, values, nodata, transform, epsg),
            Movement.of(connectivity, diagonal, charge, units),
            Limits().but(max_memory, threads),
            NO_INPUTS,
        )
        self._build(wall_parts, solid_parts, None)
        if values is first:
            self._map, self._values_type = self._map.without_values(), first.numbers.dtype

    def _start(self, plan: _native.Map, movement: Movement, limits: Limits, inputs: Inputs) -> None:
        self._map, self._movement, self._limits, self._inputs, self._built = plan, movement, limits, inputs, None

    def _build(self, walls: list[Part], solid: list[Part], costs: Costs) -> _native.Grid:
        built = self._built = _native.Grid(self._map, walls, solid, costs, self._movement, self._limits)
        self._inputs = self._inputs.plus(*walls, *solid, costs)
        self._wall_names, self._solid_names = _names(walls), _names(solid)
        self._costs_name = costs if costs is None or isinstance(costs, str) else "array"
        return built

    def _grid(self) -> _native.Grid:
        """A file may hold heights, so it is taken for walls and costs only on demand."""
        return self._built or self._build([], [], None)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._map.shape

    @property
    def format(self) -> str | None:
        """The format that the map was read from; None if it was made of arrays."""
        return self._map.format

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
        costs = self._grid().costs()
        missing = np.isnan(costs)
        costs[missing] = 0
        # The largest 64-bit integers round up, out of their type.
        fits = self._values_type.kind == "f" or costs.max() < 2**63
        return np.ma.MaskedArray(costs.astype(self._values_type) if fits else costs, missing)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A mask of the walls."""
        return self._grid().walls()

    @property
    def solid(self) -> NDArray[np.bool_]:
        """A mask of the solid cells, nodata included."""
        return self._grid().solid()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of what a route pays in each cell, with NaN where it is solid."""
        return self._grid().costs()

    def route(
        self,
        source: Region | None = None,
        target: Region | None = None,
        breaches: Breaches = 0,
        tradeoff: bool = False,
        *,
        field: File | None = None,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Route:
        """Finds the cheapest way from any cell of the source to any cell of the target.

        Args:
            source, target: Regions. A text map's own symbols are the default.
            breaches: How many walls it may enter: a number, "any", or the "fewest" that will do.
            tradeoff: Also find what each extra breach saves.
            field: Also write the least cost of reaching every cell to this file.
            out: One or more files to save the result to. They are checked before the work starts.
            max_memory: Bytes, or a string such as "64M". The default is what is available.
            threads: The most threads to use. The default is one for each core.
            progress: Is called with the share done, from 0 to 1. If it raises, the job stops.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 1, 0]])
        >>> grid.route((0, 0), (0, 2))
        <Route unreachable: needs 1 breach>
        >>> grid.route((0, 0), (0, 2), breaches=1)
        <Route found: cost 2, 2 steps, 1 breach>
        """
        sources, targets = as_region(source, "source", self.shape), as_region(target, "target", self.shape)
        budget, limits = as_budget(breaches), self._limits.but(max_memory, threads, progress)
        inputs = self._inputs.plus(*sources, *targets)
        outputs = inputs.outputs(out, "route", self._map)
        if field is not None:
            field_outputs = inputs.outputs(field, "field", self._map)
            if any(output.is_same_file(other) for output in outputs for other in field_outputs):
                raise ValueError(f"field and out both name {field}; give each a file of its own")
        fields = self._grid().route(sources, targets, budget, bool(tradeoff), limits)
        route = Route(**fields, _grid=self, _inputs=inputs)
        if field is not None:
            self._field(sources, budget, limits, field_outputs)
        if outputs:
            route._render(outputs)
        return route

    def field(
        self,
        source: Region | None = None,
        breaches: Breaches = 0,
        *,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.float64]:
        """Finds the least cost of reaching every cell, with inf where no route arrives. Keywords are as for `route`.

        >>> Grid(walls=[[0, 0, 1, 0, 1]]).field((0, 0), breaches=1).tolist()
        [[0.0, 1.0, 2.0, 3.0, inf]]
        """
        sources = as_region(source, "source", self.shape)
        outputs = self._inputs.plus(*sources).outputs(out, "field", self._map)
        return self._field(sources, as_budget(breaches), self._limits.but(max_memory, threads, progress), outputs)

    def _field(
        self, sources: list[Part], budget: str, limits: Limits, outputs: list[_native.Output]
    ) -> NDArray[np.float64]:
        costs, source = self._grid().field(sources, budget, limits)
        if outputs:
            _native.render_field(self._canvas(outputs, source, None), Values(costs, None))
        return costs

    def routes(
        self,
        queries: ArrayLike | File,
        breaches: Breaches = 0,
        tradeoff: bool = False,
        *,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Routes:
        """Answers many queries, on all cores and without their paths. Keywords are as for `route`.

        Args:
            queries: Rows of from_row, from_col, to_row and to_col; pairs of cells; or a Moving AI .scen or CSV file.

        >>> Grid(walls=[[0, 0, 1, 0]]).routes([[0, 0, 0, 1], [0, 0, 0, 3]]).costs.tolist()
        [1.0, inf]
        """
        inputs = self._inputs
        if isinstance(queries, str | os.PathLike):
            inputs = inputs.plus(os.fspath(queries))
            ends = self._grid().read_queries(Path(queries), Path(queries).read_bytes())
        else:
            table = as_array(queries, "queries")
            if table.size and table.shape[1:] not in ((4,), (2, 2)):
                raise ValueError(f"queries must have the shape (N, 4) or (N, 2, 2), not {table.shape}")
            ends = as_cells(table, "queries", self.shape)
        outputs = inputs.outputs(out, "queries", self._map)
        limits = self._limits.but(max_memory, threads, progress)
        answers = [Route(**fields) for fields in self._grid().routes(ends, as_budget(breaches), bool(tradeoff), limits)]
        routes = Routes(queries=ends.reshape(-1, 4), _routes=answers, _map=self._map.without_values(), _inputs=inputs)
        if outputs:
            routes._render(outputs)
        return routes

    def cut(
        self,
        source: Region | None = None,
        target: Region | None = None,
        no_build: Region | None = None,
        nearest: Literal["source", "target"] | None = None,
        proof: bool = False,
        chokepoints: bool = False,
        *,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Cut:
        """Finds the cheapest cells to block so that no way from the source to the target is left.

        Args:
            source: A region, whose own cells cannot be blocked. A text map's own symbols are the default.
            target: Likewise, or "outside" for the space around the map. A Screeps room's exits are the default.
            no_build: A region that cannot be blocked, though movers walk through it.
            nearest: Of all cheapest cuts, give the one that leaves this side the fewest cells.
            proof: Also give paths that show that no cheaper cut exists.
            chokepoints: Also give each cell that would part the regions all alone.
            out, max_memory, threads, progress: As for `route`.

        >>> cut = Grid(costs=[[1, 5, 2, 1], [1, 3, 4, 1]]).cut("left", "right")
        >>> cut.cost, cut.cells.tolist()
        (5.0, [[0, 2], [1, 1]])
        """
        sources, targets = as_region(source, "source", self.shape), as_region(target, "target", self.shape)
        spared, limits = as_region(no_build, "no_build", self.shape), self._limits.but(max_memory, threads, progress)
        inputs = self._inputs.plus(*sources, *targets, *spared)
        outputs = inputs.outputs(out, "cut", self._map)
        fields = self._grid().cut(sources, targets, spared, as_name(nearest), bool(proof), bool(chokepoints), limits)
        cut = Cut(**fields, _grid=self, _inputs=inputs)
        if outputs:
            cut._render(outputs)
        return cut

    def _canvas(
        self, outputs: list[_native.Output], source: _native.Cells | None, target: _native.Cells | None
    ) -> Canvas:
        return Canvas(self._map, outputs, self._limits, self._grid(), source, target)

    def _heights(self) -> _native.Map:
        """The map, for a melt."""
        if self.format is None:
            raise ValueError("a grid of walls and costs has no heights; give melt an array, or what read returns")
        if self._wall_names or self._solid_names or self._costs_name:
            raise ValueError("walls, solid and costs mean nothing to a melt; read the map without them")
        return self._map

    def __repr__(self) -> str:
        rows, cols = self.shape
        facts = [f"{rows}×{cols}", self.format, self.epsg and f"EPSG:{self.epsg}"]
        facts.append(self._built and f"connectivity {self.rules['connectivity']}")
        return f"<Grid {', '.join(fact for fact in facts if isinstance(fact, str))}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        plan = _maps.to_state(self._map)
        if self._values_type is not None:
            values = self.values
            plan |= {"values": values.data, "missing": values.mask if values.mask.any() else None}
        state: dict[str, Any] = {"map": plan, "inputs": self._inputs.names, "built": self._built is not None}
        state |= self._movement._asdict() | {"max_memory": self._limits.max_memory, "threads": self._limits.threads}
        state["walls"] = [name or self.walls for name in self._wall_names]
        state["solid"] = [name or self.solid for name in self._solid_names]
        state["costs"] = self._costs_name
        if self._costs_name not in (None, "values", "unit"):
            table = self._grid().cost_table()
            state["costs"] = self.costs if table is None else dict(table)
        return _pickles.reduce("Grid", state)

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Grid":
        grid = cls.__new__(cls)
        movement = Movement(state["connectivity"], state["diagonal"], state["charge"], state["units"])
        limits = Limits(state["max_memory"], state["threads"])
        grid._start(_maps.from_state(state["map"]), movement, limits, Inputs(state["inputs"]))
        if state["built"]:
            walls, solid = (as_region(state[name] or None, name, grid.shape) for name in ("walls", "solid"))
            grid._build(walls, solid, _as_costs(state["costs"], grid.shape))
        return grid


def read(
    path: File,
    *,
    format: Literal["text", "numbers", "npy", "movingai", "screeps", "image", "geotiff", "asc"] | None = None,
    band: int | None = None,
    nodata: float | None = None,
    walls: Region | None = None,
    solid: Region | None = None,
    costs: File | Mapping[Any, float] | ArrayLike | None = None,
    connectivity: Connectivity | None = None,
    diagonal: float | None = None,
    charge: Charge | None = None,
    units: Units | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Grid:
    """Reads a map, for routes and cuts or for `melt`. Its format brings rules, which the keywords override.

    Args:
        path: A file of text symbols or numbers, .npy, a Moving AI map, a Screeps room, PNG, PGM, GeoTIFF or ESRI ASCII.
        format: Read it as this, whatever the content looks like.
        band: The band of a raster, counted from 1.
        walls, solid: Regions that are walls or solid, besides those of the format.
        costs: "values" for the map's own; "unit" for 1 everywhere; a table from class or symbol to cost, in which "*"
            is every other class, as a dict, a string such as "11=10,*=1" or a CSV file; or a raster file or an array.
        nodata, connectivity, diagonal, charge, units, max_memory, threads: As for `Grid`.

    >>> _ = Path("room.txt").write_text("S~.\\n.#T\\n")
    >>> read("room.txt", costs={"~": 4}).route()
    <Route found: cost 6, 3 steps, 0 breaches>
    """
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"read takes the name of a file, not a {type(path).__name__}; for arrays, use Grid or melt")
    movement, limits = Movement.of(connectivity, diagonal, charge, units), Limits().but(max_memory, threads)
    _native.Grid.check(movement)
    band = None if band is None else as_count(band, "band")
    plan = _native.Map.read(Path(path), as_name(format), band, optional_number(nodata, "nodata"), limits)
    grid = Grid.__new__(Grid)
    grid._start(plan, movement, limits, NO_INPUTS.plus(os.fspath(path)))
    if walls is not None or solid is not None or costs is not None:
        wall_parts = as_layer(walls, "walls", plan.shape)
        solid_parts = as_layer(solid, "solid", plan.shape) + _missing(wall_parts, None)
        grid._build(wall_parts, solid_parts, _as_costs(costs, plan.shape))
    return grid


def _as_costs(costs: object, shape: tuple[int, int]) -> Costs:
    if costs is None or isinstance(costs, str):
        return costs
    if isinstance(costs, os.PathLike):
        return as_file(costs)
    if isinstance(costs, Mapping):
        return [(str(name), as_number(cost, f"the cost of {name}")) for name, cost in costs.items()]
    return as_mask(costs, "costs", shape)


def _missing(walls: list[Part], nodata: float | None) -> list[Part]:
    """The cells of which an array of walls knows nothing. They are solid."""
    found = [part.missing(nodata) for part in walls if isinstance(part, Values)]
    return [as_values(cells, "walls") for cells in found if cells is not None]


def _names(parts: list[Part]) -> list[str | None]:
    return [part if isinstance(part, str) and not is_file(part) else None for part in parts]
