"""Cost distances: the least cost between a source and every cell, and what follows from it."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._base import GridBase
from ._options import Breaches, File, Files, Progress
from ._regions import Cells, Region, as_cell
from ._result import Field, Result, counted, rows_of, table_of
from ._rows import Zone
from ._shapes import GeoJSON
from ._sites import Sites
from ._surfaces import Surface

Layer = Literal["costs", "allocation", "directions"]


class CostDistance(Result):
    """The answer of `Grid.cost_distance`.

    Attributes:
        status: Always "field".
        reached: The number of cells with a finite cost.
        sites: The names of the sites, if any were given.
        levels: If asked for, a row for each: ``cost``, ``reached``, and where known ``area_km2`` and ``weight``.
        weight, weight_reached: With weights, that of the whole map, and that of the reached cells.
        zones: The same counts for each zone, or else for each site's catchment.
    """

    status = Field[Literal["field"]]()
    reached = Field[int]()
    sites = Field[list[str] | None]()
    levels = Field[NDArray[np.void] | None](table_of(cost=0.0, reached=0))
    weight = Field[float | None]()
    weight_reached = Field[float | None]()
    zones = Field[list[Zone] | None](rows_of(Zone))

    _LAYERS = ("costs", "allocation", "directions")

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's least cost, with inf where it is unreached."""
        return self._answer.costs()

    @cached_property
    def allocation(self) -> NDArray[np.uint32]:
        """Which site serves each cell: its place from 1, or 0. A source's sites are its 8-connected patches."""
        allocation: NDArray[np.uint32] = self._drawn("allocation").raster("allocation")
        return allocation

    @cached_property
    def directions(self) -> NDArray[np.uint8] | None:
        """Each cell's neighbour on its cheapest way, on the source's side; None unless breaches is 0 or "any".

        1 is east, 2 south-east, and so on to 8; 0 is the source, and 255 unreached.
        """
        directions: NDArray[np.uint8] | None = self._drawn("directions").raster("directions")
        return directions

    def path(self, cell: tuple[int, int] | GeoJSON) -> Cells:
        """The cheapest way between the source and a cell in the order of travel, as an N×2 array; empty for none.

        >>> Grid(walls=[[0, 0, 0]]).cost_distance((0, 0), to_source=True).path((0, 2)).tolist()
        [[0, 2], [0, 1], [0, 0]]
        """
        assert self._grid is not None
        return self._traced.path(as_cell(cell, "cell", self._grid.shape, self._grid._grid))

    def save(self, path: File, layer: Layer = "costs") -> None:
        """Writes a .png, .tif, .asc or .npy file, outlines as .geojson or .gpkg, or the levels as .csv."""
        self._save(path, layer)

    def to_xarray(self, layer: Layer = "costs") -> Any:
        """A layer as a DataArray, in the map's place."""
        return self._to_xarray(layer)

    @cached_property
    def _traced(self) -> _native.Answer:
        return self._answer.traced()

    def _drawn(self, layer: str | None = None) -> _native.Answer:
        return self._answer if layer is None or layer in self._answer.raster_names() else self._traced

    def __repr__(self) -> str:
        sites = "" if self.sites is None else f" from {counted(len(self.sites), 'site')}"
        return f"<CostDistance{sites}: {counted(self.reached, 'cell')} reached>"


class CostDistanceJob(GridBase):
    def cost_distance(
        self,
        source: Region | None = None,
        breaches: Breaches = 0,
        *,
        sites: Sites | None = None,
        id: str | None = None,
        span: int | None = None,
        to_source: bool = False,
        max_cost: float | None = None,
        levels: ArrayLike | str | None = None,
        weights: Surface | None = None,
        zones: Sites | None = None,
        zone_id: str | None = None,
        out: Files | None = None,
        allocation: Files | bool = False,
        directions: Files | bool = False,
        snap: int | str | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> CostDistance:
        """Finds the least cost between the source and every cell, which site serves it, and which way to go.

        Args:
            source: A region. A text map's own symbols are the default.
            sites, id: In place of a source; as for `network`.
            to_source: Measure the way from each cell to the source, as a flow field or a walk home needs.
            max_cost: Leave more expensive cells unreached, and do not search them.
            levels: Costs within which to count what is reached: numbers, or a string "A:B:STEP".
            weights: What each cell holds, such as people: an array, a raster, a formula, or a file of points.
            zones, zone_id: Named districts to count in, given as sites are; by default the sites' catchments.
            allocation, directions: True to find these in the same search, or files to write them to. Otherwise
                their first use takes a second one.
            breaches, span, out, snap, max_memory, threads, progress: As for `route`.

        >>> found = Grid(costs=[[1, 2, 5, 1]]).cost_distance(sites={"west": (0, 0), "east": (0, 3)})
        >>> found.costs.tolist(), found.allocation.tolist()
        ([[0.0, 2.0, 5.0, 0.0]], [[1, 1, 2, 2]])
        """
        allocation = allocation or sites is not None
        return CostDistance(self._scene.cost_distance(locals()), self)
