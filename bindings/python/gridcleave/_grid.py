"""The two ways to make a grid: from arrays, and from a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _maps, _native
from ._arrays import as_values
from ._cut import CutJob
from ._layers import Layers, unknown_cells
from ._maps import Transform
from ._options import Charge, Connectivity, File, Limits, Movement, Units, as_count, as_name, optional_number
from ._output import NO_INPUTS
from ._regions import Region, as_layer
from ._route import RouteJob
from ._routes import RoutesJob


class Grid(RouteJob, RoutesJob, CutJob):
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
        if values is None:
            layers = Layers([first], as_layer(solid, "solid", first.shape) + unknown_cells([first], nodata))
        else:
            layers = Layers.of(first.shape, walls, solid)
        if values is not None and layers.solid:
            # The built grid forgets the costs of solid cells, but regions by value and pickles need them.
            values = values.copy()
        self._start(
            _maps.from_values(first.shape, values, nodata, transform, epsg),
            Movement.of(connectivity, diagonal, charge, units),
            Limits().but(max_memory, threads),
            NO_INPUTS,
        )
        self._build(layers)
        if values is first:
            self._map, self._values_type = self._map.without_values(), first.numbers.dtype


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
    _native.check_settings(movement)
    band = None if band is None else as_count(band, "band")
    plan = _native.Map.read(Path(path), as_name(format), band, optional_number(nodata, "nodata"), limits)
    grid = Grid.__new__(Grid)
    grid._start(plan, movement, limits, NO_INPUTS.plus(os.fspath(path)))
    if walls is not None or solid is not None or costs is not None:
        grid._build(Layers.of(plan.shape, walls, solid, costs))
    return grid
