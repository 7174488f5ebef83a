"""The cells beside the seams between tiles, which are all that the calling process holds of a raster."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._tiles import Tile, Tiling

Lines: TypeAlias = Sequence[NDArray[Any]]
"""A top row, a bottom row, a left column and a right column."""


def rim_of(array: NDArray[Any]) -> Lines:
    """The outermost cells, as copies that do not keep the array alive."""
    return array[0].copy(), array[-1].copy(), array[:, 0].copy(), array[:, -1].copy()


class Seams:
    """A number for each cell on the rim of a tile, and for a ring of cells round the map, which keep ``fill``."""

    def __init__(self, tiling: Tiling, fill: float, dtype: DTypeLike) -> None:
        (rows, cols), (down, across) = tiling.shape, map(len, tiling.chunks)
        # By seam, by its side, and by the place along it from -1.
        self._level = np.full((down + 1, 2, cols + 2), fill, dtype)
        self._upright = np.full((across + 1, 2, rows + 2), fill, dtype)

    def rim(self, tile: Tile) -> Lines:
        """Views of the tile's outermost cells."""
        i, j = tile.place
        cols, rows = slice(tile.left + 1, tile.left + tile.cols + 1), slice(tile.top + 1, tile.top + tile.rows + 1)
        level, upright = self._level, self._upright
        return level[i, 1, cols], level[i + 1, 0, cols], upright[j, 1, rows], upright[j + 1, 0, rows]

    def set_rim(self, tile: Tile, lines: Lines) -> None:
        for view, line in zip(self.rim(tile), lines, strict=True):
            view[:] = line

    def ring(self, tile: Tile) -> Lines:
        """Views of the cells just outside the tile. The rows include the corners."""
        i, j = tile.place
        cols, rows = slice(tile.left, tile.left + tile.cols + 2), slice(tile.top + 1, tile.top + tile.rows + 1)
        level, upright = self._level, self._upright
        return level[i, 0, cols], level[i + 1, 1, cols], upright[j, 0, rows], upright[j + 1, 1, rows]

    def border(self) -> NDArray[Any]:
        """The outermost cells of the whole map."""
        return np.concatenate(
            [line[1:-1] for seams in (self._level, self._upright) for line in (seams[0, 1], seams[-1, 0])]
        )

    def facing(self, diagonals: bool) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """Pairs of lines whose cells touch across a seam, entry by entry."""
        for one, other in (*self._level, *self._upright):
            yield one, other
            if diagonals:
                yield one[1:], other[:-1]
                yield one[:-1], other[1:]
