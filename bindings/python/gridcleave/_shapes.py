"""Shapes from shapely, GeoPandas and GeoJSON dicts, and back. Only the way back imports GeoPandas."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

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
    return hasattr(type(thing), "__geo_interface__") or "__geo_interface__" in getattr(thing, "__dict__", ())


def as_shapes(thing: Any, name: str) -> Shapes:
    content = thing if isinstance(thing, Mapping) else thing.__geo_interface__
    return Shapes(json.dumps(dict(content), default=_plain), as_crs(getattr(thing, "crs", None), name))


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays as Python's, and other properties, such as dates, as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def to_frame(facts: bytes, places: bytes, crs: str | None) -> Any:
    """A GeoDataFrame with the properties of one GeoJSON text, and the geometries of another of the same features."""
    import geopandas

    pairs = zip(json.loads(facts)["features"], json.loads(places)["features"], strict=True)
    features = [feature | {"geometry": placed["geometry"]} for feature, placed in pairs]
    if not features:
        return geopandas.GeoDataFrame({"kind": []}, geometry=[], crs=crs)
    return geopandas.GeoDataFrame.from_features(features, crs=crs)
