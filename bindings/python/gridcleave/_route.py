"""Routes: the cheapest way across."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native, _pickles, _xarray
from ._field import FieldJob, as_request
from ._options import Breaches, File, Progress
from ._output import Files, Into
from ._regions import Cells, Region
from ._result import Result, counted
from ._rows import Tradeoff
from ._scene import Call, Scene

_FIELDS = ("status", "cost", "steps", "length", "path", "breached", "breaches", "breaches_needed", "error")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Route(Result):
    """The answer of `Grid.route`, or one of those of `Grid.routes`.

    Attributes:
        status: "found", "unreachable", or with closest "partial"; among many routes, also "error" for a blocked start.
        cost: The sum of the steps' costs; None without a route.
        steps: The number of steps; None without a route.
        length: In map units or metres where the map is georeferenced, else in cells; None without a route.
        path: The cells from start to end, as an N×2 array. Empty without a route, and in a batch without paths.
        breached: The walls that it enters, in order, as an N×2 array.
        breaches: What it took from the budget, which under span or hardness is not the number of walls.
        breaches_needed: Without a route, the least budget that would give one, if any would.
        error: Why the status is "error".
    """

    status: Literal["found", "partial", "unreachable", "error"]
    cost: float | None = None
    steps: int | None = None
    length: float | None = None
    path: Cells
    breached: Cells
    breaches: int | None = None
    breaches_needed: int | None = None
    error: str | None = None
    _verdict: str = "no budget would do"
    _tradeoff: list[tuple[int, float]] | None = None
    _scene: Scene | None = None

    _JOB = "route"
    _LAYERS = ("route",)

    @cached_property
    def tradeoff(self) -> list[Tradeoff] | None:
        """If asked for: by rising breaches within the budget, each count that lowers the cost."""
        if self._tradeoff is None:
            return None
        return [Tradeoff(breaches=breaches, cost=cost) for breaches, cost in self._tradeoff]

    def save(self, path: File) -> None:
        """Writes a .png, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        >>> Grid(walls=[[0, 1, 0]]).route((0, 0), (0, 2), breaches=1).save("route.npy")
        >>> np.load("route.npy").tolist()
        [[1, 2, 1]]
        """
        self._save(path, "route")

    def to_xarray(self) -> Any:
        """A DataArray in the map's place, with 1 on the path and 2 on its breaches."""
        return _xarray.to_data_array(self._codes(tuple(self.path.T), self.breached), self._placed().map, "route")

    def _placed(self) -> Scene:
        if self._scene is None:
            raise ValueError("one of many routes has no path; save them all, or ask for paths=True")
        return self._scene

    def _render(self, into: Into) -> bytes:
        return _native.render_route(self._placed().canvas(into), self)

    def _repr_png_(self) -> bytes | None:
        return self._render("png") if self._scene else None

    def __repr__(self) -> str:
        if self.steps is not None:
            breaches = counted(self.breaches or 0, "breach", "breaches")
            steps = counted(self.steps, "step")
            return f"<Route {self.status}: cost {self.cost:.10g}, {steps}, {breaches}>"
        if self.breaches_needed is not None:
            return f"<Route unreachable: needs {counted(self.breaches_needed, 'breach', 'breaches')}>"
        return f"<Route {self.status}: {self.error or self._verdict}>"

    def _state(self) -> dict[str, Any]:
        scene = self._scene.to_state() if self._scene else {"grid": None}
        return (
            {name: getattr(self, name) for name in _FIELDS}
            | {"tradeoff": self._tradeoff, "verdict": self._verdict}
            | scene
        )

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Route":
        state = {"breaches": None if state["cost"] is None else len(state["breached"])} | state
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _tradeoff=state["tradeoff"],
            _verdict=state.get("verdict", cls._verdict),
            _scene=state["grid"] and Scene.from_state(state),
        )


class RouteJob(FieldJob):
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
            max_memory: Bytes, or a string such as "64M". The default is what is available.
            threads: The most threads to use. The default is one for each core.
            progress: Is called with the share done, from 0 to 1. If it raises, the job stops.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 1, 0]])
        >>> grid.route((0, 0), (0, 2))
        <Route unreachable: needs 1 breach>
        >>> grid.route((0, 0), (0, 2), breaches=1)
        <Route found: cost 2, 2 steps, 1 breach>
        """
        call = Call(self, max_memory, threads, progress)
        sources, targets = call.region(source, "source"), call.region(target, "target")
        request = as_request(breaches, span, tradeoff=tradeoff, closest=closest, breaches_needed=breaches_needed)
        outputs, field_outputs = call.outputs(out, "out", "route"), call.outputs(field, "field", "field")
        fields = _native.route(self._grid(), sources, targets, request, call.limits)
        route = Route(_scene=call.scene(fields.pop("ends")), **fields)
        if field_outputs:
            self._field(call, sources, request, field_outputs)
        if outputs:
            route._render(outputs)
        return route

    def connects(self, source: Region | None = None, target: Region | None = None) -> bool:
        """Whether a route with no breach joins the regions. It is far quicker than finding one.

        >>> grid = Grid(walls=[[0, 0, 1, 0]])
        >>> grid.connects((0, 0), (0, 1)), grid.connects("left", "right")
        (True, False)
        """
        call = Call(self, None, None, None)
        return _native.connects(self._grid(), call.region(source, "source"), call.region(target, "target"), call.limits)
