"""Routes: the cheapest way across."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._base import GridBase
from ._options import Breaches, File, Files, Progress
from ._regions import Region
from ._result import CellList, Field, Result, counted, rows_of
from ._rows import Tradeoff


class Route(Result):
    """The answer of `Grid.route`, or one of those of `Grid.routes`.

    Attributes:
        status: "found", "unreachable", or with closest "partial"; among many routes, also "error" for a blocked start.
        cost: The sum of the steps' costs; None without a route.
        steps: The number of steps; None without a route.
        length: In map units or metres where the map is georeferenced, else in cells; None without a route.
        path: The cells from start to end, as an N×2 array. Empty without a route, and in a batch without paths.
        line: At any angle, the positions at which it turns, both ends included, as an N×2 array of rows and columns.
        breached: The walls that it enters, in order, as an N×2 array.
        breaches_needed: Without a route, the least budget that would give one, if any would.
        tradeoff: If asked for: by rising breaches within the budget, each count that lowers the cost.
        error: Why the status is "error".
    """

    status = Field[Literal["found", "partial", "unreachable", "error"]]()
    cost = Field[float | None]()
    steps = Field[int | None]()
    length = Field[float | None]()
    path = CellList()
    line = Field[NDArray[np.float64] | None](np.array)
    breached = CellList()
    breaches_needed = Field[int | None]()
    tradeoff = Field[list[Tradeoff] | None](rows_of(Tradeoff))
    error = Field[str | None]()

    _LAYERS = ("route",)
    _UNDRAWN = "one of many routes has no path; save them all, or ask for paths=True"

    @cached_property
    def breaches(self) -> int | None:
        """What it took from the budget, which under span or hardness is not the number of walls."""
        return None if self.cost is None else int(self._answer.get("breaches", len(self.breached)))

    def save(self, path: File) -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson, .gpkg or .csv file, whole or not at all.

        >>> Grid(walls=[[0, 1, 0]]).route((0, 0), (0, 2), breaches=1).save("route.npy")
        >>> np.load("route.npy").tolist()
        [[1, 2, 1]]
        """
        self._save(path, "route")

    def to_xarray(self) -> Any:
        """A DataArray in the map's place, with 1 on the path and 2 on its breaches."""
        return self._codes_to_xarray(tuple(self.path.T), self.breached)

    def __repr__(self) -> str:
        if self.steps is not None:
            breaches = counted(self.breaches or 0, "breach", "breaches")
            steps = counted(self.steps, "step")
            return f"<Route {self.status}: cost {self.cost:.10g}, {steps}, {breaches}>"
        if self.breaches_needed is not None:
            return f"<Route unreachable: needs {counted(self.breaches_needed, 'breach', 'breaches')}>"
        has_sought = self._answer.get("breaches_needed", False) is None
        return f"<Route {self.status}: {self.error or ('no budget would do' if has_sought else 'within this budget')}>"


class RouteJob(GridBase):
    def route(
        self,
        source: Region | None = None,
        target: Region | None = None,
        breaches: Breaches = 0,
        tradeoff: bool = False,
        *,
        span: int | None = None,
        closest: bool = False,
        breaches_needed: bool = True,
        field: File | None = None,
        out: Files | None = None,
        snap: int | str | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Route:
        """Finds the cheapest way from any cell of the source to any cell of the target.

        Args:
            source, target: Regions. A text map's own symbols are the default.
            breaches: How many walls it may enter: a number, "any", or the "fewest" that will do.
            tradeoff: Also find what each extra breach saves.
            span: One breach covers up to this many walls in a row, as a bridge does.
            closest: Where no route arrives, give a "partial" one to the cell in reach that is nearest to the target.
            breaches_needed: False skips the search for the budget that would do, so that "no" costs less.
            field: Also write the least cost of reaching every cell to this file.
            out: One or more files to save the result to. They are checked before the work starts.
            snap: How far a point on a blocked cell may move to an open one: a number of cells, or a string such as
                "30km". By default sites and the points of files and shapes move to a neighbour.
            max_memory: Bytes, or a string such as "64M". The default is what is available.
            threads: The most threads to use. The default is one for each core.
            progress: Is called with the share done, from 0 to 1. If it raises, the job stops.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 1, 0]])
        >>> grid.route((0, 0), (0, 2))
        <Route unreachable: needs 1 breach>
        >>> grid.route((0, 0), (0, 2), breaches=1)
        <Route found: cost 2, 2 steps, 1 breach>
        """
        # Reading every keyword would take as long as a short search.
        if (
            tradeoff is closest is False
            and breaches_needed is True
            and span is field is out is snap is max_memory is threads is progress is None  # type: ignore[comparison-overlap]
        ):
            return Route(self._scene.route({"source": source, "target": target, "breaches": breaches}), self)
        return Route(self._scene.route(locals()), self)

    def field(
        self,
        source: Region | None = None,
        breaches: Breaches = 0,
        *,
        span: int | None = None,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.float64]:
        """Finds the least cost of reaching every cell, with inf where no route arrives. Keywords are as for `route`.

        >>> Grid(walls=[[0, 0, 1, 0, 1]]).field((0, 0), breaches=1).tolist()
        [[0.0, 1.0, 2.0, 3.0, inf]]
        """
        return self._scene.cost_distance(locals()).costs()

    def connects(self, source: Region | None = None, target: Region | None = None) -> bool:
        """Whether a route with no breach joins the regions. It is far quicker than finding one.

        >>> grid = Grid(walls=[[0, 0, 1, 0]])
        >>> grid.connects((0, 0), (0, 1)), grid.connects("left", "right")
        (True, False)
        """
        return self._scene.connects(locals())
