"""What is needed to save or draw an answer."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from . import _native
from ._options import File, Limits

Files: TypeAlias = File | Iterable[File]
Job: TypeAlias = Literal["route", "queries", "field", "cut", "melt"]


class Inputs(NamedTuple):
    """What went into an answer and may be a file, which is then never written over."""

    names: tuple[str, ...] = ()

    def plus(self, *parts: object) -> "Inputs":
        """With those of the parts that are strings, as paths from the present working directory."""
        names = [part for part in parts if isinstance(part, str)]
        return Inputs((*self.names, *map(os.path.abspath, names))) if names else self

    def outputs(self, files: Files | None, job: Job, plan: _native.Map) -> list[_native.Output]:
        """Checks that these files can be written."""
        if files is None:
            return []
        inputs = [name for name in self.names if os.path.isfile(name)]  # noqa: PTH113  # Path raises on a long name
        paths = [files] if isinstance(files, str | os.PathLike) else files
        return [_native.Output(Path(path), job, plan, inputs) for path in paths]


NO_INPUTS = Inputs()


class Canvas(NamedTuple):
    """What lies beneath an answer, and the files that it goes to. With no file, the picture is returned."""

    map: _native.Map
    outputs: list[_native.Output]
    limits: Limits
    grid: _native.Grid | None = None
    source: _native.Cells | None = None
    target: _native.Cells | None = None
