"""Lists of named regions."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from ._arrays import Values
from ._options import File
from ._regions import Part, Region, as_mask, as_region
from ._shapes import GeoJSON, Shapes, as_shapes, has_shapes

Sites: TypeAlias = File | GeoJSON | Mapping[Any, Region] | ArrayLike | Iterable[Region]
"""A mapping from name to region; a file; features; a raster of labels; or a list of regions, named from 1."""


class Labels(NamedTuple):
    """A raster in which each value other than 0 is a site."""

    labels: Values


Given: TypeAlias = str | Shapes | Labels | list[tuple[str, list[Part]]]
"""Sites as the native module takes them."""


def as_sites(sites: Any, name: str, shape: tuple[int, int]) -> Given:
    if isinstance(sites, str | os.PathLike):
        return os.fspath(sites)
    if has_shapes(sites):
        return as_shapes(sites, name)
    if isinstance(sites, Mapping):
        named = sites.items()
    elif getattr(sites, "ndim", 0) == 2 and (sites.shape[1] != 2 or sites.shape == shape):
        return Labels(as_mask(sites, name, shape))
    elif isinstance(sites, Iterable):
        named = dict(enumerate(sites, 1)).items()
    else:
        raise ValueError(f"{name} must be a mapping from name to region, features or a file, not {sites!r}")
    return [(str(site), as_region([] if cells is None else cells, f"{name}: {site}", shape)) for site, cells in named]
