"""Batches of routes."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_array
from ._base import GridBase
from ._options import Breaches, File, Files, Progress
from ._regions import Cells, as_cell, as_cells
from ._result import Result, counted
from ._route import Route
from ._shapes import GeoJSON, has_shapes

Queries: TypeAlias = ArrayLike | File | Sequence[Sequence[tuple[int, int] | GeoJSON]]


class Routes(Sequence[Route], Result):
    """The answer of `Grid.routes`: a `Route` for each query, in order."""

    _LAYERS = ("routes",)
    _UNDRAWN = "these routes have no shapes; ask for paths=True"

    @cached_property
    def queries(self) -> NDArray[np.int64]:
        """An N×4 array of from_row, from_col, to_row and to_col."""
        return self._answer.queries().reshape(-1, 4)

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each query's cost: inf where there is no route, and NaN where the start is blocked."""
        return self._answer.query_costs()

    def save(self, path: File) -> None:
        """Writes a .csv file with a line for each query; with paths, also a .geojson, .gpkg or .png file."""
        self._answer.save(path, None, None)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Route]: ...
    def __getitem__(self, index: int | slice) -> Route | Sequence[Route]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        return Route(self._answer.route(places), self._grid)

    def __len__(self) -> int:
        return len(self.costs)

    def __repr__(self) -> str:
        found = sum(route.status == "found" for route in self)
        return f"<Routes: {counted(len(self), 'query', 'queries')}, {found:,} found>"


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
        keywords = dict(locals())
        ends = self._ends(keywords.pop("queries"))
        return Routes(self._scene.routes(keywords, ends, bool(paths)), self if paths else None)

    def _ends(self, queries: Any) -> Cells | File:
        """The start and the end of each query, one after the other; or their file."""
        if isinstance(queries, str | os.PathLike):
            return queries
        if isinstance(queries, list | tuple) and any(map(_has_points, queries)):
            queries = [[as_cell(end, "queries", self.shape, self._grid)[0] for end in pair] for pair in queries]
        table = as_array(queries, "queries")
        if table.size and table.shape[1:] not in ((4,), (2, 2)):
            raise ValueError(f"queries must have the shape (N, 4) or (N, 2, 2), not {table.shape}")
        return as_cells(table, "queries", self.shape)


def _has_points(query: object) -> bool:
    return isinstance(query, list | tuple) and len(query) == 2 and any(map(has_shapes, query))
