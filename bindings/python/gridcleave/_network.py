"""Networks: the cheapest routes among sites."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._base import GridBase
from ._options import Breaches, File, Files, Progress
from ._result import Field, Raster, Result, counted, rows_of
from ._rows import Link
from ._sites import Sites


class Network(Result):
    """The answer of `Grid.network`.

    Attributes:
        status: Always "network".
        corridor: If asked for, what it costs extra to pass through each cell: the least over the links.
        sites: The names of the sites, in the order of `costs`.
        targets: The names of the targets, if any were given.
        links: The pairs that were asked for and that a route joins, from the earlier site to the later, or to a target.
    """

    status = Field[Literal["network"]]()
    corridor = Raster[NDArray[np.float64] | None]()
    sites = Field[list[str]]()
    targets = Field[list[str] | None]()
    links = Field[list[Link]](rows_of(Link))

    _LAYERS = ("links", "corridor")

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """A matrix of the least cost from each site to each other, or to each target.

        It has inf where no route arrives, and among neighbours for all other pairs. A tree finds it on first use.
        """
        return self._answer.matrix()

    def save(self, path: File, layer: Literal["links", "corridor"] = "links") -> None:
        """Writes the links as .png, .geojson, .gpkg or .csv, or the corridor as .png, .tif, .asc or .npy."""
        self._save(path, layer)

    def to_xarray(self) -> Any:
        """The corridor as a DataArray, in the map's place."""
        return self._to_xarray("corridor")

    def __repr__(self) -> str:
        return f"<Network of {counted(len(self.sites), 'site')}: {counted(len(self.links), 'link')}>"


class NetworkJob(GridBase):
    def network(
        self,
        sites: Sites | None = None,
        breaches: Breaches = 0,
        links: Literal["all", "tree", "neighbours"] = "all",
        *,
        id: str | None = None,
        targets: Sites | None = None,
        target_id: str | None = None,
        max_cost: float | None = None,
        span: int | None = None,
        corridor: Files | bool = False,
        out: Files | None = None,
        snap: int | str | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Network:
        """Finds the cheapest routes among sites, or from each to each target, on all cores.

        Args:
            sites: A mapping from name to region; a GeoDataFrame or GeoJSON; a raster of labels; or a file of sites.
            links: With "tree", only the links of a minimum spanning forest; with "neighbours", only the sites whose
                catchments touch.
            id: The field that names each feature. By default it is ``name``, else ``id``, else its place from 1.
            targets, target_id: Places, given as the sites are, to link each site to in place of the other sites.
            max_cost: Follow no route that costs more.
            corridor: True to find what it costs extra to pass through each cell, or files to write that to.
            breaches, span, out, snap, max_memory, threads, progress: As for `route`.

        >>> network = Grid(costs=[[1, 2, 5, 1]]).network({"a": (0, 0), "b": (0, 1), "c": (0, 3)}, links="tree")
        >>> [(link.source, link.target, link.cost) for link in network.links]
        [('a', 'b', 2.0), ('b', 'c', 6.0)]
        """
        return Network(self._scene.network(locals()), self)
