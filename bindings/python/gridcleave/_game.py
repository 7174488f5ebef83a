"""What a game asks every frame: a change to some cells, and a unit's range."""

from threading import Lock
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._base import GridBase
from ._regions import Cells, Region

_UPDATING = Lock()


class GameJob(GridBase):
    def update(
        self, region: Region, kind: Literal["open", "wall", "solid"] | None = None, cost: float | None = None
    ) -> None:
        """Changes some cells, in a time that follows their number and not the map.

        Later answers are those of a grid built afresh, and earlier ones stay as they were. So do `values`, and the
        regions that go by them.

        Args:
            region: The cells to change.
            kind: What they become. Each keeps its cost through every kind.
            cost: What they cost: 0 or more, or inf. A nodata cell opens when it is given one.

        >>> grid = Grid(walls=[[0, 1, 0]])
        >>> grid.update((0, 1), kind="open", cost=2.5)
        >>> grid.route((0, 0), (0, 2)).cost
        3.5
        """
        with _UPDATING:
            self._scene = self._scene.update({"region": region, "kind": kind, "cost": cost})
            self._built = self._scene.grid

    def reachable(self, source: Region, max_cost: float) -> tuple[Cells, NDArray[np.float64]]:
        """Finds each cell within a cost of the source, in a time that follows their number and not the map.

        Returns the cells by row and then column, as an N×2 array, and the least cost of each.

        >>> cells, costs = Grid(costs=[[1, 2, 5, 1]]).reachable((0, 0), 4)
        >>> cells.tolist(), costs.tolist()
        ([[0, 0], [0, 1]], [0.0, 2.0])
        """
        return self._scene.reachable(locals())
