"""The one door through which pickles open.

A pickle calls `load` with a class's public name, a version, and a dict of arrays and keywords. Stored pickles name
this module and function, so neither may ever move, and every version that a release wrote must keep loading: after a
release, a changed key or default takes a new version, with a step in `_migrations`.
"""

import importlib
from collections.abc import Callable
from typing import Any

from ._migrations import migrate

VERSION = 2


def load(kind: str, version: int, state: dict[str, Any]) -> object:
    if version > VERSION:
        raise ValueError(f"this {kind} was pickled by a later release of gridcleave; upgrade to open it")
    return getattr(importlib.import_module("gridcleave"), kind)._from_state(migrate(kind, version, state))


def reduce(kind: str, state: dict[str, Any]) -> tuple[Callable[..., object], tuple[object, ...]]:
    """What ``__reduce__`` returns."""
    return load, (kind, VERSION, state)
