"""What is needed to save or draw an answer."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from . import _native
from ._options import File, Limits, is_file

Files: TypeAlias = File | Iterable[File]
Job: TypeAlias = Literal["route", "queries", "field", "cut", "melt", "paths", "area", "network"]
Into: TypeAlias = list[_native.Output] | Literal["png", "geojson", "geojson-xy"]
"""The files to write, or the format whose bytes are wanted; the last is GeoJSON in map coordinates."""


def job_of_layer(layer: str) -> Job:
    return "area" if layer == "inside" else "field"


class Inputs(NamedTuple):
    """The files that went into an answer, which are never written over."""

    names: tuple[str, ...] = ()

    def plus(self, *parts: object) -> "Inputs":
        """With those of the parts that name a file."""
        names = [file for part in parts if isinstance(part, str) for file in _files_of(part)]
        return Inputs((*self.names, *map(os.path.abspath, names))) if names else self

    def outputs(self, files: Files | None, job: Job, plan: _native.Map) -> list[_native.Output]:
        """Checks that these files can be written."""
        if files is None:
            return []
        paths = [files] if isinstance(files, str | os.PathLike) else files
        return [_native.Output(Path(path), job, plan, list(self.names)) for path in paths]


NO_INPUTS = Inputs()


def _files_of(text: str) -> list[str]:
    return [text] if is_file(text) else [name for name in map(str, _native.files_of(text)) if is_file(name)]


class Canvas(NamedTuple):
    """What lies beneath an answer and where it goes, as the native module takes them."""

    map: _native.Map
    grid: _native.Grid | None
    source: _native.Cells | None
    target: _native.Cells | None
    sites: list[tuple[str, _native.Cells]] | None
    into: Into
    limits: Limits
