"""A flood in two passes (Barnes, "Parallel Priority-Flood depression filling for trillion cell digital elevation
models on desktops or clusters", 2016).

Each tile tells which basins lie along its rim, and at which levels they spill into each other. Those spills and the
ones across the seams make one small graph, which gives each basin's level. With these, each tile floods on its own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import dask
import dask.array as da
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import Values, as_values
from .._options import Connectivity, as_name
from .._regions import Region
from ._seams import Lines, Seams, rim_of
from ._tiles import ONE_THREAD, Tile, Tiling, marks

SEA, NO_BASIN = 0, -1


class Land(NamedTuple):
    """A tile as the native module takes it."""

    heights: Values
    sea: Values | None
    connectivity: str | None


class Spills(NamedTuple):
    """Pairs of basins, and the level from which water passes between each two."""

    ends: NDArray[np.int64]
    levels: NDArray[np.float64]


class Survey(NamedTuple):
    """What the first pass learns of a tile. Its basins count from 1."""

    basins: Lines
    heights: Lines
    spills: Spills
    has_sea: bool


def flood(heights: ArrayLike, connectivity: Connectivity = 4, sea: Region | None = None, start: float = 0) -> da.Array:
    """Finds the level at which a rising sea takes each cell: what ``melt(heights, "flood").loss`` is in memory.

    It reads every chunk once now, and again whenever the result is computed.

    Args:
        heights: A Dask array, in which NaN and masked cells are nodata.
        connectivity: Which land cells hold together: 4 or 8. Water passes corners where land does not.
        sea: A mask of the only cells where water starts. By default it enters at the border cells that are nodata or
            no higher than ``start``, or else at the whole border, and crosses nodata freely.
        start: The level of the sea at first.

    Returns:
        A Dask array of doubles with the same chunks: inf for never, and NaN for nodata.

    >>> heights = da.from_array([[5, 5, 5, 5], [5, 1, 2, 3], [5, 5, 5, 5]], chunks=2)
    >>> flood(heights).compute()[1].tolist()
    [5.0, 3.0, 3.0, 3.0]
    """
    tiling = Tiling(heights, "heights")
    seas, rule = None if sea is None else tiling.split(sea, "sea"), as_name(connectivity)

    def land(tile: Tile) -> Any:
        water = None if seas is None else dask.delayed(marks)(tile, seas.get(tile.place))
        return dask.delayed(_land)(tiling.blocks[tile.place], water, rule)

    surveys = dask.compute(*(dask.delayed(_survey)(land(tile)) for tile in tiling.tiles.values()))
    if sea is not None and not any(survey.has_sea for survey in surveys):
        raise ValueError("sea has no cell")
    shore = float(np.float32(start)) if tiling.dtype == np.float32 else start
    basins, levels = _solve(tiling, surveys, shore if sea is None else None, diagonals=rule != "8")
    return tiling.join(lambda tile: dask.delayed(_finish)(land(tile), levels[np.concatenate(basins.rim(tile))]))


def _land(heights: NDArray[Any], sea: NDArray[np.bool_] | None, connectivity: str | None) -> Land:
    return Land(as_values(heights, "heights"), None if sea is None else as_values(sea, "sea"), connectivity)


def _survey(land: Land) -> Survey:
    found = _native.tile_spills(land, ONE_THREAD)
    # Nodata either has no basin or lets water through, as if it lay below all land.
    heights = [np.where(np.isnan(line), -np.inf, line) for line in rim_of(land.heights.with_nan())]
    has_sea = land.sea is not None and bool(land.sea.numbers.any())
    return Survey(found["basins"], heights, Spills(found["ends"], found["levels"]), has_sea)


def _solve(
    tiling: Tiling, surveys: Sequence[Survey], shore: float | None, diagonals: bool
) -> tuple[Seams, NDArray[np.float64]]:
    """The basins along the seams, numbered over all tiles, and the level of each; that of `NO_BASIN` is inf.

    Unless ``shore`` is None, water enters at the border cells that are no higher, or else at all of them.
    """
    basins = Seams(tiling, NO_BASIN, np.int64)
    heights, last, spills = Seams(tiling, -np.inf, np.float64), SEA, []
    for tile, survey in zip(tiling.tiles.values(), surveys, strict=True):
        *rim, ends = (np.where(own > SEA, own + last, own) for own in (*survey.basins, survey.spills.ends))
        basins.set_rim(tile, rim)
        heights.set_rim(tile, survey.heights)
        spills.append(Spills(ends, survey.spills.levels))
        last = max(last, *(int(line.max()) for line in rim))
    for sides, tops in zip(basins.facing(diagonals), heights.facing(diagonals), strict=True):
        spills.append(_spills_between(*sides, np.maximum(*tops)))
    if shore is not None:
        inlets, sills = basins.border(), heights.border()
        is_open = np.logical_or(sills <= shore, sills.min() > shore)
        spills.append(_spills_between(np.full_like(inlets[is_open], SEA), inlets[is_open], sills[is_open]))
    ends, levels = (np.concatenate(parts) for parts in zip(*spills, strict=True))
    rising = np.argsort(levels)
    return basins, _native.basin_levels(last + 2, ends[rising], levels[rising])


def _spills_between(one: NDArray[np.int64], other: NDArray[np.int64], levels: NDArray[np.float64]) -> Spills:
    """The lowest spill of each stretch along which two lines keep their basins."""
    starts = np.flatnonzero(np.r_[True, (one[1:] != one[:-1]) | (other[1:] != other[:-1])])
    ends = np.column_stack([one[starts], other[starts]])
    is_open = (ends != NO_BASIN).all(axis=1)
    return Spills(ends[is_open], np.minimum.reduceat(levels, starts)[is_open])


def _finish(land: Land, levels: NDArray[np.float64]) -> NDArray[np.float64]:
    """The tile's loss times, given the level of each cell of its rim."""
    shape = land.heights.shape
    rows, cols = (np.concatenate(rim_of(np.broadcast_to(index, shape))) for index in np.indices(shape, sparse=True))
    wet = levels < np.inf
    return _native.tile_flood(land, np.column_stack([rows[wet], cols[wet]]).astype(np.int64), levels[wet], ONE_THREAD)
