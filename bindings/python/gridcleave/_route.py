"""The results of routes."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _maps, _native, _pickles
from ._options import File, Limits
from ._output import NO_INPUTS, Canvas, Inputs
from ._regions import Cells
from ._result import Result, counted

if TYPE_CHECKING:
    from ._grid import Grid

_FIELDS = ("status", "cost", "steps", "length", "path", "breached", "breaches_needed", "error")


class Tradeoff(dict[str, Any]):
    """The least cost with a given number of breaches. Its keys are attributes too."""

    @property
    def breaches(self) -> int:
        """The number of walls entered."""
        return int(self["breaches"])

    @property
    def cost(self) -> float:
        """The least cost with that many."""
        return float(self["cost"])

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce("Tradeoff", dict(self))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Tradeoff":
        return cls(state)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Route(Result):
    """The answer of `Grid.route`, or one of those of `Grid.routes`.

    Attributes:
        status: "found" or "unreachable"; among many routes, also "error" for a blocked start.
        cost: The sum of the steps' costs; None without a route.
        steps: The number of steps; None without a route.
        length: In map units or metres where the map is georeferenced, else in cells; None without a route.
        path: The cells from start to end, as an N×2 array. Empty without a route, and among many routes.
        breached: The walls that it enters, in order, as an N×2 array.
        breaches_needed: Without a route, the least budget that would give one, if any would.
        error: Why the status is "error".
    """

    status: Literal["found", "unreachable", "error"]
    cost: float | None = None
    steps: int | None = None
    length: float | None = None
    path: Cells
    breached: Cells
    breaches_needed: int | None = None
    error: str | None = None
    _tradeoff: list[tuple[int, float]] | None = None
    _grid: "Grid | None" = None
    _source: _native.Cells | None = None
    _target: _native.Cells | None = None
    _inputs: Inputs = NO_INPUTS

    @cached_property
    def tradeoff(self) -> list[Tradeoff] | None:
        """If asked for: by rising breaches within the budget, each count that lowers the cost."""
        if self._tradeoff is None:
            return None
        return [Tradeoff(breaches=breaches, cost=cost) for breaches, cost in self._tradeoff]

    def save(self, path: File) -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        >>> from gridcleave import Grid
        >>> Grid(walls=[[0, 1, 0]]).route((0, 0), (0, 2), breaches=1).save("route.npy")
        >>> np.load("route.npy").tolist()
        [[1, 2, 1]]
        """
        if self._grid is None:
            raise ValueError("one of many routes has no path; save them all, or ask Grid.route for this one")
        self._render(self._inputs.outputs(path, "route", self._grid._map))

    def _render(self, outputs: list[_native.Output]) -> bytes | None:
        if self._grid is None:
            return None
        return _native.render_route(self._grid._canvas(outputs, self._source, self._target), self)

    def _repr_png_(self) -> bytes | None:
        return self._render([])

    def __repr__(self) -> str:
        if self.steps is not None:
            breaches = counted(len(self.breached), "breach", "breaches")
            return f"<Route found: cost {self.cost:.10g}, {counted(self.steps, 'step')}, {breaches}>"
        if self.breaches_needed is not None:
            return f"<Route unreachable: needs {counted(self.breaches_needed, 'breach', 'breaches')}>"
        return f"<Route {self.status}: {self.error or 'no budget would do'}>"

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS} | {
            "tradeoff": self._tradeoff,
            "grid": self._grid,
            "source": _pickles.cells_to_state(self._source),
            "target": _pickles.cells_to_state(self._target),
            "inputs": self._inputs.names,
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Route":
        grid = state["grid"]
        return cls(
            **{name: state[name] for name in _FIELDS},
            _rules=json.dumps(state["rules"]),
            _tradeoff=state["tradeoff"],
            _grid=grid,
            _source=grid and _pickles.cells_from_state(state["source"], grid.shape),
            _target=grid and _pickles.cells_from_state(state["target"], grid.shape),
            _inputs=Inputs(state["inputs"]),
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Routes(Sequence[Route]):
    """The answer of `Grid.routes`: a `Route` without its path for each query, in order.

    Attributes:
        queries: An N×4 array of from_row, from_col, to_row and to_col.
    """

    queries: NDArray[np.int64]
    _routes: list[Route]
    _map: _native.Map
    _inputs: Inputs

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each query's cost: inf where there is no route, and NaN where the start is blocked."""
        absent = {"unreachable": math.inf, "error": math.nan}
        return np.array([absent.get(route.status, route.cost) for route in self], np.float64)

    def save(self, path: File) -> None:
        """Writes a .csv file with a line for each query, whole or not at all."""
        self._render(self._inputs.outputs(path, "queries", self._map))

    def _render(self, outputs: list[_native.Output]) -> None:
        _native.render_queries(Canvas(self._map, outputs, Limits()), self.queries.reshape(-1, 2), self._routes)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Route]: ...
    def __getitem__(self, index: int | slice) -> Route | Sequence[Route]:
        return self._routes[index]

    def __len__(self) -> int:
        return len(self._routes)

    def __repr__(self) -> str:
        found = sum(route.status == "found" for route in self)
        return f"<Routes: {counted(len(self), 'query', 'queries')}, {found:,} found>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        state = {"queries": self.queries, "routes": self._routes, "map": _maps.to_state(self._map)}
        return _pickles.reduce("Routes", state | {"inputs": self._inputs.names})

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Routes":
        plan, inputs = _maps.from_state(state["map"]), Inputs(state["inputs"])
        return cls(queries=state["queries"], _routes=state["routes"], _map=plan, _inputs=inputs)
