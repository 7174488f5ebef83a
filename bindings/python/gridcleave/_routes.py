"""Batches of routes."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _pickles
from ._arrays import as_array
from ._base import GridBase
from ._field import as_request
from ._options import Breaches, File, Progress
from ._output import Files, Into
from ._regions import Cells, as_cell, as_cells
from ._result import Drawn, counted
from ._route import Route
from ._scene import Call, Scene
from ._shapes import GeoJSON, has_shapes

Queries: TypeAlias = ArrayLike | File | Sequence[Sequence[tuple[int, int] | GeoJSON]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Routes(Sequence[Route], Drawn):
    """The answer of `Grid.routes`: a `Route` for each query, in order.

    Attributes:
        queries: An N×4 array of from_row, from_col, to_row and to_col.
    """

    queries: NDArray[np.int64]
    _routes: list[Route]
    _scene: Scene

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each query's cost: inf where there is no route, and NaN where the start is blocked."""
        absent = {"unreachable": math.inf, "error": math.nan}
        return np.array([absent.get(route.status, route.cost) for route in self], np.float64)

    def save(self, path: File) -> None:
        """Writes a .csv file with a line for each query; with paths, also a .geojson or .png file."""
        self._render(self._scene.outputs(path, "paths" if self._scene.grid else "queries"))

    def _render(self, into: Into) -> bytes:
        if isinstance(into, str) and self._scene.grid is None:
            raise ValueError("these routes have no shapes; ask for paths=True")
        return _native.render_routes(self._scene.canvas(into), self.queries.reshape(-1, 2), self._routes)

    def _repr_png_(self) -> bytes | None:
        return self._render("png") if self._scene.grid else None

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
        return _pickles.reduce("Routes", {"queries": self.queries, "routes": self._routes} | self._scene.to_state())

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Routes":
        return cls(queries=state["queries"], _routes=state["routes"], _scene=Scene.from_state(state))


class RoutesJob(GridBase):
    def routes(
        self,
        queries: Queries,
        breaches: Breaches = 0,
        tradeoff: bool = False,
        *,
        span: int | None = None,
        closest: bool = False,
        breaches_needed: bool = True,
        paths: bool = False,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Routes:
        """Answers many queries, on all cores. Keywords are as for `route`.

        Args:
            queries: Rows of from_row, from_col, to_row and to_col; pairs of cells or points; or a .scen or CSV file.
            paths: Give each route its path.

        >>> Grid(walls=[[0, 0, 1, 0]]).routes([[0, 0, 0, 1], [0, 0, 0, 3]]).costs.tolist()
        [1.0, inf]
        """
        call = Call(self, max_memory, threads, progress)
        ends, outputs = self._ends(call, queries), call.outputs(out, "out", "paths" if paths else "queries")
        switches = {"tradeoff": tradeoff, "closest": closest, "breaches_needed": breaches_needed, "paths": paths}
        found = _native.routes(self._grid(), ends, as_request(breaches, span, **switches), call.limits)
        scene = call.scene() if paths else call.scene()._replace(map=self._map.without_values(), grid=None)
        answers = [Route(_scene=scene if paths else None, **fields) for fields in found]
        routes = Routes(queries=ends.reshape(-1, 4), _routes=answers, _scene=scene)
        if outputs:
            routes._render(outputs)
        return routes

    def _ends(self, call: Call, queries: Any) -> Cells:
        """The start and the end of each query, one after the other."""
        if isinstance(queries, str | os.PathLike):
            call.reads(os.fspath(queries))
            return _native.read_queries(self._grid(), Path(queries), call.limits._replace(progress=None))
        if isinstance(queries, list | tuple) and any(map(_has_points, queries)):
            queries = [[as_cell(end, "queries", self.shape, self._grid)[0] for end in pair] for pair in queries]
        table = as_array(queries, "queries")
        if table.size and table.shape[1:] not in ((4,), (2, 2)):
            raise ValueError(f"queries must have the shape (N, 4) or (N, 2, 2), not {table.shape}")
        return as_cells(table, "queries", self.shape)


def _has_points(query: object) -> bool:
    return isinstance(query, list | tuple) and len(query) == 2 and any(map(has_shapes, query))
