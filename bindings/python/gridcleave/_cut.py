"""Cuts: the cheapest barrier."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _pickles, _xarray
from ._base import GridBase
from ._options import File, Progress, as_name
from ._output import Files, Into
from ._regions import Cells, Region
from ._result import Result, counted
from ._rows import CutTradeoff, ProofPath
from ._scene import Call, Scene

_FIELDS = ("status", "cost", "cells", "inside", "leak", "chokepoints", "reason", "length", "kept", "earned")
Layer = Literal["cut", "inside"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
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
    """

    status: Literal["cut", "sealed", "impossible"]
    cost: float | None
    cells: Cells
    inside: int | None
    leak: Cells
    chokepoints: Cells | None
    reason: str | None
    length: float | None
    kept: int | None
    earned: float | None
    _lines: list[tuple[NDArray[np.float64], float, float]] | None
    _tradeoff: list[tuple[float, int, float]] | None
    _proof: _native.Proof | list[tuple[float, Cells]] | None
    _protected: _native.Cells | None
    _inside: _native.Cells | None
    _scene: Scene

    _JOB = "cut"
    _LAYERS = ("cut", "inside")

    @cached_property
    def lines(self) -> list[NDArray[np.float64]] | None:
        """Under a price by length, the stretches to build: N×2 arrays of rows and columns, a step apart."""
        return None if self._lines is None else [points for points, _, _ in self._lines]

    @cached_property
    def tradeoff(self) -> list[CutTradeoff] | None:
        """If asked for: what more barrier would buy, by rising cost."""
        if self._tradeoff is None:
            return None
        return [CutTradeoff(cost=cost, kept=kept, reward=reward) for cost, kept, reward in self._tradeoff]

    @cached_property
    def proof(self) -> list[ProofPath] | None:
        """If asked for: paths whose amounts add up to the cost, while no cell carries more than its own.

        Every cut must block each of them, so none is cheaper. They are made on first use.
        """
        return None if self._proof is None else list(self.proof_paths())

    def proof_paths(self) -> Iterator[ProofPath]:
        """The paths of `proof`, made one at a time and not kept. On a large map all of them may take gigabytes."""
        if self._proof is None:
            raise ValueError("this cut has no proof; ask for it with proof=True")
        return (ProofPath(amount=amount, path=path) for amount, path in self._proof)

    @cached_property
    def inside_mask(self) -> NDArray[np.bool_] | None:
        """The cells that the source can still reach; None if the cut is impossible."""
        return None if self._inside is None else self._inside.to_mask()

    def save(self, path: File, layer: Layer = "cut") -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson or .csv file, whole or not at all; or the cells inside.

        >>> Grid(costs=[[5, 5, 2, 5]]).cut("left", "right").save("cut.npy")
        >>> np.load("cut.npy").tolist()
        [[1, 1, 2, 0]]
        """
        self._save(path, layer)

    def to_xarray(self) -> Any:
        """A DataArray in the map's place, with 1 inside and 2 on the cut."""
        inside = slice(0) if self.inside_mask is None else self.inside_mask
        return _xarray.to_data_array(self._codes(inside, self.cells), self._scene.map, "cut")

    def to_geopandas(self, layer: Layer = "cut") -> Any:
        """The barrier, or the area inside, as a GeoDataFrame in the map's own coordinates and CRS."""
        self._check_layer(layer)
        return self._to_frame(self._render if layer == "cut" else partial(self._render_layer, layer))

    def _render_layer(self, layer: str, into: Into) -> bytes:
        return _native.render_inside(self._scene._replace(source=None, target=None).canvas(into), self._inside)

    def _render(self, into: Into) -> bytes:
        return _native.render_cut(self._scene.canvas(into), self)

    def __repr__(self) -> str:
        if self.status == "impossible":
            return f"<Cut impossible: a leak of {counted(len(self.leak), 'cell')}>"
        if self.status == "sealed":
            return f"<Cut sealed: {self.inside:,} inside>"
        size = counted(len(self.cells), "cell") if self.length is None else f"length {self.length:.10g}"
        return f"<Cut of {size}: cost {self.cost:.10g}, {self.inside:,} inside>"

    def _state(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in _FIELDS} | self._scene.to_state()
        state |= {
            "lines": self._lines,
            "tradeoff": self._tradeoff,
            "protected": _pickles.cells_to_state(self._protected),
        }
        proof = None if self._proof is None else list(self._proof)
        return state | {"proof": proof, "inside_cells": _pickles.cells_to_state(self._inside)}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Cut":
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _lines=state.get("lines"),
            _tradeoff=state.get("tradeoff"),
            _proof=state["proof"],
            _protected=_pickles.cells_from_state(state.get("protected"), state["grid"].shape),
            _inside=_pickles.cells_from_state(state["inside_cells"], state["grid"].shape),
            _scene=Scene.from_state(state),
        )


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
        reward: float | ArrayLike | File | None = None,
        tradeoff: bool = False,
        inside: Files | None = None,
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
            protect: A region that the target must not reach, and that may itself be blocked. It may replace the source.
            price: With "length", the barrier is a line, and costs are per unit of its length.
            reward: What each kept cell is worth: a number, an array or a file. The cut has the least cost less rewards.
            tradeoff: Also find what more barrier would buy.
            inside: Files to write the cells inside to.
            out, max_memory, threads, progress: As for `route`.

        >>> cut = Grid(costs=[[1, 5, 2, 1], [1, 3, 4, 1]]).cut("left", "right")
        >>> cut.cost, cut.cells.tolist()
        (5.0, [[0, 2], [1, 1]])
        """
        call = Call(self, max_memory, threads, progress)
        request = {
            "source": call.region(source, "source"),
            "target": call.region(target, "target"),
            "no_build": call.region(no_build, "no_build"),
            "protect": call.region(protect, "protect"),
            "price": as_name(price),
            "reward": call.numbers(reward, "reward"),
            "tradeoff": bool(tradeoff),
            "nearest": as_name(nearest),
            "proof": bool(proof),
            "chokepoints": bool(chokepoints),
        }
        outputs, layers = call.outputs(out, "out", "cut"), call.layers(inside=inside or False)
        fields = _native.cut(self._grid(), request, call.limits)
        cut = Cut(_scene=call.scene(fields.pop("ends")), **fields)
        cut._write(outputs, layers)
        return cut
