"""Cost distances: the least cost between a source and every cell, and what follows from it."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._base import GridBase
from ._options import Breaches, File, Progress, as_budget, optional_count, optional_number
from ._output import Files, Into
from ._regions import Cells, Region, as_cell
from ._result import Result, counted
from ._scene import Call, Scene
from ._shapes import GeoJSON
from ._sites import Sites

Layer = Literal["costs", "allocation", "directions"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CostDistance(Result):
    """The answer of `Grid.cost_distance`.

    Attributes:
        status: Always "field".
        reached: The number of cells with a finite cost.
    """

    status: Literal["field"] = "field"
    reached: int
    _scene: Scene
    # An unpickled one has only its arrays.
    _found: _native.Distance | None = None

    _JOB = "area"
    _LAYERS = ("costs", "allocation", "directions")

    @property
    def sites(self) -> list[str] | None:
        """The names of the sites, if any were given."""
        return self._scene.site_names

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's least cost, with inf where it is unreached."""
        return self._distance.costs()

    @cached_property
    def allocation(self) -> NDArray[np.uint32]:
        """Which site serves each cell: its place from 1, or 0. A source's sites are its 8-connected patches."""
        return self._distance.allocation()

    @cached_property
    def directions(self) -> NDArray[np.uint8] | None:
        """Each cell's neighbour on its cheapest way, on the source's side; None unless breaches is 0 or "any".

        1 is east, 2 south-east, and so on to 8; 0 is the source, and 255 unreached.
        """
        return self._distance.directions()

    def path(self, cell: tuple[int, int] | GeoJSON) -> Cells:
        """The cheapest way between the source and a cell in the order of travel, as an N×2 array; empty for none.

        >>> Grid(walls=[[0, 0, 0]]).cost_distance((0, 0), to_source=True).path((0, 2)).tolist()
        [[0, 2], [0, 1], [0, 0]]
        """
        return self._distance.path(as_cell(cell, "cell", self._scene.map.shape, self._scene.built))

    def save(self, path: File, layer: Layer = "costs") -> None:
        """Writes a .png, .tif, .asc or .npy file, or the outline of the reached cells as .geojson."""
        self._save(path, layer)

    def to_xarray(self, layer: Layer = "costs") -> Any:
        """A layer as a DataArray, in the map's place."""
        return self._to_xarray(layer)

    @cached_property
    def _distance(self) -> _native.Distance:
        """The ways under a budget are not pickled, so they are found again."""
        if self._found is not None:
            return self._found
        rules, scene = json.loads(self._rules), self._scene
        request = _request(rules["breaches"], rules.get("span"), rules.get("to_source"), rules.get("max_cost"), False)
        request["source"] = [] if scene.source is None else [scene.source.to_array()]
        request["sites"] = [(name, [cells.to_array()]) for name, cells in scene.sites or ()] or None, None
        found: _native.Distance = _native.cost_distance(scene.built(), request, scene.limits)["_found"]
        return found

    def _render(self, into: Into) -> bytes:
        rules, costs = json.loads(self._rules), self._layer("costs")
        canvas = self._scene.canvas(into)
        return _native.render_cost_distance(canvas, (costs, None), "to_source" in rules, rules.get("max_cost"))

    def __repr__(self) -> str:
        sites = "" if self.sites is None else f" from {counted(len(self.sites), 'site')}"
        return f"<CostDistance{sites}: {counted(self.reached, 'cell')} reached>"

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("reached", *self._LAYERS)} | self._scene.to_state()

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "CostDistance":
        result = cls(reached=state["reached"], _rules=json.dumps(state["rules"]), _scene=Scene.from_state(state))
        vars(result).update({name: state[name] for name in cls._LAYERS})
        return result


class CostDistanceJob(GridBase):
    def cost_distance(
        self,
        source: Region | None = None,
        breaches: Breaches = 0,
        *,
        sites: Sites | None = None,
        id: str | None = None,
        span: int | None = None,
        to_source: bool = False,
        max_cost: float | None = None,
        out: Files | None = None,
        allocation: Files | bool = False,
        directions: Files | bool = False,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> CostDistance:
        """Finds the least cost between the source and every cell, which site serves it, and which way to go.

        Args:
            source: A region. A text map's own symbols are the default.
            sites, id: In place of a source; as for `network`.
            to_source: Measure the way from each cell to the source, as a flow field or a walk home needs.
            max_cost: Leave more expensive cells unreached, and do not search them.
            allocation, directions: Files to write these to. The answer has them anyway.
            breaches, span, out, max_memory, threads, progress: As for `route`.

        >>> found = Grid(costs=[[1, 2, 5, 1]]).cost_distance(sites={"west": (0, 0), "east": (0, 3)})
        >>> found.costs.tolist(), found.allocation.tolist()
        ([[0.0, 2.0, 5.0, 0.0]], [[1, 1, 2, 2]])
        """
        call = Call(self, max_memory, threads, progress)
        request = _request(breaches, span, to_source, max_cost, directions)
        request |= {"source": call.region(source, "source"), "sites": call.sites(sites, id)}
        outputs, layers = call.outputs(out, "out", "area"), call.layers(allocation=allocation, directions=directions)
        fields = _native.cost_distance(self._grid(), request, call.limits)
        result = CostDistance(_scene=call.scene(fields.pop("ends")), **fields)
        result._write(outputs, layers)
        return result


def _request(breaches: object, span: object, to_source: object, max_cost: object, directions: object) -> dict[str, Any]:
    return {
        "breaches": as_budget(breaches),
        "span": optional_count(span, "span"),
        "to_source": bool(to_source),
        "max_cost": optional_number(max_cost, "max_cost"),
        "directions": bool(directions),
    }
