"""A field of least costs, by relaxing tiles until no seam improves.

A tile is searched together with the ring of cells round it, from the costs known on that ring. Where the search reaches
a cell of the ring for less, the tile that owns the cell is due. Once none is, no step anywhere lowers a cost. Rounded
sums never fall as their terms rise, so there is only one such field, and it is that of one search, bit for bit.
"""

from typing import Any, NamedTuple

import dask
import dask.array as da
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import Values, as_values
from .._grid import Grid
from .._options import Charge, Connectivity
from .._regions import Region
from ._seams import Lines, Seams, rim_of
from ._tiles import ONE_THREAD, Place, Tile, Tiling, marks

# For each of the eight tiles around, the cells that it has of the ring.
_SPANS = {-1: slice(0, 1), 0: slice(1, -1), 1: slice(-1, None)}
_AROUND = {(down, right): (_SPANS[down], _SPANS[right]) for down in _SPANS for right in _SPANS if down or right}


class Search(NamedTuple):
    """All that the search of one tile needs."""

    tile: Tile
    costs: NDArray[Any]
    source: NDArray[Any] | None
    ring_costs: Lines
    ring_field: Lines
    connectivity: Connectivity
    charge: Charge

    def run(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The starting costs and the field, on the tile and its ring."""
        starts = _framed(np.where(marks(self.tile, self.source), 0, np.inf), self.ring_field)
        costs = _framed(as_values(self.costs, "costs").with_nan(), self.ring_costs)
        grid = Grid(costs=costs, connectivity=self.connectivity, charge=self.charge, threads=1)
        del costs
        return starts, _native.tile_field(grid._grid(), Values(starts, None), ONE_THREAD)


def field(costs: ArrayLike, source: Region, connectivity: Connectivity = 8, charge: Charge = "mean") -> da.Array:
    """Finds the least cost of reaching every cell: what ``Grid(costs=costs, ...).field(source)`` is in memory.

    It reads every chunk a few times now, and again whenever the result is computed.

    Args:
        costs: A Dask array of costs, 0 or more. NaN and masked cells are solid.
        source: A (row, col), a list of them, or a mask, which may be a Dask array.
        connectivity, charge: As for `Grid`, but with the defaults of a GIS raster.

    Returns:
        A Dask array of doubles with the same chunks, with inf where no route arrives.

    >>> field(da.from_array([[1, 3, 5, 1]], chunks=2), (0, 0)).compute().tolist()
    [[0.0, 2.0, 6.0, 9.0]]
    """
    Grid(costs=[[1]], connectivity=connectivity, charge=charge)  # refuses bad rules before any chunk is read
    tiling = Tiling(costs, "costs")
    sources = tiling.split(source, "source")
    seam_costs, seam_field = Seams(tiling, np.nan, _float_type(tiling.dtype)), Seams(tiling, np.inf, np.float64)

    def search(tile: Tile) -> Any:
        own: tuple[Any, Any] = tiling.blocks[tile.place], sources.get(tile.place)
        return Search(tile, *own, seam_costs.ring(tile), seam_field.ring(tile), connectivity, charge)

    due: dict[Place, float] = {}
    surveys = {at: dask.delayed(_survey)(tile, tiling.blocks[at], sources.get(at)) for at, tile in tiling.tiles.items()}
    for place, (rim, has_source) in dask.compute(surveys)[0].items():
        seam_costs.set_rim(tiling.tiles[place], rim)
        due.update({place: 0.0} if has_source else {})
    if not due:
        raise ValueError("source has no cell that is open and of finite cost")
    while due:
        tasks = {place: dask.delayed(_relax)(search(tiling.tiles[place])) for place in _take_cheapest(due)}
        for place, (rim, offers) in dask.compute(tasks)[0].items():
            seam_field.set_rim(tiling.tiles[place], rim)
            for neighbour, cost in offers.items():
                due[neighbour] = min(cost, due.get(neighbour, np.inf))
    return tiling.join(lambda tile: dask.delayed(_finish)(search(tile)))


def _take_cheapest(due: dict[Place, float]) -> list[Place]:
    """Takes out the tiles that no cheaper one lies beside. Of equals, those that have waited longest go first."""
    taken: list[Place] = []
    seen: set[Place] = set()
    for i, j in sorted(due, key=due.__getitem__):
        if seen.isdisjoint((i + down, j + right) for down, right in _AROUND):
            taken.append((i, j))
            del due[i, j]
        seen.add((i, j))
    return taken


def _survey(tile: Tile, costs: NDArray[Any], source: NDArray[Any] | None) -> tuple[Lines, bool]:
    """Checks the costs, and gives those of the rim, and whether a route may start in the tile."""
    with tile.named_in_errors():
        Grid(costs=costs, threads=1)
    costs = as_values(costs, "costs").with_nan()
    return rim_of(costs), bool(np.isfinite(costs[marks(tile, source)]).any())


def _relax(search: Search) -> tuple[Lines, dict[Place, float]]:
    """The field on the rim, and the least cost among each neighbour's cells that it lowers."""
    (starts, found), (i, j), offers = search.run(), search.tile.place, {}
    for (down, right), cells in _AROUND.items():
        lowered = found[cells][found[cells] < starts[cells]]
        if lowered.size:
            offers[i + down, j + right] = float(lowered.min())
    return rim_of(found[1:-1, 1:-1]), offers


def _finish(search: Search) -> NDArray[np.float64]:
    return search.run()[1][1:-1, 1:-1].copy()


def _float_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The narrower of the two types of float that holds such numbers."""
    return np.dtype(np.float32 if np.can_cast(dtype, np.float32) else np.float64)


def _framed(inner: NDArray[Any], ring: Lines) -> NDArray[Any]:
    framed = np.empty(np.add(inner.shape, 2), ring[0].dtype)
    framed[1:-1, 1:-1] = inner
    framed[0], framed[-1], framed[1:-1, 0], framed[1:-1, -1] = ring
    return framed
