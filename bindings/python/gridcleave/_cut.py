"""Cuts: the cheapest barrier."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._base import GridBase
from ._options import File, Files, Progress
from ._regions import Cells, Region
from ._result import CellList, Field, Result, counted, rows_of
from ._rows import CutTradeoff, ProofPath
from ._surfaces import Surface

Layer = Literal["cut", "inside"]


class Cut(Result):
    """The answer of `Grid.cut`.

    Attributes:
        status: "cut"; "sealed" if no path joins the regions as it is; or "impossible".
        cost: The sum of the costs of `cells`, or of `lines`; None if the cut is impossible.
        cells: The cells to block, by row and then column, as an N×2 array. None of them could be left out.
        inside: How many cells the source can still reach, its own included; None if the cut is impossible.
        leak: If the cut is impossible, a path of cells that cannot be blocked, as an N×2 array; else empty.
        chokepoints: If asked for, each cell that would part the regions all alone, as an N×2 array.
        reason: If the cut is impossible, why the cells of the leak cannot be blocked, in words.
        length: Under a price by length, that of all `lines`, in the units of a route's.
        kept, earned: With a reward, the number of cells that the target cannot reach, and what they are worth.
        weight: With weights, what those kept cells hold.
        inside_mask: The cells that the source can still reach; None if the cut is impossible.
        lines: Under a price by length, the stretches to build: N×2 arrays of rows and columns, a step apart.
        tradeoff: If asked for, what more barrier would buy, by rising cost.
    """

    status = Field[Literal["cut", "sealed", "impossible"]]()
    cost = Field[float | None]()
    cells = CellList()
    inside = Field[int | None]()
    leak = CellList()
    chokepoints = Field[Cells | None]()
    reason = Field[str | None]()
    length = Field[float | None]()
    kept = Field[int | None]()
    weight = Field[float | None]()
    earned = Field[float | None]()
    inside_mask = Field[NDArray[np.bool_] | None]()
    lines = Field[list[NDArray[np.float64]] | None](lambda lines: list(map(np.array, lines)))
    tradeoff = Field[list[CutTradeoff] | None](rows_of(CutTradeoff))

    _LAYERS = ("cut", "inside")

    @cached_property
    def proof(self) -> list[ProofPath] | None:
        """If asked for: paths whose amounts add up to the cost, while no cell carries more than its own.

        Every cut must block each of them, so none is cheaper. They are made on first use.
        """
        return None if self._answer.proof_paths() is None else list(self.proof_paths())

    def proof_paths(self) -> Iterator[ProofPath]:
        """The paths of `proof`, made one at a time and not kept. On a large map all of them may take gigabytes."""
        paths = self._answer.proof_paths()
        if paths is None:
            raise ValueError("this cut has no proof; ask for it with proof=True")
        return (ProofPath(amount=amount, path=path) for amount, path in paths)

    def save(self, path: File, layer: Layer = "cut") -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson, .gpkg or .csv file, whole or not at all; or the cells inside.

        >>> Grid(costs=[[5, 5, 2, 5]]).cut("left", "right").save("cut.npy")
        >>> np.load("cut.npy").tolist()
        [[1, 1, 2, 0]]
        """
        self._save(path, layer)

    def to_xarray(self) -> Any:
        """A DataArray in the map's place, with 1 inside and 2 on the cut."""
        return self._codes_to_xarray(slice(0) if self.inside_mask is None else self.inside_mask, self.cells)

    def to_geopandas(self, layer: Layer = "cut") -> Any:
        """The barrier, or the area inside, as a GeoDataFrame in the map's own coordinates and CRS."""
        return self._to_frame(layer)

    def __repr__(self) -> str:
        if self.status == "impossible":
            return f"<Cut impossible: a leak of {counted(len(self.leak), 'cell')}>"
        if self.status == "sealed":
            return f"<Cut sealed: {self.inside:,} inside>"
        size = counted(len(self.cells), "cell") if self.length is None else f"length {self.length:.10g}"
        return f"<Cut of {size}: cost {self.cost:.10g}, {self.inside:,} inside>"


class CutJob(GridBase):
    def cut(
        self,
        source: Region | None = None,
        target: Region | None = None,
        no_build: Region | None = None,
        nearest: Literal["source", "target"] | None = None,
        proof: bool = False,
        chokepoints: bool = False,
        *,
        protect: Region | None = None,
        price: Literal["cell", "length"] | None = None,
        reward: Surface | None = None,
        weights: Surface | None = None,
        tradeoff: bool = False,
        inside: Files | None = None,
        out: Files | None = None,
        snap: int | str | None = None,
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
            protect: A region that the target must not reach, and that may itself be blocked. It may replace the source.
            price: With "length", the barrier is a line, and costs are per unit of its length.
            reward: What each kept cell is worth: a number, an array or a file. The cut has the least cost less rewards.
            weights: What each cell holds, as for `cost_distance`. The reward and the trade-off are then by weight.
            tradeoff: Also find what more barrier would buy.
            inside: Files to write the cells inside to.
            out, snap, max_memory, threads, progress: As for `route`.

        >>> cut = Grid(costs=[[1, 5, 2, 1], [1, 3, 4, 1]]).cut("left", "right")
        >>> cut.cost, cut.cells.tolist()
        (5.0, [[0, 2], [1, 1]])
        """
        return Cut(self._scene.cut(locals()), self)
