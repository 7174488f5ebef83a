"""Exact, fast answers about what connects on a grid.

- `Grid.route`: the cheapest way across, breaking at most k walls.
- `Grid.cost_distance` and `Grid.network`: the least cost to every cell, and among sites.
- `Grid.cut`: the cheapest cells to block so that no way across is left.
- `melt`: when and where a shrinking land mass falls apart.

A cell is ``(row, col)``, counted from 0 at the top left.

>>> import gridcleave
>>> grid = gridcleave.Grid(walls=[[0, 1, 0], [0, 1, 0], [0, 0, 0]])
>>> grid.route((0, 0), (0, 2)).cost, grid.route((0, 0), (0, 2), breaches=1).cost
(6.0, 2.0)
>>> grid.cut((0, 0), (0, 2)).cost
1.0
>>> gridcleave.melt([[0, 0, 0, 0, 0], [0, 4, 2, 4, 0], [0, 0, 0, 0, 0]]).first_split
1.0
"""

from ._cost_distance import CostDistance
from ._cut import Cut
from ._errors import GridcleaveWarning, MemoryLimitError
from ._grid import Grid, read
from ._melt import melt
from ._native import __version__
from ._network import Network
from ._regions import Region
from ._route import Route
from ._routes import Routes
from ._rows import CutTradeoff, Link, Pair, ProofPath, Site, Tradeoff, Zone
from ._story import Melt

__all__ = [
    "CostDistance",
    "Cut",
    "CutTradeoff",
    "Grid",
    "GridcleaveWarning",
    "Link",
    "Melt",
    "MemoryLimitError",
    "Network",
    "Pair",
    "ProofPath",
    "Region",
    "Route",
    "Routes",
    "Site",
    "Tradeoff",
    "Zone",
    "__version__",
    "melt",
    "read",
]
