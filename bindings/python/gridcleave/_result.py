"""What the results have in common. Each holds the Rust answer, and makes an attribute of it when that is first read."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _keywords, _maps, _native, _pickles, _shapes, _xarray
from ._base import GridBase
from ._options import File, Limits
from ._regions import Cells
from ._rows import Row

_Value = TypeVar("_Value")
_Result = TypeVar("_Result", bound="Result")


class Result:
    """An answer that can be written, drawn, given as shapes and pickled."""

    # The name of the answer itself, and of each attribute that holds a raster beside it.
    _LAYERS: ClassVar[tuple[str, ...]]
    # Why it cannot be drawn without its grid, if it cannot. A batch of routes keeps its grid only with its paths.
    _UNDRAWN: ClassVar[str | None] = None

    def __init__(self, answer: _native.Answer, grid: GridBase | None) -> None:
        self._answer = answer
        self._grid = grid

    @cached_property
    def rules(self) -> dict[str, Any]:
        """The rules that the answer used, under their keywords' names."""
        rules: dict[str, Any] = json.loads(self._answer.rules())
        return rules

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """What its .geojson file would hold, which is in longitude and latitude where the map's CRS is known."""
        collection: dict[str, Any] = json.loads(self._drawn().encode("geojson"))
        return collection

    def to_geopandas(self) -> Any:
        """The features of its .geojson file as a GeoDataFrame, in the map's own coordinates and CRS."""
        return self._to_frame(self._LAYERS[0])

    def _repr_png_(self) -> bytes | None:
        return None if self._UNDRAWN and self._grid is None else self._drawn().encode("png")

    def _drawn(self, layer: str | None = None) -> _native.Answer:
        """The answer that has this layer, and all that a file needs."""
        if self._UNDRAWN and self._grid is None:
            raise ValueError(self._UNDRAWN)
        return self._answer

    def _beside(self, layer: str) -> str | None:
        """The layer's name, unless it is the answer itself."""
        if layer not in self._LAYERS:
            raise ValueError(f"layer must be one of {', '.join(self._LAYERS)}, not {layer!r}")
        return None if layer == self._LAYERS[0] else layer

    def _save(self, path: File, layer: str, at: float | None = None) -> None:
        name = self._beside(layer)
        self._drawn(name).save(path, name, at)

    def _to_frame(self, layer: str, at: float | None = None) -> Any:
        name = self._beside(layer)
        return _shapes.to_frame(self._drawn(name).columns(name, at), self._answer.scene.map.crs)

    def _to_xarray(self, layer: str) -> Any:
        self._beside(layer)
        values = getattr(self, layer)
        if values is None:
            raise ValueError(f"this answer has no {layer}; ask for it with {layer}=True")
        return _xarray.to_data_array(values, self._answer.scene.map, layer)

    def _codes_to_xarray(self, ones: Any, twos: Cells) -> Any:
        """A raster with 1 at an index, and 2 at some cells."""
        plan = self._drawn().scene.map
        codes = np.zeros(plan.shape, np.uint8)
        codes[ones], codes[tuple(twos.T)] = 1, 2
        return _xarray.to_data_array(codes, plan, self._LAYERS[0])

    def _stored_map(self) -> _native.Map:
        """What a pickle holds in place of a grid."""
        return self._answer.scene.map.without_values()

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        answer, max_memory, threads, inputs = self._answer.stored()
        grid = self._grid and self._grid._as_of(self._answer.scene.grid)
        state = {"answer": answer, "grid": grid, "inputs": list(map(str, inputs))}
        state["map"] = None if self._grid else _maps.to_state(self._stored_map())
        return _pickles.reduce(type(self).__name__, state | Limits(max_memory, threads)._asdict())

    @classmethod
    def _from_state(cls: type[_Result], state: dict[str, Any]) -> _Result:
        grid = state["grid"]
        plan, built = (grid._map, grid._grid()) if grid else (_maps.from_state(state["map"]), None)
        scene = _native.Scene(plan, built, Limits.from_state(state), state["inputs"], _keywords.plain)
        return cls(scene.load(state["answer"]), grid)


class Field(Generic[_Value]):
    """The answer's field of the attribute's name; None where it has none. ``make`` converts any other value."""

    def __init__(self, make: Callable[[Any], _Value] | None = None) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result | None, owner: type | None = None) -> _Value:
        value: Any = self
        if result is not None:
            value = result.__dict__[self._name] = self._read(result._answer)
        return value  # type: ignore[no-any-return]

    def _read(self, answer: _native.Answer) -> Any:
        value = answer.get(self._name)
        return value if value is None or self._make is None else self._make(value)


class CellList(Field[Cells]):
    """A list of cells, which is empty where the answer has none."""

    def _read(self, answer: _native.Answer) -> Any:
        cells = answer.get(self._name)
        return np.empty((0, 2), np.int64) if cells is None else cells


class Raster(Field[_Value]):
    """The answer's raster of the attribute's name; None unless it was asked for."""

    def _read(self, answer: _native.Answer) -> Any:
        return answer.raster(self._name)


def rows_of(row: type[Row]) -> Callable[[Any], list[Any]]:
    """Makes a list of dicts one of such rows."""
    return lambda rows: list(map(row, rows))


def table_of(**always: float) -> Callable[[list[dict[str, Any]]], NDArray[np.void]]:
    """Makes a list of dicts of numbers a structured array. An empty one gets the fields of ``always``."""

    def table(rows: list[dict[str, Any]]) -> NDArray[np.void]:
        first = rows[0] if rows else always
        fields = [(name, "i8" if isinstance(value, int) else "f8") for name, value in first.items()]
        return np.array([tuple(row.values()) for row in rows], fields)

    return table


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 cell" and "2 cells"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
