"""The result of a melt."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._arrays import Values, as_values
from ._options import File, as_count, as_number
from ._output import Into
from ._result import Result, counted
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
    _at: float | None
    _scene: Scene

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
        return _native.pieces_at(self._times(), time, str(rules["connectivity"]), least, self._scene.limits)

    def save(self, path: File, at: float | None = None) -> None:
        """Writes a .png, .gif, .tif, .asc, .npy, .geojson or .csv file, whole or not at all.

        With ``at``, here or in `melt`, it holds the pieces at that time in place of the loss times.

        >>> melt([[9, 4, 7]], rule="level").save("pieces.npy", at=5)
        >>> np.load("pieces.npy").tolist()
        [[1, 0, 2]]
        """
        at = self._at if at is None else _as_time(at, "at", self.rules["rule"])
        replace(self, _at=at)._render(self._scene.outputs(path, "melt"))

    def _times(self) -> _native.Story | Values:
        return self._story.times if isinstance(self._story, _StoredStory) else self._story

    def _render(self, into: Into) -> bytes:
        rules = json.loads(self._rules)
        story = {"loss": self._times(), "timeline": self._story.timeline(), "lineage": self._story.lineage()}
        fields = {"rule": rules["rule"], "connectivity": str(rules["connectivity"]), "at": self._at}
        fields |= {"min_size": as_count(rules["min_size"], "min_size"), "parted": self.parted, "neck": self.neck}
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
            **self._scene.to_state(),
        }

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Melt":
        timeline, lineage = state["timeline"].astype(TIMELINE), state["lineage"].astype(LINEAGE)
        return cls(
            **_pickles.pick(state, _FIELDS),
            _rules=json.dumps(state["rules"]),
            _story=_StoredStory(as_values(state["loss"], "loss"), timeline.view(np.int64), lineage.view(np.int64)),
            _at=state["at"],
            _scene=Scene.from_state(state),
        )


def _as_time(value: object, name: str, rule: str) -> float:
    time = as_number(value, name)
    _native.check_time(rule, time, name)
    return time
