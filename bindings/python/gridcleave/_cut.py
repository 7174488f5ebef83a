"""The results of cuts."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._options import File
from ._output import Inputs
from ._regions import Cells
from ._result import Result, counted

if TYPE_CHECKING:
    from ._grid import Grid

_FIELDS = ("status", "cost", "cells", "inside", "leak", "chokepoints")


class ProofPath(dict[str, Any]):
    """One path of a cut's proof. Its keys are attributes too."""

    @property
    def amount(self) -> float:
        """What the path carries; above 0."""
        return float(self["amount"])

    @property
    def path(self) -> Cells:
        """The cells from source to target, as an N×2 array."""
        return np.asarray(self["path"])

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce("ProofPath", dict(self))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "ProofPath":
        return cls(state)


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
    _grid: "Grid"
    _source: _native.Cells | None
    _target: _native.Cells | None
    _inputs: Inputs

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

        >>> from gridcleave import Grid
        >>> Grid(costs=[[5, 5, 2, 5]]).cut("left", "right").save("cut.npy")
        >>> np.load("cut.npy").tolist()
        [[1, 1, 2, 0]]
        """
        self._render(self._inputs.outputs(path, "cut", self._grid._map))

    def _render(self, outputs: list[_native.Output]) -> bytes | None:
        return _native.render_cut(self._grid._canvas(outputs, self._source, self._target), self)

    def _repr_png_(self) -> bytes | None:
        return self._render([])

    def __repr__(self) -> str:
        if self.status == "impossible":
            return f"<Cut impossible: a leak of {counted(len(self.leak), 'cell')}>"
        if self.status == "sealed":
            return f"<Cut sealed: {self.inside:,} inside>"
        return f"<Cut of {counted(len(self.cells), 'cell')}: cost {self.cost:.10g}, {self.inside:,} inside>"

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS} | {
            "proof": self._proof,
            "inside_cells": _pickles.cells_to_state(self._inside),
            "grid": self._grid,
            "source": _pickles.cells_to_state(self._source),
            "target": _pickles.cells_to_state(self._target),
            "inputs": self._inputs.names,
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Cut":
        grid = state["grid"]
        return cls(
            **{name: state[name] for name in _FIELDS},
            _rules=json.dumps(state["rules"]),
            _proof=state["proof"],
            _inside=_pickles.cells_from_state(state["inside_cells"], grid.shape),
            _grid=grid,
            _source=_pickles.cells_from_state(state["source"], grid.shape),
            _target=_pickles.cells_from_state(state["target"], grid.shape),
            _inputs=Inputs(state["inputs"]),
        )
