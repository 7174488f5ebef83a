"""Networks: the cheapest routes among sites."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._base import GridBase
from ._options import Breaches, File, Progress, as_budget, as_name, optional_count
from ._output import Files, Into
from ._regions import Cells
from ._result import Result, counted
from ._rows import Link
from ._scene import Call, Scene
from ._sites import Sites


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Network(Result):
    """The answer of `Grid.network`.

    Attributes:
        status: Always "network".
        costs: A matrix of the least cost from each site to each other, with inf where no route arrives.
        corridor: If asked for, what it costs extra to pass through each cell: the least over the links.
    """

    status: Literal["network"] = "network"
    costs: NDArray[np.float64]
    corridor: NDArray[np.float64] | None
    _links: list[tuple[int, int, float, float, Cells]]
    _scene: Scene

    _JOB = "network"
    _LAYERS = ("links", "corridor")

    @property
    def sites(self) -> list[str]:
        """The names of the sites, in the order of `costs`."""
        return self._scene.site_names or []

    @cached_property
    def links(self) -> list[Link]:
        """Each pair that a route joins, from the earlier site to the later; or only those of the tree."""
        names = self.sites
        return [
            Link({"from": names[one], "to": names[other], "cost": cost, "length": length, "path": path})
            for one, other, cost, length, path in self._links
        ]

    def save(self, path: File, layer: Literal["links", "corridor"] = "links") -> None:
        """Writes the links as a .png, .geojson or .csv file, or the corridor as a .png, .tif, .asc or .npy file."""
        self._save(path, layer)

    def to_xarray(self) -> Any:
        """The corridor as a DataArray, in the map's place."""
        return self._to_xarray("corridor")

    def _render(self, into: Into) -> bytes:
        return _native.render_network(self._scene.canvas(into), self._links)

    def __repr__(self) -> str:
        return f"<Network of {counted(len(self.sites), 'site')}: {counted(len(self._links), 'link')}>"

    def _state(self) -> dict[str, Any]:
        return {"costs": self.costs, "corridor": self.corridor, "links": self._links} | self._scene.to_state()

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Network":
        return cls(
            costs=state["costs"],
            corridor=state["corridor"],
            _links=state["links"],
            _rules=json.dumps(state["rules"]),
            _scene=Scene.from_state(state),
        )


class NetworkJob(GridBase):
    def network(
        self,
        sites: Sites | None = None,
        breaches: Breaches = 0,
        links: Literal["all", "tree"] = "all",
        *,
        id: str | None = None,
        span: int | None = None,
        corridor: Files | bool = False,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Network:
        """Finds the cheapest routes among sites, from a search for each site, on all cores.

        Args:
            sites: A mapping from name to region; a GeoDataFrame or GeoJSON; a raster of labels; or a file of sites.
            links: With "tree", only the links of a minimum spanning forest.
            id: The field that names each feature. By default it is ``name``, else ``id``, else its place from 1.
            corridor: True to find what it costs extra to pass through each cell, or files to write that to.
            breaches, span, out, max_memory, threads, progress: As for `route`.

        >>> network = Grid(costs=[[1, 2, 5, 1]]).network({"a": (0, 0), "b": (0, 1), "c": (0, 3)}, links="tree")
        >>> [(link.source, link.target, link.cost) for link in network.links]
        [('a', 'b', 2.0), ('b', 'c', 6.0)]
        """
        call = Call(self, max_memory, threads, progress)
        request = {
            "sites": call.sites(sites, id),
            "breaches": as_budget(breaches),
            "span": optional_count(span, "span"),
            "links": as_name(links),
            "corridor": bool(corridor),
        }
        outputs, layers = call.outputs(out, "out", "network"), call.layers(corridor=corridor)
        fields = _native.network(self._grid(), request, call.limits)
        network = Network(_scene=call.scene(fields.pop("ends")), **fields)
        network._write(outputs, layers)
        return network
