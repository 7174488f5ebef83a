"""Shapes from shapely, GeoPandas and GeoJSON dicts, and back. Only the way back imports GeoPandas."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np

from ._options import as_crs

_GEOMETRIES = ("Point", "LineString", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon", "GeometryCollection")


class HasShapes(Protocol):
    """A shapely geometry, a GeoDataFrame, a result, and the like."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


GeoJSON: TypeAlias = HasShapes | Mapping[str, Any]


@dataclass(frozen=True)
class Shapes:
    """Shapes as the native module takes them."""

    text: str
    crs: str | None


def has_shapes(thing: object) -> bool:
    if isinstance(thing, Mapping):
        kind = thing.get("type")
        return isinstance(kind, str) and kind in (*_GEOMETRIES, "Feature", "FeatureCollection")
    # Asking the object itself would work the property out.
    has_own = hasattr(type(thing), "__geo_interface__") or "__geo_interface__" in getattr(thing, "__dict__", ())
    return has_own or _is_array(thing) or _is_row(thing)


def as_shapes(thing: Any, name: str) -> Shapes:
    content = dict(thing if isinstance(thing, Mapping) else _interface(thing))
    # That of no features is not a number.
    content.pop("bbox", None)
    return Shapes(json.dumps(content, default=_plain), as_crs(getattr(thing, "crs", None), name))


def _interface(thing: Any) -> Mapping[str, Any]:
    if _is_array(thing):
        return {"type": "GeometryCollection", "geometries": [part.__geo_interface__ for part in thing if part]}
    content: Mapping[str, Any] = (thing.geometry if _is_row(thing) else thing).__geo_interface__
    index: Any = getattr(thing, "index", None)
    if "features" in content and getattr(index, "name", "") is None and index.dtype.kind in "iu":
        # A frame's own row numbers are not names, just as when it is saved.
        return {**content, "features": [feature | {"id": None} for feature in content["features"]]}
    return content


def _is_array(thing: object) -> bool:
    """Whether it is the values of a GeoSeries."""
    return type(thing).__name__ == "GeometryArray"


def _is_row(thing: Any) -> bool:
    """Whether it is a row of a GeoDataFrame."""
    return type(thing).__name__ == "Series" and has_shapes(thing.get("geometry"))


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays as Python's, and other properties, such as dates, as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def to_frame(columns: tuple[Any, ...], crs: str | None) -> Any:
    """A GeoDataFrame of an answer's features, of which the points come as columns and the others as GeoJSON."""
    import geopandas
    import pandas

    places, x, y, fields, text = columns
    others = json.loads(text)["features"]
    if not len(places):
        return (
            geopandas.GeoDataFrame.from_features(others, crs)
            if others
            else geopandas.GeoDataFrame({"kind": []}, geometry=[], crs=crs)
        )
    table = {"geometry": geopandas.points_from_xy(x, y, crs=crs)} | {
        name: pandas.Series(_whole(column)) for name, column in fields.items()
    }
    points = geopandas.GeoDataFrame(table, index=range(len(places))).set_axis(places)
    if not others:
        return points.reset_index(drop=True)
    rest = geopandas.GeoDataFrame.from_features(others, crs).set_axis(
        np.delete(np.arange(len(places) + len(others)), places)
    )
    return pandas.concat([rest, points]).sort_index().reset_index(drop=True)


def _whole(column: Any) -> Any:
    """Numbers as integers where all are whole, as those of GeoJSON would be read."""
    is_whole = isinstance(column, np.ndarray) and (np.abs(column) < 1e15).all() and (np.floor(column) == column).all()
    return column.astype(np.int64) if is_whole else column
