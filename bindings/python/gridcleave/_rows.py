"""The entries of results' lists. Each is a dict with the keys of the command's JSON, which are attributes too."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from . import _pickles
from ._regions import Cells

Cause: TypeAlias = Literal["neck", "source_lost", "target_lost", "apart"]
_Row = TypeVar("_Row", bound="Row")
_Value = TypeVar("_Value")


class Row(dict[str, Any]):
    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce(type(self).__name__, dict(self))

    @classmethod
    def _from_state(cls: type[_Row], state: dict[str, Any]) -> _Row:
        return cls(state)


class _Key(Generic[_Value]):
    """An attribute that reads a key of a row; None where the row lacks it."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __get__(self, row: Row | None, owner: type | None = None) -> _Value:
        value: Any = self if row is None else row.get(self._key)
        return value  # type: ignore[no-any-return]


class Tradeoff(Row):
    """The least ``cost`` of a route with so many ``breaches``."""

    breaches = _Key[int]("breaches")
    cost = _Key[float]("cost")


class Link(Row):
    """A route between two sites. Its keys ``from`` and ``to`` are the attributes ``source`` and ``target``."""

    source = _Key[str]("from")
    target = _Key[str]("to")
    cost = _Key[float]("cost")
    length = _Key[float]("length")
    path = _Key[Cells]("path")
    line = _Key[list[tuple[float, float]] | None]("line")


class ProofPath(Row):
    """One path of a cut's proof: the ``amount`` that it carries, and its ``path`` from source to target."""

    amount = _Key[float]("amount")
    path = _Key[Cells]("path")


class CutTradeoff(Row):
    """A barrier's ``cost``, the cells ``kept``, any ``weight``, and a ``reward`` under which it alone is best.

    ``inside`` counts the cells that the source still reaches. Of its ``cells``, those of the ``ring`` guard the source.
    """

    cost = _Key[float]("cost")
    kept = _Key[int]("kept")
    weight = _Key[float | None]("weight")
    reward = _Key[float]("reward")
    inside = _Key[int]("inside")
    cells = _Key[Cells]("cells")
    ring = _Key[Cells]("ring")


class _Parting(Row):
    parted = _Key[float | None]("parted")
    neck = _Key[tuple[int, int] | None]("neck")
    cause = _Key[Cause | None]("cause")


class Site(_Parting):
    """A melt's site: its ``name``, when it is ``lost``, and with a target ``parted``, ``neck`` and ``cause``."""

    name = _Key[str]("name")
    lost = _Key[float | None]("lost")


class Pair(_Parting):
    """When two sites of a melt part. Its keys ``from`` and ``to`` are the attributes ``source`` and ``target``."""

    source = _Key[str]("from")
    target = _Key[str]("to")


class Zone(Row):
    """A zone's ``name``, ``cells``, ``area_km2`` and ``weight``, and its own ``levels``, each a dict."""

    name = _Key[str]("name")
    cells = _Key[int]("cells")
    area_km2 = _Key[float | None]("area_km2")
    weight = _Key[float | None]("weight")
    levels = _Key[list[dict[str, float]] | None]("levels")
