"""The result of a melt."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import File, as_number, optional_number
from ._result import Field, Raster, Result, counted, rows_of, table_of
from ._rows import Cause, Pair, Site, Zone

# The native module fills and reads these as 64-bit words, in this order.
TIMELINE = np.dtype([("time", "f8"), ("pieces", "i8"), ("area", "i8"), ("largest", "i8")])
LINEAGE = np.dtype(
    [
        ("id", "i8"),
        ("parent", "i8"),
        ("born", "f8"),
        ("ended", "f8"),
        ("area", "i8"),
        ("cell", "i8", 2),
        ("neck", "i8", 2),
    ]
)

Layer = Literal["loss", "isolation", "depth"]


class Melt(Result):
    """The answer of `melt`.

    Attributes:
        status: "splits"; else "holds" if a piece is left for ever; else "vanishes".
        first_split: The earliest time after the start at which one piece becomes two or more.
        parted: With a source and a target, the first time at which no land joins them, if there is one.
        neck: A cell, lost at that time, of a path that joined them until then.
        cause: Why they part.
        loss: Each cell's loss time: inf for never, and NaN for nodata. A cell is land until then.
        levels: If asked for, a row for each level. Its fields are those of `timeline`, and ``lost``: the cells that
            were land at the start and no longer are. Where they apply, ``small``, ``cut_off``, ``area_km2``,
            ``lost_km2``, ``weight_lost`` and ``weight_cut_off`` follow.
        weight: With weights, that of the whole map.
        zones: If any were given, the same counts for each.
        sites: If any were given: when each site is lost, and with a target, when it is cut off from that.
        pairs: With sites and no target: when and where each two sites part, for up to a million pairs.
        isolation: If asked for, when each cell is cut off from the target: inf for never, and NaN for nodata.
        depth: If asked for, the depth of the water on each cell: 0 where it is dry, and NaN for nodata.
    """

    status = Field[Literal["splits", "holds", "vanishes"]]()
    first_split = Field[float | None]()
    parted = Field[float | None]()
    neck = Field[tuple[int, int] | None]()
    cause = Field[Cause | None]()
    loss = Raster[NDArray[np.float64]]()
    levels = Field[NDArray[np.void] | None](table_of(time=0.0, pieces=0, area=0, largest=0, lost=0))
    weight = Field[float | None]()
    zones = Field[list[Zone] | None](rows_of(Zone))
    sites = Field[list[Site] | None](rows_of(Site))
    pairs = Field[list[Pair] | None](rows_of(Pair))
    isolation = Raster[NDArray[np.float64] | None]()
    depth = Raster[NDArray[np.float64] | None]()

    _LAYERS = ("loss", "isolation", "depth")

    @cached_property
    def timeline(self) -> NDArray[np.void]:
        """A row for the start, and for each time at which a piece splits or the number of pieces changes.

        Its fields are ``time``, ``pieces``, ``area`` (the cells in all pieces) and ``largest``.
        """
        return self._answer.timeline().view(TIMELINE)

    @cached_property
    def lineage(self) -> NDArray[np.void]:
        """A row for each piece, from its birth to its end.

        Its fields are ``id``, ``parent`` (-1 for none), ``born``, ``ended`` (inf for never), its ``area`` and first
        ``cell`` at birth, and the ``neck`` where it came loose (-1, -1 for none).
        """
        return self._answer.lineage().view(LINEAGE)

    def pieces_at(self, t: float) -> NDArray[np.uint32]:
        """Each cell's piece at time ``t``: numbers from 1, else 0.

        >>> melt([[9, 4, 7]], rule="level").pieces_at(5).tolist()
        [[1, 0, 2]]
        """
        return self._answer.pieces_at(as_number(t, "t"))

    def save(self, path: File, at: float | None = None, layer: Layer = "loss") -> None:
        """Writes a .png, .gif, .tif, .asc, .npy, .geojson, .gpkg or .csv file, whole or not at all.

        With ``at``, here or in `melt`, it holds the pieces at that time in place of the loss times. Another
        ``layer`` goes to a .png, .tif, .asc or .npy file.

        >>> melt([[9, 4, 7]], rule="level").save("pieces.npy", at=5)
        >>> np.load("pieces.npy").tolist()
        [[1, 0, 2]]
        """
        if at is not None and layer != "loss":
            raise ValueError(f"at does not go with layer={layer!r}; give it to melt")
        self._save(path, layer, optional_number(at, "at"))

    def to_xarray(self, layer: Layer = "loss") -> Any:
        """A layer as a DataArray, in the map's place."""
        return self._to_xarray(layer)

    def to_geopandas(self, at: float | None = None) -> Any:
        """The necks, the sites and any pieces ``at`` a time, as a GeoDataFrame in the map's own coordinates and CRS."""
        return self._to_frame("loss", optional_number(at, "at"))

    def _stored_map(self) -> _native.Map:
        return self._answer.scene.map

    def __repr__(self) -> str:
        facts = [] if self.first_split is None else [f"first at {self.first_split:.10g}"]
        facts.append(f"at most {counted(int(self.timeline['pieces'].max()), 'piece')}")
        if self.parted is not None:
            facts.append(f"parted at {self.parted:.10g} ({self.cause})")
        return f"<Melt {self.status}: {', '.join(facts)}>"
