"""Floods and fields of rasters that are larger than memory, as Dask arrays.

Each call works out at once what crosses the seams between chunks, on whichever scheduler is Dask's default: its local
threads, or the cluster of a ``distributed.Client``. It returns a lazy array, each chunk of which needs only its own
chunk of the input. No step holds the whole raster.
"""

try:
    import dask.array  # noqa: F401
except ImportError as error:
    raise ImportError("gridcleave.dask needs Dask; install it with: pip install 'dask[array]'") from error

from ._field import field
from ._flood import flood

__all__ = ["field", "flood"]
