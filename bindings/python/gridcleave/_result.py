"""What the results have in common."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles, _shapes, _xarray
from ._options import File
from ._output import Into, Job, job_of_layer
from ._scene import Scene


class Drawn:
    """An answer that can be written, drawn, and given as shapes."""

    def _placed(self) -> Scene:
        scene: Scene = vars(self)["_scene"]
        return scene

    def _render(self, into: Into) -> bytes:
        raise NotImplementedError

    def _repr_png_(self) -> bytes | None:
        return self._render("png")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """What its .geojson file would hold, which is in longitude and latitude where the map's CRS is known."""
        collection: dict[str, Any] = json.loads(self._render("geojson"))
        return collection

    def to_geopandas(self) -> Any:
        """The features of its .geojson file as a GeoDataFrame, in the map's own coordinates and CRS."""
        return self._to_frame(self._render)

    def _to_frame(self, render: Callable[[Into], bytes]) -> Any:
        return _shapes.to_frame(render("geojson"), render("geojson-xy"), self._placed().map.crs)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(Drawn):
    _rules: str

    _JOB: ClassVar[Job]
    # The name of the answer itself, and of each attribute that holds a raster beside it.
    _LAYERS: ClassVar[tuple[str, ...]]

    @cached_property
    def rules(self) -> dict[str, Any]:
        """The rules that the answer used, under their keywords' names."""
        rules: dict[str, Any] = json.loads(self._rules)
        return rules

    def _check_layer(self, layer: str) -> None:
        if layer not in self._LAYERS:
            raise ValueError(f"layer must be one of {', '.join(self._LAYERS)}, not {layer!r}")

    def _layer(self, layer: str) -> NDArray[Any]:
        values: NDArray[Any] | None = getattr(self, layer)
        if values is None:
            raise ValueError(f"this answer has no {layer}; ask for it with {layer}=True")
        return values

    def _render_layer(self, layer: str, into: Into) -> bytes:
        return _native.render_layer(self._placed().canvas(into), layer, (self._layer(layer), None))

    def _write(self, outputs: list[_native.Output], layers: Mapping[str, list[_native.Output]]) -> None:
        if outputs:
            self._render(outputs)
        for layer, files in layers.items():
            self._render_layer(layer, files)

    def _save(self, path: File, layer: str) -> None:
        self._check_layer(layer)
        if layer == self._LAYERS[0]:
            self._render(self._placed().outputs(path, self._JOB))
        else:
            self._render_layer(layer, self._placed().outputs(path, job_of_layer(layer)))

    def _to_xarray(self, layer: str) -> Any:
        self._check_layer(layer)
        return _xarray.to_data_array(self._layer(layer), self._placed().map, layer)

    def _codes(self, ones: Any, twos: NDArray[np.int64]) -> NDArray[np.uint8]:
        """A raster with 1 at an index, and 2 at some cells."""
        codes = np.zeros(self._placed().map.shape, np.uint8)
        codes[ones], codes[tuple(twos.T)] = 1, 2
        return codes

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _pickles.reduce(type(self).__name__, {"rules": json.loads(self._rules), **self._state()})


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 cell" and "2 cells"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
