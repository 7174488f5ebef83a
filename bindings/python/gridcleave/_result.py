"""What the results have in common."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from . import _pickles
from ._output import Into

_Row = TypeVar("_Row", bound="Row")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result:
    _rules: str

    @cached_property
    def rules(self) -> dict[str, Any]:
        """The rules that the answer used, under their keywords' names."""
        rules: dict[str, Any] = json.loads(self._rules)
        return rules

    def _render(self, into: Into) -> bytes:
        raise NotImplementedError

    def _repr_png_(self) -> bytes | None:
        return self._render("png")

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce(type(self).__name__, {"rules": json.loads(self._rules), **self._state()})


class Row(dict[str, Any]):
    """One entry of a result's list."""

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce(type(self).__name__, dict(self))

    @classmethod
    def _from_state(cls: type[_Row], state: dict[str, Any]) -> _Row:
        return cls(state)


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 cell" and "2 cells"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
