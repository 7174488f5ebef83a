"""Finds the cheapest levee that keeps a town on the island dry at +2 m, and checks it by flooding the map again.

python examples/levee.py [PICTURE.png]
"""

import sys
from pathlib import Path

import numpy as np

import gridcleave

LEVEL, CREST = 2.0, 2.5
TOWN = np.s_[40:52, 144:158]

island = gridcleave.read(Path(__file__).with_name("island.tif"))
heights = island.values.data
town = np.zeros(heights.shape, bool)
town[TOWN] = heights[TOWN] > 0.75

# A cell costs the height that must be added. Ground above the water holds it for free, and water passes corners.
grid = gridcleave.Grid(
    costs=np.maximum(CREST - heights, 0),
    walls=heights > LEVEL,
    connectivity=8,
    transform=island.transform,
    epsg=island.epsg,
)
levee = grid.cut(protect=town, target="border", out=sys.argv[1:])
print(f"The levee has {len(levee.cells)} cells, and their heights add up to {levee.cost:g} m.")

raised = heights.copy()
raised[tuple(levee.cells.T)] = CREST
for name, ground in ("Without it", heights), ("With it", raised):
    flooded = gridcleave.melt(ground, rule="flood").loss[town] <= LEVEL
    print(f"{name}, {flooded.sum()} of the town's {town.sum()} cells are under water at +{LEVEL:g} m.")
