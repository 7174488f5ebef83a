"""Melts: when and where a shrinking land mass falls apart."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _maps, _native, _pickles
from ._arrays import Values, as_values
from ._grid import Grid
from ._maps import Transform
from ._options import Connectivity, File, Limits, Progress, as_count, as_name, as_number, optional_number
from ._output import NO_INPUTS, Canvas, Files, Inputs
from ._regions import Region, as_region
from ._result import Result, counted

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


@dataclass(frozen=True)
class _StoredStory:
    """A melt's large parts, as a pickle held them."""

    times: Values
    timeline_words: NDArray[np.int64]
    lineage_words: NDArray[np.int64]

    def loss(self) -> NDArray[np.float64]:
        return self.times.numbers.astype(np.float64)

    def timeline(self) -> NDArray[np.int64]:
        return self.timeline_words.copy()

    def lineage(self) -> NDArray[np.int64]:
        return self.lineage_words.copy()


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
    cause: Literal["neck", "source_lost", "target_lost", "apart"] | None
    _story: _native.Story | _StoredStory
    _map: _native.Map
    _source: _native.Cells | None
    _target: _native.Cells | None
    _at: float | None
    _limits: Limits
    _inputs: Inputs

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

    def pieces_at(self, t: float) -> NDArray[np.uint32]:
        """Each cell's piece at time ``t``: numbers from 1, else 0.

        >>> melt([[9, 4, 7]], rule="level").pieces_at(5).tolist()
        [[1, 0, 2]]
        """
        rules = json.loads(self._rules)
        time, least = _as_time(t, "t", rules["rule"]), as_count(rules["min_size"], "min_size")
        return _native.pieces_at(self._times(), time, str(rules["connectivity"]), least, self._limits)

    def save(self, path: File, at: float | None = None) -> None:
        """Writes a .png, .gif, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        With ``at``, here or in `melt`, it holds the pieces at that time in place of the loss times.

        >>> melt([[9, 4, 7]], rule="level").save("pieces.npy", at=5)
        >>> np.load("pieces.npy").tolist()
        [[1, 0, 2]]
        """
        at = self._at if at is None else _as_time(at, "at", self.rules["rule"])
        self._render(self._inputs.outputs(path, "melt", self._map), at)

    def _times(self) -> _native.Story | Values:
        return self._story.times if isinstance(self._story, _StoredStory) else self._story

    def _render(self, outputs: list[_native.Output], at: float | None) -> bytes | None:
        rules = json.loads(self._rules)
        story = {"loss": self._times(), "timeline": self._story.timeline(), "lineage": self._story.lineage()}
        fields = {"rule": rules["rule"], "connectivity": str(rules["connectivity"]), "at": at}
        fields |= {"min_size": as_count(rules["min_size"], "min_size"), "parted": self.parted, "neck": self.neck}
        canvas = Canvas(self._map, outputs, self._limits, None, self._source, self._target)
        return _native.render_melt(canvas, story | fields)

    def _repr_png_(self) -> bytes | None:
        return self._render([], self._at)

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
            "map": _maps.to_state(self._map),
            "source": _pickles.cells_to_state(self._source),
            "target": _pickles.cells_to_state(self._target),
            "at": self._at,
            "max_memory": self._limits.max_memory,
            "threads": self._limits.threads,
            "inputs": self._inputs.names,
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Melt":
        timeline, lineage = state["timeline"].astype(TIMELINE), state["lineage"].astype(LINEAGE)
        return cls(
            **{name: state[name] for name in _FIELDS},
            _rules=json.dumps(state["rules"]),
            _story=_StoredStory(as_values(state["loss"], "loss"), timeline.view(np.int64), lineage.view(np.int64)),
            _map=_maps.from_state(state["map"]),
            _source=_pickles.cells_from_state(state["source"], state["loss"].shape),
            _target=_pickles.cells_from_state(state["target"], state["loss"].shape),
            _at=state["at"],
            _limits=Limits(state["max_memory"], state["threads"]),
            _inputs=Inputs(state["inputs"]),
        )


def melt(
    heights: ArrayLike | Grid,
    rule: Literal["exposure", "flood", "level"] | None = None,
    connectivity: Connectivity | None = None,
    start: float = 0,
    min_size: int = 1,
    sea: Region | None = None,
    source: Region | None = None,
    target: Region | None = None,
    *,
    nodata: float | None = None,
    transform: Transform | None = None,
    epsg: int | None = None,
    at: float | None = None,
    out: Files | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Melt:
    """Finds when and where the land falls apart. The time it takes depends only on the number of cells.

    Args:
        heights: An array, in which NaN and masked cells are nodata; or what `read` returns.
        rule: How a cell is lost. Under "exposure", the default except for a GIS file, each year it sinks by the number
            of its sides that touch the sea (heights of 0 or less). Under "flood" the sea rises, and takes what it
            can reach. Under "level" it is lost at its own value.
        connectivity: Which land cells hold together: 4, the default, or 8.
        start: The time at which the story begins.
        min_size: The fewest cells that count as a piece.
        sea: Under "flood", the only region where water starts. By default it comes from the border and from nodata.
        source, target: Two regions, to learn when and where they part.
        nodata, transform, epsg: As for `Grid`, where the heights are an array.
        at: Save and draw the pieces at this time, in place of the loss times.
        out, max_memory, threads, progress: As for `Grid.route`.

    >>> story = melt([[9, 4, 7, 2, 8]], rule="level", source=(0, 0), target=(0, 2))
    >>> story
    <Melt splits: first at 2, at most 3 pieces, parted at 4 (neck)>
    >>> story.neck
    (0, 1)
    """
    if isinstance(heights, Grid):
        if nodata is not None or transform is not None or epsg is not None:
            raise ValueError("nodata, transform and epsg go with an array; a file has its own, and read takes nodata")
        plan, limits, inputs = heights._heights(), heights._limits, heights._inputs
        joined = as_name(connectivity) or heights._movement.connectivity
    else:
        values = as_values(heights, "heights")
        plan = _maps.from_values(values.shape, values, optional_number(nodata, "nodata"), transform, epsg)
        limits, inputs, joined = Limits(), NO_INPUTS, as_name(connectivity)
    seas = as_region(sea, "sea", plan.shape)
    sources, targets = as_region(source, "source", plan.shape), as_region(target, "target", plan.shape)
    at = None if at is None else _as_time(at, "at", as_name(rule) or "exposure")
    limits, inputs = limits.but(max_memory, threads), inputs.plus(*seas, *sources, *targets)
    outputs = inputs.outputs(out, "melt", plan)
    rules = as_name(rule), joined, as_number(start, "start"), as_count(min_size, "min_size")
    fields = _native.melt(plan, *rules, seas, sources, targets, limits.but(None, None, progress))
    story = Melt(**fields, _map=plan, _at=at, _limits=limits, _inputs=inputs)
    if outputs:
        story._render(outputs, at)
    return story


def _as_time(value: object, name: str, rule: object) -> float:
    time = as_number(value, name)
    if math.isnan(time):
        raise ValueError(f"{name} must be a time, not NaN")
    if time < 0 and rule == "exposure":
        raise ValueError(f"{name}: under the exposure rule time begins at year 0; give 0 or more")
    return time
