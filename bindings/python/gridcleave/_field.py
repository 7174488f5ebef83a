"""Fields: the least cost of reaching every cell."""

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Values
from ._base import GridBase
from ._options import Breaches, Progress, as_budget, optional_count
from ._output import Files
from ._regions import Part, Region
from ._scene import Call


def as_request(breaches: object, span: object, **switches: object) -> dict[str, object]:
    """The keywords of a route, a batch or a field, as the native module takes them."""
    request: dict[str, object] = {"tradeoff": False, "closest": False, "breaches_needed": True, "paths": False}
    request |= {name: bool(switch) for name, switch in switches.items()}
    return request | {"breaches": as_budget(breaches), "span": optional_count(span, "span")}


class FieldJob(GridBase):
    def field(
        self,
        source: Region | None = None,
        breaches: Breaches = 0,
        *,
        span: int | None = None,
        out: Files | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.float64]:
        """Finds the least cost of reaching every cell, with inf where no route arrives. Keywords are as for `route`.

        >>> Grid(walls=[[0, 0, 1, 0, 1]]).field((0, 0), breaches=1).tolist()
        [[0.0, 1.0, 2.0, 3.0, inf]]
        """
        call = Call(self, max_memory, threads, progress)
        sources = call.region(source, "source")
        return self._field(call, sources, as_request(breaches, span), call.outputs(out, "out", "field"))

    def _field(
        self, call: Call, sources: list[Part], request: dict[str, object], outputs: list[_native.Output]
    ) -> NDArray[np.float64]:
        costs, source = _native.field(self._grid(), sources, request, call.limits)
        if outputs:
            _native.render_field(call.scene([source]).canvas(outputs), Values(costs, None))
        return costs
