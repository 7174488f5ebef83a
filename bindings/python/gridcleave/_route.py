"""Routes: the cheapest way across."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native, _pickles
from ._field import FieldJob
from ._options import Breaches, File, Progress, as_budget
from ._output import Files, Into
from ._regions import Cells, Region
from ._result import Result, Row, counted
from ._scene import Call, Scene

_FIELDS = ("status", "cost", "steps", "length", "path", "breached", "breaches_needed", "error")


class Tradeoff(Row):
    """The least cost with a given number of breaches. Its keys are attributes too."""

    @property
    def breaches(self) -> int:
        """The number of walls entered."""
        return int(self["breaches"])

    @property
    def cost(self) -> float:
        """The least cost with that many."""
        return float(self["cost"])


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
    _scene: Scene | None = None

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
        self._render(self._placed().outputs(path, "route"))

    def _placed(self) -> Scene:
        if self._scene is None:
            raise ValueError("one of many routes has no path; save them all, or ask Grid.route for this one")
        return self._scene

    def _render(self, into: Into) -> bytes:
        return _native.render_route(self._placed().canvas(into), self)

    def _repr_png_(self) -> bytes | None:
        return self._scene and self._render("png")

    def __repr__(self) -> str:
        if self.steps is not None:
            breaches = counted(len(self.breached), "breach", "breaches")
            return f"<Route found: cost {self.cost:.10g}, {counted(self.steps, 'step')}, {breaches}>"
        if self.breaches_needed is not None:
            return f"<Route unreachable: needs {counted(self.breaches_needed, 'breach', 'breaches')}>"
        return f"<Route {self.status}: {self.error or 'no budget would do'}>"

    def _state(self) -> dict[str, Any]:
        scene = self._scene.to_state() if self._scene else {"grid": None}
        return {name: getattr(self, name) for name in _FIELDS} | {"tradeoff": self._tradeoff} | scene

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Route":
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _tradeoff=state["tradeoff"],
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
        request: dict[str, object] = {"breaches": as_budget(breaches), "tradeoff": bool(tradeoff)}
        outputs, field_outputs = call.outputs(out, "out", "route"), call.outputs(field, "field", "field")
        fields = _native.route(self._grid(), sources, targets, request, call.limits)
        route = Route(_scene=call.scene(fields.pop("ends")), **fields)
        if field_outputs:
            self._field(call, sources, request, field_outputs)
        if outputs:
            route._render(outputs)
        return route
