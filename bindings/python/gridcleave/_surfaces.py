"""The rules that give each cell a number, and the layers that they name, in the forms that the native module takes."""

import os
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _maps, _native, _read, _xarray
from ._options import File, as_file, as_number
from ._regions import as_mask
from ._shapes import GeoJSON, as_shapes, has_shapes

Layer: TypeAlias = File | ArrayLike | GeoJSON | tuple[GeoJSON, str]
"""A file, perhaps with ``@FIELD``; an array of the map's shape; a DataArray on any grid; or shapes, with a field."""

Rule: TypeAlias = float | Mapping[Any, float] | Layer
Surface: TypeAlias = Rule | Sequence[Rule]
"""A number, a formula, a table from class to number or a layer; or a list of these, each over those before it."""

# The name of a kind, and what that kind holds. src/surfaces.rs reads them.
Tagged: TypeAlias = tuple[str, Any]


def is_list_of_rules(surface: object) -> bool:
    """Whether it is rules, and not the rows of an array."""
    return isinstance(surface, list) and any(
        isinstance(rule, str | os.PathLike | Mapping) or getattr(rule, "ndim", 0) == 2 or _is_shapes(rule)
        for rule in surface
    )


def is_array(layer: object) -> bool:
    is_other = layer is None or isinstance(layer, str | os.PathLike | Mapping | Real)
    return not (is_other or _is_shapes(layer) or is_list_of_rules(layer))


def as_rules(surface: Any, name: str, plan: _native.Map) -> list[Tagged] | None:
    if surface is None:
        return None
    return [_as_rule(rule, name, plan) for rule in (surface if is_list_of_rules(surface) else [surface])]


def as_layers(layers: Any, name: str, plan: _native.Map) -> list[tuple[str, Tagged]] | None:
    if layers is None:
        return None
    if not isinstance(layers, Mapping):
        raise ValueError(f"{name} must be a dict from each name to a file, an array or shapes")
    return [(str(key), _as_layer(layer, f"{name}: {key}", plan)) for key, layer in layers.items()]


def _as_rule(rule: Any, name: str, plan: _native.Map) -> Tagged:
    if isinstance(rule, Real):
        return "text", repr(float(rule))
    if isinstance(rule, Mapping) and not has_shapes(rule):
        return "table", [(str(kind), as_number(value, f"{name}: the value for {kind}")) for kind, value in rule.items()]
    return _as_layer(rule, name, plan)


def _is_shapes(layer: Any) -> bool:
    return has_shapes(layer[0] if isinstance(layer, tuple) and len(layer) == 2 else layer)


def _as_layer(layer: Any, name: str, plan: _native.Map) -> Tagged:
    if isinstance(layer, str | os.PathLike):
        return "text", layer if isinstance(layer, str) else as_file(layer)
    if _is_shapes(layer):
        features, field = layer if isinstance(layer, tuple) else (layer, None)
        shapes = as_shapes(features, name)
        return "shapes", (shapes.text, shapes.crs, None if field is None else str(field))
    if _xarray.has_place(layer) and plan.transform is not None:
        band = _xarray.only_band(layer, name)
        return "map", _read.from_data_array(band, dict.fromkeys(["format", "band", "nodata", "crs", "window"]))
    return "array", as_mask(_maps.on_grid(layer, plan, name), name, plan.shape)


def files_of(rules: Sequence[Tagged]) -> list[str]:
    """The files that these rules or layers read."""
    return [str(file) for kind, text in rules if kind == "text" for file in _native.files_of_rule(text)]


def is_plain(rules: Sequence[Tagged]) -> bool:
    """Whether text and tables alone bring the rules back."""
    return all(kind in ("text", "table") for kind, _ in rules) and not files_of(rules)


def to_state(tagged: Tagged) -> Tagged:
    kind, held = tagged
    return kind, _maps.to_state(held) if kind in ("map", "filling") else held


def from_state(state: Tagged) -> Tagged:
    kind, held = state
    return kind, _maps.from_state(held) if kind in ("map", "filling") else held
