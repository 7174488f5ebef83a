"""The result of a melt."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._arrays import Values, as_values
from ._options import File, as_count, as_number
from ._output import Into
from ._result import Result, counted
from ._rows import Cause, Pair, Site
from ._scene import Scene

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
_FIELDS = ("status", "first_split", "parted", "neck", "cause")
_LEVELS = [("time", "f8"), ("pieces", "i8"), ("area", "i8"), ("largest", "i8"), ("lost", "i8")]
_TRUE_AREAS = [("area_km2", "f8"), ("lost_km2", "f8")]

Layer = Literal["loss", "isolation", "depth"]
_Parting: TypeAlias = tuple[float, tuple[int, int] | None, Cause] | None
_LevelRows: TypeAlias = list[tuple[float, int, int, int, int, float | None, float | None]] | None
_SiteRows: TypeAlias = list[tuple[float | None, _Parting]]
_PairRows: TypeAlias = list[tuple[int, int, _Parting]]


@dataclass(frozen=True)
class _StoredStory:
    """A melt's large parts, as a pickle held them."""

    times: Values
    timeline_words: NDArray[np.int64]
    lineage_words: NDArray[np.int64]
    pair_rows: _PairRows
    layers: dict[str, NDArray[np.float64] | None]

    def loss(self) -> NDArray[np.float64]:
        return self.times.numbers.astype(np.float64)

    def timeline(self) -> NDArray[np.int64]:
        return self.timeline_words.copy()

    def lineage(self) -> NDArray[np.int64]:
        return self.lineage_words.copy()

    def pairs(self) -> _PairRows:
        return self.pair_rows

    def layer(self, name: str) -> NDArray[np.float64] | None:
        return self.layers[name]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Melt(Result):
    """The answer of `melt`.

    Attributes:
        status: "splits"; else "holds" if a piece is left for ever; else "vanishes".
        first_split: The earliest time after the start at which one piece becomes two or more.
        parted: With a source and a target, the first time at which no land joins them, if there is one.
        neck: A cell, lost at that time, of a path that joined them until then.
        cause: Why they part.
    """

    status: Literal["splits", "holds", "vanishes"]
    first_split: float | None
    parted: float | None
    neck: tuple[int, int] | None
    cause: Cause | None
    _story: _native.Story | _StoredStory
    _at: float | None
    _until: float | None
    _levels: _LevelRows
    _sites: _SiteRows
    _scene: Scene

    _JOB = "melt"
    _LAYERS = ("loss", "isolation", "depth")

    @cached_property
    def loss(self) -> NDArray[np.float64]:
        """Each cell's loss time: inf for never, and NaN for nodata. A cell is land until then."""
        return self._story.loss()

    @cached_property
    def timeline(self) -> NDArray[np.void]:
        """A row for the start, and for each time at which a piece splits or the number of pieces changes.

        Its fields are ``time``, ``pieces``, ``area`` (the cells in all pieces) and ``largest``.
        """
        return self._story.timeline().view(TIMELINE)

    @cached_property
    def lineage(self) -> NDArray[np.void]:
        """A row for each piece, from its birth to its end.

        Its fields are ``id``, ``parent`` (-1 for none), ``born``, ``ended`` (inf for never), its ``area`` and first
        ``cell`` at birth, and the ``neck`` where it came loose (-1, -1 for none).
        """
        return self._story.lineage().view(LINEAGE)

    @cached_property
    def levels(self) -> NDArray[np.void] | None:
        """If asked for, a row for each level.

        Its fields are those of `timeline`, and ``lost``: the cells that were land at the start and no longer are. On a
        georeferenced map ``area_km2`` and ``lost_km2`` follow.
        """
        if self._levels is None:
            return None
        fields = _LEVELS + (_TRUE_AREAS if any(row[-1] is not None for row in self._levels) else [])
        return np.array([row[: len(fields)] for row in self._levels], fields)

    @cached_property
    def sites(self) -> list[Site] | None:
        """If any were given: when each site is lost, and with a target, when it is cut off from that."""
        if self._scene.site_names is None:
            return None
        rows = zip(self._scene.site_names, self._sites, strict=True)
        has_target = self._scene.target is not None
        return [Site(name=name, lost=lost, **(_keys(parting) if has_target else {})) for name, (lost, parting) in rows]

    @cached_property
    def pairs(self) -> list[Pair] | None:
        """With sites and no target: when and where each two sites part."""
        names = self._scene.site_names
        if names is None or self._scene.target is not None:
            return None
        return [Pair({"from": names[i], "to": names[j]} | _keys(parting)) for i, j, parting in self._story.pairs()]

    @cached_property
    def isolation(self) -> NDArray[np.float64] | None:
        """If asked for, when each cell is cut off from the target: inf for never, and NaN for nodata."""
        return self._story.layer("isolation")

    @cached_property
    def depth(self) -> NDArray[np.float64] | None:
        """If asked for, the depth of the water on each cell: 0 where it is dry, and NaN for nodata."""
        return self._story.layer("depth")

    def pieces_at(self, t: float) -> NDArray[np.uint32]:
        """Each cell's piece at time ``t``: numbers from 1, else 0.

        >>> melt([[9, 4, 7]], rule="level").pieces_at(5).tolist()
        [[1, 0, 2]]
        """
        rules = json.loads(self._rules)
        time, least = _as_time(t, "t", rules["rule"]), as_count(rules["min_size"], "min_size")
        return _native.pieces_at(self._times(), time, str(rules["connectivity"]), least, self._scene.limits)

    def save(self, path: File, at: float | None = None, layer: Layer = "loss") -> None:
        """Writes a .png, .gif, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        With ``at``, here or in `melt`, it holds the pieces at that time in place of the loss times. Another
        ``layer`` goes to a .png, .tif, .asc or .npy file.

        >>> melt([[9, 4, 7]], rule="level").save("pieces.npy", at=5)
        >>> np.load("pieces.npy").tolist()
        [[1, 0, 2]]
        """
        if at is not None and layer != "loss":
            raise ValueError(f"at does not go with layer={layer!r}; give it to melt")
        self._seen_at(at)._save(path, layer)

    def to_xarray(self, layer: Layer = "loss") -> Any:
        """A layer as a DataArray, in the map's place."""
        return self._to_xarray(layer)

    def to_geopandas(self, at: float | None = None) -> Any:
        """The necks, the sites and any pieces ``at`` a time, as a GeoDataFrame in the map's own coordinates and CRS."""
        return self._to_frame(self._seen_at(at)._render)

    def _seen_at(self, at: float | None) -> "Melt":
        return self if at is None else replace(self, _at=_as_time(at, "at", self.rules["rule"]))

    def _times(self) -> _native.Story | Values:
        return self._story.times if isinstance(self._story, _StoredStory) else self._story

    def _render(self, into: Into) -> bytes:
        rules = json.loads(self._rules)
        story: dict[str, object] = {
            "loss": self._times(),
            "timeline": self._story.timeline(),
            "lineage": self._story.lineage(),
        }
        fields = {"rule": rules["rule"], "connectivity": str(rules["connectivity"]), "at": self._at}
        fields |= {"min_size": as_count(rules["min_size"], "min_size"), "parted": self.parted, "neck": self.neck}
        pairs = self._story.pairs() if self._scene.target is None else None
        story |= {"until": self._until, "levels": self._levels or [], "sites": self._sites, "pairs": pairs}
        return _native.render_melt(self._scene.canvas(into), story | fields)

    def __repr__(self) -> str:
        facts = [] if self.first_split is None else [f"first at {self.first_split:.10g}"]
        facts.append(f"at most {counted(int(self.timeline['pieces'].max()), 'piece')}")
        if self.parted is not None:
            facts.append(f"parted at {self.parted:.10g} ({self.cause})")
        return f"<Melt {self.status}: {', '.join(facts)}>"

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS} | {
            "loss": self._story.times.numbers if isinstance(self._story, _StoredStory) else self._story.times(),
            "timeline": self._story.timeline().view(TIMELINE),
            "lineage": self._story.lineage().view(LINEAGE),
            "at": self._at,
            "until": self._until,
            "levels": self._levels,
            "sites": self._sites,
            "pairs": self._story.pairs(),
            "isolation": self._story.layer("isolation"),
            "depth": self._story.layer("depth"),
            **self._scene.to_state(),
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Melt":
        timeline, lineage = state["timeline"].astype(TIMELINE), state["lineage"].astype(LINEAGE)
        tables = timeline.view(np.int64), lineage.view(np.int64), state.get("pairs", [])
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _story=_StoredStory(
                as_values(state["loss"], "loss"), *tables, _pickles.pick(state, ["isolation", "depth"])
            ),
            _at=state["at"],
            _until=state.get("until"),
            _levels=state.get("levels"),
            _sites=state.get("sites", []),
            _scene=Scene.from_state(state),
        )


def _keys(parting: _Parting) -> dict[str, Any]:
    return dict(zip(("parted", "neck", "cause"), parting or (None, None, None), strict=True))


def _as_time(value: object, name: str, rule: str) -> float:
    time = as_number(value, name)
    _native.check_time(rule, time, name)
    return time
