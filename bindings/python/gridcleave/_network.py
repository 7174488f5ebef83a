"""Networks: the cheapest routes among sites."""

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
        costs: A matrix of the least cost from each site to each other, with inf where no route arrives.
        corridor: If asked for, what it costs extra to pass through each cell: the least over the links.
        sites: The names of the sites, in the order of `costs`.
        links: Each pair that a route joins, from the earlier site to the later; or only those of the tree.
    """

    status = Field[Literal["network"]]()
    costs = Field[NDArray[np.float64]](np.array)
    corridor = Raster[NDArray[np.float64] | None]()
    sites = Field[list[str]]()
    links = Field[list[Link]](rows_of(Link))

    _LAYERS = ("links", "corridor")

    def save(self, path: File, layer: Literal["links", "corridor"] = "links") -> None:
        """Writes the links as a .png, .geojson or .csv file, or the corridor as a .png, .tif, .asc or .npy file."""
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
        links: Literal["all", "tree"] = "all",
        *,
        id: str | None = None,
        span: int | None = None,
        corridor: Files | bool = False,
        out: Files | None = None,
        snap: int | str | None = None,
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
            breaches, span, out, snap, max_memory, threads, progress: As for `route`.

        >>> network = Grid(costs=[[1, 2, 5, 1]]).network({"a": (0, 0), "b": (0, 1), "c": (0, 3)}, links="tree")
        >>> [(link.source, link.target, link.cost) for link in network.links]
        [('a', 'b', 2.0), ('b', 'c', 6.0)]
        """
        return Network(self._scene.network(locals()), self)
