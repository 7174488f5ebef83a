"""The two ways to make a grid: from arrays, and from a file."""

from collections.abc import Iterable, Mapping

from . import _keywords, _maps, _native, _read
from ._base import files_among
from ._cost_distance import CostDistanceJob
from ._cut import CutJob
from ._game import GameJob
from ._layers import Layers, unknown_cells
from ._maps import Transform
from ._network import NetworkJob
from ._options import (
    Charge,
    Connectivity,
    Crs,
    File,
    Format,
    Limits,
    Units,
    Walk,
    Wrap,
    as_count,
    as_crs,
    as_name,
    optional_number,
)
from ._regions import Region
from ._route import RouteJob
from ._routes import RoutesJob
from ._surfaces import Layer, Surface, is_array, is_list_of_rules
from ._xarray import DataArray, is_data_array


class Grid(RouteJob, RoutesJob, CostDistanceJob, NetworkJob, CutJob, GameJob):
    """A map of open cells, walls and solid cells, with costs and movement rules.

    It copies what it needs, and one grid serves many queries and many threads. Give walls, costs,
    elevation or several of them, as any kind of array. NaN and masked cells are solid.

    Args:
        walls: Cells that are not 0 are walls, which a route may breach. Beside costs or elevation, any region.
        costs: What a route pays in each cell, or a cut to block it: 0 or more, or inf, which can never be paid.
            Also a formula, or a list of rules, as in `read`.
        layers: Data by name, for formulas and regions: arrays, DataArrays on any grid, files, or (GeoDataFrame, field).
        connectivity: 4, the default; 8; "8-strict", with diagonals only between open cells; or "hex", on which odd rows
            lie half a cell to the right.
        wrap: "x" joins the last column to the first, "y" the last row, and "xy" both. A globe has "x" by default.
        diagonal: The length of a diagonal step, from 1 to 2. The default is √2.
        charge: A step pays its length times the cost of the cell entered ("enter", the default), or the "mean" cost
            of its two cells.
        solid: A region that is never entered.
        nodata: Cells with this value are solid. It is sought in the costs and elevation, or else in the walls.
        transform: Where the cells lie: GDAL's six numbers, or rasterio's Affine.
        crs, epsg: The transform's coordinate system: "EPSG:N", WKT, a PROJ string or a pyproj CRS; or its code.
        units: What lengths are in: "metres" on the ground, the default with a transform; "cells"; or the "map"'s own.
        elevation: The heights in metres, for walk and max_slope.
        any_angle: A mover goes in any direction, and pays each cell for the length that it has there. Routes and links
            gain a ``line``, and isochrones are round.
        walk: A route's costs become seconds of walking, by "tobler"'s or "naismith"'s rule. Any costs are the friction.
        max_slope: No step is steeper than this many degrees, up or down.
        hardness: What each wall takes from a route's budget: an array, or any rules as in `read`.
        size: A route's mover is this many cells square. Its position is its top left cell.
        max_memory, threads: The defaults for its jobs; see `route`.

    >>> grid = Grid(costs=[[1, 9, 1], [1, 2, 1]], connectivity=8, diagonal=1)
    >>> grid.route((0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 1], [0, 2]]
    """

    def __init__(
        self,
        walls: Region | None = None,
        costs: Surface | None = None,
        connectivity: Connectivity | None = None,
        diagonal: float | None = None,
        charge: Charge | None = None,
        *,
        wrap: Wrap | None = None,
        solid: Region | None = None,
        layers: Mapping[str, Layer] | None = None,
        nodata: float | None = None,
        transform: Transform | None = None,
        epsg: int | None = None,
        crs: Crs | None = None,
        units: Units | None = None,
        elevation: Surface | None = None,
        any_angle: bool = False,
        walk: Walk | None = None,
        max_slope: float | None = None,
        hardness: Surface | None = None,
        size: int | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> None:
        rules = _keywords.rules_among(locals())
        first_rule, *later = costs if isinstance(costs, list) and is_list_of_rules(costs) else [costs]
        # The first array gives the shape, and is the map's values unless it is walls or a layer.
        given = {"costs": first_rule, "elevation": elevation, "walls": walls}
        given |= {f"layers: {name}": layer for name, layer in (layers or {}).items()}
        name = next((name for name, layer in given.items() if is_array(layer)), None)
        name = name or next((name for name, layer in given.items() if layer is not None), None)
        if name is None:
            raise ValueError("a grid needs walls, costs or elevation")
        uses_heights = walk is not None or max_slope is not None
        if name == "elevation" and not uses_heights and costs is None:
            raise ValueError("elevation goes only with walk or max_slope")
        first, place = _maps.placed_values(given[name], name, transform, epsg, crs)
        nodata = optional_number(nodata, "nodata")
        blank = _native.Map(first.shape, None, None, nodata).placed(place)
        has_values = name in ("costs", "elevation")
        if name == "costs":
            costs = ["values", *later] if later or elevation is not None else None
        heights = None if name == "elevation" else elevation
        cells = Layers.of(
            blank, None if name == "walls" else walls, solid, layers, costs=costs, elevation=heights, hardness=hardness
        )
        if name == "walls":
            cells = cells._replace(walls=[first], solid=[*cells.solid, *unknown_cells([first], nodata)])
        # The built grid holds costs, but forgets those of solid cells, which regions by value and pickles need.
        is_held = name == "costs" and not (later or cells.solid or uses_heights) and size is None
        self._is_of_heights = name == "elevation"
        values = None if not has_values else first if is_held else first.copy()
        plan = _native.Map(first.shape, values, "npy" if self._is_of_heights else None, nodata).placed(place)
        self._start(plan, rules, Limits().but(max_memory, threads), [])
        self._build(cells)
        if is_held:
            self._map, self._values_type = blank, first.numbers.dtype


def read(
    path: File | Iterable[File] | DataArray,
    *,
    format: Format | None = None,
    band: int | None = None,
    nodata: float | None = None,
    crs: Crs | None = None,
    window: Region | None = None,
    walls: Region | None = None,
    solid: Region | None = None,
    costs: Surface | None = None,
    layers: Mapping[str, Layer] | None = None,
    connectivity: Connectivity | None = None,
    wrap: Wrap | None = None,
    through_exits: bool | None = None,
    diagonal: float | None = None,
    charge: Charge | None = None,
    units: Units | None = None,
    elevation: Surface | None = None,
    any_angle: bool = False,
    walk: Walk | None = None,
    max_slope: float | None = None,
    hardness: Surface | None = None,
    size: int | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Grid:
    """Reads a map, for routes and cuts or for `melt`. Its format brings rules, which the keywords override.

    Args:
        path: A file of text symbols or numbers, .npy, a Moving AI map, a Screeps room, an image or a GIS raster.
            Or a list of tiles on one grid; or an xarray DataArray, which is read as a GeoTIFF is.
        format: Read it as this, whatever the content looks like.
        band: The band of a raster, counted from 1.
        crs: The map's coordinate system, where the file has none or a wrong one.
        window: Read only this region's bounding box, which is then the map.
        walls, solid: Regions that are walls or solid, besides those of the format.
        costs: "values" for the map's own; "unit" for 1 everywhere; a table from class or symbol to cost, in which "*"
            is every other class, as a dict, a string such as "11=10,*=1" or a CSV file; a raster file, an array or a
            DataArray; a formula such as "2 * value in slope>30"; or a list of these rules, each over those before it.
        elevation: The heights, by the same rules. By default walk and max_slope take the map's own values.
        layers, any_angle, walk, max_slope, hardness, size: As for `Grid`.
        through_exits: Let a route pass over a Screeps room's exit tiles, and not only start or end on one.
        nodata, connectivity, wrap, diagonal, charge, units, max_memory, threads: As for `Grid`.

    >>> _ = Path("room.txt").write_text("S~.\\n.#T\\n")
    >>> read("room.txt", costs={"~": 4}).route()
    <Route found: cost 6, 3 steps, 0 breaches>
    """
    rules = _keywords.rules_among(locals())
    _native.check_settings(rules)
    grid, limits = Grid.__new__(Grid), Limits().but(max_memory, threads)
    bounds = _read.as_window(window)
    options = {
        "format": as_name(format),
        "band": None if band is None else as_count(band, "band"),
        "nodata": optional_number(nodata, "nodata"),
        "crs": as_crs(crs, "crs"),
        "window": bounds,
    }
    paths = [] if is_data_array(path) else _read.as_paths(path)
    plan = _read.from_data_array(path, options) if is_data_array(path) else _native.Map.read(paths, options, limits)
    grid._start(plan, rules, limits, files_among(*map(str, paths), *bounds))
    if any(layer is not None for layer in (walls, solid, costs, elevation, hardness, layers)):
        grid._build(Layers.of(plan, walls, solid, layers, costs=costs, elevation=elevation, hardness=hardness))
    return grid
