"""Cuts: the cheapest barrier."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._base import GridBase
from ._options import File, Progress, as_name
from ._output import Files, Into
from ._regions import Cells, Region
from ._result import Result, Row, counted
from ._scene import Call, Scene

_FIELDS = ("status", "cost", "cells", "inside", "leak", "chokepoints")


class ProofPath(Row):
    """One path of a cut's proof. Its keys are attributes too."""

    @property
    def amount(self) -> float:
        """What the path carries; above 0."""
        return float(self["amount"])

    @property
    def path(self) -> Cells:
        """The cells from source to target, as an N×2 array."""
        return np.asarray(self["path"])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Cut(Result):
    """The answer of `Grid.cut`.

    Attributes:
        status: "cut"; "sealed" if no path joins the regions as it is; or "impossible".
        cost: The sum of the costs of `cells`; None if the cut is impossible.
        cells: The cells to block, by row and then column, as an N×2 array. None of them could be left out.
        inside: How many cells the source can still reach, its own included; None if the cut is impossible.
        leak: If the cut is impossible, a path of cells that cannot be blocked, as an N×2 array; else empty.
        chokepoints: If asked for, each cell that would part the regions all alone, as an N×2 array.
    """

    status: Literal["cut", "sealed", "impossible"]
    cost: float | None
    cells: Cells
    inside: int | None
    leak: Cells
    chokepoints: Cells | None
    _proof: list[tuple[float, Cells]] | None
    _inside: _native.Cells | None
    _scene: Scene

    @cached_property
    def proof(self) -> list[ProofPath] | None:
        """If asked for: paths whose amounts add up to the cost, while no cell carries more than its own.

        Every cut must block each of them, so none is cheaper.
        """
        return None if self._proof is None else [ProofPath(amount=amount, path=path) for amount, path in self._proof]

    @cached_property
    def inside_mask(self) -> NDArray[np.bool_] | None:
        """The cells that the source can still reach; None if the cut is impossible."""
        return None if self._inside is None else self._inside.to_mask()

    def save(self, path: File) -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        >>> Grid(costs=[[5, 5, 2, 5]]).cut("left", "right").save("cut.npy")
        >>> np.load("cut.npy").tolist()
        [[1, 1, 2, 0]]
        """
        self._render(self._scene.outputs(path, "cut"))

    def _render(self, into: Into) -> bytes:
        return _native.render_cut(self._scene.canvas(into), self)

    def __repr__(self) -> str:
        if self.status == "impossible":
            return f"<Cut impossible: a leak of {counted(len(self.leak), 'cell')}>"
        if self.status == "sealed":
            return f"<Cut sealed: {self.inside:,} inside>"
        return f"<Cut of {counted(len(self.cells), 'cell')}: cost {self.cost:.10g}, {self.inside:,} inside>"

    def _state(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in _FIELDS} | self._scene.to_state()
        return state | {"proof": self._proof, "inside_cells": _pickles.cells_to_state(self._inside)}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Cut":
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _proof=state["proof"],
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
        call = Call(self, max_memory, threads, progress)
        request = {
            "source": call.region(source, "source"),
            "target": call.region(target, "target"),
            "no_build": call.region(no_build, "no_build"),
            "nearest": as_name(nearest),
            "proof": bool(proof),
            "chokepoints": bool(chokepoints),
        }
        outputs = call.outputs(out, "out", "cut")
        fields = _native.cut(self._grid(), request, call.limits)
        cut = Cut(_scene=call.scene(fields.pop("ends")), **fields)
        if outputs:
            cut._render(outputs)
        return cut
