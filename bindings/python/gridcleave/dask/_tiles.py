"""A Dask array as tiles, each with a task graph of its own."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import dask.array as da
import numpy as np
from dask.delayed import Delayed
from dask.optimization import cull
from numpy.typing import NDArray

from .._arrays import Values, as_values
from .._options import Limits
from .._regions import as_region
from .._xarray import is_data_array, masked, only_band, scaled

# Dask already keeps every core busy.
ONE_THREAD = Limits(threads=1)

Place: TypeAlias = tuple[int, int]
"""A tile's row and column among the tiles."""


class Tile(NamedTuple):
    """Where a chunk lies."""

    place: Place
    top: int
    left: int
    rows: int
    cols: int

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """A fault's cell counts from the chunk's corner, so its text must tell where that is."""
        try:
            yield
        except ValueError as error:
            if self.top or self.left:
                error.args = (f"in the chunk whose cell 0,0 is the map's {self.top},{self.left}: {error}",)
            raise


class Tiling:
    """The chunks of a raster."""

    def __init__(self, raster: object, name: str) -> None:
        array = _as_dask(raster, name)
        if not array.size:
            raise ValueError(f"{name}: a map of {array.shape[0]}×{array.shape[1]} has no cells")
        self.chunks = tuple(tuple(size for size in sizes if size) for sizes in array.chunks)
        self.shape: tuple[int, int] = array.shape
        self.dtype: np.dtype[Any] = array.dtype
        self.blocks = _blocks(array.rechunk(self.chunks))
        self._starts = [[0, *itertools.accumulate(sizes)] for sizes in self.chunks]
        (tops, lefts), (heights, widths) = self._starts, self.chunks
        self.tiles = {(i, j): Tile((i, j), tops[i], lefts[j], heights[i], widths[j]) for i, j in self.blocks}

    def split(self, region: object, name: str) -> Mapping[Place, object]:
        """A mask or cells, as what `marks` takes for each tile that may have any of them."""
        if not hasattr(region, "__dask_graph__"):
            parts = as_region(region, name, self.shape)
            if len(parts) != 1 or not isinstance(parts[0], Values | np.ndarray):
                raise ValueError(f"{name} must be a (row, col), a list or N×2 array of them, or a mask")
            if isinstance(parts[0], np.ndarray):
                return self._split_cells(parts[0], name)
            region = da.from_array(parts[0].marked(), self.chunks)
        mask = _as_dask(region, name)
        if mask.shape != self.shape:
            raise ValueError(f"{name}: the mask's shape is {mask.shape}, but the map's is {self.shape}")
        return _blocks(mask.rechunk(self.chunks).map_blocks(_marked, name, meta=np.empty((0, 0), bool)))

    def _split_cells(self, cells: NDArray[np.int64], name: str) -> dict[Place, NDArray[np.int64]]:
        for row, col in cells[((cells < 0) | (cells >= self.shape)).any(axis=1)]:
            extent = f"rows 0 to {self.shape[0] - 1} and columns 0 to {self.shape[1] - 1}"
            raise ValueError(f"{name}: cell {row},{col} is outside the map, which has {extent}")
        places = [np.searchsorted(starts, cells[:, axis], "right") - 1 for axis, starts in enumerate(self._starts)]
        groups: dict[Place, list[int]] = {}
        for index, place in enumerate(zip(places[0].tolist(), places[1].tolist(), strict=True)):
            groups.setdefault(place, []).append(index)
        return {
            place: cells[group] - (self.tiles[place].top, self.tiles[place].left) for place, group in groups.items()
        }

    def join(self, finish: Callable[[Tile], Delayed]) -> da.Array:
        """The lazy array of doubles whose chunks these tasks give."""
        chunks: list[list[da.Array]] = [[] for _ in self.chunks[0]]
        for tile in self.tiles.values():
            meta = np.empty((0, 0), np.float64)
            chunks[tile.place[0]].append(da.from_delayed(finish(tile), (tile.rows, tile.cols), meta=meta))
        return da.block(chunks)


def marks(tile: Tile, part: NDArray[Any] | None) -> NDArray[np.bool_]:
    """A tile's part of what `Tiling.split` made, as a mask."""
    if part is not None and part.dtype == bool:
        return part
    mask = np.zeros((tile.rows, tile.cols), bool)
    if part is not None:
        mask[part[:, 0], part[:, 1]] = True
    return mask


def _marked(block: NDArray[Any], name: str) -> NDArray[np.bool_]:
    return as_values(block, name).marked()


def _as_dask(raster: object, name: str) -> da.Array:
    array = da.asanyarray(masked(scaled(only_band(raster, name))) if is_data_array(raster) else raster)
    if array.ndim != 2:
        cure = "; pick one band, as in array[0]" if array.ndim == 3 else ""
        raise ValueError(f"{name} must have two dimensions, rows and columns, but has the shape {array.shape}{cure}")
    if np.isnan(array.shape).any():
        raise ValueError(f"{name} has chunks of unknown size; call its compute_chunk_sizes first")
    return array


def _blocks(array: da.Array) -> dict[Place, Delayed]:
    """Each chunk with only the tasks that make it, so that a round on a few tiles does not send the graph of all."""
    blocks = array.to_delayed()
    graph = dict(blocks[0, 0].dask)
    return {(i, j): Delayed(block.key, cull(graph, [block.key])[0]) for (i, j), block in np.ndenumerate(blocks)}
