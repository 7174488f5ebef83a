"""A grid's heights and hardness, which a pickle needs and the native grid does not give back."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import _native
from ._arrays import Values
from ._layers import Numbers
from ._options import Limits, is_file
from ._regions import Part


class KeptFile(NamedTuple):
    """A file, which is read again only if the grid is pickled."""

    path: Path
    stamp: tuple[int, int] | None


Kept = Numbers | KeptFile


def keep(layer: Numbers) -> Kept:
    if isinstance(layer, str) and is_file(layer):
        return KeptFile(Path(layer).resolve(), _stamp(Path(layer)))
    return layer.copy() if isinstance(layer, Values) else layer


def to_state(kept: Kept, name: str, plan: _native.Map, window: Sequence[Part]) -> object:
    """The layer as a table, a word or an array."""
    if isinstance(kept, KeptFile):
        kept = _read_again(kept, name, plan, window)
    if isinstance(kept, Values):
        return kept.with_nan()
    return dict(kept) if isinstance(kept, list) else kept


def _read_again(file: KeptFile, name: str, plan: _native.Map, window: Sequence[Part]) -> Numbers:
    if _stamp(file.path) == file.stamp:
        if name == "hardness" and (table := _table(file.path)) is not None:
            return table
        options = {"nodata": plan.nodata}
        # The file is of the whole map or of its window, and may share a wrong CRS with it.
        for part, crs in product((window, []), (None, plan.crs)):
            with suppress(ValueError):
                raster = _native.Map.read([file.path], options | {"window": part, "crs": crs}, Limits())
                raster.check_same_grid(plan, name)
                numbers, missing = raster.values()
                return Values(numbers, missing.view(np.uint8) if missing.any() else None)
    raise ValueError(f"{name}: {file.path} cannot be read as it was, so the grid cannot be pickled; give an array")


def _table(path: Path) -> list[tuple[str, float]] | None:
    """The table that the file holds, as a map with no open cell reads it."""
    nowhere = _native.Map((1, 1), Values(np.zeros((1, 1)), None), None, None)
    try:
        return _native.Grid(nowhere, {"solid": ["0,0"], "costs": str(path)}, Limits()).cost_table()
    except ValueError:
        return None


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None
