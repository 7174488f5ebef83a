"""The package's own warning and error. The native module raises both."""

import sys
import warnings
from types import FrameType


class GridcleaveWarning(UserWarning):
    """The input was understood, but may not mean what was intended."""


class MemoryLimitError(MemoryError, ValueError):
    """A job was refused or stopped because it needs more than ``max_memory``. The text gives the estimate."""


def warn(message: str) -> None:
    """Warns at the line of the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and str(frame.f_globals.get("__package__")).partition(".")[0] == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, GridcleaveWarning, stacklevel=level)
